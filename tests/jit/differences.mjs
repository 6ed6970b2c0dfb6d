// Runs a generated program compiled and interpreted, each in slices of random sizes, and compares the two.
import { isDeepStrictEqual } from "node:util";
import { execute, init } from "myxo-wasm";

import { loadedEngine } from "../../dist/wasm/engine/load.js";
import { natives } from "../api/cases.mjs";
import { Dice } from "../properties/dice.mjs";
import { optionsOf, programFor } from "../properties/programs.mjs";
import { programFor as pythonFor } from "../python/generator.mjs";
import { kernelFor } from "./kernels.mjs";

await init(undefined, { language: "python" });

let slices = new Dice(0);
let longestSlice = 1;
const { prototype } = loadedEngine().bindings.RunHandle;
const { advance } = prototype;
prototype.advance = function (replies, steps, deadline) {
  return advance.call(this, replies, 1 + slices.below(Math.min(steps, longestSlice)), deadline);
};

/** Most are kernels, which try far more guards for their time. Some meet a limit. */
export function caseFor(seed) {
  const dice = new Dice(seed ^ 0x5bd1e995);
  if (seed % 50 === 0) return { source: pythonFor(seed), options: { language: "python" } };
  if (seed % 50 === 1) {
    const program = programFor(seed, { readsMesh: dice.percent(30) });
    return { source: program.source, options: optionsOf(program) };
  }
  const language = dice.percent(30) ? "python" : "myxo";
  const options = {
    language,
    natives: { spend: natives.spend },
    maxSteps: dice.percent(15) ? 1 + dice.below(150) : 20_000,
    maxMemory: dice.percent(10) ? 70_000 + dice.below(30_000) : 1_000_000,
    ...(dice.percent(20) && { maxDepth: 1 + dice.below(40) }),
    ...(language === "myxo" && dice.percent(20) && { onMesh: true }),
  };
  return { source: kernelFor(seed, language), options };
}

async function outcomeOf({ source, options }, jit) {
  let mesh;
  longestSlice = slices.pick([2, 30, 1000, 25_000, 25_000]);
  const onMesh = options.onMesh && ((last) => (mesh = last));
  const given = { ...options, onMesh, jit, seed: 0, timeoutMs: Infinity };
  const { value, output, error, audit, usage } = await execute(source, given);
  const ledger = audit.map((entry) => ({ ...entry, time: 0, ms: 0 }));
  return { value, output, error, ledger, mesh, steps: usage.steps, peakBytes: usage.peakBytes };
}

export async function compare(seed) {
  const generated = caseFor(seed);
  slices = new Dice(seed);
  const [interpreted, compiled] = [await outcomeOf(generated, false), await outcomeOf(generated, "always")];
  return { ...generated, interpreted, compiled, isSame: isDeepStrictEqual(interpreted, compiled) };
}
