//! What a contest needs: settings for all its problems, named files, lenient comparing, and editors' folders.

use crate::rig::Dir;

#[test]
fn inner_settings_win_and_paths_start_at_their_file() {
    needs!("cc");
    let dir = Dir::new();
    dir.file(
        "../config/ricochet-judge/rj.toml",
        "limits.time = '50ms'\ncompare.ignore_case = true\nlanguages.c.flags = '-I lib'",
    )
    .file("../config/ricochet-judge/lib/word.h", "#define WORD \"yes\"")
    .file("rj.toml", "limits.time = '70ms'")
    .file("a/1.in", "")
    .file("a/1.out", "YES\n")
    .file("a/right.c", "#include <stdio.h>\n#include <word.h>\nint main() { puts(WORD); }")
    .file("a/spins.c", "#include <unistd.h>\nint main() { alarm(30); for (;;); }");
    let run = dir.json("judge").says("limit of 70");
    assert_eq!((&run.solver("right.c")["verdict"], &run.json["problems"][0]["path"]), (&"AC".into(), &"a".into()));
    dir.rj("doctor").says("ricochet-judge/rj.toml\n").says("work/rj.toml\n");
    dir.file("a/judge.toml", "limits.time = '90ms'\ncompare.ignore_case = false")
        .rj("judge")
        .says("limit of 90")
        .says("--ignore-case");
    dir.rj("judge --time-limit 60ms").says("limit of 60");
    dir.file("rj.toml", "\nreference = 'x'").rj("judge").exits(2).says("rj.toml:2").says("not a key of rj.toml");
    dir.file("rj.toml", "[languages.zig]").rj("judge").exits(2).says("rj.toml:1").says("needs `extensions`");
}

#[test]
fn a_new_problem_starts_from_the_template() {
    let dir = Dir::new();
    dir.file("rj.toml", "template = 'lib/main.cpp'")
        .rj("init a")
        .exits(2)
        .says("rj.toml:1")
        .says("no file `lib/main.cpp`");
    dir.file("lib/main.cpp", "// mine\n").rj("init a").exits(0);
    assert_eq!(dir.read("a/main.cpp"), "// mine\n");
    dir.file("b/main.cpp", "// work").rj("init b").exits(2);
    assert_eq!(dir.read("b/main.cpp"), "// work");
}

#[test]
fn init_knows_every_language() {
    needs!("cc", "go", "javac", "node", "pypy3", "esbuild", "kotlinc", "dotnet");
    let dir = Dir::new();
    for flags in [
        "c",
        "go",
        "java",
        "javascript",
        "pypy",
        "java --function",
        "javascript --function",
        "c --function",
        "go --function",
        "typescript",
        "typescript --function",
        "kotlin",
        "csharp",
        "csharp --function",
    ] {
        let name = flags.replace(' ', "");
        dir.rj(&format!("init {name} --language {flags}")).exits(0);
        dir.rj(&format!("judge --strict {name}")).exits(0);
    }
    dir.rj("init x --language python2 --function").exits(2).says("cannot be called in python2");
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    needs!("cc", "python3", "javac", "node");
    let dir = Dir::with_case("21\n", "42\n");
    let double = "int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n);";
    dir.c("ac", &format!("freopen(\"herd.in\", \"r\", stdin); freopen(\"herd.out\", \"w\", stdout); {double}"));
    dir.rj("judge").exits(1).says("it opens `herd.in`").says("set `input_file`");

    dir.file("judge.toml", "input_file = 'herd.in'\noutput_file = 'herd.out'")
        .c("wa", double)
        .file("solutions/ac.py", "print('noise')\nopen('herd.out', 'w').write(str(2 * int(open('herd.in').read())))")
        .file("solutions/ac.js", "const fs = require('fs'); fs.writeFileSync('herd.out', `${2 * fs.readFileSync('herd.in', 'utf8')}`)")
        .file(
            "solutions/ac.java",
            "import java.io.*; class M { public static void main(String[] a) throws Exception { try (PrintWriter out = new PrintWriter(\"herd.out\")) {
                out.println(2 * new java.util.Scanner(new File(\"herd.in\")).nextInt()); } } }",
        );
    dir.json("judge").judged_as_named(5).says("reads `herd.in` and writes `herd.out`");
    assert_eq!(dir.rj("run solutions/ac.c --case 1").exits(0).out, "42\n");
    dir.file("judge.toml", "input_file = '../x'").rj("judge").exits(2).says("judge.toml:1").says("without a folder");
}

#[test]
fn a_named_output_is_a_real_file_and_only_that() {
    let dir = Dir::with_case("", "1\n2\n");
    let answer = dir.path("cases/1.out");
    dir.file("judge.toml", "output_file = 'o.txt'\n[limits]\noutput = '64KiB'")
        .script("solutions/ac-anew", "echo draft > o.txt; echo 1 > o.txt; echo 2 >> o.txt")
        .script("solutions/ac-renamed", "printf '1\\n2\\n' > draft; mv draft o.txt")
        .script("solutions/wa-anew", "echo 1 > o.txt; echo 2 > o.txt")
        .script("solutions/wa-printed", "echo 1; echo 2")
        .script("solutions/wa-link", &format!("ln -s '{}' o.txt", answer.display()))
        .script("solutions/wa-pipe", "mkfifo o.txt")
        .script("solutions/ole", "yes | head -c 1000000 > o.txt");
    dir.json("judge").judged_as_named(7);

    // Functions are not affected.
    Dir::ricochet().file("judge.toml", "builtin = 'ricochet'\noutput_file = 'o.txt'").rj("judge").exits(0);
}

#[test]
fn each_hint_names_a_setting_that_accepts() {
    let table = [
        ("YES\n", "Yes", "--ignore-case"),
        ("1 2\n3 4\n10\n", "10\n3 4\n1 2", "--any-order"),
        ("1 2\n3 4\n", "4 3\n1 2", "--any-order=2"),
        ("0.5\n", "0.50000001", "--tolerance 1e-6"),
    ];
    for (expected, printed, flag) in table {
        let dir = Dir::with_case("", expected);
        dir.script("solutions/a", &format!("echo '{printed}'"))
            .rj("judge")
            .exits(1)
            .says(&format!("`{flag}` would accept it"));
        dir.rj(&format!("judge {flag}")).exits(0);
    }
    let dir = Dir::with_case("", "5\n");
    dir.script("solutions/a", "echo 4.9999999999")
        .rj("judge --tolerance 1e-6")
        .exits(1)
        .says("expected integer must be met exactly");
    let dir = Dir::with_case("", "1\n1\n2\n");
    dir.script("solutions/a", "echo 2; echo 2; echo 1").rj("judge --any-order").exits(1).says("with both sorted");

    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"n": 1, "expected": [[1, 2], ["a", 3]]}"#)
        .script("solutions/a", r#"echo '[[3, "A"], [1, 2.0]]'"#);
    dir.rj("judge --ignore-case --any-order").exits(1).says("`--any-order=2` would accept it");
    dir.file("judge.toml", "compare = {any_order = 2, ignore_case = true}").rj("judge").exits(0);
}

#[test]
fn a_contest_in_one_folder_is_several_problems() {
    needs!("python3");
    for [input, output] in [["_1.in", "_1.ans"], ["_input0.txt", "_output0.txt"]] {
        let dir = Dir::new();
        for (name, answer) in [("A", "1"), ("B", "2")] {
            dir.file(&format!("{name}.py"), format!("print({answer})"))
                .file(&format!("{name}{input}"), "0")
                .file(&format!("{name}{output}"), answer);
        }
        let run = dir.file("C.py", "").json("judge").exits(0).says("no case is named like C_1.in");
        assert_eq!(
            run.json["problems"].as_array().unwrap().iter().map(|problem| &problem["name"]).collect::<Vec<_>>(),
            ["A", "B"]
        );
        assert_eq!(dir.json("judge B.py").exits(0).solvers().count(), 1);
        dir.file("B_slow.py", "print(2)").rj("stress B.py B_slow.py --runs 3").exits(0);
    }
}

#[test]
fn other_names_are_read_and_leftovers_are_not() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("tests/01/SUM.INP", "1").file("tests/01/SUM.OUT", "1").file("input.txt", "5").file("output.txt", "stale");
    dir.file("a.py", "import os\nif os.path.exists('input.txt'): exit()\nprint(input())");
    assert_eq!(dir.json("judge").exits(0).cases("name"), "01/SUM");

    let dir = Dir::new();
    std::fs::File::create(dir.path("README.md")).unwrap().set_len(1 << 30).unwrap();
    dir.file("a.py", "").rj("judge").exits(2).says("MiB");

    let dir = Dir::new();
    dir.file("problem.yaml", "").file("data/sample/1.in", "").file("data/sample/1.ans", "1");
    dir.script("input_validators/validator.h", "exit 1")
        .file("submissions/accepted/a.py", "print(1)")
        .rj("judge")
        .exits(0);
}

#[test]
fn the_smallest_failure_is_shown_and_a_tree_names_the_surprise() {
    let dir = Dir::new();
    for (name, input) in [("1", "a longer input"), ("2", "tiny"), ("3", "middling")] {
        dir.file(&format!("p/cases/{name}.in"), input).file(&format!("p/cases/{name}.out"), "1");
    }
    dir.script("p/solutions/s", "echo 2").rj("judge p").exits(1).says("WA s on 2\n");
    dir.script("p/solutions/s", "read line; [ \"$line\" != tiny ]").file("p/judge.toml", "solvers.s.expect = 'WA'");
    dir.rj("judge").exits(1).says("\nRE           0/1");
}

#[test]
fn a_precompiled_header_changes_no_verdict() {
    needs!("g++");
    let dir = Dir::with_case("", "1\n").with_own_cache();
    let main = "int main() { assert(std::puts(\"1\") < 0 || true); }";
    dir.file("ac-plain.cpp", format!("// first\n#include <bits/stdc++.h>\n{main}"))
        .file("wa-macro.cpp", format!("#define NDEBUG\n#include <bits/stdc++.h>\n{main}"))
        .file("re-checks.cpp", "#define _GLIBCXX_ASSERTIONS\n#include <bits/stdc++.h>\nint main() { std::vector<int> v(2); v.pop_back(); v[1] = 0; puts(\"1\"); }");
    dir.file("judge.toml", "solvers.'re-checks.cpp'.expect = 'RE'").json("judge").judged_as_named(3);
    let headers: Vec<_> = walkdir::WalkDir::new(dir.path("../cache"))
        .into_iter()
        .flatten()
        .filter(|file| file.path().ends_with("rj_all.h.gch"))
        .collect();
    assert_eq!(headers.len(), 1);
    std::fs::write(headers[0].path(), "damaged").unwrap();
    dir.file("ac-plain.cpp", format!("#include <bits/stdc++.h>\n{main}")).rj("judge ac-plain.cpp").exits(0);
}

#[test]
fn a_python_case_inherits_nothing_from_the_last() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("cases/all.json", serde_json::json!(vec![serde_json::json!({"n": 1, "expected": false}); 4]).to_string());
    dir.file(
        "ac-module.py",
        "import json\ndef solution(n):\n    seen = hasattr(json, 'x')\n    json.x = 1\n    return seen",
    )
    .file(
        "ac-file.py",
        "import os\ndef solution(n):\n    seen = os.path.exists('x')\n    open('x', 'w').close()\n    return seen",
    )
    .file("re-signal.py", "import os\ndef solution(n): os.kill(os.getpid(), 11)")
    .file("re-exit.py", "def solution(n): exit()")
    .file("mle.py", "def solution(n): return len(b'x' * (90 << 20)) == 0");
    let run = dir.json("judge -j 1 --memory-limit 64MiB").judged_as_named(5).says("SIGSEGV").says("without returning");
    assert!(run.solver("mle.py")["cases"][0]["time_ns"].as_u64() > Some(0));
}

#[test]
fn a_saved_case_stays_with_its_problem() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("A.py", "print(input())").file("A_1.in", "1\n").file("A_1.out", "1\n");
    dir.file("B.py", "input(); print(4)").file("B_slow.py", "print(2 * int(input()))");
    dir.file("B_1.in", "2\n").file("B_1.out", "4\n").file("three", "3\n");
    dir.rj("stress B.py B_slow.py --save --seed 1").exits(1).says("B_stress/wa-");
    dir.rj("add found --last").exits(2).says("as in A_found");
    dir.rj("add A_2 --input three").exits(0).says("with the answer 3");
    dir.rj("run A.py --case 2").exits(0).says("3");
    let run = dir.json("judge").exits(1);
    assert_eq!(["A.py", "B.py", "B_slow.py"].map(|name| run.solver(name)["verdict"].clone()), ["AC", "WA", "AC"]);
}
