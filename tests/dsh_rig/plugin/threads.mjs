// Lets a packaged host upgrade old logs. It checks each upgrade in a thread whose script it names
// by URL, but the executable finds its bundled files for a thread only when given a plain path.
import { syncBuiltinESMExports } from "node:module";
import { fileURLToPath } from "node:url";
import threads from "node:worker_threads";

export function startThreadsByPath() {
  threads.Worker = new Proxy(threads.Worker, {
    construct(Worker, [script, options]) {
      const isFile = script instanceof URL && script.protocol === "file:";
      return new Worker(isFile ? fileURLToPath(script) : script, options);
    },
  });
  syncBuiltinESMExports();
}
