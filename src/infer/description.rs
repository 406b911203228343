//! All that is known or guessed of a problem's input, with where each part comes from.

use std::ops::Range;

use crate::input::{Flaw, Form, Input, Model};
use crate::problem::WrittenLine;
use crate::results::Source;
use crate::text;

/// A search starts at step 0, inside what the examples show, and each further step assumes less.
pub const STEPS: usize = 4;
/// The step that stands for the whole guess, where only one can be used.
pub const USUAL_STEP: usize = 2;

#[derive(Clone, Debug)]
pub struct Guess {
    pub text: String,
    /// The steps at which it is kept to.
    pub steps: Range<usize>,
    /// What in the examples it rests on, as the end of "the examples have …".
    pub seen: String,
    /// Whether it fills a bound that nothing states, and is not merely a promise that may be there.
    pub fills_a_gap: bool,
    /// Whether it is a promise so likely that a failure which breaks it is shown as a doubt, and blames nobody.
    pub is_likely: bool,
}

pub struct Description {
    pub form: Form,
    pub layout_is_guessed: bool,
    /// What the statement calls each parameter.
    pub names: Vec<String>,
    /// Whether the statement is of a kind that spells out all that it promises, as LeetCode's do.
    pub is_thorough: bool,
    pub stated: Vec<WrittenLine>,
    /// From the statement, each with whether its reading is beyond doubt.
    pub read: Vec<(String, bool)>,
    /// Lines of the statement that were not understood, or that an example contradicts.
    pub unread: Vec<String>,
    pub guesses: Vec<Guess>,
    pub examples: Vec<Input>,
}

impl Description {
    pub fn known(&self) -> Vec<String> {
        self.stated.iter().map(|line| &line.text).chain(self.read.iter().map(|(text, _)| text)).cloned().collect()
    }

    /// The model with what is known, and with these guesses.
    pub fn model<'a>(&self, guesses: impl Iterator<Item = &'a Guess>) -> Result<Model, Flaw> {
        let lines: Vec<String> = self.known().into_iter().chain(guesses.map(|guess| guess.text.clone())).collect();
        Model::new(&self.form, &lines, &self.examples)
    }

    pub fn guesses_at(&self, step: usize) -> impl Iterator<Item = &Guess> {
        self.guesses.iter().filter(move |guess| guess.steps.contains(&step))
    }

    /// The least trusted source that has a say.
    pub fn source(&self) -> Source {
        match self.layout_is_guessed || self.guesses.iter().any(|guess| guess.fills_a_gap) {
            true => Source::Guessed,
            false if self.read.is_empty() && self.unread.is_empty() => Source::Stated,
            false => Source::Statement,
        }
    }

    /// The guesses of step 0 that an input breaks, each with the values that break it, if they are few.
    pub fn departures(&self, input: &Input) -> Vec<(&Guess, Option<String>)> {
        let (nearest, known) = (self.guesses_at(0).collect::<Vec<_>>(), self.known().len());
        let Ok(model) = self.model(nearest.iter().copied()) else { return Vec::new() };
        let Ok(values) = model.read(input) else { return Vec::new() };
        let mut broken: Vec<_> =
            model.broken(&values).filter_map(|(at, shown)| Some((at.checked_sub(known)?, shown))).collect();
        broken.sort_by_key(|(at, _)| *at);
        broken.dedup_by_key(|(at, _)| *at);
        broken.into_iter().map(|(at, shown)| (nearest[at], shown)).collect()
    }

    /// A likely promise that the input breaks.
    pub fn broken_promise(&self, input: &Input) -> Option<String> {
        self.departures(input).into_iter().find(|(guess, _)| guess.is_likely).map(|(guess, _)| guess.text.clone())
    }

    /// What a finding on this input rests on. Nothing, if the input is known to be valid.
    pub fn assumptions(&self, input: &Input) -> Vec<String> {
        if self.examples.contains(input) {
            return Vec::new();
        }
        let examples = text::count(self.examples.len(), "example");
        let mut all = Vec::new();
        for (guess, shown) in self.departures(input) {
            let unlike = shown.map_or(format!("this is unlike the examples, which have {}", guess.seen), |shown| {
                format!("{shown} is allowed, though the examples have {}", guess.seen)
            });
            all.push(format!("{unlike}; if not, add {}", text::command_line(&text::flag("--constraint", &guess.text))));
        }
        if all.is_empty() && self.guesses.iter().any(|guess| guess.fills_a_gap) {
            all.push(match self.examples.len() {
                0 => "the bounds that nothing states are as `rj infer` shows; if not, state them under [input]".into(),
                _ => format!("an input within the ranges and relations of the {examples} is allowed; if not, add the rule with --constraint"),
            });
        }
        if let (Form::Layout(layout), true) = (&self.form, self.layout_is_guessed) {
            all.push(format!(
                "the layout is `{}`, as guessed from {examples}; `rj infer --save` lets you correct it",
                text::list(layout.lines().map(str::trim), " / ")
            ));
        }
        let unsure = self.read.iter().filter(|(_, is_sure)| !is_sure);
        all.extend(unsure.map(|(text, _)| format!("the statement means `{text}`, which rj is not sure of")));
        all.extend(
            self.unread
                .iter()
                .map(|line| format!("this line of the statement allows it, which rj could not read: {line}")),
        );
        all
    }

    /// The `[input]` table of `judge.toml`.
    pub fn table(&self) -> String {
        let mut lines: Vec<(String, String)> =
            self.stated.iter().map(|line| (line.text.clone(), String::new())).collect();
        lines.extend(self.read.iter().map(|(text, is_sure)| {
            (text.clone(), format!("from the statement{}", if *is_sure { "" } else { ", unsure" }))
        }));
        for guess in self.guesses_at(USUAL_STEP) {
            let remark = format!("guessed: the examples have {}", guess.seen);
            // The two ends of a range read better as one chain.
            let (subject, high) = guess.text.split_once(" <= ").unwrap_or_default();
            match lines.last_mut().filter(|(low, own)| *own == remark && low.ends_with(&format!(" <= {subject}"))) {
                Some((low, _)) => *low += &format!(" <= {high}"),
                None => lines.push((guess.text.clone(), remark)),
            }
        }
        let width = lines.iter().map(|(text, _)| text::width(text)).filter(|&width| width <= 40).max().unwrap_or(0);
        let remarked = lines
            .iter()
            .map(|(text, remark)| if remark.is_empty() { text.clone() } else { format!("{text:width$}  # {remark}") });
        let constraints: Vec<String> =
            remarked.chain(self.unread.iter().map(|line| format!("# not understood: {line}"))).collect();
        let layout = match &self.form {
            Form::Layout(layout) if self.layout_is_guessed => {
                format!(
                    "# guessed from {}\nlayout = {}\n",
                    text::count(self.examples.len(), "example"),
                    quoted(layout.lines())
                )
            }
            Form::Layout(layout) => format!("layout = {}\n", quoted(layout.lines())),
            Form::Parameters(_) | Form::Calls(..) => String::new(),
        };
        format!("[input]\n{layout}constraints = {}\n", quoted(constraints.iter().map(String::as_str)))
    }
}

/// A string of TOML with these lines.
fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let safe =
        |line: &str| line.replace('\\', "\\\\").replace("\"\"\"", "\"\"\\\"").replace(|c: char| c.is_control(), " ");
    format!("\"\"\"\n{}\"\"\"", lines.map(|line| safe(line) + "\n").collect::<String>())
}
