//! A constraint is a rule whose names have become variables. This has their kinds, and whether values meet them.

use std::collections::HashSet;

use super::cells::Cells;
use super::expr::{Datum, DimId, Expr, Fold, Leaves, Total, VarId};
use super::graph::Graph;
use super::interval::{HUGE, Interval};
use super::regex::Regex;
use super::rows::RowOrder;
use super::shape::{ROOT, Shape};
use super::values::{Evaluator, Place, Values};
use super::{arguments, brackets, primes};
use crate::input::spec::Relation;

#[derive(Clone, Debug, PartialEq)]
pub enum Constraint {
    Compare(Comparison),
    OneOf(VarId, Vec<Datum>),
    /// Each value of the first is one of the second's, within a row of the dimension.
    Member(VarId, VarId, DimId),
    /// Two strings of one row are not the same.
    Differ(VarId, VarId),
    /// In order.
    Chars(VarId, Vec<char>),
    Matches(VarId, Regex),
    /// No string has a letter twice.
    DistinctChars(VarId),
    /// Each string is a sequence of brackets that all match.
    Balanced(VarId),
    Prime(VarId),
    /// No two rows within a row of the dimension agree in all of these.
    Distinct(Vec<VarId>, DimId),
    Sorted {
        var: VarId,
        descending: bool,
    },
    /// Consecutive integers from `first`, in any order.
    Permutation {
        var: VarId,
        first: i128,
    },
    Graph(Graph),
    Cells(VarId, Cells),
    /// Of the parameter at this position.
    Rows(usize, RowOrder),
}

/// It must hold in each row of `scope`.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    pub scope: DimId,
}

pub fn compared(shape: &Shape, left: Expr, relation: Relation, right: Expr) -> Result<Constraint, String> {
    if let Some(scope) = shape.scope(&[left.leaves(), right.leaves()].concat()) {
        return Ok(Constraint::Compare(Comparison { left, relation, right, scope }));
    }
    // Of two arrays that do not run side by side, every element is compared with every other.
    let over = shape.scope(&right.leaves()).filter(|_| relation.is_order());
    let over = over.filter(|&over| {
        shape.scope(&left.leaves()).is_some_and(|scope| shape.is_within(scope, shape.block_around(over)))
    });
    let over = over.ok_or("these belong to different arrays, whose rows do not go together")?;
    compared(
        shape,
        left,
        relation,
        Expr::Total(Total { fold: Fold::Least, body: right, over, within: shape.block_around(over) }.into()),
    )
}

impl Comparison {
    pub fn leaves(&self) -> Vec<&Expr> {
        [self.left.leaves(), self.right.leaves()].concat()
    }

    /// It does where a value is absent.
    pub fn may_hold(&self, leaves: Leaves) -> bool {
        let Some((left, right)) = self.left.range(leaves).zip(self.right.range(leaves)) else { return true };
        match self.relation {
            Relation::AtMost => left.low <= right.high,
            Relation::Below => left.low < right.high,
            Relation::Equal => !left.meet(right).is_empty(),
            Relation::Unequal => left.exact().is_none() || left != right,
        }
    }

    /// Whether it is a fixed bound that a whole column keeps to. Most rules are, and this is far quicker than going by rows.
    fn holds_throughout(&self, values: &Values) -> bool {
        let gap = i128::from(self.relation == Relation::Below);
        let (var, allowed) = match (&self.left, &self.right) {
            _ if !self.relation.is_order() => return false,
            (Expr::Variable(var), Expr::Constant(bound)) => (*var, Interval::new(-HUGE, bound - gap)),
            (Expr::Constant(bound), Expr::Variable(var)) => (*var, Interval::new(bound + gap, HUGE)),
            _ => return false,
        };
        values.columns[var].iter().filter_map(Datum::number).all(|number| allowed.contains(number))
    }

    /// What `leaf` can be if this is to hold.
    pub fn narrow(&self, leaf: &Expr, leaves: Leaves) -> Interval {
        let Some((left, right)) = self.left.range(leaves).zip(self.right.range(leaves)) else { return Interval::ANY };
        let gap = i128::from(self.relation == Relation::Below);
        let (for_left, for_right) = match self.relation {
            Relation::Unequal => return Interval::ANY,
            Relation::Equal => (right, left),
            _ => (Interval::new(-HUGE, right.high - gap), Interval::new(left.low + gap, HUGE)),
        };
        self.left.narrow(for_left, leaf, leaves).meet(self.right.narrow(for_right, leaf, leaves))
    }
}

impl Constraint {
    pub fn comparison(&self) -> Option<&Comparison> {
        if let Self::Compare(comparison) = self { Some(comparison) } else { None }
    }

    /// The first place where the values break it, if they do.
    pub fn broken_at(&self, input: &Evaluator) -> Option<Place> {
        let Evaluator { shape, values, .. } = *input;
        let dim_of = |var: &VarId| shape.variables[*var].dim;
        let first_row = |dim: DimId, breaks: &mut dyn FnMut(usize) -> bool| {
            (0..values.count(dim)).find(|&row| breaks(row)).map(|row| Place { dim, row })
        };
        let first_value = |var: &VarId, is_fine: &dyn Fn(&Datum) -> bool| {
            first_row(dim_of(var), &mut |row| {
                *values.get(*var, row) != Datum::Absent && !is_fine(values.get(*var, row))
            })
        };
        let present = |var: &VarId, outer: DimId, row: usize| {
            let (var, rows) = (*var, values.rows_below(shape, Place { dim: outer, row }, dim_of(var)));
            rows.map(move |row| values.get(var, row)).filter(|datum| **datum != Datum::Absent)
        };
        let list_of = |var: &VarId| shape.dims[dim_of(var)].parent;
        match self {
            Self::Compare(comparison) if comparison.holds_throughout(values) => None,
            Self::Compare(comparison) => first_row(comparison.scope, &mut |row| {
                !comparison.may_hold(&|leaf| input.leaf(leaf, Place { dim: comparison.scope, row }))
            }),
            Self::Rows(at, order) => {
                first_row(ROOT, &mut |row| !order.holds(&arguments::write(shape, values, &shape.names[*at].1, row)))
            }
            Self::OneOf(var, allowed) => first_value(var, &|datum| allowed.contains(datum)),
            Self::Member(var, pool, within) => first_row(*within, &mut |row| {
                let pool: HashSet<_> = present(pool, *within, row).collect();
                present(var, *within, row).any(|datum| !pool.contains(datum))
            }),
            Self::Differ(a, b) => first_row(dim_of(a), &mut |row| {
                values.get(*a, row).text().is_some() && values.get(*a, row) == values.get(*b, row)
            }),
            Self::Chars(var, allowed) => first_value(var, &|datum| {
                datum.text().is_some_and(|text| text.chars().all(|c| allowed.binary_search(&c).is_ok()))
            }),
            Self::Matches(var, pattern) => {
                first_value(var, &|datum| datum.text().is_some_and(|text| pattern.matches(text)))
            }
            Self::Balanced(var) => first_value(var, &|datum| datum.text().is_some_and(brackets::are_balanced)),
            Self::Prime(var) => first_value(var, &|datum| datum.number().is_some_and(primes::is_prime)),
            Self::DistinctChars(var) => first_value(var, &|datum| {
                let mut seen = HashSet::new();
                datum.text().is_some_and(|text| text.chars().all(|letter| seen.insert(letter)))
            }),
            Self::Distinct(vars, within) => first_row(*within, &mut |row| {
                let mut rows = values.rows_below(shape, Place { dim: *within, row }, dim_of(&vars[0]));
                let mut seen = HashSet::new();
                rows.any(|row| {
                    *values.get(vars[0], row) != Datum::Absent
                        && !seen.insert(vars.iter().map(|&var| values.get(var, row)).collect::<Vec<_>>())
                })
            }),
            Self::Sorted { var, descending } => first_row(list_of(var), &mut |row| {
                !present(var, list_of(var), row).is_sorted_by(|a, b| if *descending { a >= b } else { a <= b })
            }),
            Self::Permutation { var, first } => first_row(list_of(var), &mut |row| {
                let mut numbers: Vec<_> = present(var, list_of(var), row).filter_map(Datum::number).collect();
                numbers.sort_unstable();
                numbers.into_iter().zip(*first..).any(|(number, wanted)| number != wanted)
            }),
            Self::Cells(var, cells) => first_row(cells.within(shape, *var), &mut |row| {
                !cells.holds(&present(var, cells.within(shape, *var), row).cloned().collect::<Vec<_>>())
            }),
            Self::Graph(Graph { property, vertices, first, ends }) => first_row(list_of(&ends[0]), &mut |row| {
                let dim = list_of(&ends[0]);
                let [from, to] = ends.each_ref().map(|end| {
                    present(end, dim, row).filter_map(Datum::number).map(|vertex| (vertex - first) as usize)
                });
                let vertices = vertices.as_ref().and_then(|count| input.number(count, Place { dim, row })).unwrap_or(0);
                !property.holds(usize::try_from(vertices).unwrap_or(usize::MAX), &from.zip(to).collect::<Vec<_>>())
            }),
        }
    }
}
