//! Choosing among inputs by what each of them does. Nothing here runs anything.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::goal::Goal;

/// One input that may be chosen.
pub struct Offer {
    pub goals: BTreeSet<Goal>,
    /// An input of a later tier is taken only for what no input of an earlier one does.
    pub tier: usize,
    pub bytes: usize,
}

/// A place among the offers, with the goals that it is chosen for.
pub type Pick = (usize, BTreeSet<Goal>);

/// Few inputs that together meet every goal that is not `met` already. The weightiest comes first.
pub fn fewest(offers: &[Offer], met: &BTreeSet<Goal>) -> Vec<Pick> {
    let mut chosen: Vec<usize> = Vec::new();
    let mut covered = met.clone();
    loop {
        let worth = |&at: &usize| {
            let new: Vec<&Goal> = offers[at].goals.difference(&covered).collect();
            let solvers = new.iter().filter(|goal| matches!(goal, Goal::Solver(_))).count();
            (!new.is_empty(), Reverse(offers[at].tier), solvers, new.len(), Reverse((offers[at].bytes, at)))
        };
        let Some(best) = (0..offers.len()).max_by_key(worth).filter(|best| worth(best).0) else { break };
        covered.extend(offers[best].goals.iter().cloned());
        chosen.push(best);
    }
    // Later choices can make an earlier one needless.
    for place in (0..chosen.len()).rev() {
        let offer = &offers[chosen[place]];
        let others = || chosen.iter().filter(|&&at| at != chosen[place] && offers[at].tier <= offer.tier);
        let is_met_elsewhere = |goal: &Goal| met.contains(goal) || others().any(|&at| offers[at].goals.contains(goal));
        if offer.goals.iter().all(is_met_elsewhere) {
            chosen.remove(place);
        }
    }
    let mut covered = met.clone();
    let mut picks: Vec<Pick> = Vec::new();
    for at in chosen {
        picks.push((at, offers[at].goals.difference(&covered).cloned().collect()));
        covered.extend(offers[at].goals.iter().cloned());
    }
    picks.sort_by_key(|(_, goals)| match goals.first() {
        Some(Goal::Solver(_)) => 0,
        Some(Goal::Bound(..) | Goal::Answer(_)) => 1,
        _ => 2,
    });
    picks
}

/// Tells which further input is least like those that are taken.
#[derive(Default)]
pub struct Variety {
    /// For each trait, how many of the inputs on offer have it, and how many of those that are taken.
    offered: HashMap<u64, u32>,
    taken: HashMap<u64, u32>,
}

impl Variety {
    pub fn offer(&mut self, traits: &[u64]) {
        traits.iter().for_each(|feature| *self.offered.entry(*feature).or_default() += 1);
    }

    pub fn take(&mut self, traits: &[u64]) {
        traits.iter().for_each(|feature| *self.taken.entry(*feature).or_default() += 1);
    }

    /// A rare trait is worth more, since chance would not bring it. Each is worth less every time that it is taken.
    pub fn novelty(&self, traits: &[u64]) -> u64 {
        let worth = |feature: &u64| {
            let offered = u64::from(*self.offered.get(feature).unwrap_or(&1));
            let taken = u64::from(*self.taken.get(feature).unwrap_or(&0));
            ((1 << 40) / offered).isqrt() / (1 + taken).pow(2)
        };
        traits.iter().map(worth).sum()
    }
}

/// The places of the sets that can go, all together, with nothing lost. The later of two equal ones goes.
pub fn needless(sets: &[Vec<u64>], may_go: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut holders: HashMap<u64, usize> = HashMap::new();
    sets.iter().flatten().for_each(|member| *holders.entry(*member).or_default() += 1);
    let mut gone = Vec::new();
    for at in (0..sets.len()).rev().filter(|&at| may_go(at)) {
        if sets[at].iter().all(|member| holders[member] > 1) {
            sets[at].iter().for_each(|member| *holders.entry(*member).or_default() -= 1);
            gone.push(at);
        }
    }
    gone.reverse();
    gone
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn offer(solvers: &[usize], tier: usize, bytes: usize) -> Offer {
        Offer { goals: solvers.iter().copied().map(Goal::Solver).collect(), tier, bytes }
    }

    fn places(offers: &[Offer]) -> Vec<usize> {
        fewest(offers, &BTreeSet::new()).into_iter().map(|(at, _)| at).collect()
    }

    #[test]
    fn a_choice_that_later_ones_make_needless_is_taken_back() {
        assert_eq!(places(&[offer(&[2, 3, 4, 5], 0, 1), offer(&[1, 2, 3], 0, 1), offer(&[4, 5, 6], 0, 1)]), [1, 2]);
    }

    #[test]
    fn a_small_input_shows_whatever_it_can() {
        assert_eq!(places(&[offer(&[1, 2], 1, 9000), offer(&[1], 0, 20), offer(&[1], 0, 10)]), [2, 0]);
    }

    #[test]
    fn every_open_goal_is_given_to_just_one_pick() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            let mut some = || (0..rng.below(5)).map(|_| rng.below(12)).collect::<Vec<_>>();
            let met = offer(&some(), 0, 0).goals;
            let offers: Vec<Offer> = (0..15).map(|at| offer(&some(), at % 3, at)).collect();
            let picks = fewest(&offers, &met);
            assert!(picks.iter().all(|(at, goals)| !goals.is_empty() && goals.is_subset(&offers[*at].goals)));
            let mut given: Vec<&Goal> = picks.iter().flat_map(|(_, goals)| goals).collect();
            given.sort();
            let open: BTreeSet<&Goal> = offers.iter().flat_map(|offer| offer.goals.difference(&met)).collect();
            assert_eq!(given, open.into_iter().collect::<Vec<_>>());
        }
    }

    #[test]
    fn of_two_equal_sets_only_one_is_needless() {
        assert_eq!(needless(&[vec![1], vec![1, 2], vec![1, 2], vec![3]], |at| at != 0), [2]);
    }
}
