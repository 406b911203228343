// What LeetCode gives a JavaScript solution: its nodes and its packages.
"use strict";

const LINKS = { "rj ListNode": ["next"], "rj TreeNode": ["left", "right"] };
const PACKAGES = {
  _: "lodash",
  Queue: "@datastructures-js/queue",
  Deque: "@datastructures-js/deque",
};

function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

// A package is loaded on first use, so that only a solution that needs it misses it.
function supply(isSite, source) {
  Object.assign(globalThis, { ListNode, TreeNode });
  const queues = isSite && source.includes("PriorityQueue") ? require("./rj_queues.cjs")(source) : null;
  Object.assign(globalThis, queues);
  for (const [name, from] of isSite ? Object.entries(PACKAGES) : []) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    const get = () => set(name === "_" ? require(from) : require(from)[name])[name];
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
  // This stands in for `require`.
  return (name) => (name === "@datastructures-js/priority-queue" && queues) || require(name);
}

// Builds each list or tree that is marked as one. A lone value is that node of the one before.
function withNodes(values, classes) {
  let last = [];
  const built = (value) => {
    if (Array.isArray(value)) {
      return value[0]?.constructor === Object ? value.map(built) : value;
    }
    const mark = Object.keys(LINKS).find((name) => value?.[name] !== undefined);
    if (mark === undefined || !Array.isArray(value[mark])) {
      return mark === undefined ? value : (last.find((node) => node.val === value[mark]) ?? null);
    }
    const links = LINKS[mark];
    last = [];
    value[mark].forEach((item, slot) => {
      if (item !== null) {
        last.push(new classes[mark.slice(3)](item));
        if (slot > 0) {
          last[Math.floor((slot - 1) / links.length)][links[(slot - 1) % links.length]] = last.at(-1);
        }
      }
    });
    return last[0] ?? null;
  };
  return values.map(built);
}

const isNode = (value) => typeof value === "object" && value !== null && "val" in value && ("next" in value || "left" in value);

// A list's or a tree's values, level by level.
function written(root) {
  const links = LINKS["left" in root ? "rj TreeNode" : "rj ListNode"];
  const values = [];
  const seen = new Set();
  for (let level = [root], depth = 0; level.length > 0; depth++) {
    // Trees may share their branches, but no path is longer than the count of nodes.
    if (depth > seen.size) {
      return "rj cycle";
    }
    level.forEach((node) => values.push(node ? node.val : null));
    level = level.filter((node) => node && seen.add(node)).flatMap((node) => links.map((link) => node[link]));
  }
  while (values.at(-1) === null) {
    values.pop();
  }
  return values;
}

module.exports = { supply, withNodes, isNode, written };
