//! Refusing to write where that would destroy a file of the user's, or change what a problem is made of.

use std::path::{Path, PathBuf};

use super::readers::{is_named_for_cases, is_package, is_problem};
use crate::error::{Error, Result};
use crate::files;

/// The names under which a folder's statement or description is looked for.
const DESCRIPTIONS: [&str; 8] = [
    "readme.md",
    "readme_en.md",
    "question.md",
    "problem.xml",
    "problem.md",
    "problem.html",
    "statement.md",
    "statement.html",
];

/// With links followed as far as the path exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolved).unwrap_or(path).components().collect()
}

/// A new problem must not become part of another, or hide what that one has.
pub fn check_new_problem(dir: &Path) -> Result<()> {
    for folder in real(dir).ancestors() {
        let name = files::file_name(folder);
        let is_special = name == "solutions" || is_named_for_cases(&name);
        // A `cases/` that is made on the way would turn the folder above it into a problem.
        let is_new_cases = name == "cases" && !folder.exists();
        let Some(outer) = folder.parent() else { continue };
        if is_special && (is_new_cases || is_problem(outer)) {
            let message = format!(
                "`{name}` is where the problem in {} keeps its own files; choose a folder outside it",
                outer.display()
            );
            return Err(Error::new(message).in_file(dir));
        }
    }
    Ok(())
}

/// Without this, any folder that happens to be called `cases`, however far above, would count.
fn has_solvers(dir: &Path) -> bool {
    dir.join("solutions").is_dir()
        || dir.join(super::config::FILE).is_file()
        || super::tree::has_source(dir)
        || is_package(dir)
}

/// A report or a drawing may replace only an earlier one, which `is_earlier` tells by the file's text.
pub fn check_output(path: &Path, is_earlier: impl Fn(&str) -> bool) -> Result<()> {
    let real = real(path);
    let name = files::file_name(&real).to_lowercase();
    let is_case_folder = |folder: &Path| folder.ends_with("cases") && folder.parent().is_some_and(has_solvers);
    let would_be_read = name.ends_with(".json") && real.ancestors().any(is_case_folder);
    if would_be_read || (DESCRIPTIONS.contains(&name.as_str()) && is_problem(files::folder_of(&real))) {
        return Err(
            Error::new("this is a file of the problem, or would be read as one; choose another name").in_file(path)
        );
    }
    if !real.is_file() {
        return Ok(());
    }
    let content = std::fs::read(&real).map_err(|cause| Error::io("read it", &cause).in_file(path))?;
    if content.is_empty() || is_earlier(&String::from_utf8_lossy(&content)) {
        return Ok(());
    }
    Err(Error::new("this is a file of yours that rj did not write; choose another name, or delete it first")
        .in_file(path))
}
