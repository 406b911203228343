//! LeetCode's folders and statements, and how a solution's function is found and judged.

use crate::rig::Dir;

/// A README as LeetHub saves it. Each example is its input and its output.
pub fn readme(task: &str, examples: &[(&str, &str)]) -> String {
    let example = |(input, output): &(&str, &str)| {
        let [input, output] = [input, output].map(|text| text.replace('"', "&quot;"));
        format!(
            "<p><strong class=\"example\">Example 1:</strong></p>\n<pre><strong>Input:</strong> {input}\n<strong>Output:</strong> {output}\n<strong>Explanation:</strong> So it is.\n</pre>\n"
        )
    };
    format!(
        "<h2><a href=\"https://leetcode.com/problems/x\">1. X</a></h2><h3>Easy</h3><hr><p>{task}</p>\n{}",
        examples.iter().map(example).collect::<String>()
    )
}

fn problem(task: &str, examples: &[(&str, &str)]) -> Dir {
    let dir = Dir::new();
    dir.file("README.md", readme(task, examples));
    dir
}

fn method(signature: &str, body: &str) -> String {
    format!("class Solution:\n    def {signature}:\n        {body}\n")
}

#[test]
fn each_tools_folders_are_judged_as_they_lie() {
    needs!("python3");
    let (page, source) =
        (readme("Add them.", &[("a = 1,\u{a0}b = 2\u{200b}", "3")]), method("add(self, a, b)", "return a + b"));
    let newer = "<p>Add them.</p><p><strong class=\"example\">Example 1:</strong></p><div class=\"example-block\">\n<p><strong>Input:</strong> <span class=\"example-io\">a = 1, b = 2</span></p>\n<p><strong>Output:</strong> <span class=\"example-io\">3</span></p></div>";
    let dir = Dir::new();
    dir.file("README.md", "# Mine\nFrom leetcode.com.\nInput: x = 1\nOutput: 2\n");
    dir.file("0001-sum-checker/README.md", &page).file("0001-sum-checker/0001-sum-checker.py", &source);
    dir.file("Python/Easy/1-sum/README.md", newer).file("Python/Easy/1-sum/sum.py", &source);
    dir.file("0001.Sum/README_EN.md", format!("{page}\n## Solutions\nInput: a = 1, b = 1\nOutput: 7"))
        .file("0001.Sum/README.md", "译文");
    dir.file("0001.Sum/Solution.py", &source);
    dir.file(
        "0001.sum/question.md",
        "# [1. Sum](https://leetcode.com/problems/sum)\n**Example 1:**\n\n```\nInput: a = 1, b = 2\nOutput: 3\n```\n",
    );
    dir.file(
        "0001.sum/testcases.txt",
        "input:\n1\n2\noutput:\n3\n\ninput:\n5\n6\noutput:\n11\n\ninput:\n0\n0\noutput:\n\n",
    );
    dir.file(
        "0001.sum/solution.py",
        format!("from leetgo_py import *\n# @lc code=begin\n{source}# @lc code=end\nprint(read_line())\n"),
    );
    dir.file("0002-rows/README.md", readme("A table.", &[("\n+------+", "+------+")]))
        .file("0002-rows/rows.sql", "select 1");
    let run = dir.json("judge --strict .").exits(0);
    assert_eq!(run.solvers().map(|solver| solver["cases"].as_array().unwrap().len()).collect::<Vec<_>>(), [1, 1, 2, 1]);
    assert_eq!(run.json["passed_over"].as_array().unwrap().len(), 1, "{}", run.out);
}

#[test]
fn the_function_is_chosen_among_its_helpers() {
    needs!("python3", "node");
    let dir = problem("Count.", &[("nums = [1,2], k = 2", "4")]);
    dir.file("ac-first.py", "class Solution:\n    def twice(self, x, y): return x * y\n    def count(self, a, b): return self.twice(len(a), b)")
        .file("ac-unused.py", "class Solution:\n    def count(self, nums, k): return 4\n    def countSlowly(self, nums, k): return 5")
        .file("ac-default.js", "var count = function(nums, k, seen = 0) { return size(nums) * k; };\nconst size = a => a.length;\nconsole.log(count([], 1));")
        .file("wa.py", method("count(self, nums, k)", "return 3"))
        .file("skip-tie.py", "class Solution:\n    def one(self, nums, k): return 4\n    def two(self, nums, k): return 5")
        .file("skip-api.py", "class Solution:\n    def count(self, nums): return self.ask(nums, 0)\n    def ask(self, a, b): return 1")
        .file("skip-none.js", "Array.prototype.last = function() { return 1; };");
    dir.json("judge")
        .judged_as_named(7)
        .says("`one` fits too")
        .says("the examples give nums, k, and `count` takes nums");
    dir.file("judge.toml", "function.name = 'one'").rj("judge skip-tie.py").exits(0);
}

#[test]
fn python_gets_the_sites_imports_and_its_python_2() {
    needs!("python3");
    let dir = problem("Halve.", &[("n = 7", "[3]")]);
    dir.file("ac.py", method("f(self, n: int) -> List[int]", "return deque([pow(n // 2, 1, 5) + floor(heapq.nsmallest(1, [0, inf])[0])])"))
        .file("ac-2.py", "class Solution(object):\n    def f(self, n):\n        n /= 1\n        return {n / 2: 0}.keys()[:1] + map(int, xrange(0))")
        .file("wa-3.py", method("f(self, n)", "return [n / 2]"))
        .file("skip-print.py", "class Solution(object):\n    def f(self, n):\n        print n\n")
        .file("re-package.py", format!("import no_such_package\n{}", method("f(self, n)", "pass")));
    dir.json("judge").judged_as_named(5).says("pip install no_such_package");
}

#[test]
fn pythons_digits_count_as_the_integer_that_they_spell() {
    needs!("python3");
    for (returns, output, right, wrong) in
        [("int", "12", "'12'", "'012'"), ("Optional[ListNode]", "[7]", "ListNode('7')", "ListNode('8')")]
    {
        let signature = format!("f(self, n: int) -> {returns}");
        let dir = problem("Return it.", &[("n = 1", output)]);
        dir.file("ac.py", method(&signature, &format!("return {right}")))
            .file("wa.py", method(&signature, &format!("return {wrong}")));
        dir.json("judge").judged_as_named(2);
    }
}

#[test]
fn javascript_gets_the_sites_conversions_and_is_told_of_its_packages() {
    needs!("node");
    let dir = problem("Count.", &[("n = 2", "2")]).env("NODE_PATH", "");
    dir.file("ac-text.js", "var f = n => `${n}`;")
        .file("ac-array.js", "var f = n => [n];")
        .file("wa.js", "var f = n => [n, n];");
    dir.file("skip.js", "var f = n => _.sum([n]);");
    dir.file("skip-later.js", "var f = async n => n;").file("skip-closure.js", "var f = n => () => n;");
    dir.json("judge").judged_as_named(6).says("npm install -g lodash");
}

#[test]
fn a_compiler_quotes_the_users_own_line() {
    needs!("cc");
    let dir = problem("Count.", &[("n = 2", "2")]);
    dir.file("a.c", "int f(int n) {\n    return mine;\n}").rj("judge").exits(1).says("a.c:2:").says("return mine;");
}

#[test]
fn a_tree_is_known_by_the_solvers_name_for_it_where_the_examples_have_none() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("question.md", "# Top").file("testcases.txt", "input:\n[2,1,3]\noutput:\n2\n");
    dir.file("a.py", method("top(self, root)", "return root.val")).rj("judge --strict").exits(0);
}

#[test]
fn the_statement_says_how_answers_are_compared() {
    needs!("python3");
    for (task, output, right, wrong) in [
        ("Return the mean.", "2.33333", "7 / 3", "2.334"),
        ("You may return the answer in any order.", "[1,2]", "[2, 1]", "[1, 1]"),
        ("Return the two numbers (in any order).", "[1,2]", "[2, 1]", "[1, 1]"),
        ("The deck is [2,3] (this order does not matter). Return it sorted.", "[1,2]", "[1, 2]", "[2, 1]"),
        ("Return the result of the operations done in any order, sorted.", "[1,2]", "[1, 2]", "[2, 1]"),
        ("Return all the subsets, in any order.", "[[1,2],[3]]", "[[3], [2, 1]]", "[[3], [2]]"),
        ("Return all the permutations, in any order.", "[[1,2],[2,1]]", "[[2, 1], [1, 2]]", "[[1, 2]]"),
        ("Return nums after applying all the updates.", "[1,2]", "[1, 2]", "[2, 1]"),
        ("Return all the paths, in any order.", "[[1,2]]", "[[1, 2]]", "[[2, 1]]"),
        ("Return all of them, sorted.", "[1,2]", "[1, 2]", "[2, 1]"),
        ("Keep the odd ones in-place. Custom Judge:", "1, nums = [3,_]", "nums.reverse() or 1", "1"),
        ("Reverse it in-place.", "[3,2]", "nums.reverse()", "None"),
        ("Reverse it in-place.", "[3,2]", "nums.reverse() or [0]", "nums[::-1]"),
        ("The reversed array should not be returned by the function.", "[3,2]", "nums.reverse()", "nums[::-1]"),
        ("Return it reversed. Can you do it in-place?", "[3,2]", "nums[::-1]", "nums"),
        ("Return it reversed.", "[3,2]", "nums[::-1]", "nums.reverse()"),
    ] {
        let dir = problem(task, &[("nums = [2,3]", output)]);
        dir.file("ac.py", method("f(self, nums)", &format!("return {right}")))
            .file("wa.py", method("f(self, nums)", &format!("return {wrong}")));
        dir.json("judge").judged_as_named(2);
    }
}

#[test]
fn a_class_with_another_name_is_named() {
    needs!("python3");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"calls": ["Bag", "size"], "args": [[], []], "expected": [null, 0]}"#)
        .file("a.py", "class bag:\n    def size(self):\n        return 0\n");
    dir.rj("judge a.py").exits(1).says("the case calls the class Bag, and the source has no class of that name");
}

#[test]
fn a_verdict_that_may_be_false_is_withheld() {
    needs!("python3");
    for (task, other, says) in [
        ("If there are several, return any of them.", "[9]", "allows several answers"),
        ("Return the bridges in any order.", "[[2, 1]]", "may allow another order"),
        ("You are given an API.", "isBad(n)", "with code of its own"),
        ("You are given a count n and a helper function likes(a, b).", "likes(0, n)", "with code of its own"),
        ("You are given an object <code>n</code> of class <code>Dial</code>.", "n.turn()", "with code of its own"),
        ("You are given an instance of the class Dial.", "n.turn()", "with code of its own"),
    ] {
        let dir = problem(task, &[("n = 1", "[[1,2]]")]);
        dir.file("ac.py", method("f(self, n)", "return [[1, 2]]"))
            .file("skip.py", method("f(self, n)", &format!("return {other}")));
        dir.json("judge").exits(0).judged_as_named(2).says(says);
    }
    let dir = problem("Reverse the array.", &[("nums = [2,3]", "[3,2]")]);
    dir.file("ac.py", method("f(self, nums) -> None", "nums.reverse()"))
        .file("skip.py", method("f(self, nums)", "nums.reverse()"));
    dir.json("judge").exits(0).judged_as_named(2).says("declare that with `-> None`");
    let dir = problem("Return any of them.", &[("n = 1", "1"), ("n = 0", "1")]);
    dir.file("re.py", method("f(self, n)", "return 2 // n")).json("judge").exits(1).judged_as_named(1);
    problem("Where?", &[("n = 1", "at the tail")])
        .file("a.py", "")
        .rj("judge")
        .exits(2)
        .says("`at the tail` is not one value");
}

#[test]
fn a_failure_draws_its_trees_and_names_the_call() {
    needs!("python3");
    let dir = problem("Mirror the tree at root.", &[("root = [1,2,30,null,4]", "[1,30,2,null,null,4]")]);
    let drawn = "root:\n      ┌───1──┐\n      2─┐   30\n        4\n    \n    expected:\n       ┌─1───┐\n      30   ┌─2\n           4\n";
    dir.file("a.py", method("mirror(self, root)", "return root")).rj("judge").exits(1).says(drawn);
    let dir = problem("Design it.", &[("\n[\"Bag\",\"put\",\"size\"]\n[[],[5],[]]", "\n[null,null,1]")]);
    dir.file("a.py", "class Bag:\n    def put(self, x): return x\n    def size(self): return 0");
    dir.rj("judge").exits(1).says("call 3, size(): expected 1, got 0");
}

#[test]
fn a_lone_file_takes_examples_as_they_are_pasted() {
    needs!("python3");
    let dir = Dir::new();
    dir.file(
        "a.py",
        method("mean(self, head: Optional[ListNode], k: int) -> float", "return (head.val + head.next.val) / k"),
    );
    dir.file("bare", "k = 2, head = [3,5]").rj("run a.py --input bare").exits(0).says("4.0");
    dir.file("whole", "Input: head = [3,4], k = 3\nOutput: 2.33333\nExplanation: 7 / 3")
        .rj("add 1 --input whole")
        .exits(0);
    dir.rj("add 2 --input bare").exits(0).says("with the answer 4.0");
    assert_eq!(dir.json("judge").exits(0).cases("verdict"), "AC AC");
    dir.file("short", "k = 2").rj("add 3 --input short").exits(2).says("the function takes head, k");

    let dir = Dir::new();
    dir.file("a.py", "class Bag:\n    n = 0\n    def put(self, x): self.n += x\n    def size(self): return self.n");
    dir.file("calls", "[\"Bag\",\"put\",\"size\"]\n[[],[5],[]]")
        .rj("run a.py --input calls")
        .exits(0)
        .says("[null,null,5]");
    dir.rj("add 1 --input calls --expected [null,null,6]").exits(0);
    assert!(dir.read("cases/1.json").starts_with(r#"{"calls": ["Bag""#));
    dir.rj("judge").exits(1).says("call 3");
}

#[test]
fn names_comments_and_patterns_do_not_change_how_a_source_is_called() {
    needs!("python3", "node");
    let dir = problem("Halve it.", &[("n = 7", "3")]);
    dir.file("ac-comment.py", "class Solution(object):\n    def half(self, n):  # time: O(1)\n        return n / 2\n");
    let half = "var half = function(n) { return isOpen('(') ? n >> 1 : 0; };";
    dir.file("ac-return.js", format!("function isOpen(c) {{ return /[({{]/.test(c); }}\n{half}"));
    dir.file("ac-arrow.js", format!("const isOpen = c => /[({{]/.test(c);\n{half}"));
    dir.json("judge").judged_as_named(3);
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"n": 7, "expected": 3}"#);
    dir.file("ac.py", method("half(self, n)", "return self.open(n)\n    def open(self, n): return n // 2"));
    dir.json("judge ac.py").judged_as_named(1);
}

#[test]
fn a_go_source_may_alias_a_package_or_take_its_name() {
    needs!("go");
    let dir = problem("The head of a linked list.", &[("head = [1,2]", "2")]);
    dir.file(
        "ac-local.go",
        "func size(head *ListNode) (n int) {\nfor list := head; list != nil; list = list.Next { n++ }\nreturn\n}",
    );
    dir.file("ac-alias.go", "import (\n\"sort\"\nm \"math\"\n)\nfunc size(head *ListNode) int { return int(m.Abs(-2)) + sort.SearchInts(nil, 0) }");
    let all = "bufio bytes cmp heap list ring errors fmt suffixarray maps math big bits rand reflect regexp slices sort strconv strings time unicode";
    let locals: String = all.split(' ').map(|name| format!("{name} := head; head.Val += {name}.Val * 0\n")).collect();
    dir.file("ac-all.go", format!("func size(head *ListNode) int {{\n{locals}return 2\n}}"));
    dir.json("judge").judged_as_named(3);
}

#[test]
fn a_c_function_named_like_gos_constructor_is_no_fault_of_the_judge() {
    needs!("cc");
    let calls = ("\n[\"RandomizedCollection\",\"get\"]\n[[],[]]", "\n[null,1]");
    let dir = problem("A class.", &[calls]);
    dir.file("s.c", "int Constructor(void) { return 0; }").rj("judge").exits(2).says("SKIP");
}

#[test]
fn a_python_list_is_no_linked_list() {
    needs!("python3");
    let dir = problem("The head of a linked list.", &[("head = [1,2]", "[2]")]);
    let signature = "rest(self, head: Optional[ListNode]) -> Optional[ListNode]";
    dir.file("ac.py", method(signature, "return head.next")).file("re.py", method(signature, "return [2]"));
    dir.json("judge").judged_as_named(2).says("a list, and not a node");
}

#[test]
fn another_order_is_never_accepted_unless_the_statement_frees_it() {
    needs!("python3");
    let dir = problem("Return all of its prefix sums.", &[("nums = [2,3]", "[2,5]")]);
    dir.file("ac.py", method("f(self, nums)", "return [2, 5]"))
        .file("skip.py", method("f(self, nums)", "return [5, 2]"));
    dir.json("judge").judged_as_named(2).says("may allow another order");
}

#[test]
fn no_array_passes_for_a_node_in_any_script() {
    needs!("python3", "node");
    let documented = |body: &str| {
        format!(
            "/**\n * @param {{ListNode}} head\n * @return {{ListNode}}\n */\nvar rest = function(head) {{ {body} }};"
        )
    };
    for (input, output) in [("head = [1,2]", "[2]"), ("head = [1]", "[]")] {
        let dir = problem("Drop the first node of a linked list, and return the new head.", &[(input, output)]);
        dir.file("ac.js", documented("return head.next;"))
            .file("re.js", documented(&format!("return {output};")))
            .file("re-bare.js", format!("var rest = function(head) {{ return {output}; }};"))
            .file("ac.py", method("rest(self, head)", "return head.next"))
            .file("re-bare.py", method("rest(self, head)", &format!("return {output}")))
            .file("re.py", method("rest(self, head: ListNode) -> Optional[TreeNode]", &format!("return {output}")));
        dir.json("judge").judged_as_named(6);
    }
}

#[test]
fn one_unreadable_example_leaves_the_others_beside_leetgos_file() {
    needs!("python3");
    let example = |input: &str, output: &str| {
        format!("<pre><strong>Input:</strong> n = {input}\n<strong>Output:</strong> {output}\n</pre>")
    };
    let dir = Dir::new();
    dir.file("README.md", [example("1", "1"), example("2", "2"), example("[1,2", "2")].concat())
        .file("testcases.txt", "input:\n1\noutput:\n1\n")
        .file("solution.py", "class Solution:\n    def f(self, n):\n        return 1\n");
    dir.rj("judge").exits(1).says("WA solution.py on example/2").says("not judged: example 3 of the statement");
}
