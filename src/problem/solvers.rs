//! The solvers that paths and names on the command line stand for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Problem;
use super::bundles::bundled;
use super::entry::{Entry, LIST};
use crate::error::{Context, Error, Result};
use crate::solver::Source;
use crate::{files, text};

/// Whether this is a solver of several files, with its entry point at the real path `file`.
fn starts_at(solver: &Entry, file: &Path) -> bool {
    let Source::Path { path, choices } = &solver.source else { return false };
    let Some(start) = &choices.entry else { return false };
    path.join(start).canonicalize().is_ok_and(|start| start == file)
}

impl Problem {
    /// The listed solvers by their real paths.
    fn solvers_by_path(&self) -> HashMap<PathBuf, &Entry> {
        self.solvers.iter().rev().filter_map(|entry| Some((entry.path.as_ref()?.canonicalize().ok()?, entry))).collect()
    }

    /// The solver for a path typed on the command line.
    pub fn solver_at(&self, typed: &Path) -> Result<Entry> {
        self.solver_among(&self.solvers_by_path(), typed)
    }

    fn solver_among(&self, listed: &HashMap<PathBuf, &Entry>, typed: &Path) -> Result<Entry> {
        let real = typed.canonicalize().for_file("open it", typed)?;
        let name = text::nfc(&typed.to_string_lossy());
        // The file at which a solver of several files starts stands for all of them.
        let mut around = real.ancestors().filter_map(|above| listed.get(above));
        let known = listed.get(&real).or_else(|| around.find(|entry| starts_at(entry, &real)));
        if let Some(&entry) = known {
            let is_registered = !matches!(entry.source, Source::Path { .. });
            return Ok(if is_registered { entry.clone() } else { Entry { name, typed: true, ..entry.clone() } });
        }
        if self.languages.for_file(typed).is_none() && !files::is_executable(typed) {
            let advice = "this is neither a source in a known language nor executable; `rj doctor` lists the languages";
            return Err(Error::new(advice).in_file(typed));
        }
        Ok(Entry { typed: true, listed: !self.is_part, ..Entry::file(name, typed.to_owned()) })
    }

    /// The solvers for typed paths. A folder stands for every source below it.
    pub fn solvers_at(&self, typed: &[PathBuf]) -> Result<Vec<Entry>> {
        let listed = self.solvers_by_path();
        let mut entries = Vec::new();
        let mut names = HashSet::new();
        for path in typed {
            let mut paths = vec![path.clone()];
            let is_one_solver = path.canonicalize().is_ok_and(|real| listed.contains_key(&real));
            if path.is_dir() && !is_one_solver {
                paths = files::sorted(path, usize::MAX)?.into_iter().map(|file| file.path).collect();
                paths.retain(|path| {
                    self.languages.for_file(path).is_some() && !path.ends_with(LIST) && !self.helpers.includes(path)
                });
            }
            if paths.is_empty() {
                return Err(Error::new("there is no source in a known language below this folder").in_file(path));
            }
            let is_inside_one = |file: &Path| {
                file.canonicalize().is_ok_and(|real| real.ancestors().skip(1).any(|above| listed.contains_key(above)))
            };
            let mut found = paths.iter().map(|file| self.solver_among(&listed, file)).collect::<Result<Vec<_>>>()?;
            if path.is_dir() {
                found.retain(|entry| !entry.path.as_deref().is_some_and(is_inside_one));
                found = bundled(found, path.parent().unwrap_or(path), &self.languages);
            }
            for entry in found {
                if names.insert(entry.name.clone()) {
                    entries.push(entry);
                }
            }
        }
        Ok(entries)
    }

    /// The solver for a name or a file.
    pub fn solver_called(&self, name: &str) -> Result<Entry> {
        let wanted = text::nfc(name);
        if let Some(entry) = self.solvers.iter().find(|entry| entry.name == wanted) {
            return Ok(entry.clone());
        }
        if let Some(path) = [PathBuf::from(name), self.dir.join(name)].iter().find(|path| path.is_file()) {
            return self.solver_at(path);
        }
        let known = text::list(self.solvers.iter().map(|entry| &entry.name), ", ");
        Err(Error::new(format!("`{name}` is neither a file nor a solver of {}; its solvers are: {known}", self.name)))
    }
}
