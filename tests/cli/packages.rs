//! ICPC/Kattis problem packages.

use crate::rig::Dir;

fn package(yaml: &str) -> Dir {
    let dir = Dir::new();
    dir.file("problem.yaml", yaml).file("data/secret/1.in", "").file("data/secret/1.ans", "Yes 100\n");
    dir
}

#[test]
fn the_default_validator_follows_its_flags() {
    for (flags, output, code) in [
        ("", r"YES\v100", 0),
        ("", "Yes 100.0", 1),
        ("case_sensitive", "YES 100", 1),
        ("space_change_sensitive", r"yes 100\n", 0),
        ("space_change_sensitive", r"yes  100\n", 1),
        ("float_tolerance 0", "Yes 1e2", 0),
        ("float_relative_tolerance 0.01", "Yes 101.", 0),
        ("float_absolute_tolerance 0.01", "Yes 101", 1),
        ("float_tolerance 1e9", "Yes 0x64", 1),
        ("no_such_flag", "Yes 100", 2),
    ] {
        package(&format!("validator_flags: {flags}"))
            .script("submissions/accepted/a", &format!("printf '{output}'"))
            .rj("judge")
            .exits(code);
    }
}

#[test]
fn a_legacy_package_derives_its_limit_and_expects_by_folder() {
    let dir = package("name: Old\nlimits:\n  memory: 256\n");
    dir.file("data/secret/g/10.in", "")
        .file("data/secret/g/10.ans", "Yes 99")
        .file("data/secret/g/2.in", "")
        .file("data/secret/g/2.ans", "Yes 99");
    dir.file("data/secret/g/testdata.yaml", "output_validator_flags: float_tolerance 1\ninput_validator_flags: deep");
    dir.file("data/invalid_input/x.in", "")
        .file("input_validators/format.ctd", "")
        .script("input_validators/any", "exit 42");
    dir.file("submissions/accepted/folder/build", "#!/bin/sh\ncp body run; chmod +x run")
        .file("submissions/accepted/folder/body", "#!/bin/sh\necho yes 100");
    dir.script("submissions/wrong_answer/w", "echo no").script("submissions/run_time_error/r", "exit 1");
    let run = dir.json("judge").exits(0).says("derived as 5 times").says("format.ctd is not run");
    assert_eq!(run.cases("name"), "secret/1 secret/g/10 secret/g/2");
    dir.script("submissions/wrong_answer/w", "echo yes 100").rj("judge").exits(1).says("expected to get WA");
    assert_eq!(
        dir.script("input_validators/any", "[ \"$1\" = deep ] && exit 42; exit 0").json("judge").exits(2).cases("name"),
        "secret/g/10 secret/g/2"
    );
}

#[test]
fn a_new_package_has_its_own_validator_arguments_and_files() {
    needs!("python3");
    let dir = package(
        "problem_format_version: 2025-09\nname: {en: New}\nlimits: {time_limit: 1.5, memry: 9}\nconstants: {first: given}",
    );
    dir.file(
        "output_validator/main.py",
        "import sys\nfrom rule import fits\nsys.exit(42 if fits(input(), sys.argv[4]) else 43)",
    );
    dir.file("output_validator/rule.py", "def fits(output, flag): return output == '{{first}} word ' + flag");
    dir.file("data/secret/test_group.yaml", "output_validator_args: [group]\nargs: [word]")
        .file("data/secret/1.yaml", "output_validator_args: [own]");
    dir.file("data/secret/1.files/extra", "given").script("submissions/accepted/a", "echo $(cat extra) $1 own");
    dir.script("submissions/odd/b", "echo x").file("submissions/submissions.yaml", "odd/*: {required: [TLE]}");
    let run = dir.json("judge").exits(1).says("did you mean `memory`");
    assert_eq!([&run.solver("accepted/a")["ok"], &run.solver("odd/b")["ok"]], [true, false]);
    dir.file("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1, validation_time: 0.2}")
        .file("output_validator/rule.py", "import time\ntime.sleep(20)");
    dir.rj("judge --solver accepted").exits(3).says("JE");
}

#[test]
fn what_is_not_supported_is_named_and_not_judged() {
    package("problem_format_version: 2025-09\ntype: [submit-answer]")
        .rj("judge")
        .exits(2)
        .says("problem.yaml:2:1: `submit-answer`");
    package("limits:\n  memory: [").rj("judge").exits(2).says("broken YAML");
}

#[test]
fn constants_have_variants_and_reach_group_files_and_validators() {
    let dir =
        package("problem_format_version: 2025-09\nlimits: {time_limit: 1}\nconstants: {n: {value: 100, word: 'Yes'}}");
    dir.file("data/secret/test_group.yaml", "args: ['{{n.word}}', {{n}}]\ninput_validator_args: [{{n.value}}]");
    dir.script("input_validators/v", "[ \"$*\" = '100 Yes 100' ] && exit 42");
    dir.script("submissions/accepted/a", "echo $*").rj("judge").exits(0);
}

#[test]
fn submissions_yaml_chooses_the_language_and_the_start() {
    needs!("python3", "c++");
    let dir = package("problem_format_version: 2025-09\nlimits: {time_limit: 2}");
    let rules = "accepted/ac-folder: {entrypoint: start.py}\naccepted/*.txt: {language: python3, colour: red}";
    dir.file("submissions/submissions.yaml", rules)
        .file("submissions/accepted/ac-folder/main.py", "exit(1)")
        .file("submissions/accepted/ac-folder/start.py", "print('yes 100')")
        .file("submissions/accepted/ac.txt", "print('yes 100')")
        .file("submissions/accepted/ac.C", "#include <iostream>\nint main() { std::cout << \"yes 100\"; }");
    dir.json("judge").exits(0).judged_as_named(3).says("not supported: `colour` of accepted/*.txt\"");
}

const NEW: &str = "problem_format_version: 2025-09\n";

#[test]
fn included_files_are_in_the_working_folder_and_may_start_the_program() {
    needs!("python3");
    let dir = package(&format!("{NEW}limits: {{time_limit: 5}}\nconstants: {{k: 100}}"));
    dir.file("include/python3/__main__.py", "import mine\nprint(mine.word(), open('data.txt').read())")
        .file("include/python3/data.txt", "100");
    dir.file("submissions/accepted/mine.py", "def word(): return 'yes'");
    dir.file("submissions/accepted/script/run", "#!/bin/sh\necho yes {{k}}")
        .file("submissions/accepted/script/build/notes", "");
    dir.file("output_validator/check.py", "import sys\nsys.exit(42 if input() == open('wanted').read() else 43)")
        .file("output_validator/wanted", "yes 100");
    assert_eq!(dir.json("judge --strict").exits(0).solvers().count(), 2);
}

#[test]
fn settings_are_read_as_their_specifications_say() {
    let dir = package(&format!("{NEW}limits: {{output: 1}}"));
    dir.file("domjudge-problem.ini", "name = x\ntimelimit='0.3'\n").file("data/secret/1 copy.in", "");
    dir.file("data/secret/1.ans", "y n 007 1e9").file("data/secret/test_group.yaml", "args: [y, n, 007, 1e9]");
    dir.script("submissions/accepted/ac", "echo $*").script("submissions/accepted/tle", "sleep 5");
    dir.script("submissions/accepted/ole", "head -c 2000000 /dev/zero >&2; echo $*");
    dir.json("judge").exits(1).judged_as_named(3).says("waiting after 1.60 s").says("this is ignored");

    let dir = package("");
    dir.file(
        "data/testdata.yaml",
        "on_reject: continue\ngrader_flags: ignore_sample\noutput_validator_flags: {name: v, flags: float_tolerance 1}",
    );
    dir.file("data/sample/1.in", "").file("data/sample/1.ans", "No").script("submissions/accepted/a", "echo yes 99.5");
    assert!(dir.json("judge").exits(0).solver("accepted/a").get("score").is_none());
}

#[test]
fn a_slow_wrong_answer_counts_toward_the_derived_limit() {
    needs!("cc");
    let dir = package(NEW);
    dir.file(
        "submissions/wrong_answer/slow.c",
        "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC * 1.2); }",
    );
    dir.script("submissions/accepted/a", "echo yes 100").rj("judge").exits(0).says("the time limit is 3.00 s");
    dir.file("submissions/submissions.yaml", "wrong_answer: {use_for_time_limit: false}")
        .rj("judge")
        .exits(1)
        .says("the time limit is 1.00 s");
}

/// The validator hands on each answer, doubled, until one is above 10. It rejects a zero.
fn multi_pass(kind: &str, talk: &str) -> Dir {
    let dir = package(&format!("{NEW}type: [{kind}]\nlimits: {{time_limit: 2, validation_passes: 3}}"));
    let body = format!(
        "{talk}read n; echo seen $n >> $3judgemessage.txt; [ $n = 0 ] && exit 43\n[ $n -gt 10 ] || echo $((2 * n)) > $3nextpass.in; exit 42"
    );
    dir.file("data/secret/1.in", "3\n").file("output_validator/run", format!("#!/bin/sh\n{body}"));
    dir.script("submissions/accepted/ac", "read n; [ -e left ] && exit 1; touch left; echo $n");
    dir.script("submissions/accepted/wa", "read n; echo $((n % 6))")
        .script("submissions/accepted/je", "read n; echo 1");
    dir
}

#[test]
fn a_multi_pass_failure_shows_each_pass() {
    let dir = multi_pass("multi-pass", "");
    let run = dir.json("judge").exits(3).judged_as_named(3).says("more than the 3 passes").says("seen 3\\nseen 0");
    assert_eq!(run.solver("accepted/wa")["cases"][0]["passes"][1]["input"], "6\n");
    dir.rj("judge --solver accepted/wa")
        .says("in pass 2")
        .says("output of pass 1:\n    3")
        .says("input of pass 2:\n    6");
    dir.file("problem.yaml", "validation: custom multi-pass\nlimits: {validation_passes: 3}").file(".timelimit", "2");
    dir.json("judge").judged_as_named(3);
    let dir = multi_pass("multi-pass, interactive", "cat $1; ");
    dir.json("judge").judged_as_named(3);
    dir.rj("judge --solver accepted/wa").says("transcript of pass 2").says("< 6\n    > 0");
}

#[test]
fn python_runs_under_pypy_as_in_problemtools() {
    needs!("python3", "pypy3");
    let dir = package("problem_format_version: 2025-09-draft\nlimits: {time_limit: 5, code: 10}\nlanguages: [python3]");
    dir.file("include/python3/word.py", "WORD = 'Yes'")
        .file("submissions/accepted/ac.py", "import __pypy__, word\nprint(word.WORD, 100)")
        .file(
            "submissions/accepted/ac-cpython.py",
            "import sys\nassert sys.implementation.name == 'cpython'\nprint('Yes 100')",
        )
        .file("data/invalid_output/1.out", "");
    dir.json("judge").exits(0).judged_as_named(2).says("not checked: `limits.code`, `languages`, data/invalid_output");
    dir.file("judge.toml", "solvers.'accepted/ac.py'.language = 'python'").rj("judge").exits(1).says("__pypy__");
}
