//! The input of github-action-benchmark, for its tool `customSmallerIsBetter`.

use std::io::{self, Write};

use serde_json::json;

use super::{Inert, ratio};
use crate::results::Report;
use crate::verdict::Verdict;

pub fn render(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let entry = |problem: &str, solver: &str, time_ns: u64, extra: String| json!({"name": format!("{problem}/{solver}"), "unit": "ns", "value": time_ns, "extra": extra});
    let mut entries = Vec::new();
    match report {
        Report::Judge(report) => {
            for problem in &report.problems {
                let correct = problem.solvers.iter().filter(|solver| solver.verdict == Verdict::Ac);
                entries.extend(correct.map(|solver| {
                    entry(&problem.name, &solver.name, solver.total_ns(), "one sample, from rj judge".into())
                }));
            }
        }
        Report::Bench(report) => {
            for (problem, solver) in
                report.problems.iter().flat_map(|problem| problem.solvers.iter().map(move |solver| (problem, solver)))
            {
                let extra = format!("{} {}", solver.outcome, ratio::interval(solver.ratio_low, solver.ratio_high));
                entries.extend(
                    solver
                        .time_ns
                        .filter(|_| !solver.unchanged)
                        .map(|time| entry(&problem.name, &solver.name, time, extra.trim_end().into())),
                );
            }
        }
        Report::Stress(_) | Report::Check(_) | Report::Cover(_) => {}
    }
    serde_json::to_writer(Inert(&mut *out), &entries)?;
    out.write_all(b"\n")
}
