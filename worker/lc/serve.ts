// Runs a gate, and turns how it ended into a verdict.
import type { FromGate, GateRequest, Verdict } from "../../wasm/lc/evaluators/protocol.js";
import { Failure, type Gate, type OnRunning, shorten, type Tally, Undecided } from "../../wasm/lc/evaluators/gate.js";
import { Sandbox } from "./quickjs/sandbox.js";

const LONGEST_MESSAGE = 1500;

async function judge(
  gate: Gate,
  { candidate, quickJs }: GateRequest,
  onRunning: OnRunning,
  tally: Tally,
): Promise<Verdict> {
  try {
    Sandbox.quickJs = quickJs;
    return { status: "Pass", message: await gate(candidate, onRunning, tally) };
  } catch (thrown) {
    if (thrown instanceof Failure) return { status: "Fail", message: thrown.message };
    if (thrown instanceof Undecided) return { status: "Unknown", message: thrown.message };
    return { status: "Unknown", message: `The gate could not run: ${String(thrown)}` };
  }
}

export async function serve(gate: Gate, request: GateRequest, post: (message: FromGate) => void): Promise<void> {
  const tally = { passed: 0, total: 0 };
  const { status, message } = await judge(gate, request, (file) => post({ type: "running", file }), tally);
  post({
    type: "verdict",
    verdict: { status, message: shorten(message, LONGEST_MESSAGE), ...(tally.total > 0 && tally) },
  });
}
