//! A package's submissions, whose folders say which verdicts they should get.

use globset::GlobBuilder;
use serde_json::Value;

use super::yaml::{self, Yaml};
use crate::error::{Error, Result};
use crate::files;
use crate::problem::{Entry, Problem};
use crate::verdict::{Expectation, Verdict};

/// The format knows four verdicts, and files the other ways to be stopped under run-time error.
fn verdicts(names: &[impl AsRef<str>]) -> Option<Vec<Verdict>> {
    let each = names.iter().map(|name| match name.as_ref() {
        "AC" => Some(&[Verdict::Ac][..]),
        "WA" => Some(&[Verdict::Wa][..]),
        "TLE" => Some(&[Verdict::Tle][..]),
        "RTE" => Some(&[Verdict::Re, Verdict::Mle, Verdict::Ole][..]),
        _ => None,
    });
    each.collect::<Option<Vec<_>>>().map(|lists| lists.concat())
}

fn by_folder(category: &str, legacy: bool) -> Expectation {
    let (permitted, required) = match (category, legacy) {
        ("accepted", _) => ("AC", ""),
        ("wrong_answer", _) => ("AC WA", "WA"),
        ("time_limit_exceeded", true) => ("AC WA TLE", "TLE"),
        ("time_limit_exceeded", false) => ("AC TLE", "TLE"),
        ("run_time_error", true) => ("AC WA TLE RTE", "RTE"),
        ("run_time_error", false) => ("AC RTE", "RTE"),
        ("rejected", _) => ("AC WA TLE RTE", "WA TLE RTE"),
        ("brute_force", _) => ("AC TLE RTE", "TLE RTE"),
        _ => ("AC WA TLE RTE", ""),
    };
    let [permitted, required] =
        [permitted, required].map(|names| verdicts(&names.split_whitespace().collect::<Vec<_>>()).unwrap_or_default());
    Expectation { permitted, required: Some(required).into_iter().filter(|kinds| !kinds.is_empty()).collect() }
}

pub fn load(problem: &mut Problem, legacy: bool) -> Result<()> {
    let dir = problem.dir.join("submissions");
    let rules = Yaml::read(&dir.join("submissions.yaml"))?;
    for category in files::children(&dir)? {
        for submission in files::children(&category.path)?
            .into_iter()
            .filter(|file| !file.name.starts_with('-') && !file.name.ends_with(".md"))
        {
            let name = format!("{}/{}", category.name, submission.name);
            let expect = refine(by_folder(&category.name, legacy), &category.name, &name, &rules)?;
            if expect == by_folder("", legacy) && category.name != "partially_accepted" {
                let message =
                    "its folder is no known category, so any verdict passes; move it to accepted/ or the like";
                problem.warnings.push(Error::new(message).in_file(&submission.path));
            }
            problem.solvers.push(Entry { expect, ..Entry::file(name, submission.path) });
        }
    }
    let understood = |(key, rule): (&String, &Value)| {
        !["score", "message", "entrypoint", "language"].contains(&key.as_str())
            && rule.get("permitted").or(rule.get("required")).is_none()
    };
    if rules
        .root
        .as_object()
        .into_iter()
        .flatten()
        .any(|(_, rule)| !rule.as_object().into_iter().flatten().all(understood))
    {
        problem
            .notes
            .push("the rules in submissions.yaml on scores, messages, entry points, languages and single groups are not supported".into());
    }
    if problem.reference.is_none() {
        problem.reference =
            problem.solvers.iter().find(|entry| entry.expect.is_default()).map(|entry| entry.name.clone());
    }
    Ok(())
}

/// A bare folder name replaces that folder's default, and any other pattern adds to it.
fn refine(mut expect: Expectation, category: &str, name: &str, rules: &Yaml) -> Result<Expectation> {
    let mut all: Vec<_> = rules.root.as_object().into_iter().flatten().collect();
    all.sort_by_key(|(pattern, _)| *pattern != category);
    for (pattern, rule) in all {
        let glob = GlobBuilder::new(pattern)
            .literal_separator(true)
            .build()
            .map_err(|error| rules.fault(pattern, error.to_string()))?;
        if ![category, name].iter().any(|path| glob.compile_matcher().is_match(path)) {
            continue;
        }
        let list = |key: &str| {
            let wrong = || rules.fault(key, format!("`{key}` takes a list of AC, WA, TLE and RTE"));
            rule.get(key).map(|names| verdicts(&yaml::words(names)).ok_or_else(wrong)).transpose()
        };
        match list("permitted")? {
            Some(permitted) if pattern == category => expect.permitted = permitted,
            Some(permitted) => expect.permitted.retain(|verdict| permitted.contains(verdict)),
            None => {}
        }
        if let Some(required) = list("required")? {
            if pattern == category {
                expect.required.clear();
            }
            expect.required.push(required);
        }
    }
    Ok(expect)
}
