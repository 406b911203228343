//! The text of a problem's cases. In function style, `.in` holds the arguments and the expected file one value.

use std::path::{Path, PathBuf};

use serde_json::Value;
use serde_json::value::RawValue;

use super::case::{Call, Case, Data};
use super::example::Example;
use super::json_place::{descend, json_error, offset_in, parse_part};
use crate::builtin::Builtin;
use crate::check::{Comparison, compare_result};
use crate::decode::{self, Content};
use crate::error::{Context, Error, ErrorKind, Result};
use crate::interface::{self, Arguments, Conventions, Expected, Fault, Interface};
use crate::text;

const ONE_VALUE: &str = "write one JSON value, such as 7, \"text\" or [1, 2]";

/// Arguments, and a complaint if they lie outside bounds that are only there for `rj stress`.
pub type Checked = (Vec<Value>, Option<Error>);

/// A case, and a complaint about it that does not stop it from being judged.
pub type CheckedCase = (Case, Option<Error>);

#[derive(Clone, Copy)]
pub struct Format<'a> {
    pub interface: &'a Interface,
    pub builtin: Option<&'static dyn Builtin>,
}

impl Format<'_> {
    /// An input file with its expected files, which must agree.
    pub fn read_pair(&self, name: &str, input: &Path, answers: &[PathBuf]) -> Result<CheckedCase> {
        let disagreement = |other: usize, line: usize| {
            let message = format!("this disagrees with {}; delete the one that is wrong", text::show_path(&answers[0]));
            Error::new(message).in_file(&answers[other]).at(line, 1)
        };
        if self.interface.function().is_none() {
            for path in answers.iter().map(PathBuf::as_path).chain([input]) {
                rustix::fs::access(path, rustix::fs::Access::READ_OK).for_file("read it", path)?;
            }
            let expected = answers.first().cloned().map_or_else(|| Content::text(""), Content::File);
            for (at, other) in answers.iter().enumerate().skip(1) {
                if let Some(line) = expected.first_line_unlike(&Content::File(other.clone()))? {
                    return Err(disagreement(at, line));
                }
            }
            let data = Data::Streams { input: Content::File(input.into()), expected };
            return Ok((Case::stored(name, input.into(), data), None));
        }
        let text = decode::read_text(input)?;
        let read = match self.json_parts(&text) {
            Some(parts) => parts.and_then(|parts| self.read_compactly(&text, &parts)),
            None => self.read_arguments(&text).map(|(args, warning)| (Arguments::new(&args), warning)),
        };
        let (arguments, warning) = read.map_err(|error| error.in_file(input))?;
        let read = |path: &PathBuf| self.read_expected(&decode::read_text(path)?).map_err(|error| error.in_file(path));
        let values = answers.iter().map(read).collect::<Result<Vec<_>>>()?;
        if let Some(at) = values
            .iter()
            .position(|other| compare_result(&values[0].json, &other.json, Comparison::default()).is_some())
        {
            return Err(disagreement(at, 1));
        }
        let call = Call {
            answer_file: answers.first().filter(|_| !values[0].json.is_ascii()).cloned(),
            arguments,
            expected: values.into_iter().next().unwrap_or_default(),
            as_written: !self.interface.takes_lines() && self.pasted(&text).is_none(),
            may_be_text: false,
        };
        Ok((Case::stored(name, input.into(), Data::Call(call)), warning.map(|error| error.in_file(input))))
    }

    /// The example that the text is, if it is written as LeetCode shows one.
    pub fn pasted(&self, text: &str) -> Option<Result<Example>> {
        let is_json = text.trim_start().starts_with(|c: char| !c.is_alphabetic());
        let pasted = (!is_json).then(|| Example::pasted(text)).flatten()?;
        // Plain lines may look like anything.
        let is_lines = self.interface.takes_lines() && !pasted.as_ref().is_ok_and(|example| example.args[0].is_array());
        (!is_lines).then(|| pasted.map_err(|why| Error::new(format!("cannot read the example: {why}"))))
    }

    /// Whether the arguments in this text go to a solver by their names.
    pub fn names_arguments(&self, text: &str) -> bool {
        self.interface.function().is_some_and(|function| function.conventions.binds_by_name)
            && self.pasted(text).is_some()
    }

    fn read_example(&self, text: &str, Example { names, mut args, .. }: Example) -> Result<Checked> {
        let params = self.interface.params();
        if args.len() != params.len() {
            let wanted = text::list(params.iter().map(|param| &param.name), ", ");
            return Err(Error::new(format!("this has {}; the function takes {wanted}", names.join(", "))));
        }
        let by_name: Option<Vec<usize>> =
            params.iter().map(|param| names.iter().position(|name| *name == param.name)).collect();
        if let Some(order) = by_name {
            args = order.into_iter().map(|at| args[at].take()).collect();
        }
        self.checked(args, text, |_| None)
    }

    pub fn read_arguments(&self, text: &str) -> Result<Checked> {
        if let Some(example) = self.pasted(text) {
            return self.read_example(text, example?);
        }
        self.json_parts(text).map_or_else(|| self.read_lines(text), |parts| self.read_parts(text, &parts?))
    }

    /// The slice of each argument, unless the text is not written as JSON.
    fn json_parts<'a>(&self, text: &'a str) -> Option<Result<Vec<&'a str>>> {
        if (self.interface.takes_lines() && !text.trim_start().starts_with('[')) || self.pasted(text).is_some() {
            return None;
        }
        let wanted = self.interface.params().len();
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let parts = values.map(|raw| raw.map(RawValue::get).map_err(|error| json_error(text, text, &error)));
        Some(parts.collect::<Result<Vec<_>>>().and_then(|parts| {
            if parts.len() == wanted {
                return Ok(parts);
            }
            let names = text::list(self.interface.params().iter().map(|param| &param.name), ", ");
            let count = text::count(parts.len(), "value");
            let message =
                format!("this holds {count}; write one JSON value for each of: {names}{}", self.stdin_advice());
            let offset = parts.get(wanted).map_or(text.trim_end().len(), |extra| offset_in(text, extra));
            Err(Error::new(message).at_offset(text, offset))
        }))
    }

    /// As `read_parts`. Large arguments have their types checked, but not bounds that would only give a warning.
    pub fn read_compactly(&self, text: &str, parts: &[&str]) -> Result<(Arguments, Option<Error>)> {
        if self.builtin.is_some() || parts.iter().all(|part| part.len() <= interface::LARGEST_PIECE) {
            return self.read_parts(text, parts).map(|(args, warning)| (Arguments::new(&args), warning));
        }
        let mut json = String::new();
        for (param, part) in self.interface.params().iter().zip(parts) {
            json.push(if json.is_empty() { '[' } else { ',' });
            interface::write_compactly(part, param.kind.as_ref(), &mut json).map_err(|piece| {
                let message =
                    format!("{} does not fit `{}`; correct the value or the type", text::cut(piece, 40), param.name);
                Error::new(message).at_offset(text, offset_in(text, piece))
            })?;
        }
        Ok((Arguments { json: json + "]", ..Arguments::default() }, None))
    }

    /// Parameters are often stated for programs that read plain text, which then get JSON.
    pub fn stdin_advice(&self) -> &'static str {
        match self
            .interface
            .function()
            .filter(|function| function.conventions == Conventions::STATED && self.builtin.is_none())
        {
            Some(_) => "; if the solvers read plain text from stdin, describe it under [input] in place of [[param]]",
            None => "",
        }
    }

    /// Reads one slice of `text` for each argument.
    fn read_parts(&self, text: &str, parts: &[&str]) -> Result<Checked> {
        let args = parts.iter().map(|part| parse_part(text, part)).collect::<Result<_>>()?;
        self.checked(args, text, |place| {
            place.split_first().and_then(|(&at, rest)| Some(descend(text, parts.get(at)?, rest)))
        })
    }

    /// White space and empty lines are dropped wherever the bounds rule them out as data.
    fn read_lines(&self, text: &str) -> Result<Checked> {
        let param = &self.interface.params()[0];
        let keeps_indent = param.chars.as_ref().is_none_or(|chars| chars.contains(' '));
        let keeps_empty = param.item_len.as_ref().is_none_or(|span| span.low == interface::Bound::Whole(0));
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
        args.iter_mut().for_each(interface::normalise);
        interface::check_types(self.interface.params(), &mut args).map_err(placed)?;
        match self.check_arguments(&args).map_err(placed) {
            Err(error) if self.builtin.is_some() => Err(error),
            checked => Ok((args, checked.err())),
        }
    }

    /// For arguments of the right types.
    pub fn check_arguments(&self, args: &[Value]) -> Result<(), Fault> {
        interface::check_bounds(self.interface.params(), args)?;
        self.builtin.map_or(Ok(()), |builtin| builtin.check_input(args))
    }

    pub fn read_expected(&self, text: &str) -> Result<Expected> {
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

    pub fn read_expected_part(&self, text: &str, part: &str) -> Result<Expected> {
        if part.len() > interface::LARGEST_PIECE && self.builtin.is_none() {
            let mut json = String::new();
            let whole = parse_part::<&RawValue>(text, part)?.get();
            interface::write_compactly(whole, self.interface.returns(), &mut json).map_err(|piece| {
                let message =
                    format!("{} does not fit the result; correct it, or `returns` in judge.toml", text::cut(piece, 40));
                Error::new(message).at_offset(text, offset_in(text, piece))
            })?;
            return Ok(Expected { json });
        }
        let mut value = parse_part(text, part)?;
        interface::normalise(&mut value);
        if let Some(kind) = self.interface.returns()
            && kind.conform(&mut value, &mut Vec::new()).is_err()
        {
            let message =
                format!("{} is not of type {kind}; correct it, or `returns` in judge.toml", text::cut(part, 30));
            return Err(Error::new(message).at_offset(text, offset_in(text, part)));
        }
        match self.builtin.and_then(|builtin| builtin.check_answer(&value).err()) {
            Some(wanted) => Err(Error::new(format!("{} cannot be an answer; {wanted}", text::cut(part, 30)))
                .at_offset(text, offset_in(text, part))),
            None => Ok(value.into()),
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
        let rows =
            args.first().and_then(Value::as_array).filter(|rows| !rows.is_empty() && self.interface.takes_lines());
        let lines = rows.and_then(|rows| {
            rows.iter().map(|row| row.as_str().filter(|row| plain(row)).map(|row| format!("{row}\n"))).collect()
        });
        lines.unwrap_or_else(|| args.iter().map(|value| format!("{value}\n")).collect())
    }
}
