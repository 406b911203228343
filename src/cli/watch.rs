//! `rj judge --watch`.
//!
//! What changed is found by comparing the files with how they were, again and again. The system's own events would
//! save little, and some disks send none, such as network ones and Windows' under WSL.

use std::collections::{BTreeMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use super::args::Judge;
use super::console::Console;
use super::output::Output;
use super::work;
use crate::error::{Error, Result};
use crate::judge::Scope;
use crate::problem::{Builtins, Case, Problem, SHARED_FILE, Shared, locate};
use crate::results::Kind;
use crate::solver::Source;
use crate::{files, interrupt, process, text};

/// A save is often several writes, so they are given this long to settle.
const SETTLE: Duration = Duration::from_millis(60);

/// Between two looks it rests this many times as long as one took, so that a large tree does not keep a core busy.
const REST: u32 = 20;
/// If more cases than this change at once, all are judged again.
const FEW_CASES: usize = 100;

/// A file's number, its length, and the seconds and nanoseconds of its last change.
type Stamp = (u64, u64, i64, i64);
type Stamps = BTreeMap<PathBuf, Stamp>;

pub fn run(args: &Judge, builtins: Builtins, console: &Console) -> Result<u8> {
    let whole = work::scope(&args.choice, &args.running, builtins)?;
    let mut roots = roots(&whole)?;
    let reports: Vec<_> = args
        .reports
        .files
        .iter()
        .filter_map(|path| Some(files::folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
        .collect();
    let streams = [rustix::fs::fstat(std::io::stdout()), rustix::fs::fstat(std::io::stderr())];
    let own_output: Vec<u64> = streams.iter().flatten().map(|stream| stream.st_ino).collect();
    let look = |roots: &[(PathBuf, usize)]| {
        let mut stamps = survey(roots);
        stamps.retain(|path, stamp| !reports.contains(path) && !own_output.contains(&stamp.0));
        stamps
    };
    let mut known = look(&roots);
    let mut scope = whole.clone();
    let mut cause: Option<String> = None;
    loop {
        let started = SystemTime::now();
        let console = &console.for_one_screen();
        cause.take().iter().for_each(|changed| console.note(&format!("changed: {changed}")));
        Output::new(&args.reports, console).deliver(
            Kind::Judge,
            Some(args.running.place.or(args.choice.paths.first())),
            &|| work::judge(args, &scope, console),
        )?;
        interrupt::check()?;
        crate::compile::release_cache()?;
        console.note("watching for changes; Ctrl-C stops");
        // What lies elsewhere is known only now. If it was saved during the run, it is left to count as changed.
        let new = used_elsewhere(&whole, &roots);
        let started = started.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let is_older = |stamp: &Stamp| (stamp.2, stamp.3) < (started.as_secs() as i64, started.subsec_nanos().into());
        known.extend(look(&new).into_iter().filter(|(_, stamp)| is_older(stamp)));
        roots.extend(new);
        (scope, known) = loop {
            let before = Instant::now();
            if look(&roots) == known {
                rest(SETTLE.max(before.elapsed() * REST))?;
                continue;
            }
            rest(SETTLE)?;
            let now = look(&roots);
            let mut changed: Vec<&PathBuf> =
                now.keys().chain(known.keys()).filter(|path| now.get(*path) != known.get(*path)).collect();
            changed.sort();
            changed.dedup();
            if let Some(scope) = affected(&whole, &changed, console)? {
                cause = Some(text::list(changed.iter().take(3).map(|path| text::show_path(path)), ", "));
                // A report file is of the whole run.
                break (if reports.is_empty() { scope } else { whole.clone() }, now);
            }
            known = now;
        };
    }
}

/// Each folder to watch, and how deep.
fn roots(scope: &Scope) -> Result<Vec<(PathBuf, usize)>> {
    let located = locate::locate(&scope.paths, scope.problem.as_deref())?;
    let here = [PathBuf::from(".")].into_iter().filter(|_| located.is_tree && scope.paths.is_empty());
    let named = scope
        .paths
        .iter()
        .cloned()
        .chain(here)
        .map(|path| if path.is_dir() { (path, usize::MAX) } else { (files::folder_of(&path).into(), 1) });
    let problems =
        located.targets.iter().filter(|target| !target.in_tree).map(|target| (target.dir.clone(), usize::MAX));
    Ok(named.chain(problems).filter_map(|(dir, depth)| Some((dir.canonicalize().ok()?, depth))).collect())
}

fn rest(time: Duration) -> Result<()> {
    let start = Instant::now();
    while start.elapsed() < time {
        std::thread::sleep(SETTLE);
        interrupt::check()?;
    }
    Ok(())
}

/// The headers, libraries, helpers and settings that the runs so far used, and that are not watched yet.
fn used_elsewhere(scope: &Scope, roots: &[(PathBuf, usize)]) -> Vec<(PathBuf, usize)> {
    let mut paths = crate::compile::consulted();
    let targets = locate::locate(&scope.paths, scope.problem.as_deref()).map(|located| located.targets);
    for target in targets.unwrap_or_default() {
        paths.extend(target.dir.ancestors().map(|dir| dir.join(SHARED_FILE)));
    }
    paths.extend(Shared::around(Path::new("/")).into_iter().flat_map(|shared| shared.0).map(|file| file.path));
    // Installed packages are many, and are not what one edits.
    let is_installed = |path: &Path| {
        process::system_folders().iter().any(|folder| path.starts_with(folder))
            || path.ancestors().any(|above| files::is_generated(above) || above.ends_with("site-packages"))
    };
    let watched: HashSet<&Path> = roots.iter().map(|(root, _)| root.as_path()).collect();
    let whole: HashSet<&Path> = roots.iter().filter(|(_, depth)| *depth > 1).map(|(root, _)| root.as_path()).collect();
    let mut new = HashSet::new();
    for path in paths {
        // `solutions/../../a.h` lies outside the problem, whatever it starts with.
        let folder = files::folder_of(&path).canonicalize();
        let path = folder.ok().zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name));
        let is_watched = watched.contains(path.as_path()) || path.ancestors().any(|above| whole.contains(above));
        if !is_watched && !is_installed(&path) {
            new.insert(path);
        }
    }
    new.into_iter().map(|path| (path, usize::MAX)).collect()
}

fn survey(roots: &[(PathBuf, usize)]) -> Stamps {
    let mut stamps = Stamps::new();
    for (root, depth) in roots {
        let matters = |entry: &walkdir::DirEntry| {
            let is_output = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            entry.depth() == 0 || !(files::is_clutter(&files::file_name(entry.path())) || is_output)
        };
        for entry in
            walkdir::WalkDir::new(root).max_depth(*depth).follow_links(true).into_iter().filter_entry(matters).flatten()
        {
            if let Some(meta) = entry.path().metadata().ok().filter(|meta| meta.is_file()) {
                stamps.insert(entry.into_path(), (meta.ino(), meta.len(), meta.ctime(), meta.ctime_nsec()));
            }
        }
    }
    stamps
}

/// The part of the run that the changed files bear on, if any.
fn affected(whole: &Scope, changed: &[&PathBuf], console: &Console) -> Result<Option<Scope>> {
    if changed.is_empty() {
        return Ok(None);
    }
    let Ok(located) = locate::locate(&whole.paths, whole.problem.as_deref()) else { return Ok(Some(whole.clone())) };
    // Any solver may use a file that belongs to no problem, or to another one.
    let consulted = crate::compile::consulted();
    let is_shared = |path: &&PathBuf| {
        let is_used = |used: &PathBuf| used.canonicalize().is_ok_and(|used| path.starts_with(used));
        !located.targets.iter().any(|target| path.starts_with(&target.dir))
            || path.ends_with(SHARED_FILE)
            || consulted.iter().any(is_used)
    };
    if changed.iter().any(is_shared) {
        return Ok(Some(whole.clone()));
    }
    let touches =
        |target: &&locate::Target| !target.named.is_empty() || changed.iter().any(|path| path.starts_with(&target.dir));
    let mut touched: Vec<_> = located.targets.iter().filter(touches).collect();
    // Of a problem and one below it, a file belongs to the inner.
    let innermost = |path: &Path| located.targets.iter().rfind(|target| path.starts_with(&target.dir));
    touched.retain(|target| {
        !target.named.is_empty()
            || changed.iter().any(|path| innermost(path).is_some_and(|inner| inner.dir == target.dir))
    });
    let target = match touched[..] {
        [] => return Ok(None),
        [only] => only,
        _ if touched.iter().all(|target| target.named.is_empty()) => {
            return Ok(Some(Scope {
                paths: touched.iter().map(|target| target.dir.clone()).collect(),
                ..whole.clone()
            }));
        }
        _ => return Ok(Some(whole.clone())),
    };
    let mut scope = Scope {
        paths: if target.named.is_empty() { vec![target.dir.clone()] } else { target.named.clone() },
        ..whole.clone()
    };
    scope.problem = scope.problem.filter(|_| !target.named.is_empty());
    let problem = Problem::load(&target.dir, &whole.overrides);
    let stale = problem
        .as_ref()
        .map_or(true, |problem| problem.solvers.iter().any(|entry| matches!(entry.source, Source::Stale(_))));
    let in_binary = |path: &&PathBuf| {
        let is_built_in = problem.as_ref().is_ok_and(|problem| problem.builtin.is_some());
        path.extension().is_some_and(|end| end == "rs")
            && (stale || (is_built_in && path.starts_with(target.dir.join("src"))))
    };
    if changed.iter().any(in_binary) && target.dir.join("Cargo.toml").is_file() && !restart(console)? {
        return Ok(None);
    }
    let Ok((problem, entries)) = problem.and_then(|problem| {
        let entries =
            if target.named.is_empty() { problem.solvers.clone() } else { problem.solvers_at(&target.named)? };
        Ok((problem, entries))
    }) else {
        return Ok(Some(scope));
    };

    let is_changed = |path: &Option<PathBuf>| {
        path.as_ref().and_then(|path| path.canonicalize().ok()).is_some_and(|path| changed.contains(&&path))
    };
    let solvers: Vec<String> =
        entries.iter().filter(|entry| is_changed(&entry.path)).map(|entry| entry.name.clone()).collect();
    let stem = |case: &Case| case.path.as_ref().map(|path| path.with_extension(""));
    let stems: HashSet<_> = changed.iter().map(|path| Some(path.with_extension(""))).collect();
    let cases: Vec<_> = problem.cases.iter().filter(|case| stems.contains(&stem(case))).collect();
    let only_cases = cases.iter().map(|case| stem(case)).collect::<HashSet<_>>() == stems;
    if solvers.len() == changed.len() && whole.solvers.is_empty() {
        scope.solvers = solvers;
    } else if only_cases && cases.len() <= FEW_CASES && whole.cases.is_empty() {
        scope.cases = cases.iter().map(|case| case.name.to_string()).collect();
    }
    Ok(Some(scope))
}

/// Under `cargo run`, rebuilds this binary and starts it again. False if the build fails. Otherwise
/// the next run says that a rebuild is needed.
fn restart(console: &Console) -> Result<bool> {
    let (Some(cargo), Some(own)) =
        (std::env::var_os("CARGO"), std::env::args_os().next().filter(|_| work::program().len() > 1))
    else {
        return Ok(true);
    };
    let profile = files::file_name(files::folder_of(Path::new(&own)));
    let built =
        Command::new(cargo).args(["build", "--profile", if profile == "debug" { "dev" } else { &profile }]).status();
    interrupt::check()?;
    if !built.is_ok_and(|status| status.success()) {
        console.note("the build failed; watching for changes");
        return Ok(false);
    }
    process::shut_down();
    Err(Error::io("start the rebuilt rj", &Command::new(own).args(std::env::args_os().skip(1)).exec()))
}
