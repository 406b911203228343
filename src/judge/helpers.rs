//! Running a problem's own programs: checkers, interactors, input validators and graders.

use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use super::checker_files::CheckerFiles;
use super::ruling::Ruling;
use crate::check::{Decision, Protocol};
use crate::compile::{self, Choices, Program};
use crate::decode::Content;
use crate::error::{Context, Error, ErrorKind, Result};
use crate::problem::{Case, Problem};
use crate::process::{self, Breach, End};
use crate::score::Mark;
use crate::solver::Run;
use crate::units::parse_number;
use crate::verdict::Verdict;
use crate::{files, text};

#[derive(Default)]
pub struct BuiltHelpers {
    checkers: Vec<Program>,
    pub interactor: Option<Program>,
    validators: Vec<(String, Program)>,
    grader: Option<Program>,
}

/// Builds a program that the problem relies on.
pub fn build_helper(problem: &Problem, role: &str, path: &Path) -> Result<Program> {
    compile::consult([&path.to_owned()]);
    let choices = Choices { companions: problem.helpers.modules_for(path), ..Choices::default() };
    compile::build(path, &choices, &problem.helper_recipe())?.map_err(|fail| match fail.verdict {
        Verdict::Skip => Error::new(format!("the {role} cannot run: {}", fail.message))
            .of_kind(ErrorKind::MissingToolchain)
            .in_file(path),
        _ => Error::judge(format!("JE: the {role} does not compile:\n{}", fail.message)).in_file(path),
    })
}

impl BuiltHelpers {
    /// A validator whose toolchain is missing changes no verdict, and so is only a warning.
    pub fn build(problem: &Problem) -> Result<(Self, Vec<Error>)> {
        let stated = &problem.helpers;
        let checkers =
            stated.checkers.iter().map(|path| build_helper(problem, "checker", path)).collect::<Result<_>>()?;
        let interactor =
            stated.interactor.as_ref().map(|path| build_helper(problem, "interactor", path)).transpose()?;
        let built: Vec<_> = stated
            .validators
            .par_iter()
            .map(|path| (files::file_name(path), build_helper(problem, "validator", path)))
            .collect();
        let mut validators = Vec::new();
        let mut warnings = Vec::new();
        for (name, validator) in built {
            match validator {
                Ok(validator) => validators.push((name, validator)),
                Err(error) if error.kind == ErrorKind::MissingToolchain => warnings.push(error),
                Err(error) => return Err(error),
            }
        }
        let grader = problem.scheme.as_ref().and_then(|scheme| scheme.grader.as_ref());
        let grader = grader.map(|path| build_helper(problem, "grader", path)).transpose()?;
        Ok((Self { checkers, interactor, validators, grader }, warnings))
    }

    pub fn has_checker(&self) -> bool {
        !self.checkers.is_empty()
    }

    pub fn ask_checkers(&self, problem: &Problem, case: &Case, output: &Path) -> Result<Ruling> {
        let mut ruling = Ruling::accepted();
        for checker in &self.checkers {
            let files = CheckerFiles::new(problem, case)?;
            let stdin = File::open(output).for_judge("read a temporary file")?;
            let (printed, run) = process::capture(&files.command(checker, case, output), Some(&stdin))?;
            ruling = files.ruling("checker", checker, &run, &printed);
            if !ruling.is_accepted() || ruling.is_partial || problem.helpers.passes.is_some() {
                ruling.evidence.actual = Content::File(output.into()).excerpt();
            }
            if !ruling.is_accepted() {
                break;
            }
            if files.has_next_pass {
                files.write_next_input(&printed)?;
            }
        }
        Ok(ruling)
    }

    pub fn interact(
        &self,
        problem: &Problem,
        interactor: &Program,
        solver: &Program,
        case: &Case,
    ) -> Result<(Run, Ruling)> {
        let files = CheckerFiles::new(problem, case)?;
        let command = case.applied_to(&solver.command);
        let output = files.feedback.join("output");
        File::create(&output).for_judge("write a temporary file")?;
        let mut partner = files.command(interactor, case, &output);
        // It spends its time waiting for the solver, and must outlast it.
        partner.limits.time = partner.limits.time.max(command.limits.time * 2);
        // Whether the interactor's end decides the run. After testlib's points, the solver may still end well.
        let is_decisive = |end: &End| {
            files.protocol.decision(end.code()) != Decision::Accepted && end.code() != Some(Protocol::TESTLIB_POINTS)
        };
        let talk = process::converse(&command, &partner, is_decisive)?;
        let is_stalled = talk.solver.end.breach == Some(Breach::Wall);
        let of_interactor = files.ruling("interactor", interactor, &talk.partner, &[]);
        let run = Run::of(solver, talk.solver);
        // An interactor that fails only after the solver has is most likely stumbling over the end of its input.
        let interactor_decides =
            talk.partner_ended_first && (!of_interactor.is_accepted() || is_decisive(&talk.partner.end));
        let mut ruling = match &run.failure {
            Some(fail) if !interactor_decides => fail.clone().into(),
            _ if of_interactor.is_accepted() && files.has_next_pass => {
                files.write_next_input(&std::fs::read(&output).for_judge("read a temporary file")?)?;
                of_interactor
            }
            _ if of_interactor.is_accepted() && !of_interactor.is_partial && self.has_checker() => {
                self.ask_checkers(problem, case, &output)?
            }
            _ => of_interactor,
        };
        if is_stalled
            && ruling.verdict == Verdict::Tle
            && let Some(message) = &mut ruling.message
        {
            message.push_str("; flush the output after each line");
        }
        ruling.evidence.transcript = talk.transcript;
        Ok((run, ruling))
    }

    /// The error says what is wrong with the grader.
    pub fn ask_grader(&self, flags: &[String], members: &[Mark]) -> Result<Mark, String> {
        const NAMES: [(&str, Verdict); 6] = [
            ("AC", Verdict::Ac),
            ("WA", Verdict::Wa),
            ("RTE", Verdict::Re),
            ("TLE", Verdict::Tle),
            ("MLE", Verdict::Mle),
            ("OLE", Verdict::Ole),
        ];
        let grader = self.grader.as_ref().ok_or("there is no grader")?;
        // A grader is told of only four verdicts, though it may answer with any.
        let name_of = |verdict: Verdict| match verdict {
            Verdict::Ac => "AC",
            Verdict::Wa => "WA",
            Verdict::Tle => "TLE",
            _ => "RTE",
        };
        let lines: String = members.iter().map(|mark| format!("{} {}\n", name_of(mark.verdict), mark.score)).collect();
        let asked = Content::text(lines)
            .open()
            .and_then(|input| process::capture(&grader.command.with_args(flags), Some(&input.file)));
        let (printed, run) = asked.map_err(|error| error.message)?;
        let printed = text::show_bytes(&printed);
        let read = |(name, score): (&str, &str)| {
            Some(Mark { verdict: NAMES.iter().find(|(known, _)| *known == name)?.1, score: parse_number(score)? })
        };
        match (run.end.code(), printed.trim().split_once(char::is_whitespace).and_then(read)) {
            (Some(0), Some(outcome)) => Ok(outcome),
            (Some(0), None) => {
                Err(format!("the grader printed `{}`, and not a verdict with a score", text::cut(printed.trim(), 60)))
            }
            _ => Err(format!("the grader {}\n{}", run.end.describe(&grader.command.limits), run.log).trim_end().into()),
        }
    }

    /// Why a validator refuses the case's input, if one does.
    pub fn validate(&self, problem: &Problem, case: &Case) -> Result<Option<String>> {
        for (name, validator) in &self.validators {
            let stem = name.split('.').next().unwrap_or_default();
            let flags = case
                .extras
                .as_ref()
                .and_then(|extras| [name, stem, ""].into_iter().find_map(|key| extras.validator_flags.get(key)));
            let input = problem.input_of(case).open()?;
            let command = case.applied_to(&validator.command.with_args(flags.into_iter().flatten()));
            let (printed, run) = process::capture(&command, Some(&input.file))?;
            if run.end.breach.is_some() {
                return Err(Error::judge(format!(
                    "JE: the validator {name} {}",
                    run.end.describe(&validator.command.limits)
                )));
            }
            let accepts = match run.end.code() {
                Some(Protocol::KATTIS_ACCEPTS) => true,
                Some(0) => !problem.helpers.package_validators,
                _ => false,
            };
            if !accepts {
                let said = validator.in_users_terms(run.log) + &text::show_bytes(&printed);
                let why = said
                    .trim()
                    .lines()
                    .last()
                    .map_or_else(|| format!("it {}", run.end.status), |line| text::cut(line, 300));
                return Ok(Some(format!("the validator {name} refuses this input ({why}); correct one of them")));
            }
        }
        Ok(None)
    }
}
