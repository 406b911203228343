//! Making inputs, from the best source that a problem has: a generator program, the built-in problem, or a description.

mod builtin;
mod described;
mod maker;
mod program;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

pub use maker::{Editor, Large, Maker, Wanted};

use self::builtin::OwnGenerator;
use self::described::Described;
use self::program::GeneratorProgram;
use crate::describe;
use crate::error::{Error, Result};
use crate::input::Style;
use crate::interface::Conventions;
use crate::judge::Referee;
use crate::problem::Case;
use crate::results::Source;
use crate::rng::Rng;

/// How far counts go where nothing bounds them and no size is asked for.
pub const USUAL_SIZE: usize = 100;

/// What the command line says about inputs.
#[derive(Clone, Default)]
pub struct Options {
    pub generator: Option<PathBuf>,
    pub constraints: Vec<String>,
}

pub struct Supply<'a> {
    pub referee: &'a Referee,
    pub maker: Box<dyn Maker + 'a>,
}

impl<'a> Supply<'a> {
    /// `size` is how far a count that nothing bounds may go.
    pub fn new(referee: &'a Referee, options: &'a Options, size: usize) -> Result<Self> {
        let problem = &referee.problem;
        let has_stated_params =
            problem.interface.function().is_some_and(|function| function.conventions == Conventions::STATED);
        let unasked = problem.lone_generator.as_ref().filter(|_| !has_stated_params && problem.input.is_none());
        let maker: Box<dyn Maker> =
            if let Some(path) = options.generator.as_ref().or(problem.helpers.generator.as_ref()).or(unasked) {
                Box::new(GeneratorProgram::new(referee, path, &options.constraints)?)
            } else if let Some(generator) = OwnGenerator::of(problem)
                && options.constraints.is_empty()
            {
                Box::new(generator)
            } else if problem.interface.function().is_some_and(|function| function.linked.is_some()) {
                return Err(Error::new(
                    "inputs that are a `Node` cannot be generated; write a generator, and name it with --generator",
                ));
            } else {
                Box::new(Described::new(
                    problem,
                    describe::describe(problem, describe::examples(problem), &options.constraints, size)?,
                )?)
            };
        Ok(Self { referee, maker })
    }

    /// Whether every input is known to be allowed, so that a reference must answer each.
    pub fn is_certain(&self) -> bool {
        !matches!(self.maker.source(), Source::Statement | Source::Guessed)
    }

    /// Whether an input stays allowed when it is edited.
    pub fn edits_are_certain(&self) -> bool {
        matches!(self.maker.source(), Source::Stated | Source::Builtin)
    }

    /// The size that was asked for, or else `usual`, as far as the bounds and the limit on an input allow.
    pub fn size(&self, asked: Option<usize>, usual: usize) -> Result<usize> {
        let (least, most) = self.maker.sizes();
        if let Some(size) = asked.filter(|&size| size < least) {
            return Err(Error::new(format!("--size {size} is below this problem's minimum of {least}; raise it")));
        }
        let wanted = asked.unwrap_or(usual).clamp(least, most.unwrap_or(1_000_000_000));
        let size = self.maker.size_that_fits(wanted);
        size.filter(|&size| size >= least && (size == wanted || asked.is_none()))
            .ok_or_else(|| maker::too_large(wanted))
    }

    /// The case, unless a validator or the built-in problem refuses it.
    pub fn admit(&self, case: Case) -> Result<Option<Case>> {
        let problem = &self.referee.problem;
        let is_unchecked = problem.builtin.is_some() && self.maker.source() != Source::Builtin;
        let is_refused = is_unchecked && problem.format().check_arguments(&case.args()).is_err();
        Ok((!is_refused && self.referee.validate(&case)?.is_none()).then_some(case))
    }

    /// One input, unless it came out invalid.
    pub fn make(&self, rng: &mut Rng, wanted: Wanted) -> Result<Option<Case>> {
        match self.maker.make(rng, wanted)? {
            // A generator program's have been validated, since a bad one is its fault.
            Some(case) if self.maker.source() != Source::Generator => self.admit(case),
            made => Ok(made),
        }
    }

    /// What tells one input from another.
    pub fn digest(&self, case: &Case) -> u64 {
        let mut hasher = DefaultHasher::new();
        match case.call() {
            Some(call) => call.arguments.json.hash(&mut hasher),
            None => self.referee.problem.input_of(case).bytes(u64::MAX).ok().hash(&mut hasher),
        }
        hasher.finish()
    }

    /// The different valid inputs that come of these wishes.
    pub fn inputs(&self, seed: u64, wishes: impl Iterator<Item = Wanted>) -> impl Iterator<Item = Result<Case>> {
        let mut seen = HashSet::new();
        let made =
            wishes.zip(0..).filter_map(move |(wanted, run)| self.make(&mut Rng::stream(seed, run), wanted).transpose());
        made.filter(move |case| case.as_ref().map_or(true, |case| seen.insert(self.digest(case))))
    }

    /// What a set of new cases should be like: the corners, and then of every style.
    pub fn for_cases(&self, size: usize, is_size_asked: bool) -> impl Iterator<Item = Wanted> + use<> {
        let least = if is_size_asked { size } else { self.maker.sizes().0 };
        let corners = [(least, Style::Lowest), (size, Style::Highest), (least, Style::Highest), (size, Style::Lowest)];
        let styles = if is_size_asked { [Style::Largest, Style::Uniform] } else { [Style::Small, Style::Extreme] };
        corners
            .into_iter()
            .chain(styles.map(|style| (size, style)).into_iter().cycle())
            .map(|(size, style)| Wanted::usual(size, style))
    }

    /// The same inputs in every run, each made when it is asked for. Their size may pass the bounds, to show a trend.
    pub fn for_timing(&self, size: usize, count: usize) -> Result<impl Iterator<Item = Result<Case>>> {
        let (least, most) = self.maker.sizes();
        if size < least {
            return Err(Error::new(format!("size {size} is below this problem's minimum of {least}; raise it")));
        }
        let is_in_bounds = most.is_none_or(|most| size <= most);
        let size = if is_in_bounds { self.size(Some(size), size)? } else { size };
        let make = move |run: u64| match self.maker.for_timing(&mut Rng::stream(0, run), size)? {
            Some(case) if is_in_bounds && self.maker.source() != Source::Generator => self.admit(case),
            made => Ok(made),
        };
        Ok((0..20 * count as u64).filter_map(move |run| make(run).transpose()).take(count))
    }
}
