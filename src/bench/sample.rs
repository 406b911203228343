//! One timed pass of a solver over a set of cases, with every answer checked.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::judge::Referee;
use crate::problem::Case;
use crate::solver::{Isolation, Sessions, Solver};
use crate::verdict::Verdict;

/// Arguments that outgrow the processor's cache would be timed along with the solver.
const REQUEST_BYTES: usize = 1 << 18;

/// Cases by their outermost group.
pub struct Workload<'a> {
    pub groups: Vec<(String, Vec<&'a Case>)>,
}

impl<'a> Workload<'a> {
    pub fn of(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        let mut groups: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
        for case in cases {
            groups.entry(case.group().unwrap_or("(no group)")).or_default().push(case);
        }
        Self { groups: groups.into_iter().map(|(name, cases)| (name.into(), cases)).collect() }
    }
}

fn size(case: &Case) -> usize {
    case.call().map_or(0, |call| call.arguments.json.len())
}

pub struct Sampler<'a> {
    pub referee: &'a Referee,
    pub solver: Solver,
    /// What gives it fresh state, where it is timed cold.
    pub fresh: Isolation,
    pub sessions: Sessions,
    pub reloads_next: Cell<bool>,
    /// Says when a slow pass must be abandoned.
    pub out_of_time: &'a dyn Fn() -> bool,
}

pub enum SampleError {
    /// What went wrong, and on which case.
    Failed(String),
    OutOfTime,
    /// The judge's own failure, which ends the run.
    Judge(Error),
}

impl From<Error> for SampleError {
    fn from(error: Error) -> Self {
        Self::Judge(error)
    }
}

/// Nanoseconds for one pass over each group.
pub type Times = Vec<f64>;

impl Sampler<'_> {
    /// How often a sample may go over the cases before sending them costs too much.
    pub fn most_rounds(&self, workload: &Workload) -> usize {
        let cases = || workload.groups.iter().flat_map(|(_, cases)| cases);
        let bytes: usize = cases().map(|case| size(case) + 64).sum();
        let most_calls = self.solver.executor.most_together();
        (2 * REQUEST_BYTES / bytes.max(1)).min(most_calls / cases().count().max(1)).max(1)
    }

    /// Makes the next sample start from fresh code, where that needs no new process.
    pub fn load_afresh(&self) {
        self.reloads_next.set(true);
    }

    /// Goes over the cases `rounds` times in a loaded solver, or once with fresh state for each if there is no count.
    pub fn sample(&self, workload: &Workload, rounds: Option<usize>) -> Result<Times, SampleError> {
        let mut times = Vec::new();
        for (_, cases) in &workload.groups {
            let total = rounds.map_or_else(|| self.cold(cases), |rounds| self.warm(cases, rounds))?;
            times.push((total.as_nanos() as f64 / rounds.unwrap_or(1) as f64).max(0.1));
        }
        Ok(times)
    }

    fn cold(&self, cases: &[&Case]) -> Result<Duration, SampleError> {
        let mut total = 0;
        let mut error = None;
        self.referee.judge(&self.solver, cases, self.sessions.with(self.fresh), &mut |_, result| {
            total += result.time_ns;
            error = match result.verdict {
                Verdict::Ac => (self.out_of_time)().then_some(SampleError::OutOfTime),
                verdict => Some(SampleError::Failed(format!(
                    "{verdict} on {}: {}",
                    result.name,
                    result.message.unwrap_or_default()
                ))),
            };
            error.is_none()
        })?;
        error.map_or(Ok(Duration::from_nanos(total)), Err)
    }

    /// The cases take turns, since a branch predictor would learn one that is repeated.
    fn warm(&self, cases: &[&Case], rounds: usize) -> Result<Duration, SampleError> {
        let mut calls = cases.iter().cycle().take(cases.len() * rounds).peekable();
        let mut total = Duration::ZERO;
        while calls.peek().is_some() {
            if (self.out_of_time)() {
                return Err(SampleError::OutOfTime);
            }
            let mut bytes = 0;
            let batch: Vec<&&Case> =
                std::iter::from_fn(|| calls.next_if(|_| bytes < REQUEST_BYTES).inspect(|case| bytes += size(case)))
                    .collect();
            let arguments: Vec<_> = batch.iter().filter_map(|case| Some(&case.call()?.arguments)).collect();
            let isolation = if self.reloads_next.take() { Isolation::Reload } else { Isolation::None };
            let called =
                self.solver.executor.call_together(&self.solver.program, &arguments, self.sessions.with(isolation))?;
            let (results, time) =
                called.map_err(|fail| SampleError::Failed(format!("{}: {}", fail.verdict, fail.message)))?;
            let results: Vec<&RawValue> = serde_json::from_str(&results).unwrap_or_default();
            for (at, case) in batch.iter().enumerate() {
                let result = results.get(at).map_or("", |raw| raw.get());
                let already_ruled =
                    at >= cases.len() && results.get(at - cases.len()).is_some_and(|raw| raw.get() == result);
                let is_expected = || case.call().is_some_and(|call| call.expected.json == result);
                if already_ruled || is_expected() {
                    continue;
                }
                let ruling = self.referee.rule(case, result)?;
                if !ruling.is_accepted() {
                    let why = ruling.message.unwrap_or_default();
                    return Err(SampleError::Failed(format!("{} on {}: {why}", ruling.verdict, case.name)));
                }
            }
            total += time;
        }
        Ok(total)
    }
}
