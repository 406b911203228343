//! Encodings, and names that are not plain.

use crate::rig::{Dir, RJ, Run};

#[test]
fn sources_and_cases_in_cp949_agree() {
    needs!("python3", "cc");
    let text = "정답은 짝수입니다. ".repeat(8) + "끝";
    let saved = encoding_rs::EUC_KR.encode(&text).0.into_owned();
    let dir = Dir::with_case(&saved, [&saved[..], b"\r\n"].concat());
    dir.file("solutions/ac-cp949.py", [b"print('", &saved[..], b"')"].concat())
        .file("solutions/ac-utf8.py", format!("print('{text}')"))
        .file("solutions/ac-echo.py", format!("print(input()[:{}])", text.chars().count()))
        .file("solutions/wa.py", "print('정답은 홀수입니다')")
        .c("ac-bytes", &format!("puts(\"{}\");", saved.escape_ascii()));
    dir.json("judge").judged_as_named(5).says("expected `정답은 짝수입니다");
}

#[test]
fn a_short_word_in_a_code_page_is_read_rightly_or_refused() {
    use encoding_rs::{EUC_KR, WINDOWS_1251, WINDOWS_1252};
    let western = ["It’s", "café", "Müller", "año", "naïve", "20°C"].map(|word| (word, WINDOWS_1252));
    let others = [("Да", WINDOWS_1251), ("НЕТ", WINDOWS_1251), ("짝수", EUC_KR), ("한", EUC_KR)];
    let mut right = 0;
    for (word, encoding) in western.into_iter().chain(others) {
        let saved = encoding.encode(word).0;
        let in_answer = Dir::with_case("", &saved);
        in_answer.printer("solutions/s", word);
        let in_input = Dir::with_case(&saved, word);
        in_input.script("solutions/s", "cat");
        for (dir, file) in [(&in_answer, "cases/1.out"), (&in_input, "cases/1.in")] {
            match dir.rj("judge") {
                run if run.code == 0 => right += 1,
                run => {
                    _ = run
                        .exits(2)
                        .says(&format!("{file}: this is not UTF-8, so rj guessed"))
                        .says("save the file as UTF-8")
                }
            }
        }
        // No reading of the file could make this one right.
        in_answer.printer("solutions/s", "plain").rj("judge").exits(1);
    }
    assert!(right >= 8, "{right}");
}

#[test]
fn a_declared_encoding_holds() {
    needs!("python3");
    let dir = Dir::with_case("", "20°C");
    let utf16: Vec<u8> = "\u{feff}# coding: utf-16\nprint('20°C')".encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.file("ac.py", b"# coding: latin-1\nprint('20\xb0C')").file("ac-utf16.py", utf16);
    dir.json("judge").judged_as_named(2);
}

#[test]
fn utf16_without_its_mark_is_named_as_the_cause() {
    let dir = Dir::with_case("", b"1\0\n\0");
    dir.script("solutions/s", "echo 1").rj("judge").exits(1).says("UTF-16 with no byte order mark");
    dir.file("judge.toml", b"#\0\n\0").rj("judge").exits(2).says("judge.toml:1:2").says("UTF-16");
}

#[test]
fn any_name_stays_text_and_its_rerun_command_works() {
    for name in ["a\n::error::x", "tab\t%s\\n'", "x##[error]", "-dash\u{a0}"] {
        let dir = Dir::with_case("", "1");
        dir.script(&format!("solutions/{name}"), "echo 2").script("solutions/other", "echo 1");
        for typed in [None, Some(format!("solutions/{name}"))] {
            let run = Run::of(dir.command("judge").args(typed).spawn().unwrap()).exits(1);
            assert!(!run.out.lines().any(|line| line.trim_start().starts_with("::")), "{}", run.out);
            let line = run.out.lines().find_map(|line| line.strip_prefix("  rerun: rj ")).unwrap();
            let mut shell = std::process::Command::new("/bin/sh");
            shell.args(["-c", &format!("\"$0\" {line} --format json"), RJ]).current_dir(dir.path(""));
            let again = Run::of(shell.stdout(std::process::Stdio::piped()).spawn().unwrap()).exits(1);
            assert!(again.solvers().map(|solver| &solver["cases"][0]["actual"]).eq(["2\n"]), "{line}");
        }
    }
}
