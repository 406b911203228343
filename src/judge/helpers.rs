//! Running a problem's own programs: checkers, interactors and input validators.

use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use super::ruling::Ruling;
use crate::check::{Decision, Protocol};
use crate::compile::{self, Choices, Program};
use crate::decode::{Content, Opened};
use crate::error::{Context, Error, ErrorKind, Result};
use crate::problem::{Case, Problem};
use crate::process::{self, Command, Finished};
use crate::solver::Run;
use crate::verdict::{Fail, Verdict};
use crate::{files, text};

const CRASH_SIGNS: [&str; 3] = ["Traceback (most recent call last):\n", "\n\tat ", "\nNode.js v"];

#[derive(Default)]
pub struct Helpers {
    checkers: Vec<Program>,
    interactor: Option<Program>,
    validators: Vec<(String, Program)>,
}

/// Builds a program that the problem relies on.
pub fn build_helper(problem: &Problem, role: &str, path: &Path) -> Result<Program> {
    compile::build(path, &Choices::default(), &problem.helper_recipe())?.map_err(|fail| match fail.verdict {
        Verdict::Skip => Error::new(format!("the {role} cannot run: {}", fail.message))
            .of_kind(ErrorKind::MissingToolchain)
            .in_file(path),
        _ => Error::judge(format!("JE: the {role} does not compile:\n{}", fail.message)).in_file(path),
    })
}

/// The files that a checker or an interactor is given.
struct CheckerFiles {
    protocol: Protocol,
    input: Opened,
    answer: Opened,
    feedback: tempfile::TempDir,
}

impl CheckerFiles {
    fn new(problem: &Problem, case: &Case) -> Result<Self> {
        Ok(Self {
            protocol: problem.helpers.protocol.unwrap_or(Protocol::Testlib),
            input: problem.input_of(case).open()?,
            answer: case.expected().open()?,
            feedback: tempfile::TempDir::with_prefix("rj-").for_judge("make a temporary folder")?,
        })
    }

    fn command(&self, helper: &Program, case: &Case, output: &Path) -> Command {
        let flags = case.extras.iter().flat_map(|extras| &extras.checker_flags);
        let files = self.protocol.arguments(&self.input.path, output, &self.answer.path, self.feedback.path());
        helper.command.with_args(files).with_args(flags)
    }

    fn feedback(&self, name: &str) -> String {
        Content::File(self.feedback.path().join(name)).excerpt()
    }

    fn ruling(&self, role: &str, helper: &Program, run: &Finished, printed: &[u8]) -> Ruling {
        let score = match self.protocol {
            Protocol::Kattis => self.feedback("score.txt").trim().parse().ok(),
            Protocol::Testlib => {
                run.log.strip_prefix("points ").and_then(|rest| rest.split_whitespace().next()?.parse().ok())
            }
        };
        let (verdict, what) = match self.protocol.decision(run.end.code()) {
            Decision::Accepted if self.feedback.path().join("nextpass.in").exists() => {
                (Verdict::Je, "asked for another pass, which is not supported".into())
            }
            Decision::Accepted => return Ruling { score, ..Ruling::accepted() },
            // An uncaught exception exits with 1, which is also how testlib rejects.
            Decision::Rejected
                if run.end.code() == Some(1) && CRASH_SIGNS.iter().any(|sign| run.log.contains(sign)) =>
            {
                (Verdict::Je, "crashed".into())
            }
            Decision::Rejected => (Verdict::Wa, "rejected it".into()),
            Decision::Scored => (Verdict::Je, "gave a score, which is not supported".into()),
            Decision::Broken => (Verdict::Je, run.end.describe(&helper.command.limits)),
        };
        let notes = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"].map(|name| self.feedback(name));
        let said = notes
            .into_iter()
            .chain([helper.in_users_terms(run.log.clone()), text::cut(&text::show_bytes(printed), 2048)]);
        let said = text::list(said.map(|part| part.trim().to_owned()).filter(|part| !part.is_empty()), "\n");
        let message = format!("the {role} {what}{}{said}", if said.is_empty() { "" } else { ": " });
        Ruling { score, ..Fail::new(verdict, message).into() }
    }
}

impl Helpers {
    /// A validator whose toolchain is missing changes no verdict, and so is only a warning.
    pub fn build(problem: &Problem) -> Result<(Self, Vec<Error>)> {
        let own = &problem.helpers;
        let checkers = own.checkers.iter().map(|path| build_helper(problem, "checker", path)).collect::<Result<_>>()?;
        let interactor = own.interactor.as_ref().map(|path| build_helper(problem, "interactor", path)).transpose()?;
        let built: Vec<_> = own
            .validators
            .par_iter()
            .map(|path| (files::file_name(path), build_helper(problem, "validator", path)))
            .collect();
        let (mut validators, mut warnings) = (Vec::new(), Vec::new());
        for (name, validator) in built {
            match validator {
                Ok(validator) => validators.push((name, validator)),
                Err(error) if error.kind == ErrorKind::MissingToolchain => warnings.push(error),
                Err(error) => return Err(error),
            }
        }
        Ok((Self { checkers, interactor, validators }, warnings))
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
            if !ruling.is_accepted() {
                ruling.evidence.actual = Content::File(output.into()).excerpt();
                break;
            }
        }
        Ok(ruling)
    }

    /// None if the problem has no interactor.
    pub fn interact(&self, problem: &Problem, solver: &Program, case: &Case) -> Result<Option<(Run, Ruling)>> {
        let Some(interactor) = &self.interactor else { return Ok(None) };
        let (files, command) = (CheckerFiles::new(problem, case)?, case.applied_to(&solver.command));
        let output = files.feedback.path().join("output");
        File::create(&output).for_judge("write a temporary file")?;
        let mut partner = files.command(interactor, case, &output);
        // It spends its time waiting for the solver, and must outlast it.
        partner.limits.time = partner.limits.time.max(command.limits.time * 2);
        let talk =
            process::converse(&command, &partner, |end| files.protocol.decision(end.code()) != Decision::Accepted)?;
        let (said, run) = (files.ruling("interactor", interactor, &talk.partner, &[]), Run::of(solver, talk.solver));
        let stands = !said.is_accepted() && (said.verdict == Verdict::Je || talk.partner_ended_first);
        let mut ruling = match &run.failure {
            Some(fail) if !stands => fail.clone().into(),
            _ if said.is_accepted() && self.has_checker() => self.ask_checkers(problem, case, &output)?,
            _ => said,
        };
        ruling.evidence.transcript = talk.transcript;
        Ok(Some((run, ruling)))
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
            if !(run.end.code() == Some(42) || run.end.code() == Some(0) && !problem.helpers.package_validators) {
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
