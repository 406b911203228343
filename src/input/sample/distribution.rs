//! The values that are drawn for a variable, before the constraints correct them. Faults hide in values
//! that are alike, ordered or extreme, so each variable of each input follows one family.

use super::pattern::Pattern;
use crate::input::model::expr::Datum;
use crate::input::model::interval::Interval;
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Numbers stay near the size, where a brute force is quick and most faults show.
    Small,
    /// Numbers also go to the ends of their ranges, where overflows show.
    Extreme,
    /// As `Extreme`, with every count as large as the size allows.
    Largest,
    /// Uniformly random, with every count as large as the size allows.
    Uniform,
    /// Every number is as low as it may be, and every count as large as the size allows.
    Lowest,
    /// The same, with every number as high as it may be.
    Highest,
    /// Every count is as large as the size allows, and what the pattern leaves open is uniformly random.
    Pattern(Pattern),
}

impl Style {
    pub fn pattern(self) -> Option<Pattern> {
        if let Self::Pattern(pattern) = self { Some(pattern) } else { None }
    }

    pub fn is_uniform(self) -> bool {
        matches!(self, Self::Uniform | Self::Pattern(_))
    }

    pub fn fills_the_size(self) -> bool {
        !matches!(self, Self::Small | Self::Extreme)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// No count or length passes this, unless the constraints demand it.
    pub size: usize,
    pub style: Style,
}

/// Stands in for a bound that nothing states.
const FARTHEST: i128 = 1_000_000_000_000_000_000_000_000_000;

/// The range, with ends that can be written.
pub fn closed(range: Interval) -> Interval {
    Interval { low: range.low.max(range.high.min(0) - FARTHEST), high: range.high.min(range.low.max(0) + FARTHEST) }
}

/// A uniformly random number of a range that is not empty.
pub fn within(rng: &mut Rng, range: Interval) -> i128 {
    if let Ok(width) = u32::try_from(range.high - range.low + 1) {
        return range.low + rng.below(width as usize) as i128;
    }
    let bits = u128::from(rng.bits()) << 64 | u128::from(rng.bits());
    range.low + (bits % (range.high - range.low + 1).max(1) as u128) as i128
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Near,
    Tiny,
    AllEqual,
    TwoValues,
    /// Values of the examples and of other variables, or their neighbours.
    Familiar,
    Uniform,
    Edges,
    NearHighest,
    Lowest,
    Highest,
    /// Every number of digits is as likely as any other.
    AnyMagnitude,
    /// Squares, cubes and triangular numbers, or their neighbours. A root in floating point goes wrong on large ones.
    NearExactRoot,
}

pub struct Numbers<'a> {
    family: Family,
    /// How far from zero the modest values go.
    reach: i128,
    /// The distance between two values that can be written.
    step: i128,
    familiar: &'a [i128],
    earlier: Vec<i128>,
}

impl<'a> Numbers<'a> {
    /// `unit` is how 1 is held.
    pub fn new(rng: &mut Rng, plan: Plan, unit: i128, step: i128, familiar: &'a [i128]) -> Self {
        use Family::*;
        let families: &[Family] = match plan.style {
            Style::Small => &[Near, Near, Near, Near, Tiny, Tiny, AllEqual, TwoValues, Familiar, Familiar],
            Style::Extreme | Style::Largest => &[
                Near,
                Tiny,
                AllEqual,
                TwoValues,
                Familiar,
                Uniform,
                Uniform,
                Edges,
                Edges,
                NearHighest,
                AnyMagnitude,
                AnyMagnitude,
                NearExactRoot,
            ],
            Style::Uniform | Style::Pattern(_) => &[Uniform],
            Style::Lowest => &[Lowest],
            Style::Highest => &[Highest],
        };
        let size = plan.size as i128;
        let reach = [size, size + 2, 2 * size + 2, 10, 30, 100][rng.below(6)];
        Self {
            family: families[rng.below(families.len())],
            reach: reach * unit.max(step),
            step,
            familiar,
            earlier: Vec::new(),
        }
    }

    pub fn next(&mut self, rng: &mut Rng, range: Interval) -> i128 {
        let range = closed(range);
        let middle = range.clamp(0);
        let step = self.step;
        let near = |rng: &mut Rng, reach: i128| within(rng, range.meet(Interval::new(middle - reach, middle + reach)));
        let kept = match self.family {
            Family::AllEqual => 1,
            Family::TwoValues => 2,
            _ => usize::MAX,
        };
        let number = match self.family {
            _ if self.earlier.len() >= kept => return self.earlier[rng.below(kept)],
            Family::Tiny => near(rng, 2 * step),
            Family::Familiar if !self.familiar.is_empty() => {
                self.familiar[rng.below(self.familiar.len())] + [0, 0, step, -step][rng.below(4)]
            }
            Family::Uniform => within(rng, range),
            Family::Edges => {
                [range.low, range.low + step, middle, range.high - step, range.high, range.high][rng.below(6)]
            }
            Family::Lowest => range.low,
            Family::Highest => range.high,
            Family::NearHighest => range.high - step * rng.below(3) as i128,
            Family::AnyMagnitude => {
                let digits = (range.high - range.low).max(1).ilog10();
                let round = 10i128.pow(rng.between(0, digits as usize + 1) as u32);
                [round - step, round, near(rng, round), near(rng, round), near(rng, round)][rng.below(5)]
            }
            Family::NearExactRoot => {
                let above = within(rng, range);
                above.signum() * with_exact_root(rng, above.abs()) + [-3, -2, -1, -1, 0, 1][rng.below(6)]
            }
            _ => near(rng, self.reach),
        };
        if kept < usize::MAX {
            self.earlier.push(number);
        }
        number
    }
}

/// A square, a cube or a triangular number that is not far below `most`.
fn with_exact_root(rng: &mut Rng, most: i128) -> i128 {
    match rng.below(3) {
        0 => most.isqrt().pow(2),
        1 => ((most as f64).cbrt() as i128).pow(3),
        _ => {
            let side = (2 * most).isqrt();
            side * (side - 1) / 2
        }
    }
}

pub fn count(rng: &mut Rng, plan: Plan, range: Interval) -> i128 {
    match rng.below(8) {
        _ if plan.style.fills_the_size() => range.high,
        0 => range.low,
        1..4 => range.high,
        _ => within(rng, range),
    }
}

/// Sometimes puts a list in order, up or down.
pub fn arrange(rng: &mut Rng, plan: Plan, list: &mut [Datum]) {
    match rng.below(if plan.style.is_uniform() { 1 } else { 12 }) {
        1 => list.sort(),
        2 => list.sort_by(|a, b| b.cmp(a)),
        _ => {}
    }
}

pub struct Texts {
    letters: Vec<char>,
    period: Option<usize>,
    mirrored: bool,
    /// How often a string is an earlier one, perhaps with a letter changed.
    echo: f64,
    earlier: Vec<Vec<char>>,
}

impl Texts {
    /// `others` are strings that the input holds already.
    pub fn new(rng: &mut Rng, plan: Plan, alphabet: &[char], others: Vec<Vec<char>>) -> Self {
        let mut letters = alphabet.to_vec();
        if plan.style.is_uniform() {
            return Self { letters, period: None, mirrored: false, echo: 0.0, earlier: Vec::new() };
        }
        if rng.chance(0.6) {
            rng.shuffle(&mut letters);
        }
        letters.truncate([1, 2, 2, 3, 3, 5, usize::MAX, usize::MAX, usize::MAX][rng.below(9)]);
        // One letter is often the background, as the free cells of a grid are.
        letters.extend(vec![letters[0]; if rng.chance(0.3) { 2 * letters.len() } else { 0 }]);
        let period = rng.chance(0.12).then(|| rng.between(1, 3));
        Self { letters, period, mirrored: rng.chance(0.08), echo: [0.0, 0.0, 0.3, 0.9][rng.below(4)], earlier: others }
    }

    pub fn next(&mut self, rng: &mut Rng, length: usize) -> String {
        let mut text: Vec<char> = Vec::with_capacity(length);
        if !self.earlier.is_empty() && rng.chance(self.echo) {
            text.extend(self.earlier[rng.below(self.earlier.len())].iter().take(length));
            if !text.is_empty() && rng.chance(0.5) {
                let at = rng.below(text.len());
                text[at] = self.letters[rng.below(self.letters.len())];
            }
        }
        for at in text.len()..length {
            text.push(match self.period {
                Some(period) if at >= period => text[at - period],
                _ if self.mirrored && 2 * at >= length => text[length - 1 - at],
                _ => self.letters[rng.below(self.letters.len())],
            });
        }
        self.earlier.extend((self.earlier.len() < 16).then(|| text.clone()));
        text.into_iter().collect()
    }
}
