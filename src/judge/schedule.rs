//! Running solver × case on the pool. Results come back in the order planned, so the number of
//! jobs changes nothing but the times.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::prepare::Share;
use crate::error::Error;
use crate::interrupt;
use crate::problem::Case;
use crate::progress::Progress;
use crate::results::CaseResult;
use crate::solver::{Conditions, Isolation, Sessions, Solver};
use crate::verdict::Verdict;

/// Some cases of the share at `row`.
struct Task<'a> {
    row: usize,
    solver: &'a Solver,
    cases: &'a [usize],
}

fn tasks<'a>(shares: &'a [Share]) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for (row, share) in shares.iter().enumerate() {
        let Ok(solver) = share.solver else { continue };
        let batch = (share.cases.len() / rayon::current_num_threads() / 2).clamp(1, solver.executor.batch());
        tasks.extend(share.cases.chunks(batch).map(|cases| Task { row, solver, cases }));
    }
    tasks
}

/// Returns each share's results, whose `index` is the case's position, and the judge's own failures.
pub fn run(shares: &[Share], fail_fast: bool, progress: &dyn Progress) -> (Vec<Vec<CaseResult>>, Vec<Error>) {
    let tasks = tasks(shares);
    progress.begin("judging", tasks.iter().map(|task| task.cases.len()).sum());
    let stops_run =
        |share: &Share, verdict| fail_fast && verdict != Verdict::Skip && !share.entry.expect.permits(verdict);
    let stop = AtomicBool::new(
        shares.iter().any(|share| share.solver.as_ref().is_err_and(|fail| stops_run(share, fail.verdict))),
    );
    let going = || !stop.load(Ordering::Relaxed) && !interrupt::happened();
    let sessions = Sessions::default();
    // For each share, the cases that its failures so far have made pointless.
    let moot: Vec<Mutex<HashSet<&Arc<str>>>> = shares.iter().map(|_| Mutex::default()).collect();
    let run = |(order, task): (usize, &Task)| {
        let (share, moot) = (&shares[task.row], || moot[task.row].lock().unwrap_or_else(PoisonError::into_inner));
        let problem = &share.referee.problem;
        if task.cases.iter().all(|&at| moot().contains(&problem.cases[at].name)) {
            task.cases.iter().for_each(|_| progress.advance());
            return (order, Vec::new(), None);
        }
        let cases: Vec<&Case> = task.cases.iter().map(|&at| &share.referee.problem.cases[at]).collect();
        let mut results = Vec::with_capacity(cases.len());
        let mut take = |at: usize, result: CaseResult| {
            stop.fetch_or(stops_run(share, result.verdict), Ordering::Relaxed);
            if let Some(scheme) = problem.scheme.as_ref().filter(|_| result.verdict != Verdict::Ac) {
                moot().extend(scheme.moot_after(&result.name));
            }
            results.push(CaseResult { index: Some(task.cases[at] as u32), ..result });
            progress.advance();
            going()
        };
        let conditions = Conditions { retime: true, ..sessions.with(task.solver.executor.enough(Isolation::Process)) };
        let error = share.referee.judge(task.solver, &cases, conditions, &mut take).err();
        (order, results, error)
    };
    // A bridge hands the tasks out in order, so a failure that stops the run is an early one.
    let mut done: Vec<_> = tasks.iter().enumerate().take_while(|_| going()).par_bridge().map(run).collect();
    done.sort_unstable_by_key(|(order, ..)| *order);
    let (mut rows, mut errors) = (vec![Vec::new(); shares.len()], Vec::new());
    for (order, results, error) in done {
        let (row, planned) = (&mut rows[tasks[order].row], shares[tasks[order].row].cases.len());
        row.reserve_exact(planned - row.len());
        row.extend(results);
        errors.extend(error);
    }
    (rows, errors)
}
