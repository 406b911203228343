//! The files that a checker or an interactor is given, and the ruling that it leaves.

use std::path::{Path, PathBuf};

use super::passes::NEXT_INPUT;
use super::ruling::Ruling;
use crate::check::{Decision, Protocol};
use crate::compile::Program;
use crate::decode::{Content, Opened};
use crate::error::{Context, Result};
use crate::problem::{Case, Problem};
use crate::process::{Command, Finished};
use crate::score::{Award, Condition};
use crate::units::parse_number;
use crate::verdict::{Fail, Verdict};
use crate::{files, text};

/// As much of `judgemessage.txt` as is searched for an expected message.
const LONGEST_MESSAGE: u64 = 1 << 20;
const CRASH_SIGNS: [&str; 4] = ["Traceback (most recent call last):\n", "\n\tat ", "\nNode.js v", "\ngoroutine 1 ["];

pub struct CheckerFiles {
    pub protocol: Protocol,
    input: Opened,
    answer: Opened,
    pub feedback: PathBuf,
    /// Absent in a multi-pass problem, where the folder outlasts one check.
    temporary_folder: Option<tempfile::TempDir>,
    /// Whether some submission is expected to make the checker say something.
    is_message_wanted: bool,
    /// Whether a pass follows that testlib's program has no way to ask for.
    pub has_next_pass: bool,
}

impl CheckerFiles {
    pub fn new(problem: &Problem, case: &Case) -> Result<Self> {
        let protocol = problem.helpers.protocol.unwrap_or(Protocol::Testlib);
        let pass = case.extras.as_ref().and_then(|extras| extras.pass.as_ref());
        let (feedback, temporary_folder) = match pass {
            Some(pass) => (pass.feedback.clone(), None),
            None => {
                let folder = files::scratch()?;
                (folder.path().to_owned(), Some(folder))
            }
        };
        let mut demands = problem.solvers.iter().flat_map(|entry| &entry.demands);
        Ok(Self {
            protocol,
            input: problem.input_of(case).open()?,
            answer: case.expected().open()?,
            feedback,
            temporary_folder,
            is_message_wanted: demands.any(|demand| matches!(demand.condition, Condition::Message(_))),
            has_next_pass: protocol == Protocol::Testlib
                && pass.is_some_and(|pass| Some(pass.number) < problem.helpers.passes),
        })
    }

    pub fn command(&self, helper: &Program, case: &Case, output: &Path) -> Command {
        let flags = case.extras.iter().flat_map(|extras| &extras.checker_flags);
        let files = self.protocol.arguments(&self.input.path, output, &self.answer.path, &self.feedback);
        helper.command.with_args(files).with_args(flags)
    }

    pub fn write_next_input(&self, input: &[u8]) -> Result<()> {
        std::fs::write(self.feedback.join(NEXT_INPUT), input).for_judge("write the next pass's input")
    }

    fn feedback(&self, name: &str) -> Option<String> {
        Some(self.feedback.join(name)).filter(|path| path.exists()).map(|path| Content::File(path).excerpt())
    }

    /// The error completes "the checker …".
    fn award(&self, run: &Finished) -> Result<Option<Award>, String> {
        let number = |text: &str| {
            parse_number(text)
                .ok_or_else(|| format!("gave `{}` as a score, which is not a number", text::cut(text.trim(), 40)))
        };
        if self.protocol == Protocol::Kattis {
            return match ["score.txt", "score_multiplier.txt"].map(|name| self.feedback(name)) {
                [Some(_), Some(_)] => Err("wrote both score.txt and score_multiplier.txt".into()),
                [Some(points), _] => number(&points).map(|points| Some(Award::Points(points))),
                [_, share] => share.map(|share| number(&share).map(Award::Share)).transpose(),
            };
        }
        // Later lines may quote what the solver printed.
        let status = text::pattern(r"(?m)^(?:ok|wrong|FAIL|unexpected eof|points (\S*)|partially correct \(([^)]*)\))");
        let line = status.captures(&run.log);
        let [points, percent] = [1, 2].map(|at| line.as_ref()?.get(at));
        // The exit code of `_pc(n)` is n or n + 50, which may be any other's, so it takes the message to tell.
        let percent = percent.map(|found| number(found.as_str())).transpose()?;
        match (percent, run.end.code()) {
            (Some(percent), Some(code)) if [percent, percent + 50.0].contains(&code.into()) => {
                Ok(Some(Award::Share(percent / 100.0)))
            }
            (_, Some(Protocol::TESTLIB_POINTS)) if run.log.contains("points_info=") => {
                Err("used `quitpi`, whose text only its own contest's grader can score; use `quitp`".into())
            }
            (_, Some(Protocol::TESTLIB_POINTS)) => match number(points.map_or("", |found| found.as_str()))? {
                points if points < 0.0 => Err(format!("gave {points} points, which is below zero")),
                points => Ok(Some(Award::Points(points))),
            },
            _ => Ok(None),
        }
    }

    pub fn ruling(&self, role: &str, helper: &Program, run: &Finished, printed: &[u8]) -> Ruling {
        let notes = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"]
            .map(|name| self.feedback(name).unwrap_or_default());
        let mut judge_message = None;
        if self.is_message_wanted
            && let Ok(bytes) = Content::File(self.feedback.join("judgemessage.txt")).bytes(LONGEST_MESSAGE)
        {
            judge_message = Some(text::show_bytes(&bytes).into());
        }
        let said = notes
            .into_iter()
            .chain([helper.in_users_terms(run.log.clone()), text::cut(&text::show_bytes(printed), 2048)]);
        let said = text::list(said.map(|part| part.trim().to_owned()).filter(|part| !part.is_empty()), "\n");
        let given = self.award(run);
        let award = given.clone().ok().flatten();
        let (verdict, what) = match (self.protocol.decision(run.end.code()), given) {
            (_, Err(fault)) => (Verdict::Je, fault),
            _ if self.protocol == Protocol::Testlib && award.is_some() => {
                return Ruling { award, is_partial: true, message: Some(said), ..Ruling::accepted() };
            }
            (Decision::Accepted, _) if self.temporary_folder.is_some() && self.feedback.join(NEXT_INPUT).exists() => {
                (Verdict::Je, "asked for another pass, and the problem is not multi-pass".into())
            }
            (Decision::Accepted, _) => return Ruling { award, judge_message, ..Ruling::accepted() },
            // An uncaught exception exits with 1, and a panic in Go with 2. Those are also how testlib rejects.
            (Decision::Rejected, _)
                if matches!(run.end.code(), Some(1 | 2)) && CRASH_SIGNS.iter().any(|sign| run.log.contains(sign)) =>
            {
                (Verdict::Je, "crashed".into())
            }
            (Decision::Rejected, _) => (Verdict::Wa, "rejected it".into()),
            (Decision::Broken, _) => (Verdict::Je, run.end.describe(&helper.command.limits)),
        };
        let message = format!("the {role} {what}{}{said}", if said.is_empty() { "" } else { ": " });
        Ruling { award, judge_message, ..Fail::new(verdict, message).into() }
    }
}
