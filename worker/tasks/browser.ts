// The task worker's entry in a browser. It must not import "#platform", which starts this worker: bundlers refuse the cycle.
import type { ToWorker } from "../../wasm/pool/protocol.js";
import { serve } from "../../wasm/pool/serve.js";

const handle = serve((message) => postMessage(message));
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => handle(data));
