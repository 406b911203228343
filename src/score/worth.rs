//! What one case can earn.

/// What a checker gave, beyond a yes or a no.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    Points(f64),
    /// From 0 to 1.
    Share(f64),
}

/// Whether a checker gives an award.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AwardRule {
    #[default]
    May,
    Must,
    MustNot,
    Ignored,
    /// It may, and so many of its points mean the whole of what the case is worth.
    OutOf(f64),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    /// For an accepted run with no award.
    pub usual: f64,
    /// For any other run.
    pub failed: f64,
    /// The most that a checker can award, and what a share is of.
    pub most: Option<f64>,
    pub award_rule: AwardRule,
}

impl Worth {
    pub fn of(points: f64) -> Self {
        Self { usual: points, most: Some(points), ..Self::default() }
    }

    /// The points of a run that its checker did not reject. The error completes "the checker …".
    pub fn points(self, award: Option<Award>) -> Result<f64, String> {
        let award = match (award, self.award_rule) {
            (Some(Award::Points(points)), AwardRule::OutOf(whole)) => Some(Award::Share(points / whole)),
            (None, AwardRule::Must) => return Err("gave no score, and this case needs one".into()),
            (Some(_), AwardRule::MustNot) => return Err("gave a score, and this case takes none".into()),
            (_, AwardRule::Ignored) => None,
            _ => award,
        };
        match (award, self.most) {
            (None, _) => Ok(self.usual),
            (Some(Award::Share(share)), _) if !(0.0..=1.0).contains(&share) => {
                Err(format!("gave the share {share}, outside 0 to 1"))
            }
            (Some(Award::Share(_)), _) if self.award_rule == AwardRule::Must => {
                Err("gave a share, and the score has no maximum".into())
            }
            (Some(Award::Share(share)), most) => Ok(share * most.unwrap_or(self.usual)),
            (Some(Award::Points(points)), Some(most)) if points < 0.0 || rounded(points) > rounded(most) => {
                Err(format!("gave {points} points, outside this case's 0 to {}", rounded(most)))
            }
            (Some(Award::Points(points)), _) => Ok(points),
        }
    }
}

/// To six decimals, which hides what dividing points among cases leaves over.
pub fn rounded(score: f64) -> f64 {
    if score.abs() < 1e9 { (score * 1e6).round() / 1e6 + 0.0 } else { score }
}
