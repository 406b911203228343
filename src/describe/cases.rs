//! A problem's cases as inputs of the model.

use super::stated;
use crate::error::{Error, Result};
use crate::input::{Input, Tests};
use crate::problem::{Case, Problem};
use crate::text;

const MOST_EXAMPLES: usize = 50;
const LARGEST_EXAMPLE: u64 = 1 << 16;
/// Reading a larger case into values would cost more than judging it.
const LARGEST_CHECKED: u64 = 1 << 24;
const LARGEST_SPLIT: u64 = 1 << 22;

/// A case's input, unless it is larger than `most` bytes.
pub fn input_of(problem: &Problem, case: &Case, most: u64) -> Option<Input> {
    if let Some(call) = case.call() {
        return (call.arguments.json.len() as u64 <= most).then(|| Input::Arguments(case.args()));
    }
    let bytes = problem.input_of(case).bytes(most.saturating_add(1)).ok()?;
    (bytes.len() as u64 <= most).then(|| Input::Text(text::show_bytes(&bytes)))
}

pub fn examples(problem: &Problem) -> Vec<Input> {
    let mut all: Vec<Input> = Vec::new();
    for input in problem.examples().filter_map(|case| input_of(problem, case, LARGEST_EXAMPLE)).take(MOST_EXAMPLES) {
        if !all.contains(&input) {
            all.push(input);
        }
    }
    all
}

/// The case's input as a list of tests, if it can be one, and whether its layout is stated.
pub fn tests_in(problem: &Problem, case: &Case) -> Option<(Tests, bool)> {
    let input = input_of(problem, case, LARGEST_SPLIT)?;
    let mut examples = examples(problem);
    if examples.is_empty() {
        examples.push(input.clone());
    }
    let description = stated::describe(problem, &super::statement::page(problem).ok()?, examples, &[]).ok()?;
    Some((Tests::of(&description.model([]).ok()?, input.text()?)?, !description.layout_is_guessed))
}

/// A warning for each of these cases that `[input]` rules out. Fails if that table is malformed.
pub fn check_cases<'a>(problem: &Problem, cases: impl Iterator<Item = &'a Case>) -> Result<Vec<Error>> {
    if problem.input.as_ref().is_none_or(|input| input.layout.is_none() && input.constraints.is_empty()) {
        return Ok(Vec::new());
    }
    let description = stated::describe(problem, &super::statement::page(problem)?, examples(problem), &[])?;
    let Ok(model) = description.model([]) else { return Ok(Vec::new()) };
    let complaint = |case: &Case| {
        let name = &case.name;
        let error = match model.read(&input_of(problem, case, LARGEST_CHECKED)?) {
            Err(_) if description.layout_is_guessed => return None,
            Err((line, why)) => Error::new(format!("the case {name} does not follow [input]: {why}")).at(line + 1, 1),
            Ok(values) => {
                let (at, shown) = model.broken(&values).next()?;
                let rule = &description.claims.get(at)?.written()?.text;
                let shown = shown.map_or(String::new(), |shown| format!(" ({shown})"));
                Error::new(format!("the case {name} breaks `{rule}`{shown}; correct it, or the constraint"))
            }
        };
        Some(case.path.iter().fold(error, |error, path| error.in_file(path)))
    };
    Ok(cases.filter_map(complaint).collect())
}
