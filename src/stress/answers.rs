//! Telling from a reference's answer that a guessed input is probably not allowed.
//!
//! On such an input a right program tends to print nothing, two answers, or a word such as `inf`.

use crate::problem::{Case, Problem};

const MOST_EXAMPLES: usize = 20;

/// What holds of the answer in every example.
pub struct AnswerForm {
    is_never_empty: bool,
    is_one_token: bool,
    is_numbers: bool,
    /// The answers that are no numbers, such as `YES` and `NO`.
    words: Vec<String>,
}

fn is_number(token: &str) -> bool {
    token.parse::<f64>().is_ok() && token.ends_with(|last: char| last.is_ascii_digit())
}

impl AnswerForm {
    pub fn of(problem: &Problem) -> Self {
        let examples = problem.examples().take(MOST_EXAMPLES).filter(|case| case.call().is_none());
        let answers: Vec<String> = examples.map(|case| case.expected().excerpt()).collect();
        let always = |holds: fn(&str) -> bool| answers.len() > 1 && answers.iter().all(|answer| holds(answer));
        Self {
            is_never_empty: always(|answer| !answer.trim().is_empty()),
            is_one_token: always(|answer| answer.split_whitespace().count() == 1),
            is_numbers: always(|answer| answer.split_whitespace().all(is_number)),
            words: answers.iter().map(|answer| answer.trim().to_owned()).filter(|answer| !is_number(answer)).collect(),
        }
    }

    pub fn fits(&self, case: &Case) -> bool {
        let answer = case.expected().excerpt();
        let tokens: Vec<&str> = answer.split_whitespace().collect();
        // A statement may well ask for a word such as `IMPOSSIBLE`, or a phrase such as `too big`, that no example shows.
        let is_no_number = |token: &&str| {
            ["inf", "-inf", "infinity", "-infinity", "nan", "-nan", "none", "undefined"]
                .contains(&&*token.to_lowercase())
        };
        let is_an_answer = |token: &&str| self.words.iter().any(|word| word == token);
        let is_odd = (self.is_never_empty && tokens.is_empty())
            || (self.is_one_token && tokens.len() > 1 && tokens.iter().all(is_an_answer))
            || (self.is_numbers && tokens.iter().any(is_no_number));
        !is_odd
    }
}
