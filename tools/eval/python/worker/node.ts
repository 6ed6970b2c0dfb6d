// The Python worker's entry in Node.
import { parentPort } from "node:worker_threads";
import type { ToPython } from "../protocol.js";
import { answer } from "./serve.js";

const port = parentPort;
if (!port) throw new Error("This file runs only as the eval's Python worker");

port.on("message", (message: ToPython) => void answer(message).then((reply) => port.postMessage(reply)));
