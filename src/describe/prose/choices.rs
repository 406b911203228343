//! Lists of what a value may be, or what a string is made of: "lowercase letters, digits and '_'".

use super::phrase::{Matcher, Slots};
use crate::input::spec::Term;

type Literal<'a> = &'a dyn Fn(usize) -> Option<(usize, Term)>;

#[derive(Default)]
struct Choices {
    values: Vec<Term>,
    /// Ranges such as `a-z`, and single characters.
    classes: Vec<String>,
}

fn spelled(value: &Term) -> String {
    if let Term::Text(text) = value { text.clone() } else { value.to_string() }
}

/// `'a' to 'z'` and `0-9`.
fn range(matcher: &Matcher, at: usize, literal: Literal) -> Option<(usize, String)> {
    let end = |at: usize| {
        let bare =
            matcher.words.get(at)?.token.word().filter(|word| word.is_ascii()).map(|word| (at + 1, word.to_owned()));
        literal(at).map(|(end, value)| (end, spelled(&value))).or(bare).filter(|(_, text)| text.chars().count() == 1)
    };
    let (middle, first) = end(at)?;
    let (after, last) = end(matcher.skip("to", middle)?)?;
    (first < last).then(|| (after, format!("{first}-{last}")))
}

fn starts_a_formula(matcher: &Matcher, at: usize) -> bool {
    matcher.words.get(at).is_some_and(|next| next.token.is_operator() || next.token.is_relation())
}

/// The list that starts here. Its values fill the slot `L`, and its characters the slot `K`, as far as it has such.
pub fn at(matcher: &Matcher, start: usize, literal: Literal) -> Option<(usize, Slots)> {
    let mut choices = Choices::default();
    let mut at = start;
    let mut end = None;
    // In "digits '1' to '8'" and "the letters 0 and 1", the class only introduces those that are meant.
    let mut introducing: Option<String> = None;
    loop {
        let class = matcher.matches("letters", at).into_iter().next();
        let item = if let Some((after, range)) = range(matcher, at, literal) {
            choices.classes.retain(|class| Some(class) != introducing.as_ref());
            choices.classes.push(range);
            after
        } else if let Some((after, value)) =
            literal(at).filter(|(after, _)| end.is_none() || !starts_a_formula(matcher, *after))
        {
            choices.classes.retain(|class| Some(class) != introducing.as_ref());
            choices.values.push(value);
            after
        } else if let Some(class) = class {
            introducing = Some(class.meaning.trim_matches('"').to_owned());
            choices.classes.extend(introducing.clone());
            class.end
        } else if let Some(after) = matcher.skip("or", at)
            && end.is_some()
        {
            introducing = None;
            at = after;
            continue;
        } else if let Some(after) = matcher.skip("label", at) {
            // A label belongs to the item before it, unless a word such as "and" stands between.
            end = end.map(|end| if end == at { after } else { end });
            at = after;
            continue;
        } else {
            break;
        };
        at = item;
        end = Some(item);
    }
    let is_in_formula = end == Some(at) && starts_a_formula(matcher, at);
    let has_bracket = matcher.words[start..at].iter().any(|word| word.text == "[");
    let is_interval = has_bracket && matches!(&choices.values[..], [first, _] if !matches!(first, Term::Text(_)));
    Some((end.filter(|_| !is_in_formula && !is_interval)?, choices.slots()))
}

impl Choices {
    fn slots(mut self) -> Slots {
        let mut slots = Slots::new();
        if self.classes.is_empty() {
            slots.push(('L', self.values.clone()));
        }
        // Several symbols in one pair of quotes are each a choice, but a word is not its letters.
        let texts: Vec<String> = self.values.iter().map(spelled).collect();
        if texts.iter().all(|text| text.chars().count() == 1 || !text.contains(char::is_alphanumeric)) {
            self.classes.extend(texts.iter().flat_map(|text| text.chars()).map(String::from));
            // A dash is itself only at the end.
            self.classes.sort_by_key(|class| class == "-");
            let mut alphabet: Vec<String> = Vec::new();
            for class in self.classes {
                if !alphabet.contains(&class) {
                    alphabet.push(class);
                }
            }
            slots.push(('K', vec![Term::Text(alphabet.concat())]));
        }
        slots
    }
}
