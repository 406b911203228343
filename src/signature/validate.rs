//! Checking arguments against their parameters.

use serde_json::Value;

use super::{Param, Scalar, Span, Type, compare, length};
use crate::text;

/// What is wrong with a case's arguments, and where.
#[derive(Clone, Debug)]
pub struct Fault {
    pub(crate) message: String,
    pub(crate) place: Vec<usize>,
}

impl Fault {
    /// `place` leads to the fault: the argument's position, then an index for each level of array,
    /// then a character's index in a string. It may stop at any level.
    pub fn new(message: impl Into<String>, place: &[usize]) -> Self {
        Self { message: message.into(), place: place.to_vec() }
    }
}

/// Also gives each number the form of its type, so that `3` reaches a `double` as `3.0`.
pub fn check_types(params: &[Param], args: &mut [Value]) -> Result<(), Fault> {
    for (at, (param, value)) in params.iter().zip(args).enumerate() {
        if let Some(kind) = param.kind {
            conform(param, kind, value, &mut vec![at])?;
        }
    }
    Ok(())
}

fn conform(param: &Param, kind: Type, value: &mut Value, place: &mut Vec<usize>) -> Result<(), Fault> {
    if let Some(items) = value.as_array_mut().filter(|_| kind.depth > 0) {
        for (at, item) in items.iter_mut().enumerate() {
            place.push(at);
            conform(param, kind.element(), item, place)?;
            place.pop();
        }
        return Ok(());
    }
    if kind.depth == 0 && kind.scalar == Scalar::String && value.is_string() {
        return Ok(());
    }
    let fitted = fit(kind.scalar, value).filter(|_| kind.depth == 0);
    let shown = || text::cut(&value.to_string(), 40);
    *value = fitted.ok_or_else(|| {
        Fault::new(format!("`{}` takes {kind} here, not {}; correct the value or the type", param.name, shown()), place)
    })?;
    Ok(())
}

/// The value in the form of that type, if it is one.
pub fn fit(scalar: Scalar, value: &Value) -> Option<Value> {
    let (least, most) = scalar.extent();
    match scalar {
        Scalar::Bool => value.as_bool().map(Value::from),
        Scalar::String => value.as_str().map(Value::from),
        Scalar::Double => value.as_f64().map(Value::from),
        Scalar::Int | Scalar::Long => {
            let whole =
                value.as_i64().or(value.as_f64().filter(|x| x.fract() == 0.0 && x.abs() < 9e15).map(|x| x as i64));
            whole.filter(|number| (least..=most).contains(number)).map(Value::from)
        }
    }
}

pub fn check_bounds(params: &[Param], args: &[Value]) -> Result<(), Fault> {
    for (at, (param, value)) in params.iter().zip(args).enumerate() {
        let mut check = Check { param, params, args, place: vec![at] };
        check.value(value)?;
        check.order(value.as_array().map_or(&[], Vec::as_slice))?;
    }
    Ok(())
}

struct Check<'a> {
    param: &'a Param,
    params: &'a [Param],
    args: &'a [Value],
    place: Vec<usize>,
}

impl Check<'_> {
    /// A fault of the current value, or of its element or character at `inside`.
    fn fault(&self, inside: Option<usize>, what: String) -> Fault {
        let path: String = self.place[1..].iter().map(|at| format!("[{at}]")).collect();
        let place: Vec<usize> = self.place.iter().copied().chain(inside).collect();
        Fault::new(format!("`{}{path}` {what}", self.param.name), &place)
    }

    fn beyond(&self, what: String, key: &str, span: &Span) -> Fault {
        let (low, high) = span.real(self.params, self.args);
        self.fault(
            None,
            format!("{what}, outside {low} to {high}; correct it, or set `{key}` for this [[param]] in judge.toml"),
        )
    }

    fn value(&mut self, value: &Value) -> Result<(), Fault> {
        let Self { param, params, args, .. } = *self;
        if let (Some(text), Some(chars)) = (value.as_str(), &param.chars)
            && let Some((at, stray)) = text.chars().enumerate().find(|(_, c)| !chars.contains(*c))
        {
            return Err(self.fault(Some(at), format!("holds {stray:?}; use only the characters `{}`", chars.written)));
        }
        if param.values.is_some() && !value.is_array() && !param.listed().any(|own| own == *value) {
            let shown = text::cut(&value.to_string(), 40);
            return Err(self.fault(None, format!("is {shown}; use one of {}", text::list(param.listed(), ", "))));
        }
        if let (true, Some(range)) = (value.is_number(), &param.range) {
            let ((low, high), (real_low, real_high)) = (range.whole(params, args), range.real(params, args));
            let real = || value.as_f64().is_some_and(|number| (real_low..=real_high).contains(&number));
            if !value.as_i64().map_or_else(real, |number| (low..=high).contains(&number)) {
                return Err(self.beyond(format!("is {value}"), "range", range));
            }
        }
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        for (at, item) in items.iter().enumerate() {
            self.place.push(at);
            if let (true, Some(own), Some(first)) = (param.rectangular, length(item), length(&items[0]))
                && own != first
            {
                return Err(self.fault(
                    Some(own.min(first)),
                    format!("has length {own}, and the first row {first}; make the rows equally long"),
                ));
            }
            self.value(item)?;
            self.place.pop();
        }
        let (key, span) = if self.place.len() == 1 { ("len", &param.len) } else { ("item_len", &param.item_len) };
        if let (Some(span), Some(length)) = (span, length(value)) {
            let (low, high) = span.whole(params, args);
            if !(low..=high).contains(&(length as i64)) {
                return Err(self.beyond(format!("has length {length}"), key, span));
            }
        }
        Ok(())
    }

    fn order(&self, items: &[Value]) -> Result<(), Fault> {
        if self.param.sorted
            && let Some(at) = (1..items.len()).find(|&at| compare(&items[at - 1], &items[at]).is_gt())
        {
            return Err(self.fault(Some(at), "must be sorted, and is out of order here".into()));
        }
        if self.param.distinct || self.param.permutation {
            let mut ranked: Vec<usize> = (0..items.len()).collect();
            ranked.sort_by(|&a, &b| compare(&items[a], &items[b]));
            if let Some(pair) = ranked.windows(2).find(|pair| compare(&items[pair[0]], &items[pair[1]]).is_eq()) {
                return Err(self.fault(Some(pair[1]), "must not repeat a value, and repeats this one".into()));
            }
            let first = self.param.range.as_ref().map_or(1, |range| range.low.whole(self.params, self.args));
            let stray = ranked
                .iter()
                .zip(i128::from(first)..)
                .find(|&(&at, wanted)| items[at].as_i64().map(i128::from) != Some(wanted));
            if let Some((&at, wanted)) = stray.filter(|_| self.param.permutation) {
                return Err(self.fault(Some(at), format!("must be a permutation, and lacks {wanted}")));
            }
        }
        Ok(())
    }
}
