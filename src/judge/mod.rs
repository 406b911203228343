//! Judging: choosing what runs, building it, running it on rayon's pool, and ruling on each case.

mod case_result;
mod checker_files;
mod doubts;
mod encodings;
mod explain;
mod grades;
mod helpers;
mod mode;
mod outputs;
mod panel;
mod passes;
mod prepare;
mod referee;
mod rows;
mod ruling;
mod schedule;
mod seal;
mod second_opinion;
mod select;
mod subtest;
mod tripwire;

use std::time::Instant;

use rayon::prelude::*;

pub use explain::{name_the_line, picture};
pub use helpers::build_helper;
pub use mode::{Mode, Sandbox};
pub use panel::{Agreement, Disagreement, Opinions, Panel};
pub use prepare::{Prepared, prepare};
pub use referee::Referee;
pub use rows::Options;
pub use select::{Scope, Selected, Selection, select};
pub use tripwire::{MOST_EXAMPLES, Tripwire, is_sanitizers_finding};

use crate::error::{Error, Result};
use crate::process;
use crate::progress::Progress;
use crate::results::{CaseResult, Complaints, Header, JudgeReport, JudgedProblem, ReportKind};
use crate::verdict::{Exit, Verdict};
use crate::{interrupt, units};

/// Nobody reads the failures of more solvers than this in one run.
const MOST_EXPLAINED: usize = 50;

pub fn run(scope: &Scope, options: &Options, progress: &dyn Progress) -> Result<JudgeReport> {
    let start = Instant::now();
    let Selected { selections, mut complaints, passed_over, is_tree, shard } = select(scope)?;
    // Finding many cases takes about as much memory as their results will.
    process::release_freed_memory();
    let prepared = prepare(selections, &mut complaints, progress);
    let (problems, exit) = check(&prepared, scope, options, &mut complaints, progress);
    Ok(JudgeReport {
        header: Header::of(ReportKind::Judge, shard, complaints, exit),
        elapsed_ns: units::nanos(start.elapsed()),
        filtered: !scope.cases.is_empty(),
        tree: is_tree,
        passed_over,
        problems,
    })
}

/// Runs each solver on the cases assigned to it, and says what the verdicts mean for the run.
pub fn check(
    all: &[Prepared],
    scope: &Scope,
    options: &Options,
    complaints: &mut Complaints,
    progress: &dyn Progress,
) -> (Vec<JudgedProblem>, Exit) {
    let assignments: Vec<_> = all.iter().flat_map(|prepared| prepared.assignments(scope.shard)).collect();
    let (mut results, mut errors) = schedule::run(&assignments, options.fail_fast, progress);
    let has_failed = |results: &[CaseResult]| results.iter().any(|result| result.verdict != Verdict::Ac);
    let failing: Vec<_> =
        assignments.iter().zip(&mut results).filter(|(_, results)| has_failed(results)).take(MOST_EXPLAINED).collect();
    progress.begin("looking into the failures", failing.len());
    errors.par_extend(failing.into_par_iter().filter_map(|(assignment, results)| {
        let error = explain::failures(assignment, results).err();
        progress.advance();
        error
    }));
    complaints.errors.extend(errors.into_iter().chain(interrupt::check().err()));
    let mut rows = assignments
        .iter()
        .zip(results)
        .map(|(assignment, results)| rows::of_solver(assignment, results, scope, options));
    let mut problems: Vec<_> = all
        .iter()
        .map(|prepared| rows::of_problem(prepared, rows.by_ref().take(prepared.entries.len()).collect()))
        .collect();

    let all_cases = scope.cases.is_empty() && scope.shard.is_none();
    let exit = problems.iter_mut().map(|problem| problem.settle(all_cases)).max().unwrap_or_default();
    let mut solvers = problems.iter().flat_map(|problem| &problem.solvers);
    if exit < Exit::BadInput
        && complaints.errors.is_empty()
        && solvers.all(|solver| !solver.built && solver.verdict == Verdict::Skip)
    {
        complaints.errors.push(Error::new(
            "nothing ran, since every solver was skipped; the reasons are above, and `rj doctor` lists the toolchains",
        ));
    }
    (problems, exit)
}
