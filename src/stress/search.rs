//! Trying inputs in order until one fails.
//!
//! Input number `n` depends on the seed and `n` alone, and the lowest failing number wins, so the
//! result does not depend on how the work was shared out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::trial::{Failure, Speed, Stop, Trial};
use super::{Budget, Options};
use crate::error::Result;
use crate::results::StressReport;
use crate::rng::Rng;

/// Small inputs come first, and stay the most frequent, since they are cheap and show most faults.
fn size_of(run: u64, rng: &mut Rng, smallest: usize, largest: usize) -> usize {
    let reach = (run / 4) as usize + (1usize << (run / 16).min(40)) - 1;
    let room = reach.min(largest - smallest);
    smallest + if rng.below(4) == 0 { room } else { rng.below(room + 1) >> rng.below(6) }
}

pub fn first_failure(
    trial: &Trial,
    options: &Options,
    budget: &Budget,
    report: &mut StressReport,
) -> Result<Option<Failure>> {
    let batch = trial.solver.executor.batch().max(4) as u64;
    let (lowest, reached, valid, largest) =
        (AtomicU64::new(u64::MAX), AtomicU64::new(0), AtomicU64::new(0), report.size);
    let try_batch = |first: u64| -> Option<(u64, Result<Stop>)> {
        let (mut inputs, mut numbers, mut stop) = (Vec::new(), Vec::new(), None);
        for run in first..(first + batch).min(budget.runs) {
            let mut rng = Rng::stream(options.seed, run);
            let size = size_of(run, &mut rng, trial.generator.smallest, largest);
            match trial.generator.make(&mut rng, size, options.plain) {
                Ok(input) => {
                    numbers.extend(input.as_ref().map(|_| (run, size)));
                    inputs.extend(input);
                }
                Err(error) => {
                    stop = Some((run, Err(error)));
                    break;
                }
            }
        }
        valid.fetch_add(inputs.len() as u64, Relaxed);
        let stop = match trial.first_stop(&inputs, Speed::Quick) {
            Ok(Some((at, Stop::Solver(found)))) => {
                Some((numbers[at].0, Ok(Stop::Solver(Box::new(Failure { size: numbers[at].1, ..*found })))))
            }
            Ok(Some((at, other))) => Some((numbers[at].0, Ok(other))),
            Ok(None) => stop,
            Err(error) => Some((first, Err(error))),
        };
        reached.fetch_max(numbers.iter().map(|&(_, size)| size as u64).max().unwrap_or(0), Relaxed);
        stop.inspect(|(run, _)| _ = lowest.fetch_min(*run, Relaxed))
    };
    let batches =
        (0..).step_by(batch as usize).take_while(|&first| first < lowest.load(Relaxed) && budget.allows(first));
    let stop = batches.par_bridge().filter_map(try_batch).min_by_key(|(run, _)| *run);

    // An input that came out invalid was not tried.
    report.runs = stop.as_ref().map_or(valid.load(Relaxed), |(run, _)| run + 1);
    match stop.map(|(_, stop)| stop).transpose()? {
        Some(Stop::Solver(found)) => Ok(Some(*found)),
        Some(Stop::Judge(error)) => Err(error),
        None if report.runs == 0 => crate::interrupt::check().and(Err(trial.generator.nothing_valid())),
        None => {
            report.size = reached.load(Relaxed) as usize;
            report.size_bound = trial.generator.largest.filter(|&bound| bound > largest);
            Ok(None)
        }
    }
}
