//! The files of cph, the extension for VS Code. It keeps the cases of `a.cpp` in `.cph/.a.cpp_HASH.prob`.
//!
//! The hash is of the source's full path on the machine that made the file, so only the name can be relied on.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::reading::not_judged;
use super::{Folder, Reader, Reading, Single};
use crate::check::{Comparison, Doubt, Mode};
use crate::decode::{self, Content};
use crate::error::{Error, Result};
use crate::problem::case::{Case, Data};
use crate::problem::config::LimitKeys;
use crate::problem::parts::stem;
use crate::units::Size;
use crate::{compile, files};

const FOLDER: &str = ".cph";
/// Every process holds some megabytes before it has done anything.
const LEAST_MEMORY_MB: f64 = 16.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Prob {
    /// For a problem of the user's own, it is the source's path.
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    src_path: String,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    /// The time at which it was made.
    #[serde(default)]
    id: f64,
    input: String,
    output: String,
}

struct Cph {
    path: PathBuf,
    prob: Result<Prob>,
}

/// Each source in `dir` with the files that are named for it.
pub fn files_in(dir: &Path) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let mut found: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for path in fs::read_dir(dir.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let source = name.strip_prefix('.').and_then(|name| name.strip_suffix(".prob")?.rsplit_once('_'));
        if let Some(source) = source.map(|(source, _hash)| dir.join(source)).filter(|source| source.is_file()) {
            found.entry(source).or_default().push(path);
        }
    }
    found
}

pub fn singles(dir: &Path) -> Vec<Single> {
    let mut singles: Vec<Single> = Vec::new();
    for (source, mut paths) in files_in(dir) {
        paths.sort();
        compile::consult(&paths);
        let best = paths.into_iter().map(Cph::read).max_by_key(|cph| cph.claim_to(&source));
        let is_taken = singles.iter().any(|single| single.name == stem(&source));
        let name = if is_taken { files::file_name(&source) } else { stem(&source) };
        singles.push(Single { name, sources: vec![source], reader: best.map(|cph| Box::new(cph) as _) });
    }
    singles
}

impl Cph {
    fn read(path: PathBuf) -> Self {
        let broken = |error: serde_json::Error| {
            let message = format!("this is not a file of cph ({error}); delete it, and fetch the problem again");
            Error::new(message).in_file(&path).at(error.line(), error.column())
        };
        Self { prob: decode::read_text(&path).and_then(|text| serde_json::from_str(&text).map_err(broken)), path }
    }

    /// A folder that was moved has a file for each place that it was in. One with answers is best, then the one whose
    /// path ends most like the source's, and then the newest.
    fn claim_to(&self, source: &Path) -> (bool, usize, u64) {
        let Ok(prob) = &self.prob else { return Default::default() };
        let shared =
            prob.src_path.rsplit(['/', '\\']).zip(source.iter().rev()).take_while(|(stored, real)| *real == *stored);
        let newest = prob.tests.iter().map(|test| test.id as u64).max().unwrap_or(0);
        (prob.tests.iter().any(Test::has_answer), shared.count(), newest)
    }
}

impl Test {
    /// The extension's form for a new case starts empty, and is often used only to try an input.
    fn has_answer(&self) -> bool {
        !self.output.trim().is_empty()
    }
}

impl Reader for Cph {
    fn read(self: Box<Self>, _: &Folder) -> Result<Reading> {
        let prob = match self.prob {
            Ok(prob) => prob,
            Err(error) => return Ok(Reading::of_broken_file(error)),
        };
        if prob.interactive {
            let message =
                "the problem is interactive, so its examples cannot be run; give it a folder with an interactor";
            return Ok(Reading { unreadable: Some(Error::new(message).in_file(&self.path)), ..Reading::default() });
        }
        let sane = |amount: Option<f64>| amount.filter(|amount| (1.0..1e8).contains(amount));
        let time = sane(prob.time_limit).map(|millis| Duration::from_millis(millis as u64));
        let memory = sane(prob.memory_limit).map(|megabytes| Size::mib(megabytes.max(LEAST_MEMORY_MB) as u64));
        let has_checker = prob.custom_checker_path.is_some_and(|path| !path.trim().is_empty());
        let is_from_a_site = prob.url.starts_with("http");
        let doubt =
            if has_checker { Some(Doubt::SeveralAnswers) } else { is_from_a_site.then_some(Doubt::NoStatement) };
        let mut reading = Reading {
            limits: LimitKeys { time, memory, output: None },
            // cph ignores the spaces at both ends of a line, and the sites that it serves ignore all.
            comparison: Some(Comparison { mode: Mode::Tokens, ..Comparison::default() }),
            doubt,
            ..Reading::default()
        };
        let mut unanswered = Vec::new();
        for (test, number) in prob.tests.iter().zip(1..) {
            let name = format!("cph/{number}");
            // Text that was typed on Windows, or pasted from a page, is kept as it came.
            let clean = |text: &str| Content::text(text.replace("\r\n", "\n").replace('\u{a0}', " "));
            let data = Data::Streams { input: clean(&test.input), expected: clean(&test.output) };
            if test.has_answer() {
                reading.cases.push(Case::stored(&name, self.path.clone(), data))
            } else {
                unanswered.push(name)
            }
        }
        reading.notes.extend(not_judged(unanswered, "there is no expected output"));
        Ok(reading)
    }
}
