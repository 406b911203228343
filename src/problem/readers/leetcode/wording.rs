//! What a statement's words say of how its answers are judged.

use regex_lite::Regex;
use serde_json::Value;

use crate::check::{AnyOrder, Doubt};

/// In lower case, and on one line.
pub struct Wording {
    /// The part before the examples.
    pub task: String,
    all: String,
}

fn says(text: &str, words: &[&str], pattern: &str) -> bool {
    // Most statements have none of the words, and a pattern is slow to compile.
    words.iter().any(|word| text.contains(word)) && Regex::new(pattern).expect("a fixed pattern").is_match(text)
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let all = crate::text::list(text.to_lowercase().replace('*', "").split_whitespace(), " ");
        let start = ["example 1", "example:", "input:", "示例"].iter().filter_map(|mark| all.find(mark)).min();
        Self { task: all[..start.unwrap_or(all.len())].into(), all }
    }

    pub fn is_in_place(&self) -> bool {
        ["in-place", "in place", "not return anything", "原地"].iter().any(|phrase| self.all.contains(phrase))
    }

    fn frees_the_order(&self) -> bool {
        let pattern = concat!(
            r"(return|answer|output|result|list|array|returned)[^.]{0,120} in (any|an arbitrary|arbitrary) order",
            r"|order (of|in which)[^.]{0,100} (does not|doesn't) matter|order (does not|doesn't) matter",
            r"|order of the elements (may|can) be changed|任意顺序"
        );
        says(&self.all, &["order", "顺序"], pattern)
    }

    /// "Return all of them", with no word on their order, leaves that open.
    fn asks_for_a_set(&self) -> bool {
        let all = r"\b(return|find|generate|list|output)s? (\w+ ){0,5}?(all|every)\b";
        says(&self.task, &["all", "every"], all) && !self.fixes_the_order()
    }

    fn fixes_the_order(&self) -> bool {
        let pattern = r"\b(sort|sorted|order|ordered|ordering|lexicograph\w+|increasing|decreasing|ascending|descending|traversal|quer(y|ies)|(answer|ans|result|res)\[\w\]|matrix|grid|board|linked list|root)\b";
        let mut demand = self
            .task
            .split(". ")
            .filter(|sentence| ["return", "find", "output"].iter().any(|verb| sentence.contains(verb)));
        demand.any(|sentence| says(sentence, &[""], pattern))
    }

    pub fn any_order(&self, answers: &[&Value], is_prefix: bool, is_design: bool) -> AnyOrder {
        let is_list = answers.iter().all(|answer| answer.is_array());
        if is_design || !is_list || !(self.frees_the_order() || self.asks_for_a_set()) {
            return AnyOrder(0);
        }
        let rows_are_sets = [
            "subset",
            "combination",
            "triplet",
            "quadruplet",
            "anagram",
            "group",
            "duplicate file",
            "integers in the lists",
        ];
        let is_a_sequence = ["permutation", "path", "subsequence"].iter().any(|word| self.task.contains(word));
        let has_sets = rows_are_sets.iter().any(|word| self.task.contains(word)) && !is_a_sequence;
        let has_rows = answers.iter().any(|answer| answer[0].is_array());
        AnyOrder(if is_prefix || (has_rows && has_sets) { 2 } else { 1 })
    }

    pub fn doubt(&self, is_prefix: bool, is_design: bool) -> Option<Doubt> {
        let harness = concat!(
            r"interactive problem|custom (judge|testing)|\bapi\b|\bthreads?\b|serializ|encode and decode|to (decode|encode) ",
            r"|not (be )?(given|passed)( to you| as| access)|(hidden|secret) (array|grid|function|word)|internally"
        );
        let several = concat!(
            r"\b(return|output|print|pick|choose|give)s? (\w+ ){0,2}any(one)?\b( \w+)?",
            r"|\bany\b[^.]{0,80} (is|are|will be|would be|be|is considered) (accept|a valid answer)",
            r"|(also|another|other)\b[^.]{0,60}\b(accepted|acceptable|(valid|correct|possible|right) (answer|solution|output|result))",
            r"|(is|are|be) (also )?(accepted|acceptable)|(is|are) also (valid|correct)|(multiple|several|many) (\w+ )?(answers|solutions) (exist|are)|返回任|任何一|也是.{0,9}答案"
        );
        let words = ["any", "also", "other", "accept", "multiple", "任", "也是"];
        let without_order = self.all.replace("any order", "");
        let without_tolerance =
            crate::text::list(without_order.split(". ").filter(|sentence| !sentence.contains("10^-")), ". ");
        if !is_prefix
            && says(
                &self.task,
                &[
                    "interactive",
                    "custom",
                    "api",
                    "thread",
                    "serializ",
                    "code",
                    "not",
                    "hidden",
                    "secret",
                    "internally",
                ],
                harness,
            )
        {
            Some(Doubt::Harness)
        } else if says(&self.task, &["random", "shuffle"], r"\brandom(ly|ized)?\b|equally likely") && is_design {
            Some(Doubt::Chance)
        } else if !is_prefix && says(&without_tolerance, &words, several) {
            Some(Doubt::SeveralAnswers)
        } else {
            (self.frees_the_order() || !self.fixes_the_order() && self.task.contains(" all ")).then_some(Doubt::Order)
        }
    }
}
