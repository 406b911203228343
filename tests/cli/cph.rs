//! Folders of cph, the extension for VS Code.

use serde_json::json;

use crate::rig::Dir;

/// The file that cph keeps for a source, made on another machine.
fn prob(dir: &Dir, source: &str, place: &str, tests: &[(&str, &str)]) {
    let tests: Vec<_> =
        tests.iter().map(|(input, output)| json!({"id": 1, "input": input, "output": output})).collect();
    let path = format!("c:\\Users\\me\\{place}\\{source}");
    let stored = json!({"name": "A", "timeLimit": 1500, "memoryLimit": 128, "tests": tests, "srcPath": path});
    dir.file(&format!(".cph/.{source}_{place}.prob"), stored.to_string());
}

#[test]
fn each_source_gets_its_own_cases_and_limits() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("ac_a.py", "print(2 * int(input()))").file("ac.py", "print(input())").file("wa.py", "print(4)");
    prob(&dir, "ac_a.py", "0a", &[("2\r\n", "4\r\n"), ("3", "6 ")]);
    prob(&dir, "ac.py", "0b", &[("2", "2"), ("7", "")]);
    prob(&dir, "wa.py", "0c", &[("2", "4"), ("3", "6")]);
    prob(&dir, "gone.py", "0d", &[("2", "5")]);
    dir.file("scratch.py", "print()");
    let run = dir.json("judge").exits(1).says("cph/2").says("no expected output").says("scratch.py");
    let verdicts = ["ac_a.py", "ac.py", "wa.py"].map(|name| run.solver(name)["verdict"].clone());
    assert_eq!((verdicts, run.solvers().count()), (["AC", "AC", "WA"].map(Into::into), 3));
    assert_eq!(dir.json("judge ac_a.py").exits(0).cases("name"), "cph/1 cph/2");
    dir.rj("show cph/2").exits(2).says("as in ac_a/cph/2");
    dir.rj("show wa/cph/2").exits(0).says("expected: 6");
    dir.file("ac.py", "a = b'x' * (200 << 20)").rj("judge ac.py").exits(1).says("MLE").says("128 MiB");
}

#[test]
fn a_statement_beside_one_source_is_not_for_the_others() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("ac-twice.py", "print(2 * int(input()))").file("ac-same.py", "print(input())");
    prob(&dir, "ac-twice.py", "0a", &[("2", "4")]);
    prob(&dir, "ac-same.py", "0b", &[("2", "2")]);
    dir.file("ac-twice.txt", "Input\nThe only line has n.\nOutput\nTwice n.\nSample Input\n5\nSample Output\n10\n");
    assert_eq!(dir.json("judge").judged_as_named(2).solver("ac-twice.py")["planned"], 2);
}

#[test]
fn of_two_files_for_a_source_the_one_from_this_folder_counts() {
    needs!("python3");
    for other in ["a", "z"] {
        let dir = Dir::new();
        dir.file("a.py", "print(1)");
        prob(&dir, "a.py", "work", &[("", "1")]);
        prob(&dir, "a.py", other, &[("", "2")]);
        dir.rj("judge").exits(0);
    }
}

#[test]
fn what_cannot_be_judged_is_never_a_pass() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("a.py", "print()");
    prob(&dir, "a.py", "0a", &[("1", "")]);
    dir.rj("judge").exits(2);
    dir.file(".cph/.a.py_0a.prob", "{\"tests\": [")
        .rj("judge")
        .exits(2)
        .says(".a.py_0a.prob")
        .says("not a file of cph");
    let tests = json!([{"input": "1", "output": "2"}]);
    dir.file(".cph/.a.py_0a.prob", json!({"interactive": true, "tests": tests}).to_string());
    dir.rj("judge").exits(2).says("interactive");
    dir.file(".cph/.a.py_0a.prob", json!({"customCheckerPath": "c.py", "tests": tests}).to_string());
    assert_eq!(dir.json("judge").solver("a.py")["verdict"], "SKIP");
}

#[test]
fn without_the_statement_a_near_answer_gets_no_verdict() {
    needs!("python3");
    let dir = Dir::new();
    let tests = json!([{"input": "", "output": "Yes 0.5"}]);
    dir.file(".cph/.a.py_0a.prob", json!({"url": "https://example.com/1/A", "tests": tests}).to_string());
    for (printed, verdict) in [("YES 0.5", "SKIP"), ("Yes 0.5000001", "SKIP"), ("0.5 Yes", "WA"), ("No 0.5", "WA")] {
        let run = dir.file("a.py", format!("print('{printed}')")).json("judge");
        assert_eq!(run.solver("a.py")["verdict"], verdict);
        assert_eq!(run.out.contains("whether other answers are allowed"), verdict == "WA");
    }
    dir.file("a.py", "print('YES 0.5')").rj("judge --compare tokens").exits(1);
    dir.file("a.py", "print('No 0.5')").file(
        "a.md",
        "Decide.\n\n## Input\n\nThe only line is empty.\n\n## Output\n\nIf there are several answers, print any of them.\n",
    );
    assert_eq!(dir.json("judge").solver("a.py")["verdict"], "SKIP");
}

#[test]
fn a_folder_with_nothing_to_judge_says_what_lies_there() {
    for (file, seen, step) in [
        (".cph/.gone.cpp_0a.prob", ".cph, which names no source", "old name"),
        ("tests.rar", "tests.rar, which rj cannot open", "unpack it"),
        ("task.pdf", "task.pdf, which rj cannot read", "statement.txt"),
        ("a.cpp", "a.cpp, with no cases", "rj add NAME"),
        ("todo.txt", "only todo.txt", "rj init"),
    ] {
        Dir::new().file(file, "").rj("judge").exits(2).says(seen).says(step);
    }
}
