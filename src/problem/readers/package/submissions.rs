//! A package's submissions, whose folders say which verdicts they should get.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::compile::Choices;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::problem::entry::Entry;
use crate::problem::readers::Reading;
use crate::problem::readers::yaml::{self, Yaml};
use crate::score::{Condition, Demand, Scheme};
use crate::solver::Source;
use crate::verdict::{Expectation, Verdict};
use crate::{files, text};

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

/// Where a legacy package grades, a folder speaks of the graded verdict, and not of each case.
fn as_graded(category: &str, scheme: &Scheme) -> Vec<Demand> {
    let whole = |condition: Condition| Demand { scope: String::new(), condition };
    let accepted = || whole(Condition::Overall(vec![Verdict::Ac]));
    let scope = if scheme.root.ignores_sample { "secret" } else { "" };
    match category {
        "accepted" if scheme.is_scored => {
            vec![accepted(), Demand { scope: scope.into(), condition: Condition::Permitted(vec![Verdict::Ac]) }]
        }
        "accepted" => vec![accepted()],
        "partially_accepted" => vec![accepted(), whole(Condition::ShortOfTheBest)],
        _ => by_folder(category, true).required.into_iter().map(|kinds| whole(Condition::Overall(kinds))).collect(),
    }
}

/// `scheme` is present if the package grades in the legacy way.
pub fn read(package: &Path, languages: &Languages, legacy: bool, scheme: Option<&Scheme>) -> Result<Reading> {
    let dir = package.join("submissions");
    let mut reading = Reading::default();
    let yaml = Yaml::read(&dir.join("submissions.yaml"))?;
    let mut ignored = BTreeSet::new();
    for category in files::children(&dir)? {
        for submission in files::children(&category.path)?
            .into_iter()
            .filter(|file| !file.name.starts_with('-') && !file.name.ends_with(".md"))
        {
            let name = format!("{}/{}", category.name, submission.name);
            let mut terms = Terms { expect: by_folder(&category.name, legacy), ..Terms::default() };
            for (pattern, rule) in rules_for(&yaml, &category.name, &name)? {
                terms.expect_by(rule, *pattern == category.name, &yaml)?;
                terms.demand(rule, "", &yaml)?;
                for (key, value) in rule.as_object().into_iter().flatten() {
                    if value.is_object() && key != "authors" {
                        terms.demand(value, key, &yaml)?;
                    } else if !terms.choose(key, value, &submission.path, languages) {
                        ignored.insert(format!("`{key}` of {pattern}"));
                    }
                }
            }
            let timed_on = terms.timed_on(legacy, &category.name);
            let Terms { mut expect, choices, mut demands, .. } = terms;
            if expect == by_folder("", legacy)
                && demands.is_empty()
                && category.name != "partially_accepted"
                && !states(&yaml, &category.name)
            {
                let message = "this is not a known category, so any verdict passes in it; use accepted/ or the like";
                let warning = Error::new(message).in_file(&category.path);
                reading.warnings.extend((!reading.warnings.contains(&warning)).then_some(warning));
            }
            reading.reference = reading.reference.or(expect.is_default().then(|| name.clone()));
            if let Some(scheme) = scheme {
                expect = by_folder("", legacy);
                demands.extend(as_graded(&category.name, scheme));
            }
            let source =
                Source::Path { path: submission.path.clone(), choices: Choices { prefers_faster: true, ..choices } };
            reading.solvers.push(Entry { expect, source, demands, timed_on, ..Entry::file(name, submission.path) });
        }
    }
    if !ignored.is_empty() {
        reading.notes.push(format!("these rules in submissions.yaml are not supported: {}", text::list(ignored, ", ")));
    }
    Ok(reading)
}

fn states(yaml: &Yaml, category: &str) -> bool {
    yaml.root[category].get("permitted").is_some()
}

/// The patterns that match a submission, with their rules. The bare folder name comes first.
fn rules_for<'a>(yaml: &'a Yaml, category: &str, name: &str) -> Result<Vec<(&'a String, &'a Value)>> {
    let mut rules = Vec::new();
    for (pattern, rule) in yaml.root.as_object().into_iter().flatten() {
        fast_glob::validate(pattern).map_err(|error| yaml.fault(pattern, format!("broken pattern: {error}")))?;
        if fast_glob::glob_match(pattern, category) || fast_glob::glob_match(pattern, name) {
            rules.push((pattern, rule));
        }
    }
    rules.sort_by_key(|(pattern, _)| *pattern != category);
    Ok(rules)
}

/// How a submission is built, and what it should get.
#[derive(Default)]
struct Terms {
    expect: Expectation,
    choices: Choices,
    demands: Vec<Demand>,
    /// Scopes, each with whether it is stated to bound the time limit from below.
    timing: Vec<(String, bool)>,
}

fn list(rule: &Value, key: &str, yaml: &Yaml) -> Result<Option<Vec<Verdict>>> {
    let wrong = || yaml.fault(key, format!("`{key}` takes a list of AC, WA, TLE and RTE"));
    rule.get(key).map(|names| verdicts(&yaml::words(names)).ok_or_else(wrong)).transpose()
}

impl Terms {
    /// A bare folder name `replaces` that folder's default, and any other pattern adds to it.
    fn expect_by(&mut self, rule: &Value, replaces: bool, yaml: &Yaml) -> Result<()> {
        let list = |key: &str| list(rule, key, yaml);
        match list("permitted")? {
            Some(permitted) if replaces => self.expect.permitted = permitted,
            Some(permitted) => self.expect.permitted.retain(|verdict| permitted.contains(verdict)),
            None => {}
        }
        if let Some(required) = list("required")? {
            if replaces {
                self.expect.required.clear();
            }
            self.expect.required.push(required);
        }
        Ok(())
    }

    /// Takes the rules for one scope, apart from the verdicts of all cases.
    fn demand(&mut self, rule: &Value, scope: &str, yaml: &Yaml) -> Result<()> {
        fast_glob::validate(scope).map_err(|error| yaml.fault(scope, format!("broken pattern: {error}")))?;
        let mut conditions: Vec<Condition> =
            rule.get("message").map(|text| Condition::Message(yaml::word(text))).into_iter().collect();
        if !scope.is_empty() {
            conditions.extend(list(rule, "permitted", yaml)?.map(Condition::Permitted));
            conditions.extend(list(rule, "required", yaml)?.map(Condition::Required));
        }
        if let Some(words) = rule.get("score").map(yaml::words) {
            conditions.push(match words.iter().map(|word| yaml::score(word)).collect::<Vec<_>>()[..] {
                [Some(only)] => Condition::Score(only, only),
                [Some(low), Some(high)] => Condition::Score(low, high),
                _ => return Err(yaml.fault("score", "`score` takes a number, or a list of the lowest and the highest")),
            });
        }
        if let Some(word) = rule.get("use_for_time_limit").map(yaml::word) {
            let wrong = || yaml.fault("use_for_time_limit", "`use_for_time_limit` takes true, false, lower or upper");
            match word.as_str() {
                "true" => {}
                "false" | "upper" | "lower" => self.timing.push((scope.into(), word == "lower")),
                _ => return Err(wrong()),
            }
        }
        self.demands.extend(conditions.into_iter().map(|condition| Demand { scope: scope.into(), condition }));
        Ok(())
    }

    /// Where it may not time out, its times bound the limit from below.
    fn timed_on(&self, legacy: bool, category: &str) -> Vec<(String, bool)> {
        let is_quick = if legacy { category == "accepted" } else { !self.expect.permits(Verdict::Tle) };
        let quick = self.demands.iter().filter(
            |demand| matches!(&demand.condition, Condition::Permitted(kinds) if !kinds.contains(&Verdict::Tle)),
        );
        let scopes = quick.map(|demand| demand.scope.clone()).chain(is_quick.then(String::new));
        scopes.map(|scope| (scope, true)).chain(self.timing.iter().cloned()).collect()
    }

    /// Returns whether the key has its full effect.
    fn choose(&mut self, key: &str, value: &Value, submission: &Path, languages: &Languages) -> bool {
        let value = yaml::word(value);
        match key {
            "language" => {
                self.choices.language = languages.by_package_code(&value).map(|language| language.name.clone());
                self.choices.language.is_some()
            }
            "entrypoint" if submission.join(&value).is_file() => {
                self.choices.entry = Some(value);
                true
            }
            // A single file starts at itself.
            "entrypoint" => submission.is_file(),
            "use_for_time_limit" => value != "upper",
            _ => ["permitted", "required", "score", "message", "authors", "model_solution"].contains(&key),
        }
    }
}
