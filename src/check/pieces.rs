//! Comparing large results element by element. As one value, 64 MB of `[0]` rows would take gigabytes.

use serde_json::value::RawValue;

use super::{Mismatch, Tolerance, value};
use crate::interface::{LARGEST_PIECE, MOST_PIECE_LEVELS};
use crate::text;

/// The elements of a valid JSON array.
fn elements(array: &str) -> impl Iterator<Item = &str> {
    let mut rest = array;
    std::iter::from_fn(move || {
        let mut stream = serde_json::Deserializer::from_str(rest.get(1..)?).into_iter::<&RawValue>();
        let element = stream.next()?.ok()?.get();
        rest = rest[1 + stream.byte_offset()..].trim_start();
        Some(element)
    })
}

/// `path` leads to both from the whole results, as in `[3][0]`.
pub fn compare(expected: &str, actual: &str, tolerance: Option<Tolerance>, path: &str) -> Option<Mismatch> {
    if expected == actual {
        return None;
    }
    let is_large = [expected, actual].iter().any(|text| text.len() > LARGEST_PIECE && text.starts_with('['));
    if !is_large || path.matches('[').count() >= MOST_PIECE_LEVELS {
        return value::compare_in_order(&expected.parse().unwrap_or_default(), actual, tolerance, path);
    }
    let is_array = |text: &str| text.starts_with('[') && serde_json::from_str::<&RawValue>(text).is_ok();
    if !is_array(expected) || !is_array(actual) {
        return Some(value::unlike(expected, actual, path, value::both(expected, actual)));
    }
    let mut pairs = elements(expected).zip(elements(actual)).enumerate().filter(|(_, (a, b))| a != b);
    pairs.find_map(|(at, (a, b))| compare(a, b, tolerance, &format!("{path}[{at}]"))).or_else(|| {
        let [wanted, got] = [expected, actual].map(|array| elements(array).count());
        let message = format!("expected {}, got {got}", text::count(wanted, "element"));
        (wanted != got).then(|| value::unlike(expected, actual, path, message))
    })
}
