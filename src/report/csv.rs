//! A row for each solver and problem, for a spreadsheet.

use std::io::{self, Write};

use crate::results::{JudgedProblem, JudgedSolver, PassedOver, Report, StressFailure};
use crate::text;
use crate::verdict::Verdict;

const TITLES: [&str; 10] =
    ["problem", "solver", "verdict", "score", "max_score", "passed", "cases", "time_ms", "path", "message"];
const PATH_COLUMN: usize = 8;
const LONGEST_MESSAGE: usize = 300;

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
    let score_in = |name: &&String| {
        let group = solver.grade.groups.iter().find(|group| group.name == **name);
        number(group.and_then(|group| group.score))
    };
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
        words(&text::cut(main_line(&message), LONGEST_MESSAGE)),
    ];
    row.into_iter().chain(groups.iter().map(score_in)).collect()
}

/// A compiler may say where it was before it says what is wrong, as Python does with `SyntaxError: …`.
fn main_line(message: &str) -> &str {
    let names_error = |line: &&str| text::pattern(r"\berror(\[\w+\]| \w+)?:|^\w*Error\b").is_match(line);
    message.lines().find(names_error).or(message.lines().next()).unwrap_or_default()
}

/// A folder that was not judged, such as that of a student who handed in no source, must not go missing in a list.
fn passed_over(folder: &PassedOver) -> Vec<String> {
    let mut row = brief(&folder.path, "", Verdict::Skip, None, &format!("not judged: {}", folder.reason));
    row[PATH_COLUMN] = words(&folder.path);
    row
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
            let firsts = report.problems.iter().filter_map(|problem| problem.solvers.first());
            for group in firsts.flat_map(|solver| &solver.grade.groups) {
                if !groups.contains(&&group.name) {
                    groups.push(&group.name);
                }
            }
            for problem in &report.problems {
                rows.extend(problem.solvers.iter().map(|solver| judged(problem, solver, &groups)));
            }
            rows.extend(report.passed_over.iter().map(passed_over));
        }
        Report::Bench(report) => {
            for problem in &report.problems {
                for solver in &problem.solvers {
                    let message = solver.message.as_deref().unwrap_or_default();
                    rows.push(brief(&problem.name, &solver.name, solver.outcome, solver.time_ns, message));
                }
            }
        }
        Report::Stress(report) => rows.extend(searched(&report.solver, &report.failure, report.header.ok)),
        Report::Cover(report) => {
            for gap in report.gaps.iter().filter(|gap| !gap.closed) {
                rows.push(brief(&report.problem, gap.path.as_deref().unwrap_or_default(), "GAP", None, &gap.message));
            }
        }
        Report::Check(report) => rows.extend(searched(&report.solver, &report.failure, report.header.ok)),
    }
    let titles = TITLES.map(String::from).into_iter().chain(groups.iter().map(|name| words(&format!("group {name}"))));
    // Without its byte order mark, Excel reads UTF-8 in the system's code page.
    write!(out, "\u{feff}{}\r\n", text::list(titles, ","))?;
    for mut row in rows {
        row.resize(TITLES.len() + groups.len(), String::new());
        write!(out, "{}\r\n", row.join(","))?;
    }
    Ok(())
}
