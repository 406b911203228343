//! What every source of inputs offers.

use crate::decode::Content;
use crate::describe::{Standing, USUAL_STEP};
use crate::error::{Error, Result};
use crate::input::{Input, MOST_TOKENS, Style};
use crate::interface::Arguments;
use crate::problem::{Call, Case, Data, Problem};
use crate::results::Source;
use crate::rng::Rng;
use crate::text;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub size: usize,
    pub style: Style,
    /// How far a guessed description may stray from its examples.
    pub step: usize,
}

impl Wanted {
    pub fn usual(size: usize, style: Style) -> Self {
        Self { size, style, step: USUAL_STEP }
    }
}

/// The inputs at the bounds.
pub struct Large {
    /// The most telling comes first.
    pub styles: Vec<Style>,
    pub step: usize,
    /// A size at which most brute forces still finish, and at which a recursion is already deep.
    pub middle: usize,
    pub bound: usize,
    /// Whether any bound is stated or read, and not all are guessed.
    pub is_stated: bool,
    /// Whether the limit on an input's tokens keeps it below the bounds.
    pub is_cut: bool,
}

pub trait Maker: Sync {
    fn source(&self) -> Source;

    /// The least size, and the greatest if there is one.
    fn sizes(&self) -> (usize, Option<usize>) {
        (1, None)
    }

    /// The largest size up to `wanted` whose inputs stay within the limit on their total size.
    fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        Some(wanted)
    }

    /// None if nothing says how large an input may be. A size that is `asked` for stands in for that, and is never passed.
    fn large(&self, asked: Option<usize>) -> Option<Large>;

    /// What an input that was made for this wish is like, such as "n = 200,000, sorted".
    fn in_words(&self, _: &Case, wanted: Wanted) -> String {
        format!("size {}", text::grouped(wanted.size as i128))
    }

    /// The pattern alone, such as "sorted", if the wish has one.
    fn pattern_in_words(&self, _: Wanted) -> Option<String> {
        None
    }

    /// One input without an answer. None if it came out invalid.
    fn make(&self, rng: &mut Rng, wanted: Wanted) -> Result<Option<Case>>;

    /// An input of just this size to time solvers on. The size may be beyond the bounds.
    fn for_timing(&self, rng: &mut Rng, size: usize) -> Result<Option<Case>> {
        self.make(rng, Wanted::usual(size, Style::Uniform))
    }

    /// What those are, in a few words.
    fn timing_kind(&self) -> &'static str;

    /// What edits its inputs, if anything can. For a `finding`, it keeps as near to the examples as that is.
    fn editor(&self, finding: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>>;

    /// The same, for a source that takes time to learn its own rules. It gives up once `has_time` is false.
    fn editor_in_time(
        &self,
        finding: &Case,
        _has_time: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Box<dyn Editor + '_>>> {
        self.editor(Some(finding))
    }

    fn standing(&self, _: &Case) -> Standing {
        Standing::default()
    }

    /// What a search that got as far as this step and found nothing did not look at.
    fn blind_spots(&self, _step: usize) -> Vec<String> {
        Vec::new()
    }

    fn why_nothing_is_valid(&self) -> Error;
}

/// Takes the simpler forms of an input.
pub type TakeSmaller<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Case>) -> Result<()>;

impl Large {
    /// For a source that has no patterns, and varies its inputs by itself.
    pub fn of_any_kind(bound: usize) -> Self {
        const INPUTS: usize = 12;
        const MIDDLE: usize = 1500;
        Self {
            styles: vec![Style::Largest; INPUTS],
            step: USUAL_STEP,
            middle: bound.min(MIDDLE),
            bound,
            is_stated: true,
            is_cut: false,
        }
    }
}

pub trait Editor: Sync {
    /// Lends out the simpler forms of the input, the boldest first and always in the same order.
    fn with_smaller(&self, case: &Case, has_time: &dyn Fn() -> bool, take: TakeSmaller) -> Result<()>;

    /// The input after so many small random changes, if it is still valid.
    fn mutated(&self, rng: &mut Rng, case: &Case, changes: usize, size: usize) -> Option<Case>;

    /// What its edits rest on, beyond what the inputs themselves do.
    fn assumption(&self) -> Option<String> {
        None
    }
}

pub fn case_of(problem: &Problem, input: Input) -> Case {
    let data = match input {
        Input::Text(text) => Data::Streams { input: Content::text(text), expected: Content::text("") },
        Input::Arguments(args) => {
            let named = problem.interface.function().is_some_and(|function| function.conventions.binds_by_name);
            Data::Call(Call { arguments: Arguments { named, ..Arguments::new(&args) }, ..Call::default() })
        }
    };
    Case::unsaved("generated", data)
}

pub fn too_large(size: usize) -> Error {
    let limit = format!("a generated input holds at most {} million numbers and characters", MOST_TOKENS / 1_000_000);
    Error::new(format!("inputs of size {size} are too large: {limit}; lower the size, or the minimum lengths"))
}
