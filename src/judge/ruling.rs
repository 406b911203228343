//! What is decided of one run.

use crate::check::Mismatch;
use crate::results::Evidence;
use crate::score::{Award, AwardRule, Worth, rounded};
use crate::verdict::{Fail, Verdict};

pub struct Ruling {
    pub verdict: Verdict,
    /// What a checker gave, if that was more than a yes or a no.
    pub award: Option<Award>,
    /// Whether less than full marks make it a failure, as with testlib.
    pub is_partial: bool,
    /// What the run earned, once that is settled.
    pub score: Option<f64>,
    /// What a package's checker wrote for the judges.
    pub judge_message: Option<Box<str>>,
    /// Why it failed, or what its acceptance rests on.
    pub message: Option<String>,
    /// What the run was given and what it printed, as far as that is known.
    pub evidence: Evidence,
}

impl Ruling {
    pub fn accepted() -> Self {
        Self {
            verdict: Verdict::Ac,
            award: None,
            is_partial: false,
            score: None,
            judge_message: None,
            message: None,
            evidence: Evidence::default(),
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Ac
    }

    /// With what it earns. A case of no stated `worth` has a score only if its checker gave one.
    pub fn scored(mut self, worth: Option<Worth>) -> Self {
        if !self.is_accepted() {
            let takes_awards = worth.is_some_and(|worth| worth.award_rule != AwardRule::Ignored);
            if self.verdict == Verdict::Wa && self.award.is_some() && takes_awards {
                return self.broken("gave a score to an answer that it rejected");
            }
            return Self { score: worth.map(|worth| worth.failed), ..self };
        }
        if worth.is_none() && self.award.is_none() {
            return self;
        }
        let points = match worth.unwrap_or(Worth { usual: 1.0, ..Worth::default() }).points(self.award) {
            Ok(points) => points,
            Err(fault) => return self.broken(&fault),
        };
        self.score = Some(points);
        if self.is_partial { self.failed_unless_full_marks(points, worth) } else { self }
    }

    /// Less than full marks is a wrong answer. Only then is the checker's comment kept.
    fn failed_unless_full_marks(mut self, points: f64, worth: Option<Worth>) -> Self {
        let mut most = worth.and_then(|worth| worth.most);
        if most.is_none() && matches!(self.award, Some(Award::Share(_))) {
            most = Some(1.0);
        }
        // The award is looked at too, since a case may be worth no points by itself.
        let is_award_partial = match (self.award, worth.map(|worth| worth.award_rule)) {
            (Some(Award::Share(share)), _) => share < 1.0,
            (Some(Award::Points(given)), Some(AwardRule::OutOf(whole))) => given < whole,
            (award, _) => award == Some(Award::Points(0.0)),
        };
        let comment = self.message.take().unwrap_or_default();
        if is_award_partial || most.is_some_and(|most| rounded(points) < rounded(most)) {
            let of_most = most.map_or(String::new(), |most| format!(" of {}", rounded(most)));
            self.verdict = Verdict::Wa;
            self.message = Some(format!("it earns {}{of_most}: {comment}", rounded(points)));
        }
        self
    }

    fn broken(self, fault: &str) -> Self {
        Self { evidence: self.evidence, ..Fail::new(Verdict::Je, format!("the checker {fault}")).into() }
    }

    pub fn of_comparison(mismatch: Option<Mismatch>) -> Self {
        let Some(Mismatch { message, expected, actual, diff, .. }) = mismatch else { return Self::accepted() };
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
