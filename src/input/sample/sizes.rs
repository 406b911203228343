//! The variables that say how large an input is.

use crate::input::model::Model;
use crate::input::model::constraint::Constraint;
use crate::input::model::expr::{DimId, VarId};
use crate::input::model::graph::{Graph, GraphProperty};
use crate::input::model::shape::Role;
use crate::input::spec::Relation;

/// A greater bound on a pair of columns is one on coordinates, and not on vertices.
const MOST_VERTICES: i128 = 1_000_000;

/// Counts and lengths that are tied to each other, and so grow and shrink as one.
#[derive(Clone, Debug)]
pub struct Size {
    pub vars: Vec<VarId>,
    /// It has one value in each row of this.
    pub owner: DimId,
    /// The dimensions that it counts.
    pub dims: Vec<DimId>,
    /// The strings whose length it is.
    pub texts: Vec<VarId>,
    /// The variables that point into it, as a vertex does into a graph.
    pub pointers: Vec<VarId>,
}

/// The `n` of rows `u v` with `u, v <= n` or `u <= v <= n`. It counts no rows, but a solver has that many of something.
fn vertex_counts(model: &Model) -> Vec<VarId> {
    let shape = &model.shape;
    let orders = model.constraints.iter().filter_map(Constraint::comparison).filter(|order| order.relation.is_order());
    let bounded: Vec<(VarId, VarId)> =
        orders.filter_map(|order| order.left.variable().zip(order.right.variable())).collect();
    let dim = |var: VarId| shape.variables[var].dim;
    let is_pair = |&&(start, count): &&(VarId, VarId)| {
        let has_partner = bounded.iter().any(|&(other, above)| {
            dim(other) == dim(start) && ((other == start + 1 && above == count) || above == start)
        });
        let is_outside = dim(start) != dim(count) && shape.dims[dim(start)].parent == dim(count);
        has_partner && is_outside && model.ranges[count].high <= MOST_VERTICES
    };
    bounded.iter().filter(is_pair).map(|&(_, count)| count).collect()
}

pub fn sizes(model: &Model) -> Vec<Size> {
    let Model { shape, constraints, .. } = model;
    let mut ties: Vec<Vec<VarId>> = Vec::new();
    let mut counts: Vec<VarId> = shape.dims.iter().flat_map(|dim| dim.count.variables()).collect();
    counts.extend((0..shape.variables.len()).filter(|&var| shape.variables[var].role == Role::Length));
    counts.extend(vertex_counts(model));
    for constraint in constraints {
        match constraint {
            Constraint::Compare(tie)
                if tie.relation == Relation::Equal && tie.left.leaves().len() == 1 && tie.right.leaves().len() == 1 =>
            {
                ties.push([tie.left.variables(), tie.right.variables()].concat());
            }
            Constraint::Graph(Graph { property, vertices: Some(count), ends, .. }) => {
                counts.extend(count.variables());
                let edges = shape.dims[shape.variables[ends[0]].dim].count.variables();
                ties.extend((*property == GraphProperty::Tree).then(|| [count.variables(), edges].concat()));
            }
            _ => {}
        }
    }
    let mut all: Vec<Size> = Vec::new();
    for count in counts {
        if all.iter().any(|size| size.vars.contains(&count)) {
            continue;
        }
        let mut vars = vec![count];
        while let Some(&tied) =
            ties.iter().filter(|tie| tie.iter().any(|var| vars.contains(var))).flatten().find(|var| !vars.contains(var))
        {
            vars.push(tied);
        }
        let is_own = |others: Vec<VarId>| others.iter().any(|var| vars.contains(var));
        let below = constraints.iter().filter_map(Constraint::comparison).filter(|order| order.relation.is_order());
        let mut pointers: Vec<VarId> =
            below.filter(|order| is_own(order.right.variables())).filter_map(|order| order.left.variable()).collect();
        // `l` points where `r` does, if it is only stated to be at most `r`.
        let before = constraints
            .iter()
            .filter_map(Constraint::comparison)
            .filter(|order| order.right.variable().is_some_and(|var| pointers.contains(&var)));
        pointers.extend(before.filter_map(|order| order.left.variable()).collect::<Vec<_>>());
        pointers.sort_unstable();
        pointers.dedup();
        all.push(Size {
            owner: vars
                .iter()
                .map(|&var| shape.variables[var].dim)
                .min_by_key(|&dim| shape.depth(dim))
                .unwrap_or_default(),
            dims: (0..shape.dims.len()).filter(|&dim| is_own(shape.dims[dim].count.variables())).collect(),
            texts: (0..shape.variables.len())
                .filter(|&var| is_own(shape.variables[var].length.into_iter().collect()))
                .collect(),
            pointers,
            vars,
        });
    }
    let counts: Vec<VarId> = all.iter().flat_map(|size| size.vars.clone()).collect();
    all.iter_mut().for_each(|size| size.pointers.retain(|var| !counts.contains(var)));
    all
}
