//! `rj import`: problems sent by the Competitive Companion browser extension.

mod folder;
mod listener;

pub use folder::{Task, write};
pub use listener::listen;
