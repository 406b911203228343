//! Running a problem's own programs: checkers, interactors and input validators.

use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use super::referee::{Referee, Rejection, Run};
use crate::check::{Protocol, Ruling};
use crate::error::{Context, Error, ErrorKind, Result};
use crate::problem::cases::{Content, Opened};
use crate::problem::{Case, Problem};
use crate::process::{self, Command, Finished};
use crate::results::Evidence;
use crate::solver::{self, Fail, Solver, Source};
use crate::verdict::Verdict;
use crate::{files, text};

const CRASH_SIGNS: [&str; 3] = ["Traceback (most recent call last):\n", "\n\tat ", "\nNode.js v"];

pub struct Helpers {
    checkers: Vec<Solver>,
    interactor: Option<Solver>,
    validators: Vec<(String, Solver)>,
}

impl Referee {
    /// Builds a program that the problem relies on.
    pub fn build_helper(problem: &Problem, role: &str, path: &Path) -> Result<Solver> {
        solver::build(&Source::at(path), &problem.helper_recipe())?.map_err(|fail| match fail.verdict {
            Verdict::Skip => Error::new(format!("the {role} cannot run: {}", fail.message))
                .in_file(path)
                .of_kind(ErrorKind::MissingToolchain),
            _ => Error::judge(format!("JE: the {role} does not compile:\n{}", fail.message)).in_file(path),
        })
    }
}

impl Helpers {
    /// A validator whose toolchain is missing changes no verdict, and so is only a warning.
    pub fn build(problem: &Problem) -> Result<(Self, Vec<Error>)> {
        let own = &problem.helpers;
        let checkers =
            own.checkers.iter().map(|path| Referee::build_helper(problem, "checker", path)).collect::<Result<_>>()?;
        let interactor =
            own.interactor.as_ref().map(|path| Referee::build_helper(problem, "interactor", path)).transpose()?;
        let built: Vec<_> = own
            .validators
            .par_iter()
            .map(|path| (files::file_name(path), Referee::build_helper(problem, "validator", path)))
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
}

/// The files that a checker or an interactor is given.
struct Desk {
    protocol: Protocol,
    input: Opened,
    answer: Opened,
    feedback: tempfile::TempDir,
}

impl Desk {
    fn command(&self, helper: &Solver, case: &Case, output: &Path) -> Command {
        let flags = case.extras.iter().flat_map(|extras| &extras.checker_flags);
        helper
            .command
            .with_args(self.protocol.arguments(&self.input.path, output, &self.answer.path, self.feedback.path()))
            .with_args(flags)
    }

    /// None if it accepts.
    fn ruling(&self, role: &str, helper: &Solver, run: &Finished, printed: &[u8]) -> Option<Fail> {
        let notes = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"]
            .map(|name| Content::File(self.feedback.path().join(name)).excerpt());
        let said = notes
            .into_iter()
            .chain([helper.in_users_terms(run.log.clone()), text::cut(&text::show_bytes(printed), 2048)]);
        let said = text::list(said.map(|part| part.trim().to_owned()).filter(|part| !part.is_empty()), "\n");
        let (verdict, what) = match self.protocol.ruling(run.end.code()) {
            Ruling::Accepted if self.feedback.path().join("nextpass.in").exists() => {
                (Verdict::Je, "asked for another pass, which is not supported".into())
            }
            Ruling::Accepted => return None,
            // An uncaught exception exits with 1, which is also how testlib rejects.
            Ruling::Rejected if run.end.code() == Some(1) && CRASH_SIGNS.iter().any(|sign| run.log.contains(sign)) => {
                (Verdict::Je, "crashed".into())
            }
            Ruling::Rejected => (Verdict::Wa, "rejected it".into()),
            Ruling::Scored => (Verdict::Je, "gave a score, which is not supported".into()),
            Ruling::Broken => (Verdict::Je, run.end.describe(&helper.command.limits)),
        };
        Some(Fail { verdict, message: format!("the {role} {what}{}{said}", if said.is_empty() { "" } else { ": " }) })
    }
}

impl Referee {
    fn desk(&self, case: &Case) -> Result<Desk> {
        Ok(Desk {
            protocol: self.problem.helpers.protocol.unwrap_or(Protocol::Testlib),
            input: self.problem.input_of(case).open()?,
            answer: case.expected().open()?,
            feedback: tempfile::TempDir::with_prefix("rj-").for_judge("make a temporary folder")?,
        })
    }

    pub(super) fn ask_checkers(&self, case: &Case, output: &Path) -> Result<Option<Rejection>> {
        for checker in &self.helpers.checkers {
            let desk = self.desk(case)?;
            let stdin = File::open(output).for_judge("read a temporary file")?;
            let (printed, run) = process::capture(&desk.command(checker, case, output), Some(&stdin))?;
            if let Some(fail) = desk.ruling("checker", checker, &run, &printed) {
                let actual = Content::File(output.into()).excerpt();
                return Ok(Some(Rejection { fail, evidence: Evidence { actual, ..Evidence::default() } }));
            }
        }
        Ok(None)
    }

    pub(super) fn interact(&self, solver: &Solver, command: &Command, case: &Case) -> Result<(Run, Option<Rejection>)> {
        let interactor = self.helpers.interactor.as_ref().ok_or_else(|| Error::judge("there is no interactor"))?;
        let desk = self.desk(case)?;
        let output = desk.feedback.path().join("output");
        File::create(&output).for_judge("write a temporary file")?;
        let mut partner = desk.command(interactor, case, &output);
        // It spends its time waiting for the solver, and must outlast it.
        partner.limits.time = partner.limits.time.max(command.limits.time * 2);
        let talk = process::converse(command, &partner, |end| desk.protocol.ruling(end.code()) != Ruling::Accepted)?;

        let ruling = desk.ruling("interactor", interactor, &talk.partner, &[]);
        let stands = ruling.as_ref().is_some_and(|fail| fail.verdict == Verdict::Je || talk.partner_ended_first);
        let fail = if stands { ruling } else { solver.diagnose(&talk.solver).or(ruling) };
        let mut rejection = fail.map_or_else(|| self.ask_checkers(case, &output), |fail| Ok(Some(fail.into())))?;
        if let Some(rejection) = &mut rejection {
            rejection.evidence.transcript = talk.transcript;
        }
        Ok((Run::of(solver, talk.solver), rejection))
    }

    /// Why a validator refuses the case's input, if one does.
    pub fn validate(&self, case: &Case) -> Result<Option<String>> {
        for (name, validator) in &self.helpers.validators {
            let stem = name.split('.').next().unwrap_or_default();
            let flags = case
                .extras
                .as_ref()
                .and_then(|extras| [name, stem, ""].into_iter().find_map(|key| extras.validator_flags.get(key)));
            let input = self.problem.input_of(case).open()?;
            let command = case.applied_to(&validator.command.with_args(flags.into_iter().flatten()));
            let (printed, run) = process::capture(&command, Some(&input.file))?;
            if run.end.breach.is_some() {
                return Err(Error::judge(format!(
                    "JE: the validator {name} {}",
                    run.end.describe(&validator.command.limits)
                )));
            }
            if !(run.end.code() == Some(42) || run.end.code() == Some(0) && !self.problem.helpers.package_validators) {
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
