//! Mutants: right solvers with one small slip. One that passes every case, and fails on a valid input, shows a gap.
//!
//! Most that pass the cases are in fact right, so only a mutant with such an input is ever shown.

use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;

use super::jury::{Jury, is_over_a_limit};
use super::plan::{self, Plan};
use super::probe::{Miss, Probe};
use crate::decode;
use crate::error::Result;
use crate::judge::Referee;
use crate::language::Mutation;
use crate::problem::Case;
use crate::progress::Progress;
use crate::rng::Rng;
use crate::solver::{self, Isolation, Sessions, Solver};
use crate::stress::budget::Budget;
use crate::verdict::Verdict;

/// A mutant that has failed on so many new inputs gets no more. That leaves enough to choose from.
const ENOUGH_KILLS: usize = 12;
/// A narrower integer gets so many large inputs too.
const LARGE_INPUTS: usize = 3;
/// Many mutants never end. One that takes this long on a small input is taken for such.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Mutant {
    /// The right solver's place in the jury.
    pub of: usize,
    pub mutation: Mutation,
    /// The line as it is in the right solver.
    pub line: String,
    pub solver: Solver,
}

#[derive(Default)]
pub struct Mutants {
    /// Those that were built and run. A probe names one by its place here.
    pub all: Vec<Mutant>,
    pub untried: usize,
}

struct Planned<'a> {
    of: usize,
    mutation: Mutation,
    source: &'a str,
}

/// The places of the stored cases and of the new inputs on which one mutant fails.
#[derive(Default)]
struct Kills {
    cases: Vec<(usize, Miss)>,
    pool: Vec<(usize, Miss)>,
}

impl Mutant {
    /// The failure on this case, if there is one. `who` is left for the caller to set.
    pub fn try_on(
        &self,
        referee: &Referee,
        probe: &Probe,
        sessions: &Sessions,
        is_careful: bool,
    ) -> Result<Option<Miss>> {
        let solver = if probe.is_small() { &self.solver.hurried(PATIENCE) } else { &self.solver };
        let isolation = if is_careful { Isolation::Process } else { solver.executor.quickest() };
        let case: &Case = &probe.case;
        let result = referee.judge_one(solver, case, sessions.with(isolation))?;
        let message = result.message.unwrap_or_default().into_string();
        let has_failed = !matches!(result.verdict, Verdict::Ac | Verdict::Skip | Verdict::Je);
        Ok(has_failed.then_some(Miss { who: 0, verdict: result.verdict, message }))
    }

    fn kills(&self, referee: &Referee, cases: &[Probe], pool: &[Probe], budget: Budget) -> Result<Option<Kills>> {
        let sessions = Sessions::default();
        let mut kills = Kills::default();
        // Every small case gets its turn, so that those which add nothing can be told.
        for (at, case) in cases.iter().enumerate().filter(|(_, case)| case.is_small()) {
            let Some(miss) = self.try_on(referee, case, &sessions, false)? else { continue };
            let is_slow = is_over_a_limit(miss.verdict);
            kills.cases.push((at, miss));
            if is_slow || kills.cases.len() >= ENOUGH_KILLS {
                break;
            }
        }
        if !kills.cases.is_empty() {
            return Ok(Some(kills));
        }
        let usable = || pool.iter().enumerate().filter(|(_, probe)| probe.can_be_saved());
        let small = usable().filter(|(_, probe)| probe.is_small()).take(plan::inputs_for_a_mutant(&self.solver));
        let is_patterned = |(_, probe): &(usize, &Probe)| !probe.is_small() && probe.pattern.is_some();
        let large = usable().filter(is_patterned).take(if self.mutation.is_narrowing { LARGE_INPUTS } else { 0 });
        for (at, probe) in small.chain(large) {
            if !budget.has_time() {
                return Ok(None);
            }
            match self.try_on(referee, probe, &sessions, false)? {
                // It may be merely slow, and then no case would be sure to reject it.
                Some(miss) if is_over_a_limit(miss.verdict) => break,
                Some(miss) => kills.pool.push((at, miss)),
                None => {}
            }
            if kills.pool.len() >= ENOUGH_KILLS {
                break;
            }
        }
        // The large cases are costly, and matter only now that the mutant is known to be wrong.
        for (at, case) in cases.iter().enumerate().filter(|(_, case)| !case.is_small() && !kills.pool.is_empty()) {
            if !budget.has_time() {
                return Ok(None);
            }
            if let Some(miss) = self.try_on(referee, case, &sessions, false)? {
                return Ok(Some(Kills { cases: vec![(at, miss)], pool: Vec::new() }));
            }
        }
        Ok(Some(kills))
    }
}

impl Mutants {
    /// Makes as many as the plan has room for, and notes in each probe which of them fail on it.
    pub fn run(
        jury: &Jury,
        cases: &mut [Probe],
        pool: &mut [Probe],
        plan: Plan,
        budget: Budget,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let sources = sources(jury)?;
        let planned = planned(jury, &sources, plan);
        progress.begin("trying mutants", planned.len());
        let count = planned.len();
        let attempt = |(number, planned): (usize, Planned)| {
            progress.advance();
            let Some(mutant) = build(jury, planned)? else { return Ok(Some((number, None))) };
            Ok(mutant.kills(jury.referee, cases, pool, budget)?.map(|kills| (number, Some((mutant, kills)))))
        };
        let in_time = planned
            .into_iter()
            .take(count.saturating_sub(plan.left_out.mutants))
            .enumerate()
            .take_while(|_| budget.has_time())
            .par_bridge();
        let mut tried: Vec<_> = in_time.map(attempt).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        tried.sort_by_key(|(number, _)| *number);
        // One that was stopped half way ends the list, so that those left out are always the last.
        let whole = tried.iter().zip(0..).take_while(|((number, _), place)| number == place).count();
        tried.truncate(whole);
        let mut mutants = Self { all: Vec::new(), untried: count - tried.len() };
        for (mutant, kills) in tried.into_iter().filter_map(|(_, built)| built) {
            let who = mutants.all.len();
            kills.cases.into_iter().for_each(|(at, miss)| cases[at].kills.push(Miss { who, ..miss }));
            kills.pool.into_iter().for_each(|(at, miss)| pool[at].kills.push(Miss { who, ..miss }));
            mutants.all.push(mutant);
        }
        crate::interrupt::check().map(|()| mutants)
    }
}

/// The text of each right solver that is one file. The quickest to build comes first.
fn sources(jury: &Jury) -> Result<Vec<(usize, String)>> {
    let mut all = Vec::new();
    for at in jury.trusted() {
        let path = jury.members[at].entry.path.as_deref().filter(|path: &&Path| path.is_file());
        if let Some(path) = path.filter(|path| jury.referee.problem.languages.for_file(path).is_some()) {
            all.push((at, decode::read_source(path)?));
        }
    }
    all.sort_by_key(|(at, _)| {
        let costs = jury.members[*at].solver.program.usual_costs();
        (costs.run > costs.build / 10, costs.build)
    });
    Ok(all)
}

fn planned<'a>(jury: &Jury, sources: &'a [(usize, String)], plan: Plan) -> Vec<Planned<'a>> {
    let mut planned = Vec::new();
    let mut time_left = plan.time_for_mutants();
    for (of, source) in sources {
        let member = &jury.members[*of];
        let language = member.entry.path.as_deref().and_then(|path| jury.referee.problem.languages.for_file(path));
        let Some(driver) = language.and_then(|language| language.driver) else { continue };
        let mut mutations = driver.mutations(source);
        Rng::new(plan.seed).shuffle(&mut mutations);
        for mutation in mutations {
            let Some(left) = time_left.checked_sub(plan::cost_of_a_mutant(&member.solver)) else { return planned };
            time_left = left;
            planned.push(Planned { of: *of, mutation, source });
        }
    }
    planned
}

/// None if it does not compile.
fn build(jury: &Jury, Planned { of, mutation, source }: Planned) -> Result<Option<Mutant>> {
    let entry = &jury.members[of].entry;
    let Some(path) = &entry.path else { return Ok(None) };
    let built = solver::build_edited(&entry.source, path, mutation.applied_to(source), &jury.referee.recipe())?;
    let line = source.lines().nth(mutation.line - 1).unwrap_or_default().trim().to_owned();
    Ok(built.ok().map(|solver| Mutant { of, mutation, line, solver }))
}
