//! Phrases that stand for a part of the input, or for a number.

use super::model::Holds;
use super::scope::{Part, Scope, Term};
use super::tokens::{Token, number};
use super::words::Kind;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub source: &'a str,
    pub tokens: &'a [Token<'a>],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn kind(&self, ahead: usize) -> Option<Kind> {
        self.tokens.get(self.at + ahead).map(|token| token.kind)
    }

    pub fn text(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.at + ahead).filter(|token| token.kind != Kind::Quote).map_or("", |token| token.text)
    }

    pub fn eat(&mut self, kinds: &[Kind]) -> bool {
        let found = self.kind(0).is_some_and(|kind| kinds.contains(&kind));
        self.at += usize::from(found);
        found
    }

    pub fn sign(&mut self, sign: &str) -> bool {
        let found = self.text(0) == sign;
        self.at += usize::from(found);
        found
    }

    /// Moves on only if `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// A run of words, as it is written.
    pub fn label(&mut self) -> Option<&'a str> {
        use Kind::*;
        let start = self.tokens.get(self.at)?.start;
        let from = self.at;
        while self.eat(&[Name, Unknown, Filler, Of, Agent, Array, Strings, Element, Value, Length, Size, Row, Column])
            || self.eat(&[Quantity, Pieces, Places, Digits, Promise, Each, Before("<="), Before(">=")])
        {}
        let end = self.tokens.get(self.at).map_or(self.source.len(), |token| token.start);
        (self.at > from).then(|| self.source[start..end].trim())
    }

    /// A remark in brackets that holds no number, such as "(rows)".
    pub fn gloss(&mut self) -> Option<&'a str> {
        self.sign("(").then_some(())?;
        self.sign("=");
        self.label().filter(|_| self.sign(")"))
    }
}

/// Terms, and the name that a gloss gives them.
pub struct Phrase<'a> {
    pub terms: Vec<Term>,
    pub alias: Option<&'a str>,
}

fn indexed(cursor: &mut Cursor, scope: &Scope) -> Option<Vec<Term>> {
    let measured = cursor.eat(&[Kind::LengthOf]);
    cursor.eat(&[Kind::Array, Kind::Strings]);
    let mut terms = scope.find(cursor.text(0)).filter(|_| cursor.eat(&[Kind::Name]))?;
    let mut seen = "";
    while cursor.text(0) == "[" && cursor.text(2) == "]" {
        let (index, fixed) = (cursor.text(1), cursor.kind(1) == Some(Kind::Number));
        if !fixed && (index <= seen || index.len() != 1 || scope.is_subject(index)) {
            return None;
        }
        let step = |term: &Term| match (fixed, scope.is_stdin()) {
            (true, _) => term.at(index),
            (false, true) => Some(term.clone()),
            (false, false) => term.inner(),
        };
        terms = terms.iter().map(step).collect::<Option<_>>()?;
        seen = if fixed { "" } else { index };
        cursor.at += 3;
    }
    if measured { terms.iter().map(Term::length).collect() } else { Some(terms) }
}

/// Applies the nouns that follow, as in "each element's length". Each comes with the cursor on it.
fn narrow(cursor: &mut Cursor, term: &Term) -> Option<Term> {
    let (kind, text) = (cursor.kind(0)?, cursor.text(0));
    let each = cursor.at > 0 && cursor.tokens[cursor.at - 1].kind == Kind::Each;
    cursor.at += 1;
    let element = |term: Term| if term.part == Part::Character { term } else { Term { part: Part::Element, ..term } };
    match kind {
        Kind::Row | Kind::Column => {
            cursor.attempt(Cursor::gloss);
            let measured = cursor.attempt(|ahead| {
                ahead.eat(&[Kind::Of]);
                ahead.eat(&[Kind::Length, Kind::Size, Kind::Value]).then_some(())
            });
            match (kind, measured) {
                (Kind::Row, Some(())) if !each => term.length(),
                (_, Some(())) => term.inner().filter(|_| term.is_grid())?.length(),
                (Kind::Row, None) if cursor.kind(1) != Some(Kind::Column) => term.inner().map(element),
                _ => None,
            }
        }
        Kind::Length => term.length(),
        Kind::Magnitude if term.holds == Holds::Numbers => Some(term.leaf().measure("abs")),
        Kind::Filler | Kind::Places if each && ["문자", "글자"].contains(&text) => term.leaf().inner(),
        Kind::Size => term.length().or_else(|| Some(term.clone())),
        Kind::Element => Some(term.inner().map_or_else(|| term.clone(), element)),
        Kind::Value if term.part != Part::Measure => Some(element(term.leaf())),
        Kind::Strings if counted(cursor) => term.length().filter(|_| term.depth > 0),
        Kind::Strings if term.holds == Holds::Text => Some(term.leaf()),
        Kind::Digits if term.holds == Holds::Numbers => Some(element(term.leaf())),
        Kind::Unknown | Kind::Quantity if each && term.depth == 1 => term.inner().map(element),
        Kind::Sum if term.holds == Holds::Numbers => Some(
            Term { path: term.path.strip_suffix("[i]").unwrap_or(&term.path).into(), ..term.clone() }.measure("sum"),
        ),
        _ => None,
    }
}

/// The number of strings is not their length.
fn counted(cursor: &mut Cursor) -> bool {
    let count = |ahead: &mut Cursor| {
        ahead.eat(&[Kind::Of]);
        ["개수", "갯수", "수"].iter().any(|noun| ahead.sign(noun)).then_some(())
    };
    cursor.attempt(count).is_some()
}

pub fn narrowed<'a>(cursor: &mut Cursor<'a>, term: &Term) -> (Term, Option<&'a str>) {
    let (mut term, mut alias) = (term.clone(), None);
    loop {
        let next = cursor.attempt(|ahead| {
            while ahead.eat(&[Kind::Of, Kind::Each, Kind::Array]) || ahead.sign("들") || ahead.sign(")") {}
            narrow(ahead, &term)
        });
        let Some(next) = next else { return (term, alias) };
        term = next;
        cursor.sign("들");
        alias = cursor.attempt(Cursor::gloss).or(alias);
    }
}

/// One name with its nouns, or a list of them where the last one's nouns serve for all.
pub fn phrase<'a>(cursor: &mut Cursor<'a>, scope: &Scope, list: bool) -> Option<Phrase<'a>> {
    let (mut terms, mut bare, mut alias) = (Vec::new(), Vec::new(), None);
    let mut next = cursor.attempt(|ahead| indexed(ahead, scope));
    while let Some(named) = next {
        bare.extend(named);
        let start = *cursor;
        (_, alias) = narrowed(cursor, bare.last()?);
        if cursor.at > start.at {
            terms.extend(bare.drain(..).map(|term| narrowed(&mut { start }, &term).0));
        }
        next = cursor.attempt(|ahead| {
            let joined = ahead.sign(",") | ahead.eat(&[Kind::And]);
            indexed(ahead, scope).filter(|_| list && joined)
        });
    }
    terms.append(&mut bare);
    (!terms.is_empty()).then_some(Phrase { terms, alias })
}

/// Arithmetic. `used` collects the terms in it.
pub fn expression(cursor: &mut Cursor, scope: &Scope, used: &mut Vec<Term>) -> Option<String> {
    let mut text = factor(cursor, scope, used)?;
    loop {
        let sign = match cursor.text(0) {
            sign @ ("+" | "-" | "*" | "/" | "%" | "^") => sign,
            "×" | "·" | "x" => "*",
            "−" | "–" => "-",
            _ => return Some(text),
        };
        let Some(right) = cursor.attempt(|ahead| factor(&mut *skip(ahead), scope, used)) else { return Some(text) };
        text += &if sign == "^" { format!("^{right}") } else { format!(" {sign} {right}") };
    }
}

fn skip<'a, 'b>(cursor: &'a mut Cursor<'b>) -> &'a mut Cursor<'b> {
    cursor.at += 1;
    cursor
}

fn factor(cursor: &mut Cursor, scope: &Scope, used: &mut Vec<Term>) -> Option<String> {
    let text = cursor.text(0);
    match text {
        "-" | "−" | "–" => Some(format!("-{}", factor(skip(cursor), scope, used)?)),
        "(" => {
            let inner = expression(skip(cursor), scope, used)?;
            cursor.sign(")").then(|| if inner.contains([' ', '^', '-']) { format!("({inner})") } else { inner })
        }
        "|" | "len" if text == "|" || cursor.text(1) == "(" => {
            cursor.at += if text == "|" { 1 } else { 2 };
            let [term] = &phrase(cursor, scope, false)?.terms[..] else { return None };
            used.push(term.length().unwrap_or_else(|| term.measure("abs")));
            (cursor.sign("|") || cursor.sign(")")).then(|| used[used.len() - 1].path.clone())
        }
        "min" | "max" | "abs" if cursor.text(1) == "(" => {
            let mut parts = vec![expression(skip(skip(cursor)), scope, used)?];
            while cursor.sign(",") {
                parts.push(expression(cursor, scope, used)?);
            }
            cursor.sign(")").then(|| format!("{text}({})", parts.join(", ")))
        }
        _ if cursor.kind(0) == Some(Kind::Number) => {
            let end = cursor.tokens[cursor.at].start + text.len();
            let touches = skip(cursor).kind(0) == Some(Kind::Name) && cursor.tokens[cursor.at].start == end;
            let times = cursor.attempt(|ahead| touches.then(|| factor(ahead, scope, used))?);
            Some(times.map_or_else(|| number(text), |right| format!("{} * {right}", number(text))))
        }
        _ => {
            let [term] = &phrase(cursor, scope, false)?.terms[..] else { return None };
            used.push(term.value());
            Some(term.value().path)
        }
    }
}

/// A place in a chain of comparisons.
pub enum Operand<'a> {
    Terms(Vec<Term>),
    Formula(String, Vec<Term>),
    /// Words that name nothing known.
    Label(&'a str),
}

pub fn operand<'a>(cursor: &mut Cursor<'a>, scope: &Scope, list: bool) -> Option<Operand<'a>> {
    let (mut as_phrase, mut as_formula, mut used) = (*cursor, *cursor, Vec::new());
    let terms = phrase(&mut as_phrase, scope, list);
    let formula = expression(&mut as_formula, scope, &mut used);
    let (operand, end) = match (terms, formula) {
        (Some(phrase), formula) if formula.is_none() || as_phrase.at >= as_formula.at => {
            (Operand::Terms(phrase.terms), as_phrase)
        }
        (_, Some(formula)) => (Operand::Formula(formula, used), as_formula),
        _ => return cursor.attempt(Cursor::label).map(Operand::Label),
    };
    *cursor = end;
    Some(operand)
}

/// The operands, each with the comparison before it.
pub fn chain<'a>(cursor: &mut Cursor<'a>, scope: &Scope) -> Option<Vec<(&'static str, Operand<'a>)>> {
    let mut links = vec![("", operand(cursor, scope, true)?)];
    while let Some(Kind::Compare(sign)) = cursor.kind(0) {
        // Further on, a comma starts another chain.
        let list = matches!(&links[..], [(_, Operand::Formula(_, used))] if used.is_empty());
        links.push((sign, operand(skip(cursor), scope, list)?));
    }
    // In "1 <= each number in s <= 9" the name is only the start of the operand.
    let mut rest = cursor.tokens[cursor.at..].iter().take_while(|token| !["(", ")", ","].contains(&token.text));
    let cut_short = cursor.kind(0) == Some(Kind::Unknown) && rest.any(|token| matches!(token.kind, Kind::Compare(_)));
    // The same limit may follow in brackets, written in another way.
    cursor.attempt(|ahead| {
        (ahead.text(0) == "(" && ahead.kind(1) == Some(Kind::Number)).then(|| factor(ahead, scope, &mut Vec::new()))?
    });
    let choice = matches!(links[..], [_, ("==", _)]) && cursor.kind(0) == Some(Kind::Or);
    (links.len() > 1 && !cut_short && !choice).then_some(links)
}

/// `[from, to (end), cost]`: the names of each column.
pub fn columns<'a>(cursor: &mut Cursor<'a>) -> Option<Vec<Vec<&'a str>>> {
    let close = if cursor.sign("[") { "]" } else { cursor.sign("(").then_some(")")? };
    let mut columns = Vec::new();
    loop {
        columns.push([Some(cursor.label()?), cursor.attempt(Cursor::gloss)].into_iter().flatten().collect());
        if !cursor.sign(",") {
            return (cursor.sign(close) && columns.len() > 1).then_some(columns);
        }
    }
}
