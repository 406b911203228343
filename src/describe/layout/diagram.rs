//! A diagram of the input, as AtCoder draws it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! :
//! u_M v_M
//! ```

use super::names::{self, Name};
use super::outline::{Field, Line, Outline};
use crate::describe::prose::words;
use crate::input::spec::Token;
use crate::page::{self, Block, Section};
use crate::text::pattern;

/// Names that stand for a part which a later diagram shows.
const PLACEHOLDERS: &str = "(?i)^(case|test|testcase|query|event|op|operation)$";

/// The values of one line. A line of dots has none.
type Row = Vec<Value>;

#[derive(Clone)]
struct Value {
    name: Name,
    /// Its count and its spacing, if it starts a series.
    field: Field,
}

pub fn outline(page: &[(Section, Block)]) -> Option<Outline> {
    let code = |(section, block): &(Section, Block)| match block {
        Block::Code(code) if *section == Section::Input => Some(code.clone()),
        _ => None,
    };
    let diagrams: Vec<String> = page.iter().filter_map(code).collect();
    let (main, others) = diagrams.split_first()?;
    let (mut lines, mut has_gaps) = lines_of(main);
    let later: Vec<Vec<Line>> = others.iter().map(|diagram| lines_of(diagram).0).collect();
    let is_placeholder =
        |line: &Line| matches!(&line.alternatives.concat()[..], [only] if pattern(PLACEHOLDERS).is_match(&only.name));
    let is_only_a_count = matches!(&lines[..], [line] if line.alternatives.concat().len() == 1);
    if is_only_a_count && later.len() == 1 {
        let repeat = Some(lines[0].alternatives[0][0].name.clone());
        lines.push(Line { repeat, alternatives: vec![vec![Field::named("case")]], depth: 0 });
    }
    if let Some(at) = lines.iter().position(is_placeholder) {
        if let [body] = &later[..]
            && !body
                .iter()
                .all(|line| line.alternatives.concat()[0].name.starts_with(|first: char| !first.is_alphabetic()))
        {
            lines[at].alternatives.clear();
            lines.splice(at + 1..at + 1, body.iter().map(|line| Line { depth: line.depth + 1, ..line.clone() }));
        } else if later.is_empty() {
            lines.truncate(at);
            has_gaps = true;
        } else {
            lines[at].alternatives = later.concat().into_iter().flat_map(|line| line.alternatives).collect();
        }
    }
    Some(Outline { lines, has_gaps }).filter(|outline| !outline.lines.is_empty())
}

/// The lines as far as they can be read, and whether any are left.
fn lines_of(diagram: &str) -> (Vec<Line>, bool) {
    let written: Vec<String> = diagram.lines().map(page::plain).filter(|line| !line.trim().is_empty()).collect();
    let rows: Vec<Row> = written.iter().map_while(|line| row(line)).collect();
    let mut lines = Vec::new();
    let mut at = 0;
    while at < rows.len() {
        if let Some((repeated, end)) = repeat(&rows, at) {
            lines.extend(repeated);
            at = end;
        } else if rows[at].is_empty() {
            return (lines, true);
        } else {
            let single = |value: &Value| {
                let name = if value.field.count.is_some() { value.name.stem.clone() } else { value.name.single() };
                Field { name, ..value.field.clone() }
            };
            lines.push(Line { alternatives: vec![rows[at].iter().map(single).collect()], ..Line::default() });
            at += 1;
        }
    }
    (lines, rows.len() < written.len())
}

fn row(line: &str) -> Option<Row> {
    // `S_1S_2` is two names with no space between them.
    let line = pattern(r"_(\w)([A-Za-z]_)").replace_all(line, "_{$1}$2");
    let words = words(&line);
    if words.iter().all(names::is_dots) {
        return Some(Vec::new());
    }
    let mut values = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let literal = |text: String| Name { stem: text, subscripts: Vec::new(), end: at + 1 };
        let name = match words[at].token {
            Token::Number { .. } => literal(words[at].text.clone()),
            Token::Other('?' | '!') | Token::Mark("+" | "-") => literal(format!("\"{}\"", words[at].text)),
            _ => names::name_at(&words, at)?,
        };
        let mut field = Field::named(&name.stem);
        at = name.end;
        if let Some((series, end)) = names::series(&words, &name) {
            field = series;
            at = end;
        }
        values.push(Value { name, field });
    }
    Some(values)
}

/// The rows from `start` on that repeat, with dots among them, and where they end. Several rows may repeat together.
fn repeat(rows: &[Row], start: usize) -> Option<(Vec<Line>, usize)> {
    let dots = (start + 1..rows.len()).find(|&at| rows[at].is_empty())?;
    let resumed = (dots..rows.len()).find(|&at| !rows[at].is_empty())?;
    let are_alike =
        |a: &Row, b: &Row| a.iter().map(|value| &value.name.stem).eq(b.iter().map(|value| &value.name.stem));
    let is_period = |&period: &usize| {
        let stands_before = (start..dots).all(|at| are_alike(&rows[at], &rows[start + (at - start) % period]));
        let last = rows.get(resumed..resumed + period);
        stands_before && last.is_some_and(|last| last.iter().zip(&rows[start..]).all(|(a, b)| are_alike(a, b)))
    };
    let period = (1..=dots - start).find(is_period)?;
    let mut end = resumed + period;
    while period == 1 && rows.get(end).is_some_and(|next| are_alike(next, &rows[start])) {
        end += 1;
    }
    let count = rows[start][0].name.count_to(&rows[end - period][0].name, true)?;
    let offset = rows[start][0].name.offset_in(&rows[end - period][0].name);
    let line = |row: &Row| {
        let stands_twice = |value: &Value| row.iter().filter(|other| other.name.stem == value.name.stem).count() > 1;
        let field = |value: &Value| match value.name.subscripts.last().filter(|_| stands_twice(value)) {
            Some(column) => {
                Field { name: format!("{}_{}", value.name.stem, &column[column.len() - 1..]), ..value.field.clone() }
            }
            None if value.field.count.is_some() => value.field.clone(),
            None => Field { offset, ..value.field.clone() },
        };
        Line { depth: usize::from(period > 1), repeat: None, alternatives: vec![row.iter().map(field).collect()] }
    };
    let mut lines: Vec<Line> = rows[start..start + period].iter().map(line).collect();
    if period > 1 {
        lines.insert(0, Line::default());
    }
    lines[0].repeat = Some(count);
    Some((lines, end))
}
