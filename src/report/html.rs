//! What goes on the HTML page: the outline, the charts, and the grid of solvers and cases.

use std::collections::HashMap;
use std::io::{self, Write};

use super::chart;
use super::outline::{Block, Failure, Tone};
use super::page::{Cell, Grid, Page};
use super::{Detail, of_judge};
use crate::results::{JudgedProblem, Report};
use crate::text::escape_line;
use crate::units::show_nanos;
use crate::verdict::Verdict;

/// Beyond this many cells a browser struggles, and a grid keeps only the cases that some solver failed.
const LARGEST_GRID: usize = 100_000;
/// How many failures a page shows in full, shared among its solvers.
const MOST_FAILURES: usize = 1000;

pub fn render(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let detail = if matches!(report, Report::Bench(_)) { Detail::Verbose } else { Detail::Usual };
    let all = super::full_outline(report, detail);
    let summary =
        all.iter().filter_map(|block| if let Block::Summary(span) = block { Some(span) } else { None }).collect();
    let (mut blocks, failures): (Vec<_>, Vec<_>) =
        all.iter().partition(|block| matches!(block, Block::Title(_) | Block::Table(_)));
    blocks.extend(failures);
    let mut page = Page { summary, blocks, charts: Vec::new(), grids: Vec::new(), failures: Vec::new() };
    match report {
        Report::Judge(report) => {
            let failing = report
                .problems
                .iter()
                .flat_map(|problem| &problem.solvers)
                .filter(|solver| solver.failures().next().is_some())
                .count();
            let each = (MOST_FAILURES / failing.max(1)).max(1);
            page.grids = report.problems.iter().map(|problem| grid(problem, each, &mut page.failures)).collect();
        }
        Report::Bench(report) => {
            page.charts = report
                .problems
                .iter()
                .flat_map(|problem| {
                    [chart::intervals(problem), chart::growth(problem)]
                        .into_iter()
                        .chain(problem.solvers.iter().map(chart::history))
                })
                .flatten()
                .collect()
        }
        Report::Stress(_) | Report::Check(_) | Report::Cover(_) => {}
    }
    page.write(out)
}

fn grid(problem: &JudgedProblem, failures_each: usize, failures: &mut Vec<Failure>) -> Grid {
    let mut names = of_judge::case_names(problem);
    let mut title = format!("{}: every case", problem.name);
    if names.len() * problem.solvers.len() > LARGEST_GRID {
        let failed: std::collections::HashSet<&str> =
            problem.solvers.iter().flat_map(|solver| solver.failures()).map(|case| &*case.name).collect();
        names.retain(|name| failed.contains(name));
        names.truncate(LARGEST_GRID / problem.solvers.len());
        title = format!("{}: the first {} cases that some solver failed", problem.name, names.len());
    }
    let mut rows: Vec<_> = names.iter().map(|name| (escape_line(name), Vec::new())).collect();
    for solver in &problem.solvers {
        let cases: HashMap<&str, _> = solver.cases.iter().map(|case| (&*case.name, case)).collect();
        let most = failures.len() + failures_each;
        for (name, (_, cells)) in names.iter().zip(&mut rows) {
            cells.push(cases.get(name).map_or_else(Cell::default, |case| match case.verdict {
                Verdict::Ac => Cell { text: show_nanos(case.time_ns), tone: Tone::Good, failure: None },
                verdict => {
                    let failure = Some(failures.len()).filter(|&at| at < most);
                    failures.extend(failure.map(|_| of_judge::case_failure(solver, case, "")));
                    Cell {
                        text: verdict.to_string(),
                        tone: if solver.expect.permits(verdict) { Tone::Caution } else { Tone::Bad },
                        failure,
                    }
                }
            }));
        }
    }
    Grid {
        title: escape_line(&title),
        solvers: problem.solvers.iter().map(|solver| escape_line(&solver.name)).collect(),
        rows,
    }
}
