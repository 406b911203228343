//! Values as the text of standard input, and back.

use std::fmt::Write;

use super::expr::{Datum, DimId, VarId};
use super::shape::{End, Field, Node, ROOT, Shape, ValueKind};
use super::values::{Evaluator, Place, Values};
use crate::input::spec::{SCALE, scaled};
use crate::text;

/// The line of the input, from 0, and how it departs from the layout.
type Parsed<T> = Result<T, (usize, String)>;

struct Reader<'a> {
    shape: &'a Shape,
    /// Those that are not blank, with their numbers.
    lines: Vec<(usize, &'a str)>,
    at: usize,
    /// No count can be right that is larger than the text.
    room: usize,
    values: Values,
    /// The line at which each row of an outermost repeat starts, and at which the last one ends.
    cuts: Vec<usize>,
}

pub fn read(shape: &Shape, layout: &[Node], text: &str) -> Parsed<Values> {
    read_with_cuts(shape, layout, text).map(|(values, _)| values)
}

pub fn read_with_cuts(shape: &Shape, layout: &[Node], text: &str) -> Parsed<(Values, Vec<usize>)> {
    let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).collect();
    let mut reader =
        Reader { shape, lines, at: 0, room: 4 * text.len() + 64, values: Values::new(shape), cuts: Vec::new() };
    reader.nodes(layout, Place { dim: ROOT, row: 0 })?;
    if reader.at < reader.lines.len() {
        return Err(reader.fault("the layout ends before this line".into()));
    }
    // Arrays of alternatives that the last lines did not take have no lists yet.
    for dim in 1..shape.dims.len() {
        if let Some(last) = reader.values.count(shape.dims[dim].parent).checked_sub(1) {
            reader.lists_up_to(dim, last).map_err(|message| reader.fault(message))?;
        }
    }
    Ok((reader.values, reader.cuts))
}

pub fn datum(kind: ValueKind, token: &str) -> Option<Datum> {
    match kind {
        ValueKind::Text => Some(Datum::Text(token.into())),
        ValueKind::Decimal(_) => scaled(token).map(Datum::Number),
        ValueKind::Integer | ValueKind::Truth => token.parse().ok().map(Datum::Number),
    }
}

pub fn show(kind: ValueKind, datum: &Datum) -> String {
    match (datum, kind) {
        (Datum::Number(number), ValueKind::Decimal(decimals)) => {
            let fraction = format!("{:012}", number.abs() % SCALE);
            let kept = fraction.trim_end_matches('0').len().max(decimals as usize).min(fraction.len());
            format!("{}{}.{}", if *number < 0 { "-" } else { "" }, number.abs() / SCALE, &fraction[..kept])
                .trim_end_matches('.')
                .into()
        }
        (Datum::Number(number), _) => number.to_string(),
        (Datum::Text(text), _) => text.clone(),
        (Datum::Absent, _) => String::new(),
    }
}

impl<'a> Reader<'a> {
    fn fault(&self, message: String) -> (usize, String) {
        (self.lines.get(self.at).or(self.lines.last()).map_or(0, |line| line.0), message)
    }

    fn tokens(&self) -> Vec<&'a str> {
        self.lines.get(self.at).map_or(Vec::new(), |line| line.1.split_whitespace().collect())
    }

    /// Gives `dim` its lists as far as that of this row of its parent, by their counts.
    fn lists_up_to(&mut self, dim: DimId, parent_row: usize) -> Result<(), String> {
        for row in self.values.rows[dim].lists()..=parent_row {
            let count = Evaluator::new(self.shape, &self.values, &[]).list_length(dim, row);
            let length = usize::try_from(count).ok().filter(|&length| length <= self.room);
            let length = length.ok_or_else(|| format!("a count of {count} does not fit the input"))?;
            self.room -= length;
            self.values.rows[dim].add_list(length);
        }
        Ok(())
    }

    fn nodes(&mut self, nodes: &[Node], place: Place) -> Parsed<()> {
        for node in nodes {
            match node {
                Node::Line(fields) => self.line(fields, place).map_err(|message| self.fault(message))?,
                Node::Choice(chooser, alternatives) => {
                    let tokens = self.tokens();
                    let taken = alternatives.iter().position(|fields| looks_like(fields, &tokens));
                    let taken =
                        taken.ok_or_else(|| self.fault("this line is none of the layout's alternatives".into()))?;
                    self.values.set(*chooser, place.row, Datum::Number(taken as i128));
                    self.line(&alternatives[taken], place).map_err(|message| self.fault(message))?;
                }
                Node::Repeat(dim, end, body) => self.repeat(*dim, end, body, place)?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, dim: DimId, end: &End, body: &[Node], place: Place) -> Parsed<()> {
        self.lists_up_to(dim, place.row).map_err(|message| self.fault(message))?;
        if matches!(end, End::Counted) {
            for row in self.values.rows[dim].list(place.row) {
                self.cut(place);
                self.nodes(body, Place { dim, row })?;
            }
            self.cut(place);
            return Ok(());
        }
        loop {
            self.cut(place);
            match end {
                End::Marker(marker) if self.tokens() == *marker => {
                    self.at += 1;
                    break;
                }
                End::Marker(marker) if self.at == self.lines.len() => {
                    return Err(self.fault(format!("the input ends without the marker `{}`", marker.join(" "))));
                }
                _ if self.at == self.lines.len() => break,
                _ => {}
            }
            let before = self.at;
            let row = self.values.rows[dim].add_row();
            self.nodes(body, Place { dim, row })?;
            if self.at == before {
                return Err(self.fault("the layout never reads this line".into()));
            }
        }
        self.note_length(dim, place.row);
        Ok(())
    }

    fn cut(&mut self, place: Place) {
        if place.dim == ROOT {
            self.cuts.push(self.lines.get(self.at).map_or(usize::MAX, |line| line.0));
        }
    }

    fn note_length(&mut self, dim: DimId, parent_row: usize) {
        let length = Datum::Number(self.values.rows[dim].list(parent_row).len() as i128);
        self.shape.dims[dim]
            .count
            .variable()
            .into_iter()
            .for_each(|var| self.values.set(var, parent_row, length.clone()));
    }

    fn line(&mut self, fields: &[Field], place: Place) -> Result<(), String> {
        let tokens = self.tokens();
        let mut left = tokens.iter();
        for field in fields {
            let (var, rows) = match *field {
                Field::Literal(ref word) if left.next() == Some(&word.as_str()) => continue,
                Field::Literal(ref word) => return Err(format!("the layout has `{word}` on this line")),
                Field::Token(var) => (var, place.row..place.row + 1),
                Field::Tokens(var) | Field::TokensToEnd(var) => {
                    let dim = self.shape.variables[var].dim;
                    self.lists_up_to(dim, place.row)?;
                    if matches!(field, Field::TokensToEnd(_)) {
                        (0..left.len()).for_each(|_| _ = self.values.rows[dim].add_row());
                        self.note_length(dim, place.row);
                    }
                    (var, self.values.rows[dim].list(place.row))
                }
            };
            for row in rows {
                self.store(var, row, left.next().copied())?;
            }
        }
        // An empty array has a blank line or none, so this line is the next one's.
        if left.len() < tokens.len() {
            if left.len() > 0 {
                return Err(format!("this line has {} more than the layout", text::count(left.len(), "token")));
            }
            self.at += 1;
        }
        Ok(())
    }

    fn store(&mut self, var: VarId, row: usize, token: Option<&str>) -> Result<(), String> {
        let variable = &self.shape.variables[var];
        let token = token.ok_or_else(|| format!("`{}` is missing here", variable.name()))?;
        let wrong = || format!("`{}` is a number, and not `{}`", variable.name(), text::cut(token, 30));
        self.values.set(var, row, datum(variable.kind, token).ok_or_else(wrong)?);
        if let Some(length) = variable.length {
            self.values.set(length, row, Datum::Number(token.chars().count() as i128));
        }
        Ok(())
    }
}

/// By the words that stand for themselves, and by the number of tokens, as far as no array is in the way.
fn looks_like(fields: &[Field], tokens: &[&str]) -> bool {
    for (at, field) in fields.iter().enumerate() {
        match field {
            Field::Literal(word) if tokens.get(at) != Some(&word.as_str()) => return false,
            Field::Tokens(_) | Field::TokensToEnd(_) => return tokens.len() >= at,
            _ => {}
        }
    }
    fields.len() == tokens.len()
}

pub fn write(shape: &Shape, values: &Values, nodes: &[Node], row: usize, out: &mut String) {
    for node in nodes {
        match node {
            Node::Line(fields) => write_line(shape, values, fields, row, out),
            Node::Choice(chooser, alternatives) => {
                write_line(
                    shape,
                    values,
                    &alternatives[values.get(*chooser, row).number().unwrap_or(0) as usize],
                    row,
                    out,
                );
            }
            Node::Repeat(dim, end, body) => {
                values.rows[*dim].list(row).for_each(|inner| write(shape, values, body, inner, out));
                if let End::Marker(marker) = end {
                    *out += &(marker.join(" ") + "\n");
                }
            }
        }
    }
}

fn write_line(shape: &Shape, values: &Values, fields: &[Field], row: usize, out: &mut String) {
    let start = out.len();
    for field in fields {
        let (var, rows) = match *field {
            Field::Literal(ref word) => {
                *out += word;
                out.push(' ');
                continue;
            }
            Field::Token(var) => (var, row..row + 1),
            Field::Tokens(var) | Field::TokensToEnd(var) => (var, values.rows[shape.variables[var].dim].list(row)),
        };
        for row in rows {
            match (values.get(var, row), shape.variables[var].kind) {
                // Most tokens are these, and a large input has millions.
                (Datum::Number(number), ValueKind::Integer) => drop(write!(out, "{number}")),
                (datum, kind) => *out += &show(kind, datum),
            }
            out.push(' ');
        }
    }
    if out.len() > start {
        out.pop();
    }
    out.push('\n');
}
