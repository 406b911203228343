//! Drawing a binary tree.

use serde_json::Value;

/// A wider drawing would wrap in a terminal, and be no help.
const WIDEST: usize = 76;

struct Node {
    label: String,
    children: [Option<usize>; 2],
    depth: usize,
    /// The column of its label's start.
    column: usize,
}

fn nodes(values: &[Value]) -> Option<Vec<Node>> {
    let mut nodes: Vec<Node> = Vec::new();
    for (slot, value) in values.iter().enumerate().filter(|(_, value)| !value.is_null()) {
        let index = nodes.len();
        let mut depth = 0;
        if let Some(slot) = slot.checked_sub(1) {
            let parent = nodes.get_mut(slot / 2)?;
            (parent.children[slot % 2], depth) = (Some(index), parent.depth + 1);
        }
        nodes.push(Node { label: value.as_number()?.to_string(), children: [None; 2], depth, column: 0 });
    }
    Some(nodes)
}

/// Gives each node columns of its own, from left to right.
fn place(nodes: &mut [Node], at: Option<usize>, next: &mut usize) {
    let Some(at) = at else { return };
    place(nodes, nodes[at].children[0], next);
    nodes[at].column = *next;
    *next += nodes[at].label.len() + 1;
    place(nodes, nodes[at].children[1], next);
}

/// Under its name, unless it is empty, too wide, or no tree in level order.
pub fn drawn_tree(name: &str, value: &Value) -> Option<String> {
    let mut nodes = nodes(value.as_array().filter(|values| values.len() <= WIDEST)?)?;
    let mut width = 0;
    let height = nodes.last()?.depth + 1;
    place(&mut nodes, Some(0), &mut width);
    let mut rows = vec![vec![' '; width]; height];
    for node in &nodes {
        let row = &mut rows[node.depth];
        let start = node.column;
        let end = node.column + node.label.len();
        let middle = |side: usize| node.children[side].map(|child| nodes[child].column + nodes[child].label.len() / 2);
        if let Some(left) = middle(0) {
            row[left..start].fill('─');
            row[left] = '┌';
        }
        if let Some(right) = middle(1) {
            row[end..right].fill('─');
            row[right] = '┐';
        }
        row.splice(start..end, node.label.chars());
    }
    let lines: String = rows.iter().map(|row| format!("  {}\n", String::from_iter(row).trim_end())).collect();
    (width <= WIDEST).then(|| format!("{name}:\n{lines}"))
}
