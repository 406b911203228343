//! Giving each variable its values in turn. A value starts as a wish, which is a hint or a random
//! one, and is then moved to the nearest that the constraints allow, given all that came before.

use std::ops::Range;

use super::distribution::{self, Numbers, Plan, Style, Texts};
use super::edges::Edges;
use super::fit::Fit;
use super::pattern::{GraphShape, Pattern};
use super::{features, following};
use crate::input::model::Model;
use crate::input::model::constraint::{Comparison, Constraint};
use crate::input::model::expr::{Datum, DimId, Expr, VarId};
use crate::input::model::graph::Graph;
use crate::input::model::interval::Interval;
use crate::input::model::nodes;
use crate::input::model::ranges::propagate;
use crate::input::model::shape::{ROOT, Role, ValueKind};
use crate::input::model::values::{Evaluator, Place, Values};
use crate::input::spec::SCALE;
use crate::rng::Rng;

/// Rows and letters, beyond which a draw is given up. Sizes are chosen to stay below it.
const BUDGET: i128 = 20_000_000;

/// What is worked out once for all draws from a model.
pub struct Recipe {
    pub order: Vec<VarId>,
    pub comparisons: Vec<Comparison>,
    pub is_count: Vec<bool>,
    /// Each variable's numbers in the examples.
    pub familiar: Vec<Vec<i128>>,
    /// Columns that are drawn as edges only where a pattern asks for a graph.
    pub loose_graphs: Vec<Graph>,
}

/// Edited values to stay near to. An absent one is drawn afresh.
#[derive(Clone)]
pub struct Hints {
    pub values: Values,
    /// For each dimension, the rows to leave out. It may be shorter than the rows.
    pub dropped: Vec<Vec<bool>>,
}

impl Hints {
    pub fn of(values: &Values) -> Self {
        Self { values: values.clone(), dropped: vec![Vec::new(); values.rows.len()] }
    }

    pub fn drop_row(&mut self, dim: DimId, row: usize) {
        self.dropped[dim].resize(self.values.count(dim), false);
        self.dropped[dim][row] = true;
    }
}

pub struct Draw<'a> {
    model: &'a Model,
    recipe: &'a Recipe,
    rng: &'a mut Rng,
    plan: Plan,
    hints: Option<&'a Hints>,
    ranges: Vec<Interval>,
    is_drawn: Vec<bool>,
    values: Values,
    /// For each dimension that has its rows, the row of the hints that each stands for. Without hints, these are empty.
    sources: Vec<Option<Vec<Option<usize>>>>,
    /// Wishes that were made together with another variable's.
    planned: Vec<Vec<Datum>>,
    budget: i128,
}

impl<'a> Draw<'a> {
    pub fn new(
        model: &'a Model,
        recipe: &'a Recipe,
        rng: &'a mut Rng,
        plan: Plan,
        ranges: Vec<Interval>,
        hints: Option<&'a Hints>,
    ) -> Self {
        let mut sources = vec![None; model.shape.dims.len()];
        sources[ROOT] = Some(vec![Some(0)]);
        let is_drawn = vec![false; ranges.len()];
        let planned = vec![Vec::new(); ranges.len()];
        let values = Values::new(&model.shape);
        Self { model, recipe, rng, plan, hints, ranges, is_drawn, values, sources, planned, budget: BUDGET }
    }

    /// None if it ran into a corner. Otherwise the values are very likely valid.
    pub fn all(mut self) -> Option<Values> {
        for &var in &self.recipe.order {
            self.expand(self.model.shape.variables[var].dim)?;
            self.variable(var)?;
        }
        (0..self.model.shape.dims.len()).try_for_each(|dim| self.expand(dim))?;
        Some(self.values)
    }

    fn pending(&self) -> Vec<Option<Interval>> {
        self.ranges.iter().zip(&self.is_drawn).map(|(range, drawn)| (!drawn).then_some(*range)).collect()
    }

    /// Gives a dimension its rows.
    fn expand(&mut self, dim: DimId) -> Option<()> {
        if self.sources[dim].is_some() {
            return Some(());
        }
        let dimension = &self.model.shape.dims[dim];
        self.expand(dimension.parent)?;
        let mut sources = Vec::new();
        for row in 0..self.values.count(dimension.parent) {
            let count = Evaluator::new(&self.model.shape, &self.values, &[]).list_length(dim, row);
            self.budget = Some(self.budget - count).filter(|&left| left >= 0 && count >= 0)?;
            self.values.rows[dim].add_list(count as usize);
            if self.hints.is_none() {
                continue;
            }
            let hinted = self.hints.zip(self.sources[dimension.parent].as_ref()?[row]).into_iter().flat_map(
                |(hints, parent)| {
                    hints.values.rows[dim].list(parent).filter(|&old| hints.dropped[dim].get(old) != Some(&true))
                },
            );
            sources.extend(hinted.map(Some).chain(std::iter::repeat(None)).take(count as usize));
        }
        self.sources[dim] = Some(sources);
        Some(())
    }

    fn variable(&mut self, var: VarId) -> Option<()> {
        let model = self.model;
        let recipe = self.recipe;
        let pending = self.pending();
        let variable = &model.shape.variables[var];
        let is_there = |row: &usize| {
            variable.only_in.as_ref().is_none_or(|(chooser, choice)| {
                // An array's elements have rows of their own, below the line that made the choice.
                let place = Place { dim: variable.dim, row: *row };
                let line = self.values.row_in(&model.shape, model.shape.variables[*chooser].dim, place);
                line.and_then(|line| self.values.get(*chooser, line).number())
                    .is_some_and(|taken| choice.contains(&taken))
            })
        };
        let rows: Vec<usize> = (0..self.values.count(variable.dim)).filter(is_there).collect();
        let values = std::mem::replace(&mut self.values, Values::new(&model.shape));
        let fit = Fit::new(
            model,
            &recipe.comparisons,
            Evaluator::new(&model.shape, &values, &pending),
            var,
            self.ranges[var],
        );
        let wishes = self.wishes(&fit, &values, &rows)?;
        let column = fit.column(self.rng, wishes)?;
        self.values = values;
        self.store(var, column);
        Some(())
    }

    /// One for each row of the variable's dimension. Those not among `rows` are absent.
    fn wishes(&mut self, fit: &Fit, values: &Values, rows: &[usize]) -> Option<Vec<Datum>> {
        let model = self.model;
        let var = fit.var;
        let variable = &model.shape.variables[var];
        let lists = values.groups(&model.shape, model.shape.dims[variable.dim].parent, variable.dim);
        if self.hints.is_none() {
            self.plan_graph(fit, values, &lists, rows);
        }
        if self.hints.is_none() && variable.role == Role::Depth {
            let style = self.plan.style;
            let trees = lists.iter().flat_map(|list| match style.pattern() {
                Some(Pattern::Graph(GraphShape::Chain)) => (0..list.len() as i128).collect(),
                Some(Pattern::Graph(_)) => nodes::complete(list.len()),
                _ => nodes::depths(self.rng, list.len(), style.is_uniform()),
            });
            return Some(trees.map(Datum::Number).collect());
        }
        if let Some(pattern) = self.plan.style.pattern()
            && self.planned[var].is_empty()
            && !self.recipe.is_count[var]
            && let Some(wishes) = following::wishes(pattern, model, fit, rows, self.rng)
        {
            return Some(wishes);
        }
        let mut wishes = std::mem::take(&mut self.planned[var]);
        let is_planned = !wishes.is_empty();
        wishes.resize(values.count(variable.dim), Datum::Absent);
        let others = || {
            (0..self.is_drawn.len())
                .filter(|&other| self.is_drawn[other] && model.shape.variables[other].kind == variable.kind)
                .filter(|&other| model.shape.variables[other].role != Role::Depth)
                .flat_map(|other| values.columns[other].iter().take(8))
        };
        let familiar: Vec<i128> =
            self.recipe.familiar[var].iter().copied().chain(others().filter_map(Datum::number)).collect();
        let other_texts = others()
            .filter_map(Datum::text)
            .filter(|text| text.len() < 1000)
            .map(|text| text.chars().collect())
            .collect();
        let unit = if matches!(variable.kind, ValueKind::Decimal(_)) { SCALE } else { 1 };
        let mut numbers = Numbers::new(self.rng, self.plan, unit, fit.step.0, &familiar);
        let mut texts = Texts::new(self.rng, self.plan, &fit.spelling.alphabet, other_texts);
        for &row in rows.iter().filter(|_| !is_planned) {
            let source = self.sources[variable.dim].as_ref()?.get(row).copied().flatten();
            let hint = self.hints.zip(source).map(|(hints, row)| hints.values.get(var, row));
            let length = variable.length.and_then(|length| values.get(length, row).number());
            self.budget = Some(self.budget - length.unwrap_or(0)).filter(|&left| left >= 0)?;
            wishes[row] = match hint {
                Some(hint) if *hint != Datum::Absent || variable.nullable => hint.clone(),
                _ if variable.nullable && self.rng.chance(0.2) => Datum::Absent,
                _ if variable.kind == ValueKind::Text => {
                    Datum::Text(texts.next(self.rng, length.unwrap_or(0) as usize))
                }
                _ if self.hints.is_some() && self.recipe.is_count[var] => Datum::Number(0),
                _ if self.recipe.is_count[var] => {
                    Datum::Number(distribution::count(self.rng, self.plan, fit.range_at(row)))
                }
                _ if variable.role == Role::Alternative => {
                    Datum::Number(distribution::within(self.rng, fit.range_at(row)))
                }
                _ => Datum::Number(numbers.next(self.rng, fit.range_at(row))),
            };
        }
        if self.hints.is_none() && !is_planned && rows.len() == wishes.len() && variable.kind != ValueKind::Text {
            lists.into_iter().for_each(|list| distribution::arrange(self.rng, self.plan, &mut wishes[list]));
        }
        Some(wishes)
    }

    /// If the variable is the first end of a graph's edges to be drawn, wishes for both ends.
    fn plan_graph(&mut self, fit: &Fit, values: &Values, lists: &[Range<usize>], rows: &[usize]) {
        let model = self.model;
        let shape = if let Style::Pattern(Pattern::Graph(shape)) = self.plan.style { Some(shape) } else { None };
        let graphs: Vec<&Graph> = features::graphs(model)
            .chain(self.recipe.loose_graphs.iter().filter(|_| shape.is_some()))
            .filter(|graph| graph.ends.contains(&fit.var) && graph.ends.iter().all(|&end| !self.is_drawn[end]))
            .collect();
        let Some(Graph { vertices, first, ends, .. }) = graphs.iter().find(|graph| graph.vertices.is_some()) else {
            return;
        };
        let properties: Vec<_> = graphs.iter().map(|graph| graph.property).collect();
        let [from, to] = ends.map(Expr::Variable);
        let is_ascending = model
            .constraints
            .iter()
            .filter_map(Constraint::comparison)
            .any(|order| order.left == from && order.right == to && order.relation.is_order());
        let dim = model.shape.variables[fit.var].dim;
        ends.iter().for_each(|&end| self.planned[end] = vec![Datum::Absent; values.count(dim)]);
        for (row, list) in lists.iter().enumerate() {
            let count = vertices
                .as_ref()
                .and_then(|count| fit.input.number(count, Place { dim: model.shape.dims[dim].parent, row }));
            let own_rows =
                &rows[rows.partition_point(|&row| row < list.start)..rows.partition_point(|&row| row < list.end)];
            let vertices = count.unwrap_or(1).clamp(1, 1 << 40) as usize;
            let edges =
                Edges { properties: &properties, vertices, count: own_rows.len(), is_ascending }.draw(self.rng, shape);
            for (&row, (u, v)) in own_rows.iter().zip(edges) {
                self.planned[ends[0]][row] = Datum::Number(first + u as i128);
                self.planned[ends[1]][row] = Datum::Number(first + v as i128);
            }
        }
    }

    fn store(&mut self, var: VarId, column: Vec<Datum>) {
        // A string from a list or a pattern may not have the length that was drawn for it.
        if let Some(length) = self.model.shape.variables[var].length {
            let of =
                |datum: &Datum| datum.text().map_or(Datum::Absent, |text| Datum::Number(text.chars().count() as i128));
            self.values.columns[length] = column.iter().map(of).collect();
        }
        if let [Datum::Number(only)] = column[..] {
            let mut tighter = self.ranges.clone();
            tighter[var] = Interval::point(only);
            if propagate(&mut tighter, self.model.constraints.iter()) {
                self.ranges = tighter;
            }
        }
        (self.values.columns[var], self.is_drawn[var]) = (column, true);
    }
}
