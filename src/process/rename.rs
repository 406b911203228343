//! Two renames that a kill cannot separate.

use std::ffi::CString;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::process::{Pid, WaitOptions};

/// They are made by a child in a session of its own, which outlives `rj` and its process group.
/// If the second fails, the first is moved back.
pub fn rename_together(moves: [(&Path, &Path); 2]) -> io::Result<()> {
    let name = |path: &Path| CString::new(path.as_os_str().as_bytes());
    let first = (name(moves[0].0)?, name(moves[0].1)?);
    let second = (name(moves[1].0)?, name(moves[1].1)?);
    // SAFETY: the child makes only system calls, on strings that were prepared before the fork.
    let child = unsafe { libc::fork() };
    if child == 0 {
        let _ = rustix::process::setsid();
        let undo = |_: &_| _ = rustix::fs::rename(&first.1, &first.0);
        let done = rustix::fs::rename(&first.0, &first.1)
            .and_then(|()| rustix::fs::rename(&second.0, &second.1).inspect_err(undo));
        // SAFETY: `_exit` runs none of the parent's code.
        unsafe { libc::_exit(done.map_or_else(|errno| errno.raw_os_error(), |()| 0)) }
    }
    let child = Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error)?;
    let ended = rustix::io::retry_on_intr(|| rustix::process::waitpid(Some(child), WaitOptions::empty()))?;
    match ended.and_then(|(_, status)| status.exit_status()) {
        Some(0) => Ok(()),
        errno => Err(io::Error::from_raw_os_error(errno.unwrap_or(libc::EINTR))),
    }
}
