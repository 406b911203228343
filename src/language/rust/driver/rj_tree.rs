//! Passes a solution's `TreeNode`.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use crate::TreeNode;
use crate::rj_driver::{Give, Json, Take};

type Node = Rc<RefCell<TreeNode>>;

thread_local! {
    /// The tree that was read last. It must not hold its nodes, since a solution may unwrap them.
    static LAST: RefCell<Vec<std::rc::Weak<RefCell<TreeNode>>>> = RefCell::default();
}

impl Take for Option<Node> {
    fn take(json: &mut Json) -> Self {
        if !json.is_at_array() {
            let value = <Option<i32> as Take>::take(json)?;
            return LAST.with_borrow(|last| {
                last.iter().filter_map(|node| node.upgrade()).find(|node| node.borrow().val == value)
            });
        }
        let mut nodes: Vec<Node> = Vec::new();
        for (slot, value) in <Vec<Option<_>>>::take(json).into_iter().enumerate() {
            let Some(val) = value else { continue };
            let node = Rc::new(RefCell::new(TreeNode { val, left: None, right: None }));
            if let Some(slot) = slot.checked_sub(1) {
                let mut parent = nodes[slot / 2].borrow_mut();
                *(if slot % 2 == 0 { &mut parent.left } else { &mut parent.right }) = Some(node.clone());
            }
            nodes.push(node);
        }
        LAST.set(nodes.iter().map(Rc::downgrade).collect());
        nodes.into_iter().next()
    }
}

impl Give for Option<Node> {
    fn give(&self, out: &mut String) {
        let mut values = Vec::new();
        let mut seen = HashSet::new();
        let mut level = vec![self.clone()];
        let mut depth = 0;
        while !level.is_empty() {
            // Trees may share their branches, but no path is longer than the count of nodes.
            if depth > seen.len() {
                return "rj cycle".give(out);
            }
            values.extend(level.iter().map(|node| node.as_ref().map(|node| node.borrow().val)));
            seen.extend(level.iter().flatten().map(Rc::as_ptr));
            level = level
                .iter()
                .flatten()
                .flat_map(|node| [node.borrow().left.clone(), node.borrow().right.clone()])
                .collect();
            depth += 1;
        }
        values[..values.iter().rposition(Option::is_some).map_or(0, |last| last + 1)].give(out);
    }
}
