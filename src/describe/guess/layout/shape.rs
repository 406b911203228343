//! A layout without names. A variable is its position among the plain values in scope.

/// Variables from this position on are never counts, so that a set of them fits in `Vars`.
pub const MAX_VARS: usize = 32;

/// One bit for each variable.
pub type Vars = u32;

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Fixed(usize),
    /// `times * var + plus`
    Linear {
        var: usize,
        times: i64,
        plus: i64,
    },
    /// `2^var + plus`
    Power {
        var: usize,
        plus: i64,
    },
    /// `var * (var - 1) / 2`
    Pairs(usize),
    Sum(usize, usize),
    Difference(usize, usize),
    Product(usize, usize),
}

impl Count {
    pub fn value(self, scope: &[i32]) -> Option<usize> {
        let get = |var: usize| scope.get(var).map(|&value| i64::from(value)).filter(|&value| value >= 0);
        let value = match self {
            Count::Fixed(count) => return Some(count),
            Count::Linear { var, times, plus } => get(var)? * times + plus,
            Count::Power { var, plus } => (1 << get(var).filter(|&power| power < 31)?) + plus,
            Count::Pairs(var) => get(var)? * (get(var)? - 1) / 2,
            Count::Sum(a, b) => get(a)? + get(b)?,
            Count::Difference(a, b) => get(a)? - get(b)?,
            Count::Product(a, b) => get(a)? * get(b)?,
        };
        usize::try_from(value).ok()
    }

    pub fn vars(self) -> Vars {
        match self {
            Count::Fixed(_) => 0,
            Count::Linear { var, .. } | Count::Power { var, .. } | Count::Pairs(var) => bit(var),
            Count::Sum(a, b) | Count::Difference(a, b) | Count::Product(a, b) => bit(a) | bit(b),
        }
    }
}

pub fn bit(var: usize) -> Vars {
    if var < MAX_VARS { 1 << var } else { 0 }
}

/// The variables before this position.
pub fn below(var: usize) -> Vars {
    bit(var).wrapping_sub(1)
}

/// What one line holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain(usize),
    /// So many plain values, then an array.
    Array(usize, Count),
    /// All the tokens of the line.
    Rest,
    /// Each row has one token more than the last, from 1 on.
    Rising,
    /// Each row has one token fewer than the last, down to 1.
    Falling,
    /// The first token decides the width. The alternatives are gathered while reading.
    Choice,
}

impl Form {
    pub fn head(self) -> usize {
        match self {
            Form::Plain(head) | Form::Array(head, _) => head,
            Form::Rest | Form::Rising | Form::Falling | Form::Choice => 0,
        }
    }

    pub fn vars(self) -> Vars {
        if let Form::Array(_, count) = self { count.vars() } else { 0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Times(Count),
    ToEnd,
    /// The marker is the line with which every example ends.
    Until,
}

impl Repeat {
    pub fn vars(self) -> Vars {
        if let Repeat::Times(count) = self { count.vars() } else { 0 }
    }
}

#[derive(Clone)]
pub enum Item {
    Line(Form),
    Rows(Repeat, Form),
    Block(Repeat, Vec<Item>),
}

impl Item {
    /// The variables in its counts, its own among them.
    pub fn vars(&self) -> Vars {
        match self {
            Item::Line(form) => form.vars(),
            Item::Rows(repeat, form) => repeat.vars() | form.vars(),
            Item::Block(repeat, body) => body.iter().fold(repeat.vars(), |vars, item| vars | item.vars()),
        }
    }
}
