//! The few variables of the user's environment that reach a compiler or a solver: those that say where libraries are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::row::{Language, words};
use super::table::Languages;
use crate::{files, text};

const FOR_ALL: [&str; 2] = ["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
/// For a language that lists none of its own, beside all that the built-in ones list.
const FOR_OTHERS: [&str; 7] =
    ["RUBYLIB", "GEM_HOME", "GEM_PATH", "PERL5LIB", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_ROOT"];
/// These name a folder that the compiler keeps files in. A solver is not given it, since it may hold other builds.
pub const COMPILERS_FOLDERS: [&str; 2] = ["GOCACHE", "RJ_COMPILER_FOLDER"];

/// A confined program has a scratch folder for its home, so it must be told what lies in the real one.
fn usual_value(name: &str) -> Option<PathBuf> {
    let home = std::env::home_dir()?;
    match name {
        "PYTHONUSERBASE" => Some(home.join(".local")),
        "GOPATH" => Some(home.join("go")),
        "GOCACHE" => Some(files::users_cache_dir()?.join("go-build")),
        "RUSTUP_HOME" => Some(home.join(".rustup")),
        "PYENV_ROOT" => Some(home.join(".pyenv")),
        _ => None,
    }
}

/// What a language gets, or else an executable. Its paths are made to work from any folder.
pub fn inherited(language: Option<&Language>) -> BTreeMap<String, String> {
    let mut names = Vec::from(FOR_ALL);
    match language.and_then(|language| language.inherit_env.as_ref()) {
        Some(stated) => names.extend(stated.0.iter().map(String::as_str)),
        None => {
            let built_in = Languages::embedded_rows().iter().flat_map(|row| words(&row.inherit_env));
            names.extend(built_in.map(String::as_str).chain(FOR_OTHERS));
        }
    }
    let mut variables = BTreeMap::new();
    for name in names {
        let value = match std::env::var(name).ok().filter(|value| !value.is_empty()) {
            Some(list) if name.ends_with("PATH") || name.ends_with("LIB") => Some(absolute_list(&list)),
            Some(value) => Some(value),
            None => usual_value(name).map(|path| path.display().to_string()),
        };
        variables.extend(value.map(|value| (name.to_owned(), value)));
    }
    variables
}

/// An empty entry is usually left by `X=$X:dir`, and is dropped.
fn absolute_list(list: &str) -> String {
    let absolute = |path: &str| Path::new(path).canonicalize().or_else(|_| std::path::absolute(path)).ok();
    text::list(list.split(':').filter_map(absolute).map(|path| path.display().to_string()), ":")
}

/// The files and folders that a variable makes a program look in.
pub fn places(name: &str, value: &str) -> Vec<PathBuf> {
    // These two hold much of the user's beside the libraries.
    let part = match name {
        "PYTHONUSERBASE" => Some("lib"),
        "GOPATH" => Some("src"),
        _ => None,
    };
    let paths = value.split(':').map(Path::new).filter(|path| path.is_absolute());
    paths.map(|path| part.map_or(path.into(), |part| path.join(part))).collect()
}
