//! The table of bugs, and the small algorithms that tell whether an input shows one.

use std::collections::BTreeSet;

use crate::stress::tests::LIST;

pub struct Input {
    /// The first and the last number of the first line.
    pub n: usize,
    pub k: i64,
    /// All later numbers, or the codes of the letters.
    pub a: Vec<i64>,
}

pub struct Bug {
    pub name: &'static str,
    pub layout: &'static str,
    pub rules: &'static str,
    /// The least `n` of an input that shows it.
    pub least: usize,
    pub shows: fn(&Input) -> bool,
}

const LIST_AND_K: &str = "n k; a[n]";
const WORD: &str = "n; s";
const POSITIVE: &str = "1 <= n <= 100; 1 <= a <= 1000";
const SIGNED: &str = "1 <= n <= 100; -1000 <= a <= 1000";
const SORTED: &str = "1 <= n <= 100; 1 <= k <= 1000; 1 <= a <= 1000; sorted(a)";
const LETTERS: &str = "1 <= n <= 100; len(s) == n; chars(s, \"a-z\")";

pub const BUGS: &[Bug] = &[
    Bug {
        name: "the second largest drops duplicates",
        layout: LIST,
        rules: "2 <= n <= 100; 1 <= a <= 1000",
        least: 3,
        shows: |Input { a, .. }| {
            let all = sorted(a);
            let mut unique = all.clone();
            unique.dedup();
            all[all.len() - 2] != unique[unique.len().saturating_sub(2)]
        },
    },
    Bug {
        name: "a sum overflows an int",
        layout: LIST,
        rules: "1 <= n <= 100; 1 <= a <= 10^9",
        least: 3,
        shows: |Input { a, .. }| a.iter().sum::<i64>() > i32::MAX.into(),
    },
    Bug {
        name: "a product of neighbours overflows an int",
        layout: LIST,
        rules: "1 <= n <= 100; 1 <= a <= 10^5",
        least: 2,
        shows: |Input { a, .. }| a.windows(2).any(|pair| pair[0] * pair[1] > i32::MAX.into()),
    },
    Bug {
        name: "Kadane's sum starts from 0, and all are negative",
        layout: LIST,
        rules: SIGNED,
        least: 1,
        shows: |Input { a, .. }| a.iter().all(|&x| x < 0),
    },
    Bug {
        name: "a binary search stops one step early",
        layout: LIST_AND_K,
        rules: SORTED,
        least: 1,
        shows: |Input { a, k, .. }| binary_search(a, *k, |low, high| low < high).is_some() != a.contains(k),
    },
    Bug {
        name: "a binary search gives any match, not the first",
        layout: LIST_AND_K,
        rules: SORTED,
        least: 3,
        shows: |Input { a, k, .. }| binary_search(a, *k, |low, high| low <= high) != a.iter().position(|x| x == k),
    },
    Bug {
        name: "the largest product ignores two negatives",
        layout: LIST,
        rules: "2 <= n <= 100; -1000 <= a <= 1000",
        least: 3,
        shows: |Input { a, n, .. }| {
            let a = sorted(a);
            a[0] * a[1] > a[n - 2] * a[n - 1]
        },
    },
    Bug {
        name: "a rising subsequence takes equal values",
        layout: LIST,
        rules: POSITIVE,
        least: 2,
        shows: |Input { a, .. }| longest_chain(a, |x, y| x < y) != longest_chain(a, |x, y| x <= y),
    },
    Bug {
        name: "a rising subsequence is taken greedily",
        layout: LIST,
        rules: POSITIVE,
        least: 3,
        shows: |Input { a, .. }| {
            let records = (0..a.len()).filter(|&i| a[..i].iter().all(|&x| x < a[i]));
            records.count() != longest_chain(a, |x, y| x < y)
        },
    },
    Bug {
        name: "the house robber takes every other house",
        layout: LIST,
        rules: POSITIVE,
        least: 4,
        shows: |Input { a, .. }| {
            let (_, best) = a.iter().fold((0, 0), |(before, best), x| (best, best.max(before + x)));
            let from = |first: usize| a.iter().skip(first).step_by(2).sum::<i64>();
            best != from(0).max(from(1))
        },
    },
    Bug {
        name: "change is given greedily, with coins of 1 to spare",
        layout: LIST_AND_K,
        rules: "1 <= n <= 10; 1 <= k <= 100; 2 <= a <= 50; distinct(a)",
        least: 2,
        shows: |Input { a, k, .. }| {
            let (count, left) =
                sorted(a).iter().rev().fold((0, *k), |(count, left), coin| (count + left / coin, left % coin));
            count + left != fewest_coins(a, *k)
        },
    },
    Bug {
        name: "two heaps are balanced greedily",
        layout: LIST,
        rules: "1 <= n <= 10; 1 <= a <= 100",
        least: 5,
        shows: |Input { a, .. }| {
            let total: i64 = a.iter().sum();
            let greedy = sorted(a).iter().rev().fold(0, |gap: i64, x| (gap - x).abs());
            subset_sums(a).iter().any(|sum| (total - 2 * sum).abs() < greedy)
        },
    },
    Bug {
        name: "a subset sum is filled greedily",
        layout: LIST_AND_K,
        rules: "1 <= n <= 10; 1 <= k <= 100; 1 <= a <= 100",
        least: 3,
        shows: |Input { a, k, .. }| {
            let left = sorted(a).iter().rev().fold(*k, |left, &x| if x <= left { left - x } else { left });
            (left == 0) != subset_sums(a).contains(k)
        },
    },
    Bug {
        name: "two sum uses one element twice",
        layout: LIST_AND_K,
        rules: "2 <= n <= 100; 1 <= k <= 2000; 1 <= a <= 1000",
        least: 2,
        shows: |Input { a, k, .. }| a.iter().any(|x| a.contains(&(k - x))) != pairs(a).any(|(x, y)| x + y == *k),
    },
    Bug {
        name: "a stock is sold before it is bought",
        layout: LIST,
        rules: POSITIVE,
        least: 2,
        shows: |Input { a, .. }| {
            pairs(a).map(|(x, y)| (y - x).max(0)).max() != pairs(a).map(|(x, y)| (y - x).abs()).max()
        },
    },
    Bug {
        name: "the last run of equal values is forgotten",
        layout: LIST,
        rules: POSITIVE,
        least: 2,
        shows: |Input { a, .. }| {
            let runs: Vec<usize> = a.chunk_by(|x, y| x == y).map(<[i64]>::len).collect();
            runs.iter().max() != runs[..runs.len() - 1].iter().max().or(Some(&1))
        },
    },
    Bug {
        name: "the last window is forgotten",
        layout: LIST_AND_K,
        rules: "1 <= k <= n <= 100; 1 <= a <= 1000",
        least: 2,
        shows: |Input { a, k, .. }| {
            let sums: Vec<i64> = a.windows(*k as usize).map(|window| window.iter().sum()).collect();
            sums.len() > 1 && sums.iter().max() != sums[..sums.len() - 1].iter().max()
        },
    },
    Bug {
        name: "bubble sort makes one pass",
        layout: LIST,
        rules: POSITIVE,
        least: 3,
        shows: |Input { a, .. }| {
            let mut a = a.clone();
            for i in 1..a.len() {
                a[i - 1..=i].sort();
            }
            !a.is_sorted()
        },
    },
    Bug {
        name: "only neighbours are checked for duplicates",
        layout: LIST,
        rules: POSITIVE,
        least: 3,
        shows: |Input { a, .. }| pairs(a).any(|(x, y)| x == y) != a.windows(2).any(|pair| pair[0] == pair[1]),
    },
    Bug {
        name: "only neighbours are checked for a common divisor",
        layout: LIST,
        rules: POSITIVE,
        least: 3,
        shows: |Input { a, .. }| {
            pairs(a).any(|(x, y)| gcd(x, y) > 1) != a.windows(2).any(|pair| gcd(pair[0], pair[1]) > 1)
        },
    },
    Bug {
        name: "the median is taken without sorting",
        layout: LIST,
        rules: POSITIVE,
        least: 2,
        shows: |Input { a, n, .. }| a[n / 2] != sorted(a)[n / 2],
    },
    Bug {
        name: "numbers are sorted as strings",
        layout: LIST,
        rules: POSITIVE,
        least: 2,
        shows: |Input { a, .. }| !sorted(a).iter().map(i64::to_string).is_sorted(),
    },
    Bug {
        name: "a remainder is negative",
        layout: LIST,
        rules: SIGNED,
        least: 1,
        shows: |Input { a, .. }| a.iter().sum::<i64>() % 7 < 0,
    },
    Bug {
        name: "rain is held only by the next walls",
        layout: LIST,
        rules: POSITIVE,
        least: 4,
        shows: |Input { a, .. }| {
            let highest = |walls: &[i64]| walls.iter().copied().max().unwrap_or(0);
            let level = |i: usize| highest(&a[..i]).min(highest(&a[i + 1..])).max(a[i]);
            let has_pit = a.windows(3).any(|three| three[1] < three[0].min(three[2]));
            !has_pit && (0..a.len()).any(|i| level(i) > a[i])
        },
    },
    Bug {
        name: "brackets are only counted",
        layout: WORD,
        rules: "1 <= n <= 100; len(s) == n; chars(s, \"()\")",
        least: 2,
        shows: |Input { a, .. }| 2 * a.iter().filter(|&&x| x == i64::from(b'(')).count() == a.len() && !is_balanced(a),
    },
    Bug {
        name: "each kind of bracket is checked alone",
        layout: WORD,
        rules: "1 <= n <= 100; len(s) == n; chars(s, \"(){}\")",
        least: 4,
        shows: |Input { a, .. }| {
            let (round, curly): (Vec<i64>, Vec<i64>) = a.iter().partition(|&&x| x <= i64::from(b')'));
            is_balanced(&round) && is_balanced(&curly) && !is_balanced(a)
        },
    },
    Bug {
        name: "the window without repeats moves back",
        layout: WORD,
        rules: LETTERS,
        least: 4,
        shows: |Input { a, .. }| {
            longest_without_repeats(a, usize::max) != longest_without_repeats(a, |_, after_twin| after_twin)
        },
    },
    Bug {
        name: "matching `ab` does not look at a mismatch again",
        layout: WORD,
        rules: "1 <= n <= 100; len(s) == n; chars(s, \"abc\")",
        least: 3,
        shows: |Input { a, .. }| {
            let word = b"ab".map(i64::from);
            let matched = a.iter().fold(0, |at, &x| match word.get(at) {
                None => at,
                Some(&next) if next == x => at + 1,
                Some(_) => 0,
            });
            (matched == 2) != a.windows(2).any(|pair| pair == word)
        },
    },
    Bug {
        name: "a merged interval takes the later one's end",
        layout: "n; n: l r",
        rules: "1 <= n <= 100; 1 <= l <= r <= 1000",
        least: 2,
        shows: |Input { a, .. }| {
            let mut intervals: Vec<&[i64]> = a.chunks(2).collect();
            intervals.sort();
            intervals.windows(2).any(|pair| pair[1][1] < pair[0][1])
        },
    },
    Bug {
        name: "a tree's diameter is measured from the root",
        layout: "n; n-1: u v",
        rules: "1 <= n <= 30; 1 <= u, v <= n; tree(n, u, v)",
        least: 3,
        shows: |Input { a, n, .. }| {
            let farthest = |from: usize| distances(*n, a, from).into_iter().max();
            (2..=*n).any(|from| farthest(from) > farthest(1))
        },
    },
    Bug {
        name: "a graph with enough edges is taken to be connected",
        layout: "n k; k: u v",
        rules: "1 <= n <= 30; 0 <= k <= 60; 1 <= u, v <= n; simple(u, v)",
        least: 4,
        shows: |Input { a, n, k }| *k as usize + 1 >= *n && distances(*n, a, 1).contains(&None),
    },
];

fn sorted(a: &[i64]) -> Vec<i64> {
    let mut sorted = a.to_vec();
    sorted.sort();
    sorted
}

/// Each element with each later one.
fn pairs(a: &[i64]) -> impl Iterator<Item = (i64, i64)> {
    (0..a.len()).flat_map(move |j| (0..j).map(move |i| (a[i], a[j])))
}

fn gcd(x: i64, y: i64) -> i64 {
    if y == 0 { x } else { gcd(y, x % y) }
}

fn binary_search(a: &[i64], wanted: i64, goes_on: fn(isize, isize) -> bool) -> Option<usize> {
    let mut low = 0;
    let mut high = a.len() as isize - 1;
    while goes_on(low, high) {
        let middle = (low + high) / 2;
        match a[middle as usize].cmp(&wanted) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Greater => high = middle - 1,
            std::cmp::Ordering::Equal => return Some(middle as usize),
        }
    }
    None
}

fn longest_chain(a: &[i64], follows: fn(i64, i64) -> bool) -> usize {
    let mut ending_at: Vec<usize> = Vec::new();
    for j in 0..a.len() {
        let before = (0..j).filter(|&i| follows(a[i], a[j])).map(|i| ending_at[i]).max();
        ending_at.push(before.unwrap_or(0) + 1);
    }
    ending_at.into_iter().max().unwrap_or(0)
}

fn fewest_coins(coins: &[i64], amount: i64) -> i64 {
    let mut fewest = vec![0];
    for sum in 1..=amount {
        let ways = coins.iter().filter(|&&coin| coin <= sum).map(|coin| fewest[(sum - coin) as usize] + 1);
        fewest.push(ways.fold(sum, i64::min));
    }
    fewest[amount as usize]
}

fn subset_sums(a: &[i64]) -> BTreeSet<i64> {
    a.iter().fold(BTreeSet::from([0]), |sums, x| sums.iter().flat_map(|&sum| [sum, sum + x]).collect())
}

fn is_balanced(codes: &[i64]) -> bool {
    let mut awaited = Vec::new();
    for &code in codes {
        match code as u8 {
            b'(' => awaited.push(b')'),
            b'{' => awaited.push(b'}'),
            closing if awaited.pop() != Some(closing) => return false,
            _ => {}
        }
    }
    awaited.is_empty()
}

/// `moved` gives the window's new start, from its old one and the place after the letter's twin.
fn longest_without_repeats(a: &[i64], moved: fn(usize, usize) -> usize) -> usize {
    let mut start = 0;
    let mut longest = 0;
    for end in 0..a.len() {
        if let Some(twin) = a[..end].iter().rposition(|&x| x == a[end]) {
            start = moved(start, twin + 1);
        }
        longest = longest.max(end + 1 - start);
    }
    longest
}

/// Vertices count from 1, and `ends` has both ends of each edge in turn.
fn distances(vertices: usize, ends: &[i64], from: usize) -> Vec<Option<usize>> {
    let mut distances = vec![None; vertices];
    distances[from - 1] = Some(0);
    for distance in 0..vertices {
        for (at, &end) in ends.iter().enumerate() {
            if distances[end as usize - 1] == Some(distance) {
                distances[ends[at ^ 1] as usize - 1].get_or_insert(distance + 1);
            }
        }
    }
    distances
}
