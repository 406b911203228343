//! Arguments drawn from the bounds in `[[param]]`.

use serde_json::Value;

use crate::interface::{self, Param, Span, Ties, Type};
use crate::rng::Rng;

/// Where no `range` is stated.
const USUAL_RANGE: (i64, i64) = (-100, 100);

pub struct FromBounds<'a> {
    pub params: &'a [Param],
    /// Each parameter comes after those that it is tied to.
    pub order: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Varied,
    Plain,
    /// Plain, with lengths that pass their upper bounds.
    Stretched,
}

/// Where in their range the numbers of one argument fall.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Uniform,
    Highest,
    Edges,
    Tiny,
    Lowest,
    Small,
    /// As `Small`, which is thereby twice as frequent.
    SmallAgain,
    /// Another of the above for each number.
    Mixed,
}

impl Spread {
    /// One of the first `count`. Saved seeds depend on their order.
    fn pick(rng: &mut Rng, count: usize) -> Self {
        use Spread::*;
        [Uniform, Highest, Edges, Tiny, Lowest, Small, SmallAgain, Mixed][rng.below(count)]
    }
}

impl<'a> FromBounds<'a> {
    pub fn new(params: &'a [Param]) -> Self {
        Self { params, order: interface::dependency_order(params).unwrap_or_default() }
    }

    /// Whether it is a number that sets the length of another parameter.
    fn is_count(&self, param: &Param) -> bool {
        let lengths = self.params.iter().flat_map(|other| [&other.len, &other.item_len]).flatten();
        param.values.is_none()
            && param.kind.as_ref().is_some_and(|kind| kind.levels() == 0)
            && lengths.flat_map(Span::ties).any(|name| name == param.name)
    }

    /// With no array or string to grow, the numbers themselves are the size.
    fn has_lengths(&self) -> bool {
        self.params.iter().any(|param| param.kind.as_ref().is_some_and(|kind| kind.levels() > 0))
    }

    /// The bounds that `size` acts on.
    pub fn size_spans(&self) -> impl Iterator<Item = &Span> {
        let spans = self.params.iter().flat_map(|param| {
            [param.len.as_ref(), param.item_len.as_ref(), param.range.as_ref().filter(|_| self.is_count(param))]
        });
        spans.flatten()
    }

    pub fn stretched(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        self.draw(rng, size, Manner::Stretched)
    }

    pub fn draw(&self, rng: &mut Rng, size: usize, manner: Manner) -> Vec<Value> {
        let mut args = vec![Value::Null; self.params.len()];
        for &at in &self.order {
            let param = &self.params[at];
            let Some(kind) = &param.kind else { continue };
            let mut draw = Draw {
                param,
                params: self.params,
                args: &mut args,
                rng,
                size,
                manner,
                spread: Spread::Uniform,
                width: None,
            };
            if manner == Manner::Varied {
                draw.spread = Spread::pick(draw.rng, 8);
            }
            args[at] = if self.is_count(param)
                || (manner != Manner::Varied && !self.has_lengths() && kind.is_integer() && param.values.is_none())
            {
                draw.length(&param.range).into()
            } else {
                draw.outermost(at, kind)
            };
        }
        args
    }

    /// Another value that may stand where an element of parameter `at` does, `depth` levels of array deep.
    pub fn element(&self, rng: &mut Rng, args: &mut [Value], at: usize, size: usize, depth: usize) -> Value {
        let (param, spread) = (&self.params[at], Spread::pick(rng, 8));
        let kind = std::iter::successors(param.kind.as_ref(), |kind| kind.element()).find(|kind| kind.depth() <= depth);
        Draw { param, params: self.params, args, rng, size, manner: Manner::Varied, spread, width: None }
            .inner(kind.unwrap_or(&Type::Int))
    }
}

pub fn whole_range(param: &Param, params: &[Param], args: &[Value]) -> (i64, i64) {
    let (least, most) = param.kind.as_ref().unwrap_or(&Type::Long).extent();
    let (low, high) = param.range.as_ref().map_or(USUAL_RANGE, |range| Ties { params, args }.whole_span(range));
    (low.clamp(least, most), high.clamp(least, most).max(low.clamp(least, most)))
}

struct Draw<'a> {
    param: &'a Param,
    params: &'a [Param],
    args: &'a mut [Value],
    rng: &'a mut Rng,
    size: usize,
    manner: Manner,
    /// One for the whole argument, since faults hide in arrays that are all alike.
    spread: Spread,
    /// The length that all rows share, once it is chosen.
    width: Option<usize>,
}

impl Draw<'_> {
    fn ties(&self) -> Ties<'_> {
        Ties { params: self.params, args: self.args }
    }

    fn length(&mut self, span: &Option<Span>) -> usize {
        let (low, high) = span.as_ref().map_or((1, i64::MAX), |span| self.ties().whole_span(span));
        let free =
            self.manner == Manner::Stretched && low != high && span.iter().all(|span| span.ties().next().is_none());
        let low = low.max(0) as usize;
        let high = if free { self.size } else { self.size.min(high.max(0) as usize) }.max(low);
        match self.rng.below(8) {
            _ if self.manner != Manner::Varied => high,
            0 => low,
            1..4 => high,
            _ => self.rng.between(low, high),
        }
    }

    fn outermost(&mut self, at: usize, kind: &Type) -> Value {
        if kind.levels() == 0 || (kind.depth() == 0 && self.param.values.is_some()) {
            return self.inner(kind);
        }
        let length = self.length(&self.param.len);
        // Its own bounds may be tied to its length.
        self.args[at] = Value::Array(vec![Value::Null; length]);
        if kind.depth() == 0 {
            return self.text(length);
        }
        let mut items: Vec<Value> = if self.param.permutation {
            let first = self.param.range.as_ref().map_or(1, |range| self.ties().whole(&range.low));
            (0..length as i64).map(|offset| first.saturating_add(offset).into()).collect()
        } else {
            self.items(kind.element().unwrap_or(kind), length)
        };
        self.rng.shuffle(&mut items);
        let arranged = if self.manner == Manner::Varied { self.rng.below(12) } else { 2 };
        if self.param.sorted || arranged < 2 {
            items.sort_by(interface::compare);
        }
        if !self.param.sorted && arranged == 0 {
            items.reverse();
        }
        items.into()
    }

    fn items(&mut self, kind: &Type, length: usize) -> Vec<Value> {
        let mut seen = std::collections::HashSet::new();
        let mut items = Vec::with_capacity(length);
        for attempt in 0..length.saturating_mul(40) {
            if items.len() == length {
                break;
            }
            if attempt == 2 * length {
                // This spread has too few values to keep them distinct.
                self.spread = Spread::Uniform;
            }
            items.extend(Some(self.inner(kind)).filter(|item| !self.param.distinct || seen.insert(item.to_string())));
        }
        items
    }

    fn inner(&mut self, kind: &Type) -> Value {
        if matches!(kind, Type::Nullable(_)) && self.rng.chance(0.2) {
            return Value::Null;
        }
        if let Some(values) = self.param.values.as_ref().filter(|_| kind.depth() == 0) {
            let at = self.whole(0, values.len() as i64 - 1) as usize;
            return self.param.listed().nth(at).unwrap_or_default();
        }
        if kind.levels() > 0 {
            let length = self.width.unwrap_or_else(|| self.length(&self.param.item_len));
            self.width = self.param.rectangular.then_some(length);
            return if kind.depth() == 0 {
                self.text(length)
            } else {
                (0..length).map(|_| self.inner(kind.element().unwrap_or(kind))).collect()
            };
        }
        let (low, high) = whole_range(self.param, self.params, self.args);
        match kind.leaf() {
            Type::Char => self.text(1),
            Type::Bool => self.rng.chance([0.5, 0.5, 0.1, 0.9][self.spread as usize % 4]).into(),
            Type::Double => {
                let (low, high) =
                    self.param.range.as_ref().map_or((low as f64, high as f64), |range| self.ties().real_span(range));
                let steps = self.whole((low * 100.0).floor() as i64, (high * 100.0).ceil() as i64) as f64 / 100.0;
                (if self.spread == Spread::Uniform { low + (high - low) * self.rng.unit() } else { steps })
                    .max(low)
                    .min(high)
                    .into()
            }
            _ => self.whole(low, high).into(),
        }
    }

    fn whole(&mut self, low: i64, high: i64) -> i64 {
        let (low, high) = (i128::from(low), i128::from(high.max(low)));
        let (middle, near) = (0.clamp(low, high), self.size as i128 + 1);
        let (from, to) = match if self.spread == Spread::Mixed { Spread::pick(self.rng, 7) } else { self.spread } {
            Spread::Uniform => (low, high),
            Spread::Highest => (high - 1, high),
            Spread::Edges => [(low, low + 1), (high - 1, high), (middle - 1, middle + 1), (low, low), (high, high)]
                [self.rng.below(5)],
            Spread::Tiny => (middle - 1, middle + 2),
            Spread::Lowest => (low, low + near),
            _ => (middle - near, middle + near),
        };
        let (from, to) = (from.max(low), to.min(high));
        (from + ((u128::from(self.rng.bits()) * (to - from + 1) as u128) >> 64) as i128) as i64
    }

    fn text(&mut self, length: usize) -> Value {
        let usual: Vec<char> = if self.param.chars.is_none() { ('a'..='z').collect() } else { Vec::new() };
        let all = self.param.chars.as_ref().map_or(&usual, |chars| &chars.all);
        (0..length).map(|_| all[self.whole(0, all.len() as i64 - 1) as usize]).collect::<String>().into()
    }
}
