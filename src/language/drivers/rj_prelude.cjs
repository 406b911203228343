// Makes Node behave as it does on online judges.
"use strict";

const { mkdirSync, symlinkSync } = require("fs");

// Node queues output to a full pipe, and drops the queue at `process.exit()`. Online judges give
// it a file, where every write completes.
for (const stream of [process.stdout, process.stderr]) {
  stream._handle?.setBlocking?.(true);
}

// Baekjoon runs programs in the root folder, so many of them read "./dev/stdin".
try {
  mkdirSync("dev");
  symlinkSync("/dev/stdin", "dev/stdin");
} catch {
  // A worker thread finds it made already.
}
