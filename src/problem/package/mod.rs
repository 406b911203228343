//! ICPC/Kattis problem packages, in the legacy format and in 2025-09.

mod data;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use self::yaml::Yaml;
use super::{Problem, TimeRule};
use crate::check::Protocol;
use crate::decode;
use crate::error::{Error, Result};
use crate::files;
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

pub fn load(problem: &mut Problem) -> Result<()> {
    let yaml = Yaml::read(&problem.dir.join(FILE))?;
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
    let name = yaml
        .get("name")
        .and_then(|name| name.as_str().or(name["en"].as_str()).or_else(|| name.as_object()?.values().next()?.as_str()));
    problem.name = name.map_or(problem.name.clone(), String::from);
    problem.overlay = Some(problem.dir.join("include")).filter(|dir| dir.is_dir());
    problem.case_dir = problem.dir.join("data");

    problem.constants = constants(&yaml);
    problem.warnings.extend(yaml.unknown_keys("", KEYS).chain(yaml.unknown_keys("limits", LIMIT_KEYS)));

    let traits = traits(&yaml)?;
    let has = |wanted: &str| traits.iter().any(|own| own == wanted);
    if has("scoring") || has("score") {
        problem.notes.push("scores are not supported: each case is judged as right or wrong".into());
    }
    if problem.dir.join("static_validator").exists() {
        problem.notes.push("the static validator is not run: that is not supported".into());
    }
    set_limits(problem, &yaml, legacy)?;
    if problem.helpers.protocol.is_none() && (!legacy || has("custom") || has("interactive")) {
        add_output_validators(problem, has("interactive"))?;
        if problem.helpers.protocol.is_none() && (has("custom") || has("interactive")) {
            let folder = if legacy { "output_validators" } else { "output_validator" };
            return Err(
                yaml.fault("validation", format!("the package needs its own output validator; add it in {folder}/"))
            );
        }
    }
    add_input_validators(problem)?;
    data::load(problem, yaml.words("validator_flags").unwrap_or_default())?;
    submissions::load(problem, legacy)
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

fn set_limits(problem: &mut Problem, yaml: &Yaml, legacy: bool) -> Result<()> {
    if yaml.get("limits").is_some_and(|limits| !limits.is_object()) {
        return Err(yaml.fault("limits", "`limits` holds no keys; indent `memory: 256` and the like below it"));
    }
    let number = |key: &str, usual: f64| Ok::<_, Error>(yaml.number(&format!("limits/{key}"))?.unwrap_or(usual));
    let size = |key: &str, usual: f64| number(key, usual).map(|mib| Size((mib * 1048576.0) as u64));
    problem.limits.memory = size("memory", 2048.0)?;
    problem.limits.output = size("output", 8.0)?;
    let time = Duration::from_secs_f64(number("validation_time", 60.0)?);
    problem.helpers.limits = Some(Limits { time, memory: size("validation_memory", 2048.0)?, ..Limits::TOOL });

    let beside = problem.dir.join(".timelimit");
    if let Some(seconds) = yaml.number("limits/time_limit")? {
        problem.limits.time = Duration::from_secs_f64(seconds);
    } else if beside.is_file() {
        problem.limits.time = units::parse_time(&decode::read_text(&beside)?)
            .map_err(|message| Error::new(message).in_file(&beside).at(1, 1))?;
    } else if legacy {
        problem.time_rule = Some(TimeRule { multiplier: number("time_multiplier", 5.0)?, resolution: 1.0 });
    } else {
        let multiplier = number("time_multipliers/ac_to_time_limit", 2.0)?;
        problem.time_rule = Some(TimeRule { multiplier, resolution: number("time_resolution", 1.0)? });
    }
    Ok(())
}

/// The files and folders in `dir` that can be built or run. Headers and notes lie among them.
fn programs(problem: &Problem, dir: &Path) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        let is_source = |path: &Path| {
            problem.languages.for_file(path).is_some() || path.ends_with("run") || path.ends_with("build")
        };
        match path.is_dir() {
            true => files::walk(path, usize::MAX).flatten().any(|file| is_source(&file.path)),
            false => is_source(path) || files::is_executable(path),
        }
    };
    Ok(files::children(dir)?.into_iter().map(|entry| entry.path).filter(is_program).collect())
}

fn add_output_validators(problem: &mut Problem, interactive: bool) -> Result<()> {
    let single = problem.dir.join("output_validator");
    let mut found = programs(problem, &single)?;
    // The folder is the program, unless it only wraps one.
    if found.iter().any(|path| path.is_file()) {
        found = vec![single];
    } else if found.is_empty() {
        found = programs(problem, &problem.dir.join("output_validators"))?;
    }
    problem.helpers.protocol = (!found.is_empty()).then_some(Protocol::Kattis);
    if interactive {
        problem.helpers.interactor = found.into_iter().next();
    } else {
        problem.helpers.checkers = found;
    }
    Ok(())
}

fn add_input_validators(problem: &mut Problem) -> Result<()> {
    problem.helpers.package_validators = problem.helpers.validators.is_empty();
    for dir in ["input_validators", "input_format_validators"].map(|name| problem.dir.join(name)) {
        let needs_interpreter = |name: &str| name.ends_with(".ctd") || name.ends_with(".viva");
        let mut found = programs(problem, &dir)?;
        found.retain(|path| !needs_interpreter(&files::file_name(path)));
        problem.helpers.validators.extend(found);
        for file in files::children(&dir)?.iter().filter(|file| needs_interpreter(&file.name)) {
            problem.notes.push(format!("the input validator {} is not run: its language is not supported", file.name));
        }
    }
    Ok(())
}
