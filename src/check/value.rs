//! Comparing a function's result with the expected one, as values.

use serde_json::{Number, Value};

use super::number::Tolerance;
use super::{Mismatch, diff};
use crate::interface::{exact_digits, normalise};
use crate::text;

const SHOWN: usize = 2048;
/// The elements of a long array that the diff shows on each side of the difference.
const NEARBY: usize = 4;

fn same_value(expected: &Value, actual: &Value, tolerance: Option<Tolerance>) -> bool {
    match (expected, actual) {
        (Value::Number(a), Value::Number(b)) => a == b || same_number(a, b, tolerance),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b, tolerance))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_value(a, b, tolerance)))
        }
        _ => expected == actual,
    }
}

fn same_number(expected: &Number, actual: &Number, tolerance: Option<Tolerance>) -> bool {
    let wanted = expected.as_f64().unwrap_or(f64::NAN);
    let got = actual.as_f64().unwrap_or(f64::NAN);
    // By their digits, and not as doubles, so that 2^53 + 1 differs from its neighbours.
    let exact = match (exact_digits(expected), exact_digits(actual)) {
        (Some(a), Some(b)) => a == b,
        _ => wanted == got,
    };
    exact
        || tolerance
            .is_some_and(|tolerance| (expected.is_f64() || tolerance.on_integers) && tolerance.accepts(wanted, got))
}

/// `actual` is JSON, or something that has no JSON form, such as `NaN`.
pub fn compare_in_order(expected: &Value, actual: &str, tolerance: Option<Tolerance>, path: &str) -> Option<Mismatch> {
    let mut parsed = serde_json::from_str::<Value>(actual).ok();
    if parsed.as_ref().is_some_and(|actual| same_value(expected, actual, tolerance)) {
        return None;
    }
    parsed.iter_mut().for_each(normalise);
    let wanted = expected.to_string();
    let got = parsed.as_ref().map_or_else(|| actual.to_owned(), Value::to_string);
    let message = match &parsed {
        Some(actual) => first_difference(expected, actual, tolerance, path.into()),
        None if actual.is_empty() => format!("printed nothing; expected {}", brief(&wanted)),
        None => both(&wanted, actual),
    };
    let diff = match (expected, &parsed) {
        (Value::Array(a), Some(Value::Array(b))) if wanted.len().max(got.len()) > 60 => {
            let start = common_start(a, b, tolerance).saturating_sub(NEARBY);
            let [a, b] = [a, b]
                .map(|items| items.iter().skip(start).take(2 * NEARBY + 1).map(Value::to_string).collect::<Vec<_>>());
            diff::unified(&a, &b, (start, start))
        }
        _ => diff::unified(&[brief_line(&wanted)], &[brief_line(&got)], (1, 1)),
    };
    Some(Mismatch {
        message,
        expected: text::cut(&wanted, SHOWN),
        actual: text::cut(&got, SHOWN),
        diff,
        is_near: false,
    })
}

/// For two texts that are too large to say more of.
pub fn unlike(expected: &str, actual: &str, path: &str, message: String) -> Mismatch {
    let [expected, actual] = [expected, actual].map(|text| text::cut(text, SHOWN));
    Mismatch { message: place(path) + &message, expected, actual, diff: String::new(), is_near: false }
}

pub fn both(expected: &str, actual: &str) -> String {
    format!("expected {}, got {}", brief(expected), brief(actual))
}

fn place(path: &str) -> String {
    if path.is_empty() { String::new() } else { format!("at {path}: ") }
}

fn brief(value: &str) -> String {
    text::escape_line(&text::cut(value, 60))
}

fn brief_line(value: &str) -> String {
    text::escape_line(&text::cut(value, SHOWN))
}

fn common_start(a: &[Value], b: &[Value], tolerance: Option<Tolerance>) -> usize {
    a.iter().zip(b).take_while(|(a, b)| same_value(a, b, tolerance)).count()
}

fn first_difference(expected: &Value, actual: &Value, tolerance: Option<Tolerance>, path: String) -> String {
    let place = place(&path);
    match (expected, actual) {
        (Value::Array(a), Value::Array(b)) => match common_start(a, b, tolerance) {
            at if at < a.len().min(b.len()) => first_difference(&a[at], &b[at], tolerance, format!("{path}[{at}]")),
            _ => format!("{place}expected {}, got {}", text::count(a.len(), "element"), b.len()),
        },
        (_, Value::Null) if path.is_empty() => {
            format!("expected {}, but nothing was returned", brief(&expected.to_string()))
        }
        _ => place + &both(&expected.to_string(), &actual.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(expected: &str, actual: &str, tolerance: Option<f64>) -> Option<String> {
        compare_in_order(&serde_json::from_str(expected).unwrap(), actual, tolerance.map(Tolerance::either), "")
            .map(|m| m.message)
    }

    #[test]
    fn numbers_are_equal_by_value_and_integers_stay_exact() {
        assert_eq!(message("[3, -0.0]", "[3.0, 0]", None), None);
        assert_eq!(message("0.5", "0.5000001", Some(1e-6)), None);
        assert!(message("9007199254740993", "9007199254740992.0", None).is_some());
        assert!(message("1000000000", "1000000001", Some(1e-6)).is_some());
        assert!(message("1", "true", None).is_some());
        assert!(message("1.0", "NaN", Some(0.5)).is_some());
    }

    #[test]
    fn the_first_difference_is_named() {
        assert_eq!(message("[[1],[2,3]]", "[[1],[2,4]]", None).unwrap(), "at [1][1]: expected 3, got 4");
        assert_eq!(message("[1,2]", "[1]", None).unwrap(), "expected 2 elements, got 1");
    }
}
