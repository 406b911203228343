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
use crate::interface::{Origin, Param};
use crate::problem::case::BadCase;
use crate::{files, text};

pub struct CaseFiles {
    paired: Paired,
    /// Where they are, if not in `cases/`.
    elsewhere: Option<PathBuf>,
}

impl CaseFiles {
    pub fn find(dir: &Path) -> Self {
        let own = dir.join("cases");
        let has_own = own.is_dir();
        let mut paired =
            if has_own { pairing::pair_up(files::walk(&own, usize::MAX), true) } else { Paired::default() };
        paired.json.sort_by(|a, b| text::natural(&a.name, &b.name));
        let mut elsewhere = None;
        // A folder of another tool keeps its own cases when `rj add` gives it a `cases/`.
        if !(has_own && dir.join("solutions").is_dir())
            && let Some((place, loose)) = loose_pairs(dir)
        {
            paired.extend(loose);
            elsewhere = Some(place).filter(|_| !has_own);
        }
        Self { paired, elsewhere }
    }
}

impl Reader for CaseFiles {
    fn parameters(&self) -> Option<(Vec<Param>, Origin)> {
        self.paired.json.iter().find_map(json::parameters).map(|params| (params, Origin::Keys))
    }

    fn read(self: Box<Self>, folder: &Folder) -> Result<Reading> {
        let Paired { mut pairs, json, mut bad, warnings } = self.paired;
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
