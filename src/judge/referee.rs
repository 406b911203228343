//! One solver on one case: run it in the way that its style needs, and rule on what it gave.

use std::time::Duration;

use serde_json::Value;

use super::checker::Helpers;
use crate::check::{self, Comparison, Mismatch};
use crate::error::{Context, Error, Result};
use crate::problem::cases::Content;
use crate::problem::{Case, Data, Problem};
use crate::process::{self, Finished, Running};
use crate::results::{CaseResult, Evidence};
use crate::solver::{Fail, Request, Sessions, Solver, State, Style};
use crate::text;
use crate::units::{self, Size};
use crate::verdict::Verdict;

/// How much isolation between calls is worth its cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// A process for each case. Registered solvers share a worker, and repeat quick calls.
    Judged,
    /// Fresh state by the quickest means. Registered solvers share a worker.
    Quick,
    /// Fresh state, for registered solvers too.
    Cold,
    /// A process for each case, whatever the solver.
    Alone,
}

pub struct Referee {
    pub problem: Problem,
    pub(super) helpers: Helpers,
    pub warnings: Vec<Error>,
}

/// What a run cost and printed, whatever its answer.
#[derive(Default)]
pub(super) struct Run {
    pub time: Duration,
    pub memory: Option<Size>,
    pub log: String,
}

impl Run {
    pub fn of(solver: &Solver, finished: Finished) -> Self {
        Self { time: finished.end.cpu, memory: Some(finished.end.peak), log: solver.in_users_terms(finished.log) }
    }
}

/// Why a case is not accepted, with whatever is already known of the evidence.
pub struct Rejection {
    pub fail: Fail,
    pub evidence: Evidence,
}

impl From<Fail> for Rejection {
    fn from(fail: Fail) -> Self {
        Self { fail, evidence: Evidence::default() }
    }
}

impl From<Mismatch> for Rejection {
    fn from(Mismatch { message, expected, actual, diff }: Mismatch) -> Self {
        Self {
            fail: Fail { verdict: Verdict::Wa, message },
            evidence: Evidence { expected, actual, diff, ..Evidence::default() },
        }
    }
}

/// A case with a solver's answer as its expected one, and the result of that run.
pub type Answered = (Option<Case>, CaseResult);

impl Referee {
    /// Builds the problem's checkers, interactor and validators.
    pub fn new(problem: Problem) -> Result<Self> {
        let (helpers, warnings) = Helpers::build(&problem)?;
        Ok(Self { problem, helpers, warnings })
    }

    /// Hands each result to `take`, in order, until that returns false.
    pub fn judge(
        &self,
        solver: &Solver,
        cases: &[&Case],
        sessions: &Sessions,
        pace: Pace,
        take: &mut dyn FnMut(usize, CaseResult) -> bool,
    ) -> Result<()> {
        if solver.style == Style::Program && !self.problem.is_function_style() {
            for (at, case) in cases.iter().enumerate() {
                let (run, rejection) = self.run_program(solver, case)?;
                if !take(at, self.result(solver, case, run, rejection)) {
                    break;
                }
            }
            return Ok(());
        }
        self.collect(solver, cases, sessions, pace, &mut |at, run, output| {
            let rejection = match output {
                Ok(output) => self.rule(cases[at], &text::show_bytes(&output))?,
                Err(fail) => Some(fail.into()),
            };
            Ok(take(at, self.result(solver, cases[at], run, rejection)))
        })
    }

    pub fn judge_one(&self, solver: &Solver, case: &Case, sessions: &Sessions, pace: Pace) -> Result<CaseResult> {
        let mut only = None;
        self.judge(solver, &[case], sessions, pace, &mut |_, result| only.replace(result).is_none())?;
        only.ok_or_else(|| Error::judge("a run gave no result"))
    }

    /// Takes a solver's word for each case's answer, up to its first failure.
    pub fn answer(&self, solver: &Solver, cases: &[&Case], sessions: &Sessions, pace: Pace) -> Result<Vec<Answered>> {
        let mut answers = Vec::with_capacity(cases.len());
        self.collect(solver, cases, sessions, pace, &mut |at, run, output| {
            let answered = output.and_then(|output| self.with_answer(cases[at], output));
            let result = self.result(solver, cases[at], run, answered.as_ref().err().cloned().map(Rejection::from));
            answers.push((answered.ok(), result));
            Ok(answers[at].0.is_some())
        })?;
        Ok(answers)
    }

    pub fn answer_one(&self, solver: &Solver, case: &Case, sessions: &Sessions, pace: Pace) -> Result<Answered> {
        self.answer(solver, &[case], sessions, pace)?.pop().ok_or_else(|| Error::judge("a run gave no result"))
    }

    fn with_answer(&self, case: &Case, output: Vec<u8>) -> Result<Case, Fail> {
        let mut case = case.clone();
        match &mut case.data {
            Data::Streams { expected, .. } => *expected = Content::text(output),
            Data::Call { expected, .. } => {
                let wrong = |message| Fail { verdict: Verdict::Wa, message };
                *expected =
                    self.problem.read_expected(&text::show_bytes(&output)).map_err(|error| wrong(error.message))?;
                if expected.is_null() {
                    return Err(wrong("returned nothing".into()));
                }
            }
        }
        Ok(case)
    }

    /// Runs the solver on each case and hands over its whole output: for a function, its result as JSON.
    #[allow(clippy::type_complexity, reason = "the callback is used only in this file")]
    fn collect(
        &self,
        solver: &Solver,
        cases: &[&Case],
        sessions: &Sessions,
        pace: Pace,
        take: &mut dyn FnMut(usize, Run, Result<Vec<u8>, Fail>) -> Result<bool>,
    ) -> Result<()> {
        let state = match (&solver.style, pace) {
            (Style::Program, _) => {
                for (at, case) in cases.iter().enumerate() {
                    let input = self.problem.input_of(case).open()?;
                    let (output, finished) = process::capture(&case.applied_to(&solver.command), Some(&input.file))?;
                    let output = solver.diagnose(&finished).map_or_else(|| Ok(self.quoted(case, output)), Err);
                    if !take(at, Run::of(solver, finished), output)? {
                        break;
                    }
                }
                return Ok(());
            }
            (Style::Registered { .. }, Pace::Judged | Pace::Quick) => State::Kept,
            (_, Pace::Judged | Pace::Alone) => State::NewProcess,
            (_, Pace::Quick | Pace::Cold) => State::Fresh,
        };
        let requests = cases.iter().filter_map(|case| {
            let Data::Call { args, expected, .. } = &case.data else { return None };
            Some(Request {
                calls: vec![args],
                repeat_if: (state == State::Kept && pace == Pace::Judged).then(|| expected.to_string()),
            })
        });
        let mut taken = Ok(true);
        sessions.call(solver, state, &requests.collect::<Vec<_>>(), &mut |at, outcome| {
            taken = take(
                at,
                Run { time: outcome.time, memory: outcome.memory, log: outcome.log },
                outcome.results.map(String::into_bytes),
            );
            matches!(taken, Ok(true))
        })?;
        taken.map(drop)
    }

    /// A program may print the right string without its quotes.
    fn quoted(&self, case: &Case, output: Vec<u8>) -> Vec<u8> {
        match &case.data {
            Data::Call { expected: expected @ Value::String(text), .. }
                if check::compare_streams(
                    &mut format!("{text}\n").as_bytes(),
                    &mut &output[..],
                    self.comparison(case),
                )
                .is_ok_and(|mismatch| mismatch.is_none()) =>
            {
                expected.to_string().into_bytes()
            }
            _ => output,
        }
    }

    fn comparison(&self, case: &Case) -> Comparison {
        case.extras.as_ref().and_then(|extras| extras.comparison).unwrap_or(self.problem.comparison)
    }

    /// Rules on an output that is already in memory.
    pub fn rule(&self, case: &Case, output: &str) -> Result<Option<Rejection>> {
        let comparison = self.comparison(case);
        Ok(match &case.data {
            _ if self.helpers.has_checker() => self.ask_checkers(case, &Content::text(output).open()?.path)?,

            Data::Call { expected, .. } => {
                check::compare_result(expected, output.trim(), comparison.tolerance).map(Rejection::from)
            }
            Data::Streams { expected, .. } => {
                let mismatch = check::compare_streams(&mut expected.reader()?, &mut output.as_bytes(), comparison);
                mismatch.for_file("read it", expected.path())?.map(Rejection::from)
            }
        })
    }

    /// The output is compared as it comes, and never held.
    fn run_program(&self, solver: &Solver, case: &Case) -> Result<(Run, Option<Rejection>)> {
        let command = case.applied_to(&solver.command);
        if self.problem.helpers.interactor.is_some() {
            return self.interact(solver, &command, case);
        }
        let (input, expected) = (self.problem.input_of(case).open()?, case.expected());
        let mut running = Running::program(&command, Some(&input.file))?;
        let (mut mismatch, mut output) = (None, None);
        if self.helpers.has_checker() {
            let saved = tempfile::NamedTempFile::with_prefix("rj-")
                .and_then(|mut file| std::io::copy(&mut running, &mut file).map(|_| file));
            output = Some(saved.for_judge("write a temporary file")?);
        } else {
            mismatch = check::compare_streams(&mut expected.reader()?, &mut running, self.comparison(case))
                .for_file("read it", expected.path())?;
        }
        let finished = running.finish()?;
        let rejection = match (solver.diagnose(&finished), output) {
            // The first cause stands, and what was printed until then is still worth seeing.
            (Some(mut fail), saved) => {
                if fail.verdict == Verdict::Re && mismatch.is_none() && saved.is_none() && running.produced > 0 {
                    fail.message += ", after printing the right answer";
                }
                let actual = mismatch.map_or_else(String::new, |mismatch| mismatch.actual);
                Some(Rejection { fail, evidence: Evidence { actual, ..Evidence::default() } })
            }
            (None, Some(output)) => self.ask_checkers(case, output.path())?,
            (None, None) => mismatch.map(Rejection::from),
        };
        Ok((Run::of(solver, finished), rejection))
    }

    fn result(&self, solver: &Solver, case: &Case, run: Run, rejection: Option<Rejection>) -> CaseResult {
        let (name, time_ns, memory_bytes) = (case.name.clone(), units::nanos(run.time), run.memory.map(|size| size.0));
        let accepted = CaseResult {
            name,
            verdict: Verdict::Ac,
            time_ns,
            memory_bytes,
            message: None,
            index: None,
            evidence: None,
        };
        let Some(Rejection { fail, mut evidence }) = rejection else { return accepted };
        evidence.input = self.problem.input_of(case).excerpt();
        evidence.stderr = run.log;
        if evidence.expected.is_empty() {
            evidence.expected = case.expected().excerpt().trim_end().to_owned();
        }
        let message =
            solver.remark.map_or(fail.message.clone(), |remark| format!("{}; {}", fail.message, remark.text()));
        CaseResult {
            verdict: fail.verdict,
            message: Some(message.into()),
            evidence: Some(Box::new(evidence)),
            ..accepted
        }
    }
}
