//! Trying a solver on inputs that have no stored answer.

use crate::error::{Error, Result};
use crate::generate::Generator;
use crate::judge::Referee;
use crate::problem::Case;
use crate::results::CaseResult;
use crate::solver::{Conditions, Isolation, Sessions, Solver};
use crate::verdict::Verdict;

pub struct Trial<'a> {
    pub referee: &'a Referee,
    pub generator: &'a Generator<'a>,
    pub solver: Solver,
    pub reference: Option<Solver>,
    pub sessions: Sessions,
}

/// An input, with its answer, on which the solver failed.
pub struct Failure {
    pub case: Case,
    pub result: CaseResult,
    /// The size that it was generated for.
    pub size: usize,
}

/// The first input of a batch that did not pass.
pub enum Stop {
    Solver(Box<Failure>),
    /// The reference or the checker failed, which says nothing of the solver.
    Judge(Error),
}

#[derive(Clone, Copy)]
pub enum Speed {
    /// With as little isolation as each solver needs.
    Quick,
    /// With a new process for each run.
    Careful,
}

impl Trial<'_> {
    pub fn conditions(&self, solver: &Solver, speed: Speed) -> Conditions<'_> {
        self.sessions.with(match speed {
            Speed::Quick => solver.executor.enough(Isolation::Reload),
            Speed::Careful => Isolation::Process,
        })
    }

    /// Returns the position of the first of `inputs` that does not pass, and why.
    pub fn first_stop(&self, inputs: &[Case], speed: Speed) -> Result<Option<(usize, Stop)>> {
        let mut stop = None;
        let mut cases = Vec::with_capacity(inputs.len());
        match &self.reference {
            None => cases.extend_from_slice(inputs),
            Some(reference) => {
                for (case, result) in self.referee.answer(
                    reference,
                    &inputs.iter().collect::<Vec<_>>(),
                    self.conditions(reference, speed),
                )? {
                    match case {
                        Some(case) => cases.push(case),
                        None => stop = Some((cases.len(), Stop::Judge(blame("the reference", &result)))),
                    }
                }
            }
        }
        self.referee.judge(
            &self.solver,
            &cases.iter().collect::<Vec<_>>(),
            self.conditions(&self.solver, speed),
            &mut |at, result| {
                stop = Some(match result.verdict {
                    Verdict::Ac => return true,
                    Verdict::Je => (at, Stop::Judge(blame("judging", &result))),
                    _ => (at, Stop::Solver(Box::new(Failure { case: cases[at].clone(), result, size: 0 }))),
                });
                false
            },
        )?;
        Ok(stop)
    }

    /// The failure on `input`, if it is of this kind.
    pub fn fails_with(&self, verdict: Verdict, input: &Case, speed: Speed) -> Result<Option<Failure>> {
        Ok(match self.first_stop(std::slice::from_ref(input), speed)? {
            Some((_, Stop::Solver(found))) if found.result.verdict == verdict => Some(*found),
            _ => None,
        })
    }

    /// The input with the reference's answer.
    pub fn answered(&self, input: &Case) -> Result<Case> {
        let Some(reference) = &self.reference else { return Ok(input.clone()) };
        let (case, result) = self.referee.answer_one(reference, input, self.conditions(reference, Speed::Careful))?;
        case.ok_or_else(|| blame("the reference", &result))
    }
}

fn blame(culprit: &str, result: &CaseResult) -> Error {
    let evidence = result.evidence.clone().unwrap_or_default();
    let advice = if result.verdict == Verdict::Tle { "; lower --size, or raise --time-limit" } else { "" };
    let (input, printed) = (crate::text::cut(evidence.input.trim_end(), 500), evidence.stderr.trim_end());
    let message = format!(
        "JE: {culprit} failed ({}: {}){advice}\ninput:\n{input}\n{printed}",
        result.verdict,
        result.message.as_deref().unwrap_or_default()
    );
    Error::judge(message.trim_end())
}
