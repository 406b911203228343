//! Strings that keep to one variable's alphabet or pattern.

use std::collections::HashSet;

use crate::input::model::Model;
use crate::input::model::brackets;
use crate::input::model::constraint::Constraint;
use crate::input::model::expr::VarId;
use crate::input::model::regex::Regex;
use crate::rng::Rng;

pub struct Spelling {
    /// In order, and never empty.
    pub alphabet: Vec<char>,
    pattern: Option<Regex>,
    may_repeat: bool,
    is_balanced: bool,
}

impl Spelling {
    pub fn new(model: &Model, var: VarId) -> Self {
        let mut alphabet = None::<Vec<char>>;
        let mut pattern = None;
        let mut may_repeat = true;
        let mut is_balanced = false;
        for constraint in &model.constraints {
            match constraint {
                Constraint::Chars(of, letters) if *of == var => {
                    alphabet
                        .get_or_insert_with(|| letters.clone())
                        .retain(|letter| letters.binary_search(letter).is_ok());
                }
                Constraint::Matches(of, first) if *of == var => pattern = pattern.or(Some(first)),
                Constraint::DistinctChars(of) if *of == var => may_repeat = false,
                Constraint::Balanced(of) if *of == var => is_balanced = true,
                _ => {}
            }
        }
        // White space would split a token.
        let fits_a_token = |letter: char| model.shape.layout.is_none() || !letter.is_whitespace();
        let is_allowed = |letter: char| {
            fits_a_token(letter) && alphabet.as_ref().is_none_or(|all| all.binary_search(&letter).is_ok())
        };
        let pattern = pattern.map(|pattern| pattern.using(&is_allowed));
        let mut alphabet = alphabet.unwrap_or_default();
        alphabet.retain(|letter| fits_a_token(*letter));
        if alphabet.is_empty() {
            alphabet = if is_balanced { vec!['(', ')'] } else { ('a'..='z').collect() };
        }
        Self { alphabet, pattern, may_repeat, is_balanced }
    }

    /// A string of that length: near to the wish if there is one, and else random.
    pub fn text(&self, rng: &mut Rng, wish: Option<&str>, length: usize) -> String {
        let text: String = match (&self.pattern, wish) {
            (Some(pattern), Some(wish)) if wish.chars().count() == length && pattern.matches(wish) => wish.into(),
            (Some(pattern), _) => pattern.sample(rng, length),
            (None, Some(wish)) => {
                let allowed =
                    |letter| if self.alphabet.binary_search(&letter).is_ok() { letter } else { self.alphabet[0] };
                wish.chars().map(allowed).chain(std::iter::repeat(self.alphabet[0])).take(length).collect()
            }
            (None, None) => (0..length).map(|_| self.alphabet[rng.below(self.alphabet.len())]).collect(),
        };
        if self.is_balanced {
            return brackets::balanced(&text);
        }
        if self.may_repeat { text } else { self.without_repeats(rng, &text) }
    }

    /// Each letter that has come before gives way to one that the text lacks.
    fn without_repeats(&self, rng: &mut Rng, text: &str) -> String {
        let mut spare: Vec<char> = self.alphabet.iter().copied().filter(|&letter| !text.contains(letter)).collect();
        rng.shuffle(&mut spare);
        let mut seen = HashSet::new();
        text.chars().filter_map(|letter| if seen.insert(letter) { Some(letter) } else { spare.pop() }).collect()
    }
}
