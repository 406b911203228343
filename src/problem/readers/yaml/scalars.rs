//! YAML with each scalar as its own text, since `y`, `007` and `1e9` may be a program's arguments.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Value};

/// An alias repeats a whole value, so a few lines could otherwise stand for gigabytes.
const MOST_VALUES: usize = 200_000;
const DEEPEST: usize = 64;

/// A list or a map that is still open.
struct Open {
    is_map: bool,
    anchor: usize,
    /// A map's keys and values take turns.
    items: Vec<Value>,
    /// How many values there were before it.
    start: usize,
}

#[derive(Default)]
struct Builder {
    open: Vec<Open>,
    /// Each anchor's value, and how many values that holds.
    anchors: HashMap<usize, (Value, usize)>,
    count: usize,
    root: Option<Value>,
}

/// Fails with the cause, the line and the column.
pub fn read(text: &str) -> Result<Value, (String, usize, usize)> {
    let mut builder = Builder::default();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| (error.info(), error.marker().line(), error.marker().col() + 1))?;
        builder.take(event).map_err(|cause| (cause, span.start.line(), span.start.col() + 1))?;
    }
    Ok(builder.root.unwrap_or_default())
}

impl Builder {
    fn take(&mut self, event: Event) -> Result<(), String> {
        if self.count > MOST_VALUES || self.open.len() > DEEPEST {
            return Err("it is too large, or nests too deep".into());
        }
        let start = self.count;
        let (value, anchor, start) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                let is_null = is_plain && ["", "~", "null", "Null", "NULL"].contains(&&*value);
                (if is_null { Value::Null } else { Value::from(&*value) }, anchor_id, start)
            }
            Event::Alias { anchor_id: anchor, .. } => {
                let (value, count) = self.anchors.get(&anchor).cloned().ok_or("an alias is inside its own anchor")?;
                self.count += count;
                (value, 0, start)
            }
            Event::SequenceStart { anchor_id: anchor, .. } | Event::MappingStart { anchor_id: anchor, .. } => {
                self.open.push(Open {
                    is_map: matches!(event, Event::MappingStart { .. }),
                    anchor,
                    items: Vec::new(),
                    start,
                });
                return Ok(());
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Open { is_map, anchor, items, start } =
                    self.open.pop().ok_or("something ends that did not start")?;
                (if is_map { map_of(items)? } else { items.into() }, anchor, start)
            }
            _ => return Ok(()),
        };
        self.count += 1;
        if anchor != 0 {
            self.anchors.insert(anchor, (value.clone(), self.count - start));
        }
        match (self.open.last_mut(), &self.root) {
            (Some(outer), _) => outer.items.push(value),
            (None, None) => self.root = Some(value),
            (None, Some(_)) if value.is_null() => {}
            (None, Some(_)) => return Err("it holds several documents; keep one".into()),
        }
        Ok(())
    }
}

fn map_of(items: Vec<Value>) -> Result<Value, String> {
    let mut map = Map::new();
    let mut merged = Vec::new();
    for pair in items.chunks_exact(2) {
        let key = pair[0].as_str().ok_or("a key is not a plain word")?;
        if key == "<<" {
            merged.extend(pair[1].as_array().cloned().unwrap_or_else(|| vec![pair[1].clone()]));
        } else if map.insert(key.into(), pair[1].clone()).is_some() {
            return Err(format!("the key `{key}` appears twice; remove one"));
        }
    }
    for (key, value) in merged.iter().filter_map(Value::as_object).flatten() {
        map.entry(key).or_insert_with(|| value.clone());
    }
    Ok(map.into())
}
