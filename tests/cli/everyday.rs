//! `init`, `import`, `--watch`, the help, and the README's commands.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use crate::rig::{Dir, REPO, Run, eventually};

#[test]
fn a_new_folder_judges_at_once_and_is_never_overwritten() {
    needs!("rustc");
    let dir = Dir::new();
    for (at, flags) in
        ["", "--function", "--language rust", "--function --language rust", "--builtin ricochet"].iter().enumerate()
    {
        dir.rj(&format!("init {at} {flags}")).exits(0);
        dir.rj(&format!("judge {at}")).exits(0);
    }
    dir.rj("init 0").exits(2).says("already exists");
    dir.file("mine/a.py", "").rj("init mine").exits(2).says("would hide");
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let dir = Dir::new();
    for command in [
        "",
        "judge",
        "check",
        "cover",
        "bench",
        "stress",
        "add",
        "show",
        "import",
        "init",
        "report",
        "doctor",
        "completions",
    ] {
        dir.rj(&format!("{command} --help")).exits(0).says("Examples:");
    }
    dir.rj("completions bash").exits(0).says("--fail-inconclusive");
}

#[test]
fn import_takes_a_contest_from_the_extension_and_nothing_from_a_page() {
    let dir = Dir::new();
    dir.file("round-1/a/mine.txt", "kept");
    let mut child = dir.command("import --port 0 --once").spawn().unwrap();
    let (mut notices, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    notices.read_line(&mut line).unwrap();
    let address = line.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:")).unwrap();
    let post = |headers: &str, name: &str| {
        let body = format!(
            r#"{{"name": "{name}", "group": "Round 1", "timeLimit": 1500, "tests": [{{"input": "1\n", "output": "2\n"}}], "batch": {{"id": "b", "size": 2}},
            "input": {{"type": "regex", "pattern": "a.*[.]txt"}}, "output": {{"type": "file", "fileName": "a.txt"}}}}"#
        );
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let _ = stream.read_to_string(&mut reply);
        reply.get(9..12).unwrap_or("none").to_owned()
    };
    let json = "Content-Type: application/json";
    let _idle = TcpStream::connect(address).unwrap();
    let statuses = [
        post(&format!("{json}\r\nOrigin: https://example.com"), "page"),
        post(&format!("{json}\r\nHost: example.com"), "rebound"),
        post("Content-Type: text/plain", "form"),
        post(&format!("{json}\r\nContent-Length: 999999999"), "huge"),
        post(&format!("{json}\r\nOrigin: chrome-extension://id"), "A"),
        post(json, "../../B"),
    ];
    Run::of(child).exits(0);
    assert_eq!(statuses[..5], ["403", "403", "415", "413", "200"]);
    assert_eq!((dir.path("round-1").read_dir().unwrap().count(), dir.read("round-1/a/mine.txt")), (3, "kept".into()));
    assert!(dir.read("round-1/b/judge.toml").contains("1500ms"));
    dir.script("round-1/a-2/solutions/s", "echo 2").rj("judge round-1/a-2").exits(0);
}

#[test]
fn watch_reruns_what_a_save_affects_also_by_rename() {
    let dir = Dir::with_case("", "1");
    dir.script("solutions/a", "echo 1").script("solutions/b", "echo 1");
    let log = std::fs::File::create(dir.path("../log")).unwrap();
    let mut child = dir.command("judge --watch --format json").stdout(log).spawn().unwrap();
    let wait_for = |runs: usize| eventually("it has run again", || dir.read("../log").matches('\n').count() >= runs);
    let steps = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        for (runs, body) in [(1, "echo 2"), (2, "echo 1")] {
            wait_for(runs);
            dir.script("solutions/.b.tmp", body);
            std::fs::rename(dir.path("solutions/.b.tmp"), dir.path("solutions/b")).unwrap();
        }
        wait_for(3);
        dir.file("cases/1.out", "3");
        wait_for(4);
    }));
    child.kill().unwrap();
    child.wait().unwrap();
    steps.unwrap();
    let summary = |line: &str| {
        let report: serde_json::Value = serde_json::from_str(line).unwrap();
        (report["problems"][0]["solvers"].as_array().unwrap().len(), report["ok"] == true)
    };
    assert_eq!(
        dir.read("../log").lines().map(summary).collect::<Vec<_>>(),
        [(2, true), (1, false), (1, true), (2, false)]
    );
}

/// A command that is meant to find a fault says `# exits 1`.
#[test]
fn the_commands_in_the_readmes_and_the_walkthrough_work() {
    needs!("python3", "node", "c++", "cp", "git");
    let dir = Dir::new();
    let parts = ["cases", "solutions", "examples", "judge.toml"].map(|part| format!("{REPO}/{part}"));
    assert!(std::process::Command::new("cp").arg("-R").args(parts).arg(dir.path("")).status().unwrap().success());
    ["init -q", "add .", "commit -qm start"].iter().for_each(|line| _ = dir.git(line));
    let readmes = ["README.md", "README.ko.md", "docs/walkthrough.md"]
        .map(|name| std::fs::read_to_string(format!("{REPO}/{name}")).unwrap())
        .concat();
    let mut seen = std::collections::HashSet::new();
    for line in readmes.lines().filter_map(|line| line.trim_start_matches("$ ").strip_prefix("rj ")) {
        let command = line.split('#').next().unwrap().trim();
        if seen.insert(command) {
            dir.rj(command).exits(i32::from(line.contains("exits 1")));
        }
    }
    assert!(seen.len() >= 8);
}

#[test]
fn a_flag_or_a_placeholder_that_would_do_nothing_is_refused() {
    let dir = Dir::with_case("1\n", "1\n");
    dir.script("solutions/s", "cat");
    dir.rj("add x --generator gen.py").exits(2).says("add --generate");
    dir.rj("bench --constraint 'n < 5'").exits(2).says("add --sizes");
    dir.file("judge.toml", "languages.python.run = '{tool} -X{flags} {source}'")
        .rj("judge")
        .exits(2)
        .says("inside a word");
}

#[test]
fn a_rewritten_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let dir = Dir::with_case("1\n", "1\n");
    std::fs::set_permissions(dir.file("judge.toml", "").path("judge.toml"), PermissionsExt::from_mode(0o600)).unwrap();
    dir.rj("infer --save").exits(0);
    assert_eq!(dir.path("judge.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_table_on_its_side_may_have_a_hash_in_a_value() {
    let dir = Dir::new();
    let rows = r#"<tr><td>s</td><td>"a#"</td></tr><tr><td>result</td><td>"a#"</td></tr>"#;
    dir.file("README.md", format!("<h5>입출력 예</h5><table>{rows}</table>")).script("solutions/s", "cat");
    assert_eq!(dir.json("judge").exits(0).cases("verdict"), "AC");
}

#[test]
fn watch_follows_a_header_outside_the_problem_even_after_a_failed_build() {
    needs!("cc");
    let dir = Dir::new();
    dir.file("p/cases/1.in", "").file("p/cases/1.out", "1").file("lib/other.h", "");
    dir.file("p/solutions/a.c", "#include <stdio.h>\n#include \"../../lib/k.h\"\nint main() { printf(\"%d\", K); }");
    let log = std::fs::File::create(dir.path("../log")).unwrap();
    let mut child = dir.command("judge p --watch --format json").stdout(log).spawn().unwrap();
    let steps = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        for (verdict, next) in [("CE", "#define K 1"), ("AC", "#define K 2"), ("WA", "#define K 2")] {
            let shown = format!("\"verdict\":\"{verdict}\"");
            eventually(verdict, || dir.read("../log").lines().last().is_some_and(|line| line.contains(&shown)));
            dir.file("lib/k.h", next);
        }
    }));
    child.kill().unwrap();
    child.wait().unwrap();
    steps.unwrap();
}
