//! Making, shrinking and mutating the values of a model.

mod counts;
mod distribution;
mod draw;
mod fit;
mod mutate;
mod sampler;
mod shrink;
mod sizes;
mod spelling;

pub use distribution::{Plan, Style};
pub use sampler::{MOST_TOKENS, Sampler};
