//! The pairs that other tools leave outside `cases/`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::archive;
use super::pairing::{Paired, pair_up};
use crate::problem::readers::Folder;
use crate::{decode, files};

const CASE_FOLDERS: [&str; 4] = ["test", "tests", "testcases", "samples"];
const HALF_FOLDERS: [&str; 4] = ["in", "out", "input", "output"];

pub struct Place {
    /// Its name in the problem's folder, or `.` for that folder itself.
    pub name: &'static str,
    pub paired: Paired,
}

impl Place {
    pub fn may_hold_cases(&self) -> bool {
        !self.paired.pairs.is_empty() || self.paired.archives.iter().any(|file| archive::may_hold_cases(&file.path))
    }
}

/// Whether a problem takes cases from a sub-folder of this name.
pub fn is_named_for_cases(name: &str) -> bool {
    name == "cases" || CASE_FOLDERS.contains(&name) || HALF_FOLDERS.contains(&name)
}

/// A folder that holds problems of its own is a tree, whatever it is called.
fn holds_problems(folder: &Path) -> bool {
    files::walk(folder, 3).flatten().any(|file| {
        ["judge.toml", "problem.yaml"].iter().any(|name| file.path.ends_with(name))
            || file.name.contains("/cases/")
            || file.name.contains("/test/")
    })
}

fn whole_case_folders(dir: &Path) -> impl Iterator<Item = &'static str> {
    CASE_FOLDERS.into_iter().filter(|name| dir.join(name).is_dir() && !holds_problems(&dir.join(name)))
}

/// The sub-folders whose files are the cases of the problem in `dir`.
pub fn case_folders(dir: &Path) -> Vec<PathBuf> {
    whole_case_folders(dir).chain(HALF_FOLDERS).chain(["cases"]).map(|name| dir.join(name)).collect()
}

/// What each such folder holds, and last the problem's folder itself.
pub fn loose_pairs(dir: &Path, skipped: &[PathBuf]) -> Vec<Place> {
    let is_wanted =
        |name: &&str| dir.join(name).is_dir() && !skipped.iter().any(|skip| dir.join(skip) == dir.join(name));
    let mut places = Vec::new();
    for name in whole_case_folders(dir).filter(is_wanted) {
        places.push(Place { name, paired: pair_up(files::walk(&dir.join(name), usize::MAX), false) });
    }
    let mut found: Vec<_> = files::walk(dir, 1).collect();
    for half in HALF_FOLDERS.into_iter().filter(is_wanted) {
        let prefixed = |file: files::Listed| files::Listed { name: format!("{half}/{}", file.name), ..file };
        found.extend(files::walk(&dir.join(half), usize::MAX).map(|file| file.map(prefixed)));
    }
    // An output that lies alone beside the sources is what some run left.
    places.push(Place { name: ".", paired: Paired { lone_answers: Vec::new(), ..pair_up(found.into_iter(), false) } });
    places
}

/// The inputs beside the sources that one of those opens. What lies next to such a file is its last output, and no answer.
pub fn leftovers<'a>(folder: &Folder, inputs: impl Iterator<Item = &'a Path>) -> HashSet<PathBuf> {
    let beside: Vec<&Path> = inputs.filter(|input| input.parent() == Some(folder.dir)).collect();
    let children = if beside.is_empty() { Vec::new() } else { files::children(folder.dir).unwrap_or_default() };
    let sources = children.iter().filter(|file| folder.settings.languages.for_file(&file.path).is_some());
    // For each name of a file, the sources that have it in quotes.
    let mut named_by: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, source) in sources.enumerate() {
        let text = decode::read_source(&source.path).unwrap_or_default();
        for piece in text.split(['"', '\'', '`', '/', '\\']).filter(|piece| piece.contains('.') && piece.len() < 200) {
            named_by.entry(piece.into()).or_default().push(at);
        }
    }
    let is_opened = |input: &&Path| {
        let name = files::file_name(input);
        let output =
            name.replace("input", "output").replace(".inp", ".out").replace(".in", ".out").replace(".INP", ".OUT");
        let [readers, writers] = [&name, &output].map(|name| named_by.get(name).map_or(&[][..], Vec::as_slice));
        // A source that reads a real case by its name writes no file.
        folder.settings.named_files.input.as_ref() == Some(&name)
            || readers.iter().any(|source| name == "input.txt" || writers.contains(source))
    };
    beside.into_iter().filter(is_opened).map(Path::to_owned).collect()
}
