//! `rj stress`.

use crate::rig::{Dir, REPO};

#[test]
fn a_wrong_board_is_found_shrunk_and_saved_alike_at_any_number_of_jobs() {
    needs!("python3");
    let dir = Dir::ricochet();
    let stress = |flags: &str| {
        dir.json(&format!(
            "stress '{REPO}/examples/flawed/stops-over-goal.py' --problem . --seed 4 --runs 9999 {flags}"
        ))
        .exits(1)
        .json
    };
    let (one, many) = (stress("-j 1"), stress("-j 8 --save"));
    assert_eq!((&one["failure"], &one["runs"]), (&many["failure"], &many["runs"]));
    assert_eq!(one["failure"]["input"].as_str().unwrap().replace('\n', "").len(), 9);
    assert!(one["failure"]["picture"].as_str().unwrap().contains('R'));
    assert_eq!(one["failure"]["input"], dir.read(&format!("cases/{}.in", many["saved"].as_str().unwrap())));
    dir.rj("judge").exits(0);
    assert!(dir.json("stress bitboard --seed 1 --runs 3000").exits(0).json["failure"].is_null());
}

fn with_params(params: &str, reference: &str, solver: &str) -> Dir {
    let dir = Dir::new();
    dir.file("judge.toml", format!("reference = 'good.py'\nparam = [{params}]"))
        .file("good.py", reference)
        .file("s.py", solver);
    dir
}

#[test]
fn generated_arguments_keep_every_constraint() {
    needs!("python3");
    let params = "{name='k', type='int', range=[0, 'len(p) - 1']}, {name='n', type='int', range=[1, 100000]},
        {name='p', type='int[]', len='n', permutation=true}, {name='a', type='long[]', len=[0, 'n'], range=[-9e18, 9e18], sorted=true, distinct=true},
        {name='g', type='string[]', len=[1, 4], item_len=[2, 5], chars='x-z', rectangular=true}, {name='d', type='double', range=[0.5, 1]}";
    let checks = "def solution(k, n, p, a, g, d):\n    assert 0 <= k < n and sorted(p) == list(range(1, n + 1)) and a == sorted(set(a)) and len(a) <= n\n    \
        assert len(set(map(len, g))) == 1 and set(''.join(g)) <= set('xyz') and 0.5 <= d <= 1\n    return ";
    let dir = with_params(params, &format!("{checks}False"), &format!("{checks}False"));
    assert!(dir.json("stress s.py --seed 1 --runs 1000").exits(0).json["runs"].as_u64().unwrap() > 900);
    let failure = &dir
        .file("s.py", format!("{checks}n > 2 and p[0] > p[1]"))
        .json("stress s.py --seed 1")
        .exits(1)
        .json["failure"];
    assert!(failure["input"].as_str().unwrap().starts_with("0\n3\n"), "{failure}");
}

#[test]
fn elements_characters_and_magnitudes_shrink() {
    needs!("python3");
    for (param, fault, verdict, smallest) in [
        ("type='int[]', len=[0, 50], range=[-1000000, 1000000]", "any(x > 777 for x in a)", "WA", "[778]\n"),
        ("type='string', len=[1, 50], chars='a-z'", "len(a) > 3 and 1 / 0", "RE", "\"aaaa\"\n"),
        ("type='long', range=[1, 1000000000000]", "a == 10**12", "WA", "1000000000000\n"),
        ("type='bool[]', len=[0, 2]", "len(a) > 1 and sum(range(10**9))", "TLE", "[false,false]\n"),
    ] {
        let dir = with_params(
            &format!("{{name='a', {param}}}"),
            "solution = lambda a: False",
            &format!("solution = lambda a: {fault}"),
        );
        let run = dir.json("stress s.py --seed 2 --runs 5000 --time-limit 100ms").exits(1);
        assert_eq!([&run.json["failure"]["verdict"], &run.json["failure"]["input"]], [verdict, smallest]);
    }
}

#[test]
fn a_generator_program_feeds_stdin_solvers_and_its_faults_are_je() {
    let dir = Dir::new();
    dir.script("solutions/good", "cat")
        .script("solutions/bad", "read n; [ $n -lt 5 ] && echo $n; exit 0")
        .script("gen", "echo $2");
    dir.file("judge.toml", "generator = 'gen'")
        .rj("stress bad --seed 1 --runs 20")
        .exits(0)
        .says("the candidates are: good");
    assert_eq!(dir.json("stress bad --reference good --seed 1 --runs 500").exits(1).json["failure"]["input"], "5\n");
    dir.script("solutions/broken", "exit 1")
        .json("stress good --reference broken")
        .exits(3)
        .says("the reference failed");
    dir.script("gen", "exit 9").json("stress bad --reference good").exits(3).says("the generator exited with code 9");
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let dir = Dir::new();
    dir.script("solutions/good", "")
        .script("solutions/once", &format!("mkdir '{}' && echo first; exit 0", dir.path("seen").display()));
    dir.script("gen", "").file("judge.toml", "generator = 'gen'\nreference = 'good'");
    assert_eq!(dir.json("stress once --no-sandbox").exits(1).json["failure"]["flaky"], true);
}

#[test]
fn the_slow_search_reaches_a_time_out_or_reports_its_slowest() {
    needs!("python3");
    let dir = Dir::ricochet();
    let run = dir.json(&format!("stress '{REPO}/examples/flawed/marks-late.py' --problem . --slow --size 30 --seed 1 --runs 5000 --time-limit 200ms"));
    assert_eq!(run.exits(1).json["failure"]["verdict"], "TLE");
    let run = dir.json("stress deque --slow --size 12 --runs 400 --save").exits(0);
    assert_eq!(run.json["slowest"]["input"], dir.read(&format!("cases/{}.in", run.json["saved"].as_str().unwrap())));
}

/// A search in which `MISTAKE` switches on one of the usual faults.
const FAULTY_SEARCH: &str = "
def solution(b):
    h, w = len(b), len(b[0])
    start, goal = (next((y, x) for y in range(h) for x in range(w) if b[y][x] == c) for c in 'RG')
    if MISTAKE == 'swapped': goal = goal[::-1]
    walls = 'D' + {'goal-wall': 'G', 'start-wall': 'R'}.get(MISTAKE, '')
    moves, queue = {start: 0}, [start]
    while queue:
        cell = queue.pop(-1 if MISTAKE == 'depth-first' else 0)
        if cell == goal: return moves[cell]
        for dy, dx in (0, 1), (1, 0), (0, -1), (-1, 0):
            (y, x), path = cell, [cell]
            while 0 <= y + dy < h and 0 <= x + dx < w and b[y + dy][x + dx] not in walls:
                y, x = y + dy, x + dx
                path.append((y, x))
                if MISTAKE == 'passes-goal' and (y, x) == goal: break
            if MISTAKE == 'no-edge' and not (0 <= y + dy < h and 0 <= x + dx < w): continue
            for stop in path if MISTAKE == 'queues-path' else path[-1:]:
                if stop not in moves:
                    moves[stop] = moves[cell] + 1
                    queue.append(stop)
    return 0 if MISTAKE == 'zero' else -1
";

#[test]
fn each_usual_mistake_shrinks_to_a_small_board() {
    needs!("python3");
    let dir = Dir::ricochet();
    dir.file("s.py", format!("MISTAKE = None{FAULTY_SEARCH}"))
        .json("stress s.py --seed 1 --runs 200 --size 9")
        .exits(0);
    for mistake in
        ["passes-goal", "goal-wall", "start-wall", "zero", "swapped", "depth-first", "queues-path", "no-edge"]
    {
        let run = dir
            .file("s.py", format!("MISTAKE = '{mistake}'{FAULTY_SEARCH}"))
            .json("stress s.py --seed 1 --runs 5000")
            .exits(1);
        assert!(run.json["failure"]["input"].as_str().unwrap().replace('\n', "").len() <= 25, "{mistake}: {}", run.out);
    }
}

#[test]
fn parameters_need_no_types_and_their_guess_can_be_saved() {
    needs!("python3");
    let dir = Dir::new();
    dir.file(
        "cases/1.json",
        r#"[{"a": [], "s": "x", "k": 1.5, "expected": 0}, {"a": [[5000000000]], "s": "", "k": 2, "expected": 1}]"#,
    )
    .file("s.py", "def solution(a, s, k): return len(a)");
    assert_eq!(dir.json("stress s.py --reference s.py --seed 1 --runs 20").exits(0).json["runs"], 20);
    dir.rj("infer --save").exits(0).says("len(a)");
    assert_eq!(dir.json("stress s.py --reference s.py --seed 1 --runs 20").exits(0).json["runs"], 20);
}

#[test]
fn listed_values_are_all_that_is_generated_or_shrunk_to() {
    needs!("python3");
    let dir = Dir::new();
    let params = "param = [{name = 'turns', type = 'string[]', values = ['left', 'right']}, {name = 'k', type = 'int', values = [7, 30]}]";
    let check = "def solution(turns, k):\n    assert set(turns) <= {'left', 'right'} and k in (7, 30)\n    return";
    dir.file("judge.toml", params)
        .file("sure.py", format!("{check} turns.count('right')"))
        .file("s.py", format!("{check} min(2, turns.count('right'))"));
    let run = dir.json("stress s.py --reference sure.py --seed 1").exits(1);
    assert_eq!(run.json["failure"]["input"].as_str().unwrap().replace(' ', ""), "[\"right\",\"right\",\"right\"]\n7\n");
    dir.rj("stress sure.py --slow --seed 1 --runs 400 --size 5").exits(0);
    dir.file("judge.toml", params.replace("30", "'x'")).rj("stress s.py").exits(2).says("`values` of its own type");
}

#[test]
fn a_patched_prototype_is_no_failure() {
    needs!("node");
    let dir = Dir::new();
    dir.file("judge.toml", "param = [{name = 'a', type = 'int[]'}]").file("sure.js", "const solution = a => a.pop();");
    let patch = "Object.defineProperty(Array.prototype, 'last', { get() { return this[this.length - 1]; } });";
    dir.file("s.js", format!("{patch} const solution = a => a.last;"));
    assert_eq!(dir.json("stress s.js --reference sure.js --seed 1 --runs 8").exits(0).json["runs"], 8);
}
