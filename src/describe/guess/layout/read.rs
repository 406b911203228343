//! Reads examples by a layout, and notes what each of its parts met.

use super::shape::{Form, Item, MAX_VARS, Repeat, Vars, below, bit};
use super::text::{Example, Token, TokenKind, same};

const MAX_CHOICES: usize = 12;
const MAX_CHOICE_WIDTH: usize = 9;
/// The start of an array says enough about its kind.
const SAMPLE: usize = 32;

/// A place in an example, with the values of the variables in scope there.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub example: &'a Example<'a>,
    pub at: usize,
    pub scope: Vec<i32>,
}

impl<'a> Cursor<'a> {
    pub fn new(example: &'a Example<'a>) -> Self {
        Cursor { example, at: 0, scope: Vec::new() }
    }

    pub fn line(&self) -> Option<&'a [Token<'a>]> {
        self.example.line(self.at)
    }

    pub fn left(&self) -> usize {
        self.example.height().saturating_sub(self.at)
    }
}

/// What holds for all the tokens of one field.
#[derive(Clone, Default)]
pub struct Column {
    pub tokens: usize,
    pub integers: usize,
    pub decimals: usize,
    pub words: usize,
    pub longest: usize,
    other_length: Vars,
    exceeded: Vars,
}

impl Column {
    fn add(&mut self, token: &Token, scope: &[i32]) {
        self.tokens += 1;
        self.integers += usize::from(token.kind == TokenKind::Integer);
        self.decimals += usize::from(token.kind == TokenKind::Decimal);
        self.words += usize::from(token.kind == TokenKind::Word);
        self.longest = self.longest.max(token.text.len());
        self.other_length |= !below(scope.len());
        self.exceeded |= !below(scope.len());
        for (var, &value) in scope.iter().enumerate().take(MAX_VARS) {
            if usize::try_from(value) != Ok(token.text.len()) {
                self.other_length |= bit(var);
            }
            if !(0..=value).contains(&token.value) {
                self.exceeded |= bit(var);
            }
        }
    }

    /// The variables that give every token's length.
    pub fn lengths(&self) -> Vars {
        if self.longest > 1 { !self.other_length } else { 0 }
    }

    /// The variables that no value exceeds.
    pub fn bounds(&self) -> Vars {
        if self.tokens > 0 { !self.exceeded } else { 0 }
    }

    pub fn is_text(&self) -> bool {
        self.words > 0
            || self.integers + self.decimals < self.tokens && self.decimals == 0
            || self.lengths() != 0 && self.longest > 2
    }
}

/// What one item met, over all examples and rounds.
#[derive(Default)]
pub struct Seen<'a> {
    pub columns: Vec<Column>,
    pub array: Column,
    /// Each tag with the columns after it.
    pub choices: Vec<(&'a Token<'a>, Vec<Column>)>,
    pub body: Vec<Seen<'a>>,
    pub lines: usize,
    /// How often the repetition started.
    pub runs: usize,
    pub most_rounds: usize,
    /// The runs differed in their number of rounds.
    pub uneven: bool,
    pub longest_array: usize,
    /// The array had more than one length.
    pub ragged: bool,
}

impl Seen<'_> {
    /// The variables that could number the vertices, if the rows are edges.
    pub fn vertices(&self) -> Vars {
        if let [u, v, ..] = &self.columns[..] { u.bounds() & v.bounds() } else { 0 }
    }

    /// The variables that could be the width, if the rows are a grid of characters.
    pub fn widths(&self) -> Vars {
        match &self.columns[..] {
            [row] if row.is_text() => row.lengths(),
            _ => 0,
        }
    }
}

/// Counts its work, so that the time is bounded and the result does not depend on the machine.
pub struct Reader {
    pub steps: usize,
}

impl Reader {
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.saturating_sub(steps);
        if self.steps == 0 { None } else { Some(()) }
    }

    pub fn items<'a>(&mut self, items: &[Item], cursor: &mut Cursor<'a>, seen: &mut Vec<Seen<'a>>) -> Option<()> {
        seen.resize_with(items.len(), Seen::default);
        items.iter().zip(seen).try_for_each(|(item, seen)| self.item(item, cursor, seen))
    }

    pub fn item<'a>(&mut self, item: &Item, cursor: &mut Cursor<'a>, seen: &mut Seen<'a>) -> Option<()> {
        let repeat = match item {
            Item::Line(form) => return self.line(*form, cursor, seen),
            Item::Rows(repeat, _) | Item::Block(repeat, _) => *repeat,
        };
        let outer = cursor.scope.len();
        let mut rounds = 0;
        while goes_on(repeat, rounds, cursor)? {
            let before = cursor.at;
            let width = match item {
                Item::Rows(_, Form::Rising) => Some(rounds + 1),
                Item::Rows(Repeat::Times(count), Form::Falling) => Some(count.value(&cursor.scope)? - rounds),
                _ => None,
            };
            if width.is_some() && width != cursor.line().map(<[_]>::len) {
                return None;
            }
            match item {
                Item::Line(form) | Item::Rows(_, form) => self.line(*form, cursor, seen)?,
                Item::Block(_, body) => self.items(body, cursor, &mut seen.body)?,
            }
            if cursor.at == before {
                return None;
            }
            cursor.scope.truncate(outer);
            rounds += 1;
        }
        cursor.at += usize::from(repeat == Repeat::Until);
        seen.uneven |= seen.runs > 0 && seen.most_rounds != rounds;
        seen.runs += 1;
        seen.most_rounds = seen.most_rounds.max(rounds);
        Some(())
    }

    fn line<'a>(&mut self, form: Form, cursor: &mut Cursor<'a>, seen: &mut Seen<'a>) -> Option<()> {
        self.spend(4)?;
        if matches!(form, Form::Array(0, count) if count.value(&cursor.scope) == Some(0)) {
            return Some(());
        }
        let line = cursor.line()?;
        let outer = cursor.scope.len();
        let (head, array) = line.split_at_checked(form.head())?;
        cursor.scope.extend(head.iter().map(|token| token.value));
        match form {
            Form::Plain(_) if !array.is_empty() => return None,
            Form::Array(_, count) if count.value(&cursor.scope)? != array.len() => return None,
            _ => {}
        }
        self.spend(line.len().min(SAMPLE) * (2 + outer / 4))?;
        let scope = &cursor.scope[..outer];
        if form == Form::Choice {
            note_choice(line, scope, seen)?;
        } else {
            note(head, scope, &mut seen.columns);
            array.iter().take(SAMPLE).for_each(|token| seen.array.add(token, scope));
            seen.ragged |= seen.lines > 0 && seen.longest_array != array.len();
            seen.longest_array = seen.longest_array.max(array.len());
        }
        seen.lines += 1;
        cursor.at += 1;
        Some(())
    }
}

/// Whether another round follows, or `None` if the example cannot fit.
pub fn goes_on(repeat: Repeat, rounds: usize, cursor: &Cursor) -> Option<bool> {
    match repeat {
        Repeat::Times(count) => {
            let to_go = count.value(&cursor.scope)?.checked_sub(rounds)?;
            (to_go <= cursor.left()).then_some(to_go > 0)
        }
        Repeat::ToEnd => Some(cursor.left() > 0),
        Repeat::Until => Some(!same(cursor.line()?, cursor.example.last_line())),
    }
}

fn note(tokens: &[Token], scope: &[i32], columns: &mut Vec<Column>) {
    columns.resize_with(tokens.len(), Column::default);
    columns.iter_mut().zip(tokens).for_each(|(column, token)| column.add(token, scope));
}

fn note_choice<'a>(line: &'a [Token<'a>], scope: &[i32], seen: &mut Seen<'a>) -> Option<()> {
    let (tag, rest) = line.split_first()?;
    let index = seen.choices.iter().position(|(known, _)| known.text == tag.text).unwrap_or(seen.choices.len());
    if index == seen.choices.len() {
        if index == MAX_CHOICES || rest.len() > MAX_CHOICE_WIDTH || !is_literal(tag) {
            return None;
        }
        seen.choices.push((tag, vec![Column::default(); rest.len()]));
    }
    let columns = &mut seen.choices[index].1;
    (columns.len() == rest.len()).then(|| note(rest, scope, columns))
}

/// Whether a layout can spell the token without escapes.
pub fn is_literal(token: &Token) -> bool {
    token.text.len() <= 20 && !token.text.contains(|c: char| matches!(c, '"' | '\\' | '|') || c.is_control())
}
