//! Files that earlier releases saved, kept in `tests/stored/`. They are never regenerated.

use serde_json::Value;

use crate::rig::{Dir, REPO};

fn with_stored(names: &[&str]) -> Dir {
    let dir = Dir::new();
    for name in names {
        dir.file(name, std::fs::read(format!("{REPO}/tests/stored/schema-1/{name}")).unwrap());
    }
    dir
}

/// Whether `now` has all that `then` had. It may have more fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_kind_of_report_opens_whole_and_in_every_format() {
    for name in ["judge.json", "bench.json", "stress.json", "slow.json", "scored.json", "history.json"] {
        let dir = with_stored(&[name]);
        let then: Value = serde_json::from_str(&dir.read(name)).unwrap();
        let now = dir.json(&format!("report {name}"));
        assert!(keeps(&now.json, &then), "{name} became {}", now.out);
        for format in ["text", "junit", "markdown", "html"] {
            dir.rj(&format!("report {name} --format {format}")).exits(now.code).says(".py");
        }
    }
}

#[test]
fn stored_shards_still_merge() {
    let merged = with_stored(&["shard-1.json", "shard-2.json"]).json("report shard-2.json shard-1.json").exits(2);
    assert_eq!(merged.cases("verdict"), "AC WA");
}

#[test]
fn a_saved_description_keeps_its_meaning() {
    let dir = Dir::with_case("3\n5 1 4\n", "10\n");
    dir.file("judge.toml", std::fs::read(format!("{REPO}/tests/stored/version-1/input.toml")).unwrap());
    for seed in 0..20 {
        let input = dir.rj(&format!("generate --seed {seed} --size 100")).exits(0).out;
        let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
        assert!((2..=8).contains(&numbers[0]) && numbers.len() as i64 == numbers[0] + 1, "{input}");
        assert!(numbers[1..].iter().all(|number| (1..=50).contains(number)), "{input}");
    }
}

#[test]
fn every_field_of_every_kind_of_report_comes_back() {
    needs!("python3", "git");
    let dir = Dir::new();
    dir.file(
        "judge.toml",
        "param = [{name = 'a', type = 'int[]', len = [1, 50]}]\nreference = 'a.py'\ngroups.g = {points = 10, scoring = 'each'}\n\
         solvers.'wrong.py'.expect = 'WA'\nclaim = [{solver = 'a.py', faster_than = 'b.py', by = 0.01}]",
    );
    dir.file(
        "cases/g/all.json",
        r#"[{"a": [1], "expected": 1}, {"a": [1, 2], "expected": 3}, {"a": [4], "expected": 4}]"#,
    );
    dir.file("solutions/a.py", "def solution(a):\n    print('note')\n    return sum(a)")
        .file("solutions/b.py", "def solution(a): return sum(a)")
        .file("solutions/wrong.py", "def solution(a): return a[0]")
        .commit("first");
    dir.file("solutions/b.py", "def solution(a): return 0 + sum(a)").commit("second");
    for (line, field) in [
        ("judge -v", "\"score\":3.333333"),
        ("bench --for 3s --sizes 5,10", "\"points\""),
        ("bench --for 3s --against HEAD~", "\"unchanged\":true"),
        ("bench --for 3s --history HEAD~..", "\"history_start\""),
        ("stress wrong.py --seed 1", "\"diff\""),
        ("check wrong.py --seed 1", "\"stages\""),
        ("stress a.py --slow --seed 1 --runs 5", "\"start_ns\""),
    ] {
        let saved = dir.json(line).says(field);
        assert_eq!(dir.file("../saved.json", &saved.out).json("report ../saved.json").json, saved.json, "{line}");
    }
}
