//! Numbers that may differ a little.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether an expected integer may be missed too, as problem packages have it.
    pub on_integers: bool,
}

impl Tolerance {
    /// Absolute or relative, whichever is kinder.
    pub fn either(amount: f64) -> Self {
        Self { absolute: amount, relative: amount, on_integers: false }
    }

    pub fn accepts(&self, expected: f64, actual: f64) -> bool {
        let error = (actual - expected).abs();
        let allowed = self.absolute.max(self.relative * expected.abs());
        // Both numbers were rounded to doubles, so an error of exactly the tolerance may come out a little larger.
        let rounding = 2.0 * f64::EPSILON * (expected.abs() + actual.abs());
        error <= allowed + rounding.min(allowed / 100.0)
    }

    pub fn accepts_tokens(&self, expected: &[u8], actual: &[u8]) -> bool {
        let (Some(wanted), Some(got)) = (decimal(expected), decimal(actual)) else { return false };
        if self.on_integers || expected.iter().any(|byte| b".eE".contains(byte)) {
            return self.accepts(wanted, got);
        }
        // Digits such as `0101` are text, in which each zero counts.
        if has_leading_zero(expected) || has_leading_zero(actual) {
            return false;
        }
        // `3.000` is exactly 3. Beyond 2^53 equal doubles no longer show that.
        wanted == got && wanted.abs() < 9e15
    }
}

fn has_leading_zero(token: &[u8]) -> bool {
    matches!(token, [b'0', b'0'..=b'9', ..] | [b'-' | b'+', b'0', b'0'..=b'9', ..])
}

pub fn decimal(token: &[u8]) -> Option<f64> {
    crate::units::parse_number(str::from_utf8(token).ok()?)
}
