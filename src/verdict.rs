//! Verdicts, what is expected of them, and exit codes.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    Skip,
    Je,
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// Why a solver gave no answer.
#[derive(Clone, Debug)]
pub struct Fail {
    pub verdict: Verdict,
    pub message: String,
}

impl Fail {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }

    pub fn skip(why: impl Into<String>) -> Self {
        Self::new(Verdict::Skip, why)
    }

    /// The harness's limit, and so no verdict on the solver.
    pub fn cannot_pass(kind: &str) -> Self {
        Self::skip(format!("rj cannot pass the type `{kind}` to or from a function"))
    }
}

/// The process's exit code. The highest that applies wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exit {
    #[default]
    Success = 0,
    Failed = 1,
    BadInput = 2,
    JudgeError = 3,
    Interrupted = 130,
}

/// The verdicts that a solver is meant to get.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    /// Every case must get one of these.
    pub permitted: Vec<Verdict>,
    /// From each list, some case must get one.
    pub required: Vec<Vec<Verdict>>,
}

impl Default for Expectation {
    fn default() -> Self {
        Self { permitted: vec![Verdict::Ac], required: Vec::new() }
    }
}

impl Expectation {
    /// Some case fails, and every failure is one of `kinds`. Listing `AC` makes failing optional.
    pub fn failing(kinds: &[Verdict]) -> Self {
        let mut expectation = Self::default();
        expectation.permitted.extend(kinds.iter().filter(|&&kind| kind != Verdict::Ac));
        if !kinds.is_empty() && !kinds.contains(&Verdict::Ac) {
            expectation.required.push(kinds.to_vec());
        }
        expectation
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        self.permitted.contains(&verdict)
    }

    /// A required list that none of `seen` is in.
    pub fn missing(&self, seen: &[Verdict]) -> Option<&[Verdict]> {
        let met = |kinds: &[Verdict]| kinds.iter().any(|kind| seen.contains(kind));
        self.required.iter().map(Vec::as_slice).find(|kinds| !met(kinds))
    }
}
