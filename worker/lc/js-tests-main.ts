// The entry of the worker for `js-v1`.
import type { GateRequest } from "../../wasm/lc/evaluators/protocol.js";
import { gate } from "./js-tests/js-tests.js";
import { serve } from "./serve.js";

addEventListener("message", ({ data }: MessageEvent<GateRequest>) => {
  void serve(gate, data, (message) => postMessage(message));
});
