//! One model of a problem's input, for standard input and for functions alike. docs/inputs.md has its language.
//!
//! - `spec` has the rules as they are written, with their one tokenizer, parser and printer.
//! - `model` gives rules their meaning in a layout or a list of parameters. It reads, writes and checks inputs.
//! - `sample` makes inputs. Shrinking and mutating edit values freely and let the sampler repair them, so the rules
//!   are met in one place only.

mod model;
mod sample;
pub mod spec;
#[cfg(test)]
mod tests;

pub use model::constraint::Constraint;
pub use model::expr::{Datum, VarId};
pub use model::interval::{HUGE, Interval};
pub use model::lines::show as show_datum;
pub use model::shape::{Method, ROOT, Role, Tree, ValueKind};
pub use model::split::Tests;
pub use model::values::{Evaluator, Place, Values};
pub use model::{Flaw, Form, Input, Model};
pub use sample::{MOST_TOKENS, Plan, Sampler, Style};
