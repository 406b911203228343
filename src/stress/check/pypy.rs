//! Most sites take Python under CPython or under PyPy, and a time-out under one says little about the other.

use crate::compile::Choices;
use crate::error::Result;
use crate::problem::Case;
use crate::solver::{self, Source};
use crate::stress::tester::{Speed, Tester, Tried};
use crate::stress::trial::Trial;
use crate::units;
use crate::verdict::Verdict;

const HOW: &str = "if you submit to PyPy, start the source with `#!/usr/bin/env pypy3`, and check again";

/// What PyPy makes of the input on which the solver timed out. None unless it ran under CPython for want of a choice.
pub fn advice(trial: &Trial, input: &Case) -> Result<Option<String>> {
    let Source::Path { path, choices } = trial.source else { return Ok(None) };
    let recipe = trial.referee.recipe();
    let language = recipe.languages.for_file(path).map(|usual| recipe.languages.by_first_line(path, usual));
    let faster = language.and_then(|language| recipe.languages.faster_than(language));
    let Some(faster) = faster.filter(|_| choices.language.is_none() && !choices.prefers_faster) else {
        return Ok(None);
    };
    let source = Source::Path {
        path: path.clone(),
        choices: Choices { language: Some(faster.name.clone()), ..choices.clone() },
    };
    let Ok(pypy) = solver::build(&source, &recipe)? else {
        return Ok(Some(format!(
            "that was under CPython, and PyPy is often much faster, but could not be run here; {HOW}"
        )));
    };
    let under_pypy = Trial::new(trial.supply, pypy, &source, Vec::new());
    Ok(Some(match under_pypy.try_one(input, Speed::Careful)? {
        Tried::Passed(result) => {
            format!("that was under CPython, and PyPy takes only {}; {HOW}", units::show_nanos(result.time_ns))
        }
        Tried::Failed(failure) if failure.result.verdict == Verdict::Tle => "it is too slow under PyPy too".into(),
        _ => "that was under CPython, and it fails under PyPy too".into(),
    }))
}
