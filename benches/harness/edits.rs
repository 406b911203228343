//! From a save to its verdict, beside the plain command that it replaces.

use std::path::Path;
use std::process::Command;

use crate::stopwatch::{put, race, race_after, rj};

const ROUNDS: usize = 7;
const PYTHON_CASES: usize = 400;

const PROGRAM: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    int n; cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    sort(a.begin(), a.end());
    cout << a[0] << '\\n';
}";
const CPP_FUNCTION: &str = "#include <algorithm>\n#include <string>\n#include <vector>
int solution(std::vector<int> a) { std::sort(a.begin(), a.end()); return a[0]; }";
const JAVA_FUNCTION: &str = "class Solution { int solution(int[] a) { java.util.Arrays.sort(a); return a[0]; } }";
const CALL: &str = r#"{"a": [3, 1, 2], "expected": 1}"#;

fn plain(dir: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(dir);
    command
}

fn edited(what: &str, (file, source): (&str, &str), judging: &str, compiling: &str) {
    let dir = tempfile::tempdir().unwrap();
    if source.contains("solution") {
        put(dir.path(), "cases/1.json", CALL);
    } else {
        put(dir.path(), "cases/1.in", "3\n3 1 2\n");
        put(dir.path(), "cases/1.out", "1\n");
    }
    let save = || put(dir.path(), file, format!("{source}\n// {:?}\n", std::time::SystemTime::now()));
    let costs = race_after(&save, &mut [(plain(dir.path(), compiling), 0), (rj(dir.path(), judging), 0)], ROUNDS);
    let [theirs, ours] = [0, 1].map(|at| costs[at].milliseconds);
    println!("  {what:32} {theirs:6.0} ms plain, {ours:6.0} ms: {:.2}×", ours / theirs);
}

/// The crate is a local one, so that this needs no network.
fn with_a_crate() {
    let dir = tempfile::tempdir().unwrap();
    let manifest = |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    put(dir.path(), "Cargo.toml", manifest("a") + "[dependencies]\nleast = { path = 'least' }");
    put(dir.path(), "least/Cargo.toml", manifest("least"));
    put(dir.path(), "least/src/lib.rs", "pub fn of<T: Ord>(mut all: Vec<T>) -> T { all.sort(); all.remove(0) }");
    put(dir.path(), "testcases/a.yml", "type: Batch\nmatch: Lines\ncases: [{in: '3 1 2', out: '1'}]");
    let source = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!(\"{}\", least::of(text.split_whitespace().collect())); }";
    let save = || put(dir.path(), "src/bin/a.rs", format!("{source}\n// {:?}\n", std::time::SystemTime::now()));
    let commands = [plain(dir.path(), "cargo build --release --quiet"), rj(dir.path(), "judge src/bin/a.rs")];
    let costs = race_after(&save, &mut commands.map(|command| (command, 0)), ROUNDS);
    let [theirs, ours] = [0, 1].map(|at| costs[at].milliseconds);
    println!("  {:32} {theirs:6.0} ms plain, {ours:6.0} ms: {:.2}×", "Rust with a crate", ours / theirs);
}

fn python() {
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "cases/one.json", CALL);
    put(dir.path(), "cases/many/all.json", format!("[{}]", vec![CALL; PYTHON_CASES].join(",")));
    put(dir.path(), "a.py", "def solution(a):\n    return min(a)\n");
    let located = plain(dir.path(), "python3 -c print(__import__('sys').executable)").output().unwrap().stdout;
    let start = plain(dir.path(), &format!("{} a.py", String::from_utf8(located).unwrap().trim()));
    let commands = [start, rj(dir.path(), "judge -j 1 --case one"), rj(dir.path(), "judge -j 1")];
    let costs = race(&mut commands.map(|command| (command, 0)), ROUNDS);
    let (start, each) = (costs[0].milliseconds, (costs[2].milliseconds - costs[1].milliseconds) / PYTHON_CASES as f64);
    println!("  {:32} {start:6.1} ms plain, {each:6.1} ms: {:.2}×", "a case of a Python function", each / start);
}

pub fn run() {
    let debug = "-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_DEBUG";
    edited("a C++ program", ("a.cpp", PROGRAM), "judge", "g++ -O2 -std=gnu++20 a.cpp -o .a");
    edited(
        "the same under --debug",
        ("a.cpp", PROGRAM),
        "judge --debug",
        &format!("g++ -std=gnu++20 {debug} a.cpp -o .a"),
    );
    edited("a C++ function", ("a.cpp", CPP_FUNCTION), "judge", "g++ -O2 -std=gnu++20 -c a.cpp -o .a");
    edited("a Java function", ("Solution.java", JAVA_FUNCTION), "judge", "javac -d .classes Solution.java");
    with_a_crate();
    python();
}
