//! `--slow`: a hill climb on measured time.
//!
//! Noise only ever adds time, so an input's cost is the least of a few measurements, and only
//! inputs that would set a record get more than one. Changes that cost about the same are kept too,
//! since the next gain often lies beyond a plateau.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::search::Search;
use super::tester::{Failure, Speed};
use super::trial::Trial;
use crate::error::{Error, Result};
use crate::input::Style;
use crate::problem::Case;
use crate::results::Slowest;
use crate::rng::Rng;
use crate::supply::Wanted;
use crate::text;
use crate::verdict::Verdict;

/// Inputs that are measured before the climb.
const OPENING: u64 = 200;
const MEASUREMENTS: usize = 3;
/// A run this long averages its own noise, so two measurements do.
const STEADY_NS: u64 = 10_000_000;
/// The share of the record that a change may cost and still be kept.
const PLATEAU: f64 = 0.96;
/// The record is measured again this often, in case the machine was slow when it was set.
const REVIEW_EVERY: u64 = 100;

#[derive(Default)]
struct Climb {
    current: Option<Case>,
    record: Option<(Case, u64)>,
    opening_record: u64,
    runs: u64,
    failure: Option<Failure>,
}

pub struct Climbed {
    pub failure: Option<Failure>,
    pub slowest: Option<(Case, Slowest)>,
    pub runs: u64,
    /// What cut the climb short, if anything did.
    pub error: Option<Error>,
}

/// The share of the runs that start afresh, to leave a dead end.
const FRESH_SHARE: f64 = 0.05;

/// What a cost must pass to be a new record, and not merely noise.
fn bar_above(record: u64) -> u64 {
    record + record / 50
}

impl Climb {
    fn record_cost(&self) -> u64 {
        self.record.as_ref().map_or(0, |(_, cost)| *cost)
    }

    /// `reviewed` is the cost that the record had, if this input is the record measured again.
    fn take(&mut self, input: Case, cost: u64, reviewed: Option<u64>) {
        let record = self.record_cost();
        if let Some(before) = reviewed {
            // Changes that were kept on one noisy measurement must not lead the climb downhill for long.
            self.current = self.record.as_ref().map(|(case, _)| case.clone());
            if record == before {
                self.record = Some((input, cost.min(before)));
            }
        } else if cost > bar_above(record) {
            self.current = Some(input.clone());
            self.record = Some((input, cost));
        } else if cost as f64 >= record as f64 * PLATEAU {
            self.current = Some(input);
        }
    }
}

/// It opens with one input in each of `styles`.
pub fn climb(trial: &Trial, search: &Search, styles: &[Style]) -> Result<Climbed> {
    let Search { supply, budget, seed, schedule, progress, .. } = *search;
    let shared = Mutex::new(Climb::default());
    let editor = supply.maker.editor(None)?;
    let wanted = Wanted::usual(schedule.largest, if schedule.is_uniform { Style::Uniform } else { Style::Largest });
    let state = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let step = |run: u64| -> Result<()> {
        progress.reach((budget.spent(run) * 1000.0) as usize);
        let mut rng = Rng::stream(seed, run);
        let current = state().current.clone();
        let record = state().record.clone();
        let record_cost = record.as_ref().map_or(0, |(_, cost)| *cost);
        let is_review = run > OPENING && run.is_multiple_of(REVIEW_EVERY);
        let input = match (&editor, current) {
            _ if is_review => record.map(|(case, _)| case),
            (Some(editor), Some(current)) if run >= OPENING && (schedule.is_uniform || !rng.chance(FRESH_SHARE)) => {
                // Most changes do nothing and still cost a whole run, so several are tried at once.
                let changes = 1 << rng.below(4);
                editor
                    .mutated(&mut rng, &current, changes, wanted.size)
                    .map(|case| supply.admit(case))
                    .transpose()?
                    .flatten()
            }
            _ => supply.make(
                &mut rng,
                Wanted { style: styles.get(run as usize).copied().unwrap_or(wanted.style), ..wanted },
            )?,
        };
        let Some(input) = input else { return Ok(()) };
        let measured = cost(trial, &input, if is_review { 0 } else { bar_above(record_cost) })?;
        let mut state = state();
        state.runs += 1;
        match measured {
            Ok(cost) => state.take(input, cost, is_review.then_some(record_cost)),
            Err(found) => drop(state.failure.get_or_insert(*found)),
        }
        if run < OPENING {
            state.opening_record = state.record_cost();
        }
        Ok(())
    };
    let goes_on = |&run: &u64| state().failure.is_none() && (run == 0 || budget.has_time());
    let stopped = (0..budget.runs).take_while(goes_on).par_bridge().try_for_each(step);
    let Climb { record, opening_record, runs, failure, .. } = std::mem::take(&mut *state());
    let slowest = failure
        .as_ref()
        .filter(|found| found.result.verdict == Verdict::Tle)
        .map(|found| (found.case.clone(), found.result.time_ns))
        .or(record);
    let slowest = slowest.map(|(case, time_ns)| {
        let input = text::show_bytes(&trial.referee.problem.input_of(&case).bytes(u64::MAX).unwrap_or_default());
        (case, Slowest { input, time_ns, start_ns: opening_record.min(time_ns) })
    });
    let error = stopped.err().or_else(|| (runs == 0).then(|| supply.maker.why_nothing_is_valid()));
    let failure = failure.map(|mut found| {
        let expected = trial.answered(&found.case).map(|case| case.expected().excerpt());
        found
            .result
            .evidence
            .iter_mut()
            .for_each(|evidence| evidence.expected = expected.as_deref().unwrap_or_default().trim_end().into());
        found
    });
    Ok(Climbed { failure, slowest, runs, error })
}

/// The least of a few times, or the first that is below `bar`. A failure counts only if it repeats in a fresh process.
fn cost(trial: &Trial, input: &Case, bar: u64) -> Result<Result<u64, Box<Failure>>> {
    let run = |speed| match trial.referee.problem.helpers.interactor {
        Some(_) => trial.referee.judge_one(&trial.solver, input, trial.conditions(&trial.solver, speed)),
        None => trial
            .referee
            .answer_one(&trial.solver, input, trial.conditions(&trial.solver, speed))
            .map(|(_, result)| result),
    };
    let mut least = u64::MAX;
    for attempt in 0..MEASUREMENTS {
        let mut result = run(Speed::Quick)?;
        if result.verdict != Verdict::Ac {
            result = run(Speed::Careful)?;
        }
        if result.verdict != Verdict::Ac {
            return Ok(Err(Box::new(Failure { case: input.clone(), result, size: 0 })));
        }
        least = least.min(result.time_ns);
        if least < bar || (least > STEADY_NS && attempt > 0) {
            break;
        }
    }
    Ok(Ok(least))
}
