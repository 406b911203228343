//! When a search ends if it finds nothing.

use std::time::{Duration, Instant};

use crate::interrupt;
use crate::progress::Progress;

pub struct Budget<'a> {
    pub start: Instant,
    pub time: Option<Duration>,
    pub runs: u64,
    pub progress: &'a dyn Progress,
}

impl Budget<'_> {
    /// Whether the run with this number may still begin.
    pub fn allows(&self, run: u64) -> bool {
        let by_time = self.time.map_or(0.0, |time| self.start.elapsed().div_duration_f64(time));
        let spent = by_time.max(run as f64 / self.runs as f64);
        self.progress.reach((spent * 1000.0) as usize);
        (spent < 1.0 || run == 0) && !interrupt::happened()
    }
}
