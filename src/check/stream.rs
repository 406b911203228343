//! Comparing two streams in one pass and constant memory.
//!
//! Equal bytes are skipped in bulk. Only where the streams differ do the mode and the tolerance
//! come into play, to excuse the difference or not.

use std::io::{self, Read};

use super::cursor::{Cursor, is_space};
use super::diff::{self, Window};
use super::{Comparison, Mismatch, Mode};

pub fn compare_in_order(
    expected: &mut dyn Read,
    actual: &mut dyn Read,
    comparison: Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut pair = Pair { expected: Cursor::new(expected), actual: Cursor::new(actual) };
    if pair.agree(comparison)? {
        return Ok(None);
    }
    let windows = (Window::around(&mut pair.expected)?, Window::around(&mut pair.actual)?);
    let mut mismatch = diff::describe(&windows.0, &windows.1, comparison.mode);
    let by_tokens = Comparison { mode: Mode::Tokens, ..comparison };
    if comparison.mode != Mode::Tokens && pair.skip_space_between_tokens()? && pair.agree(by_tokens)? {
        mismatch.message.push_str("; only white space differs, so `--compare tokens` would accept it");
    }
    Ok(Some(mismatch))
}

struct Pair<'a> {
    expected: Cursor<'a>,
    actual: Cursor<'a>,
}

impl Pair<'_> {
    /// Leaves both cursors at the first difference that counts.
    fn agree(&mut self, comparison: Comparison) -> io::Result<bool> {
        loop {
            self.skip_equal()?;
            let excused = match (self.expected.peek()?, self.actual.peek()?) {
                (None, None) => return Ok(true),
                (Some(a), Some(b)) if comparison.ignore_case && a.eq_ignore_ascii_case(&b) => {
                    self.advance(1, 1);
                    true
                }
                (a, b) => {
                    let in_token = [a, b].into_iter().flatten().any(|byte| !is_space(byte));
                    (in_token && self.skip_close_numbers(comparison)?) || self.skip_space(comparison.mode)?
                }
            };
            if !excused {
                return Ok(false);
            }
        }
    }

    fn advance(&mut self, expected: usize, actual: usize) {
        self.expected.advance(expected);
        self.actual.advance(actual);
    }

    fn skip_equal(&mut self) -> io::Result<()> {
        const STRIDE: usize = 64;
        loop {
            let a = self.expected.ahead(1)?;
            let b = self.actual.ahead(1)?;
            let both = a.len().min(b.len());
            let strides = a.as_chunks::<STRIDE>().0.iter().zip(b.as_chunks::<STRIDE>().0);
            let bulk = if a[..both] == b[..both] { both } else { strides.take_while(|(a, b)| a == b).count() * STRIDE };
            let equal = bulk + a[bulk..].iter().zip(&b[bulk..]).take_while(|(a, b)| a == b).count();
            self.advance(equal, equal);
            if equal < both || both == 0 {
                return Ok(());
            }
        }
    }

    fn skip_close_numbers(&mut self, comparison: Comparison) -> io::Result<bool> {
        let Some(tolerance) = comparison.tolerance else { return Ok(false) };
        let (Some((a, a_rest)), Some((b, b_rest))) = (self.expected.token()?, self.actual.token()?) else {
            return Ok(false);
        };
        // Unless both are equally far in, one of the tokens is an earlier one that was already matched.
        let are_close = a.len() - a_rest == b.len() - b_rest && tolerance.accepts_tokens(a, b);
        if are_close {
            self.advance(a_rest, b_rest);
        }
        Ok(are_close)
    }

    /// Skips white space that `mode` ignores, and says whether that got past the difference.
    fn skip_space(&mut self, mode: Mode) -> io::Result<bool> {
        match mode {
            Mode::Exact => Ok(false),
            Mode::Tokens => {
                let has_space =
                    self.expected.peek()?.is_some_and(is_space) || self.actual.peek()?.is_some_and(is_space);
                Ok(has_space && self.skip_space_between_tokens()?)
            }
            Mode::Lines => {
                let blank = |byte| matches!(byte, b' ' | b'\t' | b'\r');
                let blank_line = |byte| blank(byte) || byte == b'\n';
                Ok(match (self.expected.skip(blank)?, self.actual.skip(blank)?) {
                    (Some(b'\n'), Some(b'\n')) => true,
                    (None, _) => self.actual.skip(blank_line)?.is_none(),
                    (_, None) => self.expected.skip(blank_line)?.is_none(),
                    _ => false,
                })
            }
        }
    }

    fn skip_space_between_tokens(&mut self) -> io::Result<bool> {
        let between = self.expected.is_between_tokens()? && self.actual.is_between_tokens()?;
        if between {
            self.expected.skip(is_space)?;
            self.actual.skip(is_space)?;
        }
        Ok(between)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::check::Tolerance;

    /// Hands out a few bytes at a time, as a pipe may.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            let room = out.len().min(self.1);
            self.0.read(&mut out[..room])
        }
    }

    fn plainly_equal(a: &str, b: &str, comparison: Comparison) -> bool {
        let lines = |text: &str| text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        let close = |a: &str, b: &str| {
            a == b || comparison.tolerance.is_some_and(|t| t.accepts_tokens(a.as_bytes(), b.as_bytes()))
        };
        let (x, y): (Vec<_>, Vec<_>) = (a.split_whitespace().collect(), b.split_whitespace().collect());
        match comparison.mode {
            Mode::Exact => a == b,
            Mode::Lines => lines(a) == lines(b),
            Mode::Tokens => x.len() == y.len() && x.iter().zip(y).all(|(a, b)| close(a, b)),
        }
    }

    #[test]
    fn streaming_agrees_with_the_plain_definitions() {
        let mut rng = Rng::new(3);
        let pieces = ["1", "1", "0", ".", "x", " ", " ", "\n", "\n", "\r\n", "\t"];
        let plain = |mode| Comparison { mode, ..Comparison::default() };
        let tolerant = Comparison { tolerance: Some(Tolerance::either(0.05)), ..plain(Mode::Tokens) };
        for round in 0..20_000 {
            let prefix = "12 3\n".repeat(if round % 100 == 0 { rng.between(1500, 1700) } else { 0 });
            let mut parts: Vec<_> = (0..rng.below(8)).map(|_| pieces[rng.below(pieces.len())]).collect();
            let a = prefix.clone() + &parts.concat();
            for _ in 0..rng.below(3) {
                parts.insert(rng.below(parts.len() + 1), pieces[rng.below(pieces.len())]);
            }
            let b = prefix + &parts.concat();
            let (a, b) = if rng.chance(0.5) { (a, b) } else { (b, a) };
            for comparison in [plain(Mode::Lines), plain(Mode::Tokens), plain(Mode::Exact), tolerant] {
                let found =
                    compare_in_order(&mut a.as_bytes(), &mut Trickle(b.as_bytes(), rng.between(1, 9)), comparison)
                        .unwrap();
                assert_eq!(found.is_none(), plainly_equal(&a, &b, comparison), "{a:?} {b:?} {comparison:?}");
                if let Some(mismatch) = found {
                    let by_tokens = plainly_equal(&a, &b, Comparison { mode: Mode::Tokens, ..comparison });
                    assert_eq!(mismatch.message.contains("--compare tokens"), by_tokens, "{a:?} {b:?} {comparison:?}");
                }
            }
        }
    }
}
