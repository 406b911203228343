//! Packages of cargo-compete, and Rust sources that use crates.

use crate::rig::Dir;

const MANIFEST: &str = r#"[package]
name = "round"
version = "0.1.0"
edition = "2021"
[package.metadata.cargo-compete.bin]
round-a = { alias = "a" }
round-b = { alias = "b" }
[[bin]]
name = "round-a"
path = "src/bin/a.rs"
[[bin]]
name = "round-b"
path = "src/bin/b.rs"
[dependencies]
my-input = { path = "../my-input" }
never-used-and-nowhere = "=9.9.9"
"#;

fn suite(rule: &str, input: &str, output: &str) -> String {
    format!(
        "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch:{rule}\n\ncases:\n  - name: sample1\n    in: |\n      {input}\n    out: |\n      {output}\n"
    )
}

fn reader(added: i32) -> String {
    format!(
        "pub fn number() -> i32 {{ std::io::stdin().lines().next().unwrap().unwrap().parse::<i32>().unwrap() + {added} }}"
    )
}

fn contest() -> Dir {
    let dir = Dir::new();
    dir.file("my-input/Cargo.toml", "[package]\nname = 'my-input'\nversion = '0.1.0'\nedition = '2021'")
        .file("my-input/src/lib.rs", reader(0))
        .file("round/Cargo.toml", MANIFEST)
        .file("round/src/bin/a.rs", "use my_input::number;\nfn main() { println!(\"{}\", 2 * number()); }")
        .file("round/src/bin/b.rs", "fn main() { println!(\"0.3333333\"); }")
        .file("round/testcases/a.yml", suite(" Lines", "007", "14"))
        .file(
            "round/testcases/b.yml",
            suite("\n  Float:\n    relative_error: ~\n    absolute_error: 1e-6", "", "0.333333333"),
        );
    dir
}

#[test]
fn each_binary_is_judged_by_its_suite_with_the_crates_that_it_uses() {
    needs!("rustc", "cargo");
    let dir = contest();
    assert_eq!(dir.json("judge --strict").exits(0).solvers().count(), 2);
    dir.rj("judge").says("round/a\n").says("round/b\n");
    assert_eq!(dir.json("judge round/src/bin/a.rs").exits(0).cases("name"), "sample1");
    dir.file("Cargo.toml", "[workspace]\nmembers = ['my-input']").rj("judge --strict").exits(0);
    assert!(!dir.path("round/target").exists() && !dir.path("round/Cargo.lock").exists());
    dir.file("my-input/src/lib.rs", reader(1)).rj("judge round/src/bin/a.rs").exits(1).says("got `16`");
    dir.file("my-input/src/lib.rs", "pub fn number(").rj("judge round/src/bin/a.rs").exits(1).says("CE");
    dir.file("round/testcases/b.yml", suite(" Lines", "", "0.333333333")).rj("judge round/src/bin/b.rs").exits(1);
}

#[test]
fn a_suite_that_cannot_be_used_names_the_cause() {
    needs!("rustc", "cargo");
    let dir = contest();
    for (text, cause) in [
        ("type: Interactive\ntimelimit: 2s".into(), "interactor"),
        ("type: batch".into(), "`type: Batch`"),
        (suite(" Roughly", "1", "2"), "`match` takes"),
        (suite(" [", "1", "2"), "broken YAML"),
    ] {
        dir.file("round/testcases/b.yml", text).rj("judge round/src/bin/b.rs").exits(2).says("b.yml").says(cause);
    }
}

#[test]
fn a_lone_file_that_needs_a_crate_is_skipped_with_the_advice() {
    needs!("rustc");
    let dir = Dir::with_case("1", "1");
    dir.file("skip.rs", "use proconio::input;\nfn main() { input! { n: u8 } println!(\"{n}\"); }")
        .file("ce.rs", "use std::collection::HashMap;\nfn main() {}")
        .json("judge")
        .judged_as_named(2)
        .says("proconio")
        .says("Cargo.toml");
}
