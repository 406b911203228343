//! Scratch problems, and whole-process measurements of commands.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

pub const REPO: &str = env!("CARGO_MANIFEST_DIR");

pub fn put(dir: &Path, name: &str, content: impl AsRef<[u8]>) {
    fs::create_dir_all(dir.join(name).parent().unwrap()).unwrap();
    fs::write(dir.join(name), content).unwrap();
}

pub fn rj(dir: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rj"));
    command.args(line.split(' ')).current_dir(dir).env("RJ_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command
}

pub fn report(mut command: Command) -> Value {
    serde_json::from_slice(&command.args(["--format", "json"]).output().unwrap().stdout).unwrap()
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    /// The peak of the largest process.
    pub megabytes: f64,
}

#[expect(clippy::zombie_processes, reason = "`wait4` reaps it, and also gives its peak memory")]
fn once(command: &mut Command, code: i32) -> Cost {
    let start = Instant::now();
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &raw mut status, 0, &raw mut usage);
        usage
    };
    assert_eq!(status, code << 8, "{command:?}");
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Cost { milliseconds: start.elapsed().as_secs_f64() * 1e3, megabytes: usage.ru_maxrss as f64 * unit / 1e6 }
}

/// The median cost of each command, given with its exit code. They take turns, after a warm-up.
pub fn race(commands: &mut [(Command, i32)], rounds: usize) -> Vec<Cost> {
    race_after(&|| (), commands, rounds)
}

/// The same, with something to do before each round.
pub fn race_after(prepare: &dyn Fn(), commands: &mut [(Command, i32)], rounds: usize) -> Vec<Cost> {
    let all: Vec<Vec<Cost>> = (0..=rounds)
        .inspect(|_| prepare())
        .map(|_| commands.iter_mut().map(|(command, code)| once(command, *code)).collect())
        .collect();
    let median = |at: usize| {
        let mut costs: Vec<Cost> = all[1..].iter().map(|round| round[at]).collect();
        costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        costs[rounds / 2]
    };
    (0..commands.len()).map(median).collect()
}
