//! The outline of a `cover` report.

use super::Detail;
use super::of_stress::start_of;
use super::outline::{Block, Failure, Span, Table, Tone, plain, span};
use crate::results::{CoverReport, CoveredRange, CoveredSolver, Gap, GapKind, NewCase};
use crate::text::{count, cut, escape_line, grouped, list};
use crate::units::show_nanos;

/// Without `-v`, so many of the mutants that one input kills are shown, and so many cases are named in a line.
const MOST_MUTANTS: usize = 3;
const MOST_NAMED: usize = 12;

pub fn outline(report: &CoverReport, detail: Detail) -> Vec<Block> {
    if report.runs == 0 {
        return Vec::new();
    }
    let mut blocks = Vec::new();
    if detail > Detail::Quiet {
        blocks.push(Block::Title(plain(format!("{}: {}", report.problem, count(report.cases, "case")))));
        blocks.extend(report.notes.iter().map(|note| Block::Line(span(Tone::Faint, note))));
        if !report.ranges.is_empty() {
            let rows = report.ranges.iter().map(range_row).collect();
            blocks.push(Table::block(&["Variable", "Allowed", "In the cases", "Missing"], rows));
        }
        if report.solvers.len() > 1 {
            let rows = report.solvers.iter().map(solver_row).collect();
            blocks.push(Table::block(&["Solver", "The cases", "New inputs"], rows));
        }
    }
    for input in &report.inputs {
        let gaps: Vec<&Gap> = report.gaps.iter().filter(|gap| gap.case.as_ref() == Some(&input.name)).collect();
        if !gaps.is_empty() && (!input.saved || detail == Detail::Verbose) {
            blocks.push(Block::Failure(shown_by(input, &gaps, detail)));
        }
    }
    let unshown = report.gaps.iter().filter(|gap| gap.case.is_none());
    blocks.extend(unshown.map(|gap| Block::Failure(failure(report, gap))));
    blocks.extend(added(report, detail));
    if detail > Detail::Quiet && !report.redundant.is_empty() {
        let line = format!(
            "rj sees nothing new in these cases, though they may test something else: {}",
            some_of(&report.redundant, detail)
        );
        blocks.push(Block::Line(span(Tone::Faint, line)));
    }
    blocks.extend(report.unchecked.iter().map(|note| Block::Line(span(Tone::Caution, format!("- {note}")))));
    blocks.push(summary(report));
    blocks
}

fn some_of(names: &[String], detail: Detail) -> String {
    let most = if detail == Detail::Verbose { names.len() } else { MOST_NAMED };
    let more = (names.len() > most).then(|| format!("and {} more", names.len() - most));
    list(names.iter().take(most).cloned().chain(more), ", ")
}

fn range_row(range: &CoveredRange) -> Vec<Span> {
    vec![plain(&range.name), plain(&range.allowed), plain(&range.cases), span(Tone::Bad, range.missing.join("; "))]
}

fn solver_row(solver: &CoveredSolver) -> Vec<Span> {
    let on_cases = solver.rejected_by.as_ref().map_or("passes all".into(), |case| format!("fails {case}"));
    let on_new = match solver.failures {
        0 if solver.is_reference => "gives the answers".into(),
        0 => "passes all".into(),
        failures => format!("fails {}", grouped(failures as i128)),
    };
    vec![plain(&solver.name), plain(on_cases), span(if solver.is_gap { Tone::Bad } else { Tone::Plain }, on_new)]
}

/// One gap, for the formats that list each by itself.
pub fn failure(report: &CoverReport, gap: &Gap) -> Failure {
    match report.inputs.iter().find(|input| gap.case.as_ref() == Some(&input.name)) {
        Some(input) => with_input(Failure::new(span(Tone::Bad, "GAP"), &input.name, &gap.message), input),
        None => Failure::new(span(Tone::Bad, "GAP"), "with no input", &gap.message),
    }
}

/// An input with all the gaps that it shows.
fn shown_by(input: &NewCase, gaps: &[&Gap], detail: Detail) -> Failure {
    let most = if detail == Detail::Verbose { gaps.len() } else { MOST_MUTANTS };
    let (mutants, others): (Vec<&Gap>, Vec<&Gap>) = gaps.iter().partition(|gap| gap.kind == GapKind::Mutant);
    let more = (mutants.len() > most).then(|| format!("and {}", count(mutants.len() - most, "more mutant")));
    let shown = others.into_iter().chain(mutants.into_iter().take(most));
    let lines = shown.map(|gap| escape_line(&gap.message)).chain(more);
    let (tone, word) = if input.saved { (Tone::Good, "ADDED") } else { (Tone::Bad, "GAP") };
    let heading = input.summary.as_deref().unwrap_or_default();
    with_input(Failure::new(span(tone, word), &input.name, heading).with("gaps", &list(lines, "\n")), input)
}

fn with_input(failure: Failure, input: &NewCase) -> Failure {
    let opinions =
        input.failing.iter().map(|failing| escape_line(&format!("{}: {}", failing.solvers.join(", "), failing.result)));
    let is_long = input.summary.is_some();
    let answer = match &input.expected {
        Some(answer) if is_long => start_of(answer),
        Some(answer) => answer.clone(),
        None => {
            "not known, so this cannot be saved; fix the solver that is wrong, or name a right one with --reference"
                .into()
        }
    };
    failure
        .with("input", &if is_long { start_of(&input.input) } else { input.input.clone() })
        .with("expected", &answer)
        .with("who fails on it", &list(opinions, "\n"))
}

/// The saved cases, whose answers they have, and which of them the user must check.
fn added(report: &CoverReport, detail: Detail) -> Vec<Block> {
    let saved: Vec<&NewCase> = report.inputs.iter().filter(|input| input.saved).collect();
    let mut blocks = Vec::new();
    if !saved.is_empty() && detail > Detail::Quiet {
        let row = |input: &&NewCase| {
            let closed = report.gaps.iter().filter(|gap| gap.case.as_ref() == Some(&input.name)).count();
            let purpose = if closed == 0 { "variety".into() } else { count(closed, "gap") };
            let rejected = list(input.failing.iter().flat_map(|failing| &failing.solvers), ", ");
            vec![plain(&input.name), plain(purpose), plain(cut(&rejected, 60))]
        };
        let rejects = saved.iter().any(|input| !input.failing.is_empty());
        let titles = ["Added", "For", "Rejects"];
        blocks.push(Table::block(&titles[..if rejects { 3 } else { 2 }], saved.iter().map(row).collect()));
    }
    let mut caution = |line: String| blocks.push(Block::Line(span(Tone::Caution, line)));
    let unvouched = saved.iter().filter(|input| report.reference.as_ref() != input.answer_by.first());
    for (solvers, names) in grouped_by(unvouched.map(|input| (&input.answer_by, input.name.clone()))) {
        let whose = match &solvers[..] {
            [only] => format!("is that of {only} alone"),
            _ => format!("is from a vote, in which {} agreed", some_of(solvers, detail)),
        };
        caution(format!("no reference confirms these cases, whose answer {whose}: {}", some_of(&names, detail)));
    }
    let shown = report.inputs.iter().filter(|input| input.saved || !report.adds);
    let assumed = shown.flat_map(|input| input.assumes.iter().map(|text| (text, input.name.clone())));
    for (assumption, names) in grouped_by(assumed) {
        let which = if names.len() == report.inputs.len() { "each input".into() } else { some_of(&names, detail) };
        caution(format!("check {which}, which assumes: {assumption}"));
    }
    blocks
}

/// In the order in which each key first comes.
fn grouped_by<Key: PartialEq>(pairs: impl Iterator<Item = (Key, String)>) -> Vec<(Key, Vec<String>)> {
    let mut groups: Vec<(Key, Vec<String>)> = Vec::new();
    for (key, name) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, names)) => names.push(name),
            None => groups.push((key, vec![name])),
        }
    }
    groups
}

fn summary(report: &CoverReport) -> Block {
    let open = report.gaps.iter().filter(|gap| !gap.closed).count();
    let closable = report.inputs.iter().filter(|input| !input.saved && input.expected.is_some()).count();
    let added = format!("added {}", count(report.added.len(), "case"));
    let (tone, outcome) = match (report.adds, open) {
        (false, 0) if report.unchecked.is_empty() => (Tone::Good, "no gap found".into()),
        (false, 0) => (Tone::Caution, "no gap found in what was checked".into()),
        (false, _) if closable == 0 => (Tone::Bad, count(open, "gap")),
        (false, _) => (Tone::Bad, format!("{}; `rj cover --add` saves these inputs as cases", count(open, "gap"))),
        (true, 0) if report.gaps.is_empty() => (Tone::Good, format!("no gap found; {added}")),
        (true, 0) => (Tone::Good, format!("{added}, and closed {}", count(report.gaps.len(), "gap"))),
        (true, _) if closable > 0 && report.header.errors.is_empty() => {
            (Tone::Bad, format!("{added}, and left {}; raise --max", count(open, "gap")))
        }
        (true, _) => (Tone::Bad, format!("{added}, and left {}", count(open, "gap"))),
    };
    let effort =
        format!("{}, seed {}, {}", count(report.runs, "new input"), report.seed, show_nanos(report.elapsed_ns));
    Block::Summary(span(tone, format!("{outcome} ({effort})")))
}
