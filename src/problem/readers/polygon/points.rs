//! The points of tests and of their groups.

use std::collections::HashMap;

use super::testset::Test;
use super::xml::Element;
use crate::error::Result;
use crate::score::{AwardRule, Group, Scheme, Total, Worth};

/// None if nothing has points.
pub fn scheme(judging: Element, set: Element, tests: &[Test]) -> Result<Option<Scheme>> {
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let group_of = |test: &Test| test.element.attribute("group").unwrap_or("tests").to_owned();
    let mut names: Vec<String> = Vec::new();
    for name in tests.iter().map(group_of) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let stated = set.all("groups/group");
    let mut groups = Vec::new();
    let mut worths = HashMap::new();
    for name in &names {
        let element = stated.iter().find(|group| group.attribute("name") == Some(name));
        let is_complete = element.is_some_and(|stated| stated.attribute("points-policy") == Some("complete-group"));
        let mut members = Vec::new();
        for test in tests.iter().filter(|test| group_of(test) == *name) {
            members.push((test.name.clone(), test.element.number("points")?.unwrap_or(0.0)));
        }
        let group_points = element.map(|group_points| group_points.number("points")).transpose()?.flatten();
        let sum = members.iter().map(|(_, points)| points).sum();
        let points = group_points.filter(|&points| is_complete && points > 0.0).unwrap_or(sum);
        for (test, test_points) in &members {
            // A complete group earns what its worst test does, so there each test is worth the whole group.
            let worth = if is_complete { points } else { *test_points };
            let award_rule = if is_percent {
                AwardRule::OutOf(100.0)
            } else if worth == 0.0 {
                AwardRule::Ignored
            } else if is_complete && *test_points > 0.0 {
                AwardRule::OutOf(*test_points)
            } else {
                AwardRule::May
            };
            worths.insert(test.clone(), Worth { award_rule, ..Worth::of(worth) });
        }
        let cases: Vec<_> = members.into_iter().map(|(test, _)| test).collect();
        let needs = element
            .iter()
            .flat_map(|node| node.all("dependencies/dependency"))
            .filter_map(|node| node.attribute("group"));
        let requires = needs.map(String::from).filter(|other| names.contains(other)).collect();
        let total = if is_complete { Total::Least } else { Total::Sum };
        groups.push((Group { requires, ..Group::of_cases(name, cases, total) }, points));
    }
    if groups.iter().all(|(_, points)| *points == 0.0) {
        return Ok(None);
    }
    Scheme::of_groups(groups, worths)
        .map(Some)
        .ok_or_else(|| set.fault("the groups' dependencies form a cycle; remove one"))
}
