// Node queues output to a full pipe, and drops the queue at `process.exit()`. Online judges give
// it a file, where every write completes, so the same must hold here.
"use strict";

for (const stream of [process.stdout, process.stderr]) {
  stream._handle?.setBlocking?.(true);
}
