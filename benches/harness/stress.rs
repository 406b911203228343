//! How many small cases `rj stress` tries in a second, the reference's share included.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::programs::bare_loop;
use crate::stopwatch::{REPO, put, race, report, rj};

const SOLVERS: [(&str, &str); 4] = [
    ("s.py", "def solution(a): return sum(a)"),
    ("s.js", "function solution(a) { return a.reduce((x, y) => x + y, 0); }"),
    ("s.java", "class Solution { int solution(int[] a) { int s = 0; for (int x : a) s += x; return s; } }"),
    ("s.cpp", "#include <vector>\nint solution(std::vector<int> a) { int s = 0; for (int x : a) s += x; return s; }"),
];

const SUM: &str = r#"#include <stdio.h>
int main(void) { int x, sum = 0; while (scanf("%d", &x) == 1) sum += x; printf("%d\n", sum); }"#;
const STARTS: usize = 4000;

const LIST: &str = "[input]\nlayout = \"n\\na[n]\"\nconstraints = \"1 <= n <= 99\\n1 <= a <= 999\"";

/// The loop starts `bare/sum` so many times, and two starts count as one input.
fn beside_a_bare_loop(dir: &Path, name: &str, solvers: &str, starts: usize) {
    (0..starts).for_each(|at| put(dir, &format!("bare/{at}.in"), "3\n1 2 3\n"));
    let stress = |length: &str| report(rj(dir, &format!("stress {solvers} -j 2 --size 8 {length}")));
    stress("--runs 1");
    for _ in 0..3 {
        let start = Instant::now();
        bare_loop(&dir.join("bare/sum"), &dir.join("bare"), 2);
        let bare = (starts / 2) as f64 / start.elapsed().as_secs_f64();
        let run = stress("--for 3s");
        let own = run["runs"].as_f64().unwrap() / run["elapsed_ns"].as_f64().unwrap() * 1e9;
        println!("  {name} {own:5.0} inputs a second, {:.2}× a bare loop's {bare:.0}", own / bare);
    }
}

/// Two C programs on described inputs, beside a loop that only starts one twice for each input.
fn programs() {
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "judge.toml", LIST);
    for name in ["a.c", "b.c"] {
        put(dir.path(), name, SUM);
    }
    fs::create_dir(dir.path().join("bare")).unwrap();
    assert!(Command::new("cc").args(["-O2", "a.c", "-o", "bare/sum"]).current_dir(&dir).status().unwrap().success());
    beside_a_bare_loop(dir.path(), "two C programs", "a.c b.c", STARTS);
}

const PYTHON_SUM: &str = "input()\nprint(sum(map(int, input().split())))";
const PYTHON_STARTS: usize = 200;

/// Two Python programs, which are forked, beside a loop that starts the interpreter twice for each input. The target is 8×.
fn python_programs() {
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "judge.toml", LIST);
    for name in ["a.py", "b.py"] {
        put(dir.path(), name, PYTHON_SUM);
    }
    // A version manager's wrapper would slow the loop unfairly, so this names the interpreter itself.
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output().unwrap();
    put(dir.path(), "bare/sum", format!("#!{}{PYTHON_SUM}", String::from_utf8(found.stdout).unwrap()));
    fs::set_permissions(dir.path().join("bare/sum"), fs::Permissions::from_mode(0o755)).unwrap();
    beside_a_bare_loop(dir.path(), "two Python programs", "a.py b.py", PYTHON_STARTS);
}

const PRINTING_LOOP: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) { puts("1000000"); for (int at = 0; at < 1000000; at++) printf("%d ", 1 + rand() % 1000000000); }"#;

/// A million numbers, beside a C loop that prints as many. The target is 5×.
fn largest_input() {
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "judge.toml", LIST.replace("<= 999", "<= 10^9").replace("<= 99", "<= 10^6"));
    put(dir.path(), "loop.c", PRINTING_LOOP);
    assert!(Command::new("cc").args(["-O2", "loop.c", "-o", "loop"]).current_dir(&dir).status().unwrap().success());
    let generate = rj(dir.path(), "generate --plain --size 1000000 --seed 1");
    let costs = race(&mut [(Command::new(dir.path().join("loop")), 0), (generate, 0)], 9);
    let [bare, own] = [0, 1].map(|at| costs[at].milliseconds);
    println!("  a million numbers in {own:.0} ms, {:.2}× a printing loop's {bare:.0}", own / bare);
}

pub fn run() {
    largest_input();
    programs();
    python_programs();
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "judge.toml", "reference = 's.py'\nparam = [{name = 'a', type = 'int[]'}]");
    SOLVERS.iter().for_each(|(name, source)| put(dir.path(), name, source));
    for (place, solver) in SOLVERS.iter().map(|(name, _)| (dir.path(), *name)).chain([(REPO.as_ref(), "bitboard")]) {
        let [_, run] =
            ["--runs 1", "--for 3s"].map(|length| report(rj(place, &format!("stress {solver} --size 8 {length}"))));
        match (run["runs"].as_f64(), run["elapsed_ns"].as_f64()) {
            (Some(runs), Some(nanos)) if run["ok"] == true => {
                println!("  {solver:9} {:7.0} cases a second", runs / nanos * 1e9)
            }
            _ => println!("  {solver:9} {}", run["errors"][0]["message"]),
        }
    }
}
