//! The launcher: `rj` started again to start, reap and clean up after one child at a time.
//!
//! It is a process of its own for three reasons. A child inherits its parent's peak memory, so
//! the parent must be small. It adopts every orphan of its child, so none escapes. And it
//! outlives a killed judge for long enough to end the child.

use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, AsRawFd, IntoRawFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Resource, Rlimit};

use super::scratch;
use super::spawn::Startup;
use super::sys::{self, Sandbox};
use super::wire::{self, Note, Request};
use super::{Confinement, Status};
use crate::units::Size;

/// The hidden first argument that makes `rj` a launcher.
pub const ROLE: &str = "__launcher";

/// Serves the judge on standard input until it goes away.
pub fn serve(scratch: &Path, confinement: &str) -> io::Result<()> {
    let confinement = match confinement {
        "None" => Confinement::None,
        "Build" => Confinement::Build,
        _ => Confinement::Run,
    };
    let served = serve_in(scratch, confinement);
    let _ = fs::remove_dir_all(scratch);
    served
}

fn serve_in(scratch: &Path, confinement: Confinement) -> io::Result<()> {
    detach()?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (deaths, death_notices) = io::pipe()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, death_notices)?;
    let (mut failures, failure_notices) = io::pipe()?;
    rustix::io::ioctl_fionbio(&failures, true)?;
    let sandbox = (confinement != Confinement::None).then(|| sys::prepare_sandbox(scratch, confinement));
    let scratch_name = CString::new(scratch.as_os_str().as_bytes())?;
    let env: Vec<CString> = std::env::vars_os()
        .flat_map(|(name, value)| CString::new([name.into_vec(), value.into_vec()].join(&b'=')))
        .collect();
    sys::shed_pages();

    loop {
        let mut order = match wire::receive_request(&socket) {
            Request::Start(order) => order,
            // The child ended by itself while this was on its way.
            Request::Kill => continue,
            Request::Gone => return Ok(()),
        };
        let output = scratch::furnish(scratch, &mut order)?;
        let rules = sandbox.as_ref().map_or(Ok(None), |sandbox| sys::file_rules(sandbox, &order));
        let started = rules.and_then(|rules| {
            sys::spawn(&Startup::new(&order, &env, &scratch_name, rules.as_ref(), failure_notices.as_raw_fd()))
        });
        drop(order);
        let mut used = Used::default();
        let mut status = match started {
            Ok(pid) => {
                // If the judge is gone, the wait below finds that out and ends the child.
                let _ = Note::Started { pid, gaps: sandbox.as_ref().map_or(0, Sandbox::gaps) }.send(&socket);
                let status = wait(pid, &socket, &deaths, &mut used);
                end_descendants(pid, &mut used);
                status
            }
            Err(cause) => Status::NotStarted(cause.raw_os_error().unwrap_or(libc::EINVAL)),
        };
        let mut errno = [0; 4];
        if status == Status::Code(127) && failures.read_exact(&mut errno).is_ok() {
            status = Status::NotStarted(i32::from_ne_bytes(errno));
        }
        if let Some(output) = output {
            output.hand_over()?;
        }
        let spent = scratch::empty(scratch).is_err();
        Note::Ended { status, cpu: used.cpu, peak: used.peak, spent }.send(&socket)?;
    }
}

/// Leaves the terminal's reach, and makes sure that children inherit nothing by accident.
fn detach() -> io::Result<()> {
    rustix::process::setsid()?;
    rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    sys::adopt_orphans();
    let open = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let inherited: Vec<i32> = open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for fd in inherited.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: nothing in this process owns a descriptor above the standard three yet.
        unsafe { libc::close(fd) };
    }
    // Keeps the numbers that a child's descriptors are moved to from being handed out.
    for _ in 3..wire::MOST_FDS {
        let _ = File::open("/dev/null")?.into_raw_fd();
    }
    Ok(())
}

#[derive(Default)]
struct Used {
    cpu: Duration,
    peak: Size,
}

enum Reaped {
    One(i32, Status),
    NoneYet,
    NoChildren,
}

fn reap(pid: i32, flags: i32, used: &mut Used) -> Reaped {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &raw mut status, flags, &raw mut usage), usage)
    };
    if pid <= 0 {
        let none_left = pid < 0 && io::Error::last_os_error().raw_os_error() == Some(libc::ECHILD);
        return if none_left { Reaped::NoChildren } else { Reaped::NoneYet };
    }
    for time in [usage.ru_utime, usage.ru_stime] {
        used.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    }
    used.peak = used.peak.max(sys::peak_of(&usage));
    let signalled = libc::WIFSIGNALED(status);
    Reaped::One(
        pid,
        if signalled { Status::Signal(libc::WTERMSIG(status)) } else { Status::Code(libc::WEXITSTATUS(status)) },
    )
}

/// Waits for the child's exit. Any word from the judge, or its death, means "end it now".
fn wait(child: i32, socket: &UnixStream, mut deaths: &PipeReader, used: &mut Used) -> Status {
    let mut killed = false;
    loop {
        if !killed {
            let mut fds = [PollFd::new(socket, PollFlags::IN), PollFd::new(&deaths, PollFlags::IN)];
            let _ = rustix::event::poll(&mut fds, None);
            let [told, died] = fds.map(|fd| !fd.revents().is_empty());
            if died {
                let _ = deaths.read(&mut [0; 64]);
            }
            if told {
                kill(child);
                killed = true;
            }
        }
        loop {
            match reap(if killed { child } else { -1 }, if killed { 0 } else { libc::WNOHANG }, used) {
                Reaped::One(pid, status) if pid == child => return status,
                Reaped::One(..) => {}
                Reaped::NoneYet => break,
                Reaped::NoChildren => return Status::Signal(libc::SIGKILL),
            }
        }
    }
}

/// A negative `target` is a process group.
fn kill(target: i32) {
    // SAFETY: no memory is involved, and every target descends from this launcher.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

fn end_descendants(group: i32, used: &mut Used) {
    kill(-group);
    loop {
        match reap(-1, libc::WNOHANG, used) {
            Reaped::NoChildren => return,
            Reaped::One(..) => {}
            Reaped::NoneYet => {
                let left = sys::descendants(std::process::id() as i32);
                if left.is_empty() {
                    return;
                }
                left.into_iter().for_each(kill);
                reap(-1, 0, used);
            }
        }
    }
}
