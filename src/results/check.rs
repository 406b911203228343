//! The results of `rj check`.

use serde::{Deserialize, Serialize};

use super::{Header, Source, StressFailure};

#[derive(Default, Serialize, Deserialize)]
pub struct CheckReport {
    #[serde(flatten)]
    pub header: Header,
    pub solver: String,
    pub reference: Option<String>,
    pub seed: u64,
    pub source: Option<Source>,
    pub stages: Vec<Stage>,
    pub failure: Option<StressFailure>,
    pub slowest: Option<SlowestRun>,
    /// Each thing that was not checked.
    pub unchecked: Vec<String>,
    /// How the problem was read.
    pub notes: Vec<String>,
    /// The file that holds the failing input, if that is too long to print.
    pub input_file: Option<String>,
    /// The problem's folder, unless it is the working one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem_dir: Option<String>,
    pub elapsed_ns: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Stage {
    pub name: StageName,
    pub outcome: StageOutcome,
    pub runs: u64,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StageName {
    Examples,
    Debug,
    Small,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StageOutcome {
    Passed,
    Failed,
    Skipped,
}

#[derive(Serialize, Deserialize)]
pub struct SlowestRun {
    pub time_ns: u64,
    pub limit_ns: u64,
    /// The most that any run took.
    pub memory_bytes: Option<u64>,
    pub memory_limit_bytes: u64,
    /// Its input in words.
    pub pattern: String,
}

impl StageName {
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
