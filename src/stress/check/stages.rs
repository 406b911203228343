//! Running the stages of a check.
//!
//! Most failures show in the first second of their stage. So each stage first gets a short turn, and the time that
//! is left then goes to more small inputs.

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::judge::MOST_EXAMPLES;
use crate::problem::Case;
use crate::results::{CaseResult, StageName};
use crate::stress::budget::Budget;
use crate::stress::hunt::{Found, Hunt};
use crate::stress::large::Swept;
use crate::stress::references;
use crate::stress::search::Searched;
use crate::stress::tester::{Failure, Speed, Tester, Tried};
use crate::stress::trial::Trial;
use crate::verdict::Verdict;

/// Each turn's share of the time that is left, and the most runs that it makes.
const EXAMPLES: f64 = 0.5;
const FIRST_DEBUG: (f64, u64) = (0.05, 100);
const FIRST_SMALL: (f64, u64) = (0.12, 500);
const LARGE: f64 = 0.75;
const LARGE_DEBUG: f64 = 0.5;
const MORE_DEBUG: (f64, u64) = (0.25, 1000);
/// With no answers to compare, more runs than this seldom show anything.
const MOST_UNCOMPARED: u64 = 3000;

pub struct Stages<'a> {
    pub hunt: &'a Hunt<'a>,
    pub alone: &'a Trial<'a>,
    pub sanitized: Option<&'a Trial<'a>>,
    pub budget: Budget,
}

#[derive(Default)]
pub struct Checked {
    pub examples: Vec<CaseResult>,
    /// How many examples ran under the sanitizers.
    pub debugged: u64,
    pub debug: Searched,
    pub small: Searched,
    pub large: Swept,
    pub large_debug: Swept,
}

type Turn<'a> = fn(&Stages<'a>, &mut Checked) -> Result<Option<Found<'a>>>;

impl<'a> Stages<'a> {
    /// Goes as far as the first failure.
    pub fn run(&self, checked: &mut Checked) -> Result<Option<(StageName, Found<'a>)>> {
        let turns: [(StageName, Turn<'a>); 8] = [
            (StageName::Examples, Self::examples),
            (StageName::Debug, Self::debug_examples),
            (StageName::Debug, |checker, checked| checker.debug(checked, FIRST_DEBUG)),
            (StageName::Small, |checker, checked| checker.small(checked, FIRST_SMALL)),
            (StageName::Large, Self::large),
            (StageName::Large, Self::large_debug),
            (StageName::Debug, |checker, checked| checker.debug(checked, MORE_DEBUG)),
            (StageName::Small, |checker, checked| checker.small(checked, (1.0, u64::MAX))),
        ];
        for (stage, turn) in turns {
            self.hunt.progress.begin(&format!("checking: {}", stage.word()), 1000);
            if let Some(found) = turn(self, checked)? {
                return Ok(Some((stage, found)));
            }
            crate::interrupt::check()?;
        }
        self.hunt.check_that_it_looked(&checked.small).map(|()| None)
    }

    fn examples(&self, checked: &mut Checked) -> Result<Option<Found<'a>>> {
        let trial = self.hunt.trial;
        checked.small.time_outs = references::try_on_examples(trial)?;
        let budget = self.budget.share(EXAMPLES);
        let judge =
            |case: &Case| trial.referee.judge_one(&trial.solver, case, trial.conditions(&trial.solver, Speed::Careful));
        for cases in trial.referee.problem.cases.chunks(2 * rayon::current_num_threads()) {
            for (case, result) in cases.iter().zip(cases.par_iter().map(judge).collect::<Result<Vec<_>>>()?) {
                checked.examples.push(result.clone());
                match result.verdict {
                    Verdict::Ac | Verdict::Skip => {}
                    Verdict::Je => {
                        return Err(Error::judge(format!(
                            "JE on {}: {}",
                            case.name,
                            result.message.unwrap_or_default()
                        )));
                    }
                    _ => {
                        return Ok(Some(Found {
                            failure: Failure { case: case.clone(), result, size: 0 },
                            trial,
                            origin: None,
                        }));
                    }
                }
            }
            if !budget.has_time() {
                break;
            }
        }
        Ok(None)
    }

    fn debug_examples(&self, checked: &mut Checked) -> Result<Option<Found<'a>>> {
        let Some(trial) = self.sanitized else { return Ok(None) };
        let budget = self.budget.share(FIRST_DEBUG.0);
        let cases = trial.referee.problem.cases.iter().enumerate();
        for (_, case) in cases.take_while(|(at, _)| *at < MOST_EXAMPLES || budget.has_time()) {
            checked.debugged += 1;
            if let Tried::Failed(failure) = trial.try_one(case, Speed::Careful)? {
                return Ok(Some(Found { failure: *failure, trial, origin: None }));
            }
        }
        Ok(None)
    }

    fn debug(&self, checked: &mut Checked, (share, runs): (f64, u64)) -> Result<Option<Found<'a>>> {
        let Some(trial) = self.sanitized else { return Ok(None) };
        self.hunt.search(trial, self.budget.share(share).with_runs(runs)).run(&mut checked.debug)?;
        Ok(Found::in_search(&mut checked.debug, trial))
    }

    fn small(&self, checked: &mut Checked, (share, runs): (f64, u64)) -> Result<Option<Found<'a>>> {
        let trial = self.hunt.trial;
        let helpers = &trial.referee.problem.helpers;
        let sees_answers = !trial.references.is_empty() || helpers.interactor.is_some() || !helpers.checkers.is_empty();
        let runs = if sees_answers { runs } else { runs.min(MOST_UNCOMPARED) };
        self.hunt.search(trial, self.budget.share(share).with_runs(runs)).run(&mut checked.small)?;
        Ok(Found::in_search(&mut checked.small, trial))
    }

    fn large(&self, checked: &mut Checked) -> Result<Option<Found<'a>>> {
        let trial = self.hunt.trial;
        checked.large = self.hunt.sweep(trial, self.alone, self.budget.share(LARGE), &checked.small)?;
        Ok(Found::in_sweep(&mut checked.large, trial, self.alone))
    }

    /// An overflow needs no answer to be seen, so this works where no reference can finish.
    fn large_debug(&self, checked: &mut Checked) -> Result<Option<Found<'a>>> {
        let Some(trial) = self.sanitized else { return Ok(None) };
        checked.large_debug = self.hunt.sweep(trial, trial, self.budget.share(LARGE_DEBUG), &checked.debug)?;
        Ok(Found::in_sweep(&mut checked.large_debug, trial, trial))
    }
}
