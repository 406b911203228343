//! Regular expressions that can also make a string of a wanted length.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::rng::Rng;

const UNBOUNDED: usize = 1 << 24;
/// A class with more characters than this is one like `[^a]`. Only its printable ASCII characters are used.
const LARGEST_CLASS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Regex {
    whole: regex_lite::Regex,
    root: Part,
}

impl PartialEq for Regex {
    fn eq(&self, other: &Self) -> bool {
        self.whole.as_str() == other.whole.as_str()
    }
}

#[derive(Clone, Debug)]
enum Part {
    OneOf(Vec<char>),
    Sequence(Vec<Part>),
    Either(Vec<Part>),
    Repeat(Box<Part>, usize, usize),
}

impl Regex {
    pub fn new(text: &str) -> Result<Self, String> {
        let broken = |error: &dyn std::fmt::Display| format!("this pattern is broken: {error}");
        regex_lite::Regex::new(text).map_err(|error| broken(&error))?;
        let whole = regex_lite::Regex::new(&format!("^(?:{text})$")).map_err(|error| broken(&error))?;
        let tree = regex_syntax::parse(&with_ascii_classes(text)).map_err(|error| broken(&error))?;
        Ok(Self { whole, root: Part::of(&tree)? })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.whole.is_match(text)
    }

    /// The least and the greatest length of a match, if there is a greatest.
    pub fn lengths(&self) -> (usize, Option<usize>) {
        let (least, most) = self.root.lengths();
        (least, Some(most).filter(|&most| most < UNBOUNDED))
    }

    /// The same, but it makes strings only of the letters that are `allowed`, wherever it has the choice.
    pub fn using(&self, allowed: &dyn Fn(char) -> bool) -> Self {
        let mut narrowed = self.clone();
        narrowed.root.keep(allowed);
        narrowed
    }

    /// Whether it lets any character stand somewhere, and so says nothing of an alphabet.
    pub fn takes_anything(&self) -> bool {
        self.root.widest() > 90
    }

    /// A match that is as near to `length` as is easily had.
    pub fn sample(&self, rng: &mut Rng, length: usize) -> String {
        let mut text = Vec::new();
        self.root.sample(rng, length, &mut text);
        text.into_iter().collect()
    }
}

/// The matcher's `\d`, `\w` and `\s` are those of ASCII, and the parser's would be those of Unicode.
fn with_ascii_classes(pattern: &str) -> String {
    let spelled_out = |escape: &regex_lite::Captures| match &escape[0] {
        r"\d" => "[0-9]".to_owned(),
        r"\D" => "[^0-9]".into(),
        r"\w" => "[[:word:]]".into(),
        r"\W" => "[^[:word:]]".into(),
        r"\s" => "[ ]".into(),
        r"\S" => "[^[:space:]]".into(),
        other => other.into(),
    };
    crate::text::pattern(r"\\.").replace_all(pattern, spelled_out).into_owned()
}

fn letters_of(class: &Class) -> Vec<char> {
    let ranges: Vec<_> = match class {
        Class::Unicode(class) => class.iter().map(|range| range.start()..=range.end()).collect(),
        Class::Bytes(class) => class.iter().map(|range| range.start().into()..=range.end().into()).collect(),
    };
    let letters: Vec<char> = ranges.into_iter().flatten().take(LARGEST_CLASS + 1).collect();
    if letters.len() > LARGEST_CLASS {
        letters.into_iter().filter(|letter| (' '..='~').contains(letter)).collect()
    } else {
        letters
    }
}

impl Part {
    fn of(tree: &Hir) -> Result<Self, String> {
        let all = |parts: &[Hir]| parts.iter().map(Self::of).collect::<Result<Vec<_>, _>>();
        Ok(match tree.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => Self::Sequence(Vec::new()),
            HirKind::Look(_) => {
                return Err("`\\b` and the like are not supported; write the characters themselves".into());
            }
            HirKind::Literal(bytes) => Self::Sequence(
                String::from_utf8_lossy(&bytes.0).chars().map(|letter| Self::OneOf(vec![letter])).collect(),
            ),
            HirKind::Class(class) => Self::OneOf(letters_of(class)),
            HirKind::Capture(group) => Self::of(&group.sub)?,
            HirKind::Concat(parts) => Self::Sequence(all(parts)?),
            HirKind::Alternation(parts) => Self::Either(all(parts)?),
            HirKind::Repetition(repeat) => {
                let most = repeat.max.map_or(UNBOUNDED, |most| most as usize);
                Self::Repeat(Self::of(&repeat.sub)?.into(), repeat.min as usize, most)
            }
        })
    }

    fn keep(&mut self, allowed: &dyn Fn(char) -> bool) {
        match self {
            Self::OneOf(letters) if letters.iter().copied().any(allowed) => letters.retain(|letter| allowed(*letter)),
            Self::OneOf(_) => {}
            Self::Sequence(parts) | Self::Either(parts) => parts.iter_mut().for_each(|part| part.keep(allowed)),
            Self::Repeat(part, ..) => part.keep(allowed),
        }
    }

    fn widest(&self) -> usize {
        match self {
            Self::OneOf(letters) => letters.len(),
            Self::Sequence(parts) | Self::Either(parts) => parts.iter().map(Self::widest).max().unwrap_or(0),
            Self::Repeat(part, ..) => part.widest(),
        }
    }

    fn lengths(&self) -> (usize, usize) {
        let (least, most) = match self {
            Self::OneOf(_) => (1, 1),
            Self::Sequence(parts) => {
                parts.iter().map(Self::lengths).fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1))
            }
            Self::Either(parts) => parts
                .iter()
                .map(Self::lengths)
                .fold((UNBOUNDED, 0), |ends, part| (ends.0.min(part.0), ends.1.max(part.1))),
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
    let end = out.len() + length;
    let lengths: Vec<_> = parts.iter().map(|part| part.lengths()).collect();
    let mut later_least: usize = lengths.iter().map(|(least, _)| least).sum();
    let mut later_most: usize = lengths.iter().map(|(_, most)| most).sum();
    for (part, (least, most)) in parts.iter().zip(lengths) {
        later_least -= least;
        later_most -= most;
        let left = end.saturating_sub(out.len());
        let shortest = left.saturating_sub(later_most).clamp(least, most);
        let longest = left.saturating_sub(later_least).clamp(least, most);
        let chosen = rng.between(shortest, longest);
        part.sample(rng, chosen, out);
    }
}
