// The gate worker's entry in a browser.
import type { GateRequest } from "../../wasm/lc/evaluators/protocol.js";
import { serve } from "./serve.js";

addEventListener("message", ({ data }: MessageEvent<GateRequest>) => {
  void serve(data, (message) => postMessage(message));
});
