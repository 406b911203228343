//! Moving one variable's wishes to the nearest values that its constraints allow.

use std::collections::HashSet;
use std::ops::Range;

use super::spelling::Spelling;
use super::{counts, distribution};
use crate::input::model::Model;
use crate::input::model::constraint::{Comparison, Constraint};
use crate::input::model::expr::{Datum, DimId, Expr, Fold, Total, VarId};
use crate::input::model::interval::Interval;
use crate::input::model::primes::{self, is_prime};
use crate::input::model::shape::ValueKind;
use crate::input::model::values::{Evaluator, Place};
use crate::input::spec::{Operator, Relation, SCALE};
use crate::rng::Rng;

/// How many values near a wish are tried, and then how many random ones.
const TRIES: i128 = 24;
/// How many steps from a wish a prime is looked for. Below 2^64, neighbouring primes are closer than this.
const PRIME_REACH: i128 = 1600;

pub struct Fit<'a> {
    pub var: VarId,
    pub input: Evaluator<'a>,
    /// Its values are `.1` plus a multiple of `.0`.
    pub step: (i128, i128),
    pub spelling: Spelling,
    model: &'a Model,
    dim: DimId,
    range: Interval,
    must_be_prime: bool,
    comparisons: Vec<&'a Comparison>,
    /// The totals that it is part of, each with the comparison that bounds it.
    totals: Vec<(&'a Comparison, &'a Expr, &'a Total)>,
}

/// What is left of a sum for the rows that are still to come.
struct Allowance<'a> {
    total: &'a Total,
    rows: Range<usize>,
    left: Interval,
}

impl<'a> Fit<'a> {
    pub fn new(
        model: &'a Model,
        comparisons: &'a [Comparison],
        input: Evaluator<'a>,
        var: VarId,
        range: Interval,
    ) -> Self {
        let variable = &model.shape.variables[var];
        let itself = Expr::Variable(var);
        let leaves = comparisons
            .iter()
            .flat_map(|comparison| comparison.leaves().into_iter().map(move |leaf| (comparison, leaf)));
        let totals = leaves.filter_map(|(comparison, leaf)| match leaf {
            Expr::Total(total) if total.over == variable.dim && total.body.variables().contains(&var) => {
                Some((comparison, leaf, &**total))
            }
            _ => None,
        });
        let stated_step = comparisons.iter().find_map(|comparison| {
            match (&comparison.left, comparison.relation, &comparison.right) {
                (Expr::Binary(Operator::Remainder, left, modulus), Relation::Equal, Expr::Constant(rest))
                    if **left == itself =>
                {
                    if let Expr::Constant(modulus @ 1..) = **modulus {
                        Some((modulus, *rest))
                    } else {
                        None
                    }
                }
                _ => None,
            }
        });
        let written_step =
            if let ValueKind::Decimal(decimals) = variable.kind { SCALE / 10i128.pow(decimals) } else { 1 };
        // The plain bounds are in `range` already, and most variables have no others.
        let is_plain_bound = |comparison: &Comparison| {
            comparison.relation.is_order()
                && comparison.leaves().len() == 1
                && (comparison.left == itself || comparison.right == itself)
        };
        Self {
            step: stated_step.unwrap_or((written_step, 0)),
            spelling: Spelling::new(model, var),
            must_be_prime: model
                .constraints
                .iter()
                .any(|constraint| matches!(constraint, Constraint::Prime(of) if *of == var)),
            totals: totals.collect(),
            comparisons: comparisons
                .iter()
                .filter(|comparison| comparison.leaves().contains(&&itself) && !is_plain_bound(comparison))
                .collect(),
            dim: variable.dim,
            var,
            input,
            model,
            range,
        }
    }

    fn place(&self, row: usize) -> Place {
        Place { dim: self.dim, row }
    }

    /// What the comparisons allow in this row.
    pub fn range_at(&self, row: usize) -> Interval {
        let narrowed = self.comparisons.iter().map(|comparison| {
            comparison.narrow(&Expr::Variable(self.var), &|leaf| self.input.leaf(leaf, self.place(row)))
        });
        Some(narrowed.fold(self.range, Interval::meet)).filter(|range| !range.is_empty()).unwrap_or(self.range)
    }

    pub fn must_differ(&self) -> bool {
        self.model.constraints.iter().any(|constraint| match constraint {
            Constraint::Distinct(vars, _) => vars[0] == self.var,
            Constraint::Permutation { var, .. } => *var == self.var,
            _ => false,
        })
    }

    /// The rows that share with `row` a row of `outer`.
    fn group(&self, outer: DimId, row: usize) -> Range<usize> {
        let Evaluator { shape, values, .. } = self.input;
        values
            .row_in(shape, outer, self.place(row))
            .map_or(row..row + 1, |outer_row| values.rows_below(shape, Place { dim: outer, row: outer_row }, self.dim))
    }

    pub fn column(&self, rng: &mut Rng, mut column: Vec<Datum>) -> Option<Vec<Datum>> {
        self.arrange(&mut column);
        let is_last_drawn = |vars: &[VarId]| {
            vars.iter().all(|&var| (var == self.var) == self.input.pending[var].is_some()) && vars.contains(&self.var)
        };
        let distinct = self.model.constraints.iter().find_map(|constraint| {
            if let Constraint::Distinct(vars, within) = constraint
                && is_last_drawn(vars)
            {
                Some((vars, *within))
            } else {
                None
            }
        });
        let is_only_bounded = distinct.is_none()
            && self.comparisons.is_empty()
            && self.totals.is_empty()
            && self.step.0 == 1
            && !self.must_be_prime
            && (column.is_empty() || self.listed(0).is_none());
        let mut used = HashSet::new();
        let mut used_until = 0;
        let mut allowances = Vec::<Allowance>::new();
        let mut lowest_unused = i128::MIN;
        for (row, datum) in column.iter_mut().enumerate().filter(|(_, wish)| **wish != Datum::Absent) {
            if is_only_bounded && let Datum::Number(wish) = datum {
                *wish = self.range.clamp(*wish);
                continue;
            }
            if let Some((_, within)) = distinct
                && row >= used_until
            {
                used = HashSet::new();
                used_until = self.group(within, row).end;
                lowest_unused = i128::MIN;
            }
            let key = |datum: &Datum| -> Vec<Datum> {
                distinct
                    .iter()
                    .flat_map(|(vars, _)| *vars)
                    .map(|&var| if var == self.var { datum } else { self.input.values.get(var, row) }.clone())
                    .collect()
            };
            let is_new = |datum: &Datum| distinct.is_none() || !used.contains(&key(datum));
            *datum = match (&*datum, self.listed(row)) {
                (wish, Some(listed)) => self.choose(rng, wish, listed, row, &is_new)?,
                (Datum::Number(wish), None) => {
                    let range = self.within_allowances(row, &mut allowances);
                    let number = self.number(rng, *wish, range, row, &is_new, &mut lowest_unused)?;
                    self.spend(row, number, &mut allowances);
                    Datum::Number(number)
                }
                (wish, None) => self.text(rng, wish.text()?, row, &is_new)?,
            };
            used.extend(distinct.map(|_| key(datum)));
        }
        self.arrange(&mut column);
        self.meet_counts(rng, &mut column);
        let Evaluator { shape, values, .. } = self.input;
        for constraint in &self.model.constraints {
            if let Constraint::Cells(var, cells) = constraint
                && *var == self.var
            {
                let groups = values.groups(shape, cells.within(shape, *var), self.dim);
                groups.into_iter().for_each(|rows| cells.impose(&mut column[rows]));
            }
        }
        Some(column)
    }

    /// Sorts each list, or ranks it, if a constraint asks for that.
    fn arrange(&self, column: &mut [Datum]) {
        let Evaluator { shape, values, .. } = self.input;
        for constraint in &self.model.constraints {
            let (Constraint::Sorted { var, .. } | Constraint::Permutation { var, .. }) = constraint else { continue };
            for list in
                values.groups(shape, shape.dims[self.dim].parent, self.dim).into_iter().filter(|_| *var == self.var)
            {
                let rows: Vec<usize> = list.filter(|&row| column[row] != Datum::Absent).collect();
                let mut ranked = rows.clone();
                // Equal wishes are ranked in a scattered order, or else permutations would lean toward sorted ones.
                ranked.sort_by_key(|&row| (&column[row], (row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
                if let Constraint::Permutation { first, .. } = constraint {
                    ranked.into_iter().zip(*first..).for_each(|(row, rank)| column[row] = Datum::Number(rank));
                    continue;
                }
                let mut sorted: Vec<Datum> = ranked.into_iter().map(|row| column[row].clone()).collect();
                if matches!(constraint, Constraint::Sorted { descending: true, .. }) {
                    sorted.reverse();
                }
                rows.into_iter().zip(sorted).for_each(|(row, datum)| column[row] = datum);
            }
        }
    }

    /// The only values that it may take in this row, if a constraint lists them.
    fn listed(&self, row: usize) -> Option<&[Datum]> {
        let Evaluator { shape, values, .. } = self.input;
        self.model.constraints.iter().find_map(|constraint| match constraint {
            Constraint::OneOf(var, listed) if *var == self.var => Some(&listed[..]),
            // A count is drawn before the array that it is to be a member of.
            Constraint::Member(var, pool, within) if *var == self.var && self.input.pending[*pool].is_none() => {
                let outer = Place { dim: *within, row: values.row_in(shape, *within, self.place(row))? };
                values.columns[*pool].get(values.rows_below(shape, outer, shape.variables[*pool].dim))
            }
            _ => None,
        })
    }

    fn choose(
        &self,
        rng: &mut Rng,
        wish: &Datum,
        listed: &[Datum],
        row: usize,
        is_new: &dyn Fn(&Datum) -> bool,
    ) -> Option<Datum> {
        let is_fine = |datum: &&Datum| {
            is_new(datum) && datum.number().is_none_or(|number| self.range.contains(number) && self.allows(number, row))
        };
        let start = listed.iter().take(1000).position(|datum| datum == wish).unwrap_or_else(|| rng.below(listed.len()));
        listed[start..].iter().chain(&listed[..start]).find(is_fine).cloned()
    }

    /// The range of a leaf in this row, were the variable `number`.
    fn supposing(&self, number: i128, row: usize) -> impl Fn(&Expr) -> Option<Interval> {
        move |leaf| {
            if leaf.variable() == Some(self.var) {
                Some(Interval::point(number))
            } else {
                self.input.leaf(leaf, self.place(row))
            }
        }
    }

    fn allows(&self, number: i128, row: usize) -> bool {
        self.comparisons.iter().all(|comparison| comparison.may_hold(&self.supposing(number, row)))
            && self.is_prime_if_asked(number)
    }

    fn is_prime_if_asked(&self, number: i128) -> bool {
        !self.must_be_prime || is_prime(number)
    }

    /// A prime some whole steps away, if it must be one and there is one. Primes are too sparse for a few tries.
    ///
    /// It looks down first, since going up would undo a shrink to just below the present prime.
    fn to_prime(&self, number: i128, range: Interval) -> i128 {
        if !self.must_be_prime {
            return number;
        }
        let walk = |step: i128| (0..PRIME_REACH).map(move |count| number + count * step);
        let down = walk(-self.step.0).take_while(|&candidate| candidate >= range.low);
        let up = walk(self.step.0).take_while(|&candidate| candidate <= range.high);
        down.chain(up).find(|&candidate| range.contains(candidate) && is_prime(candidate)).unwrap_or(number)
    }

    fn number(
        &self,
        rng: &mut Rng,
        wish: i128,
        range: Interval,
        row: usize,
        is_new: &dyn Fn(&Datum) -> bool,
        lowest_unused: &mut i128,
    ) -> Option<i128> {
        let (step, rest) = self.step;
        let on_step = |number: i128| number - (number - rest).rem_euclid(step);
        let range = if self.must_be_prime { range.meet(primes::TESTED) } else { range };
        let is_fine =
            |number: &i128| range.contains(*number) && is_new(&Datum::Number(*number)) && self.allows(*number, row);
        let start = self.to_prime(on_step(range.clamp(wish)), range);
        // Some steps hold no prime, as with `p % 4 == 0`, and the scan below would take seconds to find that out.
        if !self.is_prime_if_asked(start) {
            return None;
        }
        let mut near = (0..TRIES).flat_map(|distance| [start + distance * step, start - distance * step]);
        let around = range.meet(Interval::new(start - (1 << 30) * step, start + (1 << 30) * step));
        near.find(is_fine)
            .or_else(|| {
                (0..TRIES).map(|_| self.to_prime(on_step(distribution::within(rng, around)), range)).find(is_fine)
            })
            .or_else(|| {
                // Nearly all are taken. Going on from the last gap keeps this linear.
                let from = on_step(around.low.max(*lowest_unused));
                *lowest_unused = (0..1 << 20)
                    .map(|count| from + count * step)
                    .take_while(|&number| number <= range.high)
                    .find(|&number| {
                        range.contains(number) && is_new(&Datum::Number(number)) && self.is_prime_if_asked(number)
                    })?;
                Some(*lowest_unused).filter(is_fine)
            })
    }

    fn target(&self, comparison: &Comparison, total: &Expr, row: usize) -> Interval {
        comparison.narrow(total, &|leaf| self.input.leaf(leaf, self.place(row)))
    }

    /// The range in this row that leaves the later rows able to keep every sum in its bounds.
    fn within_allowances(&'a self, row: usize, allowances: &mut Vec<Allowance<'a>>) -> Interval {
        allowances.retain(|allowance| allowance.rows.contains(&row));
        for (comparison, leaf, total) in self.totals.iter().filter(|(.., total)| total.fold == Fold::Sum) {
            if !allowances.iter().any(|allowance| std::ptr::eq(allowance.total, *total)) {
                allowances.push(Allowance {
                    total,
                    rows: self.group(total.within, row),
                    left: self.target(comparison, leaf, row),
                });
            }
        }
        let usual = self.range_at(row);
        let leaves = |leaf: &Expr| self.input.leaf(leaf, self.place(row));
        let narrowed = allowances.iter().filter_map(|Allowance { total, rows, left }| {
            let later = total.body.range(&leaves)?.times(Interval::point((rows.end - row - 1) as i128));
            Some(total.body.narrow(left.minus(later), &Expr::Variable(self.var), &leaves))
        });
        Some(narrowed.fold(usual, Interval::meet)).filter(|range| !range.is_empty()).unwrap_or(usual)
    }

    fn spend(&self, row: usize, number: i128, allowances: &mut [Allowance]) {
        for Allowance { total, left, .. } in allowances {
            *left = total.body.range(&self.supposing(number, row)).map_or(*left, |term| left.minus(term));
        }
    }

    fn text(&self, rng: &mut Rng, wish: &str, row: usize, is_new: &dyn Fn(&Datum) -> bool) -> Option<Datum> {
        let length =
            self.input.values.get(self.model.shape.variables[self.var].length?, row).number().unwrap_or(0) as usize;
        let is_rival = |datum: &Datum| {
            self.model.constraints.iter().any(|constraint| matches!(constraint, Constraint::Differ(a, b) if [a, b].contains(&&self.var) && self.input.values.get(a + b - self.var, row) == datum))
        };
        let attempt = |attempt: i128| Datum::Text(self.spelling.text(rng, (attempt == 0).then_some(wish), length));
        (0..TRIES).map(attempt).find(|datum| is_new(datum) && !is_rival(datum))
    }

    /// Brings each `count(…)` into its bounds.
    fn meet_counts(&self, rng: &mut Rng, column: &mut [Datum]) {
        let counted = self.totals.iter().filter_map(|&(comparison, leaf, total)| {
            if let Fold::Count(wanted) = &total.fold { Some((comparison, leaf, total.within, wanted)) } else { None }
        });
        let counted: Vec<_> = counted.collect();
        let Some(&(_, _, within, _)) = counted.first() else { return };
        for rows in self.input.values.groups(self.input.shape, within, self.dim) {
            if rows.is_empty() {
                continue;
            }
            let targets: Vec<_> = counted
                .iter()
                .map(|&(comparison, leaf, _, wanted)| (wanted, self.target(comparison, leaf, rows.start)))
                .collect();
            let usual: Vec<Datum> = match self.listed(rows.start) {
                Some(listed) => listed.to_vec(),
                None if counts::are_of_letters(&targets) => {
                    counts::letters(&String::from_iter(&self.spelling.alphabet))
                }
                None => (0..4)
                    .map(|offset| self.range.clamp(self.range.clamp(0) + offset))
                    .map(|number| Datum::Number(self.to_prime(number, self.range)))
                    .collect(),
            };
            counts::meet(rng, &mut column[rows], &targets, &usual);
        }
    }
}
