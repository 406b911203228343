//! Reducing a failing input while it stays valid and fails in the same way.

use std::time::{Duration, Instant};

use super::trial::{Failure, Speed, Trial};
use crate::builtin::Inputs;
use crate::error::Result;
use crate::rng::Rng;
use crate::verdict::Verdict;

/// Each step down from a time-out costs the whole time limit, so shrinking needs an end of its own.
const PATIENCE: Duration = Duration::from_secs(20);
const SEEDS_FOR_EACH_SIZE: u64 = 24;

/// The smallest failure that repeats in fresh processes, or none if the failure is flaky.
pub fn confirm_and_shrink(trial: &Trial, found: &Failure, seed: u64) -> Result<Option<Failure>> {
    let Some(confirmed) = confirm(trial, found)? else { return Ok(None) };
    let end = Instant::now() + PATIENCE;
    let smaller = match trial.generator.editor() {
        Some(editor) => by_edits(trial, editor, found, end)?,
        None => by_size(trial, found, seed, end)?,
    };
    let smaller = smaller.map(|smaller| confirm(trial, &smaller)).transpose()?.flatten();
    Ok(smaller.or(Some(confirmed)))
}

fn confirm(trial: &Trial, found: &Failure) -> Result<Option<Failure>> {
    let mut again = None;
    for _ in 0..if found.result.verdict == Verdict::Tle { 1 } else { 5 } {
        again = trial.fails_with(found.result.verdict, &found.case, Speed::Careful)?;
        if again.is_none() {
            break;
        }
    }
    Ok(again)
}

fn by_edits(trial: &Trial, editor: &dyn Inputs, found: &Failure, end: Instant) -> Result<Option<Failure>> {
    let (mut best, mut args) = (None, found.case.args());
    // The candidates before one that worked have just failed, so they wait for the next round.
    let mut resume = 0;
    while Instant::now() < end {
        let mut better = None;
        for (at, candidate) in editor.smaller(&args).enumerate().skip(resume).take_while(|_| Instant::now() < end) {
            if let Some(input) = trial.generator.admit(&candidate)?
                && let Some(smaller) = trial.fails_with(found.result.verdict, &input, Speed::Quick)?
            {
                better = Some((at, candidate, smaller));
                break;
            }
        }
        match better {
            Some((at, candidate, smaller)) => (resume, args, best) = (at, candidate, Some(smaller)),
            None if resume > 0 => resume = 0,
            None => break,
        }
    }
    Ok(best)
}

/// A generator program can only be asked for less.
fn by_size(trial: &Trial, found: &Failure, seed: u64, end: Instant) -> Result<Option<Failure>> {
    let (mut best, mut low, mut high) = (None, trial.generator.smallest, found.size);
    while low < high && Instant::now() < end {
        let size = low + (high - low) / 3;
        let mut smaller = None;
        for attempt in (0..SEEDS_FOR_EACH_SIZE).take_while(|_| Instant::now() < end) {
            if let Some(input) = trial.generator.make(&mut Rng::stream(!seed, attempt), size, false)? {
                smaller = trial.fails_with(found.result.verdict, &input, Speed::Quick)?;
            }
            if smaller.is_some() {
                break;
            }
        }
        match smaller {
            Some(smaller) => (best, high) = (Some(smaller), size),
            None => low = size + 1,
        }
    }
    Ok(best)
}
