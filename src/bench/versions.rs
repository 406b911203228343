//! A solver as it is in some tree of the repository, built with today's settings.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::rebuild;
use super::standalone::{self, Standalone};
use crate::compile::Recipe;
use crate::error::Result;
use crate::files;
use crate::git::Repository;
use crate::judge::Prepared;
use crate::problem::Entry;
use crate::solver::{self, Solver, Source};
use crate::verdict::{Fail, Verdict};

/// Why a tree has no version of a solver to time.
#[derive(Clone)]
pub enum Lack {
    Absent,
    DoesNotBuild(String),
    Other(String),
}

pub type Version = Result<Result<Solver, Lack>>;

impl From<Fail> for Lack {
    fn from(Fail { verdict, message }: Fail) -> Self {
        if verdict == Verdict::Ce { Self::DoesNotBuild(message) } else { Self::Other(message) }
    }
}

/// The working tree, or a commit that is checked out elsewhere.
pub struct Tree<'a> {
    repository: &'a Repository,
    prepared: &'a Prepared,
    top: &'a Path,
    /// Its whole project, built.
    host: OnceCell<Result<PathBuf, Lack>>,
}

impl<'a> Tree<'a> {
    pub fn new(repository: &'a Repository, prepared: &'a Prepared, top: &'a Path) -> Self {
        Self { repository, prepared, top, host: OnceCell::new() }
    }

    /// Where a file of the working tree would be in this one.
    fn place_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.top.join(self.repository.inside(path)?))
    }

    pub fn problem_dir(&self) -> PathBuf {
        self.place_of(&self.prepared.referee.problem.dir).unwrap_or_default()
    }

    /// The quick way, in which a registered solver is built without its project.
    pub fn build_alone(&self, entry: &Entry) -> Version {
        let Some(today) = &entry.path else {
            return Ok(Err(Lack::Other("part of rj itself, and so not in that commit".into())));
        };
        let Some(path) = self.place_of(today).filter(|path| path.exists()) else { return Ok(Err(Lack::Absent)) };
        let built = match &entry.source {
            Source::Path { choices, .. } => {
                // Headers and graders that the flags name must be this tree's too.
                let recipe = Recipe { problem_dir: &self.problem_dir(), ..self.prepared.recipe() };
                solver::build(&Source::Path { path, choices: choices.clone() }, &recipe)?
            }
            _ if !standalone::names_in(files::folder_of(&path)).contains(&entry.name) => return Ok(Err(Lack::Absent)),
            _ => Standalone::of(&path)?.build(&self.prepared.recipe())?,
        };
        Ok(built.map_err(Lack::from))
    }

    /// A registered solver in the binary of its project.
    pub fn build_hosted(&self, entry: &Entry) -> Version {
        let Source::Registered { problem, name, .. } = &entry.source else { return self.build_alone(entry) };
        if self.host.get().is_none() {
            let _ = self
                .host
                .set(rebuild::host(self.repository, self.top, &self.problem_dir(), problem)?.map_err(Lack::from));
        }
        let host = match self.host.get().cloned().unwrap_or(Err(Lack::Absent)) {
            Ok(host) => Some(host),
            Err(lack) => return Ok(Err(lack)),
        };
        let source = Source::Registered { problem, name: name.clone(), host };
        Ok(solver::build(&source, &self.prepared.recipe())?.map_err(Lack::from))
    }
}

/// Whether today's version of a solver needs its whole project, and so every other version is given that too.
pub fn needs_host(today: &Tree, entry: &Entry) -> Result<bool> {
    Ok(matches!(entry.source, Source::Registered { .. })
        && matches!(today.build_alone(entry)?, Err(Lack::DoesNotBuild(_))))
}
