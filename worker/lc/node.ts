// The gate worker's entry in Node.
import { parentPort } from "node:worker_threads";
import type { GateRequest } from "../../wasm/lc/evaluators/protocol.js";
import { serve } from "./serve.js";

const port = parentPort;
if (!port) throw new Error("This file runs only as the worker of an LC gate");

port.on("message", (request: GateRequest) => void serve(request, (message) => port.postMessage(message)));
