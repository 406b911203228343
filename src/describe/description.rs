//! All that is known or guessed of a problem's input, and what that says of one input.

use std::sync::OnceLock;

use super::claim::{Claim, GuessKind, Source, WIDE_STEP};
use super::layout::Field;
use crate::input::spec::{self, Rule};
use crate::input::{Flaw, Form, Input, Model};
use crate::interface::Conventions;
use crate::{results, text};

pub struct Description {
    pub form: Form,
    pub layout_is_guessed: bool,
    /// What the statement calls each parameter.
    pub names: Vec<String>,
    /// What it says of the variables of a layout that it gave or named.
    pub fields: Option<Vec<Field>>,
    /// Which of those are strings, and how long. These are among the claims too.
    pub layout_rules: Vec<Rule>,
    pub conventions: Conventions,
    /// The stated ones come first, then those that were read, and then the guesses.
    pub claims: Vec<Claim>,
    /// Sentences of the statement that were not understood, or that an example contradicts.
    pub unread: Vec<String>,
    pub examples: Vec<Input>,
    /// The model of step 0, with which every finding is compared.
    nearest: OnceLock<Option<Model>>,
}

/// How far an input can be trusted to be allowed. The default is that of one that is known to be.
#[derive(Default)]
pub struct Standing {
    /// What a finding on it rests on.
    pub assumptions: Vec<String>,
    /// Whether a bound or a promise that is not known may rule it out.
    pub may_be_forbidden: bool,
    /// Whether it has values beyond the examples', where nothing says how far those may go.
    pub is_beyond_examples: bool,
    /// Whether it goes beyond anything that all the examples keep to, and that nothing is known to allow.
    pub is_unlike_examples: bool,
    /// Whether some sentence about the input was not understood.
    pub has_unread: bool,
    /// A rule that the statement is likely to have, and that it breaks.
    pub broken_promise: Option<Rule>,
}

impl Description {
    pub fn new(form: Form, names: Vec<String>, conventions: Conventions, examples: Vec<Input>) -> Self {
        Self {
            form,
            layout_is_guessed: false,
            names,
            fields: None,
            layout_rules: Vec::new(),
            conventions,
            claims: Vec::new(),
            unread: Vec::new(),
            examples,
            nearest: OnceLock::new(),
        }
    }

    /// The rules that are stated or read.
    pub fn known(&self) -> Vec<Rule> {
        self.claims.iter().filter(|claim| claim.guess().is_none()).map(|claim| claim.rule.clone()).collect()
    }

    /// The model with what is known, and with these rules too.
    pub fn model<'a>(&self, more: impl IntoIterator<Item = &'a Rule>) -> Result<Model, Flaw> {
        let mut rules = self.known();
        rules.extend(more.into_iter().cloned());
        Model::new(&self.form, rules, &self.examples)
    }

    /// Whether the examples meet what is known, and these rules too.
    pub fn bears_out(&self, more: &[Rule]) -> bool {
        self.model(more).is_ok_and(|model| self.examples.iter().all(|input| model.admit(input).is_some()))
    }

    pub fn guesses_at(&self, step: usize) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(move |claim| claim.guess().is_some_and(|guess| guess.steps.contains(&step)))
    }

    pub fn model_at(&self, step: usize) -> Result<Model, Flaw> {
        self.model(self.guesses_at(step).map(|claim| &claim.rule))
    }

    /// A time-out proves nothing beyond the examples' ranges, and a relation that held by chance would make it all too easy.
    pub fn model_for_large(&self) -> Result<Model, Flaw> {
        let bounds = self.guesses_at(0).filter(|claim| claim.is_guess(GuessKind::Bound));
        let relations = self.guesses_at(WIDE_STEP).filter(|claim| !claim.is_guess(GuessKind::Bound));
        self.model(bounds.chain(relations).map(|claim| &claim.rule))
    }

    /// Where a layout that is not sure comes from.
    pub fn origin_of_layout(&self) -> String {
        match self.examples.len() {
            0 => "read from the statement, with no example to check it".into(),
            count => format!("guessed from {}", text::count(count, "example")),
        }
    }

    fn has_guessed_bounds(&self) -> bool {
        self.claims.iter().any(|claim| claim.is_guess(GuessKind::Bound))
    }

    /// The least trusted source that has a say.
    pub fn source(&self) -> results::Source {
        if self.layout_is_guessed || self.has_guessed_bounds() {
            results::Source::Guessed
        } else if self.unread.is_empty() && self.claims.iter().all(|claim| claim.written().is_some()) {
            results::Source::Stated
        } else {
            results::Source::Statement
        }
    }

    /// The guesses of step 0 that an input breaks, each with the values that break it, if they are few.
    pub fn departures(&self, input: &Input) -> Vec<(&Claim, Option<String>)> {
        let guesses: Vec<&Claim> = self.guesses_at(0).collect();
        if guesses.is_empty() {
            return Vec::new();
        }
        let Some(model) = self.nearest.get_or_init(|| self.model_at(0).ok()) else { return Vec::new() };
        let Ok(values) = model.read(input) else { return Vec::new() };
        let known = self.known().len();
        let mut broken: Vec<_> =
            model.broken(&values).filter_map(|(at, shown)| Some((at.checked_sub(known)?, shown))).collect();
        broken.sort_by_key(|(at, _)| *at);
        broken.dedup_by_key(|(at, _)| *at);
        broken.into_iter().map(|(at, shown)| (guesses[at], shown)).collect()
    }

    pub fn standing(&self, input: &Input) -> Standing {
        if self.examples.contains(input) {
            return Standing::default();
        }
        let mut departures = self.departures(input);
        // Where all of a statement is read, a hint only said where to search first.
        if self.unread.is_empty() && self.source() == results::Source::Statement {
            departures.retain(|(claim, _)| !claim.is_guess(GuessKind::Hint));
        }
        let breaks = |kind: GuessKind| departures.iter().find(|(claim, _)| claim.is_guess(kind));
        Standing {
            assumptions: self.assumptions(&departures),
            may_be_forbidden: self.has_guessed_bounds() || !departures.is_empty() || !self.unread.is_empty(),
            is_beyond_examples: breaks(GuessKind::Bound).is_some(),
            is_unlike_examples: !departures.is_empty(),
            has_unread: !self.unread.is_empty(),
            broken_promise: breaks(GuessKind::Likely).map(|(claim, _)| claim.rule.clone()),
        }
    }

    fn assumptions(&self, departures: &[(&Claim, Option<String>)]) -> Vec<String> {
        let examples = text::count(self.examples.len(), "example");
        let mut all = Vec::new();
        for (claim, shown) in departures {
            let evidence = claim.guess().map_or("", |guess| &guess.evidence);
            let unlike = match shown {
                Some(shown) => format!("{shown} is allowed, though the examples have {evidence}"),
                None => format!("this input is allowed, though the examples have {evidence}"),
            };
            let flag = text::command_line(&text::flag("--constraint", &claim.rule.to_string()));
            all.push(format!("{unlike}; if not, add {flag}"));
        }
        if all.is_empty() && self.has_guessed_bounds() {
            all.push(match self.examples.len() {
                0 => "the unstated bounds are as `rj infer` shows; if not, state them under [input]".into(),
                _ => format!("an input within the ranges and relations of the {examples} is allowed; if not, add the rule with --constraint"),
            });
        }
        if let (Form::Layout(layout), true) = (&self.form, self.layout_is_guessed) {
            let layout = text::list(layout.lines().map(str::trim), " / ");
            all.push(format!(
                "the layout is `{layout}`, as {}; `rj infer --save` lets you correct it",
                self.origin_of_layout()
            ));
        }
        for same in self.claims.chunk_by(|a, b| a.source == b.source) {
            if let Source::Read { sentence, is_sure: false } = &same[0].source
                && !self.unread.contains(sentence)
            {
                let rules = spec::chained(&same.iter().map(|claim| &claim.rule).collect::<Vec<_>>());
                all.push(format!("this sentence means `{}`: {sentence}", rules.join(", ")));
            }
        }
        // What the statement says is far likelier to be a rule than what the examples happen to share.
        let unread =
            self.unread.iter().map(|line| format!("the input meets this sentence, which rj could not read: {line}"));
        unread.chain(all).collect()
    }

    /// What a search that got as far as `step` never went beyond, though nothing states it.
    pub fn never_varied(&self, step: usize) -> Vec<String> {
        spec::chained(&self.guesses_at(step).map(|claim| &claim.rule).collect::<Vec<_>>())
    }
}
