//! Names with their subscripts, and series of them such as `a_1, a_2, …, a_n`.

use super::outline::Field;
use crate::describe::prose::Word;
use crate::input::spec::{self, Token};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub stem: String,
    /// As they are written, without spaces.
    pub subscripts: Vec<String>,
    /// The position of the word after it.
    pub end: usize,
}

pub fn spelled(word: &Word) -> &str {
    word.token.word().unwrap_or(&word.text)
}

/// `a`, `a_i`, `a_{i,j}`, `a[i]` and `a1`.
pub fn name_at(words: &[Word], at: usize) -> Option<Name> {
    let written = words.get(at)?.token.word().filter(|word| word.is_ascii())?;
    let (stem, subscript) = match written.split_once('_') {
        Some(parts) => parts,
        None if written.len() == 2 && written.ends_with(|last: char| last.is_ascii_digit()) => written.split_at(1),
        None => (written, ""),
    };
    let mut name = Name { stem: stem.into(), subscripts: Vec::new(), end: at + 1 };
    name.subscripts.extend(Some(subscript.to_owned()).filter(|subscript| !subscript.is_empty()));
    while let Some(open) =
        words.get(name.end).filter(|next| next.text == "{" || (next.text == "[" && !next.follows_space))
    {
        let mut depth = 0;
        let length = words[name.end..].iter().take(30).position(|word| {
            depth += i32::from(word.token.is_one_of(&["{", "["])) - i32::from(word.token.is_one_of(&["}", "]"]));
            depth == 0
        });
        let Some(length) = length.filter(|_| open.text == "[" || written.ends_with('_')) else { break };
        let inside = text::list(words[name.end + 1..name.end + length].iter().map(spelled), "");
        name.subscripts.extend(inside.split(',').map(String::from));
        name.end += length + 1;
    }
    Some(name).filter(|name| !name.stem.is_empty())
}

pub fn is_dots(word: &Word) -> bool {
    word.token.is_one_of(&["…", "."]) || matches!(word.token, Token::Other(':' | '⋮' | '・' | '︙'))
}

impl Name {
    /// The name of a variable that stands alone: `x_1` keeps its number, and `x_i` loses its letter.
    pub fn single(&self) -> String {
        let numbers: Vec<&String> = self.subscripts.iter().filter(|part| part.parse::<u32>().is_ok()).collect();
        match &self.subscripts[..] {
            [word] if word.len() > 2 || !word.starts_with(['i', 'j']) => format!("{}_{word}", self.stem),
            _ if numbers.is_empty() => self.stem.clone(),
            _ => format!("{}_{}", self.stem, text::list(numbers, "")),
        }
    }

    /// With `11` taken as two subscripts, where the other name has two or is written alike.
    fn beside(&self, other: &Self) -> Vec<String> {
        let is_pair = |name: &Self| matches!(&name.subscripts[..], [only] if only.len() == 2 && only.chars().all(char::is_alphanumeric));
        let starts_a_matrix = |name: &Self| is_pair(name) && name.subscripts[0].ends_with(['0', '1']);
        if is_pair(self) && (other.subscripts.len() == 2 || starts_a_matrix(self) || starts_a_matrix(other)) {
            return self.subscripts[0].chars().map(String::from).collect();
        }
        self.subscripts.clone()
    }

    /// How far its subscript is from 1, among those in which it differs from `last`.
    pub fn offset_in(&self, last: &Self) -> i128 {
        let pairs = self.beside(last).into_iter().zip(last.beside(self));
        pairs
            .filter(|(from, to)| from != to)
            .find_map(|(from, _)| from.parse::<i128>().ok())
            .map_or(0, |first| first - 1)
    }

    /// How many there are from this one to `last`, by the first or else the last subscript in which they differ.
    pub fn count_to(&self, last: &Self, by_first: bool) -> Option<String> {
        let pairs = self.beside(last).into_iter().zip(last.beside(self));
        let differing: Vec<(String, String)> = pairs.filter(|(from, to)| from != to).collect();
        let (from, to) = if by_first { differing.first()? } else { differing.last()? };
        // A count such as `k_i` has one value in each row, and needs no subscript.
        let to = text::pattern(r"_(\{[^{}]*\}|[ij1-9])").replace_all(to, "").replace('{', "(").replace('}', ")");
        let to = text::pattern(r"^([A-Z])([A-Z])$").replace(&to, "$1*$2");
        let count = match (from.parse::<i128>().ok()?, to.strip_suffix("-1")) {
            (0, Some(count)) => spec::term(count).ok()?,
            (from, _) => spec::term(&to).ok()?.plus(1 - from),
        };
        Some(count.to_string().replace(' ', ""))
    }
}

/// The series that starts with this name, and where it ends.
pub fn series(words: &[Word], first: &Name) -> Option<(Field, usize)> {
    let mut at = first.end;
    let mut has_dots = false;
    let mut last = None;
    let mut is_joined = true;
    while let Some(word) = words.get(at) {
        if let Some(name) = name_at(words, at).filter(|name| name.stem == first.stem && !name.subscripts.is_empty()) {
            is_joined &= has_dots || !word.follows_space;
            at = name.end;
            if has_dots {
                last = Some(name);
            }
        } else if word.token.is_one_of(&["…", ".", "*"]) && last.is_none() {
            has_dots = true;
            is_joined &= !word.follows_space || at > first.end;
            at += 1;
        } else if word.text == "," || word.token.is_relation() {
            is_joined = false;
            at += 1;
        } else {
            break;
        }
    }
    let last = last?;
    let count = Some(first.count_to(&last, false)?);
    Some((Field { count, is_joined, offset: first.offset_in(&last), ..Field::named(&first.stem) }, last.end))
}
