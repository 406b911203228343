//! ICPC/Kattis problem packages, in the legacy format and in 2025-09.

mod data;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use self::yaml::Yaml;
use super::{Folder, Reader, Reading, TimeRule};
use crate::check::Protocol;
use crate::decode;
use crate::error::{Error, Result};
use crate::files;
use crate::language::Languages;
use crate::problem::helpers::Helpers;
use crate::process::Limits;
use crate::text::Replacements;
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
        if has("scoring") || has("score") {
            reading.notes.push("scores are not supported: each case is judged as right or wrong".into());
        }
        if dir.join("static_validator").exists() {
            reading.notes.push("the static validator is not run: that is not supported".into());
        }
        set_limits(&mut reading, dir, &yaml, legacy)?;
        if settings.helpers.protocol.is_none() && (!legacy || has("custom") || has("interactive")) {
            add_output_validators(&mut reading.helpers, dir, &settings.languages, has("interactive"))?;
            if reading.helpers.protocol.is_none() && (has("custom") || has("interactive")) {
                let folder = if legacy { "output_validators" } else { "output_validator" };
                return Err(yaml
                    .fault("validation", format!("the package needs its own output validator; add it in {folder}/")));
            }
        }
        add_input_validators(&mut reading, dir, &settings.languages)?;
        let cases = data::read(dir, &yaml, &settings.helpers.clone().over(reading.helpers.clone()), constants(&yaml))?;
        Ok(submissions::read(dir, &settings.languages, legacy)?.over(cases.over(reading)))
    }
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
        ("type", ["pass-fail", "scoring", "interactive", "interactive"]),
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

    let beside = dir.join(".timelimit");
    if let Some(seconds) = yaml.number("limits/time_limit")? {
        reading.limits.time = Some(Duration::from_secs_f64(seconds));
    } else if beside.is_file() {
        reading.limits.time = Some(
            units::parse_time(&decode::read_text(&beside)?)
                .map_err(|message| Error::new(message).in_file(&beside).at(1, 1))?,
        );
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
