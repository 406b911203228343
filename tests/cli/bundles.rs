//! Solvers of several files.

use crate::rig::Dir;

#[test]
fn a_folder_with_one_entry_point_is_one_solver() {
    needs!("python3", "javac", "c++", "node");
    let dir = Dir::with_case("", "4");
    for (path, source) in [
        (
            "ac-java/Main.java",
            "public class Main { public static void main(String[] a) { System.out.println(Util.four()); } }",
        ),
        ("ac-java/Util.java", "class Util { static int four() { return 4; } }"),
        ("ac-py/main.py", "from helper import FOUR\nprint(FOUR)"),
        ("ac-py/helper.py", "FOUR = 4"),
        ("wa-py/run.py", "import lib.helper\nprint(lib.helper.FOUR)"),
        ("wa-py/lib/helper.py", "FOUR = 5"),
        ("ac-cpp/main.cpp", "#include <cstdio>\n#include \"four.h\"\nint main() { printf(\"%d\", four()); }"),
        ("ac-cpp/four.h", "int four();"),
        ("ac-cpp/four.cpp", "int four() { return 4; }"),
        ("ac-js/main.js", "console.log(require('./four'))"),
        ("ac-js/four.js", "module.exports = 4"),
    ] {
        dir.file(&format!("solutions/{path}"), source);
    }
    dir.json("judge").judged_as_named(5);
    dir.file("solutions/ac-py/test_helper.py", "import helper").file("solutions/ac-py/wa-old.py", "print(1)");
    dir.json("judge --solver ac-py/wa-old.py --solver ac-py").judged_as_named(2);
    dir.file("solutions/ac-py/helper.py", "FOUR = 3").rj("judge --solver ac-py").exits(1).says("got `3`");
}

#[test]
fn a_folder_of_whole_programs_stays_a_group() {
    needs!("python3", "c++");
    let dir = Dir::with_case("", "4");
    let program = |answer| {
        format!("#include <cstdio>\nint solve() {{ return {answer}; }}\nint main() {{ printf(\"%d\", solve()); }}")
    };
    dir.file("solutions/a/ac.py", "print(4)").file("solutions/a/wa.py", "print(5)");
    dir.file("solutions/b/ac.cpp", program(4)).file("solutions/b/wa.cpp", program(5));
    dir.json("judge").judged_as_named(4);
}
