//! Why an answer that differs from the expected one may still be right.

use serde_json::Value;

use super::{AnyOrder, Comparison, compare_result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// The site does more than call the function, so even a crash may be for want of that.
    Harness,
    Chance,
    SeveralAnswers,
    /// The statement leaves open which parts may be reordered.
    Order,
}

impl Doubt {
    /// What to say in place of a verdict, if it applies to this wrong result. A crash has none.
    pub fn about(self, expected: &Value, result: Option<&str>, comparison: Comparison) -> Option<&'static str> {
        let reordered = Comparison { any_order: AnyOrder(3), ..comparison };
        match (self, result) {
            (Self::Harness, _) => Some("the site judges this problem with code of its own, which rj does not have"),
            (_, None) => None,
            (Self::Chance, _) => Some("the right answers depend on chance"),
            (Self::SeveralAnswers, _) => Some("the statement allows several answers, which takes a checker"),
            (Self::Order, Some(result)) => compare_result(expected, result, reordered)
                .is_none()
                .then_some("the statement may allow another order; `any_order` under [compare] settles it"),
        }
    }
}
