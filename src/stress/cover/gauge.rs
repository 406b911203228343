//! Measuring an input: how far each variable goes in it, and what it is like.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::describe::{self, Description};
use crate::input::spec::Relation;
use crate::input::{Constraint, Datum, HUGE, Interval, Model, Role, ValueKind, VarId, show_datum};
use crate::problem::{Case, Problem};
use crate::text;

/// Comparing more single values than this, each with each, would drown the other traits.
const MOST_COMPARED: usize = 6;
/// The traits of a longer list are those of its start.
const LONGEST_LIST: usize = 2000;

#[derive(Default)]
pub struct Gauge {
    model: Option<Model>,
    pub scales: Vec<Scale>,
}

/// A number, a length, or the letters of a string.
pub struct Scale {
    var: VarId,
    kind: ValueKind,
    pub name: String,
    /// The ends that are stated or read. A guessed one is no bound.
    pub least: Option<i128>,
    pub greatest: Option<i128>,
    /// For a string, the letters that it may have, if those are known.
    pub alphabet: BTreeSet<char>,
}

#[derive(Clone, Default)]
pub struct Reading {
    /// For each scale, unless the input has no such value.
    pub extents: Vec<Option<Extent>>,
    /// Digests of what the input is like. Inputs with different traits tend to take different paths through a program.
    pub traits: Vec<u64>,
}

#[derive(Clone)]
pub struct Extent {
    pub range: Interval,
    pub has_zero: bool,
    pub letters: BTreeSet<char>,
}

pub fn digest(what: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    hasher.finish()
}

impl Extent {
    pub fn join(self, other: Self) -> Self {
        let range = Interval::new(self.range.low.min(other.range.low), self.range.high.max(other.range.high));
        Self { range, has_zero: self.has_zero || other.has_zero, letters: &self.letters | &other.letters }
    }
}

impl Scale {
    pub fn is_letters(&self) -> bool {
        self.kind == ValueKind::Text
    }

    pub fn show(&self, value: i128) -> String {
        match self.kind {
            ValueKind::Integer => text::grouped(value),
            ValueKind::Truth => (value == 1).to_string(),
            kind => show_datum(kind, &Datum::Number(value)),
        }
    }

    /// Where the value lies, coarsely: near an end, small, or of so many digits.
    fn place_of(&self, value: i128) -> (&'static str, i128) {
        if self.is_letters() {
            let is_end =
                [self.alphabet.first(), self.alphabet.last()].into_iter().flatten().any(|&end| end as i128 == value);
            return ("letter", if is_end { value } else { 0 });
        }
        let distance = |end: Option<i128>| end.map(|end| (end - value).abs()).filter(|&distance| distance < 2);
        match (distance(self.least), distance(self.greatest)) {
            (_, Some(distance)) => ("greatest", distance),
            (Some(distance), _) => ("least", distance),
            _ if value.abs() < 4 => ("exactly", value),
            _ => ("digits", value.signum() * i128::from(1 + value.abs().ilog10().min(4) + value.abs().ilog10() / 5)),
        }
    }
}

impl Gauge {
    /// It measures nothing if the description has no model.
    pub fn new(description: &Description) -> Self {
        let Ok(model) = description.model([]) else { return Self::default() };
        let stated = model.ranges_by_rules(usize::MAX);
        let mut scales = Vec::new();
        for (var, variable) in model.shape.variables.iter().enumerate() {
            if !matches!(variable.role, Role::Written | Role::Length)
                || variable.term.is_none()
                || is_given_by_another(&model, var)
            {
                continue;
            }
            let (least, greatest) = match variable.kind {
                ValueKind::Text => (None, None),
                ValueKind::Truth => (Some(0), Some(1)),
                _ => (
                    (stated[var].low > -HUGE).then_some(model.ranges[var].low),
                    (stated[var].high < HUGE).then_some(model.ranges[var].high),
                ),
            };
            if least.is_none() || least != greatest {
                scales.push(Scale {
                    var,
                    kind: variable.kind,
                    name: variable.name(),
                    least,
                    greatest,
                    alphabet: alphabet_of(&model, var),
                });
            }
        }
        Self { model: Some(model), scales }
    }

    /// None if the input does not have the layout.
    pub fn read(&self, problem: &Problem, case: &Case) -> Option<Reading> {
        let values = self.model.as_ref()?.read(&describe::input_of(problem, case, u64::MAX)?).ok()?;
        let mut reading = Reading::default();
        let mut singles: Vec<(usize, i128)> = Vec::new();
        for (at, scale) in self.scales.iter().enumerate() {
            let numbers = numbers_in(&values.columns[scale.var]);
            let ends = numbers.iter().min().zip(numbers.iter().max());
            let letters = || values.columns[scale.var].iter().filter_map(Datum::text).flat_map(str::chars);
            let extent = ends.map(|(&low, &high)| {
                let mut extent = Extent {
                    range: Interval::new(low, high),
                    has_zero: numbers.contains(&0),
                    letters: BTreeSet::new(),
                };
                extent.letters.extend(letters());
                extent
            });
            reading.extents.push(extent);
            let Some((&low, &high)) = ends else { continue };
            reading.traits.push(digest((at, "high", scale.place_of(high))));
            if numbers.len() == 1 {
                reading.traits.push(digest((at, "odd", low & 1)));
                singles.push((at, low));
            } else {
                reading.traits.push(digest((at, "low", scale.place_of(low))));
                reading.traits.extend(likeness(&numbers).map(|feature| digest((at, feature))));
            }
        }
        singles.truncate(MOST_COMPARED);
        for (first, (at, value)) in singles.iter().enumerate() {
            let others = singles[first + 1..].iter();
            reading.traits.extend(others.map(|(other, others_value)| digest((at, other, value.cmp(others_value)))));
        }
        Some(reading)
    }
}

fn alphabet_of(model: &Model, var: VarId) -> BTreeSet<char> {
    let alphabets = model.constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Chars(of, letters) if *of == var => Some(letters.iter().copied().collect::<BTreeSet<char>>()),
        _ => None,
    });
    alphabets.reduce(|one, other| &one & &other).unwrap_or_default()
}

/// As the length of a string is by the `n` before it.
fn is_given_by_another(model: &Model, var: VarId) -> bool {
    let role = |var: VarId| model.shape.variables[var].role;
    let equalities = model
        .constraints
        .iter()
        .filter_map(Constraint::comparison)
        .filter(|equality| equality.relation == Relation::Equal);
    let mut pairs = equalities.filter_map(|equality| equality.left.variable().zip(equality.right.variable()));
    role(var) == Role::Length
        && pairs.any(|(left, right)| {
            (left == var && role(right) == Role::Written) || (right == var && role(left) == Role::Written)
        })
}

/// The letters as runs of neighbours, each with its first and its last. Fewer than four in a row stand alone.
pub fn runs(letters: &BTreeSet<char>) -> Vec<(char, char)> {
    let letters: Vec<char> = letters.iter().copied().collect();
    let mut runs = Vec::new();
    for run in letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32) {
        match run {
            [first, _, _, .., last] => runs.push((*first, *last)),
            _ => runs.extend(run.iter().map(|&letter| (letter, letter))),
        }
    }
    runs
}

/// A letter counts as its code.
fn numbers_in(column: &[Datum]) -> Vec<i128> {
    let mut numbers = Vec::new();
    for datum in column {
        match datum {
            Datum::Number(number) => numbers.push(*number),
            Datum::Text(text) => numbers.extend(text.chars().map(|letter| letter as i128)),
            Datum::Absent => {}
        }
    }
    numbers
}

/// How a list is ordered, and how much it repeats.
fn likeness(list: &[i128]) -> [&'static str; 2] {
    let list = &list[..list.len().min(LONGEST_LIST)];
    let mut different = list.to_vec();
    different.sort_unstable();
    different.dedup();
    let repeats = match different.len() {
        1 => "all equal",
        count if count == list.len() => "distinct",
        2 => "two values",
        _ => "some repeats",
    };
    let order = match (list.is_sorted(), list.iter().rev().is_sorted()) {
        (true, _) => "sorted",
        (_, true) => "reversed",
        _ => "unsorted",
    };
    [repeats, order]
}
