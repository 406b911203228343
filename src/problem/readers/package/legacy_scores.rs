//! Grading in the legacy format, where every folder is a group and inherits each key by itself.

use super::folders::{DataFolder, Item};
use super::yaml::{self, Yaml};
use crate::error::Result;
use crate::score::{Group, Member, Outcome, Say, Scheme, Total, VerdictRule, Worth};
use crate::verdict::Verdict;

/// `say` is whether the validator gives scores. None if the package has neither scores nor rules of its own.
pub fn scheme(data: &DataFolder, is_scored: bool, say: Say) -> Result<Option<Scheme>> {
    if !is_scored && !data.states_anywhere(&["grader_flags", "grading"]) {
        return Ok(None);
    }
    let mut scheme = Scheme { is_scored, forfeits_failures: true, ..Scheme::default() };
    scheme.root = group(&[data], say, &mut scheme)?;
    let full_marks =
        |case: &str| scheme.worths.get(case).map(|worth| Outcome { verdict: Verdict::Ac, score: worth.usual });
    let ideal = scheme.grade(&full_marks, &|_, _| Err(String::new()));
    let most = |group: &Group| {
        let reachable = ideal.groups.get(&group.name).filter(|own| own.verdict == Verdict::Ac && say != Say::Must);
        reachable.map(|own| own.score).or(group.range.map(|(_, high)| high).filter(|high| high.is_finite()))
    };
    let is_shown = |group: &&Group| group.name != "sample" || (!scheme.root.ignores_sample && most(group) != Some(0.0));
    let parts = scheme.root.groups().filter(is_shown).flat_map(|own| match own.groups().count() == own.members.len() {
        true => own.groups().collect(),
        false => vec![own],
    });
    (scheme.shown, scheme.most) = (parts.map(|own| (own.name.clone(), most(own))).collect(), most(&scheme.root));
    Ok(Some(scheme))
}

/// `path` leads from `data/` to the folder.
fn group(path: &[&DataFolder], say: Say, scheme: &mut Scheme) -> Result<Group> {
    let (folder, nothing) = (path[path.len() - 1], Yaml::default());
    let stating = |key: &str| path.iter().rev().find_map(|folder| folder.stating(key)).unwrap_or(&nothing);
    let choice = |key: &str, [usual, other]: [&str; 2]| match stating(key).words(key).unwrap_or_default().concat() {
        word if word.is_empty() || word == usual || word == other => Ok(word == other),
        word => Err(stating(key).fault(key, format!("`{key}` is `{word}`; write {usual} or {other}"))),
    };
    let flags = stating("grader_flags").words("grader_flags").unwrap_or_default();
    let mut own = Group {
        name: folder.name.clone(),
        verdict: VerdictRule::Worst,
        stops_at_failure: !choice("on_reject", ["break", "continue"])?,
        grader_flags: choice("grading", ["default", "custom"])?.then(|| flags.clone()),
        range: range(stating("range"))?.filter(|_| scheme.is_scored),
        ..Group::default()
    };
    for flag in &flags {
        match flag.as_str() {
            "worst_error" | "no_errors" => own.verdict = VerdictRule::Worst,
            "first_error" => own.verdict = VerdictRule::First,
            "always_accept" => own.verdict = VerdictRule::AlwaysAccepted,
            "sum" => own.total = Total::Sum,
            "avg" => own.total = Total::Mean,
            "min" => own.total = Total::Least,
            "max" => own.total = Total::Greatest,
            "accept_if_any_accepted" => own.takes_any = true,
            "ignore_sample" => own.ignores_sample = path.len() == 1,
            _ => {}
        }
    }
    let [usual, failed] = ["accept_score", "reject_score"].map(|key| stating(key).score(key));
    let worth = Worth { usual: usual?.unwrap_or(1.0), failed: failed?.unwrap_or(0.0), most: None, say };
    for item in &folder.items {
        match item {
            Item::Input(name, _) => {
                scheme.worths.insert(name.as_str().into(), worth);
                own.members.push(Member::Case(name.as_str().into()));
            }
            Item::Folder(inner) if !inner.cases().is_empty() => {
                own.members.push(Member::Group(group(&[path, &[inner]].concat(), say, scheme)?));
            }
            _ => {}
        }
    }
    Ok(own)
}

fn range(yaml: &Yaml) -> Result<Option<(f64, f64)>> {
    let Some(words) = yaml.words("range") else { return Ok(None) };
    match words.iter().map(|word| yaml::score(word)).collect::<Vec<_>>()[..] {
        [Some(low), Some(high)] if low <= high => Ok(Some((low, high))),
        _ => Err(yaml.fault("range", "`range` takes two numbers, the lower first, such as `0 100`")),
    }
}
