// An LC flow whose model is scripted: the first draft fails its tests in the gate's sandbox, and the second passes.
import { memoryProject, runFlow } from "myxo-wasm/lc";

export async function tryFlow(files) {
  const drafts = ["value", "Math.min(Math.max(value, low), high)"];
  const model = {
    contextSize: 4096,
    supportsGrammar: false,
    generate: async () => ({
      text: `function clamp(value, low, high) { return ${drafts.shift()}; }`,
      truncated: false,
      usage: { promptTokens: 1, completionTokens: 1 },
    }),
    dispose() {},
  };
  const models = {
    list: async () => [{ id: "coder", displayName: "coder", providerId: "llamacpp", sizeBytes: 1 }],
    load: async () => model,
  };
  const { outcome, reason } = await runFlow({ project: memoryProject(files), module: "Clamp", models });
  return { outcome, reason, draftsLeft: drafts.length, calculator: await trySums() };
}

/** The calculator's gates have a worker of their own. */
async function trySums() {
  const project = memoryProject({
    "Sums.lcspec": `module Sums version "1" { description = "Sums."; artifacts { file "calculator.js"; }
      evaluate "calculator-v1" { hard sums = Pass("calculator-arithmetic-v1"); } }`,
    "Sums.lcflow": `implement Sums using "calculator-v1" { limit iterations 1, time 1m; policy = "local-files-v1";
      spec = freeze(Sums.spec); work = checkout("out"); proof = await evaluate(work, spec); 
      verdict = verify(spec, proof); if (verdict.status == Pass) { return accept(work, proof); } }`,
    "out/calculator.js": "function calculate() { return 12345; }",
  });
  const { evidence, reason } = await runFlow({ project, module: "Sums" });
  return evidence?.gates[0].message ?? reason;
}
