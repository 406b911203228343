//! Noticing that files have changed.
//!
//! What changed is found by comparing the files with how they were, again and again. The system's own events would
//! save little, and some disks send none, such as network ones and Windows' under WSL.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::error::Result;
use crate::judge::Scope;
use crate::problem::{SHARED_FILE, Shared, locate};
use crate::{files, interrupt, process};

/// A save is often several writes, so they are given this long to settle.
const SETTLE: Duration = Duration::from_millis(60);
/// Between two looks it rests this many times as long as one took, so that a large tree does not keep a core busy.
const REST: u32 = 20;

/// A folder or a file to watch.
struct Root {
    path: PathBuf,
    has_subfolders: bool,
}

#[derive(PartialEq)]
struct Stamp {
    inode: u64,
    length: u64,
    changed: SystemTime,
}

type Stamps = BTreeMap<PathBuf, Stamp>;

pub struct Watcher {
    roots: Vec<Root>,
    /// What `rj` itself writes must not start another run: the reports, and the files that its streams go to.
    reports: Vec<PathBuf>,
    stream_inodes: Vec<u64>,
    known: Stamps,
}

impl Watcher {
    pub fn new(scope: &Scope, reports: &[PathBuf]) -> Result<Self> {
        let real = |path: &PathBuf| Some(files::folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        let streams = [rustix::fs::fstat(std::io::stdout()), rustix::fs::fstat(std::io::stderr())];
        let mut watcher = Self {
            roots: roots(scope)?,
            reports: reports.iter().filter_map(real).collect(),
            stream_inodes: streams.iter().flatten().map(|stream| stream.st_ino).collect(),
            known: Stamps::new(),
        };
        watcher.known = watcher.look(&watcher.roots);
        Ok(watcher)
    }

    /// What lies elsewhere is known only after a run. If it was saved since that `started`, it counts as changed.
    pub fn add_what_was_used(&mut self, scope: &Scope, started: SystemTime) {
        let new = used_elsewhere(scope, &self.roots);
        self.known.extend(self.look(&new).into_iter().filter(|(_, stamp)| stamp.changed < started));
        self.roots.extend(new);
    }

    /// Gives the files that were made, changed or removed. There may be none, if a change was undone at once.
    pub fn wait(&mut self) -> Result<Vec<PathBuf>> {
        loop {
            let before = Instant::now();
            if self.look(&self.roots) != self.known {
                break;
            }
            rest(SETTLE.max(before.elapsed() * REST))?;
        }
        rest(SETTLE)?;
        let now = self.look(&self.roots);
        let all: BTreeSet<&PathBuf> = now.keys().chain(self.known.keys()).collect();
        let changed = all.into_iter().filter(|path| now.get(*path) != self.known.get(*path)).cloned().collect();
        self.known = now;
        Ok(changed)
    }

    fn look(&self, roots: &[Root]) -> Stamps {
        let matters = |entry: &walkdir::DirEntry| {
            let is_output = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            entry.depth() == 0 || !(files::is_clutter(&files::file_name(entry.path())) || is_output)
        };
        let mut stamps = Stamps::new();
        for root in roots {
            let depth = if root.has_subfolders { usize::MAX } else { 1 };
            let walk = walkdir::WalkDir::new(&root.path).max_depth(depth).follow_links(true);
            for path in walk.into_iter().filter_entry(matters).flatten().map(|entry| entry.into_path()) {
                let Ok(meta) = path.metadata() else { continue };
                if meta.is_file() && !self.reports.contains(&path) && !self.stream_inodes.contains(&meta.ino()) {
                    stamps.insert(
                        path,
                        Stamp { inode: meta.ino(), length: meta.len(), changed: files::changed_at(&meta) },
                    );
                }
            }
        }
        stamps
    }
}

/// The paths that were typed, and the problems that they belong to.
fn roots(scope: &Scope) -> Result<Vec<Root>> {
    let located = locate::locate(&scope.paths, scope.problem.as_deref())?;
    let mut roots = Vec::new();
    let mut add = |dir: &Path, has_subfolders: bool| {
        if let Ok(path) = dir.canonicalize() {
            roots.push(Root { path, has_subfolders });
        }
    };
    for path in &scope.paths {
        if path.is_dir() {
            add(path, true);
        } else {
            add(files::folder_of(path), false);
        }
    }
    if located.is_tree && scope.paths.is_empty() {
        add(Path::new("."), true);
    }
    for target in located.targets.iter().filter(|target| !target.in_tree) {
        add(&target.dir, true);
    }
    Ok(roots)
}

fn rest(time: Duration) -> Result<()> {
    let start = Instant::now();
    while start.elapsed() < time {
        std::thread::sleep(SETTLE);
        interrupt::check()?;
    }
    Ok(())
}

/// The headers, libraries, helpers and settings that the runs so far used, and that are not watched yet.
fn used_elsewhere(scope: &Scope, roots: &[Root]) -> Vec<Root> {
    let mut paths = crate::compile::consulted();
    let targets = locate::locate(&scope.paths, scope.problem.as_deref()).map(|located| located.targets);
    for target in targets.unwrap_or_default() {
        paths.extend(target.dir.ancestors().map(|dir| dir.join(SHARED_FILE)));
    }
    paths.extend(Shared::around(Path::new("/")).into_iter().flat_map(|shared| shared.0).map(|file| file.path));
    // Installed packages are many, and are not what one edits.
    let is_installed = |path: &Path| {
        process::system_folders().iter().any(|folder| path.starts_with(folder))
            || path.ancestors().any(|above| files::is_generated(above) || above.ends_with("site-packages"))
    };
    let watched: HashSet<&Path> = roots.iter().map(|root| root.path.as_path()).collect();
    let whole: HashSet<&Path> =
        roots.iter().filter(|root| root.has_subfolders).map(|root| root.path.as_path()).collect();
    let mut new = HashSet::new();
    for path in paths {
        // `solutions/../../a.h` lies outside the problem, whatever it starts with.
        let folder = files::folder_of(&path).canonicalize();
        let path = folder.ok().zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name));
        let is_watched = watched.contains(path.as_path()) || path.ancestors().any(|above| whole.contains(above));
        if !is_watched && !is_installed(&path) {
            new.insert(path);
        }
    }
    new.into_iter().map(|path| Root { path, has_subfolders: true }).collect()
}
