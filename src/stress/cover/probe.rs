//! An input, with all that is known about it.

use super::gauge::Reading;
use crate::problem::Case;
use crate::verdict::Verdict;

/// A longer input is not shrunk, not printed whole, and not given to every mutant.
const LONGEST_SMALL: usize = 4000;

#[derive(Clone)]
pub struct Probe {
    /// With its answer, if it has one.
    pub case: Case,
    pub bytes: usize,
    pub authority: Authority,
    /// The solvers that fail on it, by their place in the jury.
    pub failures: Vec<Miss>,
    /// The mutants that fail on it, by their number.
    pub kills: Vec<Miss>,
    pub reading: Reading,
    /// What its being allowed rests on. Empty if that is known.
    pub assumes: Vec<String>,
    /// If it was made in a pattern: the whole input in words, and the pattern alone.
    pub summary: Option<String>,
    pub pattern: Option<String>,
    /// Whether new processes have given the same results again.
    pub is_confirmed: bool,
}

/// Whose word its answer is.
#[derive(Clone, PartialEq)]
pub enum Authority {
    /// It is one of the problem's cases.
    Stored,
    Reference,
    /// These solvers, who are most of those that answered.
    Vote(Vec<usize>),
    /// The solvers are split evenly. The answer is this one's, and must not be saved.
    Disputed(usize),
    /// It is known to be allowed, and yet the solvers that are trusted crash on it.
    Nobody,
}

#[derive(Clone)]
pub struct Miss {
    pub who: usize,
    pub verdict: Verdict,
    pub message: String,
}

impl Probe {
    pub fn is_small(&self) -> bool {
        self.bytes <= LONGEST_SMALL
    }

    pub fn can_be_saved(&self) -> bool {
        matches!(self.authority, Authority::Reference | Authority::Vote(_))
    }

    pub fn has_answer(&self) -> bool {
        self.can_be_saved() || self.authority == Authority::Stored
    }

    pub fn failure_of(&self, solver: usize) -> Option<&Miss> {
        self.failures.iter().find(|miss| miss.who == solver)
    }
}
