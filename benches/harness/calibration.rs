//! How often `rj bench --against` raises a false alarm, and how often it catches a little more work.
//!
//! Words after `calibration` pick languages by extension or the `shipped` problem, and `quiet` or `busy`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use ricochet_judge::Rng;

use walkdir::WalkDir;

use crate::stopwatch::{REPO, put, report, rj};

/// Each change with its work, and how often it is tried. A solver that is not edited at all would not be timed.
const CHANGES: [(&str, usize, usize); 3] = [("harmless", 100, 30), ("15% more", 115, 10), ("8% more", 108, 4)];

/// The longest increasing subsequence in quadratic time, `WORK` times over.
const SOLVERS: [(&str, &str); 5] = [
    (
        "rs",
        "fn solution(a: Vec<i32>) -> i32 { (0..WORK).map(|_| longest(std::hint::black_box(&a))).fold(0, i32::max) }
        #[inline(never)]
        fn longest(a: &[i32]) -> i32 {
            let mut best = vec![1; a.len()];
            for i in 0..a.len() { for j in 0..i { if a[j] < a[i] { best[i] = best[i].max(best[j] + 1); } } }
            best.into_iter().fold(0, i32::max)
        }",
    ),
    (
        "cpp",
        "#include <algorithm>\n#include <vector>
        __attribute__((noinline)) int longest(const std::vector<int> &a) {
            std::vector<int> best(a.size(), 1);
            for (size_t i = 0; i < a.size(); i++)
                for (size_t j = 0; j < i; j++) if (a[j] < a[i]) best[i] = std::max(best[i], best[j] + 1);
            return *std::max_element(best.begin(), best.end());
        }
        int solution(std::vector<int> a) { int most = 0; for (int k = 0; k < WORK; k++) most = std::max(most, longest(a)); return most; }",
    ),
    (
        "py",
        "def longest(a):
    best = [1] * len(a)
    for i in range(len(a)):
        for j in range(i):
            if a[j] < a[i]:
                best[i] = max(best[i], best[j] + 1)
    return max(best)
def solution(a):
    return max(longest(a) for _ in range(WORK))",
    ),
    (
        "js",
        "function longest(a) {
            const best = a.map(() => 1);
            for (let i = 0; i < a.length; i++) for (let j = 0; j < i; j++) if (a[j] < a[i]) best[i] = Math.max(best[i], best[j] + 1);
            return Math.max(...best);
        }
        function solution(a) { let most = 0; for (let k = 0; k < WORK; k++) most = Math.max(most, longest(a)); return most; }",
    ),
    (
        "java",
        "class Solution {
            int longest(int[] a) {
                int[] best = new int[a.length];
                int most = 0;
                for (int i = 0; i < a.length; i++) {
                    best[i] = 1;
                    for (int j = 0; j < i; j++) if (a[j] < a[i]) best[i] = Math.max(best[i], best[j] + 1);
                    most = Math.max(most, best[i]);
                }
                return most;
            }
            int solution(int[] a) { int most = 0; for (int k = 0; k < WORK; k++) most = Math.max(most, longest(a)); return most; }
        }",
    ),
];

/// Four small arrays, each of rising runs that start lower and lower, so that the longest run is the answer.
fn cases() -> String {
    let mut rng = Rng::new(1);
    let all = [3, 4, 5, 6].map(|runs| {
        let lengths: Vec<usize> = (0..runs).map(|_| rng.between(2, 6)).collect();
        let numbers =
            lengths.iter().enumerate().flat_map(|(run, &length)| (0..length).map(move |at| 100 - 10 * run + at));
        format!(r#"{{"a": {:?}, "expected": {}}}"#, numbers.collect::<Vec<_>>(), lengths.iter().max().unwrap())
    });
    format!("[{}]", all.join(","))
}

/// Keeps a core busy, and its caches too.
fn neighbour(stop: &AtomicBool) {
    let mut memory = vec![0u8; 64 << 20];
    while !stop.load(Relaxed) {
        std::hint::black_box(&mut memory).iter_mut().step_by(64).for_each(|byte| *byte = byte.wrapping_add(1));
    }
}

fn commit(dir: &Path) {
    for line in ["init -q", "add .", "-c user.name=rj -c user.email=rj@example.com commit -qm base"] {
        assert!(Command::new("git").args(line.split(' ')).current_dir(dir).status().unwrap().success());
    }
}

/// The seconds that a run of the gate takes, and how often this solver has each outcome.
fn gate(dir: &Path, solver: &str, runs: usize) -> (f64, BTreeMap<String, usize>) {
    let start = Instant::now();
    let mut outcomes = BTreeMap::new();
    for _ in 0..runs {
        let run = report(rj(dir, "bench --against HEAD"));
        let own = run["problems"][0]["solvers"].as_array().and_then(|all| all.iter().find(|own| own["name"] == solver));
        *outcomes.entry(own.and_then(|own| own["outcome"].as_str()).unwrap_or("error").into()).or_default() += 1;
    }
    (start.elapsed().as_secs_f64() / runs as f64, outcomes)
}

/// The shipped problem with all its solvers, of which the slowest does its work twice.
fn shipped(dir: &Path, load: &str) {
    for part in ["cases", "solutions", "src/ricochet", "judge.toml", "Cargo.toml"] {
        for file in WalkDir::new(Path::new(REPO).join(part)).into_iter().flatten().filter(|file| file.path().is_file())
        {
            put(dir, file.path().strip_prefix(REPO).unwrap().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
    }
    commit(dir);
    let source = std::fs::read_to_string(dir.join("solutions/turn-deque.py")).unwrap();
    let twice = "\nonce = solution\ndef solution(board):\n    once(board)\n    return once(board)\n";
    put(dir, "solutions/turn-deque.py", source + twice);
    let (seconds, outcomes) = gate(dir, "turn-deque.py", 30);
    println!("  {load:6} shipped, 2× {seconds:4.1} s a run  {outcomes:?}");
}

fn calibrate(dir: &Path, load: &str, (extension, source): (&str, &str)) {
    let write = |work: usize, last_line: &str| {
        put(dir, &format!("solutions/s.{extension}"), source.replace("WORK", &work.to_string()) + last_line)
    };
    put(dir, "cases/all.json", cases());
    write(100, "");
    commit(dir);
    for (change, work, runs) in CHANGES {
        write(work, if extension == "py" { "\n# edited" } else { "\n// edited" });
        let (seconds, outcomes) = gate(dir, &format!("s.{extension}"), runs);
        println!("  {load:6} {extension:5} {change:10} {seconds:4.1} s a run  {outcomes:?}");
    }
}

pub fn run() {
    let words: Vec<String> = std::env::args().collect();
    let is_picked = |name: &str, among: &[&str]| {
        words.iter().any(|word| word == name) || !words.iter().any(|word| among.contains(&&**word))
    };
    let loads = ["quiet", "busy"];
    for load in loads.into_iter().filter(|load| is_picked(load, &loads)) {
        let stop = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            (0..if load == "busy" { cores } else { 0 }).for_each(|_| _ = scope.spawn(|| neighbour(&stop)));
            let parts = [&SOLVERS.map(|(name, _)| name)[..], &["shipped"]].concat();
            if is_picked("shipped", &parts) {
                shipped(tempfile::tempdir().unwrap().path(), load);
            }
            for solver in SOLVERS.into_iter().filter(|(name, _)| is_picked(name, &parts)) {
                calibrate(tempfile::tempdir().unwrap().path(), load, solver);
            }
            stop.store(true, Relaxed);
        });
    }
}
