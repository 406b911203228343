// Calls `solution` in the file given as the argument. session.rs describes the protocol.
"use strict";

const { readFileSync, readSync, writeSync } = require("fs");
const { isMap, isSet } = require("util").types;
const { compileFunction } = require("vm");

// A solution may replace any global, so the driver holds its own references.
const { parse, stringify } = JSON;
const { from, isArray } = Array;
const clock = process.hrtime.bigint;
const exit = process.reallyExit.bind(process);
const path = process.argv[2];

function* requests() {
  let pieces = [];
  const chunk = Buffer.allocUnsafe(1 << 16);
  // A request is sent only after the last reply, so its newline always ends a read.
  for (let length; (length = readSync(3, chunk)) > 0; ) {
    pieces.push(Buffer.from(chunk.subarray(0, length)));
    if (chunk[length - 1] === 10) {
      yield Buffer.concat(pieces).toString();
      pieces = [];
    }
  }
}

function reply(line) {
  const bytes = Buffer.from(line + "\n");
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(4, bytes, done);
  }
}

function encode(value) {
  if (isArray(value) || ArrayBuffer.isView(value)) {
    return `[${from(value, encode).join(",")}]`;
  }
  if (typeof value === "number" || typeof value === "bigint") {
    // A large number's usual text is rounded, while its BigInt's is exact.
    return String(Number.isInteger(value) && !Number.isSafeInteger(value) ? BigInt(value) : value);
  }
  if (isSet(value) || isMap(value)) {
    // JSON would show these as an empty object, which hides the mistake.
    return `{"${isSet(value) ? "Set" : "Map"}":${encode(from(value))}}`;
  }
  return stringify(value) ?? "null";
}

// As the body of a function, the source follows a script's rules, and each run of it starts afresh.
function compile() {
  const source = readFileSync(path, "utf8").replace(/^#!/, "//");
  const body = compileFunction(`${source}\n;return typeof solution === "undefined" ? module.exports.solution : solution;`, [], { filename: path });
  const original = new Set(Object.keys(globalThis));
  return () => {
    // Assigning to an undeclared name makes a global.
    for (const name of Object.keys(globalThis).filter((name) => !original.has(name))) {
      delete globalThis[name];
    }
    const own = { exports: {} };
    Object.assign(globalThis, { require, module: own, exports: own.exports, __filename: path, __dirname });
    return body.call(globalThis);
  };
}

function serve() {
  let load;
  let solution;
  reply("ready 1");
  for (const line of requests()) {
    load ??= compile();
    if (solution === undefined || line.startsWith("reload")) {
      solution = load();
    }
    const calls = parse(line.slice(line.lastIndexOf("\t") + 1));
    const results = [];
    clock();
    const start = clock();
    for (let at = 0; at < calls.length; at++) {
      results.push(solution(...calls[at]));
    }
    const took = clock() - start;
    reply(`${took} ${encode(results)}`);
  }
}

try {
  serve();
  exit(0);
} catch (error) {
  const lines = String(error?.stack ?? error).split("\n");
  process.stderr.write(lines.filter((line) => !/^\s+at .*(rj_driver|node:)/.test(line)).join("\n") + "\n");
  exit(1);
}
