//! The one place that knows about trust: what is stated, then what is read, then what is guessed. A lower source fills
//! only what a higher one leaves open, and a guess never forbids what they allow.

use super::claim::{Claim, Guess, GuessKind, STEPS, Source, WIDE_STEP};
use super::description::Description;
use super::guess::{Known, Observation, Relation, Strength};
use super::prose::Reading;
use crate::input::spec::{self, Property, Rule};
use crate::text;

const LONGEST_QUOTED: usize = 300;

/// An example outside what is stated must not widen it. But it may still be all that a guessed layout rests on.
pub fn drop_forbidden_examples(description: &mut Description) {
    let Ok(stated) = description.model([]) else { return };
    let valid: Vec<_> = description.examples.iter().filter(|input| stated.admit(input).is_some()).cloned().collect();
    if !valid.is_empty() || !description.layout_is_guessed {
        description.examples = valid;
    }
}

pub fn add_readings(description: &mut Description, mut readings: Vec<Reading>) {
    let Ok(stated) = description.model([]) else { return };
    let known = description.known();
    for reading in readings.iter_mut().filter(|_| !known.is_empty()) {
        reading.rules.retain(|rule| !known.contains(rule) && !stated.overrules(rule));
    }
    // Rules that each hold seldom fail together, so one check serves for all.
    let all_hold =
        description.bears_out(&readings.iter().flat_map(|reading| reading.rules.clone()).collect::<Vec<_>>());
    for reading in readings {
        let sentence = text::cut(&reading.text, LONGEST_QUOTED);
        let mut is_understood = reading.is_understood;
        for rule in reading.rules {
            if all_hold || description.bears_out(std::slice::from_ref(&rule)) {
                let source = Source::Read { sentence: sentence.clone(), is_sure: reading.is_sure };
                description.claims.push(Claim { rule, source });
            } else {
                is_understood = false;
            }
        }
        let why = reading.contradicted.map_or(String::new(), |rule| format!(" (an example contradicts `{rule}`)"));
        let unread = sentence + &why;
        if !is_understood && !description.unread.contains(&unread) {
            description.unread.push(unread);
        }
    }
}

pub fn add_guesses(description: &mut Description, observations: Vec<Observation>) {
    let known = description.known();
    // Only a rule of the user's that every example breaks can be at odds with a guess, and the rule wins.
    let may_conflict = description.examples.is_empty() || !description.bears_out(&[]);
    let constraints = description.model([]).map(|model| model.constraints).unwrap_or_default();
    for observation in observations {
        // As `distinct(a)` is, where the statement has `a[i] != a[j]`.
        let is_known_in_other_words = |rule: &Rule| {
            description.model([rule]).is_ok_and(|model| model.constraints.iter().all(|new| constraints.contains(new)))
        };
        let (rule, guess) = match observation {
            Observation::Bound { rule, steps, evidence } => (rule, Guess { kind: GuessKind::Bound, steps, evidence }),
            Observation::Relation(relation) if is_known_in_other_words(&relation.rule) => continue,
            Observation::Relation(relation) => {
                let Some((kind, last)) = trust(description, &relation) else { continue };
                (relation.rule, Guess { kind, steps: 0..last, evidence: relation.evidence })
            }
        };
        let fits = || {
            description.model(description.guesses_at(guess.steps.start).map(|claim| &claim.rule).chain([&rule])).is_ok()
        };
        if !known.contains(&rule) && (!may_conflict || fits()) {
            description.claims.push(Claim { rule, source: Source::Guessed(guess) });
        }
    }
}

/// What kind of guess a relation makes, and the first step at which it is broken. None if it is passed over.
fn trust(description: &Description, relation: &Relation) -> Option<(GuessKind, usize)> {
    let is_all_read = description.unread.is_empty();
    let is_strong = relation.strength == Strength::Strong;
    let hint = (GuessKind::Hint, WIDE_STEP);
    let likely = (GuessKind::Likely, STEPS - 1);
    // Where a statement lists all that it promises, its tidy examples bear out much by chance.
    let lists_all = description.conventions.lists_all_promises;
    Some(match relation.known {
        Known::Stated => return None,
        Known::Open if description.conventions.has_usual_ranges => return None,
        // Only the shape of an input is often left to the story.
        Known::Read if is_strong && is_shape(&relation.rule) => likely,
        Known::Read if is_all_read && (lists_all || !is_strong) => return None,
        _ if relation.strength == Strength::Slight => (GuessKind::Hint, 1),
        _ if relation.strength == Strength::Weak => (GuessKind::Hint, 2),
        // A sentence that gives a number its upper bound would have given this one too.
        _ if is_all_read && relation.is_below_a_known_bound => hint,
        Known::Read if is_all_read || lists_all => hint,
        Known::Open if is_strong => (GuessKind::Firm, STEPS),
        Known::Open if lists_all => hint,
        Known::Read | Known::Open => likely,
    })
}

/// A tree, or lengths that are tied to each other.
fn is_shape(rule: &Rule) -> bool {
    match rule {
        Rule::Compare(left, spec::Relation::Equal, right) => {
            left.argument_of(spec::Function::Len).is_some() && !right.is_constant()
        }
        _ => rule.property() == Some(Property::Tree),
    }
}
