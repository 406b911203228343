//! Calling a function through its driver.
//!
//! A driver reads requests from descriptor 3 and replies on descriptor 4, a line each, so nothing
//! that a solution prints can be taken for a result. It first says `ready 1`. A request has four
//! fields, separated by tabs: `keep` or `reload`; a registered solver's name; the results for
//! which a registered solver may repeat itself; and a JSON array with an array of arguments for each
//! call. The reply is the nanoseconds spent in the calls, a space, and the JSON array of results.
//! On any failure a driver prints the cause and exits.
//!
//! `rj bench --against` speaks this to the workers of older commits, so it must stay as it is.

use std::io::{BufRead, BufReader};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Fail, Solver, Style};
use crate::error::{Context, Result};
use crate::process::{Breach, Command, Finished, Running};
use crate::units::Size;
use crate::verdict::Verdict;

pub const READY: &[u8] = b"ready 1\n";
/// CPU time for a runtime to start, which does not count against the solver.
const START_UP: Duration = Duration::from_secs(10);

/// What a call may inherit from earlier ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Nothing: it gets a new process.
    NewProcess,
    /// Nothing of the solution's own, by the quickest means that its language has.
    Fresh,
    /// Everything.
    Kept,
}

pub struct Request<'a> {
    /// The JSON array of arguments of each call.
    pub calls: Vec<&'a str>,
    /// The right result as JSON, if a quick registered call that gives it should be timed again.
    pub repeat_if: Option<String>,
}

pub struct Outcome {
    /// The results as JSON, separated by commas.
    pub results: Result<String, Fail>,
    pub time: Duration,
    /// Known only for a process that made no other call.
    pub memory: Option<Size>,
    pub log: String,
}

struct Session {
    command: Command,
    running: BufReader<Running>,
    ready: bool,
    replies: usize,
}

enum Reply {
    Results(Duration, String),
    Ended(Finished),
}

impl Session {
    fn start(command: &Command) -> Result<Self> {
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

    fn send(&mut self, solver: &Solver, state: State, requests: &[Request]) {
        let name = if let Style::Registered { name } = &solver.style { name.as_str() } else { "" };
        let mode = if state == State::Fresh { "reload" } else { "keep" };
        let lines = requests.iter().map(|request| {
            format!("{mode}\t{name}\t[{}]\t[{}]\n", request.repeat_if.as_deref().unwrap_or(""), request.calls.join(","))
        });
        let lines: String = lines.collect();
        if self.replies > 0 {
            self.running.get_mut().child.watch.restart(false);
        }
        self.running.get_mut().send(lines.as_bytes());
    }

    fn receive(&mut self) -> Result<Reply> {
        let line = if self.ready { crate::text::show_bytes(&self.read_line()?) } else { String::new() };
        let reply = line.strip_suffix("]\n").and_then(|line| line.split_once(" ["));
        let reply = reply.and_then(|(time, results)| Some((Duration::from_nanos(time.parse().ok()?), results)));
        let running = self.running.get_mut();
        if let Some((time, results)) = reply {
            if running.child.watch.overran(time) {
                running.child.stop(Some(Breach::Cpu));
            } else if running.child.breach().is_none() {
                running.child.watch.restart(false);
                running.produced = 0;
                self.replies += 1;
                return Ok(Reply::Results(time, results.to_owned()));
            }
        }
        running.finish().map(Reply::Ended)
    }
}

/// The drivers that are loaded and idle. Dropping this ends them.
#[derive(Default)]
pub struct Sessions(Mutex<Vec<Session>>);

impl Sessions {
    fn idle(&self) -> MutexGuard<'_, Vec<Session>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, command: &Command) -> Option<Session> {
        let mut idle = self.idle();
        let at = idle.iter().rposition(|session| session.command == *command)?;
        Some(idle.remove(at))
    }

    /// Ends them all, and returns the highest peak memory among them.
    pub fn close(&self) -> Result<Option<Size>> {
        let sessions = std::mem::take(&mut *self.idle());
        sessions.into_iter().try_fold(None, |peak, mut session| {
            session.running.get_mut().child.watch.restart(false);
            Ok(peak.max(Some(session.running.get_mut().finish()?.end.peak)))
        })
    }

    /// Makes the requests in order, and hands each outcome to `take` until that returns false.
    pub fn call(
        &self,
        solver: &Solver,
        state: State,
        requests: &[Request],
        take: &mut dyn FnMut(usize, Outcome) -> bool,
    ) -> Result<()> {
        let alone =
            state == State::NewProcess || (state == State::Fresh && solver.style != Style::Function { reloads: true });
        // Sending many at once saves a round trip for each, which is most of a quick call's cost.
        let mut together = !alone && matches!(solver.style, Style::Registered { .. });
        let (mut next, mut needs_new) = (0, alone);
        while next < requests.len() {
            let idle = if needs_new { None } else { self.take(&solver.command) };
            let mut session = idle.map_or_else(|| Session::start(&solver.command), Ok)?;
            needs_new = alone;
            let sent = &requests[next..if together { requests.len() } else { next + 1 }];
            session.send(solver, state, sent);
            let mut unanswered = sent.len();
            while unanswered > 0 {
                let outcome = match session.receive()? {
                    Reply::Results(time, results) if alone => {
                        last_outcome(solver, session.running.get_mut().finish()?, time, results)
                    }
                    Reply::Results(time, results) => {
                        let log = session.running.get_mut().take_log();
                        if sent.len() > 1 && !log.is_empty() {
                            // There is no telling which call printed, so go on one at a time.
                            together = false;
                            break;
                        }
                        unanswered -= 1;
                        Outcome { results: Ok(results), time, memory: None, log: solver.in_users_terms(log) }
                    }
                    Reply::Ended(run) if may_be_inherited(&run, state, session.replies) => {
                        needs_new = true;
                        break;
                    }
                    Reply::Ended(run) => failure(solver, run, session.replies == 0),
                };
                let ended = alone || outcome.results.is_err();
                next += 1;
                if !take(next - 1, outcome) {
                    next = requests.len();
                }
                if ended || next == requests.len() {
                    break;
                }
            }
            if unanswered == 0 {
                self.idle().push(session);
            }
        }
        Ok(())
    }

    pub fn call_once(&self, solver: &Solver, state: State, request: Request) -> Result<Outcome> {
        let mut only = None;
        self.call(solver, state, &[request], &mut |_, outcome| only.replace(outcome).is_none())?;
        only.ok_or_else(|| crate::error::Error::judge("a call gave no outcome"))
    }
}

/// Whether the `earlier` calls may be to blame for this end, by the memory that they left behind or
/// by a change to the runtime that no reload undoes, such as a patched prototype. That shows at the
/// first reload; a later crash is the solver's own, and retrying it would hide a flaky one.
fn may_be_inherited(run: &Finished, state: State, earlier: usize) -> bool {
    match run.end.breach {
        Some(breach) => breach == Breach::Memory && earlier > 0,
        None => state == State::Fresh && earlier == 1,
    }
}

/// Once the answer is in, only the peak memory of the process can still count against it.
fn last_outcome(solver: &Solver, run: Finished, time: Duration, results: String) -> Outcome {
    if run.end.breach == Some(Breach::Memory) {
        return failure(solver, run, true);
    }
    Outcome { results: Ok(results), time, memory: Some(run.end.peak), log: solver.in_users_terms(run.log) }
}

fn failure(solver: &Solver, run: Finished, first_call: bool) -> Outcome {
    let silent = || Fail { verdict: Verdict::Re, message: "exited without returning from `solution`".into() };
    let fail = solver.diagnose(&run).unwrap_or_else(silent);
    let time = match fail.verdict {
        Verdict::Tle => solver.command.limits.time,
        _ => Duration::ZERO,
    };
    Outcome {
        results: Err(fail),
        time,
        memory: first_call.then_some(run.end.peak),
        log: solver.in_users_terms(run.log),
    }
}
