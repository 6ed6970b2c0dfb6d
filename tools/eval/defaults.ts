// The eval's settings unless others are given. It loads no engine, since the command's help shows them.
import { USUAL } from "../../wasm/ai/write/defaults.js";

export const DEFAULT_SETTINGS = {
  /** Every task has the same seed, so above temperature 0 one unlucky draw would spoil them all. */
  tuning: { maxRepairs: 2, maxTokens: 400, temperature: 0, seed: 1 },
  /** These tasks measure `write` as its users get it. */
  "held-out": { ...USUAL, seed: 1 },
};
