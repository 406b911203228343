//! `--against`: the solvers as they were at another commit, built with today's settings.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::rebuild;
use crate::error::{Context, Error, Result};
use crate::files;
use crate::judge::Prepared;
use crate::problem::Entry;
use crate::progress::Progress;
use crate::solver::{self, Solver, Source};
use crate::verdict::Verdict;

pub struct Past {
    /// In the order of today's solvers.
    pub solvers: Vec<Then>,
    pub removed: Vec<String>,
}

pub enum Then {
    Built {
        old: Box<Solver>,
        new: Box<Solver>,
    },
    /// Why there is nothing to compare with.
    Absent(String),
}

/// Runs git in `dir`. The inner error is git's own complaint.
pub fn git(dir: &Path, args: &[&str], index: Option<&Path>) -> Result<Result<Vec<u8>, String>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(dir).args(args).envs(index.map(|index| ("GIT_INDEX_FILE", index))).stdin(Stdio::null());
    let output = command.output().map_err(|cause| Error::io("run git, which --against needs", &cause))?;
    crate::interrupt::check()?;
    Ok(if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    })
}

fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end_matches('\n').to_owned()
}

/// The commit's files, once for each repository.
#[derive(Default)]
pub struct History(HashMap<PathBuf, TempDir>);

impl History {
    pub fn recall(&mut self, commit: &str, prepared: &Prepared, progress: &dyn Progress) -> Result<Past> {
        let problem = &prepared.referee.problem;
        let outside = |why| Error::new(format!("--against needs a git repository ({why})")).in_file(&problem.dir);
        let top = PathBuf::from(line(git(&problem.dir, &["rev-parse", "--show-toplevel"], None)?.map_err(outside)?));
        if !self.0.contains_key(&top) {
            self.0.insert(top.clone(), export(&top, commit)?);
        }
        let old_top = self.0[&top].path().join("tree");
        let then = |path: &Path| Some(old_top.join(path.canonicalize().ok()?.strip_prefix(&top).ok()?));
        let old_dir = then(&problem.dir).unwrap_or_default();

        let registered = prepared.entries.iter().find_map(|entry| match entry.source {
            Source::Registered { problem, .. } if entry.path.is_some() => Some(problem),
            _ => None,
        });
        progress.begin("building that commit", prepared.entries.len());
        let hosts = registered.map(|id| rebuild::hosts(&top, &old_top, &problem.dir, id)).transpose()?;
        let recall = |entry: &Entry, today: &Solver| -> Result<Then> {
            let build = |source: Source| solver::build(&source, &problem.recipe());
            let absent = |why: &str| Ok(Then::Absent(why.into()));
            let (old, new) = match (&entry.source, &hosts) {
                (Source::Path { path, choices }, _) => match then(path).filter(|old| old.exists()) {
                    Some(path) => {
                        // Headers and graders that the flags name must be that commit's too.
                        let recipe = solver::Recipe { problem_dir: &old_dir, ..problem.recipe() };
                        (solver::build(&Source::Path { path, choices: choices.clone() }, &recipe)?, Ok(today.clone()))
                    }
                    None => return absent("new since that commit"),
                },
                (Source::Registered { problem, name, .. }, Some(Ok(hosts))) if hosts.old_names.contains(name) => {
                    let within = |host: &PathBuf| {
                        build(Source::Registered { problem, name: name.clone(), host: Some(host.clone()) })
                    };
                    (within(&hosts.old)?, within(&hosts.new)?)
                }
                (_, Some(Ok(_))) => return absent("new since that commit"),
                (_, Some(Err(why))) => return absent(why),
                (_, None) => return absent("part of rj itself, and so not in that commit"),
            };
            Ok(match (old, new) {
                (Ok(old), Ok(new)) => Then::Built { old: old.into(), new: new.into() },
                (Err(fail), _) | (_, Err(fail)) if fail.verdict == Verdict::Ce => {
                    Then::Absent("its version at that commit no longer builds".into())
                }
                (Err(fail), _) | (_, Err(fail)) => Then::Absent(fail.message),
            })
        };
        let each = prepared.entries.iter().zip(&prepared.solvers).inspect(|_| progress.advance());
        let solvers = each
            .map(|(entry, today)| today.as_ref().map_or(Ok(Then::Absent(String::new())), |today| recall(entry, today)))
            .collect::<Result<_>>()?;

        let old_names = hosts.and_then(Result::ok).map(|hosts| hosts.old_names).unwrap_or_default();
        let mut removed = removed_files(prepared, &old_dir);
        removed.retain(|file| !old_names.iter().any(|name| *file == format!("{}.rs", name.replace('-', "_"))));
        removed.extend(old_names.into_iter().filter(|name| !problem.solvers.iter().any(|entry| entry.name == *name)));
        Ok(Past { solvers, removed })
    }
}

fn removed_files(prepared: &Prepared, old_dir: &Path) -> Vec<String> {
    let problem = &prepared.referee.problem;
    let (folder, depth) = [("solutions", usize::MAX), ("submissions", 2)]
        .into_iter()
        .find(|(name, _)| old_dir.join(name).is_dir())
        .unwrap_or(("", 1));
    let old = files::sorted(&old_dir.join(folder), depth).unwrap_or_default().into_iter();
    let is_solver = |path: &Path| {
        (problem.languages.for_file(path).is_some() || files::is_executable(path))
            && path.file_name() != Some(OsStr::new("mod.rs"))
    };
    let is_gone = |path: &Path| path.strip_prefix(old_dir).is_ok_and(|relative| !problem.dir.join(relative).exists());
    old.filter(|file| is_solver(&file.path) && is_gone(&file.path)).map(|file| file.name).collect()
}

/// Checks the commit out through an index of its own, so the user's is not touched.
fn export(top: &Path, commit: &str) -> Result<TempDir> {
    let Ok(id) =
        git(top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{commit}^{{commit}}")], None)?
    else {
        let shallow =
            git(top, &["rev-parse", "--is-shallow-repository"], None)?.is_ok_and(|answer| line(answer) == "true");
        return Err(Error::new(match shallow {
            true => format!(
                "this shallow clone has no commit `{commit}`; run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
            ),
            false => format!("git knows no commit `{commit}`; check the name, or `git fetch` it"),
        }));
    };
    let dir = TempDir::with_prefix("rj-").for_judge("make a temporary folder")?;
    let (index, prefix) = (dir.path().join("index"), format!("--prefix={}/tree/", dir.path().display()));
    for args in [&["read-tree", &line(id)][..], &["checkout-index", "--all", &prefix]] {
        let args = [&["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"], args].concat();
        git(top, &args, Some(&index))?
            .map_err(|why| Error::judge(format!("git cannot check out `{commit}`: {why}")))?;
    }
    Ok(dir)
}
