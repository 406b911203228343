//! An input that is nothing but a list, which may be a list of tests.

use std::ops::Range;

use super::Model;
use super::lines;
use super::shape::{End, Field, Node};

pub struct Tests {
    /// The lines of each, as they are written.
    parts: Vec<String>,
    is_counted: bool,
    /// What follows the last.
    ending: String,
    /// Whether each is a block of lines. Single lines may as well be the rows of one test.
    pub are_blocks: bool,
}

impl Tests {
    pub fn of(model: &Model, text: &str) -> Option<Self> {
        let layout = model.shape.layout.as_deref()?;
        let (is_counted, body) = match layout {
            [Node::Line(header), Node::Repeat(dim, End::Counted, body)] => {
                let count = model.shape.dims[*dim].count.variable()?;
                // Each test of a square matrix would depend on how many there are.
                let is_used_again =
                    model.shape.dims.iter().filter(|dim| dim.count.variables().contains(&count)).count() > 1;
                (matches!(header[..], [Field::Token(only)] if only == count) && !is_used_again)
                    .then_some((true, body))?
            }
            [Node::Repeat(_, End::OfInput | End::Marker(_), body)] => (false, body),
            _ => return None,
        };
        let (_, cuts) = lines::read_with_cuts(&model.shape, layout, text).ok()?;
        let lines: Vec<&str> = text.lines().collect();
        let between = |from: usize, to: usize| -> String {
            lines[from.min(lines.len())..to.min(lines.len())].iter().flat_map(|line| [line, "\n"]).collect()
        };
        let parts = cuts.windows(2).map(|ends| between(ends[0], ends[1])).collect();
        let are_blocks = body.len() > 1 || matches!(body[..], [Node::Repeat(..)]);
        Some(Self { parts, is_counted, ending: between(*cuts.last()?, usize::MAX), are_blocks })
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// A whole input that holds only these.
    pub fn input_with(&self, tests: Range<usize>) -> String {
        let header = if self.is_counted { format!("{}\n", tests.len()) } else { String::new() };
        header + &self.parts[tests].concat() + &self.ending
    }
}
