//! Inputs with no generator: stated in `[input]`, read from a statement, or guessed from the examples.

use crate::rig::{Dir, REPO};

const SUM: &str = "input()\nprint(sum(map(int, input().split())))";
const SKIPS_REPEATS: &str = "input()\nprint(sum(set(map(int, input().split()))))";

/// Two examples of summing an array, a right solver and one that passes them by luck.
fn sums() -> Dir {
    let dir = Dir::new();
    dir.file("cases/1.in", "3\n1 5 2\n").file("cases/1.out", "8\n");
    dir.file("cases/2.in", "4\n9 3 4 7\n").file("cases/2.out", "23\n");
    dir.file("brute.py", SUM).file("a.py", SKIPS_REPEATS);
    dir
}

fn stated(layout: &str, constraints: &str) -> String {
    format!("[input]\nlayout = '''\n{layout}'''\nconstraints = '''\n{constraints}'''\n")
}

#[test]
fn one_command_goes_from_examples_to_a_finding_that_can_be_saved() {
    needs!("python3");
    let dir = sums();
    let run = dir.json("stress a.py brute.py --seed 1 --runs 400").exits(1);
    let failure = &run.json["failure"];
    assert_eq!(run.json["source"], "guessed");
    assert!(failure["input"].as_str().unwrap().split_whitespace().count() <= 4, "{failure}");
    assert!(failure["assumes"].to_string().contains("the layout is"), "{failure}");
    dir.rj("add found --last").exits(0);
    assert_eq!(failure["input"], dir.read("cases/found.in"));
    assert_eq!(failure["expected"].as_str().unwrap().trim(), dir.read("cases/found.out").trim());
    dir.rj("judge a.py").exits(1);
}

#[test]
fn one_constraint_rules_a_false_alarm_out() {
    needs!("python3");
    let run = sums().json("stress a.py --constraint 'distinct(a)' --seed 1 --runs 120").exits(0);
    assert_eq!(run.json["reference"], "brute.py");
}

#[test]
fn a_finding_under_stated_constraints_is_smallest_and_assumes_nothing() {
    needs!("python3");
    let dir = sums();
    dir.file("judge.toml", stated("n\na[n]", "1 ≤ n ≤ 2×10^5\n1 <= a_i <= 1,000"));
    let run = dir.json("stress a.py brute.py --seed 1").exits(1);
    assert_eq!(run.json["failure"]["input"], "2\n1 1\n");
    assert_eq!(run.json["failure"]["assumes"].as_array().unwrap().len(), 0);
}

#[test]
fn the_shipped_tree_shrinks_to_three_vertices() {
    needs!("python3");
    let line = format!("stress from-the-root.py --problem '{REPO}/examples/tree-diameter' --seed 1");
    let run = Dir::new().json(&line).exits(1);
    assert!(run.json["failure"]["input"].as_str().unwrap().starts_with("3\n"), "{}", run.out);
}

#[test]
fn a_faulty_description_is_an_error_with_its_line() {
    let dir = sums();
    for (layout, constraints, place) in [
        ("n\na[m]", "", "judge.toml:4"),
        ("n\na[n]", "1 <= n <= 9\n1 <= b <= 9", "judge.toml:7"),
        ("n\na[n]", "1 <= n <=", "judge.toml:6"),
        ("n\na[n]", "9 <= n <= 1", "judge.toml:6"),
    ] {
        dir.file("judge.toml", stated(layout, constraints)).rj("generate").exits(2).says(place);
    }
}

#[test]
fn a_case_outside_the_constraints_is_a_warning() {
    needs!("python3");
    let dir = sums();
    let run = dir.file("judge.toml", stated("n\na[n]", "1 <= n <= 3\n1 <= a <= 9")).json("judge brute.py").exits(0);
    assert!(run.json["warnings"].to_string().contains("1 <= n <= 3"), "{}", run.out);
}

#[test]
fn a_saved_guess_generates_and_the_rest_of_the_file_stays() {
    let dir = sums();
    dir.file("judge.toml", "name = 'Sums' # mine\n").rj("infer --save").exits(0).says("a[n]");
    assert!(dir.read("judge.toml").starts_with("name = 'Sums' # mine\n\n[input]"));
    let input = dir.rj("generate --seed 3 --plain --size 7").exits(0).out;
    assert_eq!(input.lines().map(|line| line.split(' ').count()).collect::<Vec<_>>(), [1, 7]);
    assert_eq!(dir.rj("generate --seed 3 --plain --size 7").out, input);
    dir.file("judge.toml", stated("n\na[n]", "1 <= n <= 10^9")).rj("generate --plain --size 100000000").exits(2);
}

#[test]
fn references_that_disagree_prove_nothing_and_with_none_a_crash_is_found() {
    needs!("python3");
    let dir = sums();
    let run = dir.file("b.py", SKIPS_REPEATS).json("stress a.py brute.py b.py --seed 1 --runs 100").exits(0);
    assert!(run.json["dropped"].as_u64().unwrap() > 0);
    std::fs::remove_file(dir.path("brute.py")).unwrap();
    dir.file("c.py", "input()\na = list(map(int, input().split()))\nassert a[0] != 2\nprint(sum(a))");
    assert_eq!(dir.json("stress c.py --seed 1").exits(1).json["failure"]["verdict"], "RE");
}

#[test]
fn a_generator_beside_the_source_is_used_and_its_input_is_shrunk() {
    needs!("python3");
    let dir = sums();
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 30)\n\
        print(n)\nprint(*(random.randint(1, 9) for _ in range(n)))";
    let run = dir.file("gen.py", generator).json("stress a.py brute.py --seed 1").exits(1);
    assert_eq!(run.json["source"], "generator");
    assert!(run.json["failure"]["input"].as_str().unwrap().split_whitespace().count() <= 4, "{}", run.out);
}

#[test]
fn a_statement_gives_the_bounds_and_what_was_not_understood_is_shown() {
    let dir = Dir::new();
    let readme = "# 합\n\n##### 제한사항\n\n- 1 ≤ `nums`의 길이 ≤ 1,000\n- 3 ≤ `nums`의 원소 ≤ 77\n\
        - 항상 짝을 지을 수 있는 경우만 주어집니다.\n\n##### 입출력 예\n\n\
        <table><thead><tr><th>nums</th><th>result</th></tr></thead>\
        <tbody><tr><td>[3, 4]</td><td>7</td></tr></tbody></table>\n";
    dir.file("README.md", readme).file("s.py", "def solution(nums): return sum(nums)");
    dir.rj("infer").exits(0).says("<= 77").says("from the statement").says("not understood: 항상 짝을");
}

#[test]
fn a_description_serves_the_slow_search_new_cases_and_growth() {
    let dir = Dir::with_case("1\n1\n", "2\n");
    dir.script("solutions/words", "wc -w");
    dir.file("judge.toml", format!("reference = 'words'\n{}", stated("n\na[n]", "1 <= n <= 50\n1 <= a <= 9")));
    dir.rj("stress words --slow --runs 220").exits(0);
    dir.rj("add more --generate 2 --seed 1").exits(0);
    assert_eq!(dir.read("cases/more/2.in").lines().count(), 2);
    dir.rj("bench --sizes 10,20").exits(0);
}

#[test]
fn a_first_case_can_be_added_beside_a_lone_source() {
    let dir = Dir::new();
    dir.file("a.py", SUM).file("input.txt", "1\n3\n").rj("add 1 --input input.txt --expected 3").exits(0);
    assert_eq!(dir.read("cases/1.in"), "1\n3\n");
}

#[test]
fn a_misplaced_key_and_a_generator_that_ignores_its_seed_are_named() {
    let dir = Dir::new();
    dir.script("solutions/s", "cat").script("gen", "echo 1");
    dir.file("judge.toml", "[limits]\ngenerator = 'gen'").rj("stress s s").exits(2).says("above");
    let run = dir.file("judge.toml", "generator = 'gen'").json("stress s s --runs 9").exits(0);
    assert_eq!(run.json["distinct"], 1);
    assert!(run.json["warnings"].to_string().contains("the same input in all"), "{}", run.out);
}

#[test]
fn a_long_finding_is_printed_whole() {
    let dir = Dir::new();
    dir.script("solutions/good", "echo 1").script("solutions/bad", "echo 2");
    dir.file("judge.toml", stated("s", "len(s) == 900\nchars(s, \"x\")"));
    dir.rj("stress bad good").exits(1).says(&"x".repeat(900));
}

#[test]
fn zeros_and_ones_are_not_taken_for_indices() {
    let dir = Dir::with_case("2\n0 1\n1 0\n", "");
    dir.file("cases/more.in", "3\n0 1 1\n1 0 0\n0 1 0\n").file("cases/more.out", "");
    dir.rj("infer").exits(0).says("0 <= a[i] <= 1 ");
}

#[test]
fn promises_that_the_examples_show_are_guessed() {
    let table = [
        (&["RSM\n", "SMR\n"][..], "distinct_chars(s)"),
        (&["7\n1 2 1 3 3 3\n", "10\n1 1 3 1 2 3 3 5 7\n"], "a[i] <= i"),
        (&["6 1 0 2\n", "5 2 1 2\n", "15 4 3 2\n"], "b + c + d <= a"),
        (&["3 3\n1 2 2\n2 3 3\n1 3 6\n", "5 6\n1 2 71\n1 3 9\n2 3 22\n2 5 1\n3 4 24\n4 5 10\n"], "simple(u, v)"),
        (&["3\n0 5 2\n5 0 7\n2 7 0\n", "2\n0 9\n9 0\n"], "symmetric(a)"),
        (&["3\n0 5 2\n4 0 7\n8 1 0\n", "2\n0 9\n3 0\n"], "diagonal(a, 0)"),
        (&["4\n", "1048575\n"], "<= 1048575 "),
        (&["9 4\n1 3 6\n2 2 5\n1 5 2\n2 3 5\n", "8 2\n2 1 8\n1 7 4\n"], "v2 <= w2"),
        (&["2 3\n1 1 1 2 0\n1 2 2 2 1\n2 2 1 2 2\n", "4 4\n1 4 1 4 0\n1 4 1 4 1\n1 4 1 4 2\n1 4 1 4 0\n"], "1 <= b "),
    ];
    for (examples, guess) in table {
        let dir = Dir::new();
        for (at, example) in examples.iter().enumerate() {
            dir.file(&format!("cases/{at}.in"), example).file(&format!("cases/{at}.out"), "0");
        }
        dir.rj("infer").exits(0).says(guess);
    }
}

#[test]
fn an_input_that_the_reference_has_no_answer_to_blames_nobody() {
    let dir = Dir::with_case("2\n", "1\n");
    dir.file("cases/2.in", "8\n").file("cases/2.out", "4\n");
    dir.script("half", "read n; echo $((n / 2))").script("even", "read n; [ $((n % 2)) = 1 ] || echo $((n / 2))");
    dir.rj("stress half even --seed 1 --runs 40").exits(0).says("answer was unlike those of the examples");
    dir.file("judge.toml", "input = {layout = 'n', constraints = '1 <= n <= 9'}")
        .rj("stress half even --seed 1")
        .exits(1);
}

#[test]
fn a_failure_that_breaks_a_likely_rule_is_a_doubt_until_the_rule_is_denied() {
    let dir = Dir::with_case("3 6\n", "3\n");
    dir.file("cases/2.in", "5 36\n").file("cases/2.out", "31\n");
    dir.script("signed", "read l r; echo $((r - l))").script("clamped", "read l r; echo $((r > l ? r - l : 0))");
    dir.rj("stress signed clamped --seed 1 --runs 400").exits(0).says("gets WA, and breaks `a <= b`");
    dir.rj("infer --save").exits(0);
    let without_rule: Vec<_> =
        dir.read("judge.toml").lines().filter(|line| !line.starts_with("a <= b")).map(String::from).collect();
    dir.file("judge.toml", without_rule.join("\n")).rj("stress signed clamped --seed 1 --runs 400").exits(1);
}

#[test]
fn unusual_spaces_and_arrows_lose_nothing() {
    let dir = Dir::with_case("2\n1\u{a0}2\n3\u{a0}4\n", "0");
    dir.rj("infer").exits(0).says("n: x y");
    let readme = "<p>A move is 1 --> 2. It is guaranteed that a way out exists.</p>\n\
        <p><strong>Example 1:</strong></p>\n<pre>Input: n = 2\nOutput: 1</pre>\n\
        <p><strong>Constraints:</strong></p>\n<ul><li>1 &lt;= n &lt;= 9</li></ul>";
    let dir = Dir::new();
    dir.file("README.md", readme).file("s.py", "def f(n): return 1").rj("infer").exits(0).says("a way out exists");
}

#[test]
fn a_fractional_bound_on_an_integer_is_kept() {
    let dir = Dir::new();
    dir.file("judge.toml", "[[param]]\nname = 'a'\ntype = 'int[]'\nlen = 40\nrange = [0.5, 2.5]");
    let input = dir.rj("generate --seed 1 --plain --size 40").exits(0).out;
    assert!(input.contains('1') && input.contains('2') && !input.contains(['0', '3']), "{input}");
}
