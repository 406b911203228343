//! Answers that may come in any order, which both sides are sorted for.

use std::cmp::Ordering;

use serde::Deserialize;
use serde_json::Value;

use super::number::{Tolerance, decimal};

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

/// Numbers that the tolerance cannot tell apart sort as equal. So the rest of a line decides its place, and not
/// the noise in a number's last decimals.
pub struct NearNumbers {
    /// The lowest number of each group, rising. There are no groups without a tolerance.
    lowest: Vec<f64>,
}

impl NearNumbers {
    const NONE: Self = Self { lowest: Vec::new() };

    /// Groups the numbers of both answers, which may be lines or JSON.
    pub fn of(answers: [&[u8]; 2], tolerance: Option<Tolerance>) -> Self {
        let Some(tolerance) = tolerance else { return Self::NONE };
        let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b"[],".contains(byte);
        let mut numbers: Vec<f64> =
            answers.iter().flat_map(|text| text.split(is_separator)).filter_map(decimal).collect();
        numbers.sort_by(f64::total_cmp);
        let are_near = |a: &f64, b: &f64| tolerance.accepts(*a, *b) || tolerance.accepts(*b, *a);
        Self { lowest: numbers.chunk_by(are_near).map(|group| group[0]).collect() }
    }

    /// Each number comes with its digits, since long integers that one double stands for still need an order.
    fn order(&self, (x, x_digits): (f64, &[u8]), (y, y_digits): (f64, &[u8])) -> Ordering {
        if !self.lowest.is_empty() {
            let group = |number: f64| self.lowest.partition_point(|&lowest| lowest <= number);
            return group(x).cmp(&group(y));
        }
        // Adding zero turns -0 into 0.
        let by_size = (x + 0.0).total_cmp(&(y + 0.0));
        if x.abs() > 9e15 { by_size.then(x_digits.cmp(y_digits)) } else { by_size }
    }
}

/// Numbers go by their value, so that those within a tolerance of each other land near each other.
fn by_token(a: &[u8], b: &[u8], ignore_case: bool, near: &NearNumbers) -> Ordering {
    let fold = |byte: &u8| if ignore_case { byte.to_ascii_lowercase() } else { *byte };
    match (decimal(a), decimal(b)) {
        (Some(x), Some(y)) => near.order((x, a), (y, b)),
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

fn by_line(a: &[u8], b: &[u8], ignore_case: bool, near: &NearNumbers) -> Ordering {
    by_items(tokens(a), tokens(b), |a, b| by_token(a, b, ignore_case, near))
}

fn by_value(a: &Value, b: &Value, near: &NearNumbers) -> Ordering {
    let rank = |value: &Value| (!value.is_number(), !value.is_array());
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => by_items(a.iter(), b.iter(), |a, b| by_value(a, b, near)),
        (Value::Number(x), Value::Number(y)) => {
            let [x, y] = [x, y].map(|number| (number.as_f64().unwrap_or(f64::MAX), number.as_str().as_bytes()));
            near.order(x, y)
        }
        _ => rank(a).cmp(&rank(b)).then_with(|| a.to_string().cmp(&b.to_string())),
    }
}

impl AnyOrder {
    pub fn sorted_lines(self, text: &[u8], ignore_case: bool, near: &NearNumbers) -> Vec<u8> {
        let line = |line: &[u8]| {
            if self.0 < 2 {
                return line.trim_ascii_end().to_vec();
            }
            let mut all: Vec<&[u8]> = tokens(line).collect();
            all.sort_by(|a, b| by_token(a, b, ignore_case, &NearNumbers::NONE).then_with(|| a.cmp(b)));
            all.join(&b' ')
        };
        let mut lines: Vec<Vec<u8>> = text.trim_ascii_end().split(|&byte| byte == b'\n').map(line).collect();
        lines.sort_by(|a, b| {
            by_line(a, b, ignore_case, near)
                .then_with(|| by_line(a, b, ignore_case, &NearNumbers::NONE))
                .then_with(|| a.cmp(b))
        });
        lines.join(&b'\n')
    }

    pub fn sort(self, value: &mut Value, near: &NearNumbers) {
        if let (Value::Array(items), 1..) = (value, self.0) {
            items.iter_mut().for_each(|item| Self(self.0 - 1).sort(item, near));
            items.sort_by(|a, b| by_value(a, b, near).then_with(|| by_value(a, b, &NearNumbers::NONE)));
        }
    }
}
