//! What users see and build on, pinned as snapshots. A change to one of them may add to it, and
//! may correct a wrong result; anything else breaks somebody's script.

use insta::assert_snapshot;
use serde_json::Value;

use crate::rig::{BOARD, Dir, RJ};

/// Gives every measurement one fixed value.
fn steady(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(steady),
        Value::Object(fields) => {
            for (key, field) in fields {
                if field.is_number() && (key.ends_with("_ns") || key == "memory_bytes") {
                    *field = 2_000_000.into();
                }
                if field.is_string() && ["started", "version"].contains(&key.as_str()) {
                    *field = if key == "started" { "2000-01-01T00:00:00Z" } else { "0.0.0" }.into();
                }
                if key == "commit" {
                    *field = Value::Null;
                }
                steady(field);
            }
        }
        _ => {}
    }
}

/// Runs the command, and renders its report in each of the formats.
fn rendered(dir: &Dir, line: &str, formats: &[&str]) -> String {
    let mut report = dir.json(line).json;
    steady(&mut report);
    dir.file("../saved.json", report.to_string());
    let mut all = format!("{report:#}\n");
    for format in formats {
        all += &format!("\n--- {format}\n{}", dir.rj(&format!("report ../saved.json --format {format}")).out);
    }
    all
}

#[test]
fn a_report_on_programs() {
    let dir = Dir::with_case("1 2\n", "3\n");
    dir.file("cases/edge/2.in", "0 0\n").file("cases/edge/2.out", "0\n").file("cases/lone.in", "");
    dir.file(
        "judge.toml",
        "name = 'Sum <&>'\nsolvers.zero.expect = 'WA'\nlanguages.x = {extensions = ['x'], run = 'absent'}",
    )
    .script("solutions/right", "read a b; echo $((a + b))")
    .script("solutions/zero", "echo 0")
    .script("solutions/crash", "echo oops >&2; exit 3")
    .script("solutions/wrong", "echo 3; echo thinking >&2")
    .file("solutions/skipped.x", "");
    assert_snapshot!(rendered(&dir, "judge", &["text", "text -v", "junit", "markdown", "html", "gh-benchmark"]));
}

#[test]
fn a_report_on_registered_solvers() {
    let dir = Dir::ricochet();
    dir.script("solutions/three", "echo 3");
    assert_snapshot!(rendered(&dir, "judge --solver deque --solver three", &["text", "junit"]));
}

#[test]
fn a_report_of_stress() {
    let dir = Dir::ricochet();
    dir.script("solutions/never", "echo -1");
    assert_snapshot!(rendered(&dir, "stress never --seed 3", &["text", "junit"]));
}

#[test]
fn a_report_of_bench() {
    let dir = Dir::new();
    let stored = format!("{}/tests/stored/schema-1/bench.json", crate::rig::REPO);
    assert_snapshot!(rendered(&dir, &format!("report '{stored}'"), &["text -v", "junit", "html"]));
}

#[test]
fn the_flags() {
    let commands = [
        "",
        "judge",
        "check",
        "cover",
        "run",
        "bench",
        "stress",
        "infer",
        "generate",
        "add",
        "show",
        "import",
        "init",
        "report",
        "doctor",
        "completions",
    ];
    assert_snapshot!(commands.map(|command| Dir::new().rj(&format!("{command} --help")).out).join("\n-----\n"));
}

#[test]
fn the_keys() {
    let tables = ["", "[limits]", "[compare]", "[solvers.a]", "[languages.c]", "[[param]]", "[[claim]]"];
    let keys = tables.map(|table| Dir::ricochet().file("judge.toml", format!("{table}\nqqq = 1")).rj("judge").err);
    assert_snapshot!(keys.concat());
}

/// `--against` speaks this to the binaries of other commits.
#[test]
fn the_workers_protocol() {
    let mut dir = Dir::new();
    let call = format!("[{:?}]", BOARD.lines().collect::<Vec<_>>());
    dir.file("requests", format!("keep\tdeque\t[7]\t[{call}]\nreload\tbitboard\t[]\t[{call},{call}]\n"));
    dir.rj("__worker ricochet").exits(0).says("naive-shift\n").says("deque\n");
    dir.program = "/bin/sh".into();
    dir.rj(&format!("-c '\"$0\" __worker ricochet 1 536870912 3<requests 4>replies' '{RJ}'")).exits(0);
    let replies = dir.read("replies");
    let untimed: Vec<_> = replies.lines().map(|line| line.trim_start_matches(|c: char| c.is_ascii_digit())).collect();
    assert_eq!(untimed, ["ready 1", " [7]", " [7,7]"]);
}

#[test]
fn the_public_items() {
    use ricochet_judge::{Builtin, Fault, Inputs, Registry, Rng, Value};

    struct Whole;

    impl Inputs for Whole {
        fn varied(&self, rng: &mut Rng, size: usize) -> Vec<Value> {
            let mut numbers = [rng.below(size), rng.between(2, size), (rng.unit() * 1e6) as usize];
            rng.shuffle(&mut numbers);
            vec![numbers.to_vec().into(), rng.chance(0.5).into()]
        }
        fn plain(&self, _: &mut Rng, _: usize) -> Vec<Value> {
            Vec::new()
        }
        fn mutate(&self, _: &mut Rng, args: &[Value], _: usize) -> Vec<Value> {
            args.to_vec()
        }
        fn smaller<'a>(&'a self, _: &'a [Value]) -> Box<dyn Iterator<Item = Vec<Value>> + 'a> {
            Box::new(std::iter::empty())
        }
    }

    impl Builtin for Whole {
        fn id(&self) -> &'static str {
            "whole"
        }
        fn config(&self) -> &'static str {
            ""
        }
        fn solvers(&self) -> Registry {
            Registry::listed_in("").with("length", "", str::len)
        }
        fn programmers_number(&self) -> Option<u32> {
            None
        }
        fn starter_files(&self) -> &'static [(&'static str, &'static str)] {
            &[]
        }
        fn check_input(&self, _: &[Value]) -> Result<(), Fault> {
            Err(Fault::new("no", &[0]).clone())
        }
        fn check_answer(&self, _: &Value) -> Result<(), String> {
            Ok(())
        }
        fn inputs(&self) -> Option<&dyn Inputs> {
            Some(self)
        }
        fn picture(&self, _: &[Value]) -> Option<String> {
            None
        }
        fn svg(&self, _: &[Value]) -> Option<String> {
            None
        }
    }

    let _: fn(&'static [&'static dyn Builtin]) -> std::process::ExitCode = ricochet_judge::run;
    assert_snapshot!(Value::from(Whole.inputs().unwrap().varied(&mut Rng::new(9), 1000)));
}
