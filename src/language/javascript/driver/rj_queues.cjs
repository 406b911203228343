// LeetCode's priority queues. The site changed from version 5 of their package to version 6, and solutions for both
// are still around. In version 5 a queue with priorities gives back `{ priority, element }`, and in 6 the element.
"use strict";

class PriorityQueue {
  #items = [];
  #compare;

  constructor(order, values = []) {
    this.#compare = order.compare ?? order;
    values.forEach((value) => this.enqueue(value));
  }

  static fromArray(values, order) {
    return new this(order, values);
  }

  enqueue(item) {
    const items = this.#items;
    let at = items.length;
    for (let parent; at > 0 && this.#compare(items[(parent = (at - 1) >> 1)], item) > 0; at = parent) {
      items[at] = items[parent];
    }
    items[at] = item;
    return this;
  }

  dequeue() {
    const items = this.#items;
    const first = this.front();
    const last = items.pop();
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      child += child + 1 < items.length && this.#compare(items[child], items[child + 1]) > 0 ? 1 : 0;
      if (!(this.#compare(last, items[child]) > 0)) {
        break;
      }
      items[at] = items[child];
      at = child;
    }
    if (items.length > 0) {
      items[at] = last;
    }
    return first;
  }

  remove(isUnwanted) {
    const all = this.toArray();
    this.#items = all.filter((item) => !isUnwanted(item));
    return all.filter((item) => isUnwanted(item));
  }

  push(...item) { return this.enqueue(...item); }
  pop() { return this.dequeue(); }
  front() { return this.#items[0] ?? null; }
  back() { return this.toArray().at(-1) ?? null; }
  size() { return this.#items.length; }
  isEmpty() { return this.#items.length === 0; }
  clear() { this.#items = []; }
  contains(isWanted) { return this.#items.some((item) => isWanted(item)); }
  toArray() { return [...this.#items].sort((a, b) => (this.#compare(a, b) > 0 ? 1 : -1)); }

  *[Symbol.iterator]() {
    while (!this.isEmpty()) {
      yield this.dequeue();
    }
  }
}

// `new MinPriorityQueue()` is the same in both versions, so there only the rest of the source can tell.
module.exports = (source) => {
  const isVersion5 = /\.(element|priority)\b|\{\s*(element|priority)\b[^}]*\}\s*=|\[["'](element|priority)["']\]/.test(source);
  const ordered = (sign) =>
    class extends PriorityQueue {
      #priorityOf;

      constructor(options, values = []) {
        const isPaired = options?.priority !== undefined || (options === undefined && isVersion5);
        const key = isPaired ? (pair) => pair.priority : typeof options === "function" ? options : (value) => value;
        super(options?.compare ?? ((a, b) => sign * (key(a) < key(b) ? -1 : Number(key(a) > key(b)))));
        this.#priorityOf = isPaired ? (options?.priority ?? Number) : null;
        values.forEach((value) => this.enqueue(value));
      }

      enqueue(element, priority) {
        return super.enqueue(this.#priorityOf ? { priority: priority ?? this.#priorityOf(element), element } : element);
      }
    };
  return { PriorityQueue, MinPriorityQueue: ordered(1), MaxPriorityQueue: ordered(-1) };
};
