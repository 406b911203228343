//! What LeetCode, and the tools that save its solutions, let a source leave out or add.

use crate::leetcode::readme;
use crate::rig::Dir;

/// The answer is the greatest number.
fn greatest() -> Dir {
    let dir = Dir::new();
    dir.file("README.md", readme("Find the greatest.", &[("nums = [3,9,4]", "9")]));
    dir
}

#[test]
fn go_gets_any_standard_package() {
    needs!("go");
    let body = "func f(nums []int) int { debug.SetGCPercent(-1); return slices.Max(nums) + rand.IntN(1) + utf8.RuneLen('a') - 1 }";
    let marked = "package main\nimport (\n\t\"slices\"\n\t. \"github.com/j178/leetgo/testutils/go\"\n)\n// @lc code=begin\n\
        func f(nums []int) int { return slices.Max(nums) }\n// @lc code=end\nfunc main() { Serialize(1) }";
    let one_line =
        "import (\"fmt\"; s \"slices\"; \"bytes\")\nfunc f(nums []int) int { fmt.Print(); return s.Max(nums) }";
    greatest()
        .file("ac.go", body)
        .file("ac-marked.go", marked)
        .file("ac-one-line.go", one_line)
        .json("judge")
        .judged_as_named(3);
}

#[test]
fn python_gets_its_imports_and_the_newer_heap_functions() {
    needs!("python3");
    let head = "class Solution:\n    def f(self, nums):\n        ";
    let marked = format!(
        "from heapq import (\n    nlargest as top,\n)\n# @leet start\n{head}return top(1, nums)[0]\n# @leet end\nexit(1)"
    );
    let heap = format!("{head}h = []\n        for n in nums: heappush_max(h, n)\n        return heappop_max(h)");
    greatest().file("ac-marked.py", marked).file("ac-heap.py", heap).json("judge").judged_as_named(2);
}

#[test]
fn a_python_result_is_written_as_the_type_that_it_declares() {
    needs!("python3");
    let head = "class Solution:\n    def f(self, n: int) -> List[int]:\n        return ";
    Dir::new()
        .file("README.md", readme("Return its digits.", &[("n = 12", "[1,2]"), ("n = 0", "[]")]))
        .file("ac.py", format!("{head}list(str(n)) if n else None"))
        .file("wa.py", format!("{head}['1', '3'] if n else []"))
        .file("wa-nothing.py", format!("{head}None"))
        .json("judge")
        .judged_as_named(3);
}

#[test]
fn both_versions_of_the_priority_queue_work() {
    needs!("node");
    let with = |options: &str, end: &str| {
        format!(
            "var f = function(nums) {{ const q = new MaxPriorityQueue({options}); nums.forEach(n => q.enqueue(n)); return q.dequeue(){end}; }};"
        )
    };
    greatest()
        .file("ac-5.js", with("{priority: n => n}", ".element"))
        .file("ac-5-plain.js", with("", ".element"))
        .file("ac-6.js", with("n => n", ""))
        .file("ac-6-plain.js", with("", ""))
        .file("wa.js", with("n => -n", ""))
        .json("judge")
        .judged_as_named(5);
}

#[test]
fn java_calls_the_overload_whose_types_fit() {
    needs!("javac");
    let source = "class Solution { public int f(String s) { return s.length(); }\n public int f(int[] nums) { return nums[f(\"a\")]; } }";
    greatest().file("ac.java", source).json("judge").judged_as_named(1);
}

#[test]
fn a_lambda_with_its_own_self_is_no_compile_error() {
    needs!("c++");
    let source = "class Solution { public: int f(vector<int>& nums) {\n\
        auto go = [&](this auto&& go, int at) -> int { return at < 0 ? 0 : max(nums[at], go(at - 1)); }; return go(2); } };";
    let run = greatest().file("a.cpp", source).json("judge");
    let verdict = &run.solver("a.cpp")["verdict"];
    assert!(verdict == "AC" || (verdict == "SKIP" && run.out.contains("GCC 14")), "{}", run.out);
}

#[test]
fn kotlin_has_its_own_deque_and_its_retired_functions() {
    needs!("kotlinc", "javac");
    let source = "class Solution { fun f(nums: IntArray): Int {\n val q = ArrayDeque<Int>(); q.addAll(nums.sorted())\n\
        return q.removeLastOrNull()!! + \"A\".toLowerCase().indexOf('a') } }";
    greatest().file("ac.kt", source).json("judge").judged_as_named(1);
}

#[test]
fn typescript_may_await_at_the_top() {
    needs!("node", "esbuild");
    let source = "const n: number = await Promise.resolve(4);\nconsole.log(n);\nexport {};";
    Dir::with_case("", "4").file("ac.ts", source).json("judge").judged_as_named(1);
}

#[test]
fn a_design_call_with_null_has_no_argument() {
    needs!("python3");
    Dir::new()
        .file("README.md", readme("", &[("\n[\"Box\",\"get\"]\n[[null],[null]]", "\n[null,1]")]))
        .file("ac.py", "class Box:\n    def __init__(self): pass\n    def get(self): return 1")
        .json("judge")
        .judged_as_named(1);
}

#[test]
fn only_a_statement_with_several_answers_spares_another_one() {
    needs!("python3");
    for (words, verdict) in [
        ("Return any of the peaks.", "skip"),
        ("You can return either 0 or 2.", "skip"),
        ("0 and 2 are both acceptable.", "skip"),
        ("One possible answer is 0.", "skip"),
        ("Sum the rows. Find any matrix that has those sums.", "skip"),
        ("The left child pointer is always null.", "wa"),
        ("You may pick any of the numbers. Return the least cost.", "wa"),
    ] {
        Dir::new()
            .file("README.md", readme(words, &[("nums = [1,0,1]", "0")]))
            .file(&format!("{verdict}.py"), "class Solution:\n    def f(self, nums): return 2")
            .json("judge")
            .judged_as_named(1);
    }
}

#[test]
fn half_of_a_codec_does_not_pass_by_doing_nothing() {
    needs!("python3");
    Dir::new()
        .file("README.md", readme("Encode and decode a word.", &[("s = \"a\"", "\"a\"")]))
        .file("skip.py", "class Solution:\n    def encode(self, s): return s")
        .json("judge")
        .judged_as_named(1);
}

#[test]
fn a_header_is_read_below_its_test_case_and_with_its_hidden_characters() {
    needs!("python3");
    let header = "@lc app=leetcode id=1\nTestcase Example:  '2'\n\nReturn all the subsets in any order.\n\nExample 1:\n\n\
        Input:\nn = 2\nOutput:\n[\n\u{2060} [1,2],\n\u{2060} [3],\n]\n\nConstraints:\n\n1 <= n <= 9";
    let source = |result: &str| {
        format!("# {}\nclass Solution:\n    def f(self, n): return {result}", header.replace('\n', "\n# "))
    };
    Dir::new()
        .file("ac.py", source("[[3], [2, 1]]"))
        .file("wa.py", source("[[1, 2]]"))
        .json("judge")
        .judged_as_named(2);
}

#[test]
fn flat_folders_have_a_problem_for_each_source() {
    needs!("python3");
    let source =
        |body: &str| format!("# @lc code=start\nclass Solution:\n    def f(self, n): return {body}\n# @lc code=end\n");
    let header = "#\n# @lc app=leetcode id=1 lang=python3\n#\n# [1] Twice\n#\n# Example 1:\n#\n#\n# Input: n = 2\n# Output: 4\n#\n#\n";
    let dir = Dir::new();
    dir.file("ac.header.py", header.to_owned() + &source("2 * n"))
        .file("wa.header.py", header.to_owned() + &source("n"))
        .file("ac.paged.py", source("n + 1"))
        .file("ac.paged.md", readme("", &[("n = 2", "3")]))
        .file("cases-alone/ac.py", source("-n"))
        .file("cases-alone/testcases.txt", "input:\n2\noutput:\n-2\n\ninput:\n3\noutput:\nsee the text\n");
    dir.json("judge").judged_as_named(4).says("case 2 of testcases.txt");
}
