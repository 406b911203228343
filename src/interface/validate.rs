//! Checking arguments against their parameters.

use serde_json::Value;

use super::bounds::Span;
use super::param::{Param, Ties};
use super::types::Type;
use super::value::{compare, length};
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

/// Also gives each number the form of its type.
pub fn check_types(params: &[Param], args: &mut [Value]) -> Result<(), Fault> {
    for (at, (param, value)) in params.iter().zip(args).enumerate() {
        let mut place = vec![at];
        if let Some(Err(wanted)) = param.kind.as_ref().map(|kind| kind.conform(value, &mut place)) {
            let found = text::cut(&place[1..].iter().fold(&*value, |value, &at| &value[at]).to_string(), 40);
            let message = format!("`{}` takes {wanted} here, not {found}; correct the value or the type", param.name);
            return Err(Fault::new(message, &place));
        }
    }
    Ok(())
}

pub fn check_bounds(params: &[Param], args: &[Value]) -> Result<(), Fault> {
    for (at, (param, value)) in params.iter().zip(args).enumerate() {
        let mut check = Check { param, ties: Ties { params, args }, place: vec![at] };
        // A tree's bounds are on its nodes, and not on the gaps between them.
        let nodes = value.as_array().filter(|_| param.kind == Some(Type::TreeNode));
        let nodes: Option<Value> = nodes.map(|all| all.iter().filter(|node| !node.is_null()).cloned().collect());
        let value = nodes.as_ref().unwrap_or(value);
        check.value(value)?;
        check.order(value.as_array().map_or(&[], Vec::as_slice))?;
    }
    Ok(())
}

struct Check<'a> {
    param: &'a Param,
    ties: Ties<'a>,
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
        let (low, high) = self.ties.real_span(span);
        self.fault(
            None,
            format!("{what}, outside {low} to {high}; correct it, or set `{key}` for this [[param]] in judge.toml"),
        )
    }

    fn value(&mut self, value: &Value) -> Result<(), Fault> {
        let Self { param, ties, .. } = *self;
        if let (Some(text), Some(chars)) = (value.as_str(), &param.chars)
            && let Some((at, stray)) = text.chars().enumerate().find(|(_, c)| !chars.contains(*c))
        {
            return Err(self.fault(Some(at), format!("holds {stray:?}; use only the characters `{}`", chars.written)));
        }
        if param.values.is_some()
            && !value.is_array()
            && !value.is_null()
            && !param.listed().any(|allowed| allowed == *value)
        {
            let shown = text::cut(&value.to_string(), 40);
            return Err(self.fault(None, format!("is {shown}; use one of {}", text::list(param.listed(), ", "))));
        }
        if let (true, Some(range)) = (value.is_number(), &param.range) {
            let ((low, high), (real_low, real_high)) = (ties.whole_span(range), ties.real_span(range));
            let real = || value.as_f64().is_some_and(|number| (real_low..=real_high).contains(&number));
            if !value.as_i64().map_or_else(real, |number| (low..=high).contains(&number)) {
                return Err(self.beyond(format!("is {value}"), "range", range));
            }
        }
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        for (at, item) in items.iter().enumerate() {
            self.place.push(at);
            if let (true, Some(this_length), Some(first)) = (param.rectangular, length(item), length(&items[0]))
                && this_length != first
            {
                return Err(self.fault(
                    Some(this_length.min(first)),
                    format!("has length {this_length}, and the first row {first}; make the rows equally long"),
                ));
            }
            self.value(item)?;
            self.place.pop();
        }
        let (key, span) = if self.place.len() == 1 { ("len", &param.len) } else { ("item_len", &param.item_len) };
        if let (Some(span), Some(length)) = (span, length(value)) {
            let (low, high) = ties.whole_span(span);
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
            let first = self.param.range.as_ref().map_or(1, |range| self.ties.whole(&range.low));
            let stray = ranked
                .iter()
                .zip(i128::from(first)..)
                .find(|&(&at, wanted)| items[at].as_i64().map(i128::from) != Some(wanted));
            if let Some((&at, wanted)) = stray
                && self.param.permutation
            {
                return Err(self.fault(Some(at), format!("must be a permutation, and lacks {wanted}")));
            }
        }
        Ok(())
    }
}
