//! One table of values, which every driver must pass to a function and bring back unchanged.

use crate::rig::{Dir, Run};

/// A type of rj, the values of that type, and its spelling in Java, C++, Rust and C#.
const TABLE: [(&str, &str, [&str; 4]); 10] = [
    ("int[]", "[0, -1, 2147483647, -2147483648]", ["int[]", "vector<int>", "Vec<i32>", "int[]"]),
    (
        "long[]",
        "[9007199254740992, 9007199254740993, 9223372036854775807, -9223372036854775808]",
        ["long[]", "vector<long long>", "Vec<i64>", "long[]"],
    ),
    (
        "bigint[]",
        "[7, 123456789012345678901234567890, -170141183460469231731687303715884105728]",
        ["java.math.BigInteger[]", "vector<__int128>", "Vec<i128>", "System.Numerics.BigInteger[]"],
    ),
    (
        "double[]",
        "[0.1, 4.0, -2.5e-7, 1e23, 1.7976931348623157e308, 5e-324, 0.30000000000000004]",
        ["double[]", "vector<double>", "Vec<f64>", "double[]"],
    ),
    ("bool[]", "[true, false]", ["boolean[]", "vector<bool>", "Vec<bool>", "bool[]"]),
    ("char[]", r#"["a", "\"", "\n"]"#, ["char[]", "vector<char>", "Vec<char>", "char[]"]),
    (
        "string[]",
        r#"["", " ", "한 \"\\\n\r\t\u0000\u0001\u007f😀\u2028", "],[", "null", "12345678901234567891", "\\u0041"]"#,
        ["String[]", "vector<string>", "Vec<String>", "string[]"],
    ),
    ("int?[]", "[1, null, 2]", ["Integer[]", "vector<optional<int>>", "Vec<Option<i32>>", "int?[]"]),
    (
        "int[][]",
        "[[], [1], [], [2, 3, 4]]",
        ["List<List<Integer>>", "vector<vector<int>>", "Vec<Vec<i32>>", "IList<IList<int>>"],
    ),
    (
        "string[][][]",
        r#"[[[]], [], [["a"], []]]"#,
        ["String[][][]", "vector<vector<vector<string>>>", "Vec<Vec<Vec<String>>>", "string[][][]"],
    ),
];

/// Judges the source that `identity` writes for each row: on the values, on no values, and on a wrong answer.
fn passes_the_table(extension: &str, identity: impl Fn([&str; 4]) -> String) {
    let dir = Dir::new();
    for (at, (kind, values, spellings)) in TABLE.into_iter().enumerate() {
        let cases = [(values, values), ("[]", "[]"), (values, "[]")];
        let cases = cases.map(|(given, expected)| format!(r#"{{"a": {given}, "expected": {expected}}}"#));
        dir.file(&format!("{at}/judge.toml"), format!("param = [{{name = 'a', type = '{kind}'}}]"))
            .file(&format!("{at}/cases/all.json"), format!("[{}]", cases.join(",")))
            .file(&format!("{at}/s.{extension}"), identity(spellings));
    }
    let run = dir.json("judge").exits(1);
    for (solver, (kind, ..)) in run.solvers().zip(TABLE) {
        let verdicts: Vec<_> = solver["cases"].as_array().unwrap().iter().map(|case| &case["verdict"]).collect();
        assert_eq!(verdicts, ["AC", "AC", "WA"], "{kind}: {solver:#}");
    }
    assert_eq!(run.solvers().count(), TABLE.len());
}

#[test]
fn python() {
    needs!("python3");
    passes_the_table("py", |_| "def solution(a): return a".into());
}

#[test]
fn javascript() {
    needs!("node");
    passes_the_table("js", |_| "function solution(a) { return a; }".into());
}

#[test]
fn java() {
    needs!("javac");
    passes_the_table("java", |[kind, ..]| {
        format!("import java.util.*;\nclass Solution {{ {kind} solution({kind} a) {{ return a; }} }}")
    });
}

#[test]
fn cpp() {
    needs!("c++");
    let head = "#include <optional>\n#include <string>\n#include <vector>\nusing namespace std;\n";
    passes_the_table("cpp", |[_, kind, ..]| format!("{head}{kind} solution({kind} a) {{ return a; }}"));
}

#[test]
fn csharp() {
    needs!("dotnet");
    passes_the_table("cs", |[.., kind]| {
        format!("public class Solution {{ public {kind} solution({kind} a) {{ return a; }} }}")
    });
}

#[test]
fn rust() {
    needs!("rustc");
    passes_the_table("rs", |[_, _, kind, _]| format!("fn solution(a: {kind}) -> {kind} {{ a }}"));
}

fn one_case(case: &str) -> Dir {
    let dir = Dir::new();
    dir.file("cases/1.json", case);
    dir
}

#[test]
fn an_integer_of_any_size_is_exact_or_refused() {
    needs!("python3", "node", "javac", "c++", "rustc");
    let huge = "9".repeat(5000);
    let dir = one_case(&format!(r#"{{"n": {huge}, "expected": {huge}}}"#));
    dir.file("ac.py", "solution = lambda n: n")
        .file("wa.py", "solution = lambda n: n - 1")
        .file("ac.js", "const solution = n => n;")
        .file("wa.js", "const solution = n => n - 1n;")
        .file("ac.java", "class S { Object solution(java.math.BigInteger n) { return n; } }")
        .file("re.java", "class S { long solution(long n) { return n; } }")
        .file("re.cpp", "long long solution(long long n) { return n; }")
        .file("re.rs", "fn solution(n: u64) -> u64 { n }");
    assert_eq!(dir.json("judge").judged_as_named(8).out.matches("does not fit the parameters").count(), 3);

    let dir = one_case(r#"{"n": 25, "expected": 15511210043330985984000000}"#);
    dir.file("ac.py", "from math import factorial as f\nsolution = f")
        .file("wa.py", "import math\nsolution = lambda n: math.factorial(n) + 1");
    dir.json("judge").judged_as_named(2).says("got 15511210043330985984000001");
    dir.file("input", "26").rj("add more --input input").exits(1).says("do not agree");
    dir.rj("add more --input input --solver ac.py").exits(0);
    assert_eq!(dir.read("cases/more.out"), "403291461126605635584000000\n");
}

#[test]
fn a_whole_double_from_the_reference_gets_the_tolerance() {
    needs!("python3", "node", "c++");
    let dir = Dir::new();
    let config = "param = [{name = 'x', type = 'int', range = [4, 4]}]\ncompare.tolerance = 1e-6\n";
    dir.file("judge.toml", config)
        .file("sure.cpp", "double solution(int x) { return x; }")
        .file("sure.js", "const solution = x => x;")
        .file("whole.py", "solution = lambda x: x")
        .file("near.py", "solution = lambda x: x + 1e-15");
    for (reference, code) in [("sure.cpp", 0), ("sure.js", 0), ("whole.py", 1)] {
        dir.rj(&format!("stress near.py --reference {reference} --runs 2")).exits(code);
    }
    dir.file("judge.toml", format!("{config}function.returns = 'int'"))
        .rj("stress near.py --reference sure.js --runs 2")
        .exits(1);
    dir.file("judge.toml", format!("{config}function.returns = 'double'"))
        .rj("stress near.py --reference whole.py --runs 2")
        .exits(0);
}

#[test]
fn a_type_that_cannot_be_passed_is_named_and_is_no_verdict() {
    needs!("javac", "c++", "rustc");
    let dir = one_case(r#"{"a": [1], "expected": 1}"#);
    dir.file(
        "skip-in.cpp",
        "#include <vector>\nstruct Point { int x; };\nint solution(std::vector<Point> a) { return a[0].x; }",
    )
    .file("skip-out.cpp", "#include <vector>\nstruct Cell {};\nCell solution(std::vector<int> a) { return {}; }")
    .file("skip.rs", "struct Tile;\nfn solution(_: Vec<i32>) -> Tile { Tile }")
    .file("skip.java", "class S { int solution(java.util.Map<Integer, Integer> a) { return 1; } }")
    .file("ce.cpp", "struct Point {};\nint solution(Point a) { return b; }");
    let run = dir.json("judge").judged_as_named(5);
    for (solver, kind) in
        [("skip-in.cpp", "`Point`"), ("skip-out.cpp", "`Cell`"), ("skip.rs", "Tile"), ("skip.java", "java.util.Map<")]
    {
        let message = run.solver(solver)["message"].as_str().unwrap();
        assert!(message.contains(kind) && !message.contains("rj_"), "{message}");
    }
}

#[test]
fn large_values_cost_the_solver_neither_time_nor_much_memory() {
    needs!("node", "javac", "python3", "c++");
    let judged = |case: String, sources: &[(&str, &str)], flags: &str| -> Run {
        let dir = one_case(&case);
        sources.iter().for_each(|(name, source)| _ = dir.file(name, source));
        dir.json(&format!("judge {flags}")).judged_as_named(sources.len())
    };
    let numbers = format!("{:?}", (1_000_000_000..1_001_000_000).collect::<Vec<u32>>());
    let echoes = [
        ("ac.js", "const solution = a => a;"),
        ("ac.py", "solution = lambda a: a"),
        ("ac.cpp", "#include <vector>\nauto solution(std::vector<int> a) { return a; }"),
    ];
    // Decoding and encoding take each of these several times the limit.
    judged(format!(r#"{{"a": {numbers}, "expected": {numbers}}}"#), &echoes, "--memory-limit 128MiB --time-limit 60ms");
    let grid = format!("{:?}", vec![vec![1000; 1500]; 1500]);
    let length = [("ac.java", "class Solution { int solution(int[][] a) { return a.length; } }")];
    judged(format!(r#"{{"a": {grid}, "expected": 1500}}"#), &length, "--memory-limit 128MiB --time-limit 200ms");
}

#[test]
fn typescript() {
    needs!("node", "esbuild");
    passes_the_table("ts", |_| "function solution<T>(a: T[]): T[] { return a; }".into());
}

/// The table's types, in its order.
const GO: [&str; 10] = [
    "[]int",
    "[]int64",
    "[]*big.Int",
    "[]float64",
    "[]bool",
    "[]byte",
    "[]string",
    "[]*int",
    "[][]int",
    "[][][]string",
];
const KOTLIN: [&str; 10] = [
    "IntArray",
    "LongArray",
    "Array<java.math.BigInteger>",
    "DoubleArray",
    "BooleanArray",
    "CharArray",
    "Array<String>",
    "Array<Int?>",
    "List<List<Int>>",
    "Array<Array<Array<String>>>",
];
/// C has no null integer, and its strings end at a NUL.
const C: [&str; 10] = ["int", "long long", "__int128", "double", "bool", "char", "char*", "", "int*", ""];

fn row_of(spellings: [&str; 4]) -> usize {
    TABLE.iter().position(|row| row.2 == spellings).unwrap()
}

#[test]
fn go() {
    needs!("go");
    passes_the_table("go", |row| format!("func solution(a {0}) {0} {{ return a }}", GO[row_of(row)]));
}

/// One class with a method for each row takes one build, where the compiler is slow or some rows do not apply.
fn passes_as_methods(
    file: &str,
    spellings: [&str; 10],
    class: impl Fn(&str) -> String,
    method: impl Fn(usize, &str) -> String,
) {
    let rows = || TABLE.iter().zip(spellings).enumerate().filter(|(_, (_, spelling))| !spelling.is_empty());
    let (mut calls, mut args, mut expected) = ("\"Echo\"".to_owned(), "[]".to_owned(), "null".to_owned());
    for (at, ((_, values, _), _)) in rows() {
        let values = if file.ends_with(".c") { values.replace("\\u0000", "") } else { values.to_string() };
        calls += &format!(", \"m{at}\", \"m{at}\"");
        args += &format!(", [{values}], [[]]");
        expected += &format!(", {values}, []");
    }
    let case = |expected: &str| format!(r#"{{"calls": [{calls}], "args": [{args}], "expected": [{expected}]}}"#);
    let dir = one_case(&format!("[{}, {}]", case(&expected), case(&expected.replace("993", "992"))));
    dir.file(file, class(&rows().map(|(at, (_, spelling))| method(at, spelling)).collect::<String>()));
    assert_eq!(dir.json("judge").says("call 4, m1(").cases("verdict"), "AC WA");
}

#[test]
fn kotlin() {
    needs!("kotlinc", "javac");
    passes_as_methods(
        "s.kt",
        KOTLIN,
        |methods| format!("class Echo {{\n{methods}}}"),
        |at, kind| format!("fun m{at}(a: {kind}) = a\n"),
    );
}

#[test]
fn c() {
    needs!("cc");
    let class = |methods: &str| format!("typedef int Echo;\nEcho* echoCreate() {{ return 0; }}\n{methods}");
    passes_as_methods("s.c", C, class, |at, kind| match kind {
        "int*" => format!(
            "int** echoM{at}(Echo* obj, int** a, int aSize, int* aColSize, int* retSize, int** retColSize) \
             {{ *retSize = aSize; *retColSize = aColSize; return a; }}\n"
        ),
        _ => format!(
            "{kind}* echoM{at}(Echo* obj, {kind}* a, int aSize, int* retSize) {{ *retSize = aSize; return a; }}\n"
        ),
    });
}
