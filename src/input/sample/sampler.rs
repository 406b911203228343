//! Making valid values: afresh, or from edited ones.

use super::distribution::{Plan, Style};
use super::draw::{Draw, Hints, Recipe};
use super::pattern::Pattern;
use super::scale::{FEW_TESTS, MOST_TOKENS, Scale};
use super::sizes::{Size, sizes};
use super::{features, mutate, shrink};
use crate::input::model::Model;
use crate::input::model::constraint::{Comparison, Constraint, compared};
use crate::input::model::expr::{Datum, Expr, VarId};
use crate::input::model::shape::Role;
use crate::input::model::values::Values;
use crate::input::spec::Relation;
use crate::rng::Rng;

/// The share of extreme inputs that follow a pattern.
const PATTERN_SHARE: f64 = 0.25;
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
    /// Those that mean something for this input.
    pub patterns: Vec<Pattern>,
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
            loose_graphs: features::loose_graphs(&model, &sizes),
            is_count,
        };
        let has_tests = sizes.iter().any(|size| Scale { model: &model, sizes: &sizes }.counts_tests(size));
        let patterns = features::patterns(&model, &sizes, has_tests);
        Self { model, sizes, recipe, patterns }
    }

    fn scale(&self) -> Scale<'_> {
        Scale { model: &self.model, sizes: &self.sizes }
    }

    pub fn counts(&self) -> impl Iterator<Item = VarId> {
        self.scale().counts()
    }

    /// The least and the greatest size that make a difference. None if nothing in it is counted.
    pub fn size_range(&self) -> Option<(usize, usize)> {
        self.scale().size_range()
    }

    /// The largest size up to `wanted` whose inputs stay within so many tokens. None if not even the smallest does.
    pub fn size_within(&self, wanted: usize, tokens: usize) -> Option<usize> {
        self.scale().size_within(wanted, tokens)
    }

    /// Whether the limit on tokens, and no rule, keeps an input of this size from having all its counts at their bounds.
    pub fn is_cut_at(&self, size: usize) -> bool {
        let ties_counts = |comparison: &Comparison| {
            comparison.relation.is_order()
                && comparison.right.leaves().is_empty()
                && comparison.left.variable().is_none()
        };
        let fits = self.size_within(size, 2 * MOST_TOKENS).is_some_and(|fitting| fitting >= size);
        !fits && !self.recipe.comparisons.iter().any(ties_counts)
    }

    /// A new input, unless chance was against it.
    pub fn sample(&self, rng: &mut Rng, mut plan: Plan) -> Option<Values> {
        let size = plan.size as i128;
        let few = size.min(FEW_TESTS);
        let has_tests = self.model.shape.dims[1..].iter().any(|dim| dim.is_block);
        let ranges = match plan.style {
            Style::Pattern(pattern) => self.scale().for_pattern(pattern, plan.size),
            Style::Small | Style::Extreme | Style::Largest if has_tests && rng.chance(0.15) => {
                self.scale().capped(&self.model.ranges, few, size)
            }
            _ => self.scale().capped(&self.model.ranges, size, few),
        };
        if plan.style == Style::Extreme && rng.chance(PATTERN_SHARE) {
            plan.style = Style::Pattern(self.patterns[rng.below(self.patterns.len())]);
        }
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
        if self.model.reads_back_as_written() {
            let is_valid = self.model.broken(&values).next().is_none();
            return is_valid.then_some(values);
        }
        let mut input = self.model.write(&values);
        self.model.arrange_rows(&mut input);
        self.model.admit(&input)
    }

    /// Simpler valid inputs, the boldest first and always in the same order.
    ///
    /// It watches the time itself, since in a large input very many edits in a row can come to nothing.
    pub fn smaller<'a>(
        &'a self,
        values: &'a Values,
        has_time: &'a dyn Fn() -> bool,
    ) -> impl Iterator<Item = Values> + 'a {
        let weight = values.weight(&self.model.shape);
        let edited = shrink::edits(&self.model, &self.sizes, values)
            .take_while(move |_| has_time())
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
            Constraint::Compare(comparison) => {
                let leaves = comparison.leaves();
                let is_total_of_others =
                    |leaf: &&Expr| matches!(leaf, Expr::Total(total) if !total.body.variables().contains(&var));
                leaves.contains(&&Expr::Variable(var)) && leaves.iter().any(is_total_of_others)
            }
            Constraint::Member(member, ..) => *member == var,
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
    let is_order = |comparison: &&Comparison| {
        comparison.relation.is_order() && !comparison.left.leaves().is_empty() && !comparison.right.leaves().is_empty()
    };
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
