//! A package of cargo-compete. It keeps the cases of `src/bin/a.rs` in `testcases/a.yml`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::reading::not_judged;
use super::yaml::{self, Yaml};
use super::{Folder, Reader, Reading, Single};
use crate::check::{Comparison, Doubt, Mode, Tolerance};
use crate::decode::{self, Content};
use crate::error::Result;
use crate::language::cargo::MANIFEST;
use crate::problem::case::{Case, Data, Extras};
use crate::problem::parts::stem;
use crate::{compile, files, units};

const FOLDER: &str = "testcases";

struct Suite(PathBuf);

pub fn suites_in(dir: &Path) -> Vec<PathBuf> {
    let inside =
        if dir.join(MANIFEST).is_file() { files::children(&dir.join(FOLDER)).unwrap_or_default() } else { Vec::new() };
    inside.into_iter().map(|file| file.path).filter(|path| path.extension().is_some_and(|end| end == "yml")).collect()
}

pub fn singles(dir: &Path) -> Vec<Single> {
    let suites = suites_in(dir);
    compile::consult(&suites);
    // Cargo says what is wrong with a manifest, if a source turns out to need it.
    let text =
        if suites.is_empty() { String::new() } else { decode::read_text(&dir.join(MANIFEST)).unwrap_or_default() };
    let manifest: Value = toml::from_str(&text).unwrap_or_default();
    let single = |suite: PathBuf| {
        let name = stem(&suite);
        let source = source_of(&name, &manifest, dir)?;
        Some(Single { name, sources: vec![source], reader: Some(Box::new(Suite(suite))) })
    };
    suites.into_iter().filter_map(single).collect()
}

/// A suite is named for a binary's alias. Older versions kept that as the key, and the binary's name as a value.
fn source_of(alias: &str, manifest: &Value, dir: &Path) -> Option<PathBuf> {
    let mut listed = manifest["package"]["metadata"]["cargo-compete"]["bin"].as_object().into_iter().flatten();
    let entry = listed.find(|(key, entry)| entry["alias"].as_str().unwrap_or(key) == alias);
    let binary = entry.map_or(alias, |(key, entry)| entry["name"].as_str().unwrap_or(key));
    let stated = manifest["bin"].as_array().into_iter().flatten().find(|target| target["name"] == binary);
    let usual =
        [alias, binary].into_iter().flat_map(|name| [format!("src/bin/{name}.rs"), format!("src/bin/{name}/main.rs")]);
    let paths = stated.and_then(|target| target["path"].as_str()).map(String::from).into_iter().chain(usual);
    paths.filter_map(|path| dir.join(path).canonicalize().ok()).find(|path| path.is_file())
}

impl Reader for Suite {
    fn read(self: Box<Self>, _: &Folder) -> Result<Reading> {
        Ok(Yaml::read(&self.0).and_then(|yaml| self.reading(&yaml)).unwrap_or_else(Reading::of_broken_file))
    }
}

impl Suite {
    fn reading(&self, yaml: &Yaml) -> Result<Reading> {
        let mut reading = Reading::default();
        match yaml.root["type"].as_str() {
            Some("Batch") => {}
            Some("Interactive" | "Unsubmittable") => {
                let message = "this suite has no cases; an interactive problem needs a folder with an interactor";
                return Ok(Reading { unreadable: Some(yaml.fault("type", message)), ..reading });
            }
            _ => return Err(yaml.fault("type", "a suite with cases needs the line `type: Batch`")),
        }
        if let Some(written) = yaml.get("timelimit").map(yaml::word) {
            // It writes two and a half seconds as `2s 500ms`.
            let time = written.split_whitespace().map(units::parse_time).sum::<Result<_, _>>();
            reading.limits.time = Some(time.map_err(|message| yaml.fault("timelimit", message))?);
        }
        // The suite has none, and this is AtCoder's.
        reading.limits.memory = Some(units::Size::mib(1024));
        reading.comparison = Some(comparison(&yaml.root["match"], yaml)?);
        let has_checker = yaml.root["match"].get("Checker").is_some();
        reading.doubt = Some(if has_checker { Doubt::SeveralAnswers } else { Doubt::MayHaveSeveralAnswers });

        let listed = match yaml.get("cases") {
            Some(cases) => cases.as_array().ok_or_else(|| yaml.fault("cases", "`cases` takes a list"))?.as_slice(),
            None => &[],
        };
        let mut unanswered = Vec::new();
        for (listed_case, number) in listed.iter().zip(1..) {
            let mut name = listed_case["name"].as_str().map_or(format!("case{number}"), String::from);
            if reading.cases.iter().any(|known| *known.name == name) {
                name += &format!("-{number}");
            }
            let input = listed_case["in"]
                .as_str()
                .ok_or_else(|| yaml.fault("cases", format!("{name} has no text under `in`; add it")))?;
            let Some(output) = listed_case["out"].as_str() else {
                unanswered.push(name);
                continue;
            };
            let data = Data::Streams { input: Content::text(input), expected: Content::text(output) };
            let mut case = Case::stored(&name, self.0.clone(), data);
            if !listed_case["match"].is_null() {
                case.extras = Some(
                    Extras { comparison: Some(comparison(&listed_case["match"], yaml)?), ..Extras::default() }.into(),
                );
            }
            reading.cases.push(case);
        }
        reading.notes.extend(not_judged(unanswered, "there is no `out`"));
        // The files in the usual folder are found as any others are.
        let folders = yaml.root["extend"].as_array().into_iter().flatten().filter_map(|extra| extra["path"].as_str());
        let unusual = folders.filter(|path| path.trim_start_matches("./") != stem(&self.0)).map(String::from);
        reading.notes.extend(not_judged(unusual, "only the folder that is named like the suite is read"));
        Ok(reading)
    }
}

fn comparison(rule: &Value, yaml: &Yaml) -> Result<Comparison> {
    let mode = match rule.as_str() {
        Some("Exact") => Mode::Exact,
        Some("Lines") => Mode::Lines,
        Some("SplitWhitespace") => Mode::Tokens,
        None if rule.get("Float").is_some() || rule.get("Checker").is_some() => Mode::Tokens,
        _ => return Err(yaml.fault("match", "`match` takes Exact, Lines, SplitWhitespace, Float or Checker")),
    };
    let error = |key: &str| match rule["Float"][key].as_str() {
        Some(amount) => units::parse_tolerance(amount).map_err(|message| yaml.fault(key, message)),
        None => Ok(0.0),
    };
    let tolerance =
        Tolerance { absolute: error("absolute_error")?, relative: error("relative_error")?, on_integers: true };
    Ok(Comparison { mode, tolerance: rule.get("Float").map(|_| tolerance), ..Comparison::default() })
}
