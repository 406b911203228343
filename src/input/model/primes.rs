//! Which numbers are prime, for the rule `prime(x)` and for the pattern of a large prime.

use super::interval::{HUGE, Interval};

/// Beyond this, the test's products would overflow, so no greater number counts as a prime.
pub const TESTED: Interval = Interval { low: 2, high: u64::MAX as i128 };
const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// The least composite number that passes for the first four bases.
const FOUR_BASES_BELOW: u128 = 3_215_031_751;

/// The Miller-Rabin test, with bases that make it exact below 2^64.
pub fn is_prime(number: i128) -> bool {
    if !TESTED.contains(number) {
        return false;
    }
    let number = number as u128;
    // Every element of a large array comes through here several times, and a division settles most of them.
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return factor == number;
    }
    let power = |base: u128, exponent: u128| {
        let bits = (0..=exponent.ilog2()).rev().map(|bit| exponent >> bit & 1 == 1);
        bits.fold(1, |result, is_set| result * result % number * if is_set { base } else { 1 } % number)
    };
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let passes =
        |base: u128| power(base, odd) == 1 || (0..twos).any(|doubled| power(base, odd << doubled) == number - 1);
    BASES.into_iter().take(if number < FOUR_BASES_BELOW { 4 } else { BASES.len() }).all(passes)
}

/// The range with its ends moved in to primes. It is empty if it holds none.
///
/// An open end stays open, or it would pass for a stated bound, and no other would be read or guessed for it.
pub fn narrowed(range: Interval) -> Interval {
    let tested = range.meet(TESTED);
    let mut primes = (tested.low..=tested.high).filter(|&number| is_prime(number));
    let Some(least) = primes.next() else { return Interval::new(1, 0) };
    let low = if range.low == -HUGE { -HUGE } else { least };
    let high = if range.high == HUGE { HUGE } else { primes.next_back().unwrap_or(least) };
    Interval::new(low, high)
}
