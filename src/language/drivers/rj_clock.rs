//! The time that some work spends on a core. It uses only `std`, so that it can be built beside any solver.

use std::ffi::{c_int, c_long};
use std::hint::black_box;
use std::time::{Duration, Instant};

const CLOCK_PROCESS_CPUTIME_ID: c_int = if cfg!(target_os = "macos") { 12 } else { 2 };

unsafe extern "C" {
    fn clock_gettime(clock: c_int, seconds_and_nanos: *mut [c_long; 2]) -> c_int;
}

fn cpu_used() -> Duration {
    let mut time = [0; 2];
    // SAFETY: the array has the layout of a `timespec`.
    unsafe { clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
    Duration::new(time[0] as u64, time[1] as u32)
}

/// The wall clock is the finer one, and the CPU clock leaves out the turns of other processes.
pub fn on_core(work: impl FnOnce()) -> Duration {
    let cpu_before = cpu_used();
    black_box(Instant::now());
    let start = Instant::now();
    work();
    start.elapsed().min(cpu_used().saturating_sub(cpu_before))
}
