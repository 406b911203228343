//! A contest in one folder, as editors leave it: `A.py` with `A_1.in`, beside `B.py` with `B_1.in`.

use std::collections::BTreeSet;
use std::path::Path;

use super::Problem;

fn stem(path: &Path) -> String {
    crate::text::nfc(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// The longest of the names that `name` is, or starts with before a separator.
fn owner<'a>(name: &str, names: &'a BTreeSet<String>) -> Option<&'a String> {
    let owns = |own: &&String| {
        name.strip_prefix(*own).is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '-', '.']))
    };
    names.iter().filter(owns).max_by_key(|own| own.len())
}

/// The names of its problems. None, if it is one.
pub fn names(whole: &Problem) -> BTreeSet<String> {
    let beside =
        whole.solvers.iter().filter_map(|entry| entry.path.as_deref()).filter(|path| path.parent() == Some(&whole.dir));
    let stems: BTreeSet<String> = beside.map(stem).collect();
    let owners: Option<BTreeSet<String>> = whole.cases.iter().map(|case| owner(&case.name, &stems).cloned()).collect();
    let mut names = owners.unwrap_or_default();
    // A problem that has no cases yet is known by its letter.
    let is_letter = |name: &String| matches!(name.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9']);
    if !names.is_empty() && names.iter().all(is_letter) {
        names.extend(stems.into_iter().filter(is_letter));
    }
    if names.len() > 1 { names } else { BTreeSet::new() }
}

pub fn narrowed(mut problem: Problem, name: &String, names: &BTreeSet<String>) -> Problem {
    problem.cases.retain(|case| owner(&case.name, names) == Some(name));
    problem.bad_cases.retain(|bad| owner(&bad.name, names).or(names.first()) == Some(name));
    for entry in &mut problem.solvers {
        entry.listed &= entry.path.as_deref().is_some_and(|path| owner(&stem(path), names) == Some(name));
    }
    Problem { name: name.clone(), is_part: true, parts: names.clone(), ..problem }
}

pub fn narrowed_for(whole: Problem, source: Option<&Path>) -> Problem {
    let names = names(&whole);
    match source.and_then(|path| owner(&stem(path), &names)) {
        Some(name) => narrowed(whole, name, &names),
        None => Problem { parts: names, ..whole },
    }
}

impl Problem {
    /// A name that keeps a new case with this problem.
    pub fn own_case_name(&self, name: &str) -> String {
        if self.is_part { format!("{}_{name}", self.name) } else { name.into() }
    }

    /// A name to take in place of one that belongs to no problem, and so would make them all one.
    pub(super) fn better_case_name(&self, name: &str) -> Option<String> {
        let example = Some(&self.name).filter(|_| self.is_part).or(self.parts.first())?;
        owner(name, &self.parts).is_none().then(|| format!("{example}_{name}"))
    }
}
