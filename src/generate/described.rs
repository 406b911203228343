//! Inputs from a description: stated, read from the statement, or guessed.

use super::supply::{Editor, Supply, Wanted, case_of};
use crate::error::{Error, Result};
use crate::infer::{self, Description, STEPS, USUAL_STEP};
use crate::input::{Input, Manner, Model, Plan, Sampler, Values};
use crate::problem::{Case, Problem};
use crate::results::Source;
use crate::rng::Rng;

/// A changed example keeps whatever promise the guess has missed, more often than a new input does.
const EXAMPLE_SHARE: f64 = 0.25;

pub struct Described<'a> {
    problem: &'a Problem,
    description: Description,
    /// One for each step, with the examples as it reads them.
    steps: Vec<(Sampler, Vec<Values>)>,
}

fn sampler(model: Model, description: &Description) -> (Sampler, Vec<Values>) {
    let examples: Vec<Values> = description.examples.iter().filter_map(|input| model.admit(input)).collect();
    (Sampler::new(model, &examples), examples)
}

impl<'a> Described<'a> {
    pub fn new(problem: &'a Problem, description: Description) -> Result<Self> {
        let models = (0..STEPS)
            .map(|step| description.model(description.guesses_at(step)).map(|model| sampler(model, &description)));
        let steps = models.collect::<Result<_, _>>().map_err(|_| infer::why_impossible(problem, &description))?;
        Ok(Self { problem, description, steps })
    }

    fn input_of(&self, case: &Case) -> Option<Input> {
        infer::input_of(self.problem, case, u64::MAX)
    }

    /// It keeps to every guess that the input itself keeps to, so that shrinking never adds an assumption.
    pub fn editor_for(&self, case: Option<&Case>, last_step: usize) -> Option<Edits<'a>> {
        let description = &self.description;
        let Some(input) = case.and_then(|case| self.input_of(case)) else {
            return Some(Edits {
                problem: self.problem,
                sampler: sampler(self.steps[USUAL_STEP].0.model.clone(), description).0,
                assumption: None,
            });
        };
        let step = (0..=last_step).find(|&step| self.steps[step].0.model.admit(&input).is_some())?;
        let broken: Vec<&String> = description.departures(&input).into_iter().map(|(guess, _)| &guess.text).collect();
        let kept = description.guesses_at(0).filter(|guess| step > 0 && !broken.contains(&&guess.text));
        let model = description.model(description.guesses_at(step).chain(kept)).ok()?;
        Some(Edits { problem: self.problem, sampler: sampler(model, description).0, assumption: None })
    }
}

impl Supply for Described<'_> {
    fn source(&self) -> Source {
        self.description.source()
    }

    fn sizes(&self) -> (usize, Option<usize>) {
        (1, self.steps[STEPS - 1].0.size_range().map(|(_, most)| most))
    }

    fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        self.steps[STEPS - 1].0.size_that_fits(wanted)
    }

    fn make(&self, rng: &mut Rng, Wanted { size, manner, step }: Wanted) -> Result<Option<Case>> {
        let (sampler, examples) = &self.steps[step];
        let is_small = |example: &&Values| manner == Manner::Bold || example.weight(&sampler.model.shape).1 < 1_000_000;
        let example =
            examples.get(rng.below(examples.len())).filter(is_small).filter(|_| self.source() != Source::Stated);
        let values = match example {
            Some(example) if matches!(manner, Manner::Modest | Manner::Bold) && rng.chance(EXAMPLE_SHARE) => {
                (0..rng.between(1, 3)).try_fold(example.clone(), |values, _| sampler.mutated(rng, &values, size))
            }
            _ => sampler.sample(rng, Plan { size, manner }),
        };
        Ok(values.map(|values| case_of(self.problem, sampler.model.write(&values))))
    }

    fn editor(&self, finding: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>> {
        Ok(self.editor_for(finding, STEPS - 1).map(|edits| Box::new(edits) as Box<dyn Editor>))
    }

    fn assumptions(&self, case: &Case) -> Vec<String> {
        self.input_of(case).map(|input| self.description.assumptions(&input)).unwrap_or_default()
    }

    fn goes_beyond_examples(&self, case: &Case) -> bool {
        self.input_of(case)
            .is_some_and(|input| self.description.departures(&input).iter().any(|(guess, _)| guess.fills_a_gap))
    }

    fn broken_promise(&self, case: &Case) -> Option<String> {
        self.description.broken_promise(&self.input_of(case)?)
    }

    fn why_nothing_is_valid(&self) -> Error {
        infer::why_impossible(self.problem, &self.description)
    }
}

pub struct Edits<'a> {
    problem: &'a Problem,
    sampler: Sampler,
    pub assumption: Option<String>,
}

impl Edits<'_> {
    fn values_of(&self, case: &Case) -> Option<Values> {
        self.sampler.model.admit(&infer::input_of(self.problem, case, u64::MAX)?)
    }

    fn case_of(&self, values: &Values) -> Case {
        case_of(self.problem, self.sampler.model.write(values))
    }
}

impl Editor for Edits<'_> {
    fn with_smaller(
        &self,
        case: &Case,
        take: &mut dyn FnMut(&mut dyn Iterator<Item = Case>) -> Result<()>,
    ) -> Result<()> {
        let values = self.values_of(case);
        take(&mut values.iter().flat_map(|values| self.sampler.smaller(values)).map(|values| self.case_of(&values)))
    }

    fn mutated(&self, rng: &mut Rng, case: &Case, changes: usize, size: usize) -> Option<Case> {
        let values = (0..changes)
            .fold(self.values_of(case)?, |values, _| self.sampler.mutated(rng, &values, size).unwrap_or(values));
        Some(self.case_of(&values))
    }

    fn assumption(&self) -> Option<String> {
        self.assumption.clone()
    }
}
