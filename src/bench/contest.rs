//! One problem's benchmark: who is compared with whom.

use std::time::{Duration, Instant};

use super::against::{OldCommit, Versions};
use super::history::Timeline;
use super::lineup::{Contestant, Costs, Lineup};
use super::pairs::Bench;
use super::schedule;
use super::schedule::Finding;
use super::stats::Question;
use super::{Options, claims, growth, rows};
use crate::error::{Error, Result};
use crate::judge::{Prepared, Scope, Selection};
use crate::problem::{self, Case};
use crate::progress::Progress;
use crate::results::{BenchedProblem, BenchedSolver, JudgedProblem, Outcome, Shard};
use crate::rng::Rng;
use crate::solver::Isolation;
use crate::verdict::Verdict;

const LONGEST_BLOCK: Duration = Duration::from_millis(60);
/// Blocks are short enough that each pairing has time for this many.
const BLOCKS_FOR_EACH_PAIRING: u32 = 100;
/// With `--sizes`, the cases get this part of the time, and the generated inputs the rest.
const SHARE_OF_CASES: f64 = 0.6;

/// A baseline that is named takes part even if the filters leave it out.
pub fn add_baseline(selection: &mut Selection, options: &Options) -> Result<()> {
    let Some(name) = &options.baseline else { return Ok(()) };
    if selection.entries.iter().any(|entry| entry.name == *name) {
        return Ok(());
    }
    let baseline = selection.problem.solver_called(name)?;
    selection.entries.retain(|entry| entry.name != baseline.name);
    selection.entries.insert(0, problem::Entry { name: name.clone(), ..baseline });
    Ok(())
}

/// What the solvers are compared with.
pub enum Rivals {
    EachOther,
    OldCommit(OldCommit),
    /// For each solver.
    History(Vec<Timeline>),
}

pub struct Contest<'a> {
    pub prepared: &'a Prepared,
    pub options: &'a Options,
    pub shard: Option<Shard>,
    /// The serial number of its first solver, for sharding.
    pub first_serial: usize,
    pub time: Duration,
    pub progress: &'a dyn Progress,
}

impl<'a> Contest<'a> {
    fn takes(&self, index: usize) -> bool {
        Shard::takes(self.shard, self.first_serial + index)
    }

    pub fn run(&self, checked: JudgedProblem, rivals: Rivals, scope: &Scope) -> Result<BenchedProblem> {
        let start = Instant::now();
        let mut lineup = self.line_up(&checked);
        let (baseline, old_commit, timelines) = match rivals {
            Rivals::EachOther => (self.baseline(&lineup)?, None, Vec::new()),
            Rivals::OldCommit(old_commit) => (None, Some(old_commit), Vec::new()),
            Rivals::History(timelines) => (None, None, timelines),
        };

        // Who is compared with whom. `pairings` and `histories` have one element for each row.
        let mut rows = Vec::new();
        let mut pairings = Vec::new();
        for (index, check) in checked.solvers.iter().enumerate().filter(|(index, _)| self.takes(*index)) {
            let mut row = rows::checked(index, check);
            pairings.push(self.enter(&mut lineup, &mut row, baseline, old_commit.as_ref()));
            rows.push(row);
        }
        let mut histories = Vec::new();
        for row in &rows {
            let timeline = timelines.get(row.index);
            histories.push(timeline.map(|line| (line, line.enter(&mut lineup, self.prepared, self.options))));
        }
        let mut claims = Vec::new();
        for (index, claim) in self.prepared.referee.problem.claims.iter().enumerate() {
            if timelines.is_empty() && self.takes(self.prepared.entries.len() + index) {
                claims.extend(claims::enter((index, claim), &mut lineup, self.prepared, &checked.solvers, scope)?);
            }
        }
        // A baseline with no rival is paired with itself, so that it still gets a time.
        let has_row = rows.iter().any(|row| Some(row.index) == baseline);
        if has_row
            && pairings.iter().all(Option::is_none)
            && let Some(place) = baseline.and_then(|index| lineup.places[index])
        {
            lineup.pair(place, place, self.prepared.chosen_cases(), Question::within(1.0, false));
        }

        self.progress.begin("timing", self.time.as_millis() as usize);
        let tick = || self.progress.reach(start.elapsed().as_millis() as usize);
        let findings = self.compare(&mut lineup, start, &tick)?;
        for ((row, pairing), history) in rows.iter_mut().zip(pairings).zip(histories) {
            match history {
                Some((timeline, entered)) => timeline.fill(row, &entered, &lineup, &findings, self.options),
                None => self.fill(row, pairing, &lineup, &findings)?,
            }
        }
        let timed = rows
            .iter_mut()
            .filter(|row| row.outcome != Outcome::Failed)
            .filter_map(|row| Some((&lineup.contestants[lineup.places[row.index]?], row)));
        let end = start + self.time;
        let growth_inputs = growth::measure(&self.prepared.referee, timed.collect(), self.options, end, &tick)?;

        let claims = claims.into_iter().map(|entered| {
            let finding = entered.pairing(&lineup).map(|at| &findings[at]);
            rows::of_claim(entered.index, entered.claim, finding, self.options)
        });
        Ok(BenchedProblem {
            name: checked.name,
            path: checked.path,
            cases: self.prepared.cases.len(),
            baseline: baseline.map(|at| self.prepared.entries[at].name.clone()),
            solvers: rows,
            claims: claims.collect(),
            growth_inputs,
            removed: old_commit.map(|old_commit| old_commit.removed).unwrap_or_default(),
        })
    }

    /// Only the correct solvers get a place.
    fn line_up(&self, checked: &JudgedProblem) -> Lineup<'a> {
        let mut lineup = Lineup::default();
        for (solver, check) in self.prepared.solvers.iter().zip(&checked.solvers) {
            match solver {
                Ok(solver) if check.verdict == Verdict::Ac && !check.cases.is_empty() => {
                    lineup.places.push(Some(lineup.contestants.len()));
                    lineup.contestants.push(Contestant::new(solver, Costs::of(&check.cases), self.options.cold));
                }
                _ => lineup.places.push(None),
            }
        }
        lineup
    }

    fn baseline(&self, lineup: &Lineup) -> Result<Option<usize>> {
        let if_correct = |name: &String| {
            self.prepared.entries.iter().position(|entry| entry.name == *name).filter(|&at| lineup.places[at].is_some())
        };
        if let Some(name) = &self.options.baseline {
            let wrong = || Error::new(format!("the baseline `{name}` is not correct here; `rj judge` shows why"));
            return if_correct(name).map(Some).ok_or_else(wrong);
        }
        let reference = self.prepared.referee.problem.reference.as_ref().and_then(if_correct);
        Ok(reference.or(lineup.places.iter().position(Option::is_some)))
    }

    /// Times every pairing, and gives a finding for each.
    fn compare(&self, lineup: &mut Lineup<'a>, start: Instant, tick: &dyn Fn()) -> Result<Vec<Finding>> {
        let time = if self.options.sizes.is_empty() { self.time } else { self.time.mul_f64(SHARE_OF_CASES) };
        let blocks = BLOCKS_FOR_EACH_PAIRING * lineup.pairings.len().max(1) as u32;
        let mut bench = Bench {
            referee: &self.prepared.referee,
            contestants: &mut lineup.contestants,
            pairings: &mut lineup.pairings,
            start,
            deadline: time,
            block_time: (time / blocks).min(LONGEST_BLOCK),
            rng: Rng::new(std::process::id().into()),
            tick,
        };
        schedule::compare(&mut bench, &lineup.questions, time)
    }

    /// Writes a solver's time and memory into its row. A baseline has no `pairing` of its own.
    fn fill(
        &self,
        row: &mut BenchedSolver,
        pairing: Option<usize>,
        lineup: &Lineup,
        findings: &[Finding],
    ) -> Result<()> {
        let Some(place) = lineup.places[row.index] else { return Ok(()) };
        let contestant = &lineup.contestants[place];
        if let Some(why) = &contestant.failure {
            row.outcome = Outcome::Failed;
            row.ok = false;
            row.message = Some(format!("failed while it was timed: {why}"));
        } else if let Some(at) = pairing.or_else(|| with_closest_rival(place, lineup, findings)) {
            rows::fill(row, lineup, at, &findings[at], self.options);
        }
        row.memory_bytes = row.memory_bytes.or(self.peak_memory(contestant)?);
        Ok(())
    }

    /// Gives a correct solver its opponent, and returns their pairing.
    fn enter(
        &self,
        lineup: &mut Lineup<'a>,
        row: &mut BenchedSolver,
        baseline: Option<usize>,
        old_commit: Option<&OldCommit>,
    ) -> Option<usize> {
        let place = lineup.places[row.index]?;
        let opponent = match old_commit.map(|old_commit| &old_commit.solvers[row.index]) {
            None => lineup.places[baseline?].filter(|&other| other != place)?,
            Some(Versions::Both { old, new }) => {
                lineup.contestants[place] = lineup.contestants[place].rebuilt_as(new);
                lineup.contestants.push(lineup.contestants[place].rebuilt_as(old));
                lineup.contestants.len() - 1
            }
            Some(Versions::Unchanged) => {
                rows::mark_unchanged(row);
                return None;
            }
            Some(Versions::New) => {
                row.message = Some("new since that commit".into());
                place
            }
            Some(Versions::Unknown(why)) => {
                row.outcome = Outcome::Inconclusive;
                row.ok &= !self.options.fail_inconclusive;
                row.message = Some(why.clone());
                place
            }
        };
        Some(lineup.pair(
            place,
            opponent,
            self.prepared.chosen_cases(),
            Question::within(self.options.margin, old_commit.is_some()),
        ))
    }

    /// Registered solvers share workers in the check, so each gets one of its own to be weighed in.
    fn peak_memory(&self, contestant: &Contestant) -> Result<Option<u64>> {
        if contestant.solver.executor.isolation_needed(Isolation::Process) == Isolation::Process {
            return Ok(None);
        }
        let sampler = contestant.sampler(&self.prepared.referee, false, &|| false);
        let cases: Vec<&Case> = self.prepared.chosen_cases().collect();
        self.prepared
            .referee
            .judge(&sampler.solver, &cases, sampler.sessions.with(Isolation::None), &mut |_, _| true)?;
        Ok(sampler.sessions.close()?.map(|size| size.0))
    }
}

/// A baseline's time is shown beside its closest rival's, and so should come from the samples of that pairing.
fn with_closest_rival(baseline: usize, lineup: &Lineup, findings: &[Finding]) -> Option<usize> {
    // A pairing with samples is better than one without, and a warm one better than a cold one.
    let rank = |at: usize| (lineup.pairings[at].samples.is_empty(), lineup.pairings[at].cold);
    let gap = |at: usize| findings[at].estimate.map_or(f64::MAX, |estimate| estimate.ratio.ln().abs());
    (0..lineup.pairings.len())
        .filter(|&at| lineup.pairings[at].baseline == baseline && !lineup.questions[at].gate)
        .min_by(|&a, &b| rank(a).cmp(&rank(b)).then(gap(a).total_cmp(&gap(b))))
}
