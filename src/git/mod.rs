//! Asking git about a repository, without touching its working tree or its index.

mod checkout;
mod renames;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use checkout::Checkout;
pub use renames::Renames;

use crate::error::{Error, Result};

/// Runs git in `dir`. The inner error is git's own complaint.
fn git(dir: &Path, args: &[impl AsRef<OsStr>], index: Option<&Path>) -> Result<Result<Vec<u8>, String>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(dir).args(args).envs(index.map(|index| ("GIT_INDEX_FILE", index))).stdin(Stdio::null());
    let output = command.output().map_err(|cause| Error::io("run git, which --against and --history need", &cause))?;
    crate::interrupt::check()?;
    Ok(if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    })
}

fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end_matches('\n').to_owned()
}

/// The paths that git printed under `-z`.
fn paths(output: &[u8]) -> Vec<PathBuf> {
    output.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(|name| OsStr::from_bytes(name).into()).collect()
}

/// The commit that is checked out where this file or folder lies.
pub fn head(place: &Path) -> Option<String> {
    let dir = place.ancestors().find(|dir| dir.is_dir()).unwrap_or(Path::new("."));
    git(dir, &["rev-parse", "--verify", "HEAD"], None).ok()?.ok().map(line)
}

#[derive(Clone)]
pub struct Commit {
    pub id: String,
    pub subject: String,
}

pub struct Repository {
    pub top: PathBuf,
}

impl Repository {
    pub fn around(dir: &Path) -> Result<Self> {
        let outside = |why| Error::new(format!("comparing commits needs a git repository ({why})")).in_file(dir);
        Ok(Self { top: line(git(dir, &["rev-parse", "--show-toplevel"], None)?.map_err(outside)?).into() })
    }

    fn ask(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        git(&self.top, args, None)?.map_err(|why| Error::judge(format!("git failed: {why}")))
    }

    /// Runs git on an index of its own, so that the user's is not touched.
    fn ask_with_index(&self, index: &Path, args: &[&str]) -> Result<Vec<u8>> {
        let args = [&["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"], args].concat();
        git(&self.top, &args, Some(index))?.map_err(|why| Error::judge(format!("git failed: {why}")))
    }

    /// `A...B` is the commit where the two parted, and a side that is left out is `HEAD`.
    pub fn commit_or_merge_base(&self, name: &str) -> Result<Commit> {
        let Some((first, second)) = name.split_once("...") else { return self.commit(name) };
        let id = |side: &str| self.commit(if side.is_empty() { "HEAD" } else { side }).map(|commit| commit.id);
        match git(&self.top, &["merge-base", &id(first)?, &id(second)?], None)? {
            Ok(base) => self.commit(&line(base)),
            Err(_) => Err(Error::new(format!(
                "`{name}` has no merge base here; in a shallow clone, run `git fetch --unshallow`"
            ))),
        }
    }

    pub fn commit(&self, name: &str) -> Result<Commit> {
        let asked = ["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")];
        let Ok(id) = git(&self.top, &asked, None)?.map(line) else {
            return Err(Error::new(if line(self.ask(&["rev-parse", "--is-shallow-repository"])?) == "true" {
                format!(
                    "this shallow clone has no commit `{name}`; run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
                )
            } else {
                format!("git knows no commit `{name}`; check the name, or `git fetch` it")
            }));
        };
        Ok(Commit { subject: line(self.ask(&["log", "-1", "--no-show-signature", "--format=%s", &id])?), id })
    }

    /// The commits after `from` and up to `to` that change one of `paths`, oldest first. A merge stands for its branch.
    pub fn changes(&self, from: &Commit, to: &Commit, paths: &[PathBuf]) -> Result<Vec<Commit>> {
        let range = format!("{}..{}", from.id, to.id);
        let words = ["--literal-pathspecs", "rev-list", "--reverse", "--first-parent", &range, "--"].map(OsStr::new);
        let ids = line(self.ask(&words.into_iter().chain(paths.iter().map(AsRef::as_ref)).collect::<Vec<_>>())?);
        ids.lines().map(|id| self.commit(id)).collect()
    }

    /// The files of the working tree that are not ignored, from its top.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        Ok(paths(&self.ask(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?))
    }

    /// The files and whole folders that are ignored, from its top.
    pub fn ignored(&self) -> Result<Vec<PathBuf>> {
        Ok(paths(&self.ask(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"])?))
    }

    /// The path of a file of the working tree, from the top.
    pub fn inside(&self, path: &Path) -> Option<PathBuf> {
        Some(path.canonicalize().ok()?.strip_prefix(&self.top).ok()?.to_owned())
    }
}
