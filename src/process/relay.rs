//! Two programs that talk to each other. The judge carries every byte, so it can keep a
//! transcript, tell who ended first, and never block on either.

use std::collections::VecDeque;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use super::pipes::{Inlet, Outlet};
use super::running::Finished;
use super::transcript::Transcript;
use super::{Breach, Child, Command, End, child};
use crate::error::Result;

/// A speaker waits once this much is unheard, as at the pipe that a contest's judge gives it.
const BACKLOG: usize = 1 << 20;
/// An exit closes the output too, and is known here well within this time.
const EXIT_DELAY: Duration = Duration::from_millis(250);

/// How many lines, and how long a one, the transcript holds back for the end of a line.
const MOST_WAITING: usize = 16;
const LONGEST_WAITING: usize = 4096;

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
    /// Closed once the other party has no more to say, and all its words are delivered.
    hears: Option<Inlet>,
    log_pipe: Outlet,
    log: Transcript,
    said: u64,
}

impl Party {
    fn start(command: &Command) -> Result<Self> {
        let (input, hears) = Inlet::new()?;
        let ((says, output), (log_pipe, log)) = (Outlet::new()?, Outlet::new()?);
        let child = Child::start(command, &[input.as_fd(), output.as_fd(), log.as_fd()])?;
        Ok(Self { child, says, hears: Some(hears), log_pipe, log: Transcript::default(), said: 0 })
    }

    fn may_speak(&self, listener: &Self) -> bool {
        self.said <= self.child.watch.limits.output.0
            && listener.hears.as_ref().is_none_or(|hears| hears.backlog() < BACKLOG)
    }

    /// Passes on what this party said, and returns whether there was anything. If it is `done`,
    /// the end of the listener's input follows its last word.
    fn speak(&mut self, listener: &mut Self, done: bool, mark: u8, record: &mut Record, buffer: &mut [u8]) -> bool {
        listener.hears.iter_mut().for_each(Inlet::flush);
        let length = if self.may_speak(listener) { self.says.take(buffer) } else { 0 };
        self.said += length as u64;
        if self.said > self.child.watch.limits.output.0 {
            self.child.stop(Some(Breach::Output));
        }
        record.add(mark, &buffer[..length]);
        match &mut listener.hears {
            Some(hears) if length > 0 => hears.send(&buffer[..length]),
            // A party that passed a limit has lost, however long its backlog would take to read.
            Some(hears)
                if done && (hears.backlog() == 0 || self.child.end().is_some_and(|end| end.breach.is_some())) =>
            {
                listener.hears = None
            }
            _ => {}
        }
        length > 0
    }

    fn finished(&mut self, end: End) -> Finished {
        self.log_pipe.drain_into(&mut self.log);
        Finished { end, log: self.log.take() }
    }
}

/// A line stands where it began, however many pieces it came in.
#[derive(Default)]
struct Record {
    text: Transcript,
    /// The lines from the oldest that is unfinished on, each after its speaker's mark.
    waiting: VecDeque<Vec<u8>>,
}

impl Record {
    fn add(&mut self, mark: u8, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.waiting.iter_mut().rfind(|line| line[0] == mark).filter(|line| !line.ends_with(b"\n")) {
                Some(line) => line.extend(piece),
                None => self.waiting.push_back([&[mark, b' '], piece].concat()),
            }
            while self.waiting.len() > MOST_WAITING
                || self.waiting.front().is_some_and(|line| line.ends_with(b"\n") || line.len() > LONGEST_WAITING)
            {
                self.write_oldest();
            }
            self.waiting
                .iter_mut()
                .for_each(|line| line.truncate(if line.ends_with(b"\n") { usize::MAX } else { LONGEST_WAITING }));
        }
    }

    fn write_oldest(&mut self) {
        let line = self.waiting.pop_front().unwrap_or_default();
        self.text.push(&line);
        self.text.push(if line.ends_with(b"\n") { b"" } else { b"\n" });
    }

    fn finish(mut self) -> String {
        (0..self.waiting.len()).for_each(|_| self.write_oldest());
        self.text.take()
    }
}

/// Runs both to their ends. The solver is stopped early if the partner ends in a way that
/// `settles` the matter.
pub fn converse(solver: &Command, partner: &Command, settles: impl Fn(&End) -> bool) -> Result<Conversation> {
    let mut partner = Party::start(partner)?;
    let mut solver = Party::start(solver)?;
    let mut record = Record::default();
    let mut partner_ended_first = false;
    let mut partner_fell_silent = None;
    let mut buffer = vec![0; 1 << 16];
    loop {
        let pipes = [
            solver.log_pipe.interest(),
            partner.log_pipe.interest(),
            solver.says.interest().filter(|_| solver.may_speak(&partner)),
            partner.says.interest().filter(|_| partner.may_speak(&solver)),
            solver.hears.as_ref().and_then(Inlet::interest),
            partner.hears.as_ref().and_then(Inlet::interest),
        ];
        solver.child.watch.talks_to(&partner.child.watch);
        partner.child.watch.talks_to(&solver.child.watch);
        let ready = child::wait(&mut [&mut solver.child, &mut partner.child], pipes)?;
        for (party, has_log) in [(&mut solver, ready[0]), (&mut partner, ready[1])] {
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
        // A partner may also close its output and listen on, for a solver that reads to the end.
        let listens_on =
            partner.says.closed && partner_fell_silent.get_or_insert_with(Instant::now).elapsed() > EXIT_DELAY;
        let done = [solver.child.end().is_some(), partner.child.end().is_some() || listens_on];
        let asked = solver.speak(&mut partner, done[0], b'>', &mut record, &mut buffer);
        let answered = partner.speak(&mut solver, done[1], b'<', &mut record, &mut buffer);
        if let (Some(solver_end), Some(partner_end), false) =
            (solver.child.end(), partner.child.end(), asked || answered)
        {
            let solver = solver.finished(solver_end);
            let partner = partner.finished(partner_end);
            return Ok(Conversation { solver, partner, partner_ended_first, transcript: record.finish() });
        }
    }
}
