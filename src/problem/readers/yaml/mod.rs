//! YAML files, read leniently as to shape but never misread.

mod scalars;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::decode;
use crate::error::{Error, Result, suggestion};
use crate::text::Replacements;

#[derive(Clone, Default)]
pub struct Yaml {
    /// Every scalar in it is a string, as it is written.
    pub root: Value,
    path: PathBuf,
    text: String,
}

impl Yaml {
    /// A missing file states nothing.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_with(path, &Replacements::default())
    }

    pub fn read_with(path: &Path, constants: &Replacements) -> Result<Self> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        let text = constants.apply(decode::read_text(path)?);
        let root = scalars::read(&text).map_err(|(cause, line, column)| {
            Error::new(format!("broken YAML: {cause}")).in_file(path).at(line, column)
        })?;
        if !(root.is_object() || root.is_null()) {
            return Err(Error::new("this holds no keys; write lines of the form `key: value`").in_file(path).at(1, 1));
        }

        Ok(Self { root, path: path.to_owned(), text })
    }

    /// `key` is a path with slashes, such as `limits/memory`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.root.pointer(&format!("/{key}")).filter(|value| !value.is_null())
    }

    pub fn fault(&self, key: &str, message: impl Into<String>) -> Error {
        let last = key.rsplit('/').next().unwrap_or(key);
        Error::new(message).in_file(&self.path).at_offset(&self.text, self.text.find(&format!("{last}:")).unwrap_or(0))
    }

    /// A warning for each key of `section` that is not among the words of `known`.
    pub fn unknown_keys(&self, section: &str, known: &'static str) -> impl Iterator<Item = Error> {
        let keys = if section.is_empty() { Some(&self.root) } else { self.get(section) }
            .and_then(Value::as_object)
            .into_iter()
            .flatten();
        let unknown = keys.filter(move |(key, _)| !known.split(' ').any(|word| word == *key));
        unknown.map(move |(key, _)| {
            self.fault(
                key,
                format!("the key `{key}` is not known, and is ignored{}", suggestion(key, known.split(' '))),
            )
        })
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let number = word(value).trim().parse().ok().filter(|number| (1e-6..=1e7).contains(number));
        number.map(Some).ok_or_else(|| {
            self.fault(key, format!("`{key}` is `{}`; write a positive number without a unit", word(value)))
        })
    }

    /// Any number, which may be infinite.
    pub fn score(&self, key: &str) -> Result<Option<f64>> {
        let read = |value| score(&word(value)).ok_or_else(|| self.fault(key, format!("`{key}` takes a number")));
        self.get(key).map(read).transpose()
    }

    pub fn words(&self, key: &str) -> Option<Vec<String>> {
        self.get(key).map(words)
    }
}

pub fn score(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| !number.is_nan())
}

pub fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// A list, or a string that is split at white space.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(word).collect(),
        Value::String(line) => line.split_whitespace().map(String::from).collect(),
        other => vec![other.to_string()],
    }
}
