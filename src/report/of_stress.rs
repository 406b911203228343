//! The outline of a `stress` report.

use super::outline::{ASSUMES, Block, Failure, Tone, span};
use crate::results::{StressFailure, StressReport};
use crate::text::{count, escape_line};
use crate::units::{show_nanos, show_number};
use crate::verdict::Verdict;

pub fn failure(report: &StressReport, found: &StressFailure) -> Failure {
    let title = match (found.flaky, found.evidence.input.len()) {
        (true, _) => format!("{} is flaky: this failure did not always repeat", report.solver),
        (false, bytes) if bytes < found.found_bytes => {
            format!("{} on an input shrunk from {} to {bytes} bytes", report.solver, found.found_bytes)
        }
        _ => report.solver.clone(),
    };
    let assumes: String = found.assumes.iter().map(|text| format!("- {}\n", escape_line(text))).collect();
    Failure::new(span(Tone::Bad, found.verdict), &title, &found.message)
        .with_evidence(&found.evidence)
        .with_whole_input(report.input_file.is_none())
        .with(ASSUMES, &assumes)
}

pub fn outline(report: &StressReport) -> Vec<Block> {
    let mut blocks: Vec<_> = report.failure.iter().map(|found| Block::Failure(failure(report, found))).collect();
    if let Some(slowest) = report.slowest.as_ref().filter(|_| report.failure.is_none()) {
        let gain = show_number(slowest.time_ns as f64 / slowest.start_ns.max(1) as f64);
        let message = format!(
            "{}, which is {gain}× the slowest before the climb ({})",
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
    blocks.extend(
        report.input_file.iter().map(|file| Block::Line(span(Tone::Plain, format!("the whole input is in {file}")))),
    );
    match &report.saved {
        Some(name) => blocks.push(Block::Line(span(Tone::Plain, format!("saved as the case {name}")))),
        None if has_input => blocks.push(Block::Line(span(Tone::Faint, "`rj add NAME --last` keeps it as a case"))),
        None => {}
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
