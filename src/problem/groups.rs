//! The `[groups]` of `judge.toml`.

use std::collections::HashMap;
use std::sync::Arc;

use super::case::Case;
use super::config::{Config, Scoring};
use crate::error::{Result, suggestion};
use crate::score::{Group, Scheme, Total, Worth};
use crate::text;

/// None if there are no such tables.
pub fn scheme(config: &Config, cases: &[Case]) -> Result<Option<Scheme>> {
    let mut tables: Vec<_> = config.keys.groups.iter().collect();
    tables.sort_by_key(|(key, _)| key.span().start);
    let Some((first, _)) = tables.first() else { return Ok(None) };
    let folder = |key: &str| text::nfc(key.trim_end_matches('/'));
    let names: Vec<String> = tables.iter().map(|(key, _)| folder(key.get_ref())).collect();
    let owner = |case: &Case| {
        let holds = |name: &&String| case.name.strip_prefix(*name).is_some_and(|rest| rest.starts_with('/'));
        names.iter().filter(holds).max_by_key(|name| name.len())
    };
    let mut groups = Vec::new();
    let mut worths = HashMap::new();
    for ((key, keys), name) in tables.iter().zip(&names) {
        let members: Vec<Arc<str>> =
            cases.iter().filter(|case| owner(case) == Some(name)).map(|case| case.name.clone()).collect();
        if members.is_empty() {
            let hint = suggestion(name, cases.iter().filter_map(Case::group));
            return Err(config.fault(key, format!("there is no case in the folder cases/{name}{hint}")));
        }
        let points = *keys.points.get_ref();
        if !(0.0..=1e15).contains(&points) {
            return Err(config.fault(&keys.points, "`points` must be a number from 0 up, such as 30"));
        }
        if let Some(unknown) = keys.requires.iter().find(|other| !names.contains(&folder(other.get_ref()))) {
            let hint = suggestion(unknown.get_ref(), names.iter().map(String::as_str));
            return Err(config.fault(unknown, format!("there is no [groups.{}]{hint}", unknown.get_ref())));
        }
        let (total, each) = match keys.scoring {
            Scoring::All => (Total::Least, points),
            Scoring::Each => (Total::Sum, points / members.len() as f64),
        };
        worths.extend(members.iter().map(|name| (name.clone(), Worth::of(each))));
        let requires = keys.requires.iter().map(|other| folder(other.get_ref())).collect();
        groups.push((Group { requires, ..Group::of_cases(name, members, total) }, points));
    }
    let circle = || config.fault(first, "the groups' `requires` form a cycle; remove one");
    Scheme::of_groups(groups, worths).map(Some).ok_or_else(circle)
}
