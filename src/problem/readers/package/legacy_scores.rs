//! Grading in the legacy format, where every folder is a group and inherits each key by itself.

use std::path::Path;

use super::folders::{DataFolder, Item};
use super::helpers::programs;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::problem::readers::yaml::{self, Yaml};
use crate::score::{AwardRule, Group, Mark, Member, Scheme, Total, VerdictRule, Worth};
use crate::verdict::Verdict;

/// `traits` are the words of its `type` and `validation`. None if the package has neither scores nor rules of its own.
pub fn scheme(
    dir: &Path,
    yaml: &Yaml,
    data: &DataFolder,
    traits: &[String],
    languages: &Languages,
) -> Result<Option<Scheme>> {
    fn is_custom(group: &Group) -> bool {
        group.grader_flags.is_some() || group.groups().any(is_custom)
    }
    let has = |wanted: &str| traits.iter().any(|word| word == wanted);
    let award_rule = if has("score") { AwardRule::Must } else { AwardRule::MustNot };
    let Some(mut scheme) = rules(data, has("scoring"), award_rule)? else { return Ok(None) };
    scheme.is_lowest_best = ["grading", "scoring"]
        .iter()
        .any(|key| yaml.words(&format!("{key}/objective")).is_some_and(|word| word == ["min"]));
    if is_custom(&scheme.root) {
        let missing =
            || Error::judge("JE: a group has `grading: custom`; put its grader here").in_file(&dir.join("graders"));
        scheme.grader = Some(programs(languages, &dir.join("graders"))?.into_iter().next().ok_or_else(missing)?);
    }
    Ok(Some(scheme))
}

/// `award_rule` is whether the validator gives scores.
fn rules(data: &DataFolder, is_scored: bool, award_rule: AwardRule) -> Result<Option<Scheme>> {
    if !is_scored && !data.states_anywhere(&["grader_flags", "grading"]) {
        return Ok(None);
    }
    let mut scheme = Scheme { is_scored, forfeits_failures: true, ..Scheme::default() };
    scheme.root = group(&[data], award_rule, &mut scheme)?;
    let full_marks =
        |case: &str| scheme.worths.get(case).map(|worth| Mark { verdict: Verdict::Ac, score: worth.usual });
    let ideal = scheme.grade(&full_marks, &|_, _| Err(String::new()));
    let most = |group: &Group| {
        let reachable = ideal
            .groups
            .get(&group.name)
            .filter(|outcome| outcome.verdict == Verdict::Ac && award_rule != AwardRule::Must);
        reachable.map(|outcome| outcome.score).or(group.range.map(|(_, high)| high).filter(|high| high.is_finite()))
    };
    let is_shown = |group: &&Group| group.name != "sample" || (!scheme.root.ignores_sample && most(group) != Some(0.0));
    let parts = scheme.root.groups().filter(is_shown).flat_map(|part| {
        if part.groups().count() == part.members.len() { part.groups().collect() } else { vec![part] }
    });
    scheme.shown = parts.map(|part| (part.name.clone(), most(part))).collect();
    scheme.most = most(&scheme.root);
    Ok(Some(scheme))
}

/// `path` leads from `data/` to the folder.
fn group(path: &[&DataFolder], award_rule: AwardRule, scheme: &mut Scheme) -> Result<Group> {
    let folder = path[path.len() - 1];
    let nothing = Yaml::default();
    let stating = |key: &str| path.iter().rev().find_map(|folder| folder.stating(key)).unwrap_or(&nothing);
    let choice = |key: &str, [usual, other]: [&str; 2]| match stating(key).words(key).unwrap_or_default().concat() {
        word if word.is_empty() || word == usual || word == other => Ok(word == other),
        word => Err(stating(key).fault(key, format!("`{key}` is `{word}`; write {usual} or {other}"))),
    };
    let flags = stating("grader_flags").words("grader_flags").unwrap_or_default();
    let mut result = Group {
        name: folder.name.clone(),
        verdict: VerdictRule::Worst,
        stops_at_failure: !choice("on_reject", ["break", "continue"])?,
        grader_flags: choice("grading", ["default", "custom"])?.then(|| flags.clone()),
        range: range(stating("range"))?.filter(|_| scheme.is_scored),
        ..Group::default()
    };
    for flag in &flags {
        match flag.as_str() {
            "worst_error" | "no_errors" => result.verdict = VerdictRule::Worst,
            "first_error" => result.verdict = VerdictRule::First,
            "always_accept" => result.verdict = VerdictRule::AlwaysAccepted,
            "sum" => result.total = Total::Sum,
            "avg" => result.total = Total::Mean,
            "min" => result.total = Total::Least,
            "max" => result.total = Total::Greatest,
            "accept_if_any_accepted" => result.takes_any = true,
            "ignore_sample" => result.ignores_sample = path.len() == 1,
            _ => {}
        }
    }
    let [usual, failed] = ["accept_score", "reject_score"].map(|key| stating(key).score(key));
    let worth = Worth { usual: usual?.unwrap_or(1.0), failed: failed?.unwrap_or(0.0), most: None, award_rule };
    for item in &folder.items {
        match item {
            Item::Input(name, _) => {
                scheme.worths.insert(name.as_str().into(), worth);
                result.members.push(Member::Case(name.as_str().into()));
            }
            Item::Folder(inner) if !inner.cases().is_empty() => {
                result.members.push(Member::Group(group(&[path, &[inner]].concat(), award_rule, scheme)?));
            }
            _ => {}
        }
    }
    Ok(result)
}

fn range(yaml: &Yaml) -> Result<Option<(f64, f64)>> {
    let Some(words) = yaml.words("range") else { return Ok(None) };
    match words.iter().map(|word| yaml::score(word)).collect::<Vec<_>>()[..] {
        [Some(low), Some(high)] if low <= high => Ok(Some((low, high))),
        _ => Err(yaml.fault("range", "`range` takes two numbers, the lower first, such as `0 100`")),
    }
}
