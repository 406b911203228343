//! An input in any pattern meets its rules, reaches its bounds, and is what its words say.

use super::*;
use crate::rng::Rng;

/// The lines of an input at the bounds, by the words for its pattern.
fn at_the_bounds(layout: &str, rules: &str) -> Vec<(String, Vec<Vec<String>>)> {
    let sampler = sampler(&Form::Layout(layout.into()), rules);
    let size = sampler.size_range().map_or(1, |(_, most)| most);
    let made = sampler.patterns.iter().map(|&pattern| {
        let words = pattern.words(|var| sampler.model.shape.variables[var].name());
        let values = sampler.sample(&mut Rng::new(1), Plan { size, style: Style::Pattern(pattern) });
        let input = sampler.model.write(&values.unwrap_or_else(|| panic!("{rules}: no input is {words}")));
        assert!(sampler.model.admit(&input).is_some(), "{rules}: {words}");
        (words, input.text().unwrap().lines().map(|line| line.split(' ').map(String::from).collect()).collect())
    });
    made.collect()
}

/// Each row has a layout, its rules, a pattern, and its input with ` / ` between the lines.
const EXPECTED: [(&str, &str, &str, &str); 18] = [
    ("s", "len(s) <= 6; chars(s, \"a-z()\")", "a word nested in itself", "((()))"),
    ("s", "len(s) <= 9; chars(s, \"ABC\")", "a word nested in itself", "AAABCBCBC"),
    ("n\na[n]", "1 <= n <= 4; 1 <= a <= 7", "all equal, at their maximum", "4 / 7 7 7 7"),
    ("n\na[n]", "1 <= n <= 4; 1 <= a <= 7", "sorted in reverse", "4 / 7 5 3 1"),
    ("n\na[n]", "1 <= n <= 4; 1 <= a <= 99; distinct(a)", "all equal, at their maximum", "4 / 99 98 97 96"),
    ("n\na[n]", "1 <= n <= 3; -9 <= a <= 9", "all equal to 0, or as near as allowed", "3 / 0 0 0"),
    ("s", "len(s) <= 3; chars(s, \"0-9\")", "all equal to 1, or as near as allowed", "111"),
    ("n\np[n]", "1 <= n <= 5; permutation(p)", "rising, then falling", "5 / 1 3 5 4 2"),
    ("n", "1 <= n <= 10^18", "a large prime", "999999999999999989"),
    ("n", "1 <= n <= 10^6", "a number with many divisors", "720720"),
    ("s", "len(s) <= 6; balanced(s)", "a low half, then a high half", "((()))"),
    ("s", "len(s) <= 4; chars(s, \"a-z\")", "all equal but the last", "aaaz"),
    ("n\nn-1: u v", "2 <= n <= 4; tree(n, u, v)", "a chain", "4 / 1 2 / 2 3 / 3 4"),
    ("n m\nm: u v", "2 <= n <= 4; 0 <= m <= 3; 1 <= u, v <= n", "a star", "4 3 / 1 2 / 1 3 / 1 4"),
    ("n q\nq: l r", "1 <= n <= 9; 1 <= q <= 2; 1 <= l <= r <= n", "every range is the whole", "9 2 / 1 9 / 1 9"),
    (
        "h w\nh: g",
        "1 <= h <= 4; 1 <= w <= 3; len(g) == w; chars(g, \"#.\")",
        "a winding path",
        "4 3 / ... / ##. / ... / .##",
    ),
    (
        "h w\nh: g",
        "1 <= h, w <= 3; len(g) == w; chars(g, \"#.\")",
        "h at its minimum, the rest at their maximum",
        "1 3 / ###",
    ),
    (
        "t\nt:\n  n\n  a[n]",
        "1 <= t <= 9; 1 <= n <= 3; sum(n) <= 6; 0 <= a <= 1",
        "all equal, at their minimum",
        "2 / 3 / 0 0 0 / 3 / 0 0 0",
    ),
];

#[test]
fn each_pattern_is_what_its_words_say() {
    for (layout, rules, words, expected) in EXPECTED {
        let all = at_the_bounds(layout, rules);
        let (_, lines) = all.iter().find(|(known, _)| known == words).unwrap_or_else(|| panic!("{rules}: not {words}"));
        assert_eq!(lines.iter().map(|line| line.join(" ")).collect::<Vec<_>>().join(" / "), expected, "{words}");
    }
}

#[test]
fn shrinking_ends_with_its_time_though_no_edit_has_worked() {
    let sampler = sampler(&Form::Layout("n\na[n]".into()), "n == 500; a == 7");
    let values = sampler.sample(&mut Rng::new(1), Plan { size: 500, style: Style::Largest }).unwrap();
    let looks = std::cell::Cell::new(0);
    let has_time = || looks.replace(looks.get() + 1) < 1;
    assert_eq!(sampler.smaller(&values, &has_time).count(), 0);
    assert_eq!(looks.get(), 2);
}

#[test]
fn every_pattern_meets_tight_rules_and_reaches_the_bound() {
    let table = [
        ("n k\na[n]", "1 <= k <= n <= 500; 1 <= a <= 500; distinct(a); sorted(a)"),
        ("n\na[n]", "1 <= n <= 500; -10^18 <= a <= 10^18; a != 0; a % 2 == 0"),
        ("n\na[n]", "1 <= n <= 500; 1 <= a <= 10^9; sum(a) <= 10^9"),
        ("n\nn: x y", "1 <= n <= 500; 0 <= x, y <= 30; distinct(x, y)"),
        ("n m\nm: u v w", "2 <= n <= 500; m <= 900; connected(n, u, v); simple(u, v); 0.0 <= w <= 1.0"),
        ("n m\nm: u v", "2 <= n <= 500; m <= 400; acyclic(n, u, v); u < v"),
        ("n\nn: 1 x | 2 l r", "1 <= n <= 500; 1 <= x <= 10^9; 1 <= l < r <= n"),
        ("n\nn: s", "1 <= n <= 500; 2 <= len(s) <= 8; distinct(s)"),
        ("n w\nn: g", "2 <= n <= 500; 2 <= w <= 9; len(g) == w; chars(g, \"#.S\"); count(g, \"S\") == 1"),
    ];
    for (layout, rules) in table {
        for (words, lines) in at_the_bounds(layout, rules) {
            let has_too_few_edges = words.starts_with("m at its minimum") && rules.contains("connected");
            let keeps_it_low = words.starts_with("n at its minimum") || words == "a dense graph" || has_too_few_edges;
            assert!(keeps_it_low || lines[0][0] == "500", "{rules}: {words} gives {:?}", lines[0]);
        }
    }
}
