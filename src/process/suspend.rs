//! Ctrl-Z. Solvers are out of the terminal's reach, and would run on with nobody watching their limits.

use std::io::Read;

use rustix::process::{Pid, Signal, kill_process};

use super::sys;

/// The launchers stay awake, so that they still clean up if the judge is killed meanwhile.
fn signal_solvers(signal: Signal) {
    let this_process = std::process::id() as i32;
    let launchers = sys::parents().into_iter().filter(|&(_, parent)| parent == this_process);
    for pid in launchers.flat_map(|(launcher, _)| sys::descendants(launcher)).filter_map(Pid::from_raw) {
        let _ = kill_process(pid, signal);
    }
}

/// From now on, the solvers stop and go on with the judge.
pub fn suspend_together() {
    let Ok((mut stops, notices)) = std::io::pipe() else { return };
    let follow = move || {
        while stops.read(&mut [0; 64]).is_ok_and(|length| length > 0) {
            signal_solvers(Signal::STOP);
            let _ = signal_hook::low_level::raise(libc::SIGSTOP);
            signal_solvers(Signal::CONT);
        }
    };
    if std::thread::Builder::new().spawn(follow).is_ok() {
        let _ = signal_hook::low_level::pipe::register(libc::SIGTSTP, notices);
    }
}
