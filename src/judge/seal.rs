//! Saying so where a solver cannot be kept from the answers, since that must never go unnoticed.

use super::mode::Sandbox;
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::process;

/// The warning, if one is due. Under `--sealed` it is an error.
pub fn check(problem: &Problem, sandbox: Sandbox) -> Result<Option<Error>> {
    if sandbox == Sandbox::Sealed && !process::can_seal() {
        return Err(Error::new("--sealed needs Landlock, which this system lacks; judge on Linux 5.13 or later"));
    }
    // A system that lacks the sandbox is mentioned once for the whole run.
    let is_sealed = sandbox != Sandbox::Off && process::can_seal();
    let Some(open) = process::system_folders().iter().find(|open| is_sealed && problem.secrets.lie_in(open)) else {
        return Ok(None);
    };
    let message = format!(
        "the sandbox cannot hide this problem from its solvers, since they must read {}; move it elsewhere",
        open.display()
    );
    let complaint = Error::new(message).in_file(&problem.dir);
    if sandbox == Sandbox::Sealed { Err(complaint) } else { Ok(Some(complaint)) }
}
