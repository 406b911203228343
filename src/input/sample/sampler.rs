//! Making valid values: afresh, or from edited ones.

use super::distribution::{Plan, Style};
use super::draw::{Draw, Hints, Recipe};
use super::sizes::{Size, sizes};
use super::{mutate, shrink};
use crate::input::model::Model;
use crate::input::model::constraint::{Comparison, Constraint, compared};
use crate::input::model::expr::{Datum, Expr, VarId};
use crate::input::model::interval::Interval;
use crate::input::model::ranges::propagate;
use crate::input::model::shape::Role;
use crate::input::model::values::Values;
use crate::input::spec::Relation;
use crate::rng::Rng;

/// The most numbers and characters that a generated input holds.
pub const MOST_TOKENS: usize = 5_000_000;
/// A few tests show state that is left over, and more only cost time.
const FEW_TESTS: i128 = 3;
/// What construction cannot ensure is left to chance, this many times.
const ATTEMPTS: usize = 20;
/// How many new inputs are tried when no edit makes a failure smaller, and up to which size.
const REDRAWS: u64 = 600;
const LARGEST_REDRAWN: usize = 12;
/// Up to this weight, every two positions are tried out together.
const HEAVIEST_PAIRED: usize = 32;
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
        let shape = &self.model.shape;
        let mut ranges = self.model.ranges.clone();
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
            if propagate(&mut tighter, self.model.constraints.iter()) {
                ranges = tighter;
            }
        }
        ranges
    }

    fn tokens(&self, ranges: &[Interval]) -> i128 {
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

    /// The largest size up to `wanted` whose inputs stay within `MOST_TOKENS`. None if not even the smallest does.
    pub fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        let fits = |size: usize| self.tokens(&self.capped(size as i128, FEW_TESTS)) <= MOST_TOKENS as i128;
        let mut low = Some(1).filter(|&least| fits(least))?;
        let mut high = wanted.max(1);
        while low < high {
            let middle = high - (high - low) / 2;
            (low, high) = if fits(middle) { (middle, high) } else { (low, middle - 1) };
        }
        Some(low)
    }

    /// A new input, unless chance was against it.
    pub fn sample(&self, rng: &mut Rng, plan: Plan) -> Option<Values> {
        let size = plan.size as i128;
        let many_tests = matches!(plan.style, Style::Small | Style::Extreme | Style::Largest)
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
        let plan = Plan { size, style: Style::Small };
        self.checked(Draw::new(&self.model, &self.recipe, rng, plan, self.model.ranges.clone(), Some(hints)).all()?)
    }

    /// They are written and read again, since a row can look like an end marker or like another alternative.
    fn checked(&self, values: Values) -> Option<Values> {
        let mut input = self.model.write(&values);
        self.model.arrange_rows(&mut input);
        self.model.admit(&input)
    }

    /// Simpler valid inputs, the boldest first and always in the same order.
    pub fn smaller<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = Values> + 'a {
        let weight = values.weight(&self.model.shape);
        let edited = shrink::edits(&self.model, &self.sizes, values)
            .filter_map(|hints| self.repair(&mut Rng::new(0), &hints, 1))
            .chain(self.without_two(values));
        // A repair can undo an edit, and only what is really lighter may count as progress.
        let lighter = edited.filter(move |smaller| smaller.weight(&self.model.shape) < weight);
        lighter.chain(self.redrawn(values).filter(move |smaller| smaller.weight(&self.model.shape).0 < weight.0))
    }

    /// Some elements can go only together, as a bracket and its partner do.
    fn without_two<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = Values> + 'a {
        let without_one = move |values: &Values| {
            let removals = shrink::single_removals(&self.model, &self.sizes, values);
            removals.into_iter().filter_map(move |hints| self.repair(&mut Rng::new(0), &hints, 1))
        };
        let light = std::iter::once(values).filter(|values| values.weight(&self.model.shape).0 <= HEAVIEST_PAIRED);
        light.flat_map(without_one).flat_map(move |shorter| without_one(&shorter))
    }

    /// New inputs of nearly this one's size. Some failures need other values before they can do with fewer.
    fn redrawn<'a>(&'a self, values: &Values) -> impl Iterator<Item = Values> + 'a {
        let counts = self.counts().flat_map(|var| &values.columns[var]).filter_map(Datum::number);
        let size = counts.max().unwrap_or(0) as usize;
        let draws = if (2..=LARGEST_REDRAWN).contains(&size) { REDRAWS } else { 0 };
        (0..draws).filter_map(move |seed| {
            let mut rng = Rng::new(seed);
            let style = [Style::Small, Style::Small, Style::Extreme][rng.below(3)];
            let size = rng.between(size / 2, size);
            self.sample(&mut rng, Plan { size, style })
        })
    }

    /// The same, with no fixed upper bound on any count.
    pub fn unbounded(&self) -> Self {
        Self::new(self.model.without_ceilings(&self.counts().collect::<Vec<_>>()), &[])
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
        model.constraints.iter().any(|constraint| match constraint {
            Constraint::Compare(own) => {
                let leaves = own.leaves();
                let is_total_of_others =
                    |leaf: &&Expr| matches!(leaf, Expr::Total(total) if !total.body.variables().contains(&var));
                leaves.contains(&&Expr::Variable(var)) && leaves.iter().any(is_total_of_others)
            }
            Constraint::Member(own, ..) => *own == var,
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
    let mut all: Vec<Comparison> = model.constraints.iter().filter_map(Constraint::comparison).cloned().collect();
    let is_order =
        |own: &&Comparison| own.relation.is_order() && !own.left.leaves().is_empty() && !own.right.leaves().is_empty();
    let steps: Vec<Comparison> = all.iter().filter(is_order).cloned().collect();
    let mut next = 0;
    let most = all.len() + MOST_SHORTCUTS;
    while let Some(first) = all.get(next).cloned().filter(|_| all.len() < most) {
        for second in steps.iter().filter(|second| is_order(&&first) && first.right == second.left) {
            let left = first.left.clone().plus((first.relation == Relation::Below).into());
            if let Ok(Constraint::Compare(shortcut)) =
                compared(&model.shape, left, second.relation, second.right.clone())
                && !all.iter().any(|known| known.left == shortcut.left && known.right == shortcut.right)
            {
                all.push(shortcut);
            }
        }
        next += 1;
    }
    all
}
