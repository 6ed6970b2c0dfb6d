// The entry of the worker for `calculator-v1`.
import type { GateRequest } from "../../wasm/lc/evaluators/protocol.js";
import { gate as arithmetic } from "./calculator/arithmetic.js";
import { gate as ui } from "./calculator/ui.js";
import { serve } from "./serve.js";

addEventListener("message", ({ data }: MessageEvent<GateRequest>) => {
  void serve(data.gate === "calculator-ui-v1" ? ui : arithmetic, data, (message) => postMessage(message));
});
