//! Natural order: `2` before `10`, and a group's cases together.

use std::cmp::Ordering;

pub fn natural(a: &str, b: &str) -> Ordering {
    let mut left = a.as_bytes();
    let mut right = b.as_bytes();
    while let (Some(&x), Some(&y)) = (left.first(), right.first()) {
        let order = if x.is_ascii_digit() && y.is_ascii_digit() {
            let x = take_number(&mut left);
            let y = take_number(&mut right);
            (x.len(), x).cmp(&(y.len(), y))
        } else {
            (left, right) = (&left[1..], &right[1..]);
            (x != b'/', x).cmp(&(y != b'/', y))
        };
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len()).then_with(|| a.cmp(b))
}

/// Splits off the leading digits, and returns them without their leading zeros.
fn take_number<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *text = rest;
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn any_shuffle_sorts_to_the_same_order() {
        let sorted = ["01", "1", "2", "10", "99999999999999999999999", "a/2", "a/10", "a-b/1", "a1", "b"];
        let mut rng = Rng::new(1);
        for _ in 0..50 {
            let mut names = sorted;
            rng.shuffle(&mut names);
            names.sort_by(|a, b| natural(a, b));
            assert_eq!(names, sorted);
        }
    }
}
