//! Comparing under every setting. What is free in order or in case is evened out first.

use std::io::{self, Read};

use serde_json::Value;

use super::order::NearNumbers;
use super::{Comparison, Mismatch, pieces, stream, value};

const SORTED: &str = "with both sorted, ";

pub fn streams(expected: &mut dyn Read, actual: &mut dyn Read, comparison: Comparison) -> io::Result<Option<Mismatch>> {
    if comparison.any_order.0 == 0 {
        return stream::compare_in_order(expected, actual, comparison);
    }
    let whole = |source: &mut dyn Read| {
        let mut text = Vec::new();
        source.read_to_end(&mut text).map(|_| text)
    };
    let texts = [whole(expected)?, whole(actual)?];
    // Sorting can part tokens that match across lines.
    if stream::compare_in_order(&mut &texts[0][..], &mut &texts[1][..], comparison)?.is_none() {
        return Ok(None);
    }
    let near = NearNumbers::of([&texts[0], &texts[1]], comparison.tolerance);
    let [expected, actual] = texts.map(|text| comparison.any_order.sorted_lines(&text, comparison.ignore_case, &near));
    let mismatch = stream::compare_in_order(&mut &expected[..], &mut &actual[..], comparison)?;
    Ok(mismatch.map(|mismatch| Mismatch { message: format!("{SORTED}{}", mismatch.message), ..mismatch }))
}

pub fn streams_agree(mut expected: &[u8], mut actual: &[u8], comparison: Comparison) -> bool {
    matches!(streams(&mut expected, &mut actual, comparison), Ok(None))
}

fn lower_case(value: &mut Value) {
    match value {
        Value::String(text) => text.make_ascii_lowercase(),
        Value::Array(items) => items.iter_mut().for_each(lower_case),
        _ => {}
    }
}

pub fn results(expected: &str, actual: &str, comparison: Comparison) -> Option<Mismatch> {
    let Comparison { tolerance, ignore_case, any_order, .. } = comparison;
    let as_written = pieces::compare(expected, actual, tolerance, "")?;
    if !ignore_case && any_order.0 == 0 {
        return Some(as_written);
    }
    let Ok(parsed) = serde_json::from_str::<Value>(actual) else { return Some(as_written) };
    let near = NearNumbers::of([expected.as_bytes(), actual.as_bytes()], tolerance);
    let [expected, actual] = [expected.parse().unwrap_or_default(), parsed].map(|mut value| {
        if ignore_case {
            lower_case(&mut value);
        }
        any_order.sort(&mut value, &near);
        value
    });
    let mismatch = value::compare_in_order(&expected, &actual.to_string(), tolerance, "")?;
    let sorted = if any_order.0 > 0 && expected.is_array() { SORTED } else { "" };
    Some(Mismatch { message: format!("{sorted}{}", mismatch.message), ..mismatch })
}
