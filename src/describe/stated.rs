//! What the user states: the keys of `[[param]]`, the lines of `[input]`, and `--constraint`.

use super::claim::{Claim, Source};
use super::description::Description;
use super::form::{self, placed};
use super::{params, statement};
use crate::error::Result;
use crate::input::spec::{self, Rule};
use crate::input::{Flaw, Input};
use crate::page::{Block, Section};
use crate::problem::{Problem, WrittenLine};

/// The description without the statement's rules or any guessed one. `extra` lines are from the command line.
pub fn describe(
    problem: &Problem,
    page: &[(Section, Block)],
    examples: Vec<Input>,
    extra: &[String],
) -> Result<Description> {
    let is_unplaced = problem.input.as_ref().is_some_and(|input| input.layout.is_none());
    // Constraints without a layout may use the statement's names, or those that are guessed without it.
    with_names_of(problem, page, examples.clone(), extra).or_else(|error| {
        if is_unplaced { with_names_of(problem, &[], examples, extra).map_err(|_| error) } else { Err(error) }
    })
}

fn with_names_of(
    problem: &Problem,
    page: &[(Section, Block)],
    examples: Vec<Input>,
    extra: &[String],
) -> Result<Description> {
    let mut description = form::describe(problem, page, examples)?;
    for rule in description.layout_rules.clone() {
        description.claims.push(Claim { rule, source: Source::Read { sentence: "its layout".into(), is_sure: true } });
    }
    let written = problem.input.clone().unwrap_or_default();
    let unnumbered = |text: String| WrittenLine { text, number: None };
    for rule in params::rules(problem.interface.params()) {
        description.claims.push(Claim { source: Source::Stated(unnumbered(rule.to_string())), rule });
    }
    for mut line in written.constraints.into_iter().chain(extra.iter().cloned().map(unnumbered)) {
        line.text = spec::without_comment(&line.text).trim().into();
        if line.text.is_empty() {
            continue;
        }
        let rules = match spec::rules(&line.text) {
            Ok(rules) => rules,
            Err(message) => phrase(&description, &line.text).ok_or_else(|| placed(problem, Some(&line), message))?,
        };
        description.claims.extend(rules.into_iter().map(|rule| Claim { rule, source: Source::Stated(line.clone()) }));
    }
    match description.model([]) {
        Ok(_) => Ok(description),
        Err(Flaw::Layout(at, message)) => Err(placed(problem, written.layout.iter().flatten().nth(at), message)),
        Err(Flaw::Rule(at, message)) => Err(placed(problem, description.claims[at].written(), message)),
    }
}

/// A line that is no rule may be a sentence from a statement. But a rule with a slip in it must not pass for one.
fn phrase(description: &Description, line: &str) -> Option<Vec<Rule>> {
    let words = line.split_whitespace().filter(|word| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1);
    if words.count() <= 2 && !line.contains(spec::is_hangul) && !line.contains(".val") {
        return None;
    }
    let readings = statement::read_line(line, description);
    let is_clear = readings.iter().all(|reading| reading.is_understood && reading.is_sure);
    let rules: Vec<Rule> = readings.into_iter().flat_map(|reading| reading.rules).collect();
    (is_clear && !rules.is_empty()).then_some(rules)
}
