//! `--debug`, the line of a crash, and `rj run`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::rig::{Dir, Run};

fn message(run: &Run, solver: &str) -> String {
    run.solver(solver)["cases"][0]["message"].as_str().unwrap_or_default().into()
}

#[test]
fn a_finding_starts_with_the_users_line_even_if_the_answer_is_right() {
    needs!("c++", "cc", "rustc", "javac", "python3");
    let dir = Dir::with_case("2147483647\n", "1\n");
    let table = [
        (
            "over.c",
            "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\nvolatile int m = n + 1; puts(\"1\"); }",
            ":3: signed integer overflow",
        ),
        (
            "heap.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main() { volatile char *a = malloc(4); char *volatile b = (char *)a;\nb[5] = 0; puts(\"1\"); }",
            ":4: heap-buffer-overflow",
        ),
        (
            "index.cpp",
            "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(3); v.reserve(9);\nv[3] = 1; puts(\"1\"); }",
            ":4: attempt to subscript",
        ),
        (
            "over.rs",
            "fn main() { let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\nstd::hint::black_box(n + 1); println!(\"1\"); }",
            ":2: attempt to add with overflow",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] a) {\nassert a.length > 0; System.out.println(1); } }",
            ":2: java.lang.AssertionError",
        ),
    ];
    table.iter().for_each(|(name, source, _)| _ = dir.file(name, source));
    dir.rj("judge").exits(0);
    let run = dir.file("raise.py", "def f():\n    return [][0]\nf()").json("judge --debug").exits(1);
    for (name, _, start) in table.into_iter().chain([("raise.py", "", ":2: IndexError")]) {
        assert_eq!(run.solver(name)["verdict"], "RE");
        assert!(message(&run, name).starts_with(&format!("{name}{start}")), "{}", run.solver(name));
    }
    assert!(!run.out.contains("staging") && !run.out.contains("rj_source"), "{}", run.out);
}

#[test]
fn the_debug_build_causes_no_false_verdict() {
    needs!("cc");
    let dir = Dir::with_case("5\n", "5\n");
    let echo = "int n; scanf(\"%d\", &n); printf(\"%d\\n\", n);";
    dir.c("ac-leak", &format!("char *volatile lost = malloc(9); lost = 0; {echo}"))
        .c("ac-local", &format!("\n#ifdef LOCAL\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n{echo}"))
        .c("ac-offline", &format!("\n#ifndef ONLINE_JUDGE\nfreopen(\"o.txt\", \"w\", stdout);\n#endif\n{echo}"))
        .c("ac-slow", &format!("\n#ifdef LOCAL\nfor (;;);\n#endif\n{echo}"))
        .c("ac-frees", &format!("for (int i = 0; i < 100; i++) {{ char *volatile a = malloc(1 << 20); memset(a, 1, 1 << 20); free(a); }} {echo}"))
        .c("tle-spins", "for (;;);")
        .c("ac-tells", &format!("int unused;\n#ifdef LOCAL\nfputs(\"thinking\", stderr);\n#endif\n{echo}"));
    let flags = "--debug --time-limit 300ms --memory-limit 32MiB";
    dir.json(&format!("judge {flags}")).judged_as_named(7).says("judged without its checks");
    dir.rj(&format!("judge --solver ac-tells.c {flags}")).exits(0).says("unused variable").says("thinking");
    dir.file("judge.toml", "languages.c.debug_flags = '--no-such-flag'");
    dir.rj("judge --solver ac-leak.c --debug").exits(2).says("not with its `debug_flags`");
}

#[test]
fn a_crash_gets_its_line_unasked_and_stress_finds_an_overflow_alone() {
    needs!("cc");
    let dir = Dir::with_case("3\n", "9\n");
    dir.file("null.c", "int main() { int *volatile p = 0;\nreturn *p; }");
    let run = dir.json("judge null.c").exits(1);
    assert!(
        message(&run, "null.c").starts_with("null.c:2: ") && message(&run, "null.c").contains("SIGSEGV"),
        "{}",
        run.out
    );

    dir.file("judge.toml", "input = {layout = 'n', constraints = '1 <= n <= 10^5'}");
    dir.file("square.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", n * n); }");
    dir.rj("stress square.c --seed 1 --runs 100").exits(0);
    let run = dir.json("stress square.c --debug --seed 1").exits(1).says("square.c:3: signed integer overflow");
    assert_eq!(run.json["failure"]["input"], "46341\n");
}

#[test]
fn run_passes_the_streams_through_and_then_tells_how_it_went() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("a.py", "import sys\nn = int(input())\nprint('dbg', file=sys.stderr)\nprint(10 // n)")
        .file("five.txt", "5")
        .file("zero", "0\n");
    let run = dir.rj("run a.py --input five.txt").exits(0);
    assert!(
        run.out == "2\n" && run.err.starts_with("dbg\nOK: a.py, ") && run.err.contains("MiB"),
        "{}{}",
        run.out,
        run.err
    );
    dir.rj("run a.py --input zero").exits(1).says("File \"a.py\", line 4").says("RE: a.py");
    dir.file("spin.py", "while True: pass").rj("run spin.py --time-limit 100ms").exits(1).says("TLE");
    dir.file("broken.py", "def (").rj("run broken.py").exits(1).says("CE");
    dir.rj("run absent.py").exits(2).says("absent.py");

    dir.file("f.py", "def solution(a, k):\n    print('seen')\n    return [x * k for x in a]")
        .file("args", "[1, 2]\n3\n");
    let run = dir.rj("run f.py --input args").exits(0).says("seen");
    assert_eq!(run.out, "[3,6]\n");

    dir.file("cases/x/1.in", "2\n").file("cases/x/2.in", "1\n").file("cases/x/2.out", "0\n");
    assert_eq!(["x/1", "x/2"].map(|case| dir.rj(&format!("run a.py --case {case}")).exits(0).out), ["5\n", "10\n"]);
    dir.rj("run a.py --case x").exits(2).says("matches 2 cases");
}

#[test]
fn run_shows_output_before_the_input_has_ended() {
    let dir = Dir::new();
    dir.script("echo", "while read line; do echo \"got $line\"; done");
    let mut child = dir.command("run echo --time-limit 20s").stdin(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output, mut line) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()), String::new());
    input.write_all(b"one\n").unwrap();
    output.read_line(&mut line).unwrap();
    drop(input);
    assert_eq!(line, "got one\n");
    Run::of(child).exits(0);
}

#[test]
fn a_keyboard_has_no_wall_limit() {
    needs!("python3");
    let mut dir = Dir::new();
    dir.script("slow", "read line; echo \"got $line\"").file(
        "type.py",
        "import os, subprocess, sys, time\nours, theirs = os.openpty()\n\
         child = subprocess.Popen([sys.argv[1], 'run', 'slow', '--time-limit', '50ms'], stdin=theirs)\n\
         time.sleep(2)\nos.write(ours, b'late\\n')\nsys.exit(child.wait(30))",
    );
    dir.program = "python3".into();
    dir.rj(&format!("type.py '{}'", crate::rig::RJ)).exits(0).says("got late");
}
