//! Passes a solution's `ListNode`.

use crate::ListNode;
use crate::rj_driver::{Give, Json, Take};

impl Take for Option<Box<ListNode>> {
    fn take(json: &mut Json) -> Self {
        Vec::take(json).into_iter().rev().fold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }
}

impl Give for Option<Box<ListNode>> {
    fn give(&self, out: &mut String) {
        let nodes = std::iter::successors(self.as_ref(), |node| node.next.as_ref());
        nodes.map(|node| node.val).collect::<Vec<_>>().give(out);
    }
}
