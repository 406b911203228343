//! ICPC/Kattis problem packages, in the legacy format and in 2025-09.

mod as_written;
mod data;
mod folders;
mod legacy_scores;
mod scores;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use self::folders::DataFolder;
use self::yaml::Yaml;
use super::{Folder, Reader, Reading, TimeRule};
use crate::check::Protocol;
use crate::decode;
use crate::error::{Error, Result};
use crate::files;
use crate::language::Languages;
use crate::problem::helpers::Helpers;
use crate::process::Limits;
use crate::score::{Group, Say, Scheme};
use crate::text::{self, Replacements};
use crate::units::{self, Size};

const FILE: &str = "problem.yaml";
const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license rights_owner \
    embargo_until limits validation validator_flags grading scoring keywords languages libraries constants allow_file_writing";
const LIMIT_KEYS: &str = "time_limit time_resolution time_multiplier time_multipliers time_safety_margin memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

pub fn is_package(dir: &Path) -> bool {
    dir.join(FILE).is_file()
}

pub struct Package;

impl Reader for Package {
    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let (dir, settings) = (folder.dir, folder.settings);
        let (yaml, mut reading) = (Yaml::read(&dir.join(FILE))?, Reading::default());
        let legacy = match yaml.words("problem_format_version").unwrap_or_default().concat().as_str() {
            "" | "legacy" | "legacy-icpc" => true,
            "2025-09" | "2023-07" | "2023-07-draft" => false,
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
        reading.warnings.extend(yaml.unknown_keys("", KEYS).chain(yaml.unknown_keys("limits", LIMIT_KEYS)));

        let traits = traits(&yaml)?;
        let has = |wanted: &str| traits.iter().any(|own| own == wanted);
        if dir.join("static_validator").exists() {
            reading.notes.push("the static validator is not run: that is not supported".into());
        }
        set_limits(&mut reading, dir, &yaml, legacy)?;
        if has("multi-pass") {
            reading.helpers.passes = Some(yaml.number("limits/validation_passes")?.map_or(2, |passes| passes as usize));
        }
        if settings.helpers.protocol.is_none() && (!legacy || has("custom") || has("interactive")) {
            add_output_validators(&mut reading.helpers, dir, &settings.languages, has("interactive"))?;
            if reading.helpers.protocol.is_none() && (has("custom") || has("interactive") || has("multi-pass")) {
                let folder = if legacy { "output_validators" } else { "output_validator" };
                return Err(yaml
                    .fault("validation", format!("the package needs its own output validator; add it in {folder}/")));
            }
        }
        add_input_validators(&mut reading, dir, &settings.languages)?;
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
            true => legacy_scheme(dir, &yaml, &data, &traits, &settings.languages)?,
            false if has("scoring") => scores::scheme(dir, &data)?,
            false => None,
        };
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

fn legacy_scheme(
    dir: &Path,
    yaml: &Yaml,
    data: &DataFolder,
    traits: &[String],
    languages: &Languages,
) -> Result<Option<Scheme>> {
    fn is_custom(group: &Group) -> bool {
        group.grader_flags.is_some() || group.groups().any(is_custom)
    }
    let has = |wanted: &str| traits.iter().any(|own| own == wanted);
    let say = if has("score") { Say::Must } else { Say::MustNot };
    let Some(mut scheme) = legacy_scores::scheme(data, has("scoring"), say)? else { return Ok(None) };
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
        ("type", ["pass-fail", "scoring", "interactive", "multi-pass"]),
        ("validation", ["default", "custom", "interactive", "score"]),
    ] {
        let words = yaml.words(key).unwrap_or_default();
        if let Some(word) = words.iter().find(|word| !known.contains(&word.as_str())) {
            return Err(yaml.fault(key, format!("`{word}` problems are not supported, so this one is not judged")));
        }
        all.extend(words);
    }
    Ok(all)
}

fn set_limits(reading: &mut Reading, dir: &Path, yaml: &Yaml, legacy: bool) -> Result<()> {
    if yaml.get("limits").is_some_and(|limits| !limits.is_object()) {
        return Err(yaml.fault("limits", "`limits` holds no keys; indent `memory: 256` and the like below it"));
    }
    let number = |key: &str, usual: f64| Ok::<_, Error>(yaml.number(&format!("limits/{key}"))?.unwrap_or(usual));
    let size = |key: &str, usual: f64| number(key, usual).map(|mib| Size((mib * 1048576.0) as u64));
    reading.limits.memory = Some(size("memory", 2048.0)?);
    reading.limits.output = Some(size("output", 8.0)?);
    let time = Duration::from_secs_f64(number("validation_time", 60.0)?);
    reading.helpers.limits = Some(Limits { time, memory: size("validation_memory", 2048.0)?, ..Limits::TOOL });

    reading.counts_errors = !legacy;

    let (beside, domjudge) = (dir.join(".timelimit"), dir.join("domjudge-problem.ini"));
    let domjudge_keys = if domjudge.is_file() { decode::read_text(&domjudge)? } else { String::new() };
    let time_in =
        |text: &str, path: &Path| units::parse_time(text).map_err(|message| Error::new(message).in_file(path).at(1, 1));
    if let Some(seconds) = yaml.number("limits/time_limit")? {
        reading.limits.time = Some(Duration::from_secs_f64(seconds));
    } else if beside.is_file() {
        reading.limits.time = Some(time_in(&decode::read_text(&beside)?, &beside)?);
    } else if let Some(found) = text::pattern(r#"(?m)^\s*timelimit\s*=\s*['"]?([^'"\s;]+)"#).captures(&domjudge_keys) {
        reading.limits.time = Some(time_in(&found[1], &domjudge)?);
    } else if legacy {
        reading.time_rule = Some(TimeRule { multiplier: number("time_multiplier", 5.0)?, resolution: 1.0 });
    } else {
        let multiplier = number("time_multipliers/ac_to_time_limit", 2.0)?;
        reading.time_rule = Some(TimeRule { multiplier, resolution: number("time_resolution", 1.0)? });
    }
    Ok(())
}

/// The files and folders in `dir` that can be built or run. Headers and notes lie among them.
fn programs(languages: &Languages, dir: &Path) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        let is_source =
            |path: &Path| languages.for_file(path).is_some() || path.ends_with("run") || path.ends_with("build");
        match path.is_dir() {
            true => files::walk(path, usize::MAX).flatten().any(|file| is_source(&file.path)),
            false => is_source(path) || super::programs::is_program(path),
        }
    };
    Ok(files::children(dir)?.into_iter().map(|entry| entry.path).filter(is_program).collect())
}

fn add_output_validators(helpers: &mut Helpers, dir: &Path, languages: &Languages, interactive: bool) -> Result<()> {
    let single = dir.join("output_validator");
    let mut found = programs(languages, &single)?;
    // The folder is the program, unless it only wraps one.
    if found.iter().any(|path| path.is_file()) {
        found = vec![single];
    } else if found.is_empty() {
        found = programs(languages, &dir.join("output_validators"))?;
    }
    helpers.protocol = (!found.is_empty()).then_some(Protocol::Kattis);
    if interactive {
        helpers.interactor = found.into_iter().next();
    } else {
        helpers.checkers = found;
    }
    Ok(())
}

fn add_input_validators(reading: &mut Reading, dir: &Path, languages: &Languages) -> Result<()> {
    reading.helpers.package_validators = true;
    for dir in ["input_validators", "input_format_validators"].map(|name| dir.join(name)) {
        let needs_interpreter = |name: &str| name.ends_with(".ctd") || name.ends_with(".viva");
        let mut found = programs(languages, &dir)?;
        found.retain(|path| !needs_interpreter(&files::file_name(path)));
        reading.helpers.validators.extend(found);
        for file in files::children(&dir)?.iter().filter(|file| needs_interpreter(&file.name)) {
            reading.notes.push(format!("the input validator {} is not run: its language is not supported", file.name));
        }
    }
    Ok(())
}
