//! Arguments from a built-in problem's own generator, or from the keys of `[[param]]`.
//!
//! The model in `input` could draw the latter too, but a saved seed must give the same inputs in
//! every release. So this serves each problem whose parameters all have a type, until it has `[input]`.

mod draw;
mod edit;

use serde_json::Value;

use self::draw::FromBounds;
use super::supply::{Editor, Supply, Wanted, case_of, too_large};
use crate::builtin::Inputs;
use crate::error::{Error, Result};
use crate::input::{Input, MOST_TOKENS, Manner};
use crate::interface::{Bound, Origin, Param, Span, Type};
use crate::problem::{Case, Problem};
use crate::results::Source;
use crate::rng::Rng;

pub struct Params<'a> {
    problem: &'a Problem,
    bounds: FromBounds<'a>,
}

fn fixed(bound: &Bound) -> Option<usize> {
    if let Bound::Whole(length) = bound { usize::try_from(*length).ok() } else { None }
}

/// The key that would bound what this parameter leaves open.
fn open_key(param: &Param) -> Option<&'static str> {
    let kind = param.kind.as_ref()?;
    let (is_listed, is_number) =
        (param.values.is_some() || param.permutation, kind.leaf().is_integer() || *kind.leaf() == Type::Double);
    let levels = if is_listed { kind.depth() } else { kind.levels() };
    let keys = [
        ("len", levels > 0 && param.len.is_none()),
        ("item_len", levels > 1 && param.item_len.is_none()),
        ("range", is_number && !is_listed && param.range.is_none()),
        ("chars", kind.leaf().is_text() && !is_listed && param.chars.is_none()),
    ];
    keys.into_iter().find(|(_, is_open)| *is_open).map(|(key, _)| key)
}

impl<'a> Params<'a> {
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let params = &problem.interface.function()?.params;
        // Keys cannot say what makes a tree valid, so one is left to the model.
        let has_own = problem.builtin.is_some_and(|builtin| builtin.inputs().is_some());
        let is_served = |kind: &Type| has_own || kind.node() != Some(&Type::TreeNode);
        params
            .iter()
            .all(|param| param.kind.as_ref().is_some_and(is_served))
            .then(|| Self { problem, bounds: FromBounds::new(params) })
    }

    fn own_generator(&self) -> Option<&dyn Inputs> {
        self.problem.builtin.and_then(|builtin| builtin.inputs())
    }

    fn inputs(&self) -> &dyn Inputs {
        self.own_generator().unwrap_or(&self.bounds)
    }

    fn admit(&self, args: Vec<Value>) -> Option<Case> {
        self.problem.format().check_arguments(&args).is_ok().then(|| case_of(self.problem, Input::Arguments(args)))
    }

    fn tokens(&self, size: usize, stretched: bool) -> usize {
        let length = |span: &Option<Span>| {
            let (low, high) = span.as_ref().map_or((None, None), |span| {
                (fixed(&span.low), fixed(&span.high).filter(|_| !stretched || span.low == span.high))
            });
            size.min(high.unwrap_or(size)).max(low.unwrap_or(1)).max(1)
        };
        let of_param = |param: &Param| match param
            .kind
            .as_ref()
            .map_or(0, |kind| if param.values.is_some() { kind.depth() } else { kind.levels() })
        {
            0 => 1,
            levels => length(&param.len).saturating_mul(length(&param.item_len).saturating_pow(levels as u32 - 1)),
        };
        self.bounds.params.iter().map(of_param).fold(0, usize::saturating_add)
    }
}

impl Supply for Params<'_> {
    fn source(&self) -> Source {
        match self.problem.interface.function().map(|function| function.origin) {
            _ if self.problem.builtin.is_some() => Source::Builtin,
            Some(Origin::Stated) => Source::Stated,
            _ => Source::Guessed,
        }
    }

    fn sizes(&self) -> (usize, Option<usize>) {
        let least = self.bounds.size_spans().filter_map(|span| fixed(&span.low)).max().unwrap_or(1).max(1);
        (least, self.bounds.size_spans().filter_map(|span| fixed(&span.high)).max().map(|most| most.max(least)))
    }

    fn size_that_fits(&self, wanted: usize) -> Option<usize> {
        std::iter::successors(Some(wanted), |size| (*size > 1).then(|| size - size.div_ceil(20)))
            .find(|&size| self.tokens(size, false) <= MOST_TOKENS)
    }

    fn make(&self, rng: &mut Rng, Wanted { size, manner, .. }: Wanted) -> Result<Option<Case>> {
        Ok(self.admit(if manner == Manner::Plain {
            self.inputs().plain(rng, size)
        } else {
            self.inputs().varied(rng, size)
        }))
    }

    fn for_timing(&self, rng: &mut Rng, size: usize) -> Result<Option<Case>> {
        if self.sizes().1.is_none_or(|most| size <= most) {
            return Ok(self.admit(self.inputs().demanding(rng, size)));
        }
        if self.own_generator().is_none() && self.tokens(size, true) > MOST_TOKENS {
            return Err(too_large(size));
        }
        let args = match self.own_generator() {
            Some(own) => own.demanding(rng, size),
            None => self.bounds.stretched(rng, size),
        };
        match self.problem.builtin.and_then(|builtin| builtin.check_input(&args).err()) {
            Some(fault) => Err(Error::new(format!("size {size} is too large: {}", fault.message))),
            None => Ok(Some(case_of(self.problem, Input::Arguments(args)))),
        }
    }

    fn timing_kind(&self) -> &'static str {
        self.inputs().demanding_kind()
    }

    fn editor(&self, _: Option<&Case>) -> Result<Option<Box<dyn Editor + '_>>> {
        Ok(Some(Box::new(self)))
    }

    fn assumptions(&self, _: &Case) -> Vec<String> {
        let open = self
            .bounds
            .params
            .iter()
            .filter(|_| self.own_generator().is_none())
            .filter_map(|param| Some((&param.name, open_key(param)?)));
        open.map(|(name, key)| format!("this `{name}` is allowed, though it has no stated `{key}`; if not, state one under [[param]] or [input]")).collect()
    }

    fn why_nothing_is_valid(&self) -> Error {
        let fault =
            self.problem.format().check_arguments(&self.inputs().varied(&mut Rng::new(0), self.sizes().0)).err();
        let why = fault.map_or("the validator refused them all; write a generator program".into(), |fault| {
            format!("the bounds may contradict each other, as in: {}", fault.message)
        });
        Error::new(format!("no generated input was valid: {why}")).in_file(&self.problem.dir)
    }
}

impl Editor for &Params<'_> {
    fn with_smaller(
        &self,
        case: &Case,
        take: &mut dyn FnMut(&mut dyn Iterator<Item = Case>) -> Result<()>,
    ) -> Result<()> {
        take(&mut self.inputs().smaller(&case.args()).filter_map(|args| self.admit(args)))
    }

    fn mutated(&self, rng: &mut Rng, case: &Case, changes: usize, size: usize) -> Option<Case> {
        self.admit((0..changes).fold(case.args(), |args, _| self.inputs().mutate(rng, &args, size)))
    }
}
