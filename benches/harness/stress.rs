//! How many small cases `rj stress` tries in a second, the reference's share included.

use crate::stopwatch::{REPO, put, report, rj};

const SOLVERS: [(&str, &str); 4] = [
    ("s.py", "def solution(a): return sum(a)"),
    ("s.js", "function solution(a) { return a.reduce((x, y) => x + y, 0); }"),
    ("s.java", "class Solution { int solution(int[] a) { int s = 0; for (int x : a) s += x; return s; } }"),
    ("s.cpp", "#include <vector>\nint solution(std::vector<int> a) { int s = 0; for (int x : a) s += x; return s; }"),
];

pub fn run() {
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
