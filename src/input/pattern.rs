//! Regular expressions that can also make a string of a wanted length.

use std::iter::Peekable;
use std::str::Chars;

use regex_lite::Regex;

use crate::rng::Rng;

const UNBOUNDED: usize = 1 << 24;

#[derive(Clone, Debug)]
pub struct Pattern {
    whole: Regex,
    root: Part,
}

#[derive(Clone, Debug)]
enum Part {
    OneOf(Vec<char>),
    Sequence(Vec<Part>),
    Either(Vec<Part>),
    Repeat(Box<Part>, usize, usize),
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        // This also refuses what is malformed or nests too deep, so the reading below can be trusting.
        let broken = |error| format!("this pattern is broken: {error}");
        Regex::new(text).map_err(broken)?;
        let whole = Regex::new(&format!("^(?:{text})$")).map_err(broken)?;
        let mut letters = text.chars();
        while letters.any(|letter| letter == '\\') {
            if let Some(other) =
                letters.next().filter(|letter| letter.is_alphanumeric() && !"dwsDWSt".contains(*letter))
            {
                return Err(format!("`\\{other}` is not supported in a pattern; write the characters themselves"));
            }
        }
        Ok(Self { whole, root: either(&mut text.chars().peekable()) })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.whole.is_match(text)
    }

    /// The least and the greatest length of a match, if there is a greatest.
    pub fn lengths(&self) -> (usize, Option<usize>) {
        let (least, most) = self.root.lengths();
        (least, Some(most).filter(|&most| most < UNBOUNDED))
    }

    /// A match that is as near to `length` as is easily had.
    pub fn sample(&self, rng: &mut Rng, length: usize) -> String {
        let mut text = Vec::new();
        self.root.sample(rng, length, &mut text);
        text.into_iter().collect()
    }
}

fn either(letters: &mut Peekable<Chars>) -> Part {
    let mut alternatives = vec![Vec::new()];
    while let Some(letter) = letters.next().filter(|&letter| letter != ')') {
        let part = match letter {
            '|' => {
                alternatives.push(Vec::new());
                continue;
            }
            '^' | '$' => continue,
            '(' => {
                if letters.next_if_eq(&'?').is_some() {
                    letters.next();
                }
                either(letters)
            }
            '[' => Part::OneOf(class(letters)),
            '.' => Part::OneOf(('a'..='z').collect()),
            '\\' => Part::OneOf(escaped(letters.next().unwrap_or('\\'))),
            _ => Part::OneOf(vec![letter]),
        };
        if let Some(parts) = alternatives.last_mut() {
            parts.push(repeated(part, letters));
        }
    }
    Part::Either(alternatives.into_iter().map(Part::Sequence).collect())
}

fn escaped(letter: char) -> Vec<char> {
    match letter {
        'd' => ('0'..='9').collect(),
        'w' => ('a'..='z').chain('A'..='Z').chain('0'..='9').collect(),
        's' => vec![' '],
        't' => vec!['\t'],
        'D' | 'W' | 'S' => ('!'..='~').filter(|own| !escaped(letter.to_ascii_lowercase()).contains(own)).collect(),
        other => vec![other],
    }
}

fn class(letters: &mut Peekable<Chars>) -> Vec<char> {
    let negated = letters.next_if_eq(&'^').is_some();
    let mut all: Vec<char> = Vec::new();
    while let Some(letter) = letters.next().filter(|&letter| letter != ']' || all.is_empty()) {
        match (letter, all.last().copied()) {
            ('\\', _) => all.extend(escaped(letters.next().unwrap_or('\\'))),
            ('-', Some(first)) if letters.peek() != Some(&']') => {
                all.extend((first..=letters.next().unwrap_or(first)).skip(1))
            }
            _ => all.push(letter),
        }
    }
    if negated { ('!'..='~').filter(|letter| !all.contains(letter)).collect() } else { all }
}

fn repeated(part: Part, letters: &mut Peekable<Chars>) -> Part {
    let (least, most) = match letters.next_if(|letter| "?*+{".contains(*letter)) {
        None => return part,
        Some('?') => (0, 1),
        Some('*') => (0, UNBOUNDED),
        Some('+') => (1, UNBOUNDED),
        Some(_) => {
            let counts: String = letters.take_while(|&letter| letter != '}').collect();
            let (least, most) = counts.split_once(',').unwrap_or((&counts, &counts));
            (least.trim().parse().unwrap_or(0), most.trim().parse().unwrap_or(UNBOUNDED))
        }
    };
    letters.next_if_eq(&'?');
    Part::Repeat(part.into(), least, most)
}

impl Part {
    fn lengths(&self) -> (usize, usize) {
        let (least, most) = match self {
            Self::OneOf(_) => (1, 1),
            Self::Sequence(parts) => {
                parts.iter().map(Self::lengths).fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
            }
            Self::Either(parts) => {
                parts.iter().map(Self::lengths).fold((UNBOUNDED, 0), |ends, own| (ends.0.min(own.0), ends.1.max(own.1)))
            }
            Self::Repeat(part, least, most) => {
                let (shortest, longest) = part.lengths();
                (shortest.saturating_mul(*least), longest.saturating_mul(*most))
            }
        };
        (least.min(UNBOUNDED), most.min(UNBOUNDED))
    }

    fn sample(&self, rng: &mut Rng, length: usize, out: &mut Vec<char>) {
        match self {
            Self::OneOf(letters) => out.extend(letters.get(rng.below(letters.len()))),
            Self::Sequence(parts) => share(rng, &parts.iter().collect::<Vec<_>>(), length, out),
            Self::Either(parts) => {
                let fits = |part: &&Self| (part.lengths().0..=part.lengths().1).contains(&length);
                let fitting: Vec<&Self> = parts.iter().filter(fits).collect();
                let other = &parts[rng.below(parts.len())];
                fitting.get(rng.below(fitting.len())).unwrap_or(&other).sample(rng, length, out);
            }
            Self::Repeat(part, least, most) => {
                let (shortest, longest) = part.lengths();
                let count = rng.between(length.div_ceil(longest.max(1)), length / shortest.max(1)).clamp(*least, *most);
                share(rng, &vec![&**part; count], length, out);
            }
        }
    }
}

/// Samples the parts in turn, each at a length that leaves the others a possible one.
fn share(rng: &mut Rng, parts: &[&Part], length: usize, out: &mut Vec<char>) {
    let (end, lengths) = (out.len() + length, parts.iter().map(|part| part.lengths()).collect::<Vec<_>>());
    let mut later = lengths.iter().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    for (part, (least, most)) in parts.iter().zip(lengths) {
        later = (later.0 - least, later.1 - most);
        let left = end.saturating_sub(out.len());
        let own = rng
            .between(left.saturating_sub(later.1).clamp(least, most), left.saturating_sub(later.0).clamp(least, most));
        part.sample(rng, own, out);
    }
}
