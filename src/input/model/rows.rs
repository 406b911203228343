//! Rules on the whole rows of an argument, which may be arrays of any length.

use serde_json::Value;

use crate::interface::compare;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowOrder {
    Distinct,
    /// As words are in a dictionary.
    Sorted,
}

impl RowOrder {
    /// Sorts the rows, or drops each that has come before.
    pub fn impose(self, argument: &mut Value) {
        let Some(rows) = argument.as_array_mut() else { return };
        match self {
            Self::Sorted => rows.sort_by(compare),
            Self::Distinct => {
                let mut seen = std::collections::HashSet::new();
                rows.retain(|row| seen.insert(row.to_string()));
            }
        }
    }

    pub fn holds(self, argument: &Value) -> bool {
        let mut imposed = argument.clone();
        self.impose(&mut imposed);
        imposed == *argument
    }
}
