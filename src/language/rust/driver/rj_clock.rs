//! The time that some work spends on a core. It uses only `std`, so that it can be built beside any solver.

use std::cell::Cell;
use std::ffi::{c_int, c_long};
use std::time::{Duration, Instant};

const CLOCK_PROCESS_CPUTIME_ID: c_int = if cfg!(target_os = "macos") { 12 } else { 2 };

/// Reading the CPU clock is a system call that costs more than a quick solver does. No other process's turn is this short.
const BRIEF: Duration = Duration::from_micros(20);

thread_local!(static LAST_READING: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) });

unsafe extern "C" {
    fn clock_gettime(clock: c_int, seconds_and_nanos: *mut [c_long; 2]) -> c_int;
}

fn cpu_used() -> Duration {
    let mut time = [0; 2];
    // SAFETY: the array has the layout of a `timespec`.
    unsafe { clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
    let used = Duration::new(time[0] as u64, time[1] as u32);
    LAST_READING.set(Some((Instant::now(), used)));
    used
}

/// The wall clock is the finer one, and the CPU clock leaves out the turns of other processes.
pub fn on_core(work: impl FnOnce()) -> Duration {
    let recent = LAST_READING.get().map(|(when, used)| (when.elapsed(), used)).filter(|(age, _)| *age < BRIEF);
    let cpu_before = recent.map_or_else(cpu_used, |(age, used)| used + age);
    let start = Instant::now();
    work();
    let took = start.elapsed();
    if took < BRIEF { took } else { took.min(cpu_used().saturating_sub(cpu_before)) }
}
