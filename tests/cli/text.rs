//! Encodings, and names that are not plain.

use crate::rig::{Dir, RJ, Run};

const EVEN_IN_CP949: &[u8] = b"\xc2\xa6\xbc\xf6";

#[test]
fn sources_and_cases_in_cp949_agree() {
    needs!("python3", "cc");
    let dir = Dir::with_case(EVEN_IN_CP949, [EVEN_IN_CP949, b"\r\n"].concat());
    dir.file("solutions/ac-cp949.py", [b"print('", EVEN_IN_CP949, b"')"].concat())
        .file("solutions/ac-utf8.py", "print('짝수')")
        .file("solutions/ac-echo.py", "print(input()[:2])")
        .file("solutions/wa.py", "print('홀수')")
        .c("ac-bytes", r#"puts("\xc2\xa6\xbc\xf6");"#);
    dir.json("judge").judged_as_named(5).says("expected `짝수`, got `홀수`");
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
