//! Following `#include` lines before a build. A compiler reports what it read, but not what it looked for in vain,
//! and it must be allowed to read the headers before it can report them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::digest::Key;
use crate::{decode, files};

const SYSTEM: [&str; 2] = ["/usr/local/include", "/usr/include"];

#[derive(Default)]
pub struct Headers {
    /// Each one's path, and its text.
    pub found: Vec<(PathBuf, String)>,
    /// The other places where one was looked for.
    pub missing: Vec<PathBuf>,
    /// Which names lead to which texts. It has no paths, so that a moved folder keeps its builds.
    pub key: Key,
}

/// Whatever is written like a file's name in a directive or in assembly. That covers `__has_include`, `#embed` and names
/// that come through a macro. One in a comment or a dead branch does no harm.
fn named_files(source: &str) -> Vec<String> {
    let joined = source.replace("\\\n", "");
    let mut names = Vec::new();
    for line in joined.lines() {
        let Some(start) = line.find(".incbin").or(line.find('#')) else { continue };
        let pieces = line[start..].split(['"', '<', '>']).skip(1).map(|piece| piece.trim_end_matches('\\'));
        let is_name = |piece: &&str| !piece.is_empty() && piece.trim() == *piece && !piece.contains([';', '\\', '%']);
        names.extend(pieces.filter(is_name).map(String::from));
    }
    names
}

impl Headers {
    /// All that `sources` reach from `origin`, or through the files and folders that their command has `named`.
    pub fn of(sources: &[&str], origin: &Path, named: &[PathBuf], may_include: &dyn Fn(&Path) -> bool) -> Self {
        let folders: Vec<&Path> = named.iter().map(PathBuf::as_path).filter(|path| path.is_dir()).collect();
        let mut unread: Vec<_> = sources.iter().map(|source| (named_files(source), origin.to_owned())).collect();
        // A flag can force a header in.
        let forced = named.iter().filter(|path| path.is_file() && !super::secrets::is_library(path));
        unread.push((forced.map(|path| path.display().to_string()).collect(), origin.into()));
        let mut headers = Self::default();
        let mut seen = HashSet::new();
        while let Some((names, own_folder)) = unread.pop() {
            for name in names {
                let is_in_system = SYSTEM.map(|folder| u8::from(Path::new(folder).join(&name).is_file()));
                headers.key = headers.key.add(is_in_system);
                for folder in [&*own_folder, origin].iter().chain(&folders) {
                    let path = folder.join(&name);
                    let real = path.canonicalize().ok().filter(|real| real.is_file() && may_include(real));
                    let Some(text) = real.as_ref().and_then(|real| decode::read_source(real).ok()) else {
                        headers.key = headers.key.add([u8::from(path.exists())]);
                        if !path.is_dir() {
                            headers.missing.push(path);
                        }
                        continue;
                    };
                    headers.key = headers.key.add(super::cache::digest_of(&path).unwrap_or_default());
                    // Through a link, one file can lie in two folders and so include different ones.
                    let folder = files::folder_of(&path).canonicalize().unwrap_or_default();
                    let real = real.unwrap_or_default();
                    if seen.insert((real.clone(), folder.clone())) {
                        if files::folder_of(&real) != folder {
                            unread.push((named_files(&text), files::folder_of(&real).into()));
                        }
                        unread.push((named_files(&text), folder.clone()));
                        headers.found.push((folder.join(path.file_name().unwrap_or_default()), text));
                    }
                }
            }
        }
        headers
    }

    /// Whether none has been saved since it was read.
    pub fn are_current(&self) -> bool {
        self.found.iter().all(|(path, text)| decode::read_source(path).is_ok_and(|now| now == *text))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.found.iter().map(|(path, _)| path)
    }
}
