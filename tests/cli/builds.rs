//! Stdin-style languages.

use crate::rig::Dir;

#[test]
fn every_language_reads_stdin() {
    needs!("cc", "c++", "rustc", "python3", "pypy3", "node", "javac", "go");
    let dir = Dir::with_case("21\n", "42\n");
    let java = "public class Main { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    dir.c("ac", "int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n);")
        .file("solutions/풀이 1/ac-정사각형.cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }")
        .file("solutions/ac.rs", "fn main() { let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); println!(\"{}\", 2 * n); }")
        .file("solutions/ac.py", "print(2 * int(input()))")
        .file("solutions/ac-pypy.py", "import __pypy__\nprint(2 * int(input()))")
        .file("solutions/ac.js", "console.log(2 * require('fs').readFileSync('/dev/stdin') + ' '.repeat(1e6) + '\\n'.repeat(1e6)); process.exit();")
        .file("solutions/ac-any-name.java", java)
        .file("solutions/ac.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }")
        .file("solutions/ac.shell", "read n; echo $((2 * n))")
        .script("solutions/ac-executable", "read n; echo $((2 * n))")
        .file("judge.toml", "[solvers.'ac-pypy.py']\nlanguage = 'pypy'\n[languages.shell]\nextensions = ['shell']\nrun = 'sh {source}'");
    dir.json("judge").exits(0).judged_as_named(10);
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    needs!("cc", "python3", "node");
    let dir = Dir::with_case("", "");
    dir.file("solutions/ce [1].c", "\nint main() { return x; }").file("solutions/ce.js", "\n\nlet 1;");
    dir.file("solutions/ce.py", "if True:\n\u{a0}\u{a0}print(1)");
    dir.rj("judge").exits(1).says("solutions/ce [1].c:2:").says("solutions/ce.js:3").says("line 2 has no-break spaces");
}
