//! A problem with its helpers built: it runs a solver on cases, and rules on what that gives.

use std::sync::Arc;

use serde_json::Value;

use super::helpers::BuiltHelpers;
use super::mode::{Mode, Sandbox};
use super::outputs::{Captured, Outputs};
use super::ruling::Ruling;
use super::{case_result, doubts, encodings, passes, seal, second_opinion};
use crate::check::Comparison;
use crate::compile::{Built, Profile, Recipe};
use crate::decode::Content;
use crate::error::{Error, Result};
use crate::interface::{Arguments, Expected};
use crate::problem::{Case, Data, Problem};
use crate::process::Command;
use crate::results::CaseResult;
use crate::score::Mark;
use crate::solver::{self, Conditions, Job, Listener, Output, Run, Solver, Source};
use crate::text;
use crate::verdict::{Fail, Verdict};

pub struct Referee {
    pub problem: Arc<Problem>,
    pub mode: Mode,
    helpers: BuiltHelpers,
    pub warnings: Vec<Error>,
}

/// A case with a solver's answer as its expected one, and the result of that run.
pub type Answered = (Option<Case>, CaseResult);

struct CaseJob<'a> {
    problem: &'a Problem,
    case: &'a Case,
}

impl Job for CaseJob<'_> {
    fn stdin(&self) -> Content {
        self.problem.input_of(self.case)
    }

    fn command(&self, usual: &Command) -> Command {
        self.case.applied_to(usual)
    }

    fn call(&self) -> Option<(&Arguments, &Expected)> {
        self.case.call().map(|call| (&call.arguments, &call.expected))
    }
}

/// A run's output comes before its end. This keeps what `on_output` made of the output, and gives it to `on_end`.
struct Callbacks<OnOutput, OnEnd> {
    on_output: OnOutput,
    on_end: OnEnd,
    captured: Captured,
}

impl<OnOutput, OnEnd> Listener for Callbacks<OnOutput, OnEnd>
where
    OnOutput: FnMut(usize, Output) -> Result<Captured>,
    OnEnd: FnMut(usize, Captured, Run) -> Result<bool>,
{
    fn output(&mut self, at: usize, output: Output) -> Result<()> {
        self.captured = (self.on_output)(at, output)?;
        Ok(())
    }

    fn end(&mut self, at: usize, run: Run) -> Result<bool> {
        (self.on_end)(at, std::mem::take(&mut self.captured), run)
    }
}

impl Referee {
    /// Builds the problem's checkers, interactor and validators.
    pub fn new(problem: Arc<Problem>, mode: Mode) -> Result<Self> {
        let exposure = seal::check(&problem, mode.sandbox)?;
        let (helpers, mut warnings) = BuiltHelpers::build(&problem)?;
        warnings.extend(exposure);
        Ok(Self { problem, mode, helpers, warnings })
    }

    /// For runs that nothing rules on.
    pub fn without_helpers(problem: Arc<Problem>, mode: Mode) -> Result<Self> {
        let warnings = seal::check(&problem, mode.sandbox)?.into_iter().collect();
        Ok(Self { problem, mode, helpers: BuiltHelpers::default(), warnings })
    }

    /// The result of a run whose output went elsewhere.
    pub fn unjudged(&self, solver: &Solver, case: &Case, run: Run) -> CaseResult {
        let ruling = failure_of(solver, &run).map_or_else(Ruling::accepted, Ruling::from);
        case_result::of(&self.problem, self.mode, solver, case, run, ruling)
    }

    pub fn comparison(&self, case: &Case) -> Comparison {
        self.outputs().comparison(case)
    }

    fn outputs(&self) -> Outputs<'_> {
        Outputs { problem: &self.problem, helpers: &self.helpers }
    }

    fn run(
        &self,
        solver: &Solver,
        cases: &[&Case],
        conditions: Conditions,
        on_output: impl FnMut(usize, Output) -> Result<Captured>,
        on_end: impl FnMut(usize, Captured, Run) -> Result<bool>,
    ) -> Result<()> {
        let jobs: Vec<_> = cases.iter().map(|case| CaseJob { problem: &self.problem, case }).collect();
        let jobs: Vec<&dyn Job> = jobs.iter().map(|job| job as &dyn Job).collect();
        let mut listener = Callbacks { on_output, on_end, captured: Captured::default() };
        solver.executor.run(&solver.program, &jobs, conditions, &mut listener)
    }

    /// How a solver of this problem is built.
    pub fn recipe(&self) -> Recipe<'_> {
        let problem = &self.problem;
        Recipe {
            languages: &problem.languages,
            problem_dir: &problem.dir,
            function: problem.interface.function(),
            overlay: problem.overlay.as_deref(),
            constants: &problem.constants,
            limits: problem.limits,
            extends_limits: problem.extends_limits,
            sandboxed: self.mode.sandbox != Sandbox::Off,
            secrets: Some(&problem.secrets),
            relocation: None,
            profile: Profile::Usual,
            named_files: Some(&problem.named_files),
        }
    }

    /// The build that the command line asks for.
    pub fn build_under_test(&self, source: &Source, recipe: &Recipe) -> Built<Solver> {
        let built =
            if self.mode.debugs { solver::build_for_debugging(source, recipe) } else { solver::build(source, recipe) };
        Ok(built?.map_err(|fail| doubts::of_build(&self.problem, fail)))
    }

    /// Hands each result to `take`, in order, until that returns false.
    pub fn judge(
        &self,
        solver: &Solver,
        cases: &[&Case],
        conditions: Conditions,
        take: &mut dyn FnMut(usize, CaseResult) -> bool,
    ) -> Result<()> {
        self.judge_as_built(solver, cases, conditions, &mut |at, result| {
            let Some(other) = second_opinion::wanted(solver, &result, &self.recipe())? else {
                return Ok(take(at, result));
            };
            let mut second = self.judge_one(&other.solver, cases[at], conditions)?;
            if second.verdict == Verdict::Ac && second.message.is_none() {
                second.message = other.note.map(Into::into);
            }
            Ok(take(at, second))
        })
    }

    fn judge_as_built(
        &self,
        solver: &Solver,
        cases: &[&Case],
        conditions: Conditions,
        take: &mut dyn FnMut(usize, CaseResult) -> Result<bool>,
    ) -> Result<()> {
        let result_of = |case: &Case, run: Run, mut ruling: Ruling| {
            // Sites go by the output alone, so a thread's crash only renames a failure.
            if ruling.verdict == Verdict::Wa
                && let Some(crash) = solver.program.crash_in_thread(&run.log)
            {
                ruling = Ruling { verdict: crash.verdict, message: Some(crash.message), ..ruling };
            }
            encodings::check(solver, case, &ruling)?;
            let worth = self.problem.scheme.as_ref().and_then(|scheme| scheme.worths.get(&case.name));
            Ok(case_result::of(&self.problem, self.mode, solver, case, run, ruling.scored(worth.copied())))
        };
        let Some(most) = self.problem.helpers.passes else {
            return self.rule_runs(solver, cases, conditions, &mut |at, run, ruling| {
                take(at, result_of(cases[at], run, ruling)?)
            });
        };
        for (at, case) in cases.iter().enumerate() {
            let (run, ruling) = passes::run(&self.problem, case, most, |pass| self.rule_run(solver, pass, conditions))?;
            if !take(at, result_of(case, run, ruling)?)? {
                break;
            }
        }
        Ok(())
    }

    fn rule_run(&self, solver: &Solver, case: &Case, conditions: Conditions) -> Result<(Run, Ruling)> {
        let mut outcome = None;
        self.rule_runs(solver, &[case], conditions, &mut |_, run, ruling| {
            outcome = Some((run, ruling));
            Ok(true)
        })?;
        outcome.ok_or_else(no_result)
    }

    /// Runs it once on each case.
    fn rule_runs(
        &self,
        solver: &Solver,
        cases: &[&Case],
        conditions: Conditions,
        take: &mut dyn FnMut(usize, Run, Ruling) -> Result<bool>,
    ) -> Result<()> {
        let pass = cases.first().and_then(|case| case.extras.as_ref()?.pass.as_ref()).map_or(1, |pass| pass.number);
        if let Some(interactor) = &self.helpers.interactor
            && (pass == 1 || !self.problem.helpers.interacts_once)
        {
            for (at, case) in cases.iter().enumerate() {
                let (run, ruling) = self.helpers.interact(&self.problem, interactor, &solver.program, case)?;
                if !take(at, run, ruling)? {
                    break;
                }
            }
            return Ok(());
        }
        let capture = |at: usize, output: Output| self.outputs().capture(cases[at], output);
        self.run(solver, cases, conditions, capture, |at, captured, run| {
            let ruling = self.outputs().rule(cases[at], captured, run.failure.clone())?;
            take(at, run, ruling)
        })
    }

    /// What the problem's own grader makes of a group's members.
    pub fn ask_grader(&self, flags: &[String], members: &[Mark]) -> Result<Mark, String> {
        self.helpers.ask_grader(flags, members)
    }

    pub fn judge_one(&self, solver: &Solver, case: &Case, conditions: Conditions) -> Result<CaseResult> {
        let mut outcome = None;
        self.judge(solver, &[case], conditions, &mut |_, result| {
            outcome = Some(result);
            true
        })?;
        outcome.ok_or_else(no_result)
    }

    /// Runs a trusted solver, and makes its output each case's expected answer. Stops at its first failure.
    pub fn answer(&self, solver: &Solver, cases: &[&Case], conditions: Conditions) -> Result<Vec<Answered>> {
        let mut answers = Vec::with_capacity(cases.len());
        let capture = |_, output: Output| Captured::whole(output);
        self.run(solver, cases, conditions, capture, |at, captured, run| {
            let case = cases[at];
            let answered = match failure_of(solver, &run) {
                Some(fail) => Err(fail),
                None => self.with_answer(solver, case, captured),
            };
            let (answered, ruling) = match answered {
                Ok(answered) => (Some(answered), Ruling::accepted()),
                Err(fail) => (None, Ruling::from(fail)),
            };
            let result = case_result::of(&self.problem, self.mode, solver, case, run, ruling);
            answers.push(match second_opinion::wanted(solver, &result, &self.recipe())? {
                Some(other) => self.answer_one(&other.solver, case, conditions)?,
                None => (answered, result),
            });
            Ok(answers[at].0.is_some())
        })?;
        Ok(answers)
    }

    pub fn answer_one(&self, solver: &Solver, case: &Case, conditions: Conditions) -> Result<Answered> {
        self.answer(solver, &[case], conditions)?.pop().ok_or_else(no_result)
    }

    fn with_answer(&self, solver: &Solver, case: &Case, captured: Captured) -> Result<Case, Fail> {
        let mut case = case.clone();
        let output = captured.into_bytes();
        match &mut case.data {
            Data::Streams { expected, .. } => *expected = Content::text(output),
            Data::Call(call) => {
                let read = self.problem.format().read_expected(&text::show_bytes(&output));
                call.expected = read.map_err(|error| Fail::new(Verdict::Wa, error.message))?;
                let returns = self.problem.interface.returns();
                if call.expected.json == "null" && returns.is_none() {
                    return Err(Fail::new(Verdict::Wa, "returned nothing"));
                }
                let has_only_doubles = solver.program.caller().is_some_and(|driver| driver.has_only_doubles);
                if has_only_doubles && returns.is_none() && self.problem.comparison.tolerance.is_some() {
                    let mut value = call.expected.value();
                    make_doubles(&mut value);
                    call.expected = value.into();
                }
            }
        }
        Ok(case)
    }

    /// Rules on an answer that is already in memory: for a function, its result as JSON.
    pub fn rule(&self, case: &Case, output: &str) -> Result<Ruling> {
        self.outputs().rule(case, Captured::Returned(output.into()), None)
    }

    /// Why a validator refuses the case's input, if one does.
    pub fn validate(&self, case: &Case) -> Result<Option<String>> {
        self.helpers.validate(&self.problem, case)
    }
}

fn no_result() -> Error {
    Error::judge("a run gave no result")
}

/// Where no output is compared, a crash in any thread is a failure.
fn failure_of(solver: &Solver, run: &Run) -> Option<Fail> {
    run.failure.clone().or_else(|| solver.program.crash_in_thread(&run.log))
}

/// JavaScript writes 3.0 as `3`, and an expected integer must be met exactly. As a double it gets the tolerance.
fn make_doubles(value: &mut Value) {
    if let Some(whole) = value.as_i64().filter(|whole| whole.unsigned_abs() <= 1 << 53) {
        *value = (whole as f64).into();
    }
    value.as_array_mut().into_iter().flatten().for_each(make_doubles);
}
