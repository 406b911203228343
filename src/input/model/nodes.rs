//! A binary tree, held as its nodes from left to right, each with a depth.
//!
//! The shallowest node of a stretch is its root. So any depths make a tree, which no edit can
//! break, and a search tree is merely a sorted one.

use serde_json::Value;

use crate::rng::Rng;

type Children = Vec<[Option<usize>; 2]>;

/// The values of a tree in level order, from left to right and with their depths. None if one has no parent.
pub fn read(items: &[Value]) -> Option<Vec<(&Value, i128)>> {
    let mut nodes = Vec::<(&Value, i128)>::new();
    let mut children = Children::new();
    for (at, item) in items.iter().enumerate().filter(|(_, item)| !item.is_null()) {
        let mut depth = 0;
        if let Some(slot) = at.checked_sub(1) {
            children.get_mut(slot / 2)?[slot % 2] = Some(nodes.len());
            depth = nodes[slot / 2].1 + 1;
        }
        nodes.push((item, depth));
        children.push([None; 2]);
    }
    let mut ordered = Vec::new();
    let mut waiting = Vec::new();
    let mut next = (!nodes.is_empty()).then_some(0);
    loop {
        waiting.extend(std::iter::successors(next, |&node| children[node][0]));
        let Some(node) = waiting.pop() else { return Some(ordered) };
        ordered.push(nodes[node]);
        next = children[node][1];
    }
}

/// The root, and the children of each node.
fn links(depths: &[i128]) -> (Option<usize>, Children) {
    let mut children = vec![[None; 2]; depths.len()];
    let mut spine = Vec::<usize>::new();
    for (node, depth) in depths.iter().enumerate() {
        while let Some(deeper) = spine.pop_if(|above| depths[*above] > *depth) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = spine.last() {
            children[parent][1] = Some(node);
        }
        spine.push(node);
    }
    (spine.first().copied(), children)
}

/// Each node's position from the left, in level order and without trailing gaps.
pub fn level_order(depths: &[i128]) -> Vec<Option<usize>> {
    let (root, children) = links(depths);
    let mut order = vec![root];
    let mut next = 0;
    while let Some(&slot) = order.get(next) {
        order.extend(slot.into_iter().flat_map(|node| children[node]));
        next += 1;
    }
    while order.pop_if(|slot| slot.is_none()).is_some() {}
    order
}

/// The depths that `read` would give for the same tree.
pub fn true_depths(depths: &[i128]) -> Vec<i128> {
    let ((root, children), mut numbers) = (links(depths), vec![0; depths.len()]);
    let mut waiting = Vec::from_iter(root);
    while let Some(node) = waiting.pop() {
        for child in children[node].into_iter().flatten() {
            numbers[child] = numbers[node] + 1;
            waiting.push(child);
        }
    }
    numbers
}

/// `on_left(count, depth)` is how many of a subtree's nodes lie to the left of its root.
fn grown(count: usize, mut on_left: impl FnMut(usize, i128) -> usize) -> Vec<i128> {
    let mut depths = vec![0; count];
    let mut waiting = vec![(0..count, 0)];
    while let Some((part, depth)) = waiting.pop() {
        if !part.is_empty() {
            let root = part.start + on_left(part.len(), depth).min(part.len() - 1);
            depths[root] = depth;
            waiting.extend([(part.start..root, depth + 1), (root + 1..part.end, depth + 1)]);
        }
    }
    depths
}

/// Every level is filled before the next, from the left.
pub fn complete(count: usize) -> Vec<i128> {
    grown(count, |count, _| {
        let half = (1 << count.ilog2()) / 2;
        if count == 1 { 0 } else { (2 * half - 1).min(count - half) }
    })
}

/// A chain to either side, a zigzag, a winding chain, a comb, a fork of two chains, a complete tree or a random one.
pub fn depths(rng: &mut Rng, count: usize, is_plain: bool) -> Vec<i128> {
    let family = if is_plain { usize::MAX } else { rng.below(14) };
    if family < 2 {
        return complete(count);
    }
    grown(count, |count, depth| match family {
        2 => 0,
        3 => count,
        4 => count * (depth % 2) as usize,
        5 => count * rng.below(2),
        6 => 1,
        7 if depth == 0 => count / 2,
        7 => count * rng.below(2),
        _ => rng.below(count),
    })
}
