//! Function-style solutions, as people write them.

use crate::rig::Dir;

/// `solution(nums)` must return their sum. Two cases show up any state that is kept.
fn sums() -> Dir {
    let dir = Dir::new().env("LANG", "C").env("LC_ALL", "C");
    dir.file("cases/sum.json", r#"[{"nums": [1, 2], "expected": 3}, {"nums": [4], "expected": 4}]"#);
    dir
}

#[test]
fn every_type_makes_the_round_trip_in_every_language() {
    needs!("python3", "node", "javac", "c++", "rustc");
    let args =
        r#""i": -7, "l": 9007199254740992, "d": 0.1, "b": true, "s": "한 \"\\\n\u0001😀", "v": [], "g": [["a"], []]"#;
    let languages = [
        ("py", "def solution(i, l, d, b, s, v, g): return VALUE", ["i", "l + 1", "[d]", "(b,)", "s", "g + v"]),
        (
            "js",
            "function solution(i, l, d, b, s, v, g) { return VALUE; }",
            ["i", "BigInt(l) + 1n", "[d]", "[b]", "s", "g.concat(v)"],
        ),
        (
            "java",
            "class Solution { Object solution(int i, long l, double d, boolean b, String s, int[] v, String[][] g) { return VALUE; } }",
            ["i", "l + 1", "new double[] {d}", "new boolean[] {b}", "s", "g"],
        ),
        (
            "cpp",
            "#include <string>\n#include <vector>\nusing namespace std;\nauto solution(int i, long long l, double d, bool b, const string &s, vector<int> &v, vector<vector<string>> g) { return VALUE; }",
            ["i", "l + 1", "vector<double>{d}", "vector<bool>{b}", "s", "g"],
        ),
        (
            "rs",
            "fn solution(i: i32, l: i64, d: f64, b: bool, s: &str, v: &[i64], g: Vec<Vec<String>>) -> VALUE }",
            [
                "i32 { i",
                "i64 { l + 1",
                "Vec<f64> { vec![d]",
                "Vec<bool> { vec![b]",
                "String { s.into()",
                "Vec<Vec<String>> { g",
            ],
        ),
    ];
    let dir = Dir::new();
    for (at, expected) in
        ["-7", "9007199254740993", "[0.1]", "[true]", r#""한 \"\\\n\u0001😀""#, r#"[["a"], []]"#].iter().enumerate()
    {
        dir.file(&format!("{at}/cases/1.json"), format!(r#"{{{args}, "expected": {expected}}}"#));
        for (extension, source, values) in &languages {
            dir.file(&format!("{at}/ac.{extension}"), source.replace("VALUE", values[at]));
        }
    }
    dir.json("judge").judged_as_named(30);
}

#[test]
fn python_habits() {
    needs!("python3");
    let dir = sums();
    dir.file("ac-lambda.py", "solution = lambda nums: sum(nums) / 1\nprint(solution([9]))")
        .file("ac-twice.py", "import sys\nsys.setrecursionlimit(10**6)\ndef solution(a): return 0\ndef solution(a): return sum(a)\nif __name__ == '__main__': input()")
        .file("ac-state.py", "\u{feff}seen = []\r\ndef solution(a):\r\n    seen.extend(a)\r\n    return sum(seen)")
        .file("ac-cp949.py", b"# \xc7\xd1\xb1\xdb\xb7\xce \xbe\xb4 \xc1\xd6\xbc\xae\xc0\xd4\xb4\xcf\xb4\xd9\ndef solution(a): return sum(a) * len('\xc7\xd1')")
        .file("ac-declared.py", b"# coding: cp949\ndef solution(a): return sum(a) * len('\xc7\xd1')")
        .file("ac-program.py", "import json  # def solution(\nprint(sum(json.loads(input())))")
        .file("wa-prints.py", "def solution(a):\n    print('looking at', a)\n    return 3")
        .file("wa-misnamed.py", "def solve(a): return sum(a)")
        .file("re-raises [１].py", "def solution(a):\n    return a[9]")
        .file("re-exits.py", "def solution(a): exit(0)")
        .file("tle-loads.py", "import time\nprint('loading')\nwhile time.process_time() < 20: pass\ndef solution(a): return sum(a)");
    let run = dir
        .json("judge --time-limit 300ms")
        .judged_as_named(11)
        .says("looking at [4]")
        .says("no function named `solution`");
    run.says(r#"re-raises [１].py\", line 2"#).says("exited without returning").says("loading");
}

#[test]
fn javascript_habits() {
    needs!("node");
    let dir = sums();
    dir.file("ac-redeclared.js", "function solution() { return 0; }\n".repeat(5) + "function solution(a) { return a.reduce((x, y) => x + y); }")
        .file("ac-names.js", "const fs = require('fs'), path = 1, board = 2; let process = 0;\nconst solution = a => { for (x of a) process += x; console.log(a); return BigInt(process); }; // end")
        .file("ac-regex.js", "const marks = /[`~]/g;\nexports.solution = a => +`${a.reduce((x, y) => x + y)}`;")
        .file("wa-set.js", "const solution = a => new Set(a);")
        .file("re-throws.js", "function solution(a) {\n  return a.x.y;\n}");
    dir.json("judge").judged_as_named(5).says(r#"got {\"Set\":[1,2]}"#).says("re-throws.js:2");
}

#[test]
fn java_habits() {
    needs!("javac");
    let dir = sums();
    let body = "{ for (int x : a) total += x; return total; }";
    dir.file("ac-1.java", format!("class Solution {{ static int total; public int solution(int[] a) {body} }}"))
        .file("ac-2.java", format!("package 연습.풀이;\npublic class 합계 {{ static class Solution {{ long total; long solution(int a[]) {body} }} public static void main(String[] x) {{ System.exit(3); }} }}"))
        .file("ac-3.java", format!("import java.util.*;\npublic class Other {{ class Inner {{ int total; private int solution(List<Integer> a) {body} }} }}"))
        .file("ac-4.java", format!("class Brute {{ public int solution(int[] a) {{ return 0; }} }} public class Two {{ int total; int solution(int[] a) {body} }}"))
        .file("re-throws.java", "class Solution {\n int solution(int[] a) { return a[9]; } }");
    dir.json("judge").judged_as_named(5).says("re-throws.java:2");
}

#[test]
fn cpp_and_rust_habits() {
    needs!("c++", "rustc");
    let dir = sums();
    let macros =
        "#include <vector>\n#define X first\n#define int long long\n#define next 1\nusing vi = std::vector<int>;\n";
    dir.file("ac-globals.cc", "#include <vector>\nusing namespace std;\nint visit, mmap, read, write, total;\nint solution(vector<int> a) { for (int x : a) total += x; return total; }")
        .file("ac-macros.cpp", format!("{macros}int solution(vi a) {{ int s = 0; for (int x : a) s += x; return s; }}\nsigned main() {{ return 3; }}"))
        .file("ac-overload.cpp", "#include <vector>\nfloat solution(std::vector<int> &a, unsigned at) { return at < a.size() ? a[at] + solution(a, at + 1) : 0; }\nfloat solution(std::vector<int> a) { return solution(a, 0); }")
        .file("re-misfit.cpp", "int time;\nint solution(int a) { return a; }")
        .file("ac.rs", "#![allow(unused)]\npub fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }\nfn main() { panic!() }")
        .file("ac-2024.rs", "fn solution(a: Vec<i64>) -> i64 { if let [x] = a[..] && x > 0 { x } else { a.iter().sum() } }")
        .file("re-panics.rs", "\nfn solution(a: &Vec<usize>) -> usize { a[9] }");
    dir.json("judge").judged_as_named(7).says("re-panics.rs:2").says("does not fit the parameters");
}

#[test]
fn a_runtimes_start_is_neither_timed_nor_limited() {
    needs!("python3");
    let dir = sums();
    // This interpreter burns 3 s of CPU time before the driver starts, three times the limit.
    let slow =
        "import runpy, sys, time\nwhile time.process_time() < 3: pass\ndel sys.argv[0]\nrunpy.run_path(sys.argv[0])";
    dir.file("slow.py", slow)
        .file("solutions/ac.py", "solution = sum")
        .file("judge.toml", "[languages.python]\nrun = '{tool} {problem}/slow.py {source}'");
    let run = dir.json("judge --time-limit 1s").judged_as_named(1);
    assert!(run.solver("ac.py")["cases"][0]["time_ns"].as_u64().unwrap() < 1_000_000_000, "{}", run.out);
}

#[test]
fn arguments_in_pairs_follow_the_declared_types() {
    needs!("python3");
    let dir = Dir::with_case("3\n[1, 2]\n", "\"3.0 [1, 2]\"");
    dir.file("judge.toml", "param = [{name = 'x', type = 'double'}, {name = 'a', type = 'int[]'}]");
    dir.file("ac.py", "def solution(x, a): return f'{x} {a}'").json("judge").exits(0);
    dir.file("cases/1.in", "3\n[1, 3000000000]").rj("judge").exits(2).says("1.in:2:5: `a` takes int");
}

#[test]
fn keys_bind_by_name_for_each_solver_alone() {
    needs!("python3", "node", "javac", "c++", "rustc");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"b": 2, "a": 5, "expected": 3}"#)
        .file("ac-tight.py", "def solution(a:int,b:int): return a - b")
        .file("ac-swapped.py", "def solution(b, a): return a - b")
        .file("ac-other-names.py", "def solution(x, y): return y - x")
        .file("wa.py", "def solution(b, a): return b - a")
        .file("ac.js", "const solution = (a, b) => a - b;")
        .file("ac.java", "class S { int solution(int a, int b) { return a - b; } }")
        .file("ac.cpp", "int solution(int a, int b) { return a - b; }")
        .file("ac.rs", "fn solution(a:i32, b:i32) -> i32 { a - b }");
    dir.json("judge").judged_as_named(8);
    // A `.in` file has no names, so its values go in the order written.
    dir.file("cases/2.in", "5\n2").file("cases/2.out", "3");
    assert_eq!(dir.json("judge ac-tight.py").cases("verdict"), "AC AC");
}

#[test]
fn the_function_may_have_another_name() {
    needs!("python3", "node", "javac", "c++", "rustc");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"n": 2, "expected": 4}"#)
        .file("judge.toml", "function.name = 'twice'")
        .file("ac.py", "def twice(n): return 2 * n")
        .file("ac.js", "var twice = n => 2 * n;")
        .file("ac.java", "class S { int twice(int n) { return 2 * n; } }")
        .file("ac.cpp", "int twice(int n) { return 2 * n; }")
        .file("ac.rs", "fn twice(n: i32) -> i32 { 2 * n }");
    dir.json("judge").judged_as_named(5);
    dir.file("judge.toml", "function.name = 'a b'").rj("judge").exits(2).says("judge.toml:1:17");
    dir.file("judge.toml", "function.returns = 'string'").rj("judge").exits(2).says("4 is not of type string");
}

#[test]
fn only_a_program_may_leave_the_quotes_off_a_string() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"n": 12, "expected": "12"}"#).file("wa.py", "def solution(n): return n");
    dir.file("ac-bare.py", "print(input(), end=' ')").file("ac-quoted.py", "print('\"%s\"' % input())");
    dir.json("judge").judged_as_named(3);
}

#[test]
fn a_name_that_cpp20_took_still_compiles_unless_the_standard_is_chosen() {
    needs!("c++");
    let dir = sums();
    let source = "#include <string>\n#include <vector>\n#if __cplusplus > 201703L\n#include <numbers>\n#endif\n\
        using namespace std;\nvector<int> numbers;\n\
        int solution(vector<int> a) { numbers = a; int sum = 0; for (int x : numbers) sum += x; return sum; }";
    dir.file("ac.cpp", source).json("judge").judged_as_named(1);
    dir.file("judge.toml", "languages.cpp.flags = '-std=c++20'")
        .rj("judge")
        .exits(1)
        .says("CE")
        .says("1 solver, 2 cases");
}

#[test]
fn a_function_that_cannot_be_called_is_skipped_or_explained() {
    needs!("cc");
    let (dir, function) = (sums(), "int solution(int a[], int length) { return 3; }\n");
    dir.file("judge.toml", "[languages.plain]\nextensions = ['c']\nbuild = 'cc {source} -o {exe}'");
    dir.file("skip.c", function).file("wa.c", format!("#include <stdio.h>\n{function}int main() {{ puts(\"0\"); }}"));
    dir.file("ce.c", "int main() { return solution(; }");
    dir.json("judge").judged_as_named(3).says("got 0; functions cannot be called");
}
