//! `rj cover`. Each run has far more time than it needs, and few inputs exist, so the clock decides nothing.

use serde_json::{Value, json};

use crate::rig::{Dir, Run, eventually};

const COVER: &str = "cover --seed 1 --for 10m";
/// The greatest of the numbers, or `none` if that is 0.
const RIGHT: &str = "input()\nbest = max(map(int, input().split()))\nprint(best if best != 0 else 'none')\n";

fn stated(rules: &str) -> Dir {
    let dir = Dir::with_case("2\n1 2\n", "2\n");
    dir.file(
        "judge.toml",
        format!("{rules}\n[input]\nlayout = '''\nn\na[n]\n'''\nconstraints = '''\n1 <= n <= 3\n-1 <= a[i] <= 2\n'''\n"),
    );
    dir
}

fn with_reference() -> Dir {
    let dir = stated("reference = 'right.py'");
    dir.file("solutions/right.py", RIGHT);
    dir
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn gaps<'a>(run: &'a Run, kind: &str) -> Vec<&'a Value> {
    run.json["gaps"].as_array().unwrap().iter().filter(|gap| gap["kind"] == kind).collect()
}

fn messages(run: &Run, kind: &str) -> Vec<String> {
    let mut all: Vec<String> = gaps(run, kind).iter().map(|gap| gap["message"].as_str().unwrap().into()).collect();
    all.sort();
    all
}

#[test]
fn each_kind_of_gap_is_named_with_its_input_and_nothing_is_changed() {
    needs!("python3");
    let dir = with_reference();
    dir.file("solutions/last.py", "input()\nprint(input().split()[-1])\n");
    let run = dir.json(&format!("{COVER} --report saved.json")).exits(1);
    assert_eq!(
        messages(&run, "bound"),
        [
            "no case has a[i] = -1, its minimum",
            "no case has a[i] = 0",
            "no case has n = 1, its minimum",
            "no case has n = 3, its maximum"
        ]
    );
    assert_eq!(messages(&run, "answer"), ["no case expects `-1`", "no case expects `none`"]);
    assert!(messages(&run, "solver")[0].starts_with("last.py passes every case, but gets WA"), "{}", run.out);
    let mutant =
        gaps(&run, "mutant").into_iter().find(|gap| gap["message"].as_str().unwrap().contains("`!=` made `>`"));
    assert_eq!(mutant.unwrap()["line"], 3);
    assert!(mutant.unwrap()["input"].as_str().unwrap().ends_with("-1\n"), "{}", run.out);
    assert_eq!((&run.json["kind"], &run.json["added"]), (&json!("cover"), &json!([])));
    assert!(!dir.path("cases/cover").exists());

    assert_eq!(dir.json("report saved.json").json, run.json);
    for format in ["text", "markdown", "html", "junit", "csv"] {
        dir.rj(&format!("report saved.json --format {format}")).exits(1).says("its maximum");
    }
    dir.rj("report saved.json").says("1 to 3").says("last.py: WA");
    dir.rj("report saved.json --github").exits(1).says("::error file=solutions/last.py");
}

#[test]
fn the_added_cases_reject_every_wrong_solver_and_a_second_run_adds_nothing() {
    needs!("python3");
    let dir = with_reference();
    dir.file("solutions/last.py", "input()\nprint(input().split()[-1])\n");
    dir.file("solutions/pair.py", "input()\na = input().split()\nprint(max(a[0], a[1]))\n");
    dir.json("judge").exits(0);
    let short = dir.json(&format!("{COVER} --add --max 1")).exits(1);
    assert_eq!(texts(&short.json["added"]).len(), 1);
    assert!(gaps(&short, "solver").iter().all(|gap| gap["closed"] == true), "one input breaks both: {}", short.out);

    let first = dir.json(&format!("{COVER} --add --max 8")).exits(0);
    assert_eq!(texts(&first.json["added"]).len(), 7, "what is left of --max goes to variety");
    let judged = dir.json("judge").exits(1);
    let is_ok = |name: &str| judged.solver(name)["ok"] == true;
    assert_eq!(["right.py", "last.py", "pair.py"].map(is_ok), [true, false, false]);
    assert_eq!(dir.read("cases/1.in"), "2\n1 2\n");

    let second = dir.json(&format!("{COVER} --add --max 8")).exits(0);
    assert_eq!((&second.json["gaps"], &second.json["added"]), (&json!([]), &json!([])));
}

#[test]
fn a_run_that_is_cut_short_says_so_and_the_next_stops_at_the_same_place() {
    needs!("python3");
    let dir = with_reference();
    dir.rj("cover --seed 1 --for 1ms --add").exits(0).says("there was no time for");
    dir.rj("cover --seed 1 --for 1ms").exits(0).says("no gap found in what was checked");
}

#[test]
fn without_a_reference_it_says_whose_answer_it_saved_and_saves_none_from_a_tie() {
    needs!("python3");
    let dir = stated("");
    dir.file("solutions/b.py", RIGHT).rj(&format!("{COVER} --add --max 1")).says("is that of b.py alone");
    std::fs::remove_dir_all(dir.path("cases/cover")).unwrap();

    dir.file("solutions/a.py", RIGHT.replace("'none'", "0"));
    let tie = dir.json(&format!("{COVER} --add")).exits(1);
    assert!(messages(&tie, "solver")[0].starts_with("b.py and a.py both pass every case, but differ"), "{}", tie.out);
    dir.rj("judge").exits(0);

    dir.file("solutions/c.py", RIGHT)
        .rj(&format!("{COVER} --add"))
        .exits(0)
        .says("from a vote, in which b.py, c.py agreed");
    let judged = dir.json("judge").exits(1);
    assert_eq!(["a.py", "b.py"].map(|name| judged.solver(name)["ok"] == true), [false, true]);
}

#[test]
fn a_solver_that_should_fail_and_never_does_is_a_gap_that_stays() {
    needs!("python3");
    let dir = stated("reference = 'right.py'\nsolvers.'twin.py'.expect = ['WA']");
    dir.file("solutions/right.py", RIGHT).file("solutions/twin.py", RIGHT);
    let run = dir.json(&format!("{COVER} --add")).exits(1);
    assert_eq!(gaps(&run, "solver")[0]["input"], Value::Null);
    assert!(messages(&run, "solver")[0].contains("is expected to fail"));
}

#[test]
fn what_rests_on_a_guess_stays_like_the_examples_and_is_listed() {
    needs!("python3");
    let dir = Dir::with_case("3\n4 6 5\n", "6\n");
    dir.file("cases/2.in", "2\n5 4\n").file("cases/2.out", "5\n").file("solutions/brute.py", RIGHT);
    let run = dir.json(&format!("{COVER} --add")).exits(0);
    assert!(texts(&run.json["unchecked"]).iter().any(|note| note.contains("only inputs like the examples")));
    assert!(!texts(&run.json["added"]).is_empty());
    for (name, input) in texts(&run.json["added"]).into_iter().zip(run.json["inputs"].as_array().unwrap()) {
        let saved = dir.read(&format!("cases/{name}.in"));
        assert!(saved.split_whitespace().skip(1).all(|word| ["4", "5", "6"].contains(&word)), "{saved}");
        assert!(!texts(&input["assumes"]).is_empty());
    }
    // Its own cases must not count as examples, or each run would go further than the last.
    dir.rj("infer").says("the examples have 4 to 6");
    assert_eq!(dir.json(&format!("{COVER} --add")).exits(0).json["added"], json!([]));
}

#[test]
fn an_answer_that_overflowed_is_never_saved_and_a_narrower_integer_is_a_gap() {
    needs!("gcc");
    let dir = Dir::with_case("2\n", "4\n");
    dir.file("judge.toml", "reference = 'a.c'\n[input]\nlayout = 'n'\nconstraints = 'n in {2, 100000}'\n");
    let square = |kind: &str| {
        format!("int n; if (scanf(\"%d\", &n) != 1) return 1; {kind} s = n; s *= n; printf(\"%.0f\\n\", (double)s);")
    };
    let run = dir.c("a", &square("int")).json(&format!("{COVER} --add")).exits(1);
    assert_eq!(run.json["added"], json!([]));
    assert!(messages(&run, "solver")[0].starts_with("a.c passes every case, but gets RE"), "{}", run.out);

    let run = dir.c("a", &square("long long")).json(COVER).exits(1);
    assert!(messages(&run, "mutant").iter().any(|gap| gap.contains("`long long` made `int`")), "{}", run.out);
    assert_eq!(messages(&run, "answer"), ["no case expects a number beyond 32 bits"]);
}

#[test]
fn a_case_that_adds_nothing_is_named_and_kept() {
    needs!("python3");
    let dir = with_reference();
    dir.file("cases/again.in", "2\n1 2\n").file("cases/again.out", "2\n");
    dir.file("cases/other.in", "1\n0\n").file("cases/other.out", "none\n");
    assert_eq!(dir.json(&format!("{COVER} --add")).exits(0).json["redundant"], json!(["again"]));
    assert!(dir.path("cases/again.in").exists());
}

#[test]
fn a_function_gets_cases_too() {
    needs!("python3");
    let dir = Dir::with_case("[1, 2]\n", "3\n");
    dir.file(
        "judge.toml",
        "reference = 'sum.py'\n[[param]]\nname = 'a'\ntype = 'int[]'\nlen = [0, 2]\nrange = [1, 2]\n",
    );
    dir.file("solutions/sum.py", "def solution(a):\n    return sum(a)\n");
    dir.file("solutions/ends.py", "def solution(a):\n    return a[0] + a[-1]\n");
    let run = dir.json(&format!("{COVER} --add")).exits(0);
    assert_eq!(messages(&run, "bound"), ["no case has len(a) = 0, its minimum"]);
    assert_eq!(dir.json("judge").exits(1).solver("sum.py")["ok"], true);
}

#[test]
fn a_package_gets_only_what_its_validator_accepts() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("problem.yaml", "name: Half\n").file("data/sample/1.in", "4\n").file("data/sample/1.ans", "2\n");
    dir.file("data/secret/1.in", "8\n").file("data/secret/1.ans", "4\n");
    dir.file("input_validators/even.py", "n = int(input())\nexit(42 if n % 2 == 0 and 2 <= n <= 12 else 43)\n");
    dir.file("submissions/accepted/a.py", "print(int(input()) // 2)\n");
    dir.file("submissions/wrong_answer/b.py", "print(int(input()) // 4 * 2)\n");
    dir.rj("judge").exits(1);
    let run = dir.json(&format!("{COVER} --add --constraint '1 <= n <= 20'")).exits(0);
    let inputs = run.json["inputs"].as_array().unwrap();
    let mut saved: Vec<i32> =
        inputs.iter().map(|input| input["input"].as_str().unwrap().trim().parse().unwrap()).collect();
    saved.sort();
    assert_eq!(saved, [2, 6, 10, 12]);
    dir.rj("judge").exits(0);
}

#[test]
fn the_built_in_problem_shows_a_solver_that_its_cases_miss() {
    needs!("python3");
    let dir = Dir::ricochet();
    dir.file("solutions/seven.py", "def solution(board):\n    return 7\n");
    let run = dir.json("cover --seed 1 --for 2s").exits(1);
    assert!(messages(&run, "solver")[0].starts_with("seven.py passes every case"), "{}", run.out);
}

#[test]
fn it_refuses_to_go_on_with_no_solver_to_trust() {
    needs!("python3");
    let dir = stated("");
    dir.file("solutions/a.py", "print(0)\n");
    dir.rj(COVER).exits(2).says("no solver passes the cases");
    dir.rj(&format!("{COVER} --reference a.py")).exits(3).says("the reference is wrong on the case 1");
    dir.rj("cover nowhere").exits(2).says("nowhere");
    dir.rj("cover --max 3").exits(2).says("--add");
}

#[test]
fn ctrl_c_leaves_no_half_pair() {
    needs!("python3", "kill");
    let dir = with_reference();
    let child = dir.command(&format!("{COVER} --add --max 80")).spawn().unwrap();
    eventually("the first case", || dir.path("cases/cover").exists());
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!([0, 130].contains(&Run::of(child).code));
    let names: Vec<_> = std::fs::read_dir(dir.path("cases/cover")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(
        names.iter().all(|path| path.with_extension("in").exists() && path.with_extension("out").exists()),
        "{names:?}"
    );
}

#[test]
fn a_students_brute_force_is_not_the_reference_and_new_cases_are_known_to_earn_nothing() {
    needs!("python3");
    let dir = stated("groups.first.points = 10");
    dir.file("cases/first/1.in", "1\n1\n").file("cases/first/1.out", "1\n");
    dir.file("solutions/a.py", RIGHT).file("solutions/b.py", RIGHT);
    dir.file("solutions/zed/brute.py", "input()\nprint(input().split()[-1])\n");
    let run = dir.json(&format!("{COVER} --add --max 8")).says("[groups.cover]");
    assert!(run.json["reference"].is_null() && !run.out.contains("fit in this time"), "{}", run.out);
    let run = dir.json("judge");
    assert_eq!([&run.solver("a.py")["verdict"], &run.solver("zed/brute.py")["verdict"]], ["AC", "WA"]);
    Dir::ricochet().script("solutions/s", "echo 7").rj("cover --seed 1 --for 2s").says("fit in this time");
}

#[test]
fn nothing_is_saved_while_the_reference_shows_that_a_rule_is_missing() {
    let statement = "Input\nThe only line contains an integer n (1 ≤ n ≤ 90). It is guaranteed that n is a lucky number.\n\nOutput\nPrint n.";
    let dir = Dir::with_case("3\n", "3\n");
    dir.file("cases/2.in", "88\n").file("cases/2.out", "88\n").file("statement.txt", statement);
    dir.script("solutions/a", "read n; [ $((n % 5)) != 0 ] && echo $n");
    dir.rj("cover --add --seed 1 --for 5s").exits(2).says("no case was saved").says("rj infer --save");
    assert!(!dir.path("cases/cover").exists());

    dir.file("judge.toml", "[input]\nlayout = 'n'\nconstraints = '''\n1 <= n <= 90\nn % 5 == 3\n'''");
    dir.rj("cover --add --seed 1 --for 5s").exits(0);
    assert!(dir.path("cases/cover").exists());
}
