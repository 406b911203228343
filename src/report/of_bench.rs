//! The outline of a `bench` report.

use super::outline::{Block, Span, Table, Tone, plain, span};
use super::ratio::{interval, times};
use super::{Detail, of_history, of_judge};
use crate::results::{BenchReport, BenchedProblem, BenchedSolver, ClaimResult, CommitTime, Outcome};
use crate::text::count;
use crate::units::{Size, show_nanos};
use crate::verdict::Verdict;

pub fn outline(report: &BenchReport, detail: Detail) -> Vec<Block> {
    let mut blocks = Vec::new();
    for problem in &report.problems {
        let place = if report.problems.len() > 1 { format!("{}: ", problem.path) } else { String::new() };
        let checks = problem.solvers.iter().filter_map(|solver| solver.check.as_ref());
        blocks.extend(of_judge::failures(checks, &place, detail));
        if let Some(range) = &report.range {
            blocks.extend(of_history::outline(problem, range, report.margin, detail));
        } else if detail > Detail::Quiet {
            blocks.extend(tables(report, problem, detail));
        }
        blocks.extend(remarks(problem, detail));
    }
    if !report.problems.is_empty() {
        blocks.push(summary(report));
    }
    blocks
}

fn tables(report: &BenchReport, problem: &BenchedProblem, detail: Detail) -> Vec<Block> {
    let mut title = format!("{}: {}", problem.name, count(problem.cases, "case"));
    if let Some(basis) = report.against.as_ref().or(problem.baseline.as_ref()) {
        title += &format!(", against {basis}");
    }
    let mut blocks = vec![Block::Title(plain(title)), ranking(problem)];
    if detail == Detail::Verbose {
        blocks.extend(groups(problem));
    }
    blocks.extend(growth(problem));
    if let Some(inputs) = &problem.growth_inputs {
        blocks.push(Block::Line(span(Tone::Faint, format!("inputs: {inputs}"))));
    }
    blocks
}

/// The lines below the tables. A quiet run has only those on what went wrong.
fn remarks(problem: &BenchedProblem, detail: Detail) -> Vec<Block> {
    let shows_all = detail > Detail::Quiet;
    let mut lines = Vec::new();
    for solver in problem.solvers.iter().filter(|solver| shows_all || !solver.ok) {
        if let Some(message) = &solver.message {
            lines.push(span(if solver.ok { Tone::Caution } else { Tone::Bad }, format!("{}: {message}", solver.name)));
        }
    }
    if shows_all {
        for name in &problem.removed {
            lines.push(span(Tone::Caution, format!("{name}: removed since that commit")));
        }
        for solver in &problem.solvers {
            if let Some(why) = solver.growth.as_ref().and_then(|growth| growth.message.as_ref()) {
                lines.push(span(Tone::Caution, format!("{}: {why}", solver.name)));
            }
        }
    }
    for claim in &problem.claims {
        if shows_all || !claim.ok || claim.outcome == Outcome::Failed {
            lines.push(span(tone(claim.outcome, claim.ok), describe_claim(claim)));
        }
    }
    lines.into_iter().map(Block::Line).collect()
}

fn summary(report: &BenchReport) -> Block {
    let solvers = || report.problems.iter().flat_map(|problem| &problem.solvers);
    let claims = report.problems.iter().flat_map(|problem| &problem.claims);
    // One whose check was cut short has not failed it.
    let is_cut_short = |solver: &BenchedSolver| {
        report.header.was_interrupted() && solver.check.as_ref().is_some_and(|check| check.verdict == Verdict::Skip)
    };
    let timed = solvers().filter(|solver| solver.time_ns.is_some() && !solver.unchanged).count();
    let unchanged = solvers().filter(|solver| solver.unchanged).count();
    let open: usize = report.problems.iter().map(|problem| unproven(report, problem)).sum();
    let failed = solvers().filter(|solver| !solver.ok && !is_cut_short(solver)).count()
        + claims.filter(|claim| !claim.ok).count();

    let mut parts = vec![format!("{} timed", count(timed, "solver"))];
    if unchanged > 0 {
        parts.push(format!("{unchanged} unchanged"));
    }
    if open > 0 {
        parts.push(format!("{open} that may be slower"));
    }
    if failed > 0 {
        parts.push(count(failed, "failure"));
    }
    if report.header.was_interrupted() {
        parts.push("interrupted".into());
    }
    let percent = (report.margin * 1e4).round() / 100.0;
    let line = format!("{} in {}; the margin is {percent}%", parts.join(", "), show_nanos(report.elapsed_ns));
    let tone = match (report.header.ok, open) {
        (false, _) => Tone::Bad,
        (true, 0) => Tone::Good,
        (true, _) => Tone::Caution,
    };
    Block::Summary(span(tone, line))
}

/// How many of its solvers, claims and commits may be slower than they should be, and did not fail the run.
fn unproven(report: &BenchReport, problem: &BenchedProblem) -> usize {
    // A solver that is new may be a removed one, renamed and rewritten.
    let may_be_rewritten = |solver: &BenchedSolver| solver.outcome == Outcome::Baseline && !problem.removed.is_empty();
    let is_open = |commit: &CommitTime| {
        commit.outcome == Outcome::Inconclusive && commit.step.is_none_or(|step| step > 1.0 + report.margin)
    };
    let solvers = problem
        .solvers
        .iter()
        .filter(|solver| report.is_unproven(solver) || may_be_rewritten(solver) || solver.commits().any(is_open));
    solvers.count() + problem.claims.iter().filter(|claim| claim.ok && claim.outcome == Outcome::Inconclusive).count()
}

pub fn tone(outcome: Outcome, ok: bool) -> Tone {
    match outcome {
        _ if !ok => Tone::Bad,
        Outcome::Faster => Tone::Good,
        Outcome::Inconclusive | Outcome::Failed => Tone::Caution,
        _ => Tone::Plain,
    }
}

pub fn describe_claim(claim: &ClaimResult) -> String {
    let standing = match claim.outcome {
        Outcome::Faster => "holds",
        Outcome::Slower => "is broken",
        Outcome::Failed => "cannot be measured",
        _ if claim.speedup_high.is_none_or(|high| high < claim.by) => "needs a longer --for to decide",
        _ => "is inconclusive",
    };
    let cases = claim.cases.as_ref().map_or(String::new(), |cases| format!(" on {cases}"));
    let why = claim.message.as_ref().map_or(String::new(), |why| format!(", since {why}"));
    let measured = claim.speedup.map_or(why, |_| {
        format!(" at {} ({})", times(claim.speedup), interval(claim.speedup_low, claim.speedup_high)).replace(" ()", "")
    });
    format!("claim: {} {}× faster than {}{cases} {standing}{measured}", claim.solver, claim.by, claim.faster_than)
}

fn ranking(problem: &BenchedProblem) -> Block {
    let row = |solver: &&BenchedSolver| {
        let outcome = match &solver.check {
            Some(check) if check.verdict == Verdict::Skip => "SKIP".into(),
            Some(check) => format!("failed ({})", check.verdict),
            None if solver.unchanged => {
                return vec![
                    plain(&solver.name),
                    plain(""),
                    plain(""),
                    plain(""),
                    plain(""),
                    plain("same (unchanged)"),
                ];
            }
            None => format!("{}{}", solver.outcome, if solver.cold { " (cold)" } else { "" }),
        };
        vec![
            plain(&solver.name),
            plain(solver.time_ns.map_or(String::new(), show_nanos)),
            plain(times(solver.ratio)),
            span(
                Tone::Faint,
                if solver.outcome == Outcome::Baseline {
                    String::new()
                } else {
                    interval(solver.ratio_low, solver.ratio_high)
                },
            ),
            plain(solver.memory_bytes.map_or(String::new(), |bytes| Size(bytes).to_string())),
            span(tone(solver.outcome, solver.ok), outcome),
        ]
    };
    Table::block(
        &["Solver", ">Time", ">Ratio", ">99% interval", ">Memory", "Outcome"],
        in_order(problem).iter().map(row).collect(),
    )
}

/// Fastest first. Paired ratios order them better than times do, unless each has its own baseline.
pub fn in_order(problem: &BenchedProblem) -> Vec<&BenchedSolver> {
    let key = |solver: &BenchedSolver| {
        solver
            .ratio
            .filter(|_| problem.baseline.is_some())
            .or(solver.time_ns.map(|time| time as f64))
            .unwrap_or(f64::MAX)
    };
    let mut solvers: Vec<_> = problem.solvers.iter().collect();
    solvers.sort_by(|a, b| key(a).total_cmp(&key(b)));
    solvers
}

fn groups(problem: &BenchedProblem) -> Option<Block> {
    let of_solver = |solver: &BenchedSolver| -> Vec<Vec<Span>> {
        solver
            .groups
            .iter()
            .map(|group| {
                vec![
                    plain(&group.name),
                    plain(&solver.name),
                    plain(show_nanos(group.time_ns)),
                    plain(times(group.ratio)),
                ]
            })
            .collect()
    };
    let mut rows: Vec<_> = in_order(problem).into_iter().flat_map(of_solver).collect();
    rows.sort_by(|a, b| crate::text::natural(&a[0].text, &b[0].text));
    (!rows.is_empty()).then(|| Table::block(&["Group", "Solver", ">Time", ">Ratio"], rows))
}

fn growth(problem: &BenchedProblem) -> Option<Block> {
    let curves: Vec<_> =
        in_order(problem).into_iter().filter_map(|solver| Some((&solver.name, solver.growth.as_ref()?))).collect();
    let longest = curves.iter().map(|(_, growth)| &growth.points).max_by_key(|points| points.len())?;
    let titles: Vec<String> = ["Solver".into(), ">Growth".into()]
        .into_iter()
        .chain(longest.iter().map(|(size, _)| format!(">n={size}")))
        .collect();
    let rows = curves.iter().map(|(name, growth)| {
        let exponent = growth.exponent.map_or(String::new(), |exponent| format!("n^{exponent:.2}"));
        [plain(name), plain(exponent)]
            .into_iter()
            .chain(growth.points.iter().map(|&(_, time)| plain(show_nanos(time))))
            .collect()
    });
    Some(Table::block(&titles, rows.collect()))
}
