//! Comparing, and naming the setting that would have accepted a wrong answer.

use std::io::{self, Read};

use super::compare::{results, streams, streams_agree};
use super::{AnyOrder, Comparison, Mismatch, Tolerance};

/// Longer outputs are not kept, and so get no hint.
const LONGEST_HINTED: usize = 1 << 18;

/// Each more lenient comparison, with what to say if it accepts. `as_decimal` says how to mark an answer as one.
fn leniencies(comparison: Comparison, as_decimal: &str) -> impl Iterator<Item = (Comparison, String)> {
    let near = match comparison.tolerance {
        None => (Tolerance::either(1e-6), "`--tolerance 1e-6` would accept it".into()),
        Some(tolerance) => (
            Tolerance { on_integers: true, ..tolerance },
            format!("it is within the tolerance, but an expected integer must be met exactly; {as_decimal}"),
        ),
    };
    let all = [
        (
            Comparison { ignore_case: true, ..comparison },
            "only the case of letters differs, so `--ignore-case` would accept it".into(),
        ),
        (Comparison { tolerance: Some(near.0), ..comparison }, near.1),
        (
            Comparison { any_order: AnyOrder(comparison.any_order.0.max(1)), ..comparison },
            "only the order differs, so `--any-order` would accept it, if the problem allows that".into(),
        ),
        (
            Comparison { any_order: AnyOrder(2), ..comparison },
            "only the order differs, so `--any-order=2` would accept it, if the problem allows that".into(),
        ),
    ];
    all.into_iter().filter(move |(lenient, _)| *lenient != comparison)
}

/// Keeps the start of what is read through it.
struct Keeping<'a> {
    source: &'a mut dyn Read,
    kept: Vec<u8>,
}

impl Read for Keeping<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.kept.extend(&buffer[..length.min(LONGEST_HINTED - self.kept.len())]);
        Ok(length)
    }
}

impl Keeping<'_> {
    fn whole(mut self) -> io::Result<Option<Vec<u8>>> {
        self.source.take((LONGEST_HINTED - self.kept.len()) as u64).read_to_end(&mut self.kept)?;
        Ok(Some(self.kept).filter(|kept| kept.len() < LONGEST_HINTED))
    }
}

pub fn compare_streams(
    expected: &mut dyn Read,
    actual: &mut dyn Read,
    comparison: Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut expected = Keeping { source: expected, kept: Vec::new() };
    let mut actual = Keeping { source: actual, kept: Vec::new() };
    let Some(mut mismatch) = streams(&mut expected, &mut actual, comparison)? else { return Ok(None) };
    if let Some((expected, actual)) = expected.whole()?.zip(actual.whole()?) {
        let accepts = |comparison| streams_agree(&expected, &actual, comparison);
        // Sorting also evens out white space, which has a hint of its own.
        let differs_in_tokens = !accepts(Comparison { mode: super::Mode::Tokens, ..comparison });
        let mut hints = leniencies(comparison, "write it with a point in the expected file, as in `5.0`");
        if let Some((lenient, hint)) = hints.find(|(lenient, _)| differs_in_tokens && accepts(*lenient)) {
            mismatch.is_near = lenient.any_order == comparison.any_order;
            mismatch.message += &format!("; {hint}");
        }
    }
    Ok(Some(mismatch))
}

/// `actual` is JSON, or something that has no JSON form, such as `NaN`.
pub fn compare_result(expected: &str, actual: &str, comparison: Comparison) -> Option<Mismatch> {
    let mut mismatch = results(expected, actual, comparison)?;
    let mut hints = leniencies(comparison, "state `returns = \"double\"` under [function]");
    if let Some((_, hint)) = hints.find(|(lenient, _)| {
        actual.len().max(expected.len()) < LONGEST_HINTED && results(expected, actual, *lenient).is_none()
    }) {
        mismatch.message += &format!("; {hint}");
    }
    Some(mismatch)
}
