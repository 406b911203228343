//! What a problem's solvers are given and must give back. It is settled once, when the problem is
//! loaded, and never from a solver's source.

mod arguments;
mod bounds;
mod class;
mod compact;
mod conventions;
mod expected;
mod linked;
mod param;
mod tree;
mod types;
mod validate;
mod value;

pub use arguments::Arguments;
pub use bounds::{Bound, Chars, Span};
pub use class::Class;
pub use compact::{LARGEST_PIECE, MOST_PIECE_LEVELS, write_compactly};
pub use conventions::Conventions;
pub use expected::Expected;
pub use linked::{Linked, NodeKind};
pub use param::{Param, dependency_order};
pub use tree::drawn_tree;
pub use types::Type;
pub use validate::{Fault, check_bounds, check_types};
pub use value::{compare, exact_digits, has_fraction, normalise};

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
    /// Whether the user gave the name. If not, a source without `solution` may call it anything.
    pub is_named: bool,
    /// What the problem is called, which the function's name often echoes.
    pub title: String,
    pub params: Vec<Param>,
    /// None where nothing states it.
    pub returns: Option<Type>,
    /// What the examples suggest, where nothing states it.
    pub seems_to_return: Option<Type>,
    /// Whether the statement asks for the head of a list or the root of a tree.
    pub returns_a_node: bool,
    /// Present if its one parameter is a `Node`.
    pub linked: Option<Linked>,
    pub conventions: Conventions,
    pub answer: Answer,
    /// Present in a design problem, whose two parameters are the calls and their arguments.
    pub class: Option<Class>,
}

/// Where the answer of a call is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Answer {
    #[default]
    Result,
    /// In the first argument, whatever is returned.
    InPlace,
    /// In the first argument, if nothing is returned.
    MaybeInPlace,
    /// The result, though nothing says so: the first argument may be meant.
    Unsaid,
    /// The result is a length, and the answer is `[length, that much of the first argument]`.
    Prefix,
}

impl Function {
    pub fn new(params: Vec<Param>, conventions: Conventions) -> Self {
        let name = "solution".into();
        let title = String::new();
        Self {
            name,
            is_named: false,
            title,
            params,
            returns: None,
            seems_to_return: None,
            returns_a_node: false,
            linked: None,
            conventions,
            answer: Answer::Result,
            class: None,
        }
    }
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
