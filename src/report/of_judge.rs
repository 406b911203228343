//! The outline of a `judge` report.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::outline::{Block, DETAILS, Failure, RERUN, Span, Table, Tone, plain, span};
use super::{Detail, grades};
use crate::results::{CaseResult, JudgeReport, JudgedProblem, JudgedSolver, PassedOver};
use crate::text::{self, count};
use crate::units::{show_nanos, show_number};
use crate::verdict::Verdict;

/// How many of a solver's failures `-v` shows in full.
const MOST_SHOWN: usize = 20;

pub fn outline(report: &JudgeReport, detail: Detail) -> Vec<Block> {
    let mut blocks = Vec::new();
    let brief = report.tree || report.problems.len() > 3;
    for problem in &report.problems {
        let place = if report.problems.len() > 1 { format!("{}: ", place_of(problem, report)) } else { String::new() };
        blocks.extend(
            problem.solvers.iter().filter(|_| detail > Detail::Quiet).flat_map(|solver| asides(solver, &place, detail)),
        );
        // Where points are given, a wrong answer is a grade and no news, unless its solver is the only one.
        let is_news = |solver: &&JudgedSolver| {
            let is_unexpected =
                !solver.expect.is_default() || solver.grade.unmet.is_some() || solver.verdict == Verdict::Je;
            !problem.is_scored() || detail != Detail::Usual || problem.solvers.len() == 1 || is_unexpected
        };
        blocks.extend(failures(problem.solvers.iter().filter(is_news), &place, detail));
        if detail == Detail::Verbose
            || ((!brief || report.problems.len() == 1 && problem.is_scored()) && detail == Detail::Usual)
        {
            blocks.extend(tables(problem, detail));
        }
    }
    if brief && detail > Detail::Quiet {
        blocks.extend(tree(report, detail));
    }
    if !brief && detail > Detail::Quiet {
        let line = |folder: &PassedOver| format!("not judged: {}; {}", folder.path, folder.reason);
        blocks.extend(report.passed_over.iter().map(|folder| Block::Line(span(Tone::Caution, line(folder)))));
    }
    blocks.extend(grades::across(&report.problems).filter(|_| detail > Detail::Quiet));
    if !report.problems.is_empty() {
        blocks.push(summary(report, brief));
    }
    blocks
}

/// Its folder, and its name where that alone would not tell it from the others.
fn place_of(problem: &JudgedProblem, report: &JudgeReport) -> String {
    let shares_folder = report.problems.iter().any(|other| other.path == problem.path && other.name != problem.name);
    if problem.path == "." && (shares_folder || !report.tree) {
        problem.name.clone()
    } else if shares_folder {
        format!("{}/{}", problem.path, problem.name)
    } else {
        problem.path.clone()
    }
}

/// What its compiler and its accepted runs printed, if that was kept.
fn asides(solver: &JudgedSolver, place: &str, detail: Detail) -> Vec<Block> {
    let title = format!("{place}{}", solver.name);
    let warned =
        Failure::new(span(Tone::Caution, "WARNING"), &title, "the compiler says:").with(DETAILS, &solver.warnings);
    let printed = solver.cases.iter().filter_map(|case| {
        let text = case.printed()?;
        Some(
            Failure::new(span(Tone::Good, case.verdict), &format!("{title} on {}", case.name), "")
                .with("printed", text),
        )
    });
    let most = if detail == Detail::Verbose { MOST_SHOWN } else { 3 };
    Some(warned)
        .filter(|warned| !warned.panels.is_empty())
        .into_iter()
        .chain(printed.take(most))
        .map(Block::Failure)
        .collect()
}

pub fn case_failure(solver: &JudgedSolver, case: &CaseResult, place: &str) -> Failure {
    let verdict = span(Tone::of(case.verdict, solver.expect.permits(case.verdict)), case.verdict);
    let failure = Failure::new(
        verdict,
        &format!("{place}{} on {}", solver.name, case.name),
        case.message.as_deref().unwrap_or_default(),
    );
    let failure = case.evidence.iter().fold(failure, |failure, evidence| failure.with_evidence(evidence));
    failure.with(RERUN, &text::command_line(&[solver.rerun.clone(), text::flag("--case", &case.name)].concat()))
}

/// One exit code has many causes, which only what was printed tells apart.
fn cause(case: &CaseResult) -> Option<&String> {
    case.evidence.as_ref().filter(|_| case.verdict == Verdict::Re).map(|evidence| &evidence.stderr)
}

/// The failure of each kind that has the shortest input in full, and the rest by name.
pub fn failures<'a>(solvers: impl Iterator<Item = &'a JudgedSolver>, place: &str, detail: Detail) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut first_seen = HashMap::new();
    for solver in solvers.filter(|solver| !solver.ok || detail == Detail::Verbose) {
        let title = format!("{place}{}", solver.name);
        if !solver.built && solver.verdict != Verdict::Skip {
            let failure =
                Failure::new(span(Tone::of(solver.verdict, solver.ok), solver.verdict), &title, "does not compile");
            blocks.push(Block::Failure(failure.with(DETAILS, solver.message.as_deref().unwrap_or_default())));
        }
        let kinds: BTreeSet<Verdict> = solver.failures().map(|case| case.verdict).collect();
        for verdict in kinds.into_iter().filter(|&verdict| {
            detail == Detail::Verbose || !solver.expect.permits(verdict) || solver.grade.unmet.is_some()
        }) {
            let cases = solver.failures_of(verdict);
            let (shown, rest) = cases.split_at(cases.len().min(if detail == Detail::Verbose { MOST_SHOWN } else { 1 }));
            for case in shown {
                blocks.push(
                    match *first_seen.entry((&case.name, &case.message, cause(case))).or_insert(&solver.name) {
                        other if *other == solver.name || detail == Detail::Verbose => {
                            Block::Failure(case_failure(solver, case, place))
                        }
                        other => Block::Line(span(
                            Tone::Bad,
                            format!("{title} gets the same {verdict} on {} as {other}", case.name),
                        )),
                    },
                );
            }
            if !rest.is_empty() {
                let names = text::list(rest.iter().take(3).map(|case| &case.name), ", ")
                    + if rest.len() > 3 { ", …" } else { "" };
                blocks.push(Block::Line(span(
                    Tone::Bad,
                    format!("{title} gets {verdict} on {} too: {names}", count(rest.len(), "other case")),
                )));
            }
        }
        if let Some(message) = solver.message.as_ref().filter(|_| solver.built && solver.verdict != Verdict::Skip) {
            blocks.push(Block::Line(span(Tone::Bad, format!("{title} {message}"))));
        }
    }
    blocks
}

pub fn case_names(problem: &JudgedProblem) -> Vec<&str> {
    let mut seen = HashSet::new();
    let mut cases: Vec<_> =
        problem.solvers.iter().flat_map(|solver| &solver.cases).filter(|case| seen.insert(&*case.name)).collect();
    cases.sort_by_key(|case| case.index);
    cases.into_iter().map(|case| &*case.name).collect()
}

fn verdict_cell(solver: &JudgedSolver) -> Span {
    let as_expected = solver.ok && !matches!(solver.verdict, Verdict::Ac | Verdict::Skip);
    span(Tone::of(solver.verdict, solver.ok), format!("{}{}", solver.verdict, if as_expected { " (ok)" } else { "" }))
}

/// The failure that was not expected, where the solver's verdict is that of its first.
fn surprise_cell(solver: &JudgedSolver) -> Span {
    let unexpected = solver.failures().find(|case| !solver.expect.permits(case.verdict));
    unexpected.map_or_else(|| verdict_cell(solver), |case| span(Tone::Bad, case.verdict))
}

fn tables(problem: &JudgedProblem, detail: Detail) -> Vec<Block> {
    let cases = case_names(problem).len();
    // Totals compare only between solvers that got through the same cases.
    let ranked = |solver: &JudgedSolver| solver.verdict == Verdict::Ac && solver.cases.len() == cases;
    let fastest =
        problem.solvers.iter().filter(|solver| ranked(solver)).map(JudgedSolver::total_ns).min().unwrap_or(0).max(1);
    let row = |solver: &JudgedSolver| {
        let mut row = vec![plain(&solver.name), verdict_cell(solver)];
        let mut times: Vec<u64> = solver.cases.iter().map(|case| case.time_ns).collect();
        times.sort_unstable();
        if let Some(slowest) = solver.cases.iter().max_by_key(|case| case.time_ns) {
            let relative = format!("~{}×", show_number(solver.total_ns() as f64 / fastest as f64));
            row.extend([
                plain(format!("{}/{}", times.len() - solver.failures().count(), solver.planned)),
                plain(show_nanos(solver.total_ns())),
                plain(if ranked(solver) { &relative } else { "" }),
                plain(show_nanos(times[times.len() / 2])),
                plain(show_nanos(slowest.time_ns)),
                span(Tone::Faint, &slowest.name),
            ]);
        }
        row
    };
    let mut blocks = vec![Block::Title(plain(format!(
        "{}: {}, {}",
        problem.name,
        count(problem.solvers.len(), "solver"),
        count(problem.solvers.iter().map(|solver| solver.planned).fold(cases, usize::max), "case")
    )))];
    blocks.extend(problem.is_scored().then(|| grades::of_problem(problem, verdict_cell)));
    if detail == Detail::Verbose && cases <= 200 {
        let case_row = |solver: &JudgedSolver, case: &CaseResult| {
            let memory = case.memory_bytes.map_or(String::new(), |bytes| crate::units::Size(bytes).to_string());
            let verdict = span(Tone::of(case.verdict, solver.expect.permits(case.verdict)), case.verdict);
            vec![plain(&solver.name), verdict, plain(show_nanos(case.time_ns)), plain(memory), plain(&case.name)]
        };
        let rows =
            problem.solvers.iter().flat_map(|solver| solver.cases.iter().map(move |case| case_row(solver, case)));
        blocks.push(Table::block(&["Solver", "Verdict", ">Time", ">Memory", "Case"], rows.take(1000).collect()));
    }
    let titles = ["Solver", "Verdict", ">Passed", ">Total", ">(relative)", ">Median", ">Slowest", "on"];
    if !problem.is_scored() || detail == Detail::Verbose {
        blocks.push(Table::block(&titles, problem.solvers.iter().map(row).collect()));
    } else if problem.solvers.len() > 1 && problem.solvers.iter().any(|solver| !solver.ok) {
        blocks.push(Block::Line(span(Tone::Faint, "-v or --solver NAME shows the failures")));
    }
    blocks.extend(remarks(problem).into_iter().map(|remark| Block::Line(span(Tone::Caution, remark))));
    blocks
}

fn remarks(problem: &JudgedProblem) -> Vec<String> {
    let mut skips: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for solver in problem.solvers.iter().filter(|solver| solver.verdict == Verdict::Skip) {
        skips.entry(solver.message.as_deref().unwrap_or_default()).or_default().push(&solver.name);
    }
    let mut lines = Vec::new();
    for (why, names) in skips {
        // A reason may quote a compiler, over several lines.
        lines.extend(format!("SKIP {}: {why}", names.join(", ")).lines().map(String::from));
    }
    lines.extend(problem.notes.iter().map(|note| format!("note: {note}")));
    lines
}

fn tree(report: &JudgeReport, detail: Detail) -> Vec<Block> {
    let row = |problem: &JudgedProblem| {
        let solvers = || problem.solvers.iter();
        let notable =
            solvers().find(|solver| !solver.ok).or_else(|| solvers().find(|solver| solver.verdict == Verdict::Skip));
        let met = solvers().filter(|solver| solver.ok && solver.verdict != Verdict::Skip).count();
        vec![
            notable.map_or_else(|| span(Tone::Good, Verdict::Ac), surprise_cell),
            plain(format!("{met}/{}", problem.solvers.len())),
            plain(case_names(problem).len()),
            plain(show_nanos(solvers().map(JudgedSolver::total_ns).sum())),
            plain(place_of(problem, report)),
        ]
    };
    let mut blocks = Vec::new();
    if !report.problems.is_empty() {
        blocks.push(Table::block(
            &["Verdict", ">Solvers", ">Cases", ">Time", "Problem"],
            report.problems.iter().map(row).collect(),
        ));
    }
    let mut places: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for problem in &report.problems {
        remarks(problem).into_iter().for_each(|remark| places.entry(remark).or_default().push(&problem.path));
    }
    for folder in &report.passed_over {
        places.entry(format!("not judged: {}", folder.reason)).or_default().push(&folder.path);
    }
    for (remark, paths) in places {
        let listed = if paths.len() == 1 || detail == Detail::Verbose {
            format!(": {}", paths.join(", "))
        } else {
            String::new()
        };
        blocks.push(Block::Line(span(Tone::Caution, format!("{remark} ({}{listed})", count(paths.len(), "folder")))));
    }
    blocks
}

fn summary(report: &JudgeReport, brief: bool) -> Block {
    let solvers = || report.problems.iter().flat_map(|problem| &problem.solvers);
    let skipped = solvers().filter(|solver| solver.verdict == Verdict::Skip).count();
    let failed = solvers().filter(|solver| !solver.ok && solver.verdict != Verdict::Skip).count();
    let mut parts = vec![format!("{} passed", count(solvers().count() - skipped - failed, "solver"))];
    parts.extend(
        [(failed, "failed"), (skipped, "skipped")]
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, what)| format!("{number} {what}")),
    );
    match report.header.errors.len() {
        _ if report.header.was_interrupted() => parts.push("interrupted".into()),
        0 => {}
        errors => parts.push(count(errors, "error")),
    }
    let shard = report.header.shard.map_or(String::new(), |shard| format!("shard {}/{}: ", shard.index, shard.count));
    let problems = if brief { format!("{}: ", count(report.problems.len(), "problem")) } else { String::new() };
    let tone = if report.header.ok { Tone::Good } else { Tone::Bad };
    Block::Summary(span(tone, format!("{shard}{problems}{} in {}", parts.join(", "), show_nanos(report.elapsed_ns))))
}
