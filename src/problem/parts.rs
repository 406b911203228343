//! A contest in one folder, as editors leave it: `A.py` with `A_1.in`, beside `B.py` with `B_1.in`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Problem;
use super::entry::Entry;
use crate::error::{Error, Result};
use crate::text;

/// How the names in a folder divide it.
#[derive(Clone, Default)]
pub struct Parts {
    /// The names of the sources in the folder itself, without their extensions.
    stems: BTreeSet<String>,
    /// The stems that cases are named after. None if some case is named after no source.
    with_cases: Option<BTreeSet<String>>,
    /// The names of its problems. Empty, if it is one.
    names: BTreeSet<String>,
    /// Where a tool says which problem each source is for, the problem's name by the source's real path.
    owners: BTreeMap<PathBuf, String>,
}

pub fn stem(path: &Path) -> String {
    text::nfc(&path.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9'])
}

/// The longest of the names that `name` is, or starts with before a separator.
pub fn owner<'a>(name: &str, names: &'a BTreeSet<String>) -> Option<&'a String> {
    let ends = name.rmatch_indices(['_', '-', '.', '/']).map(|(at, _)| at);
    [name.len()].into_iter().chain(ends).find_map(|end| names.get(&name[..end]))
}

impl Parts {
    pub fn of(whole: &Problem) -> Self {
        let sources = whole.solvers.iter().filter_map(|entry| entry.path.as_deref());
        let stems: BTreeSet<String> = sources.filter(|path| path.parent() == Some(&whole.dir)).map(stem).collect();
        let with_cases = whole.cases.iter().map(|case| owner(&case.name, &stems).cloned()).collect();
        Self::new(stems, with_cases)
    }

    pub fn exactly(owners: BTreeMap<PathBuf, String>) -> Self {
        let real = |(path, name): (PathBuf, String)| (path.canonicalize().unwrap_or(path), name);
        Self {
            names: owners.values().cloned().collect(),
            owners: owners.into_iter().map(real).collect(),
            ..Self::default()
        }
    }

    pub fn sources_of(&self, name: &str) -> Vec<PathBuf> {
        self.owners.iter().filter(|(_, owner)| *owner == name).map(|(path, _)| path.clone()).collect()
    }

    fn new(stems: BTreeSet<String>, with_cases: Option<BTreeSet<String>>) -> Self {
        let mut names = with_cases.clone().unwrap_or_default();
        // A problem that has no cases yet is known by its letter.
        if !names.is_empty() && names.iter().all(|name| is_letter(name)) {
            names.extend(stems.iter().filter(|stem| is_letter(stem)).cloned());
        }
        if names.len() == 1 {
            names.clear();
        }
        Self { stems, with_cases, names, owners: BTreeMap::new() }
    }

    /// How the folder would be divided with one more case.
    fn with_case(&self, name: &str) -> Self {
        if !self.owners.is_empty() {
            return if owner(name, &self.names).is_some() { self.clone() } else { Self::default() };
        }
        let mut with_cases = self.with_cases.clone();
        match (owner(name, &self.stems), &mut with_cases) {
            (Some(stem), Some(known)) => _ = known.insert(stem.clone()),
            _ => with_cases = None,
        }
        Self::new(self.stems.clone(), with_cases)
    }

    /// The name of a case serves too.
    pub fn of_source(&self, source: &Path) -> Option<&String> {
        if !self.owners.is_empty() && source.is_file() {
            return self.owners.get(&source.canonicalize().ok()?);
        }
        owner(&stem(source), &self.names)
    }

    /// Refuses a name for a new case that would change which solvers run on the earlier ones.
    pub fn check_new_case(&self, name: &str) -> Result<()> {
        let after = self.with_case(name);
        if after.names.is_empty()
            && let Some(first) = self.names.first()
        {
            return Err(Error::new(format!(
                "this folder holds the problems {}; start the case's name with its problem's name, as in {first}_{name}",
                text::cut(&text::list(&self.names, ", "), 200)
            )));
        }
        // Each source that has cases now must stay with them.
        for old in self.with_cases.iter().flatten() {
            let runs_on_old =
                |parts: &Self, stem: &str| parts.names.is_empty() || owner(stem, &parts.names) == Some(old);
            if let Some(stem) = self.stems.iter().find(|stem| runs_on_old(self, stem) && !runs_on_old(&after, stem)) {
                return Err(Error::new(format!(
                    "a case named `{name}` would split this folder, and {stem} would no longer run on the cases of {old}; \
                     choose a name that starts with no other source's, such as {old}_new"
                )));
            }
        }
        Ok(())
    }

    /// Whether a case of this name would be judged with this source.
    pub fn would_join(&self, case: &str, source: &Path) -> bool {
        let after = self.with_case(case);
        after.names.is_empty() || after.of_source(source) == owner(case, &after.names)
    }
}

/// Each problem of the folder.
pub fn split(mut whole: Problem) -> Vec<Problem> {
    let parts = Arc::new(Parts::of(&whole));
    whole.parts = parts.clone();
    let Some(first) = parts.names.first() else { return vec![whole] };
    let cases = std::mem::take(&mut whole.cases);
    let bad_cases = std::mem::take(&mut whole.bad_cases);
    let solvers = std::mem::take(&mut whole.solvers);
    let mut warnings = std::mem::take(&mut whole.warnings);
    let part = |name: &String| {
        let mut part = whole.clone();
        part.become_part(name);
        part
    };
    let mut problems: BTreeMap<&String, Problem> = parts.names.iter().map(|name| (name, part(name))).collect();
    for case in cases {
        let name = owner(&case.name, &parts.names).unwrap_or(first);
        problems.entry(name).and_modify(|problem| problem.cases.push(case));
    }
    for bad in bad_cases {
        let name = owner(&bad.name, &parts.names).unwrap_or(first);
        problems.entry(name).and_modify(|problem| problem.bad_cases.push(bad));
    }
    for entry in solvers {
        match entry.path.as_deref().and_then(|path| parts.of_source(path)) {
            Some(name) => _ = problems.entry(name).and_modify(|problem| problem.solvers.push(entry)),
            None => warnings.extend(entry.listed.then(|| lacks_cases(&entry))),
        }
    }
    problems.entry(first).and_modify(|problem| problem.warnings = warnings);
    problems.into_values().collect()
}

/// The warning for a source of a contest that no case is named after.
pub fn lacks_cases(entry: &Entry) -> Error {
    let path = entry.path.as_deref().unwrap_or(Path::new(&entry.name));
    Error::new(format!("this is not judged, since no case is named like {}_1.in", stem(path))).in_file(path)
}

/// The problem that `source` is for, or else the folder as a whole. The others' solvers can still be named.
pub fn narrowed_for(mut whole: Problem, source: Option<&Path>) -> Problem {
    let parts = Arc::new(Parts::of(&whole));
    if let Some(name) = source.and_then(|path| parts.of_source(path)) {
        whole.cases.retain(|case| owner(&case.name, &parts.names) == Some(name));
        whole.bad_cases.retain(|bad| owner(&bad.name, &parts.names).or(parts.names.first()) == Some(name));
        for entry in &mut whole.solvers {
            entry.listed &= entry.path.as_deref().is_some_and(|path| parts.of_source(path) == Some(name));
        }
        whole.become_part(name);
    }
    Problem { parts, ..whole }
}

impl Problem {
    /// A name that keeps a new case with this problem.
    pub fn own_case_name(&self, name: &str) -> String {
        if self.is_part { format!("{}_{name}", self.name) } else { name.into() }
    }

    /// Whether a path that was typed may be, or may hold, a solver of this problem and not only of others in its folder.
    pub fn may_own(&self, typed: &Path) -> bool {
        !self.is_part || typed.extension().is_none() || self.parts.of_source(typed) == Some(&self.name)
    }
}
