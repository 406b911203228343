//! Report formats, and shards.

use serde_json::Value;

use crate::rig::Dir;

fn hostile() -> Dir {
    let dir = Dir::with_case("", "1");
    dir.script("solutions/<b>|a,b:&", r"printf '</pre><script>x</script>]]>\n```\n::error::own\n##[error]\377\001'")
        .script("solutions/good", "echo 1");
    dir
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let dir = hostile().env("GITHUB_STEP_SUMMARY", "summary");
    let run = dir
        .file("summary", "before\n")
        .rj("judge --github --report r.xml --report r.md --report r.html --report r.json")
        .exits(1);
    let commands: Vec<_> =
        run.out.lines().filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect();
    assert!(
        matches!(commands[..], [only] if only.starts_with("::error file=solutions/<b>|a%2Cb%3A&,title=WA")),
        "{commands:?}"
    );

    let xml = dir.read("r.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let failure = junit.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.parent().unwrap().attribute("classname"), Some("<b>|a,b:&"));
    assert!(failure.text().unwrap().contains("</script>]]>"));

    assert!(!dir.read("r.html").contains("<script") && !dir.read("r.html").contains("<b>|"));
    assert!(dir.read("r.md").contains("| &lt;b&gt;\\|a,b:&amp; | **WA** |") && dir.read("r.md").contains("````diff"));
    assert_eq!(dir.read("summary"), format!("before\n{}", dir.read("r.md")));
    assert_eq!(dir.rj("report r.json --format markdown").exits(1).out, dir.read("r.md"));
    let trend = dir.rj("judge --format gh-benchmark").json;
    assert_eq!(
        (trend.as_array().unwrap().len(), trend[0]["name"].as_str(), trend[0]["value"].is_u64()),
        (1, Some("work/good"), true)
    );
}

#[test]
fn a_report_that_cannot_be_written_stops_the_run_before_it_starts() {
    let dir = Dir::with_case("", "");
    dir.script("solutions/s", &format!("touch '{}'", dir.path("ran").display()));
    dir.rj("judge --no-sandbox --report missing/r.json").exits(2).says("missing/r.json");
    dir.rj("judge --no-sandbox --report r.txt").exits(2).says(".json, .xml");
    assert!(!dir.path("ran").exists());
}

fn without_measurements(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_measurements).collect(),
        Value::Object(fields) => {
            let kept = fields
                .iter()
                .filter(|(key, _)| !key.ends_with("_ns") && !["memory_bytes", "started"].contains(&key.as_str()));
            kept.map(|(key, value)| (key.clone(), without_measurements(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn shards_merge_into_the_unsharded_result() {
    let dir = Dir::new();
    for case in 8..12 {
        dir.file(&format!("cases/{case}.in"), case.to_string()).file(&format!("cases/{case}.out"), case.to_string());
    }
    dir.script("solutions/cat", "cat")
        .script("solutions/nine", "echo 9")
        .file("judge.toml", "solvers = {nine.expect = 'WA', cat.expect = 'WA'}");
    let whole = without_measurements(&dir.json("judge -j 1").exits(1).json);
    assert_eq!(without_measurements(&dir.json("judge -j 8").json), whole);
    for count in [3, 9] {
        let names: Vec<_> = (1..=count).rev().map(|index| format!("{index}-{count}.json")).collect();
        for index in 1..=count {
            dir.rj(&format!("judge --shard {index}/{count} --report {index}-{count}.json")).exits(0);
        }
        assert_eq!(without_measurements(&dir.json(&format!("report {}", names.join(" "))).exits(1).json), whole);
    }
    dir.rj("report 1-3.json 3-3.json").exits(2).says("shard 2/3 is missing");
    dir.rj("report 1-3.json 1-3.json 2-3.json 3-3.json").exits(2).says("repeated");
    dir.rj("report 1-3.json 2-9.json").exits(2).says("another run");
}

#[test]
fn a_problem_that_one_shard_could_not_prepare_does_not_shift_the_others() {
    let dir = Dir::new();
    for (problem, solver) in [("a", "ac"), ("b", "wa")] {
        dir.script(&format!("{problem}/solutions/{solver}"), "echo 1");
        for case in 0..3 {
            dir.file(&format!("{problem}/cases/{case}.in"), "")
                .file(&format!("{problem}/cases/{case}.out"), if solver == "ac" { "1" } else { "2" });
        }
    }
    dir.rj("judge --shard 1/2 --report 1.json").exits(1);
    dir.file("a/judge.toml", "compare = {checker = 'check', protocol = 'testlib'}").file("a/check", "no program");
    dir.rj("judge --shard 2/2 --report 2.json").exits(2);
    let merged = dir.json("report 1.json 2.json").exits(2).judged_as_named(2);
    assert_eq!(merged.solver("wa")["cases"].as_array().unwrap().len(), 3);
}

#[test]
fn ci_systems_find_the_file_and_the_class() {
    let dir = Dir::with_case("", "1");
    let workspace = dir.path("..");
    let dir = dir.env("GITHUB_WORKSPACE", workspace);
    dir.script("solutions/a.sh", "echo 2");
    dir.rj("judge --github --report r.xml").exits(1).says("::error file=work/solutions/a.sh,");
    assert!(dir.read("r.xml").contains(r#"classname="a_sh""#));
}

#[test]
fn a_crash_in_one_shard_outweighs_an_answer_that_another_cannot_judge() {
    let statement = "Problem\nPrint a number. If there are multiple answers, print any of them.\n\nInput\nOne integer n.\n\nOutput\nPrint it.";
    for crashes_on in [1, 2] {
        let dir = Dir::with_case("1\n", "1\n");
        dir.file("cases/2.in", "2\n").file("cases/2.out", "2\n").file("statement.txt", statement);
        dir.script("solutions/a", &format!("read n; [ $n != {crashes_on} ] && echo 7")).script("solutions/b", "cat");
        dir.rj("judge --shard 1/2 --report 1.json");
        dir.rj("judge --shard 2/2 --report 2.json");
        assert_eq!(dir.json("report 1.json 2.json").exits(1).solver("a")["verdict"], "RE");
    }
}
