//! The build cache. An entry is built in a hidden folder and appears by one rename, so neither a
//! second run nor a kill can leave half of one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::error::{Error, ErrorKind, Result};
use crate::files;

/// No build takes this long, so a hidden folder of this age was left by a killed run.
const ABANDONED: Duration = Duration::from_secs(3600);
/// Lists an entry's files with their sizes, since cleaners of old files remove them one by one.
const MANIFEST: &str = ".complete";

#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn add(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn hex(self) -> String {
        self.0.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub fn unusable(dir: &Path, cause: &std::io::Error) -> Error {
    let mut error = Error::io("write to the build cache", cause).in_file(dir).of_kind(ErrorKind::Judge);
    error.message.push_str("; RJ_CACHE_DIR chooses another folder");
    error
}

/// The folder for `key`, which `fill` makes if it is not there yet. A refusal is not kept: its
/// cause may be outside the key, such as a missing system header.
pub fn entry<Refusal>(
    key: Key,
    fill: impl FnOnce(&Path) -> Result<Result<(), Refusal>>,
) -> Result<Result<PathBuf, Refusal>> {
    let cache = files::cache_dir()?;
    let dir = cache.join("builds").join(key.hex());
    if is_whole(&dir) {
        return Ok(Ok(dir));
    }
    let trouble = |cause| unusable(&cache, &cause);
    let staging = cache.join("staging");
    sweep(&staging);
    let staged = files::stage_folder(&staging).map_err(trouble)?;
    if let Err(refusal) = fill(staged.path())? {
        return Ok(Err(refusal));
    }
    fs::write(staged.path().join(MANIFEST), manifest(staged.path())).map_err(trouble)?;

    fs::create_dir_all(files::folder_of(&dir)).map_err(trouble)?;
    let lock = File::create(cache.join("lock")).map_err(trouble)?;
    // Some network file systems cannot lock, and then the rename alone must do.
    let _ = lock.lock();
    if !is_whole(&dir) {
        let _ = fs::remove_dir_all(&dir);
        fs::rename(staged.path(), &dir).or_else(|cause| if is_whole(&dir) { Ok(()) } else { Err(trouble(cause)) })?;
    }
    Ok(Ok(dir))
}

fn manifest(dir: &Path) -> String {
    let found = files::sorted(dir, usize::MAX).unwrap_or_default();
    found.iter().map(|file| format!("{} {}\n", file.path.metadata().map_or(0, |meta| meta.len()), file.name)).collect()
}

fn is_whole(dir: &Path) -> bool {
    let holds = |line: &str| {
        line.split_once(' ')
            .is_some_and(|(size, name)| dir.join(name).metadata().is_ok_and(|meta| size.parse() == Ok(meta.len())))
    };
    fs::read_to_string(dir.join(MANIFEST)).is_ok_and(|listed| !listed.is_empty() && listed.lines().all(holds))
}

fn sweep(staging: &Path) {
    for entry in fs::read_dir(staging).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|meta| meta.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > ABANDONED) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
