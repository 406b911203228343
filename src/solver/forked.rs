//! A script that reads standard input. Where it needs no process of its own, each job is a copy of an interpreter that
//! is loaded already. Whatever is out of the ordinary in such a copy is done again in a new process.

use std::fmt::Write;

use super::executor::{Conditions, Executor, Job, Listener, Output};
use super::protocol::Reply;
use super::session::{Isolation, Run, Sessions};
use super::stdio::Stdio;
use crate::compile::Program;
use crate::error::Result;
use crate::process::Breach;
use crate::units::Size;

/// Compared with the work on a longer input, starting an interpreter costs little.
const LONGEST_INPUT: u64 = 1 << 16;

pub struct Forked;

/// Gives one job's events to a listener that counts from the start of all jobs.
struct Offset<'a> {
    listener: &'a mut dyn Listener,
    at: usize,
    goes_on: bool,
}

impl Listener for Offset<'_> {
    fn output(&mut self, _: usize, output: Output) -> Result<()> {
        self.listener.output(self.at, output)
    }

    fn end(&mut self, _: usize, run: Run) -> Result<bool> {
        self.goes_on = self.listener.end(self.at, run)?;
        Ok(self.goes_on)
    }
}

impl Executor for Forked {
    fn run(
        &self,
        program: &Program,
        jobs: &[&dyn Job],
        conditions: Conditions,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        if conditions.isolation != Isolation::Fork {
            return Stdio.run(program, jobs, conditions, listener);
        }
        for (at, job) in jobs.iter().enumerate() {
            let goes_on = match in_a_copy(program, *job, conditions.sessions)? {
                Some((output, run)) => {
                    listener.output(at, Output::Printed(&mut &output[..]))?;
                    listener.end(at, run)?
                }
                None => {
                    let mut one = Offset { listener, at, goes_on: true };
                    Stdio.run(program, &[*job], conditions, &mut one)?;
                    one.goes_on
                }
            };
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    fn quickest(&self) -> Isolation {
        Isolation::Fork
    }
}

/// None unless it ended well and far from the memory limit, or ran out of time.
fn in_a_copy(program: &Program, job: &dyn Job, sessions: &Sessions) -> Result<Option<(Vec<u8>, Run)>> {
    let input = job.stdin().bytes(LONGEST_INPUT)?;
    if input.len() as u64 >= LONGEST_INPUT || job.command(&program.command) != program.command {
        return Ok(None);
    }
    let Some(command) = program.forking_command() else { return Ok(None) };
    let mut session = sessions.take_or_start(&command)?;
    let mut request = String::with_capacity(2 * input.len() + 1);
    for byte in &input {
        let _ = write!(request, "{byte:02x}");
    }
    session.send(&(request + "\n"));
    let (time, reply) = match session.receive()? {
        Reply::Results(time, reply) => (time, reply),
        Reply::Ended(finished) if finished.end.breach == Some(Breach::Cpu) => {
            return Ok(Some((
                Vec::new(),
                Run { time: command.limits.time, memory: None, ..Run::of(program, finished) },
            )));
        }
        _ => return Ok(None),
    };
    let log = program.in_users_terms(session.take_log());
    sessions.give_back(session);
    let Some((peak, output)) = peak_and_output(&reply) else { return Ok(None) };
    if peak.0 >= command.limits.memory.0 / 2 || output.len() as u64 >= command.limits.output.0 {
        return Ok(None);
    }
    Ok(Some((output, Run { time, memory: Some(peak), log, failure: None })))
}

fn peak_and_output(reply: &str) -> Option<(Size, Vec<u8>)> {
    let (peak, hex) = reply.split_once(' ')?;
    Some((Size(peak.parse().ok()?), bytes_of(hex)?))
}

fn bytes_of(hex: &str) -> Option<Vec<u8>> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect()
}
