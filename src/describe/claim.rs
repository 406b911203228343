//! A rule, and where it comes from.

use std::ops::Range;

use crate::input::spec::Rule;
use crate::problem::WrittenLine;

/// A search widens in steps, and each keeps to fewer guesses:
///
/// | Step | Values | Relations that the examples show |
/// |---|---|---|
/// | 0 | Within the examples' ranges | All |
/// | 1 | Near them | All but the slightest |
/// | 2 | As far as such values usually go | The fairly strong ones |
/// | 3 | Further | Those that are likely to be rules |
/// | 4 | The same | Only those that chance cannot explain |
pub const STEPS: usize = 5;
/// The step that stands for the whole guess, where only one can be used.
pub const USUAL_STEP: usize = 2;
pub const WIDE_STEP: usize = 3;

#[derive(Clone, Debug)]
pub struct Claim {
    pub rule: Rule,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// By the user, in `judge.toml` or on the command line.
    Stated(WrittenLine),
    /// From a sentence of the statement. It is unsure if its subject had to be guessed.
    Read {
        sentence: String,
        is_sure: bool,
    },
    Guessed(Guess),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub kind: GuessKind,
    /// The steps at which it is kept to.
    pub steps: Range<usize>,
    /// What it rests on, as the end of "the examples have …".
    pub evidence: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuessKind {
    /// A range or an alphabet that nothing states. No input can be made without one.
    Bound,
    /// It only says where to search first. A failure that breaks it counts.
    Hint,
    /// It is probably a rule. A failure that breaks it is shown, but blames nobody.
    Likely,
    /// Chance cannot explain it, so it is never broken.
    Firm,
}

impl Claim {
    pub fn written(&self) -> Option<&WrittenLine> {
        if let Source::Stated(line) = &self.source { Some(line) } else { None }
    }

    pub fn guess(&self) -> Option<&Guess> {
        if let Source::Guessed(guess) = &self.source { Some(guess) } else { None }
    }

    pub fn is_guess(&self, kind: GuessKind) -> bool {
        self.guess().is_some_and(|guess| guess.kind == kind)
    }
}
