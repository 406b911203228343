//! `rj import`: problems sent by the Competitive Companion browser extension, and saved statements.

mod folder;
mod listener;
mod statement;

pub use folder::{Task, write};
pub use listener::listen;
pub use statement::from_statement;
