//! The statements of LeetCode and Programmers.

use super::*;

const PARAMS: &str = "k: int, p: int, s: string, t: string, u: int[], v: int[], w: string[], g: int[][]";

fn page(story: &str, list: &str) -> String {
    let items: String = list.split("; ").map(|item| format!("<li>{}</li>", item.replace('<', "&lt;"))).collect();
    format!("<p>{story}</p><p>Example 1:</p><p>Input</p><p>Constraints:</p><ul>{items}</ul>")
}

fn check(table: &[(&str, &str, &str, &str)]) {
    let wrong = |(params, story, list, expected): &(&str, &str, &str, &str)| {
        let read = of_function(params, &page(story, list));
        let is_right = rules_of(&read) == *expected && read.unread.is_empty() && read.claims.iter().all(is_sure);
        (!is_right).then(|| format!("{list}\n  gives {}\n  and leaves {:?}", rules_of(&read), read.unread))
    };
    let wrong: Vec<String> = table.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn check_lists(table: &[(&str, &str)]) {
    check(&table.iter().map(|(list, expected)| (PARAMS, "", *list, *expected)).collect::<Vec<_>>());
}

#[test]
fn comparisons_are_read() {
    check_lists(&[
        ("3 ≤ p, k < 7,500", "3 <= p < 7500; 3 <= k < 7500"),
        ("2 ≦ p ≦ 9, p ≠ k", "2 <= p <= 9; p != k"),
        ("0 ≤ p ≤ min(2,500, v의 길이 - 1)", "0 <= p <= min(2500, len(v) - 1)"),
        ("3 ≤ t ≤ 40", "3 <= len(t) <= 40"),
        ("3 <= |t| <= 4e5", "3 <= len(t) <= 400000"),
        ("1 <= k <= n; n == v.length", "1 <= k <= len(v)"),
        ("1 <= v.length == n <= 9; k < n", "1 <= len(v) <= 9; k < len(v)"),
        ("g.length == n - 1; n <= 9", "len(g) + 1 <= 9"),
        ("v[i] < v[i + 1]", "v[i] < v[i+1]"),
        ("g[i] = [ui, vi]; 0 <= ui < vi <= 8", "len(g[i]) == 2; 0 <= g[i][0] < g[i][1] <= 8"),
        ("g[i][j] == g[j][i]; g[i][i] == 1; g[0][0] == 1", "symmetric(g); diagonal(g, 1); starts_with(g, 1)"),
        ("g의 각 행은 [출발, 도착] 꼴입니다.; 0 ≤ 출발 < 도착 ≤ 77", "len(g[i]) == 2; 0 <= g[i][0] < g[i][1] <= 77"),
    ]);
}

#[test]
fn korean_is_read() {
    check_lists(&[
        ("사탕의 개수 p는 640 이하인 자연수입니다.", "1 <= p <= 640"),
        ("p는 0 이상 3만 이하의 자연수입니다.", "0 <= p <= 3 * 10^4"),
        ("p는 4보다 크고 90을 넘지 않는 짝수입니다.", "4 < p <= 90; p % 2 == 0"),
        ("p는 100 이하의 소수입니다.", "p <= 100; prime(p)"),
        ("v는 길이가 3 이상 60 미만인 배열이며, 각 원소는 5의 배수입니다.", "3 <= len(v) < 60; v[i] % 5 == 0"),
        ("g의 행과 열의 개수는 2 이상 6 이하입니다.", "2 <= len(g) <= 6; 2 <= len(g[i]) <= 6"),
        ("u의 길이는 v의 길이보다 1 큽니다.", "len(u) == len(v) + 1"),
        ("w는 길이가 2 이상 7 이하인 문자열로 이루어진 배열입니다.", "2 <= len(w[i]) <= 7"),
        ("t의 각 문자는 'o', 'x' 중 하나입니다.", r#"chars(t, "ox")"#),
        ("v에는 중복된 수가 없으며 오름차순으로 정렬되어 있습니다.", "distinct(v); sorted(v)"),
        ("u의 원소는 v의 원소 중 하나입니다.", "u[i] in v"),
        ("t는 '-', 영어 대문자와 숫자로만 구성됩니다.", r#"chars(t, "A-Z0-9-")"#),
        (r#"t는 "위" 또는 "아래"입니다."#, r#"t in {"위", "아래"}"#),
        ("t는 알파벳 대문자 'X', 'Y', 'Q'로만 이루어져 있습니다.", r#"chars(t, "XYQ")"#),
        ("v[i]는 i번 화분의 높이를 뜻합니다.; 같은 값이 중복될 수 있습니다.; 답이 없으면 -7을 return 합니다.", ""),
    ]);
}

#[test]
fn english_is_read() {
    check_lists(&[
        ("s and t consist of uppercase English letters and digits.", r#"chars(s, "A-Z0-9"); chars(t, "A-Z0-9")"#),
        ("s contains only small English letters.", r#"chars(s, "a-z")"#),
        ("k is at least 1,000,000.", "1000000 <= k"),
        ("All the values of v are unique.; v is sorted in non-decreasing order.", "distinct(v); sorted(v)"),
        ("v[i] is either 3 or 5.", "v[i] in {3, 5}"),
        ("s[i] is either 'x' or 'o'.", r#"chars(s, "xo")"#),
        ("s consists of digits from '2' to '7' and the symbols '-' and '+'.", r#"chars(s, "2-7+-")"#),
        (
            "s consists of only digits and does not contain leading zeros.",
            r#"chars(s, "0-9"); matches(s, "[1-9][0-9]*")"#,
        ),
        ("All the values of v are unique and sorted in descending order.", "distinct(v); v[i+1] <= v[i]"),
        (
            "v.length is divisible by k.; k is an even integer in the range [2, 8].",
            "len(v) % k == 0; k % 2 == 0; 2 <= k <= 8",
        ),
        ("v is a permutation of u.", "len(v) == len(u); v[i] in u; distinct(v); distinct(u)"),
        ("s is a valid parentheses string.", r#"chars(s, "()"); balanced(s)"#),
        ("p is a prime.; k is a prime number.; v[i] is prime.", "prime(p); prime(k); prime(v[i])"),
    ]);
}

#[test]
fn the_story_gives_names_and_structures() {
    check(&[
        ("v: int[]", "You are given v of length n.", "2 <= n <= 1,000", "2 <= len(v) <= 1000"),
        (
            "g: int[][]",
            "You are given an r x c grid g.",
            "r * c <= 50",
            "len(g[i]) == len(g[0]); len(g) * len(g[0]) <= 50",
        ),
        (
            "e: int[][]",
            "Here e[i] = [a<sub>i</sub>, b<sub>i</sub>].",
            "0 <= a_i < 7",
            "len(e[i]) == 2; 0 <= e[i][0] < 7",
        ),
        (
            "n: int, edges: int[][]",
            "There is an undirected tree with n nodes.",
            "edges[i].length == 2",
            "tree(n, edges[i][0], edges[i][1]); len(edges[i]) == 2",
        ),
        (
            "head: ListNode",
            "You are given a sorted linked list.",
            "The number of nodes in the list is sz.; sz <= 4",
            "sorted(head); len(head) <= 4",
        ),
        (
            "root: TreeNode, p: int",
            "Given a binary search tree, return a sorted array.",
            "The number of nodes in the tree is in the range [2, 60].; -5 <= Node.val <= 90; p will exist in the tree.",
            "bst(root); 2 <= len(root) <= 60; -5 <= root[i] <= 90; p in root",
        ),
    ]);
}

#[test]
fn a_promise_that_is_left_over_is_not_understood() {
    let mut understood = Vec::new();
    for text in [
        "목적지에 닿는 길이 항상 존재합니다.",
        "p가 0인 경우는 주어지지 않습니다.",
        "p는 2 이상 50 이하의 합성수입니다.",
        "p는 제곱수입니다.",
        "모든 섬은 서로 오갈 수 있습니다.",
        "t는 \"시:분\" 형식입니다.",
        "t는 올바른 수식을 나타냅니다.",
        "t는 소문자와 특수문자로 이루어져 있습니다.",
        "v에는 0이 적어도 하나 있습니다.",
        "정답은 500 이하입니다.",
        "return 값이 500을 넘지 않는 입력만 주어집니다.",
        "g[i][j] < g[j][i]",
        "1 ≤ t에 든 수 ≤ 9",
        "There is exactly one solution.",
        "v is sorted and then rotated.",
        "v[i] + v[j] <= 10",
        "v[i] != u[j]",
        "v[k] == 0",
        "g[i][j] != i",
        "g[i][j] <= g[i][l]",
        "s is a permutation of t.",
        "All the words in s are unique.",
        "s consists of lowercase letters and exactly two dots.",
        "s consists of digits and operators.",
        "The answer fits in a 32-bit integer.",
    ] {
        let read = of_function(PARAMS, &page("", text));
        if read.unread.is_empty() && read.claims.iter().all(is_sure) {
            understood.push(format!("{text} gives {}", rules_of(&read)));
        }
    }
    assert!(understood.is_empty(), "{understood:#?}");
    for story in ["It is guaranteed that a way out exists.", "You are given v with the following properties:"] {
        assert!(!of_function(PARAMS, &page(story, "k <= 3")).unread.is_empty(), "{story}");
    }
}

#[test]
fn a_guess_takes_what_has_no_bound_yet_and_is_marked() {
    let read = of_function(
        "p: int, v: int[]",
        &page("", "손님은 2명 이상 8명 이하입니다.; 키는 90 이상 210 이하입니다.; 1 ≤ p ≤ 5"),
    );
    assert_eq!(rules_of(&read), "2 <= len(v) <= 8; 90 <= v[i] <= 210; 1 <= p <= 5");
    assert_eq!(read.claims.iter().map(is_sure).collect::<Vec<_>>(), [false, false, false, false, true, true]);
}
