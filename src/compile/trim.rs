//! Keeping the cache within its bound, by removing what was used least recently.
//!
//! Every run that uses the cache holds a shared lock on it. A run that added to it trims it at the
//! end, and spares the last day's entries unless it can have the lock to itself.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::digest::Key;
use crate::error::{Error, Result};
use crate::files;
use crate::units::{self, Size};

const USUAL_BOUND: Size = Size::mib(2048);
/// A file takes a whole block of the disk, however short it is.
const BLOCK: u64 = 4096;
/// No build takes this long, so a hidden folder of this age was left by a killed run.
const ABANDONED: Duration = Duration::from_secs(3600);
const PERHAPS_IN_USE: Duration = Duration::from_secs(24 * 3600);

/// The cache may be a folder that holds the user's files too, so only what has a name of these kinds is ever removed.
pub const STAGED: &str = ".rj-";
pub const PROJECTS: &str = "rj-projects";

static HELD: Mutex<Option<File>> = Mutex::new(None);
static GROWN: AtomicBool = AtomicBool::new(false);

pub fn cache_bound() -> Result<Size> {
    let Some(text) = std::env::var("RJ_CACHE_LIMIT").ok().filter(|text| !text.is_empty()) else {
        return Ok(USUAL_BOUND);
    };
    units::parse_size(&text).map_err(|message| Error::new(format!("RJ_CACHE_LIMIT: {message}")))
}

pub fn hold(cache: &Path) {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    if held.is_none() {
        *held = fs::create_dir_all(cache).and_then(|()| File::open(cache)).ok();
        held.iter().for_each(|folder| _ = folder.lock_shared());
    }
}

pub fn note_growth() {
    GROWN.store(true, Ordering::Relaxed);
}

/// Says that this run needs none of its builds any more.
pub fn release_cache() -> Result<()> {
    let held = HELD.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some(folder) = held else { return Ok(()) };
    let has_grown = GROWN.swap(false, Ordering::Relaxed);
    if !has_grown {
        return Ok(());
    }
    let alone = folder.unlock().is_ok() && folder.try_lock().is_ok();
    let cache = files::cache_dir()?;
    let bound = cache_bound()?;
    for (age, path) in entries(&cache.join("staging")) {
        if age > ABANDONED && files::file_name(&path).starts_with(STAGED) {
            remove(&path);
        }
    }
    let mut all: Vec<_> = ["builds", "reads", "versions"].iter().flat_map(|part| entries(&cache.join(part))).collect();
    all.retain(|(_, path)| Key::is_hex(&files::file_name(path)));
    all.extend(entries(&cache.join(PROJECTS)));
    all.sort();
    let mut total = 0;
    for (age, path) in all {
        total += size_of(&path);
        if total > bound.0 && (alone || age > PERHAPS_IN_USE) {
            remove(&path);
        }
    }
    Ok(())
}

/// Each thing in `dir`, with the time since its last use.
fn entries(dir: &Path) -> impl Iterator<Item = (Duration, PathBuf)> + use<> {
    fs::read_dir(dir)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default(), entry.path())))
}

fn size_of(path: &Path) -> u64 {
    let inside = walkdir::WalkDir::new(path).into_iter().flatten();
    inside.map(|entry| entry.metadata().map_or(0, |meta| meta.len().next_multiple_of(BLOCK))).sum()
}

fn remove(path: &Path) {
    let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}
