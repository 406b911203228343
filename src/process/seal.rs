//! What a confined program may read.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const SYSTEM: &str = "/usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share /usr/include \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include \
    /bin /sbin /lib /lib32 /lib64 /etc /proc /sys /nix/store /gnu/store /snap /dev/null /dev/zero /dev/random /dev/urandom";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Confinement {
    /// A program that the user trusts gets the judge's own rights and environment.
    #[default]
    None,
    /// A compiler gets a bare environment, and opens only the files that it is given.
    Build,
    /// A solver, moreover, has no network and writes only in its scratch folder.
    Run,
}

/// What it may read beside the system, its scratch folder and its input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readable {
    /// Files, and folders with all that they hold.
    pub paths: Vec<PathBuf>,
    /// Folders in which it may see the names.
    pub listable: Vec<PathBuf>,
}

impl Readable {
    /// Each path costs time at every start, so one that is readable already is left out.
    pub fn add(&mut self, path: &Path) {
        let Ok(real) = path.canonicalize() else { return };
        if !self.covers(&real) {
            self.paths.push(real);
        }
    }

    pub fn covers(&self, real: &Path) -> bool {
        system_folders().iter().chain(&self.paths).any(|open| real.starts_with(open))
    }
}

/// Those that every program needs, by their real paths.
pub fn system_folders() -> &'static [PathBuf] {
    static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let mut all: Vec<PathBuf> = SYSTEM.split(' ').filter_map(|path| Path::new(path).canonicalize().ok()).collect();
        all.sort();
        all.dedup();
        all
    });
    &FOLDERS
}
