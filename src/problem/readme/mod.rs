//! The examples in a README that BaekjoonHub saved from Programmers.

mod html;
mod section;
mod table;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use self::html::Block;
use self::section::{example_tables, labelled_code};
use super::cases::Content;
use super::{Case, Data, Problem};
use crate::check::Tolerance;
use crate::decode;
use crate::error::Error;
use crate::signature::{self, Param};
use crate::text;

pub const TOLERANCE_NOTE: &str = "floating-point results are accepted within 1e-6, absolute or relative";

pub fn path_in(dir: &Path) -> Option<PathBuf> {
    ["README.md", "readme.md", "Readme.md"].iter().map(|name| dir.join(name)).find(|path| path.is_file())
}

pub fn has_examples(dir: &Path) -> bool {
    let blocks = statement(dir);
    !example_tables(&blocks).is_empty() || !labelled_code(&blocks, "입력").is_empty()
}

fn statement(dir: &Path) -> Vec<Block> {
    let text = path_in(dir)
        .and_then(|path| decode::read_source(&path).ok())
        .filter(|text| text.contains("<table") || text.contains("<pre"));
    text.map(|text| html::blocks(&text::nfc(&text))).unwrap_or_default()
}

pub fn load(problem: &mut Problem) {
    let blocks = statement(&problem.dir);
    let (tables, inputs, outputs) =
        (example_tables(&blocks), labelled_code(&blocks, "입력"), labelled_code(&blocks, "출력"));
    let examples = match inputs.len() {
        0 if tables.is_empty() => return,
        0 => calls(problem, &tables),
        count if count == outputs.len() && !problem.is_function_style() => {
            let streams =
                |(input, output)| Data::Streams { input: Content::text(input), expected: Content::text(output) };
            Ok(inputs.into_iter().zip(outputs).map(streams).collect())
        }
        count => Err(format!("it has {} and {}", text::count(count, "input"), text::count(outputs.len(), "output"))),
    };
    let path = path_in(&problem.dir);
    problem.limits.time = Duration::from_secs(10);
    match examples {
        Ok(examples) => {
            let case =
                |(data, number)| Case { path: path.clone(), ..Case::unsaved(&format!("example/{number}"), data) };
            problem.cases.extend(examples.into_iter().zip(1..).map(case));
        }
        Err(why) => {
            let error =
                Error::new(format!("cannot read the examples: {why}; correct the table, or write the cases in cases/"));
            problem.unreadable = Some(error.in_file(path.as_deref().unwrap_or(&problem.dir)));
        }
    }
}

fn calls(problem: &mut Problem, tables: &[&Vec<Vec<String>>]) -> Result<Vec<Data>, String> {
    let declared: Vec<String> = problem.params.iter().map(|param| param.name.clone()).collect();
    let signatures = if declared.is_empty() { problem.signatures() } else { vec![declared.clone()] };
    let table::Examples { names, rows } = table::read(tables, &signatures.concat())?;
    if let Some(own) = signatures.first().filter(|_| signatures.iter().all(|own| own.len() != names.len())) {
        return Err(format!("it has the columns {}, and `solution` takes {}", names.join(", "), own.join(", ")));
    }
    let order = if declared.is_empty() { problem.in_signature_order(names.clone()) } else { declared };
    let by_name: Option<Vec<usize>> = order.iter().map(|name| names.iter().position(|header| header == name)).collect();
    let columns = by_name.filter(|_| order != names).unwrap_or_else(|| (0..names.len()).collect());
    if !problem.is_function_style() {
        problem.params = order.iter().map(|name| Param::named(name)).collect();
    }
    if rows.iter().filter_map(|row| row.last()).any(has_fraction) {
        // The table may write 3 for 3.0, so whole numbers get the tolerance too.
        problem.comparison.tolerance = Some(Tolerance { on_integers: true, ..Tolerance::either(1e-6) });
        problem.notes.push(TOLERANCE_NOTE.into());
    }
    let call = |row: &Vec<Value>| {
        let mut args: Vec<Value> = columns.iter().map(|&at| row[at].clone()).collect();
        signature::check_types(&problem.params, &mut args).map_err(|fault| fault.message)?;
        Ok(Data::call(&args, row[names.len()].clone()))
    };
    rows.iter().map(call).collect()
}

fn has_fraction(value: &Value) -> bool {
    value.is_f64() || value.as_array().is_some_and(|items| items.iter().any(has_fraction))
}
