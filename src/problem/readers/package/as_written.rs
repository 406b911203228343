//! YAML with each scalar as its own text, since `y`, `007` and `1e9` may be a program's arguments.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// The parser gives a scalar's text only to one who asks for a string, so a first reading shows where to ask.
#[derive(Clone, Copy)]
struct Shaped<'a>(&'a Value);

pub fn read(text: &str, shape: &Value) -> Option<Value> {
    serde_saphyr::with_deserializer_from_str(text, |from| Shaped(shape).deserialize(from)).ok()
}

impl<'de> DeserializeSeed<'de> for Shaped<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Null => Value::deserialize(from),
            Value::Array(_) => from.deserialize_seq(self),
            Value::Object(_) => from.deserialize_map(self),
            _ => String::deserialize(from).map(Value::from),
        }
    }
}

impl<'de> Visitor<'de> for Shaped<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("what the first reading found")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Value, S::Error> {
        (0..).map_while(|at| items.next_element_seed(Shaped(&self.0[at])).transpose()).collect()
    }

    fn visit_map<M: MapAccess<'de>>(self, mut members: M) -> Result<Value, M::Error> {
        let mut all = serde_json::Map::new();
        while let Some(key) = members.next_key::<String>()? {
            let value = members.next_value_seed(Shaped(&self.0[&key]))?;
            all.insert(key, value);
        }
        Ok(all.into())
    }
}
