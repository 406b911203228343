//! What every source of inputs offers.

use crate::decode::Content;
use crate::error::{Error, Result};
use crate::infer::USUAL_STEP;
use crate::input::{Input, MOST_TOKENS, Manner};
use crate::interface::Arguments;
use crate::problem::{Call, Case, Data, Problem};
use crate::results::Source;
use crate::rng::Rng;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub size: usize,
    pub manner: Manner,
    /// How far a guessed description may stray from its examples.
    pub step: usize,
}

pub trait Supply: Sync {
    fn source(&self) -> Source;

    /// The least size, and the greatest if there is one.
    fn sizes(&self) -> (usize, Option<usize>) {
        (1, None)
    }

    /// The largest size up to `wanted` whose inputs stay within the limit on their total size.
    fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        Some(wanted)
    }

    /// One input without an answer. None if it came out invalid.
    fn make(&self, rng: &mut Rng, wanted: Wanted) -> Result<Option<Case>>;

    /// An input of just this size to time solvers on. The size may be beyond the bounds, if the supply can do that.
    fn for_timing(&self, rng: &mut Rng, size: usize) -> Result<Option<Case>> {
        if self.sizes().1.is_some_and(|most| size > most) {
            return Err(Error::new(format!("size {size} is beyond the stated bounds; lower it, or raise them")));
        }
        self.make(rng, Wanted { size, manner: Manner::Plain, step: USUAL_STEP })
    }

    /// What those are, in a few words.
    fn timing_kind(&self) -> &'static str {
        match self.source() {
            Source::Generator => "inputs from the generator",
            Source::Guessed => "uniformly random inputs, within the ranges that are guessed",
            _ => "uniformly random inputs",
        }
    }

    /// What edits its inputs, if anything can. For a `finding`, it keeps as near to the examples as that is.
    fn editor(&self, finding: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>>;

    /// What a finding on this input rests on. Nothing, if the input is known to be valid.
    fn assumptions(&self, _: &Case) -> Vec<String> {
        Vec::new()
    }

    /// Whether the input is larger or otherwise bolder than anything that is known to be valid.
    fn goes_beyond_examples(&self, _: &Case) -> bool {
        false
    }

    /// A rule that the statement is likely to have, and that the input breaks.
    fn broken_promise(&self, _: &Case) -> Option<String> {
        None
    }

    fn why_nothing_is_valid(&self) -> Error;
}

pub trait Editor: Sync {
    /// Lends out the simpler forms of the input, the boldest first and always in the same order.
    fn with_smaller(
        &self,
        case: &Case,
        take: &mut dyn FnMut(&mut dyn Iterator<Item = Case>) -> Result<()>,
    ) -> Result<()>;

    /// The input after so many small random changes, if it is still valid.
    fn mutated(&self, rng: &mut Rng, case: &Case, changes: usize, size: usize) -> Option<Case>;

    /// What its edits rest on, beyond what the supply's inputs do.
    fn assumption(&self) -> Option<String> {
        None
    }
}

pub fn case_of(problem: &Problem, input: Input) -> Case {
    let data = match input {
        Input::Text(text) => Data::Streams { input: Content::text(text), expected: Content::text("") },
        Input::Arguments(args) => {
            let named = problem.interface.function().is_some_and(|function| function.origin.binds_by_name());
            Data::Call(Call { arguments: Arguments { named, ..Arguments::new(&args) }, ..Call::default() })
        }
    };
    Case::unsaved("generated", data)
}

pub fn too_large(size: usize) -> Error {
    let limit = format!("a generated input holds at most {} million numbers and characters", MOST_TOKENS / 1_000_000);
    Error::new(format!("inputs of size {size} are too large: {limit}; lower the size, or the least lengths"))
}
