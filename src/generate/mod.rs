//! Making inputs, from the best source that a problem has.

mod described;
mod params;
mod program;
mod supply;

use std::path::PathBuf;

pub use supply::{Editor, Supply, Wanted};

use self::described::Described;
use self::params::Params;
use self::program::GeneratorProgram;
use crate::error::{Error, Result};
use crate::infer::{self, USUAL_STEP};
use crate::input::Manner;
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

pub struct Generator<'a> {
    referee: &'a Referee,
    pub supply: Box<dyn Supply + 'a>,
    /// Whether its inputs come from a model, whose guesses and sizes a search must be careful with.
    pub is_described: bool,
    /// Lines of the statement that could not be read.
    pub unread: Vec<String>,
}

impl<'a> Generator<'a> {
    /// `size` is how far a count that nothing bounds may go.
    pub fn new(referee: &'a Referee, options: &'a Options, size: usize) -> Result<Self> {
        let problem = &referee.problem;
        let plain = |supply: Box<dyn Supply + 'a>| Self { referee, supply, is_described: false, unread: Vec::new() };
        let has_table = problem.input.is_some() || !options.constraints.is_empty();
        let params = Params::of(problem)
            .filter(|params| !has_table || (params.source() == Source::Builtin && options.constraints.is_empty()));
        let unasked = problem.lone_generator.as_ref().filter(|_| params.is_none() && problem.input.is_none());
        if let Some(path) = options.generator.as_ref().or(problem.helpers.generator.as_ref()).or(unasked) {
            return Ok(plain(Box::new(GeneratorProgram::new(referee, path, &options.constraints)?)));
        }
        if let Some(params) = params {
            return Ok(plain(Box::new(params)));
        }
        let description = infer::describe(problem, infer::examples(problem), &options.constraints, size)?;
        let unread = description.unread.clone();
        Ok(Self { referee, supply: Box::new(Described::new(problem, description)?), is_described: true, unread })
    }

    /// The size that was asked for, or else `usual`, as far as the bounds and the limit on an input allow.
    pub fn size(&self, asked: Option<usize>, usual: usize) -> Result<usize> {
        let (least, most) = self.supply.sizes();
        if let Some(size) = asked.filter(|&size| size < least) {
            return Err(Error::new(format!("--size {size} is below this problem's least of {least}; raise it")));
        }
        let wanted = asked.unwrap_or(usual).clamp(least, most.unwrap_or(1_000_000_000));
        self.supply
            .size_that_fits(wanted)
            .filter(|&size| size >= least && (size == wanted || asked.is_none()))
            .ok_or_else(|| supply::too_large(wanted))
    }

    /// The case, unless a validator or the built-in problem refuses it.
    pub fn admit(&self, case: Case) -> Result<Option<Case>> {
        let problem = &self.referee.problem;
        let is_refused =
            self.is_described && problem.builtin.is_some() && problem.format().check_arguments(&case.args()).is_err();
        Ok((!is_refused && self.referee.validate(&case)?.is_none()).then_some(case))
    }

    /// One input, unless it came out invalid.
    pub fn make(&self, rng: &mut Rng, wanted: Wanted) -> Result<Option<Case>> {
        match self.supply.make(rng, wanted)? {
            // A generator program's have been validated, since a bad one is its fault.
            Some(case) if self.supply.source() != Source::Generator => self.admit(case),
            made => Ok(made),
        }
    }

    /// The valid inputs of a seed, for as long as they keep coming.
    pub fn inputs(&self, seed: u64, size: usize, plain: bool, attempts: u64) -> impl Iterator<Item = Result<Case>> {
        (0..attempts).filter_map(move |run| {
            let manner = if plain {
                Manner::Plain
            } else {
                [Manner::Modest, Manner::Bold][(seed.wrapping_add(run) % 2) as usize]
            };
            self.make(&mut Rng::stream(seed, run), Wanted { size, manner, step: USUAL_STEP }).transpose()
        })
    }

    /// The same inputs in every run, each made when it is asked for. Their size may pass the bounds, to show a trend.
    pub fn for_timing(&self, size: usize, count: usize) -> Result<impl Iterator<Item = Result<Case>>> {
        let (least, most) = self.supply.sizes();
        if size < least {
            return Err(Error::new(format!("size {size} is below this problem's least of {least}; raise it")));
        }
        let is_in_bounds = most.is_none_or(|most| size <= most);
        let size = if is_in_bounds { self.size(Some(size), size)? } else { size };
        let make = move |run: u64| match self.supply.for_timing(&mut Rng::stream(0, run), size)? {
            Some(case) if is_in_bounds && self.supply.source() != Source::Generator => self.admit(case),
            made => Ok(made),
        };
        Ok((0..20 * count as u64).filter_map(move |run| make(run).transpose()).take(count))
    }
}
