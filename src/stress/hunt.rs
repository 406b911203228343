//! The parts of which `stress` and `check` are both composed: small inputs, large ones, and a closer look at a failure.

use std::time::Duration;

use super::budget::Budget;
use super::finding::{self, Finding};
use super::growth;
use super::large::{Origin, Sweep, Swept};
use super::schedule::Schedule;
use super::search::{Search, Searched};
use super::shrink::{Shrinker, Shrunk};
use super::tester::{Excuse, Failure, Tester};
use super::trial::Trial;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::supply::{Large, Wanted};
use crate::verdict::Verdict;
use crate::{interrupt, text};

/// Edits seldom make a long input short, and when they do, they do it soon.
const EDITING_A_LONG_INPUT: Duration = Duration::from_millis(1500);
/// A time-out on a smaller input is a hang, and has no growth.
const LEAST_GROWN: usize = 8;

pub struct Hunt<'a> {
    pub trial: &'a Trial<'a>,
    pub schedule: Schedule,
    pub large: Option<Large>,
    pub seed: u64,
    /// Whether a finding becomes a case at once.
    pub saves: bool,
    pub progress: &'a dyn Progress,
}

/// A failure, with the trial in which it repeats.
pub struct Found<'a> {
    pub failure: Failure,
    pub trial: &'a Trial<'a>,
    /// Present for an input in a pattern.
    pub origin: Option<Origin>,
}

impl<'a> Found<'a> {
    pub fn in_search(searched: &mut Searched, trial: &'a Trial<'a>) -> Option<Self> {
        searched.failure.take().map(|failure| Self { failure, trial, origin: None })
    }

    pub fn in_sweep(swept: &mut Swept, compared: &'a Trial<'a>, alone: &'a Trial<'a>) -> Option<Self> {
        let (origin, is_compared) = swept.origin?;
        let failure = swept.searched.failure.take()?;
        Some(Self { failure, trial: if is_compared { compared } else { alone }, origin: Some(origin) })
    }
}

impl Hunt<'_> {
    pub fn search<'a>(&'a self, tester: &'a dyn Tester, budget: Budget) -> Search<'a> {
        Search {
            supply: self.trial.supply,
            tester,
            schedule: self.schedule,
            budget,
            seed: self.seed,
            progress: self.progress,
        }
    }

    /// `small` is the search of small inputs so far.
    pub fn sweep(&self, compared: &Trial, alone: &Trial, budget: Budget, small: &Searched) -> Result<Swept> {
        let Some(large) = &self.large else { return Ok(Swept::default()) };
        let compared = (!compared.references.is_empty()).then_some(compared as &dyn Tester);
        let sweep =
            Sweep { supply: self.trial.supply, compared, alone, large, seed: self.seed, progress: self.progress };
        sweep.run(budget, &small.suspect)
    }

    /// A search in which no input told anything is no pass.
    pub fn check_that_it_looked(&self, searched: &Searched) -> Result<()> {
        match &searched.first_unanswered {
            _ if searched.runs == 0 => Err(self.trial.supply.maker.why_nothing_is_valid()),
            Some(result) if searched.count(Excuse::Unanswered) >= searched.runs => {
                Err(self.trial.blame_reference(result))
            }
            _ if searched.count(Excuse::Disputed) >= searched.runs => {
                Err(Error::judge("JE: the references disagree on every input; name only those that are right"))
            }
            _ => Ok(()),
        }
    }

    /// Confirms the failure, makes it small, and keeps it.
    pub fn finding(&self, found: Found, budget: Budget) -> Finding {
        let Found { failure, trial, origin } = found;
        let shrinker = Shrinker { supply: trial.supply, tester: trial, budget, seed: self.seed };
        let found_bytes = finding::keep_first(trial, &failure.case);
        let mut errors = Vec::new();
        let smallest = match origin {
            Some(origin) => self.smallest_large(trial, &shrinker, &failure, origin),
            None => self.smallest(trial, &shrinker, &failure, found_bytes),
        };
        let smallest = smallest.unwrap_or_else(|error| {
            errors.push(error);
            Some(Shrunk::whole(failure.clone()))
        });
        let flaky = smallest.is_none();
        let mut finding =
            finding::of_failure(self.trial, trial, smallest.unwrap_or(Shrunk::whole(failure)), self.saves);
        if let Some(reported) = &mut finding.failure {
            reported.flaky = flaky;
            reported.found_bytes = found_bytes;
        }
        finding.errors.extend(errors);
        finding
    }

    /// None if the failure is flaky.
    fn smallest(&self, trial: &Trial, shrinker: &Shrinker, found: &Failure, bytes: usize) -> Result<Option<Shrunk>> {
        // A stored case is known to be valid, which is worth more than a smaller input that may not be.
        if found.case.path.is_some() && (trial.references.is_empty() || !trial.supply.edits_are_certain()) {
            return Ok(Some(Shrunk::whole(found.clone())));
        }
        let Some(failure) = shrinker.confirm(found)? else { return Ok(None) };
        let start = text::shorten(&text::list(failure.excerpt().lines().take(40), " / "), 60);
        self.announce(&failure, &format!("`{start}` ({})", text::count(bytes, "byte")));
        let origin = self.large.as_ref().filter(|_| found.size >= LEAST_GROWN).map(|large| Origin {
            wanted: Wanted { size: found.size, style: large.styles[0], step: large.step },
            seed: self.seed,
            stream: 0,
        });
        let growth = self.growth(&failure, origin, shrinker.budget.share(0.3))?;
        Ok(Some(Shrunk { growth, ..shrinker.shrink(&failure)?.unwrap_or(Shrunk::whole(failure)) }))
    }

    fn smallest_large(
        &self,
        trial: &Trial,
        shrinker: &Shrinker,
        found: &Failure,
        origin: Origin,
    ) -> Result<Option<Shrunk>> {
        let maker = &trial.supply.maker;
        self.announce(found, &maker.in_words(&found.case, origin.wanted));
        let is_time_out = found.result.verdict == Verdict::Tle;
        let growth = self.growth(found, Some(origin), shrinker.budget)?;
        // The sweep has confirmed a time-out already, and each further run would take the whole limit.
        let (failure, origin) = if is_time_out {
            (found.clone(), origin)
        } else {
            let (smaller, origin) = shrinker.by_bisecting(found.clone(), origin, shrinker.budget.share(0.6))?;
            let Some(confirmed) = shrinker.confirm(&smaller)? else { return Ok(None) };
            (confirmed, origin)
        };
        let is_long = |failure: &Failure| finding::is_long(trial, &failure.case);
        let edited = match is_long(&failure) {
            true if is_time_out => None,
            true => Shrinker { budget: shrinker.budget.at_most(EDITING_A_LONG_INPUT), ..*shrinker }.shrink(&failure)?,
            false => shrinker.shrink(&failure)?,
        };
        // Half-edited, a long input could no longer be put into words.
        let shrunk = edited.filter(|edited| !is_long(&edited.failure)).unwrap_or_else(|| Shrunk {
            summary: is_long(&failure).then(|| maker.in_words(&failure.case, origin.wanted)),
            ..Shrunk::whole(failure)
        });
        Ok(Some(Shrunk { growth, ..shrunk }))
    }

    fn announce(&self, failure: &Failure, input: &str) {
        self.progress.tell(&format!("found {} on {input}; shrinking it", failure.result.verdict));
        self.progress.begin("shrinking", 0);
    }

    fn growth(&self, failure: &Failure, origin: Option<Origin>, budget: Budget) -> Result<Option<String>> {
        let (Verdict::Tle, Some(origin), Some(large)) = (failure.result.verdict, origin, &self.large) else {
            return Ok(None);
        };
        interrupt::check()?;
        let limit = self.trial.solver.program.command.limits.time;
        growth::describe(self.trial.supply, &self.trial.alone(), origin, large.bound, limit, budget)
    }
}
