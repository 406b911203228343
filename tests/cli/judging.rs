//! The core: registered solvers, filters, expectations, configuration and exit codes.

use crate::rig::{Dir, REPO, Run, example};

#[test]
fn the_repository_passes_with_rust_alone_and_shows_its_skips() {
    let dir = Dir::new().env("PATH", "/nowhere");
    let run = dir.json(&format!("judge '{REPO}'")).exits(0);
    for solver in run.solvers() {
        // A registered solver's name has no extension, and any other needs a toolchain.
        let is_registered = !solver["name"].as_str().unwrap().contains('.');
        assert_eq!(solver["verdict"], if is_registered { "AC" } else { "SKIP" }, "{}", solver["name"]);
    }
    assert!(run.solver("bitboard")["cases"].as_array().unwrap().len() >= 50);
    dir.rj(&format!("judge '{REPO}' --strict")).exits(2).says("install Node.js");
    dir.rj(&format!("judge '{REPO}/solutions/turn-deque.py'")).exits(2).says("install Python 3");
}

#[test]
fn a_registered_solver_that_runs_away_fails_only_that_case() {
    let mut dir = Dir::new();
    dir.program = example("unruly");
    let deeds = [
        "fine", "panic", "loop", "recurse", "eat", "exit", "chat", "print", "chat", "leak", "leak", "leak", "leak",
        "overflow", "fine",
    ];
    let cases = deeds.map(|deed| serde_json::json!({"deed": deed, "expected": 1}));
    dir.file("judge.toml", "builtin = 'unruly'").file("cases/all.json", serde_json::to_string(&cases).unwrap());
    let run = dir.json("judge -j 1 --time-limit 1s --memory-limit 128MiB").exits(1).says("as asked");
    let right = ["MLE", "RE"].map(|overflow| format!("AC RE TLE AC MLE RE AC WA AC AC AC AC AC {overflow} AC"));
    assert!(right.contains(&run.cases("verdict")), "{}", run.cases("verdict"));
    assert_eq!(run.solver("obedient")["cases"][7]["stderr"], "said by the wrong one\n");
}

#[test]
fn a_judge_of_ones_own_judges_and_stresses() {
    let mut dir = Dir::new();
    dir.program = example("own-problem");
    dir.rj("init --builtin count-pairs").exits(0);
    assert_eq!(dir.json("judge").exits(0).solvers().count(), 2);
    assert_eq!(dir.json("stress tally --runs 500").exits(0).json["runs"], 500);
}

#[test]
fn the_examples_pass_as_a_tree() {
    needs!("python3", "c++", "node");
    assert_eq!(Dir::new().json(&format!("judge '{REPO}/examples' --strict")).exits(0).solvers().count(), 16);
}

#[test]
fn an_edited_registered_solver_is_never_judged_by_its_old_code() {
    let dir = Dir::ricochet();
    for file in std::fs::read_dir(format!("{REPO}/solutions")).unwrap().flatten().filter(|file| file.path().is_file()) {
        dir.file(&format!("solutions/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    assert_eq!(dir.json("judge solutions/naive_shift.rs").exits(0).solver("naive-shift")["verdict"], "AC");
    dir.file("solutions/deque.rs", "pub fn solution(_: &[String]) -> i32 { 0 }");
    dir.rj("judge").exits(2).says("solutions/deque.rs").says("cargo run");
}

#[test]
fn a_failure_shows_its_input_a_diff_and_a_command_that_repeats_it() {
    let dir = Dir::with_case("a longer one\n", "a\nb\n");
    dir.file("cases/it's 2.in", "question\n")
        .file("cases/it's 2.out", "a\nb\n")
        .script("solutions/틀린 풀이", "echo a; echo c");
    let run = dir
        .rj("judge --compare tokens")
        .exits(1)
        .says("question")
        .says("line 2: expected `b`, got `c`")
        .says("- b\n    + c");
    run.says("gets WA on 1 other case too");
    let all = dir.rj("judge -v --compare tokens").says("'it'\\''s 2'");
    for line in all.out.lines().filter_map(|line| line.strip_prefix("  rerun: rj ")) {
        assert!(line.contains("--compare tokens"));
        assert_eq!(dir.json(line).exits(1).cases("verdict"), "WA");
    }
}

#[test]
fn the_table_is_aligned_for_korean_names_and_coloured_on_request() {
    let dir = Dir::with_case("", "");
    dir.script("solutions/풀이", "").script("solutions/abcdefgh", "");
    let run = dir.rj("judge").exits(0).says("풀이      AC").says("abcdefgh  AC");
    assert!(!run.out.contains('\x1b'));
    dir.rj("judge --color always").says("\x1b[32mAC");
}

#[test]
fn filters_take_a_name_or_group_first_and_then_a_glob() {
    let dir = Dir::new();
    for name in ["a/1", "a/10", "a/2", "ab/1", "[x]", "x", "\u{1112}\u{1161}\u{11ab}"] {
        dir.file(&format!("cases/{name}.in"), "").file(&format!("cases/{name}.out"), "");
    }
    dir.script("solutions/s", "");
    for (filter, names) in [
        ("a", "a/1 a/2 a/10"),
        ("*1", "a/1 ab/1"),
        ("[x]", "[x]"),
        ("한", "한"),
        ("?", "x 한"),
        ("{a,ab}/1", "a/1 ab/1"),
        ("**/x", "x"),
        ("[한x]", "x 한"),
    ] {
        assert_eq!(dir.json(&format!("judge --case '{filter}'")).cases("name"), names);
    }
    dir.json("judge --case nothing").exits(2).says("no case in");
    dir.json("judge --solver t").exits(2).says("no solver in");
    Dir::new().json("judge").exits(2).says("found no statement and no cases");
}

#[test]
fn an_expectation_needs_a_failure_of_a_listed_kind() {
    let dir = Dir::with_case("1", "1");
    dir.file("cases/2.in", "2").file("cases/2.out", "2").script("solutions/one", "echo 1");
    for (expect, flags, code) in
        [("'WA'", "", 0), ("['TLE', 'MLE']", "", 1), ("'WA'", "--case 1", 0), ("'WA'", "--shard 1/2", 0)]
    {
        dir.file("judge.toml", format!("[solvers.one]\nexpect = {expect}")).json(&format!("judge {flags}")).exits(code);
    }
    dir.script("solutions/one", "cat").rj("judge").exits(1).says("was expected to get WA");
}

#[test]
fn fail_fast_stops_and_never_calls_an_unfinished_solver_accepted() {
    let dir = Dir::with_case("", "1");
    dir.script("solutions/a", "echo 2").script("solutions/b", "echo 1");
    assert_eq!(dir.json("judge --fail-fast -j 1").exits(1).solver("b")["verdict"], "SKIP");
}

#[test]
fn a_bad_configuration_names_its_line_and_the_fix() {
    let dir = Dir::ricochet();
    for (config, place, fix) in [
        ("[limits]\ntiem = '1s'", "2:1", "did you mean `time`"),
        ("[limits]\nmemory = 256", "2:10", "such as 256MiB"),
        ("builtin = 'chess'", "1:11", "this rj has: ricochet"),
        ("[compare]\nchecker = 'c.cpp'", "2:11", "protocol"),
        ("builtin = 'ricochet'\n[solvers.dequ]", "2:10", "did you mean `deque`"),
        ("[[param]]\nname = 'a'\ntype = 'int[]'\nlen = 'n'", "1:1", "not a parameter"),
        ("[languages.c]\nrun = '{exee}'", "1:12", "did you mean `exe`"),
        ("[languages.pyton]\ntool = 'pypy3'", "1:12", "did you mean `python`"),
    ] {
        dir.file("judge.toml", config).json("judge").exits(2).says(&format!("judge.toml:{place}:")).says(fix);
    }
    dir.json("judge --time-limit soon").exits(2).says("not a time");
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let dir = Dir::ricochet();
    let mut child = dir.command("judge").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Run::of(child).exits(0).err, "");
}

#[test]
fn crashes_are_the_same_only_if_they_say_the_same() {
    let dir = Dir::with_case("", "1");
    for (name, cause) in [("a", "no file"), ("b", "no memory"), ("c", "no file")] {
        dir.script(&format!("solutions/{name}"), &format!("echo {cause} >&2; exit 1"));
    }
    dir.script("solutions/d", "echo 1; exit 2");
    let run = dir.rj("judge").exits(1).says("no memory").says("c gets the same RE on 1 as a");
    assert_eq!(run.out.matches("after printing the right answer").count(), 1);
}

#[test]
fn the_failure_shown_in_full_has_a_short_input_if_any_does() {
    let dir = Dir::with_case("x".repeat(1000), "1");
    dir.file("cases/2.in", "y").file("cases/2.out", "1").script("solutions/s", "echo 0");
    dir.rj("judge").exits(1).says("WA s on 2\n").says("1 other case too: 1");
}
