//! `--against`: the solvers as they were at another commit, built with today's settings.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::git::{export, git, line};
use super::rebuild;
use crate::compile::Recipe;
use crate::error::{Error, Result};
use crate::files;
use crate::judge::Prepared;
use crate::problem::Entry;
use crate::progress::Progress;
use crate::solver::{self, Solver, Source};
use crate::verdict::Verdict;

pub struct OldCommit {
    /// In the order of today's solvers.
    pub solvers: Vec<Versions>,
    pub removed: Vec<String>,
}

pub enum Versions {
    Both {
        old: Box<Solver>,
        new: Box<Solver>,
    },
    /// Why there is nothing to compare with.
    OnlyNew(String),
}

/// The commit's files, once for each repository.
#[derive(Default)]
pub struct History(HashMap<PathBuf, TempDir>);

impl History {
    pub fn recall(&mut self, commit: &str, prepared: &Prepared, progress: &dyn Progress) -> Result<OldCommit> {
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
        let recall = |entry: &Entry, today: &Solver| -> Result<Versions> {
            let build = |source: Source| solver::build(&source, &prepared.recipe());
            let absent = |why: &str| Ok(Versions::OnlyNew(why.into()));
            let (old, new) = match (&entry.source, &hosts) {
                (Source::Path { path, choices }, _) => match then(path).filter(|old| old.exists()) {
                    Some(path) => {
                        // Headers and graders that the flags name must be that commit's too.
                        let recipe = Recipe { problem_dir: &old_dir, ..prepared.recipe() };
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
                (Ok(old), Ok(new)) => Versions::Both { old: old.into(), new: new.into() },
                (Err(fail), _) | (_, Err(fail)) if fail.verdict == Verdict::Ce => {
                    Versions::OnlyNew("its version at that commit no longer builds".into())
                }
                (Err(fail), _) | (_, Err(fail)) => Versions::OnlyNew(fail.message),
            })
        };
        let each = prepared.entries.iter().zip(&prepared.solvers).inspect(|_| progress.advance());
        let solvers = each
            .map(|(entry, today)| {
                today.as_ref().map_or(Ok(Versions::OnlyNew(String::new())), |today| recall(entry, today))
            })
            .collect::<Result<_>>()?;

        let old_names = hosts.and_then(Result::ok).map(|hosts| hosts.old_names).unwrap_or_default();
        let mut removed = removed_files(prepared, &old_dir);
        removed.retain(|file| !old_names.iter().any(|name| *file == format!("{}.rs", name.replace('-', "_"))));
        removed.extend(old_names.into_iter().filter(|name| !problem.solvers.iter().any(|entry| entry.name == *name)));
        Ok(OldCommit { solvers, removed })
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
