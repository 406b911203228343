//! A program that reads standard input. Each job is a process.

use super::executor::{Conditions, Executor, Job, Listener, Output};
use super::session::Run;
use crate::compile::Program;
use crate::error::Result;
use crate::process::Running;

pub struct Stdio;

impl Executor for Stdio {
    fn run(&self, program: &Program, jobs: &[&dyn Job], _: Conditions, listener: &mut dyn Listener) -> Result<()> {
        for (at, job) in jobs.iter().enumerate() {
            let input = job.stdin().open()?;
            let mut running = Running::program(&job.command(&program.command), Some(&input.file))?;
            listener.output(at, Output::Printed(&mut running))?;
            if !listener.end(at, Run::of(program, running.finish()?))? {
                break;
            }
        }
        Ok(())
    }
}
