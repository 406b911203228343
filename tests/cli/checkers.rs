//! Checkers, interactors and validators, in both protocols.

use crate::rig::Dir;

#[test]
fn a_checker_rules_and_its_own_failure_is_je() {
    let bodies = [
        ("testlib", r#"[ $(( $(cat $2) % $(cat $1) )) = $(cat $3) ] && exit 0; echo "not a multiple" >&2; exit 1"#),
        (
            "kattis",
            r#"[ $(( $(cat) % $(cat $1) )) = $(cat $2) ] && exit 42; echo "not a multiple" > $3judgemessage.txt; exit 43"#,
        ),
    ];
    for (protocol, body) in bodies {
        let dir = Dir::with_case("3", "0");
        dir.file("judge.toml", format!("[compare]\nchecker = 'check'\nprotocol = '{protocol}'")).script("check", body);
        dir.script("solutions/ac", "echo 6").script("solutions/wa", "echo 7").script("solutions/re", "echo 6; exit 1");
        dir.json("judge").exits(1).judged_as_named(3).says("not a multiple");
        assert_eq!(dir.script("check", "kill -SEGV $$").json("judge --solver ac").exits(3).cases("verdict"), "JE");
    }
}

#[test]
fn an_interactive_run_follows_the_precedence_and_never_blocks() {
    for (protocol, accept, reject) in [("testlib", 0, 1), ("kattis", 42, 43)] {
        let dir = Dir::new();
        dir.file("cases/1.in", "21")
            .file("judge.toml", format!("[compare]\ninteractor = 'talk'\nprotocol = '{protocol}'"));
        dir.script("talk", &format!("cat $1; read reply; [ \"$reply\" = 42 ] && exit {accept}; exit {reject}"))
            .script("solutions/ac", "read n; echo $((2 * n))")
            .script("solutions/wa-then-hangs", "read n; echo 5; sleep 20")
            .script("solutions/wa-then-crashes", "echo 5; cat; exit 1")
            .script("solutions/wa-silent", "")
            .script("solutions/re-first", "exit 1")
            .script("solutions/re-after-accept", "echo 42; cat; exit 1")
            .script("solutions/tle-deadlock", "read a; read b");
        let run = dir.json("judge -j 4 --time-limit 200ms").exits(1).judged_as_named(7);
        assert_eq!(run.solver("wa-then-hangs")["cases"][0]["transcript"], "< 21\n> 5\n");
        dir.script("talk", "exit 99").json("judge --solver ac").exits(3);
    }
}

#[test]
fn a_validator_checks_the_case_files() {
    let dir = Dir::with_case("1", "1");
    dir.file("cases/2.in", "-1")
        .file("cases/2.out", "-1")
        .file("judge.toml", "validator = 'valid'")
        .script("solutions/s", "cat");
    dir.script("valid", "read n; [ $n -gt 0 ] || { echo 'n is not positive' >&2; exit 1; }");
    assert_eq!(dir.json("judge").exits(2).says("cases/2.in").says("n is not positive").cases("name"), "1");
}

#[test]
fn an_uncaught_exception_in_a_testlib_checker_is_no_rejection() {
    needs!("python3");
    let dir = Dir::with_case("", "");
    dir.file("judge.toml", "compare = {checker = 'c.py', protocol = 'testlib'}").file("c.py", "print(undefined)");
    dir.script("solutions/je", "").json("judge").exits(3).judged_as_named(1);
}

#[test]
fn an_interactor_can_end_the_input_and_listen_on() {
    let dir = Dir::new();
    dir.file("cases/1.in", "a\nb\nc\n").file("judge.toml", "compare = {interactor = 'talk', protocol = 'testlib'}");
    dir.script("talk", "cat $1; exec >&-; read count; [ \"$count\" -eq 3 ]")
        .script("solutions/ac", "wc -l")
        .script("solutions/re", "cat > /dev/null; exit 1");
    dir.json("judge").judged_as_named(2);
}

#[test]
fn a_solver_that_asks_and_never_listens_is_held_back() {
    let dir = Dir::new();
    dir.file("cases/1.in", "").file("judge.toml", "compare = {interactor = 'talk', protocol = 'testlib'}");
    // Reading everything would take this interactor far past its own limit, which is JE.
    dir.script("talk", "while read query; do sleep 0.02; done; exit 1");
    dir.script("solutions/tle", "yes $(printf %04000d 0) | head -c 100000000");
    dir.json("judge --time-limit 100ms").exits(1).judged_as_named(1);
}

#[test]
fn a_checker_that_panics_in_go_has_not_rejected_the_answer() {
    needs!("go");
    let dir = Dir::with_case("1\n", "1\n");
    dir.file("judge.toml", "[compare]\nchecker = 'check.go'\nprotocol = 'testlib'")
        .file("check.go", "package main\n\nfunc main() { panic(\"no\") }\n")
        .printer("solutions/a", "1\n");
    dir.rj("judge").exits(3).says("the checker crashed");
}
