//! The results of `rj stress`.

use serde::{Deserialize, Serialize};

use super::{Evidence, Header};
use crate::verdict::Verdict;

#[derive(Default, Serialize, Deserialize)]
pub struct StressReport {
    #[serde(flatten)]
    pub header: Header,
    pub seed: u64,
    pub runs: u64,
    pub failure: Option<StressFailure>,
    pub slowest: Option<Slowest>,
    pub solver: String,
    pub reference: Option<String>,
    /// The largest size that was generated.
    pub size: usize,
    /// A larger size that the problem allows, if nothing was found below it.
    pub size_bound: Option<usize>,
    pub elapsed_ns: u64,
    /// The name of the case that `--save` made.
    pub saved: Option<String>,
    #[serde(default)]
    pub source: Option<Source>,
    /// How many different inputs were tried.
    #[serde(default)]
    pub distinct: u64,
    /// Inputs that told nothing, since the references disagreed or one gave no answer.
    #[serde(default)]
    pub dropped: u64,
    /// What the search did not or could not do.
    #[serde(default)]
    pub notes: Vec<String>,
    /// The file that holds the input that was found, if that is too long to print.
    #[serde(default)]
    pub input_file: Option<String>,
    /// The problem's folder, unless it is the working one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem_dir: Option<String>,
}

/// Where a search's inputs come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Generator,
    Builtin,
    Stated,
    Statement,
    Guessed,
}

#[derive(Serialize, Deserialize)]
pub struct StressFailure {
    pub verdict: Verdict,
    pub message: String,
    /// It did not fail every time that it was tried again.
    pub flaky: bool,
    /// The length in bytes of the input that was first found.
    pub found_bytes: usize,
    /// What it rests on. Empty only if the input is known to be valid.
    #[serde(default)]
    pub assumes: Vec<String>,
    /// The input in words, if it is too long to read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// For a time-out, how the time grows with the size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth: Option<String>,
    /// Unlike the other texts, the input is whole.
    #[serde(flatten)]
    pub evidence: Evidence,
}

#[derive(Serialize, Deserialize)]
pub struct Slowest {
    pub input: String,
    pub time_ns: u64,
    /// The slowest of the random inputs that the search began with.
    pub start_ns: u64,
}
