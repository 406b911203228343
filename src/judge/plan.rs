//! Building every solver, and running solver × case on the pool. Results come back in plan
//! order, so the number of jobs changes nothing but the times.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Pace, Referee, Scope, Selection, select};
use crate::error::{Error, Result};
use crate::problem::{Case, Entry, Problem};
use crate::process::Limits;
use crate::progress::Progress;
use crate::results::{CaseResult, JudgeReport, JudgedProblem, JudgedSolver, Shard};
use crate::solver::{self, Fail, Recipe, Sessions, Solver, Style};
use crate::verdict::{Exit, Verdict};
use crate::{interrupt, text, units};

/// The most calls that go to a worker at once.
const LARGEST_BATCH: usize = 64;
/// Drawing costs more than judging, so only this many short inputs and long ones get a picture.
const PICTURES: usize = 5;

#[derive(Clone, Default)]
pub struct Options {
    pub fail_fast: bool,
    /// The words that begin a command to run this program, and the flags that a rerun must repeat.
    pub program: Vec<String>,
    pub flags: Vec<String>,
}

/// A problem with everything built.
pub struct Prepared {
    pub referee: Referee,
    pub entries: Vec<Entry>,
    pub solvers: Vec<Result<Solver, Fail>>,
    pub cases: Vec<usize>,
    first_serial: usize,
}

pub fn run(scope: &Scope, options: &Options, progress: &dyn Progress) -> Result<JudgeReport> {
    let start = Instant::now();
    let (selections, mut report) = select(scope)?;
    let prepared = prepare(selections, &mut report, progress);
    run_prepared(&prepared, scope, options, &mut report, progress);
    report.elapsed_ns = units::nanos(start.elapsed());
    Ok(report)
}

/// A problem that cannot be prepared is reported and left out.
pub fn prepare(selections: Vec<Selection>, report: &mut JudgeReport, progress: &dyn Progress) -> Vec<Prepared> {
    progress.begin("building", selections.iter().map(|selection| selection.entries.len()).sum());
    let all: Vec<_> =
        selections.into_par_iter().with_max_len(1).map(|selection| prepare_one(selection, progress)).collect();
    let mut ready = Vec::new();
    for one in all {
        let (prepared, errors) =
            one.map_or_else(|error| (None, vec![error]), |(prepared, errors)| (Some(prepared), errors));
        errors.into_iter().for_each(|error| report.header.add_error(error));
        report.header.warnings.extend(prepared.iter().flat_map(|prepared| prepared.referee.warnings.clone()));
        ready.extend(prepared.filter(|prepared| !prepared.cases.is_empty()));
    }
    ready
}

fn prepare_one(
    Selection { problem, entries, cases, first_serial }: Selection,
    progress: &dyn Progress,
) -> Result<(Prepared, Vec<Error>)> {
    let mut referee = Referee::new(problem)?;
    derive_time_limit(&mut referee)?;
    let build = |entry: &Entry| solver::build(&entry.source, &referee.problem.recipe()).inspect(|_| progress.advance());
    let solvers = entries.par_iter().with_max_len(1).map(build).collect::<Result<_>>()?;
    let (cases, errors): (Vec<_>, Vec<_>) = cases.into_par_iter().partition_map(|at| {
        let case = &referee.problem.cases[at];
        match referee.validate(case) {
            Ok(None) => rayon::iter::Either::Left(at),
            Ok(Some(why)) => rayon::iter::Either::Right(
                Error::new(why).in_file(case.path.as_deref().unwrap_or(&referee.problem.dir)),
            ),
            Err(error) => rayon::iter::Either::Right(error),
        }
    });
    Ok((Prepared { referee, entries, solvers, cases, first_serial }, errors))
}

fn derive_time_limit(referee: &mut Referee) -> Result<()> {
    let Some(rule) = referee.problem.time_rule else { return Ok(()) };
    let problem = &referee.problem;
    let patient = Recipe { limits: Limits { time: Duration::from_secs(30), ..problem.limits }, ..problem.recipe() };
    let accepted: Vec<_> = problem.solvers.iter().filter(|entry| entry.name.starts_with("accepted/")).collect();
    let built = accepted.par_iter().map(|entry| solver::build(&entry.source, &patient)).collect::<Result<Vec<_>>>()?;
    let runs: Vec<(&Solver, &Case)> =
        built.iter().flatten().flat_map(|solver| problem.cases.iter().map(move |case| (solver, case))).collect();
    let results =
        runs.par_iter().map(|(solver, case)| referee.judge_one(solver, case, &Sessions::default(), Pace::Judged));
    let slowest = results
        .collect::<Result<Vec<_>>>()?
        .iter()
        .filter(|run| run.verdict == Verdict::Ac)
        .map(|run| run.time_ns)
        .max();

    let problem = &mut referee.problem;
    let basis = slowest.map_or("no accepted submission passed a case".into(), |slowest| {
        let steps = (slowest as f64 / 1e9 * rule.multiplier / rule.resolution).ceil().max(1.0);
        problem.limits.time = Duration::from_secs_f64(steps * rule.resolution);
        format!("derived as {} times the slowest accepted run, rounded up", rule.multiplier)
    });
    problem.notes.push(format!("the time limit is {}: {basis}", units::show_time(problem.limits.time)));
    Ok(())
}

struct Task<'a> {
    prepared: &'a Prepared,
    /// The solver's place in its problem, and among all the run's solvers.
    solver: usize,
    row: usize,
    cases: Vec<usize>,
}

pub fn run_prepared(
    all: &[Prepared],
    scope: &Scope,
    options: &Options,
    report: &mut JudgeReport,
    progress: &dyn Progress,
) {
    let mut tasks = Vec::new();
    let mut row = 0;
    let mut doomed = false;
    for prepared in all {
        let problem = &prepared.referee.problem;
        let (mut solvers, mut serial) = (Vec::new(), prepared.first_serial..);
        for (at, (entry, solver)) in prepared.entries.iter().zip(&prepared.solvers).enumerate() {
            let own =
                prepared.cases.iter().zip(&mut serial).filter(|(_, serial)| Shard::takes(report.header.shard, *serial));
            let cases: Vec<usize> = own.map(|(&case, _)| case).collect();
            let batch = match solver.as_ref().map(|solver| &solver.style) {
                Ok(Style::Registered { .. }) => {
                    (cases.len() / rayon::current_num_threads() / 2).clamp(1, LARGEST_BATCH)
                }
                _ => 1,
            };
            let batches = cases.chunks(batch).filter(|_| solver.is_ok());
            tasks.extend(batches.map(|cases| Task { prepared, solver: at, row, cases: cases.to_vec() }));
            let mut judged = unjudged(problem, entry, solver.as_ref().err(), scope, options);
            judged.planned = cases.len();
            doomed |= judged.verdict == Verdict::Ce && !entry.expect.permits(Verdict::Ce);
            solvers.push(judged);
            row += 1;
        }
        report.problems.push(JudgedProblem {
            name: problem.name.clone(),
            path: text::show_path(&problem.dir),
            notes: problem.notes.clone(),
            solvers,
        });
    }

    progress.begin("judging", tasks.iter().map(|task| task.cases.len()).sum());
    let (sessions, stop) = (Sessions::default(), AtomicBool::new(doomed && options.fail_fast));
    let going = || !stop.load(Ordering::Relaxed) && !interrupt::happened();
    let run = |(order, task): (usize, &Task)| {
        let Prepared { referee, entries, solvers, .. } = task.prepared;
        let cases: Vec<&Case> = task.cases.iter().map(|&at| &referee.problem.cases[at]).collect();
        let mut results = Vec::with_capacity(cases.len());
        let mut take = |at: usize, result: CaseResult| {
            if options.fail_fast && !entries[task.solver].expect.permits(result.verdict) {
                stop.store(true, Ordering::Relaxed);
            }
            results.push(CaseResult { index: scope.shard.map(|_| task.cases[at] as u32), ..result });
            progress.advance();
            going()
        };
        let error = solvers[task.solver]
            .as_ref()
            .ok()
            .and_then(|solver| referee.judge(solver, &cases, &sessions, Pace::Judged, &mut take).err());
        (order, results, error)
    };
    // A bridge hands the tasks out in order, so a failure that stops the run is an early one.
    let mut done: Vec<_> = tasks.iter().enumerate().take_while(|_| going()).par_bridge().map(run).collect();
    done.sort_unstable_by_key(|(order, ..)| *order);

    let mut rows: Vec<_> =
        report.problems.iter_mut().flat_map(|problem| &mut problem.solvers).map(|solver| (solver, [0, 0])).collect();
    for (order, results, error) in done {
        let (task, problem) = (&tasks[order], &tasks[order].prepared.referee.problem);
        let (solver, pictures) = &mut rows[task.row];
        solver.cases.reserve_exact(solver.planned - solver.cases.len());
        for (mut result, &at) in results.into_iter().zip(&task.cases) {
            if let Some(evidence) = result.evidence.as_mut().filter(|_| result.verdict == Verdict::Wa)
                && let drawn = &mut pictures[usize::from(evidence.is_long())]
                && *drawn < PICTURES
            {
                evidence.picture = text::cut(&problem.picture(&problem.cases[at]), 1 << 15);
                *drawn += 1;
            }
            solver.cases.push(result);
        }
        error.into_iter().for_each(|error| report.header.add_error(error));
    }
    interrupt::check().err().into_iter().for_each(|error| report.header.add_error(error));
    report.settle();
    let skipped = |solver: &JudgedSolver| !solver.built && solver.verdict == Verdict::Skip;
    if report.header.exit_code < Exit::BadInput as u8
        && report.problems.iter().flat_map(|problem| &problem.solvers).all(skipped)
    {
        report
            .header
            .add_error(Error::new("nothing ran, since every solver was skipped; `rj doctor` says what to install"));
    }
}

fn unjudged(problem: &Problem, entry: &Entry, fail: Option<&Fail>, scope: &Scope, options: &Options) -> JudgedSolver {
    let flag = |name: &str, value: &str| {
        if value.starts_with('-') { vec![format!("{name}={value}")] } else { vec![name.into(), value.into()] }
    };
    let (dir, path) = (text::show_path(&problem.dir), entry.path.as_deref().map(text::show_path));
    let mut rerun = [&options.program[..], &["judge".into()]].concat();
    match entry.path.as_ref().filter(|_| entry.typed) {
        Some(typed) => rerun.push(typed.to_string_lossy().into_owned()),
        None => rerun.extend(flag("--solver", &entry.name)),
    }
    if scope.problem.is_some() || (dir != "." && !entry.typed) {
        rerun.extend(flag("--problem", &dir));
    }
    rerun.extend(options.flags.clone());
    JudgedSolver {
        name: entry.name.clone(),
        verdict: fail.map_or(Verdict::Ac, |fail| fail.verdict),
        ok: false,
        message: fail.map(|fail| fail.message.clone()),
        path,
        expect: entry.expect.clone(),
        built: fail.is_none(),
        required: scope.strict || entry.typed || scope.solvers.contains(&entry.name),
        planned: 0,
        rerun,
        cases: Vec::new(),
    }
}
