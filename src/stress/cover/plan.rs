//! How much is tried. The counts follow from `--for` and the languages, and never from the clock, so that a second run
//! tries the same things. The clock only ends a run that is too slow for its plan.

use std::time::Duration;

use super::jury::Jury;
use super::shortfall::Shortfall;
use crate::solver::Solver;

pub const USUAL_TIME: Duration = Duration::from_secs(60);

/// What each stage may take of the time that is left.
pub const SMALL_SHARE: f64 = 0.4;
pub const LARGE_SHARE: f64 = 0.5;
pub const MUTANT_SHARE: f64 = 0.75;
pub const SHRINKING_SHARE: f64 = 0.5;

/// What is planned for, as shares of the whole time on one core.
const PLANNED_FOR_SMALL: f64 = 0.4;
const PLANNED_FOR_MUTANTS: f64 = 0.7;
/// More small inputs than this for each second seldom show more.
const SMALL_FOR_EACH_SECOND: f64 = 40.0;
const FEWEST_SMALL: usize = 40;
/// A run with fewer says so.
pub const FEW_INPUTS: usize = 500;
/// Most mutants fail on the cases at once. This share of them goes on to the new inputs.
const SURVIVING_SHARE: f64 = 0.4;
/// Such a mutant gets as many inputs as it can do in this time.
const FOR_EACH_SURVIVOR: Duration = Duration::from_millis(1000);

#[derive(Clone, Copy)]
pub struct Plan {
    time: Duration,
    pub seed: u64,
    pub small_inputs: usize,
    /// What an earlier run of the same plan had no time for.
    pub left_out: Shortfall,
}

impl Plan {
    pub fn new(time: Duration, seed: u64, jury: &Jury, left_out: Shortfall) -> Self {
        let each: Duration = jury.members.iter().map(|member| member.solver.program.usual_costs().to_run()).sum();
        let affordable = PLANNED_FOR_SMALL * time.div_duration_f64(each);
        let small_inputs = affordable.min(SMALL_FOR_EACH_SECOND * time.as_secs_f64()) as usize;
        Self { time, seed, left_out, small_inputs: small_inputs.max(FEWEST_SMALL) }
    }

    pub fn time_for_mutants(&self) -> Duration {
        self.time.mul_f64(PLANNED_FOR_MUTANTS)
    }
}

pub fn cost_of_a_mutant(of: &Solver) -> Duration {
    of.program.usual_costs().to_build() + FOR_EACH_SURVIVOR.mul_f64(SURVIVING_SHARE)
}

pub fn inputs_for_a_mutant(of: &Solver) -> usize {
    FOR_EACH_SURVIVOR.div_duration_f64(of.program.usual_costs().to_run()) as usize
}
