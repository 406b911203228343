//! One model of groups and scores, for `judge.toml`, Kattis packages and Polygon packages.

mod demand;
mod grade;
mod moot;
mod scheme;
mod worth;

pub use demand::{Condition, Demand, is_within};
pub use grade::{Graded, Mark};
pub use moot::Moot;
pub use scheme::{Group, Member, Scheme, Total, VerdictRule};
pub use worth::{Award, AwardRule, Worth, rounded};
