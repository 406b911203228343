"""What LeetCode gives a Python solution: its imports, its nodes, and the ways of its Python 2."""

from __future__ import annotations

import sys
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Builtins come late, so that `pow` keeps its modulus.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json"
    " builtins"
).split()
LINKS = {"rj ListNode": ("next",), "rj TreeNode": ("left", "right")}


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val, self.left, self.right = val, left, right


def names(is_site: bool, is_python2: bool) -> dict[str, Any]:
    """The globals that a solution starts with."""
    given: dict[str, Any] = {}
    if is_site:
        add_max_heaps()
        lines = [f"from {module} import *" for module in MODULES] + [f"import {', '.join(MODULES)}"]
        exec("\n".join(lines + ["from typing import *", "from collections import Counter, OrderedDict"]), given)
        sys.setrecursionlimit(550_000)
    if is_python2:
        given.update(python2_names())
    given.update(ListNode=ListNode, TreeNode=TreeNode)
    return given


def add_max_heaps() -> None:
    """The site has these from Python 3.14. Earlier versions have their parts under private names."""
    heapq: Any = __import__("heapq")
    if hasattr(heapq, "heappush_max"):
        return

    def push(heap: list[Any], item: Any) -> None:
        heap.append(item)
        heapq._siftdown_max(heap, 0, len(heap) - 1)

    def push_and_pop(heap: list[Any], item: Any) -> Any:
        return heapq._heapreplace_max(heap, item) if heap and item < heap[0] else item

    added = {f"{name}_max": getattr(heapq, f"_{name}_max") for name in ("heapify", "heappop", "heapreplace")}
    added.update(heappush_max=push, heappushpop_max=push_and_pop)
    vars(heapq).update(added)
    heapq.__all__ += list(added)


def add_third_party(given: dict[str, Any], source: bytes) -> None:
    names = ("SortedList", "SortedDict", "SortedSet")
    used = [name for name in names if f"{name}(".encode() in source or f"({name})".encode() in source]
    if any(f"class {name}".encode() not in source for name in used):
        exec("from sortedcontainers import *", given)


def python2_names() -> dict[str, Any]:
    def listing(function: Any) -> Any:
        return lambda *arguments: list(function(*arguments))

    def divide(left: Any, right: Any) -> Any:
        return left // right if isinstance(left, int) and isinstance(right, int) else left / right

    lists = {function.__name__: listing(function) for function in (range, map, filter, zip)}
    renamed = {"xrange": range, "long": int, "unicode": str, "unichr": chr, "izip": zip}
    return {**lists, **renamed, "cmp": lambda left, right: (left > right) - (left < right), "rj_divide": divide}


def as_python2(source: bytes) -> Any:
    """The syntax tree, with division that rounds down and with dictionaries that give lists."""
    import ast

    def call(name: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])

    class Rewriter(ast.NodeTransformer):
        def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
            self.generic_visit(node)
            return call("rj_divide", node.left, node.right) if isinstance(node.op, ast.Div) else node

        def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
            self.generic_visit(node)
            if not isinstance(node.op, ast.Div):
                return node
            old = type(node.target)(**{**dict(ast.iter_fields(node.target)), "ctx": ast.Load()})
            return ast.copy_location(ast.Assign([node.target], call("rj_divide", old, node.value)), node)

        def visit_Call(self, node: ast.Call) -> ast.AST:
            self.generic_visit(node)
            views = ("keys", "values", "items", "iterkeys", "itervalues", "iteritems")
            if not isinstance(node.func, ast.Attribute) or node.func.attr not in views:
                return node
            node.func.attr = node.func.attr.replace("iter", "")
            return call("list", node)

    tree = ast.parse(source)
    return tree if b"import division" in source else ast.fix_missing_locations(Rewriter().visit(tree))


def with_nodes(arguments: list[Any], scope: dict[str, Any]) -> list[Any]:
    """Builds each list or tree that is marked as one. A lone value is that node of the one before."""
    last: list[Any] = []

    def built(value: Any) -> Any:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [built(item) for item in value]
        if not isinstance(value, dict) or next(iter(value), None) not in LINKS:
            return value
        [(mark, values)] = value.items()
        if not isinstance(values, list):
            return next((node for node in last if node.val == values), None)
        last.clear()
        slots: deque[tuple[Any, str]] = deque([(None, "")])
        for item in values:
            parent, link = slots.popleft()
            if item is not None:
                last.append(scope[mark[3:]](item))
                if parent is not None:
                    setattr(parent, link, last[-1])
                slots.extend((last[-1], link) for link in LINKS[mark])
        return last[0] if last else None

    return [built(argument) for argument in arguments]


def written(root: Any) -> Any:
    """A list's or a tree's values, level by level."""
    links = LINKS["rj TreeNode" if hasattr(root, "left") else "rj ListNode"]
    values: list[Any] = []
    seen: set[int] = set()
    level, depth = [root], 0
    while level:
        # Trees may share their branches, but no path is longer than the count of nodes.
        if depth > len(seen):
            return "rj cycle"
        values += [None if node is None else node.val for node in level]
        nodes = [node for node in level if node is not None]
        seen.update(map(id, nodes))
        level, depth = [getattr(node, link) for node in nodes for link in links], depth + 1
    while values and values[-1] is None:
        values.pop()
    return values
