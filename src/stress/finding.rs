//! From a failure or a slow input to what is reported of it. It is kept first, so nothing can lose it.

use super::last;
use super::shrink::Shrunk;
use super::tester::Failure;
use super::trial::Trial;
use crate::digest::Key;
use crate::error::{Error, Result};
use crate::problem::Case;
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
    pub fn of_error(error: Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    pub fn of_build(Fail { verdict, message }: Fail) -> Self {
        let message = format!("does not compile\n{message}");
        let failure = StressFailure {
            verdict,
            message,
            flaky: false,
            found_bytes: 0,
            assumes: Vec::new(),
            summary: None,
            growth: None,
            evidence: Default::default(),
        };
        Self { failure: Some(failure), ..Self::default() }
    }
}

fn input_of(trial: &Trial, case: &Case) -> String {
    text::show_bytes(&trial.referee.problem.input_of(case).bytes(u64::MAX).unwrap_or_default())
}

pub fn is_long(trial: &Trial, case: &Case) -> bool {
    let input = input_of(trial, case);
    input.len() > LONGEST_PRINTED.0 || input.lines().count() > LONGEST_PRINTED.1
}

fn is_answered(trial: &Trial, case: &Case) -> bool {
    !trial.references.is_empty() || case.path.is_some() || trial.referee.problem.helpers.interactor.is_some()
}

/// Keeps a failing input before any work is done on it, and gives its length.
pub fn keep_first(trial: &Trial, case: &Case) -> usize {
    let _ = keep(trial, case, is_answered(trial, case), None);
    input_of(trial, case).len()
}

/// `main` has the references, which the `trial` that failed may have done without.
pub fn of_failure(main: &Trial, trial: &Trial, shrunk: Shrunk, save: bool) -> Finding {
    let Shrunk { mut failure, assumption, summary, growth } = shrunk;
    let mut errors = Vec::new();
    if !trial.is_sanitized {
        let named =
            judge::name_the_line(trial.referee, &trial.solver, trial.source, &failure.case, &mut failure.result);
        errors.extend(named.err());
    }
    let answered = match is_answered(trial, &failure.case) {
        true => Some(failure.case.clone()),
        false if main.references.is_empty() => None,
        false => main.answered(&failure.case).ok(),
    };
    if save && answered.is_none() {
        errors.push(Error::new(
            "--save needs an answer, but the reference gave none; once the solver is fixed, use `rj add NAME --last`",
        ));
    }
    let kind = failure.result.verdict.to_string().to_lowercase();
    let save_as = (save && answered.is_some()).then_some(&*kind);
    let mut finding = or_error(keep(main, answered.as_ref().unwrap_or(&failure.case), answered.is_some(), save_as));
    let mut reported = StressFailure { summary, growth, ..reported(trial, failure) };
    reported.assumes.extend(assumption);
    finding.failure = Some(reported);
    finding.errors.extend(errors);
    finding
}

fn or_error(finding: Result<Finding>) -> Finding {
    finding.unwrap_or_else(Finding::of_error)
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
        summary: None,
        growth: None,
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
    Ok(Finding {
        input_file: is_long(trial, &case).then(|| text::show_path(&file)),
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
