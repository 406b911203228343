//! How many small cases `rj stress` tries in a second, the reference's share included.

use std::process::Command;
use std::time::Instant;

use crate::programs::bare_loop;
use crate::stopwatch::{REPO, put, report, rj};

const SOLVERS: [(&str, &str); 4] = [
    ("s.py", "def solution(a): return sum(a)"),
    ("s.js", "function solution(a) { return a.reduce((x, y) => x + y, 0); }"),
    ("s.java", "class Solution { int solution(int[] a) { int s = 0; for (int x : a) s += x; return s; } }"),
    ("s.cpp", "#include <vector>\nint solution(std::vector<int> a) { int s = 0; for (int x : a) s += x; return s; }"),
];

const SUM: &str = r#"#include <stdio.h>
int main(void) { int x, sum = 0; while (scanf("%d", &x) == 1) sum += x; printf("%d\n", sum); }"#;
const STARTS: usize = 4000;

/// Two C programs on described inputs, beside a loop that only starts one twice for each input.
fn programs() {
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "judge.toml", "[input]\nlayout = \"n\\na[n]\"\nconstraints = \"1 <= n <= 99\\n1 <= a <= 999\"");
    for name in ["a.c", "b.c"] {
        put(dir.path(), name, SUM);
    }
    (0..STARTS).for_each(|at| put(dir.path(), &format!("bare/{at}.in"), "3\n1 2 3\n"));
    assert!(Command::new("cc").args(["-O2", "a.c", "-o", "bare/sum"]).current_dir(&dir).status().unwrap().success());
    let stress = |length: &str| report(rj(dir.path(), &format!("stress a.c b.c -j 2 --size 8 {length}")));
    stress("--runs 1");
    for _ in 0..3 {
        let start = Instant::now();
        bare_loop(&dir.path().join("bare/sum"), &dir.path().join("bare"), 2);
        let (bare, run) = ((STARTS / 2) as f64 / start.elapsed().as_secs_f64(), stress("--for 3s"));
        let own = run["runs"].as_f64().unwrap() / run["elapsed_ns"].as_f64().unwrap() * 1e9;
        println!("  two C programs {own:5.0} inputs a second, {:.2}× a bare loop's {bare:.0}", own / bare);
    }
}

pub fn run() {
    programs();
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
