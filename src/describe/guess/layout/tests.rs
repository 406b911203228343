use super::guess;

/// Examples and layouts are written with `;` for a line break.
fn check(table: &[(&[&str], &str)]) {
    let mut wrong = Vec::new();
    for (examples, layout) in table {
        let texts: Vec<String> = examples.iter().map(|example| example.replace(';', "\n") + "\n").collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let guessed = guess(&texts).unwrap_or_default().replace('\n', ";");
        if guessed != *layout {
            wrong.push(format!("{examples:?}: {guessed} instead of {layout}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn headers_arrays_and_rows() {
    check(&[
        (&["7"], "n"),
        (&["1 2", "30 4"], "a b"),
        (&["3;10 20 30"], "n;a[n]"),
        (&["3 9;1 5 2", "2 4;7 7"], "n k;a[n]"),
        (&["2;1 2 3 4", "3;6 5 4 3 2 1"], "n;a[2*n]"),
        (&["2;1 2 3 4", "3;8 7 6 5 4 3 2 1"], "n;a[2^n]"),
        (&["4 3;1 2 50;2 3 60;1 4 70"], "n m;m: u v w"),
        (&["3 3;1 2;2 3;1 3"], "n m;m: u v"),
        (&["4;1 2;2 3;2 4"], "n;n-1: u v"),
        (&["3 3;#..;.#.;..#"], "h w;h: s"),
        (&["4 2;0110;1001"], "w h;h: s"),
        (&["2 4;1 2 3 4;5 6 7 8"], "n m;n: a[m]"),
        (&["3;2 7 8;0;3 4 5 6"], "n;n: k a[k]"),
        (&["3;7;3 8;8 1 9"], "n;n: a[i]"),
        (&["4;5 3 8;2 7;6", "3;1 9;4"], "n;n-1: a[n-i]"),
        (&["3;5 3 8;2 7;6"], "n;n: a[n+1-i]"),
        (&["0;5", "2;8 9;6", "3;1 1 1;7"], "n;a[n];b"),
        (&["3;ann 1.5;bob 2.25;cy 0.5"], "n;n: s x"),
        (&["5 6 7;8 9 5;7 7 7;9 8 6", "9 9 9;8 8 8;7 7 7;6 6 6"], "4: a b c"),
    ]);
}

#[test]
fn repeated_tests() {
    check(&[
        (&["3;2;5 6;1;9;4;1 2 3 4"], "t;t:;  n;  a[n]"),
        (&["3;1;1;2;1 2;3;3 1 2"], "t;t:;  n;  a[n]"),
        (&["2;3;1 2 3;3;4 5 6"], "t;t:;  n;  a[n]"),
        (&["3;1 1;5;7;3 2;1 2 3;4 5;2 4;9 9;1 2 3 4"], "t;t:;  n m;  a[n];  b[m]"),
        (&["3;4;abba;1;z;3;xyz"], "t;t:;  n;  s"),
        (&["3;4;0110;2;11;5;10101"], "t;t:;  n;  s"),
        (&["3;5 2;10110;3 1;111;4 4;1000"], "t;t:;  n k;  s"),
        (&["3;1;2;1 2;4;1 2;1 3;3 4"], "t;t:;  n;  n-1: u v"),
        (&["2;3 2;1 2;2 3;4 4;1 2;2 3;3 4;4 1"], "t;t:;  n m;  m: u v"),
        (&["2;2 3;..#;#..;1 2;##"], "t;t:;  h w;  h: s"),
        (&["2;;2 3;1 2 3;4 5 6;;3 2;1 2;3 4;5 6"], "t;t:;  n m;  n: a[m]"),
        (&["2;3 2;5 6 7;1 2;2 3;4 1;9 8 7 6;1 4"], "t;t:;  n m;  a[n];  m: u v"),
        (&["2;3 3;5 6 7;1 2 9;2 3;2 1;4 2;9 8 7 6;2 4;1 1 5"], "t;t:;  n q;  a[n];  q: 1 x y | 2 z"),
        (&["3;abc;abd;x;yy;hello;world"], "t;t:;  s;  p"),
        (&["2;3;10;20;30;2;15;25"], "t;t:;  n;  n: a"),
    ]);
}

#[test]
fn ends_of_input() {
    check(&[
        (&["1 1;2 3;3 4;9 8;5 2;0 0"], "*: x y until 0 0"),
        (&["6 8 10;25 52 60;5 12 13;0 0 0"], "*: a b c until 0 0 0"),
        (&["121;1231;12421;0"], "*: a until 0"),
        (&["6;12;28;-1"], "*: a until -1"),
        (&["Hello there;what a day it is;ok;END"], "*: s[*] until \"END\""),
        (&["3 7 8 9;1 5;4 1 2 3 4;0"], "*: k a[k] until 0"),
        (&["3;1 2 3;2;5 4;0"], "*: until 0;  n;  a[n]"),
        (&["3;10;20;30;2;15;25;4;11;12;13;14;0"], "*: until 0;  n;  n: a"),
        (&["1 1;0;2 2;0 1;1 0;3 2;1 1 1;1 0 1;0 0"], "*: until 0 0;  n m;  m: a[n]"),
        (&["10 12;71 72;100 200;55 66;90 80"], "*: x y"),
        (&["1 1;2 3;3 4;9 8;5 2"], "*: x y"),
        (&["10 12;71 72", "13 14;15 16;17 18"], "*: x y"),
        (&["2;10 20;3;30 40 50;1;60"], "*:;  n;  a[n]"),
    ]);
}

#[test]
fn queries_and_text() {
    check(&[
        (&["5;push 1;push 2;top;pop;size"], "q;q: \"push\" x | \"top\" | \"pop\" | \"size\""),
        (&["4 4;9 8 7 6;1 1 4;2 3;1 2 2;2 1"], "n q;a[n];q: 1 x y | 2 z"),
        (&["5;1 40;1 50;2;3;2"], "q;q: 1 x | 2 | 3"),
        (&["the quick brown fox"], "s[*]"),
        (&["one", "two words"], "s[*]"),
        (&["3;I am happy today;we want it;hi"], "n;n: s[*]"),
    ]);
}

#[test]
fn nothing_to_read() {
    assert_eq!(guess(&[]), None);
    assert_eq!(guess(&["", " \n"]), None);
}

#[test]
fn long_examples_are_read_too() {
    let long = format!("3000\n{}2\n", "1 7\n".repeat(2999));
    assert_eq!(guess(&["2\n1 5\n1 6\n", "3\n1 5\n1 6\n1 8\n", &long]).as_deref(), Some("q\nq: 1 x | 2"));
}

#[test]
fn noise_never_panics() {
    let tokens = ["0", "1", "1", "2", "2", "3", "-1", "31", "007", "2.5", "é", "\"", "|", "#", "9999999999999999999"];
    let mut rng = crate::rng::Rng::new(1);
    let mut below = |bound: usize| rng.below(bound);
    for _ in 0..60 {
        let kinds = 1 + below(tokens.len());
        let width = 1 + below(6);
        let mut texts = vec![String::new(); 1 + below(3)];
        for text in &mut texts {
            for _ in 0..below(24) {
                text.push_str(tokens[below(kinds)]);
                text.push(if below(width) == 0 { '\n' } else { ' ' });
            }
        }
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        assert_eq!(guess(&texts), guess(&texts));
    }
}
