//! Trees, and the folders that other tools make.

use crate::rig::{BOARD, Dir, REPO};

fn table(rows: &[&[&str]]) -> String {
    let row = |cells: &&[&str]| {
        format!("<tr>{}</tr>\n", cells.iter().map(|cell| format!("<td>{cell}</td>")).collect::<String>())
    };
    format!("<table class=\"table\">{}</table>\n", rows.iter().map(row).collect::<String>())
}

#[test]
fn example_tables_are_read_with_their_irregularities() {
    needs!("python3");
    let usual = "<h5>입출력 예</h5>";
    let plain = table(&[&["a", "b", "result"], &["5", "2", "3"]]);
    let problems = [
        (
            format!(
                "{}{usual}{plain}<h5>입출력 예 설명</h5>{}",
                table(&[&["x", "y"], &["1", "1"]]),
                table(&[&["a", "b", "result"], &["0", "0", "9"]])
            ),
            "a - b",
        ),
        (format!("<p><strong>[입출력 예]</strong></p>{plain}"), "a - b"),
        (
            format!("### 예제 입출력\n{}", table(&[&["x", "y", "정답"], &["150,000", "<code>1</code>", "149,999"]])),
            "a - b",
        ),
        (format!("{usual}{}", table(&[&["b", "a", "return"], &["2", "5", "3"]])), "a - b"),
        (
            format!(
                "{usual}{}",
                table(&[&["a", "b", "answer"], &["&quot;&lt;&nbsp;&quot;", "\"  x\"", "\"&lt;   x\""]])
            ),
            "a + b",
        ),
        (format!("{usual}{}", table(&[&["a", "b", "result"], &["ab", "cd", "abcd"]])), "a + b"),
        (
            format!(
                "{usual}{}",
                table(&[&["#", "a", "b", "result", "설명"], &["예제 1", "1", "3", "0.3333333", "나눈다"]])
            ),
            "a / b",
        ),
        (
            format!(
                "{usual}{}{}",
                table(&[&["a", "5"], &["b", "2"], &["answer", "3"]]),
                table(&[&["a", "1"], &["b", "1"], &["answer", "0"]])
            ),
            "a - b",
        ),
        (format!("{usual}{}", table(&[&["매개변수", "값"], &["a", "5"], &["b", "2"], &["출력", "3"]])), "a - b"),
        (
            format!("{usual}{}", table(&[&["a", "b", "answer"], &["1S*2D", "1", "5"], &["1D2S", "2", "8"]])),
            "len(a) * b",
        ),
        (format!("<h5>Input/Output Examples</h5>{plain}"), "a - b"),
    ];
    let dir = Dir::new();
    // Neither of these holds an example, so the search goes on below the one and past the other.
    dir.file("README.md", format!("## Examples\n{}", table(&[&["level", "solved"], &["1", "20"]])))
        .file("format/README.md", "### 입력\n<pre>N</pre>\n### 출력\n<pre>the sum</pre>")
        .file("format/wa.py", "");
    dir.file("stars/README.md", "<h5>예시</h5><p>입력</p><pre>2</pre><p>출력</p><pre>**</pre>")
        .file("stars/ac.py", "print('*' * int(input()))");
    for (at, (readme, body)) in problems.iter().enumerate() {
        let folder = format!("프로그래머스/1/{at}.\u{2005}문제");
        dir.file(&format!("{folder}/README.md"), readme)
            .file(&format!("{folder}/ac.py"), format!("def solution(a, b): return {body}"));
    }
    dir.file(
        "stdin/README.md",
        "<p>입력 #1</p>\n<pre><code>a &amp; b\n</code></pre><p>출력 #1</p><pre><code>a &amp; b</code></pre>",
    )
    .file("stdin/ac.py", "print(input())");
    dir.json("judge --strict").exits(0).judged_as_named(13).says("within 1e-6");
}

#[test]
fn a_doubtful_table_gets_a_message_and_never_a_verdict() {
    for cell in ["[1,500, 2,500]", "10<sup>9</sup>", "[1, 2, ...]", "3개", "1, 2, 3", "011", "아래 그림 참고"] {
        let dir = Dir::with_case("", "");
        dir.script("solutions/s", "");
        dir.file("../tree/bad/README.md", format!("<h5>입출력 예</h5>{}", table(&[&["a", "result"], &[cell, "1"]])))
            .file("../tree/bad/s.py", "def solution(a): pass");
        dir.rj("judge . ../tree").exits(0).says("warning: ").says("cannot read the examples");
        dir.rj("judge . ../tree --strict").exits(2);
    }
}

#[test]
fn a_tree_is_judged_past_its_broken_and_empty_folders() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("oj/test/sample-1.in", "1")
        .file("oj/test/sample-1.out", "1")
        .file("oj/ac.py", "print(input())")
        .file("oj/gen.py", "x")
        .script("oj/a.out", "");
    dir.file("flat/1.in", "1")
        .file("flat/1.out", "1")
        .file("flat/stray.out", "")
        .file("flat/package.json", "{}")
        .file("flat/wa.py", "print(2)");
    dir.file("halves/in/x.txt", "1").file("halves/out/x.txt", "1").file("halves/ac.py", "print(1)");
    dir.file("broken/judge.toml", "oops")
        .file("sql/q.sql", "")
        .file("백준/1/README.md", "prose")
        .file("백준/1/s.py", "");
    let run = dir.json("judge").exits(2).judged_as_named(3).says("broken/judge.toml");
    assert_eq!(run.json["passed_over"].as_array().unwrap().len(), 2);
    dir.rj("judge")
        .says("3 problems: 2 solvers passed, 1 failed")
        .says("no examples were found in the README (1 folder");
    assert_eq!(dir.json("judge oj/ac.py").exits(0).cases("name"), "sample-1");
}

#[test]
fn the_sites_own_ricochet_folder_is_stressed_with_no_setup() {
    needs!("python3");
    let dir = Dir::new();
    let rows = format!("{:?}", BOARD.lines().collect::<Vec<_>>());
    dir.file(
        "169199.\u{2005}리코쳇/README.md",
        format!("<h5>입출력 예</h5>{}", table(&[&["board", "result"], &[&rows, "7"]])),
    );
    dir.file(
        "169199.\u{2005}리코쳇/s.py",
        std::fs::read(format!("{REPO}/examples/flawed/stops-over-goal.py")).unwrap(),
    );
    assert_eq!(dir.json("judge").solvers().count(), 1);
    assert_eq!(dir.json("stress '169199.\u{2005}리코쳇/s.py' --seed 1").exits(1).json["failure"]["verdict"], "WA");
}

#[test]
fn a_bare_cell_is_a_string_where_the_solver_takes_or_gives_one() {
    needs!("python3", "c++");
    let dir = Dir::new();
    let readme = |rows: &[&[&str]]| format!("<h5>입출력 예</h5>{}", table(rows));
    dir.file("digits/README.md", readme(&[&["n", "result"], &["1", "1"], &["2", "2"], &["4", "11"]]))
        .file("digits/ac-text.py", "solution = lambda n: ['1', '2', '4', '11'][n - 1]")
        .file("digits/ac-number.py", "solution = lambda n: [1, 2, 4, 11][n - 1]")
        .file("digits/wa.py", "solution = lambda n: ['1', '2', '4', '011'][n - 1]")
        .file(
            "digits/ac.cpp",
            "#include <string>\nstd::string solution(std::string n) { return n == \"4\" ? \"11\" : n; }",
        )
        .file("digits/skip.py", "def solution(n, m): pass");
    let words: &[&[&str]] = &[&["a", "b", "answer"], &["FRANCE", "shake hands", "17"], &["E=M*C^2", "aa1+aa2", "14"]];
    dir.file("words/README.md", readme(words)).file("words/ac.py", "solution = lambda a, b: len(a + b)");
    dir.file("curly/README.md", readme(&[&["a", "result"], &["[“x”, “y”]", "“xy”"]]))
        .file("curly/ac.py", "solution = ''.join");
    dir.json("judge").judged_as_named(7).says("read as the string").says("the columns n, and `solution` takes n, m");
    dir.file("digits/judge.toml", "function.returns = 'int'").json("judge digits/ac-text.py").exits(1);
    dir.file("digits/judge.toml", "function.returns = 'string'").json("judge digits/ac-number.py").exits(1);
}
