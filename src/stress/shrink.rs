//! Reducing a failing input while it stays valid and fails in the same way.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::trial::{Failure, Speed, Trial};
use crate::digest::Key;
use crate::error::Result;
use crate::generate::{Editor, Wanted};
use crate::input::Manner;
use crate::problem::Case;
use crate::results::Source;
use crate::rng::Rng;
use crate::verdict::Verdict;

/// Each step down from a time-out costs the whole time limit, so shrinking needs an end of its own.
const PATIENCE: Duration = Duration::from_secs(20);
const SEEDS_FOR_EACH_SIZE: u64 = 24;

pub struct Shrunk {
    pub failure: Failure,
    /// What the edits rest on, if they were made and are not known to be valid.
    pub assumption: Option<String>,
}

/// The smallest failure that repeats in fresh processes, or none if the failure is flaky.
pub fn confirm_and_shrink(trial: &Trial, found: &Failure, seed: u64) -> Result<Option<Shrunk>> {
    let Some(confirmed) = confirm(trial, found)? else { return Ok(None) };
    let (end, supply) = (Instant::now() + PATIENCE, &trial.generator.supply);
    let by_size = if supply.source() == Source::Generator {
        by_size(trial, found, seed, Instant::now() + PATIENCE / 4)?
    } else {
        None
    };
    let start = by_size.as_ref().unwrap_or(found);
    let editor = supply.editor(Some(&start.case))?;
    let by_edits = editor.as_ref().map(|editor| by_edits(trial, &**editor, start, end)).transpose()?.flatten();
    let assumption = editor.and_then(|editor| editor.assumption());
    for (smaller, assumption) in [(by_edits, assumption), (by_size, None)] {
        if let Some(failure) = smaller.map(|smaller| confirm(trial, &smaller)).transpose()?.flatten() {
            return Ok(Some(Shrunk { failure, assumption }));
        }
    }
    Ok(Some(Shrunk { failure: confirmed, assumption: None }))
}

fn confirm(trial: &Trial, found: &Failure) -> Result<Option<Failure>> {
    let times = if found.result.verdict == Verdict::Tle { 1 } else { 5 };
    let again = (0..times).into_par_iter().map(|_| trial.fails_with(found.result.verdict, &found.case, Speed::Careful));
    Ok(again.collect::<Result<Option<Vec<_>>>>()?.and_then(|mut all| all.pop()))
}

fn by_edits(trial: &Trial, editor: &dyn Editor, found: &Failure, end: Instant) -> Result<Option<Failure>> {
    let fails = |candidate: &Case| match trial.generator.admit(candidate.clone())? {
        Some(input) => trial.fails_with(found.result.verdict, &input, Speed::Quick),
        None => Ok(None),
    };
    let digest = |case: &Case| {
        Key::default().add(trial.referee.problem.input_of(case).bytes(u64::MAX).unwrap_or_default()).hex()
    };
    let (mut best, mut passed): (Option<Failure>, _) = (None, HashSet::new());
    // The candidates before one that worked have just failed, so they wait for the next round.
    let mut resume = 0;
    while Instant::now() < end {
        let mut better = None;
        editor.with_smaller(&best.as_ref().unwrap_or(found).case, &mut |candidates| {
            let mut left = candidates.enumerate().skip(resume).take_while(|_| Instant::now() < end);
            while better.is_none() {
                let new = left
                    .by_ref()
                    .map(|(at, case)| (at, digest(&case), case))
                    .filter(|(_, digest, _)| !passed.contains(digest));
                // The first of a batch that fails is taken, so the number of jobs changes nothing.
                let batch: Vec<_> = new.take(rayon::current_num_threads()).collect();
                if batch.is_empty() {
                    break;
                }
                for ((at, digest, _), failure) in
                    batch.iter().zip(batch.par_iter().map(|(.., case)| fails(case)).collect::<Vec<Result<_>>>())
                {
                    match failure? {
                        Some(failure) => drop(better.get_or_insert((*at, failure))),
                        None => drop(passed.insert(digest.clone())),
                    }
                }
            }
            Ok(())
        })?;
        match better {
            Some((at, smaller)) => (resume, best) = (at, Some(smaller)),
            None if resume > 0 => resume = 0,
            None => break,
        }
    }
    Ok(best)
}

/// A generator program is first asked for less, since whatever it makes is valid.
fn by_size(trial: &Trial, found: &Failure, seed: u64, end: Instant) -> Result<Option<Failure>> {
    let (mut best, mut low, mut high) = (None, 1, found.size);
    while low < high && Instant::now() < end {
        let size = low + (high - low) / 3;
        let mut smaller = None;
        for attempt in (0..SEEDS_FOR_EACH_SIZE).take_while(|_| Instant::now() < end) {
            if let Some(input) = trial
                .generator
                .make(&mut Rng::stream(!seed, attempt), Wanted { size, manner: Manner::Modest, step: 0 })?
            {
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
