//! Sources that depend on the version, the defaults or the surroundings of a toolchain.

use std::path::PathBuf;

use crate::rig::Dir;

#[test]
fn cpp_gets_the_standard_and_the_headers_that_it_needs() {
    needs!("c++");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"s": "ab", "expected": 1}"#)
        .file("ac-new.cpp", "#include <string>\nint solution(std::string s) { return s.contains('a'); }")
        .file("ac-lean.cpp", "#include <vector>\nusing namespace std;\nint solution(string s) { return s.size() / 2; }")
        .file("ac-print.cpp", "#include <bits/stdc++.h>\nusing namespace std;\nint print = 1;\nint solution(string s) { return ranges::count(s, 'a') * print; }");
    dir.json("judge").judged_as_named(3);
}

#[test]
fn a_library_without_gccs_header_of_everything_is_given_one() {
    needs!("c++");
    let dir = Dir::with_case("", "");
    // With no standard folders, the stand-in is the only one, and its first line is what is missing.
    dir.file("judge.toml", "languages.cpp.flags = '-nostdinc++'").file("s.cpp", "#include <bits/stdc++.h>");
    dir.rj("judge").exits(1).says("cassert");
}

#[test]
fn old_habits_of_c_still_compile_and_char_is_signed() {
    needs!("cc");
    let dir = Dir::with_case("2 1\n", "1");
    let sort = "#include <stdlib.h>\nint less(int *a, int *b) { return *a - *b; }\n\
        main(n) { int a[2]; char line[9]; gets(line); sscanf(line, \"%d %d\", a, a + 1); qsort(a, 2, sizeof *a, less); printf(\"%d\", *a); exit(0); }";
    dir.file("ac-old.c", sort).file(
        "ac-new.c",
        "#include <stdio.h>\n#if __STDC_VERSION__ <= 201710L\n#error needs C23\n#endif\nint main() { puts(\"1\"); }",
    );
    dir.json("judge").judged_as_named(2);

    let dir = Dir::with_case("a", "2");
    dir.script("arm-cc", "exec cc -funsigned-char \"$@\"").file("judge.toml", "languages.c.tool = './arm-cc'");
    dir.c("ac", "char c; int n = 0; while ((c = getchar()) != EOF) n++; printf(\"%d\", n);")
        .json("judge")
        .judged_as_named(1);
}

fn on_path(program: &str) -> PathBuf {
    std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .map(|dir| dir.join(program))
        .find(|path| path.is_file())
        .unwrap()
}

#[test]
fn java_is_found_behind_a_shim_and_main_need_not_take_arguments() {
    needs!("javac");
    let dir = Dir::with_case("", "1");
    dir.script("shims/javac", &format!("exec '{}' \"$@\"", on_path("javac").display()))
        .file("judge.toml", "languages.java.tool = './shims/javac'")
        .file("ac.java", "class A { void main(int other) {} void main() { System.out.println(1); } }");
    dir.json("judge").judged_as_named(1);
    dir.script("shims/javac", "echo 'no Java runtime is installed' >&2; exit 1")
        .rj("judge")
        .exits(2)
        .says("install a JDK");
}

#[test]
fn a_package_json_above_the_cache_has_no_effect() {
    needs!("node");
    let dir = Dir::with_case("", "1");
    dir.file("../package.json", r#"{"type": "module"}"#).file("ac.js", "require('fs').writeSync(1, '1')");
    dir.json("judge").judged_as_named(1);
}

#[test]
fn a_missing_package_is_named_with_its_interpreter() {
    needs!("python3", "node");
    let dir = Dir::with_case("", "");
    dir.file("re.py", "import absent_package.part").file("re.js", "require('absent-package')");
    let run = dir.json("judge").judged_as_named(2).says("npm install -g absent-package");
    let message = run.solver("re.py")["cases"][0]["message"].as_str().unwrap();
    let interpreter =
        message.split('`').nth(3).and_then(|command| command.strip_suffix(" -m pip install absent_package"));
    assert!(PathBuf::from(interpreter.unwrap()).is_file(), "{message}");
}
