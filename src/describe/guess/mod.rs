//! What the examples suggest: a layout, ranges, alphabets and relations. This only observes, and `merge` decides how
//! far each observation is trusted.

mod evidence;
mod layout;
mod queries;
mod ranges;
mod relations;
mod squares;
mod strings;

use serde_json::Value;

pub use evidence::{Known, Observation, Relation, Strength};

use self::evidence::Evidence;
use super::claim::STEPS;
use super::description::Description;
use crate::input::spec::{Index, Property, Rule, Term};
use crate::input::{Form, Input};

/// Wider rows than this are taken for a matrix's.
const MOST_COLUMNS: usize = 6;

pub fn layout(examples: &[Input]) -> Option<String> {
    let texts: Vec<&str> = examples.iter().filter_map(Input::text).collect();
    layout::guess(&texts).map(|layout| queries::split(layout, examples))
}

/// `size` is how far a count that nothing bounds may go. Bounds come first.
pub fn observe(description: &Description, size: usize) -> Vec<Observation> {
    let tables = tables(description);
    // An argument's columns become variables of their own once a rule names one of them.
    let shaping = tables
        .iter()
        .flat_map(|table| [table.width.clone(), table.first_column.clone().equals(table.first_column.clone())]);
    let Ok(model) = description.model(&shaping.collect::<Vec<_>>()).or_else(|_| description.model([])) else {
        return Vec::new();
    };
    let mut evidence = Evidence::new(description, model);
    for Table { width, .. } in tables {
        let seen = format!("only rows of {}", width.terms()[1]);
        evidence.observations.push(Observation::Bound { rule: width, steps: 0..STEPS, evidence: seen });
    }
    strings::guess_words(&mut evidence);
    relations::guess(&mut evidence);
    squares::guess(&mut evidence);
    strings::guess(&mut evidence);
    ranges::guess(&mut evidence, size);
    let mut all = evidence.observations;
    // A few calls with different arguments promise nothing, and a repeat is what breaks most classes.
    if matches!(description.form, Form::Calls(..)) {
        all.retain(|observation| observation.rule().property() != Some(Property::Distinct));
    }
    all.sort_by_key(|observation| matches!(observation, Observation::Relation(_)));
    all
}

/// An argument whose rows all have one small width.
struct Table {
    width: Rule,
    first_column: Term,
}

fn tables(description: &Description) -> Vec<Table> {
    let (Form::Parameters(params), Ok(model)) = (&description.form, description.model([])) else { return Vec::new() };
    let known = description.known();
    let table = |at: usize| {
        let (name, kind) = &params[at];
        let lists: Vec<&Vec<Value>> =
            description.examples.iter().filter_map(|input| input.arguments()?[at].as_array()).collect();
        let widths: Vec<usize> =
            lists.iter().copied().flatten().map(|row| row.as_array().map(Vec::len)).collect::<Option<_>>()?;
        let count = *widths
            .first()
            .filter(|&&first| (1..=MOST_COLUMNS).contains(&first) && widths.iter().all(|&other| other == first))?;
        let row = Term::name(name).each();
        let width = row.clone().length().equals(Term::whole(count as i128));
        let is_bounded = model.overrules(&row.clone().length().at_most(Term::whole(count as i128)));
        let are_squares = lists.iter().all(|rows| rows.len() == count);
        let is_free = !(is_bounded || are_squares || description.conventions.has_usual_ranges);
        let first = row.at(Index::At(0));
        let first_column = if kind.leaf().is_text() { first.length() } else { first };
        (kind.depth() == 2 && kind.node().is_none() && (known.contains(&width) || is_free))
            .then_some(Table { width, first_column })
    };
    (0..params.len()).filter_map(table).collect()
}
