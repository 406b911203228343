//! Ordering, matching, replacing and quoting text, and showing it safely.

mod display;
mod order;
mod pattern;
mod replace;
mod shell;

pub use display::{
    both_ends, count, cut, escape, escape_line, grouped, list, nfc, quoted, short_id, shorten, show_bytes, show_path,
    width,
};
pub use order::natural;
pub use pattern::pattern;
pub use replace::Replacements;
pub use shell::{command_line, flag};
