//! Withholding a failure that a wrong guess at a file's encoding could have caused.

use super::ruling::Ruling;
use crate::decode::{Content, Guess};
use crate::error::{Error, Result};
use crate::problem::{Case, Data};
use crate::solver::Solver;
use crate::verdict::Verdict;

pub fn check(solver: &Solver, case: &Case, ruling: &Ruling) -> Result<()> {
    if !matches!(ruling.verdict, Verdict::Wa | Verdict::Re) {
        return Ok(());
    }
    let (input, answer) = match &case.data {
        Data::Streams { expected: Content::File(answer), .. } => (case.path.as_ref(), Some(answer)),
        Data::Streams { .. } => (case.path.as_ref(), None),
        Data::Call(call) => (
            case.path.as_ref().filter(|_| !call.arguments.json.is_ascii()),
            call.answer_file.as_ref().or(case.path.as_ref()).filter(|_| !call.expected.json.is_ascii()),
        ),
    };
    // An output in plain ASCII is wrong however the rest of the answer is read.
    let answer =
        answer.filter(|_| ruling.verdict == Verdict::Wa && !ruling.evidence.actual.replace('…', "").is_ascii());
    let of_source = solver.program.guess.clone().filter(|_| ruling.verdict == Verdict::Wa);
    let Some(guess) = input.into_iter().chain(answer).find_map(|path| Guess::about(path)).or(of_source) else {
        return Ok(());
    };
    let message = format!(
        "this is not UTF-8, so rj guessed {}, and a solver fails that may be right if the guess is wrong; save the file as UTF-8",
        guess.encoding
    );
    Err(Error::new(message).in_file(&guess.path))
}
