//! `rj bench`. Differences here are a hundredfold, so that no result depends on the machine.

use crate::rig::{Dir, REPO};

fn work(steps: u32) -> String {
    format!("def solution(nums):\n    sum(range({steps}))\n    return sum(nums)")
}

fn problem(config: &str) -> Dir {
    let dir = Dir::new();
    dir.file("judge.toml", format!("param = [{{name = 'nums', type = 'int[]', len = [1, 400]}}]\n{config}"));
    dir.file("cases/a/1.in", "[1, 2]")
        .file("cases/a/1.out", "3")
        .file("cases/b/1.in", "[5]")
        .file("cases/b/1.out", "5");
    dir.file("solutions/quick.py", work(100));
    dir
}

#[test]
fn correct_solvers_are_ranked_and_a_stateful_one_is_timed_cold() {
    needs!("python3");
    let dir = problem("reference = 'quick.py'");
    dir.file("solutions/slow.py", work(100_000)).file("solutions/wrong.py", "def solution(a): return 0");
    dir.file(
        "solutions/stateful.py",
        "seen = []\ndef solution(a):\n    seen.extend(a)\n    sum(range(100000))\n    return sum(seen)",
    );
    let run = dir.json("bench --for 60s --report r.json").exits(1);
    let outcomes: Vec<_> =
        run.solvers().map(|solver| format!("{} {}", solver["outcome"].as_str().unwrap(), solver["cold"])).collect();
    assert_eq!(outcomes, ["baseline false", "slower false", "slower true", "failed false"]);
    assert!(run.solver("wrong.py")["time_ns"].is_null() && run.solver("slow.py")["memory_bytes"].is_u64());
    dir.rj("report r.json -v").says("slower (cold)").says("Group");
    dir.rj("report r.json --format html").says("<polyline");
}

#[test]
fn the_gate_trips_on_a_slowdown_and_leaves_the_repository_alone() {
    needs!("python3", "git");
    let dir = problem("");
    dir.file("solutions/gone.py", "solution = lambda numbers: sum(reversed(numbers))")
        .file("solutions/mended.py", "def solution(");
    for line in ["init -q", "add .", "commit -qm first", "rm -q solutions/gone.py"] {
        dir.git(line);
    }
    dir.file("solutions/quick.py", work(100_000))
        .file("solutions/mended.py", work(1))
        .file("solutions/new.py", work(1));
    let status = dir.git("status --porcelain");
    let run = dir.json("bench --against HEAD --for 60s").exits(1).says("new since").says("no longer builds");
    assert_eq!(
        (&run.solver("quick.py")["outcome"], &run.json["problems"][0]["removed"][0]),
        (&"slower".into(), &"gone.py".into())
    );
    assert_eq!(dir.git("status --porcelain"), status);

    dir.file("solutions/quick.py", work(100)).json("bench --against HEAD --solver quick.py --margin 200%").exits(0);
    dir.rj("bench --against nowhere").exits(2).says("git knows no commit");
    dir.git("commit -qam second");
    dir.git(&format!("clone -q --depth 1 'file://{}' ../shallow", dir.path("").display()));
    dir.rj("bench ../shallow --against HEAD~1").exits(2).says("fetch --unshallow");
}

#[test]
fn a_claim_is_enforced_also_across_shards() {
    needs!("python3");
    let claim = |fast: &str, slow: &str| {
        format!("[[claim]]\nsolver = '{fast}.py'\nfaster_than = '{slow}.py'\nby = 3\ncases = 'a'\n")
    };
    let dir = problem(&(claim("quick", "slow") + &claim("slow", "quick")));
    dir.file("solutions/slow.py", work(100_000));
    dir.rj("bench --for 60s --shard 1/2 --report 1.json").exits(0).says("holds");
    dir.rj("bench --for 60s --shard 2/2 --report 2.json").exits(1).says("is broken");
    dir.file("2.json", dir.read("2.json").replace(r#""path":".""#, r#""path":"elsewhere""#));
    let merged = dir.json("report 2.json 1.json").exits(1);
    assert_eq!((merged.solvers().count(), merged.json["problems"].as_array().unwrap().len()), (2, 1));
}

/// Starts the driver with clocks that move only when they are read, or when a solver calls `spend`.
const SCRIPTED_CLOCK: &str = "
import builtins, resource, runpy, sys, time, types
now = 0
def spend(nanoseconds):
    global now
    now += nanoseconds
    return now
builtins.spend = spend
time.perf_counter_ns = lambda: spend(1)
resource.getrusage = lambda who: types.SimpleNamespace(ru_utime=now / 1e9, ru_stime=0, ru_maxrss=1000)
del sys.argv[0]
runpy.run_path(sys.argv[0])
";

#[test]
fn growth_tells_linear_work_from_quadratic() {
    needs!("python3");
    let dir = problem("languages.python.run = '{tool} {problem}/clock.py {source}'");
    dir.file("clock.py", SCRIPTED_CLOCK)
        .file("solutions/quick.py", "def solution(a):\n    spend(100000 * len(a))\n    return sum(a)")
        .file("solutions/slow.py", "def solution(a):\n    spend(100000 * len(a) ** 2 // 8)\n    return sum(a)");
    let run = dir.json("bench --sizes 8,400 --for 60s --margin 1000%").exits(0);
    let growth = |solver: &str| &run.solver(solver)["growth"];
    for (solver, exponent) in [("quick.py", 1.0), ("slow.py", 2.0)] {
        assert!((growth(solver)["exponent"].as_f64().unwrap() - exponent).abs() < 0.01, "{}", run.out);
    }
    assert_eq!(growth("slow.py")["points"][1][0], 400);
    let boards = Dir::ricochet().json("bench --solver deque --sizes 10,200 --for 60s").exits(0);
    assert_eq!(boards.solver("deque")["growth"]["points"][1][0], 200);
    boards.says("with the goal as many moves away");
}

/// This project's solvers and what they need, but no harness that could be built.
fn solvers_alone() -> Dir {
    let dir = Dir::ricochet();
    dir.file("Cargo.toml", "").file("src/ricochet/grid.rs", shipped("src/ricochet/grid.rs"));
    for file in std::fs::read_dir(format!("{REPO}/solutions")).unwrap().map(|file| file.unwrap().file_name()) {
        let name = format!("solutions/{}", file.display());
        dir.file(&name, shipped(&name));
    }
    dir.rj("add large --generate 4 --size 100 --seed 3 --solver deque").exits(0);
    dir
}

/// A solver that knows the cases of `solvers_alone` by heart.
fn table_of_answers(dir: &Dir) -> String {
    let rows = ["1", "large/1", "large/2", "large/3", "large/4"].map(|case| {
        let board = dir.read(&format!("cases/{case}.in"));
        let answer = dir.read(&format!("cases/{case}.out"));
        format!("if board == {:?} {{ return {answer}; }}", board.lines().collect::<Vec<_>>())
    });
    format!("pub fn solution(board: &[String]) -> i32 {{ {} unreachable!() }}", rows.concat())
}

fn shipped(file: &str) -> String {
    std::fs::read_to_string(format!("{REPO}/{file}")).unwrap()
}

#[test]
fn registered_solvers_are_compared_without_building_their_project() {
    needs!("git", "rustc");
    let dir = solvers_alone();
    // In the commit, `index-queue` only looks the answers up, so today's is many times slower.
    dir.file("solutions/index_queue.rs", table_of_answers(&dir)).file("solutions/gone.rs", "");
    dir.file("solutions/mod.rs", "ricochet_judge::solvers! { index_queue, deque, // bitboard,\n gone }").commit("old");
    dir.git("rm -q solutions/gone.rs");
    dir.file("solutions/index_queue.rs", shipped("solutions/index_queue.rs"))
        .file("solutions/mod.rs", shipped("solutions/mod.rs"));
    let run = dir
        .json("bench --against HEAD --solver index-queue --solver deque --solver bitboard --margin 200% --for 2m")
        .exits(1);
    assert_eq!([&run.solver("index-queue")["outcome"], &run.solver("deque")["outcome"]], ["slower", "same"]);
    assert_eq!(run.solver("bitboard")["message"], "new since that commit");
    assert_eq!(run.json["problems"][0]["removed"], serde_json::json!(["gone"]));

    dir.commit("new");
    let run = dir.json("bench --history HEAD~..HEAD --solver index-queue --margin 200% --for 2m").exits(0);
    assert_eq!(run.solver("index-queue")["history"][0]["outcome"], "slower");
}

#[test]
#[ignore = "builds this project again, twice; the workflow has a job for it"]
fn a_change_of_profile_has_the_whole_project_built() {
    needs!("git", "cargo");
    // This leaves the harness unoptimised, which is quicker to build. The solvers are optimised all the same.
    let dir = Dir::new().env("RUSTFLAGS", "-C opt-level=0 -C debug-assertions=off");
    dir.git(&format!("clone -q '{REPO}' ."));
    // Only the whole project can build this one, since it is included from the other file.
    dir.file("solutions/index_queue.rs", "pub use super::bitboard::solution;").git("commit -qam faster");
    dir.file("solutions/index_queue.rs", shipped("solutions/index_queue.rs"));
    dir.file("Cargo.toml", dir.read("Cargo.toml") + "[profile.release]\ndebug = false\n");
    let run = dir.json("bench --against HEAD --solver index-queue --solver deque --case large").exits(1);
    assert_eq!([&run.solver("index-queue")["outcome"], &run.solver("deque")["outcome"]], ["slower", "same"]);
}

#[test]
fn history_names_the_commit_where_a_slowdown_began() {
    needs!("python3", "git");
    let dir = problem("");
    dir.file("solutions/still.py", work(1));
    let start = dir.commit("start");
    let versions =
        [work(101), "def solution(".into(), work(100_000), "def solution(a): return 0".into(), work(100_001)];
    let ids = versions.map(|source| {
        dir.file("notes.txt", &source).commit("notes");
        dir.file("solutions/quick.py", source).commit("<edit>")
    });
    let run =
        dir.json(&format!("bench --history {start}.. --margin 200% --for 2m --report r.html --report r.json")).exits(0);
    let history = run.solver("quick.py")["history"].as_array().unwrap();
    let field = |name: &str| history.iter().map(|time| time[name].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(field("commit"), ids);
    assert_eq!(field("outcome"), ["same", "failed", "slower", "failed", "same"]);
    assert!(history[0]["ratio_high"].as_f64().unwrap() < 0.1 && history[4]["ratio"] == 1.0, "{history:?}");
    assert_eq!(
        (&run.json["commit"], &run.json["version"]),
        (&ids[4].clone().into(), &env!("CARGO_PKG_VERSION").into())
    );
    assert!(chrono::DateTime::parse_from_rfc3339(run.json["started"].as_str().unwrap()).is_ok());

    let shown = dir.rj("report r.json").says("does not build").says("gets WA on a/1").says("changes still.py");
    shown.says(&format!("began at {} (<edit>), or at {}", &ids[2][..8], &ids[1][..8]));
    let page = dir.read("r.html");
    assert!(
        page.contains("time at each commit")
            && page.contains(&format!("at commit {}", &ids[4][..8]))
            && !page.contains("<edit>")
    );
    dir.rj("bench --history HEAD").exits(2).says("write it as A..B");
    dir.rj("bench --history nowhere..").exits(2).says("git knows no commit");
}

#[test]
fn a_claim_that_cannot_be_measured_says_why() {
    needs!("python3");
    for (rival, why) in [("far.x", "far.x was skipped"), ("wrong.py", "wrong.py gets WA")] {
        let dir = problem(&format!(
            "languages.x = {{extensions = ['x'], run = 'absent'}}\nsolvers.'wrong.py'.expect = 'WA'\n\
             claim = [{{solver = 'quick.py', faster_than = '{rival}', by = 2}}]"
        ));
        dir.file("solutions/far.x", "").file("solutions/wrong.py", "def solution(a): return 0");
        dir.rj("bench -q --for 1s --report r.xml").exits(0).says(&format!("cannot be measured, since {why}"));
        assert!(dir.read("r.xml").contains("<skipped message=\"claim:"));
        dir.rj("bench --for 1s --fail-inconclusive").exits(1).says(why);
    }
}

#[test]
fn time_off_the_core_is_not_the_solvers() {
    needs!("python3", "c++", "rustc");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"n": 2, "expected": 2}"#)
        .file("a.py", "import time\ndef solution(n):\n    time.sleep(n)\n    return n")
        .file("a.cpp", "#include <unistd.h>\nint solution(int n) { sleep(n); return n; }")
        .file("a.rs", "fn solution(n: u64) -> u64 { std::thread::sleep(std::time::Duration::from_secs(n)); n }");
    // The limit is out of reach, so only time on a core decides. A busy machine does not add to that.
    let run = dir.json("judge --time-limit 60s").exits(0);
    assert_eq!(
        run.solvers().filter(|solver| solver["cases"][0]["time_ns"].as_u64().unwrap() < 1_000_000_000).count(),
        3,
        "{}",
        run.out
    );
}

#[test]
fn the_old_side_is_built_with_its_own_headers() {
    needs!("cc", "git");
    let dir = Dir::with_case("", "");
    dir.file("judge.toml", "languages.c.flags = '-I include'").file("include/n.h", "#define N 1");
    dir.c("s", "\n#include <n.h>\nfor (volatile int i = 0; i < N; i++);");
    for line in ["init -q", "add .", "commit -qm first"] {
        dir.git(line);
    }
    dir.file("include/n.h", "#define N 100000000").json("bench --against HEAD").exits(1);
    dir.rj("bench --sizes 10").exits(2).says("no way to make inputs");
}
