//! What a problem's author expects of one submission, beyond the verdicts of all its cases.

use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Demand {
    /// A group or a glob of cases. Empty for them all.
    pub scope: String,
    pub condition: Condition,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Permitted(Vec<Verdict>),
    Required(Vec<Verdict>),
    /// The verdict that the scheme grades is one of these.
    Overall(Vec<Verdict>),
    Score(f64, f64),
    ShortOfTheBest,
    /// The checker writes this of some case.
    Message(String),
}

/// Whether the scope matches the case, or a group above it.
pub fn is_within(case: &str, scope: &str) -> bool {
    let mut names = case.match_indices('/').map(|(at, _)| &case[..at]).chain([case]);
    scope.is_empty() || names.any(|name| fast_glob::glob_match(scope, name))
}
