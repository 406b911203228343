//! Running solver × case on the pool. Results come back in the order planned, so the number of
//! jobs changes nothing but the times.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::prepare::Assignment;
use crate::error::Error;
use crate::interrupt;
use crate::problem::Case;
use crate::progress::Progress;
use crate::results::CaseResult;
use crate::score::Moot;
use crate::solver::{Conditions, Isolation, Sessions, Solver};
use crate::verdict::Verdict;

/// Some cases of the assignment at `row`.
struct Task<'a> {
    row: usize,
    solver: &'a Solver,
    cases: &'a [usize],
}

fn tasks<'a>(assignments: &'a [Assignment]) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for (row, assignment) in assignments.iter().enumerate() {
        let Ok(solver) = assignment.solver else { continue };
        let batch = (assignment.cases.len() / rayon::current_num_threads() / 2).clamp(1, solver.executor.batch());
        tasks.extend(assignment.cases.chunks(batch).map(|cases| Task { row, solver, cases }));
    }
    tasks
}

/// Returns each assignment's results, whose `index` is the case's position, and the judge's own failures.
pub fn run(assignments: &[Assignment], fail_fast: bool, progress: &dyn Progress) -> (Vec<Vec<CaseResult>>, Vec<Error>) {
    let tasks = tasks(assignments);
    progress.begin("judging", tasks.iter().map(|task| task.cases.len()).sum());
    let stops_run = |assignment: &Assignment, verdict| {
        fail_fast && verdict != Verdict::Skip && !assignment.entry.expect.permits(verdict)
    };
    let stop = AtomicBool::new(
        assignments
            .iter()
            .any(|assignment| assignment.solver.as_ref().is_err_and(|fail| stops_run(assignment, fail.verdict))),
    );
    let going = || !stop.load(Ordering::Relaxed) && !interrupt::happened();
    let sessions = Sessions::default();
    // For each assignment, the cases that its failures so far have made pointless.
    let moot: Vec<_> = assignments
        .iter()
        .map(|assignment| assignment.referee.problem.scheme.as_ref().map(Moot::new).map(Mutex::new))
        .collect();
    let rows: Vec<Mutex<Vec<CaseResult>>> =
        assignments.iter().map(|assignment| Mutex::new(Vec::with_capacity(assignment.cases.len()))).collect();
    let run = |(order, task): (usize, &Task)| {
        let assignment = &assignments[task.row];
        let moot = || moot[task.row].as_ref().map(|moot| moot.lock().unwrap_or_else(PoisonError::into_inner));
        let problem = &assignment.referee.problem;
        if moot().is_some_and(|moot| task.cases.iter().all(|&at| moot.contains(&problem.cases[at].name))) {
            task.cases.iter().for_each(|_| progress.advance());
            return None;
        }
        let cases: Vec<&Case> = task.cases.iter().map(|&at| &problem.cases[at]).collect();
        let mut results = Vec::with_capacity(cases.len());
        let mut take = |at: usize, result: CaseResult| {
            stop.fetch_or(stops_run(assignment, result.verdict), Ordering::Relaxed);
            if result.verdict != Verdict::Ac
                && let Some(mut moot) = moot()
            {
                moot.note_failure(&result.name);
            }
            results.push(CaseResult { index: Some(task.cases[at] as u32), ..result });
            progress.advance();
            going()
        };
        let conditions = Conditions { retime: true, ..sessions.with(task.solver.executor.enough(Isolation::Process)) };
        let error = assignment.referee.judge(task.solver, &cases, conditions, &mut take).err();
        rows[task.row].lock().unwrap_or_else(PoisonError::into_inner).extend(results);
        error.map(|error| (order, error))
    };
    // A bridge hands the tasks out in order, so a failure that stops the run is an early one.
    let mut errors: Vec<_> = tasks.iter().enumerate().take_while(|_| going()).par_bridge().filter_map(run).collect();
    errors.sort_unstable_by_key(|(order, _)| *order);
    let in_order = |row: Mutex<Vec<CaseResult>>| {
        let mut row = row.into_inner().unwrap_or_else(PoisonError::into_inner);
        row.sort_unstable_by_key(|result| result.index);
        row
    };
    (rows.into_par_iter().map(in_order).collect(), errors.into_iter().map(|(_, error)| error).collect())
}
