//! The examples in a README that BaekjoonHub saved from Programmers.

mod section;
mod table;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use self::section::{example_tables, labelled_code};
use self::table::Examples;

use super::{Folder, Reader, Reading};
use crate::check::{Comparison, Tolerance};
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::interface::{self, Arguments, Conventions, Function, Param, Type};
use crate::page::{self, Block};
use crate::problem::case::{Call, Case, Data};
use crate::problem::config::LimitKeys;
use crate::text;

pub fn path_in(dir: &Path) -> Option<PathBuf> {
    ["README.md", "readme.md", "Readme.md"].iter().map(|name| dir.join(name)).find(|path| path.is_file())
}

pub fn has_examples(path: Option<&Path>) -> bool {
    // One that cannot be read may have some, and loading it says why it cannot.
    statement(path)
        .map_or(true, |blocks| !example_tables(&blocks).is_empty() || !labelled_code(&blocks, "입력").is_empty())
}

fn statement(path: Option<&Path>) -> Result<Vec<Block>> {
    let text = path.map(page::text_of).transpose()?;
    let text = text.filter(|text| text.contains("<table") || text.contains("<pre"));
    Ok(text.map(|text| page::blocks(&text)).unwrap_or_default())
}

pub struct Readme {
    path: PathBuf,
    /// The error completes "cannot read the examples: …".
    shown: Result<Shown, String>,
}

enum Shown {
    Nothing,
    /// Inputs with their outputs.
    Streams(Vec<(String, String)>),
    Table(Examples),
}

impl Readme {
    pub fn parse(path: Option<PathBuf>) -> Self {
        let blocks = match statement(path.as_deref()) {
            Ok(blocks) => blocks,
            Err(error) => return Self { path: path.unwrap_or_default(), shown: Err(error.message) },
        };
        let tables = example_tables(&blocks);
        let inputs = labelled_code(&blocks, "입력");
        let outputs = labelled_code(&blocks, "출력");
        let shown = match inputs.len() {
            0 if tables.is_empty() => Ok(Shown::Nothing),
            0 => table::read(&tables).map(Shown::Table),
            count if count == outputs.len() => Ok(Shown::Streams(
                inputs.into_iter().zip(outputs).map(|(input, output)| (input.into(), output.into())).collect(),
            )),
            count => {
                Err(format!("it has {} and {}", text::count(count, "input"), text::count(outputs.len(), "output")))
            }
        };
        Self { path: path.unwrap_or_default(), shown }
    }
}

impl Reader for Readme {
    fn function(&self) -> Option<Function> {
        let Ok(Shown::Table(examples)) = &self.shown else { return None };
        Some(Function::new(examples.names.iter().map(|name| Param::named(name)).collect(), Conventions::PROGRAMMERS))
    }

    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let statement = Some(self.path.clone()).filter(|path| path.is_file());
        let examples = match (self.shown, folder.format.interface.function()) {
            (Ok(Shown::Nothing), _) => return Ok(Reading { statement, ..Reading::default() }),
            (Ok(Shown::Table(examples)), Some(function)) => calls(&examples, function),
            (Ok(Shown::Streams(pairs)), None) => {
                let streams =
                    |(input, output)| Data::Streams { input: Content::text(input), expected: Content::text(output) };
                Ok(pairs.into_iter().map(streams).collect())
            }
            (Ok(_), _) => Err("they are for a program, and the problem has parameters".into()),
            (Err(why), _) => Err(why),
        };
        let limits = LimitKeys { time: Some(Duration::from_secs(10)), ..LimitKeys::default() };
        let mut reading = Reading { limits, statement, ..Reading::default() };
        match examples {
            Ok(examples) => {
                let case = |(data, number)| Case::stored(&format!("example/{number}"), self.path.clone(), data);
                reading.cases = examples.into_iter().zip(1..).map(case).collect();
            }
            Err(why) => {
                let message =
                    format!("cannot read the examples: {why}; correct the table, or write the cases in cases/");
                reading.unreadable = Some(Error::new(message).in_file(&self.path));
            }
        }
        if reading.cases.iter().filter_map(Case::call).any(|call| interface::has_fraction(&call.expected.value())) {
            // The table may write 3 for 3.0, so whole numbers get the tolerance too.
            let tolerance = Some(Tolerance { on_integers: true, ..Tolerance::either(1e-6) });
            reading.comparison = Some(Comparison { tolerance, ..Comparison::default() });
            reading.tolerance_note =
                Some("floating-point results are accepted within 1e-6, absolute or relative".into());
        }
        Ok(reading)
    }
}

fn calls(Examples { names, rows }: &Examples, function: &Function) -> Result<Vec<Data>, String> {
    let params = &function.params;
    if params.len() != names.len() {
        let taken = text::list(params.iter().map(|param| &param.name), ", ");
        return Err(format!("it has the columns {}, and `{}` takes {taken}", names.join(", "), function.name));
    }
    let by_name: Option<Vec<usize>> =
        params.iter().map(|param| names.iter().position(|name| *name == param.name)).collect();
    let columns =
        by_name.filter(|_| function.conventions == Conventions::STATED).unwrap_or_else(|| (0..names.len()).collect());
    let call = |row: &Vec<table::Cell>| {
        let cells = columns.iter().map(|&at| &row[at]);
        let mut args: Vec<Value> =
            cells.clone().zip(params).map(|(cell, param)| settled(cell, param.kind.as_ref())).collect();
        interface::check_types(params, &mut args).map_err(|fault| fault.message)?;
        let open = cells.enumerate().filter(|(at, _)| params[*at].kind.is_none());
        let unquoted = open.filter_map(|(at, cell)| Some((at, cell.digits.clone()?))).collect();
        let result = &row[names.len()];
        Ok(Data::Call(Call {
            arguments: Arguments { named: function.conventions.binds_by_name, unquoted, ..Arguments::new(&args) },
            expected: settled(result, function.returns.as_ref()).into(),
            as_written: false,
            answer_file: None,
            may_be_text: result.digits.is_some() && function.returns.is_none(),
        }))
    };
    rows.iter().map(call).collect()
}

/// Bare digits are a string if that is the stated type.
fn settled(cell: &table::Cell, kind: Option<&Type>) -> Value {
    match &cell.digits {
        Some(digits) if kind.is_some_and(Type::is_text) => digits.as_str().into(),
        _ => cell.value.clone(),
    }
}
