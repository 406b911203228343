//! All of a problem's solvers: whose answer to a new input is trusted, and who fails on it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::probe::{Authority, Miss, Probe};
use crate::error::{Error, Result};
use crate::judge::{Referee, Tripwire};
use crate::problem::{Case, Entry};
use crate::results::CaseResult;
use crate::solver::{self, Conditions, Isolation, Sessions, Solver};
use crate::stress::references;
use crate::stress::trial::PATIENCE;
use crate::verdict::Verdict;

/// A solver that has gone over a limit on so many new inputs gets no more. Each such run costs the whole limit.
const MOST_TIME_OUTS: usize = 2;
/// A case on which its own solver takes more of the time limit than this would fail on a busy machine.
const SAFE_SHARE: f64 = 0.8;

pub struct Jury<'a> {
    pub referee: &'a Referee,
    /// The reference comes first, if there is one.
    pub members: Vec<Member>,
    pub has_reference: bool,
    /// Why each of the other solvers takes no part.
    pub left_out: Vec<String>,
}

pub struct Member {
    pub entry: Entry,
    pub solver: Solver,
    /// Whether it is meant to be right, and has not been seen to fail.
    pub is_trusted: bool,
    sessions: Sessions,
    time_outs: AtomicUsize,
    tripwire: OnceLock<Option<Tripwire>>,
}

/// How an input is put to the jury.
#[derive(Clone, Copy)]
pub struct Hearing<'a> {
    /// Whether each run gets a new process.
    pub is_careful: bool,
    /// Whether the trusted solvers may answer where the reference is too slow, and all have the whole time limit.
    pub is_large: bool,
    /// These run even after many time-outs.
    pub summoned: &'a [usize],
    /// Whether the solvers run that are neither summoned nor needed for the answer.
    pub hears_all: bool,
}

pub enum Heard {
    Answered {
        case: Case,
        authority: Authority,
        failures: Vec<Miss>,
    },
    /// Those that were asked gave no answer.
    Failed(Vec<Miss>),
}

pub fn is_over_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole)
}

/// None if the solver passed, or if nothing can tell.
pub fn miss(who: usize, result: CaseResult) -> Result<Option<Miss>> {
    let message = result.message.unwrap_or_default().into_string();
    match result.verdict {
        Verdict::Ac | Verdict::Skip => Ok(None),
        Verdict::Je => Err(Error::judge(format!("JE: {message}"))),
        verdict => Ok(Some(Miss { who, verdict, message })),
    }
}

impl Member {
    fn conditions(&self, is_careful: bool) -> Conditions<'_> {
        self.sessions.with(if is_careful { Isolation::Process } else { self.solver.executor.quickest() })
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_outs.load(Relaxed) >= MOST_TIME_OUTS
    }
}

impl<'a> Jury<'a> {
    pub fn new(referee: &'a Referee, reference: Option<Entry>, others: Vec<Entry>) -> Result<Self> {
        let has_reference = reference.is_some();
        let first = reference.map(|entry| references::build(referee, &entry, false).map(|solver| (entry, Ok(solver))));
        let build = |entry: Entry| solver::build(&entry.source, &referee.recipe()).map(|solver| (entry, solver));
        let rest: Vec<_> = others.into_par_iter().with_max_len(1).map(build).collect::<Result<_>>()?;
        let mut jury = Self { referee, members: Vec::new(), has_reference, left_out: Vec::new() };
        for (entry, solver) in first.transpose()?.into_iter().chain(rest) {
            match solver {
                Ok(solver) => jury.members.push(Member {
                    is_trusted: entry.expect.is_default() && entry.demands.is_empty(),
                    entry,
                    solver,
                    sessions: Sessions::default(),
                    time_outs: AtomicUsize::new(0),
                    tripwire: OnceLock::new(),
                }),
                Err(fail) if fail.verdict == Verdict::Ce => {
                    jury.left_out.push(format!("{} was not run, since it does not compile", entry.name))
                }
                Err(fail) => jury.left_out.push(format!("{} was not run: {}", entry.name, fail.message)),
            }
        }
        Ok(jury)
    }

    pub fn name(&self, member: usize) -> &str {
        &self.members[member].entry.name
    }

    pub fn trusted(&self) -> Vec<usize> {
        (0..self.members.len()).filter(|&at| self.members[at].is_trusted).collect()
    }

    /// A solver that is wrong once has no more say. A slow one may still be right.
    pub fn distrust(&mut self, probes: &[Probe]) {
        let failures = probes.iter().filter(|probe| probe.has_answer()).flat_map(|probe| &probe.failures);
        for failure in failures.filter(|failure| !is_over_a_limit(failure.verdict)) {
            self.members[failure.who].is_trusted = false;
        }
    }

    /// Gives the solvers that may answer a new start, for inputs of another size.
    pub fn forgive_time_outs(&self) {
        self.speakers().for_each(|member| member.time_outs.store(0, Relaxed));
    }

    pub fn can_still_answer(&self) -> bool {
        self.speakers().any(|member| !member.is_out_of_time())
    }

    fn speakers(&self) -> impl Iterator<Item = &Member> {
        let reference = self.members.first().filter(|_| self.has_reference);
        reference.into_iter().chain(self.members.iter().filter(|member| member.is_trusted))
    }

    /// Who fails on each of the problem's own cases, as `rj judge` would have it.
    pub fn judge_cases(&self, advance: &(dyn Fn() + Sync)) -> Result<Vec<Vec<Miss>>> {
        let judge = |case: &Case| {
            let mut failures = Vec::new();
            for (at, member) in self.members.iter().enumerate().filter(|(_, member)| !member.is_out_of_time()) {
                let isolation = member.solver.executor.isolation_needed(Isolation::Reload);
                let result = self.referee.judge_one(&member.solver, case, member.sessions.with(isolation))?;
                failures.extend(self.noted(at, result)?);
            }
            advance();
            Ok(failures)
        };
        let all = self.referee.problem.cases.par_iter().map(judge).collect();
        self.members.iter().for_each(|member| member.time_outs.store(0, Relaxed));
        all
    }

    fn noted(&self, member: usize, result: CaseResult) -> Result<Option<Miss>> {
        self.members[member].time_outs.fetch_add(usize::from(result.verdict == Verdict::Tle), Relaxed);
        miss(member, result)
    }

    pub fn hear(&self, input: &Case, hearing: Hearing) -> Result<Heard> {
        let mut failures = Vec::new();
        if self.has_reference && !(hearing.is_large && self.members[0].is_out_of_time()) {
            match self.ask(0, input, hearing)? {
                Ok(case) => {
                    let failures = self.judge_others(0, &case, &[], hearing)?;
                    return Ok(Heard::Answered { case, authority: Authority::Reference, failures });
                }
                Err(failure) if hearing.is_large && is_over_a_limit(failure.verdict) => failures.push(failure),
                Err(failure) => return Ok(Heard::Failed(vec![failure])),
            }
        }
        self.vote(input, hearing, failures)
    }

    /// Tries the answer of each trusted solver in turn, until most of them agree with one.
    fn vote(&self, input: &Case, hearing: Hearing, mut silent: Vec<Miss>) -> Result<Heard> {
        let mut voters = self.trusted();
        voters.retain(|&at| {
            let is_reference = self.has_reference && at == 0;
            let is_too_slow = hearing.is_large && self.members[at].is_out_of_time();
            !is_reference && !is_too_slow
        });
        let mut disputed = None;
        let mut outvoted: Vec<usize> = Vec::new();
        for &speaker in &voters {
            if outvoted.contains(&speaker) {
                continue;
            }
            let case = match self.ask(speaker, input, hearing)? {
                Ok(case) => case,
                Err(failure) => {
                    silent.push(failure);
                    continue;
                }
            };
            let failures = self.judge_others(speaker, &case, &voters, hearing)?;
            let verdict_of =
                |voter: usize| failures.iter().find(|failure| failure.who == voter).map(|failure| failure.verdict);
            let agreeing: Vec<usize> = voters.iter().copied().filter(|&voter| verdict_of(voter).is_none()).collect();
            let against = voters.iter().filter(|&&voter| verdict_of(voter) == Some(Verdict::Wa)).count();
            if agreeing.len() > against {
                return Ok(Heard::Answered { case, authority: Authority::Vote(agreeing), failures });
            }
            outvoted.extend(agreeing);
            disputed.get_or_insert(Heard::Answered { case, authority: Authority::Disputed(speaker), failures });
        }
        Ok(disputed.unwrap_or(Heard::Failed(silent)))
    }

    /// The input with this solver's answer.
    fn ask(&self, speaker: usize, input: &Case, hearing: Hearing) -> Result<Result<Case, Miss>> {
        let member = &self.members[speaker];
        let limit = member.solver.program.command.limits.time.mul_f64(SAFE_SHARE);
        let solver = member.solver.hurried(if hearing.is_large { limit } else { limit.min(PATIENCE) });
        let conditions = member.conditions(hearing.is_careful);
        let helpers = &self.referee.problem.helpers;
        // An interactor needs no answer to rule. A checker may reject the very answer that it is given.
        let (case, result) = if helpers.interactor.is_some() || helpers.passes.is_some() {
            (Some(input.clone()), self.referee.judge_one(&solver, input, conditions)?)
        } else {
            match self.referee.answer_one(&solver, input, conditions)? {
                (Some(case), _) if !helpers.checkers.is_empty() => {
                    let result = self.referee.judge_one(&solver, &case, conditions)?;
                    (Some(case), result)
                }
                answered => answered,
            }
        };
        let verdict = result.verdict;
        let failure = if hearing.is_large { self.noted(speaker, result)? } else { miss(speaker, result)? };
        Ok(match (case, failure) {
            (_, Some(failure)) => Err(failure),
            (Some(case), None) => Ok(case),
            (None, None) => Err(Miss { who: speaker, verdict, message: "it gave no answer".into() }),
        })
    }

    /// Those that fail on the speaker's answer. The `voters` run in any case.
    pub fn judge_others(&self, speaker: usize, case: &Case, voters: &[usize], hearing: Hearing) -> Result<Vec<Miss>> {
        let mut failures = Vec::new();
        for (at, member) in self.members.iter().enumerate() {
            let is_needed = voters.contains(&at) || hearing.summoned.contains(&at);
            let is_reference = self.has_reference && at == 0;
            if at != speaker && !is_reference && (is_needed || (hearing.hears_all && !member.is_out_of_time())) {
                let result = self.referee.judge_one(&member.solver, case, member.conditions(hearing.is_careful))?;
                failures.extend(self.noted(at, result)?);
            }
        }
        Ok(failures)
    }

    /// Why this answer cannot be trusted after all, if it cannot: its solver overflows, or answers differently each time.
    pub fn doubt(&self, speaker: usize, case: &Case) -> Result<Option<Miss>> {
        let member = &self.members[speaker];
        let build = || Tripwire::new(self.referee, &member.entry.source, &member.solver);
        let tripped =
            member.tripwire.get_or_init(build).as_ref().and_then(|tripwire| tripwire.finding(self.referee, case));
        match tripped {
            Some(result) => miss(speaker, result),
            None => miss(speaker, self.referee.judge_one(&member.solver, case, member.conditions(true))?),
        }
    }
}
