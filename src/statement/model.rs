//! What the reader is given, and what it gives back.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Numbers,
    Text,
    Truths,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nodes {
    List,
    Tree,
}

/// Something that a constraint can name: a function's parameter, or a variable of a stdin layout.
pub struct Subject {
    /// The header of the README's table, as written, or the layout's name.
    pub name: String,
    /// The identifier to write in constraints.
    pub formal: String,
    pub holds: Holds,
    /// Levels of array, where a string is none. For stdin, the number of enclosing repeats and arrays.
    pub depth: usize,
    /// What its innermost arrays stand for, if they are linked.
    pub nodes: Option<Nodes>,
    /// For stdin only: which line of the layout it is on, from 0. Subjects come in layout order.
    pub line: Option<usize>,
}

#[derive(Debug)]
pub struct Line {
    /// The statement's line or sentence, as plain text.
    pub text: String,
    /// Formal lines, each of which stands alone.
    pub constraints: Vec<String>,
    /// Nothing that restricts the input is left over in it.
    pub understood: bool,
    /// False if its subject had to be guessed.
    pub sure: bool,
    /// Readings that an example refused.
    pub contradicted: Vec<String>,
}

impl Line {
    pub(super) fn new(text: &str) -> Line {
        Line { text: text.into(), constraints: Vec::new(), understood: true, sure: true, contradicted: Vec::new() }
    }
}
