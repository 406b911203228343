//! `--history`: each solver at each commit that changed it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::lineup::{Contestant, Costs, Lineup};
use super::schedule::Finding;
use super::standalone::Standalone;
use super::stats::Question;
use super::versions::{self, Lack, Tree};
use super::{Options, rows};
use crate::error::{Error, Result};
use crate::git::{Commit, Repository};
use crate::judge::Prepared;
use crate::problem::{CONFIG_FILE, Entry, SHARED_FILE};
use crate::progress::Progress;
use crate::results::{BenchedSolver, CommitTime, Outcome};
use crate::solver::{Isolation, Sessions, Solver, Source};
use crate::verdict::Verdict;

/// More versions than this could not be timed in any time that someone would wait.
const MOST_VERSIONS: usize = 200;

/// One solver's versions, oldest first. The first is the one that the range starts from.
pub struct Timeline(Vec<(Commit, Checked)>);

/// A correct version with the times of its check, or why it is passed over.
type Checked = Result<(Solver, Costs), String>;

/// One timeline for each of today's solvers.
pub fn recall(range: &str, prepared: &Prepared, progress: &dyn Progress) -> Result<Vec<Timeline>> {
    let repository = Repository::around(&prepared.referee.problem.dir)?;
    let changes = commits_of_each_solver(range, &repository, prepared)?;
    progress.begin("building each commit", changes.iter().map(Vec::len).sum());
    let ignored = repository.ignored()?;
    let now = Tree::new(&repository, prepared, &ignored, None);
    let mut fingerprints = HashMap::new();
    let mut checked = HashMap::new();
    for commit in changes.iter().flatten() {
        let changed: Vec<usize> =
            (0..changes.len()).filter(|&at| changes[at].iter().any(|change| change.id == commit.id)).collect();
        if checked.contains_key(&(changed[0], &commit.id)) {
            continue;
        }
        let checkout = repository.check_out(commit)?;
        let tree = Tree::new(&repository, prepared, &ignored, Some(&checkout));
        for at in changed {
            let entry = &prepared.entries[at];
            let version = match tree.build_alone(entry)? {
                Err(Lack::Absent) => Err(Lack::Absent),
                _ if versions::needs_host(&now, entry)? => tree.build_hosted(entry)?,
                alone => alone,
            };
            fingerprints.insert((at, &commit.id), version.as_ref().ok().map(|solver| tree.fingerprint(solver)));
            checked.insert((at, &commit.id), check(prepared, version)?);
            progress.advance();
        }
    }
    let timeline = |(at, commits): (usize, &Vec<Commit>)| {
        // A commit may touch a file of the settings, or move one, and leave the solver as it was.
        let mut commits: Vec<&Commit> = commits.iter().collect();
        commits.dedup_by(|later, earlier| {
            let fingerprint = &fingerprints[&(at, &later.id)];
            fingerprint.is_some() && *fingerprint == fingerprints[&(at, &earlier.id)]
        });
        if commits.len() == 1 {
            commits.clear();
        }
        Timeline(commits.into_iter().map(|commit| (commit.clone(), checked[&(at, &commit.id)].clone())).collect())
    };
    Ok(changes.iter().enumerate().map(timeline).collect())
}

/// For each solver, the start of the range and then the commits that may have changed it. Empty if there are none.
fn commits_of_each_solver(range: &str, repository: &Repository, prepared: &Prepared) -> Result<Vec<Vec<Commit>>> {
    let Some((from, to)) = range.split_once("..").filter(|(from, to)| !from.is_empty() && !to.starts_with('.')) else {
        return Err(Error::new(format!(
            "`{range}` is not a range of commits; write it as A..B, such as HEAD~20..HEAD"
        )));
    };
    let from = repository.commit(from)?;
    let to = repository.commit(if to.is_empty() { "HEAD" } else { to })?;
    let renames = repository.renames_since(&from)?;
    let problem_dir = repository.inside(&prepared.referee.problem.dir).unwrap_or_default();
    let settings: Vec<PathBuf> =
        problem_dir.ancestors().map(|dir| dir.join(SHARED_FILE)).chain([problem_dir.join(CONFIG_FILE)]).collect();
    let mut changes = Vec::new();
    for (entry, today) in prepared.entries.iter().zip(&prepared.solvers) {
        let paths: Vec<PathBuf> =
            files_of(entry, today.as_ref().ok())?.iter().filter_map(|file| repository.inside(file)).collect();
        if paths.is_empty() {
            changes.push(Vec::new());
            continue;
        }
        let earlier_names: Vec<PathBuf> = paths.iter().flat_map(|path| renames.earlier_names(path)).collect();
        changes.push(repository.changes(&from, &to, &[paths, earlier_names, settings.clone()].concat())?);
    }
    let count: usize = changes.iter().map(Vec::len).sum();
    if count > MOST_VERSIONS {
        let advice = "shorten it, or pick one with --solver";
        return Err(Error::new(format!(
            "`{range}` has {count} versions of the solvers, and the limit is {MOST_VERSIONS}; {advice}"
        )));
    }
    for commits in changes.iter_mut().filter(|commits| !commits.is_empty()) {
        commits.insert(0, from.clone());
    }
    Ok(changes)
}

/// The files that today's build of a solver is made from.
fn files_of(entry: &Entry, today: Option<&Solver>) -> Result<Vec<PathBuf>> {
    Ok(match (&entry.path, &entry.source) {
        (None, _) => Vec::new(),
        (Some(path), Source::Path { .. }) => {
            today.into_iter().flat_map(|solver| &solver.program.made_of.paths).chain([path]).cloned().collect()
        }
        (Some(path), _) => Standalone::of(path)?.files,
    })
}

fn check(prepared: &Prepared, version: Result<Solver, Lack>) -> Result<Checked> {
    let solver = match version {
        Ok(solver) => solver,
        Err(Lack::Absent) => return Ok(Err("is not there".into())),
        Err(Lack::DoesNotBuild(_)) => return Ok(Err("does not build".into())),
        Err(Lack::Other(why)) => return Ok(Err(why)),
    };
    let sessions = Sessions::default();
    let mut results = Vec::new();
    let mut failure = None;
    let conditions = sessions.with(solver.executor.isolation_needed(Isolation::Reload));
    prepared.referee.judge(&solver, &prepared.chosen_cases().collect::<Vec<_>>(), conditions, &mut |_, result| {
        failure = (result.verdict != Verdict::Ac).then(|| format!("gets {} on {}", result.verdict, result.name));
        results.push(result);
        failure.is_none()
    })?;
    Ok(failure.map_or(Ok((solver, Costs::of(&results))), Err))
}

/// How a correct version takes part.
pub struct Entered {
    place: usize,
    /// Its pairings with the newest correct version, and with the one before it.
    with_newest: usize,
    with_previous: Option<usize>,
}

impl Timeline {
    pub fn enter<'a>(
        &self,
        lineup: &mut Lineup<'a>,
        prepared: &'a Prepared,
        options: &Options,
    ) -> Vec<Option<Entered>> {
        let add = |(_, checked): &(Commit, Checked)| {
            let (solver, costs) = checked.as_ref().ok()?;
            lineup.contestants.push(Contestant::new(solver, costs.clone(), options.cold));
            Some(lineup.contestants.len() - 1)
        };
        let places: Vec<Option<usize>> = self.0.iter().map(add).collect();
        let newest = places.iter().copied().flatten().last();
        let mut previous = None;
        let mut pair = |subject, baseline, gate| {
            lineup.pair(subject, baseline, prepared.chosen_cases(), Question::within(options.margin, gate))
        };
        let enter = |place: Option<usize>| {
            let place = place?;
            // Blaming a commit takes the same proof as failing a gate.
            let with_previous = previous.replace(place).map(|previous| pair(place, previous, true));
            Some(Entered { place, with_newest: pair(place, newest?, false), with_previous })
        };
        places.into_iter().map(enter).collect()
    }

    pub fn fill(
        &self,
        row: &mut BenchedSolver,
        entered: &[Option<Entered>],
        lineup: &Lineup,
        findings: &[Finding],
        options: &Options,
    ) {
        let mut is_open = false;
        let time = |((commit, checked), entered): (&(Commit, Checked), &Option<Entered>)| {
            let named =
                CommitTime { commit: commit.id.clone(), subject: commit.subject.clone(), ..CommitTime::default() };
            let failure = entered.as_ref().and_then(|entered| lineup.contestants[entered.place].failure.as_ref());
            let (Some(entered), None) = (entered, failure) else {
                let message =
                    checked.as_ref().err().cloned().or(failure.map(|why| format!("failed while it was timed: {why}")));
                return CommitTime { outcome: Outcome::Failed, message, ..named };
            };
            let pairing = &lineup.pairings[entered.with_newest];
            let [ratio, ratio_low, ratio_high] = if pairing.subject == pairing.baseline {
                [Some(1.0); 3]
            } else {
                findings[entered.with_newest].ratios()
            };
            let step = entered.with_previous.map(|at| &findings[at]);
            is_open |= step.is_some_and(|step| step.open);
            let (outcome, step) = step.map_or((Outcome::Baseline, None), |step| (step.outcome, step.ratios()[0]));
            CommitTime { time_ns: rows::time_of(pairing, 0), ratio, ratio_low, ratio_high, outcome, step, ..named }
        };
        let mut times = self.0.iter().zip(entered).map(time);
        row.history_start = times.next();
        row.history = Some(times.collect());
        if is_open && options.fail_inconclusive {
            row.ok = false;
            row.message = Some("a commit is inconclusive; raise --for".into());
        }
    }
}
