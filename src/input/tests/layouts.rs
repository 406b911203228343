//! Whatever is generated, shrunk or mutated parses again and meets the constraints. Each model here
//! has a check of its own, which shares no code with the model's.

use super::*;
use crate::interface::Type;
use crate::rng::Rng;

type Check = fn(&[Vec<&str>]) -> bool;

fn number(token: &str) -> i64 {
    token.parse().unwrap()
}

fn numbers(line: &[&str]) -> Vec<i64> {
    line.iter().map(|token| number(token)).collect()
}

/// Trial division, so that a fault in the model's own test shows.
fn has_two_divisors(number: i64) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
}

/// Whether the edges join all of 1 to `vertices`.
fn spans(vertices: i64, edges: &[Vec<&str>]) -> bool {
    let mut reached = vec![1];
    while let Some(next) = edges
        .iter()
        .flat_map(|edge| [[0, 1], [1, 0]].map(|ends| ends.map(|end| number(edge[end]))))
        .find(|[u, v]| reached.contains(u) && !reached.contains(v))
    {
        reached.push(next[1]);
    }
    reached.len() as i64 == vertices && reached.iter().all(|vertex| (1..=vertices).contains(vertex))
}

const LAYOUTS: [(&str, &str, Check); 16] = [
    ("n\nn: s", "1 <= n <= 5; 2 <= len(s) <= 50; chars(s, \"a-f\"); distinct_chars(s)", |lines| {
        lines[1..]
            .iter()
            .all(|row| row[0].len() > 1 && row[0].chars().all(|c| c < 'g' && row[0].matches(c).count() == 1))
    }),
    ("n k\na[n]", "1 ≤ k ≤ n ≤ 2×10^5; -10^9 <= a_i <= 1e9; distinct(a); sorted(a)", |lines| {
        let head = numbers(&lines[0]);
        let a = numbers(&lines[1]);
        1 <= head[1]
            && head[1] <= head[0]
            && a.len() as i64 == head[0]
            && a.is_sorted_by(|a, b| a < b)
            && a.iter().all(|a| a.abs() <= 1_000_000_000)
    }),
    ("n\np[n]", "2 <= n <= 100,000; permutation(p)", |lines| {
        let p = numbers(&lines[1]);
        p.len() > 1
            && (1..=number(lines[0][0])).all(|wanted| p.contains(&wanted))
            && p.len() as i64 == number(lines[0][0])
    }),
    ("n\nn-1: u v w", "1 <= n <= 10^5; tree(n, u, v); u < v; 0 <= w <= 9", |lines| {
        lines.len() as i64 == number(lines[0][0])
            && spans(number(lines[0][0]), &lines[1..])
            && lines[1..].iter().all(|edge| number(edge[0]) < number(edge[1]))
    }),
    (
        "n m\nm: u v",
        "2 <= n <= 50; 0 <= m <= min(10^5, n(n-1)/2); 1 <= u, v <= n; connected(n, u, v); simple(u, v)",
        |lines| {
            let pairs: std::collections::BTreeSet<_> = lines[1..]
                .iter()
                .map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1])))
                .filter(|(u, v)| u != v)
                .collect();
            spans(number(lines[0][0]), &lines[1..])
                && pairs.len() as i64 == number(lines[0][1])
                && pairs.len() + 1 == lines.len()
        },
    ),
    ("n m\nm: u v", "2 <= n <= 9; 1 <= m <= 20; acyclic(n, u, v)", |lines| {
        let step =
            |from: Vec<&str>| lines[1..].iter().filter(|edge| from.contains(&edge[0])).map(|edge| edge[1]).collect();
        (0..9).fold(lines[1..].iter().map(|edge| edge[0]).collect::<Vec<_>>(), |from, _| step(from)).is_empty()
    }),
    (
        "h w\nh: s",
        "2 <= h, w <= 50; h*w <= 30; len(s) == w; chars(s, \".#SG\"); count(s, \"S\") == 1; count(s, \"G\") == 1",
        |lines| {
            let head = numbers(&lines[0]);
            let cells = lines[1..].concat().concat();
            let is_grid =
                lines.len() as i64 == head[0] + 1 && lines[1..].iter().all(|row| row[0].len() as i64 == head[1]);
            is_grid && cells.len() <= 30 && ["S", "G"].iter().all(|mark| cells.matches(mark).count() == 1)
        },
    ),
    ("t\nt:\n  n l r\n  a[n]", "1 <= t <= 10^4; 1 <= l <= r <= n; sum(n) <= 12; 0 <= a <= 5", |lines| {
        let tests: Vec<_> = lines[1..].chunks(2).map(|test| (numbers(&test[0]), test[1].len() as i64)).collect();
        tests.len() as i64 == number(lines[0][0])
            && tests.iter().map(|test| test.1).sum::<i64>() <= 12
            && tests.iter().all(|(head, n)| head[0] == *n && 1 <= head[1] && head[1] <= head[2] && head[2] <= *n)
    }),
    (
        "n q\nq: 1 l r | 2 l x | \"all\" k b[k]",
        "1 <= n, q <= 99; 1 <= l <= r <= n; x in {-1, 7}; 0 <= k <= 3; 1 <= b <= n",
        |lines| {
            lines[1..].iter().all(|query| match query[0] {
                "1" => number(query[1]) <= number(query[2]) && number(query[2]) <= number(lines[0][0]),
                "2" => ["-1", "7"].contains(&query[2]),
                _ => query[0] == "all" && query.len() as i64 == 2 + number(query[1]),
            })
        },
    ),
    ("n q\nq: 1 a[n] | 2 | 3 b[n] x", "1 <= n, q <= 30; 1 <= a, b, x <= 9", |lines| {
        let n = number(lines[0][0]) as usize;
        lines[1..].iter().all(|query| query.len() == [n + 1, 1, n + 2][number(query[0]) as usize - 1])
    }),
    ("*: a b until 0 0", "0 <= a, b <= 2; 1 <= rows(a) <= 9", |lines| {
        lines.len() > 1 && lines.iter().position(|line| *line == ["0", "0"]) == Some(lines.len() - 1)
    }),
    ("t op p", "matches(t, \"([01][0-9]|2[0-3]):[0-5]\\d\"); op in {\"L\", \"up\"}; 0.0 <= p <= 1.0", |lines| {
        let (hours, minutes) = lines[0][0].split_once(':').unwrap();
        number(hours) < 24
            && number(minutes) < 60
            && hours.len() == 2
            && ["L", "up"].contains(&lines[0][1])
            && (0.0..=1.0).contains(&lines[0][2].parse().unwrap())
    }),
    ("n s\na[2*n]\nx", "1 <= n <= 20; 1 <= a[i] <= 9; sum(a) == s; s % 2 == 0; x in a", |lines| {
        let head = numbers(&lines[0]);
        let a = numbers(&lines[1]);
        a.len() as i64 == 2 * head[0]
            && a.iter().sum::<i64>() == head[1]
            && head[1] % 2 == 0
            && lines[1].contains(&lines[2][0])
    }),
    ("n\nn: k b[k]\np[n]", "1 <= n <= 9; 1 <= k <= n; 1 <= b <= 100; distinct(b); 1 <= p[i] <= i", |lines| {
        let rows = &lines[1..lines.len() - 1];
        let p = numbers(&lines[lines.len() - 1]);
        let all: Vec<_> = rows.iter().flat_map(|row| &row[1..]).collect();
        all.iter().collect::<std::collections::BTreeSet<_>>().len() == all.len()
            && p.iter().zip(1..).all(|(p, at)| *p <= at)
    }),
    ("p q", "prime(p, q); -5 <= p <= 10^10; p % 4 == 3; q < p", |lines| {
        let (p, q) = (number(lines[0][0]), number(lines[0][1]));
        has_two_divisors(p) && has_two_divisors(q) && p % 4 == 3 && q < p
    }),
    ("n\na[n]", "1 <= n <= 20; prime(n); 0 <= a <= 100; prime(a); distinct(a); sorted(a)", |lines| {
        lines.concat().into_iter().map(number).all(has_two_divisors) && numbers(&lines[1]).is_sorted_by(|a, b| a < b)
    }),
];

/// Hands over generated inputs, and some shrunk and mutated forms of each.
fn explore(sampler: &Sampler, name: &str, check: impl Fn(Input)) {
    let mut made = 0;
    let mut shrunk = 0;
    let mut mutated = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let style = [Style::Small, Style::Extreme, Style::Largest, Style::Uniform][seed as usize % 4];
        let Some(values) = sampler.sample(&mut rng, Plan { size: 1 + seed as usize / 3, style }) else { continue };
        let smaller: Vec<_> = sampler.smaller(&values, &|| true).step_by(3).take(4).collect();
        let changed: Vec<_> = (0..3)
            .filter_map(|_| sampler.mutated(&mut rng, &values, 20))
            .filter(|changed| *changed != values)
            .collect();
        (made, shrunk, mutated) = (made + 1, shrunk + smaller.len(), mutated + changed.len());
        for values in [values].into_iter().chain(smaller).chain(changed) {
            assert_eq!(sampler.model.admit(&sampler.model.write(&values)).as_ref(), Some(&values), "{name}");
            check(sampler.model.write(&values));
        }
    }
    assert!(made >= 38 && shrunk >= 40 && mutated >= 15, "{name}: {made} made, {shrunk} shrunk, {mutated} mutated");
}

#[test]
fn every_kind_of_layout_stays_valid() {
    for (layout, constraints, is_valid) in LAYOUTS {
        explore(&sampler(&Form::Layout(layout.into()), constraints), constraints, |input| {
            let Input::Text(text) = input else { panic!("{input:?}") };
            assert!(
                is_valid(&text.lines().map(|line| line.split_whitespace().collect()).collect::<Vec<_>>()),
                "{constraints}\n{text}"
            );
        });
    }
}

#[test]
fn arguments_stay_valid() {
    let params = [("n", "int"), ("edges", "int[][]"), ("grid", "string[]"), ("a", "double[]"), ("b", "bool[]")];
    let form =
        Form::Parameters(params.map(|(name, kind)| (name.to_owned(), Type::try_from(kind.to_owned()).unwrap())).into());
    let constraints = "2 <= n <= 100; len(edges[i]) == 3; 0 <= edges[i][0], edges[i][1] < n; tree(n, edges[i][0], edges[i][1]); 5 <= edges[i][2] <= 6;\
        1 <= grid.length <= 9; 1 <= len(grid[i]) == len(grid[0]) <= 7; chars(grid, \"x-z \"); m == len(a); m == len(b); 1 <= m <= 9; -1 <= a[i] <= 0.5";
    type Arguments = (i64, Vec<[i64; 3]>, Vec<String>, Vec<f64>, Vec<bool>);
    explore(&sampler(&form, constraints), "arguments", |input| {
        let Input::Arguments(args) = input else { panic!("{input:?}") };
        let (n, edges, grid, a, b): Arguments = serde_json::from_value(args.into()).unwrap();
        let from_one: Vec<_> = edges.iter().map(|edge| edge.map(|end| (end + 1).to_string())).collect();
        assert!(spans(n, &from_one.iter().map(|edge| edge.iter().map(String::as_str).collect()).collect::<Vec<_>>()));
        assert!(edges.len() as i64 == n - 1 && edges.iter().all(|edge| (5..=6).contains(&edge[2])));
        assert!(grid.iter().all(|row| row.len() == grid[0].len() && row.chars().all(|letter| "xyz ".contains(letter))));
        assert!(a.len() == b.len() && a.iter().all(|a| (-1.0..=0.5).contains(a)));
    });
}

#[test]
fn a_tree_shrinks_to_the_least_that_keeps_a_vertex_of_degree_three() {
    let sampler = sampler(&Form::Layout("n\nn-1: u v".into()), "2 <= n <= 1000; tree(n, u, v)");
    let branches = |values: &Values| {
        let ends: Vec<_> = values.columns[1..3].concat();
        ends.iter().any(|end| ends.iter().filter(|other| *other == end).count() > 2)
    };
    let trees =
        (0..20).filter_map(|seed| sampler.sample(&mut Rng::new(seed), Plan { size: 25, style: Style::Uniform }));
    for mut values in trees.filter(branches).take(6) {
        while let Some(smaller) = { sampler.smaller(&values, &|| true).find(branches) } {
            values = smaller;
        }
        assert_eq!(values.columns[0], [Datum::Number(4)]);
    }
}

#[test]
fn a_prime_shrinks_to_the_least_that_still_fails() {
    let sampler = sampler(&Form::Layout("p".into()), "1 <= p <= 10^18; prime(p)");
    let fails = |values: &Values| values.columns[0][0].number() > Some(1327);
    let mut values = sampler.sample(&mut Rng::new(0), Plan { size: 1, style: Style::Uniform }).unwrap();
    while let Some(smaller) = { sampler.smaller(&values, &|| true).find(fails) } {
        values = smaller;
    }
    assert_eq!(values.columns[0], [Datum::Number(1361)]);
}

#[test]
fn a_step_that_holds_no_prime_gives_no_input() {
    let sampler = sampler(&Form::Layout("p".into()), "1 <= p <= 10^9; prime(p); p % 4 == 0");
    assert!(sampler.sample(&mut Rng::new(0), Plan { size: 1, style: Style::Uniform }).is_none());
}

#[test]
fn only_a_prime_is_admitted_as_one() {
    let form = Form::Layout("p".into());
    let primes = model(&form, "prime(p)").unwrap();
    let admits = |number: i128| primes.admit(&Input::Text(format!("{number}\n"))).is_some();
    assert!((-3..3000).all(|number| admits(number.into()) == has_two_divisors(number)));
    // The first passes Miller-Rabin for four bases, and the last is too large to test.
    assert_eq!([3_215_031_751, (1 << 64) - 59, (1 << 89) - 1].map(admits), [false, true, false]);
    for impossible in ["24 <= p <= 28", "p <= 1", "0.5 <= p", "len(p) == 2"] {
        assert!(model(&form, &format!("prime(p); {impossible}")).is_err(), "{impossible}");
    }
}

#[test]
fn no_damaged_description_panics() {
    let pieces = [
        "[",
        "]",
        "(",
        ")",
        "|",
        ":",
        "*",
        "^",
        "-",
        "0",
        "9999999999999999999999",
        " ",
        "\n",
        "\n  ",
        "\"",
        ",",
        "n",
        "<",
        "==",
        "한",
        "_",
        "{",
        ".",
    ];
    for seed in 0..1500 {
        let mut rng = Rng::new(seed);
        let (layout, constraints, _) = LAYOUTS[rng.below(LAYOUTS.len())];
        let mut texts = [layout, constraints].map(|text| text.chars().map(String::from).collect::<Vec<_>>());
        let text = &mut texts[rng.below(3).min(1)];
        let at = rng.below(text.len());
        text.splice(at..at + rng.below(2), [pieces[rng.below(pieces.len())].into()]);
        let Ok(model) = model(&Form::Layout(texts[0].concat()), &texts[1].concat()) else { continue };
        let sampler = Sampler::new(model, &[]);
        let size = sampler
            .size_within(3, crate::input::MOST_TOKENS)
            .filter(|_| sampler.size_range().is_none_or(|(least, _)| least < 100));
        if let Some(values) = size.and_then(|size| sampler.sample(&mut rng, Plan { size, style: Style::Extreme })) {
            assert!(sampler.smaller(&values, &|| true).take(2).all(|smaller| smaller != values));
        }
    }
}
