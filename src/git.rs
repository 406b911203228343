//! Asking git about a repository, without touching its working tree or its index.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::error::{Context, Error, Result};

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

/// A commit's files, in a temporary folder.
pub struct Checkout {
    pub top: PathBuf,
    _dir: TempDir,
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

    pub fn commit(&self, name: &str) -> Result<Commit> {
        let asked = ["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")];
        let Ok(id) = git(&self.top, &asked, None)?.map(line) else {
            return Err(Error::new(match line(self.ask(&["rev-parse", "--is-shallow-repository"])?) == "true" {
                true => format!(
                    "this shallow clone has no commit `{name}`; run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
                ),
                false => format!("git knows no commit `{name}`; check the name, or `git fetch` it"),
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
        let listed = self.ask(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
        Ok(listed.split(|&byte| byte == 0).map(|name| OsStr::from_bytes(name).into()).collect())
    }

    /// This goes through an index of its own, so the user's is not touched.
    pub fn check_out(&self, commit: &Commit) -> Result<Checkout> {
        let dir = TempDir::with_prefix("rj-").for_judge("make a temporary folder")?;
        let (index, top) = (dir.path().join("index"), dir.path().join("tree"));
        let prefix = format!("--prefix={}/", top.display());
        for args in [&["read-tree", &commit.id][..], &["checkout-index", "--all", &prefix]] {
            let args = [&["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"], args].concat();
            git(&self.top, &args, Some(&index))?
                .map_err(|why| Error::judge(format!("git cannot check out `{}`: {why}", commit.id)))?;
        }
        Ok(Checkout { top, _dir: dir })
    }

    /// The path of a file of the working tree, from the top.
    pub fn inside(&self, path: &Path) -> Option<PathBuf> {
        Some(path.canonicalize().ok()?.strip_prefix(&self.top).ok()?.to_owned())
    }
}
