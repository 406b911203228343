//! Trying inputs in order until one fails.
//!
//! The runs are done in rounds, on all cores, and their outcomes are then taken in order. So the result does not
//! depend on how the work was shared out.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::budget::Budget;
use super::schedule::Schedule;
use super::tester::{Excuse, Failure, Speed, Tester, Tried};
use crate::error::Result;
use crate::progress::Progress;
use crate::results::{CaseResult, Source};
use crate::rng::Rng;
use crate::supply::{Supply, Wanted};
use crate::verdict::Verdict;

/// A round is as long as all before it, within these bounds.
const ROUND: Range<u64> = 16..2048;
/// After this many runs with no new input, there are none left. A short search gives up after so many for each that it wants.
const EXHAUSTED: u64 = 3000;
const EXHAUSTED_FOR_EACH: u64 = 30;
/// A generator program that takes this many calls for each different input probably ignores its seed.
pub const CALLS_FOR_EACH_INPUT: u64 = 5;

pub struct Search<'a> {
    pub supply: &'a Supply<'a>,
    pub tester: &'a dyn Tester,
    pub schedule: Schedule,
    pub budget: Budget,
    pub seed: u64,
    pub progress: &'a dyn Progress,
}

#[derive(Default)]
pub struct Searched {
    pub failure: Option<Failure>,
    /// How many different inputs were tried, and how many were made.
    pub runs: u64,
    pub made: u64,
    /// The largest size, and the widest step, that were tried.
    pub size: usize,
    pub step: usize,
    /// How many inputs told nothing, for each reason.
    pub dropped: Vec<(Excuse, u64)>,
    /// The shortest failure on an input that is probably not allowed.
    pub doubt: Option<Failure>,
    /// Why a reference first gave no answer.
    pub first_unanswered: Option<CaseResult>,
    pub time_outs: usize,
    /// The verdicts that the solver gets even on tiny inputs, which an unread sentence may forbid.
    pub suspect: Vec<Verdict>,
    /// The digests of the inputs.
    pub seen: HashSet<u64>,
    /// Where the search goes on, if it is run again.
    place: Place,
}

#[derive(Default)]
struct Place {
    next: u64,
    /// The last run that had a new input.
    newest: u64,
}

struct Run {
    number: u64,
    wanted: Wanted,
    /// None if the input came out invalid.
    digest: Option<u64>,
    /// None if the input had been tried before.
    tried: Option<Tried>,
}

impl Searched {
    pub fn count(&self, excuse: Excuse) -> u64 {
        self.dropped.iter().find(|(known, _)| *known == excuse).map_or(0, |(_, count)| *count)
    }

    /// Counts another search's inputs among its own.
    pub fn absorb(&mut self, other: Self) {
        let repeats = self.seen.intersection(&other.seen).count() as u64;
        self.seen.extend(other.seen);
        self.runs += other.runs.saturating_sub(repeats);
        self.made += other.runs;
        self.size = self.size.max(other.size);
        self.first_unanswered = self.first_unanswered.take().or(other.first_unanswered);
        self.doubt = self.doubt.take().or(other.doubt);
        other.dropped.into_iter().for_each(|(excuse, count)| self.drop_inputs(excuse, count));
    }

    fn drop_inputs(&mut self, excuse: Excuse, count: u64) {
        match self.dropped.iter_mut().find(|(known, _)| *known == excuse) {
            Some((_, known)) => *known += count,
            None => self.dropped.push((excuse, count)),
        }
    }

    /// Takes note of what came of a new input.
    pub fn add(&mut self, tried: Tried, wanted: Wanted) -> Result<()> {
        self.runs += 1;
        self.size = self.size.max(wanted.size);
        self.step = self.step.max(wanted.step);
        self.time_outs += usize::from(tried.is_time_out());
        let excuse = match tried {
            Tried::Passed(_) => return Ok(()),
            Tried::Broken(error) => return Err(error),
            Tried::Failed(failure) if self.suspect.contains(&failure.result.verdict) => Excuse::MayBreakASentence,
            Tried::Failed(failure) => {
                self.failure = Some(Failure { size: wanted.size, ..*failure });
                return Ok(());
            }
            Tried::Disputed => Excuse::Disputed,
            Tried::Unanswered(result) => {
                self.first_unanswered.get_or_insert(*result);
                Excuse::Unanswered
            }
            Tried::Excused(excuse, failure) => {
                if excuse == Excuse::MayBreakASentence && !self.suspect.contains(&failure.result.verdict) {
                    self.suspect.push(failure.result.verdict);
                }
                if matches!(excuse, Excuse::BreaksAPromise | Excuse::MayBreakASentence)
                    && self.doubt.as_ref().is_none_or(|known| failure.excerpt().len() < known.excerpt().len())
                {
                    self.doubt = Some(*failure);
                }
                excuse
            }
        };
        self.drop_inputs(excuse, 1);
        Ok(())
    }
}

impl Search<'_> {
    /// Goes on from where `searched` has got to.
    pub fn run(&self, searched: &mut Searched) -> Result<()> {
        let Place { mut next, mut newest } = std::mem::take(&mut searched.place);
        let patience = EXHAUSTED.min(self.budget.runs.saturating_mul(EXHAUSTED_FOR_EACH));
        // One that seeds itself from the clock never runs dry, but gives only one input a second.
        let most_made = match self.supply.maker.source() {
            Source::Generator => self.budget.runs.saturating_mul(CALLS_FOR_EACH_INPUT),
            _ => u64::MAX,
        };
        while searched.failure.is_none()
            && searched.made < most_made
            && searched.runs < self.budget.runs
            && next <= newest + patience
            && (next == 0 || self.budget.has_time())
        {
            let length = next.clamp(ROUND.start, ROUND.end).min((self.budget.runs - searched.runs).max(ROUND.start));
            for run in self.round(next..next + length, searched) {
                next = run.number + 1;
                searched.made += u64::from(run.digest.is_some());
                let Some(tried) = run.tried else { continue };
                if run.digest.is_some_and(|digest| !searched.seen.insert(digest)) {
                    // One round may try an input twice, and a flaky solver may fail only the second time.
                    if let Tried::Failed(failure) = tried
                        && !searched.suspect.contains(&failure.result.verdict)
                    {
                        searched.failure = Some(Failure { size: run.wanted.size, ..*failure });
                        break;
                    }
                    continue;
                }
                newest = run.number;
                let ends_the_round = tried.ends_a_round();
                searched.add(tried, run.wanted)?;
                if ends_the_round || searched.runs == self.budget.runs {
                    break;
                }
            }
        }
        searched.place = Place { next, newest };
        Ok(())
    }

    /// In order. It is cut short by the end of the time, by a failure, and by a time-out, which changes the later runs.
    fn round(&self, numbers: Range<u64>, searched: &Searched) -> Vec<Run> {
        let last_needed = AtomicU64::new(u64::MAX);
        let batch = self.tester.batch();
        let is_needed = |first: &u64| {
            self.progress.reach((self.budget.spent(searched.runs + first - numbers.start) * 1000.0) as usize);
            *first <= last_needed.load(Relaxed) && (*first == 0 || self.budget.has_time())
        };
        let batches = numbers.clone().step_by(batch).take_while(is_needed).par_bridge().flat_map_iter(|first| {
            let runs = self.batch(first..numbers.end.min(first + batch as u64), &searched.seen, searched.time_outs);
            if let Some(last) = runs.iter().find(|run| run.tried.as_ref().is_some_and(Tried::ends_a_round)) {
                last_needed.fetch_min(last.number, Relaxed);
            }
            runs
        });
        let mut runs: Vec<Run> = batches.collect();
        runs.sort_by_key(|run| run.number);
        runs
    }

    fn batch(&self, numbers: Range<u64>, seen: &HashSet<u64>, time_outs: usize) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut inputs = Vec::new();
        let mut places = Vec::new();
        for number in numbers {
            let mut rng = Rng::stream(self.seed, number);
            let wanted = self.schedule.wanted(number, &mut rng, time_outs);
            let mut run = Run { number, wanted, digest: None, tried: None };
            match self.supply.make(&mut rng, wanted) {
                Err(error) => run.tried = Some(Tried::Broken(error)),
                Ok(None) => {}
                Ok(Some(input)) => {
                    let digest = self.supply.digest(&input);
                    run.digest = Some(digest);
                    if !seen.contains(&digest) {
                        places.push(runs.len());
                        inputs.push(input);
                    }
                }
            }
            runs.push(run);
        }
        let tried = self.tester.try_all(&inputs, Speed::Quick).unwrap_or_else(|error| vec![Tried::Broken(error)]);
        for (place, tried) in places.into_iter().zip(tried) {
            runs[place].tried = Some(tried);
        }
        runs
    }
}
