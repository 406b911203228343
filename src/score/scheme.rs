//! Groups of cases, and the rules by which they come to a score.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::worth::Worth;

/// How a solver's cases come to one verdict and one score.
#[derive(Clone, Debug, Default)]
pub struct Scheme {
    pub root: Group,
    pub worths: HashMap<Arc<str>, Worth>,
    /// The groups that a report shows, each with its greatest score if that is known.
    pub shown: Vec<(String, Option<f64>)>,
    /// False where only the verdict is graded.
    pub is_scored: bool,
    pub most: Option<f64>,
    pub is_lowest_best: bool,
    /// Whether only a solver that is accepted overall keeps its score.
    pub forfeits_failures: bool,
    /// The program for groups that have `grader_flags`.
    pub grader: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Member {
    Case(Arc<str>),
    Group(Group),
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub total: Total,
    pub verdict: VerdictRule,
    /// Whether one accepted member makes it accepted.
    pub takes_any: bool,
    /// Whether its last member alone counts.
    pub ignores_sample: bool,
    /// Whether the members after its first failure are left out.
    pub stops_at_failure: bool,
    /// Earlier groups, in which every case must be accepted for this one to run.
    pub requires: Vec<String>,
    /// The scores that it can have when it is accepted.
    pub range: Option<(f64, f64)>,
    /// Present if the scheme's grader takes the place of these rules.
    pub grader_flags: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Total {
    #[default]
    Sum,
    Mean,
    Least,
    Greatest,
    /// So many points if every member is accepted, and else none.
    AllOrNothing(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VerdictRule {
    #[default]
    First,
    Worst,
    AlwaysAccepted,
}

impl Group {
    pub fn of_cases(name: &str, cases: impl IntoIterator<Item = Arc<str>>, total: Total) -> Self {
        Self { name: name.into(), members: cases.into_iter().map(Member::Case).collect(), total, ..Self::default() }
    }

    /// The names of all the cases below it.
    pub fn cases(&self) -> Vec<&Arc<str>> {
        let mut names = Vec::new();
        for member in &self.members {
            match member {
                Member::Case(name) => names.push(name),
                Member::Group(group) => names.extend(group.cases()),
            }
        }
        names
    }

    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| if let Member::Group(group) = member { Some(group) } else { None })
    }
}

impl Scheme {
    /// The sum of groups, each with its points. None if their requirements form a cycle.
    pub fn of_groups(groups: Vec<(Group, f64)>, worths: HashMap<Arc<str>, Worth>) -> Option<Self> {
        let shown = groups.iter().map(|(group, points)| (group.name.clone(), Some(*points))).collect();
        let most = Some(groups.iter().map(|(_, points)| points).sum());
        let mut root = Group::default();
        let mut waiting: Vec<Group> = groups.into_iter().map(|(group, _)| group).collect();
        while !waiting.is_empty() {
            let is_ready =
                |group: &Group| !group.requires.iter().any(|name| waiting.iter().any(|other| other.name == *name));
            root.members.push(Member::Group(waiting.remove(waiting.iter().position(is_ready)?)));
        }
        Some(Self { root, worths, shown, is_scored: true, most, ..Self::default() })
    }
}
