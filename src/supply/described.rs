//! Inputs from a description: stated, read from the statement, or guessed.

use super::maker::{Editor, Maker, TakeSmaller, Wanted, case_of, too_large};
use crate::describe::{self, Description, STEPS, Standing, USUAL_STEP};
use crate::error::{Error, Result};
use crate::input::{Input, Model, Plan, Sampler, Style, Values};
use crate::problem::{Case, Problem};
use crate::results::Source;
use crate::rng::Rng;
use crate::text;

/// A changed example keeps whatever promise the guess has missed, more often than a new input does.
const EXAMPLE_SHARE: f64 = 0.25;
/// An example whose numbers add up to more than this is not among the small inputs.
const LARGEST_SMALL_TOTAL: u128 = 1_000_000;

pub struct Described<'a> {
    problem: &'a Problem,
    description: Description,
    /// One for each step.
    steps: Vec<Step>,
}

struct Step {
    sampler: Sampler,
    /// As its model reads them.
    examples: Vec<Values>,
}

impl Step {
    fn new(model: Model, description: &Description) -> Self {
        let examples: Vec<Values> = description.examples.iter().filter_map(|input| model.admit(input)).collect();
        Self { sampler: Sampler::new(model, &examples), examples }
    }
}

impl<'a> Described<'a> {
    pub fn new(problem: &'a Problem, description: Description) -> Result<Self> {
        let steps = (0..STEPS).map(|step| description.model_at(step).map(|model| Step::new(model, &description)));
        let steps = steps.collect::<Result<_, _>>().map_err(|_| describe::why_impossible(problem, &description))?;
        Ok(Self { problem, description, steps })
    }

    fn input_of(&self, case: &Case) -> Option<Input> {
        describe::input_of(self.problem, case, u64::MAX)
    }

    fn widest(&self) -> &Sampler {
        &self.steps[STEPS - 1].sampler
    }

    /// It keeps to every guess that the input itself keeps to, so that shrinking never adds an assumption.
    pub fn editor_for(&self, case: Option<&Case>, last_step: usize) -> Option<Edits<'a>> {
        let description = &self.description;
        let model = match case.and_then(|case| self.input_of(case)) {
            None => self.steps[USUAL_STEP].sampler.model.clone(),
            Some(input) => {
                let step = (0..=last_step).find(|&step| self.steps[step].sampler.model.admit(&input).is_some())?;
                let broken: Vec<_> = description.departures(&input).into_iter().map(|(claim, _)| &claim.rule).collect();
                let kept = description.guesses_at(0).filter(|claim| step > 0 && !broken.contains(&&claim.rule));
                description.model(description.guesses_at(step).chain(kept).map(|claim| &claim.rule)).ok()?
            }
        };
        Some(Edits { problem: self.problem, sampler: Step::new(model, description).sampler, assumption: None })
    }
}

impl Maker for Described<'_> {
    fn source(&self) -> Source {
        self.description.source()
    }

    fn sizes(&self) -> (usize, Option<usize>) {
        (1, self.widest().size_range().map(|(_, most)| most))
    }

    fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        self.widest().size_that_fits(wanted)
    }

    fn make(&self, rng: &mut Rng, Wanted { size, style, step }: Wanted) -> Result<Option<Case>> {
        let Step { sampler, examples } = &self.steps[step];
        let suits =
            |example: &&Values| style == Style::Extreme || example.weight(&sampler.model.shape).1 < LARGEST_SMALL_TOTAL;
        let may_miss_a_promise = self.source() != Source::Stated;
        let values = match examples.get(rng.below(examples.len())).filter(suits) {
            Some(example) if may_miss_a_promise && !style.fills_the_size() && rng.chance(EXAMPLE_SHARE) => {
                (0..rng.between(1, 3)).try_fold(example.clone(), |values, _| sampler.mutated(rng, &values, size))
            }
            _ => sampler.sample(rng, Plan { size, style }),
        };
        Ok(values.map(|values| case_of(self.problem, sampler.model.write(&values))))
    }

    fn for_timing(&self, rng: &mut Rng, size: usize) -> Result<Option<Case>> {
        if self.sizes().1.is_none_or(|most| size <= most) {
            return self.make(rng, Wanted::usual(size, Style::Uniform));
        }
        let sampler = self.steps[USUAL_STEP].sampler.unbounded();
        if sampler.size_range().is_some_and(|(_, most)| most < size) {
            return Err(Error::new(format!(
                "size {size} is beyond what the constraints allow; lower it, or loosen them"
            )));
        }
        if sampler.size_that_fits(size) != Some(size) {
            return Err(too_large(size));
        }
        let values = sampler.sample(rng, Plan { size, style: Style::Uniform });
        Ok(values.map(|values| case_of(self.problem, sampler.model.write(&values))))
    }

    fn timing_kind(&self) -> &'static str {
        match self.source() {
            Source::Guessed => "uniformly random inputs, within the ranges that are guessed",
            _ => "uniformly random inputs",
        }
    }

    fn editor(&self, finding: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>> {
        Ok(self.editor_for(finding, STEPS - 1).map(|edits| Box::new(edits) as Box<dyn Editor>))
    }

    fn standing(&self, case: &Case) -> Standing {
        self.input_of(case).map(|input| self.description.standing(&input)).unwrap_or_default()
    }

    fn blind_spots(&self, step: usize) -> Vec<String> {
        let mut notes: Vec<String> =
            self.description.unread.iter().map(|line| format!("not understood in the statement: {line}")).collect();
        let guesses = self.description.never_varied(step);
        if !guesses.is_empty() {
            let listed = text::cut(&guesses.join("; "), 400);
            notes.push(format!("no input went beyond these guesses; state the real rules to try more: {listed}"));
        }
        notes
    }

    fn why_nothing_is_valid(&self) -> Error {
        describe::why_impossible(self.problem, &self.description)
    }
}

pub struct Edits<'a> {
    problem: &'a Problem,
    sampler: Sampler,
    pub assumption: Option<String>,
}

impl Edits<'_> {
    fn values_of(&self, case: &Case) -> Option<Values> {
        self.sampler.model.admit(&describe::input_of(self.problem, case, u64::MAX)?)
    }

    fn case_of(&self, values: &Values) -> Case {
        case_of(self.problem, self.sampler.model.write(values))
    }
}

impl Editor for Edits<'_> {
    fn with_smaller(&self, case: &Case, take: TakeSmaller) -> Result<()> {
        let values = self.values_of(case);
        take(&mut values.iter().flat_map(|values| self.sampler.smaller(values)).map(|values| self.case_of(&values)))
    }

    fn mutated(&self, rng: &mut Rng, case: &Case, changes: usize, size: usize) -> Option<Case> {
        let mut values = self.values_of(case)?;
        for _ in 0..changes {
            values = self.sampler.mutated(rng, &values, size).unwrap_or(values);
        }
        Some(self.case_of(&values))
    }

    fn assumption(&self) -> Option<String> {
        self.assumption.clone()
    }
}
