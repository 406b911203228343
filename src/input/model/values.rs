//! The values of one input, as a table with a column for each variable.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::expr::{Datum, DimId, Expr, Fold, Total, VarId};
use super::interval::Interval;
use super::shape::{ROOT, Role, Shape, Variable};

/// A row of a dimension. Rows are numbered through the whole input, and not within each list.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub dim: DimId,
    pub row: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    /// For each row, the row of the parent dimension that it lies in.
    pub parents: Vec<usize>,
    /// Where the list of each of the parent's rows starts, and then where the last one ends.
    pub starts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    pub rows: Vec<Rows>,
    pub columns: Vec<Vec<Datum>>,
}

impl Rows {
    /// How many of the parent's rows have their list.
    pub fn lists(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn add_list(&mut self, length: usize) {
        self.parents.resize(self.parents.len() + length, self.lists());
        self.starts.push(self.parents.len());
    }

    /// Lengthens the last list, and returns the new row.
    pub fn add_row(&mut self) -> usize {
        let last = self.lists();
        self.parents.push(last - 1);
        self.starts[last] += 1;
        self.parents.len() - 1
    }

    pub fn list(&self, parent_row: usize) -> Range<usize> {
        self.starts[parent_row]..self.starts[parent_row + 1]
    }
}

impl Values {
    pub fn new(shape: &Shape) -> Self {
        let mut rows = vec![Rows { parents: Vec::new(), starts: vec![0] }; shape.dims.len()];
        rows[ROOT].add_list(1);
        Self { rows, columns: vec![Vec::new(); shape.variables.len()] }
    }

    pub fn count(&self, dim: DimId) -> usize {
        self.rows[dim].parents.len()
    }

    pub fn set(&mut self, var: VarId, row: usize, datum: Datum) {
        let column = &mut self.columns[var];
        if column.len() <= row {
            column.resize(row + 1, Datum::Absent);
        }
        column[row] = datum;
    }

    pub fn get(&self, var: VarId, row: usize) -> &Datum {
        self.columns[var].get(row).unwrap_or(&Datum::Absent)
    }

    /// The row of `outer` that `place` lies in, if it lies in one.
    pub fn row_in(&self, shape: &Shape, outer: DimId, mut place: Place) -> Option<usize> {
        while place.dim != outer && place.dim != ROOT {
            place = Place { dim: shape.dims[place.dim].parent, row: self.rows[place.dim].parents[place.row] };
        }
        (place.dim == outer).then_some(place.row)
    }

    /// The rows of `inner` that lie in `place`.
    pub fn rows_below(&self, shape: &Shape, place: Place, inner: DimId) -> Range<usize> {
        if inner == place.dim || inner == ROOT {
            return place.row..place.row + 1;
        }
        let above = self.rows_below(shape, place, shape.dims[inner].parent);
        let starts = &self.rows[inner].starts;
        starts[above.start]..starts[above.end]
    }

    /// The rows of `inner`, in one group for each row of `outer`.
    pub fn groups(&self, shape: &Shape, outer: DimId, inner: DimId) -> Vec<Range<usize>> {
        (0..self.count(outer)).map(|row| self.rows_below(shape, Place { dim: outer, row }, inner)).collect()
    }

    /// How many tokens and characters it has, and then how far they are from zero. Less is simpler.
    pub fn weight(&self, shape: &Shape) -> (usize, u128) {
        let mut weight = (self.rows.iter().map(|rows| rows.parents.len()).sum(), 0u128);
        for (column, _) in
            self.columns.iter().zip(&shape.variables).filter(|(_, variable)| variable.role == Role::Written)
        {
            for datum in column {
                let (size, distance) = match datum {
                    Datum::Absent => (0, 0),
                    Datum::Number(number) => (1, 2 * number.unsigned_abs() + u128::from(*number < 0)),
                    Datum::Text(text) => (1 + text.len(), text.chars().map(u128::from).sum()),
                };
                weight = (weight.0 + size, weight.1.saturating_add(distance));
            }
        }
        weight
    }
}

/// Evaluates expressions on values, of which some may be still to come.
pub struct Evaluator<'a> {
    pub shape: &'a Shape,
    pub values: &'a Values,
    /// For each variable that has no values yet, what they can be. Empty if all have.
    pub pending: &'a [Option<Interval>],
    /// By the total's address and its row.
    totals: RefCell<HashMap<(usize, usize), Option<Interval>>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(shape: &'a Shape, values: &'a Values, pending: &'a [Option<Interval>]) -> Self {
        Self { shape, values, pending, totals: RefCell::default() }
    }

    pub fn number(&self, expr: &Expr, place: Place) -> Option<i128> {
        expr.range(&|leaf| self.leaf(leaf, place))?.exact()
    }

    /// How many rows `dim` has in this row of its parent. An array has none on a line that takes another alternative.
    pub fn list_length(&self, dim: DimId, row: usize) -> i128 {
        let Shape { dims, variables, .. } = self.shape;
        let place = Place { dim: dims[dim].parent, row };
        let is_left_out = |variable: &Variable| {
            variable.only_in.as_ref().is_some_and(|(chooser, chosen_by)| {
                let taken = (variables[*chooser].dim == place.dim).then(|| self.values.get(*chooser, row).number());
                taken.flatten().is_some_and(|taken| !chosen_by.contains(&taken))
            })
        };
        let mut inside = variables.iter().filter(|variable| variable.dim == dim).peekable();
        if inside.peek().is_some() && inside.all(is_left_out) {
            0
        } else {
            self.number(&dims[dim].count, place).unwrap_or(0)
        }
    }

    fn awaited(&self, var: VarId) -> Option<Interval> {
        self.pending.get(var).copied().flatten()
    }

    pub fn leaf(&self, leaf: &Expr, place: Place) -> Option<Interval> {
        if let Some(range) = leaf.variable().and_then(|var| self.awaited(var)) {
            return Some(range);
        }
        let Some(row) = self.values.row_in(self.shape, self.shape.dim_of(leaf), place) else {
            return Some(Interval::ANY);
        };
        match leaf {
            Expr::Variable(var) => self.values.get(*var, row).number().map(Interval::point),
            Expr::Position(dim) => {
                let rows = &self.values.rows[*dim];
                Some(Interval::point((row - rows.starts[rows.parents[row]]) as i128))
            }
            Expr::Total(total) if total.body.variables().iter().any(|&var| self.awaited(var).is_some()) => {
                Some(Interval::ANY)
            }
            Expr::Total(total) => {
                let key = (std::ptr::from_ref(&**total).addr(), row);
                let known = self.totals.borrow().get(&key).copied();
                known.unwrap_or_else(|| {
                    let range = self.total(total, row);
                    self.totals.borrow_mut().insert(key, range);
                    range
                })
            }
            _ => None,
        }
    }

    fn total(&self, total: &Total, row: usize) -> Option<Interval> {
        let rows = self.values.rows_below(self.shape, Place { dim: total.within, row }, total.over);
        let terms =
            rows.clone().filter_map(|row| total.body.range(&|leaf| self.leaf(leaf, Place { dim: total.over, row })));
        match &total.fold {
            Fold::Sum => Some(terms.fold(Interval::point(0), Interval::plus)),
            Fold::Least => terms.reduce(Interval::least),
            Fold::Most => terms.reduce(Interval::most),
            Fold::Count(wanted) => {
                let var = total.body.variable()?;
                let occurrences = |row| match (self.values.get(var, row), wanted) {
                    (Datum::Text(text), Datum::Text(part)) => text.matches(part.as_str()).count(),
                    (found, _) => usize::from(found == wanted),
                };
                Some(Interval::point(rows.map(occurrences).sum::<usize>() as i128))
            }
        }
    }
}
