//! Building all that a problem's run needs.

use std::time::Duration;

use rayon::iter::Either;
use rayon::prelude::*;

use super::referee::Referee;
use super::select::Selection;
use crate::compile::Recipe;
use crate::error::{Error, Result};
use crate::problem::{Case, Entry, TimeRule};
use crate::process::Limits;
use crate::progress::Progress;
use crate::results::{Complaints, Shard};
use crate::solver::{self, Isolation, Sessions, Solver};
use crate::units;
use crate::verdict::{Fail, Verdict};

/// The time limit of the runs from which a problem's own limit is derived.
const LONGEST_TIMED_RUN: Duration = Duration::from_secs(30);

/// A problem with everything built.
pub struct Prepared {
    pub referee: Referee,
    /// The problem's, with the time limit that was derived if it states none.
    pub limits: Limits,
    /// How that limit was derived.
    pub note: Option<String>,
    pub entries: Vec<Entry>,
    pub solvers: Vec<Result<Solver, Fail>>,
    /// Positions in the problem's cases.
    pub cases: Vec<usize>,
    first_serial: usize,
}

/// One solver, and the cases that it is to run here.
pub struct Assignment<'a> {
    pub referee: &'a Referee,
    pub entry: &'a Entry,
    pub solver: &'a Result<Solver, Fail>,
    pub cases: Vec<usize>,
}

impl Prepared {
    pub fn chosen_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().map(|&at| &self.referee.problem.cases[at])
    }

    pub fn recipe(&self) -> Recipe<'_> {
        Recipe { limits: self.limits, ..self.referee.recipe() }
    }

    pub fn assignments(&self, shard: Option<Shard>) -> impl Iterator<Item = Assignment<'_>> {
        self.entries.iter().zip(&self.solvers).enumerate().map(move |(at, (entry, solver))| {
            // A grade takes all of a solver's cases, so those stay in one shard.
            let is_graded = self.referee.problem.scheme.is_some() || !entry.demands.is_empty();
            let mut cases = Vec::with_capacity(self.cases.len());
            for (position, &case) in self.cases.iter().enumerate() {
                let serial = if is_graded { at } else { at * self.cases.len() + position };
                if Shard::takes(shard, self.first_serial + serial) {
                    cases.push(case);
                }
            }
            Assignment { referee: &self.referee, entry, solver, cases }
        })
    }
}

/// A problem that cannot be prepared is complained of and left out.
pub fn prepare(selections: Vec<Selection>, complaints: &mut Complaints, progress: &dyn Progress) -> Vec<Prepared> {
    progress.begin("building", selections.iter().map(|selection| selection.entries.len()).sum());
    let all: Vec<_> =
        selections.into_par_iter().with_max_len(1).map(|selection| prepare_one(selection, progress)).collect();
    let mut ready = Vec::new();
    for one in all {
        match one {
            Ok((prepared, errors)) => {
                complaints.errors.extend(errors);
                complaints.warnings.extend(prepared.referee.warnings.clone());
                if !prepared.cases.is_empty() {
                    ready.push(prepared);
                }
            }
            Err(error) => complaints.errors.push(error),
        }
    }
    ready
}

/// Also returns why the validators refuse the cases that are left out.
fn prepare_one(selection: Selection, progress: &dyn Progress) -> Result<(Prepared, Vec<Error>)> {
    let Selection { problem, mode, entries, cases, first_serial } = selection;
    let referee = Referee::new(problem, mode)?;
    let problem = &referee.problem;
    let (time, note) = problem.time_rule.map(|rule| derive_time_limit(&referee, rule)).transpose()?.unzip();
    let limits = Limits { time: time.unwrap_or(problem.limits.time), ..problem.limits };
    let build = |entry: &Entry| {
        let built = referee.build_under_test(&entry.source, &Recipe { limits, ..referee.recipe() });
        progress.advance();
        built
    };
    let solvers = entries.par_iter().with_max_len(1).map(build).collect::<Result<_>>()?;
    let (cases, errors) = cases.into_par_iter().partition_map(|at| {
        let case = &problem.cases[at];
        match referee.validate(case) {
            Ok(None) => Either::Left(at),
            Ok(Some(why)) => Either::Right(Error::new(why).in_file(case.path.as_deref().unwrap_or(&problem.dir))),
            Err(error) => Either::Right(error),
        }
    });
    Ok((Prepared { referee, limits, note, entries, solvers, cases, first_serial }, errors))
}

fn derive_time_limit(referee: &Referee, rule: TimeRule) -> Result<(Duration, String)> {
    let problem = &referee.problem;
    let patient = Recipe { limits: Limits { time: LONGEST_TIMED_RUN, ..problem.limits }, ..referee.recipe() };
    let timed: Vec<&Entry> =
        problem.solvers.iter().filter(|entry| problem.cases.iter().any(|case| entry.is_timed_on(&case.name))).collect();
    let built = timed.par_iter().map(|entry| solver::build(&entry.source, &patient)).collect::<Result<Vec<_>>>()?;
    let mut runs: Vec<(&Entry, &Solver, &Case)> = Vec::new();
    for (&entry, solver) in timed.iter().zip(&built) {
        let Ok(solver) = solver else { continue };
        let counts = |case: &&Case| entry.is_timed_on(&case.name);
        runs.extend(problem.cases.iter().filter(counts).map(|case| (entry, solver, case)));
    }
    let time = |&(entry, solver, case): &(&Entry, &Solver, &Case)| {
        let run = referee.judge_one(solver, case, Sessions::default().with(Isolation::Process))?;
        Ok((run.verdict != Verdict::Tle && entry.expect.permits(run.verdict)).then_some(run.time_ns))
    };
    let times = runs.par_iter().map(time).collect::<Result<Vec<_>>>()?;
    let (time, basis) = match times.into_iter().flatten().max() {
        Some(slowest) => {
            let steps = (slowest as f64 / 1e9 * rule.multiplier / rule.resolution).ceil().max(1.0);
            let basis =
                format!("derived as {} times the slowest run that must not time out, rounded up", rule.multiplier);
            (Duration::from_secs_f64(steps * rule.resolution), basis)
        }
        None => (problem.limits.time, "no accepted submission passed a case".into()),
    };
    Ok((time, format!("the time limit is {}: {basis}", units::show_time(time))))
}
