//! Rules as they are written, before their names mean anything. A printed rule reads back as itself.

mod parse;
mod print;
mod rule;
mod tokens;

pub use parse::{formula_in, reference_at, rules, rules_in, term};
pub use print::chained;
pub use rule::{Function, Index, Operator, Property, Relation, Rule, SCALE, Term};
pub use tokens::{Dialect, Token, is_hangul, scaled, spaced_tokens, tokens};

/// A line of a layout or of constraints, up to a `#` that is not in quotes.
pub fn without_comment(line: &str) -> &str {
    let mut quote = None;
    let mut escaped = false;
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
