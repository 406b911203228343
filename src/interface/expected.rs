//! The result that a call should give.

use std::fmt;

use serde_json::Value;

/// It is kept as compact JSON, which takes far less memory than the value would, and is what most right results are.
#[derive(Clone, Debug)]
pub struct Expected {
    pub json: String,
}

impl Expected {
    pub fn value(&self) -> Value {
        self.json.parse().unwrap_or_default()
    }
}

impl Default for Expected {
    fn default() -> Self {
        Value::Null.into()
    }
}

impl From<Value> for Expected {
    fn from(value: Value) -> Self {
        Self { json: value.to_string() }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.json)
    }
}
