//! What solvers must not read: the answers, each other, and the user's files. Code that they build on stays open.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::relocation::Relocation;
use crate::language::{Language, Languages};
use crate::text::pattern;
use crate::{decode, files};

const HEADERS: [&str; 11] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc", "def"];
const LIBRARIES: [&str; 9] = ["a", "so", "o", "dylib", "rlib", "jar", "class", "node", "dll"];
/// A search path may name a whole home folder, which is not walked to its end.
const MOST_WALKED: usize = 50_000;

#[derive(Clone, Default)]
pub struct Secrets {
    /// The real paths of the folders that hold the problem, its cases and its programs.
    folders: Vec<PathBuf>,
    /// Those of its solvers and helpers.
    programs: HashSet<PathBuf>,
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|extension| endings.iter().any(|ending| extension.eq_ignore_ascii_case(ending)))
}

/// Whether it is compiled code, as `libk.a` and `libk.so.1` are.
pub fn is_library(path: &Path) -> bool {
    has_ending(path, &LIBRARIES) || files::file_name(path).contains(".so.")
}

impl Secrets {
    pub fn new<'a>(folders: impl Iterator<Item = &'a Path>, programs: impl Iterator<Item = &'a Path>) -> Self {
        let programs: HashSet<PathBuf> = programs.filter_map(|path| path.canonicalize().ok()).collect();
        let mut folders: Vec<PathBuf> = folders.filter_map(|path| path.canonicalize().ok()).collect();
        folders.extend(programs.iter().map(|path| files::folder_of(path).to_owned()));
        folders.sort();
        folders.dedup();
        Self { folders, programs }
    }

    pub fn relocated(&self, relocation: &Relocation) -> Self {
        let moved = |path: &PathBuf| [path.clone(), relocation.path(path)];
        Self {
            folders: self.folders.iter().flat_map(moved).collect(),
            programs: self.programs.iter().flat_map(moved).collect(),
        }
    }

    /// Whether some of the problem is in this folder, which is given by its real path.
    pub fn lie_in(&self, folder: &Path) -> bool {
        self.folders.iter().any(|secret| secret.starts_with(folder))
    }

    /// Whether the folder cannot be opened whole, since it holds the problem, the build cache or the home folder.
    pub fn is_mixed(&self, folder: &Path) -> bool {
        let others = [std::env::home_dir(), files::cache_dir().ok()].into_iter().flatten();
        self.lie_in(folder) || others.filter_map(|path| path.canonicalize().ok()).any(|path| path.starts_with(folder))
    }

    fn is_program(&self, real: &Path) -> bool {
        real.ancestors().any(|path| self.programs.contains(path))
    }

    /// The files of a mixed folder that a source may load: code, unless it is a solver.
    pub fn code_in(&self, folder: &Path, language: Option<&Language>) -> Vec<PathBuf> {
        let is_source = |path: &Path| match language {
            Some(language) => language.reads(path),
            None => Languages::embedded_rows().iter().any(|language| language.reads(path)),
        };
        let cache = files::cache_dir().ok().and_then(|dir| dir.join("builds").canonicalize().ok());
        let mut code = Vec::new();
        let mut walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for _ in 0..MOST_WALKED {
            let Some(entry) = walk.next() else { break };
            let Ok(entry) = entry else { continue };
            let path = entry.path();
            let name = files::file_name(path);
            if entry.file_type().is_dir() {
                if name == "node_modules" {
                    code.push(path.into());
                }
                if files::is_clutter(&name) || files::is_generated(path) || cache.as_deref() == Some(path) {
                    walk.skip_current_dir();
                }
            } else if (is_source(path) || is_library(path) || name == "package.json")
                && path.canonicalize().is_ok_and(|real| !self.is_program(&real) && is_like(path, &real))
            {
                code.push(path.into());
            }
        }
        code
    }

    /// Whether a source in the folder `origin` may include this file, wherever it lies.
    pub fn may_include(&self, path: &Path, language: &Language, origin: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let cache = files::cache_dir().ok().and_then(|dir| dir.join("builds").canonicalize().ok());
        if cache.is_some_and(|cache| real.starts_with(cache)) {
            return false;
        }
        if has_ending(&real, &HEADERS) {
            return true;
        }
        let holds = |sign: &str| decode::read_source(&real).is_ok_and(|text| pattern(sign).is_match(&text));
        if real.extension().is_none() {
            // As `atcoder/all` is.
            return language.headers == Some(true) && holds(r#"(?m)^#(include *["<]|pragma once|ifndef \w)"#);
        }
        let origin = origin.canonicalize().unwrap_or_default();
        if self.programs.contains(&origin) && real.starts_with(&origin) {
            return true;
        }
        // Libraries are often kept as sources, even among the solvers. One of those has nothing to start.
        let may_be_a_solver = self.is_program(&real) || files::folder_of(&real) == origin;
        let is_source = language.reads(&real) || (language.headers == Some(true) && has_ending(&real, &["c"]));
        is_source && !(may_be_a_solver && holds(r"\b(main|solution)\s*\(|\b(class|impl)\s+Solution\b"))
    }
}

/// A link that is named like code may lead to an answer.
fn is_like(path: &Path, real: &Path) -> bool {
    path.extension() == real.extension() || is_library(real)
}
