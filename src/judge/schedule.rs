//! Running solver × case on the pool. Results come back in the order planned, so the number of
//! jobs changes nothing but the times.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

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
    let schedule = Schedule {
        rows: assignments.iter().map(Row::new).collect(),
        sessions: Sessions::default(),
        fail_fast,
        is_stopped: AtomicBool::new(false),
        progress,
    };
    for assignment in assignments {
        if let Err(fail) = assignment.solver {
            schedule.stop_if_failed(assignment, fail.verdict);
        }
    }
    // A bridge hands the tasks out in order, so a failure that stops the run is an early one.
    let started = tasks.iter().enumerate().take_while(|_| schedule.goes_on()).par_bridge();
    let mut errors: Vec<_> = started.filter_map(|(order, task)| Some((order, schedule.run(task).err()?))).collect();
    errors.sort_unstable_by_key(|(order, _)| *order);
    let results = schedule.rows.into_par_iter().map(Row::into_results).collect();
    (results, errors.into_iter().map(|(_, error)| error).collect())
}

/// What is known so far of one assignment.
struct Row<'a> {
    assignment: &'a Assignment<'a>,
    results: Mutex<Vec<CaseResult>>,
    /// In a scored problem, the cases that can no longer change the score.
    moot: Option<Mutex<Moot<'a>>>,
}

impl<'a> Row<'a> {
    fn new(assignment: &'a Assignment) -> Self {
        Self {
            assignment,
            results: Mutex::new(Vec::with_capacity(assignment.cases.len())),
            moot: assignment.referee.problem.scheme.as_ref().map(|scheme| Mutex::new(Moot::new(scheme))),
        }
    }

    fn moot(&self) -> Option<MutexGuard<'_, Moot<'a>>> {
        Some(self.moot.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn into_results(self) -> Vec<CaseResult> {
        let mut results = self.results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_unstable_by_key(|result| result.index);
        results
    }
}

/// What the threads of a run share.
struct Schedule<'a> {
    rows: Vec<Row<'a>>,
    sessions: Sessions,
    fail_fast: bool,
    is_stopped: AtomicBool,
    progress: &'a dyn Progress,
}

impl Schedule<'_> {
    fn goes_on(&self) -> bool {
        !self.is_stopped.load(Ordering::Relaxed) && !interrupt::happened()
    }

    fn stop_if_failed(&self, assignment: &Assignment, verdict: Verdict) {
        if self.fail_fast && verdict != Verdict::Skip && !assignment.entry.expect.permits(verdict) {
            self.is_stopped.store(true, Ordering::Relaxed);
        }
    }

    fn run(&self, task: &Task) -> Result<(), Error> {
        let row = &self.rows[task.row];
        let referee = row.assignment.referee;
        let cases: Vec<&Case> = task.cases.iter().map(|&at| &referee.problem.cases[at]).collect();
        if row.moot().is_some_and(|moot| cases.iter().all(|case| moot.contains(&case.name))) {
            cases.iter().for_each(|_| self.progress.advance());
            return Ok(());
        }
        let isolation = task.solver.executor.isolation_needed(Isolation::Process);
        let conditions = Conditions { retime: true, ..self.sessions.with(isolation) };
        let mut results = Vec::with_capacity(cases.len());
        let outcome = referee.judge(task.solver, &cases, conditions, &mut |at, result| {
            self.stop_if_failed(row.assignment, result.verdict);
            if result.verdict != Verdict::Ac
                && let Some(mut moot) = row.moot()
            {
                moot.note_failure(&result.name);
            }
            results.push(CaseResult { index: Some(task.cases[at] as u32), ..result });
            self.progress.advance();
            self.goes_on()
        });
        row.results.lock().unwrap_or_else(PoisonError::into_inner).extend(results);
        outcome
    }
}
