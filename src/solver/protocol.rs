//! One driver's process, and the lines that it speaks.
//!
//! A driver reads requests from descriptor 3 and replies on descriptor 4, a line each, so nothing
//! that a solution prints can be taken for a result. It first says `ready 1`. A request has four
//! fields, separated by tabs: `keep` or `reload`; the name of the function or the registered solver;
//! in brackets, the results for which a registered solver may repeat itself, or a function's number
//! of parameters; and a JSON array with an array of
//! arguments for each call. The reply is the nanoseconds that the calls spent on a core, a space,
//! and the JSON array of results. On any failure a driver prints the cause and exits.
//!
//! `rj bench --against` speaks that much to the workers of older commits, so it must stay as it is.
//! The drivers of source files come from this binary, and say more. Around their decoding and
//! encoding of the first request they say `pause` and `resume`, so that this work is not held
//! against the solver. And `cannot TYPE` says that they have no way to pass a parameter's type.
//! One that writes each result as it comes may put the nanoseconds after the array.
//!
//! A list or a tree is the array of its values, or the value of one node of the structure before it.
//! For a script it is wrapped as `{"rj TreeNode": …}`, and comes back as `{"rj node": …}`. In a design problem a call's arguments are
//! each method's name and then its own array, the constructor's first, and its result is an array.
//! `interface/linked.rs` has the form of a `Node`.
//! Where a function may change its first argument in place, the driver sends `[result, first argument]`.
//!
//! Started with `--forks`, a driver answers each request in a copy of itself, and then says
//! `used CPU_NANOSECONDS PEAK_BYTES`. If the copy fails or leaves anything behind, the driver ends as the copy did.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use crate::error::{Context, Result};
use crate::process::{Breach, Command, Finished, Running};
use crate::text;
use crate::units::Size;

pub const READY: &[u8] = b"ready 1\n";
/// CPU time for a runtime to start, which does not count against the solver.
const START_UP: Duration = Duration::from_secs(10);

pub struct Session {
    pub command: Command,
    running: BufReader<Running>,
    ready: bool,
    /// How many requests it has answered.
    pub replies: usize,
}

pub enum Reply {
    /// The time of the calls, and their results as JSON, separated by commas.
    Results(Duration, String),
    CannotPass(String),
    Ended(Finished),
}

/// The time and the results in a reply, which may have them in either order.
fn results_in(line: &str) -> Option<(Duration, &str)> {
    let line = line.strip_suffix('\n')?;
    let (nanos, results) = match line.strip_prefix('[') {
        Some(rest) => rest.rsplit_once("] ").map(|(results, nanos)| (nanos, results))?,
        None => {
            let (nanos, array) = line.split_once(' ')?;
            (nanos, array.strip_prefix('[')?.strip_suffix(']')?)
        }
    };
    Some((Duration::from_nanos(nanos.parse().ok()?), results))
}

fn usage_in(line: &str) -> Option<(Duration, Size)> {
    let (cpu, peak) = line.strip_prefix("used ")?.trim_end().split_once(' ')?;
    Some((Duration::from_nanos(cpu.parse().ok()?), Size(peak.parse().ok()?)))
}

impl Session {
    pub fn start(command: &Command) -> Result<Self> {
        let mut running = Running::server(command)?;
        running.child.watch.limits.time += START_UP;
        let mut session = Self { command: command.clone(), running: BufReader::new(running), ready: false, replies: 0 };
        session.ready = session.read_line()? == READY;
        let child = &mut session.running.get_mut().child;
        child.watch.limits = command.limits;
        if session.ready {
            child.start_clock()?;
        }
        Ok(session)
    }

    fn read_line(&mut self) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        self.running.read_until(b'\n', &mut line).for_judge("read a result")?;
        Ok(line)
    }

    pub fn send(&mut self, lines: &str) {
        if self.replies > 0 {
            self.running.get_mut().child.watch.restart();
        }
        self.running.get_mut().send(lines.as_bytes());
    }

    /// The next line other than `pause` and `resume`, which are passed on to the clock.
    fn read_reply(&mut self) -> Result<Vec<u8>> {
        loop {
            let line = self.read_line()?;
            // A pause whose end has arrived too is over, and reading the clock is not free.
            let is_over = self.running.buffer().contains(&b'\n');
            let watch = &mut self.running.get_mut().child.watch;
            match &line[..] {
                b"pause\n" if is_over => {}
                b"pause\n" => watch.pause(),
                b"resume\n" => watch.resume(),
                _ => {
                    watch.resume();
                    return Ok(line);
                }
            }
        }
    }

    pub fn receive(&mut self) -> Result<Reply> {
        let line = if self.ready { text::show_bytes(&self.read_reply()?) } else { String::new() };
        if let Some(kind) = line.strip_prefix("cannot ") {
            return Ok(Reply::CannotPass(kind.trim_end().into()));
        }
        let running = self.running.get_mut();
        if let Some((time, results)) = results_in(&line) {
            if running.child.watch.overran(time) {
                running.child.stop(Some(Breach::Cpu));
            } else if running.child.breach().is_none() {
                running.child.watch.restart();
                running.produced = 0;
                self.replies += 1;
                return Ok(Reply::Results(time, results.to_owned()));
            }
        }
        running.finish().map(Reply::Ended)
    }

    /// Being woken for each reply would cost more than a quick call does.
    pub fn let_replies_gather(&self) {
        if self.running.buffer().is_empty() {
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    /// What the copy that just answered used in all, unless the driver has ended.
    pub fn receive_usage(&mut self) -> Result<Option<(Duration, Size)>> {
        Ok(usage_in(&text::show_bytes(&self.read_line()?)))
    }

    /// What it printed since this was last called.
    pub fn take_log(&mut self) -> String {
        self.running.get_mut().take_log()
    }

    /// Tells it that there are no more requests, and waits for its end.
    pub fn finish(mut self) -> Result<Finished> {
        self.running.get_mut().child.watch.restart();
        self.running.get_mut().finish()
    }
}
