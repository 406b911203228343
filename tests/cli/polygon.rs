//! Polygon packages.

use crate::rig::Dir;

const CHECKER: &str =
    "import sys\ngot, wanted = (open(path).read().split() for path in sys.argv[2:4])\nsys.exit(int(got != wanted))";

/// `judging` has that element's attributes, and `assets` is added to the checker and the solutions.
fn package(judging: &str, tests: &str, assets: &str, solutions: &[(&str, &str, &str)]) -> Dir {
    let dir = Dir::new();
    let solution = |(name, tag, source): &(&str, &str, &str)| {
        dir.file(&format!("solutions/{name}"), source).file(&format!("solutions/{name}.desc"), "");
        format!(r#"<solution tag="{tag}"><source path="solutions/{name}" type="python.3"/></solution>"#)
    };
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="twice"><names><name language="english" value="Twice &amp; More"/></names>
<judging {judging}><testset name="tests"><time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>{tests}</testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><checker><source path="files/check.py"/></checker>{assets}<solutions>{}</solutions></assets></problem>"#,
        solutions.iter().map(solution).collect::<String>()
    );
    dir.file("problem.xml", xml).file("files/check.py", CHECKER).file("files/gen.py", "import sys\nprint(sys.argv[1])");
    dir.file("tests/01", "1\r\n").file("tests/01.a", "2\r\n");
    dir
}

const TWICE: &str = "print(2 * int(input()))";

#[test]
fn missing_tests_are_made_and_groups_earn_their_points() {
    needs!("python3");
    let tests = r#"<tests><test group="a" points="10"/><test cmd="gen 5" group="b" points="20"/><test cmd="gen 7" group="b" points="20"/></tests>
<groups><group name="a" points-policy="each-test"/><group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>"#;
    let solutions = [
        ("main.py", "main", TWICE),
        ("late.py", "wrong-answer", "print(2 * int(input()) % 14)"),
        ("early.py", "rejected", "n = int(input()); print(2 * n * (n > 1))"),
        ("odd.py", "failed", ""),
    ];
    let dir = package(
        "",
        tests,
        r#"<validators><validator><source path="files/valid.py"/></validator></validators>"#,
        &solutions,
    );
    dir.file(
        "files/valid.py",
        "import sys\nassert sys.argv[1:4] == ['--testset', 'tests', '--group'] and int(input()) < 9",
    );
    let run = dir.json("judge --strict").exits(0).says("Twice & More").says("its tag `failed`");
    assert_eq!(run.solvers().map(|solver| solver["score"].as_f64().unwrap()).collect::<Vec<_>>(), [50.0, 10.0, 0.0]);
    assert!(!dir.path("tests/02").exists());
    dir.file("solutions/late.py", TWICE).rj("judge").exits(1).says("was expected to get WA");
    dir.file("files/gen.py", "print(9)").rj("judge").exits(2).says("refuses this input");
    dir.file("files/gen.py", "exit(1)").rj("judge").exits(3).says("gen exited with code 1 on tests/0");
}

#[test]
fn limits_and_named_files_hold() {
    needs!("python3");
    let named = "open('out.txt', 'w').write(str(2 * int(open('in.txt').read())))";
    let solutions =
        [("ac.py", "main", named), ("wa.py", "accepted", "print(2)"), ("mle.py", "accepted", "a = b'x' * (400 << 20)")];
    let dir = package(r#"input-file="in.txt" output-file="out.txt""#, "<test-count>1</test-count>", "", &solutions);
    assert!(dir.json("judge").exits(1).judged_as_named(3).says("256 MiB").solver("ac.py").get("score").is_none());
    let xml = dir.read("problem.xml");
    dir.file("problem.xml", xml.replace("tests/%02d<", "../%d<")).rj("judge").exits(2).says("leads out of the package");
    dir.file("problem.xml", xml.replace("</names>", "")).rj("judge").exits(2).says("broken XML");
}

#[test]
fn an_interactor_writes_for_the_checker_or_for_a_second_run() {
    needs!("python3");
    let solutions = [("ac.py", "main", TWICE), ("wa.py", "wrong-answer", "print(int(input()) + 1)")];
    let interactor = r#"<interactor><source path="files/talk.py"/></interactor>"#;
    let talk = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    let dir = package("", r#"<tests><test/><test cmd="gen 4"/></tests>"#, interactor, &solutions);
    dir.file("files/talk.py", talk).json("judge").exits(0).judged_as_named(2);
    // The second run reads what the interactor wrote in the first, and the checker reads that run's output.
    let dir = package(r#"run-count="2""#, "<tests><test/></tests>", interactor, &solutions);
    let once = format!("{talk}\nassert open(sys.argv[1]).read().strip() == '1'");
    dir.file("files/talk.py", &once)
        .file("tests/01.a", "4")
        .json("judge")
        .exits(0)
        .judged_as_named(2)
        .says("in pass 2");
    let twice = interactor.replace("</interactor>", "<runs><run>1</run><run>2</run></runs></interactor>");
    let dir = package(r#"run-count="2""#, "<tests><test/></tests>", &twice, &solutions);
    dir.file("files/talk.py", talk).file("tests/01.a", "4").json("judge").exits(0).judged_as_named(2);
    dir.file("files/talk.py", once).rj("judge").exits(3);
}

#[test]
fn resources_are_built_with_the_programs_that_they_are_for() {
    needs!("python3", "c++");
    let solutions = [("ac.cpp", "main", "int twice(int n) { return 2 * n; }"), ("ac.py", "accepted", TWICE)];
    let dir = package("", "<tests><test/></tests>", "", &solutions);
    let resources = r#"<files><resources><file path="files/rules.py"/>
<file path="files/grader.cpp" for-types="cpp.*"><assets><asset name="solution"/></assets></file></resources>"#;
    let xml = dir
        .read("problem.xml")
        .replace("<files>", resources)
        .replace(r#"ac.cpp" type="python.3"#, r#"ac.cpp" type="cpp.g++17"#);
    dir.file("problem.xml", xml)
        .file(
            "files/grader.cpp",
            "#include <iostream>\nint twice(int);\nint main() { int n; std::cin >> n; std::cout << twice(n); }",
        )
        .file("files/rules.py", CHECKER)
        .file("files/check.py", "import rules");
    dir.json("judge").exits(0).judged_as_named(2);
}

#[test]
fn a_generators_arguments_are_kept_whole_and_quitpi_is_refused() {
    needs!("python3");
    let solutions = [("main.py", "main", "print(input())"), ("known.py", "accepted", "print('#.#')")];
    let dir = package("", r#"<tests><test/><test cmd="gen #.#"/></tests>"#, "", &solutions);
    dir.file("tests/01", "#.#").file("tests/01.a", "#.#").rj("judge").exits(0);
    dir.file("files/check.py", "import sys\nprint('points_info=3 of 4', file=sys.stderr)\nsys.exit(7)");
    dir.rj("judge").exits(3).says("`quitpi`");
}

#[test]
fn a_complete_group_earns_the_share_of_its_worst_test() {
    needs!("python3");
    let tests = r#"<tests><test group="a"/><test cmd="gen" from-file="2" group="a"/><test cmd="gen" from-file="3" group="a"/></tests>
<groups><group name="a" points="100" points-policy="complete-group"/></groups>"#;
    let dir = package("", tests, "", &[("main.py", "main", TWICE)]);
    dir.file("files/gen.py", "for name in '23': open(name, 'w').write(name)");
    assert_eq!(dir.json("judge").exits(0).solver("main.py")["score"], 100.0);
    dir.file("files/check.py", "import sys\nprint('partially correct (10)', file=sys.stderr)\nsys.exit(10)");
    assert_eq!(dir.json("judge").exits(1).solver("main.py")["score"], 10.0);
}
