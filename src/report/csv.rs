//! A row for each solver and problem, for a spreadsheet.

use std::io::{self, Write};

use crate::results::{JudgedProblem, JudgedSolver, Report, StressFailure};
use crate::text;
use crate::verdict::Verdict;

const TITLES: [&str; 10] =
    ["problem", "solver", "verdict", "score", "max_score", "passed", "cases", "time_ms", "path", "message"];

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first.
fn words(text: &str) -> String {
    let text = text::escape_line(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where the list separator is a semicolon, a cell starts after each of those too.
    let inner = text::pattern(r#";(["\s]*[-=+@])"#).replace_all(&text, ";'$1");
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, inner.replace('"', "\"\""))
}

fn number(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn millis(nanos: Option<u64>) -> String {
    number(nanos.map(|nanos| (nanos / 1000) as f64 / 1000.0))
}

fn judged(problem: &JudgedProblem, solver: &JudgedSolver, groups: &[&String]) -> Vec<String> {
    let passed = solver.cases.iter().filter(|case| case.verdict == Verdict::Ac).count();
    let failure =
        solver.failures().next().map(|case| format!("{}: {}", case.name, case.message.as_deref().unwrap_or_default()));
    let message = solver.message.clone().or(failure).unwrap_or_default();
    let group =
        |name: &&String| number(solver.grade.groups.iter().find(|own| own.name == **name).and_then(|own| own.score));
    let row = [
        words(&problem.name),
        words(&solver.name),
        solver.verdict.to_string(),
        number(solver.grade.score),
        number(solver.grade.max_score),
        passed.to_string(),
        solver.planned.to_string(),
        millis(Some(solver.total_ns())),
        words(&problem.path),
        words(&text::cut(
            message.lines().find(|line| line.contains("error")).or(message.lines().next()).unwrap_or_default(),
            300,
        )),
    ];
    row.into_iter().chain(groups.iter().map(group)).collect()
}

/// A row of a report that has no cases.
fn brief(problem: &str, solver: &str, verdict: impl ToString, nanos: Option<u64>, message: &str) -> Vec<String> {
    let mut row = vec![words(problem), words(solver), verdict.to_string()];
    row.resize(TITLES.len() - 3, String::new());
    row.into_iter().chain([millis(nanos), String::new(), words(message)]).collect()
}

fn searched(solver: &str, failure: &Option<StressFailure>, is_ok: bool) -> Option<Vec<String>> {
    let found = failure.as_ref().map(|found| brief("", solver, found.verdict, None, &found.message));
    found.or(is_ok.then(|| brief("", solver, Verdict::Ac, None, "")))
}

pub fn render(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut groups = Vec::new();
    let mut rows = Vec::new();
    match report {
        Report::Judge(report) => {
            for group in
                report.problems.iter().filter_map(|problem| problem.solvers.first()).flat_map(|own| &own.grade.groups)
            {
                groups.extend((!groups.contains(&&group.name)).then_some(&group.name));
            }
            for problem in &report.problems {
                rows.extend(problem.solvers.iter().map(|solver| judged(problem, solver, &groups)));
            }
        }
        Report::Bench(report) => {
            for (problem, own) in
                report.problems.iter().flat_map(|problem| problem.solvers.iter().map(move |own| (problem, own)))
            {
                rows.push(brief(
                    &problem.name,
                    &own.name,
                    own.outcome,
                    own.time_ns,
                    own.message.as_deref().unwrap_or_default(),
                ));
            }
        }
        Report::Stress(report) => rows.extend(searched(&report.solver, &report.failure, report.header.ok)),
        Report::Cover(report) => {
            let open = report.gaps.iter().filter(|gap| !gap.closed);
            rows.extend(
                open.map(|gap| {
                    brief(&report.problem, gap.path.as_deref().unwrap_or_default(), "GAP", None, &gap.message)
                }),
            );
        }
        Report::Check(report) => rows.extend(searched(&report.solver, &report.failure, report.header.ok)),
    }
    let titles = TITLES.map(String::from).into_iter().chain(groups.iter().map(|name| words(&format!("group {name}"))));
    // Without its byte order mark, Excel reads UTF-8 in the system's code page.
    write!(out, "\u{feff}{}\r\n", text::list(titles, ","))?;
    rows.iter().try_for_each(|row| write!(out, "{}\r\n", row.join(",")))
}
