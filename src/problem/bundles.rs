//! A folder of sources with one entry point is one solver. A folder of whole programs is a group of solvers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use crate::compile::Choices;
use crate::decode;
use crate::language::Languages;
use crate::solver::Source;

/// Nobody submits more files than this, and a large group is not worth reading through.
const MOST_FILES: usize = 50;

/// The solvers among these files, which lie below `root` and are named by their paths from it.
pub fn bundled(entries: Vec<Entry>, root: &Path, languages: &Languages) -> Vec<Entry> {
    let mut below: BTreeMap<PathBuf, Vec<&Path>> = BTreeMap::new();
    for path in entries.iter().filter_map(|entry| entry.path.as_deref()) {
        for folder in path.ancestors().skip(1).take_while(|folder| *folder != root && folder.starts_with(root)) {
            below.entry(folder.into()).or_default().push(path);
        }
    }
    // A folder comes before those inside it.
    let mut bundles: BTreeMap<PathBuf, Choices> = BTreeMap::new();
    let mut separate: Vec<PathBuf> = Vec::new();
    for (folder, files) in &below {
        let is_taken = folder.ancestors().any(|above| bundles.contains_key(above));
        if !is_taken && let Some((choices, others)) = as_one(folder, files, languages) {
            bundles.insert(folder.clone(), choices);
            separate.extend(others);
        }
    }
    let mut solvers: Vec<Entry> = Vec::new();
    for entry in entries {
        let path = entry.path.clone().unwrap_or_default();
        let bundle = path.ancestors().enumerate().find_map(|(depth, above)| Some((depth, above, bundles.get(above)?)));
        let Some((depth, folder, choices)) = bundle else {
            solvers.push(entry);
            continue;
        };
        if separate.contains(&path) {
            solvers.push(entry);
            continue;
        }
        let is_listed_already = solvers.iter().any(|known| known.path.as_deref() == Some(folder));
        if !is_listed_already {
            // The file's name without its last `depth` parts is the folder's name.
            let name = entry.name.rsplitn(depth + 1, '/').last().unwrap_or_default().to_owned();
            let source = Source::Path { path: folder.into(), choices: choices.clone() };
            solvers.push(Entry { name, source, path: Some(folder.into()), ..entry });
        }
    }
    solvers
}

/// How the folder is built, if these files in it are one program. Also gives those that are programs of their own.
fn as_one(folder: &Path, files: &[&Path], languages: &Languages) -> Option<(Choices, Vec<PathBuf>)> {
    let language = languages.for_file(files[0])?;
    let inside: Vec<&Path> = files.iter().filter_map(|file| file.strip_prefix(folder).ok()).collect();
    let is_only_a_wrapper = inside.iter().all(|file| file.iter().next() == inside[0].iter().next());
    if files.len() > MOST_FILES || is_only_a_wrapper || !files.iter().all(|file| language.reads(file)) {
        return None;
    }
    let sources: Vec<(&Path, String)> =
        files.iter().map(|&file| Some((file, decode::read_source(file).ok()?))).collect::<Option<_>>()?;
    let program = language.driver?.one_program_among(&sources)?;
    let entry = crate::text::nfc(&inside[program.entry].to_string_lossy());
    let others = program.others.iter().map(|&at| files[at].to_owned()).collect();
    Some((Choices { entry: Some(entry), ..Choices::default() }, others))
}
