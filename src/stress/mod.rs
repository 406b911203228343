//! `rj stress`: find an input that breaks a solver and shrink it, or find one that slows it.

mod answers;
mod budget;
mod finding;
pub mod last;
mod references;
mod search;
mod shrink;
mod slow;
mod trial;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use self::answers::AnswerForm;
use self::budget::Budget;
use self::finding::Finding;
use self::search::{DoubtfulFailure, Search, Searched};
use self::trial::Trial;
use crate::error::{Error, Result};
use crate::generate::{self, Generator, USUAL_SIZE};
use crate::interface::Origin;
use crate::judge::Referee;
use crate::problem::{CompareChoices, Entry, Overrides, Problem};
use crate::progress::Progress;
use crate::results::{Complaints, Header, Kind, Source, StressReport};
use crate::solver::Sessions;
use crate::verdict::{Exit, Verdict};
use crate::{infer, interrupt, text, units};

const USUAL_TIME: Duration = Duration::from_secs(10);
const SLOW_SIZE: usize = 1000;
const USUAL_TOLERANCE: f64 = 1e-6;

pub struct Options {
    pub solver: String,
    pub references: Vec<String>,
    pub inputs: generate::Options,
    pub seed: u64,
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub size: Option<usize>,
    pub slow: bool,
    pub plain: bool,
    pub save: bool,
}

/// What a search came to.
#[derive(Default)]
struct Outcome {
    searched: Searched,
    finding: Finding,
    errors: Vec<Error>,
}

pub fn run(dir: &Path, overrides: &Overrides, options: &Options, progress: &dyn Progress) -> Result<StressReport> {
    let (start, mut notes) = (Instant::now(), Vec::new());
    let referee = Referee::new(load(dir, Path::new(&options.solver), overrides, &mut notes)?)?;
    let problem = &referee.problem;
    let entry = problem.solver_called(&options.solver)?;
    let references = references::choose(problem, &entry, &options.references)?;
    let is_unchecked = references.is_empty() && problem.helpers.interactor.is_none();
    if is_unchecked && options.save {
        return Err(Error::new(format!("--save needs an answer, but {}", references::lacking(problem, &entry))));
    }
    // A reference is often a brute force, so inputs stay modest unless more is asked for.
    let usual_size = if options.slow { SLOW_SIZE } else { USUAL_SIZE };
    let generator = Generator::new(&referee, &options.inputs, options.size.unwrap_or(usual_size))?;
    let largest = generator.supply.sizes().1;
    // LeetCode's bounds are set to defeat a slow solution, which no smaller input does.
    let is_leetcode = problem.interface.function().is_some_and(|function| function.origin == Origin::Examples);
    let goes_to_bounds = if options.slow { is_leetcode } else { is_unchecked };
    let size = generator.size(options.size, largest.filter(|_| goes_to_bounds).unwrap_or(usual_size))?;

    let search = |trial: &Trial| {
        progress.begin(&format!("searching with seed {}", options.seed), 1000);
        let time = options.time.or(options.runs.is_none().then_some(USUAL_TIME));
        let budget = Budget { start: Instant::now(), time, runs: options.runs.unwrap_or(u64::MAX), progress };
        explore(&Search { trial, budget: &budget, seed: options.seed, size, plain: options.plain }, options)
    };
    let is_impatient = generator.is_described && overrides.limits.time.is_none() && !options.slow;
    let Outcome { searched, finding, mut errors } =
        with_trial(&referee, &generator, (&entry, &references), is_impatient, progress, search)?;
    errors.extend(interrupt::check().err());

    let mut warnings =
        [&problem.warnings[..], &referee.warnings, &infer::check_cases(problem, problem.cases.iter())?].concat();
    if generator.supply.source() == Source::Generator && searched.distinct == 1 && searched.runs > 1 {
        let advice = "it must seed its randomness with its first argument";
        warnings
            .push(Error::new(format!("the generator printed the same input in all {} runs; {advice}", searched.runs)));
    }
    notes.extend((is_unchecked && !options.slow).then(|| references::lacking(problem, &entry)));
    notes.extend(dropped(&searched));
    let has_failed = finding.failure.is_some();
    notes.extend(
        generator.unread.iter().filter(|_| !has_failed).map(|line| format!("not understood in the statement: {line}")),
    );
    let found_nothing = !has_failed && !options.slow && errors.is_empty();
    Ok(StressReport {
        header: Header::of(
            Kind::Stress,
            None,
            Complaints { errors, warnings },
            if has_failed { Exit::Failed } else { Exit::Success },
        ),
        seed: options.seed,
        runs: searched.runs,
        failure: finding.failure,
        slowest: finding.slowest,
        solver: entry.name,
        reference: Some(text::list(references.iter().map(|entry| &entry.name), ", "))
            .filter(|names| !names.is_empty() && !options.slow),
        size: if found_nothing { searched.size } else { size },
        size_bound: largest.filter(|&bound| bound > size && found_nothing),
        elapsed_ns: units::nanos(start.elapsed()),
        saved: finding.saved,
        source: Some(generator.supply.source()),
        distinct: searched.distinct,
        dropped: searched.disputed
            + searched.unanswered
            + searched.too_bold
            + searched.oddly_answered
            + searched.doubtful,
        notes,
        input_file: finding.input_file,
    })
}

/// Two right solvers rarely print the same last digits, so long decimals in the answers bring a tolerance.
fn load(dir: &Path, source: &Path, overrides: &Overrides, notes: &mut Vec<String>) -> Result<Arc<Problem>> {
    let (place, own, flags) = (dir.to_owned(), source.to_owned(), *overrides);
    let problem = interrupt::abandonable(move || Problem::load_for(&place, Some(&own), &flags))?;
    let is_long_decimal = |token: &str| {
        token.parse::<f64>().is_ok() && token.split_once('.').is_some_and(|(_, fraction)| fraction.len() >= 5)
    };
    let mut answers =
        problem.cases.iter().take(20).filter(|case| case.call().is_none()).map(|case| case.expected().excerpt());
    let is_stated = problem.comparison.tolerance.is_some()
        || problem.helpers.protocol.is_some()
        || problem.helpers.generator.is_some();
    if is_stated || !answers.any(|answer| answer.split_whitespace().any(is_long_decimal)) {
        return Ok(problem);
    }
    notes.push(format!(
        "the answers have decimals, so those are accepted within {USUAL_TOLERANCE:e}; --tolerance changes that"
    ));
    Problem::load_for(
        dir,
        Some(source),
        &Overrides { compare: CompareChoices { tolerance: Some(USUAL_TOLERANCE), ..overrides.compare }, ..*overrides },
    )
}

/// Builds the solver and its references, and hands them to `search` unless the solver does not compile.
fn with_trial(
    referee: &Referee,
    generator: &Generator,
    (entry, references): (&Entry, &[Entry]),
    is_impatient: bool,
    progress: &dyn Progress,
    search: impl FnOnce(&Trial) -> Result<Outcome>,
) -> Result<Outcome> {
    progress.begin("building", 1);
    let problem = &referee.problem;
    let trusted = || {
        references.par_iter().map(|entry| references::build(problem, entry, is_impatient)).collect::<Result<Vec<_>>>()
    };
    let (solver, references) = rayon::join(|| referee.build_under_test(&entry.source, &problem.recipe()), trusted);
    let solver = match solver? {
        Ok(solver) => solver,
        Err(fail) if fail.verdict == Verdict::Skip => {
            return Err(Error::new(format!("SKIP {}: {}", entry.name, fail.message)));
        }
        Err(fail) => return Ok(Outcome { finding: Finding::of_build(fail), ..Outcome::default() }),
    };
    let is_guessed = generator.supply.source() == Source::Guessed;
    let answers = if is_guessed { AnswerForm::of(problem) } else { AnswerForm::default() };
    let outcome = search(&Trial {
        referee,
        generator,
        solver,
        source: &entry.source,
        answers,
        references: references?,
        sessions: Sessions::default(),
    });
    Ok(outcome.unwrap_or_else(|error| Outcome { errors: vec![error], ..Outcome::default() }))
}

fn explore(search: &Search, options: &Options) -> Result<Outcome> {
    let (trial, mut errors) = (search.trial, Vec::new());
    if options.slow {
        let slow::Climbed { failure, slowest, runs, error } = slow::climb(search)?;
        let finding = finding::of_climb(trial, failure, slowest, options.save, &mut errors);
        errors.extend(error);
        return Ok(Outcome { searched: Searched { runs, distinct: runs, ..Searched::default() }, finding, errors });
    }
    let (failed_example, slow) =
        if trial.generator.is_described { references::try_examples(trial)? } else { (None, 0) };
    let mut searched = match failed_example {
        Some(failure) => Searched { failure: Some(failure), runs: 1, distinct: 1, ..Searched::default() },
        None => search.run(slow)?,
    };
    let Some(failure) = searched.failure.take() else {
        interrupt::check()?;
        return match &searched.first_unanswered {
            _ if searched.runs == 0 => Err(trial.generator.supply.why_nothing_is_valid()),
            Some(result) if searched.unanswered >= searched.runs => Err(trial.blame_reference(result)),
            _ if searched.disputed >= searched.runs => {
                Err(Error::judge("JE: the references disagree on every input; name only those that are right"))
            }
            _ => Ok(Outcome { searched, ..Outcome::default() }),
        };
    };
    search.budget.progress.begin("shrinking", 0);
    let finding = finding::of_failure(trial, failure, search.seed, options.save, &mut errors);
    Ok(Outcome { searched, finding, errors })
}

fn dropped(searched: &Searched) -> Vec<String> {
    let first = searched
        .first_unanswered
        .as_ref()
        .map_or(String::new(), |result| format!(" (the first was {})", result.verdict));
    let doubt = searched.doubt.as_ref().map_or(String::new(), |DoubtfulFailure { input, verdict, rule }| {
        let input = text::cut(&text::list(input.lines(), " / "), 200);
        format!("the solver failed, but which are probably not allowed: `{input}` gets {verdict}, and breaks `{rule}`, which every example meets; if that is no rule, run `rj infer --save` and delete it")
    });
    let reasons = [
        (searched.doubtful, doubt),
        (searched.disputed, "the references disagreed".into()),
        (searched.oddly_answered, "the solver differed, but the reference's answer was unlike those of the examples; state the constraints to count that".into()),
        (searched.unanswered, format!("a reference gave no answer{first}")),
        (
            searched.too_bold,
            "the solver passed a limit, but only beyond the examples' ranges; state the bounds to count that".into(),
        ),
    ];
    reasons
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, why)| format!("dropped {} on which {why}", text::count(*count as usize, "input")))
        .collect()
}
