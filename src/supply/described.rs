//! Inputs from a description: stated, read from the statement, or guessed.

use super::maker::{Editor, Large, Maker, TakeSmaller, Wanted, case_of, too_large};
use crate::describe::{self, Description, STEPS, Standing, USUAL_STEP, WIDE_STEP};
use crate::error::{Error, Result};
use crate::input::{Datum, Input, MOST_TOKENS, Model, Plan, ROOT, Role, Sampler, Style, ValueKind, Values, VarId};
use crate::problem::{Case, Problem};
use crate::results::Source;
use crate::rng::Rng;
use crate::text;

/// A changed example keeps whatever promise the guess has missed, more often than a new input does.
const EXAMPLE_SHARE: f64 = 0.25;
/// An example whose numbers add up to more than this is not among the small inputs.
const LARGEST_SMALL_TOTAL: u128 = 1_000_000;

/// The tokens in an input of the middle size.
const MIDDLE_TOKENS: usize = 4000;
/// The step after those of a search, which is for inputs at the bounds.
const LARGE_STEP: usize = STEPS;
const MOST_NAMED: usize = 4;

pub struct Described<'a> {
    problem: &'a Problem,
    description: Description,
    /// One for each step, and then one for large inputs.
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
        let for_large = description.model_for_large().or_else(|_| description.model_at(0));
        let models = (0..STEPS).map(|step| description.model_at(step)).chain([for_large]);
        let steps = models.map(|model| model.map(|model| Step::new(model, &description)));
        let steps = steps.collect::<Result<_, _>>().map_err(|_| describe::why_impossible(problem, &description))?;
        Ok(Self { problem, description, steps })
    }

    fn input_of(&self, case: &Case) -> Option<Input> {
        describe::input_of(self.problem, case, u64::MAX)
    }

    /// The largest count that is stated or read, and not guessed.
    pub fn stated_size(&self) -> Option<usize> {
        let known = Sampler::new(self.description.model([]).ok()?, &[]);
        let bound = known.size_range()?.1;
        known.size_within(bound, MOST_TOKENS).filter(|_| bound < 1 << 40)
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
        self.widest().size_within(wanted, MOST_TOKENS)
    }

    fn large(&self, asked: Option<usize>) -> Option<Large> {
        let step = if asked.is_some() { WIDE_STEP } else { LARGE_STEP };
        let sampler = &self.steps[step].sampler;
        let bound = sampler.size_range().map_or(1, |(_, most)| most).min(asked.unwrap_or(usize::MAX));
        let middle = sampler.size_within(bound, MIDDLE_TOKENS).unwrap_or(bound);
        let styles = sampler.patterns.iter().copied().map(Style::Pattern).collect();
        let is_stated = self.description.claims.iter().any(|claim| claim.guess().is_none() && claim.rule.is_ceiling());
        Some(Large { styles, step, middle, bound, is_stated, is_cut: sampler.is_cut_at(bound) })
    }

    fn in_words(&self, case: &Case, wanted: Wanted) -> String {
        let sampler = &self.steps[wanted.step].sampler;
        let variables = &sampler.model.shape.variables;
        let Some(values) = self.input_of(case).and_then(|input| sampler.model.read(&input).ok()) else {
            return String::new();
        };
        let is_single = |var: VarId| variables[var].dim == ROOT && variables[var].role == Role::Written;
        let is_named = |&var: &VarId| {
            let is_telling = is_single(var) || sampler.counts().any(|count| count == var);
            is_telling && variables[var].term.is_some() && variables[var].kind == ValueKind::Integer
        };
        let named = (0..variables.len()).filter(is_named).filter_map(|var| {
            let numbers = values.columns[var].iter().filter_map(Datum::number);
            let (least, most) = numbers.clone().min().zip(numbers.max())?;
            Some(format!(
                "{} {} {}",
                variables[var].name(),
                if least == most { "=" } else { "up to" },
                text::grouped(most)
            ))
        });
        text::list(named.take(MOST_NAMED).chain(self.pattern_in_words(wanted)), ", ")
    }

    fn pattern_in_words(&self, wanted: Wanted) -> Option<String> {
        let variables = &self.steps[wanted.step].sampler.model.shape.variables;
        wanted.style.pattern().map(|pattern| pattern.words(|var| variables[var].name()))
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
        if sampler.size_within(size, MOST_TOKENS) != Some(size) {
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
    fn with_smaller(&self, case: &Case, has_time: &dyn Fn() -> bool, take: TakeSmaller) -> Result<()> {
        let values = self.values_of(case);
        let smaller = values.iter().flat_map(|values| self.sampler.smaller(values, has_time));
        take(&mut smaller.map(|values| self.case_of(&values)))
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
