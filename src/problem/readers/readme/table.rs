//! Reading an example table. Wherever a cell could mean two things, this refuses to choose.

use serde_json::Value;

use crate::input::spec::{Dialect, Term, Token, tokens};

const RESULT_HEADERS: [&str; 10] =
    ["result", "return", "answer", "results", "output", "출력", "결과", "정답", "답", "반환값"];
const LABEL_HEADERS: [&str; 13] =
    ["", "#", "no", "no.", "번호", "예제", "예시", "예제번호", "입출력예", "설명", "비고", "comment", "note"];

pub struct Examples {
    pub names: Vec<String>,
    /// The arguments and then the result.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub struct Cell {
    pub value: Value,
    /// Its text, if it was read as a number and could as well be a string without its quotes.
    pub digits: Option<String>,
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_one_of(header: &str, known: &[&str]) -> bool {
    known.contains(&header.to_lowercase().replace(' ', "").as_str())
}

pub fn read(tables: &[&Vec<Vec<String>>]) -> Result<Examples, String> {
    let mut grid: Vec<Vec<String>> = Vec::new();
    for table in tables {
        let table = turned(table).unwrap_or_else(|| table.to_vec());
        match (grid.first(), table.first()) {
            (None, _) => grid = table,
            (Some(known), Some(header)) if known == header => grid.extend(table.into_iter().skip(1)),
            // Another kind of table belongs to the explanation.
            _ => break,
        }
    }
    let Some((header, rows)) = grid.split_first().filter(|(header, rows)| !header.is_empty() && !rows.is_empty())
    else {
        return Err("it has no rows".into());
    };
    if let Some(at) = rows.iter().position(|row| row.len() != header.len()) {
        return Err(format!("row {} has {} cells under {} headers", at + 1, rows[at].len(), header.len()));
    }
    let kept = columns_with_values(header, rows);
    if kept.len() < 2 {
        return Err("it needs a column for each argument and one for the result".into());
    }
    let mut values = vec![Vec::new(); rows.len()];
    for &at in &kept {
        let cells: Vec<&str> = rows.iter().map(|row| row[at].as_str()).collect();
        let column = column(&cells).map_err(|cell| {
            format!("`{}` under `{}` could mean more than one value", crate::text::cut(cell, 40), header[at])
        })?;
        for ((row, mut value), text) in values.iter_mut().zip(column).zip(cells) {
            let digits = (value.is_number() && is_digits(text.trim_start_matches('-'))).then(|| text.to_owned());
            crate::interface::normalise(&mut value);
            row.push(Cell { value, digits });
        }
    }
    let bare_digits = |cell: &String| cell.len() > 1 && cell.starts_with('0') && is_digits(cell);
    if rows.iter().any(|row| kept.iter().any(|&at| bare_digits(&row[at])))
        && values.iter().flatten().any(|cell| cell.value.is_number())
    {
        return Err("it has strings of digits without quotes, so its numbers may be strings too".into());
    }
    Ok(Examples { names: kept[..kept.len() - 1].iter().map(|&at| header[at].clone()).collect(), rows: values })
}

/// The arguments and the result, without a first column that numbers the examples or a last one of remarks.
fn columns_with_values(header: &[String], rows: &[Vec<String>]) -> Vec<usize> {
    let is_named_like_a_label = |at: usize| is_one_of(&header[at], &LABEL_HEADERS);
    let holds_values = |at: usize| rows.iter().all(|row| literal(&row[at]).is_some());
    // A parameter may have any name, so the cells must agree with what a header suggests.
    let has_values_after =
        |at: usize| (at + 1..header.len()).any(|later| holds_values(later) && !is_named_like_a_label(later));
    let result = header.iter().rposition(|name| is_one_of(name, &RESULT_HEADERS)).filter(|&at| !has_values_after(at));
    let end = match result {
        Some(at) => at + 1,
        None if is_named_like_a_label(header.len() - 1) => header.len() - 1,
        None => header.len(),
    };
    let counts_rows = rows.iter().zip(1..).all(|(row, number)| row[0] == format!("{number}"));
    let may_be_a_parameter = holds_values(0) && header[0].starts_with(|c: char| c.is_ascii_lowercase());
    let starts_with_label = is_named_like_a_label(0) && (counts_rows || !may_be_a_parameter);
    (usize::from(starts_with_label)..end).collect()
}

pub fn names_a_result(table: &[Vec<String>]) -> bool {
    table.iter().flatten().any(|cell| is_one_of(cell, &RESULT_HEADERS))
}

/// A table with the names down its first column, turned the usual way round.
fn turned(table: &[Vec<String>]) -> Option<Vec<Vec<String>>> {
    let last = table
        .last()
        .filter(|last| table.len() > 1 && last.first().is_some_and(|name| is_one_of(name, &RESULT_HEADERS)))?;
    let is_title = |cell: &String| {
        is_one_of(cell, &["value", "값", "입력", "입력값"]) || (cell.contains('#') && literal(cell).is_none())
    };
    let rows = || table.iter().skip(table[0].iter().skip(1).all(is_title).into());
    Some((0..last.len()).map(|at| rows().filter_map(|row| row.get(at).cloned()).collect()).collect())
}

fn is(pattern: &str, cell: &str) -> bool {
    crate::text::pattern(pattern).is_match(cell)
}

fn literal(cell: &str) -> Option<Value> {
    // `1,500` is one number.
    if cell.contains(',')
        && let [Token::Number { value, is_decimal }] = tokens(cell.trim_start_matches('-'), Dialect::Rule)[..]
    {
        return Term::signed(if cell.starts_with('-') { -value } else { value }, is_decimal).to_string().parse().ok();
    }
    // `[1,500, 2,500]` is JSON for four numbers, and was meant as two.
    if cell.starts_with('[')
        && !cell.contains('"')
        && is(r"\d, +\d", cell)
        && is(r"\d,\d{3}", cell)
        && !is(r"\d,(\d{1,2}|\d{4,})\b", cell)
    {
        return None;
    }
    match cell {
        _ if cell.contains(['“', '”', '‘', '’']) && serde_json::from_str::<Value>(cell).is_err() => {
            literal(&cell.replace(['“', '”'], "\"").replace(['‘', '’'], "'"))
        }
        "True" | "False" | "TRUE" | "FALSE" => Some(cell.starts_with('T').into()),
        _ if cell.contains(['+', '−']) && is(r"^[-+−\d.,\s\[\]]*\d[\s\]]*$", cell) && !is(r"\d\s*[+−]", cell) => {
            literal(&cell.replace('−', "-").replace('+', ""))
        }
        _ if cell.contains('\'') && !cell.contains(['"', '\\']) => serde_json::from_str(&cell.replace('\'', "\"")).ok(),
        _ => serde_json::from_str(cell).ok(),
    }
}

/// The values of a column, or the cell that cannot be read.
fn column<'a>(cells: &[&'a str]) -> Result<Vec<Value>, &'a str> {
    let values: Vec<Option<Value>> = cells.iter().map(|cell| literal(cell)).collect();
    let Some(odd) = values.iter().position(Option::is_none) else { return Ok(values.into_iter().flatten().collect()) };
    // Strings may lack their quotes, but then the whole column does, and none may read as prose or a formula.
    let has_numbers = values.iter().flatten().any(Value::is_number);
    let is_word = |cell: &str| cell.is_ascii() && !cell.contains([' ', ',', '.', '/', '+', '*']);
    // Beside a plain word such as `1D2S`, one such as `1D*2S` is a string too.
    let has_code =
        cells.iter().zip(&values).any(|(cell, value)| value.is_none() && is_word(cell) && is("[A-Za-z]", cell));
    let is_bare = |(cell, value): (&&str, &Option<Value>)| match value {
        Some(value) => value.is_number() && !cell.contains(','),
        None => {
            let marked = cell.is_empty()
                || cell.starts_with('[')
                || cell.contains(['"', '“', '”', '‘', '’', '…', '\n'])
                || (cell.contains('^') && (has_numbers || !has_code))
                || cell.contains("...");
            let wordlike = is_word(cell) || (has_code && !has_numbers && is("^[!-~]*[A-Za-z][!-~]*$", cell));
            let numberlike = cell.starts_with(|c: char| c.is_ascii_digit()) && !wordlike;
            let may_be_prose = !cell.is_ascii() && cell.contains(' ');
            !marked && !numberlike && (wordlike || (!has_numbers && !may_be_prose))
        }
    };
    if cells.iter().zip(&values).all(is_bare) {
        Ok(cells.iter().map(|&cell| cell.into()).collect())
    } else {
        Err(cells[odd])
    }
}
