//! Making sure that `--sealed` holds, since it must never be a silent no-op.

use std::path::{Path, PathBuf};

use crate::compile::Program;
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::verdict::{Fail, Verdict};
use crate::{files, process, text};

const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

/// The inner failure is the solver's: its compiler, which runs outside the sandbox, read what it may not.
pub fn check(problem: &Problem, program: &Program) -> Result<Result<(), Fail>> {
    if !process::can_seal() {
        return Err(Error::new("--sealed needs Landlock, which this system lacks; judge on Linux 5.13 or later"));
    }
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let own = problem.cases.iter().filter_map(|case| Some(files::folder_of(case.path.as_ref()?).into()));
    let mut secrets: Vec<PathBuf> = own.chain([problem.dir.clone(), files::cache_dir()?]).collect();
    secrets.dedup();
    let secrets: Vec<PathBuf> = secrets.iter().map(|path| real(path)).collect();
    for open in process::system_folders().iter().chain(&program.command.readable).map(|path| real(path)) {
        if let Some(secret) = secrets.iter().find(|secret| secret.starts_with(&open)) {
            let message =
                format!("--sealed cannot hide this, since solvers must read {}; move it elsewhere", open.display());
            return Err(Error::new(message).in_file(secret));
        }
    }
    let is_header = |path: &Path| path.extension().is_some_and(|end| HEADERS.iter().any(|own| end == *own));
    let is_hidden = |path: &PathBuf| !is_header(path) && secrets.iter().any(|secret| path.starts_with(secret));
    Ok(match program.included.iter().map(|path| real(path)).find(is_hidden) {
        Some(path) => Err(Fail::new(
            Verdict::Ce,
            format!("it includes {}, which --sealed does not allow", text::show_path(&path)),
        )),
        None => Ok(()),
    })
}
