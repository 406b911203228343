//! The results of `rj bench`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Header, JudgedSolver};

#[derive(Default, Serialize, Deserialize)]
pub struct BenchReport {
    #[serde(flatten)]
    pub header: Header,
    #[serde(default)]
    pub elapsed_ns: u64,
    #[serde(default)]
    pub margin: f64,
    /// The git ref that was compared with.
    pub against: Option<String>,
    /// The commits of `--history`.
    pub range: Option<String>,
    pub problems: Vec<BenchedProblem>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct BenchedProblem {
    pub name: String,
    pub path: String,
    pub cases: usize,
    pub baseline: Option<String>,
    pub solvers: Vec<BenchedSolver>,
    pub claims: Vec<ClaimResult>,
    /// Solvers that only the other commit has.
    pub removed: Vec<String>,
    /// Which inputs `--sizes` used, in words.
    pub growth_inputs: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Baseline,
    Faster,
    Slower,
    Same,
    #[default]
    Inconclusive,
    Failed,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct BenchedSolver {
    pub name: String,
    /// For one pass over the cases.
    pub time_ns: Option<u64>,
    pub ratio: Option<f64>,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
    pub outcome: Outcome,
    pub ok: bool,
    pub memory_bytes: Option<u64>,
    /// Whether each call had fresh state.
    pub cold: bool,
    /// Under `--against`, whether both versions are made of the same things. Its time is then that of its check.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchanged: bool,
    pub blocks: usize,
    pub message: Option<String>,
    pub path: Option<String>,
    /// Its place among all the solvers, which orders merged shards.
    pub index: usize,
    pub groups: Vec<GroupTime>,
    pub growth: Option<Growth>,
    /// How it fared in the check, if it failed that.
    pub check: Option<JudgedSolver>,
    /// Under `--history`, each commit of the range that changed it, oldest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<Vec<CommitTime>>,
    /// The commit before those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history_start: Option<CommitTime>,
}

impl BenchReport {
    /// Whether a gate let this solver through without ruling out a slowdown.
    pub fn is_unproven(&self, solver: &BenchedSolver) -> bool {
        let may_be_slower = solver.ratio_high.is_none_or(|high| high > 1.0 + self.margin);
        self.against.is_some() && solver.ok && solver.outcome == Outcome::Inconclusive && may_be_slower
    }
}

impl BenchedSolver {
    pub fn commits(&self) -> impl Iterator<Item = &CommitTime> + Clone {
        self.history_start.iter().chain(self.history.iter().flatten())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct CommitTime {
    pub commit: String,
    pub subject: String,
    pub time_ns: Option<u64>,
    /// Its time over that of the newest correct commit.
    pub ratio: Option<f64>,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
    /// Its time over that of the correct commit before it, which `outcome` judges.
    pub step: Option<f64>,
    pub outcome: Outcome,
    /// Why it was passed over.
    pub message: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct GroupTime {
    pub name: String,
    pub time_ns: u64,
    pub ratio: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Growth {
    /// Time grows as size to this power.
    pub exponent: Option<f64>,
    /// Each size, with the nanoseconds for one input of it.
    pub points: Vec<(usize, u64)>,
    pub message: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct ClaimResult {
    pub solver: String,
    pub faster_than: String,
    pub by: f64,
    pub cases: Option<String>,
    /// How many times faster it was measured to be, and the interval.
    pub speedup: Option<f64>,
    pub speedup_low: Option<f64>,
    pub speedup_high: Option<f64>,
    /// `faster` if the claim holds, and `slower` if it is broken.
    pub outcome: Outcome,
    pub ok: bool,
    pub index: usize,
    /// Why it could not be measured.
    pub message: Option<String>,
}
