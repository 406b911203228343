//! Finding the problems below a folder. A problem may have others below it, and they are judged too.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::config::{self, Config};
use super::readers::{case_folders, is_package, is_problem, is_surely_problem, readme_in};
use super::shared::Shared;
use crate::error::{Context, Error, Result};
use crate::language::{Language, Languages};
use crate::{files, text};

pub const NO_SOURCE: &str = "no source in a known language";
const STRAY_CASES: &str = "cases with no solver beside them; to use them for the problem above, move them below cases/";

#[derive(Default)]
pub struct Tree {
    /// Canonical, in natural order.
    pub problems: Vec<PathBuf>,
    /// Folders that hold something, but nothing to judge, with the reason.
    pub passed_over: Vec<(PathBuf, String)>,
    pub errors: Vec<Error>,
}

impl Tree {
    pub fn below(root: &Path) -> Result<Self> {
        let mut tree = Self::default();
        // Folders that were met, or that hold no further problem.
        let mut closed: HashSet<PathBuf> = HashSet::new();
        closed.extend(files::cache_dir().ok().and_then(|cache| cache.join("builds").canonicalize().ok()));
        // The problems that the walk is inside of, each with its depth.
        let mut around: Vec<(usize, PathBuf)> = Vec::new();
        let mut inner_folders = Vec::new();
        let mut has_inner_problems = HashSet::new();
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() => entry,
                Ok(_) => continue,
                Err(error) => {
                    let refused = error.io_error().filter(|cause| cause.kind() == std::io::ErrorKind::PermissionDenied);
                    let path = error.path().unwrap_or(root);
                    tree.errors.extend(refused.map(|cause| Error::io("read it", cause).in_file(path)));
                    continue;
                }
            };
            let dir = entry.path().canonicalize().for_file("open it", entry.path())?;
            let is_new = closed.insert(dir.clone());
            let is_unwanted = || files::is_clutter(&files::file_name(entry.path())) || files::is_generated(&dir);
            if entry.depth() > 0 && (!is_new || is_unwanted()) {
                walk.skip_current_dir();
                continue;
            }
            around.retain(|(depth, _)| *depth < entry.depth());
            let outer = around.last().map(|(_, dir)| dir.clone());
            let solutions = outer.as_ref().and_then(|outer| outer.join("solutions").canonicalize().ok());
            let is_among_solvers = solutions.as_ref().is_some_and(|solutions| dir.starts_with(solutions));
            let is_one = if is_among_solvers {
                solutions.as_ref() != Some(&dir) && is_surely_problem(&dir)
            } else {
                is_problem(&dir)
            };
            if !is_one {
                if !is_among_solvers && let Some(reason) = why_not(&dir) {
                    let passed_over = (dir, reason.to_owned());
                    match outer {
                        Some(outer) => inner_folders.push((outer, passed_over)),
                        None => tree.passed_over.push(passed_over),
                    }
                }
                continue;
            }
            closed.extend(own_folders(&dir));
            if is_package(&dir) {
                walk.skip_current_dir();
            }
            if outer.is_some() && !has_source(&dir) && !dir.join("solutions").is_dir() && !is_surely_problem(&dir) {
                tree.passed_over.push((dir, STRAY_CASES.into()));
                continue;
            }
            has_inner_problems.extend(outer);
            around.push((entry.depth(), dir.clone()));
            tree.problems.push(dir);
        }
        // A plain problem's `lib/` or `notes/` is nobody's solution, but in a tree any folder may be.
        let in_trees = inner_folders.into_iter().filter(|(outer, _)| has_inner_problems.contains(outer));
        tree.passed_over.extend(in_trees.map(|(_, passed_over)| passed_over));
        tree.problems.sort_by(|a, b| text::natural(&a.to_string_lossy(), &b.to_string_lossy()));
        Ok(tree)
    }
}

/// Those that hold its cases, and those that its `judge.toml` says to skip. A fault in that file shows when it is loaded.
fn own_folders(problem: &Path) -> Vec<PathBuf> {
    let config: Config = Config::read(problem.join(config::FILE)).unwrap_or_default();
    let skipped = config.keys.skip.iter().map(|folder| problem.join(folder));
    case_folders(problem).into_iter().chain(skipped).filter_map(|folder| folder.canonicalize().ok()).collect()
}

pub fn has_source(dir: &Path) -> bool {
    let inside = files::children(dir).unwrap_or_default();
    let has_one_in = |rows: &[Language]| inside.iter().any(|file| rows.iter().any(|row| row.reads(&file.path)));
    let with_users_own = || Shared::around(dir).and_then(|shared| shared.languages(&Config::default()));
    has_one_in(Languages::embedded_rows()) || with_users_own().is_ok_and(|languages| has_one_in(languages.all()))
}

/// Why a folder that looks like someone's solution cannot be judged.
fn why_not(dir: &Path) -> Option<&'static str> {
    let inside = files::children(dir).ok()?;
    let is_leaf = !inside.is_empty() && inside.iter().all(|file| file.path.is_file());
    match (has_source(dir), readme_in(dir).is_some()) {
        (true, true) => Some("no examples were found in the README"),
        (true, false) => Some("no cases and no README"),
        (false, _) => is_leaf.then_some(NO_SOURCE),
    }
}
