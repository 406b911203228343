//! Choosing and building the solvers whose answers are trusted.

use std::path::Path;

use super::tester::{Failure, Speed};
use super::trial::{PATIENCE, Trial};
use crate::check::Doubt;
use crate::compile::Recipe;
use crate::error::{Error, Result};
use crate::judge::{MOST_EXAMPLES, Referee};
use crate::problem::{Case, Entry, Problem};
use crate::process::Limits;
use crate::solver::{self, Solver};
use crate::verdict::Verdict;
use crate::{files, text};

const LARGEST_EXAMPLE: u64 = 2048;

/// Those that are named, else the problem's own, else a lone `brute.*` beside the solver.
pub fn choose(problem: &Problem, solver: &Entry, named: &[String]) -> Result<Vec<Entry>> {
    if problem.helpers.interactor.is_some() || has_several_answers(problem) {
        return Ok(Vec::new());
    }
    let names = if named.is_empty() { problem.reference.as_slice() } else { named };
    if !names.is_empty() {
        return names.iter().map(|name| problem.solver_called(name)).collect();
    }
    let beside =
        solver.path.as_deref().map(|path| files::children(files::folder_of(path))).transpose()?.unwrap_or_default();
    let brutes: Vec<_> =
        beside.iter().filter(|file| is_brute(&file.path) && problem.languages.for_file(&file.path).is_some()).collect();
    match (&brutes[..], solver.path.as_deref()) {
        ([only], Some(path)) if !is_brute(path) => {
            Ok(vec![problem.solver_at(Path::new(&text::show_path(&only.path)))?])
        }
        _ => Ok(Vec::new()),
    }
}

fn is_brute(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("brute"))
}

/// The `brute.*` among these, if there is just one.
/// One in a sub-folder may be a student's, so it is not trusted unasked.
pub fn lone_brute<'a>(entries: impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
    let mut brutes = entries.filter(|entry| !entry.name.contains('/') && entry.path.as_deref().is_some_and(is_brute));
    brutes.next().filter(|_| brutes.next().is_none())
}

pub fn wrong_on(case: &str, why: &str) -> Error {
    let advice = "correct it, or if several answers are right, name a checker under [compare]";
    Error::judge(format!("JE: the reference is wrong on the case {case} ({why}); {advice}"))
}

/// Then a reference's answer proves nothing about a program's.
pub fn has_several_answers(problem: &Problem) -> bool {
    problem.doubt == Some(Doubt::SeveralAnswers) && problem.interface.function().is_none()
}

/// What to say when there is none.
pub fn lacking(problem: &Problem, solver: &Entry) -> String {
    if has_several_answers(problem) {
        return format!("answers went unchecked, since {}", Doubt::SEVERAL_ANSWERS);
    }
    let source = solver.path.as_ref().and_then(|path| path.canonicalize().ok());
    let others = problem
        .solvers
        .iter()
        .filter(|entry| entry.name != solver.name && entry.path != source && entry.expect.is_default());
    let candidates = Some(text::list(others.map(|entry| &entry.name), ", ")).filter(|names| !names.is_empty());
    let advice = "add a slow but correct one as brute.py or the like".to_owned()
        + &candidates.map_or(String::new(), |names| format!(", or name one; the candidates are: {names}"));
    let by_checker = if problem.helpers.checkers.is_empty() { "" } else { " by anything but the checker" };
    format!("answers went unchecked{by_checker}, since no reference was named; {advice}")
}

pub fn build(referee: &Referee, entry: &Entry, is_impatient: bool) -> Result<Solver> {
    let problem = &referee.problem;
    let time = if is_impatient { problem.limits.time.min(PATIENCE) } else { problem.limits.time };
    let recipe = Recipe { limits: Limits { time, ..problem.limits }, ..referee.recipe() };
    solver::build(&entry.source, &recipe)?.map_err(|fail| match fail.verdict {
        Verdict::Skip => Error::new(format!("the reference {}: {}", entry.name, fail.message)),
        _ => Error::judge(format!("JE: the reference {} does not compile:\n{}", entry.name, fail.message)),
    })
}

/// The first failure on a few small examples.
pub fn first_failure(trial: &Trial, solver: &Solver) -> Result<Option<Failure>> {
    let problem = &trial.referee.problem;
    let is_small = |case: &&Case| {
        problem.input_of(case).bytes(LARGEST_EXAMPLE).is_ok_and(|bytes| (bytes.len() as u64) < LARGEST_EXAMPLE)
    };
    let examples: Vec<&Case> = problem.cases.iter().filter(is_small).take(MOST_EXAMPLES).collect();
    let mut failure = None;
    trial.referee.judge(solver, &examples, trial.conditions(solver, Speed::Quick), &mut |at, result| {
        failure = (result.verdict != Verdict::Ac).then(|| Failure { case: examples[at].clone(), result, size: 0 });
        failure.is_none()
    })?;
    Ok(failure.filter(|failure| !matches!(failure.result.verdict, Verdict::Je | Verdict::Skip)))
}

/// Fails if a reference is wrong on an example. Gives the time-outs that a search should start with.
pub fn try_on_examples(trial: &Trial) -> Result<usize> {
    let failures =
        trial.references.iter().map(|reference| first_failure(trial, reference)).collect::<Result<Vec<_>>>()?;
    let with = |verdict: Verdict| failures.iter().flatten().find(|failure| failure.result.verdict == verdict);
    if let Some(wrong) = with(Verdict::Wa) {
        return Err(wrong_on(&wrong.case.name, wrong.result.message.as_deref().unwrap_or_default()));
    }
    Ok(with(Verdict::Tle).is_some().into())
}
