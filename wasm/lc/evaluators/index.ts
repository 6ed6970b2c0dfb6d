// The built-in evaluators. Their checks, and the engines that those need, load only when a gate runs.
import type { Evaluator } from "../language/types.js";
import type { GateId } from "./protocol.js";
import { runGate } from "./run-gate.js";

function sandboxed(about: Omit<Evaluator, "evaluate"> & { id: GateId }): Evaluator {
  return { ...about, evaluate: (candidate, { signal }) => runGate(about.id, candidate, signal) };
}

export const builtinEvaluators: readonly Evaluator[] = [
  sandboxed({ group: "calculator-v1", id: "calculator-arithmetic-v1", version: "calculator-v1.1" }),
  sandboxed({ group: "calculator-v1", id: "calculator-ui-v1", version: "calculator-v1.1" }),
  {
    group: "js-v1",
    id: "js-tests-v1",
    version: "js-v1.0",
    testSuffix: ".test.js",
    checkTests: async (tests) => (await import("./test-syntax.js")).javaScriptFault(tests),
    evaluate: async (candidate, { signal }) => (await import("./js-tests.js")).testJavaScript(candidate, signal),
  },
  {
    group: "myxo-v1",
    id: "myxo-check-v1",
    version: "myxo-v1.0",
    evaluate: async (candidate) => (await import("./myxo.js")).checkArtifacts(candidate),
  },
  {
    group: "myxo-v1",
    id: "myxo-tests-v1",
    version: "myxo-v1.0",
    testSuffix: ".test.myx",
    checkTests: async (tests) => (await import("./test-syntax.js")).myxoFault(tests),
    evaluate: async (candidate, { signal }) => (await import("./myxo.js")).testArtifacts(candidate, signal),
  },
];
