//! Marking the words of a sentence that name parts of the input: `a[i]`, `a_1, …, a_n`, "the length of s".

use super::meaning;
use super::phrase::{self, Word};
use super::scope::Scope;
use super::slots::with_matcher;
use crate::input::spec::{Function, Index, Term};
use crate::text::pattern;

/// The words of the sentence, where each name or phrase that stands for a part of the input is one word.
pub fn resolved(sentence: &str, scope: &Scope) -> Vec<Word> {
    // `(1 ≤ i ≤ n)` only says "each".
    let ranges = pattern(r"\( ?(?:[012] ?[≤≦] ?[ij] ?[≤≦] ?[\w +-]+,? ?)+\)");
    let sentence =
        if scope.is_stdin() && !scope.knows("i") { ranges.replace_all(sentence, " ") } else { sentence.into() };
    // Phrases may count on a full stop at the end.
    let mut words = phrase::words(&format!("{} .", sentence.trim_end_matches(['.', ' '])));
    let mut at = 0;
    while at < words.len() {
        if let Some((things, length)) = scope.thing_at(&words[at..]) {
            join(&mut words, at..at + length, things);
        }
        at += 1;
    }
    while join_series(&mut words, scope).is_some() {}
    for _ in 0..3 {
        if !join_phrases(&mut words, scope) {
            break;
        }
    }
    words
}

fn join(words: &mut Vec<Word>, range: std::ops::Range<usize>, things: Vec<Term>) {
    let first = words[range.start].clone();
    // A lone name may also be an ordinary word, as a parameter called `digits` is.
    let text = if range.len() == 1 { first.text.clone() } else { "name".into() };
    words.splice(range, [Word { things, text, ..first }]);
}

/// Returns whether there were any.
fn join_phrases(words: &mut Vec<Word>, scope: &Scope) -> bool {
    let mut has_joined = false;
    let mut at = 0;
    while at < words.len() {
        let matches = with_matcher(words, |matcher| matcher.matches("nouns", at));
        let found =
            matches.iter().find_map(|found| Some((found.end, meaning::terms(found.meaning, &found.slots, scope)?)));
        match found.filter(|(end, _)| *end > at + 1 || words[at].things.is_empty()) {
            Some((end, things)) => {
                join(words, at..end, things);
                has_joined = true;
            }
            None => at += 1,
        }
    }
    has_joined
}

/// `a_1, a_2, …, a_n` is each element, `a_1 + … + a_n` their sum, and `a_1 < … < a_n` their order.
fn join_series(words: &mut Vec<Word>, scope: &Scope) -> Option<()> {
    let is_element = |word: &Word| word.things.len() == 1 && !word.things[0].indices().is_empty();
    let is_sign = |word: &Word| word.token.is_relation() || word.token.is_one_of(&[",", "+", "…", "."]);
    for dots in (0..words.len()).filter(|&at| words[at].text == "…") {
        let Some(near) = words[..dots].iter().rev().find(|word| !is_sign(word)).filter(|word| is_element(word)) else {
            continue;
        };
        let name = near.things[0].subject();
        let is_member = |word: &Word| is_element(word) && word.things[0].subject() == name;
        let is_inside = |at: &usize| is_member(&words[*at]) || is_sign(&words[*at]);
        let start = (0..dots).rev().take_while(is_inside).filter(|&at| is_member(&words[at])).last()?;
        let last = (dots..words.len()).take_while(is_inside).filter(|&at| is_member(&words[at])).last().unwrap_or(dots);
        let array = Term::name(name?);
        let each = if scope.depth(&near.things[0]) < 0 { scope.leaf(&array).each() } else { scope.leaf(&array) };
        let sign = words[start + 1].clone();
        if sign.token.is_relation() {
            let next = array.at(Index::Every { letter: 'i', offset: 1 });
            let [first, second] = [each, next].map(|term| Word { things: vec![term], ..words[start].clone() });
            words.splice(start..=last, [first, sign, second]);
        } else {
            join(words, start..last + 1, vec![if sign.text == "+" { Function::Sum.of(array) } else { each }]);
        }
        return Some(());
    }
    None
}
