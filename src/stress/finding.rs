//! From a failure or a slow input to what is reported of it. It is kept first, so nothing can lose it.

use super::last;
use super::shrink::{Shrinker, Shrunk};
use super::tester::Failure;
use super::trial::Trial;
use crate::digest::Key;
use crate::error::{Error, Result};
use crate::problem::Case;
use crate::progress::Progress;
use crate::results::{Slowest, StressFailure};
use crate::verdict::Fail;
use crate::{judge, text};

/// An input with more bytes or lines than this is cut when it is printed, and its file is named.
const LONGEST_PRINTED: (usize, usize) = (4000, 100);

#[derive(Default)]
pub struct Finding {
    pub failure: Option<StressFailure>,
    pub slowest: Option<Slowest>,
    /// The name of the case that `--save` made.
    pub saved: Option<String>,
    pub input_file: Option<String>,
    /// Whatever went wrong on the way. The finding is reported in any case.
    pub errors: Vec<Error>,
}

impl Finding {
    pub fn of_build(Fail { verdict, message }: Fail) -> Self {
        let message = format!("does not compile\n{message}");
        let failure = StressFailure {
            verdict,
            message,
            flaky: false,
            found_bytes: 0,
            assumes: Vec::new(),
            evidence: Default::default(),
        };
        Self { failure: Some(failure), ..Self::default() }
    }
}

fn input_of(trial: &Trial, case: &Case) -> String {
    text::show_bytes(&trial.referee.problem.input_of(case).bytes(u64::MAX).unwrap_or_default())
}

pub fn of_failure(trial: &Trial, found: Failure, shrinker: &Shrinker, save: bool, progress: &dyn Progress) -> Finding {
    let is_stored = found.case.path.is_some();
    let is_answered = !trial.references.is_empty() || is_stored || trial.referee.problem.helpers.interactor.is_some();
    let _ = keep(trial, &found.case, is_answered, None);
    let found_bytes = input_of(trial, &found.case).len();
    // A stored case is known to be valid, which is worth more than a smaller input that may not be.
    let is_left_whole = is_stored && (trial.references.is_empty() || !trial.supply.edits_are_certain());
    let mut errors = Vec::new();
    let mut flaky = false;
    let mut shrunk = Shrunk { failure: found, assumption: None };
    if !is_left_whole {
        match smallest(shrinker, &shrunk.failure, found_bytes, progress) {
            Ok(Some(smallest)) => shrunk = smallest,
            Ok(None) => flaky = true,
            Err(error) => errors.push(error),
        }
    }
    let Shrunk { mut failure, assumption } = shrunk;
    errors.extend(
        judge::name_the_line(trial.referee, &trial.solver, trial.source, &failure.case, &mut failure.result).err(),
    );
    let kind = failure.result.verdict.to_string().to_lowercase();
    let mut finding = or_error(keep(trial, &failure.case, is_answered, save.then_some(&kind)));
    let mut reported = reported(trial, failure);
    reported.assumes.extend(assumption);
    finding.failure = Some(StressFailure { flaky, found_bytes, ..reported });
    finding.errors.extend(errors);
    finding
}

/// None if the failure is flaky.
fn smallest(shrinker: &Shrinker, found: &Failure, bytes: usize, progress: &dyn Progress) -> Result<Option<Shrunk>> {
    let Some(failure) = shrinker.confirm(found)? else { return Ok(None) };
    let start = text::shorten(&text::list(failure.excerpt().lines().take(40), " / "), 60);
    progress.tell(&format!(
        "found {} on `{start}` ({}); shrinking it",
        failure.result.verdict,
        text::count(bytes, "byte")
    ));
    progress.begin("shrinking", 0);
    Ok(shrinker.shrink(&failure)?.or(Some(Shrunk { failure, assumption: None })))
}

fn or_error(finding: Result<Finding>) -> Finding {
    finding.unwrap_or_else(|error| Finding { errors: vec![error], ..Finding::default() })
}

pub fn of_climb(trial: &Trial, failure: Option<Failure>, slowest: Option<(Case, Slowest)>, save: bool) -> Finding {
    let (slowest_case, slowest) = slowest.unzip();
    let Some(case) = failure.as_ref().map(|failure| &failure.case).or(slowest_case.as_ref()) else {
        return Finding::default();
    };
    let kind = failure.as_ref().map_or("slow".into(), |failure| failure.result.verdict.to_string().to_lowercase());
    let kept = match trial.answered(case) {
        Ok(answered) => keep(trial, &answered, !trial.references.is_empty(), save.then_some(&kind)),
        Err(error) if save => keep(trial, case, false, None).and(Err(error)),
        Err(_) => keep(trial, case, false, None),
    };
    Finding { failure: failure.map(|failure| reported(trial, failure)), slowest, ..or_error(kept) }
}

fn reported(trial: &Trial, Failure { case, result, .. }: Failure) -> StressFailure {
    let mut evidence = *result.evidence.unwrap_or_default();
    evidence.input = input_of(trial, &case);
    evidence.picture =
        crate::judge::picture(&trial.referee.problem, &trial.solver, &case, result.verdict, &evidence.actual);
    let (message, assumes) = match case.path {
        Some(_) => (format!("on the case {}: {}", case.name, result.message.unwrap_or_default()), Vec::new()),
        None => (result.message.unwrap_or_default().into(), trial.supply.maker.standing(&case).assumptions),
    };
    StressFailure {
        verdict: result.verdict,
        message,
        flaky: false,
        found_bytes: evidence.input.len(),
        assumes,
        evidence,
    }
}

/// Keeps it for `rj add --last`, and as a case too if there is a word to start its name.
fn keep(trial: &Trial, case: &Case, is_answered: bool, save_as: Option<&str>) -> Result<Finding> {
    let problem = &trial.referee.problem;
    let mut case = case.clone();
    let reorders = trial.references.iter().chain([&trial.solver]).any(|solver| solver.executor.reorders());
    case.keep_names(reorders && case.call().is_some_and(|call| call.arguments.named));
    let source = match trial.source {
        crate::solver::Source::Path { path, .. } => Some(path.as_path()),
        _ => None,
    };
    let file = last::keep(problem, source, &case, is_answered)?;
    let input = input_of(trial, &case);
    let is_long = input.len() > LONGEST_PRINTED.0 || input.lines().count() > LONGEST_PRINTED.1;
    Ok(Finding {
        input_file: is_long.then(|| text::show_path(&file)),
        saved: save_as.map(|kind| save_case(trial, case, kind)).transpose()?,
        ..Finding::default()
    })
}

fn save_case(trial: &Trial, case: Case, kind: &str) -> Result<String> {
    let problem = &trial.referee.problem;
    if let Some(twin) = problem.twin_of(&Case { name: "".into(), ..case.clone() }) {
        return Ok(twin.name.to_string());
    }
    let name = format!("stress/{kind}-{}", &Key::default().add(problem.input_of(&case).bytes(u64::MAX)?).hex()[..8]);
    let name = problem.own_case_name(&name);
    problem.save(&Case { name: name.as_str().into(), ..case }, false)?;
    Ok(name)
}
