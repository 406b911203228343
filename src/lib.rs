//! A competitive-programming judge: is a solution right, what breaks it, and is it really faster?
//!
//! Most people need only the `rj` binary. This library is for building one of your own, with your
//! problem and your Rust solvers compiled in: list the solvers with [`solvers!`], describe the
//! problem with [`Builtin`], and hand it to [`run`]. `examples/own-problem/` is a whole example.

#![warn(missing_docs)]

// A module imports only from the groups below its own. `tests/imports.rs` holds it to that.
mod cli;
#[cfg(test)]
mod fuzz;

mod bench;
mod import;
mod report;
mod stress;

mod supply;

mod judge;

mod describe;

mod problem;
mod results;

mod check;
mod solver;

mod compile;

mod builtin;
mod input;
mod language;
mod page;

mod decode;
mod git;
mod interface;
mod process;
mod score;

mod files;
mod interrupt;

mod error;

mod digest;
mod progress;
mod registry;
mod rng;
mod text;
mod units;
mod verdict;

pub use builtin::{Builtin, Inputs};
pub use cli::run;
pub use interface::Fault;
pub use registry::Registry;
pub use rng::Rng;
/// An argument or an answer.
pub use serde_json::Value;
