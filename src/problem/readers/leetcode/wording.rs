//! What a statement's words say of how its answers are judged.

use serde_json::Value;

use crate::check::{AnyOrder, Doubt};
use crate::interface::{Answer, Linked, NodeKind};
use crate::page;
use crate::text::{self, pattern};

const FREE_ORDER: &str = concat!(
    r"\b(return|answer|output|result)[^.]{0,120}\bin (any|an arbitrary|arbitrary) order",
    r"|order [^.]{0,60}\b(return|answer|output|result)[^.]{0,60}(does not|doesn't) matter",
    r"|(answer|output|result)[^.]{0,40} order (does not|doesn't) matter|order of the elements (may|can) be changed|任意顺序"
);
/// Here the free order is that of the steps, and not that of the answer.
const FREE_STEPS: &str = r"\b(operations?|moves?|steps?|swaps?|applied|performed|done|processed|visited)\b[^.,]{0,30} in (any|an arbitrary|arbitrary) order";
const MAY_BE_FREE: &str = r"in (any|an arbitrary|arbitrary) order|order [^.]{0,100}(does not|doesn't) matter";
const ASKS_FOR_A_NODE: &str = concat!(
    r"\breturn (the|its) (\w+ ){0,2}(head|root)( node)?(\.| of | after )|\breturn[^.]{0,40} as a linked list",
    r"|\breturn the (\w+ ){0,2}(linked list|tree|bst|reversed list)(\.| after | sorted )"
);
const ASKS_FOR_ALL: &str = r"\b(return|find|generate)s? ((an?|the) (\w+ )?(array|list)( \w+)? (of|with|containing|that contains) )?(all|every)\b";
const ASKS_FOR_A_LIST: &str =
    r"\b(return|find) (an?|the) (2d )?(list|array) of|\b(return|find) the (\w+ )?(indices|elements|words)\b";
const FIXED_ORDER: &str = concat!(
    r"\b(return|find|output)[^.]*\b(sort|order|lexicograph|increasing|decreasing|ascending|descending|traversal|quer",
    r"|matrix|linked list|root)|in[- ]place|relative order|\b(answer|ans|result|res)\[\w\]( [^=]| = [^\[])"
);
const ROWS_ARE_SETS: &str = "subset|combination|triplet|quadruplet|anagram|group|duplicate file|integers in the lists";
const ROWS_ARE_SEQUENCES: &str = "permutation|subsequence|path|point|coordinate|partition|interval|queen|tree";
const HARNESS: &str = concat!(
    r"interactive problem|custom (judge|testing)|\bapi\b|\bthreads?\b|serializ|encode and decode|internally",
    r"|\bgiven [^.]{0,40}(helper function|(object|instance) (\S+ )?of (the )?class)",
    r"|not (be )?(given|passed) (to you|as a param|access)|(hidden|secret) (array|grid|function|formula|word)",
    r"|n-ary|\b(random|parent|additional child|a child) pointer|quad-tree|deep copy|(doubly|circular|polynomial)[ -]linked|nested list"
);
const NO_RESULT: &str = "not (need to )?return anything|not be returned by the function";
const CHANCE: &str = r"\brandom(ly|ized)?\b|equally likely";
/// What the task says of its `Node`, in English and in Chinese.
const NODE_KINDS: [(NodeKind, &str); 4] = [
    (NodeKind::Nary, r"\bn-ary tree|n ?叉树"),
    (NodeKind::Graph, r"\bneighbors\b.*\badjacency list|neighbors.*邻接"),
    (NodeKind::Random, r"linked list.*random pointer|链表.*随机指针"),
    (NodeKind::Next, r"next pointer to point to its next right|下一个右侧节点"),
];
const COPY: &str = "deep copy|深拷贝";
/// Even with such nodes, the site does more than pass one and read what comes back.
const MORE_THAN_NODES: &str = r"encod|deserializ|custom (judge|testing)|all the nodes of";

/// In lower case, and on one line.
pub struct Wording {
    /// The part before the examples.
    pub task: String,
    all: String,
}

fn says(text: &str, phrases: &str) -> bool {
    pattern(phrases).is_match(text)
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let all = text::list(text.to_lowercase().replace('*', "").split_whitespace(), " ");
        // The plug-in for VS Code puts this label above the task.
        let all = all.replace("testcase example:", "");
        let start = ["example 1", "example:", "input:", "示例"].iter().filter_map(|mark| all.find(mark)).min();
        Self { task: all[..start.unwrap_or(all.len())].into(), all }
    }

    /// Where a list that is the answer is to be left.
    pub fn place_of_answer(&self, takes_nodes: bool) -> Answer {
        let asks_for_result = says(&self.all, "return|返回");
        // Nodes that are moved in place may get a new head, which has to be returned.
        let needs_no_result = !asks_for_result && !takes_nodes && self.all.contains("in-place");
        if says(&self.all, NO_RESULT) || needs_no_result {
            Answer::InPlace
        } else if says(&self.all, "in[- ]place|原地") {
            Answer::MaybeInPlace
        } else if asks_for_result {
            Answer::Result
        } else {
            Answer::Unsaid
        }
    }

    pub fn linked(&self) -> Option<Linked> {
        let (kind, _) = NODE_KINDS.into_iter().find(|(_, words)| says(&self.task, words))?;
        let is_copied = says(&self.task, COPY);
        let is_plain =
            !says(&self.task, MORE_THAN_NODES) && (is_copied || matches!(kind, NodeKind::Nary | NodeKind::Next));
        is_plain.then_some(Linked { kind, is_copied })
    }

    pub fn asks_for_a_node(&self) -> bool {
        says(&self.task, ASKS_FOR_A_NODE)
    }

    fn frees_the_order(&self) -> bool {
        says(&pattern(FREE_STEPS).replace_all(&self.all, ""), FREE_ORDER)
    }

    pub fn any_order(&self, answers: &[&Value], is_prefix: bool, is_design: bool) -> AnyOrder {
        if is_design || !answers.iter().all(|answer| answer.is_array()) || !self.frees_the_order() {
            return AnyOrder(0);
        }
        let has_rows = answers.iter().any(|answer| answer[0].is_array());
        AnyOrder(if is_prefix || (has_rows && self.rows_are_sets()) { 2 } else { 1 })
    }

    fn rows_are_sets(&self) -> bool {
        says(&self.task, ROWS_ARE_SETS) && !says(&self.task, ROWS_ARE_SEQUENCES)
    }

    pub fn doubt(&self, is_prefix: bool, is_design: bool, is_linked: bool) -> Option<Doubt> {
        if is_prefix || is_linked {
            return None;
        }
        if says(&self.task, HARNESS) {
            return Some(Doubt::Harness);
        }
        if is_design && says(&self.task, CHANCE) {
            return Some(Doubt::Chance);
        }
        let on_answers = self.all.split(". ").filter(|sentence| !sentence.contains(" order"));
        if page::allows_several_answers(&text::list(on_answers, ". ")) {
            return Some(Doubt::SeveralAnswers);
        }
        self.order_in_doubt().map(Doubt::Order)
    }

    fn order_in_doubt(&self) -> Option<AnyOrder> {
        if self.frees_the_order() {
            // It says that some order is free, and may not say whether that inside a row is.
            return if says(&self.task, ROWS_ARE_SEQUENCES) { None } else { Some(AnyOrder(2)) };
        }
        // With no word on the order, the site may take any or only one.
        let may_be_free = [ASKS_FOR_ALL, ASKS_FOR_A_LIST, MAY_BE_FREE].iter().any(|phrases| says(&self.task, phrases));
        if !may_be_free || says(&self.task, FIXED_ORDER) {
            return None;
        }
        Some(AnyOrder(if self.rows_are_sets() { 2 } else { 1 }))
    }
}
