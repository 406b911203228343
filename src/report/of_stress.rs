//! The outline of a `stress` report.

use super::outline::{ASSUMES, Block, Failure, Tone, span};
use crate::results::{StressFailure, StressReport};
use crate::text::{self, count, cut, escape_line, list};
use crate::units::{show_nanos, show_number};
use crate::verdict::Verdict;

/// So much of an input that is put into words is still shown.
const START: (usize, usize) = (4, 300);

pub fn start_of(text: &str) -> String {
    let lines = text.lines().take(START.0).map(|line| cut(line, START.1));
    list(lines.chain(text.lines().nth(START.0).map(|_| "…".into())), "\n")
}

/// `input_file` is there if the input is too long to print.
pub fn failure(solver: &str, found: &StressFailure, input_file: &Option<String>) -> Failure {
    let title = match (found.flaky, &found.summary, found.evidence.input.len()) {
        (true, ..) => format!("{solver} is flaky: this failure did not always repeat"),
        (false, Some(summary), _) => format!("{solver} on {summary}"),
        (false, None, bytes) if bytes < found.found_bytes => {
            format!("{solver} on an input shrunk from {} to {bytes} bytes", found.found_bytes)
        }
        _ => solver.into(),
    };
    let mut evidence = found.evidence.clone();
    if found.summary.is_some() {
        evidence.input = start_of(&evidence.input);
        evidence.expected = start_of(&evidence.expected);
        evidence.actual = start_of(&evidence.actual);
    }
    let message = list([&found.message].into_iter().chain(&found.growth), "\n");
    let assumes: String = found.assumes.iter().map(|text| format!("- {}\n", escape_line(text))).collect();
    Failure::new(span(Tone::Bad, found.verdict), &title, &message)
        .with_evidence(&evidence)
        .with_whole_input(input_file.is_none())
        .with(ASSUMES, &assumes)
}

/// Where a finding's input is, and how to keep it.
pub fn whereabouts(input_file: &Option<String>, saved: &Option<String>, problem_dir: &Option<String>) -> Vec<Block> {
    let mut command = ["rj", "add", "NAME", "--last"].map(String::from).to_vec();
    command.extend(problem_dir.iter().flat_map(|dir| text::flag("--problem", dir)));
    let file = input_file.iter().map(|file| span(Tone::Plain, format!("the whole input is in {file}")));
    let kept = match saved {
        Some(name) => span(Tone::Plain, format!("saved as the case {name}")),
        None => span(Tone::Faint, format!("`{}` keeps it as a case", text::command_line(&command))),
    };
    file.chain([kept]).map(Block::Line).collect()
}

pub fn outline(report: &StressReport) -> Vec<Block> {
    let mut blocks: Vec<_> =
        report.failure.iter().map(|found| Block::Failure(failure(&report.solver, found, &report.input_file))).collect();
    if let Some(slowest) = &report.slowest
        && report.failure.is_none()
    {
        let gain = show_number(slowest.time_ns as f64 / slowest.start_ns.max(1) as f64);
        let message = format!(
            "{}, which is {gain}× the slowest random input ({})",
            show_nanos(slowest.time_ns),
            show_nanos(slowest.start_ns)
        );
        blocks.push(Block::Failure(
            Failure::new(span(Tone::Caution, "SLOWEST"), &report.solver, &message)
                .with("input", &slowest.input)
                .with_whole_input(report.input_file.is_none()),
        ));
    }
    if report.runs == 0 && report.failure.is_none() {
        return blocks;
    }
    let has_input =
        report.slowest.is_some() || report.failure.as_ref().is_some_and(|found| found.verdict != Verdict::Ce);
    if has_input {
        blocks.extend(whereabouts(&report.input_file, &report.saved, &report.problem_dir));
    }
    blocks.extend(report.notes.iter().map(|note| Block::Line(span(Tone::Caution, format!("note: {note}")))));

    blocks.extend(
        report
            .size_bound
            .map(|bound| Block::Line(span(Tone::Faint, format!("`--size {bound}` tries larger inputs too")))),
    );
    let found = match (&report.failure, report.header.ok) {
        (Some(_), _) => "failed after",
        (None, true) => "no failure in",
        (None, false) => "stopped after",
    };
    let against = report.reference.as_ref().map_or(String::new(), |reference| format!(" against {reference}"));
    let repeats = report.distinct > 0 && 2 * report.distinct <= report.runs && report.failure.is_none();
    let runs = count(report.runs as usize, "run")
        + &if repeats { format!(" on {}", count(report.distinct as usize, "different input")) } else { String::new() };
    let line = format!(
        "{found} {runs}{against} (size up to {}, seed {}, {})",
        report.size,
        report.seed,
        show_nanos(report.elapsed_ns)
    );
    blocks.push(Block::Summary(span(if report.header.ok { Tone::Good } else { Tone::Bad }, line)));
    blocks
}
