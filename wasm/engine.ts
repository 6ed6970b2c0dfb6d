// Loads the engine that all of this thread's runs share.
import { type EngineSource, loader } from "./binary.js";
import { type Engine, instantiate } from "./instance.js";

export type { Engine, EngineSource };

let engine: Engine | undefined;

const load = loader(async (module) => {
  engine = await instantiate(module);
});

/**
 * Loads the engine. Call it once before `run`, `compile` or `runTests`; `execute` does it itself.
 * Only the first call that succeeds has any effect.
 */
export function init(source?: EngineSource): Promise<void> {
  return load(() => source ?? new URL("../engine/engine.wasm", import.meta.url));
}

export function loadedEngine(): Engine {
  if (!engine) throw new Error("The engine is not loaded: `await init()` once before a synchronous call");
  return engine;
}
