//! The files under `files/resources`, which are built with a package's programs.

use std::path::PathBuf;

use super::xml::Element;
use crate::error::Result;
use crate::language::Languages;

const ALL: &str = "files/resources/file";

fn path_of(file: Element) -> Result<PathBuf> {
    let named = file.attribute("path").unwrap_or_default();
    let missing = || file.fault(format!("there is no file `{named}`; download the whole package"));
    Some(file.inside(named)?).filter(|path| path.is_file()).ok_or_else(missing)
}

/// The graders and headers for a solution of this type, such as `cpp.g++17`.
pub fn for_solution(root: Element, kind: &str) -> Result<Vec<PathBuf>> {
    let is_for_it = |file: &Element| {
        let is_for_solutions = file.all("assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"));
        let mut types = file.attribute("for-types").unwrap_or("*").split(';');
        is_for_solutions && types.any(|types| fast_glob::glob_match(types.trim(), kind))
    };
    root.all(ALL).into_iter().filter(is_for_it).map(path_of).collect()
}

/// The scripts that checkers, generators and the like may import. A compiler finds its headers by itself.
pub fn modules(root: Element, languages: &Languages) -> Result<Vec<PathBuf>> {
    let is_script = |path: &PathBuf| {
        languages.for_file(path).and_then(|language| language.driver).is_some_and(|language| language.is_script())
    };
    let general = root.all(ALL).into_iter().filter(|file| file.one("assets").is_none());
    let paths =
        general.map(|file| file.inside(file.attribute("path").unwrap_or_default())).collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| is_script(path) && path.is_file()).collect())
}
