//! The patterns of large inputs, on which programs tend to be slow, to recurse deeply or to overflow.
//!
//! A pattern only gives wishes, so an input in any pattern still meets every rule.

use crate::input::model::expr::VarId;
use crate::input::model::interval::Interval;
use crate::input::model::primes::is_prime;
use crate::rng::Rng;

/// The sizes through which GCC's hash tables grow, in its newer and its older versions.
pub const TABLE_SIZES: [i128; 4] = [172_933, 85_229, 107_897, 126_271];
/// Beyond this, finding a prime would take too long.
const LARGEST_PRIME: i128 = 1 << 63;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Random,
    Highest,
    Lowest,
    /// Every other value is at its greatest.
    OnlyLowest(VarId),
    /// Every other value is at its least.
    OnlyHighest(VarId),
    /// A value that is special to arithmetic, and at neither end of its range.
    All(i128),
    NearHighest,
    NearLowest,
    Sorted,
    Reversed,
    Consecutive,
    OrganPipe,
    TwoValues,
    Alternating,
    Halves,
    OddEnd,
    Palindrome,
    /// A short word inside itself, again and again: `((()))`, or `aaabcbcbc`.
    Nested,
    /// A winding path through a grid, of its lowest value or of its highest.
    Snake {
        is_low: bool,
    },
    PowersOfTwo,
    Prime,
    ManyDivisors,
    Multiples(i128),
    Graph(GraphShape),
    WholeRange,
    /// Every line takes this one of its alternatives.
    OneKind(i128),
    ManyTests,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphShape {
    Chain,
    ReversedChain,
    ShuffledChain,
    Star,
    Caterpillar,
    Binary,
    Dense,
    Components,
}

/// Where a number stands in its list, or a letter in its string.
#[derive(Clone, Copy)]
pub struct Spot {
    pub var: VarId,
    pub at: usize,
    pub count: usize,
    /// Which of the lists or strings it is in, such as the row of a grid.
    pub line: usize,
}

impl Pattern {
    /// `name` gives a variable's.
    pub fn words(self, name: impl Fn(VarId) -> String) -> String {
        let words = match self {
            Self::OnlyLowest(var) => return format!("{} at its minimum, the rest at their maximum", name(var)),
            Self::OnlyHighest(var) => return format!("{} at its maximum, the rest at their minimum", name(var)),
            Self::Multiples(prime) => return format!("multiples of {prime}, which collide in a hash table"),
            Self::All(value) => return format!("all equal to {value}, or as near as allowed"),
            Self::OneKind(kind) => return format!("only lines of kind {}", kind + 1),
            Self::Random => "random values",
            Self::Highest => "all equal, at their maximum",
            Self::Lowest => "all equal, at their minimum",
            Self::NearHighest => "values near their maximum",
            Self::NearLowest => "values near their minimum",
            Self::Sorted => "sorted",
            Self::Reversed => "sorted in reverse",
            Self::Consecutive => "consecutive values",
            Self::OrganPipe => "rising, then falling",
            Self::TwoValues => "two values",
            Self::Alternating => "two values in turn",
            Self::Halves => "a low half, then a high half",
            Self::OddEnd => "all equal but the last",
            Self::Palindrome => "a palindrome",
            Self::Nested => "a word nested in itself",
            Self::Snake { .. } => "a winding path",
            Self::PowersOfTwo => "powers of two and their neighbours",
            Self::Prime => "a large prime",
            Self::ManyDivisors => "a number with many divisors",
            Self::Graph(GraphShape::Chain) => "a chain",
            Self::Graph(GraphShape::ReversedChain) => "a chain in reverse",
            Self::Graph(GraphShape::ShuffledChain) => "a shuffled chain",
            Self::Graph(GraphShape::Star) => "a star",
            Self::Graph(GraphShape::Caterpillar) => "a chain with many leaves",
            Self::Graph(GraphShape::Binary) => "a binary tree",
            Self::Graph(GraphShape::Dense) => "a dense graph",
            Self::Graph(GraphShape::Components) => "many components",
            Self::WholeRange => "every range is the whole",
            Self::ManyTests => "many small tests",
        };
        words.into()
    }

    /// Whether it takes the highest value here or the lowest, if it takes only those.
    fn is_high(self, rng: &mut Rng, Spot { var, at, count, line }: Spot) -> Option<bool> {
        Some(match self {
            Self::Highest => true,
            Self::Lowest => false,
            Self::OnlyLowest(only) => var != only,
            Self::OnlyHighest(only) => var == only,
            _ if count < 2 => return None,
            Self::TwoValues => rng.chance(0.5),
            Self::Alternating => (at + line) % 2 == 1,
            Self::Halves => 2 * at >= count,
            Self::OddEnd => at + 1 == count,
            Self::Palindrome => at.min(count - 1 - at).count_ones() % 2 == 1,
            Self::Snake { is_low } => {
                let gap = if line % 4 == 1 { count - 1 } else { 0 };
                let is_wall = line % 2 == 1 && at != gap;
                is_wall == is_low
            }
            _ => return None,
        })
    }

    /// The wish for one value, unless the pattern leaves it to chance. Values that must differ come as near as they can.
    pub fn value(self, rng: &mut Rng, spot: Spot, range: Interval, are_distinct: bool) -> Option<i128> {
        let at = spot.at as i128;
        if let Some(is_high) = self.is_high(rng, spot) {
            let count = spot.count as i128;
            // Each half starts at its own end of the range, or both would crowd into the same values.
            let at = if self == Self::Halves && is_high { count - 1 - at } else { at };
            // One column of distinct pairs can have more rows than values.
            let distance = if are_distinct { at * count.min(range.high - range.low + 1) / count } else { 0 };
            return Some(if is_high { range.high - distance } else { range.low + distance });
        }
        let last = spot.count as i128 - 1;
        let stride = (range.high - range.low) / last.max(1);
        let rising = |at: i128| {
            range.low + if stride > 0 { stride * at } else { (range.high - range.low + 1) * at / (last + 1) }
        };
        match self {
            Self::All(value) if !are_distinct => Some(range.clamp(value)),
            Self::NearHighest if !are_distinct => Some(range.high - rng.below(10) as i128),
            Self::NearLowest if !are_distinct => Some(range.low + rng.below(10) as i128),
            Self::PowersOfTwo if !are_distinct && range.high > 0 => {
                let most = range.high.ilog2() as usize;
                let exponent = if last == 0 { most } else { rng.between(0, most) };
                Some((1 << exponent) + [-1, 0, 0, 1][rng.below(4)])
            }
            _ if last == 0 => None,
            Self::Sorted => Some(rising(at)),
            Self::Reversed => Some(rising(last - at)),
            Self::OrganPipe => Some(rising(if 2 * at <= last { 2 * at } else { 2 * (last - at) + 1 })),
            Self::Consecutive => Some(range.clamp(0) + at % (range.high - range.clamp(0) + 1).max(1)),
            Self::Multiples(prime) if range.high > prime => {
                // A table has that many buckets only once it holds half as many keys.
                let multiples = range.high / prime;
                Some(if multiples <= last && 2 * at <= prime { at + 1 } else { prime * (1 + at % multiples) })
            }
            _ => None,
        }
    }

    /// The one number that it wishes for throughout a range, if it has one. That is too costly to find for each value.
    pub fn constant(self, range: Interval) -> Option<i128> {
        let highest = range.high.min(LARGEST_PRIME);
        match self {
            Self::Prime => (range.low.max(2)..=highest).rev().find(|&number| is_prime(number)),
            Self::ManyDivisors => Some(with_many_divisors(highest)),
            _ => None,
        }
    }
}

fn with_many_divisors(highest: i128) -> i128 {
    // Each factor is about the cheapest way left to gain divisors.
    const FACTORS: [i128; 22] = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 23, 2, 29, 31, 7, 37, 41];
    FACTORS.into_iter().fold(1, |product, factor| if product * factor <= highest { product * factor } else { product })
}
