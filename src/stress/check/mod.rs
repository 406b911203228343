//! `rj check`: will it pass?

mod account;
mod pypy;
mod stages;

use std::path::Path;
use std::time::{Duration, Instant};

use self::stages::{Checked, Stages};
use super::budget::Budget;
use super::finding::Finding;
use super::hunt::{Found, Hunt};
use super::schedule::Schedule;
use super::setup::{self, Options, Setup};
use super::trial::Trial;
use crate::error::Result;
use crate::progress::Progress;
use crate::results::{CheckReport, Complaints, Header, ReportKind, StageName};
use crate::solver::{self, Solver};
use crate::supply::{Supply, USUAL_SIZE};
use crate::verdict::{Exit, Verdict};
use crate::{interrupt, units};

const USUAL_TIME: Duration = Duration::from_secs(15);
/// The rest of the time is kept for shrinking a failure that is found late.
const SEARCH_SHARE: f64 = 0.85;

pub fn run(dir: &Path, options: &Options, progress: &dyn Progress) -> Result<CheckReport> {
    let start = Instant::now();
    let setup = Setup::new(dir, options)?;
    let supply = Supply::new(&setup.referee, &options.inputs, USUAL_SIZE)?;
    let schedule =
        Schedule { smallest: supply.maker.sizes().0, largest: supply.size(None, USUAL_SIZE)?, is_uniform: false };
    let mut report = CheckReport {
        solver: setup.entry.name.clone(),
        reference: setup.reference_names(),
        seed: options.seed,
        source: Some(supply.maker.source()),
        notes: setup.notes.clone(),
        ..CheckReport::default()
    };

    progress.begin("building", 1);
    let finding = match setup.build(&supply, true)? {
        Ok(trial) => {
            let hunt = Hunt {
                trial: &trial,
                schedule,
                large: supply.maker.large(None),
                seed: options.seed,
                saves: false,
                progress,
            };
            check(&setup, &hunt, options.time.unwrap_or(USUAL_TIME), &mut report)?
        }
        Err(fail) => {
            report.stages = account::of_build_failure();
            Finding::of_build(fail)
        }
    };

    let mut errors = finding.errors;
    errors.extend(setup.referee.problem.bad_cases.iter().map(|bad| bad.error.clone()));
    errors.extend(interrupt::check().err());
    let exit = if finding.failure.is_some() { Exit::Failed } else { Exit::Success };
    Ok(CheckReport {
        header: Header::of(
            ReportKind::Check,
            None,
            Complaints { errors, warnings: setup::warnings(&setup.referee)? },
            exit,
        ),
        failure: finding.failure,
        input_file: finding.input_file,
        problem_dir: setup.dir_if_elsewhere(),
        elapsed_ns: units::nanos(start.elapsed()),
        ..report
    })
}

/// Runs the stages, and puts their account into the report.
fn check(setup: &Setup, hunt: &Hunt, time: Duration, report: &mut CheckReport) -> Result<Finding> {
    let trial = hunt.trial;
    let sanitized = build_sanitized(trial)?.map(|solver| trial.sanitized(solver));
    let alone = trial.alone();
    let whole = Budget::starting_now(Some(time), None);
    let stages = Stages { hunt, alone: &alone, sanitized: sanitized.as_ref(), budget: whole.share(SEARCH_SHARE) };
    let mut checked = Checked::default();
    let mut failed: Option<StageName> = None;
    let finding = match stages.run(&mut checked) {
        Ok(Some((stage, found))) => {
            failed = Some(stage);
            examine(hunt, found, whole.at_most(time / 2))
        }
        Ok(None) => Finding::default(),
        Err(error) => Finding::of_error(error),
    };
    let account = account::Account { setup, stages: &stages, checked: &checked };
    report.stages = account.stages(failed.zip(finding.failure.as_ref()));
    report.slowest = account.slowest();
    report.unchecked = account.unchecked(finding.failure.is_none() && finding.errors.is_empty());
    Ok(finding)
}

fn examine(hunt: &Hunt, found: Found, budget: Budget) -> Finding {
    let input = found.failure.case.clone();
    let mut finding = hunt.finding(found, budget);
    if let Some(failure) = finding.failure.as_mut().filter(|failure| failure.verdict == Verdict::Tle) {
        match pypy::advice(hunt.trial, &input) {
            Ok(Some(advice)) => failure.message = format!("{}\n{advice}", failure.message),
            Ok(None) => {}
            Err(error) => finding.errors.push(error),
        }
    }
    finding
}

/// None if its language has no sanitizers, or if it does not build with them.
fn build_sanitized(trial: &Trial) -> Result<Option<Solver>> {
    if !trial.solver.program.checks_overflow {
        return Ok(None);
    }
    Ok(solver::build_sanitized(trial.source, &trial.referee.recipe())?.ok())
}
