//! A package's limits, or the rule by which its time limit is derived.

use std::path::Path;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::problem::readers::yaml::Yaml;
use crate::problem::readers::{Reading, TimeRule};
use crate::process::Limits;
use crate::units::{self, Size};
use crate::{decode, text};

pub const KEYS: &str = "time_limit time_resolution time_multiplier time_multipliers time_safety_margin memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

pub fn set(reading: &mut Reading, dir: &Path, yaml: &Yaml, legacy: bool) -> Result<()> {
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

    let beside = dir.join(".timelimit");
    let domjudge = dir.join("domjudge-problem.ini");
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

pub fn passes(yaml: &Yaml) -> Result<usize> {
    let key = "limits/validation_passes";
    let passes = Some(yaml.number(key)?.unwrap_or(2.0)).filter(|passes| *passes >= 2.0 && passes.fract() == 0.0);
    Ok(passes.ok_or_else(|| yaml.fault(key, "`validation_passes` takes a whole number from 2 up"))? as usize)
}
