//! The cases that need not run once others have failed. Grading may leave out more.

use std::collections::{HashMap, HashSet};

use super::scheme::{Group, Member, Scheme};

pub struct Moot<'a> {
    root: &'a Group,
    /// The name of the group that each case is a member of.
    owners: HashMap<&'a str, &'a str>,
    /// Those with a failed member. A second failure there adds next to nothing, and would cost a walk of all cases.
    failed: HashSet<&'a str>,
    cases: HashSet<&'a str>,
}

impl<'a> Moot<'a> {
    pub fn new(scheme: &'a Scheme) -> Self {
        let mut owners = HashMap::new();
        let mut groups = vec![&scheme.root];
        while let Some(group) = groups.pop() {
            for member in &group.members {
                match member {
                    Member::Case(name) => drop(owners.insert(&**name, &*group.name)),
                    Member::Group(inner) => groups.push(inner),
                }
            }
        }
        Self { root: &scheme.root, owners, failed: HashSet::new(), cases: HashSet::new() }
    }

    pub fn contains(&self, case: &str) -> bool {
        self.cases.contains(case)
    }

    pub fn note_failure(&mut self, case: &str) {
        if self.owners.get(case).is_some_and(|owner| self.failed.insert(owner)) {
            self.spread(self.root, case, &mut Vec::new());
        }
    }

    /// `unmet` gathers the groups that can no longer meet a requirement.
    fn spread(&mut self, group: &'a Group, failed: &str, unmet: &mut Vec<&'a String>) {
        let cases = group.cases();
        let is_blocked = group.requires.iter().any(|name| unmet.contains(&name));
        if is_blocked || cases.iter().any(|name| ***name == *failed) {
            unmet.push(&group.name);
        }
        if is_blocked {
            self.cases.extend(cases.into_iter().map(|name| &**name));
        }
        let mut is_stopped = false;
        for member in &group.members {
            match member {
                Member::Case(name) if is_stopped => drop(self.cases.insert(name)),
                Member::Case(name) => is_stopped = group.stops_at_failure && **name == *failed,
                Member::Group(inner) => self.spread(inner, failed, unmet),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::score::Mark;
    use crate::verdict::Verdict;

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
                Some(Mark { verdict: if failed.contains(&name) { Verdict::Wa } else { Verdict::Ac }, score: 1.0 })
            };
            let graded = scheme.grade(&outcome, &|_, _| unreachable!());
            let mut pointless = Moot::new(&scheme);
            failed.iter().for_each(|name| pointless.note_failure(name));
            for moot in pointless.cases {
                assert!(graded.left_out.contains(moot), "{moot} after {failed:?} in {:#?}", scheme.root);
                skipped += 1;
            }
        }
        assert!(skipped > 100);
    }
}
