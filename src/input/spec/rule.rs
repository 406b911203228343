//! The types of a rule, and ways to build one.

/// A decimal is held as a multiple of `1 / SCALE`, so that all arithmetic is exact.
pub const SCALE: i128 = 1_000_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Compare(Term, Relation, Term),
    /// `x in {1, 2}`
    OneOf(Term, Vec<Term>),
    /// `x in a`
    Member(Term, Term),
    Property(Property, Vec<Term>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// Never negative. It is multiplied by `SCALE` if it is a decimal.
    Number {
        value: i128,
        is_decimal: bool,
    },
    Text(String),
    Name(String, Vec<Index>),
    Call(Function, Vec<Term>),
    /// `|x|`: a length, or an absolute value.
    Bars(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Index {
    /// `i`, or `i + 1`: every position.
    Every {
        letter: char,
        offset: i128,
    },
    At(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    AtMost,
    Below,
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Least,
    Most,
}

/// Declares an enum whose variants each have one spelling.
macro_rules! spelled {
    ($(#[$about:meta])* $name:ident { $($variant:ident = $spelling:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name { $($variant,)+ }

        impl $name {
            pub fn named(word: &str) -> Option<Self> {
                match word {
                    $($spelling => Some(Self::$variant),)+
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $spelling,)+ }
            }
        }
    };
}

spelled! {
    /// Gives a number.
    Function {
        Len = "len",
        Rows = "rows",
        Min = "min",
        Max = "max",
        Abs = "abs",
        Sum = "sum",
        Count = "count",
    }
}

spelled! {
    /// Is true or false. `model/property.rs` has what each one means.
    Property {
        Chars = "chars",
        Matches = "matches",
        DistinctChars = "distinct_chars",
        Balanced = "balanced",
        Prime = "prime",
        Distinct = "distinct",
        Sorted = "sorted",
        Permutation = "permutation",
        DistinctRows = "distinct_rows",
        SortedRows = "sorted_rows",
        Tree = "tree",
        Connected = "connected",
        Simple = "simple",
        Acyclic = "acyclic",
        Bst = "bst",
        Complete = "complete",
        Full = "full",
        Parents = "parents",
        StartsWith = "starts_with",
        EndsWith = "ends_with",
        Diagonal = "diagonal",
        Symmetric = "symmetric",
    }
}

impl Property {
    pub fn of(self, arguments: impl IntoIterator<Item = Term>) -> Rule {
        Rule::Property(self, arguments.into_iter().collect())
    }
}

impl Function {
    pub fn of(self, argument: Term) -> Term {
        Term::Call(self, vec![argument])
    }
}

impl Relation {
    pub fn is_order(self) -> bool {
        matches!(self, Self::AtMost | Self::Below)
    }
}

impl Index {
    pub fn every(letter: char) -> Self {
        Self::Every { letter, offset: 0 }
    }

    pub fn letter(&self) -> Option<char> {
        if let Self::Every { letter, .. } = self { Some(*letter) } else { None }
    }
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into(), Vec::new())
    }

    pub fn whole(number: i128) -> Self {
        Self::signed(number, false)
    }

    /// `value` is multiplied by `SCALE` if it is a decimal.
    pub fn signed(value: i128, is_decimal: bool) -> Self {
        let size = Self::Number { value: value.abs(), is_decimal };
        if value < 0 { size.negated() } else { size }
    }

    pub fn negated(self) -> Self {
        Self::whole(0).with(Operator::Subtract, self)
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, self.into(), right.into())
    }

    pub fn plus(self, number: i128) -> Self {
        match number {
            0 => self,
            1.. => self.with(Operator::Add, Self::whole(number)),
            _ => self.with(Operator::Subtract, Self::whole(-number)),
        }
    }

    pub fn length(self) -> Self {
        Function::Len.of(self)
    }

    pub fn at_most(self, other: Self) -> Rule {
        Rule::Compare(self, Relation::AtMost, other)
    }

    pub fn below(self, other: Self) -> Rule {
        Rule::Compare(self, Relation::Below, other)
    }

    pub fn equals(self, other: Self) -> Rule {
        Rule::Compare(self, Relation::Equal, other)
    }

    pub fn differs_from(self, other: Self) -> Rule {
        Rule::Compare(self, Relation::Unequal, other)
    }

    /// None unless it is a name.
    pub fn indices(&self) -> &[Index] {
        if let Self::Name(_, indices) = self { indices } else { &[] }
    }

    /// The same name with other indices. Any other term stays as it is.
    pub fn with_indices(&self, indices: &[Index]) -> Self {
        if let Self::Name(name, _) = self { Self::Name(name.clone(), indices.into()) } else { self.clone() }
    }

    pub fn at(&self, index: Index) -> Self {
        self.with_indices(&[self.indices(), &[index]].concat())
    }

    /// Its elements: `a[i]` for `a`, and `a[i][j]` for that.
    pub fn each(&self) -> Self {
        let is_used = |letter: &char| self.indices().iter().any(|index| index.letter() == Some(*letter));
        self.at(Index::every(('i'..='z').find(|letter| !is_used(letter)).unwrap_or('z')))
    }

    /// The array that it is each element of: `a` for `a[i]`. A column such as `a[i][0]` stays as it is.
    pub fn array(&self) -> Self {
        match self.indices() {
            [outer @ .., Index::Every { .. }] => self.with_indices(outer),
            _ => self.clone(),
        }
    }

    pub fn argument_of(&self, function: Function) -> Option<&Self> {
        match self {
            Self::Call(called, arguments) if *called == function && arguments.len() == 1 => arguments.first(),
            _ => None,
        }
    }

    /// Itself and all its parts.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Bars(inner) => vec![&**inner],
            Self::Binary(_, left, right) => vec![&**left, &**right],
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// The first name in it.
    pub fn subject(&self) -> Option<&str> {
        self.parts().into_iter().find_map(|part| if let Self::Name(name, _) = part { Some(&**name) } else { None })
    }

    /// Its value, if it is written as a whole number with or without a sign.
    pub fn as_whole(&self) -> Option<i128> {
        match self {
            Self::Number { value, is_decimal: false } => Some(*value),
            Self::Binary(Operator::Subtract, left, right) => left.as_whole()?.checked_sub(right.as_whole()?),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        self.subject().is_none()
    }
}

impl Rule {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Compare(left, _, right) | Self::Member(left, right) => vec![left, right],
            Self::OneOf(subject, values) => [subject].into_iter().chain(values).collect(),
            Self::Property(_, arguments) => arguments.iter().collect(),
        }
    }

    pub fn parts(&self) -> Vec<&Term> {
        self.terms().into_iter().flat_map(Term::parts).collect()
    }

    pub fn names(&self) -> Vec<&str> {
        let parts = self.parts().into_iter();
        parts.filter_map(|part| if let Term::Name(name, _) = part { Some(&**name) } else { None }).collect()
    }

    pub fn property(&self) -> Option<Property> {
        if let Self::Property(property, _) = self { Some(*property) } else { None }
    }

    pub fn is_order(&self) -> bool {
        matches!(self, Self::Compare(_, relation, _) if relation.is_order())
    }

    /// Whether it says how large something can be at most.
    pub fn is_ceiling(&self) -> bool {
        match self {
            Self::Compare(_, relation, right) => *relation != Relation::Unequal && right.is_constant(),
            other => matches!(other, Self::OneOf(..)),
        }
    }
}
