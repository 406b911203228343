//! How often `rj bench --against` raises a false alarm, and how often it catches 15% more work.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::stopwatch::{put, report, rj};

const RUNS: usize = 100;

/// A sieve, repeated: it has the branches and the memory traffic of a real solution.
fn solver(repeats: u32) -> String {
    format!(
        "fn solution(n: usize) -> usize {{
            (0..{repeats}).map(|_| std::hint::black_box(primes(std::hint::black_box(n)))).fold(0, usize::max)
        }}
        #[inline(never)]
        fn primes(n: usize) -> usize {{
            let mut open = vec![true; n];
            (2..n).filter(|&p| open[p] && {{ (2 * p..n).step_by(p).for_each(|m| open[m] = false); true }}).count()
        }}"
    )
}

/// Keeps every core busy, and their caches too.
fn neighbour(stop: &AtomicBool) {
    let mut memory = vec![0u8; 64 << 20];
    while !stop.load(Relaxed) {
        std::hint::black_box(&mut memory).iter_mut().step_by(64).for_each(|byte| *byte = byte.wrapping_add(1));
    }
}

pub fn run() {
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "cases/all.json", r#"[{"n": 1000, "expected": 168}, {"n": 5000, "expected": 669}]"#);
    put(dir.path(), "solutions/sieve.rs", solver(20));
    for line in ["init -q", "add .", "-c user.name=rj -c user.email=rj@example.com commit -qm base"] {
        assert!(Command::new("git").args(line.split(' ')).current_dir(&dir).status().unwrap().success());
    }
    for busy in [false, true] {
        let stop = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            (0..if busy { cores } else { 0 }).for_each(|_| _ = scope.spawn(|| neighbour(&stop)));
            for (change, repeats) in [("unchanged", 20), ("15% more work", 23)] {
                put(dir.path(), "solutions/sieve.rs", solver(repeats));
                let mut outcomes = BTreeMap::<String, usize>::new();
                for _ in 0..RUNS {
                    let run = report(rj(dir.path(), "bench --against HEAD"));
                    *outcomes
                        .entry(run["problems"][0]["solvers"][0]["outcome"].as_str().unwrap_or("error").into())
                        .or_default() += 1;
                }
                println!("  {:15} {change:14} {outcomes:?}", if busy { "busy neighbour" } else { "quiet" });
            }
            stop.store(true, Relaxed);
        });
    }
}
