//! What one build, or one solver, is given to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::installation;
use super::secrets::Secrets;
use crate::language::{Language, environment};
use crate::process::{Readable, system_folders};

/// The files and folders that the words of a command name, as `-I/dir`, `k=/dir/libk.rlib` and `/a.jar:/b.jar` do.
pub fn named_in(command: &[OsString]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for word in command.iter().map(|word| word.to_string_lossy()) {
        // A path may itself hold a separator, so the whole word is tried too.
        for piece in word.split([':', ',', '=']).chain([&*word]) {
            let Some(slash) = piece.find('/').filter(|&at| at == 0 || piece.starts_with(['-', '@'])) else { continue };
            // Java takes `dir/*` for all the archives there.
            let path = PathBuf::from(piece[slash..].trim_end_matches('*'));
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
    }
    paths
}

pub struct Access<'a> {
    secrets: &'a Secrets,
    language: Option<&'a Language>,
    pub readable: Readable,
    /// What was opened beside the toolchains, which the program may therefore depend on.
    pub libraries: Vec<PathBuf>,
}

impl<'a> Access<'a> {
    /// It starts with the programs on the PATH.
    pub fn new(secrets: &'a Secrets, language: Option<&'a Language>) -> Self {
        let mut access = Self { secrets, language, readable: Readable::default(), libraries: Vec::new() };
        installation::of_search_path(secrets).iter().for_each(|part| access.readable.add(part));
        access
    }

    pub fn add_tool(&mut self, program: &Path) {
        installation::of_tool(program, self.secrets).iter().for_each(|part| self.readable.add(part));
    }

    /// A solver that needs no build. The folder that it lies in is no installation, whatever it looks like.
    pub fn add_executable(&mut self, program: &Path) {
        installation::of_interpreter(program, self.secrets).iter().for_each(|part| self.readable.add(part));
        self.readable.add(program);
    }

    /// What a variable names. Only a search path leads to the user's own code; any other, to an installation.
    pub fn add_variable(&mut self, name: &str, value: &str) {
        let count = self.libraries.len();
        environment::places(name, value).iter().for_each(|place| self.add_library(place));
        if !name.ends_with("PATH") && !name.ends_with("LIB") {
            self.libraries.truncate(count);
        }
    }

    /// A file or a folder that the user named. Of a folder that also holds secrets, only the code is opened.
    pub fn add_library(&mut self, path: &Path) {
        let Ok(real) = path.canonicalize() else { return };
        if system_folders().iter().any(|open| real.starts_with(open)) || self.readable.listable.contains(&real) {
            return;
        }
        if real.is_dir() && self.secrets.is_mixed(&real) {
            let code = self.secrets.code_in(&real, self.language);
            self.readable.paths.extend(code.iter().cloned());
            self.readable.listable.push(real);
            self.libraries.extend(code);
        } else {
            self.readable.add(&real);
            self.libraries.push(path.into());
        }
    }
}
