//! A solver is a program with a way to run it. Nothing above this module asks which way that is.

mod answer;
mod binding;
mod build;
mod debug;
mod executor;
mod forked;
mod function;
mod protocol;
mod session;
mod stdio;
pub mod worker;

pub use build::{Solver, Source, build, build_edited, build_registered_alone};
pub use debug::{build_for_debugging, build_sanitized};
pub use executor::{Conditions, Job, Listener, Output};
pub use session::{Isolation, Run, Sessions};
