//! Cases in files: those below `cases/`, and the loose pairs that other tools leave.

mod archive;
mod json;
mod loose;
mod naming;
mod pairing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use loose::{case_folders, is_named_for_cases, loose_pairs};

use self::pairing::{Pair, Paired};
use super::reading::not_judged;
use super::{Folder, Reader, Reading};
use crate::error::Result;
use crate::interface::Function;
use crate::problem::case::BadCase;
use crate::problem::format::CheckedCase;
use crate::{files, text};

/// A result takes twice the room of its case, so only so many are held at a time.
const READ_AT_ONCE: usize = 4096;

#[derive(Default)]
pub struct CaseFiles {
    paired: Paired,
    /// Where they are, if not in `cases/`.
    elsewhere: Option<PathBuf>,
    /// On what looks like a case and is not judged.
    notes: Vec<String>,
    /// The inputs in folders that have no answer at all.
    lone: Vec<PathBuf>,
}

impl CaseFiles {
    /// Those below `cases/` alone.
    pub fn in_cases(dir: &Path) -> Self {
        let cases_dir = dir.join("cases");
        let mut paired = if cases_dir.is_dir() {
            pairing::pair_up(files::walk(&cases_dir, usize::MAX), true)
        } else {
            Paired::default()
        };
        paired.unpack_archives(true);
        paired.json.sort_by(|a, b| text::natural(&a.name, &b.name));
        Self { paired, ..Self::default() }
    }

    pub fn find(dir: &Path, skipped: &[PathBuf]) -> Self {
        let mut found = Self::in_cases(dir);
        for loose::Place { name, mut paired } in loose_pairs(dir, skipped) {
            paired.archives.retain(|file| !skipped.iter().any(|skip| dir.join(skip) == file.path));
            paired.unpack_archives(name != ".");
            let shown = |path: &Path| path.strip_prefix(dir).unwrap_or(path).display().to_string();
            let json = paired.json.iter().filter(|file| json::function(file).is_some());
            found.notes.extend(not_judged(json.map(|file| shown(&file.path)), "JSON cases count only below cases/"));
            if paired.pairs.is_empty() {
                // An input to try a solver on by hand is no broken case.
                let lone = paired.bad.iter().filter_map(|bad| Some(shown(&bad.lone.as_ref()?.0)));
                found.notes.extend(not_judged(lone, "there is no expected file"));
                found.lone.extend(paired.bad.iter().filter_map(|bad| Some(bad.lone.as_ref()?.0.clone())));
                found.paired.bad.extend(paired.bad.into_iter().filter(|bad| bad.name.to_lowercase().ends_with(".zip")));
                found.paired.warnings.extend(paired.warnings);
                continue;
            }
            if found.elsewhere.is_none() && !dir.join("cases").is_dir() {
                found.elsewhere = Some(if name == "." { dir.into() } else { dir.join(name) });
            }
            found.paired.extend(paired, name);
        }
        found
    }

    pub fn lone_inputs(self) -> Vec<PathBuf> {
        self.lone
    }

    /// The cases of each owner, which their names tell. Those of none are dropped.
    pub fn split(self, owner: &dyn Fn(&str) -> Option<String>) -> BTreeMap<String, Self> {
        let mut owned: BTreeMap<String, Self> = BTreeMap::new();
        let Paired { pairs, json, bad, .. } = self.paired;
        for (name, pair) in pairs.into_iter().filter_map(|pair| Some((owner(&pair.name)?, pair))) {
            owned.entry(name).or_default().paired.pairs.push(pair);
        }
        for (name, file) in json.into_iter().filter_map(|file| Some((owner(&file.name)?, file))) {
            owned.entry(name).or_default().paired.json.push(file);
        }
        for (name, bad) in bad.into_iter().filter_map(|bad| Some((owner(&bad.name)?, bad))) {
            owned.entry(name).or_default().paired.bad.push(bad);
        }
        owned
    }
}

impl Reader for CaseFiles {
    fn function(&self) -> Option<Function> {
        self.paired.json.iter().find_map(json::function)
    }

    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let Paired { mut pairs, json, mut bad, warnings, lone_answers, .. } = self.paired;
        let lone_inputs = bad.iter().filter_map(|bad| Some(&*bad.lone.as_ref()?.0));
        let leftovers = loose::leftovers(folder, pairs.iter().map(|pair| &*pair.input).chain(lone_inputs));
        let mut notes = self.notes;
        notes.extend(not_judged(lone_answers, "there is no input file"));
        let has_other_cases = !json.is_empty() || pairs.iter().any(|pair| !leftovers.contains(&pair.input));
        if has_other_cases {
            pairs.retain(|pair| !leftovers.contains(&pair.input));
            bad.retain(|bad| bad.lone.as_ref().is_none_or(|(input, _)| !leftovers.contains(input)));
            let why = "a source opens it, so the output beside it is probably a solver's output and not an answer";
            notes.extend(not_judged(leftovers.iter().map(|path| files::file_name(path)), why));
        }
        if folder.settings.helpers.interactor.is_some() {
            let lone = bad.extract_if(.., |bad| bad.lone.is_some());
            pairs.extend(lone.filter_map(|bad| Some(Pair { name: bad.name, input: bad.lone?.0, answers: Vec::new() })));
        }
        let format = folder.format;
        let mut reading = Reading {
            cases: Vec::with_capacity(pairs.len()),
            bad_cases: bad,
            warnings,
            notes,
            case_dir: self.elsewhere,
            stopgaps: if has_other_cases { Vec::new() } else { leftovers.into_iter().collect() },
            orders_by_name: true,
            ..Reading::default()
        };
        add(&mut reading, json.par_iter().flat_map_iter(|file| json::read(format, file)).collect());
        for some in pairs.chunks_mut(READ_AT_ONCE) {
            let read = |pair: &mut Pair| {
                let Pair { name, input, answers } = std::mem::take(pair);
                (format.read_pair(&name, &input, &answers), name)
            };
            add(&mut reading, some.par_iter_mut().map(read).collect());
        }
        Ok(reading)
    }
}

/// Each result comes with its case's name.
fn add(reading: &mut Reading, results: Vec<(Result<CheckedCase>, String)>) {
    for (result, name) in results {
        match result {
            Ok((case, warning)) => {
                reading.cases.push(case);
                reading.warnings.extend(warning);
            }
            Err(error) => reading.bad_cases.push(BadCase { name, error, lone: None }),
        }
    }
}
