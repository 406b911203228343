//! An example as LeetCode shows it: `Input: nums = [3,2,4], target = 6`, and then `Output: [1,2]`.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::interface::{self, Class, Conventions, Function, Param};
use crate::text::{self, pattern};

pub struct Example {
    pub names: Vec<String>,
    pub args: Vec<Value>,
    pub expected: Option<Value>,
    /// Whether the answer is a length with the start of an array, as in `2, nums = [1,2,_]`.
    pub is_prefix: bool,
}

/// A label starts a line or has a colon, unlike the same word in a sentence.
const LABEL: &str = concat!(
    r"(?m)(?:^[ \t>*]*(Input|Output|Explanation|输入|输出|解释)[ *]*(?:[:：]|$|(\[))",
    r"|[ *](Input|Output|Explanation) ?:)[ *]*"
);
const NAME: &str = r"^([A-Za-z_]\w*)\s*[=:]\s*";

/// Without the characters that a web page adds and nobody sees.
pub fn tidied(text: &str) -> String {
    text.replace(['\u{200b}', '\u{2060}', '\u{feff}', '`'], "").replace('\u{a0}', " ")
}

/// The text of each input, with that of its output if one follows.
pub fn labelled(text: &str) -> Vec<(&str, Option<&str>)> {
    let labels: Vec<_> = pattern(LABEL).captures_iter(text).collect();
    let places: Vec<_> = labels.iter().filter_map(|label| label.get(0)).map(|whole| whole.range()).collect();
    let mut examples: Vec<(&str, Option<&str>)> = Vec::new();
    for (at, label) in labels.iter().enumerate() {
        // A label without a colon is known by the `[` after it, which belongs to the value.
        let start = label.get(2).map_or(places[at].end, |bracket| bracket.start());
        let end = places.get(at + 1).map_or(text.len(), |next| next.start);
        let body = text[start.min(end)..end].trim();
        if body.is_empty() {
            continue;
        }
        let word = label.get(1).or(label.get(3)).map(|word| word.as_str());
        match (word, examples.last_mut()) {
            (Some("Input" | "输入"), _) => examples.push((body, None)),
            (Some("Output" | "输出"), Some((_, output @ None))) => *output = Some(body),
            _ => {}
        }
    }
    examples
}

/// One JSON value at the start of `text`, and what follows it.
fn value(text: &str) -> Option<(Value, &str)> {
    // Older statements write a word of 32 bits in binary.
    if text.trim_end().len() == 32
        && let Ok(word) = u32::from_str_radix(text.trim_end(), 2)
    {
        return Some((word.into(), ""));
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut value: Value = values.next()?.ok()?.get().parse().ok()?;
    interface::normalise(&mut value);
    Some((value, &text[values.byte_offset()..]))
}

fn arguments(mut text: &str) -> Option<(Vec<String>, Vec<Value>)> {
    let mut names = Vec::new();
    let mut args = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;.，".contains(c));
        if text.is_empty() {
            return (!args.is_empty()).then_some((names, args));
        }
        let name = pattern(NAME).captures(text);
        text = &text[name.as_ref().map_or(0, |name| name[0].len())..];
        names.push(name.map_or_else(|| format!("argument{}", args.len() + 1), |name| name[1].into()));
        let (arg, rest) = value(text)?;
        args.push(arg);
        text = rest;
    }
}

/// Anything more on the value's last line may change what it means.
fn answer(text: &str) -> Option<Value> {
    let line = text.lines().next()?.trim_end().trim_end_matches('.');
    if let "True" | "False" = line {
        return Some((line == "True").into());
    }
    // The end of a level, in a tree with `next` pointers.
    let with_ends = line.replace(",#", ",\"#\"");
    let (value, rest) = value(text).or_else(|| value(line)).or_else(|| value(&with_ends))?;
    let rest = rest.lines().next().unwrap_or_default().trim();
    let is_binary_form = pattern(r"^\([01]+\)$").is_match(rest);
    let is_harmless = ["", ".", ","].contains(&rest) || rest.starts_with("//") || is_binary_form;
    is_harmless.then_some(value)
}

/// An answer such as `2, nums = [1,2,_]`, as its length and that many items.
fn prefix(text: &str) -> Option<Value> {
    const FORM: &str = r"^(?:Return )?(\d+), (?:\w+ ?= ?|and the first [^\[]*)(\[.*)";
    let found = pattern(FORM).captures(text)?;
    let length: usize = found[1].parse().ok()?;
    let (items, _) = value(&found[2].replace('_', "null"))?;
    Some(serde_json::json!([length, items.as_array()?.get(..length)?]))
}

impl Example {
    /// The error completes "cannot read the examples: …".
    pub fn read(input: &str, output: Option<&str>) -> Result<Self, String> {
        let odd = |text: &str, what: &str| {
            format!("`{}` is not {what}", text::escape_line(&text::cut(text.lines().next().unwrap_or_default(), 50)))
        };
        // Examples were typed by hand, and are not always JSON.
        let mended = |text: &str| pattern(r",\s*\]").replace_all(text, "]").replace(['\'', '“', '”'], "\"");
        let (mut names, args) =
            arguments(input).or_else(|| arguments(&mended(input))).ok_or_else(|| odd(input, "a list of values"))?;
        let start = output.and_then(prefix);
        let is_prefix = start.is_some();
        let expected = match output {
            Some(text) if !is_prefix => {
                Some(answer(text).or_else(|| answer(&mended(text))).ok_or_else(|| odd(text, "one value"))?)
            }
            _ => start,
        };
        let is_design = match &expected {
            Some(expected) => Class::of([(&args[..], expected)]).is_some(),
            None => Class::calls(&args).is_some() && names[0] == "argument1",
        };
        if is_design {
            names = Class::PARAMETERS.map(String::from).into();
        }
        Ok(Self { names, args, expected, is_prefix })
    }

    /// The function that it is an example of.
    pub fn function(&self) -> Function {
        let params = self.names.iter().zip(&self.args).map(|(name, value)| Param::seen(name, &[value], "")).collect();
        // Without an answer there is no telling which methods give one.
        let unknown = Class::calls(&self.args)
            .map(|calls| (0..calls.len()).map(|at| Value::from((at > 0).then_some(0))).collect());
        let expected = self.expected.clone().or(unknown).unwrap_or_default();
        let class = Class::of([(&self.args[..], &expected)]).filter(|_| self.names == Class::PARAMETERS);
        Function { class, ..Function::new(params, Conventions::KEYS) }
    }

    /// None unless the text names its arguments, has the site's labels, or is a sequence of calls.
    pub fn pasted(text: &str) -> Option<Result<Self, String>> {
        let text = tidied(text);
        match labelled(&text)[..] {
            [] if pattern(NAME).is_match(text.trim_start()) => Some(Self::read(&text, None)),
            [] => Self::read(&text, None).ok().filter(|example| example.names == Class::PARAMETERS).map(Ok),
            [(input, output)] => Some(Self::read(input, output)),
            ref several => Some(Err(format!("it holds {} examples, and a case is one", several.len()))),
        }
    }
}
