//! A gap in words, and a case's name for what it tests.

use super::choose::Chosen;
use super::gauge::Gauge;
use super::goal::{Goal, Mark};
use super::jury::Jury;
use super::kinds::AnswerKind;
use super::mutants::Mutants;
use super::probe::{Authority, Probe};
use crate::text;

/// A name has so many of its case's gaps, and each part of it so many letters.
const MOST_NAMED: usize = 2;
const LONGEST_PART: usize = 24;

pub struct Words<'a> {
    pub jury: &'a Jury<'a>,
    pub gauge: &'a Gauge,
    pub mutants: &'a Mutants,
}

fn of_kind(kind: &AnswerKind) -> String {
    match kind {
        AnswerKind::Exactly(line) if line.is_empty() => "an empty answer".into(),
        AnswerKind::Exactly(line) => format!("`{line}`"),
        AnswerKind::Negative => "a negative number".into(),
        AnswerKind::Positive => "a positive number".into(),
        AnswerKind::Beyond32Bits => "a number beyond 32 bits".into(),
        AnswerKind::Other => "others".into(),
    }
}

/// For a table.
pub fn short_kind(kind: &AnswerKind) -> String {
    match kind {
        AnswerKind::Exactly(line) if line.is_empty() => "empty".into(),
        AnswerKind::Exactly(line) => line.clone(),
        AnswerKind::Beyond32Bits => "over 32 bits".into(),
        _ => format!("{kind:?}").to_lowercase(),
    }
}

/// Only small letters, digits and hyphens, which every file system keeps apart.
fn slug(words: &str) -> String {
    let parts = words.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let whole = text::list(parts, "-").to_lowercase();
    whole[..whole.len().min(LONGEST_PART)].trim_end_matches('-').to_owned()
}

impl Words<'_> {
    /// Such as "200,000", for the table of bounds.
    pub fn of_mark(&self, scale: usize, mark: Mark) -> String {
        let scale = &self.gauge.scales[scale];
        match mark {
            Mark::Least => scale.show(scale.least.unwrap_or(0)),
            Mark::Greatest => scale.show(scale.greatest.unwrap_or(0)),
            Mark::AtLeast(value) => format!("{} or more", scale.show(value)),
            Mark::Zero => "0".into(),
            Mark::Letter(letter) => format!("`{letter}`"),
        }
    }

    /// `probe` is the input that shows it.
    pub fn of_gap(&self, goal: &Goal, probe: &Probe) -> String {
        let told = |misses: &[super::probe::Miss], who: usize| {
            let miss = misses.iter().find(|miss| miss.who == who);
            miss.map_or(String::new(), |miss| {
                format!("{} ({})", miss.verdict, miss.message.lines().next().unwrap_or_default())
            })
        };
        match goal {
            Goal::Bound(at, mark) => {
                let scale = &self.gauge.scales[*at];
                let value = self.of_mark(*at, *mark);
                match mark {
                    Mark::Letter(_) => format!("no case has {value} in {}", scale.name),
                    Mark::Least => format!("no case has {} = {value}, its minimum", scale.name),
                    Mark::Greatest => format!("no case has {} = {value}, its maximum", scale.name),
                    Mark::AtLeast(_) | Mark::Zero => format!("no case has {} = {value}", scale.name),
                }
            }
            Goal::Answer(kind) => format!("no case expects {}", of_kind(kind)),
            Goal::Solver(at) => {
                let failure = told(&probe.failures, *at);
                let name = self.jury.name(*at);
                match probe.authority {
                    Authority::Disputed(other) => {
                        format!("{name} and {} both pass every case, but differ here: {failure}", self.jury.name(other))
                    }
                    _ => format!("{name} passes every case, but gets {failure}"),
                }
            }
            Goal::Mutant(at) => {
                let mutant = &self.mutants.all[*at];
                format!(
                    "with {} on line {} (`{}`), {} passes every case, but gets {}",
                    mutant.mutation.words,
                    mutant.mutation.line,
                    text::cut(&mutant.line, 60),
                    self.jury.name(mutant.of),
                    told(&probe.kills, *at)
                )
            }
        }
    }

    /// Such as `n-max-all-equal`.
    pub fn name_of(&self, Chosen { probe, gaps }: &Chosen) -> String {
        let mut parts: Vec<String> = gaps.iter().map(|goal| self.part_for(goal)).collect();
        parts.dedup();
        parts.truncate(MOST_NAMED);
        if parts.is_empty() {
            parts.push(if probe.is_small() { "small" } else { "large" }.into());
            let first = self.gauge.scales.iter().zip(&probe.reading.extents).find(|(scale, _)| !scale.is_letters());
            let measured = first.and_then(|(scale, extent)| Some((scale, extent.as_ref()?.range.high)));
            parts.extend(
                measured.map(|(scale, value)| slug(&format!("{} {}", scale.name, scale.show(value).replace(',', "")))),
            );
        }
        parts.extend(probe.pattern.iter().filter_map(|words| words.split(',').next()).map(slug));
        parts.retain(|part| !part.is_empty());
        parts.join("-")
    }

    fn part_for(&self, goal: &Goal) -> String {
        match goal {
            Goal::Solver(at) => slug(&format!("breaks {}", self.jury.name(*at).rsplit('/').next().unwrap_or_default())),
            Goal::Bound(at, mark) => {
                let end = match mark {
                    Mark::Least => "min",
                    Mark::Greatest => "max",
                    Mark::AtLeast(_) => "large",
                    Mark::Zero => "zero",
                    Mark::Letter(_) => "letters",
                };
                slug(&format!("{} {end}", self.gauge.scales[*at].name.replace("[i]", "").replace("[j]", "")))
            }
            Goal::Answer(AnswerKind::Exactly(line)) if slug(line).is_empty() => "answer-empty".into(),
            Goal::Answer(AnswerKind::Exactly(line)) => slug(&format!("answer {}", line.replace('-', " minus "))),
            Goal::Answer(AnswerKind::Beyond32Bits) => "answer-64-bit".into(),
            Goal::Answer(kind) => slug(&format!("answer {kind:?}")),
            Goal::Mutant(at) => format!("line-{}", self.mutants.all[*at].mutation.line),
        }
    }
}
