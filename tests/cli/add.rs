//! `rj add` and `rj show`.

use crate::rig::{BOARD, Dir, Run};

const EASY: &str = "R.G\n...\n...\n";

#[test]
fn a_case_is_saved_with_the_agreed_answer_and_never_over_another() {
    let dir = Dir::ricochet();
    dir.file("board", "[\"R.G\", \"...\", \"...\"]");
    Run::of(dir.command("add edge/easy").stdin(std::fs::File::open(dir.path("board")).unwrap()).spawn().unwrap())
        .exits(0);
    assert_eq!([dir.read("cases/edge/easy.in"), dir.read("cases/edge/easy.out")], [EASY, "1\n"]);
    dir.rj("add edge/easy --input board --expected -1").exits(2).says("--force");
    assert_eq!(dir.read("cases/edge/easy.out"), "1\n");
    dir.rj("add edge/easy --input board --expected -1 --force").exits(0);
    assert_eq!(dir.read("cases/edge/easy.out"), "-1\n");
    dir.file("board", BOARD).rj("add again --input board").exits(0).says("same input as 1");
}

#[test]
fn nothing_is_saved_for_a_bad_name_a_bad_input_or_a_quarrel() {
    let dir = Dir::ricochet();
    dir.file("board", EASY).file("bad", "R.R\n...\n..G").file("elsewhere/keep", "");
    std::os::unix::fs::symlink("../elsewhere", dir.path("cases/link")).unwrap();
    for name in ["../x", "/x", "a/../../x", "link/x", ".hidden"] {
        dir.rj(&format!("add {name} --input board")).exits(2);
    }
    dir.rj("add x --input bad").exits(2).says("bad:1:3");
    dir.script("solutions/contrary", "echo 9")
        .rj("add x --input board --solver contrary --solver bitboard")
        .exits(1)
        .says("contrary: 9")
        .says("bitboard")
        .says(": 1\n");
    assert_eq!([dir.path("cases"), dir.path("elsewhere")].map(|path| path.read_dir().unwrap().count()), [3, 1]);
}

#[test]
fn lone_inputs_are_filled_in() {
    let dir = Dir::ricochet();
    dir.file("cases/g/input2.txt", EASY).file("cases/in/b.txt", BOARD).rj("add --fill").exits(0);
    assert_eq!([dir.read("cases/g/output2.txt"), dir.read("cases/out/b.txt")], ["1\n", "7\n"]);
}

#[test]
fn a_case_is_drawn_in_the_terminal_and_as_svg() {
    let dir = Dir::ricochet();
    dir.rj("show 1").exits(0).says("takes 7 moves").says("expected: 7");
    dir.rj("show 1 --svg route.svg").exits(0);
    assert!(roxmltree::Document::parse(&dir.read("route.svg")).unwrap().root_element().has_tag_name("svg"));
    dir.script("solutions/wrong", "echo 3").rj("judge").exits(1).says("takes 7 moves");
    Dir::with_case("in\x1b\n", "out").rj("show 1").exits(0).says("in\\x1B\n\nexpected: out");
}

#[test]
fn the_reference_is_trusted_and_a_lone_solver_is_named() {
    let dir = Dir::with_case("1\n", "1\n");
    dir.file("input", "5\n").script("solutions/right", "cat");
    dir.rj("add lone --input input").exits(0).says("only right is asked, so nothing confirms its answer");
    dir.script("solutions/wrong", "echo 1")
        .script("solutions/crash", "exit 3")
        .file("judge.toml", "reference = 'right'");
    let run = dir.rj("add trusted --input input").exits(0).says("wrong: 1").says("crash: RE");
    assert!(!run.err.contains("nothing confirms"));
    assert_eq!(dir.read("cases/trusted.out"), "5\n");
    dir.file("judge.toml", "reference = 'crash'").rj("add none --input input").exits(1).says("not saved");
}
