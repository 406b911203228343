//! From the pool to the cases: few inputs that close the gaps, each confirmed and made small, and then more for variety.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::gauge::digest;
use super::goal::{Goal, Goals};
use super::jury::Hearing;
use super::lab::Lab;
use super::mutants::Mutants;
use super::probe::{Authority, Miss, Probe};
use super::select::{self, Offer, Variety};
use crate::error::Result;
use crate::problem::Case;
use crate::solver::Sessions;
use crate::stress::budget::Budget;
use crate::stress::shrink::smallest;
use crate::verdict::Verdict;

/// The choice is made again whenever an input fails its confirmation, but only so often.
const MOST_ROUNDS: usize = 20;
/// The most edits that are tried on one input.
const MOST_EDITS: u64 = 300;
/// One in so many of the cases for variety is a large one. More would fill a repository.
const LARGE_EVERY: usize = 6;

pub struct Chooser<'a> {
    pub lab: &'a Lab<'a>,
    pub goals: &'a Goals,
    pub mutants: &'a Mutants,
}

/// An input, with the gaps that it shows. One for variety has none.
pub struct Chosen {
    pub probe: Probe,
    pub gaps: BTreeSet<Goal>,
}

impl Chooser<'_> {
    /// Also gives the number of gaps that were seen, and could not be confirmed in time.
    pub fn for_gaps(&self, pool: &mut Vec<Probe>, met: &BTreeSet<Goal>) -> Result<(Vec<Chosen>, usize)> {
        let mut picks = select::fewest(&self.offers(pool), met);
        for _ in 0..MOST_ROUNDS {
            let unconfirmed: Vec<usize> =
                picks.iter().map(|(at, _)| *at).filter(|&at| !pool[at].is_confirmed).collect();
            if unconfirmed.is_empty() {
                break;
            }
            let confirmed = unconfirmed.par_iter().map(|&at| Ok((at, self.confirmed(&pool[at])?)));
            let mut confirmed = confirmed.collect::<Result<Vec<_>>>()?;
            // From the end, so that a removal moves none that is still to come.
            confirmed.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
            for (at, probe) in confirmed {
                match probe {
                    Some(probe) => pool[at] = probe,
                    None => drop(pool.remove(at)),
                }
            }
            picks = select::fewest(&self.offers(pool), met);
        }
        let (sure, unsure): (Vec<_>, Vec<_>) = picks.into_iter().partition(|(at, _)| pool[*at].is_confirmed);
        let chosen = sure.into_iter().map(|(at, gaps)| Chosen { probe: pool[at].clone(), gaps }).collect();
        Ok((chosen, unsure.iter().map(|(_, gaps)| gaps.len()).sum()))
    }

    fn offers(&self, pool: &[Probe]) -> Vec<Offer> {
        let tier = |probe: &Probe| 2 * usize::from(!probe.can_be_saved()) + usize::from(!probe.is_small());
        pool.iter()
            .map(|probe| Offer { goals: self.goals.met_by(probe), tier: tier(probe), bytes: probe.bytes })
            .collect()
    }

    /// The probe as new processes give it, unless its answer cannot be trusted.
    fn confirmed(&self, probe: &Probe) -> Result<Option<Probe>> {
        let summoned: Vec<usize> = probe.failures.iter().map(|miss| miss.who).collect();
        let hearing = Hearing { is_careful: true, is_large: true, summoned: &summoned, hears_all: probe.is_small() };
        let speaker = match &probe.authority {
            Authority::Reference => Some(0),
            Authority::Vote(voters) => voters.first().copied(),
            _ => None,
        };
        if let Some(speaker) = speaker
            && let Some(failure) = self.lab.jury.doubt(speaker, &probe.case)?
        {
            self.lab.note_unanswered(failure.clone());
            let is_tripped = failure.verdict == Verdict::Re;
            let tripped = if is_tripped { self.lab.without_answer(&probe.case, vec![failure])? } else { None };
            return Ok(tripped.map(|tripped| Probe { is_confirmed: true, summary: probe.summary.clone(), ..tripped }));
        }
        let mut confirmed = Probe { is_confirmed: true, ..probe.clone() };
        confirmed.failures = match speaker {
            Some(speaker) => self.lab.jury.judge_others(speaker, &probe.case, &[], hearing)?,
            None => probe.failures.clone(),
        };
        let killed = probe.kills.iter().map(|miss| miss.who);
        confirmed.kills = self.kills(probe, killed, &Sessions::default(), true)?;
        Ok(Some(confirmed))
    }

    /// Those of these mutants that fail on it.
    fn kills(
        &self,
        probe: &Probe,
        mutants: impl Iterator<Item = usize>,
        sessions: &Sessions,
        is_careful: bool,
    ) -> Result<Vec<Miss>> {
        let mut kills = Vec::new();
        for who in mutants {
            let miss = self.mutants.all[who].try_on(self.lab.jury.referee, probe, sessions, is_careful)?;
            kills.extend(miss.filter(|miss| miss.verdict != Verdict::Tle).map(|miss| Miss { who, ..miss }));
        }
        Ok(kills)
    }

    /// The least input that is found to show the same gaps.
    pub fn shrunk(&self, chosen: Chosen, budget: Budget) -> Result<Chosen> {
        let Chosen { probe, gaps } = &chosen;
        let is_time_out = |goal: &Goal| matches!(goal, Goal::Solver(at) if probe.failure_of(*at).is_some_and(|miss| miss.verdict == Verdict::Tle));
        // An input that is large for a bound's sake stays so, and each try at a time-out costs the whole limit.
        let needs_its_size = !probe.is_small() && gaps.iter().any(|goal| matches!(goal, Goal::Bound(..)));
        if needs_its_size || gaps.iter().any(is_time_out) || !budget.has_time() {
            return Ok(chosen);
        }
        let editor = self.lab.supply.maker.editor_in_time(&probe.case, &|| budget.has_time())?;
        let Some(editor) = editor.filter(|editor| editor.assumption().is_none() || self.lab.has_validator()) else {
            return Ok(chosen);
        };
        let sessions: Vec<Sessions> = gaps.iter().map(|_| Sessions::default()).collect();
        let shows_the_gaps = |input: &Case| self.if_it_shows(input, &chosen, &sessions);
        let budget = budget.with_runs(MOST_EDITS);
        let least =
            smallest(self.lab.supply, &*editor, &probe.case, budget, |probe: &Probe| &probe.case, shows_the_gaps)?;
        let confirmed = least.map(|least| self.confirmed(&least)).transpose()?.flatten();
        let is_as_good =
            |least: &Probe| least.can_be_saved() == probe.can_be_saved() && self.goals.met_by(least).is_superset(gaps);
        Ok(match confirmed.filter(is_as_good) {
            Some(probe) => Chosen { probe, ..chosen },
            None => chosen,
        })
    }

    /// `sessions` has one set for each gap.
    fn if_it_shows(&self, input: &Case, chosen: &Chosen, sessions: &[Sessions]) -> Result<Option<Probe>> {
        let Some(assumes) = self.lab.assumptions(input) else { return Ok(None) };
        let solvers = chosen.gaps.iter().filter_map(|goal| if let Goal::Solver(at) = goal { Some(*at) } else { None });
        let summoned: Vec<usize> = solvers.collect();
        let hearing = Hearing { is_careful: false, is_large: false, summoned: &summoned, hears_all: false };
        let Some(mut probe) = self.lab.examine_quietly(input, assumes, hearing)? else { return Ok(None) };
        let met = self.goals.met_by(&probe);
        for (goal, sessions) in chosen.gaps.iter().zip(sessions) {
            let is_met = match goal {
                Goal::Mutant(who) => {
                    let kills = self.kills(&probe, [*who].into_iter(), sessions, false)?;
                    probe.kills.extend(kills.iter().cloned());
                    !kills.is_empty()
                }
                _ => met.contains(goal),
            };
            if !is_met {
                return Ok(None);
            }
        }
        Ok(Some(probe).filter(|probe| probe.can_be_saved() == chosen.probe.can_be_saved()))
    }

    /// What the input is like, what it does, and each of its traits together with the kind of its answer.
    pub fn traits(&self, probe: &Probe) -> Vec<u64> {
        let kinds = self.goals.kinds.of(probe);
        let traits = &probe.reading.traits;
        let with_answer = traits.iter().map(|traits| digest((traits, kinds.first())));
        let goals = self.goals.met_by(probe).into_iter().map(|goal| digest(format!("{goal:?}")));
        let size = digest(("size", probe.bytes.max(1).ilog2() / 2));
        let pattern = probe.pattern.iter().map(digest);
        traits.iter().copied().chain(with_answer).chain(goals).chain([size]).chain(pattern).collect()
    }

    /// So many further inputs, each as unlike those that are `taken` and each other as can be found.
    pub fn for_variety(&self, pool: &[Probe], taken: &[&Probe], count: usize) -> Result<Vec<Probe>> {
        let mut variety = Variety::default();
        taken.iter().for_each(|probe| variety.take(&self.traits(probe)));
        let known: BTreeSet<u64> = taken.iter().map(|probe| self.lab.supply.digest(&probe.case)).collect();
        let is_new = |probe: &&Probe| probe.can_be_saved() && !known.contains(&self.lab.supply.digest(&probe.case));
        let mut left: Vec<(&Probe, Vec<u64>)> =
            pool.iter().filter(is_new).map(|probe| (probe, self.traits(probe))).collect();
        left.iter().for_each(|(_, traits)| variety.offer(traits));
        let mut chosen = Vec::new();
        for _ in 0..count + MOST_ROUNDS {
            let wants_large = chosen.len() % LARGE_EVERY == LARGE_EVERY - 1;
            let worth =
                |&at: &usize| (left[at].0.is_small() != wants_large, variety.novelty(&left[at].1), usize::MAX - at);
            let Some(best) = (0..left.len()).max_by_key(worth).filter(|_| chosen.len() < count) else { break };
            let (probe, traits) = left.remove(best);
            if let Some(confirmed) = self.confirmed(probe)?.filter(Probe::can_be_saved) {
                variety.take(&traits);
                chosen.push(confirmed);
            }
        }
        Ok(chosen)
    }
}
