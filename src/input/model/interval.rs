//! Arithmetic on ranges of integers, which says what an expression can be before its parts are known.

/// Stands for "no bound". Sums of a few such still fit, and products saturate.
pub const HUGE: i128 = 1 << 120;

/// Both ends are included. It is empty if `low` is above `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// Whatever is near to no bound is none, so that `HUGE - 1` is not taken for one.
fn capped(number: i128) -> i128 {
    if number.saturating_abs() > HUGE >> 8 { HUGE * number.signum() } else { number }
}

impl Interval {
    pub const ANY: Self = Self { low: -HUGE, high: HUGE };

    pub fn new(low: i128, high: i128) -> Self {
        Self { low: capped(low), high: capped(high) }
    }

    pub fn point(number: i128) -> Self {
        Self::new(number, number)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn exact(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, number: i128) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn clamp(self, number: i128) -> i128 {
        number.min(self.high).max(self.low)
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub fn plus(self, other: Self) -> Self {
        let low = if self.low == -HUGE || other.low == -HUGE { -HUGE } else { self.low + other.low };
        Self::new(low, if self.high == HUGE || other.high == HUGE { HUGE } else { self.high + other.high })
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let all = [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
        let all = all.map(|(a, b)| operation(a, b));
        Self::new(all.into_iter().fold(i128::MAX, i128::min), all.into_iter().fold(i128::MIN, i128::max))
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// Rounds down.
    pub fn over(self, other: Self) -> Self {
        if other.low <= 0 {
            return Self::ANY;
        }
        self.corners(other, |a, b| if a.abs() == HUGE { a } else { a.div_euclid(b) })
    }

    /// What can be multiplied by something in `factor` to give something in this.
    pub fn without_factor(self, factor: Self) -> Self {
        match factor.low {
            _ if factor.high < 0 => self.negated().without_factor(factor.negated()),
            ..=0 => Self::ANY,
            _ => Self { low: -self.negated().over(factor).high, high: self.over(factor).high },
        }
    }

    pub fn remainder(self, other: Self) -> Self {
        match (self.exact(), other.exact()) {
            (Some(number), Some(modulus @ 1..)) => Self::point(number.rem_euclid(modulus)),
            _ => Self::new(0, HUGE),
        }
    }

    pub fn power(self, exponent: Self) -> Self {
        let raised = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 200) as u32);
        match (self.exact(), exponent.exact()) {
            (Some(base), Some(exponent)) => Self::point(raised(base, exponent)),
            _ if self.low >= 0 => self.corners(exponent, raised),
            _ => Self::ANY,
        }
    }

    pub fn least(self, other: Self) -> Self {
        self.corners(other, i128::min)
    }

    pub fn most(self, other: Self) -> Self {
        self.corners(other, i128::max)
    }

    pub fn absolute(self) -> Self {
        Self { low: self.clamp(0).abs(), high: self.low.abs().max(self.high.abs()) }
    }
}
