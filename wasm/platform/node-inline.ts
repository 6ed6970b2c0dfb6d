// Makes a file or a worker of text that is inside the package, in Node. browser-inline.ts has the same exports.
import { Worker } from "node:worker_threads";
import type { StartedWorker, WorkerListener } from "./worker.js";

/** Gives a thread the two globals of a browser's worker that the package's workers use. */
const PRELUDE = `{
  const { parentPort } = require("node:worker_threads");
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  globalThis.addEventListener = (type, listener) => parentPort.addEventListener(type, listener);
}`;

export const bytesOf = (base64: string): Uint8Array => Buffer.from(base64, "base64");

/** The worker never keeps its process alive. */
export function workerOf(source: string): (listener: WorkerListener<unknown>) => StartedWorker {
  return (listener) => {
    // The host's own flags are not for this code: `--input-type` would change how it is read.
    const worker = new Worker(PRELUDE + source, { eval: true, execArgv: [] });
    worker.on("message", (message) => listener.onMessage(message));
    // A script or a model can read the reason, and Node's own messages name the host's paths.
    worker.on("error", (error: NodeJS.ErrnoException) => listener.onDeath(error.code ?? error.name));
    worker.on("exit", (code) => listener.onDeath(`it exited with code ${code}`));
    worker.unref(); // After the listeners, since adding one undoes it.
    return { post: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
  };
}
