//! Checking a large argument or answer piece by piece. As one value, 64 MB of `[0]` rows would take gigabytes.

use std::fmt;

use serde::Deserializer;
use serde::de::{SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::types::Type;
use super::value::normalise;

/// Text up to this long is read whole.
pub const LARGEST_PIECE: usize = 1 << 22;
/// Each level is scanned again by the one inside it.
pub const MOST_PIECE_LEVELS: usize = 8;

/// Appends the value in compact form. The error is the piece that is no JSON, or is not of its type.
pub fn write_compactly<'a>(text: &'a str, kind: Option<&Type>, out: &mut String) -> Result<(), &'a str> {
    Pieces { kind, out, level: 0 }.write(text)
}

struct Pieces<'b> {
    kind: Option<&'b Type>,
    out: &'b mut String,
    level: usize,
}

impl Pieces<'_> {
    fn write(self, text: &str) -> Result<(), &str> {
        let is_array = text.starts_with('[') && self.kind.is_none_or(|kind| kind.element().is_some());
        if text.len() > LARGEST_PIECE && is_array && self.level < MOST_PIECE_LEVELS {
            return serde_json::Deserializer::from_str(text).deserialize_seq(self).unwrap_or(Err(text));
        }
        let mut value: Value = text.parse().map_err(|_| text)?;
        normalise(&mut value);
        self.kind.iter().try_for_each(|kind| kind.conform(&mut value, &mut Vec::new())).map_err(|_| text)?;
        *self.out += &value.to_string();
        Ok(())
    }
}

impl<'de> Visitor<'de> for Pieces<'_> {
    type Value = Result<(), &'de str>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        let kind = self.kind.and_then(Type::element);
        let mut separator = "";
        let mut written = Ok(());
        self.out.push('[');
        while let Some(item) = items.next_element::<&RawValue>()? {
            *self.out += std::mem::replace(&mut separator, ",");
            written = written.and_then(|()| Pieces { kind, out: self.out, level: self.level + 1 }.write(item.get()));
        }
        self.out.push(']');
        Ok(written)
    }
}
