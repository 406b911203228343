//! One problem's benchmark: who is compared with whom.

use std::time::{Duration, Instant};

use super::against::{OldCommit, Versions};
use super::history::Timeline;
use super::lineup::{Contestant, Costs, Lineup};
use super::pairs::Bench;
use super::schedule;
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

/// A baseline that is named takes part even if the filters leave it out.
pub fn add_baseline(selection: &mut Selection, options: &Options) -> Result<()> {
    if let Some(name) =
        options.baseline.as_ref().filter(|name| !selection.entries.iter().any(|entry| entry.name == **name))
    {
        let entry = selection.problem.solver_called(name)?;
        selection.entries.retain(|own| own.name != entry.name);
        selection.entries.insert(0, problem::Entry { name: name.clone(), ..entry });
    }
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
    fn cases(&self) -> impl Iterator<Item = &'a Case> + use<'a> {
        let prepared = self.prepared;
        prepared.cases.iter().map(|&at| &prepared.referee.problem.cases[at])
    }

    fn takes(&self, index: usize) -> bool {
        Shard::takes(self.shard, self.first_serial + index)
    }

    pub fn run(&self, checked: JudgedProblem, rivals: Rivals, scope: &Scope) -> Result<BenchedProblem> {
        let start = Instant::now();
        let mut lineup = Lineup::default();
        for (solver, check) in self.prepared.solvers.iter().zip(&checked.solvers) {
            let correct = solver.as_ref().ok().filter(|_| check.verdict == Verdict::Ac && !check.cases.is_empty());
            lineup.places.push(correct.map(|_| lineup.contestants.len()));
            lineup
                .contestants
                .extend(correct.map(|solver| Contestant::new(solver, Costs::of(&check.cases), self.options.cold)));
        }
        let (baseline, old_commit, timelines) = match rivals {
            Rivals::EachOther => (self.baseline(&lineup)?, None, Vec::new()),
            Rivals::OldCommit(old_commit) => (None, Some(old_commit), Vec::new()),
            Rivals::History(timelines) => (None, None, timelines),
        };
        let mut rows: Vec<_> = checked
            .solvers
            .iter()
            .enumerate()
            .filter(|(at, _)| self.takes(*at))
            .map(|(at, check)| rows::checked(at, check))
            .collect();
        let pairings: Vec<_> =
            rows.iter_mut().map(|row| self.enter(&mut lineup, row, baseline, old_commit.as_ref())).collect();
        let histories: Vec<_> = rows
            .iter()
            .map(|row| {
                timelines
                    .get(row.index)
                    .map(|timeline| (timeline, timeline.enter(&mut lineup, self.prepared, self.options)))
            })
            .collect();
        let mut claims = Vec::new();
        for claim in self.prepared.referee.problem.claims.iter().enumerate() {
            if timelines.is_empty() && self.takes(self.prepared.entries.len() + claim.0) {
                claims.extend(claims::enter(claim, &mut lineup, self.prepared, &checked.solvers, scope)?);
            }
        }
        if let Some(own) = baseline
            .and_then(|at| lineup.places[at])
            .filter(|_| pairings.iter().all(Option::is_none) && rows.iter().any(|row| Some(row.index) == baseline))
        {
            lineup.pair(own, own, self.cases(), Question::within(1.0, false));
        }

        let time = if self.options.sizes.is_empty() { self.time } else { self.time * 3 / 5 };
        self.progress.begin("timing", self.time.as_millis() as usize);
        let tick = || self.progress.reach(start.elapsed().as_millis() as usize);
        let block_time = (time / (100 * lineup.pairings.len().max(1) as u32)).min(LONGEST_BLOCK);
        let Lineup { contestants, pairings: all, questions, .. } = &mut lineup;
        let referee = &self.prepared.referee;
        let mut bench = Bench {
            referee,
            contestants,
            pairings: all,
            start,
            deadline: time,
            block_time,
            rng: Rng::new(std::process::id().into()),
            tick: &tick,
        };
        let findings = schedule::compare(&mut bench, questions, time)?;

        for ((row, pairing), history) in rows.iter_mut().zip(pairings).zip(histories) {
            if let Some((timeline, entered)) = history {
                timeline.fill(row, &entered, &lineup, &findings, self.options);
                continue;
            }
            let Some(place) = lineup.places[row.index] else { continue };
            // Its time is shown beside its closest rival's, and so should come from the same samples.
            let gap = |at: usize| findings[at].estimate.map_or(f64::MAX, |estimate| estimate.ratio.ln().abs());
            let as_baseline = || {
                (0..lineup.pairings.len())
                    .filter(|&at| lineup.pairings[at].baseline == place && !lineup.questions[at].gate)
                    .min_by(|&a, &b| {
                        let [a_rank, b_rank] =
                            [a, b].map(|at| (lineup.pairings[at].samples.is_empty(), lineup.pairings[at].cold));
                        a_rank.cmp(&b_rank).then(gap(a).total_cmp(&gap(b)))
                    })
            };
            match (&lineup.contestants[place].failure, pairing.or_else(as_baseline)) {
                (Some(why), _) => {
                    (row.outcome, row.ok, row.message) =
                        (Outcome::Failed, false, Some(format!("failed while it was timed: {why}")))
                }
                (None, Some(at)) => rows::fill(row, &lineup, at, &findings[at], self.options),
                (None, None) => {}
            }
            row.memory_bytes = row.memory_bytes.or(self.peak_memory(&lineup.contestants[place])?);
        }
        let timed = rows
            .iter_mut()
            .filter(|row| row.outcome != Outcome::Failed)
            .filter_map(|row| Some((&lineup.contestants[lineup.places[row.index]?], row)));
        let growth_inputs = growth::measure(referee, timed.collect(), self.options, start + self.time, &tick)?;
        Ok(BenchedProblem {
            name: checked.name,
            path: checked.path,
            cases: self.prepared.cases.len(),
            baseline: baseline.map(|at| self.prepared.entries[at].name.clone()),
            solvers: rows,
            claims: claims
                .into_iter()
                .map(|own| {
                    rows::of_claim(own.index, own.claim, own.pairing(&lineup).map(|at| &findings[at]), self.options)
                })
                .collect(),
            growth_inputs,
            removed: old_commit.map(|old_commit| old_commit.removed).unwrap_or_default(),
        })
    }

    fn baseline(&self, lineup: &Lineup) -> Result<Option<usize>> {
        let correct = |name: &String| {
            self.prepared.entries.iter().position(|entry| entry.name == *name).filter(|&at| lineup.places[at].is_some())
        };
        match &self.options.baseline {
            Some(name) => correct(name)
                .map(Some)
                .ok_or_else(|| Error::new(format!("the baseline `{name}` is not correct here; `rj judge` shows why"))),
            None => Ok(self
                .prepared
                .referee
                .problem
                .reference
                .as_ref()
                .and_then(correct)
                .or(lineup.places.iter().position(Option::is_some))),
        }
    }

    /// Gives a correct solver its opponent, and returns their pairing.
    fn enter(
        &self,
        lineup: &mut Lineup<'a>,
        row: &mut BenchedSolver,
        baseline: Option<usize>,
        old_commit: Option<&OldCommit>,
    ) -> Option<usize> {
        let own = lineup.places[row.index]?;
        let opponent = match old_commit.map(|old_commit| &old_commit.solvers[row.index]) {
            None => lineup.places[baseline?].filter(|&place| place != own)?,
            Some(Versions::Both { old, new }) => {
                lineup.contestants[own] = lineup.contestants[own].rebuilt_as(new);
                lineup.contestants.push(lineup.contestants[own].rebuilt_as(old));
                lineup.contestants.len() - 1
            }
            Some(Versions::Unchanged) => {
                rows::mark_unchanged(row);
                return None;
            }
            Some(Versions::New) => {
                row.message = Some("new since that commit".into());
                own
            }
            Some(Versions::Unknown(why)) => {
                row.outcome = Outcome::Inconclusive;
                row.ok &= !self.options.fail_inconclusive;
                row.message = Some(why.clone());
                own
            }
        };
        Some(lineup.pair(own, opponent, self.cases(), Question::within(self.options.margin, old_commit.is_some())))
    }

    /// Registered solvers share workers in the check, so each gets one of its own to be weighed in.
    fn peak_memory(&self, contestant: &Contestant) -> Result<Option<u64>> {
        if contestant.solver.executor.enough(Isolation::Process) == Isolation::Process {
            return Ok(None);
        }
        let sampler = contestant.sampler(&self.prepared.referee, false, &|| false);
        let cases: Vec<&Case> = self.cases().collect();
        self.prepared
            .referee
            .judge(&sampler.solver, &cases, sampler.sessions.with(Isolation::None), &mut |_, _| true)?;
        Ok(sampler.sessions.close()?.map(|size| size.0))
    }
}
