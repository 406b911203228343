//! Comparing a program's output.

use ricochet_judge::Rng;

use crate::rig::Dir;

#[test]
fn each_mode_excuses_what_it_says_and_nothing_else() {
    type Bytes = &'static [u8];
    let rows: [(Bytes, Bytes, &str, i32, &str); 20] = [
        (b"0.100000", b"0.100001", "--tolerance 1e-6", 0, ""),
        (b"0.100000", b"0.10000101", "--tolerance 1e-6", 1, ""),
        (b"300.0", b"300.0003", "--tolerance 1e-6", 0, ""),
        (b"0.1", b"0.10000000000000002", "--tolerance 0", 1, ""),
        (b"0.1", b"512.5", "--tolerance 1e9", 2, "did you mean 1e-9?"),
        (b"0.1", b"512.5", "--tolerance 6", 2, "did you mean 1e-6?"),
        (b"1 2\n", b"1 2\r\n", "", 0, ""),
        (b"1\n2\n", b"1 \n2", "", 0, ""),
        (b"1 2\n", b"1 2\r\n", "--compare exact", 1, "+ 1 2\\r"),
        (b"1\n2\n", b"1 \n2", "--compare exact", 1, "+ 1·"),
        (b"4\n", b"\n4\n", "", 1, "--compare tokens` would accept"),
        (b"1 2 3", b"1\n2\n3\n", "", 1, "--compare tokens` would accept"),
        (b"1 2 3", b"1\n2\n3\n", "--compare tokens", 0, ""),
        (b"0", b"inf", "--tolerance 0.5", 1, ""),
        (b"1.0", b"nan", "--tolerance 0.5", 1, ""),
        (b"inf", b"inf", "--tolerance 0.5", 0, ""),
        (b"1000000000 0.5", b"1000000001 0.5", "--tolerance 1e-6", 1, ""),
        (b"1000000000 0.5", b"1000000000 0.5000004", "--tolerance 1e-6", 0, ""),
        (b"\xfe", b"\xff", "", 1, "expected `\\xFE`, got `\\xFF`"),
        (b"", b"", "", 0, ""),
    ];
    for (expected, output, flags, code, text) in rows {
        let dir = Dir::with_case("", expected);
        dir.printer("solutions/s", output);
        dir.rj(&format!("judge {flags}")).exits(code).says(text);
    }
}

#[test]
fn a_flood_on_stderr_does_not_block_the_answer() {
    Dir::with_case("", "1").script("solutions/s", "head -c 1048576 /dev/zero >&2; echo 1").rj("judge").exits(0);
}

#[test]
fn a_huge_output_that_is_wrong_at_the_end_gets_a_short_report() {
    let lines = "123456789\n".repeat(5_000_000);
    let dir = Dir::with_case(&lines, lines.clone() + "right\n");
    let run = dir
        .script("solutions/s", "cat; echo wrong")
        .json("judge")
        .exits(1)
        .says("line 5000001: expected `right`, got `wrong`");
    assert!(run.out.len() < 20_000);
}

#[test]
fn what_is_right_in_its_order_is_right_in_any_order() {
    let table = [
        ("1.0000001 5\n1.0000002 3\n", "1.0 5\n1.0 3\n", "--tolerance 1e-6"),
        ("3 1\n2\n", "3 1 2\n", "--compare tokens"),
    ];
    for (expected, printed, flag) in table {
        Dir::with_case("", expected).printer("solutions/a", printed).rj(&format!("judge {flag} --any-order")).exits(0);
    }
}

#[test]
fn points_that_share_a_coordinate_match_in_any_order_within_a_tolerance() {
    let mut rng = Rng::new(7);
    let points: Vec<[usize; 2]> = (0..60).map(|_| [rng.below(4), rng.below(9)]).collect();
    let mut shuffled = points.clone();
    rng.shuffle(&mut shuffled);
    let mut one_moved = shuffled.clone();
    one_moved[0][1] += 1;

    let mut with_noise = |points: &[[usize; 2]]| -> Vec<[f64; 2]> {
        points.iter().map(|point| point.map(|exact| exact as f64 + (rng.unit() - 0.5) * 1e-7)).collect()
    };
    let as_lines = |points: &[[f64; 2]]| points.iter().map(|[x, y]| format!("{x} {y}\n")).collect::<String>();
    let expected = with_noise(&points);
    for (answer, exit) in [(with_noise(&shuffled), 0), (with_noise(&one_moved), 1)] {
        let judge = "judge --any-order --tolerance 1e-6";
        Dir::with_case("", as_lines(&expected)).printer("solutions/a", as_lines(&answer)).rj(judge).exits(exit);
        Dir::new()
            .file("cases/1.json", format!(r#"{{"n": 1, "expected": {expected:?}}}"#))
            .printer("solutions/a", format!("{answer:?}"))
            .rj(judge)
            .exits(exit);
    }
}

#[test]
fn a_tolerance_keeps_the_leading_zeros_of_digits() {
    let table = [
        ("0101", "101", 1),
        ("101", "0101", 1),
        ("-07", "-7", 1),
        ("0101", "0101", 0),
        ("0", "-0.000", 0),
        ("1000000", "1e+06", 0),
    ];
    for (expected, printed, code) in table {
        Dir::with_case("", expected).printer("solutions/a", printed).rj("judge --tolerance 1e-6").exits(code);
    }
}
