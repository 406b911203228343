//! Bounds as `judge.toml` states them: numbers, ties to other parameters, and sets of characters.

use serde::Deserialize;
use serde_json::Value;

use super::value::compare;

#[derive(Clone, Debug, PartialEq)]
pub enum Bound {
    Whole(i64),
    Real(f64),
    /// Another parameter's value, or its length if it has one, plus an offset.
    Tied(String, i64),
}

impl Bound {
    fn parse(value: &Value) -> Result<Self, String> {
        let wrong = || format!("{value} is not a bound; write a number, or a tie such as \"n\" or \"len(nums) - 1\"");
        if let Some(number) = value.as_number() {
            return number.as_i64().map(Self::Whole).or(number.as_f64().map(Self::Real)).ok_or_else(wrong);
        }
        let text = value.as_str().ok_or_else(wrong)?.replace(' ', "");
        let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let name = name.strip_prefix("len(").and_then(|name| name.strip_suffix(')')).unwrap_or(name);
        let offset = if offset.is_empty() { Ok(0) } else { offset.parse() };
        let named = name.starts_with(|c: char| !c.is_ascii_digit());
        offset.ok().filter(|_| named).map(|offset| Self::Tied(name.into(), offset)).ok_or_else(wrong)
    }
}

/// `[low, high]`, both included, or one bound for both.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Span {
    pub low: Bound,
    pub high: Bound,
}

impl TryFrom<Value> for Span {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let (low, high) = match value.as_array().map(Vec::as_slice) {
            Some([low, high]) => (low, high),
            Some(_) => return Err("write two bounds, as [low, high]".into()),
            None => (&value, &value),
        };
        if low.is_number() && high.is_number() && compare(low, high).is_gt() {
            return Err(format!("{low} is above {high}; write the bounds as [low, high]"));
        }
        Ok(Self { low: Bound::parse(low)?, high: Bound::parse(high)? })
    }
}

impl Span {
    pub fn ties(&self) -> impl Iterator<Item = &str> {
        [&self.low, &self.high]
            .into_iter()
            .filter_map(|bound| if let Bound::Tied(name, _) = bound { Some(name.as_str()) } else { None })
    }
}

/// Characters and ranges of them, such as `a-z0-9_`. A dash at either end is itself.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Chars {
    pub written: String,
    /// In order, without repeats.
    pub all: Vec<char>,
}

impl TryFrom<String> for Chars {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let letters: Vec<char> = written.chars().collect();
        let mut rest = &letters[..];
        let mut all = Vec::new();
        while let [first, others @ ..] = rest {
            let (last, after) = if let ['-', last, after @ ..] = others { (last, after) } else { (first, others) };
            if first > last {
                return Err(format!("`{first}-{last}` runs backwards; to mean a dash itself, put it last"));
            }
            all.extend(*first..=*last);
            rest = after;
        }
        all.sort_unstable();
        all.dedup();
        if all.is_empty() {
            Err("list at least one character, as in \"a-z\"".into())
        } else {
            Ok(Self { written, all })
        }
    }
}

impl Chars {
    pub fn contains(&self, c: char) -> bool {
        self.all.binary_search(&c).is_ok()
    }
}
