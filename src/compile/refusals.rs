//! Recognising the failures that the sandbox or the machine caused, so that they are not laid on the solver unexplained.

use std::path::Path;

use rustix::fs::StatVfsMountFlags;

use crate::process::{self, Command, Confinement, Finished, Status};
use crate::verdict::{Fail, Verdict};

/// How each runtime says that a call was refused.
const SIGNS: [&str; 6] =
    ["ermission denied", "PermissionError", "EACCES", "AccessDenied", "UnauthorizedAccess", "Operation not permitted"];
const CURE: &str = "--no-sandbox allows that";

pub fn of_compiler(complaint: &str) -> Option<String> {
    // An assembler and a linker say only that they cannot find what they may not open.
    let mut signs = SIGNS.iter().chain(&["Error: file not found", "ld: cannot find"]);
    let is_refused = process::can_seal() && signs.any(|sign| complaint.contains(sign));
    is_refused.then(|| {
        format!(
            "the sandbox lets a build read headers and libraries, but no answer, solver or other file of yours; {CURE}"
        )
    })
}

/// The verdict of a run that says nothing of the solver.
pub fn verdict(command: &Command, run: &Finished) -> Option<Fail> {
    let is_confined = command.confinement == Confinement::Run;
    match run.end.status {
        Status::NotStarted(libc::EACCES) if forbids_programs(command.argv[0].as_ref()) => Some(Fail::new(
            Verdict::Je,
            "cannot start, since it is on a disk that is mounted `noexec`; RJ_CACHE_DIR moves the builds elsewhere",
        )),
        Status::NotStarted(libc::EACCES) if is_confined => {
            Some(Fail::skip(format!("the sandbox does not let it start its interpreter or its loader; {CURE}")))
        }
        Status::Signal(libc::SIGSYS) if is_confined => {
            Some(Fail::skip(format!("the sandbox cannot run a 32-bit program; {CURE}")))
        }
        _ if is_confined && run.log.contains("SemLock(") && run.log.contains("PermissionError") => {
            Some(Fail::skip(format!("the sandbox refuses the shared memory that `multiprocessing` needs; {CURE}")))
        }
        _ => None,
    }
}

fn forbids_programs(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// What to add to a failure, if its log or the file that its source `opens` points to the sandbox.
pub fn remark(command: &Command, log: &str, opens: Option<&str>) -> Option<String> {
    if command.confinement != Confinement::Run || !process::can_seal() {
        return None;
    }
    if SIGNS.iter().any(|sign| log.contains(sign)) {
        return Some(format!("the sandbox blocks your files and the network; {CURE}"));
    }
    if log.contains("ModuleNotFoundError") || log.contains("Cannot find module") {
        return Some("the sandbox hides your own modules, unless their folder is on PYTHONPATH or NODE_PATH".into());
    }
    if log.contains("error while loading shared libraries") {
        return Some("the sandbox hides your own libraries, unless their folder is on LD_LIBRARY_PATH".into());
    }
    let outside = opens.filter(|file| file.contains('/'))?;
    // A relative path starts in an empty folder, with or without the sandbox.
    Some(if outside.starts_with('/') {
        format!("it opens {outside}, and the sandbox blocks your files; {CURE}")
    } else {
        format!("it opens {outside}, but a solver runs in an empty folder, away from your files")
    })
}
