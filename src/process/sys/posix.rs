//! The path that needs nothing beyond `fork` and `ps`.

use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::Usage;
use crate::process::spawn::Startup;
use crate::units::Size;

pub const ABILITIES: [(&str, &str); 3] = [
    ("time", "CPU and wall time, sampled with ps and totalled at exit"),
    ("memory", "resident memory, sampled with ps, and its peak at exit"),
    ("clean-up", "the solver's process group; a child that leaves it survives"),
];

pub fn spawn(startup: &Startup) -> io::Result<i32> {
    // SAFETY: the launcher has one thread, and the child only makes system calls before it execs.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => startup.become_program(),
        pid => Ok(pid),
    }
}

/// The two named columns of `ps`, for the processes that `selection` picks.
fn ps(selection: &[&str], columns: [&str; 2]) -> Vec<(String, String)> {
    let columns = columns.into_iter().flat_map(|column| ["-o", column]);
    let output = Command::new("ps").args(selection).args(columns).stdin(Stdio::null()).output();
    let text = output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    text.lines().filter_map(|line| line.trim().split_once(' ')).map(|(a, b)| (a.into(), b.trim().into())).collect()
}

pub fn parents() -> Vec<(i32, i32)> {
    ps(&["-A"], ["pid=", "ppid="])
        .iter()
        .filter_map(|(pid, parent)| Some((pid.parse().ok()?, parent.parse().ok()?)))
        .collect()
}

pub fn wants_a_core(family: &[i32]) -> bool {
    ps(&["-p", &crate::text::list(family, ",")], ["pid=", "state="]).iter().any(|(_, state)| state.starts_with('R'))
}

pub fn usage(family: &[i32]) -> Usage {
    let mut usage = Usage::default();
    for (resident, time) in ps(&["-p", &crate::text::list(family, ",")], ["rss=", "time="]) {
        // `[days-]hours:minutes:seconds` or `minutes:seconds.hundredths`
        let parts = time.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86400.0]);
        let seconds = parts.map(|(part, unit)| part.parse().unwrap_or(0.0) * unit).sum();
        usage.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
        usage.resident = Size(usage.resident.0 + resident.parse().unwrap_or(0) * 1024);
    }
    usage
}
