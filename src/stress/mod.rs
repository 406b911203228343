//! `rj stress`: find an input that breaks a solver and shrink it, or find one that slows it.

mod search;
mod shrink;
mod slow;
mod trial;

use std::sync::Arc;
use std::time::{Duration, Instant};

use self::trial::{Failure, Trial};
use crate::digest::Key;
use crate::error::{Error, Result};
use crate::generate::Generator;
use crate::judge::Referee;
use crate::problem::{Case, Entry, Problem};
use crate::progress::Progress;
use crate::results::{Header, Kind, StressFailure, StressReport};
use crate::solver::{self, Sessions, Solver};
use crate::verdict::{Exit, Verdict};
use crate::{interrupt, text, units};

pub struct Options {
    pub solver: String,
    pub reference: Option<String>,
    pub seed: u64,
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub size: Option<usize>,
    pub slow: bool,
    pub plain: bool,
    pub save: bool,
}

/// When a search ends if it finds nothing.
pub struct Budget<'a> {
    start: Instant,
    time: Option<Duration>,
    runs: u64,
    progress: &'a dyn Progress,
}

impl Budget<'_> {
    /// Whether the run with this number may still begin.
    fn allows(&self, run: u64) -> bool {
        let by_time = self.time.map_or(0.0, |time| self.start.elapsed().div_duration_f64(time));
        let spent = by_time.max(run as f64 / self.runs as f64);
        self.progress.reach((spent * 1000.0) as usize);
        (spent < 1.0 || run == 0) && !interrupt::happened()
    }
}

pub fn run(problem: Arc<Problem>, options: &Options, progress: &dyn Progress) -> Result<StressReport> {
    let start = Instant::now();
    let entry = problem.solver_called(&options.solver)?;
    let reference = reference(&problem, &entry, options)?;
    let referee = Referee::new(problem)?;
    let generator = Generator::new(&referee)?;
    // A reference is often a brute force, so inputs stay modest unless more is asked for.
    let size = generator.size(options.size, if options.slow { 1000 } else { 100 })?;
    let mut report = StressReport {
        header: Header::new(Kind::Stress),
        seed: options.seed,
        solver: entry.name.clone(),
        size,
        ..StressReport::default()
    };
    report.header.warnings = [&referee.problem.warnings[..], &referee.warnings].concat();
    report.reference = reference.as_ref().filter(|_| !options.slow).map(|entry| entry.name.clone());

    progress.begin("building", 2);
    let build = |entry: &Entry| solver::build(&entry.source, &referee.problem.recipe());
    let (solver, trusted) = rayon::join(
        || build(&entry),
        || reference.as_ref().map(|entry| build_reference(&referee.problem, entry)).transpose(),
    );
    let solver = match solver? {
        Ok(solver) => solver,
        Err(fail) if fail.verdict == Verdict::Skip => {
            return Err(Error::new(format!("SKIP {}: {}", entry.name, fail.message)));
        }
        Err(fail) => {
            let message = format!("does not compile\n{}", fail.message);
            report.failure = Some(StressFailure {
                verdict: fail.verdict,
                message,
                flaky: false,
                found_bytes: 0,
                evidence: Default::default(),
            });
            report.header.raise(Exit::Failed);
            return Ok(report);
        }
    };
    let trial =
        Trial { referee: &referee, generator: &generator, solver, reference: trusted?, sessions: Sessions::default() };

    let time = options.time.or(options.runs.is_none().then_some(Duration::from_secs(10)));
    progress.begin(&format!("searching with seed {}", options.seed), 1000);
    let budget = Budget { start: Instant::now(), time, runs: options.runs.unwrap_or(u64::MAX), progress };
    if let Err(error) = explore(&trial, options, &budget, &mut report).and_then(|()| interrupt::check()) {
        report.header.add_error(error);
    }
    report.elapsed_ns = units::nanos(start.elapsed());
    Ok(report)
}

fn explore(trial: &Trial, options: &Options, budget: &Budget, report: &mut StressReport) -> Result<()> {
    let problem = &trial.referee.problem;
    let (found, mut kept) = match options.slow {
        true => slow::climb(trial, options, budget, report)?,
        false => (search::first_failure(trial, options, budget, report)?, None),
    };
    if let Some(found) = found {
        let input_of =
            |found: &Failure| problem.input_of(&found.case).bytes(u64::MAX).map(|bytes| text::show_bytes(&bytes));
        let found_bytes = input_of(&found)?.len();
        budget.progress.begin("shrinking", 0);
        // What was found is still reported if shrinking is interrupted, or fails.
        let shrunk = (!options.slow).then(|| shrink::confirm_and_shrink(trial, &found, options.seed));
        let shrunk = shrunk.and_then(|shrunk| shrunk.map_err(|error| report.header.add_error(error)).ok());
        let flaky = matches!(shrunk, Some(None));
        let found = shrunk.flatten().unwrap_or(found);
        let mut evidence = *found.result.evidence.clone().unwrap_or_default();
        evidence.input = input_of(&found)?;
        if found.result.verdict == Verdict::Wa {
            evidence.picture = problem.picture(&found.case);
        }
        if options.slow && trial.reference.is_none() {
            evidence.expected.clear();
        }
        let message = found.result.message.unwrap_or_default().into();
        report.failure = Some(StressFailure { verdict: found.result.verdict, message, flaky, found_bytes, evidence });
        report.header.raise(Exit::Failed);
        kept = Some(found.case);
    }
    if let Some(case) = kept.filter(|_| options.save) {
        let kind = report.failure.as_ref().map_or("slow".into(), |failure| failure.verdict.to_string().to_lowercase());
        report.saved = Some(save(problem, trial.answered(&case)?, &kind)?);
    }
    Ok(())
}

fn save(problem: &Problem, case: Case, kind: &str) -> Result<String> {
    if let Some(twin) = problem.twin_of(&case) {
        return Ok(twin.name.to_string());
    }
    let name = format!("stress/{kind}-{}", &Key::default().add(problem.input_of(&case).bytes(u64::MAX)?).hex()[..8]);
    problem.save(&Case { name: name.as_str().into(), ..case }, false)?;
    Ok(name)
}

/// An interactor needs no answers, and `--slow` needs them only to save a case.
fn reference(problem: &Problem, solver: &Entry, options: &Options) -> Result<Option<Entry>> {
    match options.reference.as_ref().or(problem.reference.as_ref()) {
        _ if problem.helpers.interactor.is_some() => Ok(None),
        Some(name) => problem.solver_called(name).map(Some),
        None if options.slow && !options.save => Ok(None),
        None => {
            let own = solver.path.as_ref().and_then(|path| path.canonicalize().ok());
            let others = problem
                .solvers
                .iter()
                .filter(|entry| entry.name != solver.name && entry.path != own && entry.expect.is_default());
            let candidates = Some(text::list(others.map(|entry| &entry.name), ", ")).filter(|names| !names.is_empty());
            let candidates = candidates
                .map_or("write a slow but sure one first".into(), |names| format!("the candidates are: {names}"));
            Err(Error::new(format!(
                "name a solver to trust, with --reference or with `reference` in judge.toml; {candidates}"
            )))
        }
    }
}

fn build_reference(problem: &Problem, entry: &Entry) -> Result<Solver> {
    solver::build(&entry.source, &problem.recipe())?.map_err(|fail| match fail.verdict {
        Verdict::Skip => Error::new(format!("the reference {} {}", entry.name, fail.message)),
        _ => Error::judge(format!("JE: the reference {} does not compile:\n{}", entry.name, fail.message)),
    })
}
