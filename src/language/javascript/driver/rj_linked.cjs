// LeetCode's Node, with the members that the problem gives it. linked.rs describes the tables.
"use strict";

module.exports = (links) => {
  const hasList = links.length === 1;
  const given = new WeakSet();

  function Node(val = 0, ...members) {
    this.val = val;
    links.forEach((link, at) => (this[link] = members[at] ?? (hasList ? [] : null)));
  }
  Object.assign(globalThis, { Node, _Node: Node });

  function built(table) {
    const nodes = table.map(([val]) => new Node(val));
    table.forEach(([, ...members], at) => {
      given.add(nodes[at]);
      members.forEach((to, column) => (nodes[at][links[column]] = hasList ? to.map((place) => nodes[place]) : (nodes[to] ?? null)));
    });
    return nodes[0] ?? null;
  }

  function written(root) {
    const places = new Map([[root, 0]]);
    const place = (node) => (node ? (places.get(node) ?? places.set(node, places.size).get(node)) : -1);
    const table = [];
    for (const node of places.keys()) {
      table.push([given.has(node), node.val, ...links.map((link) => (hasList ? (node[link] ?? []).map(place) : place(node[link])))]);
    }
    return { "rj table": table };
  }

  return { built, written, isNode: (value) => typeof value === "object" && value !== null && "val" in value };
};
