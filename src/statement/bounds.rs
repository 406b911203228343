//! Limits in words, such as "1 이상 100 이하".

use super::expression::{Cursor, expression};
use super::scope::{Scope, Term};
use super::words::Kind;

/// The limits of one subject, each with its comparison.
#[derive(Default)]
pub struct Bounds {
    pub low: Option<(String, &'static str)>,
    pub high: Option<(String, &'static str)>,
    pub unit: Option<Kind>,
    pub used: Vec<Term>,
    /// The lower bound that a following "natural number" implies.
    pub natural: Option<&'static str>,
}

impl Bounds {
    pub fn has_low(&self) -> bool {
        self.low.is_some() || self.natural.is_some()
    }

    pub fn on(&self, path: &str) -> String {
        let low = self.low.as_ref().map(|(limit, sign)| format!("{limit} {sign} "));
        let low = low.or_else(|| self.natural.map(|low| format!("{low} <= ")));
        let high = self.high.as_ref().map(|(limit, sign)| format!(" {sign} {limit}"));
        format!("{}{path}{}", low.unwrap_or_default(), high.unwrap_or_default())
    }

    fn limit(&mut self, cursor: &mut Cursor, scope: &Scope) -> Option<String> {
        let limit = expression(cursor, scope, &mut self.used)?;
        let unit = cursor.kind(0).filter(|_| cursor.eat(&[Kind::Pieces, Kind::Places]));
        self.unit = unit.or(self.unit);
        ["분", "초", "회", "원", "점", "번", "일", "년", "시간", "kg", "cm", "m", "g", "%"]
            .iter()
            .any(|unit| cursor.sign(unit));
        Some(limit)
    }

    fn add(&mut self, cursor: &mut Cursor, scope: &Scope) -> Option<()> {
        let before = cursor.kind(0).filter(|_| cursor.eat(&[Kind::Before("<="), Kind::Before(">=")]));
        let range = cursor.eat(&[Kind::Range]) && cursor.sign("[");
        let limit = self.limit(cursor, scope)?;
        let between = cursor.kind(2) == Some(Kind::To) && cursor.eat(&[Kind::And]);
        if self.low.is_none() && (between || cursor.eat(&[Kind::From]) || (range && cursor.sign(","))) {
            self.high = Some((self.limit(cursor, scope)?, "<="));
            self.low = Some((limit, "<="));
            while cursor.eat(&[Kind::To]) || cursor.sign("]") {}
            return Some(());
        }
        let sign = match (cursor.kind(0), before) {
            (Some(after @ Kind::After(sign)), _) if cursor.eat(&[after]) => sign,
            (_, Some(Kind::Before(sign))) => sign,
            _ => return None,
        };
        let side = if sign.starts_with('>') { &mut self.low } else { &mut self.high };
        side.is_none().then(|| *side = Some((limit, if sign.ends_with('=') { "<=" } else { "<" })))
    }
}

pub fn read(cursor: &mut Cursor, scope: &Scope) -> Option<Bounds> {
    let mut bounds = Bounds::default();
    bounds.add(cursor, scope)?;
    cursor.attempt(|ahead| {
        ahead.eat(&[Kind::Break]);
        ahead.sign(",");
        bounds.add(ahead, scope)
    });
    let next =
        cursor.tokens[cursor.at..].iter().find(|token| !matches!(token.kind, Kind::Filler | Kind::Of | Kind::Topic));
    if let (Some(Kind::AtLeast(low)), None, None) = (next.map(|token| token.kind), &bounds.low, bounds.unit) {
        bounds.natural = Some(low);
    }
    Some(bounds)
}
