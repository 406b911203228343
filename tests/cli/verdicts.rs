//! Right solvers that must pass, and failures that must get their true name.

use crate::rig::Dir;

#[test]
fn a_crash_in_a_thread_is_no_wrong_answer() {
    needs!("python3", "javac", "rustc");
    let dir = Dir::with_case("", "1");
    let java = |body: &str| {
        format!(
            "class Main {{ public static void main(String[] a) {{ new Thread(null, () -> {{ {body} }}, \"go\", 1 << 26).start(); }} }}"
        )
    };
    dir.file("re.java", java("int[] v = {}; System.out.println(v[1]);"))
        .file("wa.java", java("System.out.println(2);"))
        .file("mle.java", java("System.out.println(new long[1 << 30].length);"))
        .file("re.py", "import threading\nthreading.Thread(target=lambda: print(1 // 0)).start()")
        .file("ac-late.py", "import threading\nthreading.Thread(target=lambda: (print(1), 1 // 0)).start()")
        .file("re.rs", "fn main() { let _ = std::thread::spawn(|| panic!()).join(); }");
    dir.json("judge").judged_as_named(6);
    dir.rj("run re.py").exits(1);
}

#[test]
fn garbage_does_not_count_against_a_small_memory_limit() {
    needs!("javac", "node");
    let dir = Dir::with_case("", "1");
    dir.file(
        "ac.java",
        "class Main { public static void main(String[] a) { int[][] live = new int[3000][];\n\
         for (int i = 0; i < 1000000; i++) live[i % 3000] = new int[250]; System.out.println(1); } }",
    );
    dir.file(
        "ac.js",
        "const live = [];\nfor (let i = 0; i < 1e6; i++) live[i % 3000] = new Array(125).fill(i);\nconsole.log(1);",
    );
    dir.json("judge --memory-limit 64MiB --time-limit 20s").judged_as_named(2);
}

#[test]
fn the_debug_build_causes_no_failure_of_its_own() {
    needs!("c++");
    let dir = Dir::with_case("3\n", "3\n");
    let main = "int main() { START; int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", 9 / n); }";
    let under_local = |code: &str| format!("#include <cstdio>\n#ifdef LOCAL\n{code}\n#else\n#define START\n#endif\n");
    dir.file("ac-trace.cpp", under_local("#define START puts(\"trace\")") + main)
        .file("local.h", under_local("#define START freopen(\"in.txt\", \"r\", stdin)"))
        .file("ac-header.cpp", format!("#include \"local.h\"\n{main}"))
        .file("ac-missing.cpp", under_local("#include \"absent.h\"") + main)
        .file("re-real.cpp", under_local("#define START puts(\"trace\")") + &main.replace("9 / n", "n + 2147483647"));
    dir.json("judge --debug").judged_as_named(4).says("LOCAL` is the cause").says("built without -DLOCAL");
}

#[test]
#[cfg(target_os = "linux")]
fn a_policy_tree_may_be_a_multiset_in_the_debug_build() {
    needs!("g++");
    let dir = Dir::with_case("", "2");
    dir.file(
        "a.cpp",
        "#include <cstdio>\n#include <ext/pb_ds/assoc_container.hpp>\nusing namespace __gnu_pbds;\n\
         int main() { tree<int, null_type, std::less_equal<int>> t; t.insert(1); t.insert(1); printf(\"%zu\", t.size()); }",
    );
    dir.rj("judge --debug").exits(0);
}

#[test]
fn the_header_of_everything_has_assert_even_if_the_librarys_lacks_it() {
    needs!("c++");
    let dir = Dir::with_case("", "1");
    dir.file("../newer/bits/stdc++.h", "#include <cstdio>");
    let source = "#include <bits/stdc++.h>\nint main() { assert(puts(\"1\")); }";
    dir.file("ac.cpp", source).file("ac-later.cpp", format!("#define N 1\n{source}"));
    let newer = dir.path("../newer");
    dir.env("CPLUS_INCLUDE_PATH", newer).json("judge").judged_as_named(2);
}
