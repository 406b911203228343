//! Finding an input that breaks a solver. `rj stress`, `rj check` and `rj cover` are composed of the same parts.

mod answers;
mod budget;
pub mod check;
pub mod command;
pub mod cover;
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
