//! Asking git about the repository, without touching its working tree or its index.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::error::{Context, Error, Result};

/// Runs git in `dir`. The inner error is git's own complaint.
pub fn git(dir: &Path, args: &[&str], index: Option<&Path>) -> Result<Result<Vec<u8>, String>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(dir).args(args).envs(index.map(|index| ("GIT_INDEX_FILE", index))).stdin(Stdio::null());
    let output = command.output().map_err(|cause| Error::io("run git, which --against needs", &cause))?;
    crate::interrupt::check()?;
    Ok(if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    })
}

pub fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim_end_matches('\n').to_owned()
}

/// Checks the commit out through an index of its own, so the user's is not touched.
pub fn export(top: &Path, commit: &str) -> Result<TempDir> {
    let Ok(id) =
        git(top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{commit}^{{commit}}")], None)?
    else {
        let shallow =
            git(top, &["rev-parse", "--is-shallow-repository"], None)?.is_ok_and(|answer| line(answer) == "true");
        return Err(Error::new(match shallow {
            true => format!(
                "this shallow clone has no commit `{commit}`; run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
            ),
            false => format!("git knows no commit `{commit}`; check the name, or `git fetch` it"),
        }));
    };
    let dir = TempDir::with_prefix("rj-").for_judge("make a temporary folder")?;
    let (index, prefix) = (dir.path().join("index"), format!("--prefix={}/tree/", dir.path().display()));
    for args in [&["read-tree", &line(id)][..], &["checkout-index", "--all", &prefix]] {
        let args = [&["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"], args].concat();
        git(top, &args, Some(&index))?
            .map_err(|why| Error::judge(format!("git cannot check out `{commit}`: {why}")))?;
    }
    Ok(dir)
}
