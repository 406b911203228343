//! What a search needs before it can begin: the problem, the solver and its references, all built.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::references;
use super::trial::Trial;
use crate::error::{Error, Result};
use crate::judge::{Mode, Referee};
use crate::problem::{CompareChoices, Entry, Overrides, Problem, locate};
use crate::supply::{self, Supply};
use crate::verdict::{Fail, Verdict};
use crate::{describe, interrupt, text};

const USUAL_TOLERANCE: f64 = 1e-6;

/// What `stress` and `check` are both told.
pub struct Options {
    pub solver: String,
    /// None leaves out even the problem's own.
    pub references: Option<Vec<String>>,
    pub inputs: supply::Options,
    pub overrides: Overrides,
    pub mode: Mode,
    pub seed: u64,
    pub time: Option<Duration>,
}

pub struct Setup {
    pub referee: Referee,
    pub entry: Entry,
    pub references: Vec<Entry>,
    /// How the problem was read.
    pub notes: Vec<String>,
}

impl Setup {
    pub fn new(dir: &Path, options: &Options) -> Result<Self> {
        let (problem, tolerance_note) = load(dir, Some(Path::new(&options.solver)), &options.overrides)?;
        let referee = Referee::new(problem, options.mode)?;
        let problem = &referee.problem;
        let entry = problem.solver_called(&options.solver)?;
        let references =
            options.references.as_ref().map(|named| references::choose(problem, &entry, named)).transpose()?;
        let notes = problem.statement_note.iter().cloned().chain(tolerance_note).collect();
        Ok(Self { referee, entry, references: references.unwrap_or_default(), notes })
    }

    /// Whether nothing can tell a right answer to a new input from a wrong one.
    pub fn is_unchecked(&self) -> bool {
        self.references.is_empty() && self.referee.problem.helpers.interactor.is_none()
    }

    /// What `rj add` must be told, to find the same problem from here.
    pub fn dir_if_elsewhere(&self) -> Option<String> {
        let dir = &self.referee.problem.dir;
        let found_from_here = locate::workplace_for(None, None).ok();
        (found_from_here.as_ref() != Some(dir)).then(|| text::show_path(dir))
    }

    pub fn reference_names(&self) -> Option<String> {
        Some(text::list(self.references.iter().map(|entry| &entry.name), ", ")).filter(|names| !names.is_empty())
    }

    /// The inner failure says why the solver does not compile.
    pub fn build<'a>(&'a self, supply: &'a Supply<'a>, is_impatient: bool) -> Result<Result<Trial<'a>, Fail>> {
        let Self { referee, entry, .. } = self;
        let (solver, references) = rayon::join(
            || referee.build_under_test(&entry.source, &referee.recipe()),
            || {
                self.references
                    .par_iter()
                    .map(|entry| references::build(referee, entry, is_impatient))
                    .collect::<Result<Vec<_>>>()
            },
        );
        match solver? {
            Ok(solver) => {
                let mut trial = Trial::new(supply, solver, &entry.source, references?);
                trial.reference_source = self.references.first().map(|first| &first.source);
                Ok(Ok(trial))
            }
            Err(fail) if fail.verdict == Verdict::Skip => {
                Err(Error::new(format!("SKIP {}: {}", entry.name, fail.message)))
            }
            Err(fail) => Ok(Err(fail)),
        }
    }
}

pub fn warnings(referee: &Referee) -> Result<Vec<Error>> {
    let problem = &referee.problem;
    let on_cases = describe::check_cases(problem, problem.cases.iter())?;
    Ok([&problem.warnings[..], problem.unreadable.as_slice(), &referee.warnings, &on_cases].concat())
}

/// Two right solvers rarely print the same last digits, so long decimals in the answers bring a tolerance, and a note.
pub fn load(dir: &Path, source: Option<&Path>, overrides: &Overrides) -> Result<(Arc<Problem>, Option<String>)> {
    let read = |overrides: Overrides| {
        let dir = dir.to_owned();
        let source = source.map(Path::to_owned);
        interrupt::abandonable(move || Problem::load_for(&dir, source.as_deref(), &overrides))
    };
    let problem = read(overrides.clone())?;
    let is_long_decimal = |token: &str| {
        token.parse::<f64>().is_ok() && token.split_once('.').is_some_and(|(_, fraction)| fraction.len() >= 5)
    };
    let answers: Vec<String> = problem
        .examples()
        .take(20)
        .filter(|case| case.call().is_none())
        .map(|case| case.expected().excerpt())
        .collect();
    let is_stated = problem.comparison.tolerance.is_some() || problem.helpers.protocol.is_some();
    if is_stated || !answers.iter().any(|answer| answer.split_whitespace().any(is_long_decimal)) {
        return Ok((problem, None));
    }
    let compare = CompareChoices { tolerance: Some(USUAL_TOLERANCE), ..overrides.compare };
    let note = format!(
        "the answers have decimals, so those are accepted within {USUAL_TOLERANCE:e}; --tolerance changes that"
    );
    Ok((read(Overrides { compare, ..overrides.clone() })?, Some(note)))
}
