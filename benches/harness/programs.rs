//! A C program under `rj`, with limits and the sandbox on, beside a bare loop and `oj test`.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::stopwatch::{put, race, rj};

pub const BARE: &str = "bare-loop";
const LINES: u32 = 5_000_000;
/// Prints as a solver would, or in whole blocks, which leaves the judge no time to hide its work in.
const PRINTER: &str = r#"#include <stdio.h>
#include <string.h>
int main(void) {
    static char block[50000];
    int lines, in_blocks;
    if (scanf("%d %d", &lines, &in_blocks) != 2) return 1;
    if (in_blocks) {
        for (int at = 0; at < 5000; at++) memcpy(block + 10 * at, "123456789\n", 10);
        for (int at = 0; at < lines; at += 5000) fwrite(block, 1, sizeof block, stdout);
    } else {
        for (int at = 0; at < lines; at++) printf("%d\n", 123456789);
    }
}
"#;

/// The least that any judge does: start the program on each input, and drain its output.
pub fn bare_loop(program: &Path, dir: &Path, jobs: usize) {
    let mut inputs: Vec<_> = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    let work = |share: &[std::path::PathBuf]| {
        let mut buffer = vec![0; 1 << 16];
        for input in share {
            let mut child =
                Command::new(program).stdin(File::open(input).unwrap()).stdout(Stdio::piped()).spawn().unwrap();
            while child.stdout.as_mut().unwrap().read(&mut buffer).unwrap() > 0 {}
            assert!(child.wait().unwrap().success());
        }
    };
    std::thread::scope(|scope| {
        inputs.chunks(inputs.len().div_ceil(jobs)).for_each(|share| _ = scope.spawn(|| work(share)))
    });
}

fn problem(cases: u32, lines: u32, in_blocks: bool, last_line: &str) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    for case in 0..cases {
        put(dir.path(), &format!("test/{case}.in"), format!("{lines} {}\n", u8::from(in_blocks)));
        let mut expected = BufWriter::new(File::create(dir.path().join(format!("test/{case}.out"))).unwrap());
        (0..lines).for_each(|_| writeln!(expected, "123456789").unwrap());
        write!(expected, "{last_line}").unwrap();
    }
    put(dir.path(), "printer.c", PRINTER);
    assert!(
        Command::new("cc").args(["-O2", "printer.c", "-o", "printer"]).current_dir(&dir).status().unwrap().success()
    );
    // A fresh record of the latest version keeps oj from asking the network for it.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let record = serde_json::json!({"time": now, "version": "0.0.0"});
    put(
        dir.path(),
        "cache/online-judge-tools/pypi.json",
        serde_json::json!({"online-judge-tools": record, "online-judge-api-client": record}).to_string(),
    );
    dir
}

pub fn run() {
    let has_oj =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join("oj").exists());
    let rows = [
        ("1,000 tiny cases, 1 job", 1000, 1, "", 1),
        ("1,000 tiny cases, 2 jobs", 1000, 1, "", 2),
        ("50 MB, right", 1, LINES, "", 1),
        ("50 MB, wrong at the end", 1, LINES, "more\n", 1),
        ("50 MB, in whole blocks", 1, LINES, "", 1),
    ];
    for (label, cases, lines, last_line, jobs) in rows {
        let (dir, code) =
            (problem(cases, lines, label.contains("blocks"), last_line), i32::from(!last_line.is_empty()));
        let mut bare = Command::new(std::env::current_exe().unwrap());
        bare.arg(BARE).args(["printer", "test"].map(|name| dir.path().join(name))).arg(jobs.to_string());
        let costs = race(&mut [(bare, 0), (rj(dir.path(), &format!("judge printer -j {jobs}")), code)], 9);
        let (bare, own) = (costs[0].milliseconds, costs[1]);
        print!("  {label:25} bare {bare:4.0} ms   rj {:.2}× {:3.0} MB", own.milliseconds / bare, own.megabytes);
        if has_oj {
            let other = race(&mut [(oj(dir.path(), jobs), code)], 1)[0];
            print!("   oj {:.1}× {:3.0} MB", other.milliseconds / bare, other.megabytes);
        }
        println!();
    }
    let dir = problem(1, 1, false, "");
    print!(
        "  one case, build cached    rj {:.1} ms",
        race(&mut [(rj(dir.path(), "judge printer.c"), 0)], 101)[0].milliseconds
    );
    match has_oj {
        true => println!("   oj {:.0} ms", race(&mut [(oj(dir.path(), 1), 0)], 3)[0].milliseconds),
        false => println!("\n  oj is not installed: pip install online-judge-tools"),
    }
}

fn oj(dir: &Path, jobs: usize) -> Command {
    let mut command = Command::new("oj");
    command.args(["test", "-c", "./printer", "--tle", "10"]).current_dir(dir).env("XDG_CACHE_HOME", dir.join("cache"));
    command.args(["-j".into(), jobs.to_string()].iter().filter(|_| jobs > 1));
    command
}
