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
    match problem.doubt.and_then(Doubt::about_crashes).filter(|_| fail.verdict == Verdict::Ce) {
        Some(why) => withheld(why, "it does not compile"),
        None => fail,
    }
}

pub fn weighed(problem: &Problem, solver: &Solver, case: &Case, mut ruling: Ruling) -> Ruling {
    let Some(target) = &solver.program.target else { return ruling };
    // The example of a codec shows a round trip, so half of one passes by doing nothing.
    if let Some(why) = problem.doubt.and_then(Doubt::about_crashes)
        && ruling.is_accepted()
        && case.call().is_some_and(|call| call.arguments.json == format!("[{}]", call.expected.json))
    {
        return withheld(why, "it only gives back its argument").into();
    }
    if ruling.is_accepted() && target.unmeasured_levels() > 0 {
        ruling.message = Some(UNMEASURED.into());
    }
    let python2 = (target.is_older && ruling.verdict == Verdict::Re).then_some(PYTHON2);
    let doubt = problem.doubt.and_then(Doubt::about_crashes).or(target.doubt.as_deref()).or(python2);
    match doubt.filter(|_| matches!(ruling.verdict, Verdict::Wa | Verdict::Re)) {
        Some(why) => withheld(why, ruling.message.as_deref().unwrap_or_default()).into(),
        None => ruling,
    }
}
