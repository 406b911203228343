//! What is decided of one run.

use crate::check::Mismatch;
use crate::results::Evidence;
use crate::verdict::{Fail, Verdict};

pub struct Ruling {
    pub verdict: Verdict,
    /// What a checker awarded, if it gave more than a yes or a no.
    pub score: Option<f64>,
    /// Why it failed, or what its acceptance rests on.
    pub message: Option<String>,
    /// What the run was given and what it printed, as far as that is known.
    pub evidence: Evidence,
}

impl Ruling {
    pub fn accepted() -> Self {
        Self { verdict: Verdict::Ac, score: None, message: None, evidence: Evidence::default() }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Ac
    }

    pub fn of_comparison(mismatch: Option<Mismatch>) -> Self {
        let Some(Mismatch { message, expected, actual, diff }) = mismatch else { return Self::accepted() };
        Self {
            evidence: Evidence { expected, actual, diff, ..Evidence::default() },
            ..Fail::new(Verdict::Wa, message).into()
        }
    }
}

impl From<Fail> for Ruling {
    fn from(Fail { verdict, message }: Fail) -> Self {
        Self { verdict, message: Some(message), ..Self::accepted() }
    }
}
