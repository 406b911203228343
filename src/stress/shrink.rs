//! Reducing a failing input while it stays valid and fails in the same way.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::budget::Budget;
use super::large::Origin;
use super::tester::{Failure, Speed, Tester};
use crate::error::Result;
use crate::input::Style;
use crate::problem::Case;
use crate::results::Source;
use crate::rng::Rng;
use crate::supply::{Editor, Supply, Wanted};
use crate::verdict::Verdict;

const SEEDS_FOR_EACH_SIZE: u64 = 24;
/// How often a failure must repeat in fresh processes, time allowing.
const REPEATS: usize = 5;
/// A time-out is shrunk under a tenth of its limit, but no less than this. A hang still hangs then, and costs little.
const LEAST_LIMIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct Shrinker<'a> {
    pub supply: &'a Supply<'a>,
    pub tester: &'a dyn Tester,
    pub budget: Budget,
    pub seed: u64,
}

pub struct Shrunk {
    pub failure: Failure,
    /// What the edits rest on, if they were made and are not known to be valid.
    pub assumption: Option<String>,
    /// The input in words, if it is too long to read.
    pub summary: Option<String>,
    /// For a time-out, how the time grows.
    pub growth: Option<String>,
}

impl Shrunk {
    pub fn whole(failure: Failure) -> Self {
        Self { failure, assumption: None, summary: None, growth: None }
    }
}

impl Shrinker<'_> {
    /// About what one more run of it takes.
    fn cost(&self, failure: &Failure) -> Duration {
        let limits = &self.supply.referee.problem.limits;
        let on_a_core = Duration::from_nanos(failure.result.time_ns);
        let was_asleep = failure.result.verdict == Verdict::Tle && on_a_core < limits.time;
        if was_asleep { limits.wall() } else { on_a_core }
    }

    /// The failure as fresh processes give it, or none if it does not always repeat.
    pub fn confirm(&self, found: &Failure) -> Result<Option<Failure>> {
        let verdict = found.result.verdict;
        if verdict == Verdict::Tle && !self.budget.has_time_for(self.cost(found)) {
            return Ok(Some(found.clone()));
        }
        let times = if verdict == Verdict::Tle { 1 } else { REPEATS };
        let affordable =
            (0..times).into_par_iter().filter(|&time| time == 0 || self.budget.has_time_for(self.cost(found)));
        let again = affordable.map(|_| self.tester.fails_with(verdict, &found.case, Speed::Careful));
        let all = again.collect::<Result<Option<Vec<_>>>>()?;
        Ok(all.and_then(|mut all| all.pop()).map(|failure| Failure { size: found.size, ..failure }))
    }

    /// The smallest failure that repeats in fresh processes, if any is smaller.
    pub fn shrink(&self, found: &Failure) -> Result<Option<Shrunk>> {
        let (speed, reserve) = match found.result.verdict {
            Verdict::Tle => {
                let limit = (self.cost(found) / 10).max(LEAST_LIMIT);
                (Speed::Hurried(limit), self.cost(found) + 3 * limit)
            }
            _ => (Speed::Quick, 2 * self.cost(found)),
        };
        // What is left must still be enough to confirm the result.
        let budget = self.budget.less(reserve);
        if !budget.has_time() {
            return Ok(None);
        }
        let is_program = self.supply.maker.source() == Source::Generator;
        let by_size = if is_program { self.by_size(found, speed, budget.share(0.25))? } else { None };
        let start = by_size.as_ref().unwrap_or(found);
        let editor = self.supply.maker.editor_in_time(&start.case, &|| budget.has_time())?;
        let by_edits = match &editor {
            Some(editor) => self.by_edits(&**editor, start, speed, budget)?,
            None => None,
        };
        let assumption = editor.and_then(|editor| editor.assumption());
        for (smaller, assumption) in [(by_edits, assumption), (by_size, None)] {
            let Some(smaller) = smaller else { continue };
            // After a hurried run, only one with the whole limit can confirm a time-out.
            let confirmed = match speed {
                Speed::Hurried(_) if !self.budget.has_time_for(self.cost(found)) => None,
                Speed::Hurried(_) => self.tester.fails_with(Verdict::Tle, &smaller.case, Speed::Careful)?,
                _ => self.confirm(&smaller)?,
            };
            if let Some(failure) = confirmed {
                return Ok(Some(Shrunk { assumption, ..Shrunk::whole(failure) }));
            }
        }
        Ok(None)
    }

    fn by_edits(&self, editor: &dyn Editor, found: &Failure, speed: Speed, budget: Budget) -> Result<Option<Failure>> {
        let fails = |input: &Case| self.tester.fails_with(found.result.verdict, input, speed);
        smallest(self.supply, editor, &found.case, budget.with_any_runs(), |failure: &Failure| &failure.case, fails)
    }

    /// The least size at which an input that is made in the same way still fails.
    pub fn by_bisecting(&self, mut found: Failure, mut origin: Origin, budget: Budget) -> Result<(Failure, Origin)> {
        let mut passes = self.supply.maker.sizes().0 - 1;
        while passes + 1 < origin.wanted.size && budget.has_time_for(self.cost(&found)) {
            // Small sizes are cheap, so the middle is taken by ratio.
            let size = ((passes.max(1) as f64 * origin.wanted.size as f64).sqrt() as usize).max(passes + 1);
            let smaller = origin.of_size(size);
            let input = smaller.input(self.supply)?;
            match input
                .map(|input| self.tester.fails_with(found.result.verdict, &input, Speed::Careful))
                .transpose()?
                .flatten()
            {
                Some(failure) => {
                    found = Failure { size, ..failure };
                    origin = smaller;
                }
                None => passes = size,
            }
        }
        Ok((found, origin))
    }

    /// A generator program is first asked for less, since whatever it makes is valid.
    fn by_size(&self, found: &Failure, speed: Speed, budget: Budget) -> Result<Option<Failure>> {
        let mut best = None;
        let mut sizes = 1..found.size;
        while !sizes.is_empty() && budget.has_time() {
            let size = sizes.start + sizes.len() / 3;
            let mut smaller = None;
            for attempt in (0..SEEDS_FOR_EACH_SIZE).take_while(|_| budget.has_time()) {
                if let Some(input) =
                    self.supply.make(&mut Rng::stream(!self.seed, attempt), Wanted::usual(size, Style::Small))?
                {
                    smaller = self.tester.fails_with(found.result.verdict, &input, speed)?;
                }
                if smaller.is_some() {
                    break;
                }
            }
            if smaller.is_some() {
                best = smaller;
                sizes.end = size;
            } else {
                sizes.start = size + 1;
            }
        }
        Ok(best)
    }
}

/// The last of ever smaller valid inputs that `test` keeps, if it keeps any.
pub fn smallest<Kept: Send>(
    supply: &Supply,
    editor: &dyn Editor,
    start: &Case,
    budget: Budget,
    case_of: fn(&Kept) -> &Case,
    test: impl Fn(&Case) -> Result<Option<Kept>> + Sync,
) -> Result<Option<Kept>> {
    let test_if_valid = |candidate: &Case| match supply.admit(candidate.clone())? {
        Some(input) => test(&input),
        None => Ok(None),
    };
    let mut best: Option<Kept> = None;
    let mut refused = HashSet::new();
    // The candidates before one that worked have just been tried, so they wait for the next round.
    let mut resume = 0;
    let mut runs = 0;
    while budget.has_time() && runs < budget.runs {
        let mut better = None;
        editor.with_smaller(best.as_ref().map_or(start, case_of), &|| budget.has_time(), &mut |candidates| {
            let in_time = candidates.take_while(|_| budget.has_time());
            let mut left = in_time.enumerate().skip(resume).map(|(at, case)| (at, supply.digest(&case), case));
            while better.is_none() && runs < budget.runs {
                let new = left.by_ref().filter(|(_, digest, _)| !refused.contains(digest));
                let batch: Vec<_> = new.take(rayon::current_num_threads()).collect();
                if batch.is_empty() {
                    break;
                }
                runs += batch.len() as u64;
                // The first of a batch that is kept is taken, so the number of jobs changes nothing.
                let outcomes = batch.par_iter().map(|(.., case)| test_if_valid(case)).collect::<Result<Vec<_>>>()?;
                for ((at, digest, _), kept) in batch.iter().zip(outcomes) {
                    match kept {
                        Some(kept) => drop(better.get_or_insert((*at, kept))),
                        None => drop(refused.insert(*digest)),
                    }
                }
            }
            Ok(())
        })?;
        match better {
            Some((at, smaller)) => {
                resume = at;
                best = Some(smaller);
            }
            None if resume > 0 => resume = 0,
            None => break,
        }
    }
    Ok(best)
}
