//! Seeded mutations of every kind of file that users write. None may cause a panic, and every
//! error must name a file. `RJ_FUZZ_SECONDS=300 cargo test --lib fuzz` goes on for longer.

use std::time::{Duration, Instant};

use crate::check::{self, Comparison, Mode, Tolerance};
use crate::input::Style;
use crate::judge::Referee;
use crate::language::driver_named;
use crate::problem::{Case, Example, Overrides, Problem};
use crate::supply::{Supply, Wanted};
use crate::{Rng, files};

const ROUNDS: u64 = 1500;
/// For inputs that are also described and generated, which takes far longer than reading them.
const FEW_ROUNDS: u64 = 100;

const PIECES: [&[u8]; 32] = [
    b"[",
    b"]",
    b"{",
    b"}",
    b"\"",
    b"'",
    b",",
    b":",
    b"\n",
    b"\r",
    b" ",
    b"\\",
    b"-",
    b"0",
    b".",
    b"/",
    b"\0",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"\xc2\xa0",
    b"\xed\x95\x9c",
    b"\xc7",
    b"1e999",
    b"9223372036854775807",
    b"null",
    b"true",
    b"<td>",
    b"</tr>",
    b"<table>",
    b"</table>",
    b"&#",
    b"[]",
];

fn mutate(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.between(1, 3) {
        let start = rng.below(bytes.len() + 1);
        let end = bytes.len().min(start + (rng.below(24) >> rng.below(5)));
        let new = match rng.below(4) {
            0 => Vec::new(),
            1 => bytes[start..end].repeat(2),
            2 => bytes[rng.below(bytes.len() + 1)..].iter().take(rng.below(12)).copied().collect(),
            _ => PIECES[rng.below(PIECES.len())].to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

fn rounds(least: u64) -> impl Iterator<Item = Rng> {
    let seconds = std::env::var("RJ_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    (0..).take_while(move |&round| round < least || Instant::now() < end).map(Rng::new)
}

fn fuzz_folder(content: &[(&str, &str)]) {
    fuzz_folder_for(ROUNDS, content);
}

/// Loads the folder with one of its files mutated, and uses whatever could be loaded.
fn fuzz_folder_for(least: u64, content: &[(&str, &str)]) {
    let dir = tempfile::tempdir().unwrap();
    content.iter().for_each(|(name, text)| files::put(&dir.path().join(name), text).unwrap());
    let clean = Problem::load(dir.path(), &Overrides::default()).unwrap();
    assert!(!clean.cases.is_empty() && clean.bad_cases.is_empty());
    for mut rng in rounds(least) {
        let (name, text) = content[rng.below(content.len())];
        let mutated = mutate(&mut rng, text);
        files::put(&dir.path().join(name), &mutated).unwrap();
        let load = std::panic::AssertUnwindSafe(|| match Problem::load(dir.path(), &Overrides::default()) {
            Ok(problem) => exercise(problem, &mut rng),
            Err(error) => assert!(error.path.is_some(), "{error}"),
        });
        assert!(std::panic::catch_unwind(load).is_ok(), "{name}: {}", mutated.escape_ascii());
        files::put(&dir.path().join(name), text).unwrap();
    }
}

fn exercise(problem: std::sync::Arc<Problem>, rng: &mut Rng) {
    assert!(problem.bad_cases.iter().all(|bad| bad.error.path.is_some()));
    for case in problem.cases.iter().filter(|_| problem.interface.function().is_some()) {
        let written = problem.format().write_arguments(&case.args());
        assert_eq!(problem.format().read_arguments(&written).unwrap().0, case.args(), "{written}");
    }
    let referee = Referee::new(problem, Default::default()).unwrap();
    if let Ok(supply) = Supply::new(&referee, &Default::default(), 5)
        && let Ok(size) = supply.size(Some(5), 5)
        && let Some(case) =
            supply.inputs(rng.bits(), [Wanted::usual(size, Style::Extreme)].into_iter()).next().transpose().unwrap()
    {
        let editor = supply.maker.editor(Some(&case)).unwrap().unwrap();
        let text = |case: &Case| referee.problem.input_of(case).bytes(u64::MAX).unwrap();
        assert!(editor.mutated(rng, &case, 1, 5).is_none_or(|changed| changed.args().len() == case.args().len()));
        let mut differ = |smaller: &mut dyn Iterator<Item = Case>| {
            assert!(smaller.take(20).all(|smaller| text(&smaller) != text(&case)));
            Ok(())
        };
        editor.with_smaller(&case, &|| true, &mut differ).unwrap();
    }
}

#[test]
fn configuration_and_json_cases() {
    let config = "name = 'x'\n[limits]\ntime = '1.5s'\nmemory = '64MiB'\n[languages.c]\nrun = '{exe} -x'\n[[param]]\nname = 'n'\ntype = 'int'\n\
        range = [1, 9]\n[[param]]\nname = 'a'\ntype = 'long[][]'\nlen = 'n'\nitem_len = [0, 'n + 1']\nrange = [-5, 5]\nsorted = true\n";
    let cases = r#"[{"n": 1, "a": [[2.0]], "expected": ["한", 1e3]}]"#;
    fuzz_folder(&[
        ("judge.toml", config),
        ("cases/a.json", cases),
        ("cases/b.in", "2\n[[], [1, 2]]\n"),
        ("cases/b.out", "\"x\"\n"),
    ]);
}

#[test]
fn layouts_constraints_and_statements() {
    let input = "[input]\nlayout = \"\"\"\nn q\nn-1: u v\nq: 1 l | \"ask\" s\n\"\"\"\nconstraints = \"\"\"\n2 <= n <= 10^3\n\
        1 <= q, l <= n\ntree(n, u, v)\nmatches(s, \"[a-c]{2}\")\n\"\"\"\n";
    fuzz_folder_for(
        FEW_ROUNDS,
        &[("judge.toml", input), ("cases/1.in", "2 2\n1 2\n1 1\nask ab\n"), ("cases/1.out", "")],
    );
    let readme = "<p>Given the root of a binary search tree.</p><pre><b>Input:</b> root = [2,1], a = [[1,2]], s = \"ab\"\n<b>Output:</b> 1</pre>\
        <p>Constraints:</p><ul><li>The number of nodes in the tree is in the range [1, 10<sup>4</sup>].</li><li>0 &lt;= Node.val &lt;= 9</li>\
        <li>a[i].length == 2</li><li>s consists of lowercase English letters.</li></ul>";
    fuzz_folder_for(FEW_ROUNDS, &[("README.md", readme)]);
}

#[test]
fn statements_in_each_form() {
    let input =
        "The first line contains n (1≤n≤2⋅105).\nThe second line contains n distinct integers a1,a2,…,an (1≤ai≤109).";
    let copied = format!(
        "time limit per test1 second\nInput\n{input}\nOutput\nAny.\nExample\nInputCopy\n2\n3 4\nOutputCopy\n7\n"
    );
    let page = "<h3>Constraints</h3><li>1 \\leq H,W \\leq 10^3</li><h3>Input</h3><pre>H W\nS_{1,1}...S_{1,W}\n:\nS_{H,1}...S_{H,W}</pre>\
        <h3>Sample Input 1</h3><pre>1 2\n#.</pre><h3>Sample Output 1</h3><pre>1</pre>";
    let latex = "\\section*{Input}\nOne line with $n$ ($1 \\le n \\le 1\\,000$).\n\\Examples\n\\exmp{2\n}{7\n}";
    let korean = "### 입력\n첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄부터 N개의 줄에 수가 주어진다.\n## 예제\n| 입력 | 출력 |\n|---|---|\n| 1<br>4 | 4 |\n```\n```";
    for file in [("problem.txt", &*copied), ("problem.html", page), ("problem.tex", latex), ("problem.md", korean)] {
        fuzz_folder_for(FEW_ROUNDS / 2, &[file]);
    }
}

#[test]
fn boards() {
    let config = "param = [{name = 'b', type = 'string[]', chars = '.DG-R한', item_len = [1, 9], rectangular = true}]";
    fuzz_folder(&[
        ("judge.toml", config),
        ("cases/a.in", "R.한\n.D.\n..G\n"),
        ("cases/a.out", "7\n"),
        ("cases/b.in", "[\"R.\", \"한G\"]"),
        ("cases/b.out", "-1"),
    ]);
}

#[test]
fn readmes_and_signatures() {
    let readme = "<h5>입출력 예</h5><table><tr><th>b</th><th>a</th><th>result</th></tr><tr><td>1,500</td><td>[&quot;x&quot;]</td><td>0.5</td></tr></table>\
        <p>입출력 예 #2</p><table><tr><td>b</td><td>−1</td></tr><tr><td>a</td><td>[]</td></tr><tr><td>result</td><td>2</td></tr></table>";
    fuzz_folder(&[("README.md", readme), ("s.py", "# c\ndef solution(a: list[str], b): return 'x'")]);
}

#[test]
fn leetcode_folders() {
    let readme = "<p>Keep all of root in-place.</p><pre><strong>Input:</strong> root = [1,null,2], s = &quot;x&quot;\n<strong>Output:</strong> 1, s = [1,_]</pre>";
    fuzz_folder(&[("README.md", readme), ("testcases.txt", "input:\n[\"A\",\"b\"]\n[[],[1]]\noutput:\n[null,2]\n")]);
}

#[test]
fn sources() {
    let samples = [
        ("python", "class Solution(object):\n    def f(self, a: 'List[int]', b=1) -> None:\n        g = lambda x: 1\n"),
        (
            "javascript",
            "/** @param {ListNode} a */\nvar f = (a) => /[(]/;\nclass A { #b(c) {} }\nA.prototype.b = x => 1",
        ),
        ("cpp", "#define A \\\n1\nclass Solution { public: Solution() : a{1} {} int f(vector<int>& a, int b[2]) {} };"),
        (
            "c",
            "int** f(char** a, int aSize, int* aColSize, int* returnSize) {}\nA* aCreate() {}\nvoid aB(A* o, int c) {}",
        ),
        (
            "go",
            "package a\nimport (\"sort\")\nfunc Constructor(a, b int) A {}\nfunc (a *A) B(c []int) { sort.Ints(c) }",
        ),
        ("java", "package a;\n// @lc code=start\nclass Solution { Pair f(TreeNode a) {} }\n// @lc code=end"),
        ("rust", "impl<T> A for B { fn new<'a>(&self, a: &'a str) -> Self {} }\nimpl Solution { fn f(a: i32) {} }"),
    ];
    let functions =
        ["a = [1]", "[\"A\", \"b\"] [[], [1]]"].map(|text| Example::pasted(text).unwrap().unwrap().function());
    for mut rng in rounds(ROUNDS) {
        let (name, sample) = samples[rng.below(samples.len())];
        let driver = driver_named(name).unwrap();
        let mutated = mutate(&mut rng, sample);
        let function = &functions[rng.below(2)];
        let source = driver.submitted_part(&String::from_utf8_lossy(&mutated));
        let read = || {
            driver.lone_function(&source);
            let wrapped = driver
                .target(function, &source)
                .and_then(|target| target.ok()?.wrap(&source, function, "".as_ref()).ok());
            assert!(wrapped.is_none_or(|wrapped| wrapped.lines().count() >= source.lines().count()));
        };
        assert!(std::panic::catch_unwind(read).is_ok(), "{driver:?}: {}", mutated.escape_ascii());
    }
}

#[test]
fn scored_packages() {
    let xml = r#"<problem short-name="a"><judging run-count="2"><testset name="tests"><time-limit>1000</time-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><tests><test group="a" points="1.5"/></tests>
        <groups><group name="a" points-policy="complete-group"><dependencies><dependency group="b"/></dependencies></group></groups>
        </testset></judging></problem>"#;
    fuzz_folder(&[("problem.xml", xml), ("tests/01", "1"), ("tests/01.a", "1")]);
    fuzz_folder(&[
        ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n"),
        ("data/secret/a/test_group.yaml", "max_score: 100\nscore_aggregation: min\nrequire_pass: [sample]\n"),
        (
            "submissions/submissions.yaml",
            "a/*:\n  score: [1, 2]\n  secret/a: {permitted: [AC], use_for_time_limit: lower}\n",
        ),
        ("submissions/a/b.py", ""),
        ("data/secret/a/1.in", ""),
        ("data/secret/a/1.ans", ""),
    ]);
}

#[test]
fn packages() {
    fuzz_folder(&[
        (
            "problem.yaml",
            "name: {en: x}\ntype: [pass-fail]\nvalidator_flags: float_tolerance 1e-6\nlimits:\n  time_limit: 1.5\n  memory: 64\n",
        ),
        (
            "data/secret/testdata.yaml",
            "output_validator_flags: case_sensitive\ninput_validator_flags: {name: v, flags: a b}\n",
        ),
        ("submissions/submissions.yaml", "accepted/*:\n  permitted: [AC, TLE]\n"),
        ("submissions/accepted/a.py", ""),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
    ]);
}

#[test]
fn outputs() {
    let text = format!("1.5 한글 yes\n{}\n\n-2e3\n", "가".repeat(700));
    for mut rng in rounds(ROUNDS) {
        let mode = [Mode::Lines, Mode::Tokens, Mode::Exact][rng.below(3)];
        let comparison = Comparison {
            mode,
            tolerance: rng.chance(0.5).then(|| Tolerance::either(0.1)),
            ignore_case: rng.chance(0.5),
            any_order: check::AnyOrder(rng.below(3) as u8),
        };
        let [a, b] = [(); 2].map(|()| mutate(&mut rng, &text));
        assert_eq!(check::compare_streams(&mut &a[..], &mut &a[..], comparison).unwrap(), None);
        let mismatch = check::compare_streams(&mut &a[..], &mut &b[..], comparison).unwrap();
        assert!(
            mismatch
                .is_none_or(|mismatch| mismatch.message.len() < 1000 && !mismatch.message.contains(char::is_control))
        );
    }
}
