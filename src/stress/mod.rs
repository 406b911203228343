//! `rj stress`: find an input that breaks a solver and shrink it, or find one that slows it.

mod answers;
mod budget;
mod finding;
pub mod last;
mod notes;
mod references;
mod schedule;
mod search;
mod shrink;
mod slow;
mod tester;
#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use self::budget::Budget;
use self::finding::Finding;
use self::schedule::Schedule;
use self::search::{Search, Searched};
use self::shrink::Shrinker;
use self::tester::Excuse;
use self::trial::Trial;
use crate::error::{Error, Result};
use crate::judge::{Mode, Referee};
use crate::problem::{CompareChoices, Entry, Overrides, Problem};
use crate::progress::Progress;
use crate::results::{Complaints, Header, Kind, StressReport};
use crate::supply::{self, Supply, USUAL_SIZE};
use crate::verdict::{Exit, Fail, Verdict};
use crate::{describe, interrupt, text, units};

const USUAL_TIME: Duration = Duration::from_secs(10);
/// How long shrinking may take after a search that is bounded only by its runs.
const LONGEST_SHRINKING: Duration = Duration::from_secs(20);
const SLOW_SIZE: usize = 1000;
const USUAL_TOLERANCE: f64 = 1e-6;

pub struct Options {
    pub solver: String,
    pub references: Vec<String>,
    pub inputs: supply::Options,
    pub overrides: Overrides,
    pub mode: Mode,
    pub seed: u64,
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub size: Option<usize>,
    pub slow: bool,
    pub plain: bool,
    pub save: bool,
}

pub fn run(dir: &Path, options: &Options, progress: &dyn Progress) -> Result<StressReport> {
    let start = Instant::now();
    let (problem, tolerance_note) = load(dir, Path::new(&options.solver), &options.overrides)?;
    let referee = Referee::new(problem, options.mode)?;
    let problem = &referee.problem;
    let entry = problem.solver_called(&options.solver)?;
    let references = references::choose(problem, &entry, &options.references)?;
    let is_unchecked = references.is_empty() && problem.helpers.interactor.is_none();
    if is_unchecked && options.save {
        return Err(Error::new(format!("--save needs an answer, but {}", references::lacking(problem, &entry))));
    }

    // A reference is often a brute force, so inputs stay modest unless more is asked for.
    let usual_size = if options.slow { SLOW_SIZE } else { USUAL_SIZE };
    let supply = Supply::new(&referee, &options.inputs, options.size.unwrap_or(usual_size))?;
    let (smallest, bound) = supply.maker.sizes();
    let has_telling_bounds =
        problem.interface.function().is_some_and(|function| function.conventions.has_telling_bounds);
    let goes_to_bounds = if options.slow { has_telling_bounds } else { is_unchecked };
    let largest = supply.size(options.size, bound.filter(|_| goes_to_bounds).unwrap_or(usual_size))?;
    let schedule = Schedule { smallest, largest, is_uniform: options.plain, goes_large: references.is_empty() };

    progress.begin("building", 1);
    let is_impatient = options.overrides.limits.time.is_none() && !options.slow;
    let (searched, finding) = match build(&supply, &entry, &references, is_impatient)? {
        Ok(trial) => explore(&trial, schedule, options, progress)
            .unwrap_or_else(|error| (Searched::default(), Finding { errors: vec![error], ..Finding::default() })),
        Err(fail) => (Searched::default(), Finding::of_build(fail)),
    };

    let mut errors = finding.errors;
    errors.extend(interrupt::check().err());
    let mut warnings =
        [&problem.warnings[..], &referee.warnings, &describe::check_cases(problem, problem.cases.iter())?].concat();
    let has_failed = finding.failure.is_some();
    let found_nothing = !has_failed && !options.slow && errors.is_empty();
    let mut notes = Vec::from_iter(problem.statement_note.clone().into_iter().chain(tolerance_note));
    if is_unchecked && !options.slow {
        notes.push(references::lacking(problem, &entry));
    }
    notes.extend(notes::on_dropped(&searched, &supply));
    if found_nothing {
        warnings.extend(notes::on_generator(&searched, &supply));
        notes.extend(supply.maker.blind_spots(searched.step));
    }
    let exit = if has_failed { Exit::Failed } else { Exit::Success };
    let reference = text::list(references.iter().map(|entry| &entry.name), ", ");
    Ok(StressReport {
        header: Header::of(Kind::Stress, None, Complaints { errors, warnings }, exit),
        seed: options.seed,
        runs: searched.runs,
        failure: finding.failure,
        slowest: finding.slowest,
        solver: entry.name.clone(),
        reference: Some(reference).filter(|names| !names.is_empty() && !options.slow),
        size: if found_nothing { searched.size } else { largest },
        size_bound: bound.filter(|&bound| bound > largest && found_nothing),
        elapsed_ns: units::nanos(start.elapsed()),
        saved: finding.saved,
        source: Some(supply.maker.source()),
        distinct: searched.runs,
        dropped: searched.dropped.iter().map(|(_, count)| count).sum(),
        notes,
        input_file: finding.input_file,
    })
}

/// Two right solvers rarely print the same last digits, so long decimals in the answers bring a tolerance, and a note.
fn load(dir: &Path, source: &Path, overrides: &Overrides) -> Result<(Arc<Problem>, Option<String>)> {
    let read = |overrides: Overrides| {
        let (dir, source) = (dir.to_owned(), source.to_owned());
        interrupt::abandonable(move || Problem::load_for(&dir, Some(&source), &overrides))
    };
    let problem = read(overrides.clone())?;
    let is_long_decimal = |token: &str| {
        token.parse::<f64>().is_ok() && token.split_once('.').is_some_and(|(_, fraction)| fraction.len() >= 5)
    };
    let mut answers =
        problem.cases.iter().take(20).filter(|case| case.call().is_none()).map(|case| case.expected().excerpt());
    let is_stated = problem.comparison.tolerance.is_some() || problem.helpers.protocol.is_some();
    if is_stated || !answers.any(|answer| answer.split_whitespace().any(is_long_decimal)) {
        return Ok((problem, None));
    }
    let compare = CompareChoices { tolerance: Some(USUAL_TOLERANCE), ..overrides.compare };
    let note = format!(
        "the answers have decimals, so those are accepted within {USUAL_TOLERANCE:e}; --tolerance changes that"
    );
    Ok((read(Overrides { compare, ..overrides.clone() })?, Some(note)))
}

/// The inner failure says why the solver does not compile.
fn build<'a>(
    supply: &'a Supply<'a>,
    entry: &'a Entry,
    references: &[Entry],
    is_impatient: bool,
) -> Result<Result<Trial<'a>, Fail>> {
    let referee = supply.referee;
    let (solver, references) = rayon::join(
        || referee.build_under_test(&entry.source, &referee.recipe()),
        || {
            references
                .par_iter()
                .map(|entry| references::build(referee, entry, is_impatient))
                .collect::<Result<Vec<_>>>()
        },
    );
    match solver? {
        Ok(solver) => Ok(Ok(Trial::new(supply, solver, &entry.source, references?))),
        Err(fail) if fail.verdict == Verdict::Skip => Err(Error::new(format!("SKIP {}: {}", entry.name, fail.message))),
        Err(fail) => Ok(Err(fail)),
    }
}

fn explore(
    trial: &Trial,
    schedule: Schedule,
    options: &Options,
    progress: &dyn Progress,
) -> Result<(Searched, Finding)> {
    let Options { seed, save, .. } = *options;
    progress.begin(&format!("searching with seed {seed}"), 1000);
    let time = options.time.or(options.runs.is_none().then_some(USUAL_TIME));
    let supply = trial.supply;
    let search =
        Search { supply, tester: trial, schedule, budget: Budget::starting_now(time, options.runs), seed, progress };
    if options.slow {
        let slow::Climbed { failure, slowest, runs, error } = slow::climb(trial, &search)?;
        let mut finding = finding::of_climb(trial, failure, slowest, save);
        finding.errors.extend(error);
        return Ok((Searched { runs, ..Searched::default() }, finding));
    }
    let mut searched = match references::try_examples(trial)? {
        (Some(failure), _) => Searched { failure: Some(failure), runs: 1, ..Searched::default() },
        (None, time_outs) => search.run(time_outs)?,
    };
    let Some(failure) = searched.failure.take() else {
        interrupt::check()?;
        return check_that_it_looked(trial, &searched).map(|()| (searched, Finding::default()));
    };
    let budget = Budget::starting_now(Some(time.map_or(LONGEST_SHRINKING, |time| time / 2)), None);
    Ok((
        searched,
        finding::of_failure(trial, failure, &Shrinker { supply, tester: trial, budget, seed }, save, progress),
    ))
}

/// A search in which no input told anything is no pass.
fn check_that_it_looked(trial: &Trial, searched: &Searched) -> Result<()> {
    match &searched.first_unanswered {
        _ if searched.runs == 0 => Err(trial.supply.maker.why_nothing_is_valid()),
        Some(result) if searched.count(Excuse::Unanswered) >= searched.runs => Err(trial.blame_reference(result)),
        _ if searched.count(Excuse::Disputed) >= searched.runs => {
            Err(Error::judge("JE: the references disagree on every input; name only those that are right"))
        }
        _ => Ok(()),
    }
}
