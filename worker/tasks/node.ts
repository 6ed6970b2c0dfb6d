// The task worker's entry in Node.
import { parentPort } from "node:worker_threads";
import { serve } from "../../wasm/tasks/serve.js";

const port = parentPort;
if (!port) throw new Error("This file runs only as a worker of the task pool");

const handle = serve((message) => port.postMessage(message));
port.on("message", handle);
