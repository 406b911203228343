//! Limits, crashes and clean-up, on the native path and on the plain POSIX one.

use std::process::Command;

use crate::rig::{Dir, Run, eventually, is_running};

fn both_paths(expected: &str) -> [Dir; 2] {
    [Dir::with_case("", expected), Dir::with_case("", expected).env("RJ_PORTABLE", "1")]
}

#[test]
fn runaways_and_crashes_get_their_verdicts() {
    needs!("cc", "ps");
    for dir in both_paths("1") {
        dir.c("tle-loops", "for (;;);")
            .c("tle-sleeps", "sleep(25);")
            .c("tle-ignores-term", "signal(SIGTERM, SIG_IGN); for (;;);")
            .c("tle-floods-stderr", "for (;;) fputs(\"noise noise noise\\n\", stderr);")
            .c("tle-after-a-wrong-answer", "puts(\"2\"); fflush(stdout); for (;;);")
            .c("ole-floods", "for (;;) puts(\"1\");")
            .c("re-exits", "puts(\"1\"); return 7;")
            .c("re-asserts", "assert(argc == 9);")
            .c("re-faults", "*(volatile int *)argv[1] = 1;");
        let run = dir.json("judge -j 4 --time-limit 300ms --output-limit 1MiB").exits(1).judged_as_named(9);
        run.says("exited with code 7").says("SIGABRT").says("SIGSEGV").says("solutions/re-asserts.c:8");
    }
}

#[test]
fn memory_is_what_a_solver_touches() {
    needs!("cc", "ps");
    let touch = |mib: u32| {
        format!(
            "volatile char *p = malloc({mib}L << 20); for (long i = 0; i < {mib}L << 20; i += 4096) p[i] = 1; puts(\"1\");"
        )
    };
    // It grows by 16 MiB every 25 ms at most, so that even a look every 100 ms stops it far below its 2 GiB.
    let hog = "for (int i = 0; i < 128; i++) { volatile char *p = malloc(16 << 20); for (int at = 0; at < 16 << 20; at += 4096) p[at] = 1; usleep(25000); }";
    for dir in both_paths("1") {
        dir.c("mle-hog", hog)
            .c("mle-spike", &touch(80))
            .c("ac-untouched", "static volatile char big[1 << 30]; big[0] = 1; puts(\"1\");");
        dir.file("solutions/later/ac-small.c", "int puts(const char *); int main() { puts(\"1\"); }");
        let run = dir.json("judge -j 1 --memory-limit 64MiB --time-limit 20s").judged_as_named(4);
        let peak = |name| run.solver(name)["cases"][0]["memory_bytes"].as_u64().unwrap();
        assert!(peak("mle-hog.c") < 512 << 20);
        assert!(peak("later/ac-small.c") < 16 << 20);
    }
}

#[test]
fn a_solvers_peak_is_not_the_judges_and_it_need_not_read_its_input() {
    let dir = Dir::new();
    dir.file("cases/1.json", format!(r#"{{"text": "{}", "expected": 1}}"#, "x".repeat(40 << 20)))
        .script("solutions/s", "echo 1");
    assert!(dir.json("judge").exits(0).solver("s")["cases"][0]["memory_bytes"].as_u64().unwrap() < 16 << 20);
}

#[test]
fn a_child_that_is_left_behind_neither_delays_nor_survives() {
    needs!("cc", "ps");
    for (dir, detach) in both_paths("1").into_iter().zip(["setsid();", ""]) {
        let mark = dir.path("orphan").display().to_string();
        let child = format!(
            "if (!fork()) {{ {detach} execl(\"/bin/sh\", \"sh\", \"-c\", \"sleep 25; :\", \"{mark}\", (char *)0); }}"
        );
        dir.c("ac", &format!("{child} usleep(50000); puts(\"1\");")).json("judge").judged_as_named(1);
        eventually("the child is gone", || !is_running(&mark));
    }
}

#[test]
fn crowding_never_causes_a_time_out() {
    needs!("cc");
    let dir = Dir::new();
    for case in 0..40 {
        dir.file(&format!("cases/{case}.in"), "").file(&format!("cases/{case}.out"), "");
    }
    dir.c("ac", "while (clock() < CLOCKS_PER_SEC / 10);").json("judge -j 40 --time-limit 200ms").judged_as_named(1);
}

#[test]
fn an_interactor_that_waits_for_a_core_causes_no_time_out() {
    needs!("cc");
    let dir = Dir::new();
    for case in 0..10 {
        dir.file(&format!("cases/{case}.in"), "").file(&format!("cases/{case}.out"), "");
    }
    let talk = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { while (clock() < CLOCKS_PER_SEC / 2); puts(\"1\"); fflush(stdout); return getchar() != '2'; }";
    dir.file("judge.toml", "compare = {interactor = 'talk.c', protocol = 'testlib'}").file("talk.c", talk);
    dir.c("ac", "getchar(); puts(\"2\");").json("judge -j 10 --time-limit 100ms").judged_as_named(1);
}

#[test]
fn no_solver_outlives_a_signal_to_the_judge() {
    needs!("ps", "kill");
    for signal in ["-INT", "-TERM", "-KILL"] {
        for dir in both_paths("1") {
            let mark = dir.path("solutions/b-slow").display().to_string();
            dir.script("solutions/a-quick", "echo 1")
                .script("solutions/b-slow", "for i in $(seq 500); do sleep 0.1; done");
            let judge = dir.command("judge -j 1 --time-limit 50s --format json").spawn().unwrap();
            eventually("the solver runs", || is_running(&mark));
            Command::new("kill").args([signal, &judge.id().to_string()]).status().unwrap();
            let run = Run::of(judge);
            eventually("all is gone", || !is_running(&mark) && dir.path("../tmp").read_dir().unwrap().count() == 0);
            if signal != "-KILL" {
                assert_eq!(run.exits(130).solver("a-quick")["verdict"], "AC");
            }
        }
    }
}

#[test]
fn deep_recursion_fits_in_the_memory_limit() {
    needs!("cc", "javac", "node", "python3");
    let dir = Dir::with_case("", "1000000");
    let python = "def f(n): return n and 1 + f(n - 1)\nprint(f(1000000))";
    let java = "class Main { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); } public static void main(String[] a) { System.out.println(f(1000000)); } }";
    dir.file("solutions/ac.c", "#include <stdio.h>\nint f(int n) { volatile int one = 1; return n ? f(n - 1) + one : 0; }\nint main() { printf(\"%d\", f(1000000)); }")
        .file("solutions/ac.java", java)
        .file("solutions/ac.js", "const f = n => n && 1 + f(n - 1); console.log(f(1000000));")
        .file("solutions/re.py", python);
    dir.json("judge --time-limit 10s").judged_as_named(4).says("RecursionError");
    dir.file("solutions/ac.java", java.replace("f(1000000)", "1000000"))
        .file("solutions/ac.js", "console.log(1000000)");
    dir.json("judge --memory-limit 128MiB").judged_as_named(4);
}

#[test]
fn garbage_is_collected_before_it_counts_against_the_limit() {
    needs!("javac", "node");
    let dir = Dir::with_case("", "1");
    let ring = "for (int i = 0; i < 10000000; i++) ring[i % 1000000] = new int[] {i, i};";
    dir.file("ac.java", format!("class Main {{ public static void main(String[] a) {{ int[][] ring = new int[1000000][]; {ring} System.out.println(1); }} }}"))
        .file("ac.js", "const ring = []; for (let i = 0; i < 5e6; i++) ring[i % 3e5] = [i, i]; console.log(1);");
    dir.json("judge --memory-limit 128MiB --time-limit 30s").judged_as_named(2);
}

#[test]
fn node_reads_its_input_by_every_usual_name() {
    needs!("node");
    let dir = Dir::with_case("1\n", "1");
    for (at, name) in ["0", "'/dev/stdin'", "'./dev/stdin'", "'dev/stdin'"].iter().enumerate() {
        dir.file(&format!("ac-{at}.js"), format!("console.log(require('fs').readFileSync({name}, 'utf8'))"));
    }
    dir.json("judge").judged_as_named(4);
}

#[test]
fn a_slow_look_at_a_printing_solver_is_not_its_wait() {
    let dir = Dir::with_case("", "1");
    let path = std::env::var("PATH").unwrap();
    dir.script("../bin/ps", &format!("sleep 0.15; PATH='{path}' exec ps \"$@\"")).script("solutions/ole", "exec yes");
    let slow_ps_first = format!("{}:{path}", dir.path("../bin").display());
    let dir = dir.env("RJ_PORTABLE", "1").env("PATH", slow_ps_first);
    dir.json("judge --time-limit 300ms --output-limit 8MiB").exits(1).judged_as_named(1);
}
