//! Stating what a phrase means, as far as the examples bear it out.

use super::phrase::{self, Slots, Word};
use super::scope::Scope;
use super::{comparison, meaning};
use crate::input::spec::{self, Function, Index, Rule, Term, Token};

/// The readings that are tried for one statement, which bounds the work.
const MOST_TRIES: usize = 2000;
/// A new rule is tried together with so many earlier ones on the same names. Those settle its shape.
const MOST_CONTEXT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Holds,
    /// An example breaks it.
    Contradicted,
    /// It makes no sense for this input.
    Meaningless,
}

/// How much a round of reading may make up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Boldness {
    Literal,
    /// A name may be worked out from a formula that it stands in.
    Deriving,
    /// A phrase with no clear subject may be given one.
    Guessing,
}

pub struct Reader<'a> {
    pub scope: Scope<'a>,
    pub boldness: Boldness,
    /// The first rule of the present sentence that an example broke.
    pub contradicted: Option<Rule>,
    test: &'a dyn Fn(Vec<Rule>) -> Fit,
    tries: usize,
}

impl<'a> Reader<'a> {
    pub fn new(scope: Scope<'a>, test: &'a dyn Fn(Vec<Rule>) -> Fit) -> Self {
        Self { scope, boldness: Boldness::Literal, contradicted: None, test, tries: 0 }
    }

    /// Adds the rules, if the examples meet them all.
    pub fn state(&mut self, written: Vec<Rule>) -> bool {
        let meant: Option<Vec<Vec<Rule>>> =
            written.into_iter().map(|rule| comparison::meant(rule, &self.scope)).collect();
        let Some(meant) = meant else { return false };
        let mut new: Vec<Rule> = Vec::new();
        for rule in meant.concat() {
            if !self.scope.rules.contains(&rule) && !new.contains(&rule) {
                new.push(rule);
            }
        }
        if new.is_empty() {
            return true;
        }
        self.tries += 1;
        let names: Vec<&str> = new.iter().flat_map(Rule::names).collect();
        let related = self.scope.rules.iter().filter(|rule| rule.names().iter().any(|name| names.contains(name)));
        let together: Vec<Rule> = related.take(MOST_CONTEXT).chain(&new).cloned().collect();
        match if self.tries > MOST_TRIES { Fit::Meaningless } else { (self.test)(together) } {
            Fit::Holds => {
                self.scope.rules.extend(new);
                return true;
            }
            Fit::Contradicted if self.contradicted.is_none() => {
                self.contradicted =
                    new.iter().find(|rule| (self.test)(vec![(*rule).clone()]) == Fit::Contradicted).cloned();
            }
            _ => {}
        }
        false
    }

    /// States the first alternative of a row's meaning that fits. A guess may only bound what has no bound yet.
    pub fn apply(&mut self, meaning: &str, slots: &Slots, is_guess: bool) -> bool {
        meaning.split(" | ").any(|alternative| self.apply_one(alternative, slots, is_guess).is_some())
    }

    fn apply_one(&mut self, alternative: &str, slots: &Slots, is_guess: bool) -> Option<()> {
        let mut rules = Vec::new();
        let mut definitions = Vec::new();
        for part in alternative.split("; ") {
            if let Some((name, formula)) = part.split_once(" := ") {
                let name = meaning::terms(name, slots, &self.scope)?.pop()?;
                let (value, implied) = shared_value(meaning::terms(formula, slots, &self.scope)?.first()?)?;
                rules.extend(implied);
                definitions.push((name, value));
                continue;
            }
            for tokens in meaning::instances(part, slots, &self.scope)? {
                rules.extend(spec::rules_in(&tokens).ok()?);
            }
        }
        let is_bounded = |rule: &Rule| {
            rule.is_order() && !rule.terms()[0].is_constant() && self.scope.ceiling(rule.terms()[0]).is_some()
        };
        if (is_guess && rules.iter().any(is_bounded)) || !self.state(rules) {
            return None;
        }
        for (name, value) in definitions {
            self.scope.define(&phrase::words(&name.to_string()), vec![value]);
        }
        Some(())
    }

    /// Reads `[from, to (end), cost]` as the names of the columns of `rows`. Gives where that ends.
    pub fn name_columns(&mut self, words: &[Word], start: usize, rows: &[Term]) -> Option<usize> {
        let closing = [("[", "]"), ("(", ")")].into_iter().find(|(opening, _)| words[start].text == *opening)?.1;
        let length = words[start + 1..].iter().take(80).position(|word| word.text == closing)?;
        let columns: Vec<&[Word]> = words[start + 1..start + 1 + length].split(|word| word.text == ",").collect();
        let is_label = |column: &&[Word]| {
            column.first().is_some_and(|first| first.token.word().is_some())
                && column.iter().all(|word| word.token.word().is_some() || word.token.is_one_of(&["(", ")", "{", "}"]))
        };
        // `[x, x]` says more than their names.
        let repeats = |at: usize| {
            columns[..at]
                .iter()
                .any(|earlier| earlier.iter().map(|word| &word.token).eq(columns[at].iter().map(|word| &word.token)))
        };
        if columns.len() < 2
            || !columns.iter().all(is_label)
            || (0..columns.len()).any(repeats)
            || self.scope.is_stdin()
        {
            return None;
        }
        let rows: Vec<Term> = rows.iter().map(|term| self.innermost_array(term)).collect::<Option<_>>()?;
        if rows.is_empty()
            || !self
                .state(rows.iter().map(|row| row.clone().length().equals(Term::whole(columns.len() as i128))).collect())
        {
            return None;
        }
        for (at, column) in columns.iter().enumerate() {
            let cells: Vec<Term> = rows.iter().map(|row| row.at(Index::At(at))).collect();
            let is_parameter = |name: &[Word]| matches!(name, [only] if self.scope.subjects.iter().any(|subject| Token::Name(subject.name.clone()) == only.token));
            let names: Vec<&[Word]> =
                column.split(|word| word.token.is_one_of(&["(", ")"])).filter(|name| !is_parameter(name)).collect();
            for name in names {
                self.scope.define(name, cells.clone());
            }
        }
        Some(start + length + 2)
    }

    fn innermost_array(&self, term: &Term) -> Option<Term> {
        let is_plain_array = self.scope.owner(term)?.node.is_none() && self.scope.depth(term) > 0;
        is_plain_array.then(|| self.scope.leaf(&term.with_indices(&[])).array())
    }
}

/// What a new name stands for. One for the length of each row also says that all rows have the same.
fn shared_value(value: &Term) -> Option<(Term, Option<Rule>)> {
    if let Some(rows) = value.argument_of(Function::Len).filter(|rows| rows.indices().len() == 1) {
        let [each, first] = [Index::every('i'), Index::At(0)].map(|index| rows.with_indices(&[index]).length());
        return Some((first.clone(), Some(each.equals(first))));
    }
    let varies = value.parts().iter().any(|part| part.indices().iter().any(|index| index.letter().is_some()));
    (!varies && !value.is_constant()).then(|| (value.clone(), None))
}
