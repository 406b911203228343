//! A folder in which a tool keeps cases for each source by itself, as cph and cargo-compete do. Each is a problem.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Problem;
use super::loader::Loader;
use super::parts::{self, Parts};
use super::readers::{CaseFiles, Single, not_judged};
use crate::error::{Error, Result};
use crate::files;

pub struct Singles<'a> {
    loader: &'a Loader<'a>,
    /// What is left of the folder as one problem: the cases that are named after no source.
    shared: Problem,
    singles: Vec<Single>,
    case_files: BTreeMap<String, CaseFiles>,
    parts: Arc<Parts>,
}

impl<'a> Singles<'a> {
    /// `shared` is the folder as it is read without the tool's files.
    pub fn new(loader: &'a Loader<'a>, mut shared: Problem, mut singles: Vec<Single>) -> Self {
        let mut others: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        let claimed: BTreeSet<&PathBuf> = singles.iter().flat_map(|single| &single.sources).collect();
        for path in shared.solvers.iter().filter_map(|entry| entry.path.as_ref()).filter(|path| !claimed.contains(path))
        {
            others.entry(parts::stem(path)).or_default().push(path.clone());
        }
        // The same solution in another language has the same cases.
        for single in &mut singles {
            single.sources.extend(others.remove(&single.name).unwrap_or_default());
        }
        let names: BTreeSet<String> =
            singles.iter().map(|single| single.name.clone()).chain(others.keys().cloned()).collect();
        let owner = |case: &str| parts::owner(case, &names).cloned();

        // A source that the tool knows nothing of may still have cases that are named after it.
        for name in shared.case_names().into_iter().filter_map(owner) {
            singles.extend(others.remove(&name).map(|sources| Single { name, sources, reader: None }));
        }
        let stopgaps = std::mem::take(&mut shared.stopgaps);
        // A statement in a source's comment, or in a page of its name, is that source's alone.
        let is_for_one_source = |path: &PathBuf| {
            shared.statement.as_ref() == Some(path) && singles.iter().any(|single| single.name == parts::stem(path))
        };
        shared.cases.retain(|case| {
            let is_left_out = case.path.as_ref().is_some_and(|path| stopgaps.contains(path) || is_for_one_source(path));
            owner(&case.name).is_none() && !is_left_out
        });
        shared.bad_cases.retain(|bad| owner(&bad.name).is_none());
        singles.sort_by(|a, b| crate::text::natural(&a.name, &b.name));

        let owners =
            singles.iter().flat_map(|single| single.sources.iter().map(|path| (path.clone(), single.name.clone())));
        let unlisted =
            others.iter().flat_map(|(name, paths)| paths.iter().map(move |path| (path.clone(), name.clone())));
        let parts = Arc::new(Parts::exactly(owners.chain(unlisted).collect()));
        if shared.cases.is_empty() {
            let note = not_judged(others.values().flatten().map(|path| files::file_name(path)), "they have no cases");
            shared.warnings.extend(note.map(|note| Error::new(note).in_file(&shared.dir)));
        }
        let case_files = loader.case_files().split(&owner);
        Self { loader, shared, singles, case_files, parts }
    }

    /// Whether the folder is one problem after all, to which the tool only adds cases.
    fn is_one_problem(&self) -> bool {
        let [only] = &self.singles[..] else { return false };
        let listed = || self.shared.solvers.iter().filter_map(|entry| entry.path.as_ref());
        let has_its_sources = only.sources.iter().all(|source| listed().any(|path| path == source));
        has_its_sources && (!self.shared.cases.is_empty() || listed().count() == only.sources.len())
    }

    fn read(&mut self, single: Single) -> Result<Problem> {
        let name = single.name.clone();
        let case_files = self.case_files.remove(&name).unwrap_or_default();
        let problem = self.loader.single(single, case_files)?;
        Ok(Problem { name, is_part: true, parts: self.parts.clone(), ..problem })
    }

    pub fn all(mut self) -> Result<Vec<Problem>> {
        if self.is_one_problem() {
            return Ok(vec![self.loader.shared(self.singles.remove(0).reader, None)?]);
        }
        let singles = std::mem::take(&mut self.singles);
        let mut all = singles.into_iter().map(|single| self.read(single)).collect::<Result<Vec<_>>>()?;
        if self.shared.cases.is_empty() {
            all[0].warnings.append(&mut self.shared.warnings);
            all[0].bad_cases.append(&mut self.shared.bad_cases);
        } else {
            all.push(self.shared);
        }
        Ok(all)
    }

    /// The problem of a source, or of a case that is to have this name.
    pub fn one_for(mut self, named: Option<&Path>) -> Result<Problem> {
        if self.is_one_problem() {
            return self.loader.shared(self.singles.remove(0).reader, None);
        }
        let name = named.and_then(|path| self.parts.of_source(path)).cloned();
        let position = self.singles.iter().position(|single| Some(&single.name) == name.as_ref());
        match (position, name) {
            (Some(at), _) => {
                let single = self.singles.swap_remove(at);
                self.read(single)
            }
            _ if !self.shared.cases.is_empty() => Ok(self.shared),
            (None, Some(name)) => self.read(Single { sources: self.parts.sources_of(&name), name, reader: None }),
            (None, None) => Ok(Problem { parts: self.parts, ..self.shared }),
        }
    }
}
