//! One variable's wishes, where an input follows a pattern.

use super::distribution::{closed, within};
use super::features;
use super::fit::Fit;
use super::pattern::{Pattern, Spot};
use crate::input::model::Model;
use crate::input::model::expr::Datum;
use crate::input::model::interval::Interval;
use crate::input::model::shape::{Role, ValueKind};
use crate::rng::Rng;

/// `rows` are those in which it has a value. None if the pattern says nothing of it.
pub fn wishes(pattern: Pattern, model: &Model, fit: &Fit, rows: &[usize], rng: &mut Rng) -> Option<Vec<Datum>> {
    let var = fit.var;
    let variable = &model.shape.variables[var];
    let values = fit.input.values;
    let pattern = match pattern {
        Pattern::OneKind(kind) if variable.role == Role::Alternative => {
            return Some(vec![Datum::Number(kind); values.count(variable.dim)]);
        }
        _ if variable.role != Role::Written => return None,
        Pattern::WholeRange if features::ranges(model).any(|(start, _)| start == var) => Pattern::Lowest,
        Pattern::WholeRange if features::ranges(model).any(|(_, end)| end == var) => Pattern::Highest,
        other => other,
    };
    let dim = &model.shape.dims[variable.dim];
    let lists = &values.rows[variable.dim];
    let must_differ = fit.must_differ();
    let constant = pattern.constant(closed(fit.range_at(*rows.first()?))).filter(|_| !must_differ);
    let letters = ordered(&fit.spelling.alphabet);
    let mut wishes = vec![Datum::Absent; values.count(variable.dim)];
    for &row in rows {
        let line = lists.parents[row];
        let list = if dim.is_block { row..row + 1 } else { lists.list(line) };
        let spot = Spot { var, at: row - list.start, count: list.len(), line };
        wishes[row] = if variable.kind == ValueKind::Text {
            let count = variable.length.and_then(|length| values.get(length, row).number()).unwrap_or(0) as usize;
            if pattern == Pattern::Nested && !must_differ {
                wishes[row] = Datum::Text(nested(&letters, count));
                continue;
            }
            let range = Interval::new(0, letters.len() as i128 - 1);
            let mut letter = |at: usize| {
                let wish =
                    pattern.value(rng, Spot { var, at, count, line: spot.at }, range, false).filter(|_| !must_differ);
                letters[range.clamp(wish.unwrap_or_else(|| within(rng, range))) as usize]
            };
            Datum::Text((0..count).map(&mut letter).collect())
        } else {
            let range = closed(fit.range_at(row));
            let wish = constant.or_else(|| pattern.value(rng, spot, range, must_differ));
            Datum::Number(wish.unwrap_or_else(|| within(rng, range)))
        };
    }
    Some(wishes)
}

/// The word is a pair of brackets if the alphabet has one, and otherwise its first three letters.
fn nested(alphabet: &[char], length: usize) -> String {
    let brackets = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
    let word = match brackets.iter().find(|pair| pair.iter().all(|bracket| alphabet.contains(bracket))) {
        Some(pair) => &pair[..],
        None => &alphabet[..alphabet.len().min(3)],
    };
    let depth = length.div_ceil(word.len());
    std::iter::repeat_n(&word[0], depth).chain(word[1..].iter().cycle()).take(length).collect()
}

/// A grid's free cell comes first and its wall last, so that the lowest grid is empty and the highest is full.
fn ordered(alphabet: &[char]) -> Vec<char> {
    let mut letters = alphabet.to_vec();
    letters.sort_by_key(|&letter| (letter != '.', letter == '#'));
    letters
}
