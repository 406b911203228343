//! The statements of programs that read standard input.

use super::*;

/// Each row has the section on the input, an example, the layout with ` / ` between its lines, and the rules.
fn check(heading: &str, table: &[(&str, &str, &str, &str)]) {
    let wrong = |(text, example, layout, rules): &(&str, &str, &str, &str)| {
        let Some(read) = of_program(&format!("{heading}\n{text}"), example) else {
            return Some(format!("{text}: no layout"));
        };
        let Form::Layout(found) = &read.form else { unreachable!() };
        let found = found.replace('\n', " / ");
        let is_right = found == *layout && rules_of(&read) == *rules && read.unread.is_empty();
        (!is_right || read.layout_is_guessed != example.is_empty())
            .then(|| format!("{text}\n  gives {found}\n  with {}\n  and leaves {:?}", rules_of(&read), read.unread))
    };
    let wrong: Vec<String> = table.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_diagram_gives_the_layout() {
    check(
        "<h3>Input</h3>",
        &[
            ("<pre>N M\nA_1 A_2 \\ldots A_N\nu_1 v_1\n:\nu_M v_M</pre>", "2 1\n5 6\n1 2\n", "N M / A[N] / M: u v", ""),
            ("<pre>N\np_2 ... p_N\nX_0\n\\vdots\nX_N</pre>", "2\n1\n7\n8\n9\n", "N / p[N-1] / N+1: X", ""),
            (
                "<pre>H W\nC_{1,1}C_{1,2}...C_{1,W}\n:\nC_{H,1}C_{H,2}...C_{H,W}</pre>",
                "2 2\n10\n11\n",
                "H W / H: C",
                "",
            ),
            ("<pre>N\nA_{11} ... A_{1N}\n:\nA_{N1} ... A_{NN}</pre>", "1\n4\n", "N / N: A[N]", ""),
            ("<pre>T\ncase_1\n:\ncase_T</pre><pre>N\nA_1 ... A_N</pre>", "1\n2\n3 4\n", "T / T: /   N /   A[N]", ""),
            (
                "<pre>N\np_2 … p_N</pre><h3>Constraints</h3><p>1 \\le p_i < i\\ (2 \\le i \\le N)</p>",
                "3\n1 2\n",
                "N / p[N-1]",
                "1 <= p[i] < i + 1",
            ),
            (
                "<pre>a b c</pre><h3>Constraints</h3><p>(a, b) \\ne (0, 0)</p><p>c = 1 or c = 2</p>",
                "0 1 2\n",
                "a b c",
                "1 <= abs(a - 0) + abs(b - 0); c in {1, 2}",
            ),
            ("<pre>Q\nquery_1\n:\nquery_Q</pre><pre>1 x</pre><pre>2 l r</pre>", "1\n1 5\n", "Q / Q: 1 x | 2 l r", ""),
            (
                "<pre>x_1 x_2</pre><h3>Constraints</h3><p>0 \\leq x_i \\lt 10 000</p>",
                "1 2\n",
                "x_1 x_2",
                "0 <= x_1 < 10000; 0 <= x_2 < 10000",
            ),
            (
                "<pre>S</pre><h3>Constraints</h3><p>S consists of <code>0</code> and <code>1</code>.</p>",
                "10\n",
                "S",
                r#"chars(S, "01")"#,
            ),
        ],
    );
}

#[test]
fn english_gives_the_layout_and_its_bounds() {
    check(
        "Input",
        &[
            (
                "Each test contains multiple test cases. The first line contains the number of test cases $t$ ($1 \\le t \\le 50$).\n\
             The first line of each test case contains two integers $n$ and $k$ ($1 \\le k \\le n \\le 2 \\cdot 10^5$) — the size of $h$.\n\
             The second line contains $n$ distinct integers $h_1, h_2, \\ldots, h_n$ ($|h_i| \\le 10^9$).\n\
             The sum of $n$ over all test cases does not exceed $10^6$.",
                "1\n2 1\n5 -3\n",
                "t / t: /   n k /   h[n]",
                "1 <= t <= 50; 1 <= k <= n <= 2 * 10^5; distinct(h); |h[i]| <= 10^9; sum(n) <= 10^6",
            ),
            (
                "The first line has one integer n (2 ≤ n ≤ 99).\nEach of the next n - 1 lines contains two integers u and v (1 ≤ u, v ≤ n).\n\
             It is guaranteed that the edges form a tree.",
                "2\n1 2\n",
                "n / n - 1: u v",
                "2 <= n <= 99; 1 <= u <= n; 1 <= v <= n; tree(n, u[i], v[i])",
            ),
            ("The only line contains a string s of lowercase Latin letters.", "ab\n", "s", r#"chars(s, "a-z")"#),
            (
                "The first line contains an integer 𝑛\n (1≤𝑛≤2⋅105\n).\nThe second line contains 𝑛\n integers 𝑎1,𝑎2,…,𝑎𝑛\n (0≤𝑎𝑖≤109\n).",
                "1\n7\n",
                "n / a[n]",
                "1 <= n <= 2 * 10^5; 0 <= a[i] <= 10^9",
            ),
            (
                "The first line contains an integer nn (1≤n≤1051≤n≤105).\nThe second line contains nn integers a1,a2,…,ana1,a2,…,an (1≤ai≤n1≤ai≤n).",
                "1\n1\n",
                "n / a[n]",
                "1 <= n <= 10^5; 1 <= a[i] <= n",
            ),
            ("The only line contains an integer n (1 ≤ n ≤ 105).", "7\n", "n", "1 <= n <= 105"),
        ],
    );
}

#[test]
fn korean_gives_the_layout_with_no_example() {
    check(
        "### 입력",
        &[
            (
                "첫째 줄에 너비 M과 높이 N이 주어진다. (1<M≤40, 2<N≤50)\n둘째 줄부터 N개의 줄에 점수 P가 주어진다. P는 7,000보다 작거나 같은 자연수이다.",
                "",
                "M N / N: P",
                "1 < M <= 40; 2 < N <= 50; 1 <= P[i] <= 7000",
            ),
            (
                "첫째 줄에 탑의 수 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에는 탑의 높이가 주어진다. 높이는 100 이하의 자연수이다.",
                "",
                "N / a[N]",
                "1 <= N <= 9; 1 <= a[i] <= 100",
            ),
        ],
    );
}

#[test]
fn a_reading_that_an_example_contradicts_is_dropped() {
    let read = of_program("Input\nThe only line contains an integer n (5 ≤ n ≤ 9).", "3\n").unwrap();
    assert_eq!(rules_of(&read), "");
    assert!(read.unread[0].contains("an example contradicts `5 <= n`"), "{:?}", read.unread);
}

#[test]
fn nothing_is_read_more_loosely_than_it_is_written() {
    let tests = "The first line contains t. The first line of each test case contains two integers n and q.";
    let sums = format!("{tests} The sum of n and the sum of q over all test cases do not exceed 50.");
    let words = "The first line contains an integer q. The next q lines each contain a string s.";
    let lengths = format!("{words} The sum of the length of all q strings combined is not more than 50.");
    check(
        "Input",
        &[
            (&sums, "2\n1 2\n3 4\n", "t / t: /   n q", "sum(n) <= 50; sum(q) <= 50"),
            (&lengths, "2\nab\nc\n", "q / q: s", "sum(len(s[i])) <= 50"),
            (
                "The only line contains a string s. s consists of the letters “0” and “1”.",
                "10\n",
                "s",
                r#"chars(s, "01")"#,
            ),
        ],
    );
    let unknown = format!("Input\n{words} The product of the sizes of these is not more than 50.");
    let read = of_program(&unknown, "2\nab\nc\n").unwrap();
    assert_eq!((rules_of(&read), read.unread.len()), (String::new(), 1));
}

#[test]
fn no_item_of_a_list_of_constraints_is_passed_over() {
    let read = |item: &str| {
        let page = format!("Constraints\n{item}\nInput\nThe only line contains three integers A, B and D.");
        of_program(&page, "1 3 2\n").unwrap()
    };
    for item in [
        "There is an arithmetic sequence with first term A, last term B, and common difference D.",
        "For each query of the second type, the given A is in B at that point.",
    ] {
        assert_eq!(read(item).unread.len(), 1, "{item}");
    }
    for (item, rule) in [
        ("A+B is at most 15.", "A + B <= 15"),
        ("B-A-D is at most 15.", "B - A - D <= 15"),
        ("2A+B is at most 15.", "2 * A + B <= 15"),
        ("B-A is at least 2.", "2 <= B - A"),
        ("A × B does not exceed 15.", "A * B <= 15"),
    ] {
        assert_eq!((rules_of(&read(item)), read(item).unread.len()), (rule.into(), 0));
    }
}
