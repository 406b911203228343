//! Columns that have names, and the sides of a grid.

use super::clause;
use super::expression::{self, Cursor};
use super::model::Line;
use super::page::Item;
use super::reading::Reading;
use super::scope::{Scope, Term};
use super::tokens::{LONGEST, tokens};
use super::words::Kind;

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

pub fn columns(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    cursor.eat(&[Kind::Compare("==")]);
    let columns = expression::columns(cursor)?;
    let lines = clause::name_columns(&columns, &reading.subject, reading.scope).filter(|_| !reading.lost)?;
    reading.state_all(lines);
    cursor.eat(&[Kind::Topic, Kind::Of]);
    cursor.eat(&[Kind::Form]);
    Some(())
}

/// "n x m", as the size of a grid or as a limit to it.
pub fn grid(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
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

/// "The width and the height", as a subject.
pub fn sides(cursor: &mut Cursor, reading: &mut Reading) -> Option<()> {
    use Kind::*;
    let both = cursor.eat(&[Row, Column]) && (cursor.eat(&[And]) || cursor.sign(",")) && cursor.eat(&[Row, Column]);
    cursor.eat(&[Of]);
    (both && cursor.eat(&[Length, Size, Value])).then_some(())?;
    cursor.eat(&[Topic, Agent]);
    let (grids, sure) = reading.bases(Row);
    let sides = grids.iter().flat_map(|grid| [grid.length(), grid.inner().and_then(|row| row.length())]).flatten();
    (reading.subject, reading.lost) = (sides.map(|side| Term { sure, ..side }).collect(), false);
    reading.clause.named = true;
    Some(())
}
