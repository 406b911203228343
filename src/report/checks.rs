//! A report as a flat list of things that passed or failed, for the formats that CI systems read.

use super::outline::{DETAILS, Failure, Tone, span};
use super::{of_bench, of_cover, of_judge, of_stress};
use crate::results::{BenchedSolver, CheckReport, CoverReport, JudgedSolver, Outcome, Report, Stage, StageOutcome};
use crate::verdict::Verdict;

pub struct Suite {
    pub name: String,
    /// The solver's file.
    pub path: Option<String>,
    pub checks: Vec<Check>,
}

pub struct Check {
    pub name: String,
    pub time_ns: u64,
    pub standing: Standing,
}

pub enum Standing {
    Passed,
    Skipped(String),
    /// It did not fail the run, and was not shown to pass.
    Unproven(String),
    Failed(Failure),
    /// The judge's failure, or the problem's, and not the solver's.
    Error(Failure),
}

fn failed(kind: impl ToString, title: &str, message: &str) -> Failure {
    Failure::new(span(Tone::Bad, kind), title, message)
}

pub fn suites(report: &Report) -> Vec<Suite> {
    let mut suites = Vec::new();
    let prefix = |path: &str| if path == "." { String::new() } else { format!("{path}: ") };
    match report {
        Report::Judge(report) => {
            for problem in &report.problems {
                let suite = |solver: &JudgedSolver| Suite {
                    name: prefix(&problem.path) + &solver.name,
                    path: solver.path.clone(),
                    checks: judged(solver),
                };
                suites.extend(problem.solvers.iter().map(suite));
            }
        }
        Report::Bench(report) => {
            for problem in &report.problems {
                let suite = |solver: &BenchedSolver| Suite {
                    name: prefix(&problem.path) + &solver.name,
                    path: solver.path.clone(),
                    checks: benched(solver, report.is_unproven(solver)),
                };
                suites.extend(problem.solvers.iter().map(suite));
                let claims = problem.claims.iter().map(|claim| {
                    let name = format!("claim {}: {} against {}", claim.index + 1, claim.solver, claim.faster_than);
                    let standing = match (claim.ok, claim.outcome) {
                        (true, Outcome::Failed) => Standing::Skipped(of_bench::describe_claim(claim)),
                        (true, Outcome::Inconclusive) => Standing::Unproven(of_bench::describe_claim(claim)),
                        (true, _) => Standing::Passed,
                        _ => Standing::Failed(failed(claim.outcome, &name, &of_bench::describe_claim(claim))),
                    };
                    Check { name, time_ns: 0, standing }
                });
                suites.push(Suite { name: prefix(&problem.path) + "claims", path: None, checks: claims.collect() });
            }
        }
        Report::Stress(report) => {
            let standing = report.failure.as_ref().map_or(Standing::Passed, |found| {
                Standing::Failed(of_stress::failure(&report.solver, found, &report.input_file))
            });
            suites.push(Suite {
                name: report.solver.clone(),
                path: None,
                checks: vec![Check { name: "stress".into(), time_ns: report.elapsed_ns, standing }],
            });
        }
        Report::Check(report) => {
            suites.push(Suite { name: report.solver.clone(), path: None, checks: checked(report) })
        }
        Report::Cover(report) => suites = covered(report),
    }
    suites.retain(|suite| !suite.checks.is_empty() && !suite.name.is_empty());
    suites
}

fn checked(report: &CheckReport) -> Vec<Check> {
    let stage = |stage: &Stage| {
        let standing = match (stage.outcome, &report.failure) {
            (StageOutcome::Failed, Some(found)) => {
                Standing::Failed(of_stress::failure(&report.solver, found, &report.input_file))
            }
            (StageOutcome::Passed, _) => Standing::Passed,
            _ => Standing::Skipped(stage.message.clone()),
        };
        Check { name: stage.name.word(), time_ns: 0, standing }
    };
    let open = (!report.unchecked.is_empty())
        .then(|| Standing::Unproven(format!("not checked: {}", report.unchecked.join("\n"))));
    report
        .stages
        .iter()
        .map(stage)
        .chain(open.map(|standing| Check { name: "the rest".into(), time_ns: 0, standing }))
        .collect()
}

/// A suite for each gap, so that each is annotated in its own file.
fn covered(report: &CoverReport) -> Vec<Suite> {
    let suite = |name: String, path: Option<String>, check: &str, standing: Standing| Suite {
        name,
        path,
        checks: vec![Check { name: check.into(), time_ns: 0, standing }],
    };
    let mut suites = Vec::new();
    for (gap, number) in report.gaps.iter().zip(1..) {
        let standing = if gap.closed { Standing::Passed } else { Standing::Failed(of_cover::failure(report, gap)) };
        suites.push(suite(format!("gap {number}"), gap.path.clone(), &gap.kind.word(), standing));
    }
    if !report.unchecked.is_empty() {
        let open = Standing::Unproven(format!("not checked: {}", report.unchecked.join("\n")));
        suites.push(suite(report.problem.clone(), None, "the rest", open));
    } else if suites.is_empty() && report.header.ok {
        suites.push(suite(report.problem.clone(), None, "no gap", Standing::Passed));
    }
    suites
}

fn judged(solver: &JudgedSolver) -> Vec<Check> {
    let cases = solver.cases.iter().map(|case| {
        let standing = match case.verdict {
            verdict if solver.expect.permits(verdict) || verdict == Verdict::Ac => Standing::Passed,
            Verdict::Je => Standing::Error(of_judge::case_failure(solver, case, "")),
            _ => Standing::Failed(of_judge::case_failure(solver, case, "")),
        };
        Check { name: case.name.to_string(), time_ns: case.time_ns, standing }
    });
    let whole = solver.message.as_ref().map(|message| {
        let standing = match solver.verdict {
            Verdict::Skip if solver.built || solver.ok => Standing::Skipped(message.clone()),
            Verdict::Skip => Standing::Error(failed(solver.verdict, &solver.name, message)),
            _ if solver.ok => Standing::Passed,
            _ if solver.built => Standing::Failed(failed(solver.verdict, &solver.name, message)),
            _ => Standing::Failed(failed(solver.verdict, &solver.name, "does not compile").with(DETAILS, message)),
        };
        Check { name: if solver.built { "(expectation)" } else { "(build)" }.into(), time_ns: 0, standing }
    });
    cases.chain(whole).collect()
}

fn benched(solver: &BenchedSolver, is_unproven: bool) -> Vec<Check> {
    let message = solver.message.clone().unwrap_or_else(|| solver.outcome.to_string());
    let standing = match (&solver.check, solver.ok, solver.outcome) {
        (Some(check), false, _) => return judged(check),
        (_, false, outcome) => Standing::Failed(failed(outcome, &solver.name, &message)),
        (_, true, Outcome::Failed) => Standing::Skipped(message),
        _ if is_unproven => Standing::Unproven(format!("it may be slower: {message}")),
        _ => Standing::Passed,
    };
    vec![Check { name: "speed".into(), time_ns: solver.time_ns.unwrap_or(0), standing }]
}
