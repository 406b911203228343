//! What a run found. Every report is rendered from these types, and their JSON form is a contract.

mod bench;
mod check;
mod cover;
mod grade;
mod judge;
mod merge;
mod stress;

use std::str::FromStr;
use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};

pub use bench::{BenchReport, BenchedProblem, BenchedSolver, ClaimResult, CommitTime, GroupTime, Growth, Outcome};
pub use check::{CheckReport, SlowestRun, Stage, StageName, StageOutcome};
pub use cover::{CoverReport, CoveredRange, CoveredSolver, Gap, GapKind, NewCase, Opinion};
pub use grade::{Grade, GroupScore};
pub use judge::{
    CaseNotes, CaseResult, Evidence, JudgeReport, JudgedProblem, JudgedSolver, PassShown, PassedOver, Subtest,
};
pub use merge::merge;
pub use stress::{Slowest, Source, StressFailure, StressReport};

use crate::error::Error;
use crate::verdict::Exit;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Report {
    Judge(JudgeReport),
    Bench(BenchReport),
    Stress(Box<StressReport>),
    Check(Box<CheckReport>),
    Cover(Box<CoverReport>),
}

impl Report {
    pub fn header(&self) -> &Header {
        match self {
            Self::Judge(report) => &report.header,
            Self::Bench(report) => &report.header,
            Self::Stress(report) => &report.header,
            Self::Check(report) => &report.header,
            Self::Cover(report) => &report.header,
        }
    }

    pub fn header_mut(&mut self) -> &mut Header {
        match self {
            Self::Judge(report) => &mut report.header,
            Self::Bench(report) => &mut report.header,
            Self::Stress(report) => &mut report.header,
            Self::Check(report) => &mut report.header,
            Self::Cover(report) => &mut report.header,
        }
    }

    /// The report of a run that could not begin.
    pub fn of_error(kind: ReportKind, error: Error) -> Self {
        let mut header = Header::new(kind);
        header.add_error(error);
        match kind {
            ReportKind::Judge => Self::Judge(JudgeReport { header, ..JudgeReport::default() }),
            ReportKind::Bench => Self::Bench(BenchReport { header, ..BenchReport::default() }),
            ReportKind::Stress => Self::Stress(Box::new(StressReport { header, ..StressReport::default() })),
            ReportKind::Check => Self::Check(Box::new(CheckReport { header, ..CheckReport::default() })),
            ReportKind::Cover => Self::Cover(Box::new(CoverReport { header, ..CoverReport::default() })),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReportKind {
    #[default]
    Judge,
    Bench,
    Stress,
    Check,
    Cover,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Header {
    pub schema: u32,
    pub kind: ReportKind,
    pub ok: bool,
    pub exit_code: u8,
    pub shard: Option<Shard>,
    pub errors: Vec<Error>,
    #[serde(default)]
    pub warnings: Vec<Error>,
    /// Of `rj`. Reports of the first release lack this and the next two.
    pub version: Option<String>,
    /// As RFC 3339 writes it.
    pub started: Option<String>,
    /// The one that was checked out where the problem lies.
    pub commit: Option<String>,
}

/// What went wrong beside the solvers' own failures, gathered as a run goes on.
#[derive(Default)]
pub struct Complaints {
    pub errors: Vec<Error>,
    pub warnings: Vec<Error>,
}

impl Header {
    /// `exit` is what the solvers' results call for.
    pub fn of(kind: ReportKind, shard: Option<Shard>, complaints: Complaints, exit: Exit) -> Self {
        let mut header = Self { shard, warnings: complaints.warnings, ..Self::new(kind) };
        header.raise(exit);
        complaints.errors.into_iter().for_each(|error| header.add_error(error));
        header
    }

    pub fn new(kind: ReportKind) -> Self {
        Self { schema: SCHEMA, kind, ok: true, ..Self::default() }
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit_code = self.exit_code.max(exit as u8);
        self.ok = self.exit_code == 0;
    }

    /// One cause often strikes many runs, and is listed once.
    pub fn add_error(&mut self, error: Error) {
        self.raise(error.exit());
        if !self.errors.iter().rev().take(100).any(|known| *known == error) {
            self.errors.push(error);
        }
    }

    pub fn stamp(&mut self, started: SystemTime, commit: Option<String>) {
        self.version = Some(env!("CARGO_PKG_VERSION").into());
        self.started = Some(DateTime::<Utc>::from(started).to_rfc3339_opts(SecondsFormat::Secs, true));
        self.commit = commit;
    }

    pub fn was_interrupted(&self) -> bool {
        self.exit_code == Exit::Interrupted as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// A digest of the whole work, which is the same for all shards of one run.
    #[serde(default)]
    pub plan: u32,
}

impl Shard {
    /// Whether the piece of work with this serial number is this shard's.
    pub fn takes(shard: Option<Self>, serial: usize) -> bool {
        shard.is_none_or(|shard| serial % shard.count + 1 == shard.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()?, plan: 0 }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("write I/N with I from 1 to N, such as 2/4")
    }
}
