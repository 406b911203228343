//! `rj cover`: what do the cases miss?
//!
//! Many new inputs are put to all the solvers (`pool`, `jury`) and to mutants of the right ones. Whatever one of them
//! does that no case does is a gap (`goal`), and few of them are chosen to close all the gaps (`choose`).

mod account;
mod choose;
mod gauge;
mod goal;
mod jury;
mod kinds;
mod lab;
mod mutants;
mod plan;
mod pool;
mod probe;
mod select;
mod shortfall;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use self::account::Account;
use self::choose::{Chooser, Chosen};
use self::gauge::Gauge;
use self::goal::{Goal, Goals};
use self::jury::{Jury, is_over_a_limit};
use self::lab::Lab;
use self::mutants::Mutants;
use self::plan::Plan;
use self::pool::Pool;
use self::probe::Probe;
use self::shortfall::{Note, Shortfall};
use self::words::Words;
use super::budget::Budget;
use super::schedule::Schedule;
use super::{references, setup};
use crate::error::{Error, Result};
use crate::judge::{Mode, Referee};
use crate::problem::{COVER_GROUP, Case, Entry, Overrides, Problem};
use crate::progress::Progress;
use crate::results::{Complaints, CoverReport, Header, ReportKind};
use crate::supply::{self, Supply, USUAL_SIZE};
use crate::verdict::{Exit, Verdict};
use crate::{describe, text, units};

pub struct Options {
    /// A source that was named in place of the problem's folder.
    pub source: Option<PathBuf>,
    pub reference: Option<String>,
    pub inputs: supply::Options,
    pub overrides: Overrides,
    pub mode: Mode,
    pub seed: u64,
    pub time: Option<Duration>,
    /// How many cases may be saved, if any are to be.
    pub most_added: Option<usize>,
}

pub fn run(dir: &Path, options: &Options, progress: &dyn Progress) -> Result<CoverReport> {
    let start = Instant::now();
    let (problem, tolerance_note) = setup::load(dir, options.source.as_deref(), &options.overrides)?;
    let referee = Referee::new(problem, options.mode)?;
    let problem = &referee.problem;
    let supply = Supply::new(&referee, &options.inputs, USUAL_SIZE)?;
    progress.begin("building", 1);
    let (reference, others) = entries(problem, options)?;
    let jury = Jury::new(&referee, reference, others)?;
    let description = describe::describe(problem, describe::examples(problem), &options.inputs.constraints, USUAL_SIZE);
    let mut lab = Lab::new(&supply, jury, description.map(|description| Gauge::new(&description)).unwrap_or_default());

    let time = options.time.unwrap_or(plan::USUAL_TIME);
    let note = Note::of(&lab.jury, options.seed, time)?;
    let plan = Plan::new(time, options.seed, &lab.jury, note.read());
    let mut cases = judge_cases(&mut lab, progress)?;
    let budget = Budget::starting_now(Some(time), None);
    let (mut pool, mut shortfall) = fill_pool(&mut lab, plan, budget, progress)?;
    let mutants = Mutants::run(&lab.jury, &mut cases, &mut pool, plan, budget.share(plan::MUTANT_SHARE), progress)?;
    shortfall.mutants = mutants.untried;

    let goals = Goals::new(&lab.gauge, &pool);
    let chooser = Chooser { lab: &lab, goals: &goals, mutants: &mutants };
    let refusal = options.most_added.and_then(|_| why_not_to_add(&lab, &pool));
    let most_added = if refusal.is_some() { None } else { options.most_added };
    let (chosen, unconfirmed) = choose(&chooser, &cases, &mut pool, most_added, budget, progress)?;

    let words = Words { jury: &lab.jury, gauge: &lab.gauge, mutants: &mutants };
    let open: BTreeSet<Goal> = chosen.iter().flat_map(|chosen| chosen.gaps.iter().cloned()).collect();
    let account = Account { chooser: &chooser, words: &words, cases: &cases, pool: &pool, open: &open };
    let mut report = CoverReport {
        problem: problem.name.clone(),
        reference: lab.jury.has_reference.then(|| lab.jury.name(0).into()),
        seed: options.seed,
        source: Some(supply.maker.source()),
        cases: cases.len(),
        runs: pool.len(),
        ranges: account.ranges(),
        solvers: account.solvers(),
        redundant: account.redundant(),
        unchecked: account.unchecked(),
        notes: problem.statement_note.iter().cloned().chain(tolerance_note).collect(),
        adds: options.most_added.is_some(),
        ..CoverReport::default()
    };
    report.unchecked.extend(shortfall.in_words());
    if pool.len() < plan::FEW_INPUTS && pool.len() >= plan.small_inputs / 2 {
        let tried = text::count(pool.len(), "input");
        report.unchecked.push(format!("only {tried} fit in this time, so a rare bug can be missed; raise --for"));
    }
    if report.adds
        && problem.scheme.as_ref().is_some_and(|scheme| !scheme.shown.iter().any(|(name, _)| name == COVER_GROUP))
    {
        report.notes.push("the added cases earn no points, unless you give some to [groups.cover]".into());
    }
    if unconfirmed > 0 {
        report.unchecked.push(format!("{} did not repeat in a new process", text::count(unconfirmed, "further gap")));
    }
    let mut errors: Vec<Error> = problem.bad_cases.iter().map(|bad| bad.error.clone()).collect();
    errors.extend(refusal);
    // What was saved before an error is still reported.
    errors.extend(add(&account, &chosen, most_added.unwrap_or(0), &mut report).err());
    report.gaps.extend(account.unshown_gaps());
    if report.adds && shortfall != plan.left_out {
        errors.extend(note.write(shortfall).err());
    }

    let exit = if report.gaps.iter().all(|gap| gap.closed) { Exit::Success } else { Exit::Failed };
    report.header =
        Header::of(ReportKind::Cover, None, Complaints { errors, warnings: setup::warnings(&referee)? }, exit);
    report.elapsed_ns = units::nanos(start.elapsed());
    Ok(report)
}

/// The reference, if there is one, and the other solvers.
fn entries(problem: &Problem, options: &Options) -> Result<(Option<Entry>, Vec<Entry>)> {
    let mut others: Vec<Entry> = problem.solvers.iter().filter(|entry| entry.listed).cloned().collect();
    let real = |entry: &Entry| entry.path.as_ref().and_then(|path| path.canonicalize().ok());
    let is_same = |a: &Entry, b: &Entry| a.name == b.name || (real(a).is_some() && real(a) == real(b));
    if let Some(named) = options.source.as_deref().map(|path| problem.solver_at(path)).transpose()?
        && !others.iter().any(|entry| is_same(entry, &named))
    {
        others.push(named);
    }
    let reference = match options.reference.as_ref().or(problem.reference.as_ref()) {
        Some(name) => Some(problem.solver_called(name)?),
        None => references::lone_brute(others.iter()).cloned(),
    };
    others.retain(|entry| reference.as_ref().is_none_or(|reference| !is_same(entry, reference)));
    Ok((reference, others))
}

/// Fails unless some solver can be trusted to answer new inputs.
fn judge_cases(lab: &mut Lab, progress: &dyn Progress) -> Result<Vec<Probe>> {
    let problem = lab.problem();
    progress.begin("judging the cases", problem.cases.len());
    let failures = lab.jury.judge_cases(&|| progress.advance())?;
    crate::interrupt::check()?;
    for (case, failures) in problem.cases.iter().zip(&failures).filter(|_| lab.jury.has_reference) {
        if let Some(miss) = failures.iter().find(|miss| miss.who == 0 && !is_over_a_limit(miss.verdict)) {
            return Err(references::wrong_on(&case.name, &format!("{}: {}", miss.verdict, miss.message)));
        }
    }
    let stored = problem.cases.par_iter().zip(failures).map(|(case, failures)| lab.stored(case, failures));
    let cases = stored.collect::<Result<Vec<_>>>()?;
    lab.jury.distrust(&cases);
    if !lab.jury.has_reference && lab.jury.trusted().is_empty() {
        let why = lab.jury.left_out.iter().map(|why| format!("; {why}")).collect::<String>();
        let message = format!(
            "no solver passes the cases, so new inputs can get no answer; add one, or name it with --reference{why}"
        );
        return Err(Error::new(message).in_file(&problem.dir));
    }
    Ok(cases)
}

fn fill_pool(lab: &mut Lab, plan: Plan, budget: Budget, progress: &dyn Progress) -> Result<(Vec<Probe>, Shortfall)> {
    let supply = lab.supply;
    let schedule =
        Schedule { smallest: supply.maker.sizes().0, largest: supply.size(None, USUAL_SIZE)?, is_uniform: false };
    let mut pool = Pool::new(plan.seed, progress);
    let mut shortfall = plan.left_out;
    let count = plan.small_inputs.saturating_sub(plan.left_out.small) as u64;
    shortfall.small += pool.add_small(lab, schedule, count, budget.share(plan::SMALL_SHARE))?;
    // Only a solver that was right so far may answer a large input, and then be mutated.
    lab.jury.distrust(&pool.probes);
    shortfall.large = pool.add_patterns(lab, plan.left_out.large, budget.share(plan::LARGE_SHARE))?;
    lab.jury.distrust(&pool.probes);
    match lab.unanswered().first() {
        _ if !pool.probes.is_empty() => Ok((pool.probes, shortfall)),
        Some(miss) => Err(Error::judge(format!(
            "JE: {} gave no answer to any new input ({}: {}); check the rules that `rj infer` shows",
            lab.jury.name(miss.who),
            miss.verdict,
            miss.message
        ))),
        None => Err(supply.maker.why_nothing_is_valid()),
    }
}

/// A trusted solver that crashes on many inputs shows that they break some rule that is not known. Those that it
/// answers may break it too, and as cases they would fail right solutions.
fn why_not_to_add(lab: &Lab, pool: &[Probe]) -> Option<Error> {
    const MOST_CRASHING: f64 = 0.05;
    let crashes = lab.unanswered().iter().filter(|miss| miss.verdict == Verdict::Re).count();
    let tried = pool.len() + crashes;
    let are_rules_known = pool.iter().all(|probe| probe.assumes.is_empty());
    if are_rules_known || crashes as f64 <= MOST_CRASHING * tried as f64 {
        return None;
    }
    Some(Error::new(format!(
        "no case was saved: the trusted solver crashes on {crashes} of {tried} new inputs, so they seem to break a rule \
         that rj does not know; run `rj infer --save` and add that rule, or name a `validator` in judge.toml"
    )))
}

/// The inputs that show the gaps, and then those for variety. Also gives the number of gaps that were not confirmed.
fn choose(
    chooser: &Chooser,
    cases: &[Probe],
    pool: &mut Vec<Probe>,
    most_added: Option<usize>,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<(Vec<Chosen>, usize)> {
    progress.begin("choosing cases", 0);
    let met = cases.iter().flat_map(|case| chooser.goals.met_by(case)).collect();
    let (found, unconfirmed) = chooser.for_gaps(pool, &met)?;
    progress.begin("shrinking", found.len());
    let budget = budget.share(plan::SHRINKING_SHARE);
    let count = found.len();
    let mut chosen = Vec::new();
    for (at, one) in found.into_iter().enumerate() {
        chosen.push(chooser.shrunk(one, budget.share((2.0 / (count - at) as f64).min(1.0)))?);
        progress.advance();
    }
    // The cases of earlier runs count, or each run would add as many again.
    let earlier = cases.iter().filter(|case| case.case.is_from_cover()).count();
    let for_gaps = chosen.iter().filter(|chosen| chosen.probe.can_be_saved()).count();
    let room = most_added.unwrap_or(0).saturating_sub(earlier + for_gaps);
    let taken: Vec<&Probe> = cases.iter().chain(chosen.iter().map(|chosen| &chosen.probe)).collect();
    let varied = chooser.for_variety(pool, &taken, room)?;
    chosen.extend(varied.into_iter().map(|probe| Chosen { probe, gaps: BTreeSet::new() }));
    crate::interrupt::check().map(|()| (chosen, unconfirmed))
}

/// Names the inputs, saves the first so many that can be saved, and puts them into the report.
fn add(account: &Account, chosen: &[Chosen], most: usize, report: &mut CoverReport) -> Result<()> {
    let jury = account.words.jury;
    let problem = &jury.referee.problem;
    let reorders = jury.members.iter().any(|member| member.solver.executor.reorders());
    for one in chosen {
        crate::interrupt::check()?;
        let stem = problem.own_case_name(&format!("{COVER_GROUP}/{}", account.words.name_of(one)));
        let is_free =
            |name: &String| !report.inputs.iter().any(|known| known.name == *name) && !problem.has_case_file(name);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let name = [stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let is_saved = one.probe.can_be_saved() && report.added.len() < most;
        if is_saved {
            let mut case = Case { name: name.as_str().into(), ..one.probe.case.clone() };
            case.keep_names(reorders && case.call().is_some_and(|call| call.arguments.named));
            problem.save(&case, false)?;
            report.added.push(name.clone());
        }
        let new = account.new_case(&one.probe, name, is_saved);
        report.gaps.extend(account.gaps(one, &new)?);
        report.inputs.push(new);
    }
    Ok(())
}
