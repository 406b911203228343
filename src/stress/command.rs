//! `rj stress`: find an input that breaks a solver and shrink it, or find one that slows it.

use std::path::Path;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::finding::{self, Finding};
use super::hunt::{Found, Hunt};
use super::schedule::Schedule;
use super::search::Searched;
use super::setup::{self, Options, Setup};
use super::trial::Trial;
use super::{notes, references, slow};
use crate::error::{Error, Result};
use crate::input::Style;
use crate::progress::Progress;
use crate::results::{Complaints, Header, ReportKind, StressReport};
use crate::supply::{Large, Supply, USUAL_SIZE};
use crate::verdict::Exit;
use crate::{interrupt, units};

const USUAL_TIME: Duration = Duration::from_secs(10);
/// How long shrinking may take after a search that is bounded only by its runs.
const LONGEST_SHRINKING: Duration = Duration::from_secs(20);
const SLOW_SIZE: usize = 1000;
/// Small inputs get so many runs, or this share of the time, before the large ones have their turn.
const FIRST_SMALL: (u64, f64) = (400, 0.25);
/// Those get at most one run in so many, and this share of the time that is left.
const LARGE: (u64, f64) = (10, 0.7);

/// What only `stress` is told.
pub struct Choices {
    pub runs: Option<u64>,
    pub size: Option<usize>,
    pub slow: bool,
    pub plain: bool,
    pub save: bool,
}

#[derive(Default)]
struct Explored {
    searched: Searched,
    finding: Finding,
    /// What the large inputs left open.
    notes: Vec<String>,
}

pub fn run(dir: &Path, options: &Options, choices: &Choices, progress: &dyn Progress) -> Result<StressReport> {
    let start = Instant::now();
    let setup = Setup::new(dir, options)?;
    let problem = &setup.referee.problem;
    if setup.is_unchecked() && choices.save {
        return Err(Error::new(format!("--save needs an answer, but {}", references::lacking(problem, &setup.entry))));
    }

    // A reference is often a brute force, so most inputs stay modest unless more is asked for.
    let usual_size = if choices.slow { SLOW_SIZE } else { USUAL_SIZE };
    let supply = Supply::new(&setup.referee, &options.inputs, choices.size.unwrap_or(usual_size))?;
    let (smallest, bound) = supply.maker.sizes();
    let has_telling_bounds =
        problem.interface.function().is_some_and(|function| function.conventions.has_telling_bounds);
    let largest =
        supply.size(choices.size, bound.filter(|_| choices.slow && has_telling_bounds).unwrap_or(usual_size))?;
    let schedule = Schedule { smallest, largest, is_uniform: choices.plain };
    let plainly = |large: Large| if choices.plain { Large { styles: vec![Style::Uniform; 2], ..large } } else { large };
    let large = supply.maker.large(choices.size).map(plainly);

    progress.begin("building", 1);
    let is_impatient = options.overrides.limits.time.is_none() && !choices.slow;
    let explored = match setup.build(&supply, is_impatient)? {
        Ok(trial) => {
            let hunt = Hunt { trial: &trial, schedule, large, seed: options.seed, saves: choices.save, progress };
            explore(&hunt, options.time, choices)
                .unwrap_or_else(|error| Explored { finding: Finding::of_error(error), ..Explored::default() })
        }
        Err(fail) => Explored { finding: Finding::of_build(fail), ..Explored::default() },
    };

    let Explored { searched, finding, notes: on_large } = explored;
    let mut errors = finding.errors;
    errors.extend(interrupt::check().err());
    let mut warnings = setup::warnings(&setup.referee)?;
    let has_failed = finding.failure.is_some();
    let found_nothing = !has_failed && !choices.slow && errors.is_empty();
    let mut notes = setup.notes.clone();
    if setup.is_unchecked() && !choices.slow {
        notes.push(references::lacking(problem, &setup.entry));
    }
    notes.extend(notes::on_dropped(&searched, &supply));
    if found_nothing {
        warnings.extend(notes::on_generator(&searched, &supply));
        notes.extend(on_large);
        notes.extend(supply.maker.blind_spots(searched.step));
    }
    let exit = if has_failed { Exit::Failed } else { Exit::Success };
    Ok(StressReport {
        header: Header::of(ReportKind::Stress, None, Complaints { errors, warnings }, exit),
        seed: options.seed,
        runs: searched.runs,
        failure: finding.failure,
        slowest: finding.slowest,
        solver: setup.entry.name.clone(),
        reference: setup.reference_names().filter(|_| !choices.slow),
        size: if found_nothing { searched.size } else { largest.max(searched.size) },
        size_bound: bound.filter(|&bound| bound > largest.max(searched.size) && found_nothing),
        elapsed_ns: units::nanos(start.elapsed()),
        saved: finding.saved,
        source: Some(supply.maker.source()),
        distinct: searched.runs,
        dropped: searched.dropped.iter().map(|(_, count)| count).sum(),
        notes,
        input_file: finding.input_file,
        problem_dir: setup.dir_if_elsewhere(),
    })
}

fn explore(hunt: &Hunt, time: Option<Duration>, choices: &Choices) -> Result<Explored> {
    let trial = hunt.trial;
    hunt.progress.begin(&format!("searching with seed {}", hunt.seed), 1000);
    let time = time.or(choices.runs.is_none().then_some(USUAL_TIME));
    let budget = Budget::starting_now(time, choices.runs);
    let mut explored = Explored::default();
    if choices.slow {
        let styles = hunt.large.as_ref().map_or(&[][..], |large| &large.styles);
        let slow::Climbed { failure, slowest, runs, error } = slow::climb(trial, &hunt.search(trial, budget), styles)?;
        explored.finding = finding::of_climb(trial, failure, slowest, choices.save);
        explored.finding.errors.extend(error);
        explored.searched.runs = runs;
        return Ok(explored);
    }
    let alone = trial.alone();
    match find(hunt, &alone, budget, &mut explored)? {
        Some(found) => {
            let shrinking = Budget::starting_now(Some(time.map_or(LONGEST_SHRINKING, |time| time / 2)), None);
            explored.finding = hunt.finding(found, shrinking);
        }
        None => {
            interrupt::check()?;
            hunt.check_that_it_looked(&explored.searched)?;
        }
    }
    Ok(explored)
}

/// Tries the examples, some small inputs, the large ones, and then more small ones.
fn find<'a>(
    hunt: &Hunt<'a>,
    alone: &'a Trial<'a>,
    budget: Budget,
    explored: &mut Explored,
) -> Result<Option<Found<'a>>> {
    let trial = hunt.trial;
    let searched = &mut explored.searched;
    let (tester, time_outs) =
        rayon::join(|| references::first_failure(trial, &trial.solver), || references::try_on_examples(trial));
    searched.time_outs = time_outs?;
    searched.failure = tester?;
    if searched.failure.is_some() {
        searched.runs = 1;
        return Ok(Found::in_search(searched, trial));
    }
    let large_runs = if budget.runs == u64::MAX { u64::MAX } else { budget.runs / LARGE.0 };
    let first_runs = FIRST_SMALL.0.min(budget.runs - budget.runs / LARGE.0);
    hunt.search(trial, budget.share(FIRST_SMALL.1).with_runs(first_runs)).run(searched)?;
    if searched.failure.is_none() {
        let mut swept = hunt.sweep(trial, alone, budget.share(LARGE.1).with_runs(large_runs), searched)?;
        let found = Found::in_sweep(&mut swept, trial, alone);
        explored.notes = notes::on_large(&swept, !trial.references.is_empty());
        searched.absorb(swept.searched);
        if found.is_some() {
            return Ok(found);
        }
        hunt.search(trial, budget).run(searched)?;
    }
    Ok(Found::in_search(searched, trial))
}
