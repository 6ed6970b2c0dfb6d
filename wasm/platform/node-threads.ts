// Starts task workers in Node.
import { Worker } from "node:worker_threads";
import type { FromWorker, StartThread } from "./task-thread.js";

export { availableParallelism as coreCount } from "node:os";

// The types are as wide as the browser's, because only this platform is checked against the code that uses them.
export const canShareMemory = true as boolean;
export const canBlock = true as boolean;

/** A script can read the reason, and Node's own messages name the host's paths. */
const reasonFor = (error: NodeJS.ErrnoException): string => error.code ?? error.name;

const startWorker: StartThread = (listener) => {
  // The host's own flags are not for this file: with `--input-type`, Node would refuse to load it.
  const worker = new Worker(new URL("../../worker/tasks/node.js", import.meta.url), { execArgv: [] });
  worker.on("message", (message: FromWorker) => listener.onMessage(message));
  worker.on("error", (error) => listener.onDeath(reasonFor(error)));
  worker.on("exit", (code) => listener.onDeath(`it exited with code ${code}`));
  worker.unref(); // After the listeners, since adding one undoes it.
  return { post: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
};

export const startThread = startWorker as StartThread | undefined;
