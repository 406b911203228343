//! Shrinking and mutating arguments that are described only by their bounds.
//!
//! An edit is made without regard to the bounds. `repair` then restores what it can, and whatever
//! is still invalid is passed over by the caller.

use std::ops::Range;

use serde_json::Value;

use super::draw::{FromBounds, Manner, whole_range};
use crate::builtin::Inputs;
use crate::interface::{self, Bound, Param, Type, length};
use crate::rng::Rng;

impl Inputs for FromBounds<'_> {
    fn varied(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        self.draw(rng, size, Manner::Varied)
    }

    fn plain(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
        self.draw(rng, size, Manner::Plain)
    }

    fn mutate(&self, rng: &mut Rng, args: &[Value], size: usize) -> Vec<Value> {
        mutate(self, rng, args, size)
    }

    fn smaller<'a>(&'a self, args: &'a [Value]) -> Box<dyn Iterator<Item = Vec<Value>> + 'a> {
        Box::new(smaller(self, args))
    }
}

/// The indices that lead to each value in the arguments, outer ones first.
fn places(args: &[Value]) -> Vec<Vec<usize>> {
    let mut found: Vec<(Vec<usize>, &Value)> = args.iter().enumerate().map(|(at, value)| (vec![at], value)).collect();
    let mut next = 0;
    while let Some((place, value)) = found.get(next).cloned() {
        found.extend(
            value.as_array().into_iter().flatten().enumerate().map(|(at, item)| ([&place[..], &[at]].concat(), item)),
        );
        next += 1;
    }
    found.into_iter().map(|(place, _)| place).collect()
}

fn get<'a>(args: &'a [Value], place: &[usize]) -> &'a Value {
    place[1..].iter().fold(&args[place[0]], |value, &at| &value[at])
}

fn with(args: &[Value], place: &[usize], change: impl FnOnce(&mut Value)) -> Vec<Value> {
    let mut args = args.to_vec();
    change(place[1..].iter().fold(&mut args[place[0]], |value, &at| &mut value[at]));
    args
}

/// Lets an array's elements, or a string's characters, be edited as a list.
fn as_list(value: &mut Value, change: impl FnOnce(&mut Vec<Value>)) {
    match value {
        Value::Array(items) => change(items),
        Value::String(text) => {
            let mut letters = text.chars().map(|c| c.to_string().into()).collect();
            change(&mut letters);
            *text = letters.iter().filter_map(Value::as_str).collect();
        }
        _ => {}
    }
}

fn remove(value: &mut Value, part: &Range<usize>) {
    as_list(value, |items| drop(items.drain(part.start.min(items.len())..part.end.min(items.len()))));
}

/// All of it, then its halves, its quarters and so on down to single elements.
fn parts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors((length > 0).then_some(length), |&width| (width > 1).then_some(width / 2));
    widths.flat_map(move |width| (0..length).step_by(width).map(move |start| start..start + width))
}

fn smaller<'a>(bounds: &'a FromBounds, args: &'a [Value]) -> impl Iterator<Item = Vec<Value>> + 'a {
    // Arguments of one length are often read side by side, and so lose the same elements.
    let together = (0..args.len()).flat_map(move |at| {
        let shared = length(&args[at]).filter(|&own| args[at + 1..].iter().any(|other| length(other) == Some(own)));
        parts(shared.unwrap_or(0)).map(move |part| {
            let mut args = args.to_vec();
            args.iter_mut().filter(|value| length(value) == shared).for_each(|value| remove(value, &part));
            args
        })
    });
    let shorter = places(args).into_iter().flat_map(move |place| {
        let value = get(args, &place);
        let (rows, columns) = (length(value).unwrap_or(0), length(&value[0]).unwrap_or(0));
        // Rows, then columns, then both for the sake of a square.
        let cuts = parts(rows)
            .map(|part| (part, true, false))
            .chain(parts(columns).flat_map(|part| [(part.clone(), false, true), (part, true, true)]));
        cuts.map(move |(part, rows, columns)| {
            with(args, &place, |value| {
                value.as_array_mut().into_iter().flatten().filter(|_| columns).for_each(|row| remove(row, &part));
                if rows {
                    remove(value, &part);
                }
            })
        })
    });
    let simpler = places(args).into_iter().flat_map(move |place| {
        let options = simpler_values(&bounds.params[place[0]], bounds.params, args, get(args, &place));
        options.into_iter().map(move |option| with(args, &place, |value| *value = option))
    });
    // A repair can undo an edit, and only what is really lighter may count as progress.
    let own = weight(args);
    together.chain(shorter).chain(simpler).map(|args| repair(bounds, args)).filter(move |args| weight(args) < own)
}

/// The number of elements, then their total magnitude, then the length of their text.
fn weight(values: &[Value]) -> (usize, u128, usize) {
    let one = |value: &Value| match value {
        Value::Array(items) => weight(items),
        Value::String(text) => (text.chars().count(), text.chars().map(u128::from).sum(), 0),
        Value::Bool(truth) => (0, u128::from(*truth), 0),
        _ => (
            0,
            value.as_i64().map_or_else(|| value.as_f64().unwrap_or(0.0).abs() as u128, |n| n.unsigned_abs().into()),
            value.to_string().len(),
        ),
    };
    values
        .iter()
        .map(one)
        .fold((values.len(), 0, 0), |sum, own| (sum.0 + own.0, sum.1.saturating_add(own.1), sum.2 + own.2))
}

fn simpler_values(param: &Param, params: &[Param], args: &[Value], value: &Value) -> Vec<Value> {
    match value {
        _ if param.values.is_some() && !value.is_array() => param.listed().collect(),
        Value::Bool(true) => vec![false.into()],
        Value::String(text) => {
            let firsts: Vec<char> =
                param.chars.as_ref().map_or(vec!['a', 'b'], |chars| chars.all.iter().copied().take(2).collect());
            let each = text.char_indices().take(200).flat_map(|(at, own)| {
                firsts.iter().filter(move |&&first| first < own).map(move |&first| (at, own, first))
            });
            each.flat_map(|(at, own, first)| {
                [
                    text.replace(own, &first.to_string()),
                    format!("{}{first}{}", &text[..at], &text[at + own.len_utf8()..]),
                ]
            })
            .map(Value::from)
            .collect()
        }
        Value::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or(0.0)) {
            (Some(whole), _) => {
                let (low, high) = whole_range(param, params, args);
                let gaps = std::iter::successors(Some(i128::from(whole) - i128::from(0.clamp(low, high))), |gap| {
                    Some(gap / 2)
                });
                gaps.take_while(|&gap| gap != 0)
                    .map(|gap| (i128::from(whole) - gap) as i64)
                    .chain(whole.checked_abs())
                    .map(Value::from)
                    .collect()
            }
            (None, real) => {
                [0.0, (real / 2.0).trunc(), real.trunc(), (real * 10.0).round() / 10.0, (real * 1e3).round() / 1e3]
                    .map(Value::from)
                    .into()
            }
        },
        _ => Vec::new(),
    }
}

fn mutate(bounds: &FromBounds, rng: &mut Rng, args: &[Value], size: usize) -> Vec<Value> {
    let mut place = vec![rng.below(args.len())];
    while let Some(rows) = get(args, &place)
        .as_array()
        .filter(|rows| rows.first().is_some_and(|row| length(row).is_some()) && rng.chance(0.7))
    {
        place.push(rng.below(rows.len()));
    }
    let old = get(args, &place);
    let depth = bounds.params[place[0]].kind.as_ref().map_or(0, Type::depth).saturating_sub(place.len());
    let mut new = bounds.element(rng, &mut args.to_vec(), place[0], size, depth);
    let whole = length(old).is_none() || (old.is_string() && bounds.params[place[0]].values.is_some());
    if old.is_string() && !whole {
        new = new.as_str().and_then(|text| text.chars().next()).map_or(Value::Null, |letter| letter.to_string().into());
    }
    let change = |items: &mut Vec<Value>| {
        let (count, start) = (items.len(), rng.below(items.len()));
        let end = count.min(start + 1 + (rng.below(count) >> rng.below(5)));
        match rng.below(8) {
            _ if count == 0 => items.push(new.clone()),
            0 => items[start..end].sort_by(interface::compare),
            1 => items[start..end].sort_by(|a, b| interface::compare(b, a)),
            2 => items[..end].sort_by(interface::compare),
            3 => items[start..end].reverse(),
            4 => items.swap(start, rng.below(count)),
            5 => items[start..end].fill(new.clone()),
            6 if count < size => items.insert(start, new.clone()),
            _ => items[start] = new.clone(),
        }
    };
    repair(bounds, with(args, &place, |value| if whole { *value = new.clone() } else { as_list(value, change) }))
}

fn repair(bounds: &FromBounds, mut args: Vec<Value>) -> Vec<Value> {
    let params = bounds.params;
    for (at, param) in params.iter().enumerate() {
        for (span, own) in [(&param.len, length(&args[at])), (&param.item_len, length(&args[at][0]))] {
            if let (Some(span), Some(own)) = (span, own)
                && let (Bound::Tied(name, offset), true) = (&span.low, span.low == span.high)
                && let Some(count) =
                    params.iter().zip(&mut args).find(|(other, value)| other.name == *name && value.is_number())
            {
                *count.1 = (own as i64).saturating_sub(*offset).into();
            }
        }
    }
    for &at in &bounds.order {
        let param = &params[at];
        let (low, high) = whole_range(param, params, &args);
        if param.range.is_some() && !param.permutation {
            clamp(&mut args[at], low, high);
        }
        let Some(items) = args[at].as_array_mut() else { continue };
        if param.permutation {
            let mut ranked: Vec<usize> = (0..items.len()).collect();
            ranked.sort_by_key(|&at| items[at].as_i64());
            ranked
                .into_iter()
                .zip(if param.range.is_some() { low } else { 1 }..=i64::MAX)
                .for_each(|(at, rank)| items[at] = rank.into());
        }
        if param.sorted {
            items.sort_by(interface::compare);
        }
    }
    args
}

fn clamp(value: &mut Value, low: i64, high: i64) {
    if let Some(whole) = value.as_i64() {
        *value = whole.clamp(low, high).into();
    }
    value.as_array_mut().into_iter().flatten().for_each(|item| clamp(item, low, high));
}
