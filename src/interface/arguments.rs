//! The arguments of one call.

use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// A JSON array in compact form, which takes far less memory than the values would.
    pub json: String,
    /// Whether the case names them, so that a solver can take them in an order of its own.
    pub named: bool,
    /// The positions and texts of those that a statement wrote bare, as it may write a string.
    pub unquoted: Vec<(usize, String)>,
}

impl Arguments {
    pub fn new(values: &[Value]) -> Self {
        Self { json: serde_json::to_string(values).unwrap_or_default(), ..Self::default() }
    }

    pub fn values(&self) -> Vec<Value> {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}
