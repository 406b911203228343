//! Deciding which process makes a call: a new one, or one that is loaded already.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::protocol::{Reply, Session};
use crate::compile::Program;
use crate::error::Result;
use crate::process::{Breach, Command, Finished};
use crate::units::Size;
use crate::verdict::{Fail, Verdict};

/// Beside a longer request a start costs little, and passing it must be kept out of the time exactly.
const LONGEST_FORKED: usize = 1 << 18;
/// How far a copy's time and memory may be from those of a process of its own.
const FORK_TIME_SLACK: Duration = Duration::from_millis(100);
const FORK_MEMORY_SLACK: Size = Size::mib(16);
const MOST_IDLE_PER_THREAD: usize = 8;
/// With fewer replies to come, waiting for them to gather would cost more than it saves.
const MANY_REPLIES: usize = 32;

/// How a call is kept apart from earlier ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Isolation {
    /// It gets a process of its own.
    Process,
    /// A script on standard input gets a copy of an interpreter that is loaded already.
    Fork,
    /// It inherits nothing of the solution's own, by the quickest means that its language has.
    Reload,
    /// It inherits everything.
    None,
}

/// What a run cost and printed, whatever its answer.
#[derive(Default)]
pub struct Run {
    pub time: Duration,
    /// Known only for a process that made no other call.
    pub memory: Option<Size>,
    /// Standard error, or everything that a function printed.
    pub log: String,
    pub failure: Option<Fail>,
}

impl Run {
    pub fn of(program: &Program, finished: Finished) -> Self {
        let failure = program.diagnose(&finished);
        let end = finished.end;
        Self { time: end.cpu, memory: Some(end.peak), log: program.in_users_terms(finished.log), failure }
    }
}

/// What a driver is asked to call, and what that driver can do.
pub struct Callee {
    pub name: String,
    /// The name of the function in its source.
    pub function: String,
    /// Its number of parameters, for a driver that must choose among overloads.
    pub arity: Option<usize>,
    /// Whether it can give fresh state without a new process.
    pub reloads: bool,
    /// Whether it can copy itself for each call.
    pub forks: bool,
    /// Whether it can be sent a request before it has answered the last.
    pub queues: bool,
}

impl Callee {
    pub fn registered(name: &str, queues: bool) -> Self {
        Self { name: name.into(), function: "solution".into(), arity: None, reloads: false, forks: false, queues }
    }

    /// The requests as [`super::protocol`] writes them.
    fn lines_for(&self, requests: &[Request], isolation: Isolation) -> String {
        let state = if isolation == Isolation::Reload { "reload" } else { "keep" };
        let arity = self.arity.map(|arity| arity.to_string());
        let mut lines = String::new();
        for request in requests {
            let third = arity.as_deref().or(request.repeat_if).unwrap_or_default();
            lines.extend([state, "\t", &self.name, "\t[", third, "]\t[", &request.calls, "]\n"]);
        }
        lines
    }
}

pub struct Request<'a> {
    /// The JSON array of arguments of each call, separated by commas.
    pub calls: Cow<'a, str>,
    /// The right result as JSON, if a quick registered call that gives it should be timed again.
    pub repeat_if: Option<&'a str>,
}

/// Takes a request's position, its results and its run, and returns whether to go on.
type Take<'a> = &'a mut dyn FnMut(usize, &str, Run) -> Result<bool>;

/// The drivers that are loaded and idle. Dropping this ends them.
#[derive(Default)]
pub struct Sessions(Mutex<Vec<Session>>);

impl Sessions {
    fn idle(&self) -> MutexGuard<'_, Vec<Session>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn take_or_start(&self, command: &Command) -> Result<Session> {
        let mut idle = self.idle();
        if let Some(at) = idle.iter().rposition(|session| session.command == *command) {
            return Ok(idle.remove(at));
        }
        drop(idle);
        Session::start(command)
    }

    /// Ends them all, and returns the highest peak memory among them.
    pub fn close(&self) -> Result<Option<Size>> {
        let sessions = std::mem::take(&mut *self.idle());
        let mut peak = None;
        for session in sessions {
            peak = peak.max(Some(session.finish()?.end.peak));
        }
        Ok(peak)
    }

    /// Keeps it for the next call. In a tree of problems, most are never used again.
    pub(super) fn give_back(&self, session: Session) {
        let mut idle = self.idle();
        idle.push(session);
        if idle.len() > MOST_IDLE_PER_THREAD * rayon::current_num_threads() {
            let oldest = idle.remove(0);
            // Ending a process takes a while, so the other threads must not wait for it.
            drop(idle);
            drop(oldest);
        }
    }

    /// None if it came so near a limit that only a process that shares nothing can tell.
    fn call_in_fork(&self, program: &Program, callee: &Callee, line: &str) -> Result<Option<(String, Run)>> {
        let mut command = program.command.with_args(["--forks"]);
        let limits = program.command.limits;
        command.limits.time += FORK_TIME_SLACK;
        let mut session = self.take_or_start(&command)?;
        session.send(line);
        let (time, results) = match session.receive()? {
            Reply::Results(time, results) => (time, results),
            Reply::Ended(run) if run.end.breach == Some(Breach::Memory) => return Ok(None),
            other => return Ok(Some((String::new(), failed(program, callee, other, session.replies == 0)))),
        };
        let Some((cpu, peak)) = session.receive_usage()? else { return Ok(None) };
        if cpu >= limits.time || peak.0 + FORK_MEMORY_SLACK.0 >= limits.memory.0 {
            return Ok(None);
        }
        let log = program.in_users_terms(session.take_log());
        self.give_back(session);
        Ok(Some((results, Run { time, memory: Some(peak), log, failure: None })))
    }

    /// Makes the requests in order.
    pub(super) fn call(
        &self,
        program: &Program,
        callee: &Callee,
        isolation: Isolation,
        requests: &[Request],
        take: Take,
    ) -> Result<()> {
        let needs_own_process = isolation == Isolation::Process || (isolation == Isolation::Reload && !callee.reloads);
        if !needs_own_process {
            return self.call_loaded(program, callee, isolation, requests, take);
        }
        for (at, request) in requests.iter().enumerate() {
            let line = callee.lines_for(std::slice::from_ref(request), isolation);
            let mut outcome = None;
            if callee.forks && line.len() < LONGEST_FORKED {
                outcome = self.call_in_fork(program, callee, &line)?;
            }
            let (results, run) = match outcome {
                Some(outcome) => outcome,
                None => call_alone(program, callee, &line)?,
            };
            if !take(at, &results, run)? {
                break;
            }
        }
        Ok(())
    }

    /// Makes the requests in a driver that stays loaded. A session that failed, or that still has
    /// requests to answer, is dropped and so ended; the next request then goes to another.
    fn call_loaded(
        &self,
        program: &Program,
        callee: &Callee,
        isolation: Isolation,
        requests: &[Request],
        take: Take,
    ) -> Result<()> {
        let mut next = 0;
        // Sending many at once saves a round trip for each, which is most of a quick call's cost.
        let mut sends_all = callee.queues;
        let mut needs_new_process = false;
        'sessions: while next < requests.len() {
            let mut session = if needs_new_process {
                Session::start(&program.command)?
            } else {
                self.take_or_start(&program.command)?
            };
            needs_new_process = false;
            let sent = if sends_all { &requests[next..] } else { &requests[next..=next] };
            session.send(&callee.lines_for(sent, isolation));
            for unanswered in (0..sent.len()).rev() {
                if unanswered >= MANY_REPLIES {
                    session.let_replies_gather();
                }
                let (results, run) = match session.receive()? {
                    Reply::Results(time, results) => {
                        (results, Run { time, log: program.in_users_terms(session.take_log()), ..Run::default() })
                    }
                    Reply::Ended(run) if may_be_inherited(&run, isolation, session.replies) => {
                        needs_new_process = true;
                        continue 'sessions;
                    }
                    other => (String::new(), failed(program, callee, other, session.replies == 0)),
                };
                let has_failed = run.failure.is_some();
                if sent.len() > 1 && !has_failed && !run.log.is_empty() {
                    // There is no telling which call printed, so go on one at a time.
                    sends_all = false;
                    continue 'sessions;
                }
                let goes_on = take(next, &results, run)?;
                next = if goes_on { next + 1 } else { requests.len() };
                if has_failed || (!goes_on && unanswered > 0) {
                    continue 'sessions;
                }
            }
            self.give_back(session);
        }
        Ok(())
    }
}

fn call_alone(program: &Program, callee: &Callee, line: &str) -> Result<(String, Run)> {
    let mut session = Session::start(&program.command)?;
    session.send(line);
    let reply = match session.receive()? {
        Reply::Results(time, results) => match session.finish()? {
            // Once the answer is in, only the peak memory of the process can still count against it.
            run if run.end.breach == Some(Breach::Memory) => Reply::Ended(run),
            run => {
                let log = program.in_users_terms(run.log);
                return Ok((results, Run { time, memory: Some(run.end.peak), log, failure: None }));
            }
        },
        other => other,
    };
    Ok((String::new(), failed(program, callee, reply, true)))
}

/// Whether the `earlier` calls may be to blame for this end, by the memory that they left behind or
/// by a change to the runtime that no reload undoes, such as a patched prototype. That shows at the
/// first reload; a later crash is the solver's own, and retrying it would hide a flaky one.
fn may_be_inherited(run: &Finished, isolation: Isolation, earlier: usize) -> bool {
    match run.end.breach {
        Some(breach) => breach == Breach::Memory && earlier > 0,
        None => isolation == Isolation::Reload && earlier == 1,
    }
}

/// The run of a request that was given no results.
fn failed(program: &Program, callee: &Callee, reply: Reply, is_first_call: bool) -> Run {
    let mut run = match reply {
        Reply::Ended(finished) => Run::of(program, finished),
        Reply::CannotPass(kind) => Run { failure: Some(Fail::cannot_pass(&kind)), ..Run::default() },
        Reply::Results(..) => Run::default(),
    };
    let silent = || Fail::new(Verdict::Re, format!("exited without returning from `{}`", callee.function));
    run.time = match run.failure.get_or_insert_with(silent).verdict {
        Verdict::Tle => program.command.limits.time,
        // The process's own time, which is the call's only if there was no other.
        _ if is_first_call => run.time,
        _ => Duration::ZERO,
    };
    run.memory = run.memory.filter(|_| is_first_call);
    run
}
