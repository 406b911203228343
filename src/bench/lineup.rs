//! Who is timed, and against whom.

use std::sync::Arc;
use std::time::Duration;

use super::sample::{Sampler, Times, Workload};
use super::stats::Question;
use crate::judge::Referee;
use crate::problem::Case;
use crate::results::CaseResult;
use crate::solver::{Isolation, Sessions, Solver};

/// What a solver's check took.
#[derive(Clone)]
pub struct Costs {
    pub total: Duration,
    /// Each case with its nanoseconds, the slowest first.
    pub cases: Arc<[(Arc<str>, u64)]>,
}

impl Costs {
    pub fn of(results: &[CaseResult]) -> Self {
        let mut cases: Vec<_> = results.iter().map(|result| (result.name.clone(), result.time_ns)).collect();
        cases.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
        Self { total: Duration::from_nanos(cases.iter().map(|(_, time)| time).sum()), cases: cases.into() }
    }
}

/// Whether a solver keeps answers from one call to the next.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Remembers {
    Unknown,
    Nothing,
    UntilReload,
    /// It keeps them in a module that it imports.
    UntilExit,
}

/// A solver that passed the check.
pub struct Contestant {
    pub solver: Solver,
    /// Whether it needs fresh state for each call.
    pub cold: bool,
    pub remembers: Remembers,
    pub costs: Costs,
    /// Why it could not be timed after all.
    pub failure: Option<String>,
}

impl Contestant {
    pub fn new(solver: &Solver, costs: Costs, cold: bool) -> Self {
        let mut solver = solver.clone();
        // A request holds many calls, and one limit covers them all.
        solver.program.command.limits.time += costs.total * 4;
        solver.program.command.limits.output.0 = solver.program.command.limits.output.0.saturating_mul(4);
        Self {
            cold: cold || !solver.executor.can_stay_loaded(),
            solver,
            remembers: Remembers::Unknown,
            costs,
            failure: None,
        }
    }

    /// Another build of the same solver, under the same terms.
    pub fn rebuilt_as(&self, solver: &Solver) -> Self {
        let mut solver = solver.clone();
        solver.program.command.limits = self.solver.program.command.limits;
        Self { solver, cold: self.cold, remembers: Remembers::Unknown, costs: self.costs.clone(), failure: None }
    }

    /// `stays_loaded` is false where each call gets fresh state, and should be timed as a judge would.
    pub fn sampler<'a>(
        &self,
        referee: &'a Referee,
        stays_loaded: bool,
        out_of_time: &'a dyn Fn() -> bool,
    ) -> Sampler<'a> {
        let mut solver = self.solver.clone();
        if stays_loaded {
            solver.program.steady();
        }
        let fresh = if self.remembers == Remembers::UntilExit { Isolation::Process } else { Isolation::Reload };
        Sampler { referee, solver, fresh, sessions: Sessions::default(), reloads_next: false.into(), out_of_time }
    }
}

/// The subject's time over the baseline's. One that has the same contestant twice only times it.
pub struct Pairing<'a> {
    pub subject: usize,
    pub baseline: usize,
    pub workload: Workload<'a>,
    pub cold: bool,
    /// How often a sample goes over the cases, and whether the first needs no warm-up, once these are settled.
    pub rounds: Option<usize>,
    pub warms_itself: Option<bool>,
    /// The subject's and the baseline's samples.
    pub samples: Vec<[Times; 2]>,
}

impl<'a> Pairing<'a> {
    pub fn new(subject: usize, baseline: usize, workload: Workload<'a>) -> Self {
        Self { subject, baseline, workload, cold: false, rounds: None, warms_itself: None, samples: Vec::new() }
    }
}

#[derive(Default)]
pub struct Lineup<'a> {
    pub contestants: Vec<Contestant>,
    /// For each solver, its contestant if it is correct.
    pub places: Vec<Option<usize>>,
    pub pairings: Vec<Pairing<'a>>,
    pub questions: Vec<Question>,
}

impl<'a> Lineup<'a> {
    pub fn pair(
        &mut self,
        subject: usize,
        baseline: usize,
        cases: impl IntoIterator<Item = &'a Case>,
        question: Question,
    ) -> usize {
        self.pairings.push(Pairing::new(subject, baseline, Workload::of(cases)));
        self.questions.push(question);
        self.pairings.len() - 1
    }
}
