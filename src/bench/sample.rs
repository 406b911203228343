//! One timed pass of a solver over a set of cases, with every answer checked.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::judge::{Pace, Referee};
use crate::problem::{Case, Data};
use crate::solver::{Request, Sessions, Solver, State, Style};
use crate::verdict::Verdict;

/// Arguments that outgrow the processor's cache would be timed along with the solver.
const REQUEST_BYTES: usize = 1 << 18;
/// An interpreter is slow to decode calls, and more than this in a sample would leave a block too few pairs.
const MOST_INTERPRETED_CALLS: usize = 500;

/// Cases by their first folder.
pub struct Workload<'a> {
    pub groups: Vec<(String, Vec<&'a Case>)>,
}

impl<'a> Workload<'a> {
    pub fn of(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        let mut groups: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
        for case in cases {
            groups.entry(case.name.split_once('/').map_or("(no group)", |(group, _)| group)).or_default().push(case);
        }
        Self { groups: groups.into_iter().map(|(name, cases)| (name.into(), cases)).collect() }
    }
}

fn args(case: &Case) -> &str {
    if let Data::Call { args, .. } = &case.data { args } else { "" }
}

pub struct Sampler<'a> {
    pub referee: &'a Referee,
    pub solver: Solver,
    pub sessions: Sessions,
    /// Says when a slow pass must be abandoned.
    pub out_of_time: &'a dyn Fn() -> bool,
}

pub enum Spoilt {
    /// What went wrong, and on which case.
    Failed(String),
    OutOfTime,
    /// The judge's own failure, which ends the run.
    Judge(Error),
}

impl From<Error> for Spoilt {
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
        let bytes: usize = cases().map(|case| args(case).len() + 64).sum();
        let interpreted = self.solver.style == Style::Function { reloads: true };
        let most_calls = if interpreted { MOST_INTERPRETED_CALLS } else { usize::MAX };
        (2 * REQUEST_BYTES / bytes.max(1)).min(most_calls / cases().count().max(1)).max(1)
    }

    /// Goes over the cases `rounds` times in a loaded solver, or once with fresh state for each if there is no count.
    pub fn sample(&self, workload: &Workload, rounds: Option<usize>) -> Result<Times, Spoilt> {
        let mut times = Vec::new();
        for (_, cases) in &workload.groups {
            let total = rounds.map_or_else(|| self.cold(cases), |rounds| self.warm(cases, rounds))?;
            times.push((total.as_nanos() as f64 / rounds.unwrap_or(1) as f64).max(0.1));
        }
        Ok(times)
    }

    fn cold(&self, cases: &[&Case]) -> Result<Duration, Spoilt> {
        let (mut total, mut spoilt) = (0, None);
        self.referee.judge(&self.solver, cases, &self.sessions, Pace::Cold, &mut |_, result| {
            total += result.time_ns;
            spoilt = match result.verdict {
                Verdict::Ac => (self.out_of_time)().then_some(Spoilt::OutOfTime),
                verdict => Some(Spoilt::Failed(format!(
                    "{verdict} on {}: {}",
                    result.name,
                    result.message.unwrap_or_default()
                ))),
            };
            spoilt.is_none()
        })?;
        spoilt.map_or(Ok(Duration::from_nanos(total)), Err)
    }

    /// The cases take turns, since a branch predictor would learn one that is repeated.
    fn warm(&self, cases: &[&Case], rounds: usize) -> Result<Duration, Spoilt> {
        let mut calls = cases.iter().cycle().take(cases.len() * rounds).peekable();
        let mut total = Duration::ZERO;
        while calls.peek().is_some() {
            if (self.out_of_time)() {
                return Err(Spoilt::OutOfTime);
            }
            let mut bytes = 0;
            let batch: Vec<&&Case> = std::iter::from_fn(|| {
                calls.next_if(|_| bytes < REQUEST_BYTES).inspect(|case| bytes += args(case).len())
            })
            .collect();
            let request = Request { calls: batch.iter().map(|case| args(case)).collect(), repeat_if: None };
            let outcome = self.sessions.call_once(&self.solver, State::Kept, request)?;
            let results = match outcome.results {
                Ok(results) => format!("[{results}]"),
                Err(fail) => return Err(Spoilt::Failed(format!("{}: {}", fail.verdict, fail.message))),
            };
            let results: Vec<&RawValue> = serde_json::from_str(&results).unwrap_or_default();
            for (at, case) in batch.iter().enumerate() {
                let result = results.get(at).map_or("", |raw| raw.get());
                let is_expected = matches!(&case.data, Data::Call { expected, .. } if serde_json::to_string(expected).is_ok_and(|text| text == result));
                let already_ruled =
                    at >= cases.len() && results.get(at - cases.len()).is_some_and(|raw| raw.get() == result);
                if !is_expected
                    && !already_ruled
                    && let Some(rejection) = self.referee.rule(case, result)?
                {
                    return Err(Spoilt::Failed(format!(
                        "{} on {}: {}",
                        rejection.fail.verdict, case.name, rejection.fail.message
                    )));
                }
            }
            total += outcome.time;
        }
        Ok(total)
    }
}
