//! The one seam between `rj` and the operating system's own ways.
//!
//! Linux has a fast and strict path. Everything else takes the plain POSIX one, which
//! `RJ_PORTABLE=1` selects on Linux too, so that it is tested there.

#[cfg(target_os = "linux")]
mod linux;
mod posix;
#[cfg(target_os = "linux")]
mod sandbox;

use std::collections::HashMap;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Confinement;
use super::spawn::Startup;
use super::wire::Order;
use crate::units::Size;

pub const PORTABLE_SWITCH: &str = "RJ_PORTABLE";
pub const NO_FILE_RULES: u8 = 1;
pub const NO_CALL_FILTER: u8 = 2;

#[cfg(target_os = "linux")]
fn native() -> bool {
    static NATIVE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::env::var_os(PORTABLE_SWITCH).is_none());
    *NATIVE
}

/// Declares functions that have a body for Linux and one for every system.
macro_rules! seam {
    ($($(#[$doc:meta])* fn $name:ident($($arg:ident: $kind:ty),*) $(-> $result:ty)? = $linux:expr, $posix:expr;)*) => {$(
        $(#[$doc])*
        #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
        pub fn $name($($arg: $kind),*) $(-> $result)? {
            #[cfg(target_os = "linux")]
            if native() {
                return $linux;
            }
            $posix
        }
    )*};
}

seam! {
    /// Creates the child, and returns its id.
    fn spawn(startup: &Startup) -> io::Result<i32> = linux::spawn(startup), posix::spawn(startup);
    /// Makes this process the parent of its descendants' orphans.
    fn adopt_orphans() = linux::adopt_orphans(), {};
    /// Lowers the peak memory that this process's children inherit.
    fn shed_pages() = linux::shed_pages(), {};
    /// Runs in a new child, before it becomes the program.
    fn confine(rules: Option<&OwnedFd>) -> io::Result<()> = sandbox::confine(rules), Ok(());
    /// Also restricts the calling launcher, where children can inherit a restriction for free.
    fn prepare_sandbox(scratch: &Path, confinement: Confinement) -> Sandbox = sandbox::prepare(scratch, confinement), Sandbox::absent(confinement);
    /// Which files one child may use. None where the system cannot limit that.
    fn file_rules(sandbox: &Sandbox, order: &Order) -> io::Result<Option<OwnedFd>> = sandbox::file_rules(sandbox, order), Ok(None);
    fn can_seal() -> bool = sandbox::can_seal(), false;
    /// Every process with its parent.
    fn parents() -> Vec<(i32, i32)> = linux::parents(), posix::parents();
    /// What `family` uses together. Care is taken over shared pages only above `limit`.
    fn usage(family: &[i32], limit: Size) -> Usage = linux::usage(family, limit), posix::usage(family);
    /// The longest that any thread of `family` has waited for a core.
    fn time_queued(family: &[i32]) -> Duration = linux::time_queued(family), Duration::ZERO;
    /// The same, for the calling thread.
    fn own_time_queued() -> Duration = linux::own_time_queued(), Duration::ZERO;
    fn wants_a_core(family: &[i32]) -> bool = linux::wants_a_core(family), posix::wants_a_core(family);
    fn look_every() -> Duration = Duration::from_millis(10), Duration::from_millis(100);
    fn widen_pipe(pipe: BorrowedFd) = linux::widen_pipe(pipe), {};
    fn running_image() -> Option<PathBuf> = Some("/proc/self/exe".into()), None;
    /// Keeps the calling thread, and the processes that it starts from now on, on one core.
    fn pin_to_one_core() = linux::pin_to_one_core(), {};
    /// How each limit is enforced here, for `rj doctor`.
    fn abilities() -> [(&'static str, &'static str); 3] = linux::ABILITIES, posix::ABILITIES;
}

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident: Size,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Sandbox {
    confinement: Confinement,
    /// What every child may use, opened once. None without Landlock.
    #[cfg(target_os = "linux")]
    common: Option<sandbox::Common>,
    gaps: u8,
}

impl Sandbox {
    fn absent(confinement: Confinement) -> Self {
        Self {
            confinement,
            #[cfg(target_os = "linux")]
            common: None,
            gaps: NO_FILE_RULES | NO_CALL_FILTER,
        }
    }

    pub fn gaps(&self) -> u8 {
        self.gaps
    }
}

pub fn descendants(root: i32) -> Vec<i32> {
    let mut children: HashMap<i32, Vec<i32>> = HashMap::new();
    for (pid, parent) in parents() {
        children.entry(parent).or_default().push(pid);
    }
    let mut family = children.remove(&root).unwrap_or_default();
    let mut next = 0;
    while let Some(pid) = family.get(next) {
        family.extend(children.remove(pid).unwrap_or_default());
        next += 1;
    }
    family
}

pub fn peak_of(usage: &libc::rusage) -> Size {
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Size(usage.ru_maxrss as u64 * unit)
}

pub fn own_peak_memory() -> Size {
    // SAFETY: all zeros is a valid `rusage`, and the pointer is to a live local.
    peak_of(&unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage
    })
}

/// glibc keeps the small blocks that were freed, where no later large one can use them.
pub fn release_freed_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it touches only memory that is not in use.
    unsafe {
        libc::malloc_trim(0);
    }
}
