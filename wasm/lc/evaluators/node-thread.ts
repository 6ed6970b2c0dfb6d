// Starts a gate worker in Node. package.json picks this file or browser-thread.ts as "#gate-thread".
import { Worker } from "node:worker_threads";
import type { StartGate } from "./protocol.js";

export const startGate: StartGate = (request, { onMessage, onDeath }) => {
  // The host's own flags are not for this file: with `--input-type`, Node would refuse to load it.
  const worker = new Worker(new URL("../../../worker/lc/node.js", import.meta.url), { execArgv: [] });
  worker.on("message", onMessage);
  // Node's own messages name the host's paths, and this one ends up in a prompt.
  worker.on("error", (error: NodeJS.ErrnoException) => onDeath(error.code ?? error.name));
  worker.on("exit", (code) => onDeath(`it exited with code ${code}`));
  worker.postMessage(request);
  return () => void worker.terminate();
};
