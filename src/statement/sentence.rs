//! Reads a sentence from left to right, keeping track of its subject.

use super::clause::{self, Choice};
use super::expression::{self, Bounds, Cursor, Operand};
use super::model::{Holds, Line};
use super::page::Item;
use super::scope::{Part, Scope, Term};
use super::tokens::{LONGEST, Token, tokens};
use super::verdict::{self, Reading};
use super::words::Kind;

/// `topic` is the subject of the sentence before, or of the enclosing item, and becomes this one's.
pub fn read(text: &str, topic: &mut Vec<Term>, scope: &mut Scope) -> Line {
    if text.len() > LONGEST {
        return Line { understood: false, ..Line::new(text) };
    }
    let tokens = tokens(text, &scope.names());
    if tokens.iter().any(|token| token.kind == Kind::Result) {
        topic.clear();
        return Line { understood: verdict::is_about_result(text, &tokens), ..Line::new(text) };
    }
    let mut reading = Reading::new(text, topic.clone(), scope);
    let mut cursor = Cursor { source: text, tokens: &tokens, at: 0 };
    while cursor.at < tokens.len() {
        let rules = [columns, grid, chain, letter_range, bounds, subject, nameless_subject, value];
        if rules.iter().all(|rule| cursor.attempt(|ahead| rule(ahead, &mut reading)).is_none()) {
            word(&mut cursor, &mut reading);
        }
    }
    reading.end_clause();
    *topic = reading.subject;
    reading.line
}

/// Columns that the description names and the constraints then use.
pub fn described_columns(item: &Item, constraints: &[Item], scope: &mut Scope) -> Option<Line> {
    let text = Some(&item.text).filter(|text| text.len() <= LONGEST && text.contains('['))?;
    let tokens = tokens(text, &scope.names());
    let cursor = |at| Cursor { source: text, tokens: &tokens, at };
    let mut opens = (0..tokens.len()).filter(|at| tokens[*at].text == "[");
    let (at, columns) = opens.find_map(|at| Some((at, expression::columns(&mut cursor(at))?)))?;
    let mentions = |item: &Item, name| {
        item.text.len() <= LONGEST && item.text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == name)
    };
    constraints.iter().take(30).find(|item| columns.iter().any(|names| mentions(item, names[0])))?;
    let named =
        |term: &Term| tokens[..at].iter().any(|token| scope.find(token.text).is_some_and(|found| found[0] == *term));
    let mut arrays: Vec<Term> = scope.roots().filter(named).collect();
    let deepest = arrays.iter().map(|term| term.depth).max()?;
    arrays.retain(|term| term.depth == deepest);
    Some(Line { constraints: clause::name_columns(&columns, &arrays, scope)?, ..Line::new(text) })
}

fn columns(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let columns = expression::columns(cursor)?;
    let lines = clause::name_columns(&columns, &reading.subject, reading.scope).filter(|_| !reading.lost)?;
    reading.state_all(lines);
    cursor.eat(&[Kind::Topic, Kind::Of]);
    cursor.eat(&[Kind::Form]);
    Some(())
}

/// "n x m", as the size of a grid or as a limit to it.
fn grid(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let [term] = &reading.subject[..] else { return None };
    let root = Some(reading.scope.root(term.owner)).filter(|root| root.is_grid() && !reading.lost)?;
    let token = cursor.tokens[cursor.at];
    let sides: Vec<&str> = match token.kind {
        Kind::Quote => token.text.split(['x', '×']).map(str::trim).collect(),
        Kind::Name | Kind::Number if ["x", "X", "×", "*"].contains(&cursor.text(1)) => {
            vec![token.text, cursor.text(2)]
        }
        _ => return None,
    };
    cursor.at += if token.kind == Kind::Quote { 1 } else { 3 };
    let sized = cursor.tokens.iter().any(|token| matches!(token.kind, Kind::Size | Kind::Array));
    (sides.len() == 2 && sized && sides.iter().all(|side| side.len() == 1 || side.parse::<u32>().is_ok()))
        .then_some(())?;
    let sign = if let Some(Kind::After(sign)) = cursor.kind(0) { sign } else { "==" };
    if cursor.eat(&[Kind::After(sign)]) {
        // Whether it must be square is left unsaid.
        reading.line.understood = false;
    }
    for (side, length) in sides.into_iter().zip([root.length()?, root.inner()?.length()?]) {
        let known = reading.scope.find(side).map(|terms| terms[0].value().path);
        let lines = match known.or_else(|| side.parse::<u32>().ok().map(|side| side.to_string())) {
            Some(limit) if limit != length.path => vec![format!("{} {sign} {limit}", length.path)],
            _ => clause::alias(side, std::slice::from_ref(&length), reading.scope),
        };
        reading.state_all(lines);
    }
    Some(())
}

fn chain(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let bracketed = cursor.tokens[..cursor.at]
        .iter()
        .rfind(|token| "()".contains(token.text))
        .is_some_and(|token| token.text == "(");
    let links = expression::chain(cursor, reading.scope)?;
    let first = links
        .iter()
        .find_map(|(_, operand)| if let Operand::Terms(terms) = operand { Some(terms.clone()) } else { None });
    let mut used = Vec::new();
    let Some(lines) = clause::chain_lines(links, reading.scope, &mut used) else {
        reading.line.understood = false;
        return Some(());
    };
    reading.note_bounded(&used);
    if bracketed {
        reading.state_all(lines);
    } else {
        reading.clause.lines.extend(lines);
        (reading.subject, reading.lost) = (first.unwrap_or_default(), false);
    }
    Some(())
}

/// "0부터 9까지" and "'a'~'z'", for a string.
fn letter_range(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let [first, from, last, ..] = &cursor.tokens[cursor.at..] else { return None };
    let class =
        ["0-9", "1-9", "a-z", "A-Z"].into_iter().find(|class| class[..1] == *first.text && class[2..] == *last.text)?;
    (from.kind == Kind::From && reading.is_text()).then_some(())?;
    cursor.at += 3;
    while cursor.eat(&[Kind::To, Kind::Of, Kind::Digits]) {}
    reading.choose(Choice::Class(class));
    Some(())
}

fn bounds(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let bounds = expression::bounds(cursor, reading.scope)?;
    let counts = bounds.unit.is_some() || reading.clause.has(Kind::Length) || reading.clause.has(Kind::Size);
    if reading.lost || reading.subject.is_empty() {
        reading.clause.unowned.push((bounds, counts));
        return Some(());
    }
    let measure = |term: &Term| match bounds.unit {
        Some(Kind::Places) if term.part != Part::Measure => term.leaf().length(),
        Some(_) => term.length().or_else(|| Some(term.clone())),
        // Where the sentence does not name the array itself, it speaks of what is in it.
        None if reading.clause.named && term.depth > 0 && term.holds == Holds::Numbers => Some(term.leaf()),
        None => Some(term.value()),
    };
    let terms: Vec<Term> = reading.subject.iter().map(measure).collect::<Option<_>>()?;
    limit(&bounds, &terms, reading);
    Some(())
}

fn limit(bounds: &Bounds, terms: &[Term], reading: &mut Reading) {
    reading.line.sure &= bounds.used.iter().all(|term| term.sure);
    reading.note_bounded(terms);
    for term in terms {
        reading.floored.extend(bounds.low.as_ref().map(|_| term.path.clone()));
        reading.clause.lines.push(bounds.on(&term.path));
    }
}

fn subject(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let before = cursor.tokens[..cursor.at].iter().rfind(|token| token.text != "(").map(|token| token.kind);
    let phrase = expression::phrase(cursor, reading.scope, true)?;
    while cursor.eat(&[Kind::Array])
        || cursor.sign(")")
        || cursor.sign("에")
        || cursor.sign("의") && cursor.text(0) == "범위"
    {}
    let own = |term: &Term| term.part == Part::Measure && cursor.kind(0) == Some(Kind::Name);
    if phrase.terms.iter().all(own) && !reading.scope.is_subject(cursor.text(0)) && cursor.text(0).len() == 1 {
        let lines = clause::alias(cursor.text(0), &phrase.terms, reading.scope);
        reading.state_all(lines);
        cursor.at += 1;
    }
    let marked = cursor.eat(&[Kind::Topic]);
    if !marked && reading.clause.named && !reading.scope.is_stdin() {
        return None;
    }
    let marked = marked || cursor.eat(&[Kind::Agent]) || reading.scope.is_stdin();
    if let Some(name) = phrase.alias.filter(|name| name.len() == 1 && reading.scope.find(name).is_none()) {
        let lines = clause::alias(name, &phrase.terms, reading.scope);
        reading.state_all(lines);
    }
    // Words before a name only describe it, if they end in a noun for a quantity.
    let described = matches!(before, Some(Kind::Length | Kind::Size | Kind::Value | Kind::Quantity));
    reading.clause.unknown &= !described;
    reading.clause.kinds.retain(|kind| !matches!(kind, Kind::Length | Kind::Size | Kind::Row | Kind::Column));
    reading.clause.named = marked || !matches!(cursor.kind(0), Some(Kind::Unknown));
    (reading.subject, reading.lost) = (phrase.terms, false);
    Some(())
}

/// "Each element" or "of length 3", about the subject so far.
fn nameless_subject(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    use Kind::*;
    let kind = cursor.kind(0).filter(|kind| matches!(kind, Length | Size | Element | Row | Column | Strings))?;
    let before = cursor.tokens[..cursor.at].iter().rfind(|token| token.kind != Of).map(|token| token.kind);
    (before != Some(Unknown) || (reading.clause.named && cursor.tokens[cursor.at - 1].kind != Of)).then_some(())?;
    let (bases, sure) = reading.bases(kind);
    let start = *cursor;
    let (last, alias) = expression::narrowed(cursor, bases.last()?);
    (cursor.at > start.at).then_some(())?;
    let terms: Vec<Term> = bases.iter().map(|base| expression::narrowed(&mut { start }, base).0).collect();
    let terms: Vec<Term> = terms.into_iter().map(|term| Term { sure: term.sure && sure, ..term }).collect();
    if let Some(name) =
        alias.or_else(|| Some(cursor.text(0)).filter(|_| cursor.kind(1) == Some(Topic) && cursor.eat(&[Name])))
    {
        let lines = match reading.scope.find(name) {
            Some(known) if known[0].path != last.path => vec![format!("{} == {}", last.path, known[0].value().path)],
            _ => clause::alias(name, &terms, reading.scope),
        };
        reading.state_all(lines);
    }
    if cursor.eat(&[Topic]) {
        (reading.subject, reading.lost, reading.clause.named) = (terms, false, true);
        return Some(());
    }
    (last.part == Part::Measure).then_some(())?;
    cursor.eat(&[Agent]);
    let bounds = cursor.attempt(|ahead| expression::bounds(ahead, reading.scope));
    if let Some(bounds) = bounds {
        limit(&bounds, &terms, reading);
    } else {
        let size =
            expression::expression(cursor, reading.scope, &mut Vec::new()).filter(|_| cursor.kind(0) != Some(Or))?;
        reading.note_bounded(&terms);
        reading.clause.lines.extend(terms.iter().map(|term| format!("{} == {size}", term.path)));
    }
    Some(())
}

/// A number or a formula that the subject equals, or is a multiple of.
fn value(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let mut used = Vec::new();
    let text = expression::expression(cursor, reading.scope, &mut used)?;
    if cursor.eat(&[Kind::Multiple]) && !reading.lost && !reading.subject.is_empty() {
        reading
            .clause
            .lines
            .extend(reading.subject.iter().map(|term| format!("{} % ({text}) == 0", term.value().path)));
    } else if !cursor.sign("차원") {
        reading.clause.unknown |= !used.is_empty() && reading.is_text();
        reading.choose(Choice::Number(text));
    }
    Some(())
}

fn word(cursor: &mut Cursor, reading: &mut Reading) {
    let Token { kind, text, .. } = cursor.tokens[cursor.at];
    let before =
        cursor.tokens[..cursor.at].iter().rfind(|token| !["들", ")"].contains(&token.text)).map(|token| token.kind);
    let is_text = reading.is_text();
    cursor.at += 1;
    match kind {
        Kind::Break => reading.end_clause(),
        Kind::Means => reading.excuse(),
        Kind::Class(class) => reading.choose(Choice::Class(class)),
        Kind::Letters => reading.choose(Choice::Letters),
        Kind::Digits if is_text && cursor.kind(0) != Some(Kind::Number) => reading.choose(Choice::Class("0-9")),
        Kind::Quote => reading.choose(Choice::Text(text.into())),
        Kind::Name if is_text && text.chars().all(|c| c.is_ascii_uppercase()) => {
            reading.choose(Choice::Text(text.into()))
        }
        Kind::Topic | Kind::Agent => {
            let other = matches!(
                before,
                Some(Kind::Unknown | Kind::Quantity | Kind::Name | Kind::Promise | Kind::Veto | Kind::Pieces)
            );
            let other = other || (reading.clause.unknown && !reading.clause.has(Kind::Duplicate));
            reading.lost |= other || !reading.clause.choices.is_empty();
        }
        Kind::Sign if "(),.".contains(text) => {}
        Kind::Unknown | Kind::Name | Kind::Sign | Kind::Quantity => {
            reading.clause.unknown = true;
            reading.clause.gap |= !reading.clause.choices.is_empty()
                && !reading.clause.has(Kind::Made)
                && !reading.clause.has(Kind::OneOf);
        }
        _ => reading.clause.kinds.push(kind),
    }
}
