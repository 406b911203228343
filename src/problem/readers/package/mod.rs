//! ICPC/Kattis problem packages, in the legacy format and in 2025-09.

mod data;
mod folders;
mod helpers;
mod legacy_scores;
mod limits;
mod scores;
mod submissions;

use std::path::Path;

use serde_json::Value;

use super::yaml::{self, Yaml};
use super::{Folder, Reader, Reading};
use crate::error::Result;
use crate::text::Replacements;

const FILE: &str = "problem.yaml";
const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license rights_owner \
    embargo_until limits validation validator_flags grading scoring keywords languages libraries constants allow_file_writing";

pub fn is_package(dir: &Path) -> bool {
    dir.join(FILE).is_file()
}

pub struct Package;

impl Reader for Package {
    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let dir = folder.dir;
        let settings = folder.settings;
        let yaml = Yaml::read(&dir.join(FILE))?;
        let mut reading = Reading::default();
        let legacy = match yaml.words("problem_format_version").unwrap_or_default().concat().as_str() {
            "" | "legacy" | "legacy-icpc" => true,
            "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => false,
            other => {
                return Err(yaml.fault(
                    "problem_format_version",
                    format!("the format `{other}` is not supported; rj reads legacy and 2025-09"),
                ));
            }
        };
        let name = yaml.get("name").and_then(|name| {
            name.as_str().or(name["en"].as_str()).or_else(|| name.as_object()?.values().next()?.as_str())
        });
        reading.name = name.map(String::from);
        reading.overlay = Some(dir.join("include")).filter(|dir| dir.is_dir());
        reading.case_dir = Some(dir.join("data"));

        reading.constants = Some(constants(&yaml));
        reading.warnings.extend(yaml.unknown_keys("", KEYS).chain(yaml.unknown_keys("limits", limits::KEYS)));

        let traits = traits(&yaml)?;
        let has = |wanted: &str| traits.iter().any(|word| word == wanted);
        if dir.join("static_validator").exists() {
            reading.notes.push("the static validator is not run: that is not supported".into());
        }
        reading.notes.extend(ignored(dir, &yaml));
        limits::set(&mut reading, dir, &yaml, legacy)?;
        if has("multi-pass") {
            reading.helpers.passes = Some(limits::passes(&yaml)?);
        }
        if settings.helpers.protocol.is_none() && (!legacy || has("custom") || has("interactive")) {
            helpers::add_output_validators(&mut reading.helpers, dir, &settings.languages, has("interactive"))?;
            if reading.helpers.protocol.is_none() && (has("custom") || has("interactive") || has("multi-pass")) {
                let folder = if legacy { "output_validators" } else { "output_validator" };
                return Err(yaml
                    .fault("validation", format!("the package needs its own output validator; add it in {folder}/")));
            }
        }
        helpers::add_input_validators(&mut reading, dir, &settings.languages)?;
        let mut walker = folders::Walker {
            constants: &constants(&yaml),
            checks_names: !legacy,
            warnings: Vec::new(),
            above: Vec::new(),
            visited: 0,
        };
        let data = walker.folder(&dir.join("data"), "")?;
        reading.warnings.extend(walker.warnings);
        // Packages of the newer format's drafts kept the older one's keys.
        let grades_as_legacy =
            legacy || data.states_anywhere(&["grader_flags", "accept_score"]) && !data.states_anywhere(&["max_score"]);
        reading.scheme = match grades_as_legacy {
            true => legacy_scores::scheme(dir, &yaml, &data, &traits, &settings.languages)?,
            false if has("scoring") => scores::scheme(dir, &data)?,
            false => None,
        };
        if !has("scoring") && data.states_anywhere(&["max_score", "score_aggregation", "require_pass"]) {
            let message = "a group states a score, which is ignored; add `type: scoring` to have it count";
            reading.warnings.push(yaml.fault("type", message));
        }
        if data.states_anywhere(&["scoring"]) {
            reading
                .notes
                .push("the key `scoring` of a group is from a draft of the format, and is not supported".into());
        }
        let cases =
            data::read(&data, &yaml, &settings.helpers.clone().over(reading.helpers.clone()), constants(&yaml))?;
        let submissions =
            submissions::read(dir, &settings.languages, legacy, reading.scheme.as_ref().filter(|_| grades_as_legacy))?;
        Ok(submissions.over(cases.over(reading)))
    }
}

/// A note on what the package has, and rj does not look at.
fn ignored(dir: &Path, yaml: &Yaml) -> Option<String> {
    let is_stated = |key: &&str| yaml.get(key).is_some_and(|value| value != "all");
    let keys =
        ["limits/code", "languages"].into_iter().filter(is_stated).map(|key| format!("`{}`", key.replace('/', ".")));
    let folders =
        ["invalid_input", "invalid_inputs", "invalid_output", "valid_output"].map(|name| format!("data/{name}"));
    let all = crate::text::list(keys.chain(folders.into_iter().filter(|folder| dir.join(folder).is_dir())), ", ");
    (!all.is_empty()).then(|| format!("these are not checked: {all}"))
}

/// Each `{{name}}` and `{{name.variant}}`, with the text that replaces it.
fn constants(yaml: &Yaml) -> Replacements {
    let mut marks = Vec::new();
    for (name, constant) in yaml.get("constants").and_then(Value::as_object).into_iter().flatten() {
        let plain = constant.get("value").unwrap_or(constant);
        let variants = constant.as_object().into_iter().flatten().map(|(key, value)| (format!("{name}.{key}"), value));
        let all = variants.chain([(name.clone(), plain), (format!("{name}.value"), plain)]);
        marks.extend(all.map(|(mark, value)| (format!("{{{{{mark}}}}}"), yaml::word(value))));
    }
    Replacements(marks)
}

/// The words of `type` and `validation`, if rj can judge a problem of that kind.
fn traits(yaml: &Yaml) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for (key, known) in [
        ("type", &["pass-fail", "scoring", "interactive", "multi-pass"][..]),
        ("validation", &["default", "custom", "interactive", "score", "multi-pass"]),
    ] {
        let words = yaml.words(key).unwrap_or_default();
        if let Some(word) = words.iter().find(|word| !known.contains(&word.as_str())) {
            return Err(yaml.fault(key, format!("`{word}` problems are not supported, so this one is not judged")));
        }
        all.extend(words);
    }
    Ok(all)
}
