//! The text of a function-style case: arguments in `.in`, one value in the expected file.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, ErrorKind, Result};
use crate::problem::Problem;
use crate::signature::{self, Fault};
use crate::text;

const ONE_VALUE: &str = "write one JSON value, such as 7, \"text\" or [1, 2]";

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
fn descend(text: &str, part: &str, place: &[usize]) -> usize {
    let Some((&index, deeper)) = place.split_first() else { return offset_in(text, part) };
    match serde_json::from_str::<Vec<&RawValue>>(part) {
        Ok(items) => items.get(index).map_or(offset_in(text, part), |item| descend(text, item.get(), deeper)),
        Err(_) => offset_in(text, part) + part.char_indices().nth(index + 1).map_or(0, |(at, _)| at),
    }
}

/// Arguments, and a complaint if they lie outside bounds that are only there for `rj stress`.
pub type Checked = (Vec<Value>, Option<Error>);

impl Problem {
    pub fn read_arguments(&self, text: &str) -> Result<Checked> {
        if signature::takes_lines(&self.params) && !text.trim_start().starts_with('[') {
            return self.read_lines(text);
        }
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let parts = values
            .map(|raw| raw.map(RawValue::get).map_err(|error| json_error(text, text, &error)))
            .collect::<Result<Vec<_>>>()?;
        if parts.len() != self.params.len() {
            let names = text::list(self.params.iter().map(|param| &param.name), ", ");
            let message =
                format!("this holds {}; write one JSON value for each of: {names}", text::count(parts.len(), "value"));
            let offset = parts.get(self.params.len()).map_or(text.trim_end().len(), |extra| offset_in(text, extra));
            return Err(Error::new(message).at_offset(text, offset));
        }
        self.read_parts(text, &parts)
    }

    /// Reads one slice of `text` for each argument.
    pub(super) fn read_parts(&self, text: &str, parts: &[&str]) -> Result<Checked> {
        let args = parts.iter().map(|part| parse_part(text, part)).collect::<Result<_>>()?;
        self.checked(args, text, |place| {
            place.split_first().and_then(|(&at, rest)| Some(descend(text, parts.get(at)?, rest)))
        })
    }

    /// White space and empty lines are dropped wherever the bounds rule them out as data.
    fn read_lines(&self, text: &str) -> Result<Checked> {
        let param = &self.params[0];
        let keeps_indent = param.chars.as_ref().is_none_or(|chars| chars.contains(' '));
        let keeps_empty = param.item_len.as_ref().is_none_or(|span| span.low == signature::Bound::Whole(0));
        let keeps_ends = param.chars.as_ref().is_some_and(|chars| chars.contains(' '));
        let lines = text.trim_end_matches(|c: char| c == '\n' || c.is_whitespace() && !keeps_ends).lines();
        let lines = lines
            .map(|line| if keeps_ends { line } else { line.trim_end() })
            .map(|line| if keeps_indent { line } else { line.trim_start() });
        let rows: Vec<&str> =
            lines.skip_while(|row| row.is_empty()).filter(|row| keeps_empty || !row.is_empty()).collect();
        self.checked(vec![rows.clone().into()], text, |place| {
            let row = rows.get(*place.get(1)?)?;
            Some(
                offset_in(text, row)
                    + row.char_indices().nth(place.get(2).copied().unwrap_or(0)).map_or(row.len(), |(at, _)| at),
            )
        })
    }

    fn checked(&self, mut args: Vec<Value>, text: &str, locate: impl Fn(&[usize]) -> Option<usize>) -> Result<Checked> {
        let placed = |fault: Fault| Error::new(fault.message).at_offset(text, locate(&fault.place).unwrap_or(0));
        signature::check_types(&self.params, &mut args).map_err(placed)?;
        match self.check_arguments(&args).map_err(placed) {
            Err(error) if self.builtin.is_some() => Err(error),
            checked => Ok((args, checked.err())),
        }
    }

    /// For arguments of the right types.
    pub fn check_arguments(&self, args: &[Value]) -> Result<(), Fault> {
        signature::check_bounds(&self.params, args)?;
        self.builtin.map_or(Ok(()), |builtin| builtin.check_input(args))
    }

    pub fn read_expected(&self, text: &str) -> Result<Value> {
        self.read_expected_part(text, text.trim()).map_err(|mut error| {
            if error.kind == ErrorKind::BrokenJson {
                let found = match text.trim() {
                    "" => "nothing".into(),
                    all => format!("`{}`", text::escape_line(&text::cut(all, 30))),
                };
                let wanted = self.builtin.and_then(|builtin| builtin.check_answer(&Value::Null).err());
                error.message =
                    format!("cannot read the answer from {found}; {}", wanted.as_deref().unwrap_or(ONE_VALUE));
            }
            error
        })
    }

    pub(super) fn read_expected_part(&self, text: &str, part: &str) -> Result<Value> {
        let value = parse_part(text, part)?;
        match self.builtin.and_then(|builtin| builtin.check_answer(&value).err()) {
            Some(wanted) => Err(Error::new(format!("{} cannot be an answer; {wanted}", text::cut(part, 30)))
                .at_offset(text, offset_in(text, part))),
            None => Ok(value),
        }
    }

    /// The text of a `.in` file: plain lines where they read back the same, and otherwise JSON.
    pub fn write_arguments(&self, args: &[Value]) -> String {
        let plain = |row: &str| {
            !row.is_empty()
                && row.trim() == row
                && !row.starts_with(['[', '\u{feff}'])
                && !row.contains(char::is_control)
        };
        let rows = args
            .first()
            .and_then(Value::as_array)
            .filter(|rows| !rows.is_empty() && signature::takes_lines(&self.params));
        let lines = rows.and_then(|rows| {
            rows.iter().map(|row| row.as_str().filter(|row| plain(row)).map(|row| format!("{row}\n"))).collect()
        });
        lines.unwrap_or_else(|| args.iter().map(|value| format!("{value}\n")).collect())
    }
}
