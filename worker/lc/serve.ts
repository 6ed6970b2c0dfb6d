// Loads the gate that was asked for, runs it, and turns how it ended into a verdict.
import type { FromGate, GateId, GateRequest, Verdict } from "../../wasm/lc/evaluators/protocol.js";
import { Failure, type Gate, type OnRunning, shorten, Undecided } from "../../wasm/lc/evaluators/gate.js";

const LONGEST_MESSAGE = 1500;

const GATES: Record<GateId, () => Promise<{ gate: Gate }>> = {
  "calculator-arithmetic-v1": () => import("./calculator/arithmetic.js"),
  "calculator-ui-v1": () => import("./calculator/ui.js"),
  "js-tests-v1": () => import("./js-tests/js-tests.js"),
};

const NOT_INSTALLED =
  "The JavaScript gates need three optional packages: " +
  "npm install quickjs-emscripten-core @jitl/quickjs-wasmfile-release-sync @mixmark-io/domino";

async function judge({ gate: id, candidate }: GateRequest, onRunning: OnRunning): Promise<Verdict> {
  try {
    const { gate } = await GATES[id]();
    return { status: "Pass", message: await gate(candidate, onRunning) };
  } catch (thrown) {
    if (thrown instanceof Failure) return { status: "Fail", message: thrown.message };
    if (thrown instanceof Undecided) return { status: "Unknown", message: thrown.message };
    const isMissing = (thrown as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    return { status: "Unknown", message: isMissing ? NOT_INSTALLED : `The gate could not run: ${String(thrown)}` };
  }
}

export async function serve(request: GateRequest, post: (message: FromGate) => void): Promise<void> {
  const { status, message } = await judge(request, (file) => post({ type: "running", file }));
  post({ type: "verdict", verdict: { status, message: shorten(message, LONGEST_MESSAGE) } });
}
