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
            let is_stray = self.verdict == Verdict::Wa
                && self.award.is_some()
                && worth.is_some_and(|own| own.award_rule != AwardRule::Ignored);
            return if is_stray {
                self.broken("gave a score to an answer that it rejected")
            } else {
                Self { score: worth.map(|own| own.failed), ..self }
            };
        }
        if worth.is_none() && self.award.is_none() {
            return self;
        }
        let most = worth.and_then(|own| own.most).or(matches!(self.award, Some(Award::Share(_))).then_some(1.0));
        let points = match worth.unwrap_or(Worth { usual: 1.0, ..Worth::default() }).points(self.award) {
            Ok(points) => points,
            Err(fault) => return self.broken(&fault),
        };
        // These fall short even of a case that is worth nothing by itself.
        let is_short = match (self.award, worth.map(|own| own.award_rule)) {
            (Some(Award::Share(share)), _) => share < 1.0,
            (Some(Award::Points(points)), Some(AwardRule::OutOf(whole))) => points < whole,
            (other, _) => other == Some(Award::Points(0.0)),
        };
        let said = self.message.take();
        if self.is_partial && (is_short || most.is_some_and(|most| rounded(points) < rounded(most))) {
            let of = most.map_or(String::new(), |most| format!(" of {}", rounded(most)));
            (self.verdict, self.message) =
                (Verdict::Wa, Some(format!("it earns {}{of}: {}", rounded(points), said.unwrap_or_default())));
        } else if !self.is_partial {
            self.message = said;
        }
        Self { score: Some(points), ..self }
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
