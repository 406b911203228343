//! Reads a sentence from left to right, keeping track of its subject.

use super::bounds::{self, Bounds};
use super::clause::{self, Choice};
use super::expression::{self, Cursor, Operand};
use super::model::{Holds, Line};
use super::shape::{columns, grid, sides};
use super::single_word;

use super::reading::{self, Reading};
use super::scope::{Part, Scope, Term};
use super::tokens::{LONGEST, Token, tokens};
use super::words::Kind;

/// `topic` is the subject of the sentence before, or of the enclosing item, and becomes this one's.
pub fn read(text: &str, topic: &mut Vec<Term>, scope: &mut Scope) -> Line {
    if text.len() > LONGEST {
        return Line { understood: false, ..Line::new(text) };
    }
    let tokens = tokens(text, &scope.names());
    if tokens.iter().any(|token| token.kind == Kind::Result) {
        topic.clear();
        return Line { understood: reading::is_about_result(text, &tokens), ..Line::new(text) };
    }
    let mut reading = Reading::new(text, topic.clone(), scope);
    let mut cursor = Cursor { source: text, tokens: &tokens, at: 0 };
    while cursor.at < tokens.len() {
        let rules = [columns, grid, sides, chain, letter_range, range, subject, nameless_subject, member, value];
        if rules.iter().all(|rule| cursor.attempt(|ahead| rule(ahead, &mut reading)).is_none()) {
            single_word::read(&mut cursor, &mut reading);
        }
    }
    reading.end_clause();
    *topic = reading.subject;
    reading.line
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
    if let Some(unowned) = unowned_chain(&links).filter(|_| !reading.clause.named || reading.scope.is_stdin()) {
        reading.clause.unowned.push(unowned);
        return Some(());
    }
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

/// Limits around words that name no subject.
fn unowned_chain(links: &[(&'static str, Operand)]) -> Option<(Bounds, Option<Kind>)> {
    use Operand::{Formula, Label};
    let [(_, Formula(low, _)), (from, Label(label)), (to, Formula(high, _))] = links else { return None };
    let bounds = Bounds { low: Some((low.clone(), from)), high: Some((high.clone(), to)), ..Bounds::default() };
    let counts = ["길이", "크기", "개수", " 수"].iter().any(|noun| label.ends_with(noun));
    (from.starts_with('<') && to.starts_with('<')).then_some((bounds, counts.then_some(Kind::Length)))
}

/// "0부터 9까지" and "'a'~'z'", for a string.
fn letter_range(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let [first, from, last, ..] = &cursor.tokens[cursor.at..] else { return None };
    let class =
        ["0-9", "1-9", "a-z", "A-Z"].into_iter().find(|class| class[..1] == *first.text && class[2..] == *last.text)?;
    let between = from.kind == Kind::And && cursor.kind(3) == Some(Kind::To);
    let of_length = reading.clause.named && reading.subject.iter().any(|term| term.part == Part::Measure);
    ((from.kind == Kind::From || between) && reading.is_text() && !of_length).then_some(())?;
    cursor.at += 3;
    while cursor.eat(&[Kind::To, Kind::Of, Kind::Digits, Kind::AtLeast("1")]) {}
    reading.choose(Choice::Class(class));
    Some(())
}

fn range(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let bounds = bounds::read(cursor, reading.scope)?;
    if reading.lost || reading.subject.is_empty() {
        let counts = |pair: &[Token]| {
            matches!(pair[1].kind, Kind::Length | Kind::Size) || (pair[0].kind == Kind::Of && pair[1].text == "수")
        };
        let measure = bounds.unit.or(cursor.tokens[..cursor.at].windows(2).any(counts).then_some(Kind::Length));
        // The words so far stand for the subject, which is marked as guessed.
        reading.clause.unknown = false;
        reading.clause.unowned.push((bounds, measure));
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
    // Only a subject's own clause may mix its limits with other words.
    (reading.clause.named
        || cursor.kind(0) != Some(Kind::Of)
        || !cursor.tokens[cursor.at..].iter().any(|token| token.kind == Kind::Means))
    .then_some(())?;
    limit(&bounds, &terms, reading);
    Some(())
}

fn limit(bounds: &Bounds, terms: &[Term], reading: &mut Reading) {
    reading.line.sure &= bounds.used.iter().all(|term| term.sure);
    reading.note_bounded(terms);
    for term in terms {
        reading.floored.extend(bounds.has_low().then(|| term.path.clone()));
        reading.clause.lines.push(bounds.on(&term.path));
    }
}

fn subject(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let before = cursor.tokens[..cursor.at].iter().rfind(|token| token.text != "(").map(|token| token.kind);
    let start = cursor.at;
    let phrase = expression::phrase(cursor, reading.scope, true)?;
    while cursor.eat(&[Kind::Array])
        || cursor.sign(")")
        || cursor.sign("에")
        || cursor.sign("의") && cursor.text(0) == "범위"
    {}
    // In "n lines" the name only counts.
    (!matches!(cursor.kind(0), Some(Kind::Pieces | Kind::NextLine)) && cursor.text(0) != "줄").then_some(())?;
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
    if let Some(name) = phrase.alias.filter(|name| name.len() == 1) {
        reading.equate(name, &phrase.terms);
    }
    // Words before a name only describe it, if they end in a noun for a quantity.
    let described = matches!(before, Some(Kind::Length | Kind::Size | Kind::Value | Kind::Quantity));
    if let Some(Kind::AtLeast(low)) = before {
        reading.clause.kinds.retain(|kind| Some(*kind) != before);
        let numbers = phrase.terms.iter().filter(|term| term.holds == Holds::Numbers);
        reading.clause.lines.extend(numbers.map(|term| format!("{low} <= {}", term.leaf().path)));
    }
    let glossed = start == 2 && cursor.tokens[1].text == "(";
    reading.clause.unknown &= !described && !glossed;
    if marked && reading.clause.has(Kind::Veto) && !reading.clause.has(Kind::If) && described {
        reading.clause.kinds.retain(|kind| !matches!(kind, Kind::Veto | Kind::Not));
        reading.line.understood = false;
    }
    reading.clause.kinds.retain(|kind| !matches!(kind, Kind::Length | Kind::Size | Kind::Row | Kind::Column));
    reading.clause.named = true;

    (reading.subject, reading.lost) = (phrase.terms, false);
    Some(())
}

/// "Each element" or "of length 3", about the subject so far.
fn nameless_subject(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    use Kind::*;
    let kind = cursor.kind(0).filter(|kind| matches!(kind, Length | Size | Element | Row | Column | Strings))?;
    let before = cursor.tokens[..cursor.at].iter().rfind(|token| token.kind != Of).map(|token| token.kind);
    // After other words it may be one element, or the length of something else.
    let marked = cursor.tokens[..cursor.at].iter().any(|token| token.kind == Topic);
    (before != Some(Unknown) || (marked && reading.clause.named && cursor.tokens[cursor.at - 1].kind != Of))
        .then_some(())?;
    let joined = cursor.at > 0 && (before == Some(And) || cursor.tokens[cursor.at - 1].text == ",");
    let joined = joined && reading.clause.named && !marked;
    let (mut bases, sure) = reading.bases(kind);
    // "An array of strings of length 3", where the length comes first.
    let of_strings = |pair: &[Token]| {
        pair[0].kind == Strings && ["로", "들", "을"].iter().any(|ending| pair[1].text.starts_with(ending))
    };
    if kind == Length && cursor.kind(1) != Some(Topic) && cursor.tokens[cursor.at..].windows(2).any(of_strings) {
        bases = bases.iter().map(Term::leaf).collect();
    }
    let start = *cursor;
    let (last, alias) = expression::narrowed(cursor, bases.last()?);
    // In "the length N is given" the name is the subject.
    let describes = reading.scope.is_stdin() && cursor.kind(0) == Some(Name);
    (cursor.at > start.at && !describes).then_some(())?;
    let terms: Vec<Term> = bases.iter().map(|base| expression::narrowed(&mut { start }, base).0).collect();
    let terms: Vec<Term> = terms.into_iter().map(|term| Term { sure: term.sure && sure, ..term }).collect();
    if let Some(name) =
        alias.or_else(|| Some(cursor.text(0)).filter(|_| cursor.kind(1) == Some(Topic) && cursor.eat(&[Name])))
    {
        reading.equate(name, &terms);
    }
    let compared = cursor.kind(0) == Some(Agent) && matches!(cursor.kind(1), Some(Same | Each));
    if cursor.eat(&[Topic]) || compared {
        let terms = reading.subject.iter().filter(|_| joined).cloned().chain(terms).collect();
        (reading.subject, reading.lost, reading.clause.named) = (terms, false, true);
        return Some(());
    }
    (last.part == Part::Measure).then_some(())?;
    cursor.eat(&[Agent]);
    let bounds = cursor.attempt(|ahead| bounds::read(ahead, reading.scope));
    if let Some(bounds) = bounds {
        limit(&Bounds { natural: None, ..bounds }, &terms, reading);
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
    let subject = if reading.lost { &[][..] } else { &reading.subject[..] };
    let lines: Vec<String> = if cursor.eat(&[Kind::Multiple]) {
        let text = if text.contains(' ') { format!("({text})") } else { text };
        subject.iter().map(|term| format!("{} % {text} == 0", term.value().path)).collect()
    } else if let Some(Kind::OffBy(sign)) = cursor.kind(0) {
        cursor.at += 1;
        subject.iter().map(|term| format!("{} == {text} {sign} 1", term.value().path)).collect()
    } else if subject.iter().any(|term| term.length().is_some()) && cursor.eat(&[Kind::Pieces, Kind::Places]) {
        let lines = subject.iter().filter_map(Term::length).map(|length| format!("{} == {text}", length.path));
        // It may count something else, such as the kinds of element.
        lines
            .filter(|line| {
                (reading.scope.holds)(line) && cursor.kind(0) != Some(Kind::Agent) && !cursor.source.contains("다음")
            })
            .collect()
    } else {
        reading.clause.gap |= !used.is_empty() && subject.iter().any(|term| term.holds == Holds::Text);
        reading.choose(Choice::Number(text));
        return Some(());
    };
    reading.clause.unknown |= lines.is_empty();
    reading.clause.lines.extend(lines);
    Some(())
}

/// "An element of b", said of the subject's elements.
fn member(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    let [other] = &expression::phrase(cursor, reading.scope, false)?.terms[..] else { return None };
    let array = clause::array(other).filter(|_| other.part == Part::Element && cursor.kind(0) != Some(Kind::And))?;
    let alone = !reading.lost && reading.clause.named && !reading.clause.unknown && reading.clause.choices.is_empty();
    let ends = matches!(cursor.kind(0), Some(Kind::Filler | Kind::Break | Kind::OneOf))
        && !["을", "를"].contains(&cursor.text(0));
    (alone && ends).then_some(())?;
    reading.clause.lines.extend(reading.subject.iter().map(|term| format!("{} in {array}", term.leaf().path)));
    cursor.eat(&[Kind::OneOf]);
    Some(())
}
