//! Which results of a debug build or a faster interpreter are checked against a plainer build, and what is said if that one passes.

use crate::compile::Recipe;
use crate::error::Result;
use crate::results::CaseResult;
use crate::solver::Solver;
use crate::units;
use crate::verdict::Verdict;

const UNCHECKED: &str = "the debug build was too slow or too large for a case, which was judged without its checks";
const LOCAL: &str = "a case fails with LOCAL defined and passes without, so the code under `#ifdef LOCAL` is the cause";
const UNDEFINED: &str = "the debug build gives a wrong answer where the usual build gives the right one; \
                         look for a variable that is read before it is set";

pub struct SecondOpinion {
    pub solver: Solver,
    /// What to say if it passes.
    pub note: Option<&'static str>,
}

pub fn wanted(solver: &Solver, result: &CaseResult, recipe: &Recipe) -> Result<Option<SecondOpinion>> {
    if let Some(usual) = solver.fallback.as_deref()
        && matches!(result.verdict, Verdict::Re | Verdict::Mle)
    {
        return Ok(Some(SecondOpinion { solver: usual.clone(), note: None }));
    }
    let Some(plainer) = &solver.plainer else { return Ok(None) };
    let is_beyond_limits =
        result.time_ns > units::nanos(plainer.limits.time) || result.memory_bytes > Some(plainer.limits.memory.0);
    // An assertion under LOCAL is a check that its author asked for.
    let is_asserted = result.evidence.as_ref().is_some_and(|evidence| evidence.stderr.contains("Assertion"));
    let (other, note) = match result.verdict {
        Verdict::Ac if is_beyond_limits => (plainer.usual(recipe)?, None),
        Verdict::Tle | Verdict::Mle => (plainer.usual(recipe)?, Some(UNCHECKED)),
        Verdict::Wa | Verdict::Ole | Verdict::Re if solver.program.has_local_code && !is_asserted => {
            (plainer.without_local(recipe)?, Some(LOCAL))
        }
        Verdict::Wa if solver.program.has_sanitizers => (plainer.usual(recipe)?, Some(UNDEFINED)),
        _ => return Ok(None),
    };
    Ok(other.map(|solver| SecondOpinion { solver, note }))
}
