//! Which part of a run has to be judged again, after some files have changed.

use std::collections::HashSet;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cli::console::Console;
use crate::cli::work;
use crate::error::{Error, Result};
use crate::judge::Scope;
use crate::problem::locate::{self, Target};
use crate::problem::{Entry, Problem, SHARED_FILE};
use crate::solver::Source;
use crate::{files, interrupt, process};

/// If more cases than this change at once, all are judged again.
const FEW_CASES: usize = 100;

/// None if the change bears on nothing.
pub fn scope(whole: &Scope, changed: &[PathBuf], console: &Console) -> Result<Option<Scope>> {
    if changed.is_empty() {
        return Ok(None);
    }
    let Ok(located) = locate::locate(&whole.paths, whole.problem.as_deref()) else { return Ok(Some(whole.clone())) };
    let targets = located.targets;
    let consulted = crate::compile::consulted();
    if changed.iter().any(|path| is_shared(path, &targets, &consulted)) {
        return Ok(Some(whole.clone()));
    }
    // Of a problem and one below it, a file belongs to the inner.
    let folder_of = |path: &PathBuf| Some(&targets.iter().rfind(|target| path.starts_with(&target.dir))?.dir);
    let changed_folders: HashSet<&PathBuf> = changed.iter().filter_map(folder_of).collect();
    let touched: Vec<&Target> =
        targets.iter().filter(|target| !target.named.is_empty() || changed_folders.contains(&target.dir)).collect();
    match touched[..] {
        [] => Ok(None),
        [only] => within(only, whole, changed, console),
        _ if touched.iter().all(|target| target.named.is_empty()) => {
            Ok(Some(Scope { paths: touched.iter().map(|target| target.dir.clone()).collect(), ..whole.clone() }))
        }
        _ => Ok(Some(whole.clone())),
    }
}

/// Any solver may use a file that belongs to no problem, or that some build has read.
fn is_shared(path: &Path, targets: &[Target], consulted: &[PathBuf]) -> bool {
    let is_in_a_problem = targets.iter().any(|target| path.starts_with(&target.dir));
    let is_consulted = || consulted.iter().any(|used| used.canonicalize().is_ok_and(|used| path.starts_with(used)));
    !is_in_a_problem || path.ends_with(SHARED_FILE) || is_consulted()
}

/// In one problem: only the changed solvers, or only the changed cases, or else all of it.
fn within(target: &Target, whole: &Scope, changed: &[PathBuf], console: &Console) -> Result<Option<Scope>> {
    let mut scope = if target.named.is_empty() {
        Scope { paths: vec![target.dir.clone()], problem: None, ..whole.clone() }
    } else {
        Scope { paths: target.named.clone(), ..whole.clone() }
    };
    let problem = Problem::load(&target.dir, &whole.overrides).ok();
    if needs_new_binary(&target.dir, problem.as_deref(), changed) && !restart(console)? {
        return Ok(None);
    }
    // The run itself will report what cannot be read.
    let Some(problem) = problem else { return Ok(Some(scope)) };
    let entries = if target.named.is_empty() { Ok(problem.solvers.clone()) } else { problem.solvers_at(&target.named) };
    let Ok(entries) = entries else { return Ok(Some(scope)) };

    if whole.solvers.is_empty()
        && let Some(solvers) = only_solvers(&entries, changed)
    {
        scope.solvers = solvers;
    } else if whole.cases.is_empty()
        && let Some(cases) = only_cases(&problem, changed)
    {
        scope.cases = cases;
    }
    Ok(Some(scope))
}

/// The names of the changed solvers, if nothing else has changed.
fn only_solvers(entries: &[Entry], changed: &[PathBuf]) -> Option<Vec<String>> {
    let is_changed = |path: &PathBuf| path.canonicalize().is_ok_and(|real| changed.contains(&real));
    let solvers = entries.iter().filter(|entry| entry.path.as_ref().is_some_and(is_changed));
    let names: Vec<String> = solvers.map(|entry| entry.name.clone()).collect();
    (names.len() == changed.len()).then_some(names)
}

/// The names of the changed cases, if they are few and nothing else has changed.
fn only_cases(problem: &Problem, changed: &[PathBuf]) -> Option<Vec<String>> {
    // An input and its answer differ only in their extensions.
    let stems: HashSet<PathBuf> = changed.iter().map(|path| path.with_extension("")).collect();
    let mut stems_of_cases = HashSet::new();
    let mut names = Vec::new();
    for case in &problem.cases {
        let Some(stem) = case.path.as_ref().map(|path| path.with_extension("")) else { continue };
        if stems.contains(&stem) {
            stems_of_cases.insert(stem);
            names.push(case.name.to_string());
        }
    }
    (stems_of_cases == stems && names.len() <= FEW_CASES).then_some(names)
}

/// Whether code has changed that is compiled into this binary, as registered solvers are.
fn needs_new_binary(dir: &Path, problem: Option<&Problem>, changed: &[PathBuf]) -> bool {
    let is_stale = |entry: &Entry| matches!(entry.source, Source::Stale(_));
    let has_stale_solver = problem.is_none_or(|problem| problem.solvers.iter().any(is_stale));
    let is_builtin = problem.is_some_and(|problem| problem.builtin.is_some());
    let is_in_binary = |path: &PathBuf| {
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        is_rust && (has_stale_solver || (is_builtin && path.starts_with(dir.join("src"))))
    };
    changed.iter().any(is_in_binary) && dir.join("Cargo.toml").is_file()
}

/// Under `cargo run`, rebuilds this binary and starts it again. False if the build fails. Otherwise
/// the next run says that a rebuild is needed.
fn restart(console: &Console) -> Result<bool> {
    let Some((cargo, binary)) = work::under_cargo() else { return Ok(true) };
    let folder = files::file_name(files::folder_of(&binary));
    let profile = if folder == "debug" { "dev" } else { &folder };
    let built = Command::new(cargo).args(["build", "--profile", profile]).status();
    interrupt::check()?;
    if !built.is_ok_and(|status| status.success()) {
        console.note("the build failed; watching for changes");
        return Ok(false);
    }
    process::shut_down();
    Err(Error::io("start the rebuilt rj", &Command::new(binary).args(std::env::args_os().skip(1)).exec()))
}
