//! Stdin-style languages, and the build cache.

use crate::rig::{Dir, Run};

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

/// A language whose "compiler" counts its runs and copies the source.
fn counting() -> Dir {
    let dir = Dir::with_case("", "1");
    dir.file("version", "1").file("builds", "").file("solutions/a.src", "#include \"outer.h\"\necho 1");
    dir.file("solutions/outer.h", "#include \"deep/inner.h\"").file("solutions/deep/inner.h", "");
    let root = dir.path("").display().to_string();
    dir.script(
        "compiler",
        &format!("[ $1 = --version ] && exec cat '{root}/version'\necho >> '{root}/builds'; sleep 0.2; cp $1 built"),
    );
    dir.file("judge.toml", "[languages.src]\nextensions = ['src']\nheaders = true\ntool = './compiler'\nbuild = '{tool} {source} {flags}'\nrun = 'sh {dir}/built'\n");
    dir
}

#[test]
fn a_build_is_reused_until_something_that_it_depends_on_changes() {
    let dir = counting();
    let builds = || {
        dir.rj("judge").exits(0);
        dir.read("builds").len()
    };
    assert_eq!((builds(), builds()), (1, 1));
    for (count, (file, addition)) in (2..).zip([
        ("solutions/a.src", "\n"),
        ("solutions/deep/inner.h", "x"),
        ("version", "2"),
        ("judge.toml", "flags = '-x'"),
    ]) {
        dir.file(file, dir.read(file) + addition);
        assert_eq!(builds(), count, "{file}");
    }
    for entry in dir.path("../cache/builds").read_dir().unwrap() {
        std::fs::remove_file(entry.unwrap().path().join("built")).unwrap();
    }
    assert_eq!(builds(), 6);
}

#[test]
fn a_killed_run_and_runs_at_once_leave_a_good_cache() {
    let dir = counting();
    let mut killed = dir.command("judge").spawn().unwrap();
    crate::rig::eventually("the build begins", || !dir.read("builds").is_empty());
    killed.kill().unwrap();
    killed.wait().unwrap();
    for child in [(); 3].map(|()| dir.command("judge").spawn().unwrap()) {
        Run::of(child).exits(0);
    }
    assert_eq!(dir.path("../cache/builds").read_dir().unwrap().count(), 1);
}

#[test]
fn a_cache_that_cannot_be_written_is_the_judges_error() {
    let dir = counting();
    dir.file("../cache", "a file in the way").json("judge").exits(3).says("RJ_CACHE_DIR");
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    needs!("cc", "python3", "node");
    let dir = Dir::with_case("", "");
    dir.file("solutions/ce [1].c", "\nint main() { return x; }").file("solutions/ce.js", "\n\nlet 1;");
    dir.file("solutions/ce.py", "if True:\n\u{a0}\u{a0}print(1)");
    dir.rj("judge").exits(1).says("solutions/ce [1].c:2:").says("solutions/ce.js:3").says("line 2 has no-break spaces");
}

#[test]
fn a_header_that_a_flag_brings_in_is_part_of_the_key() {
    needs!("cc");
    let dir = Dir::with_case("", "3");
    dir.file("judge.toml", "languages.c.flags = '-include {problem}/forced.h -I inc'")
        .file("forced.h", "#define A 1")
        .file("inc/b.h", "#define B 2");
    dir.c("s", "\n#include <b.h>\nprintf(\"%d\", A + B);").rj("judge").exits(0);
    dir.file("forced.h", "#define A 2").rj("judge").exits(1);
    dir.file("inc/b.h", "#define B 1").rj("judge").exits(0);
}

#[test]
fn a_file_that_the_build_command_names_is_part_of_the_key() {
    let dir = Dir::with_case("", "1");
    dir.file(
        "judge.toml",
        "languages.x = {extensions = ['x'], build = 'cp {problem}/grader built', run = 'sh {dir}/built'}",
    );
    dir.file("solutions/a.x", "").file("grader", "echo 1").rj("judge").exits(0);
    dir.file("grader", "echo 2").rj("judge").exits(1);
}
