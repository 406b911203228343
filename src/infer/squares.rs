//! Guessing that a square of numbers is a table of pairs, such as distances or a graph's edges.

use std::collections::BTreeMap;

use super::evidence::{Evidence, Trust};
use crate::input::{self, Datum, Kind, VarId};

pub fn guess(evidence: &mut Evidence) {
    for var in evidence.variables(|kind| matches!(kind, Kind::Integer | Kind::Decimal(_))) {
        let cells = evidence.numbers(var);
        let Some(&corner) = cells.first() else { continue };
        let shares = shares(&cells);
        let (whole, rows) = (evidence.whole_name(var).to_owned(), evidence.list_lengths(var).len());
        let (alike, pairs) = (shares.values().map(|share| share * share).sum(), cells.len().saturating_sub(rows) / 2);
        suppose_unless_chance(evidence, var, format!("symmetric({whole})"), f64::powf(alike, pairs as f64));
        let shown = input::show(evidence.model.shape.variables[var].kind, &Datum::Number(corner));
        suppose_unless_chance(evidence, var, format!("diagonal({whole}, {shown})"), shares[&corner].powf(rows as f64));
    }
}

/// What part of the cells has each value. Ordered, so that a sum of them rounds alike in every run.
fn shares(cells: &[i128]) -> BTreeMap<i128, f64> {
    let mut shares = BTreeMap::new();
    for &cell in cells {
        *shares.entry(cell).or_default() += 1.0 / cells.len() as f64;
    }
    shares
}

/// `chance` is how likely cells drawn at random from the examples' values are to meet it.
fn suppose_unless_chance(evidence: &mut Evidence, var: VarId, text: String, chance: f64) {
    let trust = match chance {
        ..0.01 => Trust::Strong,
        ..0.15 => Trust::Fair,
        _ => return,
    };
    evidence.suppose_if_true(text, &[var], trust);
}
