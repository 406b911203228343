//! The judge's launchers: started when first needed, and reused.

use std::fs::{self, Permissions};
use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Confinement, launcher, sys};

/// All that a confined program learns of the judge's environment, unless its command adds more.
const PASSED_ON: [&str; 2] = ["PATH", sys::PORTABLE_SWITCH];

pub const SANDBOX_STOPS: [&str; 3] =
    ["read the answers and your files", "write outside their scratch folder", "use the network"];

static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());
static GAPS: AtomicU8 = AtomicU8::new(0);

pub struct Launcher {
    pub socket: UnixStream,
    process: process::Child,
    scratch: PathBuf,
    confinement: Confinement,
}

fn idle() -> MutexGuard<'static, Vec<Launcher>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// This very binary, even if a rebuild has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    Ok(if path.exists() { path } else { sys::running_image().unwrap_or(path) })
}

impl Launcher {
    pub fn take(confinement: Confinement) -> io::Result<Self> {
        let mut idle = idle();
        if let Some(at) = idle.iter().rposition(|launcher| launcher.confinement == confinement) {
            return Ok(idle.remove(at));
        }
        drop(idle);

        let (socket, theirs) = UnixStream::pair()?;
        let scratch = tempfile::Builder::new().prefix("rj-").permissions(Permissions::from_mode(0o700)).tempdir()?;

        let mut command = process::Command::new(own_program()?);
        command.arg(launcher::ROLE).arg(scratch.path()).arg(format!("{confinement:?}"));
        if confinement != Confinement::None {
            command.env_clear().env("HOME", scratch.path()).env("LANG", "C.UTF-8");
            command.envs(PASSED_ON.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        }
        command.env("TMPDIR", scratch.path());
        let process = command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        // Unlike the usual clean-up, this needs no descriptor, and a lack of them is the likely cause.
        let process = process.inspect_err(|_| _ = fs::remove_dir(scratch.path()))?;
        Ok(Self { socket, process, scratch: scratch.keep(), confinement })
    }

    pub fn give_back(self) {
        idle().push(self);
    }

    pub fn pid(&self) -> i32 {
        self.process.id() as i32
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
        // The launcher removes its folder, unless it was killed or a solver locked part of it.
        if self.scratch.exists() {
            unlock(&self.scratch);
            let _ = fs::remove_dir_all(&self.scratch);
        }
    }
}

fn unlock(dir: &Path) {
    let _ = fs::set_permissions(dir, Permissions::from_mode(0o700));
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}

/// Ends the idle launchers, and waits until their scratch folders are gone.
pub fn shut_down() {
    let launchers = std::mem::take(&mut *idle());
    for launcher in &launchers {
        let _ = launcher.socket.shutdown(Shutdown::Both);
    }
}

pub fn note_gaps(gaps: u8) {
    GAPS.fetch_or(gaps, Ordering::Relaxed);
}

/// What the sandboxed programs so far could do only because this system cannot stop it.
pub fn sandbox_gaps() -> Vec<&'static str> {
    let gaps = GAPS.load(Ordering::Relaxed);
    [sys::NO_FILE_RULES, sys::NO_FILE_RULES, sys::NO_CALL_FILTER]
        .into_iter()
        .zip(SANDBOX_STOPS)
        .filter(|(bit, _)| gaps & bit != 0)
        .map(|(_, meaning)| meaning)
        .collect()
}
