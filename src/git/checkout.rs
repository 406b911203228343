//! A commit's files, in a temporary folder.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Commit, Repository, paths};
use crate::error::{Context, Result};
use crate::files;

pub struct Checkout {
    pub top: PathBuf,
    pub commit: Commit,
    _dir: TempDir,
}

impl Repository {
    /// What git ignores, such as installed packages, is in no commit. So that is linked to from the working tree.
    pub fn check_out(&self, commit: &Commit) -> Result<Checkout> {
        let dir = files::scratch()?;
        let top = dir.path().canonicalize().for_judge("find a temporary folder")?.join("tree");
        self.write_files(&commit.id, &top)?;
        for path in self.ignored()?.iter().filter(|path| !path.ends_with("__pycache__")) {
            let path: PathBuf = path.components().collect();
            // This fails where the commit has a file of that name, or lacks the folder, and then no link is wanted.
            let _ = std::os::unix::fs::symlink(self.top.join(&path), top.join(&path));
        }
        Ok(Checkout { top, commit: commit.clone(), _dir: dir })
    }

    fn write_files(&self, id: &str, top: &Path) -> Result<()> {
        let scratch = files::scratch()?;
        let index = scratch.path().join("index");
        self.ask_with_index(&index, &["read-tree", id])?;
        self.ask_with_index(&index, &["checkout-index", "--all", &format!("--prefix={}/", top.display())])?;
        for entry in paths(&self.ask(&["ls-tree", "-r", "-z", id])?) {
            let entry = entry.to_string_lossy();
            let submodule = entry.strip_prefix("160000 commit ").and_then(|rest| rest.split_once('\t'));
            if let Some((id, path)) = submodule.filter(|(_, path)| self.top.join(path).join(".git").exists()) {
                // If its commit was never fetched, the folder stays empty, and what needs it does not build.
                let _ = Self { top: self.top.join(path) }.write_files(id, &top.join(path));
            }
        }
        Ok(())
    }
}
