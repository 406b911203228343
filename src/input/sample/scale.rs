//! How far the counts of an input go, for a size and within the limit on its tokens.

use super::features;
use super::pattern::{GraphShape, Pattern};
use super::sizes::Size;
use crate::input::model::Model;
use crate::input::model::constraint::Constraint;
use crate::input::model::expr::{Expr, Fold, VarId};
use crate::input::model::interval::Interval;
use crate::input::model::ranges::propagate;
use crate::input::model::shape::{ROOT, Role};

/// The most numbers and characters that a generated input holds.
pub const MOST_TOKENS: usize = 5_000_000;
/// Where nothing bounds the sum over all tests, they go on up to this. Setters seldom make each of many tests large.
const TOKENS_OF_ALL_TESTS: i128 = 1_000_000;
/// A few tests show state that is left over, and more only cost time.
pub const FEW_TESTS: i128 = 3;
const SIZE_OF_A_SMALL_TEST: i128 = 10;

#[derive(Clone, Copy)]
pub struct Scale<'a> {
    pub model: &'a Model,
    pub sizes: &'a [Size],
}

/// The largest number from 1 to `most` that fits. None if 1 does not.
fn largest(most: i128, fits: impl Fn(i128) -> bool) -> Option<i128> {
    let mut low = Some(1).filter(|&least| fits(least))?;
    let mut high = most.max(1);
    while low < high {
        let middle = high - (high - low) / 2;
        (low, high) = if fits(middle) { (middle, high) } else { (low, middle - 1) };
    }
    Some(low)
}

impl<'a> Scale<'a> {
    pub fn counts(self) -> impl Iterator<Item = VarId> + 'a {
        self.sizes.iter().flat_map(|size| size.vars.iter().copied())
    }

    /// The least and the greatest size that make a difference. None if nothing is counted.
    pub fn size_range(self) -> Option<(usize, usize)> {
        let ends = |end: fn(Interval) -> i128| {
            self.counts().map(move |var| end(self.model.ranges[var]).clamp(1, 1 << 40) as usize)
        };
        Some((ends(|range| range.low).min()?, ends(|range| range.high).max()?))
    }

    /// Whether it counts tests that have counts of their own.
    pub fn counts_tests(self, size: &Size) -> bool {
        let shape = &self.model.shape;
        let holds_counts = |dim| self.sizes.iter().any(|other| shape.is_within(other.owner, dim));
        size.dims.iter().any(|&dim| shape.dims[dim].is_block && holds_counts(dim))
    }

    /// These ranges with every count held to `size`, and the number of tests to `tests`.
    pub fn capped(self, start: &[Interval], size: i128, tests: i128) -> Vec<Interval> {
        let mut ranges = start.to_vec();
        for group in self.sizes {
            let mut tighter = ranges.clone();
            for &var in &group.vars {
                tighter[var].high = tighter[var].clamp(if self.counts_tests(group) { tests } else { size });
            }
            // A count that is tied to a larger one gives way.
            let least = group.vars.iter().map(|&var| tighter[var].high).max().unwrap_or(size);
            group.vars.iter().for_each(|&var| tighter[var].high = ranges[var].clamp(least));
            if propagate(&mut tighter, self.model.constraints.iter()) {
                ranges = tighter;
            }
        }
        ranges
    }

    fn tokens(self, ranges: &[Interval]) -> i128 {
        let shape = &self.model.shape;
        let longest = self.counts().map(|var| ranges[var].high).max().unwrap_or(0);
        let range_of = |leaf: &Expr| Some(leaf.variable().map_or(Interval::new(0, longest), |var| ranges[var]));
        let most = |expr: &Expr| expr.range(&range_of).map_or(1, |range| range.high.max(1));
        let each = shape.variables.iter().filter(|variable| variable.role == Role::Written).map(|variable| {
            let letters = variable.length.map_or(1, |length| ranges[length].high.max(1));
            shape
                .lineage(variable.dim)
                .fold(letters, |product, dim| product.saturating_mul(most(&shape.dims[dim].count)))
        });
        each.fold(0, i128::saturating_add)
    }

    /// The largest size up to `wanted` whose inputs stay within so many tokens. None if not even the smallest does.
    pub fn size_within(self, wanted: usize, tokens: usize) -> Option<usize> {
        let fits = |size| self.tokens(&self.capped(&self.model.ranges, size, FEW_TESTS)) <= tokens as i128;
        largest(wanted as i128, fits).map(|size| size as usize)
    }

    /// The ranges for an input in this pattern, which is as large as `size` and the limit on tokens allow.
    pub fn for_pattern(self, pattern: Pattern, size: usize) -> Vec<Interval> {
        let is_at_bound = self.size_range().is_none_or(|(_, bound)| size >= bound);
        let start = self.start_of(pattern, size as i128);
        let is_many = pattern == Pattern::ManyTests;
        let wanted = if is_many { SIZE_OF_A_SMALL_TEST.min(size as i128) } else { size as i128 };
        let each =
            largest(wanted, |size| self.tokens(&self.capped(&start, size, 1)) <= MOST_TOKENS as i128).unwrap_or(1);
        let one = self.capped(&start, each, 1);
        // Small tests can make room for each other, down to their minimum.
        let counted = if is_many { one.iter().map(|range| Interval::point(range.low)).collect() } else { one.clone() };
        let most_tests = match self.tests_that_fill_a_sum(&counted) {
            room if is_many => room.map_or(size as i128, |tests| tests.min(size as i128)),
            Some(tests) if is_at_bound => {
                return self.capped(&start, each, tests.min(MOST_TOKENS as i128 / self.tokens(&one).max(1)));
            }
            None if is_at_bound => size as i128,
            _ => 1,
        };
        self.capped(&start, each, most_tests.min(TOKENS_OF_ALL_TESTS / self.tokens(&one).max(1)))
    }

    /// Some patterns keep one count low.
    fn start_of(self, pattern: Pattern, size: i128) -> Vec<Interval> {
        let shape = &self.model.shape;
        let mut ranges = self.model.ranges.clone();
        let loose = features::loose_graphs(self.model, self.sizes);
        match pattern {
            Pattern::OnlyLowest(var) if self.counts().any(|count| count == var) => {
                ranges[var].high = ranges[var].clamp(1)
            }
            Pattern::Graph(GraphShape::Dense) => {
                for graph in features::graphs(self.model).chain(&loose) {
                    let edges = shape.dims[shape.variables[graph.ends[0]].dim].count.variable();
                    if let Some((vertices, edges)) = graph.vertices.as_ref().and_then(Expr::variable).zip(edges) {
                        ranges[vertices].high =
                            ranges[vertices].clamp((2 * ranges[edges].high.clamp(0, size)).isqrt() + 1);
                    }
                }
            }
            _ => {}
        }
        if propagate(&mut ranges, self.model.constraints.iter()) { ranges } else { self.model.ranges.clone() }
    }

    /// How many tests at the top of these ranges a bound on their sum has room for, if there is one.
    fn tests_that_fill_a_sum(self, ranges: &[Interval]) -> Option<i128> {
        let range_of = |leaf: &Expr| Some(leaf.variable().map_or(Interval::ANY, |var| ranges[var]));
        let comparisons = self.model.constraints.iter().filter_map(Constraint::comparison);
        let rooms = comparisons.filter_map(|comparison| match (&comparison.left, &comparison.right) {
            (Expr::Total(total), Expr::Constant(bound)) if total.fold == Fold::Sum && total.within == ROOT => {
                Some(bound / total.body.range(&range_of)?.high.max(1))
            }
            _ => None,
        });
        rooms.min()
    }
}
