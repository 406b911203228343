//! `rj bench`: check the solvers, then compare the speed of the correct ones. docs/ci.md has the method.

mod against;
mod claims;
mod contest;
mod fingerprint;
mod growth;
mod history;
mod lineup;
mod pairs;
mod rebuild;
mod remembering;
mod rows;
mod sample;
mod schedule;
mod standalone;
mod stats;
mod versions;

use std::time::{Duration, Instant};

use self::against::Checkouts;
use self::contest::{Contest, Rivals};
use crate::error::{Error, Result};
use crate::judge::{self, Prepared, Scope, Selected};
use crate::progress::Progress;
use crate::results::{BenchReport, Header, ReportKind};
use crate::verdict::Exit;
use crate::{process, units};

pub struct Options {
    pub baseline: Option<String>,
    pub against: Option<String>,
    pub history: Option<String>,
    pub margin: f64,
    pub sizes: Vec<usize>,
    pub inputs: crate::supply::Options,
    pub budget: Duration,
    pub cold: bool,
    pub fail_inconclusive: bool,
    pub judge: judge::Options,
}

pub fn run(scope: &Scope, options: &Options, progress: &dyn Progress) -> Result<BenchReport> {
    let start = Instant::now();
    let Selected { mut selections, mut complaints, shard, .. } = judge::select(scope)?;
    for selection in &mut selections {
        contest::add_baseline(selection, options)?;
    }
    let prepared = judge::prepare(selections, &mut complaints, progress);
    prepared.iter().try_for_each(|prepared| growth::check(&prepared.referee, options))?;
    let mut checkouts = Checkouts::default();
    let recall = |prepared| match (&options.against, &options.history) {
        (Some(commit), _) => checkouts.recall(commit, prepared, progress).map(Rivals::OldCommit),
        (_, Some(range)) => history::recall(range, prepared, progress).map(Rivals::History),
        _ => Ok(Rivals::EachOther),
    };
    let rivals = prepared.iter().map(recall).collect::<Result<Vec<_>>>()?;

    // Building is not part of the budget. Checking is, but it cannot take all of it.
    let built = Instant::now();
    // A shard times some of the solvers, but on all the cases.
    let (checked, exit) =
        judge::check(&prepared, &Scope { shard: None, ..scope.clone() }, &options.judge, &mut complaints, progress);
    // A gate's check is mostly of solvers that have not changed, and must not leave the others unproven.
    let checking = if options.against.is_some() { Duration::ZERO } else { built.elapsed() };
    let end = Instant::now() + options.budget.mul_f64(0.95).saturating_sub(checking).max(options.budget / 3);

    // Launchers are started anew from a thread that stays on one core, and solvers inherit that.
    process::shut_down();
    let mut problems = Vec::new();
    let measure = || {
        process::pin_to_one_core();
        let mut serial = 0;
        let needs_time = |(prepared, rivals): (&Prepared, &Rivals)| match rivals {
            Rivals::OldCommit(old) => old.has_changes() || !prepared.referee.problem.claims.is_empty(),
            _ => true,
        };
        let needs_time: Vec<bool> = prepared.iter().zip(&rivals).map(needs_time).collect();
        for (at, ((prepared, rivals), checked)) in prepared.iter().zip(rivals).zip(checked).enumerate() {
            let sharers = needs_time[at..].iter().filter(|needs| **needs).count().max(1);
            let time = end.saturating_duration_since(Instant::now()) / sharers as u32;
            let contest = Contest { prepared, options, shard, first_serial: serial, time, progress };
            match contest.run(checked, rivals, scope) {
                Ok(problem) => problems.push(problem),
                Err(error) => complaints.errors.push(error),
            }
            serial += prepared.entries.len();
        }
    };
    std::thread::scope(|scope| scope.spawn(measure).join()).map_err(|_| Error::judge("the measuring thread failed"))?;
    process::shut_down();

    let all_well = problems
        .iter()
        .all(|problem| problem.solvers.iter().all(|solver| solver.ok) && problem.claims.iter().all(|claim| claim.ok));
    Ok(BenchReport {
        header: Header::of(ReportKind::Bench, shard, complaints, if all_well { exit } else { exit.max(Exit::Failed) }),
        elapsed_ns: units::nanos(start.elapsed()),
        margin: options.margin,
        against: options.against.clone(),
        range: options.history.clone(),
        problems,
    })
}
