//! The files that a compiler says that it read, which belong in the key of its build.
//!
//! They are known only afterwards. So the cache keeps their list under the key of the source and
//! the command, and the build under that key joined with what those files hold.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache;
use super::headers::Headers;
use crate::digest::Key;
use crate::files;

/// GCC writes rules for `make` here, and so does `rustc` when its row asks it to.
const RULES: &str = "rj_read.d";
/// Clang writes one path a line here.
const LINES: &str = "rj_read.txt";

/// Asking through the environment reaches the compiler in any command, a wrapper script's too.
pub fn asking_variables(dir: &Path) -> [OsString; 3] {
    let set = |name: &str, file: &str| OsString::from_iter([name.as_ref(), dir.join(file).as_os_str()]);
    [set("SUNPRO_DEPENDENCIES=", RULES), set("CC_PRINT_HEADERS_FILE=", LINES), "CC_PRINT_HEADERS=1".into()]
}

/// Where a build looks for what it includes.
pub struct Search<'a> {
    /// The source's own folder.
    pub origin: &'a Path,
    /// Those that the command and the environment name.
    pub folders: Vec<PathBuf>,
    /// The toolchain's own files are many and large, and are known by size and time alone.
    pub toolchain: &'a Path,
}

/// Paths below the source's folder are relative to it, so that a moved folder keeps its builds.
#[derive(Default)]
pub struct Reads(BTreeSet<PathBuf>);

/// Whether `rustc` says that the source in `dir` read a variable, as `env!` does.
pub fn depend_on_environment(dir: &Path) -> bool {
    fs::read_to_string(dir.join(RULES)).is_ok_and(|rules| rules.contains("# env-dep:"))
}

impl Reads {
    /// What the compiler reported while it built in `dir`. The `sources` are no reports, though one in D is named like one.
    pub fn reported(dir: &Path, origin: &Path, sources: &[String]) -> Self {
        let mut paths = Vec::new();
        for file in files::children(dir).unwrap_or_default() {
            // GCC ignores the environment if the flags ask for rules, and then names the file itself.
            if file.name.ends_with(".d") && !sources.contains(&file.name) {
                paths.extend(prerequisites(&fs::read(&file.path).unwrap_or_default()));
            } else if file.name == LINES {
                paths.extend(lines(&fs::read(&file.path).unwrap_or_default()));
            }
        }
        for report in [RULES, LINES] {
            let _ = fs::remove_file(dir.join(report));
        }
        // A prebuilt part lies in the cache too, and brings the list of what it was made from.
        let cache = files::cache_dir().map_or(dir.into(), |cache| cache.join("builds"));
        let outside =
            paths.into_iter().filter(|path| path.is_absolute() && !path.starts_with(dir) && !path.starts_with(&cache));
        Self(outside.map(|path| path.strip_prefix(origin).map(Path::to_owned).unwrap_or(path)).collect())
    }

    /// Without those that the key covers already.
    pub fn apart_from(mut self, headers: &Headers, origin: &Path) -> Self {
        let known: BTreeSet<PathBuf> = headers.paths().filter_map(|path| path.canonicalize().ok()).collect();
        if !known.is_empty() {
            self.0.retain(|path| !origin.join(path).canonicalize().is_ok_and(|real| known.contains(&real)));
        }
        self
    }

    pub fn joined(mut self, other: &Self) -> Self {
        self.0.extend(other.0.iter().cloned());
        self
    }

    pub fn paths(&self, origin: &Path) -> Vec<PathBuf> {
        self.0.iter().map(|path| origin.join(path)).collect()
    }

    fn list_for(key: &Key) -> Option<PathBuf> {
        Some(files::cache_dir().ok()?.join("reads").join(key.clone().hex()))
    }

    /// What the last build with this key read. If the list is lost, the key that follows finds no build.
    pub fn recall(key: &Key) -> Self {
        let list = Self::list_for(key).inspect(|list| cache::mark_used(list));
        Self(lines(&list.and_then(|list| fs::read(list).ok()).unwrap_or_default()).collect())
    }

    pub fn remember(&self, key: &Key) {
        let lines = self.0.iter().flat_map(|path| [path.as_os_str().as_bytes(), b"\n"].concat());
        if let Some(list) = Self::list_for(key)
            && !self.0.is_empty()
        {
            let _ = files::put(&list, lines.collect::<Vec<_>>());
        }
    }

    /// Whether all are there, and none was saved while the compiler ran, when it may have read either version.
    pub fn unchanged_since(&self, start: SystemTime, origin: &Path) -> bool {
        self.0.iter().all(|path| origin.join(path).metadata().is_ok_and(|meta| files::changed_at(&meta) <= start))
    }

    /// Adds what the files hold now, and any namesake that would be found before one of them.
    pub fn add_to(&self, mut key: Key, search: &Search) -> Key {
        if self.0.is_empty() {
            return key;
        }
        let mut names_in: Vec<(&Path, BTreeSet<OsString>)> = Vec::new();
        for folder in &search.folders {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            names_in.push((folder, entries.map(|entry| entry.file_name()).collect()));
        }
        for path in &self.0 {
            let full = search.origin.join(path);
            let is_system = full.starts_with("/usr/include") || full.starts_with(search.toolchain);
            let state = if is_system && path.is_absolute() {
                full.metadata().ok().map(|meta| format!("{} {} {}", meta.len(), meta.mtime(), meta.mtime_nsec()))
            } else {
                cache::digest_of(&full)
            };
            // GCC reports `../a.h` by its full path, and from a copy of the folder that name leads elsewhere.
            if !is_system && path.is_absolute() {
                key = key.add(search.origin.as_os_str().as_bytes());
            }
            key = key.add(path.as_os_str().as_bytes()).add(state.unwrap_or_default());
            let parts: Vec<&OsStr> = path.iter().collect();
            for (place, (folder, names)) in names_in.iter().enumerate() {
                for from in (0..parts.len()).filter(|&from| names.contains(parts[from])) {
                    if folder.join(PathBuf::from_iter(&parts[from..])).is_file() {
                        key = key.add(format!("{place} {from}"));
                    }
                }
            }
        }
        key
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = PathBuf> {
    text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).map(|line| OsStr::from_bytes(line).into())
}

/// The words of rules for `make`, apart from their targets.
fn prerequisites(rules: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut rest = rules;
    while let [first, others @ ..] = rest {
        let (byte, after) = match rest {
            [b'\\', byte @ (b' ' | b'#' | b':'), after @ ..] | [b'$', byte @ b'$', after @ ..] => (Some(*byte), after),
            [b'\\', b'\n', after @ ..] | [b' ' | b'\n', after @ ..] => (None, after),
            _ => (Some(*first), others),
        };
        match (byte, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
        rest = after;
    }
    words.into_iter().filter(|word| !word.ends_with(b":")).map(|word| OsString::from_vec(word).into()).collect()
}
