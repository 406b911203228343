//! From the paths on the command line to problem folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::nothing;
use super::readers::is_declared;
pub use super::readers::is_problem;
pub use super::tree::NO_SOURCE;
use super::tree::{Tree, has_source};
use crate::error::{Context, Error, Result};
use crate::files;

pub struct Target {
    /// Canonical.
    pub dir: PathBuf,
    /// The solvers named for it, as typed. With none, all of its own run.
    pub named: Vec<PathBuf>,
    pub in_tree: bool,
}

#[derive(Default)]
pub struct Located {
    pub targets: Vec<Target>,
    /// Folders of a tree that hold something, but nothing to judge, with the reason.
    pub passed_over: Vec<(PathBuf, String)>,
    pub errors: Vec<Error>,
    pub is_tree: bool,
}

fn problem_of(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    if is_problem(&folder) { Some(folder) } else { folder.ancestors().find(|dir| is_declared(dir)).map(Path::to_owned) }
}

/// The problem given by `--problem`, else that of `file`'s folder, else that of the current folder.
pub fn problem_for(file: Option<&Path>, given: Option<&Path>) -> Result<PathBuf> {
    if let Some(dir) = given {
        let real = dir.canonicalize().for_file("open it", dir)?;
        if !real.is_dir() {
            return Err(Error::new("--problem takes a folder").in_file(dir));
        }
        return Ok(problem_of(&real).unwrap_or(real));
    }
    let beside = file.map(files::folder_of);
    let here = Path::new(".");
    beside.and_then(problem_of).or_else(|| problem_of(here)).ok_or_else(|| nothing::to_judge_in(beside.unwrap_or(here)))
}

/// As `problem_for`, for commands that need no case: a folder with a source in it will do.
pub fn workplace_for(file: Option<&Path>, given: Option<&Path>) -> Result<PathBuf> {
    let error = match problem_for(file, given) {
        Ok(dir) => return Ok(dir),
        Err(error) => error,
    };
    let folder = file.map_or(Path::new("."), files::folder_of);
    let has_source = file.is_some() || has_source(folder) || has_source(&folder.join("solutions"));
    if given.is_some() || !has_source {
        return Err(error);
    }
    folder.canonicalize().or(Err(error))
}

/// The folder for a solver that is given by its name or as a file, and that file.
pub fn of_solver<'a>(solver: &'a str, given: Option<&Path>) -> Result<(PathBuf, Option<&'a Path>)> {
    let file = Some(Path::new(solver)).filter(|path| path.is_file());
    match workplace_for(file, given) {
        Err(_) if file.is_none() && given.is_none() => {
            Err(Error::new("there is no such file").in_file(Path::new(solver)))
        }
        dir => Ok((dir?, file)),
    }
}

pub fn locate(paths: &[PathBuf], given: Option<&Path>) -> Result<Located> {
    let mut located = Located::default();
    if paths.is_empty() {
        match problem_for(None, given) {
            Ok(dir) if given.is_some() => located.add(dir, None),
            Ok(dir) => _ = located.search(&dir)?,
            Err(error) if given.is_some() => return Err(error),
            Err(_) => {
                let found = located.search(Path::new("."))?;
                located.require(found, Path::new("."))?;
            }
        }
    }
    for path in paths {
        let real = path.canonicalize().for_file("open it", path)?;
        if !real.is_dir() || given.is_some() {
            located.add(problem_for(Some(path), given)?, Some(path));
            continue;
        }
        let found = located.search(path)?;
        match problem_of(path) {
            // A folder of solvers inside a problem.
            Some(above) if !found => located.add(above, Some(path)),
            _ => located.require(found, path)?,
        }
    }
    Ok(located)
}

impl Located {
    fn add(&mut self, dir: PathBuf, solver: Option<&Path>) {
        match self.targets.iter_mut().find(|target| target.dir == dir) {
            Some(target) => target.named.extend(solver.map(Path::to_owned)),
            None => self.targets.push(Target {
                dir,
                named: solver.map(Path::to_owned).into_iter().collect(),
                in_tree: false,
            }),
        }
    }

    /// Returns whether there is a problem at or below `root`.
    fn search(&mut self, root: &Path) -> Result<bool> {
        let Tree { problems, passed_over, errors } = Tree::below(root)?;
        self.errors.extend(errors);
        let any = !problems.is_empty();
        if !any && problem_of(root).is_some() {
            return Ok(false);
        }
        let is_lone_problem = matches!(&problems[..], [only] if root.canonicalize().is_ok_and(|root| root == *only));
        self.is_tree |= !is_lone_problem;
        self.passed_over.extend(passed_over);
        let known: HashSet<PathBuf> = self.targets.iter().map(|target| target.dir.clone()).collect();
        let new = problems.into_iter().filter(|dir| !known.contains(dir));
        self.targets.extend(new.map(|dir| Target { dir, named: Vec::new(), in_tree: !is_lone_problem }));
        Ok(any)
    }

    /// A search that found no problem is an error, unless it has a list of folders to explain that.
    fn require(&self, found: bool, root: &Path) -> Result<()> {
        if found || !self.errors.is_empty() {
            return Ok(());
        }
        match &self.passed_over[..] {
            [] => Err(nothing::to_judge_in(root)),
            [(only, _)] => Err(nothing::to_judge_in(only)),
            _ => Ok(()),
        }
    }
}
