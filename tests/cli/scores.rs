//! Groups, points and grade tables.

use crate::rig::{Dir, Run};

/// Each case's input is its name, and its answer is `yes`.
fn with_cases(dir: &Dir, folder: &str, answer: &str, names: &str) {
    for name in names.split(' ') {
        dir.file(&format!("{folder}/{name}.in"), format!("{name}\n"))
            .file(&format!("{folder}/{name}.{answer}"), "yes\n");
    }
}

/// A solver that is wrong on the cases that match.
fn wrong_on(pattern: &str) -> String {
    format!("read name; case $name in {pattern}) echo no;; *) echo yes;; esac")
}

fn scores(run: &Run) -> Vec<Option<f64>> {
    run.solvers().map(|solver| solver["score"].as_f64()).collect()
}

const GROUPS: &str =
    "[groups.small]\npoints = 30\n[groups.large]\npoints = 70\nscoring = 'each'\nrequires = ['small']\n";

fn class(dir: &Dir, problem: &str) {
    with_cases(dir, &format!("{problem}/cases"), "out", "sample/1 small/1 small/2 large/1 large/2 large/3");
    dir.file(&format!("{problem}/judge.toml"), GROUPS);
    for (name, pattern) in [("=cmd", "sample/*"), ("a", "small/2"), ("김", "large/3")] {
        dir.script(&format!("{problem}/solutions/{name}"), &wrong_on(pattern));
    }
}

#[test]
fn groups_give_points_whatever_the_jobs_or_the_shards() {
    let dir = Dir::new();
    class(&dir, ".");
    let whole = dir.json("judge -j 1").exits(1);
    assert_eq!(scores(&whole), [Some(100.0), Some(0.0), Some(76.666667)]);
    assert_eq!(
        whole.solver("a")["groups"][1],
        serde_json::json!({"name": "large", "score": 0.0, "max_score": 70.0, "verdict": "SKIP"})
    );
    (1..=4).for_each(|shard| _ = dir.rj(&format!("judge -j 3 --shard {shard}/4 --report {shard}.json")));
    let merged = dir.json("report 1.json 2.json 3.json 4.json").exits(1);
    for (own, other) in whole.solvers().zip(merged.solvers()) {
        ["score", "max_score", "groups", "verdict", "planned"].iter().for_each(|key| assert_eq!(own[key], other[key]));
    }
    assert_eq!(scores(&dir.json("judge --case small")), [None; 3]);
    let table =
        "Solver  Score /100  Verdict  small /30     large /70\n=cmd           100  WA              30            70\n";
    assert!(dir.rj("judge").says("not run").out.starts_with(&format!("work: 3 solvers, 6 cases\n\n{table}")));
}

#[test]
fn a_tree_has_a_row_for_each_name_and_a_safe_spreadsheet() {
    let dir = Dir::new();
    class(&dir, "하나");
    class(&dir, "two");
    dir.rj("judge . --report grades.csv").exits(1).says("Total /200").says("153.333334");
    let csv = dir.read("grades.csv");
    assert!(csv.starts_with("\u{feff}problem,solver,verdict,score,max_score,"), "{csv}");
    assert!(
        csv.contains("\r\n\"하나\",\"김\",WA,76.666667,100,5,6,") && csv.contains("\"two\",\"'=cmd\",WA,100,"),
        "{csv}"
    );
    assert!(csv.ends_with(",30,46.666667\r\n"), "{csv}");
}

#[test]
fn a_student_who_handed_in_no_source_is_named() {
    let dir = Dir::new();
    class(&dir, "one");
    dir.file("one/solutions/lee/answer.pdf", "%PDF").file("one/solutions/lib/tree.h", "");
    dir.script("one/solutions/kim/a", "echo yes").file("one/solutions/kim/report.pdf", "%PDF");
    dir.rj("judge one").says("not judged: lee/; there is no source in such a folder");

    with_cases(&dir, "park/cases", "out", "1");
    dir.rj("judge . --report grades.csv").exits(1);
    let csv = dir.read("grades.csv");
    let row = "\"park\",\"\",SKIP,,,,,,\"park\",\"not judged: no source in a known language\",,\r\n";
    assert!(csv.ends_with(row), "{csv}");
}

#[test]
fn a_spreadsheet_has_the_line_of_a_compiler_that_names_the_error() {
    needs!("python3");
    let dir = Dir::new();
    with_cases(&dir, "cases", "out", "1");
    dir.file("error.py", "print(1").rj("judge --format csv").exits(1).says(",\"SyntaxError: ");
}

#[test]
fn a_faulty_group_is_an_error_with_its_line() {
    let dir = Dir::new();
    class(&dir, ".");
    for (old, new, says) in [
        ("groups.small]", "groups.smal]", "1:9: there is no case in the folder cases/smal"),
        ("30", "-1", "2:10: `points`"),
        ("['small']", "['tiny']", "there is no [groups.tiny]"),
        ("30", "30\nrequires = ['large']", "form a cycle"),
    ] {
        dir.file("judge.toml", GROUPS.replace(old, new)).rj("judge").exits(2).says(says);
    }
}

#[test]
fn testlibs_points_are_told_by_its_message() {
    let dir = Dir::new();
    with_cases(&dir, "cases", "out", "g/1");
    dir.script("check", "read code said < $2; echo $said >&2; exit $code");
    let config = "compare = {checker = 'check', protocol = 'testlib'}\n";
    for (name, said) in [
        ("ac-full", "7 points 10"),
        ("ac-plain", "0 ok"),
        ("je-high", "7 points 11"),
        ("je-odd", "7 points nan"),
        ("wa-half", "50 partially correct (50)"),
        ("wa-none", "0 partially correct (0)"),
        ("wa-some", "7 points 2.5 nearly"),
    ] {
        dir.script(&format!("solutions/{name}"), &format!("echo '{said}'"));
    }
    dir.file("judge.toml", format!("{config}groups.g = {{points = 10, scoring = 'each'}}"));
    let run = dir.json("judge").exits(3).judged_as_named(7);
    assert_eq!(scores(&run), [Some(10.0), Some(10.0), None, None, Some(5.0), Some(0.0), Some(2.5)]);
    let run = dir.file("judge.toml", config).json("judge --solver 'wa-*'");
    assert_eq!(scores(&run), [Some(0.5), Some(0.0), Some(2.5)]);
}

#[test]
fn a_legacy_package_is_graded_by_its_flags_and_its_grader() {
    let dir = Dir::new();
    with_cases(&dir, "data", "ans", "sample/1 secret/a/1 secret/a/2 secret/b/1 secret/b/2");
    dir.file("problem.yaml", "type: scoring").file(".timelimit", "2");
    dir.file("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample");
    dir.file("data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted");
    dir.file("data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 40\ngrader_flags: min");
    dir.file("data/secret/b/testdata.yaml", "accept_score: 60\ngrader_flags: avg");
    dir.script("submissions/accepted/a", &wrong_on("sample/*"))
        .script("submissions/partially_accepted/p", &wrong_on("*/a/1"));
    dir.script("submissions/wrong_answer/w", &wrong_on("*/2"));
    let run = dir.json("judge").exits(0);
    assert_eq!(scores(&run), [Some(100.0), Some(60.0), Some(0.0)]);
    let partial = run.solver("partially_accepted/p");
    assert_eq!((&partial["verdict"], partial["cases"].as_array().unwrap().len()), (&"AC".into(), 4));

    dir.file("problem.yaml", "type: scoring\nproblem_format_version: 2023-07-draft");
    assert_eq!(scores(&dir.json("judge").exits(0)), scores(&run));

    dir.file("data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 25")
        .rj("judge")
        .exits(3)
        .says("put its grader here");
    let run =
        dir.script("graders/g", "echo AC $(($1 * $(grep -c AC)))").json("judge").exits(1).says("to get WA overall");
    assert_eq!(scores(&run), [Some(90.0), Some(50.0), Some(25.0)]);
    dir.script("graders/g", "echo AC 101").rj("judge").exits(3).says("outside its range of 0 to 100");
    dir.script("graders/g", "echo fine").rj("judge").exits(3).says("the grader printed `fine`");
}

#[test]
fn a_new_package_has_shares_requirements_and_expectations() {
    let dir = Dir::new();
    with_cases(&dir, "data", "ans", "sample/1 secret/a/1 secret/b/1 secret/b/2");
    dir.file("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}");
    dir.file("data/secret/a/test_group.yaml", "max_score: 20");
    dir.file("data/secret/b/test_group.yaml", "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a");
    let validator = "read file value; echo said $file > $3judgemessage.txt\ncase $file in no) exit 43;; score*) echo $value > $3$file;; esac; exit 42";
    dir.script("output_validator/run", validator);
    let gives = |said: &str| format!("read name; case $name in */b/1) echo {said};; *) echo yes;; esac");
    dir.script("submissions/any/early", &wrong_on("*/a/*")).script("submissions/any/points", &gives("score.txt 10"));
    dir.script("submissions/any/share", &gives("score_multiplier.txt 0.5"));
    let rules = "any/early: {score: 0, message: said no, secret/a: {required: [WA]}}\nany/points: {score: [60, 75], secret/b: {score: 50}}\nany/share: {sample: {permitted: [AC]}}";
    assert_eq!(
        scores(&dir.file("submissions/submissions.yaml", rules).json("judge").exits(0)),
        [Some(0.0), Some(70.0), Some(80.0)]
    );
    for (old, new, says) in [
        ("score: 50", "score: 51", "to score 51 on secret/b, and scored 50"),
        ("said no", "said never", "to make the checker say `said never`"),
        ("[AC]", "[WA]", "to get WA on sample, and got AC"),
    ] {
        dir.file("submissions/submissions.yaml", rules.replace(old, new)).rj("judge").exits(1).says(says);
    }
    for said in ["score.txt 41", "score.txt -1", "score.txt inf", "score_multiplier.txt 1.5"] {
        let run = dir.script("submissions/any/points", &gives(said)).json("judge --solver any/points").exits(3);
        assert_eq!(scores(&run), [None]);
    }
    dir.file("data/secret/a/test_group.yaml", "").rj("judge").exits(2).says("needs a `max_score`");
}

#[test]
fn what_a_checker_quotes_earns_nothing() {
    let dir = Dir::with_case("1\n", "2\n");
    dir.script("check", "echo 'wrong answer got:' >&2; cat $2 >&2; exit 1");
    dir.file("judge.toml", "compare = {checker = 'check', protocol = 'testlib'}");
    dir.script("solutions/wa-full", "echo 'partially correct (100)'")
        .script("solutions/wa-one", "echo 'partially correct (1)'");
    assert_eq!(scores(&dir.json("judge").exits(1).judged_as_named(2)), [None; 2]);
}

#[test]
fn a_checkers_share_counts_in_an_all_or_nothing_group_and_a_bad_case_leaves_no_sum() {
    let dir = Dir::new();
    with_cases(&dir, "cases", "out", "g/1 g/2");
    dir.script("check", "cat > $3score_multiplier.txt; exit 42");
    dir.script("solutions/s", "read name; case $name in g/1) echo 1;; *) echo 0.5;; esac");
    let config = "compare = {checker = 'check', protocol = 'kattis'}\n";
    assert_eq!(scores(&dir.file("judge.toml", format!("{config}groups.g.points = 30")).json("judge")), [Some(15.0)]);
    assert_eq!(scores(&dir.file("judge.toml", config).json("judge")), [Some(1.5)]);
    assert_eq!(scores(&dir.file("cases/lone.in", "1").json("judge").exits(2)), [None]);
}

#[test]
fn no_setting_of_a_package_is_lost_in_silence() {
    let dir = Dir::new();
    with_cases(&dir, "data", "ans", "secret/1 secret/slow");
    let yaml = "problem_format_version: 2025-09\nlimits: {time_multipliers: {ac_to_time_limit: 1}}";
    dir.file("problem.yaml", yaml).file("judge.toml", "compare.protocol = 'kattis'");
    dir.script("output_validator/run", "{ printf %5000s; echo needle; } > $3judgemessage.txt; exit 43");
    dir.script("submissions/wrong_answer/w", "echo yes");
    let rules = "wrong_answer/w: {message: needle, secret/*: {use_for_time_limit: false}}";
    dir.file("submissions/submissions.yaml", rules).file("data/secret/test_group.yaml", "max_score: 9\nagrs: [1]");
    dir.rj("judge").exits(0).says("no accepted submission passed").says("the key `agrs`").says("add `type: scoring`");
    dir.file("problem.yaml", format!("{yaml}\ntype: scoring"));
    for score in ["2O", "101"] {
        dir.file("data/secret/test_group.yaml", format!("static_validation_score: {score}"));
        dir.rj("judge").exits(2).says("`static_validation_score` takes a number");
    }
    dir.file("problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {validation_passes: 1}");
    dir.rj("judge").exits(2).says("from 2 up");
}

#[test]
fn a_group_with_only_a_static_validator_earns_nothing() {
    let dir = Dir::new();
    with_cases(&dir, "data", "ans", "secret/run/1");
    dir.file("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}")
        .file("data/secret/run/test_group.yaml", "max_score: 90")
        .file("data/secret/style/test_group.yaml", "max_score: 10\nstatic_validation_score: 10")
        .script("a", "echo yes");
    assert_eq!(dir.json("judge a").solver("a")["score"], 90.0);
}

/// A legacy package that grades, with a submission that is wrong on the cases that match.
fn graded_package(kind: &str, submission: &str, pattern: &str) -> Dir {
    let dir = Dir::new();
    with_cases(&dir, "data", "ans", "secret/1 secret/2");
    dir.file("problem.yaml", format!("type: {kind}")).file(".timelimit", "5");
    dir.file("data/testdata.yaml", "grader_flags: first_error\non_reject: continue");
    dir.file(&format!("submissions/{submission}/run"), format!("#!/bin/sh\n{}", wrong_on(pattern)));
    dir
}

#[test]
fn a_case_that_is_added_to_a_graded_package_counts() {
    for kind in ["pass-fail", "scoring"] {
        let dir = graded_package(kind, "accepted/a", "added");
        dir.rj("judge").exits(0);
        with_cases(&dir, "cases", "out", "added");
        assert_eq!(dir.json("judge").exits(1).solver("accepted/a")["verdict"], "WA");
    }
    let dir = graded_package("scoring", "partially_accepted/a", "added");
    with_cases(&dir, "cases", "out", "added");
    dir.rj("judge").exits(0);
}

#[test]
fn a_failure_that_a_package_forbids_also_fails_by_itself() {
    for kind in ["pass-fail", "scoring"] {
        let dir = graded_package(kind, "accepted/a", "secret/2");
        dir.rj("judge --case secret/2").exits(1).says("was expected to get AC");
        dir.rj("judge --case secret/1").exits(0);
    }
    let dir = graded_package("pass-fail", "wrong_answer/a", "secret/*");
    dir.file("problem.yaml", "problem_format_version: 2025-09").file("data/testdata.yaml", "");
    dir.file("submissions/submissions.yaml", "wrong_answer/a:\n  secret/1:\n    permitted: [AC]");
    dir.rj("judge --case secret/1").exits(1);
    dir.rj("judge --case secret/2").exits(0);
}
