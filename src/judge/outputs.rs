//! Ruling on what a solver printed or returned.

use std::io::{self, Read};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::doubts;
use super::helpers::BuiltHelpers;
use super::ruling::Ruling;
use crate::check::{self, Comparison, Doubt, Mismatch};
use crate::decode::Content;
use crate::error::{Context, Result};
use crate::interface::Class;
use crate::problem::{Call, Case, Data, Problem};
use crate::solver::Output;
use crate::text;
use crate::verdict::{Fail, Verdict};

const TAKEN_FOR_TEXT: &str = "the README's digits have no quotes, and were read as the string that the function returned; \
if the result is a number, state `returns` under [function]";

/// What is kept of a run's output until it is known how the run ended.
#[derive(Default)]
pub enum Captured {
    #[default]
    Nothing,
    /// It was compared as it came, and never held.
    Compared(Option<Mismatch>),
    /// It waits for a checker.
    Saved(NamedTempFile),
    Printed(Vec<u8>),
    Returned(String),
}

impl Captured {
    pub fn whole(output: Output) -> Result<Self> {
        match output {
            Output::Returned(result) => Ok(Self::Returned(result.into())),
            Output::Printed(stream) => {
                let mut bytes = Vec::new();
                stream.read_to_end(&mut bytes).for_judge("read a program's output")?;
                Ok(Self::Printed(bytes))
            }
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Printed(bytes) => bytes,
            Self::Returned(result) => result.into_bytes(),
            _ => Vec::new(),
        }
    }
}

pub struct Outputs<'a> {
    pub problem: &'a Problem,
    pub helpers: &'a BuiltHelpers,
}

impl Outputs<'_> {
    pub fn comparison(&self, case: &Case) -> Comparison {
        case.extras.as_ref().and_then(|extras| extras.comparison).unwrap_or(self.problem.comparison)
    }

    pub fn capture(&self, case: &Case, output: Output) -> Result<Captured> {
        match (output, &case.data) {
            (Output::Printed(stream), Data::Streams { .. }) if self.helpers.has_checker() => {
                let mut file = NamedTempFile::with_prefix("rj-").for_judge("write a temporary file")?;
                io::copy(stream, &mut file).for_judge("write a temporary file")?;
                Ok(Captured::Saved(file))
            }
            (Output::Printed(stream), Data::Streams { expected, .. }) if !expected.is_in_code_page() => {
                self.compare(case, &mut expected.reader()?, stream).map(Captured::Compared)
            }
            (output, _) => Captured::whole(output),
        }
    }

    fn compare(&self, case: &Case, expected: &mut dyn Read, actual: &mut dyn Read) -> Result<Option<Mismatch>> {
        check::compare_streams(expected, actual, self.comparison(case)).for_file("read it", case.expected().path())
    }

    pub fn rule(&self, case: &Case, captured: Captured, failure: Option<Fail>) -> Result<Ruling> {
        if let Some(fail) = failure {
            return Ok(after_failure(case, captured, fail));
        }
        let output = match captured {
            Captured::Compared(mismatch) => return Ok(self.rule_stream(case, mismatch)),
            Captured::Saved(file) => return self.helpers.ask_checkers(self.problem, case, file.path()),
            Captured::Printed(bytes) => self.with_quotes(case, bytes)?,
            other => other.into_bytes(),
        };
        if self.helpers.has_checker() {
            return self.helpers.ask_checkers(self.problem, case, &Content::text(output).open()?.path);
        }
        match &case.data {
            Data::Call(call) => Ok(self.rule_result(case, call, text::show_bytes(&output).trim())),
            Data::Streams { expected, .. } => {
                // A program that prints in the file's own code page is as right as one that prints UTF-8.
                let mut wanted =
                    if str::from_utf8(&output).is_ok() { expected.reader() } else { expected.undecoded_reader() }?;
                self.compare(case, &mut wanted, &mut &output[..]).map(|mismatch| self.rule_stream(case, mismatch))
            }
        }
    }

    fn rule_stream(&self, case: &Case, mismatch: Option<Mismatch>) -> Ruling {
        let Some(mut mismatch) = mismatch else { return Ruling::accepted() };
        let withheld = |why: &str| doubts::withheld(why, &format!("on {}, {}", case.name, mismatch.message)).into();
        match self.problem.doubt {
            Some(Doubt::SeveralAnswers) => return withheld(Doubt::SEVERAL_ANSWERS),
            Some(Doubt::NoStatement) if mismatch.is_near => {
                return withheld("the site may accept so small a difference");
            }
            // Most problems have one answer, so a SKIP here would hide many more faults than it would spare.
            Some(Doubt::NoStatement | Doubt::MayHaveSeveralAnswers) if !mismatch.actual.trim().is_empty() => {
                mismatch.message += "; rj has no statement, so it cannot see whether other answers are allowed";
            }
            _ => {}
        }
        Ruling::of_comparison(Some(mismatch))
    }

    fn rule_result(&self, case: &Case, call: &Call, result: &str) -> Ruling {
        if call.may_be_text && result == format!("\"{}\"", call.expected) {
            return Ruling { message: Some(TAKEN_FOR_TEXT.into()), ..Ruling::accepted() };
        }
        let comparison = self.comparison(case);
        let Some(mut mismatch) = check::compare_result(&call.expected.json, result, comparison) else {
            return Ruling::accepted();
        };
        mismatch.message = self.first_wrong_call(call, result, comparison).unwrap_or(mismatch.message);
        match self.problem.doubt.and_then(|doubt| doubt.about_result(&call.expected.json, result, comparison)) {
            Some(why) => doubts::withheld(why, &format!("on {}, {}", case.name, mismatch.message)).into(),
            None => Ruling::of_comparison(Some(mismatch)),
        }
    }

    fn first_wrong_call(&self, call: &Call, result: &str, comparison: Comparison) -> Option<String> {
        self.problem.interface.function()?.class.as_ref()?;
        let values = call.arguments.values();
        let results = serde_json::from_str::<Vec<Value>>(result).ok()?;
        let expected = call.expected.value();
        let mut answers = expected.as_array()?.iter().zip(&results).enumerate();
        let (at, mismatch) = answers.find_map(|(at, (wanted, got))| {
            Some((at, check::compare_result(&wanted.to_string(), &got.to_string(), comparison)?))
        })?;
        let (name, args) = *Class::calls(&values)?.get(at)?;
        Some(format!("call {}, {name}({}): {}", at + 1, text::cut(&text::list(args, ", "), 60), mismatch.message))
    }

    /// A program may print the right string without its quotes.
    fn with_quotes(&self, case: &Case, output: Vec<u8>) -> Result<Vec<u8>> {
        let Some(expected) = case.call().map(|call| &call.expected) else { return Ok(output) };
        let Ok(text) = serde_json::from_str::<String>(&expected.json) else { return Ok(output) };
        let mismatch = self.compare(case, &mut format!("{text}\n").as_bytes(), &mut &output[..])?;
        Ok(if mismatch.is_none() { expected.to_string().into_bytes() } else { output })
    }
}

/// The first cause stands, and what was printed until then is still worth seeing.
fn after_failure(case: &Case, captured: Captured, mut fail: Fail) -> Ruling {
    let mut actual = String::new();
    match captured {
        Captured::Compared(Some(mismatch)) => actual = mismatch.actual,
        Captured::Compared(None) if fail.verdict == Verdict::Re && !case.expected().excerpt().trim().is_empty() => {
            fail.message += ", after printing the right answer";
        }
        _ => {}
    }
    let mut ruling = Ruling::from(fail);
    ruling.evidence.actual = actual;
    ruling
}
