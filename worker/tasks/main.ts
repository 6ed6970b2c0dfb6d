// The task worker's entry. It must not import "#platform", which starts this worker: bundlers refuse the cycle.
import type { ToWorker } from "../../wasm/platform/task-thread.js";
import { serve } from "../../wasm/tasks/serve.js";

const handle = serve((message) => postMessage(message));
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => handle(data));
