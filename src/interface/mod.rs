//! What a problem's solvers are given and must give back. It is settled once, when the problem is
//! loaded, and never from a solver's source.

mod arguments;
mod bounds;
mod param;
mod types;
mod validate;
mod value;

pub use arguments::Arguments;
pub use bounds::{Bound, Chars, Span};
pub use param::{Param, Ties, dependency_order};
pub use types::Type;
pub use validate::{Fault, check_bounds, check_types};
pub use value::{compare, exact_digits, length, normalise};

#[derive(Clone, Debug, Default)]
pub enum Interface {
    /// Text on standard input, and text on standard output.
    #[default]
    Stdio,
    Function(Function),
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub params: Vec<Param>,
    /// None where nothing states it.
    pub returns: Option<Type>,
    pub origin: Origin,
}

/// Where a function's parameters are known from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Stated,
    /// The keys of a JSON case, which stand in no promised order.
    Keys,
    /// The columns of a statement's table, which may have been misread.
    Columns,
}

impl Interface {
    pub fn function(&self) -> Option<&Function> {
        match self {
            Self::Function(function) => Some(function),
            Self::Stdio => None,
        }
    }

    pub fn params(&self) -> &[Param] {
        self.function().map_or(&[], |function| &function.params)
    }

    pub fn returns(&self) -> Option<&Type> {
        self.function()?.returns.as_ref()
    }

    /// Whether a case may be written as plain lines.
    pub fn takes_lines(&self) -> bool {
        matches!(self.params(), [only] if only.kind == Some(Type::String.list()))
    }
}
