//! The same problems in each language, written as they would be on LeetCode.

use crate::leetcode::readme;
use crate::rig::Dir;

/// A list that is returned, or made into a cycle; a tree that is changed in place; a class; and a node given by value.
fn passes(extension: &str, sources: &[&str]) {
    let examples: [&[(&str, &str)]; 4] = [
        &[("head = [1,2,3], k = 0", "[2,3]"), ("head = [1], k = 0", "[]"), ("head = [1,2], k = 1", "[2]")],
        &[("root = [1,2,3,null,4]", "[1,3,2,null,null,null,4]")],
        &[(
            "\n[\"Box\",\"put\",\"getAll\",\"put\",\"getAll\"]\n[[[5,6]],[\"a\"],[],[\"b\"],[]]",
            "\n[null,null,[5,97],null,[5,98]]",
        )],
        &[("root = [1,2,3,4], p = 2", "4")],
    ];
    let dir = Dir::new();
    for (at, source) in sources.iter().enumerate() {
        dir.file(&format!("{at}/README.md"), readme("The root of a tree, in-place.", examples[at]))
            .file(&format!("{at}/s.{extension}"), source);
    }
    let run = dir.json("judge .");
    let verdicts = |solver: &serde_json::Value| {
        solver["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["verdict"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        run.solvers().map(verdicts).collect::<Vec<_>>(),
        ["AC AC WA", "AC", "AC", "AC"][..sources.len()],
        "{}",
        run.out
    );
    // A Rust list cannot have one.
    run.says(if extension == "rs" { "expected 2, got 1" } else { "has a cycle" });
}

#[test]
fn python() {
    needs!("python3");
    passes(
        "py",
        &[
            "class Solution:\n    def rest(self, head, k):\n        if k: head.next.next = head\n        return head.next",
            "class Solution:\n    def swap(self, root: Optional[TreeNode]) -> None:\n        root.left, root.right = root.right, root.left",
            "class Box:\n    def __init__(self, root): self.all = [root.val, 0]\n    def put(self, c): self.all[1] = ord(c)\n    def getAll(self): return self.all",
            "class Solution:\n    def below(self, root: 'TreeNode', p: 'TreeNode') -> 'TreeNode':\n        return p.left",
        ],
    );
}

#[test]
fn javascript() {
    needs!("node");
    passes(
        "js",
        &[
            "class ListNode { constructor(val) { this.val = val; this.next = null; } }\nvar rest = function(head, k) { if (k) head.next.next = head; return head instanceof ListNode && head.next; };",
            "/**\n * @param {TreeNode} top\n * @return {void} Do not return anything\n */\nvar swap = function(top) { [top.left, top.right] = [top.right, top.left]; return 1; };",
            "var Box = function(root) { this.all = [root.val]; };\nBox.prototype.put = function(c) { return this.all[1] = c.charCodeAt(0); };\nBox.prototype.getAll = function() { return this.all; };",
            "const below = (root, p) => p.left",
        ],
    );
}

#[test]
fn typescript() {
    needs!("node", "esbuild");
    passes(
        "ts",
        &[
            "function rest(head: ListNode | null, k: number): ListNode | null { if (k) head.next.next = head; return head.next; }",
            "function swap(root: TreeNode | null): void { [root.left, root.right] = [root.right, root.left]; }",
            "class Box {\n  private all: number[];\n  constructor(top: TreeNode | null) { this.all = [top.val]; }\n  put(c: string): void { this.all[1] = c.charCodeAt(0); }\n  getAll(): number[] { return this.all; }\n}",
        ],
    );
    let dir = Dir::new();
    dir.file("README.md", readme("", &[("n = 1", "1")]))
        .file("re.ts", "type A = {\n  b: number;\n};\n\nfunction f(n: number): number {\n  return (null as A).b;\n}");
    dir.rj("judge").exits(1).says("re.ts:6");
}

#[test]
fn java() {
    needs!("javac");
    passes(
        "java",
        &[
            "class Solution { public ListNode rest(ListNode head, int k) { if (k > 0) head.next.next = head; return new Pair<>(head.next, new ArrayList<>()).getKey(); } }",
            "package mine;\npublic class Solution { void go(TreeNode t) { TreeNode l = t.left; t.left = t.right; t.right = l; }\n public void swap(TreeNode root) { go(root); } }",
            "class Box { int[] all = {0, 0}; public Box(TreeNode root) { all[0] = root.val; }\n public void put(char c) { put(c, 1); } void put(char c, int at) { all[at] = c; }\n public int[] getAll() { return all; } }",
            "class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }\nclass Solution { public TreeNode below(TreeNode root, TreeNode p) { return p.left; } }",
        ],
    );
}

#[test]
fn kotlin() {
    needs!("kotlinc", "javac");
    passes(
        "kt",
        &[
            "package mine\n\nclass Solution {\n    fun rest(head: ListNode?, k: Int): ListNode? {\n        if (k > 0) head!!.next!!.next = head\n        return LinkedList(listOf(head?.next)).peek()\n    }\n}",
        ],
    );
}

#[test]
fn csharp() {
    needs!("dotnet");
    passes(
        "cs",
        &[
            "public class Solution { public ListNode Rest(ListNode head, int k) { if (k > 0) head.next.next = head; return new List<ListNode> { head.next }.First(); } }",
            "public class Solution { void Go(TreeNode t) => (t.left, t.right) = (t.right, t.left);\n public void Swap(TreeNode root) { Go(root); } }",
            "public class Box { int[] all = {0, 0}; public Box(TreeNode root) { all[0] = root.val; }\n public void Put(char c) { all[1] = c; }\n public IList<int> GetAll() { return all; } }",
            "public class Solution { public TreeNode Below(TreeNode root, TreeNode p) { return p.left; } }",
        ],
    );
}

#[test]
fn cpp() {
    needs!("c++");
    passes(
        "cpp",
        &[
            "class Solution { public: ListNode* rest(ListNode* head, int k, int more = 0) { if (k) return head->next->next = head; auto next = head->next; delete head; return next; } };",
            "#define int long long\nclass Solution { int big[9000000]; void flip(TreeNode* t) { swap(t->left, t->right); }\npublic:\n void mirror(auto root) { flip(root); } };",
            "class Box { vector<int> all; public: Box(TreeNode* root) : all{root->val, 0} {}\n void put(char c) { all[1] = c; }\n const vector<int>& getAll() const { return all; } };",
            "struct TreeNode { int val; TreeNode *left, *right; TreeNode(int x) : val(x) {} };\nstruct Solution { TreeNode* below(TreeNode* root, TreeNode* p) { return p->left; } };\nint main() {}",
        ],
    );
}

#[test]
fn c() {
    needs!("cc");
    passes(
        "c",
        &[
            "struct ListNode* rest(struct ListNode* head, int k) { if (k) head->next->next = head; return head->next; }",
            "void swap(struct TreeNode* root) { struct TreeNode* left = root->left; root->left = root->right; root->right = left; }",
            "typedef struct { int all[2]; } Box;\nBox* boxCreate(struct TreeNode* root) { Box* own = malloc(sizeof *own); own->all[0] = root->val; return own; }\nvoid boxPut(Box* obj, char c) { obj->all[1] = c; }\nint* boxGetAll(Box* obj, int* retSize) { *retSize = 2; return obj->all; }\nvoid boxFree(Box* obj) { free(obj); }",
            "struct TreeNode* below(struct TreeNode* root, struct TreeNode* p) { return p->left; }",
        ],
    );
}

#[test]
fn go() {
    needs!("go");
    passes(
        "go",
        &[
            "func rest(head *ListNode, k int) *ListNode {\n\tif strconv.Itoa(k) != \"0\" { head.Next.Next = head }\n\treturn head.Next\n}",
            "package mine\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nfunc swap(root *TreeNode) { root.Left, root.Right = root.Right, root.Left }\nfunc main() { fmt.Println(os.Args) }",
            "type Box struct { all []int }\nfunc Constructor(root *TreeNode) Box { return Box{[]int{root.Val, 0}} }\nfunc (this *Box) Put(c byte) { this.all[1] = int(c) }\nfunc (this *Box) GetAll() []int { return this.all }",
            "func below(root, p *TreeNode) *TreeNode { return p.Left }",
        ],
    );
}

#[test]
fn rust() {
    needs!("rustc");
    let uses = "use std::cell::RefCell;\nuse std::rc::Rc;\n";
    passes(
        "rs",
        &[
            "impl Solution { pub fn the_rest(head: Option<Box<ListNode>>, k: i32) -> Option<Box<ListNode>> { if k > 0 { head } else { head?.next } } }",
            &format!(
                "{uses}impl Solution {{ pub fn swap(root: &mut Option<Rc<RefCell<TreeNode>>>) {{ let top = &mut *root.as_ref().unwrap().borrow_mut(); std::mem::swap(&mut top.left, &mut top.right); }} }}"
            ),
            &format!(
                "{uses}struct Box(Vec<i32>);\nimpl Box {{ fn new(root: Option<Rc<RefCell<TreeNode>>>) -> Self {{ Self(vec![root.unwrap().borrow().val, 0]) }}\n fn put(&mut self, c: char) {{ self.0[1] = c as i32; }}\n fn get_all(&self) -> Vec<i32> {{ self.0.clone() }} }}"
            ),
            &format!(
                "{uses}impl Solution {{ pub fn below(root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {{ p?.borrow().left.clone() }} }}"
            ),
        ],
    );
}

#[test]
fn programmers_solution_is_called_in_c_and_go() {
    needs!("cc", "go");
    let dir = Dir::new();
    dir.file("cases/1.json", r#"{"grid": [[1, 2], [3, 4]], "words": ["ab"], "s": "xyz", "expected": [4, 2, 3]}"#);
    let c = "#include <stdlib.h>\nint* solution(int** grid, size_t grid_rows, size_t grid_cols, const char* words[], size_t words_len, const char* s) {\n\
        static int all[3]; all[0] = grid[grid_rows - 1][grid_cols - 1]; all[1] = strlen(words[words_len - 1]); all[2] = strlen(s); return all; }";
    let go = "func solution(grid [][]int, words []string, s string) []int { return []int{grid[1][1], len(words[0]), len(s)} }";
    dir.file("ac.c", c).file("wa.c", c.replace("strlen(s)", "0")).file("ac.go", go);
    dir.file("ac-own.go", format!("package main\n{}\nfunc main() {{}}", go.replace("solution", "Solution")));
    dir.file(
        "ac-program.c",
        "#include <stdio.h>\nvoid solution() { puts(\"[4,2,3]\"); }\nint main() { getchar(); solution(); }",
    );
    dir.json("judge").judged_as_named(5).says("only as many items as expected were read");
}
