//! `judge.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use toml::Spanned;

use crate::check::{AnyOrder, Comparison, Mode, Protocol, Tolerance};
use crate::error::{Error, Result, suggestion};
use crate::interface::{Param, Type};
use crate::language::Language;
use crate::units::{self, Size};
use crate::verdict::Verdict;

pub const FILE: &str = "judge.toml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Keys {
    pub name: Option<String>,
    pub builtin: Option<Spanned<String>>,
    pub reference: Option<String>,
    /// Folders in which neither cases nor further problems are looked for.
    pub skip: Vec<PathBuf>,
    pub statement: Option<Spanned<PathBuf>>,
    pub generator: Option<Spanned<PathBuf>>,
    pub validator: Option<Spanned<PathBuf>>,
    pub input_file: Option<Spanned<String>>,
    pub output_file: Option<Spanned<String>>,
    pub limits: LimitKeys,
    pub compare: CompareKeys,
    pub solvers: BTreeMap<Spanned<String>, SolverKeys>,
    pub languages: BTreeMap<Spanned<String>, Language>,
    pub param: Vec<Spanned<Param>>,
    pub claim: Vec<Spanned<Claim>>,
    pub function: FunctionKeys,
    pub input: Option<InputKeys>,
    pub groups: BTreeMap<Spanned<String>, GroupKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupKeys {
    pub points: Spanned<f64>,
    #[serde(default)]
    pub scoring: Scoring,
    #[serde(default)]
    pub requires: Vec<Spanned<String>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    #[default]
    All,
    Each,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct InputKeys {
    pub layout: Option<Spanned<String>>,
    pub constraints: Option<Spanned<String>>,
}

/// A line of a text in the file.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenLine {
    pub text: String,
    /// The line of the file, if it is from one.
    pub number: Option<usize>,
}

/// The `[input]` table, as it is written.
#[derive(Clone, Debug, Default)]
pub struct StatedInput {
    pub layout: Option<Vec<WrittenLine>>,
    pub constraints: Vec<WrittenLine>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct FunctionKeys {
    pub name: Option<Spanned<String>>,
    pub returns: Option<Type>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LimitKeys {
    #[serde(deserialize_with = "time")]
    pub time: Option<Duration>,
    #[serde(deserialize_with = "size")]
    pub memory: Option<Size>,
    #[serde(deserialize_with = "size")]
    pub output: Option<Size>,
}

impl LimitKeys {
    /// Takes whatever these leave unsaid from `base`.
    pub fn over(self, base: Self) -> Self {
        Self { time: self.time.or(base.time), memory: self.memory.or(base.memory), output: self.output.or(base.output) }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CompareKeys {
    pub mode: Option<Mode>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    pub checker: Option<Spanned<PathBuf>>,
    pub interactor: Option<Spanned<PathBuf>>,
    pub protocol: Option<Protocol>,
    pub ignore_case: Option<bool>,
    pub any_order: Option<AnyOrder>,
}

impl CompareKeys {
    pub fn choices(&self) -> CompareChoices {
        CompareChoices {
            mode: self.mode,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            any_order: self.any_order,
        }
    }
}

/// What a file or the command line says of how answers are compared.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CompareChoices {
    pub mode: Option<Mode>,
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    pub any_order: Option<AnyOrder>,
}

impl CompareChoices {
    /// Takes whatever these leave unsaid from `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            mode: self.mode.or(base.mode),
            tolerance: self.tolerance.or(base.tolerance),
            ignore_case: self.ignore_case.or(base.ignore_case),
            any_order: self.any_order.or(base.any_order),
        }
    }

    pub fn applied_to(self, base: Comparison) -> Comparison {
        Comparison {
            mode: self.mode.unwrap_or(base.mode),
            ignore_case: self.ignore_case.unwrap_or(base.ignore_case && self.mode.is_none()),
            tolerance: self.tolerance.map(Tolerance::either).or(base.tolerance),
            any_order: self.any_order.unwrap_or(base.any_order),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SolverKeys {
    #[serde(deserialize_with = "verdicts")]
    pub expect: Option<Vec<Verdict>>,
    pub language: Option<Spanned<String>>,
}

/// A lasting statement about speed, which `rj bench` enforces.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub solver: String,
    pub faster_than: String,
    /// How many times faster, at least.
    pub by: f64,
    /// A case filter.
    pub cases: Option<String>,
}

fn quantity<'de, D: Deserializer<'de>, T>(
    from: D,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    // A bare number is read as its text, so that the error can ask for the unit.
    let text = match Value::deserialize(from)? {
        Value::String(text) => text,
        other => other.to_string(),
    };
    parse(&text).map(Some).map_err(D::Error::custom)
}

fn time<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    quantity(from, units::parse_time)
}

fn size<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Size>, D::Error> {
    quantity(from, units::parse_size)
}

fn tolerance<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    quantity(from, units::parse_tolerance)
}

fn verdicts<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<Verdict>>, D::Error> {
    let items = match Value::deserialize(from)? {
        Value::Array(items) => items,
        one => vec![one],
    };
    let mut verdicts = Vec::new();
    for item in items {
        let name = item.as_str().unwrap_or_default().to_uppercase();
        match serde_json::from_value(name.into()) {
            Ok(Verdict::Skip | Verdict::Je) | Err(_) => {
                return Err(D::Error::custom(format!(
                    "{item} cannot be expected; use AC, WA, TLE, MLE, OLE, RE or CE"
                )));
            }
            Ok(verdict) => verdicts.push(verdict),
        }
    }
    Ok(Some(verdicts))
}

/// The keys with their text, so that a later complaint can point at its line.
#[derive(Default)]
pub struct Config<Known = Keys> {
    pub keys: Known,
    text: String,
    pub path: PathBuf,
}

impl<Known: Default + DeserializeOwned> Config<Known> {
    /// A missing file states nothing.
    pub fn read(path: PathBuf) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            return Ok(Self { path, ..Self::default() });
        }
        Self::parse(crate::decode::read_text(&path)?, path)
    }

    pub fn parse(text: String, path: PathBuf) -> Result<Self> {
        match toml::from_str(&text) {
            Ok(keys) => Ok(Self { keys, text, path }),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                let message = if text[text.floor_char_boundary(offset)..].starts_with('\u{a0}') {
                    "this is a no-break space; replace it with a plain one".into()
                } else {
                    reword(error.message())
                };
                Err(Error::new(message).in_file(&path).at_offset(&text, offset))
            }
        }
    }

    pub fn fault<T>(&self, at: &Spanned<T>, message: impl Into<String>) -> Error {
        Error::new(message).in_file(&self.path).at_offset(&self.text, at.span().start)
    }

    /// The file that a key names, which must exist.
    pub fn program(&self, key: &Option<Spanned<PathBuf>>) -> Result<Option<PathBuf>> {
        let Some(key) = key else { return Ok(None) };
        let missing = || {
            self.fault(key, format!("there is no `{}`; give a path from this file's folder", key.get_ref().display()))
        };
        crate::files::folder_of(&self.path).join(key.get_ref()).canonicalize().map(Some).map_err(|_| missing())
    }
}

impl Config {
    pub fn input(&self) -> Option<StatedInput> {
        let lines = |key: &Spanned<String>| {
            let written = &self.text[key.span()];
            let first = self.text[..key.span().start].matches('\n').count() + 1;
            // TOML drops a newline right after the opening quotes.
            let first = first + usize::from(written.get(3..4) == Some("\n"));
            let number = |at: usize| if written.contains('\n') { first + at } else { first };
            key.get_ref()
                .lines()
                .enumerate()
                .map(|(at, text)| WrittenLine { text: text.into(), number: Some(number(at)) })
                .collect()
        };
        let keys = self.keys.input.as_ref()?;
        Some(StatedInput {
            layout: keys.layout.as_ref().map(lines),
            constraints: keys.constraints.as_ref().map(lines).unwrap_or_default(),
        })
    }
}

/// The keys that must stand above the first table of a file.
const TOP_KEYS: [&str; 10] = [
    "generator",
    "statement",
    "validator",
    "reference",
    "builtin",
    "name",
    "input_file",
    "output_file",
    "skip",
    "template",
];

/// One of serde's messages, in the words of TOML and with the fix.
fn reword(message: &str) -> String {
    // Serde lists the known names after the unknown one, each in backticks.
    let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match names.split_first() {
        Some((key, known)) if message.starts_with("unknown field") => unknown_key(key, known),
        _ => message.trim().replace("unknown variant", "unknown value").replace("missing field", "missing key"),
    }
}

fn unknown_key(key: &str, known: &[&str]) -> String {
    let is_top_of_judge_toml = known.contains(&"builtin");
    let is_top_of_rj_toml = known.contains(&"template");
    let nearest = suggestion(key, known.iter().copied());
    if is_top_of_judge_toml && key == "template" {
        "`template` belongs in rj.toml".into()
    } else if is_top_of_rj_toml && nearest.is_empty() {
        format!("`{key}` is not a key of rj.toml, which takes template, limits, compare and languages")
    } else if TOP_KEYS.contains(&key) {
        format!("`{key}` is not a key of this table; move it above the first [table] of the file")
    } else if nearest.is_empty() {
        format!("unknown key `{key}`; the keys here are {}", crate::text::list(known, ", "))
    } else {
        format!("unknown key `{key}`{nearest}")
    }
}

/// Where the `[input]` table stands in the text of a file, from its header to the end of its last value.
pub fn input_table(text: &str) -> Option<std::ops::Range<usize>> {
    let keys = toml::from_str::<Keys>(text).ok()?.input?;
    let values: Vec<_> = [keys.layout, keys.constraints].into_iter().flatten().map(|value| value.span()).collect();
    let before = &text[..values.iter().map(|span| span.start).min().unwrap_or(text.len())];
    let start = before
        .match_indices("[input]")
        .map(|(at, _)| at)
        .filter(|&at| at == 0 || before[..at].ends_with('\n'))
        .last()?;
    Some(start..values.iter().map(|span| span.end).max().unwrap_or(start + "[input]".len()))
}
