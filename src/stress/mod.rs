//! Finding an input that breaks a solver. `rj stress` and `rj check` are composed of the same parts.

mod answers;
mod budget;
pub mod check;
pub mod command;
mod finding;
mod growth;
mod hunt;
mod large;
pub mod last;
mod notes;
mod references;
mod schedule;
mod search;
mod setup;
mod shrink;
mod slow;
mod tester;
#[cfg(test)]
mod tests;
mod trial;

pub use setup::Options;
