//! Cuts a sentence into numbers, names, signs and known words.

use super::words::{ENDINGS, ENGLISH, KOREAN, Kind};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

/// Longer sentences are not read, which keeps the work linear.
pub const LONGEST: usize = 900;

const COMPARISONS: [(&str, &str); 6] =
    [("<=", "<= ≤ ≦ ⩽ =<"), (">=", ">= ≥ ≧ ⩾"), ("!=", "!= ≠"), ("==", "== ="), ("<", "< ＜"), (">", "> ＞")];

pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// `names` come before the words, since a column may be called anything.
pub fn tokens<'a>(text: &'a str, names: &[&str]) -> Vec<Token<'a>> {
    let english = !text.contains(is_hangul);
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    while let Some(c) = text[at..].chars().next() {
        if c.is_whitespace() {
            at += c.len_utf8();
            continue;
        }
        let rest = &text[at..];
        let attached = tokens.last().is_some_and(|last| last.kind == Kind::Name || !last.text.ends_with(is_hangul));
        let pieces = match name(rest, names) {
            Some(length) => vec![(Kind::Name, length)],
            None if is_hangul(c) => korean(rest, attached, 6).unwrap_or_else(|| unknown(rest)),
            None => vec![other(rest, c, english)],
        };
        for (kind, length) in pieces {
            tokens.push(piece(kind, &text[at..at + length], at, names));
            at += length;
        }
    }
    tokens
}

fn piece<'a>(kind: Kind, text: &'a str, start: usize, names: &[&str]) -> Token<'a> {
    let mut inner = text.chars();
    inner.next();
    inner.next_back();
    match kind {
        Kind::Quote if inner.as_str().len() > 2 && names.contains(&inner.as_str()) && text.contains('_') => {
            Token { kind: Kind::Name, text: inner.as_str(), start }
        }
        Kind::Quote => Token { kind, text: inner.as_str(), start },
        _ => Token { kind, text, start },
    }
}

fn name(rest: &str, names: &[&str]) -> Option<usize> {
    let ends = |name: &str, after: &str| match name.ends_with(is_hangul) {
        true => !after.starts_with(is_hangul) || !matches(after, ENDINGS).is_empty(),
        false => !after.starts_with(in_name),
    };
    let fits = |name: &&&str| !name.is_empty() && rest.strip_prefix(**name).is_some_and(|after| ends(name, after));
    names.iter().filter(fits).map(|name| name.len()).max()
}

/// The entries that `rest` starts with, longest first.
fn matches(rest: &str, table: &[(Kind, &str)]) -> Vec<(Kind, usize)> {
    let length = |word: &str| {
        word.split(' ').try_fold(0, |at, part| {
            let at = at + usize::from(at > 0 && rest[at..].starts_with(' '));
            rest.get(at..at + part.len()).filter(|found| found.eq_ignore_ascii_case(part)).map(|_| at + part.len())
        })
    };
    let first = rest.chars().next().unwrap_or(' ').to_ascii_lowercase();
    let words = table.iter().filter(|(_, words)| words.contains(first));
    let words = words.flat_map(|(kind, words)| words.split('|').map(move |word| (*kind, word)));
    let mut found: Vec<_> = words.filter_map(|(kind, word)| Some((kind, length(word)?))).collect();
    found.sort_by_key(|(_, length)| std::cmp::Reverse(*length));
    found
}

/// A word counts only if all of it is known: a syllable alone says nothing.
fn korean(rest: &str, attached: bool, most: usize) -> Option<Vec<(Kind, usize)>> {
    if !rest.starts_with(is_hangul) {
        return Some(Vec::new());
    }
    let mut found = if attached { matches(rest, ENDINGS) } else { Vec::new() };
    found.extend(matches(rest, KOREAN));
    found.sort_by_key(|(_, length)| std::cmp::Reverse(*length));
    let most = most.checked_sub(1)?;
    found.into_iter().find_map(|first| Some([vec![first], korean(&rest[first.1..], true, most)?].concat()))
}

fn unknown(rest: &str) -> Vec<(Kind, usize)> {
    let word = &rest[..rest.find(|c| !is_hangul(c)).unwrap_or(rest.len())];
    let ending = |at: usize| matches(&word[at..], ENDINGS).into_iter().find(|(_, length)| at + length == word.len());
    // A stem keeps its warning, whatever follows it.
    let stem = matches(word, KOREAN).into_iter().map(|(kind, _)| kind);
    let mut warnings = stem.filter(|kind| matches!(kind, Kind::Not | Kind::Veto | Kind::Promise | Kind::Result));
    let kind = warnings.next().unwrap_or(Kind::Unknown);
    match word.char_indices().skip(1).find_map(|(at, _)| Some((at, ending(at)?))) {
        Some((at, ending)) => vec![(kind, at), ending],
        None => vec![(kind, word.len())],
    }
}

fn other(rest: &str, c: char, english: bool) -> (Kind, usize) {
    let digits = pattern!(r"^(?:\d{1,3}(?:[,']\d{3})+\b|\d+)(?:\.\d+)?(?:e\d{1,2}\b)?(?: ?억|만 ?이[하상])?");
    if let Some(number) = digits.find(rest).filter(|_| c.is_ascii_digit()) {
        if rest[number.end()..].starts_with("차원") {
            return (Kind::Filler, number.end() + "차원".len());
        }
        return (Kind::Number, number.as_str().trim_end_matches(['이', '하', '상', ' ']).len());
    }
    if in_name(c) {
        let length = rest.find(|c| !in_name(c)).unwrap_or(rest.len());
        let word = matches(rest, ENGLISH).into_iter().find(|(_, length)| !rest[*length..].starts_with(in_name));
        return match word.filter(|(_, length)| english && (*length > 1 || rest.starts_with("a "))) {
            _ if rest[..length].eq_ignore_ascii_case("return") => (Kind::Result, length),
            _ if ["true", "false", "string", "int"].contains(&&rest[..length]) && !english => (Kind::Filler, length),
            Some(word) => word,
            None => (Kind::Name, length),
        };
    }
    if let Some(end) = quoted(rest, c) {
        return (Kind::Quote, end);
    }
    let mut signs = COMPARISONS.iter().flat_map(|(formal, signs)| signs.split_whitespace().map(|sign| (*formal, sign)));
    match signs.find(|(_, sign)| rest.starts_with(sign)) {
        Some((formal, sign)) => (Kind::Compare(formal), sign.len()),
        None if rest.starts_with(".length") => (Kind::Length, 7 + 2 * usize::from(rest[7..].starts_with("()"))),
        None if c == '∈' => (Kind::OneOf, c.len_utf8()),
        None if c == ':' => (Kind::Topic, 1),
        None if "~∼～".contains(c) => (Kind::From, c.len_utf8()),
        None => (Kind::Sign, c.len_utf8()),
    }
}

fn quoted(rest: &str, open: char) -> Option<usize> {
    let closers = ["\"“”", "'‘’`"].into_iter().find(|marks| marks.contains(open))?;
    let (at, close) = rest.char_indices().skip(1).find(|(_, c)| closers.contains(*c))?;
    Some(at + close.len_utf8())
}

/// A number as the formal language writes it.
pub fn number(text: &str) -> String {
    let digits: String = text.chars().filter(|c| !",' 만억".contains(*c)).collect();
    let zeros = if text.ends_with('억') { 8 } else { 4 * usize::from(text.ends_with('만')) };
    match digits.split_once('e') {
        Some((factor, power)) => format!("({factor} * 10^{power})"),
        None if zeros > 0 && digits.contains('.') => format!("({digits} * 10^{zeros})"),
        None => digits + &"0".repeat(zeros),
    }
}
