//! The layout that a statement gives, with the statement's own names.
//!
//! A diagram or the prose gives an outline. If that fits the examples, it is the layout. Otherwise the layout is
//! guessed from the examples, and the outline only lends it names.

mod diagram;
mod names;
mod outline;
mod overlay;
mod prose;

pub use outline::Field;

use self::outline::Outline;
use super::guess;
use super::prose::{Sentence, sentences};
use crate::input::spec::{Rule, Term};
use crate::input::{Form, Input, Model};
use crate::page::{Block, Section};
use crate::text::pattern;

pub struct Layout {
    pub text: String,
    /// Whether the statement and the examples agree on all of it.
    pub is_sure: bool,
    /// What the statement says of each of its variables. None if there is no statement.
    pub fields: Option<Vec<Field>>,
    /// Which variables are strings, and how long.
    pub rules: Vec<Rule>,
}

pub fn read(page: &[(Section, Block)], examples: &[Input]) -> Option<Layout> {
    let sentences = sentences(page, true);
    let mut outline = diagram::outline(page).unwrap_or_else(|| prose::outline(&sentences));
    for field in outline.fields_mut() {
        field.is_text |= field.is_named && is_called_a_string(&field.name, &sentences);
    }
    let fits = |outline: &Outline| {
        let model = Model::new(&Form::Layout(outline.text()), outline.rules(), examples);
        model.is_ok_and(|model| examples.iter().all(|input| model.admit(input).is_some()))
    };
    if let Some(fitting) =
        outline.variants().into_iter().find(fits).filter(|_| !outline.has_gaps || !examples.is_empty())
    {
        let fields = Some(fitting.fields().cloned().collect());
        return Some(Layout { text: fitting.text(), is_sure: !examples.is_empty(), fields, rules: fitting.rules() });
    }
    let guessed = guess::layout(examples)?;
    if outline.fields().next().is_none() {
        return Some(Layout { text: guessed, is_sure: false, fields: None, rules: Vec::new() });
    }
    let (text, fields, is_sure) = overlay::renamed(&guessed, &outline);
    let strings = fields.iter().filter(|field| field.is_text && field.count.is_none());
    let rules = strings.map(|field| Term::whole(1).at_most(Term::name(&field.name).length())).collect();
    let is_usable = |rules: &Vec<Rule>| Model::new(&Form::Layout(text.clone()), rules.clone(), examples).is_ok();
    let rules = Some(rules).filter(is_usable).unwrap_or_default();
    Some(Layout { text, is_sure, fields: Some(fields), rules })
}

/// Digits look like a number in an example, so only the statement can tell.
fn is_called_a_string(name: &str, sentences: &[Sentence]) -> bool {
    const CALLED: &str = concat!(
        r"(?:[Ss]trings?|문자열) (\w+)(?:(?:, | and |[와과] )(\w+))?|\b(\w+)(?: and (\w+))? (?:is an?|are) (?:[\w-]+ ){0,2}strings?\b",
        r"|\b(\w+)(?: and (\w+))? consists? (?:only )?of|1 ?(?:≤|<=) ?\| ?(\w+) ?\| ?(?:≤|<=) ?(?:\d{1,4}|[\d× ]*10\^[4-6])\b"
    );
    let is_it = |written: &str| written == name || written.strip_suffix("_i") == Some(name);
    let on_input =
        sentences.iter().filter(|sentence| sentence.section != Section::Story && sentence.text.contains(name));
    on_input.into_iter().any(|sentence| {
        let called = pattern(CALLED);
        let mut found = called.captures_iter(&sentence.text);
        found.any(|found| found.iter().skip(1).flatten().any(|written| is_it(written.as_str()) && name != "a"))
    })
}
