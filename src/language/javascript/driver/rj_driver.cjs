// Calls a function in the file given as the argument. protocol.rs describes the protocol.
"use strict";

const { existsSync, openSync, readFileSync, readSync, writeSync } = require("fs");
const { isMap, isSet } = require("util").types;
const { compileFunction } = require("vm");

// A solution may replace any global, so the driver holds its own references.
const { parse, stringify } = JSON;
const { from, isArray } = Array;
const clock = process.hrtime.bigint;
const exit = process.reallyExit.bind(process);
const [path, ...flags] = process.argv.splice(2);
process.argv.push(path);
const site = flags.length > 0 ? require("./rj_site.cjs") : null;
const links = flags.find((flag) => flag.startsWith("--links="))?.slice("--links=".length);
const linked = links === undefined ? null : require("./rj_linked.cjs")(links.split(","));

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const BIGINT = "rj bigint";
let passedBigInt = false;

// The next request, or null. One is sent only after the last reply, so its newline ends a read.
const chunk = Buffer.allocUnsafe(1 << 16);
function receive() {
  const pieces = [];
  for (let length; (length = readSync(3, chunk)) > 0; ) {
    pieces.push(Buffer.from(chunk.subarray(0, length)));
    if (chunk[length - 1] === 10) {
      const [mode, name, , calls] = Buffer.concat(pieces.splice(0)).toString().split("\t");
      return { reload: mode === "reload", name, calls: decode(calls) };
    }
  }
  return null;
}

// An integer is a Number, as on the sites, unless no Number is equal to it.
function decode(text) {
  if (!/\d{16}/.test(text)) {
    return parse(text);
  }
  const fits = (digits) => Number.isFinite(Number(digits)) && BigInt(Number(digits)) === BigInt(digits);
  const marked = text.replace(STRING_OR_LONG_INTEGER, (word) => (word[0] === '"' || fits(word) ? word : `{"${BIGINT}":"${word}"}`));
  passedBigInt = marked.length > text.length;
  return parse(marked, (_, value) => (value?.[BIGINT] === undefined ? value : BigInt(value[BIGINT])));
}

// Text goes out in pieces, so that a large result is never held a second time.
let unsent = "";

function put(text, ends = false) {
  unsent += text;
  if (ends || unsent.length > 1 << 14) {
    const bytes = Buffer.from(unsent);
    unsent = "";
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(4, bytes, done);
    }
  }
}

function encode(value) {
  if (isArray(value) || ArrayBuffer.isView(value)) {
    put("[");
    for (let at = 0; at < value.length; at++) {
      put(at > 0 ? "," : "");
      encode(value[at]);
    }
    put("]");
  } else if (typeof value === "number" || typeof value === "bigint") {
    // A large number's usual text is rounded, while its BigInt's is exact.
    put(String(Number.isInteger(value) && !Number.isSafeInteger(value) ? BigInt(value) : value));
  } else if (linked?.isNode(value)) {
    put(stringify(linked.written(value)));
  } else if (site?.isNode(value)) {
    put('{"rj node":');
    encode(site.written(value));
    put("}");
  } else if (isSet(value) || isMap(value)) {
    // JSON would show these as an empty object, which hides the mistake.
    put(`{"${isSet(value) ? "Set" : "Map"}":`);
    encode(from(value));
    put("}");
  } else {
    put(stringify(value) ?? "null");
  }
}

// As the body of a function, the source follows a script's rules, and each run of it starts afresh.
function compile(name) {
  const source = readFileSync(path, "utf8").replace(/^#!/, "//");
  const nodes = site === null ? "" : "ListNode, TreeNode";
  const found = `{ entry: typeof ${name} === "undefined" ? module.exports.${name} : ${name}, ${nodes} }`;
  const body = compileFunction(`${source}\n;return ${found};`, [], { filename: path });
  const load = site?.supply(flags.includes("--site"), source) ?? require;
  const original = new Set(Object.keys(globalThis));
  return () => {
    // Assigning to an undeclared name makes a global.
    for (const name of Object.keys(globalThis).filter((name) => !original.has(name))) {
      delete globalThis[name];
    }
    const own = { exports: {} };
    Object.assign(globalThis, { require: load, module: own, exports: own.exports, __filename: path, __dirname });
    return body.call(globalThis);
  };
}

// How long this thread has waited for a core, where the system tells. The process's CPU time would
// count the compiler's threads too.
const SCHEDULE = "/proc/thread-self/schedstat";
const schedule = existsSync(SCHEDULE) ? openSync(SCHEDULE, "r") : null;
function queued() {
  return schedule === null ? 0n : BigInt(chunk.latin1Slice(0, readSync(schedule, chunk, 0, 96, 0)).split(" ")[1]);
}

// Each result is written at once, since a later call may change it.
function callMethods(loaded, sequences) {
  let took = 0n;
  const [outerStart, queuedBefore] = [clock(), queued()];
  sequences.forEach((sequence, count) => {
    let instance;
    for (let at = 0; at < sequence.length; at += 2) {
      const values = site.withNodes(sequence[at + 1], loaded);
      const start = clock();
      const result = at === 0 ? void (instance = new loaded.entry(...values)) : instance[sequence[at]](...values);
      took += clock() - start;
      put(at > 0 ? "," : count > 0 ? "],[" : "[[");
      encode(result === instance ? null : result);
    }
  });
  const onCore = clock() - outerStart - (queued() - queuedBefore);
  put(`]] ${onCore > 0n && onCore < took ? onCore : took}\n`, true);
}

function serve() {
  let load;
  let loaded;
  put("ready 1\npause\n", true);
  for (let request; (request = receive()) !== null; ) {
    const [name, method] = request.name.split(".");
    const isFirst = load === undefined;
    if (isFirst) {
      put("resume\n", true);
      load = compile(name);
    }
    if (isFirst || request.reload) {
      loaded = load();
    }
    if (flags.includes("--class")) {
      callMethods(loaded, request.calls);
      continue;
    }
    const withNodes = (call) => (linked === null ? site.withNodes(call, loaded) : call.map(linked.built));
    const calls = flags.includes("--nodes") || linked !== null ? request.calls.map(withNodes) : request.calls;
    const solution = method === undefined ? loaded.entry : (...call) => new loaded.entry()[method](...call);
    const results = [];
    const outerStart = clock();
    const queuedBefore = queued();
    const start = clock();
    for (let at = 0; at < calls.length; at++) {
      results.push(solution(...calls[at]));
    }
    const passed = clock() - start;
    const waited = queued() - queuedBefore;
    // A wait may fall beside the calls, so it is taken from a span that surely holds it.
    const onCore = clock() - outerStart - waited;
    const took = onCore > 0n && onCore < passed ? onCore : passed;
    if (isFirst) {
      put("pause\n", true);
    }
    // The site's own code goes on from such a result.
    const pending = results.find((result) => typeof result === "function" || result instanceof Promise);
    if (pending !== undefined && flags.includes("--site")) {
      put(`cannot ${pending.constructor.name}\n`, true);
      return;
    }
    put(`${took} `);
    encode(flags.includes("--back") ? results.map((result, at) => [result, calls[at][0]]) : results);
    put("\n", true);
  }
}

// TypeScript's compiler leaves a map to the lines of the source.
function withSourceLines(trace) {
  const [, encoded] = readFileSync(path, "utf8").split("//# sourceMappingURL=data:application/json;base64,");
  if (encoded === undefined) {
    return trace;
  }
  const map = new (require("module").SourceMap)(parse(Buffer.from(encoded, "base64").toString()));
  const place = (_, line, column) => `rj_source.ts:${map.findEntry(line - 1, column - 1).originalLine + 1}`;
  return trace.replace(/rj_source\.js:(\d+):(\d+)/g, place);
}

try {
  serve();
  exit(0);
} catch (error) {
  const lines = withSourceLines(String(error?.stack ?? error)).split("\n");
  if (passedBigInt && error instanceof TypeError) {
    lines.push("an integer of this case does not fit a Number, and so was passed as a BigInt");
  }
  process.stderr.write(lines.filter((line) => !/^\s+at .*(rj_driver|rj_site|node:)/.test(line)).join("\n") + "\n");
  exit(1);
}
