//! `rj bench`: check the solvers, then compare the speed of the correct ones. docs/ci.md has the method.

mod contest;
mod growth;
mod history;
mod pairs;
mod rebuild;
mod rows;
mod sample;
mod schedule;
mod stats;

use std::time::{Duration, Instant};

use self::contest::Contest;
use self::history::History;
use crate::error::{Error, Result};
use crate::judge::{self, Scope};
use crate::progress::Progress;
use crate::results::{BenchReport, Header, Kind};
use crate::verdict::Exit;
use crate::{process, units};

pub struct Options {
    pub baseline: Option<String>,
    pub against: Option<String>,
    pub margin: f64,
    pub sizes: Vec<usize>,
    pub budget: Duration,
    pub cold: bool,
    pub fail_inconclusive: bool,
    pub judge: judge::Options,
}

pub fn run(scope: &Scope, options: &Options, progress: &dyn Progress) -> Result<BenchReport> {
    let start = Instant::now();
    let (mut selections, mut checked) = judge::select(scope)?;
    for selection in &mut selections {
        contest::add_baseline(selection, options)?;
    }
    let prepared = judge::prepare(selections, &mut checked, progress);
    prepared.iter().try_for_each(|prepared| growth::check(&prepared.referee, &options.sizes))?;
    let mut history = History::default();
    let recall =
        |prepared| options.against.as_ref().map(|commit| history.recall(commit, prepared, progress)).transpose();
    let pasts = prepared.iter().map(recall).collect::<Result<Vec<_>>>()?;

    // Building is not part of the budget. Checking is, but it cannot take all of it.
    let built = Instant::now();
    // A shard times some of the solvers, but on all the cases.
    let shard = checked.header.shard.take();
    judge::run_prepared(&prepared, &Scope { shard: None, ..scope.clone() }, &options.judge, &mut checked, progress);
    let end = Instant::now() + options.budget.mul_f64(0.95).saturating_sub(built.elapsed()).max(options.budget / 3);
    let header = Header { kind: Kind::Bench, shard, ..checked.header };
    let mut report =
        BenchReport { header, margin: options.margin, against: options.against.clone(), ..BenchReport::default() };

    // Launchers are started anew from a thread that stays on one core, and solvers inherit that.
    process::shut_down();
    let measure = || {
        process::pin_to_one_core();
        let (mut serial, problems) = (0, prepared.len());
        for (at, ((prepared, past), checked)) in prepared.iter().zip(pasts).zip(checked.problems).enumerate() {
            let time = end.saturating_duration_since(Instant::now()) / (problems - at) as u32;
            match (Contest { prepared, options, shard, first_serial: serial, time, progress }).run(checked, past, scope)
            {
                Ok(problem) => report.problems.push(problem),
                Err(error) => report.header.add_error(error),
            }
            serial += prepared.entries.len();
        }
    };
    std::thread::scope(|scope| scope.spawn(measure).join()).map_err(|_| Error::judge("the measuring thread failed"))?;
    process::shut_down();

    if report
        .problems
        .iter()
        .any(|problem| problem.solvers.iter().any(|solver| !solver.ok) || problem.claims.iter().any(|claim| !claim.ok))
    {
        report.header.raise(Exit::Failed);
    }
    report.elapsed_ns = units::nanos(start.elapsed());
    Ok(report)
}
