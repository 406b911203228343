//! What can stand in a phrase's slots: things, formulas, new names, values and lists of choices.

use super::choices;
use super::phrase::{Matcher, Slots, Word};
use crate::input::spec::{self, Function, Term, Token};

const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const KOREAN_NUMBERS: [&str; 10] = ["한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"];
const LONGEST_FORMULA: usize = 40;

/// Runs `work` with a matcher for these words.
pub fn with_matcher<T>(words: &[Word], work: impl FnOnce(&Matcher) -> T) -> T {
    work(&Matcher { words, fill: &|slot, at| fill(words, slot, at) })
}

fn fill(words: &[Word], slot: char, at: usize) -> Vec<(usize, Slots)> {
    let Some(word) = words.get(at) else { return Vec::new() };
    let found = match slot {
        'X' => lists(words, at),
        'Y' | 'Z' if !word.things.is_empty() => vec![(at + 1, word.things.clone())],
        'A' | 'B' | 'C' => formula(words, at).into_iter().collect(),
        'V' | 'W' => new_name(word).map(|name| (at + 1, vec![name])).into_iter().collect(),
        'Q' => literal(words, at).map(|(end, value)| (end, vec![value])).into_iter().collect(),
        'L' => {
            return with_matcher(words, |matcher| choices::at(matcher, at, &|at| literal(words, at)))
                .into_iter()
                .collect();
        }
        _ => Vec::new(),
    };
    found.into_iter().map(|(end, terms)| (end, vec![(slot, terms)])).collect()
}

/// One thing, or several with commas or "and" between them. The longest list is last.
pub fn lists(words: &[Word], start: usize) -> Vec<(usize, Vec<Term>)> {
    let mut all = Vec::new();
    let mut terms = Vec::new();
    let mut at = start;
    while let Some(word) = words.get(at).filter(|word| !word.things.is_empty()) {
        terms.extend(word.things.iter().cloned());
        all.push((at + 1, terms.clone()));
        let Some(mut next) = with_matcher(words, |matcher| matcher.skip("and", at + 1)) else { break };
        // "The sum of n and the sum of q" is a list, and "n and the array a" seldom is.
        if let [article, thing, ..] = &words[next..]
            && article.text == "the"
            && function_of(word).is_some()
            && function_of(word) == function_of(thing)
        {
            next += 1;
        }
        // What is compared or computed with starts a clause of its own.
        if words.get(next + 1).is_some_and(|after| after.token.is_relation() || after.token.is_operator()) {
            break;
        }
        at = next;
    }
    all
}

fn function_of(word: &Word) -> Option<Function> {
    if let Some(Term::Call(function, _)) = word.things.first() { Some(*function) } else { None }
}

fn new_name(word: &Word) -> Option<Term> {
    let name = word.token.word().filter(|name| word.things.is_empty() && name.is_ascii())?;
    let is_english = ["a", "i", "j", "an", "as", "at", "by", "in", "is", "of", "on", "or", "to"].contains(&name);
    (name.len() <= 2 && !is_english).then(|| Term::name(name))
}

fn is_listed(words: &[Word], at: usize) -> bool {
    let joins =
        |at: usize| words.get(at).is_some_and(|word| [",", "and", "or", "과", "와", "또"].contains(&&*word.text));
    let is_letter = |at: usize| words.get(at).is_some_and(|word| word.text.len() == 1 && word.token.word().is_some());
    let is_first = joins(at + 1) && (is_letter(at + 2) || is_letter(at + 3));
    is_first || (at > 1 && joins(at - 1) && (is_letter(at - 2) || (at > 2 && is_letter(at - 3))))
}

fn literal(words: &[Word], at: usize) -> Option<(usize, Term)> {
    let number = |at: usize| match words.get(at)?.token {
        Token::Number { value, is_decimal } => Some(Term::signed(value, is_decimal)),
        _ => None,
    };
    match &words.get(at)?.token {
        Token::Text(text) => Some((at + 1, Term::Text(text.clone()))),
        // Copied text does not mark the letters that it lists.
        Token::Name(name) if name.len() == 1 && words[at].things.is_empty() && is_listed(words, at) => {
            Some((at + 1, Term::Text(name.clone())))
        }
        Token::Other(sign @ ('#' | '?' | '@')) => Some((at + 1, Term::Text(sign.to_string()))),
        Token::Mark("-") => Some((at + 2, number(at + 1)?.negated())),
        _ => Some((at + 1, number(at)?)),
    }
}

/// Whether the word can be part of a formula. `open` is the number of brackets that are open before it.
pub fn is_mathematical(words: &[Word], at: usize, open: usize) -> bool {
    let word = &words[at];
    let next = words.get(at + 1);
    match &word.token {
        // `2 n` is a product, and "100 calls" is none.
        Token::Name(name) if name.len() > 3 && at > 0 && matches!(words[at - 1].token, Token::Number { .. }) => false,
        _ if !word.things.is_empty() => true,
        Token::Name(name) if Function::named(name).is_some() => next.is_some_and(|next| next.text == "("),
        Token::Name(name) => name == "i" || name == "j",
        Token::Number { .. } => true,
        // In `100,000 (10^5)` the same number is given again.
        Token::Mark("(") => {
            let is_number = |word: &Word| matches!(word.token, Token::Number { .. });
            !(at > 0 && is_number(&words[at - 1]) && next.is_some_and(|next| is_number(next) || next.text == "=="))
        }
        Token::Mark(")" | "}" | ",") => open > 0,
        token => token.is_operator() || token.is_one_of(&["{", "|"]),
    }
}

/// How a word changes the number of open brackets.
pub fn open_after(word: &Word, open: usize) -> usize {
    (open + usize::from(word.token.is_one_of(&["(", "{"])))
        .saturating_sub(usize::from(word.token.is_one_of(&[")", "}"])))
}

/// The longest formula that starts here, once for each thing that its names stand for.
fn formula(words: &[Word], start: usize) -> Option<(usize, Vec<Term>)> {
    let text = &*words[start].text;
    let spelled = NUMBER_WORDS.iter().position(|word| *word == text);
    if let Some(number) = spelled {
        return Some((start + 1, vec![Term::whole(number as i128)]));
    }
    let syllables: String = words[start..].iter().take(2).map(|word| &*word.text).collect();
    if let Some(at) = KOREAN_NUMBERS
        .iter()
        .position(|word| syllables.starts_with(word))
        .filter(|_| start == 0 || words[start].follows_space)
    {
        return Some((start + KOREAN_NUMBERS[at].chars().count(), vec![Term::whole(at as i128 + 1)]));
    }
    if start > 0 && words[start - 1].token.is_operator() {
        return None;
    }
    let mut open = 0;
    let mut ends = Vec::new();
    for at in start..words.len().min(start + LONGEST_FORMULA) {
        if !is_mathematical(&words[start..], at - start, open) {
            break;
        }
        open = open_after(&words[at], open);
        if open == 0 && !words.get(at + 1).is_some_and(|next| next.token.is_operator()) {
            ends.push(at + 1);
        }
    }
    ends.into_iter().rev().find_map(|end| {
        let terms: Result<Vec<Term>, _> =
            instances(&words[start..end])?.iter().map(|tokens| spec::formula_in(tokens)).collect();
        Some((end, terms.ok()?))
    })
}

/// The tokens, once for each thing that the words stand for. Words that stand for several go side by side.
pub fn instances(words: &[Word]) -> Option<Vec<Vec<Token>>> {
    let count = words.iter().map(|word| word.things.len()).max()?.max(1);
    let token = |word: &Word, at: usize| match &word.things[..] {
        [] => Some(word.token.clone()),
        [only] => Some(Token::Term(only.clone())),
        several => (several.len() == count).then(|| Token::Term(several[at].clone())),
    };
    (0..count).map(|at| words.iter().map(|word| token(word, at)).collect()).collect()
}
