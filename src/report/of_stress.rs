//! The outline of a `stress` report.

use super::outline::{Block, Failure, Tone, span};
use crate::results::{StressFailure, StressReport};
use crate::text::count;
use crate::units::{show_nanos, show_number};

pub fn failure(report: &StressReport, found: &StressFailure) -> Failure {
    let title = match (found.flaky, found.evidence.input.len()) {
        (true, _) => format!("{} is flaky: this failure did not always repeat", report.solver),
        (false, bytes) if bytes < found.found_bytes => {
            format!("{} on an input shrunk from {} to {bytes} bytes", report.solver, found.found_bytes)
        }
        _ => report.solver.clone(),
    };
    Failure::new(span(Tone::Bad, found.verdict), &title, &found.message).with_evidence(&found.evidence)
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
            Failure::new(span(Tone::Caution, "SLOWEST"), &report.solver, &message).with("input", &slowest.input),
        ));
    }
    if report.runs == 0 && report.failure.is_none() {
        return blocks;
    }
    match &report.saved {
        Some(name) => blocks.push(Block::Line(span(Tone::Plain, format!("saved as the case {name}")))),
        None if !blocks.is_empty() => {
            blocks.push(Block::Line(span(Tone::Faint, format!("`--seed {} --save` keeps it as a case", report.seed))))
        }
        None => {}
    }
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
    let runs = count(report.runs as usize, "run");
    let line = format!(
        "{found} {runs}{against} (size up to {}, seed {}, {})",
        report.size,
        report.seed,
        show_nanos(report.elapsed_ns)
    );
    blocks.push(Block::Summary(span(if report.header.ok { Tone::Good } else { Tone::Bad }, line)));
    blocks
}
