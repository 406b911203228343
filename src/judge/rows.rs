//! From a run's results to the rows of its report.

use std::collections::BTreeSet;

use super::grades;
use super::prepare::{Assignment, Prepared};
use super::select::Scope;
use crate::problem::{Entry, Problem};
use crate::results::{CaseResult, JudgedProblem, JudgedSolver};
use crate::text;
use crate::verdict::{Fail, Verdict};

#[derive(Clone, Default)]
pub struct Options {
    pub fail_fast: bool,
    /// The words that begin a command to run this program, and the flags that a rerun must repeat.
    pub program: Vec<String>,
    pub flags: Vec<String>,
}

pub fn of_problem(prepared: &Prepared, solvers: Vec<JudgedSolver>) -> JudgedProblem {
    let problem = &prepared.referee.problem;
    // An acceptance that rests on a guess says so.
    let accepted = solvers.iter().flat_map(|solver| &solver.cases).filter(|case| case.verdict == Verdict::Ac);
    let guesses: BTreeSet<String> = accepted.filter_map(|case| case.message.as_deref().map(String::from)).collect();
    let mut notes = Vec::from_iter(problem.statement_note.clone());
    notes.extend(problem.notes.clone());
    notes.extend(prepared.note.clone());
    notes.extend(guesses);
    // A package that is not scored may still have a validator that writes scores.
    let may_add_scores = problem.scheme.is_none() && !problem.helpers.package_validators;
    let is_whole = problem.bad_cases.is_empty() && prepared.cases.len() == problem.cases.len();
    let adds_scores = may_add_scores
        && is_whole
        && solvers.iter().flat_map(|solver| &solver.cases).any(|case| case.score().is_some());
    JudgedProblem { adds_scores, name: problem.name.clone(), path: text::show_path(&problem.dir), notes, solvers }
}

/// Its verdict is still to be settled, unless it could not run.
pub fn of_solver(
    assignment: &Assignment,
    mut cases: Vec<CaseResult>,
    scope: &Scope,
    options: &Options,
) -> JudgedSolver {
    let problem = &assignment.referee.problem;
    let entry = assignment.entry;
    let (grade, left_out) = grades::grade(assignment, &mut cases);
    // Only a run shows that a function cannot be called, or that its answer cannot be judged. A sure failure outweighs that.
    if cases.iter().any(|case| ![Verdict::Ac, Verdict::Skip].contains(&case.verdict)) {
        cases.retain(|case| case.verdict != Verdict::Skip);
    }
    let mut fail = assignment.solver.as_ref().err().cloned();
    if let Some(skipped) = cases.iter().find(|case| case.verdict == Verdict::Skip) {
        fail.get_or_insert(Fail::skip(skipped.message.clone().unwrap_or_default()));
    }
    if fail.is_some() {
        cases.clear();
    }
    // Only the merging of shards needs a case's position.
    if scope.shard.is_none() {
        for case in &mut cases {
            case.index = None;
        }
    }
    let warnings = match assignment.solver {
        Ok(solver) if assignment.referee.mode.tells_all => solver.program.warnings.clone(),
        _ => String::new(),
    };
    JudgedSolver {
        name: entry.name.clone(),
        verdict: fail.as_ref().map_or(Verdict::Ac, |fail| fail.verdict),
        ok: false,
        built: fail.is_none(),
        message: fail.as_ref().map(|fail| fail.message.clone()),
        path: entry.path.as_deref().map(text::show_path),
        expect: entry.expect.clone(),
        required: scope.strict || entry.typed || scope.solvers.contains(&entry.name),
        planned: assignment.cases.len() - left_out,
        grade: if fail.as_ref().is_some_and(|fail| fail.verdict != Verdict::Ce) { grade.unknown() } else { grade },
        rerun: rerun(problem, entry, scope, options),
        warnings,
        cases,
    }
}

fn rerun(problem: &Problem, entry: &Entry, scope: &Scope, options: &Options) -> Vec<String> {
    let dir = text::show_path(&problem.dir);
    let mut words = [&options.program[..], &["judge".into()]].concat();
    match &entry.path {
        Some(path) if entry.typed => {
            let path = path.to_string_lossy();
            words.push(if path.starts_with('-') { format!("./{path}") } else { path.into() });
        }
        _ => words.extend(text::flag("--solver", &entry.name)),
    }
    if scope.problem.is_some() || (dir != "." && !entry.typed) {
        words.extend(text::flag("--problem", &dir));
    }
    [words, options.flags.clone()].concat()
}
