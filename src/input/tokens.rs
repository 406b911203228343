//! The words of a constraint, in any of the ways that statements spell them.

use super::expr::SCALE;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Times `SCALE` if it was written as a decimal.
    Number {
        value: i128,
        is_decimal: bool,
    },
    Name(String),
    Text(String),
    Mark(&'static str),
}

/// Each spelling with the mark that it means. Longer ones come first.
const MARKS: [(&str, &[&str]); 21] = [
    ("<=", &["<=", "≤", "≦", "⩽", "\\leqq", "\\leq", "\\le"]),
    (">=", &[">=", "≥", "≧", "⩾", "\\geqq", "\\geq", "\\ge"]),
    ("!=", &["!=", "≠", "\\neq", "\\ne"]),
    ("==", &["==", "="]),
    ("<", &["<", "＜", "\\lt"]),
    (">", &[">", "＞", "\\gt"]),
    ("^", &["^", "**"]),
    ("*", &["*", "×", "·", "⋅", "\\times", "\\cdot"]),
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
    (",", &[","]),
    ("|", &["|"]),
    (".", &["."]),
];

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LONGEST_LINE: usize = 400;

pub fn tokens(line: &str) -> Result<Vec<Token>, String> {
    let (mut rest, mut all) = (line, Vec::new());
    let mut in_set = false;
    while let Some(first) = rest.chars().next() {
        let raised = |c: char| RAISED_DIGITS.chars().position(|digit| digit == c);
        let mark = MARKS
            .iter()
            .find_map(|(mark, spellings)| Some((*mark, spellings.iter().find_map(|own| rest.strip_prefix(own))?)));
        if first.is_whitespace() || "$`".contains(first) {
            rest = &rest[first.len_utf8()..];
        } else if let Some((mark, after)) = mark {
            in_set = (in_set && mark != "}") || (mark == "{" && all.last() == Some(&Token::Name("in".into())));
            all.push(Token::Mark(mark));
            rest = after;
        } else if raised(first).is_some() {
            let value = rest
                .chars()
                .map_while(raised)
                .fold(0i128, |value, digit| value.saturating_mul(10).saturating_add(digit as i128));
            all.extend([Token::Mark("^"), Token::Number { value, is_decimal: false }]);
            rest = rest.trim_start_matches(|c| raised(c).is_some());
        } else if first.is_ascii_digit() {
            all.push(number(&mut rest, in_set)?);
        } else if first == '"' || first == '\'' {
            all.push(text(&mut rest, first)?);
        } else if first.is_alphabetic() || first == '_' {
            let end =
                rest.find(|c: char| !(c.is_alphanumeric() || c == '_') || raised(c).is_some()).unwrap_or(rest.len());
            all.push(Token::Name(rest[..end].into()));
            rest = &rest[end..];
        } else {
            return Err(format!("`{first}` has no meaning here"));
        }
    }
    // Sets apart, this also bounds how deep a line can nest.
    if all.iter().filter(|token| matches!(token, Token::Mark(mark) if *mark != ",")).count() > LONGEST_LINE {
        return Err(format!("this line has more than {LONGEST_LINE} operators; split it"));
    }
    Ok(all)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// In a set, a comma always separates.
fn number(rest: &mut &str, in_set: bool) -> Result<Token, String> {
    let mut end = digits(rest);
    let may_group = !in_set && end <= 3;
    while may_group && rest[end..].starts_with(',') && digits(&rest[end + 1..]) == 3 {
        end += 4;
    }
    if rest[end..].starts_with('.') && digits(&rest[end + 1..]) > 0 {
        end += 1 + digits(&rest[end + 1..]);
    }
    if let Some(exponent) =
        rest[end..].strip_prefix(['e', 'E']).map(|after| after.strip_prefix(['-', '+']).unwrap_or(after))
        && digits(exponent) > 0
    {
        end = rest.len() - exponent.len() + digits(exponent);
    }
    let written = rest[..end].replace(',', "");
    *rest = &rest[end..];
    if let Ok(value) = written.parse() {
        return Ok(Token::Number { value, is_decimal: false });
    }
    let value = scaled(&written)
        .ok_or_else(|| format!("{written} is too large; give a number of that size as a string of digits"))?;
    // `2.5e5` is a whole number, and `2.0` says that its subject need not be.
    let is_whole = value % SCALE == 0 && written.contains(['e', 'E']);
    Ok(Token::Number { value: if is_whole { value / SCALE } else { value }, is_decimal: !is_whole })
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

/// A backslash that starts none of JSON's escapes is itself, as a pattern needs.
fn text(rest: &mut &str, quote: char) -> Result<Token, String> {
    let (mut letters, mut text) = (rest[1..].chars(), String::new());
    loop {
        match letters.next().ok_or("a quote is left open; close it")? {
            letter if letter == quote => break,
            '\\' => match letters.next().unwrap_or(quote) {
                'n' => text.push('\n'),
                't' => text.push('\t'),
                'r' => text.push('\r'),
                'u' => text.extend(
                    u32::from_str_radix(&letters.by_ref().take(4).collect::<String>(), 16)
                        .ok()
                        .and_then(char::from_u32),
                ),
                letter @ ('\\' | '"' | '\'') => text.push(letter),
                letter => text.extend(['\\', letter]),
            },
            letter => text.push(letter),
        }
    }
    *rest = letters.as_str();
    Ok(Token::Text(text))
}
