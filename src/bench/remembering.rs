//! Noticing a solver that remembers its answers, of which a loaded process would time only the look-up.
//!
//! A solver that is warming up gets faster on every input. One that remembers gets faster only on the inputs that it has
//! seen. So it is first run on some cases until it is warm, and then twice on the others.

use std::collections::{HashMap, HashSet};

use super::lineup::{Contestant, Remembers};
use super::sample::{SampleError, Sampler, Workload};
use crate::error::Result;
use crate::judge::Referee;
use crate::problem::Case;

/// Noise can fake a drop once, but not in each of this many processes.
const TRIALS: usize = 3;
const MOST_UNSEEN: usize = 12;
const MOST_FOR_WARMING: usize = 6;
/// Java changes how it calls a method after the fifteenth call.
const WARMING_ROUNDS: u64 = 20;
/// About how long the unseen cases, and the warming, may each take.
const TIME_NS: u64 = 50_000_000;
/// An interpreter would take too long over a slower case.
const SLOWEST_INTERPRETED_NS: u64 = 30_000_000;

/// How much quicker a second call must be than the first.
#[derive(Clone, Copy)]
struct Gain {
    times: f64,
    nanos: f64,
}

impl Gain {
    fn is_reached(self, first: f64, second: f64) -> bool {
        first > self.times * second && first - second > self.nanos
    }
}

/// On cases that are new to a warm solver. Compiled code also gains from the processor's caches and predictors.
const INTERPRETED: Gain = Gain { times: 3.0, nanos: 2e4 };
const COMPILED: Gain = Gain { times: 10.0, nanos: 2e4 };
/// From a solver's very first call, which fills a table that serves every input.
const FROM_THE_START: Gain = Gain { times: 100.0, nanos: 2e5 };
/// The same, if there is no other case to warm it on.
const WITH_ONE_CASE: Gain = Gain { times: 20.0, nanos: 2e5 };
/// Loading one class costs Java as much as a whole call costs others.
const SLOW_RUNTIME_FACTOR: f64 = 100.0;

struct Probe<'a> {
    unseen: Workload<'a>,
    warming: Workload<'a>,
    warming_rounds: usize,
    is_quick: bool,
}

impl<'a> Probe<'a> {
    /// The slowest cases stay unseen, since they have the most to remember.
    fn new(contestant: &Contestant, cases: &'a [Case]) -> Self {
        let by_name: HashMap<&str, &Case> = cases.iter().map(|case| (&*case.name, case)).collect();
        let mut inputs = HashSet::new();
        let mut all: Vec<(&Case, u64)> =
            contestant.costs.cases.iter().filter_map(|(name, time)| Some((*by_name.get(&**name)?, *time))).collect();
        all.retain(|(case, _)| inputs.insert(case.call().map(|call| &call.arguments.json)));
        let slowest = all.first().map_or(0, |(_, time)| *time);
        let count = ((TIME_NS / slowest.max(1)) as usize).clamp(1, MOST_UNSEEN).min(all.len().div_ceil(2));
        let (unseen, rest) = all.split_at(count);
        let warming: Vec<_> = rest.iter().rev().step_by(rest.len().div_ceil(MOST_FOR_WARMING).max(1)).collect();
        let round_ns: u64 = warming.iter().map(|(_, time)| time).sum();
        Self {
            unseen: Workload::of(unseen.iter().map(|(case, _)| *case)),
            warming: Workload::of(warming.iter().map(|(case, _)| *case)),
            warming_rounds: (TIME_NS / round_ns.max(1)).clamp(1, WARMING_ROUNDS) as usize,
            is_quick: slowest < SLOWEST_INTERPRETED_NS,
        }
    }

    fn time(&self, sampler: &Sampler) -> Result<f64, SampleError> {
        Ok(sampler.sample(&self.unseen, Some(1))?.iter().sum())
    }

    fn trial(&self, sampler: &mut Sampler) -> Result<Remembers, SampleError> {
        // A compiler that works at run time would make drops of its own.
        let is_interpreted = sampler.solver.program.interpret(self.is_quick);
        let factor = if sampler.solver.program.starts_slowly() { SLOW_RUNTIME_FACTOR } else { 1.0 };
        let scaled = |gain: Gain| Gain { nanos: gain.nanos * factor, ..gain };
        let when_warm = scaled(if is_interpreted { INTERPRETED } else { COMPILED });
        let has_others = !self.warming.groups.is_empty();

        // Round by round, since a runtime may compile only between requests.
        for _ in 0..self.warming_rounds {
            sampler.sample(&self.warming, Some(1))?;
        }
        let first = self.time(sampler)?;
        let second = self.time(sampler)?;
        let remembers_inputs = has_others && when_warm.is_reached(first, second);

        let can_reload = sampler.solver.program.caller().is_some_and(|driver| driver.reloads);
        if can_reload {
            sampler.load_afresh();
        } else {
            sampler.sessions.close()?;
        }
        let fresh = self.time(sampler)?;
        let again = self.time(sampler)?;
        let from_the_start = scaled(if has_others { FROM_THE_START } else { WITH_ONE_CASE });
        Ok(if remembers_inputs && can_reload && !when_warm.is_reached(fresh, second) {
            Remembers::UntilExit
        } else if remembers_inputs || from_the_start.is_reached(fresh, again) {
            Remembers::UntilReload
        } else {
            Remembers::Nothing
        })
    }
}

pub fn of(contestant: &Contestant, referee: &Referee, out_of_time: &dyn Fn() -> bool) -> Result<Remembers> {
    if !contestant.solver.executor.can_stay_loaded() {
        return Ok(Remembers::Nothing);
    }
    let probe = Probe::new(contestant, &referee.problem.cases);
    let mut remembers = Remembers::Nothing;
    for _ in 0..TRIALS {
        match probe.trial(&mut contestant.sampler(referee, false, out_of_time)) {
            Err(SampleError::Judge(error)) => return Err(error),
            // One that fails when it stays loaded is found out by the timing itself.
            Ok(Remembers::Nothing) | Err(_) => return Ok(Remembers::Nothing),
            Ok(found) if found > remembers => remembers = found,
            Ok(_) => {}
        }
    }
    Ok(remembers)
}
