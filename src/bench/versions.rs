//! A solver as it is in some tree of the repository, built wholly from that tree.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::fingerprint::Ingredients;
use super::rebuild;
use super::standalone::{self, Standalone};
use crate::compile::{Built, Choices, Recipe, Relocation};
use crate::error::Result;
use crate::files;
use crate::git::{Checkout, Commit, Renames, Repository};
use crate::judge::Prepared;
use crate::problem::{BuildSettings, Entry};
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
    /// Leads from the working tree to this one.
    relocation: Relocation,
    /// None for the working tree.
    commit: Option<&'a Commit>,
    /// What git ignores in the working tree.
    ignored: &'a [PathBuf],
    /// Asked for only if a file is missing.
    renames: OnceCell<Option<Renames>>,
    /// Its whole project, built.
    host: OnceCell<Result<PathBuf, Lack>>,
}

impl<'a> Tree<'a> {
    pub fn new(
        repository: &'a Repository,
        prepared: &'a Prepared,
        ignored: &'a [PathBuf],
        checkout: Option<&'a Checkout>,
    ) -> Self {
        let top = checkout.map_or(&repository.top, |checkout| &checkout.top);
        Self {
            repository,
            prepared,
            relocation: Relocation { from: repository.top.clone(), to: top.clone() },
            commit: checkout.map(|checkout| &checkout.commit),
            ignored,
            renames: OnceCell::new(),
            host: OnceCell::new(),
        }
    }

    fn top(&self) -> &Path {
        &self.relocation.to
    }

    fn renames(&self) -> Option<&Renames> {
        self.renames.get_or_init(|| self.repository.renames_since(self.commit?).ok()).as_ref()
    }

    pub fn problem_dir(&self) -> PathBuf {
        let inside = self.repository.inside(&self.prepared.referee.problem.dir).unwrap_or_default();
        let is_there = self.top().join(&inside).is_dir();
        let moved_from = if is_there { None } else { self.renames().and_then(|all| all.earlier_folder(&inside)) };
        self.top().join(moved_from.unwrap_or(inside))
    }

    /// Where a solver of the working tree is in this one, under whatever name it has here.
    pub fn place_of(&self, solver: &Path) -> Option<PathBuf> {
        let inside = self.repository.inside(solver)?;
        let in_problem = self.repository.inside(&self.prepared.referee.problem.dir)?;
        let with_problem = inside.strip_prefix(in_problem).map(|path| self.problem_dir().join(path));
        let usual = with_problem.unwrap_or_else(|_| self.top().join(&inside));
        if usual.exists() {
            return Some(usual);
        }
        self.renames()?.earlier_names(&inside).into_iter().map(|name| self.top().join(name)).find(|path| path.exists())
    }

    pub fn ingredients(&self, solver: &Solver) -> Ingredients {
        Ingredients::of(&solver.program, &self.relocation, self.ignored)
    }

    /// Two versions with the same one behave alike.
    pub fn fingerprint(&self, solver: &Solver) -> String {
        self.ingredients(solver).fingerprint(&solver.program, &self.relocation)
    }

    /// The quick way, in which a registered solver is built without its project.
    pub fn build_alone(&self, entry: &Entry) -> Version {
        let Some(today) = &entry.path else {
            return Ok(Err(Lack::Other("part of rj itself, and so not in that commit".into())));
        };
        let is_ignored = |path: PathBuf| self.ignored.iter().any(|ignored| path.starts_with(ignored));
        let Some(path) = self.place_of(today) else { return Ok(Err(Lack::Absent)) };
        if self.commit.is_some() && self.repository.inside(today).is_some_and(is_ignored) {
            return Ok(Err(Lack::Other("git ignores it, so that commit has no version of it".into())));
        }
        let built = match &entry.source {
            Source::Path { choices, .. } => self.build_source(today, &path, choices)?,
            _ if !standalone::names_in(files::folder_of(&path)).contains(&standalone::name_of(&path)) => {
                return Ok(Err(Lack::Absent));
            }
            _ => Standalone::of(&path)?.build(&self.prepared.recipe())?,
        };
        let solver = match built {
            Ok(solver) => solver,
            Err(fail) => return Ok(Err(fail.into())),
        };
        Ok(match self.ingredients(&solver).changed_stray(&self.relocation) {
            Some(file) => Err(Lack::Other(format!(
                "its old version reaches today's {} by a full path, and so cannot be built as it was",
                file.display()
            ))),
            None => Ok(solver),
        })
    }

    /// With this tree's flags, or with today's if that fails.
    fn build_source(&self, today: &Path, path: &Path, choices: &Choices) -> Built<Solver> {
        let problem = &self.prepared.referee.problem;
        let problem_dir = self.problem_dir();
        let secrets = problem.secrets.relocated(&self.relocation);
        let overlay = problem.overlay.as_ref().map(|dir| self.relocation.path(dir));
        let recipe = Recipe {
            problem_dir: &problem_dir,
            overlay: overlay.as_deref(),
            secrets: Some(&secrets),
            relocation: self.commit.map(|_| &self.relocation),
            ..self.prepared.recipe()
        };
        if let Ok(settings) = BuildSettings::read(&problem_dir, &self.relocation) {
            let unmoved = Relocation { from: self.repository.top.clone(), to: self.repository.top.clone() };
            let real = today.canonicalize().unwrap_or_default();
            let stated_today = BuildSettings::read(&problem.dir, &unmoved)?
                .language_of(real.strip_prefix(&problem.dir).unwrap_or(&real));
            // A language that `judge.toml` does not state is a package's choice, which is taken to be the same.
            let language = settings
                .language_of(path.strip_prefix(&problem_dir).unwrap_or(path))
                .or(choices.language.clone().filter(|_| stated_today.is_none()));
            let source = Source::Path { path: path.into(), choices: Choices { language, ..choices.clone() } };
            if let Ok(solver) = solver::build(&source, &Recipe { languages: &settings.languages, ..recipe })? {
                return Ok(Ok(solver));
            }
        }
        solver::build(&Source::Path { path: path.into(), choices: choices.clone() }, &recipe)
    }

    /// A registered solver in the binary of its project.
    pub fn build_hosted(&self, entry: &Entry) -> Version {
        let Source::Registered { problem, name, .. } = &entry.source else { return self.build_alone(entry) };
        if self.host.get().is_none() {
            let _ = self
                .host
                .set(rebuild::host(self.repository, self.top(), &self.problem_dir(), problem)?.map_err(Lack::from));
        }
        let host = match self.host.get().cloned().unwrap_or(Err(Lack::Absent)) {
            Ok(host) => Some(host),
            Err(lack) => return Ok(Err(lack)),
        };
        let own_name = entry.path.as_ref().and_then(|path| self.place_of(path)).map(|path| standalone::name_of(&path));
        let source = Source::Registered { problem, name: own_name.unwrap_or_else(|| name.clone()), host };
        Ok(solver::build(&source, &self.prepared.recipe())?.map_err(Lack::from))
    }
}

/// Whether today's version of a solver needs its whole project, and so every other version is given that too.
pub fn needs_host(today: &Tree, entry: &Entry) -> Result<bool> {
    Ok(matches!(entry.source, Source::Registered { .. })
        && matches!(today.build_alone(entry)?, Err(Lack::DoesNotBuild(_))))
}
