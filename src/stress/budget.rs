//! When a search, or the shrinking after it, must end.

use std::time::{Duration, Instant};

use crate::interrupt;

/// With no time, it never looks at a clock.
#[derive(Clone, Copy)]
pub struct Budget {
    /// When it began, and how long it may take.
    time: Option<(Instant, Duration)>,
    pub runs: u64,
}

impl Budget {
    pub fn starting_now(time: Option<Duration>, runs: Option<u64>) -> Self {
        Self { time: time.map(|time| (Instant::now(), time)), runs: runs.unwrap_or(u64::MAX) }
    }

    /// The share of it that is gone after so many runs.
    pub fn spent(&self, runs: u64) -> f64 {
        let by_time = self.time.map_or(0.0, |(start, time)| start.elapsed().div_duration_f64(time));
        by_time.max(runs as f64 / self.runs as f64)
    }

    /// Whether work that takes so long can still be done.
    pub fn has_time_for(&self, work: Duration) -> bool {
        self.time.is_none_or(|(start, time)| start.elapsed() + work < time) && !interrupt::happened()
    }

    pub fn has_time(&self) -> bool {
        self.has_time_for(Duration::ZERO)
    }

    /// The same, but ending so much earlier.
    pub fn less(&self, reserve: Duration) -> Self {
        Self { time: self.time.map(|(start, time)| (start, time.saturating_sub(reserve))), ..*self }
    }

    /// The same, but lasting no longer than this from now.
    pub fn at_most(&self, longest: Duration) -> Self {
        let left = self.time.map_or(longest, |(start, time)| time.saturating_sub(start.elapsed()));
        Self::starting_now(Some(left.min(longest)), Some(self.runs))
    }

    /// The same, with no more than so many runs.
    pub fn with_runs(&self, runs: u64) -> Self {
        Self { runs: self.runs.min(runs), ..*self }
    }

    pub fn with_any_runs(&self) -> Self {
        Self { runs: u64::MAX, ..*self }
    }

    /// A part of the time that is left.
    pub fn share(&self, part: f64) -> Self {
        let left = self.time.map(|(start, time)| time.saturating_sub(start.elapsed()).mul_f64(part));
        Self::starting_now(left, Some(self.runs))
    }
}
