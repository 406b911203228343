// Makes Node behave as it does on online judges.
"use strict";

const { mkdirSync, symlinkSync } = require("fs");

// Node queues output to a full pipe, and drops the queue at `process.exit()`. Online judges give
// it a file, where every write completes. Opening a stream takes a third of a start, so that waits for its use.
for (const name of ["stdout", "stderr"]) {
  const usual = Object.getOwnPropertyDescriptor(process, name);
  const get = () => {
    Object.defineProperty(process, name, usual);
    process[name]._handle?.setBlocking?.(true);
    return process[name];
  };
  Object.defineProperty(process, name, { ...usual, get });
}

// Baekjoon runs programs in the root folder, so many of them read "./dev/stdin".
try {
  mkdirSync("dev");
  symlinkSync("/dev/stdin", "dev/stdin");
} catch {
  // A worker thread finds it made already.
}
