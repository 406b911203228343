//! Guessing the bounds that nothing states: the examples' own at first, and wider ones step by step.

use super::description::STEPS;
use super::evidence::Evidence;
use crate::input::{self, Datum, HUGE, Kind, Role, SCALE, VarId};

/// Where nothing at all is known.
const USUAL: (i128, i128) = (1, 100);

/// `size` is how large a count may grow in the end.
pub fn guess(evidence: &mut Evidence, size: usize) {
    for var in evidence.variables(|kind| matches!(kind, Kind::Integer | Kind::Decimal(_))) {
        if evidence.fixed.contains(&var) {
            continue;
        }
        let (name, kind, stated) =
            (evidence.name(var).to_owned(), evidence.model.shape.variables[var].kind, evidence.stated[var]);
        let (unit, seen) = (if kind == Kind::Integer { 1 } else { SCALE }, evidence.numbers(var));
        let show = |number: i128| input::show(kind, &Datum::Number(number));
        let (bounds, seen) = match seen.iter().min().zip(seen.iter().max()) {
            Some((&low, &high)) if low == high => {
                (widened(evidence, var, (low, high), unit, size), format!("only {}", show(low)))
            }
            Some((&low, &high)) => {
                (widened(evidence, var, (low, high), unit, size), format!("{} to {}", show(low), show(high)))
            }
            None => {
                let low = if stated.low > -HUGE { stated.low } else { (USUAL.0 * unit).min(stated.high) };
                (
                    [(low, low.max(0) + USUAL.1.max(size as i128 * i128::from(evidence.is_count(var))) * unit - unit);
                        STEPS],
                    "no such value".into(),
                )
            }
        };
        if stated.low == -HUGE {
            evidence.fill(bounds.map(|(low, _)| format!("{} <= {name}", show(low))), &seen);
        }
        if stated.high == HUGE && !evidence.bounded.contains(&var) {
            evidence.fill(bounds.map(|(_, high)| format!("{name} <= {}", show(high))), &seen);
        }
    }
}

/// The least power of ten that is not below `number`.
fn round_up(number: i128) -> i128 {
    if number <= 1 { 1 } else { 10i128.saturating_pow((number - 1).ilog10() + 1) }
}

fn widened(
    evidence: &Evidence,
    var: VarId,
    (low, high): (i128, i128),
    unit: i128,
    size: usize,
) -> [(i128, i128); STEPS] {
    let (samples, exact) = (evidence.numbers(var).len() as i128, (low, high));
    if evidence.bounded.contains(&var) {
        // The columns that point into one thing count from the same number, and from 1 if they reach its end.
        let is_zero_based =
            |other: VarId| evidence.dim(other) == evidence.dim(var) && evidence.numbers(other).contains(&0);
        let stays_below =
            evidence.guesses.iter().any(|guess| guess.text.starts_with(&format!("{} < ", evidence.name(var))));
        let from_zero = low == 0 || (stays_below && evidence.bounded.iter().any(|&other| is_zero_based(other)));
        return [(i128::from(!from_zero), high); STEPS];
    }
    // So many values in so few are all that there are.
    if unit == 1
        && samples >= 3 * (high - low + 1)
        && high - low < 10
        && (!evidence.is_count(var) || low == high || samples > 40)
    {
        return [exact; STEPS];
    }
    let is_length = evidence.model.shape.variables[var].role == Role::Length;
    if is_length && low == high && (low == 1 || samples > 1) {
        return [exact; STEPS];
    }
    if evidence.is_count(var) {
        let size = size as i128;
        return [exact, (low.min(2), high.max(10)), (low.min(1), high.max(size)), (low.min(1), high.max(size))];
    }
    let largest = low.abs().max(high.abs());
    let round = round_up(largest);
    // A value that reaches a round number is probably there to show the bound.
    let is_all_ones = largest >= 255 && largest & (largest + 1) == 0;
    let shows_bound = is_all_ones || (largest >= 100 * unit && round - largest <= unit);
    let highs = match shows_bound {
        true => [high, largest, largest, largest],
        false => [
            high,
            (round - unit).max(largest),
            round.max(100 * unit),
            round.max(10 * unit).saturating_mul(10).min(round.max(1_000_000_000 * unit)),
        ],
    };
    // Years and the like stay among numbers of their own length.
    let is_band = samples > 1 && low >= 100 * unit && high < 10 * low && round_up(low + unit) >= round;
    let lows = match low {
        ..0 => [low, -highs[1], -highs[2], -highs[3]],
        _ if is_band => [low, round_up(low + unit) / 10, round_up(low + unit) / 10, unit],
        _ if evidence.is_single(var) => [low, low.min(2 * unit), low.min(unit), low.min(unit)],
        _ => [low, low.min(unit), low.min(unit), low.min(unit)],
    };
    std::array::from_fn(|step| (lows[step].min(low), highs[step]))
}
