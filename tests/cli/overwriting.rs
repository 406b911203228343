//! No file of the user's is lost.

use std::time::{Duration, SystemTime};

use crate::rig::Dir;

#[test]
fn a_solver_gets_a_copy_of_its_named_input() {
    let dir = Dir::with_case("3\n", "3\n");
    dir.file("judge.toml", "input_file = 'sum.in'");
    dir.script("solutions/ac-both-ways", "cat <> sum.in").script("solutions/wa-clobbers", "echo 0 > sum.in");
    for flags in ["", "--no-sandbox"] {
        dir.json(&format!("judge {flags}")).judged_as_named(2);
        assert_eq!(dir.read("cases/1.in"), "3\n");
    }
}

#[test]
fn the_cache_removes_only_what_it_made() {
    needs!("cc");
    let dir = Dir::with_case("", "").with_own_cache().env("RJ_CACHE_LIMIT", "1B");
    let own = ["lock", "staging/plan", "builds/release.tar", "reads/notes", "versions/1.0", "against/tree/file"];
    for name in own.map(|name| format!("../cache/{name}")) {
        dir.file(&name, "mine");
        let long_ago = SystemTime::now() - Duration::from_secs(1_000_000);
        std::fs::File::open(dir.path(&name)).unwrap().set_modified(long_ago).unwrap();
    }
    dir.c("s", "").rj("judge").exits(0);
    assert_eq!(own.map(|name| dir.read(&format!("../cache/{name}"))), ["mine"; 6]);
    assert_eq!(dir.path("../cache/builds").read_dir().unwrap().count(), 1);
}

#[test]
fn a_report_or_a_drawing_replaces_only_an_earlier_one() {
    let dir = Dir::ricochet();
    let own = ["README.md", "cases/x.json", "notes.md", "statement.html", "grades.csv", "solutions/a.txt"];
    for name in own {
        dir.file(name, if name.ends_with("json") { "[]" } else { "mine" });
    }
    std::os::unix::fs::symlink("notes.md", dir.path("link.md")).unwrap();
    for name in own[..5].iter().chain(&["link.md", "cases/new.json", "question.md", "problem.xml"]) {
        dir.rj(&format!("judge --report {name}")).exits(2).says("choose another name");
    }
    dir.rj("show 1 --svg solutions/a.txt").exits(2).says("choose another name");
    assert_eq!(own.map(|name| dir.read(name)), ["mine", "[]", "mine", "mine", "mine", "mine"]);
    std::fs::remove_file(dir.path("cases/x.json")).unwrap();

    let reports = "--report r.json --report r.xml --report r.md --report r.html --report r.csv";
    for command in [
        "judge --solver deque",
        "judge --solver none",
        "stress deque --runs 1",
        "bench --solver deque --for 1s",
        "judge",
    ] {
        let run = dir.rj(&format!("{command} {reports}"));
        assert!(!run.err.contains("choose another name"), "{command}: {}", run.err);
    }
    (0..2).for_each(|_| _ = dir.rj("show 1 --svg r.svg").exits(0));
}
