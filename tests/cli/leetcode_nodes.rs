//! LeetCode's `Node` in each language: n-ary trees, graphs, and random and next pointers.

use crate::leetcode::readme;
use crate::rig::Dir;

const NARY: [&str; 3] =
    ["Given an n-ary tree, count the children of its last child.", "root = [1,null,2,3,null,4,null,5,6]", "2"];
const GRAPH: [&str; 3] = [
    "Return a deep copy of the graph. A node has a list of its neighbors, and a test gives an adjacency list.",
    "adjList = [[2],[1]]",
    "[[2],[1]]",
];
const RANDOM: [&str; 3] = [
    "Each node of a linked list has a random pointer. Make a deep copy.",
    "head = [[5,1],[6,null]]",
    "[[5,1],[6,null]]",
];
const NEXT: [&str; 3] = ["Set each next pointer to point to its next right node.", "root = [1,2,3]", "[1,#,2,3,#]"];

/// The sources are for the four problems above, in that order.
fn judged(verdict: &str, extension: &str, sources: &[String]) {
    let dir = Dir::new();
    for (at, ([task, input, output], source)) in [NARY, GRAPH, RANDOM, NEXT].into_iter().zip(sources).enumerate() {
        dir.file(&format!("{at}/README.md"), readme(task, &[(input, output)]))
            .file(&format!("{at}/{verdict}.{extension}"), source);
    }
    dir.json("judge .").judged_as_named(sources.len());
}

fn in_python(bodies: [&str; 4]) -> [String; 4] {
    bodies.map(|body| format!("class Solution:\n    def f(self, n: 'Node'):\n        {body}"))
}

#[test]
fn python() {
    needs!("python3");
    let right = [
        "return len(n.children[-1].children)",
        "a = Node(n.val); a.neighbors.append(Node(n.neighbors[0].val, [a])); return a",
        "b = Node(n.random.val); return Node(n.val, b, b)",
        "n.left.next = n.right; return n",
    ];
    judged("ac", "py", &in_python(right));
}

#[test]
fn giving_back_the_input_or_a_part_of_it_is_wrong() {
    needs!("python3");
    judged("wa", "py", &in_python(["return 1", "return n", "return n", "return n"]));
    let shallow = [
        "return len(n.children[0].children)",
        "a = Node(1, n.neighbors); n.neighbors[0].neighbors = [a]; return a",
        "return Node(n.val, n.next, n.random)",
        "n.right.next = n.left; return n",
    ];
    judged("wa", "py", &in_python(shallow));
}

#[test]
fn javascript() {
    needs!("node");
    let bodies = [
        "return n.children[1].children.length;",
        "const a = new _Node(n.val); a.neighbors.push(new _Node(2, [a])); return a;",
        "const b = new _Node(n.random.val); return new _Node(n.val, b, b);",
        "n.left.next = n.right; return n;",
    ];
    judged("ac", "js", &bodies.map(|body| format!("var f = function(n) {{ {body} }};")));
}

#[test]
fn java() {
    needs!("javac");
    let methods = [
        "int f(Node n) { return n.children.get(1).children.size(); }",
        "Node f(Node n) { Node a = new Node(n.val), b = new Node(2); a.neighbors.add(b); b.neighbors.add(a); return a; }",
        "Node f(Node n) { Node a = new Node(n.val); a.next = a.random = new Node(n.random.val); return a; }",
        "Node f(Node n) { n.left.next = n.right; return n; }",
    ];
    judged("ac", "java", &methods.map(|method| format!("class Solution {{ public {method} }}")));
}

#[test]
fn csharp() {
    needs!("dotnet");
    let methods = [
        "int F(Node n) { return n.children[1].children.Count; }",
        "Node F(Node n) { Node a = new Node(n.val), b = new Node(2); a.neighbors.Add(b); b.neighbors.Add(a); return a; }",
    ];
    judged("ac", "cs", &methods.map(|method| format!("public class Solution {{ public {method} }}")));
}

#[test]
fn cpp() {
    needs!("c++");
    let methods = [
        "int f(Node* n) { return n->children[1]->children.size(); }",
        "Node* f(Node* n) { auto a = new Node(n->val); a->neighbors.push_back(new Node(2, {a})); return a; }",
        "Node* f(Node* n) { auto a = new Node(n->val); a->next = a->random = new Node(n->random->val); return a; }",
        "Node* f(Node* n) { n->left->next = n->right; return n; }",
    ];
    judged("ac", "cpp", &methods.map(|method| format!("class Solution {{ public: {method} }};")));
}

#[test]
fn go() {
    needs!("go");
    let functions = [
        "int { return len(n.Children[1].Children) }",
        "*Node { a := &Node{Val: n.Val}; a.Neighbors = []*Node{{2, []*Node{a}}}; return a }",
        "*Node { b := &Node{Val: n.Random.Val}; return &Node{n.Val, b, b} }",
        "*Node { n.Left.Next = n.Right; return n }",
    ];
    judged("ac", "go", &functions.map(|rest| format!("func f(n *Node) {rest}")));
}
