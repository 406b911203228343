//! The one tokenizer, for rules and for the sentences of a statement. It knows the ways to spell signs and numbers.

use super::rule::{SCALE, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Multiplied by `SCALE` if it was written as a decimal.
    Number {
        value: i128,
        is_decimal: bool,
    },
    Name(String),
    Text(String),
    Mark(&'static str),
    /// A part that has been read already. No text gives one.
    Term(Term),
    /// A character that has no meaning in a rule.
    Other(char),
    /// Why this part cannot be read.
    Broken(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rule,
    /// An apostrophe is no quote. Each syllable of Korean is a token, since its endings attach to any word.
    Prose,
}

/// Each mark with its spellings. Longer ones come first.
const MARKS: [(&str, &[&str]); 22] = [
    ("<=", &["<=", "≤", "≦", "⩽", "\\leqq", "\\leq", "\\le"]),
    (">=", &[">=", "≥", "≧", "⩾", "\\geqq", "\\geq", "\\ge"]),
    ("!=", &["!=", "≠", "\\neq", "\\ne"]),
    ("==", &["==", "="]),
    ("<", &["<", "＜", "\\lt"]),
    (">", &[">", "＞", "\\gt"]),
    ("^", &["^", "**"]),
    ("*", &["*", "×", "·", "⋅", "∗", "\\times", "\\cdot"]),
    ("+", &["+"]),
    ("-", &["-", "−", "–"]),
    ("/", &["/"]),
    ("%", &["%"]),
    ("(", &["("]),
    (")", &[")"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("{", &["{"]),
    ("}", &["}"]),
    (",", &[",", "，"]),
    ("|", &["|", "∣"]),
    ("…", &["…", "...", "⋯"]),
    (".", &["."]),
];
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

fn raised_digit(letter: char) -> Option<usize> {
    RAISED_DIGITS.chars().position(|digit| digit == letter)
}

pub fn tokens(line: &str, dialect: Dialect) -> Vec<Token> {
    spaced_tokens(line, dialect).into_iter().map(|(_, token)| token).collect()
}

/// Each token, and whether white space comes before it.
pub fn spaced_tokens(line: &str, dialect: Dialect) -> Vec<(bool, Token)> {
    let mut rest = line;
    let mut all: Vec<(bool, Token)> = Vec::new();
    let mut in_set = false;
    while let Some(first) = rest.chars().next() {
        let before = line[..line.len() - rest.len()].chars().next_back().unwrap_or(' ');
        let token = if first.is_whitespace() || "$`".contains(first) {
            rest = &rest[first.len_utf8()..];
            continue;
        } else if let Some(mark) = mark(&mut rest) {
            let follows_in = all.last().is_some_and(|(_, last)| last.word() == Some("in"));
            in_set = (mark == "{" && (follows_in || dialect == Dialect::Prose)) || (in_set && mark != "}");
            Token::Mark(mark)
        } else if raised_digit(first).is_some() {
            let digits = rest.chars().map_while(raised_digit);
            let value = digits.fold(0i128, |value, digit| value.saturating_mul(10).saturating_add(digit as i128));
            rest = rest.trim_start_matches(|letter| raised_digit(letter).is_some());
            all.push((false, Token::Mark("^")));
            Token::Number { value, is_decimal: false }
        } else if first.is_ascii_digit() {
            number(&mut rest, in_set)
        } else if dialect == Dialect::Rule && "\"'".contains(first) {
            escaped_text(&mut rest, first)
        } else if let Some(text) = quotation(&mut rest, first, before.is_ascii_alphanumeric() || before == ']') {
            Token::Text(text)
        } else if first.is_alphabetic() || first == '_' {
            name(&mut rest, dialect)
        } else {
            rest = &rest[first.len_utf8()..];
            Token::Other(first)
        };
        all.push((before.is_whitespace(), token));
    }
    all
}

fn mark(rest: &mut &str) -> Option<&'static str> {
    if rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    for (mark, spellings) in MARKS {
        if let Some(after) = spellings.iter().find_map(|spelling| rest.strip_prefix(spelling)) {
            *rest = after;
            return Some(mark);
        }
    }
    None
}

fn name(rest: &mut &str, dialect: Dialect) -> Token {
    let stands_alone = |letter: char| dialect == Dialect::Prose && is_hangul(letter);
    let is_part = |letter: char| {
        (letter.is_alphanumeric() || letter == '_') && raised_digit(letter).is_none() && !stands_alone(letter)
    };
    let end = rest.find(|letter| !is_part(letter)).unwrap_or(rest.len()).max(rest.ceil_char_boundary(1));
    let (name, after) = rest.split_at(end);
    *rest = after;
    Token::Name(name.into())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// In a set, a comma always separates.
fn number(rest: &mut &str, in_set: bool) -> Token {
    let mut end = digits(rest);
    let may_group = !in_set && end <= 3 && !rest.starts_with('0');
    while may_group && rest[end..].starts_with([',', '\'']) && digits(&rest[end + 1..]) == 3 {
        end += 4;
    }
    if rest[end..].starts_with('.') && digits(&rest[end + 1..]) > 0 {
        end += 1 + digits(&rest[end + 1..]);
    }
    if let Some(after) = rest[end..].strip_prefix(['e', 'E']) {
        let exponent = after.strip_prefix(['-', '+']).unwrap_or(after);
        if digits(exponent) > 0 {
            end = rest.len() - exponent.len() + digits(exponent);
        }
    }
    let written = rest[..end].replace([',', '\''], "");
    *rest = &rest[end..];
    if let Ok(value) = written.parse() {
        return Token::Number { value, is_decimal: false };
    }
    let Some(value) = scaled(&written) else {
        return Token::Broken(format!("{written} is too large; give a number of that size as a string of digits"));
    };
    // `2.5e5` is a whole number, and `2.0` says that its subject need not be.
    let is_whole = value % SCALE == 0 && written.contains(['e', 'E']);
    Token::Number { value: if is_whole { value / SCALE } else { value }, is_decimal: !is_whole }
}

/// A decimal number times `SCALE`. Digits beyond that are dropped.
pub fn scaled(written: &str) -> Option<i128> {
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.get(..fraction.len().min(18)).filter(|fraction| digits(fraction) == fraction.len())?;
    let shift = i32::from(exponent.parse::<i8>().ok()?) + SCALE.ilog10() as i32 - fraction.len() as i32;
    let number: i128 = format!("{whole}{fraction}").parse().ok()?;
    let factor = 10i128.checked_pow(shift.unsigned_abs());
    if shift >= 0 { number.checked_mul(factor?) } else { Some(factor.map_or(0, |factor| number / factor)) }
}

/// What a sentence has in quotes. There, a backslash is itself.
fn quotation(rest: &mut &str, open: char, follows_word: bool) -> Option<String> {
    let closers = ["\"“”«»", "'‘’"].into_iter().find(|marks| marks.contains(open))?;
    if follows_word && closers.contains('\'') {
        return None;
    }
    let inner = &rest[open.len_utf8()..];
    let is_closer = |letter: char| closers.contains(letter);
    // A quote may itself be quoted.
    let is_itself = inner.chars().take(2).filter(|letter| is_closer(*letter)).count() == 2;
    let (end, close) = inner.char_indices().skip(is_itself.into()).find(|(_, letter)| is_closer(*letter))?;
    *rest = &inner[end + close.len_utf8()..];
    Some(inner[..end].into())
}

/// A backslash that starts none of JSON's escapes is itself, as a pattern needs.
fn escaped_text(rest: &mut &str, quote: char) -> Token {
    let mut letters = rest[1..].chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        if letter == quote {
            *rest = letters.as_str();
            return Token::Text(text);
        }
        if letter != '\\' {
            text.push(letter);
            continue;
        }
        match letters.next().unwrap_or(quote) {
            'n' => text.push('\n'),
            't' => text.push('\t'),
            'r' => text.push('\r'),
            'u' => {
                let code: String = letters.by_ref().take(4).collect();
                text.extend(u32::from_str_radix(&code, 16).ok().and_then(char::from_u32));
            }
            escaped @ ('\\' | '"' | '\'') => text.push(escaped),
            other => text.extend(['\\', other]),
        }
    }
    *rest = "";
    Token::Broken("a quote is left open; close it".into())
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Self::Name(word) = self { Some(word) } else { None }
    }

    pub fn is_one_of(&self, marks: &[&str]) -> bool {
        matches!(self, Self::Mark(mark) if marks.contains(mark))
    }

    pub fn is_relation(&self) -> bool {
        self.is_one_of(&["<=", "<", ">=", ">", "==", "!="])
    }

    pub fn is_operator(&self) -> bool {
        self.is_one_of(&["+", "-", "*", "/", "%", "^"])
    }
}
