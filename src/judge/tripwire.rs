//! A program that overflows or runs off an array may still print something. That must not be taken for an answer.

use super::referee::Referee;
use crate::problem::Case;
use crate::results::CaseResult;
use crate::solver::{self, Isolation, Sessions, Solver, Source};
use crate::verdict::Verdict;

/// A solver that is to be trusted is first tried on so many.
pub const MOST_EXAMPLES: usize = 5;

/// A solver whose answers are to be trusted, built with the sanitizers.
pub struct Tripwire(Solver);

impl Tripwire {
    /// `usual` is the usual build of `source`. None if the sanitizers can tell nothing about it.
    pub fn new(referee: &Referee, source: &Source, usual: &Solver) -> Option<Self> {
        if !usual.program.checks_overflow {
            return None;
        }
        let sanitized = solver::build_sanitized(source, &referee.recipe()).ok()?.ok()?;
        let tripwire = Self(sanitized.hurried(usual.program.command.limits.time));
        // If it fires on the examples, where the solver is right, its findings prove nothing.
        let mut examples = referee.problem.cases.iter().take(MOST_EXAMPLES);
        examples.all(|example| tripwire.finding(referee, example).is_none()).then_some(tripwire)
    }

    /// The failed run, if the sanitizers stop it on this input.
    pub fn finding(&self, referee: &Referee, input: &Case) -> Option<CaseResult> {
        let (_, result) = referee.answer_one(&self.0, input, Sessions::default().with(Isolation::Process)).ok()?;
        is_sanitizers_finding(&result).then_some(result)
    }
}

/// The sanitizers make a program slower and its stack frames larger, so a broken limit is none of their findings.
pub fn is_sanitizers_finding(result: &CaseResult) -> bool {
    let log = result.evidence.as_ref().map_or("", |evidence| &evidence.stderr);
    result.verdict == Verdict::Re && !log.contains("stack-overflow") && !log.contains("overflowed its stack")
}
