//! One model of a problem's input, for standard input and for functions alike. docs/inputs.md has
//! its language.
//!
//! A `Model` is a shape with constraints; it reads, writes and checks. A `Sampler` makes values
//! that meet it. Shrinking and mutating edit values freely and let the sampler repair them, so the
//! constraints are satisfied in one place only.

mod arguments;
mod calls;
mod cells;
mod counts;
mod draw;
mod expr;
mod fit;
mod graph;
mod interval;
mod kinds;
mod layout;
mod lines;
mod meaning;
mod model;
mod mutate;
mod nodes;
mod pattern;
mod property;
mod ranges;
mod rule;
mod sampler;
mod shape;
mod shrink;
mod sizes;
mod spelling;
mod split;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;
mod values;
mod wish;

pub use expr::{Datum, SCALE, VarId};
pub use interval::{HUGE, Interval};
pub use lines::show;
pub use model::{Flaw, Form, Input, Model};
pub use rule::Rule;
pub use sampler::{MOST_TOKENS, Sampler};
pub use shape::{Kind, Method, ROOT, Role, Tree};
pub use split::Tests;
pub use values::{Evaluator, Place, Values};
pub use wish::{Manner, Plan};

/// A line of a layout or of constraints, up to a `#` that is not in quotes.
pub fn without_comment(line: &str) -> &str {
    let (mut quote, mut escaped) = (None, false);
    for (at, letter) in line.char_indices() {
        match letter {
            _ if escaped => {}
            '#' if quote.is_none() => return line[..at].trim_end(),
            '"' | '\'' if quote.is_none() => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
        escaped = letter == '\\' && !escaped;
    }
    line.trim_end()
}
