//! The arguments of one call.

use serde_json::Value;
use serde_json::value::RawValue;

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
        let mut json = serde_json::to_string(values).unwrap_or_default();
        json.shrink_to_fit();
        Self { json, ..Self::default() }
    }

    /// The text of each, which takes no more memory than the whole does.
    pub fn texts(&self) -> Vec<&str> {
        serde_json::from_str::<Vec<&RawValue>>(&self.json).unwrap_or_default().into_iter().map(RawValue::get).collect()
    }

    pub fn values(&self) -> Vec<Value> {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}
