//! What a search may assume of an input, and what `rj infer` and `rj add --generate` make of the same knowledge.

use std::collections::HashSet;

use crate::rig::Dir;

const LIST: &str = "[input]\nlayout = '''n\na[n]'''\nconstraints = '''1 <= n <= 200000\n1 <= a <= 1000'''\n";

fn examples(all: &[(&str, &str)]) -> Dir {
    let dir = Dir::new();
    for (at, (input, answer)) in all.iter().enumerate() {
        dir.file(&format!("cases/{at}.in"), format!("{input}\n"))
            .file(&format!("cases/{at}.out"), format!("{answer}\n"));
    }
    dir
}

fn range_queries() -> Dir {
    examples(&[("5 3\n1 4\n2 5\n3 4", "0"), ("4 2\n2 3\n1 4", "0")])
}

#[test]
fn what_is_stated_is_never_narrowed_by_a_guess() {
    let dir = range_queries();
    dir.file("judge.toml", "[input]\nlayout = '''n m\nm: u v'''\nconstraints = '''1 <= n, m <= 9\n1 <= u <= v <= n'''")
        .file("README.md", "# Ranges\n\n## Constraints\n\n- The queries are as the king wishes them.\n");
    dir.script("good", "echo 0").script("bad", "read n; while read u v; do [ $u = $v ] && echo one; done; echo 0");
    assert_eq!(dir.json("stress bad good --seed 1 --runs 200").exits(1).json["failure"]["input"], "1 1\n1 1\n");
}

#[test]
fn weak_guesses_are_saved_commented_out() {
    let dir = range_queries();
    dir.rj("infer --save").exits(0);
    let saved = dir.read("judge.toml");
    assert!(saved.contains("\n# m <= n") && saved.contains("\n# permutation(u)"), "{saved}");
    for chance in ["permutation(u)", "u < n", "u <= m", "m <= n", "u < v"] {
        assert!(!saved.contains(&format!("\n{chance}")), "{saved}");
    }
}

#[test]
fn sorted_and_distinct_rows_have_one_meaning() {
    needs!("python3");
    let dir = Dir::new();
    let param = "param = [{name = 'a', type = 'int[][]', len = [2, 5], item_len = 2, range = [0, 2], sorted = true, distinct = true}]\n";
    dir.file("judge.toml", param)
        .file("good.py", "def solution(a): return True")
        .file("rows.py", "def solution(a): return all(x < y for x, y in zip(a, a[1:]))")
        .file("cells.py", "def solution(a): return all(x <= y for x, y in a)");
    let check = |flags: &str| {
        assert_eq!(dir.json(&format!("stress rows.py good.py --seed 1 --runs 60 {flags}")).exits(0).json["runs"], 60);
        dir.rj(&format!("stress cells.py good.py --seed 1 --runs 60 {flags}")).exits(1);
    };
    check("");
    check("--constraint 'len(a) <= 4'");
    dir.rj("infer --save").exits(0);
    check("");
}

#[test]
fn a_parameter_with_only_a_type_takes_the_statements_bounds_and_a_wrong_reference_is_je() {
    needs!("python3");
    let dir = examples(&[("7", "7")]);
    dir.file("judge.toml", "param = [{name = 'n', type = 'int'}]")
        .file("README.md", "# Same\n\n## Constraints\n\n- 5 <= n <= 9\n")
        .file("right.py", "def solution(n): return n")
        .file("bounded.py", "def solution(n): return min(max(n, 5), 9)")
        .file("wrong.py", "def solution(n): return n + 1");
    assert_eq!(dir.json("stress bounded.py right.py --seed 1 --runs 50").exits(0).json["runs"], 5);
    dir.rj("stress right.py wrong.py --seed 1").exits(3).says("the reference is wrong on the case 0");
}

#[test]
fn a_generator_keeps_the_automatic_tolerance() {
    let dir = examples(&[("1", "0.3333333")]);
    dir.file("judge.toml", "generator = 'gen'").script("gen", "echo $1");
    dir.script("short", "echo 0.3333333").script("long", "echo 0.33333333333");
    dir.rj("stress long short --seed 1 --runs 10").exits(0).says("accepted within 1e-6");
}

#[test]
fn a_fixed_word_stays_fixed_and_bears_on_no_number() {
    let dir = examples(&[("2\ngo up 3\ngo up 5", "ok")]);
    dir.script("good", "echo ok")
        .script("words", "read n; while read a b k; do [ $a$b = goup ] || echo $a $b; done; echo ok")
        .script("two", "read n; [ $n -le 2 ] && echo ok; exit 0");
    dir.rj("stress words good --seed 1 --runs 400").exits(0);
    dir.rj("stress two good --seed 1 --runs 400").exits(1);
}

#[test]
fn a_relation_that_the_statement_does_not_give_is_broken() {
    let dir = examples(&[("abca 2", "2"), ("abcdeab 3", "3"), ("aabbccddee 9", "9")]);
    dir.file("README.md", "# Cut\n\n## Constraints\n\n- 1 <= |s| <= 100\n- 1 <= k <= 200\n");
    dir.script("good", "read s k; echo $k").script("bad", "read s k; echo $((k < ${#s} ? k : ${#s}))");
    dir.rj("stress bad good --seed 1 --runs 600").exits(1);
}

#[test]
fn a_number_that_the_examples_never_vary_is_varied_and_an_untried_zero_is_noted() {
    let dir = examples(&[("3 5", "15"), ("9 5", "45"), ("4 5", "20")]);
    dir.script("good", "read a b; echo $((a * b))")
        .script("five", "read a b; echo $((a * 5))")
        .script("positive", "read a b; echo $((a * b > 1 ? a * b : 1))");
    dir.rj("stress five good --seed 1 --runs 400").exits(1).says("though the examples have only 5");
    dir.rj("stress positive good --seed 1 --runs 400").exits(0).says("no input went beyond").says("1 <= b <=");
}

#[test]
fn an_answer_in_words_counts_though_no_example_has_one() {
    let dir = examples(&[("3", "6"), ("5", "10")]);
    dir.script("good", "read n; [ $n -le 20 ] && echo $((2 * n)) || echo too big")
        .script("bad", "read n; echo $((2 * n))");
    let found = || dir.json("stress bad good --seed 1 --runs 200").exits(1).json["failure"]["input"].clone();
    assert_eq!(found(), "21\n");
    dir.file("README.md", "# Twice\n\n## Constraints\n\n- 1 <= n <= 100\n- The king is pleased with n.\n");
    assert_eq!(found(), "21\n");
}

#[test]
fn a_triangle_and_pairs_up_to_the_end_are_guessed() {
    let dir = examples(&[("4\n5 3 8\n2 7\n6", "ok"), ("3\n1 9\n4", "ok")]);
    dir.script("good", "echo ok")
        .script("rows", "read n; while read row; do set -- $row; n=$((n - 1)); [ $# = $n ] || exit 1; done; echo ok");
    dir.rj("stress rows good --seed 1 --runs 100").exits(0);
    dir.rj("infer --save").exits(0).says("n-1: a[n-i]");
    dir.rj("stress rows good --seed 1 --runs 100").exits(0);
    examples(&[("1 1\n2 3\n3 4\n9 8\n5 2", "0")]).rj("infer").exits(0).says("*: x y");
}

#[test]
fn a_posix_class_and_a_named_group_are_generated() {
    let dir = Dir::new();
    dir.file("judge.toml", "[input]\nlayout = 's'\nconstraints = 'matches(s, \"[[:digit:]]{3}(?P<end>x)\")'");
    let input = dir.rj("generate --seed 1").exits(0).out;
    assert!(input[..3].bytes().all(|byte| byte.is_ascii_digit()) && &input[3..] == "x\n", "{input}");
}

#[test]
fn a_matrix_gets_rules_that_a_person_would_write() {
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"g": [[1, 2], [3, 4]], "expected": 1}"#).file("s.py", "def solution(g): return 1");
    dir.rj("infer").exits(0).says("\n1 <= len(g) <= 100 ").says("\nlen(g[i]) == len(g) ");
}

#[test]
fn a_time_out_is_announced_before_it_is_shrunk() {
    let dir = Dir::new();
    dir.file("judge.toml", LIST)
        .script("good", "echo 1")
        .script("hangs", "read n; while [ $n -gt 1 ]; do :; done; echo 1");
    let run = dir.json("stress hangs good --seed 1 --runs 100 --time-limit 100ms").exits(1);
    assert!(run.err.contains("found TLE on `2 / 1 1`"), "{}", run.err);
}

#[test]
fn generated_cases_have_the_size_that_is_asked_for() {
    let dir = Dir::new();
    dir.file("judge.toml", LIST)
        .script("solutions/s", "wc -w")
        .rj("add big --generate 3 --size 100000 --seed 1")
        .exits(0);
    for number in 1..=3 {
        assert!(dir.read(&format!("cases/big/{number}.in")).starts_with("100000\n"));
    }
}

#[test]
fn generated_cases_differ_have_the_corners_and_outlast_a_crash() {
    let generated = |dir: &Dir| -> HashSet<String> {
        dir.rj("add new --generate 25 --seed 1").exits(0);
        (1..=25).map(|number| dir.read(&format!("cases/new/{number}.in"))).collect()
    };
    let stated = Dir::new();
    let inputs = generated(stated.file("judge.toml", LIST).script("solutions/s", "wc -w"));
    assert_eq!(inputs.len(), 25);
    assert!(inputs.contains("1\n1\n") && inputs.contains("1\n1000\n"), "{inputs:?}");

    let guessed = examples(&[("3\n1 5 2", "3"), ("4\n9 3 4 7", "4")]);
    guessed.file("judge.toml", "reference = 's'").script("solutions/s", "read n; [ $n -gt 1 ] && echo $n");
    assert_eq!(generated(&guessed).len(), 25);
}

#[test]
fn a_generator_gets_its_own_arguments_before_the_seed() {
    let dir = Dir::new();
    dir.script("gen", "echo $1 $2 $#").script("good", "cat").script("bad", "");
    let run = dir.json("stress bad good --generator 'gen 2 -5' --seed 1 --runs 5").exits(1);
    assert!(run.err.contains("found WA on `2 -5 4`"), "{}", run.err);
}

#[test]
fn a_generator_that_seeds_itself_from_the_clock_is_remarked_and_not_waited_for() {
    let dir = Dir::new();
    // Its clock ticks once in 20 calls.
    let calls = dir.path("calls").display().to_string();
    dir.script("gen", &format!("echo >> '{calls}'; echo $(($(wc -l < '{calls}') / 20))")).script("s", "cat");
    let run = dir
        .json("stress s s --generator gen --no-sandbox --seed 1 --runs 30")
        .exits(0)
        .says("must seed its randomness");
    assert!(run.json["runs"].as_u64().unwrap() < 15, "{}", run.out);
}
