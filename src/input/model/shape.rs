//! What an input is made of, whether it is lines of text or a function's arguments.
//!
//! A **dimension** is something that repeats: the elements of an array, rows, tests. Dimensions
//! nest, below a root that has one row. A **variable** has one value in each row of its dimension.
//! A length that the input does not write down is a variable too, and so is bounded like any other.

use super::expr::{DimId, Expr, VarId};
use crate::input::spec::{Index, Term};

pub const ROOT: DimId = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Integer,
    /// Written with so many decimals.
    Decimal(u32),
    Text,
    /// Held as 0 or 1.
    Truth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Written,
    /// Of an array or a string.
    Length,
    /// A name that a constraint gives to something, as in `n == len(a)`.
    Alias,
    /// Which of its alternatives a line takes.
    Alternative,
    /// How far down in its binary tree a node is.
    Depth,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// How a rule names it, if one can.
    pub term: Option<Term>,
    pub kind: ValueKind,
    pub role: Role,
    pub dim: DimId,
    /// The line of the layout that it is on.
    pub line: usize,
    /// For text, the variable that is its length.
    pub length: Option<VarId>,
    /// The variable that chooses an alternative, and those in which this one stands.
    pub only_in: Option<(VarId, Vec<i128>)>,
    pub nullable: bool,
}

#[derive(Clone, Debug)]
pub struct Dimension {
    pub parent: DimId,
    pub count: Expr,
    /// Whether a row is an indented block, such as a test. Totals and properties stay within one.
    pub is_block: bool,
    /// If its rows are the nodes of a binary tree, the variable that gives that its shape.
    pub depths: Option<VarId>,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: String,
    /// The position of each argument among the names.
    pub params: Vec<usize>,
}

/// The calls of a design problem.
#[derive(Clone, Debug)]
pub struct Calls {
    /// The constructor is first.
    pub methods: Vec<Method>,
    /// How many of the names are arguments.
    pub params: usize,
    /// Which method a call is of, from 0 and without the constructor.
    pub chooser: VarId,
}

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Tree {
    Leaf(VarId),
    List(DimId, Box<Tree>),
    /// An array of a fixed length, whose positions are bounded apart.
    Columns(Vec<Tree>),
}

#[derive(Clone, Debug)]
pub enum Field {
    Literal(String),
    Token(VarId),
    /// Its variable's dimension gives the count.
    Tokens(VarId),
    TokensToEnd(VarId),
}

#[derive(Clone, Debug)]
pub enum End {
    Counted,
    OfInput,
    Marker(Vec<String>),
}

/// A part of a layout.
#[derive(Clone, Debug)]
pub enum Node {
    Line(Vec<Field>),
    Choice(VarId, Vec<Vec<Field>>),
    Repeat(DimId, End, Vec<Node>),
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub variables: Vec<Variable>,
    pub dims: Vec<Dimension>,
    /// For a function, the parameters come first and in order.
    pub names: Vec<(String, Tree)>,
    /// None for a function.
    pub layout: Option<Vec<Node>>,
    pub calls: Option<Calls>,
}

impl Variable {
    pub fn name(&self) -> String {
        self.term.as_ref().map(Term::to_string).unwrap_or_default()
    }
}

impl Tree {
    pub fn leaves(&self) -> Vec<VarId> {
        match self {
            Self::Leaf(var) => vec![*var],
            Self::List(_, element) => element.leaves(),
            Self::Columns(columns) => columns.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// What it holds at these indices. An index too many on a plain value only says "each".
    pub fn at(&self, indices: &[Index]) -> Result<Vec<&Self>, String> {
        let Some((first, rest)) = indices.split_first() else { return Ok(vec![self]) };
        match (self, first) {
            (Self::Leaf(_), Index::Every { .. }) => Ok(vec![self]),
            (Self::List(_, element), Index::Every { .. }) => element.at(rest),
            (Self::Columns(columns), Index::Every { .. }) => {
                Ok(columns.iter().map(|column| column.at(rest)).collect::<Result<Vec<_>, _>>()?.concat())
            }
            (Self::Columns(columns), Index::At(at)) => {
                columns.get(*at).ok_or(format!("there is no position {at}"))?.at(rest)
            }
            (_, Index::At(_)) => {
                Err("one position can be bounded only in an argument of a fixed length, such as `len(a[i]) == 2`"
                    .into())
            }
        }
    }
}

impl Shape {
    pub fn new() -> Self {
        let root = Dimension { parent: ROOT, count: Expr::Constant(1), is_block: true, depths: None };
        Self { variables: Vec::new(), dims: vec![root], names: Vec::new(), layout: None, calls: None }
    }

    pub fn add_variable(&mut self, term: Option<Term>, role: Role, dim: DimId, line: usize) -> VarId {
        self.variables.push(Variable {
            term,
            kind: ValueKind::Integer,
            role,
            dim,
            line,
            length: None,
            only_in: None,
            nullable: false,
        });
        self.variables.len() - 1
    }

    /// Arrays of one count share their dimension, so that `a[i]` and `b[i]` are of one row.
    pub fn add_dimension(&mut self, parent: DimId, count: Expr, is_block: bool) -> DimId {
        let shared =
            self.dims.iter().position(|dim| dim.parent == parent && dim.count == count && !dim.is_block && !is_block);
        shared.unwrap_or_else(|| {
            self.dims.push(Dimension { parent, count, is_block, depths: None });
            self.dims.len() - 1
        })
    }

    /// Text also gets a variable for its length.
    pub fn set_kind(&mut self, var: VarId, kind: ValueKind) {
        let Variable { term, dim, line, only_in, .. } = self.variables[var].clone();
        self.variables[var].kind = kind;
        if kind == ValueKind::Text {
            let length = self.add_variable(term.map(Term::length), Role::Length, dim, line);
            self.variables[var].length = Some(length);
            self.variables[length].only_in = only_in;
        }
    }

    /// `dim`, its parent, and so on to the root.
    pub fn lineage(&self, dim: DimId) -> impl Iterator<Item = DimId> {
        std::iter::successors(Some(dim), |&dim| (dim != ROOT).then(|| self.dims[dim].parent))
    }

    pub fn depth(&self, dim: DimId) -> usize {
        self.lineage(dim).count() - 1
    }

    pub fn is_within(&self, dim: DimId, outer: DimId) -> bool {
        self.lineage(dim).any(|above| above == outer)
    }

    /// The block that all of a variable's values are taken in: its test, or for a test's own value, all tests.
    pub fn block_around(&self, dim: DimId) -> DimId {
        self.lineage(dim).skip(1).find(|&above| self.dims[above].is_block).unwrap_or(ROOT)
    }

    pub fn dim_of(&self, leaf: &Expr) -> DimId {
        match leaf {
            Expr::Variable(var) => self.variables[*var].dim,
            Expr::Position(dim) => *dim,
            Expr::Total(total) => total.within,
            _ => ROOT,
        }
    }

    /// The dimension in each row of which all these have a value, if there is one.
    pub fn scope(&self, leaves: &[&Expr]) -> Option<DimId> {
        let deepest = leaves.iter().map(|leaf| self.dim_of(leaf)).max_by_key(|&dim| self.depth(dim)).unwrap_or(ROOT);
        leaves.iter().all(|leaf| self.is_within(deepest, self.dim_of(leaf))).then_some(deepest)
    }

    /// What a name stands for, and the indices in a name such as `a_i`. Case counts only if it must.
    pub fn find(&self, name: &str) -> Option<(&Tree, Vec<Index>)> {
        let plain = |name: &str| {
            let exact = self.names.iter().find(|(known, _)| known == name);
            exact
                .or_else(|| self.names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)))
                .map(|(_, tree)| tree)
        };
        if let Some(tree) = plain(name) {
            return Some((tree, Vec::new()));
        }
        let (base, letters) = name.rsplit_once('_').or_else(|| name.split_at_checked(name.len().checked_sub(1)?))?;
        let are_indices = !letters.is_empty() && letters.chars().all(|letter| "ijk".contains(letter));
        // Where `n` and `k` are both numbers, `nk` is no element of `n`.
        let is_product = |tree: &&Tree| {
            let is_single = matches!(tree, Tree::Leaf(var) if self.dims[self.variables[*var].dim].is_block);
            is_single && !name.contains('_') && plain(letters).is_some()
        };
        Some((
            plain(base).filter(|tree| are_indices && !is_product(tree))?,
            letters.chars().map(|letter| Index::Every { letter, offset: 0 }).collect(),
        ))
    }
}
