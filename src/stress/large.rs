//! Trying one input in each pattern: first of a middle size, and then at the bounds.

use rayon::prelude::*;

use super::budget::Budget;
use super::search::Searched;
use super::tester::{Speed, Tester, Tried};
use crate::error::Result;
use crate::problem::Case;
use crate::progress::Progress;
use crate::results::CaseResult;
use crate::rng::Rng;
use crate::supply::{Large, Supply, Wanted};
use crate::verdict::Verdict;

/// Once the reference has given no answer so often, it is no longer asked.
const MOST_MISSES: usize = 2;
const MIDDLE_SHARE: f64 = 0.25;

/// How an input was made, so that it can be made again at another size.
#[derive(Clone, Copy)]
pub struct Origin {
    pub wanted: Wanted,
    pub seed: u64,
    pub stream: u64,
}

impl Origin {
    pub fn of_size(self, size: usize) -> Self {
        Self { wanted: Wanted { size, ..self.wanted }, ..self }
    }

    pub fn input(self, supply: &Supply) -> Result<Option<Case>> {
        // The streams of a search count up from 0.
        supply.make(&mut Rng::stream(self.seed, u64::MAX - self.stream), self.wanted)
    }
}

pub struct Sweep<'a> {
    pub supply: &'a Supply<'a>,
    /// The solver with its references, if it has any, and without.
    pub compared: Option<&'a dyn Tester>,
    pub alone: &'a dyn Tester,
    pub large: &'a Large,
    pub seed: u64,
    pub progress: &'a dyn Progress,
}

#[derive(Default)]
pub struct Swept {
    pub searched: Searched,
    /// Of the failure: how its input was made, and whether the reference answered that.
    pub origin: Option<(Origin, bool)>,
    pub slowest: Option<Attempt<CaseResult>>,
    pub memory_bytes: Option<u64>,
    /// The first input at the bounds, which shows how large they are.
    pub first: Option<(Case, Wanted)>,
    /// How many patterns were tried at the bounds, and how many were not for lack of time.
    pub tried: usize,
    pub untried: usize,
    pub uncompared: usize,
    misses: usize,
}

pub struct Attempt<Outcome> {
    pub input: Case,
    pub origin: Origin,
    pub outcome: Outcome,
    is_compared: bool,
}

fn is_time_out(attempt: &Attempt<Tried>) -> bool {
    matches!(&attempt.outcome, Tried::Failed(failure) if failure.result.verdict == Verdict::Tle)
}

impl Sweep<'_> {
    /// `suspect` is what a search of small inputs has found to be so.
    pub fn run(&self, budget: Budget, suspect: &[Verdict]) -> Result<Swept> {
        let Large { middle, bound, .. } = *self.large;
        let mut swept = Swept::default();
        swept.searched.suspect = suspect.into();
        if middle < bound {
            self.at_size(middle, budget.share(MIDDLE_SHARE).with_runs(budget.runs / 2), &mut swept)?;
        }
        swept.tried = 0;
        swept.untried = self.at_size(bound, budget, &mut swept)?;
        Ok(swept)
    }

    /// Gives the number of patterns that were left for lack of time.
    fn at_size(&self, size: usize, budget: Budget, swept: &mut Swept) -> Result<usize> {
        let origin = |(&style, stream)| Origin {
            wanted: Wanted { size, style, step: self.large.step },
            seed: self.seed,
            stream,
        };
        let mut left = self.large.styles.iter().zip(0..).map(origin).collect::<Vec<_>>().into_iter();
        while left.len() > 0
            && swept.searched.failure.is_none()
            && swept.searched.runs < budget.runs
            && budget.has_time()
        {
            self.progress.reach((budget.spent(swept.searched.runs) * 1000.0) as usize);
            let count = (budget.runs - swept.searched.runs).min(rayon::current_num_threads() as u64);
            let origins: Vec<Origin> = left.by_ref().take(count as usize).collect();
            let attempts = self.try_together(&origins, swept)?;
            let time_outs = attempts.iter().filter(|attempt| is_time_out(attempt)).count();
            for mut attempt in attempts {
                if swept.searched.failure.is_some() {
                    break;
                }
                // A lone time-out may be the machine's fault.
                if is_time_out(&attempt) && time_outs == 1 && budget.has_time() {
                    attempt = self.attempt(attempt.input, attempt.origin, attempt.is_compared)?;
                }
                swept.add(attempt, size == self.large.bound)?;
            }
        }
        Ok(if budget.runs == u64::MAX { left.len() } else { 0 })
    }

    fn try_together(&self, origins: &[Origin], swept: &mut Swept) -> Result<Vec<Attempt<Tried>>> {
        let made = origins.par_iter().map(|origin| origin.input(self.supply)).collect::<Result<Vec<_>>>()?;
        let valid = made.into_iter().zip(origins).filter_map(|(input, origin)| Some((input?, *origin)));
        let new: Vec<(Case, Origin)> =
            valid.filter(|(input, _)| swept.searched.seen.insert(self.supply.digest(input))).collect();
        let compares = swept.misses < MOST_MISSES;
        new.into_par_iter().map(|(input, origin)| self.attempt(input, origin, compares)).collect()
    }

    fn attempt(&self, input: Case, origin: Origin, compares: bool) -> Result<Attempt<Tried>> {
        if let Some(tester) = self.compared
            && compares
        {
            let outcome = tester.try_one(&input, Speed::Careful)?;
            let stands = match &outcome {
                // Where a sentence is unread, a crash of the reference is the best sign that the input breaks it.
                Tried::Unanswered(result) => {
                    result.verdict == Verdict::Re && self.supply.maker.standing(&input).has_unread
                }
                Tried::Broken(_) | Tried::Disputed => false,
                _ => true,
            };
            if stands {
                return Ok(Attempt { input, origin, outcome, is_compared: true });
            }
        }
        Ok(Attempt { outcome: self.alone.try_one(&input, Speed::Careful)?, input, origin, is_compared: false })
    }
}

impl Swept {
    fn add(&mut self, attempt: Attempt<Tried>, is_at_bound: bool) -> Result<()> {
        let Attempt { input, origin, outcome, is_compared } = attempt;
        self.misses += usize::from(!is_compared);
        self.uncompared += usize::from(!is_compared);
        let result = match &outcome {
            Tried::Passed(result) => Some(&**result),
            Tried::Failed(failure) => {
                Some(&failure.result).filter(|result| !self.searched.suspect.contains(&result.verdict))
            }
            // The answer is in doubt, and not the time.
            Tried::Excused(_, failure) => {
                Some(&failure.result).filter(|result| matches!(result.verdict, Verdict::Wa | Verdict::Skip))
            }
            _ => None,
        };
        if let Some(result) = result {
            if is_at_bound {
                self.tried += 1;
                self.first.get_or_insert((input.clone(), origin.wanted));
            }
            self.memory_bytes = self.memory_bytes.max(result.memory_bytes);
            if self.slowest.as_ref().is_none_or(|slowest| result.time_ns > slowest.outcome.time_ns) {
                self.slowest = Some(Attempt { input, origin, outcome: result.clone(), is_compared });
            }
        }
        self.searched.add(outcome, origin.wanted)?;
        self.origin = self.searched.failure.is_some().then_some((origin, is_compared));
        Ok(())
    }
}
