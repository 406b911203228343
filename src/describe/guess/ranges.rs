//! Guessing the bounds that nothing states: the examples' own at first, and wider ones step by step.

use super::evidence::Evidence;
use crate::describe::claim::{STEPS, USUAL_STEP};
use crate::input::spec::{Relation, Rule, SCALE, Term};
use crate::input::{HUGE, ValueKind, VarId};

type Span = (i128, i128);

/// How far numbers go where nothing at all is known.
const USUAL: i128 = 100;

/// `size` is how large a count may grow in the end.
pub fn guess(evidence: &mut Evidence, size: usize) {
    for var in evidence.variables(false) {
        if evidence.fixed.contains(&var) {
            continue;
        }
        let is_decimal = evidence.kind(var) != ValueKind::Integer;
        let number = |value: i128| Term::signed(value, is_decimal);
        let guesser = Guesser { evidence, var, unit: if is_decimal { SCALE } else { 1 }, size: size as i128 };
        let seen = evidence.numbers(var);
        let (spans, seen) = match seen.iter().min().zip(seen.iter().max()) {
            Some((&low, &high)) if low == high => (guesser.spans((low, high)), format!("only {}", number(low))),
            Some((&low, &high)) => (guesser.spans((low, high)), format!("{} to {}", number(low), number(high))),
            None => ([guesser.without_examples(); STEPS], "no value for it".into()),
        };
        let term = evidence.term(var);
        let lacks_low = evidence.known[var].low == -HUGE;
        let lacks_high = evidence.known[var].high == HUGE && !evidence.bounded.contains(&var);
        if lacks_low && lacks_high && spans.iter().all(|(low, high)| low == high) {
            evidence.fill_always(term.equals(number(spans[0].0)), &seen);
            continue;
        }
        if lacks_low {
            evidence.fill(spans.map(|(low, _)| number(low).at_most(term.clone())), &seen);
        }
        if lacks_high {
            evidence.fill(spans.map(|(_, high)| term.clone().at_most(number(high))), &seen);
        }
    }
}

/// The least power of ten that is not below `number`.
fn round_up(number: i128) -> i128 {
    if number <= 1 { 1 } else { 10i128.saturating_pow((number - 1).ilog10() + 1) }
}

struct Guesser<'a> {
    evidence: &'a Evidence<'a>,
    var: VarId,
    /// How 1 is held.
    unit: i128,
    size: i128,
}

impl Guesser<'_> {
    fn has_usual_range(&self) -> bool {
        self.evidence.description.conventions.has_usual_ranges
    }

    fn without_examples(&self) -> Span {
        let known = self.evidence.known[self.var];
        let is_count = self.evidence.is_count(self.var);
        let usual_low = if self.has_usual_range() && !is_count { -USUAL } else { 1 } * self.unit;
        let low = if known.low > -HUGE { known.low } else { usual_low.min(known.high) };
        let reach = if is_count { USUAL.max(self.size) } else { USUAL } * self.unit;
        (low, if low > self.unit { low + reach } else { reach })
    }

    /// The range at each step.
    fn spans(&self, seen: Span) -> [Span; STEPS] {
        let mut spans = self.widened(seen);
        if self.has_usual_range() {
            let (low, high) = self.without_examples();
            spans[USUAL_STEP..].fill((low.min(seen.0), high.max(seen.1)));
        }
        // The last step breaks relations, and goes no further than the one before.
        std::array::from_fn(|step| spans[step.min(spans.len() - 1)])
    }

    fn widened(&self, (low, high): Span) -> [Span; STEPS - 1] {
        let Self { evidence, var, unit, size } = *self;
        let samples = evidence.numbers(var).len() as i128;
        let exact = (low, high);
        if evidence.bounded.contains(&var) {
            return [(self.first_position(low), high); 4];
        }
        // Many samples in a narrow range: assume that this is the whole range.
        let fills_its_range = unit == 1 && high - low < 10 && samples >= (3 * (high - low + 1)).max(6);
        let may_be_a_small_count = evidence.is_count(var) && low < high && samples <= 40;
        let is_fixed_length = evidence.is_length(var) && low == high && (low == 1 || samples > 1);
        if (fills_its_range && !may_be_a_small_count) || is_fixed_length {
            return [exact; 4];
        }
        if evidence.is_count(var) {
            let whole = (low.min(1), high.max(size));
            return [exact, (low.min(2), high.max(10)), whole, whole];
        }

        let largest = low.abs().max(high.abs());
        let round = round_up(largest);
        // A value that reaches a round number is probably there to show the bound.
        let is_all_ones = largest >= 255 && largest & (largest + 1) == 0;
        let shows_bound = is_all_ones || (largest >= 100 * unit && round - largest <= unit);
        let highs = if shows_bound {
            [high, largest, largest, largest]
        } else {
            let tenfold = round.max(10 * unit).saturating_mul(10).min(round.max(1_000_000_000 * unit));
            [high, (round - unit).max(largest), round.max(100 * unit), tenfold]
        };
        // Years and the like stay among numbers of their own length.
        let band_start = round_up(low + unit) / 10;
        let is_band = samples > 1 && low >= 100 * unit && high < 10 * low && band_start * 10 >= round;
        let lows = match low {
            ..0 => [low, -highs[1], -highs[2], -highs[3]],
            _ if is_band => [low, band_start, band_start, unit],
            _ if evidence.is_single(var) => [low, 2 * unit, unit, unit],
            _ => [low, unit, unit, unit],
        };
        std::array::from_fn(|step| (lows[step].min(low), highs[step]))
    }

    /// The columns that point into one thing count from the same number, and from 1 if they reach its end.
    fn first_position(&self, low: i128) -> i128 {
        let Self { evidence, var, .. } = *self;
        let is_zero_based =
            |&other: &VarId| evidence.dim(other) == evidence.dim(var) && evidence.numbers(other).contains(&0);
        let stays_below =
            |rule: &Rule| matches!(rule, Rule::Compare(left, Relation::Below, _) if *left == evidence.term(var));
        let never_reaches_the_end = evidence.observations.iter().any(|observation| stays_below(observation.rule()));
        if low == 0 || (never_reaches_the_end && evidence.bounded.iter().any(is_zero_based)) { 0 } else { 1 }
    }
}
