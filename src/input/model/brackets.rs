//! Strings of brackets that all match.

const PAIRS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

fn closer(letter: char) -> Option<char> {
    PAIRS.iter().find(|(open, _)| *open == letter).map(|(_, close)| *close)
}

pub fn are_balanced(text: &str) -> bool {
    let mut awaited = Vec::new();
    for letter in text.chars() {
        match closer(letter) {
            Some(close) => awaited.push(close),
            None if awaited.pop() == Some(letter) => {}
            None => return false,
        }
    }
    awaited.is_empty()
}

/// A balanced string that follows `wish` wherever it can. It is as long, if that length is even.
pub fn balanced(wish: &str) -> String {
    let length = wish.chars().count();
    let mut awaited = Vec::new();
    let mut text = String::new();
    for (at, letter) in wish.chars().enumerate() {
        let has_room = awaited.len() + 2 <= length - at;
        let (open, close) =
            PAIRS.into_iter().find(|(open, close)| [*open, *close].contains(&letter)).unwrap_or(PAIRS[0]);
        if has_room && (letter == open || awaited.is_empty()) {
            text.push(open);
            awaited.push(close);
        } else {
            text.extend(awaited.pop());
        }
    }
    text
}
