//! Arithmetic over an input's variables.

use super::interval::{HUGE, Interval};
use crate::input::spec::Operator;

pub type VarId = usize;
pub type DimId = usize;

/// One value of one variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Datum {
    /// Null, or a field of an alternative that this line does not take.
    #[default]
    Absent,
    /// A decimal is held as a multiple of `1 / SCALE`, so that all arithmetic is exact.
    Number(i128),
    Text(String),
}

impl Datum {
    pub fn number(&self) -> Option<i128> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(i128),
    Variable(VarId),
    /// The row's place in its list, from 0.
    Position(DimId),
    Absolute(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Total(Box<Total>),
}

/// One number made of all the rows of `over` that lie in one row of `within`.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub fold: Fold,
    pub body: Expr,
    pub over: DimId,
    pub within: DimId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fold {
    Sum,
    Least,
    Most,
    /// How often the body, which is a variable, holds this number, or this text as a part.
    Count(Datum),
}

/// Gives the range of a variable, a position or a total. None if it is absent.
pub type Leaves<'a> = &'a dyn Fn(&Expr) -> Option<Interval>;

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let both = Self::Binary(operator, left.into(), right.into());
        both.range(&|_| None).and_then(Interval::exact).map_or(both, Self::Constant)
    }

    pub fn plus(self, number: i128) -> Self {
        if number == 0 { self } else { Self::binary(Operator::Add, self, Self::Constant(number)) }
    }

    /// Its variables, positions and totals. What is inside a total is not among them.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Absolute(inner) => inner.leaves(),
            Self::Binary(_, left, right) => [left.leaves(), right.leaves()].concat(),
            leaf => vec![leaf],
        }
    }

    pub fn variable(&self) -> Option<VarId> {
        if let Self::Variable(var) = self { Some(*var) } else { None }
    }

    pub fn variables(&self) -> Vec<VarId> {
        self.leaves().into_iter().filter_map(Self::variable).collect()
    }

    pub fn range(&self, leaves: Leaves) -> Option<Interval> {
        Some(match self {
            Self::Constant(number) => Interval::point(*number),
            Self::Absolute(inner) => inner.range(leaves)?.absolute(),
            Self::Binary(operator, left, right) => {
                let left = left.range(leaves)?;
                let right = right.range(leaves)?;
                match operator {
                    Operator::Add => left.plus(right),
                    Operator::Subtract => left.minus(right),
                    Operator::Multiply => left.times(right),
                    Operator::Divide => left.over(right),
                    Operator::Remainder => left.remainder(right),
                    Operator::Power => left.power(right),
                    Operator::Least => left.least(right),
                    Operator::Most => left.most(right),
                }
            }
            leaf => leaves(leaf)?,
        })
    }

    /// What `leaf` can be if the whole is to lie in `target`. It may allow too much, and never too little.
    pub fn narrow(&self, target: Interval, leaf: &Self, leaves: Leaves) -> Interval {
        let (operator, left, right) = match self {
            _ if self == leaf => return target,
            Self::Absolute(inner) => return inner.narrow(Interval::new(-target.high, target.high), leaf, leaves),
            Self::Binary(operator, left, right) => (operator, left, right),
            _ => return Interval::ANY,
        };
        let Some((a, b)) = left.range(leaves).zip(right.range(leaves)) else { return Interval::ANY };
        let above = Interval::new(target.low, HUGE);
        let below = Interval::new(-HUGE, target.high);
        let (for_left, for_right) = match operator {
            Operator::Add => (target.minus(b), target.minus(a)),
            Operator::Subtract => (target.plus(b), a.minus(target)),
            Operator::Multiply => (target.without_factor(b), target.without_factor(a)),
            Operator::Divide if b.low > 0 => (target.times(b).plus(Interval::new(0, b.high - 1)), Interval::ANY),
            Operator::Least => (above, above),
            Operator::Most => (below, below),
            Operator::Power if a.low > 1 && target.high < HUGE => {
                (Interval::ANY, Interval::new(-HUGE, target.high.max(1).ilog(a.low).into()))
            }
            _ => return Interval::ANY,
        };
        left.narrow(for_left, leaf, leaves).meet(right.narrow(for_right, leaf, leaves))
    }
}
