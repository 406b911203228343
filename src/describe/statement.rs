//! Handing a statement's sentences to the reader of prose, with the names that they may use.

use super::description::Description;
use super::prose::{self, Fit, Reading, Subject};

use crate::error::Result;
use crate::input::spec::Rule;
use crate::input::{Form, Input, Model, Role, Tree, ValueKind};
use crate::interface::{Class, Type};
use crate::page::{self, Block, Line, Section};
use crate::problem::Problem;

/// The statement's blocks, or none.
pub fn page(problem: &Problem) -> Result<Vec<(Section, Block)>> {
    let Some(path) = &problem.statement else { return Ok(Vec::new()) };
    Ok(page::sections(&page::read(path)?))
}

pub fn read(page: &[(Section, Block)], description: &Description) -> Vec<Reading> {
    let sentences = prose::sentences(page, matches!(description.form, Form::Layout(_)));
    // A page with no part on the input is some other README.
    if sentences.iter().all(|sentence| sentence.section == Section::Story)
        && !description.conventions.lists_all_promises
    {
        return Vec::new();
    }
    prose::read(&sentences, &subjects(description), &|rules| fit(description, rules, &description.examples))
}

/// A sentence that the user pasted. No example can overrule it.
pub fn read_line(text: &str, description: &Description) -> Vec<Reading> {
    let bare = ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
    let line = Block::Line(Line { text: bare.into(), ..Line::default() });
    prose::read(&prose::sentences(&[(Section::Constraints, line)], false), &subjects(description), &|rules| {
        fit(description, rules, &[])
    })
}

fn fit(description: &Description, rules: Vec<Rule>, examples: &[Input]) -> Fit {
    match Model::new(&description.form, [description.layout_rules.clone(), rules].concat(), &description.examples) {
        Ok(model) if examples.iter().all(|input| model.admit(input).is_some()) => Fit::Holds,
        Ok(_) => Fit::Contradicted,
        Err(_) => Fit::Meaningless,
    }
}

fn subjects(description: &Description) -> Vec<Subject> {
    let Ok(Model { shape, .. }) =
        Model::new(&description.form, description.layout_rules.clone(), &description.examples)
    else {
        return Vec::new();
    };
    let subject = |(at, (formal, tree)): (usize, &(String, Tree))| {
        let variable = &shape.variables[*tree.leaves().first()?];
        let kind = description.form.params().get(at).map(|(_, kind)| kind);
        let is_list_of_calls = shape.calls.is_some() && formal == Class::PARAMETERS[0];
        let within_a_test = shape.lineage(variable.dim).take_while(|&dim| !shape.dims[dim].is_block).count();
        let field = description.fields.iter().flatten().find(|field| field.name == *formal);
        // A guessed name is mere convention, and the statement may mean something else by it.
        let is_named = description.fields.is_none() || field.is_some_and(|field| field.is_named);
        (variable.role == Role::Written || is_list_of_calls).then(|| Subject {
            name: if is_named { description.names.get(at).unwrap_or(formal).clone() } else { String::new() },
            sentence: field.map(|field| field.sentence),
            offset: field.map_or(0, |field| field.offset),
            formal: formal.clone(),
            is_text: variable.kind == ValueKind::Text,
            depth: kind.map_or(within_a_test, Type::depth),
            node: kind.and_then(Type::node).cloned(),
            line: shape.layout.as_ref().map(|_| variable.line),
        })
    };
    shape.names.iter().enumerate().filter_map(subject).collect()
}
