//! From the outcomes of cases to those of their groups.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::scheme::{Group, Member, Scheme, Total, VerdictRule};
use super::worth::rounded;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: f64,
}

/// That of a group whose requirements are not met.
const NOT_RUN: Mark = Mark { verdict: Verdict::Skip, score: 0.0 };
const WORST_FIRST: [Verdict; 5] = [Verdict::Re, Verdict::Mle, Verdict::Tle, Verdict::Ole, Verdict::Wa];

/// Asks the scheme's own grader, given a group's flags and its members' outcomes.
type Grader<'a> = &'a dyn Fn(&[String], &[Mark]) -> Result<Mark, String>;

#[derive(Default)]
pub struct Graded {
    /// By name. The whole has the empty one.
    pub groups: HashMap<String, Mark>,
    /// The cases that the rules leave out, whether or not they were run.
    pub left_out: HashSet<Arc<str>>,
    /// Why there is no score: a fault of the problem's, or else a case that has no outcome.
    pub fault: Option<String>,
    pub is_incomplete: bool,
    /// The groups in which every case was accepted.
    passed: HashSet<String>,
}

struct Grading<'a> {
    outcomes: &'a dyn Fn(&str) -> Option<Mark>,
    grader: Grader<'a>,
    graded: Graded,
}

impl Scheme {
    pub fn grade(&self, outcomes: &dyn Fn(&str) -> Option<Mark>, grader: Grader) -> Graded {
        let mut grading = Grading { outcomes, grader, graded: Graded::default() };
        grading.group(&self.root);
        grading.graded
    }
}

impl Group {
    fn by_its_rules(&self, all: &[Mark]) -> Mark {
        let counted = if self.ignores_sample { &all[all.len() - 1..] } else { all };
        let failures = || counted.iter().map(|outcome| outcome.verdict).filter(|&verdict| verdict != Verdict::Ac);
        let verdict = match self.verdict {
            _ if self.takes_any && failures().count() < counted.len() => None,
            VerdictRule::AlwaysAccepted => None,
            VerdictRule::First => failures().next(),
            VerdictRule::Worst => {
                WORST_FIRST.into_iter().find(|&kind| failures().any(|failure| failure == kind)).or(failures().next())
            }
        };
        let scores = || counted.iter().map(|mark| mark.score);
        let score = match self.total {
            Total::Sum => scores().sum(),
            Total::Mean => scores().sum::<f64>() / counted.len() as f64,
            Total::Least => scores().fold(f64::INFINITY, f64::min),
            Total::Greatest => scores().fold(f64::NEG_INFINITY, f64::max),
            Total::AllOrNothing(points) if failures().next().is_none() => points,
            Total::AllOrNothing(_) => 0.0,
        };
        Mark { verdict: verdict.unwrap_or(Verdict::Ac), score }
    }
}

impl Grading<'_> {
    fn leave_out(&mut self, member: &Member) {
        match member {
            Member::Case(name) => drop(self.graded.left_out.insert(name.clone())),
            Member::Group(group) => {
                self.graded.groups.insert(group.name.clone(), NOT_RUN);
                group.members.iter().for_each(|member| self.leave_out(member));
            }
        }
    }

    /// None for a group with no case that has an outcome.
    fn group(&mut self, group: &Group) -> Option<Mark> {
        let mut is_stopped = group.requires.iter().any(|name| !self.graded.passed.contains(name));
        let is_blocked = is_stopped;
        let mut outcomes = Vec::new();
        for member in &group.members {
            let outcome = match member {
                _ if is_stopped => {
                    self.leave_out(member);
                    continue;
                }
                Member::Case(name) => {
                    let outcome = (self.outcomes)(name);
                    self.graded.is_incomplete |= outcome.is_none();
                    outcome
                }
                Member::Group(inner) => self.group(inner),
            };
            is_stopped |= group.stops_at_failure && outcome.is_some_and(|mark| mark.verdict != Verdict::Ac);
            outcomes.extend(outcome);
        }
        if !is_blocked && outcomes.iter().all(|mark| mark.verdict == Verdict::Ac) {
            self.graded.passed.insert(group.name.clone());
        }
        let outcome = match &group.grader_flags {
            _ if is_blocked => Ok(NOT_RUN),
            _ if outcomes.is_empty() => return None,
            _ if outcomes.iter().any(|mark| mark.verdict == Verdict::Je) => {
                Ok(Mark { verdict: Verdict::Je, score: 0.0 })
            }
            Some(flags) => (self.grader)(flags, &outcomes),
            None => Ok(group.by_its_rules(&outcomes)),
        };
        let outcome = outcome.and_then(|mark| {
            match group.range.filter(|_| mark.verdict == Verdict::Ac && !self.graded.is_incomplete) {
                Some((low, high)) if !(low..=high).contains(&rounded(mark.score)) => {
                    let name = if group.name.is_empty() { "the whole problem" } else { &group.name };
                    Err(format!("the score of {name} is {}, outside its range of {low} to {high}", rounded(mark.score)))
                }
                _ => Ok(mark),
            }
        });
        let outcome = outcome.unwrap_or_else(|fault| {
            self.graded.fault.get_or_insert(fault);
            Mark { verdict: Verdict::Je, score: 0.0 }
        });
        self.graded.groups.insert(group.name.clone(), outcome);
        Some(outcome)
    }
}
