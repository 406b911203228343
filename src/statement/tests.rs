use super::{Holds, Line, Subject, read, read_lines};

/// `a[] s$ w$[]`: brackets for levels of array, and a dollar for text. A slash ends a line of stdin.
fn subjects(text: &str) -> Vec<Subject> {
    let subject = |word: &str, line| {
        let name = word.trim_end_matches(['[', ']', '$']);
        let holds = if word.contains('$') { Holds::Text } else { Holds::Numbers };
        let line = text.contains('/').then_some(line);
        Subject { name: name.into(), formal: name.into(), holds, depth: word.matches('[').count(), nodes: None, line }
    };
    let lines = text.split('/').enumerate();
    lines.flat_map(|(line, words)| words.split_whitespace().map(move |word| subject(word, line))).collect()
}

/// Stands for examples whose strings are neither all digits nor single letters.
fn holds(constraint: &str) -> bool {
    !constraint.ends_with("\"0-9\")")
}

fn pasted(names: &str, text: &str) -> Vec<Line> {
    read_lines(&text.lines().collect::<Vec<_>>(), &subjects(names), &holds)
}

fn formal(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| line.constraints.clone()).collect::<Vec<_>>().join("; ")
}

fn check(table: &[(&str, &str, &str)]) {
    let wrong = |(names, text, expected): &(&str, &str, &str)| {
        let lines = pasted(names, text);
        let right = formal(&lines) == *expected && lines.iter().all(|line| line.understood && line.sure);
        (!right).then(|| format!("{lines:?}"))
    };
    let wrong: Vec<String> = table.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn chains_are_read() {
    check(&[
        ("p q", "3 ≤ p, q < 7,500", "3 <= p < 7500; 3 <= q < 7500"),
        ("p q", "2 ≦ p ≦ 9, p ≠ q", "2 <= p <= 9; p != q"),
        ("p v[]", "0 ≤ p ≤ min(2,500, v의 길이 - 1)", "0 <= p <= min(2500, len(v) - 1)"),
        (
            "u[] v[]",
            "4 ≤ u의 길이 = v의 길이 = k ≤ 70\n1 ≤ v의 원소 ≤ k",
            "4 <= len(u) == len(v) <= 70; 1 <= v[i] <= len(v)",
        ),
        ("g[][]", "2 ≤ g[i]의 길이 = w ≤ 8", "2 <= len(g[i]) <= 8; len(g[i]) == len(g[0])"),
        ("t$", "3 ≤ t ≤ 40", "3 <= len(t) <= 40"),
        ("t$", "3 <= |t| <= 4e5", "3 <= len(t) <= (4 * 10^5)"),
        (
            "e[][]",
            "e의 각 행은 [출발, 도착] 꼴입니다.\n  0 ≤ 출발 < 도착 ≤ 77",
            "len(e[i]) == 2; 0 <= e[i][0] < e[i][1] <= 77",
        ),
    ]);
}

#[test]
fn korean_prose_is_read() {
    check(&[
        ("p", "사탕의 개수 p는 640 이하인 자연수입니다.", "1 <= p <= 640"),
        ("p", "p는 0 이상 3만 이하의 자연수입니다.", "0 <= p <= 30000"),
        ("p", "p는 4보다 크고 90을 넘지 않는 짝수입니다.", "4 < p <= 90; p % 2 == 0"),
        ("v[]", "v는 길이가 3 이상 60 미만인 배열이며, 각 원소는 5의 배수입니다.", "3 <= len(v) < 60; v[i] % 5 == 0"),
        ("g[][]", "g의 행과 열의 개수는 2 이상 6 이하입니다.", "2 <= len(g) <= 6; 2 <= len(g[i]) <= 6"),
        ("u[] v[]", "u의 길이는 v의 길이보다 1 큽니다.", "len(u) == len(v) + 1"),
        ("w$[]", "w는 길이가 2 이상 7 이하인 문자열로 이루어진 배열입니다.", "2 <= len(w[i]) <= 7"),
        ("t$", "t의 각 문자는 'o', 'x' 중 하나입니다.", r#"chars(t, "ox")"#),
        ("g[][]", "g는 k × k 크기의 배열입니다.", "len(g[i]) == len(g)"),
        ("v[]", "v에는 중복된 수가 없으며 오름차순으로 정렬되어 있습니다.", "distinct(v); sorted(v)"),
        ("u[] v[]", "u의 원소는 v의 원소 중 하나입니다.", "u[i] in v"),
        ("t$", "t는 '-', 영어 대문자와 숫자로만 구성됩니다.", r#"chars(t, "A-Z0-9-")"#),
        ("t$", r#"t는 "위" 또는 "아래"입니다."#, r#"t in {"위", "아래"}"#),
        (
            "w$[]",
            "1 ≤ w의 길이 ≤ 6\n  원소는 길이가 4인 소문자 문자열입니다.",
            r#"1 <= len(w) <= 6; len(w[i]) == 4; chars(w[i], "a-z")"#,
        ),
        (
            "v[]",
            "v[i]는 i번 화분의 높이를 뜻합니다.\n같은 값이 중복될 수 있습니다.\n답이 없으면 -7을 return 합니다.",
            "",
        ),
    ]);
}

#[test]
fn a_class_that_introduces_its_letters_is_not_the_alphabet() {
    check(&[("w$", "w는 알파벳 대문자 'X', 'Y', 'Q'로만 이루어져 있습니다.", "chars(w, \"XYQ\")")]);
}

#[test]
fn english_lists_are_read() {
    check(&[
        (
            "v[]",
            "n == v.length\n2 <= n <= 3 * 10^4\n-n <= v[i] <= n",
            "2 <= len(v) <= 3 * 10^4; -len(v) <= v[i] <= len(v)",
        ),
        (
            "g[][]",
            "r == g.length\nc == g[i].length\n1 <= r, c <= 9",
            "len(g[i]) == len(g[0]); 1 <= len(g) <= 9; 1 <= len(g[i]) <= 9",
        ),
        (
            "s$ t$",
            "s and t consist of uppercase English letters and digits.",
            r#"chars(s, "A-Z0-9"); chars(t, "A-Z0-9")"#,
        ),
        ("v[]", "All the values of v are unique.\nv is sorted in non-decreasing order.", "distinct(v); sorted(v)"),
        ("v[]", "v[i] is either 3 or 5.", "v[i] in {3, 5}"),
        ("s$", "s[i] is either 'x' or 'o'.", r#"chars(s, "xo")"#),
        ("e[][]", "e[i] = [ui, vi]\n0 <= ui < vi <= 8", "len(e[i]) == 2; 0 <= e[i][0] < e[i][1] <= 8"),
    ]);
}

#[test]
fn a_promise_that_is_left_over_is_not_understood() {
    for text in [
        "목적지에 닿는 길이 항상 존재합니다.",
        "p가 0인 경우는 주어지지 않습니다.",
        "p는 2 이상 50 이하의 소수입니다.",
        "p는 제곱수입니다.",
        "모든 섬은 서로 오갈 수 있습니다.",
        "t는 \"시:분\" 형식입니다.",
        "t는 올바른 수식을 나타냅니다.",
        "t는 소문자와 특수문자로 이루어져 있습니다.",
        "v에는 0이 적어도 하나 있습니다.",
        "v는 내림차순으로 정렬되어 있습니다.",
        "정답은 500 이하입니다.",
        "return 값이 500을 넘지 않는 입력만 주어집니다.",
        "g[i][j] < g[j][i]",
        "1 ≤ t에 든 수 ≤ 9",
        "There is exactly one solution.",
        "v is sorted and then rotated.",
    ] {
        assert!(!pasted("p t$ v[] g[][]", text)[0].understood, "{text}");
    }
}

#[test]
fn a_guess_takes_what_has_no_bound_yet() {
    let lines = pasted("p v[]", "손님은 2명 이상 8명 이하입니다.\n키는 90 이상 210 이하입니다.\n1 ≤ p ≤ 5");
    assert_eq!(formal(&lines), "2 <= len(v) <= 8; 90 <= v[i] <= 210; 1 <= p <= 5");
    assert_eq!(lines.iter().map(|line| line.sure).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_refused_reading_is_reported() {
    let line = &read_lines(&["2 ≤ p ≤ 3"], &subjects("p"), &|_| false)[0];
    assert!(!line.understood && line.constraints.is_empty());
    assert_eq!(line.contradicted, ["2 <= p <= 3"]);
}

#[test]
fn only_the_constraint_section_is_read() {
    let html = "<p>jobs의 원소는 [a, b] 꼴이고 a &lt; 3일 수도 있습니다.</p><h5><strong>[제한 조건]</strong></h5>\
        <ul><li>1 ≤ <code>a</code> ≤ 10<sup>6</sup></li></ul><h5>입출력 예</h5><p>b = 4</p>";
    assert_eq!(formal(&read(html, &subjects("jobs[][]"), &holds)), "len(jobs[i]) == 2; 1 <= jobs[i][0] <= 10^6");
}

#[test]
fn stdin_names_are_matched_by_their_order() {
    let html = "### 입력 \n <p>첫 줄에 너비 M과 높이 N이 주어진다. (1<M≤40, 2<N≤50)</p><p>다음 줄에 점수 P<sub>i</sub>가 주어진다. \
        <mjx-container class=\"x\"><mjx-assistive-mml><math><mi>P</mi></math></mjx-assistive-mml>\
        <span class=\"mjx-copytext\">$(0 \\le P_{i} \\leq 7\\,000)$</span></mjx-container></p>\n### 출력 \n <p>N ≤ 3</p>";
    let lines = read(html, &subjects("n m / a[]"), &holds);
    assert_eq!(formal(&lines), "1 < n <= 40; 2 < m <= 50; 0 <= a <= 7000");
    assert!(lines.iter().all(|line| line.understood && line.sure), "{lines:?}");
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = "p v g t 1 2,000 0.5 3만 ≤ < = ( ) [ ] [i] [0] , . … \" ' “ | - ^ ~ x : $ \\ 의 는 가 와 길이 원소 행 열 각 이상 \
        이하 개 이며 중복 없 같 의미 소문자 이루어 é 😀 min( len( .length is <li> <ul> <sup> &lt; 첫째 줄 A_i \n";
    let pieces: Vec<&str> = pieces.split(' ').chain([" "; 12]).collect();
    let mut rng = crate::rng::Rng::new(7);
    let mut next = |bound: usize| rng.below(bound);
    for round in 0..1500 {
        let text: String = (0..next(24)).map(|_| pieces[next(pieces.len())]).collect();
        let subjects = subjects(["p v[] g[][] t$", "g$[]", "p / v[] t$[]", ""][round % 4]);
        read(&format!("{text}\n### 입력\n{text}"), &subjects, &|line| line.len() % 5 > 0);
        assert_eq!(read_lines(&[&text, ""], &subjects, &|_| true).len(), 2);
    }
    for piece in ["(", "-", "v[", "가", "1 ≤ ", "<"] {
        for times in [120, 800, 5000] {
            read_lines(&[&piece.repeat(times)], &subjects("v[]"), &holds);
        }
    }
}
