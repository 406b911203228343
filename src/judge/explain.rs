//! A closer look at the failures that a report will show: a picture, the line of a crash, the test at fault.

use super::prepare::Assignment;
use super::referee::Referee;
use super::subtest;
use crate::compile::Recipe;
use crate::error::Result;
use crate::interface::drawn_tree;
use crate::problem::{Case, Problem};
use crate::results::CaseResult;
use crate::solver::{self, Isolation, Sessions, Solver, Source};
use crate::text;
use crate::verdict::Verdict;

/// Each of these costs more than judging did. So they are for a solver's first failures of a kind, and its smallest.
const FIRST_FEW: usize = 3;
const LONGEST_PICTURE: usize = 1 << 15;

pub fn failures(assignment: &Assignment, results: &mut [CaseResult]) -> Result<()> {
    let Ok(solver) = assignment.solver else { return Ok(()) };
    let problem = &assignment.referee.problem;
    for verdict in [Verdict::Wa, Verdict::Re] {
        let mut failed: Vec<&mut CaseResult> = results.iter_mut().filter(|result| result.verdict == verdict).collect();
        let size = |at: &usize| failed[*at].evidence.as_ref().map(|evidence| evidence.input.len());
        let Some(smallest) = (0..failed.len()).min_by_key(size) else { continue };
        for (at, result) in failed.iter_mut().enumerate().filter(|(at, _)| *at < FIRST_FEW || *at == smallest) {
            let case = &problem.cases[result.index.unwrap_or(0) as usize];
            let is_unexpected = !assignment.entry.expect.permits(verdict);
            if let Some(evidence) = &mut result.evidence {
                evidence.picture =
                    text::cut(&picture(problem, solver, case, verdict, &evidence.actual), LONGEST_PICTURE);
                if is_unexpected {
                    evidence.subtest = subtest::find(assignment.referee, solver, case, verdict, result.time_ns)?;
                }
            }
            if is_unexpected && at == smallest {
                name_the_line(assignment.referee, solver, &assignment.entry.source, case, result)?;
            }
        }
    }
    Ok(())
}

/// A drawing of the input, and of both answers if they are trees. `actual` is JSON.
pub fn picture(problem: &Problem, solver: &Solver, case: &Case, verdict: Verdict, actual: &str) -> String {
    let Some(call) = case.call() else { return String::new() };
    // A built-in problem draws the right answer, which explains only a wrong one.
    if problem.builtin.is_some() && verdict != Verdict::Wa {
        return String::new();
    }
    let mut drawings = vec![problem.picture(case)];
    drawings.retain(|drawing| !drawing.is_empty());
    if solver.executor.returns_tree() {
        drawings.extend(drawn_tree("expected", &call.expected.value()));
        drawings.extend(drawn_tree("actual", &actual.parse().unwrap_or_default()));
    }
    drawings.join("\n")
}

/// Runs a crash again with the sanitizers. The verdict stays, whatever they find.
pub fn name_the_line(
    referee: &Referee,
    solver: &Solver,
    source: &Source,
    case: &Case,
    result: &mut CaseResult,
) -> Result<()> {
    if result.verdict != Verdict::Re || !solver.program.has_sanitizers || solver.plainer.is_some() {
        return Ok(());
    }
    let recipe = Recipe { limits: solver.program.command.limits, ..referee.recipe() };
    let Ok(checked) = solver::build_for_debugging(source, &recipe)? else { return Ok(()) };
    let checked = Solver { plainer: None, ..checked };
    let again = referee.judge_one(&checked, case, Sessions::default().with(Isolation::Process))?;
    if let Some(found) = again.message.filter(|message| checked.program.is_placed(message)) {
        let usual = result.message.take().unwrap_or_default();
        let found = found.split("; ").next().unwrap_or_default();
        result.message = Some(format!("{found}, in a run with the sanitizers; without them it {usual}").into());
    }
    Ok(())
}
