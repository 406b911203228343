//! Walking folders, and writing files so that a reader never sees half of one.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::{NamedTempFile, TempDir};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Context, Error, Result};
use crate::text;

/// Hidden files, editors' leftovers, and what tools and archivers leave behind.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || name.ends_with('~')
        || [".swp", ".swo", ".bak", ".orig", ".tmp", ".dSYM", ":Zone.Identifier"].iter().any(|end| name.ends_with(end))
        || ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub struct Listed {
    pub path: PathBuf,
    /// The path below the walked folder, in NFC.
    pub name: String,
}

/// The files at most `depth` levels below `dir`, in no order, without clutter. Each real folder is visited once.
pub fn walk(dir: &Path, depth: usize) -> impl Iterator<Item = Result<Listed>> {
    let found = move |path: PathBuf| {
        // Every path here starts with `dir` as it was written, and cutting that off is far quicker than `strip_prefix`.
        let below = OsStr::from_bytes(&path.as_os_str().as_bytes()[dir.as_os_str().len()..]);
        let name = text::nfc(below.to_string_lossy().trim_start_matches('/'));
        Listed { path, name }
    };
    // Links come last and in order, so that a folder is always met under the same name.
    let link_name = |entry: &DirEntry| entry.path_is_symlink().then(|| entry.file_name().to_owned());
    let entries = WalkDir::new(dir).min_depth(1).max_depth(depth).follow_links(true).sort_by_key(link_name).into_iter();
    let root = dir.canonicalize().unwrap_or_default();
    let mut seen = HashSet::new();
    let mut is_new = move |entry: &DirEntry| {
        let is_reached_anyway = |real: &Path| {
            entry.path_is_symlink()
                && real
                    .strip_prefix(&root)
                    .is_ok_and(|below| !below.iter().any(|name| is_clutter(&name.to_string_lossy())))
        };
        !entry.file_type().is_dir()
            || entry.path().canonicalize().is_ok_and(|real| !is_reached_anyway(&real) && seen.insert(real))
    };
    entries
        .filter_entry(move |entry| {
            entry.depth() == 0 || (!is_clutter(&entry.file_name().to_string_lossy()) && is_new(entry))
        })
        .filter_map(move |entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(found(entry.into_path()))),
            Err(error) => {
                let cause = error.io_error()?;
                let path = error.path().unwrap_or(dir);
                if is_clutter(&file_name(path)) || cause.raw_os_error() == Some(libc::ELOOP) {
                    None
                } else if cause.kind() == io::ErrorKind::NotFound {
                    // A dangling link matters only if it is wanted, and reading it will then say so.
                    path.is_symlink().then(|| Ok(found(path.to_owned())))
                } else {
                    Some(Err(Error::io("read it", cause).in_file(path)))
                }
            }
        })
}

/// As [`walk`], in natural order and failing as a whole.
pub fn sorted(dir: &Path, depth: usize) -> Result<Vec<Listed>> {
    let mut found = walk(dir, depth).collect::<Result<Vec<_>>>()?;
    found.sort_by(|a, b| text::natural(&a.name, &b.name));
    Ok(found)
}

/// The files and folders in `dir` itself, in natural order. A missing folder has none.
pub fn children(dir: &Path) -> Result<Vec<Listed>> {
    let mut found = Vec::new();
    if dir.is_dir() {
        for entry in fs::read_dir(dir).for_file("read it", dir)? {
            let path = entry.for_file("read it", dir)?.path();
            found.push(Listed { name: file_name(&path), path });
        }
    }
    found.retain(|entry| !is_clutter(&entry.name));
    found.sort_by(|a, b| text::natural(&a.name, &b.name));
    Ok(found)
}

pub fn file_name(path: &Path) -> String {
    text::nfc(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|meta| meta.is_file() && meta.permissions().mode() & 0o111 != 0)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A finished file beside `path`, hidden from discovery until it is renamed.
pub fn stage(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<NamedTempFile> {
    let staged = || -> io::Result<NamedTempFile> {
        let file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder_of(path))?;
        let mut out = BufWriter::new(file.as_file());
        write(&mut out)?;
        out.into_inner()?.sync_data()?;
        Ok(file)
    };
    staged().for_file("write it", path)
}

/// Replaces `path` in one step. A link is followed, and a device or pipe is written to instead.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if path.exists() && !path.is_file() {
        return fs::File::create(path).and_then(|mut file| write(&mut file)).for_file("write it", path);
    }
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let staged = stage(path, write)?;
    if let Ok(old) = path.metadata() {
        staged.as_file().set_permissions(old.permissions()).for_file("write it", path)?;
    }
    staged.persist(path).map(drop).for_file("write it", path)
}

/// An empty folder that is deleted when this is dropped.
pub fn scratch() -> Result<TempDir> {
    TempDir::with_prefix("rj-").for_judge("make a temporary folder")
}

/// A hidden folder in `parent`, to be filled and then renamed into place.
pub fn stage_folder(parent: &Path) -> io::Result<TempDir> {
    fs::create_dir_all(parent)?;
    tempfile::tempdir_in(parent)
}

/// Writes a file below a folder that nobody else reads yet.
pub fn put(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    fs::write(path, content)
}

fn folder_in_variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Where all the user's programs keep their caches.
pub fn users_cache_dir() -> Option<PathBuf> {
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    folder_in_variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(usual)))
}

/// Whether a tool made this folder, so that it holds nothing that the user wrote.
pub fn is_generated(dir: &Path) -> bool {
    ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"].iter().any(|mark| dir.join(mark).exists())
}

/// The folder for everything that can be made again.
pub fn cache_dir() -> Result<PathBuf> {
    let dir = folder_in_variable("RJ_CACHE_DIR").or_else(|| Some(users_cache_dir()?.join("ricochet-judge")));
    let dir = dir.ok_or_else(|| Error::new("there is no home folder to cache builds in; set RJ_CACHE_DIR"))?;
    std::path::absolute(&dir).for_file("find it", &dir)
}

/// When the file last changed. Unlike its modification time, no program can set this back.
pub fn changed_at(meta: &fs::Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(meta.ctime() as u64, meta.ctime_nsec() as u32)
}
