//! A run and its ruling as a report holds them, with the evidence and the hints for a failure.

use super::doubts;
use super::mode::Mode;
use super::ruling::Ruling;
use crate::problem::{Case, Problem};
use crate::process::NamedFiles;
use crate::results::{CaseNotes, CaseResult};
use crate::solver::{Run, Solver};
use crate::verdict::Verdict;
use crate::{decode, text, units};

/// For a program that gave no output.
fn advice_on_files(solver: &Solver) -> Option<String> {
    let NamedFiles { input, output } = &solver.program.command.named;
    match &solver.program.opens {
        _ if solver.program.target.is_some() => None,
        Some(file) if input.is_none() && output.is_none() => Some(format!(
            "it opens {file}; if the problem uses named files, set `input_file` and `output_file` in judge.toml"
        )),
        _ => {
            let uses = [("reads", input), ("writes", output)]
                .into_iter()
                .filter_map(|(verb, name)| Some(format!("{verb} `{}`", name.as_ref()?)));
            Some(text::list(uses, " and ")).filter(|uses| !uses.is_empty()).map(|uses| format!("here a solver {uses}"))
        }
    }
}

pub fn of(problem: &Problem, mode: Mode, solver: &Solver, case: &Case, run: Run, ruling: Ruling) -> CaseResult {
    let Ruling { verdict, score, mut message, mut evidence, judge_message, .. } =
        doubts::weighed(problem, solver, case, ruling);
    let is_told = verdict == Verdict::Ac && mode.tells_all && !run.log.is_empty();
    let printed = is_told.then(|| run.log.as_str().into());
    evidence.stderr = run.log;
    if verdict != Verdict::Ac {
        let input = problem.input_of(case);
        evidence.input = input.excerpt();
        if evidence.expected.is_empty() {
            evidence.expected = case.expected().excerpt().trim_end().to_owned();
        }
        let binary = [("input", input), ("expected", case.expected())].into_iter().find(|(_, file)| file.is_binary());
        let binary = binary.map(|(role, _)| format!("the {role} file {}", decode::BINARY_HINT));
        let is_silent = matches!(verdict, Verdict::Wa | Verdict::Re) && evidence.actual.is_empty();
        let may_be_refused = matches!(verdict, Verdict::Wa | Verdict::Re);
        let refused = may_be_refused.then(|| solver.program.remark_on_sandbox(&evidence.stderr)).flatten();
        let files = refused.or_else(|| advice_on_files(solver).filter(|_| is_silent));
        message =
            Some(text::list(message.into_iter().chain(solver.program.remark.clone()).chain(binary).chain(files), "; "));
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
