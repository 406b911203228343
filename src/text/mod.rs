//! Text as people save it, and as it can safely be shown.

mod clean;
mod display;
mod order;
mod replace;

pub use clean::{Clean, decode, read_source, read_text};
pub use display::{count, cut, escape, escape_line, list, nfc, shorten, show_bytes, show_path, width};
pub use order::natural;
pub use replace::Replacements;
