//! What a new child does between being created and becoming the program.

use std::ffi::{CStr, CString, c_char, c_int};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::sys;
use super::wire::Order;

/// macOS takes only whole pages as a stack's size. A limit is set a little above what is wanted, so that the judge can
/// see that it was passed.
const LARGEST_PAGE: u64 = 16 * 1024;

/// Everything is prepared beforehand: the child may share the launcher's memory, and so may
/// only make plain system calls.
pub struct Startup<'a> {
    order: &'a Order,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    dir: &'a CStr,
    file_rules: Option<&'a OwnedFd>,
    /// Receives the `errno` of a failed start.
    failures: RawFd,
}

impl<'a> Startup<'a> {
    pub fn new(
        order: &'a Order,
        base_env: &'a [CString],
        scratch: &'a CStr,
        file_rules: Option<&'a OwnedFd>,
        failures: RawFd,
    ) -> Self {
        let name = |pair: &'a CString| pair.as_bytes().split(|&byte| byte == b'=').next();
        let inherited = base_env.iter().filter(|pair| !order.env.iter().any(|stated| name(stated) == name(pair)));
        let null = [std::ptr::null()];
        Self {
            order,
            argv: order.argv.iter().map(|word| word.as_ptr()).chain(null).collect(),
            env: order.env.iter().chain(inherited).map(|pair| pair.as_ptr()).chain(null).collect(),
            dir: order.dir.as_deref().unwrap_or(scratch),
            file_rules,
            failures,
        }
    }

    /// Runs in the child.
    pub fn become_program(&self) -> ! {
        let errno = self.enter().err().and_then(|error| error.raw_os_error()).unwrap_or(libc::EINVAL);
        // SAFETY: the buffer is a live local of that size, and `_exit` runs none of the parent's code.
        unsafe {
            libc::write(self.failures, (&raw const errno).cast(), size_of::<c_int>());
            libc::_exit(127)
        }
    }

    fn enter(&self) -> io::Result<()> {
        rustix::process::setpgid(None, None)?;
        rustix::process::chdir(self.dir)?;
        for (resource, wanted) in [(Resource::Stack, self.order.stack), (Resource::Fsize, self.order.file_size)] {
            if wanted > 0 {
                let maximum = getrlimit(resource).maximum;
                let above_wanted = (wanted / LARGEST_PAGE + 1).saturating_mul(LARGEST_PAGE);
                let current = Some(above_wanted.min(maximum.unwrap_or(u64::MAX)));
                // A system that refuses keeps its own limit, which beats not running at all.
                let _ = setrlimit(resource, Rlimit { current, maximum });
            }
        }
        sys::confine(self.file_rules)?;
        // SAFETY: plain system calls on descriptors that this child owns. The launcher keeps the
        // low numbers occupied, so no source is also a target. Both arrays end in null, and
        // point into strings that outlive `self`.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            for (target, fd) in (0..).zip(&self.order.fds) {
                libc::dup2(fd.as_raw_fd(), target);
                libc::close(fd.as_raw_fd());
            }
            libc::execve(self.argv[0], self.argv.as_ptr(), self.env.as_ptr());
        }
        Err(io::Error::last_os_error())
    }
}
