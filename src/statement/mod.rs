//! Reads the input constraints out of a statement, as formal lines.
//!
//! A sentence is understood only if every word of it is accounted for, because a missed promise would blame a correct
//! solution.

/// A pattern that is compiled once.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!($($part),+)).expect("a fixed pattern"));
        &*PATTERN
    }};
}

mod bounds;
mod clause;
mod english;
mod expression;
mod layout;
mod model;
mod page;
mod reading;
mod scope;
mod sentence;
mod shape;
mod single_word;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

pub use english::signatures;
pub use model::{Holds, Line, Nodes, Subject};
use page::Item;
use scope::{Scope, Term};

/// `holds(constraints)` is true if rj can parse the formal lines and every example meets them.
pub fn read(html: &str, subjects: &[Subject], holds: &dyn Fn(&str) -> bool) -> Vec<Line> {
    let mut scope = Scope::new(subjects, holds);
    if !scope.is_stdin()
        && let Some(lines) = english::read(html, subjects, holds)
    {
        return lines;
    }
    let (description, items) = page::split(html);
    let mut lines = Vec::new();
    if scope.is_stdin() {
        layout::match_names(&items, &mut scope);
    } else {
        lines.extend(description.iter().filter_map(|item| shape::described_columns(item, &items, &mut scope)));
    }
    lines.extend(read_items(&items, scope).into_iter().flatten());
    lines
}

/// For lines that a user pasted into judge.toml, as one list: one `Line` for each.
pub fn read_lines(lines: &[&str], subjects: &[Subject], holds: &dyn Fn(&str) -> bool) -> Vec<Line> {
    let items: Vec<Item> = lines.iter().map(|line| Item::pasted(line)).collect();
    let read = read_items(&items, Scope::new(subjects, holds));
    let line = |(text, sentences): (&&str, Vec<Line>)| match join(text, sentences) {
        line if line.understood || subjects.iter().any(|subject| subject.line.is_some()) => line,
        line => english::read_line(&Item::pasted(text).text, subjects, holds).unwrap_or(line),
    };
    lines.iter().zip(read).map(line).collect()
}

/// The first pass finds the aliases and what is bounded by name, so that a guess takes only what is left.
fn read_items(items: &[Item], mut scope: Scope) -> Vec<Vec<Line>> {
    pass(items, &mut scope);
    scope.may_guess = true;
    pass(items, &mut scope)
}

fn pass(items: &[Item], scope: &mut Scope) -> Vec<Vec<Line>> {
    let mut parents: Vec<(usize, Vec<Term>)> = Vec::new();
    let mut lines = Vec::new();
    for item in items {
        while parents.pop_if(|(level, _)| *level >= item.level).is_some() {}
        let mut topic = parents.last().map(|(_, topic)| topic.clone()).unwrap_or_default();
        lines.push(page::sentences(&item.text).map(|text| sentence::read(text, &mut topic, scope)).collect());
        parents.push((item.level, topic));
    }
    lines
}

fn join(text: &str, sentences: Vec<Line>) -> Line {
    let mut line = Line::new(text);
    for sentence in sentences {
        line.constraints.extend(sentence.constraints);
        line.contradicted.extend(sentence.contradicted);
        line.understood &= sentence.understood;
        line.sure &= sentence.sure;
    }
    line
}
