// Loads the engine that all of this thread's runs share.
import engineFile from "#assets/files/engine";
import { loadSchemaLibrary } from "#platform";
import { type EngineSource, Loader } from "./binary.js";
import { type Engine, instantiate } from "./engine.js";
import { aBoolean, validate } from "../base/validate.js";

export type { Engine, EngineSource };

const loader = new Loader(instantiate);

/**
 * Loads the engine. Call it once before `run`, `compile` or `runTests`; `execute` does it itself.
 * Only the first `source` that loads is used. In a browser, `schemas` also loads what `run` needs to enforce schemas.
 */
export async function init(source?: EngineSource, options?: { schemas?: boolean }): Promise<void> {
  if (options !== undefined) validate(options, { schemas: aBoolean });
  if (options?.schemas) await loadSchemaLibrary();
  await loader.load(() => source ?? engineFile());
}

export const hasEngine = (): boolean => loader.instance !== undefined;

export function loadedEngine(): Engine {
  if (loader.instance) return loader.instance;
  throw new Error(
    "The engine is not loaded: `await init()` once before a synchronous call, and again after an `engine-failed` error",
  );
}
