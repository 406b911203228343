//! Inputs for LeetCode folders: constraints in English, trees, linked lists and sequences of calls.

use serde_json::{Value, json};

use crate::rig::Dir;

fn folder(description: &str, example: &str, constraints: &[&str]) -> Dir {
    let dir = Dir::new();
    let items: String = constraints.iter().map(|line| format!("<li>{}</li>\n", line.replace('<', "&lt;"))).collect();
    let example = example.replace("Input", "<strong>Input</strong>").replace("Output", "<strong>Output</strong>");
    dir.file(
        "README.md",
        format!(
            "<p>{description}</p>\n<p><strong>Example 1:</strong></p>\n<pre>\n{example}\n</pre>\n\
             <p><strong>Constraints:</strong></p>\n<ul>\n{items}</ul>\n"
        ),
    );
    dir
}

fn method(parameters: &str, body: &str) -> String {
    format!("class Solution:\n    def solve(self, {parameters}):\n        {}\n", body.replace('\n', "\n        "))
}

/// The arguments of the failure that a search finds.
fn found(dir: &Dir) -> (Vec<Value>, Value) {
    let failure = dir.json("stress a.py brute.py --seed 1 --runs 300").exits(1).json["failure"].clone();
    let values = serde_json::Deserializer::from_str(failure["input"].as_str().unwrap()).into_iter();
    (values.map(Result::unwrap).collect(), failure["assumes"].clone())
}

fn search_tree() -> Dir {
    let constraints = ["The number of nodes in the tree is in the range [1, 10^4].", "0 <= Node.val <= 10^5"];
    let description = "Given the <code>root</code> of a binary search tree, return its least value.";
    let dir = folder(description, "Input: root = [5,2,8,null,3]\nOutput: 2", &constraints);
    dir.file(
        "brute.py",
        method("root", "return min([root.val] + [self.solve(n) for n in (root.left, root.right) if n])"),
    );
    dir
}

#[test]
fn a_statement_describes_its_tree() {
    let run = search_tree().rj("infer").exits(0).says("1 <= len(root) <= 10^4").says("bst(root)");
    assert!(!run.out.contains("guessed") && !run.out.contains("not understood"), "{}", run.out);
}

#[test]
fn a_solution_may_rely_on_a_search_tree_and_a_wrong_one_gets_the_least_tree() {
    needs!("python3");
    let dir = search_tree();
    dir.file("right.py", method("root", "return self.solve(root.left) if root.left else root.val"));
    dir.rj("stress right.py brute.py --seed 1 --runs 100").exits(0);
    dir.file("a.py", method("root", "return (root.left or root).val"));
    let (args, assumes) = found(&dir);
    assert_eq!(args, [json!([2, 1, null, 0])]);
    assert!(assumes.as_array().is_none_or(Vec::is_empty), "{assumes}");
}

#[test]
fn a_stated_tree_has_no_node_without_a_parent() {
    let dir = Dir::new();
    dir.file("judge.toml", "[[param]]\nname = 'root'\ntype = 'TreeNode'\nlen = 12\nrange = [1, 9]\n");
    for seed in 0..6 {
        let printed = dir.rj(&format!("generate --seed {seed} --size 12")).exits(0).out;
        let tree: Vec<Option<u8>> = serde_json::from_str(&printed).unwrap();
        let has_parent = |at: usize| at <= 2 * tree[..at].iter().flatten().count();
        assert!(tree.iter().flatten().count() == 12 && (0..tree.len()).all(has_parent), "{printed}");
    }
}

#[test]
fn a_sequence_of_calls_is_shrunk_and_names_its_precondition() {
    needs!("python3");
    let description = "Implement <code>Pile()</code>, <code>void put(int item)</code> and <code>int take()</code>.";
    let example = "Input\n[\"Pile\", \"put\", \"put\", \"take\"]\n[[], [4], [7], []]\nOutput\n[null, null, null, 7]";
    let constraints =
        ["1 <= item <= 50", "At most 100 calls will be made to put and take.", "take is called on a pile with items."];
    let dir = folder(description, example, &constraints);
    let pile = |take: &str| {
        format!(
            "class Pile:\n    def __init__(self): self.all = []\n    def put(self, item): self.all.append(item)\n    \
             def take(self): {take}\n"
        )
    };
    dir.file("brute.py", pile("return self.all.pop()")).file("a.py", pile("self.all.sort(); return self.all.pop()"));
    let (args, assumes) = found(&dir);
    assert_eq!(args, [json!(["Pile", "put", "put", "take"]), json!([[], [2], [1], []])]);
    assert!(assumes.to_string().contains("a pile with items"), "{assumes}");
}

#[test]
fn a_slow_search_goes_to_the_bounds_of_the_statement() {
    needs!("python3");
    let constraints = ["The number of nodes in the list is in the range [1, 2 * 10^4].", "0 <= Node.val <= 9"];
    let dir = folder("Count the pairs of nodes in a linked list.", "Input: head = [3,1,2]\nOutput: 3", &constraints);
    let body = "pairs = 0\nwhile head:\n    head = other = head.next\n    while other: pairs, other = pairs + 1, other.next\nreturn pairs";
    dir.file("a.py", method("head", body));
    let run = dir.json("stress a.py --slow --seed 1 --runs 2 --time-limit 500ms").exits(1);
    assert_eq!((&run.json["size"], &run.json["failure"]["verdict"]), (&json!(20_000), &json!("TLE")));
}
