//! The results of `rj judge`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Header;
use super::grade::Grade;
use crate::score::rounded;
use crate::text;
use crate::verdict::{Exit, Expectation, Verdict};

#[derive(Default, Serialize, Deserialize)]
pub struct JudgeReport {
    #[serde(flatten)]
    pub header: Header,
    #[serde(default)]
    pub elapsed_ns: u64,
    /// Whether `--case` left cases out.
    #[serde(default)]
    pub filtered: bool,
    #[serde(default)]
    pub tree: bool,
    #[serde(default)]
    pub passed_over: Vec<PassedOver>,
    pub problems: Vec<JudgedProblem>,
}

#[derive(Serialize, Deserialize)]
pub struct PassedOver {
    pub path: String,
    pub reason: String,
}

#[derive(Serialize, Deserialize)]
pub struct JudgedProblem {
    pub name: String,
    pub path: String,
    #[serde(default)]
    pub notes: Vec<String>,
    /// Whether a score is just the sum of what the checker gave, since no group states any points.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adds_scores: bool,
    pub solvers: Vec<JudgedSolver>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JudgedSolver {
    pub name: String,
    pub verdict: Verdict,
    pub ok: bool,
    /// Why it did not run, or did not meet its expectation.
    pub message: Option<String>,
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Expectation::is_default")]
    pub expect: Expectation,
    /// False if it could not be built, or if its runs could not be judged. Then `verdict` is CE, SKIP or JE.
    pub built: bool,
    /// Whether a SKIP counts against the run.
    pub required: bool,
    /// How many cases it was to run.
    pub planned: usize,
    /// The words of a command that judges it again.
    pub rerun: Vec<String>,
    /// The compiler's, under `-v` and `--debug`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub warnings: String,
    #[serde(flatten)]
    pub grade: Grade,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: Arc<str>,
    pub verdict: Verdict,
    pub time_ns: u64,
    pub memory_bytes: Option<u64>,
    pub message: Option<Box<str>>,
    #[serde(flatten)]
    pub notes: Option<Box<CaseNotes>>,
    /// Its place among all the cases, in a shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    #[serde(flatten)]
    pub evidence: Option<Box<Evidence>>,
}

/// What few results have. It is kept apart, since a run may hold millions of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseNotes {
    /// What it earned in a scored problem, or what a checker awarded.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "super::grade::number")]
    pub score: Option<f64>,
    /// What an accepted run printed beside its answer, under `-v` and `--debug`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<Box<str>>,
    #[serde(skip)]
    pub judge_message: Option<Box<str>>,
}

impl CaseResult {
    pub fn score(&self) -> Option<f64> {
        self.notes.as_ref()?.score
    }

    pub fn printed(&self) -> Option<&str> {
        self.notes.as_ref()?.printed.as_deref()
    }

    pub fn judge_message(&self) -> Option<&str> {
        self.notes.as_ref()?.judge_message.as_deref()
    }
}

/// What is kept of a failure. Each text is of bounded size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// Standard error, or everything that a function printed.
    pub stderr: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub diff: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub transcript: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
    /// In a multi-pass problem, each pass up to the one that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passes: Vec<PassShown>,
    /// Of an input that holds several tests, the first that fails.
    #[serde(default)]
    pub subtest: Option<Subtest>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subtest {
    /// From 1.
    pub index: usize,
    /// How many the input holds.
    pub count: usize,
    /// A whole input with this test alone.
    pub input: String,
    /// It ends in `…` if there is no telling where this test's part of it ends.
    pub expected: String,
    pub actual: String,
    pub passes_alone: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PassShown {
    pub input: String,
    pub output: String,
    pub transcript: String,
}

impl JudgedProblem {
    pub fn is_scored(&self) -> bool {
        self.adds_scores || self.solvers.iter().any(|solver| !solver.grade.groups.is_empty())
    }

    /// Gives each solver its score and its verdict, and returns what they mean for the run.
    pub fn settle(&mut self, all_cases: bool) -> Exit {
        self.add_up_scores(all_cases);
        self.solvers.iter_mut().map(|solver| solver.settle(all_cases)).max().unwrap_or_default()
    }

    /// A case that was plainly accepted counts one point. Unless `all_cases` were planned, there is no sum.
    fn add_up_scores(&mut self, all_cases: bool) {
        if !self.adds_scores || !all_cases {
            return;
        }
        for solver in &mut self.solvers {
            let is_known =
                solver.cases.len() == solver.planned && solver.cases.iter().all(|case| case.verdict != Verdict::Je);
            let points = solver.cases.iter().map(|case| case.score().unwrap_or(f64::from(case.verdict == Verdict::Ac)));
            solver.grade.score = (is_known || solver.verdict == Verdict::Ce).then(|| rounded(points.sum()));
        }
    }
}

impl JudgedSolver {
    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict != Verdict::Ac)
    }

    /// Of its failures with this verdict, the one with the shortest input first.
    pub fn failures_of(&self, verdict: Verdict) -> Vec<&CaseResult> {
        let mut all: Vec<_> = self.failures().filter(|case| case.verdict == verdict).collect();
        all.sort_by_key(|case| case.evidence.as_ref().map(|evidence| evidence.input.len()));
        all
    }

    pub fn total_ns(&self) -> u64 {
        self.cases.iter().map(|case| case.time_ns).sum()
    }

    /// Sets the verdict from the cases, and returns what it means for the run. Unless `all_cases`
    /// were planned, an expected failure may lie among the others.
    pub fn settle(&mut self, all_cases: bool) -> Exit {
        let finished = self.cases.len() == self.planned;
        let mut seen: Vec<Verdict> =
            if self.built { self.cases.iter().map(|case| case.verdict).collect() } else { vec![self.verdict] };
        let first = seen.iter().copied().find(|&verdict| verdict != Verdict::Ac);
        self.verdict = self.grade.graded.or(first).unwrap_or(Verdict::Ac);
        seen.sort_unstable();
        seen.dedup();
        let wanted = |kinds: &[Verdict]| text::list(kinds.iter().filter(|&&kind| kind != Verdict::Ac), " or ");
        let unwanted = seen.iter().find(|&&verdict| !self.expect.permits(verdict));
        let missing = if all_cases && finished { self.expect.missing(&seen) } else { None };
        let exit = if seen.contains(&Verdict::Je) || self.verdict == Verdict::Je {
            Exit::JudgeError
        } else if self.verdict == Verdict::Skip {
            if self.required { Exit::BadInput } else { Exit::Success }
        } else if unwanted.is_some() || missing.is_some() || self.grade.unmet.is_some() {
            Exit::Failed
        } else {
            Exit::Success
        };
        self.ok = exit == Exit::Success;
        if self.built {
            self.message = match (unwanted, missing) {
                (Some(verdict), _) if !self.expect.is_default() => {
                    Some(format!("was expected to get {}, and got {verdict}", wanted(&self.expect.permitted)))
                }
                (None, Some(kinds)) => Some(format!("was expected to get {} on some case, and did not", wanted(kinds))),
                _ => self.grade.unmet.clone(),
            };
            if !finished && self.verdict == Verdict::Ac {
                // Passing some of the cases is not being accepted.
                self.verdict = Verdict::Skip;
                self.ok = false;
                self.message = Some("the run ended before all its cases were judged".into());
            }
        }
        exit
    }
}

impl JudgeReport {
    pub fn settle(&mut self) {
        let all_cases = !self.filtered && self.header.shard.is_none();
        for problem in &mut self.problems {
            self.header.raise(problem.settle(all_cases));
        }
    }
}
