//! The outline of a `check` report.

use super::outline::{Block, Span, Table, Tone, plain, span};
use super::{Detail, of_stress};
use crate::results::{CheckReport, SlowestRun, Stage, StageOutcome};
use crate::text::{count, grouped};
use crate::units::{Size, show_nanos};
use crate::verdict::Verdict;

pub fn outline(report: &CheckReport, detail: Detail) -> Vec<Block> {
    if report.stages.is_empty() {
        return Vec::new();
    }
    let mut blocks = Vec::new();
    if detail > Detail::Quiet {
        blocks.extend(report.notes.iter().map(|note| Block::Line(span(Tone::Faint, note))));
        blocks.push(Table::block(&["Stage", "Outcome", ">Runs", ""], report.stages.iter().map(row).collect()));
    }
    match &report.failure {
        Some(found) => {
            blocks.push(Block::Failure(of_stress::failure(&report.solver, found, &report.input_file)));
            if found.verdict != Verdict::Ce && !found.message.starts_with("on the case ") {
                blocks.extend(of_stress::whereabouts(&report.input_file, &None, &report.problem_dir));
            }
        }
        None => {
            blocks.extend(report.slowest.iter().flat_map(slowest));
            blocks.extend(report.unchecked.iter().map(|note| Block::Line(span(Tone::Caution, format!("- {note}")))));
        }
    }
    let is_tight = report.slowest.as_ref().is_some_and(|run| is_time_tight(run) || is_memory_tight(run));
    let (tone, outcome) = match (&report.failure, report.unchecked.len()) {
        (Some(found), _) if found.assumes.is_empty() => (Tone::Bad, format!("fails with {}", found.verdict)),
        (Some(found), _) => (Tone::Bad, format!("fails with {}, if that input is allowed", found.verdict)),
        (None, _) if !report.header.ok => (Tone::Bad, "could not be checked to the end".into()),
        (None, 0) if is_tight => (Tone::Caution, "passed every check, but is close to a limit".into()),
        (None, 0) => (Tone::Good, "passed every check".into()),
        (None, notes) => (Tone::Caution, format!("passed what was checked, with {} above", count(notes, "note"))),
    };
    let line = format!("{} {outcome} (seed {}, {})", report.solver, report.seed, show_nanos(report.elapsed_ns));
    blocks.push(Block::Summary(span(tone, line)));
    blocks
}

fn row(stage: &Stage) -> Vec<Span> {
    let outcome = match stage.outcome {
        StageOutcome::Passed => span(Tone::Good, "passed"),
        StageOutcome::Failed => span(Tone::Bad, "failed"),
        StageOutcome::Skipped => span(Tone::Faint, "skipped"),
    };
    let runs = if stage.runs == 0 { String::new() } else { grouped(stage.runs.into()) };
    vec![plain(stage.name.word()), outcome, plain(runs), plain(&stage.message)]
}

fn is_time_tight(run: &SlowestRun) -> bool {
    run.time_ns > run.limit_ns / 2
}

fn is_memory_tight(run: &SlowestRun) -> bool {
    run.memory_bytes > Some(run.memory_limit_bytes / 2)
}

fn slowest(run: &SlowestRun) -> Vec<Block> {
    let memory = run
        .memory_bytes
        .map_or(String::new(), |bytes| format!("; {} of {}", Size(bytes), Size(run.memory_limit_bytes)));
    let line =
        format!("slowest {} of {}, on {}{memory}", show_nanos(run.time_ns), show_nanos(run.limit_ns), run.pattern);
    let limits = [(is_time_tight(run), "time"), (is_memory_tight(run), "memory")];
    let tight = limits.into_iter().filter(|(is_tight, _)| *is_tight).map(|(_, limit)| {
        span(
            Tone::Caution,
            format!("that is close: over half the {limit} limit, and the site's machine differs from this one"),
        )
    });
    [plain(line)].into_iter().chain(tight).map(Block::Line).collect()
}
