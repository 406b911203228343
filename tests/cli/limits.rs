//! Inputs far beyond the usual, and signals.

use std::os::unix::fs::symlink;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::rig::{Dir, RJ, Run, eventually};

/// Runs `rj` with these arguments after `ulimit` with those.
fn under_ulimit(mut dir: Dir, limit: &str, line: &str) -> Run {
    dir.program = "/bin/sh".into();
    dir.rj(&format!("-c 'ulimit {limit} && exec \"$@\"' sh '{RJ}' {line}"))
}

#[test]
fn each_real_folder_is_visited_once() {
    let dir = Dir::new();
    dir.file("levels/31/1.in", "").file("levels/31/1.out", "").file("cases/own/2.in", "").file("cases/own/2.out", "");
    for level in 0..31 {
        dir.file(&format!("levels/{level}/.keep"), "");
        ["a", "b"].iter().for_each(|name| {
            symlink(format!("../{}", level + 1), dir.path(&format!("levels/{level}/{name}"))).unwrap()
        });
    }
    symlink("../levels/0", dir.path("cases/deep")).unwrap();
    symlink("own", dir.path("cases/again")).unwrap();
    assert_eq!(
        dir.script("solutions/a", "").json("judge").exits(0).cases("name"),
        format!("deep/{}1 own/2", "a/".repeat(31))
    );
    dir.file("problem.yaml", "").file("data/.keep", "");
    symlink("../levels/0", dir.path("data/secret")).unwrap();
    dir.rj("judge").exits(2).says("more than 2000 folders");
}

#[test]
fn each_of_many_warnings_has_its_place() {
    let dir = Dir::new();
    let cases = vec![r#"{"n": 5, "expected": 1}, {"n": 6, "expected": 1}"#; 10_000].join(",\n ");
    dir.file("cases/all.json", format!("[{cases}]"))
        .file("judge.toml", "param = [{name = 'n', type = 'int', range = [0, 1]}]");
    let run = dir.script("solutions/a", "echo 1").json("judge --case all/1").exits(0).says("more are not shown");
    let last = run.json["warnings"].as_array().unwrap().last().unwrap();
    assert_eq!([&last["line"], &last["column"]], [10_000, 33]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_argument_and_an_endless_report_fit_under_a_cap() {
    let problem = |last: &str| {
        let dir = Dir::with_case(format!("[{}{last}]", "[0],".repeat(1_200_000)), "1");
        dir.file("judge.toml", "param = [{name = 'a', type = 'int[][]'}]").script("solutions/a", "echo 1");
        dir
    };
    // As values, these rows alone would take over 200 MB.
    under_ulimit(problem("[1]"), "-d 150000", "judge -j 1").exits(0);
    problem("\n[true]").rj("judge").exits(2).says("1.in:2:1: [true] does not fit `a`");
    under_ulimit(Dir::new(), "-d 150000", "report /dev/zero").exits(2).says("not a report");
}

#[test]
fn a_large_result_is_compared_in_a_small_multiple_of_its_size() {
    let rows = |last: &str| format!("[{}{last}]", "[0],".repeat(1_100_000));
    let dir = Dir::with_case("1", rows("[1]"));
    dir.file("judge.toml", "param = [{name = 'n', type = 'int'}]\nlimits.time = '20s'");
    for (name, result) in
        [("ac", rows(" [1.0] ")), ("wa-value", rows("[2]")), ("wa-long", rows("[1],[1]")), ("wa-kind", "1".into())]
    {
        dir.printer(&format!("solutions/{name}"), result);
    }
    let run = under_ulimit(dir, "-d 150000", "judge -j 1 --format json").exits(1).judged_as_named(4);
    run.says("at [1100000][0]: expected 1, got 2").says("expected 1100001 elements, got 1100002");
}

#[test]
fn node_keeps_within_a_stack_that_the_system_caps() {
    needs!("node");
    let dir = Dir::with_case("", "caught\n");
    dir.file("a.js", "const f = () => f() + 1;\ntry { f(); } catch { console.log('caught'); }");
    under_ulimit(dir, "-s 8000", "judge").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn solvers_are_suspended_with_the_judge_and_the_pause_is_free() {
    needs!("mkfifo");
    let dir = Dir::with_case("", "done\n");
    let [pid, go] = ["pid", "go"].map(|name| dir.path(name).display().to_string());
    assert!(std::process::Command::new("mkfifo").arg(&go).status().unwrap().success());
    let mut pipe = std::fs::File::options().read(true).write(true).open(&go).unwrap();
    // It waits without starting a process. A shell that is stopped in the middle of that never shows as stopped.
    dir.script("solutions/a", &format!("echo $$ > {pid}\nread word < {go}\nsleep 0.2; echo done"));
    let judge = dir.command("judge --no-sandbox --time-limit 500ms").spawn().unwrap();
    eventually("the solver starts", || std::fs::read_to_string(&pid).is_ok_and(|text| text.ends_with('\n')));
    kill_process(Pid::from_child(&judge), Signal::TSTP).unwrap();
    let is_stopped =
        |pid: &str| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") T "));
    eventually("both stop", || is_stopped(dir.read("pid").trim()) && is_stopped(&judge.id().to_string()));
    std::thread::sleep(Duration::from_millis(2500));
    std::io::Write::write_all(&mut pipe, b"go\n").unwrap();
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    Run::of(judge).exits(0);
}

#[test]
fn ctrl_c_is_obeyed_while_a_problem_is_read() {
    needs!("mkfifo");
    let dir = Dir::with_case("", "");
    assert!(std::process::Command::new("mkfifo").arg(dir.path("judge.toml")).status().unwrap().success());
    let judge = dir.command("judge --format json").spawn().unwrap();
    // This returns once rj has the file open, and its read then waits for as long as this is held.
    let _writer = std::fs::File::options().write(true).open(dir.path("judge.toml")).unwrap();
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    assert_eq!(Run::of(judge).exits(130).json["exit_code"], 130);
}

#[test]
#[cfg(target_os = "linux")]
fn a_files_flags_cannot_be_set() {
    needs!("cc");
    let dir = Dir::with_case("", "refused\n");
    let source = "#include <errno.h>\n#include <linux/fs.h>\n#include <stdio.h>\n#include <sys/ioctl.h>\n\
        int main() { long flags = 0; ioctl(0, FS_IOC_GETFLAGS, &flags); puts(ioctl(0, FS_IOC_SETFLAGS, &flags) && errno == EACCES ? \"refused\" : \"not\"); }";
    dir.file("a.c", source).rj("judge").exits(0);
    dir.rj("judge --no-sandbox").exits(1);
}

#[test]
fn a_forgotten_flush_is_a_time_out_and_a_transcript_has_whole_lines() {
    needs!("python3", "cc");
    let dir = Dir::with_case("", "");
    dir.file("judge.toml", "compare = {interactor = 'talk.py', protocol = 'testlib'}\nlimits.time = '200ms'");
    dir.file("talk.py", "import os\nos.write(1, b'1 ')\ninput()\nos.write(1, b'2\\n')\ninput()\nexit(1)");
    dir.c("tle", "getchar(); puts(\"a\"); scanf(\"%*d\");")
        .c("wa", "getchar(); puts(\"a\"); fflush(stdout); scanf(\"%*d\"); puts(\"b\");");
    dir.json("judge").judged_as_named(2).says("flush the output").says(r"< 1 2\n> a\n> b");
}
