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
/// How many cases are named or quoted without `-v`.
const A_FEW: usize = 3;
/// With more problems, each gets one row and no table of its own.
const MOST_WITH_TABLES: usize = 3;
/// The bounds of the table in which `-v` gives each run a row.
const MOST_LISTED_CASES: usize = 200;
const MOST_LISTED_RUNS: usize = 1000;

pub fn outline(report: &JudgeReport, detail: Detail) -> Vec<Block> {
    let mut blocks = Vec::new();
    let is_brief = report.tree || report.problems.len() > MOST_WITH_TABLES;
    let is_one_problem = report.problems.len() == 1;
    let places = places(report);
    for (problem, place) in report.problems.iter().zip(&places) {
        let prefix = if is_one_problem { String::new() } else { format!("{place}: ") };
        if detail > Detail::Quiet {
            blocks.extend(problem.solvers.iter().flat_map(|solver| asides(solver, &prefix, detail)));
        }
        // Where points are given, a wrong answer is only a grade, unless its solver is the only one.
        let shows_all = !problem.is_scored() || detail != Detail::Usual || problem.solvers.len() == 1;
        let shown = problem.solvers.iter().filter(|solver| {
            shows_all || !solver.expect.is_default() || solver.grade.unmet.is_some() || solver.verdict == Verdict::Je
        });
        blocks.extend(failures(shown, &prefix, detail));
        let has_tables = match detail {
            Detail::Quiet => false,
            Detail::Usual => !is_brief || (is_one_problem && problem.is_scored()),
            Detail::Verbose => true,
        };
        if has_tables {
            blocks.extend(tables(problem, detail));
        }
    }
    if detail > Detail::Quiet {
        if is_brief {
            blocks.extend(tree(report, &places, detail));
        } else {
            let line = |folder: &PassedOver| format!("not judged: {}; {}", folder.path, folder.reason);
            blocks.extend(report.passed_over.iter().map(|folder| Block::Line(span(Tone::Caution, line(folder)))));
        }
        blocks.extend(grades::across(&report.problems));
    }
    if !report.problems.is_empty() {
        blocks.push(summary(report, is_brief));
    }
    blocks
}

/// For each problem its folder, and its name where the folder alone would not tell it from the others.
fn places(report: &JudgeReport) -> Vec<String> {
    let mut names_in: HashMap<&str, HashSet<&str>> = HashMap::new();
    for problem in &report.problems {
        names_in.entry(&problem.path).or_default().insert(&problem.name);
    }
    let place = |problem: &JudgedProblem| {
        let shares_folder = names_in[&*problem.path].len() > 1;
        if problem.path == "." && (shares_folder || !report.tree) {
            problem.name.clone()
        } else if shares_folder {
            format!("{}/{}", problem.path, problem.name)
        } else {
            problem.path.clone()
        }
    };
    report.problems.iter().map(place).collect()
}

/// What its compiler and its accepted runs printed, if that was kept.
fn asides(solver: &JudgedSolver, place: &str, detail: Detail) -> Vec<Block> {
    let title = format!("{place}{}", solver.name);
    let mut blocks = Vec::new();
    let warning =
        Failure::new(span(Tone::Caution, "WARNING"), &title, "the compiler says:").with(DETAILS, &solver.warnings);
    if !warning.panels.is_empty() {
        blocks.push(Block::Failure(warning));
    }
    let most = if detail == Detail::Verbose { MOST_SHOWN } else { A_FEW };
    for (case, printed) in solver.cases.iter().filter_map(|case| Some((case, case.printed()?))).take(most) {
        let heading = Failure::new(span(Tone::Good, case.verdict), &format!("{title} on {}", case.name), "");
        blocks.push(Block::Failure(heading.with("printed", printed)));
    }
    blocks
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
    if case.verdict == Verdict::Re { Some(&case.evidence.as_ref()?.stderr) } else { None }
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
        for verdict in kinds {
            if detail != Detail::Verbose && solver.expect.permits(verdict) && solver.grade.unmet.is_none() {
                continue;
            }
            let cases = solver.failures_of(verdict);
            let (shown, rest) = cases.split_at(cases.len().min(if detail == Detail::Verbose { MOST_SHOWN } else { 1 }));
            for case in shown {
                let first = *first_seen.entry((&case.name, &case.message, cause(case))).or_insert(&solver.name);
                if *first == solver.name || detail == Detail::Verbose {
                    blocks.push(Block::Failure(case_failure(solver, case, place)));
                } else {
                    let line = format!("{title} gets the same {verdict} on {} as {first}", case.name);
                    blocks.push(Block::Line(span(Tone::Bad, line)));
                }
            }
            if !rest.is_empty() {
                let names = text::list(rest.iter().take(A_FEW).map(|case| &case.name), ", ")
                    + if rest.len() > A_FEW { ", …" } else { "" };
                blocks.push(Block::Line(span(
                    Tone::Bad,
                    format!("{title} gets {verdict} on {} too: {names}", count(rest.len(), "other case")),
                )));
            }
        }
        if solver.built
            && solver.verdict != Verdict::Skip
            && let Some(message) = &solver.message
        {
            blocks.push(Block::Line(span(Tone::Bad, format!("{title} {message}"))));
        }
    }
    blocks
}

/// Each case that some solver ran, once.
pub fn case_names(problem: &JudgedProblem) -> Vec<&str> {
    let mut lists: Vec<&[CaseResult]> = problem.solvers.iter().map(|solver| &solver.cases[..]).collect();
    // Most solvers ran the same cases, and seeing that is far quicker than hashing their names.
    lists.dedup_by(|a, b| a.iter().map(|case| &case.name).eq(b.iter().map(|case| &case.name)));
    let mut cases: Vec<&CaseResult> = lists.iter().copied().flatten().collect();
    if lists.len() > 1 {
        let mut seen = HashSet::new();
        cases.retain(|case| seen.insert(&case.name));
    }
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
    if detail == Detail::Verbose && cases <= MOST_LISTED_CASES {
        let case_row = |solver: &JudgedSolver, case: &CaseResult| {
            let memory = case.memory_bytes.map_or(String::new(), |bytes| crate::units::Size(bytes).to_string());
            let verdict = span(Tone::of(case.verdict, solver.expect.permits(case.verdict)), case.verdict);
            vec![plain(&solver.name), verdict, plain(show_nanos(case.time_ns)), plain(memory), plain(&case.name)]
        };
        let rows =
            problem.solvers.iter().flat_map(|solver| solver.cases.iter().map(move |case| case_row(solver, case)));
        blocks.push(Table::block(
            &["Solver", "Verdict", ">Time", ">Memory", "Case"],
            rows.take(MOST_LISTED_RUNS).collect(),
        ));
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

fn tree(report: &JudgeReport, places: &[String], detail: Detail) -> Vec<Block> {
    let row = |(problem, place): (&JudgedProblem, &String)| {
        let solvers = || problem.solvers.iter();
        let notable =
            solvers().find(|solver| !solver.ok).or_else(|| solvers().find(|solver| solver.verdict == Verdict::Skip));
        let met = solvers().filter(|solver| solver.ok && solver.verdict != Verdict::Skip).count();
        vec![
            notable.map_or_else(|| span(Tone::Good, Verdict::Ac), surprise_cell),
            plain(format!("{met}/{}", problem.solvers.len())),
            plain(case_names(problem).len()),
            plain(show_nanos(solvers().map(JudgedSolver::total_ns).sum())),
            plain(place),
        ]
    };
    let mut blocks = Vec::new();
    if !report.problems.is_empty() {
        blocks.push(Table::block(
            &["Verdict", ">Solvers", ">Cases", ">Time", "Problem"],
            report.problems.iter().zip(places).map(row).collect(),
        ));
    }
    let mut folders_with: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for problem in &report.problems {
        for remark in remarks(problem) {
            folders_with.entry(remark).or_default().push(&problem.path);
        }
    }
    for folder in &report.passed_over {
        folders_with.entry(format!("not judged: {}", folder.reason)).or_default().push(&folder.path);
    }
    for (remark, paths) in folders_with {
        let listed = if paths.len() == 1 || detail == Detail::Verbose {
            format!(": {}", paths.join(", "))
        } else {
            String::new()
        };
        blocks.push(Block::Line(span(Tone::Caution, format!("{remark} ({}{listed})", count(paths.len(), "folder")))));
    }
    blocks
}

fn summary(report: &JudgeReport, is_brief: bool) -> Block {
    let solvers = || report.problems.iter().flat_map(|problem| &problem.solvers);
    let skipped = solvers().filter(|solver| solver.verdict == Verdict::Skip).count();
    let failed = solvers().filter(|solver| !solver.ok && solver.verdict != Verdict::Skip).count();
    let mut parts = vec![format!("{} passed", count(solvers().count() - skipped - failed, "solver"))];
    if failed > 0 {
        parts.push(format!("{failed} failed"));
    }
    if skipped > 0 {
        parts.push(format!("{skipped} skipped"));
    }
    if report.header.was_interrupted() {
        parts.push("interrupted".into());
    } else if !report.header.errors.is_empty() {
        parts.push(count(report.header.errors.len(), "error"));
    }
    let shard = report.header.shard.map_or(String::new(), |shard| format!("shard {}/{}: ", shard.index, shard.count));
    let problems = if is_brief { format!("{}: ", count(report.problems.len(), "problem")) } else { String::new() };
    let tone = if report.header.ok { Tone::Good } else { Tone::Bad };
    Block::Summary(span(tone, format!("{shard}{problems}{} in {}", parts.join(", "), show_nanos(report.elapsed_ns))))
}
