//! Where in a file a piece of JSON, or a fault in it, lies.

use serde_json::value::RawValue;

use crate::error::{Error, ErrorKind, Result};

/// A syntax error in `part`, which is a slice of `text`.
pub fn json_error(text: &str, part: &str, error: &serde_json::Error) -> Error {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause);
    let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = offset_in(text, part) + line_start + error.column().saturating_sub(1);
    if cause.contains("recursion limit") {
        return Error::new("arrays are nested beyond the limit of 127 levels; flatten them").at_offset(text, offset);
    }
    if error.is_data() {
        return Error::new(cause).at_offset(text, offset);
    }
    let message = match text[text.floor_char_boundary(offset)..].chars().next() {
        _ if error.is_eof() => "broken JSON: the text ends too early; close every bracket and quote".into(),
        Some('\'' | '“' | '”' | '‘' | '’') => "broken JSON: put strings in plain double quotes".into(),
        _ => format!("broken JSON: {cause}; correct the text here"),
    };
    Error::new(message).of_kind(ErrorKind::BrokenJson).at_offset(text, offset)
}

pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// Parses `part`, a slice of `text`, so that an error has its place in the whole.
pub fn parse_part<'a, T: serde::Deserialize<'a>>(text: &str, part: &'a str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| json_error(text, part, &error))
}

/// The offset that `place` leads to inside the JSON text `part`.
pub fn descend(text: &str, part: &str, place: &[usize]) -> usize {
    let Some((&index, deeper)) = place.split_first() else { return offset_in(text, part) };
    match serde_json::from_str::<Vec<&RawValue>>(part) {
        Ok(items) => items.get(index).map_or(offset_in(text, part), |item| descend(text, item.get(), deeper)),
        Err(_) => offset_in(text, part) + part.char_indices().nth(index + 1).map_or(0, |(at, _)| at),
    }
}
