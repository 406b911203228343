//! Deciding whether an answer is right, and saying where it is not.

mod compare;
mod cursor;
mod diff;
mod doubt;
mod hints;
mod number;
mod order;
mod pieces;
mod program;
mod stream;
mod value;

use serde::Deserialize;

pub use compare::streams_agree;
pub use doubt::Doubt;
pub use hints::{compare_result, compare_streams};
pub use number::Tolerance;
pub use order::AnyOrder;
pub use program::{Decision, Protocol};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Ignores CRLF, spaces at line ends and blank lines at the end.
    #[default]
    Lines,
    /// Ignores all white space.
    Tokens,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    pub any_order: AnyOrder,
}

/// How an answer differs from the expected one. Every text is of bounded size.
#[derive(Debug, PartialEq)]
pub struct Mismatch {
    pub message: String,
    pub expected: String,
    pub actual: String,
    pub diff: String,
    /// Whether only the case of letters differs, or the last decimals.
    pub is_near: bool,
}

impl Comparison {
    /// The default output validator of problem packages, given its flags.
    pub fn from_package_flags(flags: &[String]) -> Result<Self, String> {
        let mut comparison = Self { mode: Mode::Tokens, ignore_case: true, ..Self::default() };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            match flag.as_str() {
                "case_sensitive" => comparison.ignore_case = false,
                "space_change_sensitive" => comparison.mode = Mode::Exact,
                "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                    let amount =
                        flags.next().and_then(|amount| amount.parse::<f64>().ok()).filter(|amount| *amount >= 0.0);
                    let amount =
                        amount.ok_or_else(|| format!("`{flag}` must be followed by a number, such as 1e-6"))?;
                    let tolerance = comparison.tolerance.get_or_insert(Tolerance {
                        absolute: 0.0,
                        relative: 0.0,
                        on_integers: true,
                    });
                    if flag != "float_relative_tolerance" {
                        tolerance.absolute = amount;
                    }
                    if flag != "float_absolute_tolerance" {
                        tolerance.relative = amount;
                    }
                }
                _ => {
                    return Err(format!(
                        "the default validator has no flag `{flag}`; remove it, or add the validator that takes it"
                    ));
                }
            }
        }
        Ok(comparison)
    }
}
