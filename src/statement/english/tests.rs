use crate::statement::{Holds, Line, Nodes, Subject, read, signatures};

/// `a[] s$ root^ head>`: brackets for levels of array, a dollar for text, and a mark for a tree or a linked list.
fn subject(word: &str) -> Subject {
    let name = word.trim_end_matches(['[', ']', '$', '^', '>']);
    let nodes = [('^', Nodes::Tree), ('>', Nodes::List)].into_iter().find(|(mark, _)| word.contains(*mark));
    Subject {
        name: name.into(),
        formal: name.into(),
        holds: if word.contains('$') { Holds::Text } else { Holds::Numbers },
        depth: word.matches(['[', '^', '>']).count(),
        nodes: nodes.map(|(_, nodes)| nodes),
        line: None,
    }
}

fn lines(names: &str, description: &str, list: &str) -> Vec<Line> {
    let items: String = list.split("; ").map(|item| format!("<li>{}</li>", item.replace('<', "&lt;"))).collect();
    let html =
        format!("<p>{description}</p><p>Example 1:</p><p>Input</p><p>Constraints:</p><ul>{items}</ul><p>Note.</p>");
    read(&html, &names.split(' ').map(subject).collect::<Vec<_>>(), &|_| true)
}

fn check(table: &[(&str, &str, &str, &str)]) {
    let wrong = |(names, description, list, expected): &(&str, &str, &str, &str)| {
        let lines = lines(names, description, list);
        let formal = lines.iter().flat_map(|line| line.constraints.clone()).collect::<Vec<_>>().join("; ");
        (formal != *expected || lines.iter().any(|line| !line.understood)).then(|| format!("{formal}\n  {lines:?}"))
    };
    let wrong: Vec<String> = table.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn comparisons_are_read_with_the_names_that_the_page_gives() {
    check(&[
        ("v[] k", "", "1 <= k <= n; n == v.length", "1 <= k <= len(v)"),
        ("v[]", "You are given v of length n.", "2 <= n <= 1,000", "2 <= len(v) <= 1000"),
        ("g[][]", "You are given an r x c grid g.", "r * c <= 50", "len(g[i]) == len(g[0]); len(g) * len(g[0]) <= 50"),
        (
            "e[][]",
            "Here e[i] = [a<sub>i</sub>, b<sub>i</sub>].",
            "0 <= a_i, b_i < 7",
            "len(e[i]) == 2; 0 <= e[i][0] < 7; 0 <= e[i][1] < 7",
        ),
        ("e[][]", "", "e.length == n - 1; n <= 9", "(len(e) + 1) <= 9"),
        ("v[]", "", "v[i] < v[i + 1]", "v[i] < v[i+1]"),
        (
            "g[][]",
            "",
            "g[i][j] == g[j][i]; g[i][i] == 1; g[0][0] == 1",
            "symmetric(g); diagonal(g, 1); starts_with(g, 1)",
        ),
    ]);
}

#[test]
fn prose_is_read() {
    check(&[
        ("s$", "", "s consists of digits from '2' to '7' and the symbols '-' and '+'.", r#"chars(s, "2-7+-")"#),
        (
            "s$",
            "",
            "s consists of only digits and does not contain leading zeros.",
            r#"chars(s, "0-9"); matches(s, "[1-9][0-9]*")"#,
        ),
        ("v[]", "", "All the values of v are unique and sorted in descending order.", "distinct(v); v[i] >= v[i+1]"),
        (
            "v[] k",
            "",
            "v.length is divisible by k.; k is an even integer in the range [2, 8].",
            "len(v) % k == 0; k % 2 == 0; 2 <= k <= 8",
        ),
        (
            "n edges[][]",
            "",
            "The graph is connected, and there are no self-loops.",
            "connected(n, edges[i][0], edges[i][1]); edges[i][0] != edges[i][1]",
        ),
        (
            "n edges[][]",
            "There is an undirected tree with n nodes.",
            "n <= 5",
            "n <= 5; tree(n, edges[i][0], edges[i][1])",
        ),
        (
            "head>",
            "You are given a sorted linked list.",
            "The number of nodes in the list is sz.; sz <= 4",
            "len(head) <= 4; sorted(head)",
        ),
        (
            "root^ p",
            "Given a binary search tree, return a sorted array.",
            "The number of nodes in the tree is in the range [2, 60].; -5 <= Node.val <= 90; p will exist in the tree.",
            "-5 <= root[i] <= 90; 2 <= len(root) <= 60; p in root; bst(root)",
        ),
        (
            "t calls[]",
            "",
            "At most 300 calls will be made to tick.; Each test case will call tick with strictly increasing values of t.",
            "1 <= len(calls) <= 300; sorted(t); distinct(t)",
        ),
    ]);
}

#[test]
fn a_line_is_not_understood_if_part_of_it_is_left_over() {
    for text in [
        "v[i] + v[j] <= 10",
        "v[i] != u[j]",
        "v[k] == 0",
        "g[i][j] != i",
        "g[i][j] != g[j][i]",
        "g[i][j] <= g[i][l]",
        "k is a prime number in the range [2, 9].",
        "k consists of 6 and 9.",
        "v is sorted and rotated.",
        "v is a permutation of u.",
        "All values of u and v are unique.",
        "All the words in s are unique.",
        "s consists of lowercase letters and exactly two dots.",
        "s consists of digits and operators.",
        "The answer fits in a 32-bit integer.",
        "At most 9 calls will be made to pop when it is empty.",
    ] {
        assert!(lines("k s$ u[] v[] g[][] calls[]", "", text).iter().any(|line| !line.understood), "{text}");
    }
    for text in ["It is guaranteed that a way out exists.", "You are given v with the following properties:"] {
        assert!(lines("k v[]", text, "k <= 3").iter().any(|line| !line.understood), "{text}");
    }
}

#[test]
fn a_name_that_nothing_defines_is_guessed_and_marked() {
    let lines = lines("e[][]", "Each road is a pair [a, b].", "1 <= n <= 8; 0 <= b <= 5");
    let read: Vec<_> = lines.iter().flat_map(|line| line.constraints.iter().map(|text| (&**text, line.sure))).collect();
    assert_eq!(read, [("len(e[i]) == 2", false), ("1 <= len(e) <= 8", false), ("0 <= e[i][1] <= 5", false)]);
}

#[test]
fn a_method_has_the_names_of_its_declaration() {
    let html = "<p>Call put(a, b).</p><ul><li>void put(int key, List&lt;String&gt; words)</li></ul><p>Example 1:</p>";
    let found = signatures(html, &[("put".into(), 2), ("get".into(), 1)]);
    assert_eq!(found, [vec![("int".into(), "key".into()), ("List<String>".into(), "words".into())], vec![]]);
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = "k|s|v|g|root|n|v[i]|g[i][j]|.length|[|]|(|)|,|'|'é'|\"|''|-|0|9|é|<=|==|!=| is | are | has | and | or | to \
        | consists of |digits|Node.val|the number of nodes|unique|sorted|in the range |no leading zeros|Given |. |i.e., | x ";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut rng = crate::rng::Rng::new(11);
    let mut next = |bound: usize| rng.below(bound);
    for round in 0..400 {
        let text: String = (0..next(9)).map(|_| pieces[next(pieces.len())]).collect();
        let text = ["", "s consists of ", "v[i] is ", "1 <= "][round % 4].to_owned() + &text;
        assert!(!lines("k s$ v[] g[][] root^", &text, &format!("{text}; k <= 1")).is_empty());
    }
}
