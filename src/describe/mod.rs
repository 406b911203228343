//! Describing a problem's input from all that there is. `judge.toml`, the statement and the examples each yield
//! typed rules, and `merge` alone decides how far each is trusted.

mod cases;
mod claim;
mod class;
mod description;
mod form;
mod guess;
mod layout;
mod merge;
mod params;
mod prose;
mod stated;
mod statement;
mod table;
#[cfg(test)]
mod tests;

pub use cases::{check_cases, examples, input_of, tests_in};
pub use claim::{STEPS, USUAL_STEP, WIDE_STEP};
pub use description::{Description, Standing};
pub use table::table;

use crate::error::{Error, Result};
use crate::input::{Input, Model, Plan, Sampler, Style};
use crate::problem::Problem;
use crate::rng::Rng;

/// `extra` constraints are from the command line, and `size` is how far a count that nothing bounds may go.
pub fn describe(problem: &Problem, examples: Vec<Input>, extra: &[String], size: usize) -> Result<Description> {
    let page = statement::page(problem)?;
    let mut description = stated::describe(problem, &page, examples, extra)?;
    merge::drop_forbidden_examples(&mut description);
    let readings = statement::read(&page, &description);
    merge::add_readings(&mut description, readings);
    let observations = guess::observe(&description, size);
    merge::add_guesses(&mut description, observations);
    Ok(description)
}

/// Why no input can be made: the first stated rule with which none comes out.
pub fn why_impossible(problem: &Problem, description: &Description) -> Error {
    let stated: Vec<_> = description.claims.iter().filter(|claim| claim.written().is_some()).collect();
    let can_be_met = |last: usize| {
        let claims = stated[..=last].iter().copied().chain(description.guesses_at(STEPS - 1));
        let rules = claims.map(|claim| claim.rule.clone()).collect();
        let Ok(model) = Model::new(&description.form, rules, &description.examples) else { return true };
        let sampler = Sampler::new(model, &[]);
        (0..40).any(|seed| {
            sampler.sample(&mut Rng::new(seed), Plan { size: 1 + seed as usize / 2, style: Style::Extreme }).is_some()
        })
    };
    match (0..stated.len()).find(|&last| !can_be_met(last)) {
        Some(culprit) => {
            let message = "no input was found that meets this together with the other constraints; correct one of them, or write a generator";
            form::placed(problem, stated[culprit].written(), message.into())
        }
        None => {
            let message = "no input was found that meets all that `rj infer` shows; save that with --save and correct it, or write a generator";
            Error::new(message).in_file(&problem.dir)
        }
    }
}
