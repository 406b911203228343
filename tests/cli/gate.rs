//! Where `rj bench --against` must look. Differences here are a hundredfold, so that no result depends on the machine.

use crate::rig::{Dir, Run};

const QUICK: &str = "#define N 1\n";
const SLOW: &str = "#define N 100000000\n";

fn spinning(include: &str) -> String {
    format!(
        "#include {include}\n// It does some work, which stands for an algorithm,\n// and then prints nothing.\nint main(void) {{\n    for (volatile int i = 0; i < N; i++);\n}}\n"
    )
}

fn repository() -> Dir {
    let dir = Dir::new();
    dir.file("p/cases/1.in", "").file("p/cases/1.out", "").file("lib/n.h", QUICK);
    dir
}

fn outcomes(run: &Run) -> Vec<String> {
    let shown = |solver: &serde_json::Value| {
        let unchanged = if solver["unchanged"] == true { " unchanged" } else { "" };
        format!("{} {}{unchanged}", solver["name"].as_str().unwrap(), solver["outcome"].as_str().unwrap())
    };
    run.solvers().map(shown).collect()
}

#[test]
fn a_header_outside_the_problem_is_the_old_commits() {
    needs!("cc", "git");
    let dir = repository();
    dir.file("rj.toml", "languages.c.flags = '-I lib'")
        .file("p/solutions/absolute.c", spinning(&format!("{:?}", dir.path("lib/n.h").canonicalize().unwrap())))
        .file("p/solutions/apart.c", "int main(void) {}")
        .file("p/solutions/relative.c", spinning("\"../../lib/n.h\""))
        .file("p/solutions/searched.c", spinning("<n.h>"))
        .commit("quick");
    dir.file("lib/n.h", SLOW);
    let run = dir.json("bench p --against HEAD --for 60s").exits(1);
    assert_eq!(
        outcomes(&run),
        ["absolute.c slower", "apart.c same unchanged", "relative.c slower", "searched.c slower"]
    );
    dir.commit("slow");
    let run = dir.json("bench p --history HEAD~.. --solver searched.c").exits(0);
    assert_eq!(run.solver("searched.c")["history"][0]["outcome"], "slower");
}

#[test]
fn a_module_on_the_search_path_is_the_old_commits() {
    needs!("python3", "git");
    let dir = Dir::new().env("PYTHONPATH", "lib:vendor");
    dir.file("p/cases/1.json", r#"{"n": 1, "expected": 1}"#)
        .file(".gitignore", "vendor")
        .file("vendor/installed.py", "")
        .file("p/solutions/a.py", "import installed, work\ndef solution(n):\n    sum(range(work.N))\n    return n")
        .file("lib/work.py", "N = 10")
        .commit("quick");
    assert_eq!(outcomes(&dir.json("bench p --against HEAD").exits(0)), ["a.py same unchanged"]);
    dir.file("lib/work.py", "N = 100000").json("bench p --against HEAD --for 60s").exits(1);
}

#[test]
fn a_change_of_flags_is_seen() {
    needs!("cc", "git");
    let dir = repository();
    dir.file("p/solutions/a.c", spinning("<stdio.h>"))
        .file("p/judge.toml", "languages.c.flags = '-DN=1'")
        .commit("quick");
    dir.file("p/judge.toml", "languages.c.flags = '-DN=100000000'").json("bench p --against HEAD").exits(1);
}

#[test]
fn a_submodule_is_the_old_commits() {
    needs!("cc", "git");
    let dir = repository();
    let commit_library = || ["init -q", "add .", "commit -qm library"].map(|line| dir.git(&format!("-C lib {line}")));
    commit_library();
    dir.file("p/solutions/a.c", spinning("\"../../lib/n.h\"")).commit("quick");
    dir.file("lib/n.h", SLOW);
    commit_library();
    dir.json("bench p --against HEAD").exits(1);
}

#[test]
fn renames_are_followed() {
    needs!("cc", "git");
    let source = spinning("\"../../lib/n.h\"");
    let slower = source.replace("i < N", "i < 100000000");
    let rewritten = "int main(void) { volatile long n = 100000000; while (n--); }";
    type Move = fn(&Dir);
    let moves: [(Move, &str, &str); 3] = [
        (|dir| std::fs::remove_file(dir.path("p/solutions/a.c")).unwrap(), "p/solutions/b.c", &slower),
        (|dir| _ = dir.git("mv p/solutions/a.c p/solutions/b.c"), "p/solutions/b.c", rewritten),
        (|dir| _ = dir.git("mv p q"), "q/solutions/a.c", rewritten),
    ];
    for (make_move, file, text) in moves {
        let dir = repository();
        dir.file("p/solutions/a.c", &source).commit("quick");
        make_move(&dir);
        let status = dir.file(file, text).git("status --porcelain");
        let run = dir.json("bench --against HEAD").exits(1).says("confirmed to be slower");
        assert_eq!(run.json["problems"][0]["removed"], serde_json::json!([]));
        assert_eq!(dir.git("status --porcelain"), status);
    }
}

#[test]
fn a_branch_that_is_behind_is_compared_with_where_it_began() {
    needs!("cc", "git");
    let dir = repository();
    let start = dir.file("lib/n.h", SLOW).file("p/solutions/a.c", spinning("\"../../lib/n.h\"")).commit("slow");
    dir.file("lib/n.h", QUICK).commit("quick");
    dir.git("branch trunk");
    dir.git(&format!("checkout -q {start}"));
    assert_eq!(outcomes(&dir.json("bench --against trunk...").exits(0)), ["a.c same unchanged"]);
    dir.json("bench --against trunk").exits(1);
}

#[test]
fn what_could_not_be_compared_is_never_green() {
    needs!("cc", "git");
    let dir = repository();
    dir.file("p/solutions/a.c", "broken").commit("broken");
    dir.file("p/solutions/a.c", "int main(void) {}");
    let run = dir.rj("bench --against HEAD --github --report r.html --report r.xml").exits(0);
    run.says("1 that may be slower").says("::warning file=p/solutions/a.c");
    assert!(dir.read("r.html").contains(r#"<h1 class="caution">"#) && dir.read("r.xml").contains("<skipped"));
    dir.rj("bench --against HEAD --fail-inconclusive").exits(1);
}

fn with_numbers(dir: Dir, numbers: &[u32]) -> Dir {
    let cases: Vec<_> = numbers.iter().map(|n| serde_json::json!({"n": n, "expected": n})).collect();
    dir.file("cases/all.json", serde_json::to_string(&cases).unwrap());
    dir
}

/// Each solver is timed by itself, since a pair is cold if either side is.
fn assert_cold_as_named(dir: &Dir) {
    for file in dir.path("solutions").read_dir().unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let run = dir.json(&format!("bench --solver {name} --for 60s")).exits(0);
        assert_eq!(run.solver(&name)["cold"], name.starts_with("cold"), "{name}: {}", run.out);
    }
}

#[test]
fn a_solver_that_remembers_is_timed_cold_and_one_that_warms_up_is_not() {
    needs!("python3", "node", "c++", "javac");
    let dir = with_numbers(Dir::new(), &[1, 20_000, 100_000, 200_000]);
    let python = "def solution(n):\n    return sum(1 for _ in range(n))";
    let script = "function count(n) { let c = 0; for (let i = 0; i < 7 * n; i++) c += i % 7 === 0; return c; }";
    let java = "static int count(int n) { int c = 0; for (int i = 0; i < 7 * n; i++) if (i % 7 == 0) c++; return c; }";
    let native = "#include <map>\nint count(int n) { volatile int c = 0; for (int i = 0; i < 7 * n; i++) c = c + (i % 7 == 0); return c; }";
    dir.file("solutions/cold.py", format!("from functools import lru_cache\n@lru_cache\n{python}"))
        .file("solutions/warm.py", python)
        .file("solutions/cold.js", format!("const seen = {{}};\n{script}\nfunction solution(n) {{ return seen[n] ??= count(n); }}"))
        .file("solutions/warm.js", format!("{script}\nfunction solution(n) {{ return count(n); }}"))
        .file("solutions/cold.cpp", format!("{native}\nstd::map<int, int> seen;\nint solution(int n) {{ return seen.count(n) ? seen[n] : seen[n] = count(n); }}"))
        .file("solutions/warm.cpp", format!("{native}\nint solution(int n) {{ return count(n); }}"))
        .file("solutions/cold.java", format!("class Solution {{ static int[] seen = new int[200001]; {java}\nint solution(int n) {{ return seen[n] > 0 ? seen[n] : (seen[n] = count(n)); }} }}"))
        .file("solutions/warm.java", format!("class Solution {{ {java}\nint solution(int n) {{ return count(n); }} }}"));
    assert_cold_as_named(&dir);
}

#[test]
fn a_table_or_an_imported_cache_does_not_hide_a_slowdown() {
    needs!("python3", "git");
    let table = "table = []\ndef solution(n):\n    while len(table) < STEPS:\n        table.append(0)\n    return n";
    let cached = "import functools\n@functools.cache\ndef count(n):\n    sum(range(STEPS))\n    return n";
    for (file, source) in [("solutions/a.py", table), ("lib/work.py", cached)] {
        let dir = with_numbers(Dir::new().env("PYTHONPATH", "lib"), &[1, 2]);
        dir.file("solutions/a.py", "import work\ndef solution(n):\n    return work.count(n)");
        dir.file(file, source.replace("STEPS", "2")).commit("quick");
        dir.file(file, source.replace("STEPS", "500000"));
        let run = dir.json("bench --against HEAD --for 60s").exits(1);
        assert_eq!(run.solver("a.py")["cold"], true);
    }
}

#[test]
fn sizes_that_fit_are_reported_when_a_larger_one_does_not() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("judge.toml", "param = [{name = 'a', type = 'int[]', len = [1, 1000000]}]\nlimits.time = '1s'");
    dir.file("cases/1.in", "[1]").file("cases/1.out", "1");
    dir.file("a.py", "def solution(a):\n    return sum(x == y for x in a for y in a)");
    let run = dir.json("bench --for 20s --sizes 10,100,100000").exits(0).says("not timed from size 100000 on");
    assert_eq!(run.solver("a.py")["growth"]["points"].as_array().unwrap().len(), 2);
}
