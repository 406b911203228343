//! `rj add`.

use std::path::Path;

use super::args::Add;
use super::console::{self, Console};
use super::work;
use crate::decode;
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::interface::{Answer, Arguments, Function, has_fraction};
use crate::judge::{Agreement, Disagreement, Opinions, Panel, Referee};
use crate::problem::{Builtins, CONFIG_FILE, Call, Case, Data, Problem, SITE_TOLERANCE, locate};
use crate::results::Source;
use crate::supply::{Supply, USUAL_SIZE};
use crate::text;
use crate::verdict::Exit;
use crate::{describe, files, stress};

/// Repeats and invalid inputs are passed over, up to so many.
const TRIES_FOR_EACH_CASE: usize = 100;

pub fn run(args: &Add, builtins: Builtins, console: &Console) -> Result<u8> {
    args.inputs.need("--generate", args.generate.is_some())?;
    let dir = locate::workplace_for(None, args.running.place.problem.as_deref())?;
    let name = text::nfc(args.name.as_deref().unwrap_or_default());
    let name = name.strip_suffix(".in").unwrap_or(&name);
    // Typed input is read first, while Ctrl-C still simply ends the program.
    let input = if args.fill || args.last || args.generate.is_some() {
        Vec::new()
    } else {
        console.read_input(args.input.as_deref())?
    };
    work::begin(&args.running)?;
    let overrides = args.running.overrides(builtins);
    let problem = Problem::load_for(&dir, name.split('/').next().map(Path::new), &overrides)?;
    let referee = Referee::new(problem.with_first_example(&input, None, &overrides)?, args.running.mode(false, false))?;
    referee.warnings.iter().for_each(|warning| console.warn(warning));
    let adder = Adder { referee: &referee, args, console };
    let exit = if args.fill {
        adder.fill()?
    } else if args.last {
        adder.last(name)?
    } else if let Some(count) = args.generate {
        adder.generate(name, count)?
    } else {
        adder.one(name, input)?
    };
    Ok(exit as u8)
}

fn with_newline(mut text: Vec<u8>) -> Content {
    if !text.is_empty() && !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    Content::text(text)
}

fn print_opinions(heading: &str, opinions: &Opinions) -> Result<()> {
    let mut shown = format!("{heading}\n");
    for (said, who) in opinions {
        shown += &format!("  {}: {}\n", text::escape_line(&who.join(", ")), text::escape_line(&text::cut(said, 200)));
    }
    console::print(&shown)
}

struct Adder<'a> {
    referee: &'a Referee,
    args: &'a Add,
    console: &'a Console,
}

impl Adder<'_> {
    fn one(&self, name: &str, input: Vec<u8>) -> Result<Exit> {
        let problem = &self.referee.problem;
        problem.place_for(name, self.args.force)?;
        let origin = self.args.input.as_deref().unwrap_or(Path::new("standard input"));
        let (data, is_answered) = match problem.interface.function() {
            Some(function) => self.call(function, input, origin)?,
            None => {
                let expected = self.args.expected.clone().unwrap_or_default();
                let data = Data::Streams { input: with_newline(input), expected: with_newline(expected.into()) };
                (data, self.args.expected.is_some() || problem.helpers.interactor.is_some())
            }
        };
        let mut case = self.validated(Case::unsaved(name, data), origin)?;
        if !is_answered {
            let Some(answered) = self.agreed(&self.panel()?, &case)? else { return Ok(Exit::Failed) };
            case = answered;
        }
        let exit = self.save(&case)?;
        self.allow_for_rounding(&case)?;
        Ok(exit)
    }

    /// The call that `input` stands for, and whether its answer is known.
    fn call(&self, function: &Function, input: Vec<u8>, origin: &Path) -> Result<(Data, bool)> {
        let problem = &self.referee.problem;
        let format = problem.format();
        let text = decode::text(input).map_err(|error| error.in_file(origin))?;
        let (args, beyond_bounds) = format.read_arguments(&text).map_err(|error| error.in_file(origin))?;
        if let Some(error) = beyond_bounds {
            return Err(error.in_file(origin));
        }
        let mut expected = None;
        if let Some(given) = &self.args.expected {
            expected = Some(format.read_expected(given).map_err(|error| error.in_file(Path::new("--expected")))?);
        }
        if let Some(example) = format.pasted(&text).transpose()? {
            if example.is_prefix && function.answer != Answer::Prefix {
                let message = "an answer of this form can be judged only with the problem's README beside the source";
                return Err(Error::new(message));
            }
            expected = expected.or(example.expected.map(Into::into));
        }
        let is_answered = expected.is_some();
        // The first case is all that names the parameters.
        let is_first = function.conventions.is_named_by_cases && problem.cases.is_empty();
        let arguments = Arguments { named: format.names_arguments(&text) || is_first, ..Arguments::new(&args) };
        Ok((Data::Call(Call { arguments, expected: expected.unwrap_or_default(), ..Call::default() }), is_answered))
    }

    /// The site shows five decimals, so its first example with any brings the site's tolerance.
    fn allow_for_rounding(&self, case: &Case) -> Result<()> {
        let problem = &self.referee.problem;
        let path = self.referee.problem.dir.join(CONFIG_FILE);
        let is_rounded = case.call().is_some_and(|call| call.arguments.named && has_fraction(&call.expected.value()));
        if is_rounded && problem.comparison.tolerance.is_none() && path.symlink_metadata().is_err() {
            files::replace(&path, |out| writeln!(out, "[compare]\ntolerance = {SITE_TOLERANCE:e}"))?;
            self.console.note(&format!("{} now accepts decimals within {SITE_TOLERANCE:e}", text::show_path(&path)));
        }
        Ok(())
    }

    /// The answer is the one given, else the reference's from that search, else what the solvers agree on.
    fn last(&self, name: &str) -> Result<Exit> {
        let problem = &self.referee.problem;
        problem.place_for(name, self.args.force)?;
        let (case, is_answered) = stress::last::recall(problem, name)?;
        if self.args.expected.is_none() && is_answered && self.args.solvers.is_empty() {
            self.save(&case)
        } else {
            self.one(name, problem.input_of(&case).bytes(u64::MAX)?)
        }
    }

    fn generate(&self, group: &str, count: usize) -> Result<Exit> {
        let options = self.args.inputs.options();
        let supply = Supply::new(self.referee, &options, self.args.size.unwrap_or(0).max(USUAL_SIZE))?;
        let panel = self.panel()?;
        if supply.maker.source() == Source::Guessed {
            self.console.note("these inputs are based on a guess, which `rj infer` shows");
        }
        let size = supply.size(self.args.size, 20)?;
        let seed = self.args.seed.unwrap_or_else(work::random_seed);
        let names: Vec<String> = (1..=count).map(|number| format!("{group}/{number}")).collect();
        names.iter().try_for_each(|name| self.referee.problem.place_for(name, self.args.force).map(drop))?;
        self.console.note(&format!("the seed is {seed}"));
        let problem = &self.referee.problem;
        let wishes = supply.for_cases(size, self.args.size.is_some()).take(count * TRIES_FOR_EACH_CASE);
        let mut names = names.into_iter().peekable();
        let mut unanswered = Vec::new();
        for input in supply.inputs(seed, wishes) {
            let Some(name) = names.peek() else { break };
            let input = Case { name: name.as_str().into(), ..input? };
            if problem.twin_of(&input).is_some() {
                continue;
            }
            let answer = panel.ask(&input)?;
            // An input that may not be allowed is passed over if the solver that is trusted most fails on it.
            if let Err(disagreement) = &answer
                && disagreement.is_unanswered
            {
                unanswered.push((input, answer));
                if supply.is_certain() || unanswered.len() > count.max(10) {
                    break;
                }
                continue;
            }
            let Some(mut case) = self.shown(&input, answer)? else { return Ok(Exit::Failed) };
            case.keep_names(panel.reorders() && input.call().is_some_and(|call| call.arguments.named));
            self.save(&case)?;
            names.next();
        }
        let saved = count - names.len();
        match unanswered.pop() {
            Some((input, answer)) if saved < count => return self.shown(&input, answer).map(|_| Exit::Failed),
            Some(_) => self
                .console
                .note(&format!("left out {} that got no answer", text::count(unanswered.len() + 1, "input"))),
            None if saved == 0 && problem.cases.is_empty() => return Err(supply.maker.why_nothing_is_valid()),
            None if saved < count => self.console.warn(&format!("found only {}", text::count(saved, "new input"))),
            None => {}
        }
        Ok(Exit::Success)
    }

    fn fill(&self) -> Result<Exit> {
        let problem = &self.referee.problem;
        let lone: Vec<_> = problem.bad_cases.iter().filter_map(|bad| Some((&bad.name, bad.lone.as_ref()?))).collect();
        if lone.is_empty() {
            self.console.note("every input already has its expected file");
            return Ok(Exit::Success);
        }
        let panel = self.panel()?;
        let mut exit = Exit::Success;
        for (name, (input, answer)) in lone {
            let filled = self.fill_one(&panel, name, input, answer);
            crate::interrupt::check()?;
            match filled {
                Ok(outcome) => exit = exit.max(outcome),
                Err(error) => {
                    self.console.fail(&error);
                    exit = exit.max(error.exit());
                }
            }
        }
        Ok(exit)
    }

    fn fill_one(&self, panel: &Panel, name: &str, input: &Path, answer: &Path) -> Result<Exit> {
        let problem = &self.referee.problem;
        let case = self.validated(problem.unanswered(name, input)?, input)?;
        let Some(case) = self.agreed(panel, &case)? else { return Ok(Exit::Failed) };
        problem.save_answer(&case, answer)?;
        self.announce(answer, &case)
    }

    fn validated(&self, case: Case, origin: &Path) -> Result<Case> {
        self.referee.validate(&case)?.map_or(Ok(case), |why| Err(Error::new(why).in_file(origin)))
    }

    fn panel(&self) -> Result<Panel<'_>> {
        let panel = Panel::new(self.referee, &self.args.solvers)?;
        panel.left_out.iter().for_each(|why| self.console.note(why));
        if let Some(name) = panel.lone_solver() {
            self.console.warn(&format!(
                "only {name} is asked, so nothing confirms its answer; check it, or name a `reference` in judge.toml"
            ));
        }
        Ok(panel)
    }

    /// The case with its answer, if there is one to trust. Shows who disagrees.
    fn agreed(&self, panel: &Panel, case: &Case) -> Result<Option<Case>> {
        self.shown(case, panel.ask(case)?)
    }

    fn shown(&self, case: &Case, answer: Result<Agreement, Disagreement>) -> Result<Option<Case>> {
        let name = text::escape_line(&case.name);
        match answer {
            Ok(agreement) => {
                if !agreement.dissent.is_empty() {
                    let heading = format!("The reference gives the answer to {name}. These solvers fail on it:");
                    print_opinions(&heading, &agreement.dissent)?;
                }
                Ok(Some(agreement.case))
            }
            Err(Disagreement { opinions, is_unanswered }) => {
                let why = if is_unanswered {
                    format!("{} gives no answer to", opinions[0].1[0])
                } else {
                    "The solvers do not agree on".into()
                };
                print_opinions(&format!("{} {name}, so it is not saved:", text::escape_line(&why)), &opinions)?;
                self.console.note("fix the solver, give the answer with --expected, or choose solvers with --solver");
                Ok(None)
            }
        }
    }

    fn save(&self, case: &Case) -> Result<Exit> {
        for warning in describe::check_cases(&self.referee.problem, [case].into_iter()).unwrap_or_default() {
            self.console.warn(&warning);
        }
        if let Some(twin) = self.referee.problem.twin_of(case) {
            self.console.warn(&format!("{} is a duplicate: it has the same input as {}", case.name, twin.name));
        }
        self.announce(&self.referee.problem.save(case, self.args.force)?, case)
    }

    fn announce(&self, path: &Path, case: &Case) -> Result<Exit> {
        let answer = match case.expected().excerpt().trim_end() {
            "" => "an empty answer".into(),
            answer => format!("the answer {}", text::cut(answer, 40)),
        };
        let line = format!("saved {}, with {answer}", text::show_path(path));
        console::print(&(text::escape_line(&line) + "\n")).map(|()| Exit::Success)
    }
}
