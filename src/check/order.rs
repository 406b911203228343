//! Answers that may come in any order, which both sides are sorted for.

use std::cmp::Ordering;

use serde::Deserialize;
use serde_json::Value;

use super::number::decimal;

/// How many levels may be reordered: the lines or elements, and then what is inside each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct AnyOrder(pub u8);

impl TryFrom<Value> for AnyOrder {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let levels = value.as_bool().map(u64::from).or(value.as_u64()).filter(|&levels| levels <= 2);
        levels
            .map(|levels| Self(levels as u8))
            .ok_or("write true or false, or 2 to reorder inside each line or element too")
    }
}

/// Numbers go by their value, so that those within a tolerance of each other land near each other.
fn by_token(a: &[u8], b: &[u8], ignore_case: bool) -> Ordering {
    let fold = |byte: &u8| if ignore_case { byte.to_ascii_lowercase() } else { *byte };
    match (decimal(a), decimal(b)) {
        // Long integers that one double stands for still need an order.
        (Some(x), Some(y)) => {
            (x + 0.0).total_cmp(&(y + 0.0)).then_with(|| if x.abs() > 9e15 { a.cmp(b) } else { Ordering::Equal })
        }
        (None, None) => a.iter().map(fold).cmp(b.iter().map(fold)),
        (x, y) => y.is_some().cmp(&x.is_some()),
    }
}

fn by_items<T>(
    mut a: impl Iterator<Item = T>,
    mut b: impl Iterator<Item = T>,
    order: impl Fn(T, T) -> Ordering,
) -> Ordering {
    loop {
        match (a.next(), b.next()) {
            (Some(x), Some(y)) => match order(x, y) {
                Ordering::Equal => {}
                unequal => return unequal,
            },
            (x, y) => return x.is_some().cmp(&y.is_some()),
        }
    }
}

fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

impl AnyOrder {
    pub fn sorted_lines(self, text: &[u8], ignore_case: bool) -> Vec<u8> {
        let line = |line: &[u8]| {
            if self.0 < 2 {
                return line.trim_ascii_end().to_vec();
            }
            let mut all: Vec<&[u8]> = tokens(line).collect();
            all.sort_by(|a, b| by_token(a, b, ignore_case).then_with(|| a.cmp(b)));
            all.join(&b' ')
        };
        let mut lines: Vec<Vec<u8>> = text.trim_ascii_end().split(|&byte| byte == b'\n').map(line).collect();
        lines.sort_by(|a, b| by_items(tokens(a), tokens(b), |a, b| by_token(a, b, ignore_case)).then_with(|| a.cmp(b)));
        lines.join(&b'\n')
    }

    pub fn sort(self, value: &mut Value) {
        if let (Value::Array(items), 1..) = (value, self.0) {
            items.iter_mut().for_each(|item| Self(self.0 - 1).sort(item));
            items.sort_by(by_value);
        }
    }
}

fn by_value(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| (!value.is_number(), !value.is_array());
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => by_items(a.iter(), b.iter(), by_value),
        (Value::Number(x), Value::Number(y)) => {
            let [p, q] = [x, y].map(|number| number.as_f64().unwrap_or(f64::MAX) + 0.0);
            p.total_cmp(&q).then_with(|| if p.abs() > 9e15 { x.as_str().cmp(y.as_str()) } else { Ordering::Equal })
        }
        _ => rank(a).cmp(&rank(b)).then_with(|| a.to_string().cmp(&b.to_string())),
    }
}
