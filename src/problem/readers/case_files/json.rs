//! `NAME.json`: one case or an array of them, with a key for each parameter.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::decode;
use crate::error::{self, Error, Result, suggestion};
use crate::files::Listed;
use crate::interface::{Arguments, Class, Conventions, Function, Param, Type};
use crate::problem::case::{Call, Case, Data};
use crate::problem::format::{CheckedCase, Format};
use crate::problem::json_place::{offset_in, parse_part};
use crate::text;

/// In order of rank, since a parameter may have one of the later names.
const RESULT_KEYS: [&str; 4] = ["expected", "result", "return", "answer"];
const COMMENT_KEYS: [&str; 4] = ["name", "comment", "description", "note"];
/// A longer value is not read a second time, just for what it suggests.
const LARGEST_SEEN: usize = 1 << 22;

/// An object's members as written: in order, with any repeats.
struct Members<'a>(Vec<(String, &'a str)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'de> Visitor<'de> for InOrder {
            type Value = Members<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a case: an object with a key for each parameter, and \"expected\"")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Members<'de>, M::Error> {
                let members = std::iter::from_fn(|| map.next_entry::<String, &RawValue>().transpose());
                members.map(|member| member.map(|(key, raw)| (key, raw.get()))).collect::<Result<_, _>>().map(Members)
            }
        }
        from.deserialize_map(InOrder)
    }
}

impl<'a> Members<'a> {
    fn take(&mut self, key: &str) -> Option<&'a str> {
        Some(self.0.remove(self.0.iter().position(|(known, _)| known == key)?).1)
    }

    fn take_result(&mut self) -> Option<&'a str> {
        RESULT_KEYS.iter().find_map(|key| self.take(key))
    }
}

/// The text of each case, and whether they are an array's.
fn entries(text: &str) -> Result<(Vec<&str>, bool)> {
    if !text.trim_start().starts_with('[') {
        return Ok((vec![text.trim()], false));
    }
    let items: Vec<&RawValue> = parse_part(text, text)?;
    if items.is_empty() {
        return Err(Error::new("this array holds no case; add one, or delete the file").at(1, 1));
    }
    Ok((items.into_iter().map(RawValue::get).collect(), true))
}

/// The function whose parameters are the keys of the file's first case, if that can be read.
pub fn function(file: &Listed) -> Option<Function> {
    let text = decode::read_text(&file.path).ok()?;
    let mut members: Members = serde_json::from_str(entries(&text).ok()?.0[0]).ok()?;
    let expected = members.take_result()?;
    let lines = matches!(members.0[..], [(_, only)] if serde_json::from_str::<Vec<String>>(only).is_ok_and(|rows| !rows.is_empty()));
    let value = |text: &str| -> Value {
        Some(text).filter(|text| text.len() <= LARGEST_SEEN).and_then(|text| text.parse().ok()).unwrap_or_default()
    };
    let values: Vec<Value> = members.0.iter().map(|(_, text)| value(text)).collect();
    let param = |((key, _), value): (&(String, _), _)| Param {
        kind: lines.then(|| Type::String.list()),
        ..Param::seen(key, &[value], "")
    };
    let params: Vec<Param> = members.0.iter().zip(&values).map(param).collect();
    let is_design = params.iter().map(|param| &*param.name).eq(Class::PARAMETERS);
    let class = is_design.then(|| Class::of([(&values[..], &value(expected))])).flatten();
    (!params.is_empty()).then(|| Function { class, ..Function::new(params, Conventions::KEYS) })
}

/// Each case of the file, or what is wrong with it, and its name.
pub fn read(format: Format, file: &Listed) -> Vec<(Result<CheckedCase>, String)> {
    let stem = &file.name[..file.name.len() - ".json".len()];
    let placed = |error: Error| error.in_file(&file.path);
    let all = decode::read_text(&file.path).and_then(|text| {
        let (entries, numbered) = entries(&text)?;
        // Each entry's place is counted on from the last one's, since counting from the top each time is quadratic.
        let mut start = (1, 1);
        let mut counted = 0;
        let cases = entries.into_iter().zip(1..).map(|(entry, number)| {
            let between = &text[std::mem::replace(&mut counted, offset_in(&text, entry))..counted];
            start = error::place_after(start, between);
            let name = if numbered { format!("{stem}/{number}") } else { stem.to_owned() };
            let placed = |error: Error| placed(error.within(start));
            let case = |(data, warning): (Data, Option<Error>)| {
                (Case::stored(&name, file.path.clone(), data), warning.map(placed))
            };
            (read_entry(format, entry).map(case).map_err(placed), name)
        });
        Ok(cases.collect())
    });
    all.unwrap_or_else(|error| vec![(Err(placed(error)), stem.to_owned())])
}

/// Places are those in the entry's own `text`.
fn read_entry(format: Format, text: &str) -> Result<(Data, Option<Error>)> {
    let fault = |part: &str, message: String| Error::new(message).at_offset(text, offset_in(text, part));
    let (mut members, params): (Members, _) = (parse_part(text, text)?, format.interface.params());
    let parts: Vec<_> = params.iter().map(|param| members.take(&param.name)).collect();
    let expected = members.take_result();
    let known = || params.iter().map(|param| param.name.as_str()).chain(RESULT_KEYS);
    match members.0.iter().find(|(key, _)| known().any(|name| name == key) || !COMMENT_KEYS.contains(&key.as_str())) {
        Some((key, value)) if known().any(|name| name == key) => {
            return Err(fault(value, format!("`{key}` gives a second value for the same thing; keep one")));
        }
        Some((key, value)) if !params.is_empty() => {
            let keys = text::list(known().take(params.len() + 1), ", ");
            return Err(fault(value, format!("unknown key `{key}`; a case has {keys}{}", suggestion(key, known()))));
        }
        _ => {}
    }
    let expected = expected.ok_or_else(|| fault(text, "this case has no answer; add the key \"expected\"".into()))?;
    if params.is_empty() {
        return Err(fault(text, "this case has no arguments; add a key for each parameter".into()));
    }
    let missing = |param: &Param| fault(text, format!("this case has no `{}`; add that key", param.name));
    let parts =
        parts.iter().zip(params).map(|(part, param)| part.ok_or_else(|| missing(param))).collect::<Result<Vec<_>>>()?;
    let (arguments, warning) = format.read_compactly(text, &parts)?;
    let named = format.interface.function().is_some_and(|function| function.conventions.binds_by_name);
    let arguments = Arguments { named, ..arguments };
    Ok((
        Data::Call(Call { arguments, expected: format.read_expected_part(text, expected)?, ..Call::default() }),
        warning,
    ))
}
