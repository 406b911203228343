//! From the outcomes of cases to those of their groups.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::scheme::{Group, Member, Scheme, Total, VerdictRule};
use super::worth::rounded;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub verdict: Verdict,
    pub score: f64,
}

/// That of a group whose requirements are not met.
const NOT_RUN: Outcome = Outcome { verdict: Verdict::Skip, score: 0.0 };
const WORST_FIRST: [Verdict; 5] = [Verdict::Re, Verdict::Mle, Verdict::Tle, Verdict::Ole, Verdict::Wa];

/// Asks the scheme's own grader, given a group's flags and its members' outcomes.
type Grader<'a> = &'a dyn Fn(&[String], &[Outcome]) -> Result<Outcome, String>;

#[derive(Default)]
pub struct Graded {
    /// By name. The whole has the empty one.
    pub groups: HashMap<String, Outcome>,
    /// The cases that the rules leave out, whether or not they were run.
    pub left_out: HashSet<Arc<str>>,
    /// Why there is no score: a fault of the problem's, or else a case that has no outcome.
    pub fault: Option<String>,
    pub is_incomplete: bool,
    /// The groups in which every case was accepted.
    passed: HashSet<String>,
}

struct Grading<'a> {
    outcomes: &'a dyn Fn(&str) -> Option<Outcome>,
    grader: Grader<'a>,
    graded: Graded,
}

impl Scheme {
    pub fn grade(&self, outcomes: &dyn Fn(&str) -> Option<Outcome>, grader: Grader) -> Graded {
        let mut grading = Grading { outcomes, grader, graded: Graded::default() };
        grading.group(&self.root);
        grading.graded
    }

    /// Cases that need not run once this one has failed. Grading may leave out more.
    pub fn moot_after(&self, failed: &str) -> Vec<&Arc<str>> {
        let (mut moot, mut spoilt) = (Vec::new(), Vec::new());
        self.root.find_moot(failed, &mut spoilt, &mut moot);
        moot
    }
}

impl Group {
    fn find_moot<'a>(&'a self, failed: &str, spoilt: &mut Vec<&'a String>, moot: &mut Vec<&'a Arc<str>>) {
        let is_blocked = self.requires.iter().any(|name| spoilt.contains(&name));
        if is_blocked {
            moot.extend(self.cases());
        }
        if is_blocked || self.cases().iter().any(|name| ***name == *failed) {
            spoilt.push(&self.name);
        }
        let mut is_stopped = false;
        for member in &self.members {
            match member {
                Member::Case(name) if is_stopped => moot.push(name),
                Member::Case(name) => is_stopped = self.stops_at_failure && **name == *failed,
                Member::Group(group) => group.find_moot(failed, spoilt, moot),
            }
        }
    }

    fn by_its_rules(&self, all: &[Outcome]) -> Outcome {
        let counted = if self.ignores_sample { &all[all.len() - 1..] } else { all };
        let failures = || counted.iter().map(|own| own.verdict).filter(|&verdict| verdict != Verdict::Ac);
        let verdict = match self.verdict {
            _ if self.takes_any && failures().count() < counted.len() => None,
            VerdictRule::AlwaysAccepted => None,
            VerdictRule::First => failures().next(),
            VerdictRule::Worst => {
                WORST_FIRST.into_iter().find(|&kind| failures().any(|own| own == kind)).or(failures().next())
            }
        };
        let scores = || counted.iter().map(|own| own.score);
        let score = match self.total {
            Total::Sum => scores().sum(),
            Total::Mean => scores().sum::<f64>() / counted.len() as f64,
            Total::Least => scores().fold(f64::INFINITY, f64::min),
            Total::Greatest => scores().fold(f64::NEG_INFINITY, f64::max),
            Total::AllOrNothing(points) if failures().next().is_none() => points,
            Total::AllOrNothing(_) => 0.0,
        };
        Outcome { verdict: verdict.unwrap_or(Verdict::Ac), score }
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
    fn group(&mut self, group: &Group) -> Option<Outcome> {
        let mut is_stopped = group.requires.iter().any(|name| !self.graded.passed.contains(name));
        let (is_blocked, mut outcomes) = (is_stopped, Vec::new());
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
            is_stopped |= group.stops_at_failure && outcome.is_some_and(|own| own.verdict != Verdict::Ac);
            outcomes.extend(outcome);
        }
        if !is_blocked && outcomes.iter().all(|own| own.verdict == Verdict::Ac) {
            self.graded.passed.insert(group.name.clone());
        }
        let outcome = match &group.grader_flags {
            _ if is_blocked => Ok(NOT_RUN),
            _ if outcomes.is_empty() => return None,
            _ if outcomes.iter().any(|own| own.verdict == Verdict::Je) => {
                Ok(Outcome { verdict: Verdict::Je, score: 0.0 })
            }
            Some(flags) => (self.grader)(flags, &outcomes),
            None => Ok(group.by_its_rules(&outcomes)),
        };
        let outcome = outcome.and_then(|own| {
            match group.range.filter(|_| own.verdict == Verdict::Ac && !self.graded.is_incomplete) {
                Some((low, high)) if !(low..=high).contains(&rounded(own.score)) => {
                    let name = if group.name.is_empty() { "the whole problem" } else { &group.name };
                    Err(format!("the score of {name} is {}, outside its range of {low} to {high}", rounded(own.score)))
                }
                _ => Ok(own),
            }
        });
        let outcome = outcome.unwrap_or_else(|fault| {
            self.graded.fault.get_or_insert(fault);
            Outcome { verdict: Verdict::Je, score: 0.0 }
        });
        self.graded.groups.insert(group.name.clone(), outcome);
        Some(outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn random_group(rng: &mut Rng, name: &str, earlier: &mut Vec<String>) -> Group {
        let requires = earlier.iter().filter(|_| rng.chance(0.2)).cloned().collect();
        let mut member = |at: usize| match format!("{name}/{at}") {
            name if name.len() < 5 && rng.chance(0.6) => Member::Group(random_group(rng, &name, earlier)),
            name => Member::Case(name.into()),
        };
        let members = (0..3).map(&mut member).collect();
        earlier.push(name.into());
        Group { name: name.into(), members, requires, stops_at_failure: rng.chance(0.5), ..Group::default() }
    }

    #[test]
    fn a_case_that_need_not_run_is_one_that_grading_leaves_out() {
        let mut skipped = 0;
        for mut rng in (0..300).map(Rng::new) {
            let scheme = Scheme { root: random_group(&mut rng, "", &mut Vec::new()), ..Scheme::default() };
            let failed: Vec<&str> =
                scheme.root.cases().into_iter().filter(|_| rng.chance(0.15)).map(|name| &**name).collect();
            let outcome = |name: &str| {
                Some(Outcome { verdict: if failed.contains(&name) { Verdict::Wa } else { Verdict::Ac }, score: 1.0 })
            };
            let graded = scheme.grade(&outcome, &|_, _| unreachable!());
            for moot in failed.iter().flat_map(|name| scheme.moot_after(name)) {
                assert!(graded.left_out.contains(moot), "{moot} after {failed:?} in {:#?}", scheme.root);
                skipped += 1;
            }
        }
        assert!(skipped > 100);
    }
}
