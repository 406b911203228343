//! `rj run`.

use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Arc;

use super::args;
use super::console::{self, Console};
use super::work;
use crate::decode::Content;
use crate::error::{Context, Error, Result};
use crate::judge::{self, Referee};
use crate::problem::{Builtins, Case, Data, Entry, Filter, Overrides, Problem, locate};
use crate::process::{NamedFiles, Running, Transcript};
use crate::report::Detail;
use crate::results::CaseResult;
use crate::solver::{Isolation, Run, Sessions, Solver};
use crate::units::{self, Size};
use crate::verdict::{Exit, Verdict};
use crate::{interrupt, text};

pub fn run(args: &args::Run, builtins: Builtins, console: &Console) -> Result<u8> {
    work::start_pool(&args.running)?;
    let overrides = args.running.overrides(builtins);
    let mut problem = load(args, &overrides)?;
    let entry = problem.solver_called(&args.solver)?;
    let is_streamed = problem.interface.function().is_none() && problem.named_files == NamedFiles::default();
    // Typed input is read first, while Ctrl-C still simply ends the program.
    let case = match (&args.case, &args.input) {
        (Some(name), _) => Some(stored_case(&problem, name)?),
        (_, Some(path)) if path != Path::new("-") && path.is_file() && problem.interface.function().is_none() => {
            Some(problem.unanswered("input", path)?)
        }
        (_, None) if is_streamed => None,
        (_, path) => {
            let input = console.read_input(path.as_deref())?;
            problem = problem.with_first_example(&input, entry.path.as_deref(), &overrides)?;
            Some(problem.typed_case("input", input, path.as_deref())?)
        }
    };
    work::begin(&args.running)?;
    let referee = Referee::without_helpers(problem, args.running.mode(args.debug, true))?;
    referee.warnings.iter().for_each(|warning| console.warn(warning));
    let solver = match referee.build_under_test(&entry.source, &referee.recipe())? {
        Ok(solver) => solver,
        Err(fail) if fail.verdict == Verdict::Skip => {
            return Err(Error::new(format!("SKIP {}: {}", entry.name, fail.message)));
        }
        Err(fail) => {
            console.verdict(fail.verdict, &format!("{} does not compile\n{}", entry.name, fail.message));
            return Ok(Exit::Failed as u8);
        }
    };
    if args.debug || console.view.detail == Detail::Verbose {
        let _ = io::stderr().write_all(text::escape(&solver.program.warnings).as_bytes());
    }
    let mut result = match &case {
        Some(case) if !is_streamed => answer(&referee, &solver, case)?,
        _ => stream(&referee, &solver, case.as_ref(), console)?,
    };
    interrupt::check()?;
    if is_streamed && result.verdict == Verdict::Re && console::is_output_closed() {
        console.note(&format!("{} stopped, since its output was closed", entry.name));
        return Ok(Exit::Success as u8);
    }
    if let Some(case) = &case {
        judge::name_the_line(&referee, &solver, &entry.source, case, &mut result)?;
    }
    tell(&result, &entry, case.is_none() && solver.program.has_sanitizers && !args.debug, console);
    Ok(match result.verdict {
        Verdict::Ac => Exit::Success,
        Verdict::Je => Exit::JudgeError,
        Verdict::Skip => Exit::BadInput,
        _ => Exit::Failed,
    } as u8)
}

fn load(args: &args::Run, overrides: &Overrides) -> Result<Arc<Problem>> {
    let (dir, file) = locate::of_solver(&args.solver, args.running.place.problem.as_deref())?;
    Problem::load_to_run(&dir, file, overrides)
}

/// One that has no answer yet will do.
fn stored_case(problem: &Problem, name: &str) -> Result<Case> {
    let full_name = problem.own_case_name(name);
    let names = problem.case_names();
    let mut filter = Filter::new("case", &[if names.contains(&&*full_name) { full_name } else { name.into() }]);
    let picked = filter.pick(&names);
    filter.check_used(&problem.dir.display().to_string())?;
    let found: Vec<usize> = (0..names.len()).filter(|&at| picked[at]).collect();
    let [at] = found[..] else {
        let some = text::list(found.iter().take(3).map(|&at| names[at]), ", ");
        return Err(Error::new(format!("`{name}` matches {} cases, such as {some}; name one", found.len())));
    };
    match problem.cases.get(at) {
        Some(case) => Ok(case.clone()),
        None => problem.lone_input(&problem.bad_cases[at - problem.cases.len()]),
    }
}

/// A function's result, or what a program wrote to its named file.
fn answer(referee: &Referee, solver: &Solver, case: &Case) -> Result<CaseResult> {
    let (answered, result) = referee.answer_one(solver, case, Sessions::default().with(Isolation::Process))?;
    let logged = result.printed().or(result.evidence.as_ref().map(|evidence| &*evidence.stderr));
    let _ = io::stderr().write_all(logged.unwrap_or_default().as_bytes());
    if let Some(answered) = answered {
        let answer = answered.expected().bytes(u64::MAX)?;
        console::written(io::stdout().write_all(&answer).and_then(|()| io::stdout().flush()))?;
    }
    Ok(result)
}

/// The program gets this process's own streams, so that nothing holds its output back.
fn stream(referee: &Referee, solver: &Solver, case: Option<&Case>, console: &Console) -> Result<CaseResult> {
    let program = &solver.program;
    let stdin = io::stdin();
    let input = case.map(|case| referee.problem.input_of(case).open()).transpose()?;
    if input.is_none() && stdin.is_terminal() {
        console.note("running; type the input, and Ctrl-D to end it");
    }
    let command = case.map_or_else(|| program.command.clone(), |case| case.applied_to(&program.command));
    let mut running = Running::attached(&command, input.as_ref().map_or(stdin.as_fd(), |input| input.file.as_fd()))?;
    let mut log = Transcript::default();
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = running.read(&mut buffer).for_judge("read a program's output")? {
        log.push(&buffer[..length]);
        let _ = io::stderr().write_all(&program.with_users_names(&buffer[..length]));
    }
    let mut finished = running.finish()?;
    finished.log = log.take();
    let typed = Case::unsaved("input", Data::Streams { input: Content::text(""), expected: Content::text("") });
    Ok(referee.unjudged(solver, case.unwrap_or(&typed), Run::of(program, finished)))
}

fn tell(result: &CaseResult, entry: &Entry, could_debug: bool, console: &Console) {
    let memory = result.memory_bytes.map_or(String::new(), |bytes| format!(", {}", Size(bytes)));
    let mut line = format!("{}, {}{memory}", entry.name, units::show_nanos(result.time_ns));
    line.extend(result.message.iter().map(|message| format!(": {message}")));
    if could_debug && result.verdict == Verdict::Re {
        line += "; --debug names the line";
    }
    console.verdict(result.verdict, &line);
}
