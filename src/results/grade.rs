//! A solver's score, as a report holds it.

use serde::{Deserialize, Deserializer, Serialize};

use crate::verdict::Verdict;

/// Empty in a problem without scores or demands.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Grade {
    /// Absent where it cannot be known, as when some cases were not run.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "number")]
    pub score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "number")]
    pub max_score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupScore>,
    /// The verdict by the package's own rules, which takes the place of the first failure's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graded: Option<Verdict>,
    /// What the problem's author expects of it and it did not do, or what went wrong in grading it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmet: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    #[serde(deserialize_with = "number")]
    pub score: Option<f64>,
    #[serde(deserialize_with = "number")]
    pub max_score: Option<f64>,
    /// SKIP if it was not run.
    pub verdict: Option<Verdict>,
}

/// Inside a flattened struct, only `Number` can read serde_json's numbers of any size.
pub(super) fn number<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    Ok(Option::<serde_json::Number>::deserialize(from)?.and_then(|number| number.as_f64()))
}

impl Grade {
    /// With only what could have been earned.
    pub fn unknown(self) -> Self {
        let groups = self.groups.into_iter().map(|group| GroupScore { score: None, verdict: None, ..group });
        Self { max_score: self.max_score, groups: groups.collect(), ..Self::default() }
    }
}
