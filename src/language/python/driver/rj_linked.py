"""LeetCode's Node, with the members that the problem gives it. linked.rs describes the tables."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINKS = next(flag for flag in sys.argv if flag.startswith("--links=")).partition("=")[2].split(",")
HAS_LIST = len(LINKS) == 1


class Node:
    def __init__(self, val: Any = 0, *links: Any, **named: Any) -> None:
        self.val = named.get("x", val)
        named.update(zip(LINKS, links))  # noqa: B905
        for link in LINKS:
            setattr(self, link, [] if HAS_LIST and named.get(link) is None else named.get(link))


# Holding them keeps their addresses from being used again.
given: dict[int, Node] = {}


def built(table: list[list[Any]]) -> Node | None:
    nodes = [Node(row[0]) for row in table]
    given.update((id(node), node) for node in nodes)
    for at, row in enumerate(table):
        for column, link in enumerate(LINKS, 1):
            to = row[column]
            setattr(nodes[at], link, [nodes[place] for place in to] if HAS_LIST else nodes[to] if to >= 0 else None)
    return nodes[0] if nodes else None


def written(root: Any) -> Any:
    nodes, places = [root], {id(root): 0}

    def place(node: Any) -> int:
        if node is not None and id(node) not in places:
            places[id(node)] = len(nodes)
            nodes.append(node)
        return places.get(id(node), -1)

    table = []
    for node in nodes:
        links = [getattr(node, link) for link in LINKS]
        members = [[place(other) for other in link or ()] if HAS_LIST else place(link) for link in links]
        table.append([id(node) in given, node.val, *members])
    return {"rj table": table}
