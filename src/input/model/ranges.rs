//! What follows from the constraints before any value is known.

use super::constraint::{Constraint, compared};
use super::expr::{Datum, Expr, VarId};
use super::graph::{Graph, GraphProperty};
use super::interval::{HUGE, Interval};
use super::primes;
use super::shape::{Node, Role, Shape, ValueKind};
use crate::input::spec::{Operator, Relation};

/// A chain of bounds is followed this far. A circle of them would never settle.
const ROUNDS: usize = 24;

/// What each variable can be by its kind alone.
pub fn natural(shape: &Shape) -> Vec<Interval> {
    let mut ranges = vec![Interval::ANY; shape.variables.len()];
    for (var, variable) in shape.variables.iter().enumerate() {
        if variable.kind == ValueKind::Truth {
            ranges[var] = Interval::new(0, 1);
        } else if variable.role == Role::Depth {
            ranges[var] = Interval::new(0, 1 << 40);
        } else if variable.role == Role::Length {
            ranges[var].low = 0;
        }
    }
    // A token cannot be empty.
    for length in shape.variables.iter().filter_map(|variable| variable.length).filter(|_| shape.layout.is_some()) {
        ranges[length].low = 1;
    }
    for dim in &shape.dims {
        if let [var] = dim.count.variables()[..] {
            ranges[var] = ranges[var]
                .meet(dim.count.narrow(Interval::new(0, HUGE), &Expr::Variable(var), &|_| Some(Interval::ANY)));
        }
    }
    if let Some(calls) = &shape.calls {
        ranges[calls.chooser] = Interval::new(0, (calls.methods.len() as i128 - 2).max(0));
    }
    let mut nodes: Vec<&Node> = shape.layout.iter().flatten().collect();
    while let Some(node) = nodes.pop() {
        match node {
            Node::Choice(chooser, alternatives) => ranges[*chooser] = Interval::new(0, alternatives.len() as i128 - 1),
            Node::Repeat(.., body) => nodes.extend(body),
            Node::Line(_) => {}
        }
    }
    ranges
}

/// Narrows the ranges by the constraints. False if no values can meet them.
pub fn propagate<'a>(ranges: &mut [Interval], constraints: impl Iterator<Item = &'a Constraint> + Clone) -> bool {
    for _ in 0..ROUNDS {
        let before = ranges.to_vec();
        for constraint in constraints.clone() {
            if !narrow(ranges, constraint) {
                return false;
            }
        }
        if before == ranges {
            break;
        }
    }
    true
}

fn narrow(ranges: &mut [Interval], constraint: &Constraint) -> bool {
    let (var, allowed) = match constraint {
        Constraint::Compare(comparison) => {
            for leaf in comparison.leaves() {
                let known = |leaf: &Expr| Some(leaf.variable().map_or(Interval::ANY, |var| ranges[var]));
                let allowed = comparison.narrow(leaf, &known);
                if let Some(var) = leaf.variable() {
                    ranges[var] = ranges[var].meet(allowed);
                    if ranges[var].is_empty() {
                        return false;
                    }
                }
            }
            return comparison.may_hold(&|leaf| Some(leaf.variable().map_or(Interval::ANY, |var| ranges[var])));
        }
        Constraint::OneOf(var, values) if values[0].number().is_some() => {
            let numbers = values.iter().filter_map(Datum::number).filter(|&number| ranges[*var].contains(number));
            (*var, Interval::new(numbers.clone().min().unwrap_or(1), numbers.max().unwrap_or(0)))
        }
        Constraint::Prime(var) => (*var, primes::narrowed(ranges[*var])),
        Constraint::Member(var, pool, _) => (*var, ranges[*pool]),
        _ => return true,
    };
    ranges[var] = ranges[var].meet(allowed);
    !ranges[var].is_empty()
}

/// Settles where a permutation's or a graph's numbers start, and returns the comparisons that the
/// constraint implies. With them, counts are drawn that leave the constraint a chance.
pub fn implied(
    shape: &Shape,
    constraint: &mut Constraint,
    others: &[Constraint],
    ranges: &[Interval],
) -> Vec<Constraint> {
    let count_of = |var: VarId| shape.dims[shape.variables[var].dim].count.clone();
    let first_of =
        |vars: &[VarId]| vars.iter().map(|&var| ranges[var].low).min().filter(|&low| low > -HUGE).unwrap_or(1);
    let between = |var: VarId, low: Expr, high: Expr| [(low, Expr::Variable(var)), (Expr::Variable(var), high)];
    // Each expression that bounds a variable from above.
    let ceilings = |var: VarId| {
        let bound = others
            .iter()
            .filter_map(Constraint::comparison)
            .filter(move |bound| bound.left == Expr::Variable(var) && bound.relation != Relation::Unequal);
        let is_outer =
            move |expr: &Expr| expr.leaves().iter().all(|leaf| shape.dim_of(leaf) != shape.variables[var].dim);
        bound
            .filter(move |bound| is_outer(&bound.right))
            .map(|bound| bound.right.clone().plus(-i128::from(bound.relation == Relation::Below)))
    };
    let mut at_most: Vec<(Expr, Expr)> = Vec::new();
    match constraint {
        Constraint::Permutation { var, first } => {
            *first = first_of(&[*var]);
            at_most.extend(between(*var, Expr::Constant(*first), count_of(*var).plus(*first - 1)));
        }
        Constraint::Distinct(vars, _) if vars.len() == 1 && shape.variables[vars[0]].only_in.is_none() => {
            let low = ranges[vars[0]].low;
            at_most.extend(
                ceilings(vars[0]).filter(|_| low > -HUGE).map(|ceiling| (count_of(vars[0]), ceiling.plus(1 - low))),
            );
        }
        Constraint::Graph(Graph { property, vertices, first, ends }) => {
            *first = first_of(ends);
            let edges = count_of(ends[0]);
            let stated = vertices.clone();
            if let Some(count) = &stated {
                at_most.extend(
                    ends.iter().flat_map(|&end| between(end, Expr::Constant(*first), count.clone().plus(*first - 1))),
                );
            }
            *vertices = stated.or_else(|| {
                ceilings(ends[1])
                    .min_by_key(|ceiling| ceiling.leaves().is_empty())
                    .map(|ceiling| ceiling.plus(1 - *first))
            });
            let every_line_is_an_edge = shape.variables[ends[0]].only_in.is_none();
            match (property, vertices.clone().filter(|_| every_line_is_an_edge)) {
                (GraphProperty::Tree, Some(count)) => {
                    at_most.extend([(edges.clone().plus(1), count.clone()), (count, edges.plus(1))])
                }
                (GraphProperty::Connected, Some(count)) => at_most.push((count, edges.plus(1))),
                (GraphProperty::Simple, Some(count)) => {
                    at_most.push((
                        Expr::binary(Operator::Multiply, edges, Expr::Constant(2)),
                        Expr::binary(Operator::Multiply, count.clone(), count.plus(-1)),
                    ));
                }
                _ => {}
            }
        }
        Constraint::Matches(var, pattern) => {
            let (least, most) = pattern.lengths();
            let [least, most] = [least as i128, most.map_or(HUGE, |most| most as i128)].map(Expr::Constant);
            at_most.extend(
                shape.variables[*var]
                    .length
                    .into_iter()
                    .flat_map(|length| between(length, least.clone(), most.clone())),
            );
        }
        Constraint::DistinctChars(var) => {
            let alphabets = others.iter().filter_map(|other| match other {
                Constraint::Chars(bound, letters) if bound == var => Some(Expr::Constant(letters.len() as i128)),
                _ => None,
            });
            at_most.extend(alphabets.filter_map(|size| Some((Expr::Variable(shape.variables[*var].length?), size))));
        }
        Constraint::OneOf(var, values) => {
            let lengths = values.iter().filter_map(Datum::text).map(|text| text.chars().count() as i128);
            let [least, most] =
                [lengths.clone().min(), lengths.max()].map(|length| Expr::Constant(length.unwrap_or(0)));
            at_most.extend(
                shape.variables[*var]
                    .length
                    .into_iter()
                    .flat_map(|length| between(length, least.clone(), most.clone())),
            );
        }
        _ => {}
    }
    at_most.into_iter().filter_map(|(left, right)| compared(shape, left, Relation::AtMost, right).ok()).collect()
}
