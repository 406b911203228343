//! The types that a parameter can have.

use std::fmt::{self, Display};

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Bool,
    String,
}

const SCALARS: [(&str, Scalar); 5] = [
    ("int", Scalar::Int),
    ("long", Scalar::Long),
    ("double", Scalar::Double),
    ("bool", Scalar::Bool),
    ("string", Scalar::String),
];

impl Scalar {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }

    /// The least and the greatest integer of this type.
    pub fn extent(self) -> (i64, i64) {
        if self == Self::Int { (i32::MIN.into(), i32::MAX.into()) } else { (i64::MIN, i64::MAX) }
    }
}

/// A scalar inside `depth` levels of arrays.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Type {
    pub scalar: Scalar,
    pub depth: usize,
}

impl Type {
    pub fn element(self) -> Self {
        Self { depth: self.depth.saturating_sub(1), ..self }
    }

    /// How many levels have a length. A string is one.
    pub fn levels(self) -> usize {
        self.depth + usize::from(self.scalar == Scalar::String)
    }
}

impl TryFrom<String> for Type {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.trim_end_matches("[]");
        match SCALARS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(&(_, scalar)) => Ok(Self { scalar, depth: (text.len() - name.len()) / 2 }),
            None => Err(format!(
                "`{text}` is not a type; use int, long, double, bool or string, with [] for each level of array"
            )),
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = SCALARS.iter().find(|(_, scalar)| *scalar == self.scalar).map_or("", |(name, _)| name);
        write!(f, "{name}{}", "[]".repeat(self.depth))
    }
}
