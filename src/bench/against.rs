//! `--against`: the solvers as they were at another commit, and which of them have changed.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::versions::{self, Lack, Tree};
use super::{rebuild, standalone};
use crate::error::{Error, Result};
use crate::files;
use crate::git::{Checkout, Repository};
use crate::judge::Prepared;
use crate::problem::Entry;
use crate::progress::Progress;
use crate::solver::{Solver, Source};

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
    /// Both are made of the same things, so timing them could only show noise.
    Unchanged,
    /// The commit has no such solver.
    New,
    /// Why it cannot be compared.
    Unknown(String),
}

impl OldCommit {
    pub fn has_changes(&self) -> bool {
        self.solvers.iter().any(|versions| !matches!(versions, Versions::Unchanged))
    }
}

/// The commit's files and what is ignored today, once for each repository.
#[derive(Default)]
pub struct Checkouts(HashMap<PathBuf, (Checkout, Vec<PathBuf>)>);

impl Checkouts {
    pub fn recall(&mut self, commit: &str, prepared: &Prepared, progress: &dyn Progress) -> Result<OldCommit> {
        let problem = &prepared.referee.problem;
        let repository = Repository::around(&problem.dir)?;
        let (checkout, ignored) = match self.0.entry(repository.top.clone()) {
            Occupied(known) => known.into_mut(),
            Vacant(place) => {
                place.insert((repository.check_out(&repository.commit_or_merge_base(commit)?)?, repository.ignored()?))
            }
        };
        let then = Tree::new(&repository, prepared, ignored, Some(checkout));
        let now = Tree::new(&repository, prepared, ignored, None);
        progress.begin("building that commit", prepared.entries.len());
        let each = prepared.entries.iter().zip(&prepared.solvers).inspect(|_| progress.advance());
        let solvers = each.map(|(entry, today)| match today {
            Ok(today) => both_versions(entry, today, &then, &now),
            Err(_) => Ok(Versions::New),
        });
        let solvers = solvers.collect::<Result<_>>()?;

        let old_names = standalone::names_in(&then.problem_dir().join("solutions"));
        let kept: Vec<PathBuf> =
            problem.solvers.iter().filter_map(|entry| then.place_of(entry.path.as_ref()?)).collect();
        let mut removed = removed_files(prepared, &then.problem_dir(), &kept);
        removed.retain(|file| !old_names.iter().any(|name| *file == format!("{}.rs", name.replace('-', "_"))));
        let is_kept = |name: &String| {
            problem.solvers.iter().any(|entry| entry.name == *name)
                || kept
                    .iter()
                    .any(|path| path.extension() == Some(OsStr::new("rs")) && standalone::name_of(path) == *name)
        };
        removed.extend(old_names.into_iter().filter(|name| !is_kept(name)));
        Ok(OldCommit { solvers, removed })
    }
}

/// Both are built in the same way, since the way alone can move a time past the margin.
fn both_versions(entry: &Entry, today: &Solver, then: &Tree, now: &Tree) -> Result<Versions> {
    let is_registered = matches!(entry.source, Source::Registered { .. });
    let mut old = then.build_alone(entry)?;
    let is_hosted = is_registered
        && !matches!(old, Err(Lack::Absent | Lack::Other(_)))
        && (rebuild::settings(&then.problem_dir()) != rebuild::settings(&now.problem_dir())
            || versions::needs_host(now, entry)?);
    if is_hosted {
        old = then.build_hosted(entry)?;
    }
    let old = match old {
        Ok(old) => old,
        Err(Lack::Absent) => return Ok(Versions::New),
        Err(Lack::DoesNotBuild(_)) => {
            return Ok(Versions::Unknown("its version at that commit no longer builds".into()));
        }
        Err(Lack::Other(why)) => return Ok(Versions::Unknown(why)),
    };
    let new = match (is_registered, is_hosted) {
        (false, _) => Ok(today.clone()),
        (true, false) => now.build_alone(entry)?,
        (true, true) => now.build_hosted(entry)?,
    };
    match new {
        Ok(new) if then.fingerprint(&old) != now.fingerprint(&new) => {
            Ok(Versions::Both { old: old.into(), new: new.into() })
        }
        Ok(new) => Ok(match now.ingredients(&new).prebuilt.first() {
            Some(library) => Versions::Unknown(format!(
                "it is linked with {}, which git ignores, so its version at that commit is not known",
                library.display()
            )),
            None => Versions::Unchanged,
        }),
        Err(Lack::DoesNotBuild(why)) => Err(Error::new(format!("the working tree does not build:\n{why}"))),
        Err(Lack::Other(why)) => Ok(Versions::Unknown(why)),
        Err(Lack::Absent) => Ok(Versions::Unknown("not registered in the working tree".into())),
    }
}

fn removed_files(prepared: &Prepared, old_dir: &Path, kept: &[PathBuf]) -> Vec<String> {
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
    old.filter(|file| is_solver(&file.path) && is_gone(&file.path) && !kept.contains(&file.path))
        .map(|file| file.name)
        .collect()
}
