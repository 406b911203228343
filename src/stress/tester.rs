//! What searching and shrinking need of a solver. Their own tests give them a scripted one.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::problem::Case;
use crate::results::CaseResult;
use crate::verdict::Verdict;

pub trait Tester: Sync {
    /// Tries the inputs in order, as far as the first that ends a round.
    fn try_all(&self, inputs: &[Case], speed: Speed) -> Result<Vec<Tried>>;

    /// How many inputs are worth handing over at once.
    fn batch(&self) -> usize {
        1
    }

    fn try_one(&self, input: &Case, speed: Speed) -> Result<Tried> {
        self.try_all(std::slice::from_ref(input), speed)?.pop().ok_or_else(|| Error::judge("a run gave no result"))
    }

    /// The failure on `input`, if it is of this kind.
    fn fails_with(&self, verdict: Verdict, input: &Case, speed: Speed) -> Result<Option<Failure>> {
        Ok(match self.try_one(input, speed)? {
            Tried::Failed(failure) if failure.result.verdict == verdict => Some(*failure),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    /// With as little isolation as each solver needs.
    Quick,
    /// The same, and the solver gets only this much time.
    Hurried(Duration),
    /// With a new process for each run.
    Careful,
}

/// An input, with its answer if that is known, on which the solver failed.
#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub result: CaseResult,
    /// The size that it was generated for.
    pub size: usize,
}

/// What came of one input.
pub enum Tried {
    Passed(Box<CaseResult>),
    /// The references disagree on it.
    Disputed,
    /// A reference gave no answer, on an input that may be invalid or merely too large for it.
    Unanswered(Box<CaseResult>),
    /// The solver failed, but the input may well not be allowed.
    Excused(Excuse, Box<Failure>),
    Failed(Box<Failure>),
    /// A reference or the checker failed, which says nothing of the solver.
    Broken(Error),
}

/// Why an input told nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Excuse {
    Disputed,
    Unanswered,
    /// The solver ran out of time or memory, beyond all that is known to be allowed.
    BeyondExamples,
    /// The reference's answer is unlike those of all the examples.
    OddlyAnswered,
    /// It breaks a rule that the statement is likely to have.
    BreaksAPromise,
    /// The solver crashes or hangs even on a tiny input, some sentence was not understood, and no reference can tell.
    MayBreakASentence,
    /// The reference overflows on it, or reads where it must not.
    ReferenceTrips,
    /// Another answer than the reference's may be right too.
    Undecided,
}

impl Failure {
    /// The start of its input.
    pub fn excerpt(&self) -> &str {
        self.result.evidence.as_ref().map_or("", |evidence| &evidence.input)
    }
}

impl Tried {
    pub fn is_time_out(&self) -> bool {
        let verdict = match self {
            Self::Unanswered(result) => result.verdict,
            Self::Excused(_, failure) => failure.result.verdict,
            _ => return false,
        };
        matches!(verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole)
    }

    pub fn ends_a_round(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Broken(_)) || self.is_time_out()
    }
}
