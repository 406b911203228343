//! What a build depends on beside its sources, as far as that is known before the compiler runs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::access::named_in;
use super::placeholders::Expansion;
use super::secrets::is_library;
use crate::digest::Key;
use crate::files;
use crate::language::environment;

/// A larger file is known by its size and times, since reading it would slow every run.
const LARGEST_READ: u64 = 1 << 18;
const SYSTEM_LIBRARIES: [&str; 3] = ["/usr/local/lib", "/usr/lib", "/usr/lib64"];

static CONSULTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Notes files, folders, and places where a file was missed, for `--watch`.
pub fn consult<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) {
    CONSULTED.lock().unwrap_or_else(PoisonError::into_inner).extend(paths.into_iter().cloned());
}

/// Every place that the builds so far have looked at, whether they succeeded or not.
pub fn consulted() -> Vec<PathBuf> {
    CONSULTED.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
}

/// The files and folders that the build's command and its search variables name.
pub fn named(build: &Expansion, command: &[OsString]) -> Vec<PathBuf> {
    let mut paths = named_in(command);
    // A script finds its libraries only when it runs.
    if !build.language.driver.is_some_and(|driver| driver.is_script()) {
        let search_variables = build.language.env.iter().flatten().filter(|(name, _)| name.ends_with("PATH"));
        paths.extend(search_variables.flat_map(|(name, value)| environment::places(name, value)));
    }
    // The headers there are followed one by one.
    paths.retain(|path| build.language.headers != Some(true) || *path != build.layout.origin);
    paths
}

/// The files among and in the `named` places that could become part of the build.
pub fn libraries(build: &Expansion, named: &[PathBuf], command: &[OsString]) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = named.iter().filter(|path| path.is_file()).cloned().collect();
    let folders = named.iter().filter(|path| path.is_dir());
    let linked: Vec<String> = linked_names(command);
    for folder in folders.clone().map(PathBuf::as_path).chain(SYSTEM_LIBRARIES.map(Path::new)) {
        found.extend(linked.iter().map(|name| folder.join(name)).filter(|path| path.is_file()));
    }
    // Only for C and C++ is it known which files of a folder a source can reach.
    if build.language.headers != Some(true) {
        let loaded_later = build.language.env.iter().flatten().filter(|(name, _)| name.contains("LD_LIBRARY"));
        let loaded_later: Vec<_> = loaded_later.flat_map(|(name, value)| environment::places(name, value)).collect();
        for folder in folders.filter(|folder| !loaded_later.contains(folder)) {
            let inside = files::sorted(folder, usize::MAX).unwrap_or_default().into_iter().map(|file| file.path);
            found.extend(inside.filter(|path| is_library(path) || build.language.reads(path)));
        }
    }
    found
}

/// The files that `-lk`, `-l k` and `-l:libk.a` may stand for.
fn linked_names(command: &[OsString]) -> Vec<String> {
    let line: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
    let pieces: Vec<&str> = line.iter().flat_map(|word| word.split(',')).collect();
    let mut names = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let name = if *piece == "-l" { pieces.get(at + 1).copied() } else { piece.strip_prefix("-l") };
        let Some(name) = name else { continue };
        match name.strip_prefix(':') {
            Some(file) => names.push(file.into()),
            None => names.extend(["a", "so", "dylib"].map(|ending| format!("lib{name}.{ending}"))),
        }
    }
    names
}

/// The key of a build, but for what only its compiler can report.
pub fn key(build: &Expansion, command: &[OsString], fallbacks: &[Vec<String>], libraries: &[PathBuf]) -> Key {
    let Expansion { language, toolchain, layout, .. } = build;
    // Where the source lies matters only through what is found there, so a moved folder keeps its builds.
    let is_followed = |word: &&OsString| language.headers == Some(true) && layout.origin == **word;
    let command: Vec<_> = command.iter().filter(|word| !is_followed(word)).collect();
    // A build that could read everything must not serve where it may not.
    let confinement = build.secrets.map(|_| crate::process::can_seal());
    let settings = format!("{toolchain:?} {command:?} {fallbacks:?} {:?} {confinement:?}", language.env);
    let mut key = Key::default().add(settings).add(layout.headers.key.clone().hex());
    for path in libraries {
        key = key.add(path.as_os_str().as_bytes()).add(state_of(path).unwrap_or_default());
    }
    layout.files.iter().fold(key, |key, (name, content)| key.add(name).add(content))
}

fn state_of(file: &Path) -> Option<String> {
    let meta = file.metadata().ok()?;
    if meta.len() < LARGEST_READ {
        super::cache::digest_of(file)
    } else {
        Some(format!("{} {} {} {}", meta.ino(), meta.len(), meta.ctime(), meta.ctime_nsec()))
    }
}
