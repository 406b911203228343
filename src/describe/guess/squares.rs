//! Guessing that a square of numbers is a table of pairs, such as distances or a graph's edges.

use std::collections::BTreeMap;

use super::evidence::{Evidence, Strength};
use crate::input::spec::{Property, Rule, Term};
use crate::input::{ValueKind, VarId};

pub fn guess(evidence: &mut Evidence) {
    for var in evidence.variables(false) {
        let cells = evidence.numbers(var);
        let Some(&corner) = cells.first() else { continue };
        let shares = shares(&cells);
        let rows = evidence.list_lengths(var).len();
        let chance_of_a_match: f64 = shares.values().map(|share| share * share).sum();
        let pairs = cells.len().saturating_sub(rows) / 2;
        observe_unless_chance(
            evidence,
            var,
            Property::Symmetric.of([evidence.whole(var)]),
            chance_of_a_match.powf(pairs as f64),
        );
        let value = Term::signed(corner, evidence.kind(var) != ValueKind::Integer);
        observe_unless_chance(
            evidence,
            var,
            Property::Diagonal.of([evidence.whole(var), value]),
            shares[&corner].powf(rows as f64),
        );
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
fn observe_unless_chance(evidence: &mut Evidence, var: VarId, rule: Rule, chance: f64) {
    let strength = match chance {
        ..0.01 => Strength::Strong,
        ..0.15 => Strength::Fair,
        _ => return,
    };
    evidence.observe_if_true(rule, &[var], strength);
}
