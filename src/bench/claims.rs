//! The claims of `judge.toml`: which of them a run measures, and why another could not be.

use super::lineup::Lineup;
use super::stats::Question;
use crate::error::{Error, Result};
use crate::judge::{Prepared, Scope};
use crate::problem::{self, CONFIG_FILE, Claim};
use crate::results::JudgedSolver;
use crate::verdict::Verdict;

pub struct Entered<'a> {
    pub index: usize,
    pub claim: &'a Claim,
    /// Its pairing, or why it has none.
    pairing: Result<usize, String>,
}

impl Entered<'_> {
    /// Its pairing, unless one of its solvers failed on the way.
    pub fn pairing(&self, lineup: &Lineup) -> Result<usize, String> {
        let at = self.pairing.clone()?;
        let sides = [lineup.pairings[at].subject, lineup.pairings[at].baseline];
        let failed = [&self.claim.solver, &self.claim.faster_than]
            .into_iter()
            .zip(sides)
            .find(|(_, side)| lineup.contestants[*side].failure.is_some());
        failed.map_or(Ok(at), |(name, _)| Err(format!("{name} failed while it was timed")))
    }
}

/// A claim is about whole groups and both its solvers, so filters that cut into it leave it out.
pub fn enter<'a>(
    (index, claim): (usize, &'a Claim),
    lineup: &mut Lineup<'a>,
    prepared: &'a Prepared,
    checked: &[JudgedSolver],
    scope: &Scope,
) -> Result<Option<Entered<'a>>> {
    let problem = &prepared.referee.problem;
    let names: Vec<&str> = problem.cases.iter().map(|case| &*case.name).collect();
    let picked =
        claim.cases.as_ref().map_or_else(|| vec![true; names.len()], |pattern| problem::matches(pattern, &names));
    let cases: Vec<usize> = (0..names.len()).filter(|&at| picked[at]).collect();
    if cases.is_empty() {
        let pattern = claim.cases.as_deref().unwrap_or_default();
        let message = format!("no case matches `{pattern}`, which a claim names; correct its `cases`");
        return Err(Error::new(message).in_file(&problem.dir.join(CONFIG_FILE)));
    }
    let is_run = |at: &usize| prepared.cases.binary_search(at).is_ok();
    let positions =
        [&claim.solver, &claim.faster_than].map(|name| prepared.entries.iter().position(|entry| entry.name == *name));
    let is_filtered = !scope.solvers.is_empty() || scope.paths.iter().any(|path| path.is_file());
    if (!scope.cases.is_empty() && !cases.iter().all(is_run)) || (is_filtered && positions.contains(&None)) {
        return Ok(None);
    }
    let place = |name: &str, position: Option<usize>| {
        let at = position.ok_or(format!("{name} is not one of the solvers that run by default"))?;
        lineup.places[at].ok_or_else(|| match checked[at].verdict {
            Verdict::Skip => format!("{name} was skipped"),
            Verdict::Ac => format!("{name} was not checked"),
            verdict => format!("{name} gets {verdict}"),
        })
    };
    let sides =
        place(&claim.solver, positions[0]).and_then(|subject| Ok((subject, place(&claim.faster_than, positions[1])?)));
    let cases = cases.into_iter().filter(is_run).map(|at| &problem.cases[at]);
    let pairing = sides.map(|(subject, other)| lineup.pair(subject, other, cases, Question::at_least(claim.by)));
    Ok(Some(Entered { index, claim, pairing }))
}
