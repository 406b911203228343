//! The results of `rj cover`.

use serde::{Deserialize, Serialize};

use super::{Header, Source};

#[derive(Default, Serialize, Deserialize)]
pub struct CoverReport {
    #[serde(flatten)]
    pub header: Header,
    pub problem: String,
    pub reference: Option<String>,
    pub seed: u64,
    pub source: Option<Source>,
    /// Whether cases were to be saved.
    pub adds: bool,
    /// How many cases there were, and how many new inputs were tried.
    pub cases: usize,
    pub runs: usize,
    pub ranges: Vec<CoveredRange>,
    pub solvers: Vec<CoveredSolver>,
    pub gaps: Vec<Gap>,
    /// Those that show the gaps, and those that were saved for variety.
    pub inputs: Vec<NewCase>,
    /// Names of cases.
    pub added: Vec<String>,
    pub redundant: Vec<String>,
    /// Each thing that was not checked.
    pub unchecked: Vec<String>,
    /// How the problem was read.
    pub notes: Vec<String>,
    pub elapsed_ns: u64,
}

/// A variable, or the answer, as the cases were before any was added.
#[derive(Serialize, Deserialize)]
pub struct CoveredRange {
    pub name: String,
    pub allowed: String,
    pub cases: String,
    pub missing: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct CoveredSolver {
    pub name: String,
    pub is_reference: bool,
    /// The first case that it fails.
    pub rejected_by: Option<String>,
    /// How many new inputs it fails.
    pub failures: usize,
    pub is_gap: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Gap {
    pub kind: GapKind,
    pub message: String,
    /// The whole of a valid input that shows it, and that input's name. A solver that is meant to fail may have none.
    pub input: Option<String>,
    pub case: Option<String>,
    /// Of the solver or the mutant.
    pub path: Option<String>,
    pub line: Option<usize>,
    /// Whether this run saved that input.
    pub closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GapKind {
    Bound,
    Answer,
    Solver,
    Mutant,
}

#[derive(Serialize, Deserialize)]
pub struct NewCase {
    pub name: String,
    pub saved: bool,
    /// Only the start of a long one, which `summary` then puts into words.
    pub input: String,
    pub summary: Option<String>,
    /// The start of the answer. None if no solver's can be trusted.
    pub expected: Option<String>,
    pub answer_by: Vec<String>,
    pub failing: Vec<Opinion>,
    /// What its being allowed rests on. Empty only if it is known to be valid.
    pub assumes: Vec<String>,
}

/// The solvers that fail in one way.
#[derive(Serialize, Deserialize)]
pub struct Opinion {
    pub result: String,
    pub solvers: Vec<String>,
}

impl GapKind {
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
