//! Starting and measuring processes the Linux way: `clone` and `/proc`.

use std::ffi::{c_int, c_void};
use std::fs;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use super::Usage;
use crate::process::spawn::Startup;
use crate::units::Size;

pub const ABILITIES: [(&str, &str); 3] = [
    ("time", "CPU and wall time of the solver and its children"),
    ("memory", "resident memory every 10 ms, and its peak at exit"),
    ("clean-up", "every descendant, detached ones too"),
];

/// `vfork` by another name: no page tables are copied, and the launcher sleeps until the `exec`.
pub fn spawn(startup: &Startup) -> io::Result<i32> {
    extern "C" fn start(startup: *mut c_void) -> c_int {
        // SAFETY: this is the `&Startup` passed below, and its owner is suspended while it is used.
        unsafe { &*startup.cast::<Startup>() }.become_program()
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    let argument = std::ptr::from_ref(startup).cast_mut().cast();
    // SAFETY: the child has a stack of its own, aligned and unused until it execs or exits, and it
    // only makes system calls. The launcher has no other thread.
    match unsafe { libc::clone(start, stack.as_mut_ptr_range().end.cast(), flags, argument) } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(pid),
    }
}

pub fn shed_pages() {
    const STRIPE: usize = 1 << 16;
    // Starting an unoptimised build maps so much of it that every small solver would seem large.
    if usage(&[std::process::id() as i32], Size(u64::MAX)).resident <= Size::mib(8) {
        return;
    }
    let mut mapping = None;
    for line in fs::read_to_string("/proc/self/smaps").unwrap_or_default().lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Anonymous:", changed, _] => {
                if let Some((start, end)) = mapping.take().filter(|_| changed == "0") {
                    // Without the first, each page that is used again brings back a huge one.
                    for advice in [libc::MADV_NOHUGEPAGE, libc::MADV_DONTNEED] {
                        // SAFETY: the pages are read-only and unchanged from their file, so they come back the same.
                        unsafe { libc::madvise(start as *mut c_void, end - start, advice) };
                    }
                    // One use of a page brings back all its neighbours, up to the ends of its mapping. Different advice
                    // for every other stripe cuts the mapping into small ones.
                    for stripe in (start..end).step_by(2 * STRIPE) {
                        // SAFETY: this advice changes only how the pages are read ahead.
                        unsafe { libc::madvise(stripe as *mut c_void, STRIPE.min(end - stripe), libc::MADV_RANDOM) };
                    }
                }
            }
            [range, "r--p" | "r-xp", _, _, _, path, ..] if path.starts_with('/') => {
                let address = |text| usize::from_str_radix(text, 16).ok();
                mapping = range.split_once('-').and_then(|(start, end)| address(start).zip(address(end)));
            }
            _ => {}
        }
    }
    // This makes the present size the peak.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

pub fn adopt_orphans() {
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// The numbers of `/proc/PID/stat`, at the positions that proc(5) gives them.
fn stat(pid: i32) -> Option<impl Fn(usize) -> u64> {
    let bytes = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is the program's name, which may hold anything.
    let rest = String::from_utf8_lossy(&bytes[memchr::memrchr(b')', &bytes)? + 1..]).into_owned();
    Some(move |field: usize| {
        rest.split_ascii_whitespace().nth(field - 3).and_then(|word| word.parse().ok()).unwrap_or(0)
    })
}

fn numbered(dir: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub fn parents() -> Vec<(i32, i32)> {
    numbered("/proc").filter_map(|pid| Some((pid, stat(pid)?(4) as i32))).collect()
}

/// Exact, where `/proc` counts in hundredths of a second.
fn cpu_time(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both pointers are to live locals.
    let read = unsafe {
        libc::clock_getcpuclockid(pid, &raw mut clock) == 0 && libc::clock_gettime(clock, &raw mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

fn proportional_size(pid: i32) -> Option<Size> {
    let text = String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/smaps_rollup")).ok()?).into_owned();
    let amount = text.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_ascii_whitespace().next()?;
    Some(Size(amount.parse::<u64>().ok()? * 1024))
}

pub fn usage(family: &[i32], limit: Size) -> Usage {
    let ticks = |count: u64| Duration::from_millis(count * 1000 / rustix::param::clock_ticks_per_second());
    let mut usage = Usage::default();
    for (pid, field) in family.iter().filter_map(|&pid| Some((pid, stat(pid)?))) {
        usage.cpu += cpu_time(pid).unwrap_or_else(|| ticks(field(14) + field(15))) + ticks(field(16) + field(17));
        usage.resident.0 += field(24) * rustix::param::page_size() as u64;
    }
    if usage.resident > limit && family.len() > 1 {
        // Forked processes share pages, which the quick sum counts once for each.
        usage.resident = Size(family.iter().filter_map(|&pid| proportional_size(pid)).map(|size| size.0).sum());
    }
    usage
}

/// One file of each thread of `family`.
fn of_threads(family: &[i32], file: &str) -> impl Iterator<Item = String> {
    let threads = family.iter().flat_map(|pid| numbered(&format!("/proc/{pid}/task")).map(move |thread| (pid, thread)));
    threads.filter_map(move |(pid, thread)| fs::read_to_string(format!("/proc/{pid}/task/{thread}/{file}")).ok())
}

fn wait_in(schedstat: String) -> Option<Duration> {
    schedstat.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

pub fn time_queued(family: &[i32]) -> Duration {
    of_threads(family, "schedstat").filter_map(wait_in).max().unwrap_or_default()
}

pub fn own_time_queued() -> Duration {
    fs::read_to_string("/proc/thread-self/schedstat").ok().and_then(wait_in).unwrap_or_default()
}

pub fn wants_a_core(family: &[i32]) -> bool {
    of_threads(family, "stat").any(|text| text.rsplit(')').next().is_some_and(|fields| fields.starts_with(" R")))
}

pub fn widen_pipe(pipe: BorrowedFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 18);
}

pub fn pin_to_one_core() {
    let mut core = CpuSet::new();
    core.set(sched_getcpu());
    let _ = sched_setaffinity(None, &core);
}
