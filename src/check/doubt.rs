//! Why an answer that differs from the expected one may still be right.

use super::{AnyOrder, Comparison, compare_result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// The site does more than call the function, so even a crash may be for want of that.
    Harness,
    Chance,
    SeveralAnswers,
    /// The statement leaves open whether so many levels may be reordered.
    Order(AnyOrder),
    /// The examples are a site's, and came without the statement that says how it compares.
    NoStatement,
    /// The same, but the comparison is known. What is not is whether there are several answers.
    MayHaveSeveralAnswers,
}

impl Doubt {
    pub const SEVERAL_ANSWERS: &str = "the statement allows several answers, which needs a checker";

    pub fn about_crashes(self) -> Option<&'static str> {
        (self == Self::Harness).then_some("the site judges this problem with code of its own")
    }

    /// What to say in place of a verdict, if it applies to this wrong result.
    pub fn about_result(self, expected: &str, result: &str, comparison: Comparison) -> Option<&'static str> {
        match self {
            Self::Harness => self.about_crashes(),
            Self::Chance => Some("the right answers are random"),
            Self::SeveralAnswers => Some(Self::SEVERAL_ANSWERS),
            Self::NoStatement | Self::MayHaveSeveralAnswers => None,
            Self::Order(any_order) => {
                compare_result(expected, result, Comparison { any_order, ..comparison }).is_none().then_some(
                    "the statement may allow another order, which you can state with `any_order` under [compare]",
                )
            }
        }
    }
}
