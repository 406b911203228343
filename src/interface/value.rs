//! Arguments and results are JSON values, whose integers may be of any size.

use std::cmp::Ordering;

use serde_json::{Number, Value};

/// Gives each number one spelling: an integer its digits, and any other the shortest of its double.
pub fn normalise(value: &mut Value) {
    match value {
        Value::Number(number) if number.as_str() == "-0" => *number = 0.into(),
        Value::Number(number) if number.is_f64() => *value = number.as_f64().into(),
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Object(fields) => fields.values_mut().for_each(normalise),
        _ => {}
    }
}

/// The decimal digits of a number that is whole. Those of `1e23` are the double's, which is not 10^23.
pub fn exact_digits(number: &Number) -> Option<String> {
    let digits = if number.as_str().contains(['.', 'e', 'E']) {
        format!("{:.0}", number.as_f64().filter(|real| real.fract() == 0.0)?)
    } else {
        number.as_str().to_owned()
    };
    Some(if digits == "-0" { "0".into() } else { digits })
}

/// The length of an array or a string.
pub fn length(value: &Value) -> Option<usize> {
    value.as_array().map(Vec::len).or_else(|| Some(value.as_str()?.chars().count()))
}

/// The order that `sorted` means: numbers by size, and strings and arrays as in a dictionary.
pub fn compare(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.iter().zip(b).map(|(a, b)| compare(a, b)).find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(Ordering::Equal)
        }
        (Value::Number(a), Value::Number(b)) => match (a.as_str().strip_prefix('-'), b.as_str().strip_prefix('-')) {
            (None, None) => (a.as_str().len(), a.as_str()).cmp(&(b.as_str().len(), b.as_str())),
            (Some(a), Some(b)) => (b.len(), b).cmp(&(a.len(), a)),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
        },
        _ => (!a.is_null(), a.as_str(), a.as_bool()).cmp(&(!b.is_null(), b.as_str(), b.as_bool())),
    }
}

/// Whether some number in it is written with a point or an exponent.
pub fn has_fraction(value: &Value) -> bool {
    value.is_f64() || value.as_array().is_some_and(|items| items.iter().any(has_fraction))
}
