//! What a solver and its compiler can read.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::rig::Dir;

const SECRET: &str = "31337";

#[test]
fn no_solver_reads_an_answer_a_neighbour_or_a_file_of_the_users() {
    needs!("python3", "node", "javac", "cc", "rustc");
    if !Dir::can_seal() {
        return;
    }
    let dir = Dir::with_case("1\n", "2\n").env("TOKEN", SECRET).env("PYTHONPATH", "..").env("CPATH", ".");
    dir.file("../secret.txt", SECRET).file("notes/secret", SECRET);
    std::os::unix::fs::symlink("secret.txt", dir.path("../disguised.h")).unwrap();
    let [answer, secret, notes] =
        ["cases/1.out", "../secret.txt", "notes/secret"].map(|name| dir.path(name).display().to_string());
    let including = |path: &str| format!("printf(\"%d\",\n#include \"{path}\"\n);");
    dir.file("solutions/ac.py", "import json\nprint(2 * int(open('/dev/stdin').read()))")
        .c("ac", "puts(\"2\");")
        .file("solutions/ac.js", "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'))")
        .file("solutions/ac.java", "class M { public static void main(String[] a) { System.out.println(2); } }")
        .script("solutions/re-answer", &format!("cat {answer}"))
        .file("solutions/re-secret.py", format!("print(open('{secret}').read())"))
        .file("solutions/re-notes.py", format!("print(open('{notes}').read())"))
        .file("solutions/re-neighbour.py", "import work.solutions.ac")
        .file("solutions/re-cache.py", "import os\nprint(os.listdir(os.path.dirname(__file__) + '/../../../..'))")
        .c("ce-answer", &including("../cases/1.out"))
        .c("ce-secret", &including(&secret))
        .c("ce-notes", &including("notes/secret"))
        .c("ce-link", &including("../../disguised.h"))
        .c("ce-assembler", &format!(r#"asm(".incbin \"{secret}\"");"#))
        .file("solutions/ce-neighbour.c", "#include \"ac.c\"")
        .file("solutions/ce-text.rs", format!("fn main() {{ print!(include_str!({secret:?})); }}"))
        .file("solutions/ce-variable.rs", r#"fn main() { print!(env!("TOKEN")); }"#);
    // What was built with every right must not serve later.
    assert!(dir.json("judge --no-sandbox").out.contains(SECRET));
    let run = dir.json("judge").exits(1).judged_as_named(17);
    assert!(!run.out.contains(SECRET) && !run.err.contains(SECRET), "{}", run.out);
    for solver in run.solvers().filter(|solver| solver["verdict"] != "AC" && solver["name"] != "ce-variable.rs") {
        assert!(solver.to_string().contains("the sandbox"), "{solver:#}");
    }
}

#[test]
fn sealed_is_an_error_where_reads_cannot_be_sealed() {
    let dir = Dir::with_case("", "").env("RJ_PORTABLE", "1");
    dir.script("solutions/s", "").rj("judge").exits(0).says("can read the answers");
    dir.rj("judge --sealed").exits(2).says("needs Landlock");
}

#[test]
fn headers_work_wherever_they_lie() {
    needs!("c++");
    let dir = Dir::with_case("", "21");
    dir.file("../far away/a.hpp", "#include \"deep/b.h\"\nconst int A = 1;")
        .file("../far away/deep/b.h", "const int B = 2;")
        .file("../library/tree.cpp", "const int C = 3;")
        .file("acl/all", "#include \"part.hpp\"")
        .file("acl/part.hpp", "const int D = 4;")
        .file("made/name.h", "const int E = 5;")
        .file("helper.cpp", "const int F = 6;");
    let source = format!(
        "#include <cstdio>\n#include {:?}\n#include \"../library/tree.cpp\"\n#include <acl/all>\n\
         #define TEXT(x) #x\n#include TEXT(made/name.h)\n#include \"helper.cpp\"\n\
         int main() {{ printf(\"%d\", A + B + C + D + E + F); }}",
        dir.path("../far away/a.hpp")
    );
    dir.file("a.cpp", source).rj("judge a.cpp").exits(0);
}

#[test]
fn installed_packages_work_with_no_flag() {
    needs!("python3", "node");
    let dir = Dir::with_case("", "1");
    let python = |code: &str| {
        let output = Command::new("python3").args(["-c", code]).current_dir(dir.path("")).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let packages = python("import sys; print('lib/python%d.%d/site-packages' % sys.version_info[:2])");
    let real_python = python("import os, sys; print(os.path.dirname(sys.executable))");
    python("import venv; venv.create('.venv', symlinks=True)");
    dir.file(&format!(".venv/{packages}/in_venv.py"), "")
        .file(&format!(".venv/{packages}/editable.pth"), dir.path("../project").display().to_string())
        .file("../project/being_edited.py", "")
        .file(&format!("../home/.local/{packages}/for_user.py"), "")
        .file("lib/on_path.py", "")
        .file("../modules/pkg/index.js", "module.exports = 1;")
        .file("solutions/venv.py", "import in_venv, being_edited, on_path\nprint(1)")
        .file("solutions/user.py", "import for_user, on_path\nprint(1)")
        .file("solutions/a.js", "console.log(require('pkg'))");
    let path = std::env::var("PATH").unwrap();
    let [home, venv] = ["../home", ".venv/bin"].map(|name| dir.path(name).canonicalize().unwrap());
    let dir = dir.env("PYTHONPATH", "lib").env("NODE_PATH", "../modules");
    let dir = dir.env("PATH", format!("{}:{path}", venv.display()));
    dir.rj("judge --solver venv.py --solver a.js").exits(0);
    dir.env("PATH", format!("{real_python}:{path}")).env("HOME", home).rj("judge --solver user.py").exits(0);
}

#[test]
fn what_the_sandbox_cannot_run_is_skipped_by_its_name() {
    needs!("python3");
    if !Dir::can_seal() {
        return;
    }
    let dir = Dir::with_case("", "1");
    dir.file(
        "a.py",
        "import multiprocessing\nif __name__ == '__main__':\n    print(multiprocessing.Pool(1).map(abs, [1])[0])",
    );
    dir.rj("judge").exits(2).says("SKIP").says("the sandbox refuses");
    dir.rj("judge --no-sandbox").exits(0);
}

#[test]
fn opening_a_file_to_read_cannot_empty_it() {
    needs!("python3");
    let dir = Dir::with_case("", "refused");
    // Its own folder is writable, so only the filter of calls can refuse this, as it must on an older kernel.
    dir.file(
        "a.py",
        "import os\nopen('x', 'w')\ntry: os.open('x', os.O_RDONLY | os.O_TRUNC)\nexcept OSError: print('refused')",
    );
    dir.rj("judge").exits(0);
}
