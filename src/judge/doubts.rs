//! Withholding a verdict that may be false.

use super::ruling::Ruling;
use crate::check::Doubt;
use crate::problem::{Case, Problem};
use crate::solver::Solver;
use crate::verdict::{Fail, Verdict};

const UNMEASURED: &str = "a C function's array has no length, so only as many items as expected were read";
const PYTHON2: &str = "it is written for Python 2, which rj only imitates";

/// `failure` is what would have been said.
pub fn withheld(why: &str, failure: &str) -> Fail {
    Fail::skip(format!("cannot tell if it is right, since {why}; here: {failure}"))
}

pub fn of_build(problem: &Problem, fail: Fail) -> Fail {
    match problem.doubt.and_then(Doubt::about_crashes) {
        Some(why) if fail.verdict == Verdict::Ce => withheld(why, "it does not compile"),
        _ => fail,
    }
}

/// The ruling on a function's run, or a SKIP where that may be false.
pub fn weighed(problem: &Problem, solver: &Solver, case: &Case, mut ruling: Ruling) -> Ruling {
    let Some(target) = &solver.program.target else { return ruling };
    // The example for an encoder and a decoder has the same input and output, so a function that does nothing passes it.
    if let Some(why) = problem.doubt.and_then(Doubt::about_crashes)
        && ruling.is_accepted()
        && case.call().is_some_and(|call| call.arguments.json == format!("[{}]", call.expected.json))
    {
        return withheld(why, "it only gives back its argument").into();
    }
    if ruling.is_accepted() && target.unmeasured_levels() > 0 {
        ruling.message = Some(UNMEASURED.into());
    }
    if !matches!(ruling.verdict, Verdict::Wa | Verdict::Re) {
        return ruling;
    }
    let mut reason = problem.doubt.and_then(Doubt::about_crashes).or(target.doubt.as_deref());
    if reason.is_none() && target.is_older && ruling.verdict == Verdict::Re {
        reason = Some(PYTHON2);
    }
    match reason {
        Some(why) => withheld(why, ruling.message.as_deref().unwrap_or_default()).into(),
        None => ruling,
    }
}
