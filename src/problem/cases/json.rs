//! `NAME.json`: one case or an array of them, with a key for each parameter.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::arguments::{offset_in, parse_part};
use super::{Case, Data, Read};
use crate::decode;
use crate::error::{Error, Result, suggestion};
use crate::files::Found;
use crate::problem::Problem;
use crate::signature::{Param, Scalar, Type};
use crate::text;

/// In order of rank, since a parameter may have one of the later names.
const RESULT_KEYS: [&str; 4] = ["expected", "result", "return", "answer"];
const COMMENT_KEYS: [&str; 4] = ["name", "comment", "description", "note"];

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
        Some(self.0.remove(self.0.iter().position(|(own, _)| own == key)?).1)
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

/// With no `[[param]]`, the keys of the first readable case are the parameters.
pub fn infer_params(problem: &Problem, files: &[Found]) -> Vec<Param> {
    let from_file = |file: &Found| {
        let text = decode::read_text(&file.path).ok()?;
        let mut members: Members = serde_json::from_str(entries(&text).ok()?.0[0]).ok()?;
        members.take_result()?;
        let lines = matches!(members.0[..], [(_, only)] if serde_json::from_str::<Vec<String>>(only).is_ok_and(|rows| !rows.is_empty()));
        let kind = lines.then_some(Type { scalar: Scalar::String, depth: 1 });
        let names = problem.in_signature_order(members.0.into_iter().map(|(key, _)| key).collect());
        Some(names.iter().map(|name| Param { kind, ..Param::named(name) }).collect::<Vec<_>>())
            .filter(|params| !params.is_empty())
    };
    files.iter().find_map(from_file).unwrap_or_default()
}

/// Each case of the file, or what is wrong with it, and its name.
pub fn read(problem: &Problem, file: &Found) -> Vec<(Result<Read>, String)> {
    let stem = &file.name[..file.name.len() - ".json".len()];
    let placed = |error: Error| error.in_file(&file.path);
    let all = decode::read_text(&file.path).and_then(|text| {
        let (entries, numbered) = entries(&text)?;
        let cases = entries.into_iter().zip(1..).map(|(entry, number)| {
            let name = if numbered { format!("{stem}/{number}") } else { stem.to_owned() };
            let case = |(data, warning): (Data, Option<Error>)| {
                (Case { path: Some(file.path.clone()), ..Case::unsaved(&name, data) }, warning.map(placed))
            };
            (read_entry(problem, &text, entry).map(case).map_err(placed), name)
        });
        Ok(cases.collect())
    });
    all.unwrap_or_else(|error| vec![(Err(placed(error)), stem.to_owned())])
}

fn read_entry(problem: &Problem, text: &str, entry: &str) -> Result<(Data, Option<Error>)> {
    let fault = |part: &str, message: String| Error::new(message).at_offset(text, offset_in(text, part));
    let mut members: Members = parse_part(text, entry)?;
    let parts: Vec<_> = problem.params.iter().map(|param| members.take(&param.name)).collect();
    let expected = members.take_result();
    let known = || problem.params.iter().map(|param| param.name.as_str()).chain(RESULT_KEYS);
    match members.0.iter().find(|(key, _)| known().any(|name| name == key) || !COMMENT_KEYS.contains(&key.as_str())) {
        Some((key, value)) if known().any(|name| name == key) => {
            return Err(fault(value, format!("`{key}` gives a second value for the same thing; keep one")));
        }
        Some((key, value)) if problem.is_function_style() => {
            let keys = text::list(known().take(problem.params.len() + 1), ", ");
            return Err(fault(value, format!("unknown key `{key}`; a case has {keys}{}", suggestion(key, known()))));
        }
        _ => {}
    }
    let expected = expected.ok_or_else(|| fault(entry, "this case has no answer; add the key \"expected\"".into()))?;
    if !problem.is_function_style() {
        return Err(fault(entry, "this case has no arguments; add a key for each parameter".into()));
    }
    let missing = |param: &Param| fault(entry, format!("this case has no `{}`; add that key", param.name));
    let parts = parts
        .iter()
        .zip(&problem.params)
        .map(|(part, param)| part.ok_or_else(|| missing(param)))
        .collect::<Result<Vec<_>>>()?;
    let (args, warning) = problem.read_parts(text, &parts)?;
    Ok((Data::call(&args, problem.read_expected_part(text, expected)?), warning))
}
