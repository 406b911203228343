//! Inputs from a built-in problem's own generator.

use serde_json::Value;

use super::maker::{Editor, Large, Maker, TakeSmaller, Wanted, case_of};
use crate::builtin::{Builtin, Inputs};
use crate::error::{Error, Result};
use crate::input::{Input, Style};
use crate::interface::{Bound, Span};
use crate::problem::{Case, Problem};
use crate::results::Source;
use crate::rng::Rng;

/// Its varied inputs may be far below their size, so a large one is the longest of so many.
const TRIES_FOR_LARGE: usize = 3;
const DEMANDING_SHARE: f64 = 0.2;

pub struct OwnGenerator<'a> {
    problem: &'a Problem,
    builtin: &'a dyn Builtin,
    inputs: &'a dyn Inputs,
}

impl<'a> OwnGenerator<'a> {
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let builtin = problem.builtin?;
        Some(Self { problem, builtin, inputs: builtin.inputs()? })
    }

    fn admit(&self, args: Vec<Value>) -> Option<Case> {
        self.problem.format().check_arguments(&args).is_ok().then(|| case_of(self.problem, Input::Arguments(args)))
    }

    /// The greatest of the parameters' bounds on a length, at one end.
    fn length(&self, end: fn(&Span) -> &Bound) -> Option<usize> {
        let spans = self.problem.interface.params().iter().flat_map(|param| [&param.len, &param.item_len]).flatten();
        spans
            .filter_map(|span| if let Bound::Whole(length) = end(span) { usize::try_from(*length).ok() } else { None })
            .max()
    }
}

impl Maker for OwnGenerator<'_> {
    fn source(&self) -> Source {
        Source::Builtin
    }

    fn sizes(&self) -> (usize, Option<usize>) {
        let least = self.length(|span| &span.low).unwrap_or(1).max(1);
        (least, self.length(|span| &span.high).map(|most| most.max(least)))
    }

    fn large(&self, asked: Option<usize>) -> Option<Large> {
        asked.into_iter().chain(self.sizes().1).min().map(Large::of_any_kind)
    }

    fn make(&self, rng: &mut Rng, Wanted { size, style, .. }: Wanted) -> Result<Option<Case>> {
        if style == Style::Uniform {
            return Ok(self.admit(self.inputs.plain(rng, size)));
        }
        if style == Style::Largest && rng.chance(DEMANDING_SHARE) {
            return Ok(self.admit(self.inputs.demanding(rng, size)));
        }
        let tries = if style.fills_the_size() { TRIES_FOR_LARGE } else { 1 };
        let made = (0..tries).filter_map(|_| self.admit(self.inputs.varied(rng, size)));
        Ok(made.max_by_key(|case| case.call().map(|call| call.arguments.json.len())))
    }

    fn for_timing(&self, rng: &mut Rng, size: usize) -> Result<Option<Case>> {
        let args = self.inputs.demanding(rng, size);
        if self.sizes().1.is_none_or(|most| size <= most) {
            return Ok(self.admit(args));
        }
        match self.builtin.check_input(&args) {
            Ok(()) => Ok(Some(case_of(self.problem, Input::Arguments(args)))),
            Err(fault) => Err(Error::new(format!("size {size} is too large: {}", fault.message))),
        }
    }

    fn timing_kind(&self) -> &'static str {
        self.inputs.demanding_kind()
    }

    fn editor(&self, _: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>> {
        Ok(Some(Box::new(self)))
    }

    fn why_nothing_is_valid(&self) -> Error {
        let why = match self.problem.format().check_arguments(&self.inputs.varied(&mut Rng::new(0), self.sizes().0)) {
            Ok(()) => "the validator refused them all; write a generator program".into(),
            Err(fault) => format!("the bounds may contradict each other, as in: {}", fault.message),
        };
        Error::new(format!("no generated input was valid: {why}")).in_file(&self.problem.dir)
    }
}

impl Editor for &OwnGenerator<'_> {
    fn with_smaller(&self, case: &Case, has_time: &dyn Fn() -> bool, take: TakeSmaller) -> Result<()> {
        take(&mut self.inputs.smaller(&case.args()).take_while(|_| has_time()).filter_map(|args| self.admit(args)))
    }

    fn mutated(&self, rng: &mut Rng, case: &Case, changes: usize, size: usize) -> Option<Case> {
        self.admit((0..changes).fold(case.args(), |args, _| self.inputs.mutate(rng, &args, size)))
    }
}
