//! From blocks of paired samples to an estimate with its interval.

use crate::results::Outcome;

/// The numbers of blocks at which the interval is looked at, and the rank of its ends among them.
///
/// Each block falls below the true median with a chance of one half, whatever the noise. So the
/// ends of rank k miss it only if fewer than k of n coin tosses fall on one side (the sign test):
/// 2·Σ C(n, i) / 2ⁿ over i < k, which is 0.20%, 0.26% and 0.22%. The three add up to under 1%, and
/// each rank is the highest that keeps its look within a third of that.
pub const LOOKS: [(usize, usize); 3] = [(10, 1), (20, 4), (40, 11)];

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len().checked_sub(1)? / 2)? + values[values.len() / 2]) / 2.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub ratio: f64,
    /// Absent before the first look.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// `blocks` holds each block's log ratio, in the order measured. Those after the last look do not count.
    pub fn of(blocks: &[f64]) -> Option<Self> {
        let look = LOOKS.iter().rfind(|(count, _)| *count <= blocks.len());
        let mut used = blocks[..look.map_or(blocks.len(), |(count, _)| *count)].to_vec();
        used.sort_by(f64::total_cmp);
        let interval = look.map(|(count, rank)| (used[rank - 1].exp(), used[count - rank].exp()));
        Some(Self { ratio: median(used)?.exp(), interval })
    }
}

/// What a comparison is meant to find out.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// Ratios from `.0` to `.1` count as the same.
    pub same: (f64, f64),
    /// Whether being slower fails the run, and so must be confirmed.
    pub gate: bool,
}

impl Question {
    pub fn within(margin: f64, gate: bool) -> Self {
        Self { same: (1.0 / (1.0 + margin), 1.0 + margin), gate }
    }

    pub fn at_least(times_faster: f64) -> Self {
        Self { same: (1.0 / times_faster, 1.0 / times_faster), gate: true }
    }

    pub fn outcome(&self, estimate: Option<Estimate>) -> Outcome {
        match estimate.and_then(|estimate| estimate.interval) {
            Some((low, _)) if low > self.same.1 => Outcome::Slower,
            Some((_, high)) if high < self.same.0 => Outcome::Faster,
            Some((low, high)) if low >= self.same.0 && high <= self.same.1 => Outcome::Same,
            _ => Outcome::Inconclusive,
        }
    }

    /// A gate asks only about slowdowns, so an interval that rules one out has answered it.
    pub fn is_open(&self, estimate: Option<Estimate>) -> bool {
        let not_slower = estimate.and_then(|estimate| estimate.interval).is_some_and(|(_, high)| high <= self.same.1);
        self.outcome(estimate) == Outcome::Inconclusive && !(self.gate && not_slower)
    }
}

/// The slope of log time over log size. Fixed costs flatten the small sizes, so only the larger half counts.
pub fn growth_exponent(points: &[(usize, u64)]) -> Option<f64> {
    let larger = &points[(points.len() / 2).min(points.len().checked_sub(2)?)..];
    let logs: Vec<(f64, f64)> =
        larger.iter().map(|&(size, time)| ((size as f64).ln(), (time.max(1) as f64).ln())).collect();
    let mean = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    Some(
        logs.iter().map(|(x, y)| (x - mean) * y).sum::<f64>()
            / logs.iter().map(|(x, _)| (x - mean).powi(2)).sum::<f64>(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_comes_from_the_stated_ranks_at_the_last_look() {
        let interval = |count: u32| {
            let blocks: Vec<f64> = (1..=count).map(|n| f64::from(n).ln()).collect();
            Estimate::of(&blocks).unwrap().interval.map(|(low, high)| (low.round(), high.round()))
        };
        assert_eq!(
            [9, 10, 19, 20, 40].map(interval),
            [None, Some((1.0, 10.0)), Some((1.0, 10.0)), Some((4.0, 17.0)), Some((11.0, 30.0))]
        );
    }

    #[test]
    fn each_rank_is_the_highest_within_its_share_of_one_percent() {
        let miss = |count: usize, rank: usize| {
            let ways = |heads: usize| (0..heads).map(|at| (count - at) as f64 / (at + 1) as f64).product::<f64>();
            2.0 * (0..rank).map(ways).sum::<f64>() / 2f64.powi(count as i32)
        };
        let share = 0.01 / LOOKS.len() as f64;
        for (count, rank) in LOOKS {
            assert!(miss(count, rank) < share && miss(count, rank + 1) > share, "{count}");
        }
    }

    #[test]
    fn an_outcome_needs_the_whole_interval() {
        let outcome =
            |interval| Question::within(0.05, false).outcome(Some(Estimate { ratio: 1.0, interval: Some(interval) }));
        let outcomes = [(1.06, 1.2), (1.04, 1.2), (0.97, 1.04), (0.9, 1.0), (0.5, 0.9)].map(outcome);
        assert_eq!(
            outcomes,
            [Outcome::Slower, Outcome::Inconclusive, Outcome::Same, Outcome::Inconclusive, Outcome::Faster]
        );
    }

    #[test]
    fn growth_is_fitted_past_a_fixed_cost() {
        let points = [10, 100, 1000, 10_000].map(|size| (size, 5000 + (size * size) as u64));
        assert!((growth_exponent(&points).unwrap() - 2.0).abs() < 0.01);
        assert_eq!(growth_exponent(&points[..1]), None);
    }
}
