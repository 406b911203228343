//! What a word does where no longer phrase takes it.

use super::clause::Choice;
use super::expression::Cursor;
use super::reading::Reading;
use super::tokens::Token;
use super::words::Kind::{self, *};

pub fn read(cursor: &mut Cursor, reading: &mut Reading) {
    let Token { kind, text, .. } = cursor.tokens[cursor.at];
    let (passed, coming) = cursor.tokens.split_at(cursor.at);
    let before = passed.iter().rfind(|token| !["들", ")"].contains(&token.text));
    let comes =
        |kinds: &[Kind]| coming.iter().take_while(|token| token.kind != Break).any(|token| kinds.contains(&token.kind));
    let is_text = reading.is_text();
    cursor.at += 1;
    match kind {
        Break => reading.end_clause(),
        Sign if text == ","
            && before.is_some_and(|token| token.text.ends_with('로'))
            && reading.clause.choices.is_empty() =>
        {
            reading.end_clause()
        }
        // What an aside denies is not the bound before it.
        Sign if text == "("
            && !reading.clause.lines.is_empty()
            && comes(&[Not, If, Veto])
            && closes_sentence(coming) =>
        {
            reading.end_clause()
        }
        NextLine => {
            reading.end_clause();
            reading.subject.clear();
        }
        Means => reading.excuse(),
        Quantity | Value | Length if defines(cursor, reading) => reading.excuse(),
        Class(class) => reading.choose(Choice::Class(class)),
        Letters => reading.choose(Choice::Letters),
        Digits if is_text && cursor.kind(0) != Some(Number) => reading.choose(Choice::Class("0-9")),
        Quote => {
            reading.choose(Choice::Text(text.into()));
            cursor.attempt(Cursor::gloss);
        }
        Name if is_text && (!text.contains(char::is_lowercase) || comes(&[OneOf])) => {
            reading.choose(Choice::Text(text.into()))
        }
        Topic | Agent => {
            let noun =
                before.is_some_and(|token| matches!(token.kind, Unknown | Quantity | Name | Promise | Veto | Pieces));
            let repeats =
                reading.clause.has(Duplicate) || (reading.clause.named && kind == Agent && comes(&[Duplicate]));
            reading.lost |= !repeats && (noun || reading.clause.unknown || !reading.clause.choices.is_empty());
        }
        Sign if "(),.".contains(text) || ("{}".contains(text) && reading.clause.has(OneOf)) => {}
        Compare("==") if comes(&[Or]) => {}
        Sign if is_text && text.is_ascii() && comes(&[Made]) => reading.choose(Choice::Text(text.into())),
        // The name of a character, before the character itself.
        Unknown if cursor.text(0) == "(" && cursor.kind(1) == Some(Quote) => {}
        Unknown | Name | Sign | Quantity => {
            let clause = &mut reading.clause;
            clause.unknown = true;
            clause.gap |= !clause.choices.is_empty() && !clause.has(Made) && !clause.has(OneOf);
        }
        _ => reading.clause.kinds.push(kind),
    }
}

fn closes_sentence(tokens: &[Token]) -> bool {
    tokens.iter().skip_while(|token| token.text != ")").all(|token| token.kind == Sign)
}

/// "a[i] is the price of the i-th thing."
fn defines(cursor: &Cursor, reading: &Reading) -> bool {
    let numbered = cursor.tokens.windows(2).any(|pair| pair[0].text == "i" && pair[1].text != "]");
    numbered && reading.clause.named && ["입니다", "이며", "이다"].contains(&cursor.text(0))
}
