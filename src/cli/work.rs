//! `judge`, `check`, `cover`, `bench` and `stress`: from arguments to a report.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use super::args;
use super::console::Console;
use super::flags::{Choice, Inputs, Running, Subject};
use crate::error::{Context, Error, Result};
use crate::judge::{self, Scope};
use crate::problem::{Builtins, locate};
use crate::report::Detail;
use crate::results::Report;
use crate::{bench, interrupt, process, stress};

/// Sets up what all work with solvers needs: the pool, and the handling of Ctrl-C and Ctrl-Z.
pub fn begin(running: &Running) -> Result<()> {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        interrupt::catch();
        process::suspend_together();
    });
    start_pool(running)
}

/// This must come before a problem is loaded.
pub fn start_pool(running: &Running) -> Result<()> {
    static STARTED: OnceLock<Result<()>> = OnceLock::new();
    let started = STARTED.get_or_init(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(running.jobs.unwrap_or(0)).build_global();
        pool.map_err(|cause| Error::judge(format!("cannot start threads: {cause}; lower -j")))
    });
    started.clone()
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// Under `cargo run`, the paths of Cargo and of this binary. Cargo names the binary by a relative path.
pub fn under_cargo() -> Option<(PathBuf, PathBuf)> {
    let cargo = PathBuf::from(std::env::var_os("CARGO")?);
    let binary = PathBuf::from(std::env::args_os().next()?);
    binary.starts_with("target").then_some((cargo, binary))
}

/// How the user starts this program.
pub fn program() -> Vec<String> {
    let command = if under_cargo().is_some() { "cargo run --" } else { "rj" };
    command.split(' ').map(String::from).collect()
}

pub fn scope(choice: &Choice, running: &Running, builtins: Builtins) -> Result<Scope> {
    begin(running)?;
    let Choice { paths, solvers, cases, strict, shard, .. } = choice.clone();
    let is_one_folder = matches!(&paths[..], [only] if only.is_dir()) && running.place.problem.is_none();
    let problem = running.place.folder(paths.first()).map(Path::to_owned);
    Ok(Scope {
        paths: if is_one_folder && problem.is_some() { Vec::new() } else { paths },
        problem,
        solvers,
        cases,
        overrides: running.overrides(builtins),
        mode: running.mode(false, false),
        strict,
        shard,
    })
}

fn judge_options(choice: &Choice, running: &Running) -> judge::Options {
    judge::Options { fail_fast: choice.fail_fast, program: program(), flags: running.repeated() }
}

pub fn judge(args: &args::Judge, scope: &Scope, console: &Console) -> Result<Report> {
    let mode = args.running.mode(args.debug, console.view.detail == Detail::Verbose);
    let mut options = judge_options(&args.choice, &args.running);
    options.flags.extend(args.debug.then(|| "--debug".into()));
    judge::run(&Scope { mode, ..scope.clone() }, &options, console).map(Report::Judge)
}

pub fn bench(args: &args::Bench, builtins: Builtins, console: &Console) -> Result<Report> {
    args.inputs.need("--sizes", !args.sizes.is_empty())?;
    let mut sizes = args.sizes.clone();
    sizes.sort_unstable();
    sizes.dedup();
    let options = bench::Options {
        baseline: args.baseline.clone(),
        against: args.against.clone(),
        history: args.history.clone(),
        margin: args.margin,
        sizes,
        inputs: args.inputs.options(),
        budget: args.time,
        cold: args.cold,
        fail_inconclusive: args.fail_inconclusive,
        judge: judge_options(&args.choice, &args.running),
    };
    bench::run(&scope(&args.choice, &args.running, builtins)?, &options, console).map(Report::Bench)
}

/// The problem's folder, and what a search in it is told.
fn search(
    subject: &Subject,
    inputs: &Inputs,
    running: &Running,
    builtins: Builtins,
) -> Result<(PathBuf, stress::Options)> {
    begin(running)?;
    let file = Some(Path::new(&subject.solver)).filter(|path| path.is_file());
    let options = stress::Options {
        solver: subject.solver.clone(),
        references: (!subject.no_reference).then(|| [&subject.references[..], &subject.reference].concat()),
        inputs: inputs.options(),
        overrides: running.overrides(builtins),
        mode: running.mode(false, false),
        seed: subject.seed.unwrap_or_else(random_seed),
        time: None,
    };
    let (dir, _) = locate::of_solver(&subject.solver, running.place.folder(file.as_ref()))?;
    Ok((dir, options))
}

pub fn check(args: &args::Check, builtins: Builtins, console: &Console) -> Result<Report> {
    let (dir, options) = search(&args.subject, &args.inputs, &args.running, builtins)?;
    stress::check::run(&dir, &stress::Options { time: args.time, ..options }, console)
        .map(|report| Report::Check(report.into()))
}

pub fn cover(args: &args::Cover, builtins: Builtins, console: &Console) -> Result<Report> {
    begin(&args.running)?;
    if let Some(path) = &args.path {
        path.metadata().for_file("open it", path)?;
    }
    let source = args.path.clone().filter(|path| !path.is_dir());
    let folder = args.running.place.folder(args.path.as_ref()).or(args.path.as_deref().filter(|path| path.is_dir()));
    let dir = locate::workplace_for(source.as_deref(), folder)?;
    let options = stress::cover::Options {
        source,
        reference: args.reference.clone(),
        inputs: args.inputs.options(),
        overrides: args.running.overrides(builtins),
        mode: args.running.mode(false, false),
        seed: args.seed.unwrap_or_else(random_seed),
        time: args.time,
        most_added: args.add.then_some(args.max),
    };
    stress::cover::run(&dir, &options, console).map(|report| Report::Cover(report.into()))
}

pub fn stress(args: &args::Stress, builtins: Builtins, console: &Console) -> Result<Report> {
    let (dir, options) = search(&args.subject, &args.inputs, &args.running, builtins)?;
    let options = stress::Options { time: args.time, mode: args.running.mode(args.debug, false), ..options };
    let args::Stress { runs, size, slow, plain, save, .. } = *args;
    let choices = stress::command::Choices { runs, size, slow, plain, save };
    stress::command::run(&dir, &options, &choices, console).map(|report| Report::Stress(report.into()))
}
