//! Making, shrinking and mutating the values of a model.

mod counts;
mod distribution;
mod draw;
mod edges;
mod features;
mod fit;
mod following;
mod mutate;
mod pattern;
mod sampler;
mod scale;
mod shrink;
mod sizes;
mod spelling;

pub use distribution::{Plan, Style};
pub use sampler::Sampler;
pub use scale::MOST_TOKENS;
