//! A function that is called through a driver: a source's, or the worker of the registered solvers.

use std::time::Duration;

use serde_json::value::RawValue;

use super::binding::Binding;
use super::executor::{Conditions, Executor, Job, Listener, Output};
use super::session::{Callee, Isolation, Request, Run};
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::interface::{Arguments, Expected};
use crate::verdict::Fail;

/// An interpreter is slow to decode calls, and more than this in a sample would leave a benchmark too few.
const MOST_INTERPRETED_CALLS: usize = 500;
/// The most calls that go to a worker at once.
const LARGEST_BATCH: usize = 512;

pub struct Driven {
    pub callee: Callee,
    pub binding: Binding,
}

impl Driven {
    /// The same array, with the answer that each result stands for.
    fn answers(&self, calls: &[&Arguments], results: String) -> Result<String, Fail> {
        if !self.binding.reads_results() {
            return Ok(results);
        }
        let Ok(each) = serde_json::from_str::<Vec<&RawValue>>(&results) else { return Ok(results) };
        let answers = calls.iter().zip(each).map(|(arguments, result)| self.binding.answer(arguments, result.get()));
        Ok(format!("[{}]", answers.collect::<Result<Vec<_>, _>>()?.join(",")))
    }
}

impl Executor for Driven {
    fn run(
        &self,
        program: &Program,
        jobs: &[&dyn Job],
        conditions: Conditions,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        let Conditions { sessions, isolation, retime } = conditions;
        let calls: Vec<_> = jobs.iter().filter_map(|job| job.call()).collect();
        let requests = calls.iter().map(|&(arguments, expected)| {
            let repeat_if = (retime && isolation == Isolation::None).then_some(expected.json.as_str());
            self.binding.apply(arguments, expected).map(|calls| Request { calls, repeat_if })
        });
        let requests = match requests.collect::<Result<Vec<_>, Fail>>() {
            Ok(requests) => requests,
            Err(fail) => return listener.end(0, Run { failure: Some(fail), ..Run::default() }).map(drop),
        };
        sessions.call(program, &self.callee, isolation, &requests, &mut |at, result, mut run| {
            if run.failure.is_none() {
                match self.binding.answer(calls[at].0, result) {
                    Ok(answer) => listener.output(at, Output::Returned(&answer))?,
                    Err(fail) => run.failure = Some(fail),
                }
            }
            listener.end(at, run)
        })
    }

    fn reorders(&self) -> bool {
        self.binding.reorders()
    }

    fn returns_tree(&self) -> bool {
        self.binding.returns_tree()
    }

    fn most_together(&self) -> usize {
        if self.binding.needs_expected() {
            0
        } else if self.callee.reloads {
            MOST_INTERPRETED_CALLS
        } else {
            usize::MAX
        }
    }

    fn call_together(
        &self,
        program: &Program,
        calls: &[&Arguments],
        conditions: Conditions,
    ) -> Result<Result<(String, Duration), Fail>> {
        let mut passed = Vec::with_capacity(calls.len());
        for arguments in calls {
            match self.binding.apply(arguments, &Expected::default()) {
                Ok(json) => passed.push(json),
                Err(fail) => return Ok(Err(fail)),
            }
        }
        let request = Request { calls: passed.join(",").into(), repeat_if: None };
        let mut outcome = None;
        let isolation = if self.callee.reloads { conditions.isolation } else { Isolation::None };
        conditions.sessions.call(program, &self.callee, isolation, &[request], &mut |_, results, run| {
            outcome = Some(match run.failure {
                Some(fail) => Err(fail),
                None => self.answers(calls, format!("[{results}]")).map(|answers| (answers, run.time)),
            });
            Ok(false)
        })?;
        outcome.ok_or_else(|| Error::judge("a call gave no outcome"))
    }
}

/// Rust that is compiled into `rj`. It is trusted to keep no state, so its calls share a worker.
pub struct Registered(pub Driven);

impl Executor for Registered {
    fn run(
        &self,
        program: &Program,
        jobs: &[&dyn Job],
        conditions: Conditions,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        self.0.run(program, jobs, conditions, listener)
    }

    fn isolation_needed(&self, _: Isolation) -> Isolation {
        Isolation::None
    }

    fn batch(&self) -> usize {
        LARGEST_BATCH
    }

    fn most_together(&self) -> usize {
        self.0.most_together()
    }

    fn call_together(
        &self,
        program: &Program,
        calls: &[&Arguments],
        conditions: Conditions,
    ) -> Result<Result<(String, Duration), Fail>> {
        self.0.call_together(program, calls, conditions)
    }
}
