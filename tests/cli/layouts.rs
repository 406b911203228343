//! Every case, solver and problem on disk is judged, or named with the reason.

use std::collections::BTreeSet;

use ricochet_judge::Rng;

use crate::rig::Dir;

/// Shell scripts are the quickest solvers to start, and here they are sources like any other.
fn workplace() -> Dir {
    let dir = Dir::new();
    dir.file("../config/ricochet-judge/rj.toml", "languages.shell = {extensions = ['sh'], run = 'sh {source}'}");
    dir
}

fn pair(dir: &Dir, name: &str, answer: &str) {
    dir.file(&format!("{name}.in"), "1\n").file(&format!("{name}.out"), format!("{answer}\n"));
}

/// Each solver's file with each case that it ran on.
fn judged(dir: &Dir) -> BTreeSet<(String, String)> {
    let mut pairs = BTreeSet::new();
    for solver in dir.json("judge").solvers() {
        for case in solver["cases"].as_array().unwrap() {
            pairs.insert((solver["path"].as_str().unwrap().into(), case["name"].as_str().unwrap().into()));
        }
    }
    pairs
}

/// Returns the paths of its solvers.
fn lay_out_at_random(dir: &Dir, folder: &str, rng: &mut Rng) -> Vec<String> {
    let names = [["a", "b"], ["A", "B"], ["sol", "sol_slow"], ["main", "brute"]][rng.below(4)];
    let home = if rng.chance(0.4) { "solutions/" } else { "" };
    let solvers = names.map(|name| format!("{folder}{home}{name}.sh"));
    dir.file(&solvers[0], "cat # 'input.txt'").file(&solvers[1], "read n; echo 1");
    for number in 1..=rng.between(1, 2) {
        match rng.below(7) {
            0 => _ = dir.file(&format!("{folder}input.txt"), "1\n").file(&format!("{folder}output.txt"), "1\n"),
            1 => pair(dir, &format!("{folder}{}_{number}", names[0]), "1"),
            2 => names.iter().for_each(|name| pair(dir, &format!("{folder}{name}_{number}"), "1")),
            3 => {
                _ = dir
                    .file(&format!("{folder}in/{number}.txt"), "1\n")
                    .file(&format!("{folder}out/{number}.txt"), "1\n")
            }
            _ => pair(
                dir,
                &format!("{folder}{}{number}", ["", "cases/", "test/", "tests/", "samples/"][rng.below(5)]),
                "1",
            ),
        }
    }
    solvers.into()
}

#[test]
fn no_command_that_writes_makes_a_pair_stop_counting() {
    let mut rng = Rng::new(4);
    let mut written = [0; 3];
    for round in 0..60 {
        let dir = workplace();
        dir.file("../typed", "7\n").file("../gen.sh", "echo 5");
        let folders: &[&str] = [&["./"][..], &["x/", "y/"], &["./", "x/"], &["x/", "x/y/"]][rng.below(4)];
        let solvers: Vec<_> = folders.iter().map(|folder| lay_out_at_random(&dir, folder, &mut rng)).collect();
        let mut before = judged(&dir);
        assert!(!before.is_empty(), "round {round}");
        for _ in 0..3 {
            let at = rng.below(folders.len());
            let place = if rng.chance(0.8) { folders[at] } else { "./" };
            let kind = rng.below(3);
            let line = match kind {
                0 => {
                    let name = ["new", "1", "b_9", "B_9", "brute_1", "sol_slow_1", "case", "tests/1"][rng.below(8)];
                    format!("add {name} --problem {place} --input ../typed --expected 7")
                }
                1 => format!(
                    "stress {} {} --generator ../gen.sh --seed 1 --runs 1 --save",
                    solvers[at][1], solvers[at][0]
                ),
                _ => format!(
                    "init --language c {place}{}",
                    ["", "new", "solutions", "cases", "tests/new", "test/new"][rng.below(6)]
                ),
            };
            dir.rj(&line);
            let after = judged(&dir);
            let lost: Vec<_> = before.difference(&after).collect();
            assert!(lost.is_empty(), "round {round}: `{line}` lost {lost:?}");
            written[kind] += usize::from(after.len() > before.len());
            before = after;
        }
    }
    assert!(written.iter().all(|&count| count >= 5), "{written:?}");
}

#[test]
fn cases_count_wherever_they_lie_and_whatever_they_are_called() {
    let dir = workplace();
    dir.file("solutions/#17 a.sh", "cat").file("solutions/#17 a.sh#", "");
    for (name, answer) in [("cases/1", "1"), ("cases/#2", "1"), ("tests/1", "2"), ("samples/3", "1")] {
        pair(&dir, name, answer);
    }
    let run = dir.json("judge").exits(1);
    let mut cases: Vec<String> = run.cases("name").split(' ').map(String::from).collect();
    cases.sort();
    assert_eq!((cases.join(" "), run.solvers().count()), ("#2 1 3 tests/1".into(), 1));
    dir.file("judge.toml", "skip = ['tests']").rj("judge").exits(0);
}

#[test]
fn the_problems_below_a_problem_are_judged_too() {
    let dir = workplace();
    dir.file("main.sh", "cat").file("input.txt", "1\n").file("output.txt", "1\n").file("contest/a/a.sh", "cat");
    pair(&dir, "contest/a/1", "2");
    for line in ["judge", "judge ."] {
        assert_eq!(dir.json(line).exits(1).solvers().count(), 2);
    }
    for line in ["judge main.sh", "judge --problem ."] {
        dir.rj(line).exits(0);
    }
    dir.file("judge.toml", "skip = ['contest']").rj("judge").exits(0);
}

#[test]
fn whatever_is_left_out_is_named() {
    let dir = workplace();
    dir.file("a.sh", "cat # 'input.txt'").file("maze_generator.sh", "").file("other.rb", "");
    dir.file("input.txt", "").file("output.txt", "").file("tests/2.in", "").file("cases/3.dat", "");
    dir.file("tests/4.json", r#"{"n": 1, "expected": 1}"#);
    pair(&dir, "cases/1", "1");
    pair(&dir, "extra/1", "2");
    let names = ["maze_generator.sh", "other.rb", "input.txt", "tests/2.in", "3.dat", "tests/4.json", "extra"];
    names.iter().fold(dir.rj("judge").exits(0), |run, name| run.says(name));
    dir.file("solutions/b.sh", "cat").rj("judge").exits(0).says("not judged: a.sh");

    let contest = workplace();
    for name in ["x", "y"] {
        pair(contest.file(&format!("{name}.sh"), "cat"), &format!("{name}_1"), "1");
    }
    contest.file("z.sh", "cat").rj("judge").exits(0).says("z.sh: this is not judged");
}

#[test]
fn a_finding_is_saved_only_for_its_own_problem() {
    for has_cases in [true, false] {
        let dir = workplace();
        dir.file("A.sh", "echo 1").file("B.sh", "cat").file("../right.sh", "cat").file("../gen.sh", "echo 5");
        for name in ["A_1", "B_1"].into_iter().filter(|_| has_cases) {
            pair(&dir, name, "1");
        }
        dir.rj("stress A.sh ../right.sh --generator ../gen.sh --seed 1").exits(1);
        dir.rj("add B_x --last").exits(2);
        assert!(!dir.path("cases").exists());
        dir.rj("add A_x --last").exits(0);
    }
}
