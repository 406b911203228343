//! Laying a statement's names over a layout that was guessed from the examples.

use std::collections::HashMap;

use super::outline::{Field, Outline};
use crate::input::{Form, Model, Role};
use crate::text::pattern;

/// The layout with the statement's names as far as its lines agree with the outline, the fields that those are of,
/// and whether they agree throughout.
pub fn renamed(layout: &str, outline: &Outline) -> (String, Vec<Field>, bool) {
    let Ok(Model { shape, .. }) = Model::new(&Form::Layout(layout.into()), Vec::new(), &[]) else {
        return (layout.into(), Vec::new(), false);
    };
    let variables = shape.names.iter().map(|(name, tree)| (name, &shape.variables[tree.leaves()[0]]));
    let mut guessed: Vec<(usize, &String)> = variables
        .filter(|(_, variable)| variable.role == Role::Written)
        .map(|(name, variable)| (variable.line, name))
        .collect();
    guessed.sort_by_key(|(line, _)| *line);
    let is_variable = |field: &&Field| field.name.starts_with(char::is_alphabetic);
    let all: Vec<&Field> = outline.fields().filter(is_variable).collect();
    let described = outline.lines.iter().map(|line| line.alternatives.concat().len()).filter(|&count| count > 0);
    let is_whole = !outline.has_gaps && guessed.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).eq(described.clone());
    let agreed = if all.len() == guessed.len() && !outline.has_gaps {
        all.len()
    } else {
        let pairs = guessed.chunk_by(|a, b| a.0 == b.0).zip(described);
        pairs.take_while(|(line, count)| line.len() == *count).map(|(_, count)| count).sum()
    };
    let mut fields: Vec<Field> = Vec::new();
    let mut names: HashMap<&str, String> = HashMap::new();
    for ((_, old), field) in guessed.iter().zip(&all).take(agreed) {
        if !fields.iter().any(|earlier| earlier.name == field.name) {
            names.insert(old, field.name.clone());
            fields.push((*field).clone());
        }
    }
    // The others must not be taken for what the statement calls by their names.
    for (_, old) in &guessed {
        if all.iter().any(|field| field.name.eq_ignore_ascii_case(old)) {
            names.entry(old).or_insert_with(|| format!("other_{old}"));
        }
    }
    let new = |found: &regex_lite::Captures| names.get(&found[0]).cloned().unwrap_or_else(|| found[0].to_owned());
    (pattern(r#""[^"]*"|\w+"#).replace_all(layout, new).into_owned(), fields, is_whole)
}
