//! Withholding a failure that a wrong guess at a file's encoding could have caused.

use super::ruling::Ruling;
use std::path::Path;

use crate::decode::{Content, Guess};
use crate::error::{Error, Result};
use crate::problem::{Case, Data};
use crate::solver::Solver;
use crate::verdict::Verdict;

pub fn check(solver: &Solver, case: &Case, ruling: &Ruling) -> Result<()> {
    if !matches!(ruling.verdict, Verdict::Wa | Verdict::Re) {
        return Ok(());
    }
    let is_wrong_answer = ruling.verdict == Verdict::Wa;
    let mut guess = input_file(case).and_then(Guess::about);
    // An output in plain ASCII is wrong however the rest of the answer is read.
    if guess.is_none() && is_wrong_answer && !ruling.evidence.actual.replace('…', "").is_ascii() {
        guess = answer_file(case).and_then(Guess::about);
    }
    if guess.is_none() && is_wrong_answer {
        guess = solver.program.guess.clone();
    }
    let Some(guess) = guess else { return Ok(()) };
    let message = format!(
        "this is not UTF-8, so rj guessed {}, and a solver fails that may be right if the guess is wrong; save the file as UTF-8",
        guess.encoding
    );
    Err(Error::new(message).in_file(&guess.path))
}

/// None if its encoding cannot matter.
fn input_file(case: &Case) -> Option<&Path> {
    match &case.data {
        Data::Call(call) if call.arguments.json.is_ascii() => None,
        _ => case.path.as_deref(),
    }
}

/// None if its encoding cannot matter.
fn answer_file(case: &Case) -> Option<&Path> {
    match &case.data {
        Data::Streams { expected: Content::File(path), .. } => Some(path),
        Data::Call(call) if !call.expected.json.is_ascii() => call.answer_file.as_deref().or(case.path.as_deref()),
        _ => None,
    }
}
