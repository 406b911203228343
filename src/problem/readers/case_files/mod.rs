//! Cases in files: those below `cases/`, and the loose pairs that other tools leave.

mod json;
mod naming;
mod pairing;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use pairing::loose_pairs;

use self::pairing::{Pair, Paired};
use super::{Folder, Reader, Reading};
use crate::error::Result;
use crate::interface::Function;
use crate::problem::case::BadCase;
use crate::{decode, files, text};

pub struct CaseFiles {
    paired: Paired,
    /// Where they are, if not in `cases/`.
    elsewhere: Option<PathBuf>,
}

impl CaseFiles {
    /// Those below `cases/` alone.
    pub fn own(dir: &Path) -> Self {
        let own = dir.join("cases");
        let mut paired =
            if own.is_dir() { pairing::pair_up(files::walk(&own, usize::MAX), true) } else { Paired::default() };
        paired.json.sort_by(|a, b| text::natural(&a.name, &b.name));
        Self { paired, elsewhere: None }
    }

    pub fn find(dir: &Path) -> Self {
        let (mut found, has_own) = (Self::own(dir), dir.join("cases").is_dir());
        // A folder of another tool keeps its own cases when `rj add` gives it a `cases/`.
        if !(has_own && dir.join("solutions").is_dir())
            && let Some((place, loose)) = loose_pairs(dir)
        {
            found.paired.extend(loose);
            found.elsewhere = Some(place).filter(|_| !has_own);
        }
        found
    }
}

impl Reader for CaseFiles {
    fn function(&self) -> Option<Function> {
        self.paired.json.iter().find_map(json::function)
    }

    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let Paired { mut pairs, json, mut bad, warnings } = self.paired;
        let leftovers = leftovers(
            folder,
            pairs.iter().map(|pair| &*pair.input).chain(bad.iter().filter_map(|bad| Some(&*bad.lone.as_ref()?.0))),
        );
        if !json.is_empty() || pairs.iter().any(|pair| !leftovers.contains(&pair.input)) {
            pairs.retain(|pair| !leftovers.contains(&pair.input));
            bad.retain(|bad| bad.lone.as_ref().is_none_or(|(input, _)| !leftovers.contains(input)));
        }
        if folder.settings.helpers.interactor.is_some() {
            let lone = bad.extract_if(.., |bad| bad.lone.is_some());
            pairs.extend(lone.filter_map(|bad| Some(Pair { name: bad.name, input: bad.lone?.0, answers: Vec::new() })));
        }
        let format = folder.format;
        let from_json = json.par_iter().flat_map_iter(|file| json::read(format, file));
        let from_pairs =
            pairs.into_par_iter().map(|pair| (format.read_pair(&pair.name, &pair.input, &pair.answers), pair.name));
        let all: Vec<_> = from_json.chain(from_pairs).collect();
        let mut reading =
            Reading { bad_cases: bad, warnings, case_dir: self.elsewhere, orders_by_name: true, ..Reading::default() };
        for (read, name) in all {
            match read {
                Ok((case, warning)) => {
                    reading.cases.push(case);
                    reading.warnings.extend(warning);
                }
                Err(error) => reading.bad_cases.push(BadCase { name, error, lone: None }),
            }
        }
        Ok(reading)
    }
}

/// The inputs beside the sources that one of those opens. What lies next to such a file is its last output, and no answer.
fn leftovers<'a>(folder: &Folder, inputs: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let beside: Vec<&Path> = inputs.filter(|input| input.parent() == Some(folder.dir)).collect();
    let children = if beside.is_empty() { Vec::new() } else { files::children(folder.dir).unwrap_or_default() };
    let sources = children.iter().filter(|file| folder.settings.languages.for_file(&file.path).is_some());
    let texts: Vec<String> = sources.filter_map(|file| decode::read_source(&file.path).ok()).collect();
    let is_opened = |input: &&Path| {
        let name = files::file_name(input);
        // A source that reads a real case by its name writes no file.
        let is_written = |text: &String| {
            text.contains(
                &name.replace("input", "output").replace(".inp", ".out").replace(".in", ".out").replace(".INP", ".OUT"),
            )
        };
        folder.settings.named_files.input.as_ref() == Some(&name)
            || texts.iter().any(|text| text.contains(&name) && (name == "input.txt" || is_written(text)))
    };
    beside.into_iter().filter(is_opened).map(Path::to_owned).collect()
}
