// Loads the engine that all of this thread's runs share.
import { loadBinary } from "#platform";
import { type Engine, instantiate } from "./instance.js";

export type { Engine };

/** Where the engine's binary is, or the binary itself. */
export type EngineSource = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

let engine: Engine | undefined;
let loading: Promise<void> | undefined;

async function load(source: EngineSource): Promise<void> {
  const binary = typeof source === "string" || source instanceof URL ? await loadBinary(source) : source;
  const module = binary instanceof WebAssembly.Module ? binary : await WebAssembly.compile(binary);
  engine = await instantiate(module);
}

/**
 * Loads the engine. Call it once before `run`, `compile` or `runTests`; `execute` does it itself.
 * Only the first call that succeeds has any effect.
 */
export function init(source?: EngineSource): Promise<void> {
  loading ??= load(source ?? new URL("../engine/engine.wasm", import.meta.url)).catch((thrown: unknown) => {
    loading = undefined;
    throw thrown;
  });
  return loading;
}

export function loadedEngine(): Engine {
  if (!engine) throw new Error("The engine is not loaded: `await init()` once before a synchronous call");
  return engine;
}
