//! Making valid values: afresh, or from edited ones.

use super::draw::{Draw, Hints, Recipe};
use super::expr::{Datum, Expr, VarId};
use super::interval::Interval;
use super::model::Model;
use super::ranges::propagate;
use super::rule::{Comparison, Rule, compared};
use super::shape::Role;
use super::sizes::{Size, sizes};
use super::syntax::Relation;
use super::values::Values;
use super::wish::{Manner, Plan};
use super::{mutate, shrink};
use crate::rng::Rng;

/// The most numbers and characters that a generated input holds.
pub const MOST_TOKENS: usize = 5_000_000;
/// A few tests show state that is left over, and more only cost time.
const FEW_TESTS: i128 = 3;
/// What construction cannot ensure is left to chance, this many times.
const ATTEMPTS: usize = 20;
const MOST_SHORTCUTS: usize = 200;

pub struct Sampler {
    pub model: Model,
    sizes: Vec<Size>,
    recipe: Recipe,
}

impl Sampler {
    /// The `examples` lend their numbers.
    pub fn new(model: Model, examples: &[Values]) -> Self {
        let sizes = sizes(&model);
        let is_count: Vec<bool> =
            (0..model.ranges.len()).map(|var| sizes.iter().any(|size| size.vars.contains(&var))).collect();
        let familiar = |var: VarId| {
            examples.iter().flat_map(|values| &values.columns[var]).filter_map(Datum::number).take(64).collect()
        };
        let recipe = Recipe {
            order: order(&model, &is_count),
            comparisons: with_shortcuts(&model),
            familiar: (0..is_count.len()).map(familiar).collect(),
            is_count,
        };
        Self { model, sizes, recipe }
    }

    fn counts(&self) -> impl Iterator<Item = VarId> {
        self.sizes.iter().flat_map(|size| size.vars.iter().copied())
    }

    /// The least and the greatest size that make a difference. None if nothing in it is counted.
    pub fn size_range(&self) -> Option<(usize, usize)> {
        let ends = |end: fn(Interval) -> i128| {
            self.counts().map(move |var| end(self.model.ranges[var]).clamp(1, 1 << 40) as usize)
        };
        Some((ends(|range| range.low).min()?, ends(|range| range.high).max()?))
    }

    /// The ranges with every count held to `size`, and the number of tests to `tests`.
    fn capped(&self, size: i128, tests: i128) -> Vec<Interval> {
        let (shape, mut ranges) = (&self.model.shape, self.model.ranges.clone());
        for own in &self.sizes {
            let holds_counts = |dim| self.sizes.iter().any(|other| shape.is_within(other.owner, dim));
            let are_tests = own.dims.iter().any(|&dim| shape.dims[dim].is_block && holds_counts(dim));
            let mut tighter = ranges.clone();
            for &var in &own.vars {
                tighter[var].high = tighter[var].clamp(if are_tests { tests } else { size });
            }
            // A count that is tied to a larger one gives way.
            let least = own.vars.iter().map(|&var| tighter[var].high).max().unwrap_or(size);
            own.vars.iter().for_each(|&var| tighter[var].high = ranges[var].clamp(least));
            if propagate(&mut tighter, self.model.rules.iter()) {
                ranges = tighter;
            }
        }
        ranges
    }

    fn tokens(&self, ranges: &[Interval]) -> i128 {
        let shape = &self.model.shape;
        let most =
            |expr: &Expr| expr.range(&|leaf| Some(ranges[leaf.variable()?])).map_or(1, |range| range.high.max(1));
        let each = shape.variables.iter().filter(|variable| variable.role == Role::Written).map(|variable| {
            let letters = variable.length.map_or(1, |length| ranges[length].high.max(1));
            shape
                .lineage(variable.dim)
                .fold(letters, |product, dim| product.saturating_mul(most(&shape.dims[dim].count)))
        });
        each.fold(0, i128::saturating_add)
    }

    /// The largest size up to `wanted` whose inputs stay within `MOST_TOKENS`. None if not even the smallest does.
    pub fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        let fits = |size: usize| self.tokens(&self.capped(size as i128, FEW_TESTS)) <= MOST_TOKENS as i128;
        let (mut low, mut high) = (Some(1).filter(|&least| fits(least))?, wanted.max(1));
        while low < high {
            let middle = high - (high - low) / 2;
            (low, high) = if fits(middle) { (middle, high) } else { (low, middle - 1) };
        }
        Some(low)
    }

    /// A new input, unless chance was against it.
    pub fn sample(&self, rng: &mut Rng, plan: Plan) -> Option<Values> {
        let size = plan.size as i128;
        let many_tests = plan.manner != Manner::Plain
            && self.model.shape.dims[1..].iter().any(|dim| dim.is_block)
            && rng.chance(0.15);
        let ranges =
            if many_tests { self.capped(size.min(FEW_TESTS), size) } else { self.capped(size, size.min(FEW_TESTS)) };
        let attempts = if plan.size > 1000 { 3 } else { ATTEMPTS };
        (0..attempts)
            .find_map(|_| self.checked(Draw::new(&self.model, &self.recipe, rng, plan, ranges.clone(), None).all()?))
    }

    /// The valid values that are nearest to the hints, as far as those are easily found.
    fn repair(&self, rng: &mut Rng, hints: &Hints, size: usize) -> Option<Values> {
        let plan = Plan { size, manner: Manner::Modest };
        self.checked(Draw::new(&self.model, &self.recipe, rng, plan, self.model.ranges.clone(), Some(hints)).all()?)
    }

    /// They are written and read again, since a row can look like an end marker or like another alternative.
    fn checked(&self, values: Values) -> Option<Values> {
        self.model.admit(&self.model.write(&values))
    }

    /// Simpler valid inputs, the boldest first and always in the same order.
    pub fn smaller<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = Values> + 'a {
        let weight = values.weight(&self.model.shape);
        let repaired = shrink::edits(&self.model, &self.sizes, values)
            .filter_map(|hints| self.repair(&mut Rng::new(0), &hints, 1));
        // A repair can undo an edit, and only what is really lighter may count as progress.
        repaired.filter(move |smaller| smaller.weight(&self.model.shape) < weight)
    }

    /// A small random change that lets no count pass `size`.
    pub fn mutated(&self, rng: &mut Rng, values: &Values, size: usize) -> Option<Values> {
        let hints = mutate::edit(rng, &self.model.shape, &self.sizes, values, size);
        self.repair(rng, &hints, size).filter(|values| values.weight(&self.model.shape).0 <= 3 * MOST_TOKENS)
    }
}

/// Outer values come before inner ones, and counts before the rest. A value that depends on a
/// whole array waits for it.
fn order(model: &Model, is_count: &[bool]) -> Vec<VarId> {
    let waits = |var: VarId| {
        model.rules.iter().any(|rule| match rule {
            Rule::Compare(own) => {
                let leaves = own.leaves();
                let is_total_of_others =
                    |leaf: &&Expr| matches!(leaf, Expr::Total(total) if !total.body.variables().contains(&var));
                leaves.contains(&&Expr::Variable(var)) && leaves.iter().any(is_total_of_others)
            }
            Rule::Member(own, ..) => *own == var,
            _ => false,
        })
    };
    let mut order: Vec<VarId> = (0..is_count.len()).collect();
    order.sort_by_cached_key(|&var| {
        let variable = &model.shape.variables[var];
        (
            waits(var) && !is_count[var],
            model.shape.depth(variable.dim),
            variable.role != Role::Alternative,
            !is_count[var],
        )
    });
    order
}

/// Adds `l <= n` to `l <= r` and `r <= n`, so that `l` is drawn with room for `r`.
fn with_shortcuts(model: &Model) -> Vec<Comparison> {
    let mut all: Vec<Comparison> = model.rules.iter().filter_map(Rule::comparison).cloned().collect();
    let is_order =
        |own: &&Comparison| own.relation.is_order() && !own.left.leaves().is_empty() && !own.right.leaves().is_empty();
    let steps: Vec<Comparison> = all.iter().filter(is_order).cloned().collect();
    let (mut next, most) = (0, all.len() + MOST_SHORTCUTS);
    while let Some(first) = all.get(next).cloned().filter(|_| all.len() < most) {
        for second in steps.iter().filter(|second| is_order(&&first) && first.right == second.left) {
            let left = first.left.clone().plus((first.relation == Relation::Below).into());
            if let Ok(Rule::Compare(shortcut)) = compared(&model.shape, left, second.relation, second.right.clone())
                && !all.iter().any(|known| known.left == shortcut.left && known.right == shortcut.right)
            {
                all.push(shortcut);
            }
        }
        next += 1;
    }
    all
}
