//! A folder with a statement and a source is a whole problem.

use crate::rig::Dir;

const SUM: &str = "read n; read line; s=0; for x in $line; do s=$((s + x)); done; echo $s";

const PAGE: &str = r#"<html><head><script>var a = "<pre>Input</pre>";</script></head><body><nav>Input</nav>
<div class="time-limit"><div class="property-title">time limit per test</div>3 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>128 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div><p>Add the numbers up.</p>
<div class="section-title">Input</div><p>The first line contains an integer $$$n$$$ ($$$1 \le n \le 2 \cdot 10^5$$$).</p>
<p>The second line contains $$$n$$$ integers $$$w_1, w_2, \ldots, w_n$$$ ($$$1 \le w_i \le 10^9$$$).</p>
<div class="section-title">Output</div><p>Print the sum.</p><div class="section-title">Example</div>
<div class="title">Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>3 4</div></pre>
<div class="title">Output<div class="input-output-copier">Copy</div></div><pre>
7<br></pre></body></html>"#;

const COPIED: &str = "A. Weights\ntime limit per test3 seconds\nmemory limit per test128 megabytes\nAdd the numbers up.\n\n\
    Input\nThe first line contains an integer n\n (1≤n≤2⋅105\n).\n\nThe second line contains n\n integers w1,w2,…,wn\n (1≤wi≤109\n).\n\n\
    Output\nPrint the sum.\n\nExample\nInputCopy\n2\n3 4\nOutputCopy\n7\nNote\nIt is 3 + 4.\n";

const MARKDOWN: &str = "# Weights\n\nTime limit: 3 s. Memory limit: 128 MB.\n\n## Input\n\nThe first line contains an integer $n$ \
    ($1 \\le n \\le 2 \\cdot 10^5$). The second line contains\n$n$ integers $w_1, \\ldots, w_n$ ($1 \\le w_i \\le 10^9$).\n\n## Output\n\n\
    Print the sum.\n\n## Examples\n\n| Input | Output |\n|---|---|\n| 2<br>3 4 | 7 |\n";

const LATEX: &str = "\\begin{problem}{Weights}{standard input}{standard output}{3 seconds}{128 megabytes}\nAdd them up. % 1 \\le n \\le 5\n\
    \\InputFile\nThe first line contains an integer $n$\n($1 \\le n \\le 2 \\cdot 10^5$). The second line contains $n$ integers\n\
    $w_1, \\dots, w_n$ ($1 \\le w_i \\le 10^9$).\n\\OutputFile\nPrint the sum.\n\\Examples\n\\begin{example}\n\\exmp{2\n3 4\n}{7\n}%\n\\end{example}\n\\end{problem}\n";

const DIAGRAM: &str = "Time Limit: 3 sec / Memory Limit: 128 MiB\n\nProblem Statement\nAdd them up.\n\nConstraints\n1≤n≤2×10 \n5\n \n\
    1≤w \ni\n\u{200b}\n ≤10 \n9\n \nInput\nThe input is given from Standard Input in the following format:\n\nn\n\
    w \n1\n\u{200b}\n  … w \nn\n\u{200b}\n \nOutput\nPrint the sum.\n\nSample Input 1\nCopy\n2\n3 4\nSample Output 1\nCopy\n7\nWe have 3 and 4.\n";

const KOREAN: &str = "시간 제한\t메모리 제한\t제출\n3 초 (추가 시간 없음)\t128 MB\t9\n문제\n더하시오.\n\n입력\n첫째 줄에 n이 주어진다. (1 ≤ n ≤ 2×10^5)\n\n\
    둘째 줄에 n개의 정수 w1, w2, ..., wn이 주어진다. (1 ≤ wi ≤ 10^9)\n\n출력\n합을 출력한다.\n\n예제 입력 1  복사\n2\n3 4\n예제 출력 1  복사\n7\n";

fn folder(name: &str, content: impl AsRef<[u8]>) -> Dir {
    let dir = Dir::new();
    dir.file(name, content).script("solutions/sum", SUM);
    dir
}

fn reads_the_weights(dir: &Dir, name: &str) {
    let note = format!("the statement is {name}: 1 example, 3.00 s, 128 MiB");
    assert_eq!(dir.json("judge").exits(0).says(&note).cases("verdict"), "AC", "{name}");
    let table = dir.rj("infer").exits(0).says("n\nw[n]\n").says("1 <= n <= 2 * 10^5 ").says("1 <= w[i] <= 10^9 ").out;
    assert!(!table.contains("not understood") && !table.contains("guessed"), "{name}: {table}");
}

#[test]
fn each_form_is_found_and_read_as_editors_save_it() {
    let forms = [
        ("saved.html", PAGE),
        ("a.txt", COPIED),
        ("README.md", MARKDOWN),
        ("problem.tex", LATEX),
        ("task.txt", DIAGRAM),
        ("statement.txt", KOREAN),
    ];
    for (name, text) in forms {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [text.as_bytes(), windows.as_bytes(), &wide] {
            reads_the_weights(&folder(name, saved), name);
        }
    }
}

#[test]
fn a_comment_at_the_top_of_a_source_is_a_statement() {
    needs!("python3");
    let code = "input()\nprint(sum(map(int, input().split())))\n";
    let hashed: String = COPIED.lines().map(|line| format!("# {line}\n")).collect();
    for comment in [format!("'''\n{COPIED}'''\n"), hashed] {
        let dir = Dir::new();
        dir.file("a.py", comment + code);
        reads_the_weights(&dir, "the comment in a.py");
    }
}

#[test]
fn an_ordinary_readme_is_not_one() {
    let readme = "# A tool\n\n## Input\n\nA file.\n\n## Output\n\nA table.\n\n## Example\n\nInput:\n```\nx\n```\nOutput:\n```\ny\n```\n";
    let dir = folder("README.md", readme);
    dir.file("cases/1.in", "1\n5\n").file("cases/1.out", "5\n");
    assert_eq!(dir.json("judge").exits(0).cases("name"), "1");
}

#[test]
fn examples_join_the_stored_cases_without_duplicates() {
    let dir = folder("statement.md", MARKDOWN);
    dir.file("cases/more.in", "1\n5\n").file("cases/more.out", "5\n");
    assert_eq!(dir.json("judge").exits(0).cases("name"), "example/1 more");
    dir.file("cases/same.in", "2\r\n3 4 \r\n").file("cases/same.out", "7\n");
    assert_eq!(dir.json("judge").cases("name"), "more same");
}

#[test]
fn each_source_of_a_contest_has_its_own() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("A.html", PAGE).file("A.py", "input()\nprint(sum(map(int, input().split())))").file("B.py", "print(12)");
    dir.file("B.txt", COPIED.replace("3 4\nOutputCopy\n7", "2 6\nOutputCopy\n12").replace("3 seconds", "4 seconds"));
    dir.rj("judge").exits(0).says("A.html: 1 example, 3.00 s").says("B.txt: 1 example, 4.00 s");
    dir.rj("infer B.py").exits(0).says("the statement is B.txt");
}

#[test]
fn a_statement_can_be_named_and_its_names_are_those_of_constraints() {
    let dir = folder("saved/page.html", PAGE);
    dir.rj("judge --statement saved/page.html").exits(0);
    dir.rj("judge --statement gone.html").exits(2).says("gone.html");
    dir.file("judge.toml", "statement = 'saved/page.html'");
    assert_eq!(dir.rj("generate --seed 1 --constraint w==5 --constraint n==2").exits(0).out, "2\n5 5\n");
}

#[test]
fn the_output_section_says_how_answers_are_compared() {
    let judged = |words: &str, expected: &str, printed: &str| {
        let dir = Dir::new();
        dir.file("problem.md", MARKDOWN.replace("Print the sum.", words).replace("| 7 |", &format!("| {expected} |")));
        dir.printer("solutions/a", printed).json("judge").solver("a")["verdict"].clone()
    };
    let error = "Your answer is correct if its absolute or relative error does not exceed $10^{-4}$.";
    assert_eq!(
        [judged(error, "0.5", "0.50005"), judged(error, "0.5", "0.501"), judged("Print it.", "0.5", "0.50005")],
        ["AC", "WA", "WA"]
    );
    assert_eq!(
        [judged("You can print each letter in any case.", "YES", "yes"), judged("Print YES.", "YES", "yes")],
        ["AC", "WA"]
    );
    let several = "If there are several answers, print any of them.";
    assert_eq!([judged(several, "1 2", "1 2"), judged(several, "1 2", "2 1")], ["AC", "SKIP"]);
    for (words, verdict) in [
        ("Output a list of guests such that no two quarrel.", "SKIP"),
        ("Print the table (any such table if many of them exist).", "SKIP"),
        ("Print YES and any valid order.", "SKIP"),
        ("If there are several subsets, you can find any of them.", "SKIP"),
        ("You do not have to minimize the number of moves.", "SKIP"),
        ("Print the least cost. You don't need to minimize the use of action 2.", "WA"),
        ("Use any case. For example, \"YeS\", \"no\" and \"yES\" are all acceptable.", "WA"),
        ("If the jury's answer is b, yours is accepted when it is close to b.", "WA"),
        ("Print the least score after rearranging the cards in any order.", "WA"),
        ("If there are several such numbers, print the smallest one.", "WA"),
    ] {
        assert_eq!(judged(words, "1 2", "2 1"), verdict, "{words}");
    }
}

#[test]
fn the_sentence_that_allows_several_answers_is_quoted_and_can_be_overruled() {
    let dir = folder("problem.md", MARKDOWN.replace("Print the sum.", "Print any of them."));
    dir.printer("solutions/a", "0");
    dir.rj("judge --solver a").says("several right answers (“print any of them”)").says("SKIP");
    assert_eq!(dir.json("judge --compare tokens").exits(1).solver("a")["verdict"], "WA");
}

#[test]
fn examples_of_something_in_the_story_are_not_the_examples() {
    reads_the_weights(
        &folder("problem.md", MARKDOWN.replace("## Input", "Examples of sums:\n\n## Input")),
        "problem.md",
    );
}

#[test]
fn a_line_break_tag_is_a_blank_line_only_in_an_export_from_codeforces() {
    for (fence, tags) in [("input1|2,3", 0), ("input1", 1)] {
        let statement = format!("## Input\n\nText.\n\n```{fence}\n1\n<br>\n2\n```\n\n```output1\n3 {tags}\n```\n");
        let count = "awk '/br/ { tags++ } END { print NR, tags + 0 }'";
        Dir::new().file("statement.md", statement).script("solutions/count", count).rj("judge").exits(0).says("1/1");
    }
}

#[test]
fn a_finding_is_sure_or_names_the_sentence_to_check() {
    let assumes = |statement: &str| {
        let dir = folder("statement.md", statement);
        dir.script("one", "read n; read a b c; echo $((a + ${b:-0}))");
        dir.json("stress one solutions/sum --seed 1 --runs 100").exits(1).json["failure"]["assumes"].clone()
    };
    assert_eq!(assumes(MARKDOWN), serde_json::json!([]));
    let promised =
        assumes(&MARKDOWN.replace("\n\n## Output", " It is guaranteed that the scales balance.\n\n## Output"));
    assert!(
        promised[0].as_str().unwrap().ends_with("It is guaranteed that the scales balance.") && promised[1].is_null(),
        "{promised}"
    );
}

#[test]
fn what_cannot_be_read_is_named_and_gives_no_case() {
    folder("statement.pdf", "%PDF-1.4").rj("judge").exits(2).says("statement.pdf").says("copy its text out");
    let side_by_side = "Input\nOne line with n (1 ≤ n ≤ 9).\nOutput\nIt.\nSample Input 1\tSample Output 1\n1\n2\n3\n";
    folder("problem.txt", side_by_side).rj("judge").exits(2).says("side by side");
    folder("problem.md", "## Input\nn\n## Example\n```\n1\n```\n```\n2\n```\n")
        .rj("judge")
        .exits(2)
        .says("which block is an input");
    folder("problem.txt", COPIED.replace("OutputCopy\n7\n", "")).rj("judge").exits(2).says("1 input and 0 outputs");
    folder("problem.txt", COPIED.replace("Add the", "This is an interactive problem. Add the"))
        .rj("judge")
        .exits(2)
        .says("interactor");
    let two = folder("one.txt", COPIED);
    two.file("two.txt", COPIED.replace("3 4\n", "5 2\n")).rj("judge").exits(2).says("--statement");
}

#[test]
fn import_makes_a_folder_of_a_saved_or_pasted_statement() {
    let dir = Dir::new();
    dir.file("Weights.html", PAGE).file("pasted", COPIED).file("notes.txt", "Buy milk.");
    dir.rj("import Weights.html").exits(0).says("made ").says("weights");
    dir.rj("import Weights.html").exits(0).says("already have");
    dir.rj("import Weights.html mine").exits(0);
    let mut command = dir.command("import -");
    crate::rig::Run::of(command.stdin(std::fs::File::open(dir.path("pasted")).unwrap()).spawn().unwrap()).exits(0);
    for folder in ["weights", "mine", "a-weights"] {
        dir.script(&format!("{folder}/solutions/sum"), SUM).rj(&format!("judge {folder}")).exits(0).says("1 example");
    }
    dir.rj("import notes.txt").exits(2).says("the whole statement");
    dir.rj("import gone.html").exits(2).says("gone.html");
}
