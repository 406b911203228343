//! The build cache.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use ricochet_judge::Rng;

use crate::rig::{Dir, Run};

/// A language whose "compiler" counts its runs and copies the source.
fn counting() -> Dir {
    let dir = Dir::with_case("", "1").with_own_cache();
    dir.file("version", "1").file("builds", "").file("solutions/a.src", "#include \"outer.h\"\necho 1");
    dir.file("solutions/outer.h", "#include \"deep/inner.h\"").file("solutions/deep/inner.h", "");
    let root = dir.path("").display().to_string();
    dir.script(
        "compiler",
        &format!("[ $1 = --version ] && exec cat '{root}/version'\necho >> '{root}/builds'; sleep 0.2; cp $1 built"),
    );
    dir.file("judge.toml", "[languages.src]\nextensions = ['src']\nheaders = true\ntool = './compiler'\nbuild = '{tool} {source} {flags}'\nrun = 'sh {dir}/built'\n");
    dir
}

#[test]
fn a_build_is_reused_until_something_that_it_depends_on_changes() {
    let dir = counting();
    let builds = || {
        dir.rj("judge").exits(0);
        dir.read("builds").len()
    };
    assert_eq!((builds(), builds()), (1, 1));
    for (count, (file, addition)) in (2..).zip([
        ("solutions/a.src", "\n"),
        ("solutions/deep/inner.h", "x"),
        ("version", "2"),
        ("judge.toml", "flags = '-x'"),
    ]) {
        dir.file(file, dir.read(file) + addition);
        assert_eq!(builds(), count, "{file}");
    }
    for entry in dir.path("../cache/builds").read_dir().unwrap() {
        std::fs::remove_file(entry.unwrap().path().join("built")).unwrap();
    }
    assert_eq!(builds(), 6);
}

#[test]
fn a_killed_run_and_runs_at_once_leave_a_good_cache() {
    let dir = counting();
    let mut killed = dir.command("judge").spawn().unwrap();
    crate::rig::eventually("the build begins", || !dir.read("builds").is_empty());
    killed.kill().unwrap();
    killed.wait().unwrap();
    for child in [(); 3].map(|()| dir.command("judge").spawn().unwrap()) {
        Run::of(child).exits(0);
    }
    assert_eq!(dir.path("../cache/builds").read_dir().unwrap().count(), 1);
}

#[test]
fn a_cache_that_cannot_be_written_is_the_judges_error() {
    let dir = counting();
    dir.file("../cache", "a file in the way").json("judge").exits(3).says("RJ_CACHE_DIR");
}

#[test]
fn a_header_that_a_flag_brings_in_is_part_of_the_key() {
    needs!("cc");
    let dir = Dir::with_case("", "3").with_own_cache();
    dir.file("judge.toml", "languages.c.flags = '-include {problem}/forced.h -I inc'")
        .file("forced.h", "#define A 1")
        .file("inc/b.h", "#define B 2");
    dir.c("s", "\n#include <b.h>\nprintf(\"%d\", A + B);").rj("judge").exits(0);
    dir.file("forced.h", "#define A 2").rj("judge").exits(1);
    dir.file("inc/b.h", "#define B 1").rj("judge").exits(0);
}

#[test]
fn a_file_that_the_build_command_names_is_part_of_the_key() {
    let dir = Dir::with_case("", "1").with_own_cache();
    dir.file(
        "judge.toml",
        "languages.x = {extensions = ['x'], build = 'cp {problem}/grader built', run = 'sh {dir}/built'}",
    );
    dir.file("solutions/a.x", "").file("grader", "echo 1").rj("judge").exits(0);
    dir.file("grader", "echo 2").rj("judge").exits(1);
}

#[test]
fn a_header_is_part_of_the_key_however_it_is_reached() {
    needs!("cc", "rustc");
    for (config, include) in [
        ("", "#include <n.h>"),
        ("languages.c.build = '{tool} -I {problem}/inc {source} -o {exe}'", "#include <n.h>"),
        ("languages.c.build = '{tool} -include {problem}/inc/n.h {source} -o {exe}'", ""),
        ("", "/* c */ #include \"../inc/n.h\""),
    ] {
        let dir = Dir::with_case("", "1").with_own_cache();
        let folder = dir.path(if config.is_empty() { "inc" } else { "none" });
        let dir = dir.env("C_INCLUDE_PATH", folder);
        dir.file("judge.toml", config).file("inc/n.h", "#include \"deep $1.h\"").file("inc/deep $1.h", "#define N 1");
        dir.c("s", &format!("\n{include}\nprintf(\"%d\", N);")).rj("judge").exits(0);
        dir.file("inc/deep $1.h", "#define N 2").rj("judge").exits(1).says("got `2`");
    }
    let dir = Dir::with_case("", "1").with_own_cache();
    dir.file("lib/n.rs", "1")
        .file("s.rs", format!("fn main() {{ print!(\"{{}}\", include!({:?})); }}", dir.path("lib/n.rs")))
        .rj("judge")
        .exits(0);
    dir.file("lib/n.rs", "2").rj("judge").exits(1).says("got `2`");
}

#[test]
fn the_same_source_beside_another_header_is_another_build() {
    needs!("cc");
    let dir = Dir::new().with_own_cache();
    for number in ["1", "2", "3"] {
        dir.file(&format!("{number}/1.in"), "").file(&format!("{number}/1.out"), number);
        dir.file(&format!("{number}/ac.c"), "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }");
    }
    dir.file("1/n.h", "#define N 1").file("2/n.h", "#define N 2").file("3/n.h", "#define N 3");
    dir.json("judge").judged_as_named(3);
    dir.json("judge").judged_as_named(3);
    assert_eq!(dir.path("../cache/builds").read_dir().unwrap().count(), 3);
}

#[test]
fn a_new_header_that_hides_an_old_one_is_noticed() {
    needs!("cc");
    let dir = Dir::with_case("", "1").with_own_cache();
    dir.file("judge.toml", "languages.c.flags = '-I first -I inc'")
        .file("first/other.h", "")
        .file("inc/n.h", "#define N 1");
    dir.c("s", "\n#include \"n.h\"\nprintf(\"%d\", N);").rj("judge").exits(0);
    dir.file("first/n.h", "#define N 2").rj("judge").exits(1).says("got `2`");
}

#[test]
fn a_damaged_build_is_made_again_and_a_lost_one_is_the_judges_error() {
    let dir = counting();
    dir.rj("judge").exits(0);
    let built = dir.path("../cache/builds").read_dir().unwrap().next().unwrap().unwrap().path().join("built");
    std::fs::write(&built, vec![0; built.metadata().unwrap().len() as usize]).unwrap();
    dir.rj("judge").exits(0);
    assert_eq!(dir.read("builds").len(), 2);

    dir.file("cases/2.in", "").file("cases/2.out", "1");
    dir.file("solutions/a.src", format!("rm -r '{}'; echo 1", dir.path("../cache").display()));
    assert_eq!(dir.json("judge --no-sandbox -j 1").exits(3).cases("verdict"), "AC JE");
}

#[test]
fn the_cache_drops_what_was_used_least_recently() {
    let dir = counting().env("RJ_CACHE_LIMIT", "700KiB");
    let builds_for = |version: &str| {
        let before = dir.read("builds").len();
        // The source and its copy make an entry of about 300 KB, so two fit.
        dir.file("solutions/a.src", format!("echo 1 #{}", version.repeat(150_000))).rj("judge").exits(0);
        dir.read("builds").len() - before
    };
    assert_eq!(["a", "b", "a", "c", "a", "b"].map(builds_for), [1, 1, 0, 1, 0, 1]);
    assert_eq!(dir.path("../cache/builds").read_dir().unwrap().count(), 2);
}

#[test]
fn a_source_named_like_a_file_of_rules_is_built_once() {
    let dir = Dir::with_case("1\n", "1\n").with_own_cache();
    dir.script("build", &format!("[ $# -gt 0 ] || echo >> '{}'", dir.path("builds").display()))
        .file("solutions/s.d", "a: /* b */");
    let build = dir.path("build").display().to_string();
    dir.file("judge.toml", format!("languages.d = {{extensions = 'd', build = ['{build}'], run = 'cat'}}"));
    (0..2).for_each(|_| _ = dir.rj("judge").exits(0));
    assert_eq!(dir.read("builds"), "\n");
}

/// It prints a digit for each way in which a file can reach a build.
const MANY_WAYS: &str = r#"#include <stdio.h>
#include "../up.h"
#include <searched.h>
#define QUOTED(name) #name
#define HEADER(name) QUOTED(../name.h)
#include HEADER(computed)
#if __has_include("maybe.h")
#include "maybe.h"
#else
#define MAYBE 0
#endif
int linked(void);
int main(void) { printf("%d %d %d %d %d OWN", UP, SEARCHED, COMPUTED, MAYBE, linked()); }
"#;

fn write_library(dir: &Dir, folder: &str, digit: usize) {
    dir.file("k.c", format!("int linked(void) {{ return {digit}; }}")).file(&format!("{folder}/libk.a"), "!<arch>\n");
    for line in ["cc -c k.c".to_owned(), format!("ar rcs {folder}/libk.a k.o")] {
        let (program, args) = line.split_once(' ').unwrap();
        assert!(Command::new(program).args(args.split(' ')).current_dir(dir.path("")).status().unwrap().success());
    }
}

fn change_at_random(dir: &Dir, rng: &mut Rng) -> String {
    let problem = ["p", "q"][rng.below(2)];
    let digit = rng.between(1, 3);
    let headers = [
        (format!("{problem}/up.h"), "UP"),
        (format!("{problem}/computed.h"), "COMPUTED"),
        (format!("{problem}/solutions/maybe.h"), "MAYBE"),
        ("first/searched.h".into(), "SEARCHED"),
        ("second/searched.h".into(), "SEARCHED"),
    ];
    let (header, name) = &headers[rng.below(headers.len())];
    let other = if problem == "p" { "q" } else { "p" };
    match rng.below(8) {
        0 => _ = dir.file(&format!("{problem}/solutions/a.c"), MANY_WAYS.replace("OWN", &digit.to_string())),
        1 => write_library(dir, ["first", "second"][rng.below(2)], digit),
        2 => {
            for (from, to) in [(problem, "moved"), (other, problem), ("moved", other)] {
                std::fs::rename(dir.path(from), dir.path(to)).unwrap();
            }
        }
        3 => {
            let file = ["up.h", "computed.h", "solutions/a.c"][rng.below(3)];
            dir.file(&format!("{other}/{file}"), dir.read(&format!("{problem}/{file}")));
        }
        4 => {
            let optional = [&format!("{problem}/solutions/maybe.h"), "first/searched.h", "first/libk.a"];
            let _ = std::fs::remove_file(dir.path(optional[rng.below(3)]));
        }
        _ => _ = dir.file(header, format!("#define {name} {digit}\n")),
    }
    format!("{problem} {header} {digit}")
}

#[test]
fn a_cached_build_is_always_the_build_that_a_fresh_cache_makes() {
    needs!("cc", "ar");
    let dir = Dir::new().with_own_cache();
    dir.file("rj.toml", "[languages.c]\nflags = '-I first -I second -L first -Lsecond'\nbuild = '{tool} {flags} -iquote {source_dir} -idirafter {source_dir} {sources} -o {exe} -lk'");
    dir.file("first/.keep", "").file("second/searched.h", "#define SEARCHED 1\n");
    write_library(&dir, "second", 1);
    for problem in ["p", "q"] {
        let file = |name: &str, text: &str| dir.file(&format!("{problem}/{name}"), text);
        file("cases/1.in", "");
        file("cases/1.out", "never");
        file("up.h", "#define UP 1\n");
        file("computed.h", "#define COMPUTED 1\n");
        file("solutions/a.c", &MANY_WAYS.replace("OWN", "1"));
    }
    let printed = |run: Run| run.solvers().map(|solver| solver["cases"][0]["actual"].to_string()).collect::<Vec<_>>();
    let mut rng = Rng::new(20);
    let mut seen = std::collections::HashSet::new();
    for step in 0..40 {
        let cached = printed(dir.json("judge").exits(1));
        let mut with_fresh_cache = dir.command("judge --format json");
        let fresh =
            Run::of(with_fresh_cache.env("RJ_CACHE_DIR", dir.path(&format!("../fresh{step}"))).spawn().unwrap());
        assert_eq!(cached, printed(fresh), "step {step}");
        seen.extend(cached);
        eprintln!("{}", change_at_random(&dir, &mut rng));
    }
    assert!(seen.len() > 12 && !seen.contains("null"), "{seen:?}");
}

#[test]
fn a_build_that_lost_its_right_to_execute_is_made_again() {
    needs!("cc");
    let dir = Dir::with_case("", "").with_own_cache();
    dir.c("s", "").rj("judge").exits(0);
    for build in dir.path("../cache/builds").read_dir().unwrap() {
        std::fs::set_permissions(build.unwrap().path().join("rj_program"), PermissionsExt::from_mode(0o644)).unwrap();
    }
    dir.rj("judge").exits(0);
}

#[test]
fn without_the_sandbox_a_variable_that_the_compiler_read_is_read_again() {
    needs!("rustc");
    let dir = Dir::with_case("", "1").with_own_cache().env("DIGIT", "1");
    dir.file("s.rs", r#"fn main() { print!(env!("DIGIT")); }"#).rj("judge --no-sandbox").exits(0);
    dir.env("DIGIT", "2").rj("judge --no-sandbox").exits(1).says("got `2`");
}
