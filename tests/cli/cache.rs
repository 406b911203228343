//! The build cache.

use crate::rig::{Dir, Run};

/// A language whose "compiler" counts its runs and copies the source.
fn counting() -> Dir {
    let dir = Dir::with_case("", "1");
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
    let dir = Dir::with_case("", "3");
    dir.file("judge.toml", "languages.c.flags = '-include {problem}/forced.h -I inc'")
        .file("forced.h", "#define A 1")
        .file("inc/b.h", "#define B 2");
    dir.c("s", "\n#include <b.h>\nprintf(\"%d\", A + B);").rj("judge").exits(0);
    dir.file("forced.h", "#define A 2").rj("judge").exits(1);
    dir.file("inc/b.h", "#define B 1").rj("judge").exits(0);
}

#[test]
fn a_file_that_the_build_command_names_is_part_of_the_key() {
    let dir = Dir::with_case("", "1");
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
        let dir = Dir::with_case("", "1");
        let folder = dir.path(if config.is_empty() { "inc" } else { "none" });
        let dir = dir.env("C_INCLUDE_PATH", folder);
        dir.file("judge.toml", config).file("inc/n.h", "#include \"deep $1.h\"").file("inc/deep $1.h", "#define N 1");
        dir.c("s", &format!("\n{include}\nprintf(\"%d\", N);")).rj("judge").exits(0);
        dir.file("inc/deep $1.h", "#define N 2").rj("judge").exits(1).says("got `2`");
    }
    let dir = Dir::with_case("", "1");
    dir.file("n", "1")
        .file("s.rs", format!("fn main() {{ print!(include_str!({:?})); }}", dir.path("n")))
        .rj("judge")
        .exits(0);
    dir.file("n", "2").rj("judge").exits(1).says("got `2`");
}

#[test]
fn the_same_source_beside_another_header_is_another_build() {
    needs!("cc");
    let dir = Dir::new();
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
    let dir = Dir::with_case("", "1");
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
    let dir = Dir::with_case("1\n", "1\n");
    dir.script("build", &format!("[ $# -gt 0 ] || echo >> '{}'", dir.path("builds").display()))
        .file("solutions/s.d", "a: /* b */");
    let build = dir.path("build").display().to_string();
    dir.file("judge.toml", format!("languages.d = {{extensions = 'd', build = ['{build}'], run = 'cat'}}"));
    (0..2).for_each(|_| _ = dir.rj("judge").exits(0));
    assert_eq!(dir.read("builds"), "\n");
}
