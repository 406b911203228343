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
    dir.file("solutions/gone.py", work(1)).file("solutions/mended.py", "def solution(");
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

#[test]
fn growth_tells_linear_work_from_quadratic() {
    needs!("python3");
    let dir = problem("");
    dir.file("solutions/quick.py", "def solution(a):\n    for _ in a: sum(range(100))\n    return sum(a)")
        .file("solutions/slow.py", "def solution(a):\n    for _ in a: sum(range(10 * len(a)))\n    return sum(a)");
    // Over a fiftyfold range, a machine must drift sevenfold to move an exponent by a half.
    let run = dir.json("bench --sizes 8,400 --for 60s --margin 1000%").exits(0);
    let growth = |solver: &str| &run.solver(solver)["growth"];
    assert_eq!(
        ["quick.py", "slow.py"].map(|solver| growth(solver)["exponent"].as_f64().unwrap().round()),
        [1.0, 2.0],
        "{}",
        run.out
    );
    assert_eq!(growth("slow.py")["points"][1][0], 400);
    let boards = Dir::ricochet().json("bench --solver deque --sizes 10,200 --for 60s").exits(0);
    assert_eq!(boards.solver("deque")["growth"]["points"][1][0], 200);
}

#[test]
#[ignore = "builds this project again; .ci/run runs it"]
fn registered_solvers_are_rebuilt_for_the_gate() {
    needs!("git", "cargo");
    // This leaves the harness unoptimised, which is quicker to build. The solvers are optimised all the same.
    let dir = Dir::new()
        .env("RJ_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))
        .env("RUSTFLAGS", "-C opt-level=0 -C debug-assertions=off");
    dir.git(&format!("clone -q '{REPO}' ."));
    let today = |file: &str| std::fs::read_to_string(format!("{REPO}/solutions/{file}")).unwrap();
    // In the commit, `index-queue` is really `bitboard`, so today's is far slower.
    dir.file("solutions/index_queue.rs", today("bitboard.rs")).git("commit -qam faster");
    dir.file("solutions/index_queue.rs", today("index_queue.rs"));
    let run = dir.json("bench --against HEAD --solver index-queue --solver deque --case large").exits(1);
    assert_eq!([&run.solver("index-queue")["outcome"], &run.solver("deque")["outcome"]], ["slower", "same"]);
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
