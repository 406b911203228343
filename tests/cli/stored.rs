//! Reports that earlier releases saved, kept in `tests/stored/`. They are never regenerated.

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
    for name in ["judge.json", "bench.json", "stress.json", "slow.json"] {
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
