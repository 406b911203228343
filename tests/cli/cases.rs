//! Finding and reading case files.

use crate::rig::{BOARD, Dir};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_naming_is_paired_and_clutter_is_passed_over() {
    let dir = Dir::new();
    let pairs = [
        ("sample_01.in", "sample_01.out"),
        ("eg_02.in", "eg_02.ans"),
        ("input3.txt", "output3.txt"),
        ("2.IN", "2.expected"),
        ("10.in", "10.out"),
        ("polygon/01", "polygon/01.a"),
        ("atcoder/in/x.txt", "atcoder/out/x.txt"),
        ("usaco/I.1", "usaco/O.1"),
        ("cms/input/input0.txt", "cms/output/output0.txt"),
        ("task.in.1a", "task.out.1a"),
        ("cf/in1.txt", "cf/ans1.txt"),
        ("output/1.in", "output/1.out"),
    ];
    for (input, answer) in pairs {
        dir.file(&format!("cases/{input}"), input).file(&format!("cases/{answer}"), input);
    }
    for clutter in [".DS_Store", ".2.in.swp", "2.in~", "__MACOSX/9.in", "README.md"] {
        dir.file(&format!("cases/{clutter}"), "x");
    }
    std::os::unix::fs::symlink("..", dir.path("cases/cf/loop")).unwrap();
    dir.script("solutions/cat", "cat").file("cases/4.in", "");
    let run = dir.json("judge").exits(2).says("add cases/4.out");
    assert_eq!(run.cases("name"), "2 3 10 atcoder/x cf/1 cms/0 eg_02 output/1 polygon/01 sample_01 task.1a usaco/1");
    assert_eq!((run.solver("cat")["verdict"].as_str(), run.json["errors"].as_array().unwrap().len()), (Some("AC"), 1));
}

#[test]
fn a_board_is_read_however_it_was_saved() {
    let dir = Dir::ricochet();
    let pasted = format!("{:?}", BOARD.lines().collect::<Vec<_>>());
    let forms = [
        format!("\u{feff}{BOARD}").into_bytes(),
        utf16(&BOARD.replace('\n', "\r\n")),
        format!("\n{}\n", BOARD.replace('\n', "  \n\n")).into(),
        BOARD.replace('\n', "\r").into(),
        BOARD.trim_end().into(),
        pasted.clone().into(),
    ];
    for (at, form) in forms.iter().enumerate() {
        dir.file(&format!("cases/form/{at}.in"), form).file(&format!("cases/form/{at}.out"), utf16(" 7 \r\n\r\n"));
    }
    dir.file("cases/one.json", format!(r#"{{"board": {pasted}, "result": 7}}"#));
    dir.file("cases/many.json", format!(r#"[{{"expected": 7.0, "board": {pasted}}}]"#));
    dir.script("solutions/program", "read first; [ $first = ...D..R ] && [ $(wc -c) = 32 ] && echo 7");
    assert_eq!(dir.json("judge").exits(0).cases("name"), "1 form/0 form/1 form/2 form/3 form/4 form/5 many/1 one");
}

#[test]
fn programs_get_clean_input() {
    let dir = Dir::with_case(utf16("a\r\nb"), "\u{feff}4\r\n");
    dir.script("solutions/count", "echo $(wc -c)").rj("judge --compare exact").exits(0);
}

#[test]
fn a_bad_case_is_placed_and_the_others_are_judged() {
    let deep = "[".repeat(100_000);
    for (file, content, place, cause) in [
        ("x.in", "R..\n..\n..G", "x.in:2:3", "equally long"),
        ("x.in", "...\n...\n..G", "x.in:1:1", "no robot"),
        ("x.in", "R..\n\n.R.\n..G", "x.in:3:2", "second robot"),
        ("x.in", "R..\n.#.\n..G", "x.in:2:2", "'#'"),
        ("x.in", "[\"R..\",\n \".#.\", \"..G\"]", "x.in:2:4", "'#'"),
        ("x.in", "R.\n..\n.G", "x.in:1:1", "outside 3 to 100"),
        ("x.in", &deep, "x.in:1:", "JSON"),
        ("x.out", "seven", "x.out:1:1", "one whole number"),
        ("x.out", "", "x.out:1:1", "one whole number"),
        ("x.ans", "8", "x.out:1:1", "disagrees"),
        ("y.out", "1", "y.out:1:1", "no input"),
        ("y.json", "{\"board\": [\"R\"\n \"G\"]}", "y.json:2:2", "broken JSON"),
        ("y.json", "{\"bord\": [], \"expected\": 1}", "y.json:1:10", "did you mean `board`"),
        ("x.json", "{\"board\": [\"R..\", \"...\", \"..G\"], \"expected\": 2}", "x.json:1:1", "both the case `x`"),
    ] {
        let dir = Dir::ricochet();
        dir.file("cases/x.in", BOARD).file("cases/x.out", "7").file(&format!("cases/{file}"), content);
        let run = dir.json("judge").exits(2).says(&format!("cases/{place}")).says(cause);
        assert_eq!(run.solver("deque")["cases"][0]["verdict"], "AC");
    }
}

#[test]
fn a_huge_case_is_refused_and_the_side_can_be_raised() {
    let dir = Dir::ricochet();
    let row = ".".repeat(198);
    dir.file("cases/wide.in", format!("R{row}G\n.{row}.\n.{row}.\n")).file("cases/wide.out", "1");
    dir.rj("judge").exits(2).says("set `item_len`");
    dir.file("judge.toml", "builtin = 'ricochet'\n[[param]]\nname = 'board'\nitem_len = [3, 2000]")
        .rj("judge")
        .exits(0);
    std::fs::File::create(dir.path("cases/wide.in")).unwrap().set_len(1 << 30).unwrap();
    dir.rj("judge").exits(2).says("limit of 64 MiB");
}

#[test]
fn an_answer_without_an_input_is_named_in_any_folder_of_cases() {
    let dir = Dir::with_case("1\n", "1\n");
    dir.file("tests/2.in", "1\n").file("tests/2.out", "1\n").file("tests/3.out", "1\n").file("left.out", "");
    dir.printer("solutions/a", "1\n").rj("judge").exits(0).says("not judged: tests/3.out; there is no input file");
}
