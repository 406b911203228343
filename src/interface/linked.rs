//! LeetCode's `Node`, whose members and whose way of being written differ from problem to problem.
//!
//! A driver knows none of those ways. It gets a table with a row for each node, the root first: the value, and then for
//! each member the row that it leads to, -1 for none, or an array of rows. It answers with such a table of what it can
//! reach from the result, and starts each row with whether the node is one that it was given.

use serde_json::{Value, json};

/// A driver sends its table as an object with this key.
const TABLE: &str = "rj table";
const NONE: i64 = -1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeKind {
    /// In level order, with null after the root and after each node's children.
    Nary,
    /// The neighbours of the nodes 1, 2 and so on.
    Graph,
    /// Each node's value, with the position that its `random` leads to.
    Random,
    /// Given as a binary tree. It is written along `next`, with `#` after each level.
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linked {
    pub kind: NodeKind,
    /// Whether the result must be made of new nodes.
    pub is_copied: bool,
}

/// A row of a driver's table.
struct Row {
    is_given: bool,
    value: Value,
    /// For each member, the rows that it leads to.
    links: Vec<Vec<usize>>,
}

impl NodeKind {
    /// The members beside `val`.
    pub fn links(self) -> &'static [&'static str] {
        match self {
            Self::Nary => &["children"],
            Self::Graph => &["neighbors"],
            Self::Random => &["next", "random"],
            Self::Next => &["left", "right", "next"],
        }
    }

    /// Whether its one member is a list of nodes.
    pub fn has_list(self) -> bool {
        matches!(self, Self::Nary | Self::Graph)
    }

    /// None if the value is not written in this kind's way.
    pub fn table_of(self, written: &Value) -> Option<Value> {
        let items = written.as_array()?;
        let row_at = |place: Option<u64>| place.filter(|&place| place < items.len() as u64);
        let mut rows: Vec<Value> = Vec::new();
        match self {
            Self::Graph => {
                for (neighbours, value) in items.iter().zip(1..) {
                    let places = neighbours.as_array()?.iter().map(|other| row_at(other.as_u64()?.checked_sub(1)));
                    rows.push(json!([value, places.collect::<Option<Vec<_>>>()?]));
                }
            }
            Self::Random => {
                for (pair, next) in items.iter().zip(1..) {
                    let random = if pair[1].is_null() { NONE } else { row_at(pair[1].as_u64())? as i64 };
                    rows.push(json!([pair[0].as_i64()?, row_at(Some(next)).map_or(NONE, |next| next as i64), random]));
                }
            }
            Self::Nary => {
                for (group, children) in items.split(Value::is_null).enumerate() {
                    for child in children {
                        let place = rows.len();
                        match group.checked_sub(1) {
                            Some(parent) => rows.get_mut(parent)?[1].as_array_mut()?.push(place.into()),
                            None if place > 0 => return None,
                            None => {}
                        }
                        rows.push(json!([child.as_i64()?, []]));
                    }
                }
            }
            Self::Next => {
                for (at, item) in items.iter().enumerate().filter(|(_, item)| !item.is_null()) {
                    let place = rows.len();
                    if let Some(slot) = at.checked_sub(1) {
                        rows.get_mut(slot / 2)?[1 + slot % 2] = place.into();
                    }
                    rows.push(json!([item.as_i64()?, NONE, NONE, NONE]));
                }
            }
        }
        Some(rows.into())
    }

    /// The nodes as the site writes them. The error completes "the nodes that it gives …".
    fn written(self, rows: &[Row]) -> Result<Value, &'static str> {
        let mut values: Vec<Value> = Vec::new();
        let mut is_seen = vec![false; rows.len()];
        let mut visit = |at: usize| {
            if std::mem::replace(&mut is_seen[at], true) {
                Err("have a cycle, or one of them appears twice")
            } else {
                Ok(&rows[at])
            }
        };
        match self {
            Self::Graph => {
                let mut sorted: Vec<&Row> = rows.iter().collect();
                sorted.sort_by_key(|row| row.value.as_i64());
                if !sorted.iter().zip(1..).all(|(row, number)| row.value == number) || rows[0].value != 1 {
                    return Err("are not numbered from 1, each once, with 1 returned");
                }
                values.extend(
                    sorted.iter().map(|row| row.links[0].iter().map(|&at| rows[at].value.clone()).collect::<Value>()),
                );
            }
            Self::Random => {
                let mut order = vec![0];
                while let Some(&next) = visit(order[order.len() - 1])?.links[0].first() {
                    order.push(next);
                }
                if order.len() < rows.len() {
                    return Err("have a `random` that leads out of the list");
                }
                let random = |row: &Row| row.links[1].first().and_then(|to| order.iter().position(|at| at == to));
                values.extend(order.iter().map(|&at| json!([rows[at].value, random(&rows[at])])));
            }
            Self::Nary => {
                values.extend([visit(0)?.value.clone(), Value::Null]);
                // A driver numbers the rows in level order.
                for row in rows {
                    for &child in &row.links[0] {
                        values.push(visit(child)?.value.clone());
                    }
                    values.push(Value::Null);
                }
                values.truncate(values.iter().rposition(|value| !value.is_null()).map_or(0, |last| last + 1));
            }
            Self::Next => {
                let mut start = Some(0);
                while start.is_some() {
                    let mut along = start.take();
                    while let Some(at) = along {
                        let row = visit(at)?;
                        values.push(row.value.clone());
                        start = start.or(row.links[0].first().or(row.links[1].first()).copied());
                        along = row.links[2].first().copied();
                    }
                    values.push("#".into());
                }
            }
        }
        Ok(values.into())
    }
}

impl Linked {
    /// The answer that a driver's result stands for. The error says why it is wrong.
    pub fn answer(self, result: Value) -> Result<Value, String> {
        if self.kind == NodeKind::Nary && !self.is_copied {
            return Ok(result);
        }
        let rows = match result.get(TABLE) {
            Some(table) => rows_of(table).ok_or("one of the nodes that it gives has a member of another type")?,
            None if result.is_null() => Vec::new(),
            None => return Err("the function did not return a node".into()),
        };
        if rows.is_empty() {
            return Ok(json!([]));
        }
        if self.is_copied && rows.iter().any(|row| row.is_given) {
            return Err("the copy has a node of the original".into());
        }
        self.kind.written(&rows).map_err(|fault| format!("the nodes that it gives {fault}"))
    }
}

fn rows_of(table: &Value) -> Option<Vec<Row>> {
    let table = table.as_array()?;
    let place = |link: &Value| link.as_u64().map(|at| at as usize).filter(|&at| at < table.len());
    let member = |links: &Value| match links {
        Value::Array(list) => list.iter().map(place).collect(),
        _ if *links == NONE => Some(Vec::new()),
        one => Some(vec![place(one)?]),
    };
    let row = |row: &Value| {
        let [is_given, value, links @ ..] = &row.as_array()?[..] else { return None };
        Some(Row {
            is_given: is_given.as_bool()?,
            value: value.clone(),
            links: links.iter().map(member).collect::<Option<_>>()?,
        })
    };
    table.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn returned(kind: NodeKind, written: &Value, is_given: bool) -> Result<Value, String> {
        let mut table = kind.table_of(written).unwrap();
        table.as_array_mut().unwrap().iter_mut().for_each(|row| row.as_array_mut().unwrap().insert(0, is_given.into()));
        Linked { kind, is_copied: true }.answer(json!({ TABLE: table }))
    }

    #[test]
    fn a_copy_is_written_as_it_was_given_and_the_original_is_no_copy() {
        for (kind, written) in [
            (NodeKind::Nary, json!([1, null, 2, 3, null, null, 4, 5, null, 6])),
            (NodeKind::Graph, json!([[2, 3], [1], [1]])),
            (NodeKind::Graph, json!([[]])),
            (NodeKind::Random, json!([[7, null], [7, 0], [9, 2]])),
        ] {
            assert_eq!(returned(kind, &written, false), Ok(written.clone()));
            assert_eq!(returned(kind, &written, true), Err("the copy has a node of the original".into()));
        }
    }

    #[test]
    fn a_level_ends_where_next_is_missing() {
        assert_eq!(returned(NodeKind::Next, &json!([1, 2, 3, null, 4]), false), Ok(json!([1, "#", 2, "#", 4, "#"])));
    }

    #[test]
    fn a_value_that_points_at_nothing_is_no_table() {
        assert_eq!(NodeKind::Graph.table_of(&json!([[2]])), None);
        assert_eq!(NodeKind::Random.table_of(&json!([[1, 1]])), None);
        assert_eq!(NodeKind::Nary.table_of(&json!([1, null, null, 2])), None);
    }
}
