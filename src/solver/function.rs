//! A function that is called through a driver: a source's, or the worker of the registered solvers.

use std::time::Duration;

use super::binding::Binding;
use super::executor::{Conditions, Executor, Job, Listener, Output};
use super::session::{Callee, Isolation, Request};
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::interface::Arguments;
use crate::verdict::Fail;

/// An interpreter is slow to decode calls, and more than this in a sample would leave a benchmark too few.
const MOST_INTERPRETED_CALLS: usize = 500;
/// The most calls that go to a worker at once.
const LARGEST_BATCH: usize = 64;

pub struct Driven {
    pub callee: Callee,
    pub binding: Binding,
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
        let requests = jobs.iter().filter_map(|job| job.call()).map(|(arguments, expected)| Request {
            calls: self.binding.apply(arguments),
            repeat_if: (retime && isolation == Isolation::None).then(|| expected.to_string()),
        });
        sessions.call(program, &self.callee, isolation, &requests.collect::<Vec<_>>(), &mut |at, results, run| {
            if run.failure.is_none() {
                listener.output(at, Output::Returned(results))?;
            }
            listener.end(at, run)
        })
    }

    fn reorders(&self) -> bool {
        self.binding.reorders()
    }

    fn most_together(&self) -> usize {
        if self.callee.reloads { MOST_INTERPRETED_CALLS } else { usize::MAX }
    }

    fn call_together(
        &self,
        program: &Program,
        calls: &[&Arguments],
        conditions: Conditions,
    ) -> Result<Result<(String, Duration), Fail>> {
        let calls: Vec<_> = calls.iter().map(|arguments| self.binding.apply(arguments)).collect();
        let (request, mut outcome) = (Request { calls: calls.join(",").into(), repeat_if: None }, None);
        let isolation = if self.callee.reloads { conditions.isolation } else { Isolation::None };
        conditions.sessions.call(program, &self.callee, isolation, &[request], &mut |_, results, run| {
            outcome = Some(run.failure.map_or_else(|| Ok((format!("[{results}]"), run.time)), Err));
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

    fn enough(&self, _: Isolation) -> Isolation {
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
