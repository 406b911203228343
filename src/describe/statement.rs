//! Handing a statement's sentences to the reader of prose, with the names that they may use.

use super::description::Description;
use super::prose::{self, Fit, Reading, Sentence, Subject};
use crate::decode;
use crate::error::Result;
use crate::input::spec::Rule;
use crate::input::{Input, Model, Role, Tree, ValueKind};
use crate::interface::{Class, Type};
use crate::page::{self, Block, Line, Section};
use crate::problem::Problem;

/// The statement's blocks, or none.
pub fn page(problem: &Problem) -> Result<Vec<(Section, Block)>> {
    let Some(path) = &problem.statement else { return Ok(Vec::new()) };
    Ok(page::sections(&page::blocks(&decode::read_source(path)?)))
}

pub fn read(page: &[(Section, Block)], description: &Description) -> Vec<Reading> {
    let sentences = prose::sentences(page);
    // A page with no part on the input is some other README.
    if sentences.iter().all(|sentence| sentence.section == Section::Story)
        && !description.conventions.lists_all_promises
    {
        return Vec::new();
    }
    let mut subjects = subjects(description);
    if description.layout_is_guessed {
        lay_names_over(&mut subjects, &sentences);
    }
    prose::read(&sentences, &subjects, &|rules| fit(description, rules, &description.examples))
}

/// A sentence that the user pasted. No example can overrule it.
pub fn read_line(text: &str, description: &Description) -> Vec<Reading> {
    let bare = ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
    let line = Block::Line(Line { text: bare.into(), ..Line::default() });
    prose::read(&prose::sentences(&[(Section::Constraints, line)]), &subjects(description), &|rules| {
        fit(description, rules, &[])
    })
}

fn fit(description: &Description, rules: Vec<Rule>, examples: &[Input]) -> Fit {
    match Model::new(&description.form, rules, &description.examples) {
        Ok(model) if examples.iter().all(|input| model.admit(input).is_some()) => Fit::Holds,
        Ok(_) => Fit::Contradicted,
        Err(_) => Fit::Meaningless,
    }
}

fn subjects(description: &Description) -> Vec<Subject> {
    let Ok(Model { shape, .. }) = Model::new(&description.form, Vec::new(), &description.examples) else {
        return Vec::new();
    };
    let subject = |(at, (formal, tree)): (usize, &(String, Tree))| {
        let variable = &shape.variables[*tree.leaves().first()?];
        let kind = description.form.params().get(at).map(|(_, kind)| kind);
        let is_list_of_calls = shape.calls.is_some() && formal == Class::PARAMETERS[0];
        let within_a_test = shape.lineage(variable.dim).take_while(|&dim| !shape.dims[dim].is_block).count();
        (variable.role == Role::Written || is_list_of_calls).then(|| Subject {
            name: description.names.get(at).unwrap_or(formal).clone(),
            formal: formal.clone(),
            is_text: variable.kind == ValueKind::Text,
            depth: kind.map_or(within_a_test, Type::depth),
            node: kind.and_then(Type::node).cloned(),
            line: shape.layout.as_ref().map(|_| variable.line),
        })
    };
    shape.names.iter().enumerate().filter_map(subject).collect()
}

/// A guessed layout's names are mere convention. A statement introduces its own in the order of the input.
fn lay_names_over(subjects: &mut [Subject], sentences: &[Sentence]) {
    let mut names: Vec<String> = Vec::new();
    for sentence in sentences.iter().filter(|sentence| sentence.section == Section::Input) {
        for name in prose::names_in(&sentence.text) {
            if !names.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
                names.push(name);
            }
        }
    }
    if names.is_empty() {
        return;
    }
    let on_first_line = subjects.iter().filter(|subject| subject.line == Some(0)).count();
    let matched = if names.len() == subjects.len() { names.len() } else { names.len().min(on_first_line) };
    for (at, subject) in subjects.iter_mut().enumerate() {
        subject.name = if at < matched { names[at].clone() } else { String::new() };
    }
}
