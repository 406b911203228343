//! The one seam between judging and the ways to run a solver.

use std::io::Read;
use std::time::Duration;

use super::session::{Isolation, Run, Sessions};
use crate::compile::Program;
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::interface::{Arguments, Expected};
use crate::process::Command;
use crate::verdict::Fail;

/// One input, in each form that a solver may want it.
pub trait Job {
    fn stdin(&self) -> Content;
    /// The command with whatever arguments and files this input brings.
    fn command(&self, usual: &Command) -> Command;
    /// In a function-style problem, the arguments and the expected result.
    fn call(&self) -> Option<(&Arguments, &Expected)>;
}

pub enum Output<'a> {
    /// Standard output, as it comes. What is left unread is discarded.
    Printed(&'a mut dyn Read),
    /// A function's result, as JSON.
    Returned(&'a str),
}

/// Takes what the jobs give, one job after another. `at` is the job's position.
pub trait Listener {
    /// Not called for a function that failed to return.
    fn output(&mut self, at: usize, output: Output) -> Result<()>;
    /// Returns whether to go on.
    fn end(&mut self, at: usize, run: Run) -> Result<bool>;
}

#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub sessions: &'a Sessions,
    pub isolation: Isolation,
    /// Whether a quick call that is right may be made again, for a steadier time.
    pub retime: bool,
}

impl Sessions {
    /// Conditions in which these sessions are used, and each call is made once.
    pub fn with(&self, isolation: Isolation) -> Conditions<'_> {
        Conditions { sessions: self, isolation, retime: false }
    }
}

pub trait Executor: Send + Sync {
    /// Does the jobs in order, for as long as the listener wants.
    fn run(
        &self,
        program: &Program,
        jobs: &[&dyn Job],
        conditions: Conditions,
        listener: &mut dyn Listener,
    ) -> Result<()>;

    /// A solution from a site needs the `usual` one. A registered solver needs less.
    fn isolation_needed(&self, usual: Isolation) -> Isolation {
        usual
    }

    /// The isolation for a search, whose failures are confirmed in new processes anyway.
    fn quickest(&self) -> Isolation {
        self.isolation_needed(Isolation::Reload)
    }

    /// Whether it takes named arguments in another order than the problem's.
    fn reorders(&self) -> bool {
        false
    }

    fn returns_tree(&self) -> bool {
        false
    }

    /// How many jobs are worth handing over at once.
    fn batch(&self) -> usize {
        1
    }

    /// How many calls `call_together` should be given at most; none if it cannot stay loaded.
    fn most_together(&self) -> usize {
        0
    }

    fn can_stay_loaded(&self) -> bool {
        self.most_together() > 0
    }

    /// Makes all the calls in loaded code, and times them as one. Gives the JSON array of their results.
    fn call_together(&self, _: &Program, _: &[&Arguments], _: Conditions) -> Result<Result<(String, Duration), Fail>> {
        Err(Error::judge("a program cannot stay loaded"))
    }
}
