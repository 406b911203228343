//! Scores in the 2025-09 format: `secret`, and the groups directly in it.

use std::path::Path;

use super::folders::DataFolder;
use crate::error::{Error, Result};
use crate::problem::readers::yaml::Yaml;
use crate::score::{AwardRule, Group, Member, Scheme, Total, Worth};

pub fn scheme(dir: &Path, data: &DataFolder) -> Result<Option<Scheme>> {
    let [sample, secret] = ["sample", "secret"].map(|name| data.folders().find(|folder| folder.name == name));
    let Some(secret) = secret else { return Ok(None) };
    let mut reader =
        Reader { dir, scheme: Scheme { is_scored: true, ..Scheme::default() }, passable: vec!["sample".into()] };
    let samples = sample.map(DataFolder::cases).unwrap_or_default();
    reader.scheme.worths.extend(
        samples.iter().map(|name| (name.clone(), Worth { award_rule: AwardRule::Ignored, ..Worth::default() })),
    );
    let (secret_group, most) = reader.group(secret, None)?;
    let members = [Group::of_cases("sample", samples, Total::Sum), secret_group].map(Member::Group).into();
    Ok(Some(Scheme { root: Group { members, ..Group::default() }, most, ..reader.scheme }))
}

struct Reader<'a> {
    dir: &'a Path,
    scheme: Scheme,
    /// The groups so far that another may require.
    passable: Vec<String>,
}

impl Reader<'_> {
    /// The group with its greatest score. `outer` is the rule and the greatest score of `secret`, for a group in it.
    fn group(&mut self, folder: &DataFolder, outer: Option<(Total, Option<f64>)>) -> Result<(Group, Option<f64>)> {
        let nothing = Yaml::default();
        let place = self.dir.join("data").join(&folder.name);
        let stating = |key: &str| folder.stating(key).unwrap_or(&nothing);
        let fault = |key: &str, message: &str| match folder.stating(key) {
            Some(yaml) => yaml.fault(key, message),
            None => Error::new(message).in_file(&place),
        };
        let word = |key: &str| stating(key).words(key).unwrap_or_default().concat();
        let most = match word("max_score").as_str() {
            "unbounded" => None,
            _ => stating("max_score").score("max_score")?.or(outer.is_none().then_some(100.0)),
        };
        if most.is_some_and(|most| !(0.0..=1e15).contains(&most)) {
            return Err(fault("max_score", "`max_score` takes a number from 0 up, or `unbounded`"));
        }
        if most.is_none() && outer.is_some_and(|(_, most)| most.is_some()) {
            return Err(fault(
                "max_score",
                "the score of `secret` is bounded, so this group needs a `max_score` in its test_group.yaml",
            ));
        }
        let total = match (word("score_aggregation").as_str(), outer) {
            ("sum", _) | ("", None) => Total::Sum,
            ("min", _) => Total::Least,
            ("pass-fail" | "", _) => {
                Total::AllOrNothing(most.ok_or_else(|| fault("max_score", "a pass-fail group needs a `max_score`"))?)
            }
            _ => return Err(fault("score_aggregation", "`score_aggregation` takes pass-fail, sum or min")),
        };
        let is_pass_fail = |total: Total| matches!(total, Total::AllOrNothing(_));
        if outer.is_some_and(|(outer, _)| is_pass_fail(outer)) && !is_pass_fail(total) {
            return Err(fault("score_aggregation", "`secret` is pass-fail, so its groups must be too"));
        }
        let requires = stating("require_pass").words("require_pass").unwrap_or_default();
        if let Some(name) = requires.iter().find(|name| !self.passable.contains(name)) {
            return Err(fault("require_pass", &format!("`{name}` is neither `sample` nor an earlier pass-fail group")));
        }
        let range = Some((0.0, most.unwrap_or(f64::INFINITY)));
        let mut group = Group { requires, range, ..Group::of_cases(&folder.name, [], total) };
        let groups: Vec<&DataFolder> = folder.folders().filter(|inner| inner.is_group && outer.is_none()).collect();
        if !groups.is_empty() && groups.len() < folder.items.len() {
            return Err(fault(
                "",
                "this holds groups and other cases; give each folder a test_group.yaml, and move the other cases into one",
            ));
        }
        for inner in &groups {
            group.members.push(Member::Group(self.group(inner, Some((total, most)))?.0));
        }
        if groups.is_empty() {
            let cases = folder.cases();
            if cases.is_empty() && folder.stating("static_validation_score").is_some() {
                // All its points are the static validator's, which is not run.
                self.scheme.shown.push((folder.name.clone(), most));
                self.passable.extend(is_pass_fail(total).then(|| folder.name.clone()));
                return Ok((Group { total: Total::Sum, ..group }, most));
            }
            if cases.is_empty() && outer.is_some() {
                return Err(fault("", "this group has no case; add one, or delete it"));
            }
            let worth = match (total, most) {
                (Total::AllOrNothing(most), _) => Worth { award_rule: AwardRule::MustNot, ..Worth::of(most) },
                (_, None) => Worth { award_rule: AwardRule::Must, ..Worth::of(f64::INFINITY) },
                (Total::Sum, Some(most)) => {
                    // The static validator is not run, so its part cannot be earned.
                    let key = "static_validation_score";
                    let apart = if word(key) == "pass-fail" { 0.0 } else { stating(key).score(key)?.unwrap_or(0.0) };
                    if !(0.0..=most).contains(&apart) {
                        return Err(fault(key, "`static_validation_score` takes a number from 0 to `max_score`"));
                    }
                    Worth::of((most - apart) / cases.len() as f64)
                }
                (_, Some(most)) => Worth::of(most),
            };
            self.scheme.worths.extend(cases.iter().map(|name| (name.clone(), worth)));
            group.members = cases.into_iter().map(Member::Case).collect();
            self.scheme.shown.push((folder.name.clone(), most));
        }
        self.passable.extend(is_pass_fail(total).then(|| folder.name.clone()));
        Ok((group, most))
    }
}
