//! A run and its ruling as a report holds them, with the evidence and the hints for a failure.

use super::doubts;
use super::mode::Mode;
use super::ruling::Ruling;
use crate::decode::{self, Content};
use crate::problem::{Case, Problem};
use crate::process::NamedFiles;
use crate::results::{CaseNotes, CaseResult, Evidence};
use crate::solver::{Run, Solver};
use crate::verdict::Verdict;
use crate::{text, units};

/// For a program that gave no output.
fn advice_on_files(solver: &Solver) -> Option<String> {
    let is_function = solver.program.target.is_some();
    if is_function {
        return None;
    }
    let NamedFiles { input, output } = &solver.program.command.named;
    match (input, output) {
        (Some(input), Some(output)) => Some(format!("here a solver reads `{input}` and writes `{output}`")),
        (Some(input), None) => Some(format!("here a solver reads `{input}`")),
        (None, Some(output)) => Some(format!("here a solver writes `{output}`")),
        (None, None) => solver.program.opens.as_ref().map(|file| {
            format!(
                "it opens {file}; if the problem uses named files, set `input_file` and `output_file` in judge.toml"
            )
        }),
    }
}

/// Possible causes of a failure that the verdict does not show.
fn hints(solver: &Solver, input: &Content, expected: &Content, verdict: Verdict, evidence: &Evidence) -> Vec<String> {
    let mut hints = Vec::from_iter(solver.program.remark.clone());
    if input.is_binary() {
        hints.push(format!("the input file {}", decode::BINARY_HINT));
    } else if expected.is_binary() {
        hints.push(format!("the expected file {}", decode::BINARY_HINT));
    }
    if matches!(verdict, Verdict::Wa | Verdict::Re) {
        if let Some(refusal) = solver.program.remark_on_sandbox(&evidence.stderr) {
            hints.push(refusal);
        } else if evidence.actual.is_empty() {
            hints.extend(advice_on_files(solver));
        }
    }
    hints
}

pub fn of(problem: &Problem, mode: Mode, solver: &Solver, case: &Case, run: Run, ruling: Ruling) -> CaseResult {
    let Ruling { verdict, score, mut message, mut evidence, judge_message, .. } =
        doubts::weighed(problem, solver, case, ruling);
    let mut printed = None;
    if verdict != Verdict::Ac {
        let input = problem.input_of(case);
        let expected = case.expected();
        evidence.stderr = run.log;
        evidence.input = input.excerpt();
        if evidence.expected.is_empty() {
            evidence.expected = expected.excerpt().trim_end().to_owned();
        }
        let hints = hints(solver, &input, &expected, verdict, &evidence);
        message = Some(text::list(message.into_iter().chain(hints), "; "));
    } else if mode.tells_all && !run.log.is_empty() {
        printed = Some(run.log.into());
    }
    CaseResult {
        name: case.name.clone(),
        verdict,
        time_ns: units::nanos(run.time),
        memory_bytes: run.memory.map(|size| size.0),
        message: message.map(Into::into),
        notes: Some(CaseNotes { score, printed, judge_message })
            .filter(|notes| *notes != CaseNotes::default())
            .map(Box::new),
        index: None,
        evidence: (verdict != Verdict::Ac).then(|| Box::new(evidence)),
    }
}
