//! A small random edit, for a search that climbs from one input to the next.

use super::draw::Hints;
use super::sizes::Size;
use crate::input::model::expr::Datum;
use crate::input::model::shape::{Role, Shape};
use crate::input::model::values::Values;
use crate::rng::Rng;

/// `most` is as far as a count may grow.
pub fn edit(rng: &mut Rng, shape: &Shape, sizes: &[Size], values: &Values, most: usize) -> Hints {
    let mut hints = Hints::of(values);
    let is_editable = |var: &usize| {
        matches!(shape.variables[*var].role, Role::Written | Role::Alternative | Role::Depth)
            && !values.columns[*var].is_empty()
    };
    let editable: Vec<usize> = (0..shape.variables.len())
        .filter(is_editable)
        .filter(|var| !sizes.iter().any(|size| size.vars.contains(var)))
        .collect();
    match (editable.get(rng.below(editable.len())), sizes.get(rng.below(sizes.len()))) {
        (Some(&var), size) if size.is_none() || rng.chance(0.85) => {
            let column = &mut hints.values.columns[var];
            let row = rng.below(column.len());
            match &mut column[row] {
                Datum::Text(text) if !text.is_empty() && rng.chance(0.8) => {
                    let mut letters: Vec<char> = text.chars().collect();
                    let other = values.get(var, rng.below(values.columns[var].len())).text().unwrap_or_default();
                    let letter = other.chars().nth(rng.below(other.chars().count())).unwrap_or('a');
                    edit_list(rng, &mut letters, letter);
                    *text = letters.into_iter().collect();
                }
                Datum::Number(number) if rng.chance(0.3) => *number += [-2, -1, -1, 1, 1, 2][rng.below(6)],
                _ => edit_list(rng, column, Datum::Absent),
            }
        }
        (_, Some(size)) => {
            let change = if rng.chance(0.6) { 1 } else { -1 };
            for &var in &size.vars {
                for datum in &mut hints.values.columns[var] {
                    if let Datum::Number(count) = datum
                        && (change < 0 || *count < most as i128)
                    {
                        *count += change;
                    }
                }
            }
        }
        _ => {}
    }
    hints
}

fn edit_list<T: Ord + Clone>(rng: &mut Rng, items: &mut [T], new: T) {
    let count = items.len();
    let start = rng.below(items.len());
    let end = count.min(start + 1 + (rng.below(count) >> rng.below(5)));
    match rng.below(8) {
        0 => items[start..end].sort(),
        1 => items[start..end].sort_by(|a, b| b.cmp(a)),
        2 => items[..end].sort(),
        3 => items[start..end].reverse(),
        4 => items.swap(start, rng.below(count)),
        5 => {
            let first = items[start].clone();
            items[start..end].fill(first);
        }
        _ => items[start] = new,
    }
}
