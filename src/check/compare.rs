//! Comparing under every setting. What is free in order or in case is evened out first.

use std::io::{self, Read};

use serde_json::Value;

use super::{Comparison, Mismatch, pieces, stream, value};

const SORTED: &str = "with both sorted, ";

pub fn streams(expected: &mut dyn Read, actual: &mut dyn Read, comparison: Comparison) -> io::Result<Option<Mismatch>> {
    if comparison.any_order.0 == 0 {
        return stream::compare_in_order(expected, actual, comparison);
    }
    let sorted = |source: &mut dyn Read| {
        let mut text = Vec::new();
        source.read_to_end(&mut text).map(|_| comparison.any_order.sorted_lines(&text, comparison.ignore_case))
    };
    let mismatch = stream::compare_in_order(&mut &sorted(expected)?[..], &mut &sorted(actual)?[..], comparison)?;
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
    let is_evened = (ignore_case || any_order.0 > 0) && expected != actual;
    let Some(Ok(parsed)) = is_evened.then(|| serde_json::from_str::<Value>(actual)) else {
        return pieces::compare(expected, actual, tolerance, "");
    };
    let [expected, actual] = [expected.parse().unwrap_or_default(), parsed].map(|mut value| {
        if ignore_case {
            lower_case(&mut value);
        }
        any_order.sort(&mut value);
        value
    });
    let mismatch = value::compare_in_order(&expected, &actual.to_string(), tolerance, "")?;
    let sorted = if any_order.0 > 0 && expected.is_array() { SORTED } else { "" };
    Some(Mismatch { message: format!("{sorted}{}", mismatch.message), ..mismatch })
}
