//! The failing test of an input that holds many.

use serde_json::{Value, json};

use crate::rig::Dir;

const ARRAYS: &str = "4\n2\n1 1\n3\n1 2 3\n1\n7\n2\n4 6\n";

/// `body` answers one test, whose array is `a`.
fn subtest(input: &str, expected: &str, body: &str) -> Value {
    let dir = Dir::with_case(input, expected);
    dir.file(
        "a.py",
        format!(
            "seen = []\nfor t in range(int(input())):\n    input()\n    a = list(map(int, input().split()))\n    {body}"
        ),
    );
    let run = dir.json("judge").exits(1);
    run.solver("a.py")["cases"][0]["subtest"].clone()
}

fn parts(test: Value) -> Value {
    json!([test["index"], test["input"], test["expected"], test["actual"], test["passes_alone"]])
}

#[test]
fn it_is_found_when_tests_print_different_numbers_of_lines() {
    needs!("python3");
    let expected = "NO\nYES\n1 2 3\nYES\n7\nYES\n4 6\n";
    let body = "print('NO') if len(set(a)) < len(a) or len(a) == 1 else print('YES\\n' + ' '.join(map(str, a)))";
    assert_eq!(parts(subtest(ARRAYS, expected, body)), json!([3, "1\n1\n7\n", "YES\n7\n", "NO\n", false]));
    let each = subtest(ARRAYS, "1\n1\n1\n2\n3\n7\n4\n6\n", "print(*[x % 7 for x in a], sep='\\n')");
    assert_eq!(parts(each), json!([3, "1\n1\n7\n", "7\n", "0\n", false]));
    let numbered =
        subtest(ARRAYS, "Case #1: 2\nCase #2: 6\nCase #3: 7\nCase #4: 10\n", "print(f'Case #{t + 1}:', sum(a) % 10)");
    assert_eq!(parts(numbered), json!([4, "1\n2\n4 6\n", "Case #4: 10\n", "Case #4: 0\n", false]));
}

#[test]
fn left_over_state_and_crashes_are_found() {
    needs!("python3");
    let stale = subtest(ARRAYS, "1\n1\n7\n4\n", "seen += a; print(min(seen))");
    assert_eq!(parts(stale), json!([3, "1\n1\n7\n", "7\n", "1\n", true]));
    assert_eq!(parts(subtest(ARRAYS, "1\n2\n7\n6\n", "print(a[1])")), json!([3, "1\n1\n7\n", "7\n", "", false]));

    let dir = Dir::with_case(ARRAYS, "1\n1\n7\n4\n");
    dir.script("solutions/ones", "read t; seq $t | sed s/.*/1/");
    dir.rj("judge").exits(1).says("test 3 of 4").says("with that test alone:\n    1\n    1\n    7\n");
}

#[test]
fn none_is_shown_where_the_split_is_in_doubt() {
    needs!("python3");
    // The second test lacks a line, which shows only where the third begins.
    let short = subtest(ARRAYS, "1\n1\n1\n2\n3\n7\n4\n6\n", "print(*a[:2], sep='\\n')");
    assert!(short.is_null() || short["index"] == 2, "{short}");

    let rows_of_one_test = [
        ("3\n1\n5\n2\n", "1\n6\n8\n", "s = 0\nfor _ in range(int(input())): s += int(input()) % 5; print(s)"),
        ("3\n1\n5\n2\n", "1\n2\n5\n", "print(*sorted([int(input()) for _ in range(int(input()))])[::-1], sep='\\n')"),
    ];
    for (input, expected, source) in rows_of_one_test {
        let dir = Dir::with_case(input, expected);
        let run = dir.file("a.py", source).json("judge").exits(1);
        assert_eq!(run.solver("a.py")["cases"][0].get("subtest"), Some(&Value::Null), "{source}");
    }
}
