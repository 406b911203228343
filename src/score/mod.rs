//! One model of groups and scores, for `judge.toml`, Kattis packages and Polygon packages.

mod demand;
mod grade;
mod scheme;
mod worth;

pub use demand::{Demand, Wish, is_within};
pub use grade::{Graded, Outcome};
pub use scheme::{Group, Member, Scheme, Total, VerdictRule};
pub use worth::{Award, Say, Worth, parse_number, rounded};
