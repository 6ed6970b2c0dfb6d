// Loads the engine that all of this thread's runs share.
import { type EngineSource, Loader } from "./binary.js";
import { type Engine, instantiate } from "./instance.js";

export type { Engine, EngineSource };

const loader = new Loader(instantiate);

/**
 * Loads the engine. Call it once before `run`, `compile` or `runTests`; `execute` does it itself.
 * Only the first call that succeeds has any effect.
 */
export async function init(source?: EngineSource): Promise<void> {
  await loader.load(() => source ?? new URL("../engine/engine.wasm", import.meta.url));
}

export const hasEngine = (): boolean => loader.instance !== undefined;

export function loadedEngine(): Engine {
  if (loader.instance) return loader.instance;
  throw new Error(
    "The engine is not loaded: `await init()` once before a synchronous call, and again after an `engine-failed` error",
  );
}
