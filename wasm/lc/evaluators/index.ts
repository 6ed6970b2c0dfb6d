// The built-in evaluators. Their checks, QuickJS and the DOM library load in a worker, and only when a gate runs.
import type { Evaluator } from "../types.js";
import type { GateId } from "./protocol.js";
import { runGate } from "./run-gate.js";

function sandboxed(about: Omit<Evaluator, "evaluate"> & { id: GateId }): Evaluator {
  return { ...about, evaluate: (candidate, { signal }) => runGate({ gate: about.id, candidate }, signal) };
}

export const builtinEvaluators: readonly Evaluator[] = [
  sandboxed({ group: "calculator-v1", id: "calculator-arithmetic-v1", version: "calculator-v1.1" }),
  sandboxed({ group: "calculator-v1", id: "calculator-ui-v1", version: "calculator-v1.1" }),
  sandboxed({ group: "js-v1", id: "js-tests-v1", version: "js-v1.0", testSuffix: ".test.js" }),
];
