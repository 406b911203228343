//! The build cache. An entry is built in a hidden folder and appears by one rename, so neither a
//! second run nor a kill can leave half of one.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use super::trim;
use crate::digest::Key;
use crate::error::{Error, ErrorKind, Result};
use crate::files;

/// Lists an entry's files with their digests, since cleaners remove files one by one and a crash can zero them.
const MANIFEST: &str = ".complete";

pub fn unusable(dir: &Path, cause: &std::io::Error) -> Error {
    let mut error = Error::io("write to the build cache", cause).in_file(dir).of_kind(ErrorKind::Judge);
    error.message.push_str("; RJ_CACHE_DIR chooses another folder");
    error
}

fn place_of(key: Key) -> Result<PathBuf> {
    let cache = files::cache_dir()?;
    trim::hold(&cache);
    Ok(cache.join("builds").join(key.hex()))
}

/// The folder for `key`, if it is there and undamaged.
pub fn find(key: Key) -> Result<Option<PathBuf>> {
    let dir = place_of(key)?;
    if !is_whole(&dir) {
        return Ok(None);
    }
    mark_used(&dir);
    Ok(Some(dir))
}

/// A cache that is read-only still serves.
pub fn mark_used(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

/// An empty folder to build in.
pub fn stage() -> Result<TempDir> {
    let cache = files::cache_dir()?;
    trim::hold(&cache);
    trim::note_growth();
    let staging = cache.join("staging");
    let made = fs::create_dir_all(&staging).and_then(|()| TempDir::with_prefix_in(trim::STAGED, &staging));
    made.map_err(|cause| unusable(&cache, &cause))
}

/// Makes a finished build the entry for `key`.
pub fn publish(staged: TempDir, key: Key) -> Result<PathBuf> {
    let cache = files::cache_dir()?;
    let dir = place_of(key)?;
    let trouble = |cause| unusable(&cache, &cause);
    let listed = files::sorted(staged.path(), usize::MAX)?.into_iter();
    let lines = listed.filter_map(|file| Some(format!("{} {}\n", state_of(&file.path)?, file.name)));
    fs::write(staged.path().join(MANIFEST), lines.collect::<String>()).map_err(trouble)?;
    fs::create_dir_all(files::folder_of(&dir)).map_err(trouble)?;
    let lock = File::open(files::folder_of(&dir)).map_err(trouble)?;
    // Some network file systems cannot lock, and then the rename alone must do.
    let _ = lock.lock();
    if !is_whole(&dir) {
        let _ = fs::remove_dir_all(&dir);
        fs::rename(staged.path(), &dir).or_else(|cause| if is_whole(&dir) { Ok(()) } else { Err(trouble(cause)) })?;
    }
    Ok(dir)
}

/// The folder for `key`, which `fill` makes if it is not there yet. A refusal is not kept: its
/// cause may be outside the key, such as a missing system header.
pub fn entry<Refusal>(
    key: Key,
    fill: impl FnOnce(&Path) -> Result<Result<(), Refusal>>,
) -> Result<Result<PathBuf, Refusal>> {
    if let Some(dir) = find(key.clone())? {
        return Ok(Ok(dir));
    }
    let staged = stage()?;
    match fill(staged.path())? {
        Ok(()) => publish(staged, key).map(Ok),
        Err(refusal) => Ok(Err(refusal)),
    }
}

pub fn digest_of(file: &Path) -> Option<String> {
    if file.extension().is_some_and(|end| end == "gch") {
        // Reading all of a precompiled header would cost much of what it saves, so it is sampled.
        let file = File::open(file).ok()?;
        let mut sample = [0; 512];
        let mut key = Key::default();
        let length = file.metadata().ok()?.len();
        for offset in (0..length).step_by(1 << 18) {
            let read = file.read_at(&mut sample, offset).ok()?;
            key = key.add(&sample[..read]);
        }
        return Some(key.add(length.to_string()).hex());
    }
    Some(Key::default().add(fs::read(file).ok()?).hex())
}

/// Restoring a cache from an archive can lose the right to execute.
fn state_of(file: &Path) -> Option<String> {
    Some(digest_of(file)? + if files::is_executable(file) { "x" } else { "" })
}

pub fn is_whole(dir: &Path) -> bool {
    let holds = |line: &str| {
        line.split_once(' ').is_some_and(|(state, name)| state_of(&dir.join(name)).as_deref() == Some(state))
    };
    fs::read_to_string(dir.join(MANIFEST)).is_ok_and(|listed| !listed.is_empty() && listed.lines().all(holds))
}
