//! Telling that rows of one width are queries of several kinds, such as `1 i x` and `2 l r`.
//!
//! Each kind then gets names of its own, and with them its own ranges and relations.

use std::collections::BTreeMap;

use crate::input::{Datum, Form, Input, Model, Role, ValueKind, Values, VarId};
use crate::text;

/// A first column with larger numbers than this is a value, and no kind.
const LAST_KIND: i128 = 4;

/// The layout with alternatives on each line that seems to have them.
pub fn split(layout: String, examples: &[Input]) -> String {
    let Ok(model) = Model::new(&Form::Layout(layout.clone()), Vec::new(), examples) else { return layout };
    let examples: Vec<Values> = examples.iter().filter_map(|input| model.read(input).ok()).collect();
    let line = |(at, text): (usize, &str)| alternatives(&model, &examples, at, text).unwrap_or_else(|| text.into());
    text::list(layout.lines().enumerate().map(line), "\n")
}

fn alternatives(model: &Model, examples: &[Values], line: usize, text: &str) -> Option<String> {
    let (count, fields) = text.split_once(": ").filter(|_| !text.contains(['[', '|', '*']) && !text.contains("-1:"))?;
    let variables = &model.shape.variables;
    let vars: Vec<VarId> = (0..variables.len())
        .filter(|&var| variables[var].line == line && variables[var].role == Role::Written)
        .collect();
    let (&first, others) = vars.split_first().filter(|_| vars.len() == fields.split(' ').count())?;
    let column = |var: VarId| examples.iter().flat_map(move |values| &values.columns[var]);
    let kinds: Vec<i128> = column(first).filter_map(Datum::number).collect();
    // Edges and the like come in order of their first number, and queries take turns.
    let takes_turns =
        !examples.iter().map(|values| &values.columns[first]).max_by_key(|column| column.len())?.is_sorted();
    if variables[first].kind != ValueKind::Integer
        || !takes_turns
        || kinds.iter().any(|kind| !(0..=LAST_KIND).contains(kind))
    {
        return None;
    }
    let columns: Vec<Vec<&Datum>> = others.iter().map(|&var| column(var).collect()).collect();
    let mut rows = BTreeMap::<i128, Vec<Vec<&Datum>>>::new();
    for (row, kind) in kinds.iter().enumerate() {
        rows.entry(*kind)
            .or_default()
            .push(columns.iter().map(|column| column.get(row).copied()).collect::<Option<_>>()?);
    }
    let largest = columns.iter().flatten().filter_map(|datum| datum.number()).max()?;
    let goes_further = rows.keys().all(|kind| largest > kind + 1);
    if !goes_further || kinds.len() < 2 * rows.len() || !differ(&rows.values().collect::<Vec<_>>()) {
        return None;
    }
    let alternative = |kind: &i128| {
        let names = others.iter().map(|&var| format!(" {}{kind}", variables[var].name()));
        kind.to_string() + &names.collect::<String>()
    };
    Some(format!("{count}: {}", text::list(rows.keys().map(alternative), " | ")))
}

/// Whether all rows of one kind have a zero, or two neighbours in order, where some other row does not.
fn differ(kinds: &[&Vec<Vec<&Datum>>]) -> bool {
    let marks_a_kind = |holds: &dyn Fn(&Vec<&Datum>) -> bool| {
        kinds.iter().any(|rows| rows.len() > 1 && rows.iter().all(holds)) && !kinds.iter().copied().flatten().all(holds)
    };
    (0..kinds[0][0].len()).any(|at| {
        marks_a_kind(&|row| row[at].number() == Some(0))
            || (at > 0 && marks_a_kind(&|row| row[at - 1].number().zip(row[at].number()).is_some_and(|(a, b)| a <= b)))
    })
}
