//! Trying inputs in order until one fails.
//!
//! Input number `n` depends on the seed and `n` alone, and the lowest failing number wins, so the
//! result does not depend on how the work was shared out. Only a time-out changes the later inputs.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::budget::Budget;
use super::trial::{Failure, Speed, Trial, Tried};
use crate::error::Result;
use crate::generate::Wanted;
use crate::infer::STEPS;
use crate::input::Manner;
use crate::problem::Case;
use crate::results::CaseResult;
use crate::rng::Rng;
use crate::verdict::Verdict;

/// The run at which each step of a guess comes into use. Findings near the examples are the surest, so they come first.
const STEP_STARTS: [u64; STEPS] = [0, 30, 70, 150];
/// After this many runs with no new input, there are none left.
const EXHAUSTED: u64 = 3000;

pub struct Search<'a> {
    pub trial: &'a Trial<'a>,
    pub budget: &'a Budget<'a>,
    pub seed: u64,
    pub size: usize,
    pub plain: bool,
}

#[derive(Default)]
pub struct Searched {
    pub failure: Option<Failure>,
    pub runs: u64,
    pub distinct: u64,
    /// The largest size that was tried.
    pub size: usize,
    pub disputed: u64,
    pub unanswered: u64,
    pub too_bold: u64,
    pub oddly_answered: u64,
    pub doubtful: u64,
    /// The shortest of those.
    pub doubt: Option<DoubtfulFailure>,
    /// Why a reference first gave no answer.
    pub first_unanswered: Option<CaseResult>,
}

/// A failure on an input that is probably not allowed.
pub struct DoubtfulFailure {
    pub input: String,
    pub verdict: Verdict,
    /// What all the examples keep to, and it does not.
    pub rule: String,
}

#[derive(Default)]
struct Shared {
    searched: Searched,
    /// The first run that had each input, by its digest.
    seen: HashMap<u64, u64>,
    newest: u64,
    /// How many runs have ended in a time-out, each of which costs as much as hundreds of others.
    slow: u32,
    /// The lowest run that ended the search, and how.
    end: Option<(u64, Result<Failure>)>,
}

/// Small inputs come first, and stay the most frequent, since they are cheap and show most faults.
fn size_of(run: u64, rng: &mut Rng, smallest: usize, largest: usize) -> usize {
    let reach = (run / 4) as usize + (1usize << (run / 16).min(40)) - 1;
    let room = reach.min(largest - smallest);
    smallest + if rng.below(4) == 0 { room } else { rng.below(room + 1) >> rng.below(6) }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Search<'_> {
    /// `slow` is how many time-outs there have been already.
    pub fn run(&self, slow: u32) -> Result<Searched> {
        let executor = &self.trial.solver.executor;
        let batch = if executor.most_together() == 0 { 1 } else { executor.batch().max(4) as u64 };
        let shared = Mutex::new(Shared { slow, ..Shared::default() });
        let goes_on = |first: u64| {
            let shared = lock(&shared);
            // A description's inputs are tried once each, so its budget is of those that were new.
            let (spent, is_exhausted) = if self.trial.generator.is_described {
                (shared.seen.len() as u64, first > shared.newest + EXHAUSTED)
            } else {
                (first, false)
            };
            shared.end.as_ref().is_none_or(|(run, _)| first < *run)
                && !is_exhausted
                && self.budget.allows(spent.max((first > 0).into()).min(first))
        };
        (0..)
            .step_by(batch as usize)
            .take_while(|&first| goes_on(first))
            .par_bridge()
            .for_each(|first| self.try_batch(first..first + batch, &shared));

        let Shared { mut searched, seen, end, .. } = std::mem::take(&mut *lock(&shared));
        let last = end.as_ref().map_or(u64::MAX, |(run, _)| *run);
        searched.distinct = seen.values().filter(|&&run| run <= last).count() as u64;
        searched.runs = match end {
            _ if self.trial.generator.is_described => searched.distinct,
            Some(_) => last + 1,
            None => searched.runs,
        };
        searched.failure = end.map(|(_, end)| end).transpose()?;
        Ok(searched)
    }

    fn wanted(&self, run: u64, rng: &mut Rng, slow: u32) -> Wanted {
        let smallest = self.trial.generator.supply.sizes().0;
        let size = size_of(run, rng, smallest, self.size);
        if self.plain || !self.trial.generator.is_described {
            return Wanted { size, manner: if self.plain { Manner::Plain } else { Manner::Modest }, step: STEPS - 2 };
        }
        let newest = STEP_STARTS.iter().rposition(|&start| run >= start).unwrap_or(0);
        let step = if rng.chance(0.5) { newest } else { rng.between(0, newest) };
        if self.trial.references.is_empty() && run % 8 == 7 && slow == 0 {
            return Wanted { size: self.size, manner: Manner::Largest, step };
        }
        let is_bold = run >= 12 && rng.chance(0.3 / f64::from(1 + 4 * slow * slow));
        let size = if slow > 1 { size.min(24 >> (slow - 1).min(2)) } else { size };
        // A few elements show more than one does.
        Wanted {
            size: size.max(rng.between(2, 6)).min(self.size),
            manner: if is_bold { Manner::Bold } else { Manner::Modest },
            step,
        }
    }

    fn digest(&self, case: &Case) -> u64 {
        let mut hasher = DefaultHasher::new();
        match case.call() {
            Some(call) => call.arguments.json.hash(&mut hasher),
            None => self.trial.referee.problem.input_of(case).bytes(u64::MAX).ok().hash(&mut hasher),
        }
        hasher.finish()
    }

    fn try_batch(&self, runs: std::ops::Range<u64>, shared: &Mutex<Shared>) {
        let generator = self.trial.generator;
        let end = |run: u64, how: Result<Failure>| {
            let end = &mut lock(shared).end;
            if end.as_ref().is_none_or(|(known, _)| run < *known) {
                *end = Some((run, how));
            }
        };
        let (mut inputs, mut numbers, slow) = (Vec::new(), Vec::new(), lock(shared).slow);
        for run in runs.filter(|&run| generator.is_described || run < self.budget.runs) {
            let mut rng = Rng::stream(self.seed, run);
            let wanted = self.wanted(run, &mut rng, slow);
            let input = match generator.make(&mut rng, wanted) {
                Ok(Some(input)) => input,
                Ok(None) => continue,
                Err(error) => {
                    end(run, Err(error));
                    break;
                }
            };
            let (digest, mut shared) = (self.digest(&input), lock(shared));
            if generator.is_described && shared.seen.len() as u64 >= self.budget.runs {
                break;
            }
            let first = shared.seen.entry(digest).and_modify(|first| *first = run.min(*first)).or_insert(run);
            if *first == run || !generator.is_described {
                (shared.newest, shared.searched.size) = (shared.newest.max(run), shared.searched.size.max(wanted.size));
                numbers.push((run, wanted.size));
                inputs.push(input);
            }
        }
        let tried = self.trial.try_all(&inputs, Speed::Quick).unwrap_or_else(|error| vec![Tried::Broken(error)]);
        for (tried, (run, size)) in tried.into_iter().zip(numbers) {
            match tried {
                Tried::Failed(failure) => end(run, Ok(Failure { size, ..*failure })),
                Tried::Broken(error) => end(run, Err(error)),
                other => lock(shared).count(other),
            }
        }
    }
}

impl Shared {
    fn count(&mut self, tried: Tried) {
        self.searched.runs += 1;
        match tried {
            Tried::Disputed => self.searched.disputed += 1,
            Tried::OddlyAnswered => self.searched.oddly_answered += 1,
            Tried::Doubtful(failure, rule) => {
                let input = failure.result.evidence.map(|evidence| evidence.input).unwrap_or_default();
                if self
                    .searched
                    .doubt
                    .as_ref()
                    .is_none_or(|known| (input.len(), &input) < (known.input.len(), &known.input))
                {
                    self.searched.doubt = Some(DoubtfulFailure { input, verdict: failure.result.verdict, rule });
                }
                self.searched.doubtful += 1;
            }
            Tried::TooBold => (self.searched.too_bold, self.slow) = (self.searched.too_bold + 1, self.slow + 1),
            Tried::Unanswered(result) => {
                self.searched.unanswered += 1;
                self.slow += u32::from(matches!(result.verdict, Verdict::Tle | Verdict::Mle));
                self.searched.first_unanswered.get_or_insert(*result);
            }
            _ => {}
        }
    }
}
