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
  return { outcome, reason, draftsLeft: drafts.length };
}
