//! Deciding, from samples, whether a running child has passed a limit.

use std::time::{Duration, Instant};

use super::{Breach, Limits, sys};
use crate::units::Size;

/// Looking for new descendants reads every process on the machine, so it is done less often.
const SEARCH_EVERY: Duration = Duration::from_millis(80);

/// How much longer than its limit a paused child may work, for the judge's own code in it.
const LONGEST_PAUSE: Duration = Duration::from_secs(20);

const LONGEST_DELAY: Duration = Duration::from_millis(400);

pub struct Watch {
    pub limits: Limits,
    launcher: i32,
    family: Vec<i32>,
    /// The program that the child talks to through the judge, and so may be waiting for.
    partner: Option<i32>,
    next_look: Instant,
    next_search: Instant,
    /// When the work that is being limited began.
    since: Instant,
    /// CPU time spent before then. Quick calls never need it, so it is read at the first look.
    cpu_before: Option<Duration>,
    /// Time spent waiting for a core, read once the work has taken suspiciously long.
    queued_before: Option<Duration>,
    /// When the clock was paused, and the CPU time used until then.
    paused: Option<(Instant, Duration)>,
    /// Since when the judge has been busy with the child's output, and for how long it was before.
    comparing_since: Option<Instant>,
    spent_comparing: Duration,
    /// Whether output has come since the last look.
    is_printing: bool,
    pub peak: Size,
    /// Whether it reads from a keyboard, and so has no wall limit.
    pub waits_for_a_person: bool,
}

impl Watch {
    pub fn new(limits: Limits, launcher: i32) -> Self {
        let now = Instant::now();
        Self {
            limits,
            launcher,
            family: Vec::new(),
            partner: None,
            next_look: now + sys::look_every(),
            next_search: now + sys::look_every() * 3,
            since: now,
            cpu_before: Some(Duration::ZERO),
            queued_before: None,
            paused: None,
            comparing_since: None,
            spent_comparing: Duration::ZERO,
            is_printing: false,
            peak: Size(0),
            waits_for_a_person: false,
        }
    }

    pub fn add(&mut self, pid: i32) {
        self.family.push(pid);
        self.since = Instant::now();
    }

    pub fn talks_to(&mut self, other: &Self) {
        self.partner = other.family.first().copied();
    }

    pub fn knows_child(&self) -> bool {
        !self.family.is_empty()
    }

    /// Starts the time limits afresh, for the next piece of work of a long-lived child.
    pub fn restart(&mut self) {
        self.cpu_before = None;
        self.queued_before = None;
        self.comparing_since = None;
        self.spent_comparing = Duration::ZERO;
        self.since = Instant::now();
        self.next_look = self.since + sys::look_every();
    }

    /// As `restart`, and reads the child's CPU time now, not at the first look.
    pub fn restart_exactly(&mut self) {
        self.restart();
        self.cpu_before = Some(sys::usage(&self.family, self.limits.memory).cpu);
    }

    /// Leaves what the child does from now until `resume` out of its time.
    pub fn pause(&mut self) {
        if self.paused.is_none() {
            self.paused = Some((Instant::now(), sys::usage(&self.family, self.limits.memory).cpu));
            self.limits.time += LONGEST_PAUSE;
        }
    }

    pub fn resume(&mut self) {
        let Some((paused_at, cpu_then)) = self.paused.take() else { return };
        let spent = sys::usage(&self.family, self.limits.memory).cpu.saturating_sub(cpu_then);
        self.limits.time -= LONGEST_PAUSE;
        self.since += paused_at.elapsed();
        self.cpu_before = self.cpu_before.map(|before| before + spent);
    }

    /// A child may be blocked on its full pipe while the judge compares, which is not the child's wait.
    pub fn start_comparing(&mut self) {
        self.comparing_since = Some(Instant::now());
        self.is_printing = true;
    }

    pub fn stop_comparing(&mut self) {
        // A pause leaves that time out already.
        let start = self.comparing_since.take().filter(|_| self.paused.is_none());
        self.spent_comparing += start.map_or(Duration::ZERO, |start| start.elapsed());
    }

    pub fn until_next_look(&self) -> Duration {
        self.next_look.saturating_duration_since(Instant::now())
    }

    pub fn look_if_due(&mut self) -> Option<Breach> {
        let now = Instant::now();
        if now < self.next_look {
            return None;
        }
        // A look this late means that the judge was suspended, and the child with it.
        self.spent_comparing += Some(now - self.next_look).filter(|&delay| delay > LONGEST_DELAY).unwrap_or_default();
        let breach = self.knows_child().then(|| self.look(now)).flatten();
        // With `ps` a look is slow, and a child that is printing spends it blocked on its full pipe.
        if std::mem::take(&mut self.is_printing) {
            self.spent_comparing += now.elapsed();
        }
        self.next_look = Instant::now() + sys::look_every();
        breach
    }

    fn look(&mut self, now: Instant) -> Option<Breach> {
        if now >= self.next_search {
            self.next_search = now + SEARCH_EVERY;
            self.family.truncate(1);
            let child = self.family[0];
            self.family.extend(sys::descendants(self.launcher).into_iter().filter(|&pid| pid != child));
        }
        let usage = sys::usage(&self.family, self.limits.memory);
        self.peak = self.peak.max(usage.resident);
        if usage.resident > self.limits.memory {
            return Some(Breach::Memory);
        }
        if usage.cpu.saturating_sub(*self.cpu_before.get_or_insert(usage.cpu)) > self.limits.time {
            return Some(Breach::Cpu);
        }
        self.past_wall_limit((now - self.since).saturating_sub(self.spent_comparing)).then_some(Breach::Wall)
    }

    /// Time in the run queue is not held against the child, so crowding never causes a time-out. One
    /// that is running or queued right now is left to the CPU limit.
    fn past_wall_limit(&mut self, elapsed: Duration) -> bool {
        if elapsed <= self.limits.time || self.waits_for_a_person {
            return false;
        }
        let before = self.queued_before.unwrap_or_else(|| self.time_queued());
        self.queued_before = Some(before);
        elapsed > self.limits.wall()
            && elapsed > self.limits.wall() + self.time_queued().saturating_sub(before)
            && !sys::wants_a_core(&self.family)
    }

    /// In a conversation each line waits in turn for the child, this thread and the partner.
    fn time_queued(&self) -> Duration {
        let others = self.partner.map(|partner| sys::time_queued(&[partner]) + sys::own_time_queued());
        sys::time_queued(&self.family) + others.unwrap_or_default()
    }

    /// Whether work that just finished, after `took` by its own clock, used too much CPU time.
    pub fn overran(&self, took: Duration) -> bool {
        match self.cpu_before {
            _ if self.since.elapsed().max(took) <= self.limits.time => false,
            Some(before) => sys::usage(&self.family, self.limits.memory).cpu.saturating_sub(before) > self.limits.time,
            // It was never looked at, so it is either brief or ran while this thread had no core.
            None => took > self.limits.time && took < sys::look_every(),
        }
    }

    /// Whether `cpu`, the child's total at its end, passes the limit.
    pub fn ended_late(&self, cpu: Duration) -> bool {
        self.cpu_before.is_some_and(|before| cpu.saturating_sub(before) > self.limits.time)
    }
}
