//! Two programs that talk to each other. The judge carries every byte, so it can keep a
//! transcript, tell who ended first, and never block on either.

use std::os::fd::AsFd;

use super::running::{Finished, Inlet, Outlet};
use super::transcript::Transcript;
use super::{Breach, Child, Command, End, child};
use crate::error::Result;

pub struct Conversation {
    pub solver: Finished,
    pub partner: Finished,
    pub partner_ended_first: bool,
    /// Lines from the solver start with `> `, and lines to it with `< `.
    pub transcript: String,
}

struct Party {
    child: Child,
    says: Outlet,
    /// Closed once the other party has ended and all its words are delivered.
    hears: Option<Inlet>,
    log_pipe: Outlet,
    log: Transcript,
    said: u64,
}

impl Party {
    fn start(command: &Command) -> Result<Self> {
        let (input, hears) = Inlet::new()?;
        let (says, log_pipe) = (Outlet::new()?, Outlet::new()?);
        let child = Child::start(command, &[input.as_fd(), says.writer.as_fd(), log_pipe.writer.as_fd()])?;
        Ok(Self { child, says, hears: Some(hears), log_pipe, log: Transcript::default(), said: 0 })
    }

    /// Passes on what this party said, and returns whether there was anything. What the listener
    /// has not taken yet is held for it, up to the speaker's output limit.
    fn speak(&mut self, listener: &mut Self, mark: u8, record: &mut Record, buffer: &mut [u8]) -> bool {
        let within_limit = self.said <= self.child.watch.limits.output.0;
        let length = if within_limit { self.says.take(buffer) } else { 0 };
        self.said += length as u64;
        if self.said > self.child.watch.limits.output.0 {
            self.child.stop(Some(Breach::Output));
        }
        record.add(mark, &buffer[..length]);
        if let Some(hears) = &mut listener.hears {
            hears.send(&buffer[..length]);
            if length == 0 && hears.is_idle() && self.child.end().is_some() {
                listener.hears = None;
            }
        }
        length > 0
    }

    fn finished(&mut self, end: End) -> Finished {
        self.log_pipe.drain_into(&mut self.log);
        Finished { end, log: self.log.take() }
    }
}

#[derive(Default)]
struct Record {
    text: Transcript,
    /// Whose line is unfinished.
    speaking: Option<u8>,
}

impl Record {
    fn add(&mut self, mark: u8, bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.speaking {
                Some(speaker) if speaker == mark => {}
                Some(_) => self.text.push(&[b'\n', mark, b' ']),
                None => self.text.push(&[mark, b' ']),
            }
            self.text.push(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(mark);
        }
    }
}

/// Runs both to their ends. The solver is stopped early if the partner ends in a way that
/// `settles` the matter.
pub fn converse(solver: &Command, partner: &Command, settles: impl Fn(&End) -> bool) -> Result<Conversation> {
    let (mut partner, mut solver) = (Party::start(partner)?, Party::start(solver)?);
    let mut record = Record::default();
    let mut partner_ended_first = false;
    let mut buffer = vec![0; 1 << 16];
    loop {
        let pipes = [
            solver.says.interest(),
            solver.log_pipe.interest(),
            solver.hears.as_ref().and_then(Inlet::interest),
            partner.says.interest(),
            partner.log_pipe.interest(),
            partner.hears.as_ref().and_then(Inlet::interest),
        ];
        let ready = child::wait(&mut [&mut solver.child, &mut partner.child], pipes)?;
        for (party, has_log) in [(&mut solver, ready[1]), (&mut partner, ready[4])] {
            if has_log {
                party.log_pipe.drain_into(&mut party.log);
            }
        }
        // A party sees the end of its input only after the other's end is known here, so a
        // reaction to that end can never be mistaken for having come first.
        if let (None, Some(end)) = (solver.child.end(), partner.child.end()) {
            partner_ended_first = true;
            if settles(&end) {
                solver.child.stop(None);
            }
        }
        let asked = solver.speak(&mut partner, b'>', &mut record, &mut buffer);
        let answered = partner.speak(&mut solver, b'<', &mut record, &mut buffer);
        if let (Some(solver_end), Some(partner_end), false) =
            (solver.child.end(), partner.child.end(), asked || answered)
        {
            let (solver, partner) = (solver.finished(solver_end), partner.finished(partner_end));
            return Ok(Conversation { solver, partner, partner_ended_first, transcript: record.text.take() });
        }
    }
}
