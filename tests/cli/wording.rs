//! The help, and messages that are easy to get wrong.

use std::process::Stdio;

use crate::leetcode::readme;
use crate::rig::{Dir, Run};

#[test]
fn the_short_help_lists_every_command_and_fits_one_screen() {
    let dir = Dir::new();
    let listed = |text: &str| -> Vec<String> {
        let rows = text.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        rows.filter(|word| word.starts_with(char::is_lowercase) && *word != "help").map(String::from).collect()
    };
    let mut commands = listed(&dir.rj("-h").exits(0).out);
    assert_eq!(commands[..4], ["judge", "check", "cover", "bench"]);
    for command in commands.iter().map(String::as_str).chain([""]) {
        let help = dir.rj(&format!("{command} -h")).exits(0).out;
        assert!(help.lines().count() <= 32, "{help}");
    }
    // Clap writes this script from its own list of the commands.
    let script = dir.rj("completions fish").out;
    let offered =
        script.lines().filter(|line| line.contains("needs_command\" -f -a")).filter_map(|line| line.split('"').nth(3));
    let mut all: Vec<&str> = offered.filter(|name| *name != "help").collect();
    all.sort();
    commands.sort();
    assert_eq!(commands, all);
    dir.rj("judge --help").says("--memory-limit");
}

#[test]
fn a_wrong_way_to_name_the_solver_gets_the_right_one() {
    let dir = Dir::new();
    assert!(!dir.rj("stress --solver a.py").exits(2).says("without `--solver`").err.contains("--save"));
    dir.rj("cover --solver a.py").exits(2).says("`rj cover my.py`");
    dir.rj("check typo.py").exits(2).says("typo.py: there is no such file");
}

#[test]
fn a_closed_pipe_is_not_the_solvers_fault() {
    let dir = Dir::new();
    dir.script("a", "exec seq 1000000").script("b", "exit 1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(dir.command("run a").stdout(Stdio::from(writer)).spawn().unwrap()).exits(0).says("its output was closed");
    dir.rj("run b").exits(1).says("RE");
}

#[test]
fn a_reason_for_a_skip_is_a_whole_sentence_on_its_own_lines() {
    needs!("python3", "c++");
    let dir = Dir::new();
    dir.file("README.md", readme("", &[("n = 1", "1")])).file("a.py", "class Solution:\n    def f(self): return 1");
    dir.rj("judge").says("`f` takes no argument");
    let dir = Dir::with_case("", "");
    dir.file("judge.toml", "languages.cpp.debug_flags = '-fno-such'").file("a.cpp", "int main() {}");
    dir.rj("judge --debug").says("`debug_flags`:\n");
}

#[test]
fn a_markdown_report_starts_with_its_result() {
    let report = Dir::with_case("", "1").script("solutions/a", "echo 2").rj("judge --format markdown").out;
    assert!(report.starts_with("**0 solvers passed, 1 failed"), "{report}");
}
