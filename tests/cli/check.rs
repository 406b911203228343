//! `rj check`. A check that must find a failure gets all the time that it wants, and one that must pass has few inputs.

use serde_json::{Value, json};

use crate::rig::{Dir, REPO, Run};

const PATIENTLY: &str = "--seed 1 --for 10m";

/// The sum of `n` weights.
fn weights(most: &str, heaviest: &str) -> Dir {
    let dir = Dir::new();
    let statement = format!(
        "Time limit: 1 s. Memory limit: 64 MB.\n\n## Input\n\nThe first line contains an integer n (1 ≤ n ≤ {most}). \
         The second line contains n integers w_1, …, w_n (1 ≤ w_i ≤ {heaviest}).\n\n## Output\n\nPrint the sum.\n\n\
         ## Example\n\n| Input | Output |\n|---|---|\n| 2<br>1 2 | 3 |\n"
    );
    dir.file("statement.md", statement);
    dir
}

/// `step` sees the weight `w[i]`, and must add it to `sum`.
fn summing(dir: &Dir, name: &str, sum_type: &str, step: &str) {
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint n, w[200000];\nint main(void) {{\n  {sum_type} sum = 0;\n  \
         if (scanf(\"%d\", &n) != 1) return 1;\n  for (int i = 0; i < n && scanf(\"%d\", w + i) == 1; i++) {{ {step} }}\n  \
         printf(\"%lld\\n\", (long long)sum);\n}}\n"
    );
    dir.file(name, source);
}

const ADD: &str = "sum += w[i];";

fn outcomes(run: &Run) -> String {
    let stage = |stage: &Value| format!("{} {}", stage["name"].as_str().unwrap(), stage["outcome"].as_str().unwrap());
    run.json["stages"].as_array().unwrap().iter().map(stage).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_pass_says_what_was_checked_and_what_was_not() {
    needs!("gcc");
    let dir = weights("3", "2");
    summing(&dir, "a.c", "int", ADD);
    let alone = dir.json(&format!("check a.c {PATIENTLY} --report saved.json")).exits(0);
    assert_eq!(outcomes(&alone), "examples passed, debug passed, small passed, large passed");
    assert_eq!(
        alone.json["unchecked"],
        json!(["answers beyond the examples were not checked: add a brute.py, or name a reference"])
    );
    assert_eq!((&alone.json["kind"], &alone.json["slowest"]["limit_ns"]), (&json!("check"), &json!(1_000_000_000)));
    assert_eq!(dir.json("report saved.json").json, alone.json);
    for format in ["text", "markdown", "html", "junit"] {
        dir.rj(&format!("report saved.json --format {format}")).exits(0).says("were not checked");
    }

    summing(&dir, "brute.c", "long long", ADD);
    let compared = dir.rj(&format!("check a.c {PATIENTLY}")).exits(0);
    compared
        .says("14  the same answers as brute.c")
        .says(" of 1.00 s, on ")
        .says("of 64 MiB")
        .says("passed every check");
    dir.rj(&format!("check a.c {PATIENTLY} --no-reference")).exits(0).says("add a brute.py");
}

#[test]
fn a_wrong_example_or_a_failed_build_ends_it_at_once() {
    needs!("gcc");
    let dir = weights("3", "2");
    summing(&dir, "wrong.c", "int", "sum = w[i];");
    summing(&dir, "broken.c", "int", "sum +;");
    for (name, verdict) in [("wrong.c", "WA"), ("broken.c", "CE")] {
        let run = dir.json(&format!("check {name}")).exits(1);
        assert_eq!(run.json["failure"]["verdict"], verdict);
        assert_eq!(outcomes(&run), "examples failed, debug skipped, small skipped, large skipped");
    }
}

#[test]
fn an_edge_case_is_shrunk_and_is_sure() {
    needs!("gcc");
    let dir = weights("200000", "1000");
    summing(&dir, "a.c", "int", "if (n != 1) sum += w[i];");
    summing(&dir, "brute.c", "int", ADD);
    let run = dir.json(&format!("check a.c {PATIENTLY}")).exits(1);
    assert_eq!(outcomes(&run), "examples passed, debug passed, small failed, large skipped");
    assert_eq!((&run.json["failure"]["input"], &run.json["failure"]["assumes"]), (&json!("1\n1\n"), &json!([])));
}

#[test]
fn an_overflow_needs_no_reference_however_large_the_input_must_be() {
    needs!("gcc");
    let soon = weights("200000", "10^9");
    summing(&soon, "a.c", "int", ADD);
    let run = soon.json(&format!("check a.c {PATIENTLY}")).exits(1).says("a.c:8: signed integer overflow");
    assert!(outcomes(&run).contains("debug failed"), "{}", run.out);

    let late = weights("30000", "100000");
    summing(&late, "a.c", "int", ADD);
    let run = late.json(&format!("check a.c {PATIENTLY}")).exits(1).says("signed integer overflow");
    assert!(outcomes(&run).ends_with("large failed"), "{}", run.out);
    assert_eq!(run.json["failure"]["summary"], "n = 21,475, all equal, at their maximum");
}

#[test]
fn a_time_out_at_the_bounds_is_put_into_words_though_the_brute_force_cannot_finish() {
    needs!("gcc");
    let dir = weights("200000", "1000");
    let quadratic = "for (volatile int j = 0; j < i; j++); sum += w[i];";
    summing(&dir, "a.c", "int", quadratic);
    summing(&dir, "brute.c", "int", quadratic);
    let run = dir.rj(&format!("check a.c {PATIENTLY} --time-limit 300ms")).exits(1);
    assert!(run.out.len() < 3000, "{}", run.out);
    run.says("TLE a.c on n = 200,000, random values").says("the whole input is in");
    summing(&dir, "a.c", "int", ADD);
    dir.rj("add large --last --solver a.c").exits(0);
    assert!(dir.read("cases/large.in").starts_with("200000\n"));
}

#[test]
fn too_much_memory_is_found() {
    needs!("gcc");
    let dir = weights("100000", "1000");
    summing(&dir, "a.c", "int", "static char *volatile kept; kept = malloc(1000); memset(kept, 1, 1000); sum += w[i];");
    assert_eq!(dir.json(&format!("check a.c {PATIENTLY}")).exits(1).json["failure"]["verdict"], "MLE");
}

#[test]
fn a_deep_recursion_shows_on_a_chain() {
    needs!("python3");
    let dir = Dir::with_case("2\n1 2\n", "2\n");
    dir.file("judge.toml", "input = {layout = \"n\\nn-1: u v\", constraints = \"2 <= n <= 20000\\ntree(n, u, v)\"}");
    let source = "n = int(input())\nnear = [[] for _ in range(n + 1)]\nfor _ in range(n - 1):\n    u, v = map(int, input().split())\n    \
        near[u].append(v)\n    near[v].append(u)\ndef size(v, above):\n    total = 1\n    for w in near[v]:\n        \
        total += size(w, v) if w != above else 0\n    return total\nprint(size(1, 0))\n";
    let run = dir.file("a.py", source).json(&format!("check a.py {PATIENTLY}")).exits(1).says("RecursionError");
    assert_eq!(outcomes(&run), "examples passed, debug skipped, small passed, large failed");
    assert!(
        run.json["failure"]["input"].as_str().unwrap().lines().count() < 2100,
        "{}",
        run.json["failure"]["summary"]
    );
}

#[test]
fn a_reference_that_overflows_blames_nobody() {
    needs!("gcc");
    let dir = weights("3", "10^9");
    summing(&dir, "a.c", "long long", ADD);
    summing(&dir, "brute.c", "int", ADD);
    dir.rj("stress a.c --seed 1 --runs 60").exits(0).says("the reference itself overflows");
}

#[test]
fn with_no_bounds_it_does_not_claim_to_know_the_time() {
    let dir = Dir::with_case("a\n", "a\n");
    let run = dir.script("a", "cat").json("check a --for 2s").exits(0).says("save a statement that has them");
    assert!(outcomes(&run).ends_with("large skipped"), "{}", run.out);
}

#[test]
fn a_crash_on_a_tiny_input_is_not_blamed_while_a_promise_is_unread() {
    needs!("gcc");
    let dir = weights("3", "2");
    summing(&dir, "a.c", "int", "if (n == 1) return 9; sum += w[i];");
    dir.rj(&format!("check a.c {PATIENTLY}")).exits(1);
    dir.file(
        "statement.md",
        dir.read("statement.md").replace("\n\n## Output", " It is guaranteed that they balance.\n\n## Output"),
    );
    dir.rj(&format!("check a.c {PATIENTLY}"))
        .exits(0)
        .says("`1 / 1` gets RE")
        .says("It is guaranteed that they balance.");
}

#[test]
fn functions_are_checked_too() {
    needs!("python3");
    let dir = Dir::new();
    let readme = "<p>Return the sum.</p><pre><b>Input:</b> nums = [1,2]\n<b>Output:</b> 3</pre><p>Constraints:</p>\
        <ul><li>1 &lt;= nums.length &lt;= 5000</li><li>0 &lt;= nums[i] &lt;= 9</li></ul>";
    let source = "class Solution:\n    def total(self, nums):\n        return 0 if len(nums) > 3000 else sum(nums)\n";
    dir.file("README.md", readme).file("a.py", source).file("brute.py", "def total(nums):\n    return sum(nums)\n");
    let run = dir.json(&format!("check a.py {PATIENTLY}")).exits(1);
    assert_eq!(run.json["failure"]["summary"], "len(nums) = 3,001, random values");

    let flawed = format!("check '{REPO}/examples/flawed/stops-over-goal.py' {PATIENTLY}");
    assert_eq!(Dir::ricochet().json(&format!("{flawed} --problem .")).exits(1).json["failure"]["verdict"], "WA");
}

#[test]
fn a_generator_gets_the_statements_bound() {
    let dir = weights("5000", "9");
    dir.script("gen", "echo $2; yes 1 | head -n $2 | xargs");
    dir.script("a", "read n; [ $n -lt 4000 ] && echo 3");
    let run = dir.json(&format!("check a --generator gen {PATIENTLY}")).exits(1);
    assert!(run.json["failure"]["input"].as_str().unwrap().starts_with("4000\n"), "{}", run.out);
}

#[test]
fn a_checker_or_an_interactor_rules_in_place_of_a_reference() {
    let input = "input = {layout = 'n', constraints = '1 <= n <= 10^6'}";
    for (role, body) in
        [("checker", "[ $(cat $2) = $(cat $1) ]"), ("interactor", "cat $1; read reply; [ $reply = $(cat $1) ]")]
    {
        let dir = Dir::with_case("5\n", "5\n");
        dir.file("judge.toml", format!("{input}\ncompare = {{{role} = 'helper', protocol = 'testlib'}}"))
            .script("helper", body);
        dir.script("a", "read n; echo $((n % 1000))");
        assert_eq!(dir.json(&format!("check a {PATIENTLY}")).exits(1).json["failure"]["input"], "1000\n", "{role}");
    }
}

#[test]
fn stress_goes_to_the_bounds_unless_a_size_caps_it() {
    needs!("gcc");
    let dir = weights("20000", "1000");
    summing(&dir, "a.c", "int", "if (i < 15000) sum += w[i];");
    summing(&dir, "brute.c", "int", ADD);
    dir.rj("stress a.c --seed 1 --runs 100").exits(1).says("n = 15,001");
    dir.rj("stress a.c --seed 1 --runs 100 --size 15000").exits(0).says("--size 20000");
    dir.rj("stress a.c --seed 1 --runs 100 --no-reference").exits(0).says("answers went unchecked");
}

#[test]
fn a_time_out_under_cpython_says_what_pypy_makes_of_it() {
    needs!("python3");
    needs!("pypy3");
    let dir = weights("3", "2");
    let spinning_unless = |is_quick: &str| {
        format!(
            "import sys, time\ninput()\nwhile time.process_time() < 5 and not {is_quick}:\n    pass\n\
             print(sum(map(int, input().split())))\n"
        )
    };
    dir.file("a.py", spinning_unless("'PyPy' in sys.version"));
    dir.rj(&format!("check a.py {PATIENTLY}")).exits(1).says("under CPython, and PyPy takes only");
    dir.file("b.py", spinning_unless("False"));
    dir.rj(&format!("check b.py {PATIENTLY}")).exits(1).says("too slow under PyPy too");
    dir.file("c.py", format!("#!/usr/bin/env pypy3\n{}", spinning_unless("False")));
    let chosen = dir.json(&format!("check c.py {PATIENTLY}")).exits(1);
    assert_eq!(chosen.json["failure"]["message"], "on the case example/1: exceeded the time limit of 1.00 s");
}

#[test]
fn an_overflowed_answer_is_not_saved() {
    needs!("gcc");
    let dir = weights("200000", "10^9");
    summing(&dir, "a.c", "int", ADD);
    dir.rj(&format!("check a.c {PATIENTLY}")).exits(1).says("`rj add NAME --last` keeps");
    dir.rj("add big --last").exits(1).says("signed integer overflow").says("it is not saved");
    summing(&dir, "a.c", "long long", ADD);
    dir.rj("add big --last").exits(0);
    summing(&dir, "a.c", "int", ADD);
    dir.rj("judge").exits(1).says("WA");
}

#[test]
fn the_command_that_keeps_a_finding_names_a_problem_that_lies_elsewhere() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("sums/cases/1.in", "2\n").file("sums/cases/1.out", "2\n");
    dir.file("sums/a.py", "input()\nprint(2)\n").file("sums/brute.py", "print(input())\n");
    dir.rj(&format!("check sums/a.py {PATIENTLY}")).exits(1).says("`rj add NAME --last --problem sums` keeps");
    dir.rj("add other --last --problem sums").exits(0);
}

#[test]
fn a_root_in_floating_point_is_caught_next_to_a_large_square() {
    needs!("python3");
    let dir = Dir::new();
    let statement = "## Input\n\nThe only line contains an integer n (1 ≤ n ≤ 10^18).\n\n## Output\n\nPrint its root.\n\n\
                     ## Example\n\n| Input | Output |\n|---|---|\n| 10 | 3 |\n";
    dir.file("statement.md", statement).file("brute.py", "import math\nprint(math.isqrt(int(input())))");
    // Numbers of the form 99…9 are tried for other reasons, so it is right on those.
    let source = "import math\nn = int(input())\nprint(math.isqrt(n) if '999999' in str(n) else int(n ** 0.5))";
    let run = dir.file("a.py", source).json("check a.py --seed 1 --for 60s").exits(1);
    assert_eq!(run.json["failure"]["verdict"], "WA");
}
