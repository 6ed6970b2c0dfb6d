// Loads the engine that all of this thread's runs share. A page starts with the small one, and gets the extended one,
// which also has the library, when a script needs it.
import engineFile from "#assets/files/engine";
import { loadSchemaLibrary } from "#platform";
import { type EngineSource, Loader } from "./binary.js";
import { type Engine, instantiate } from "./engine.js";
import { aBoolean, validate } from "../base/validate.js";

export type { Engine, EngineSource };

const first = new Loader(instantiate);
const extended = new Loader(instantiate);
let isExtendedInUse = false;

/** The builtins of core/myxo/library. A test holds this to that folder. */
export const LIBRARY_NAME =
  /\b(?:to_date|date_add|days_between|weekday|date_parts|(?:from|to)_(?:csv|cents)|regex_|pad_(?:start|end))/;

/**
 * Loads the engine. Call it once before `run`, `compile` or `runTests`; `execute` does it itself. Only the first
 * `source` that loads is used. In a browser, `schemas` also loads what `run` needs to enforce schemas, and `extended`
 * the builtins for dates, CSV, regular expressions, cents and padding.
 */
export async function init(source?: EngineSource, options?: { schemas?: boolean; extended?: boolean }): Promise<void> {
  if (options !== undefined) validate(options, { schemas: aBoolean, extended: aBoolean });
  if (options?.schemas) await loadSchemaLibrary();
  const needsExtended = isExtendedInUse || options?.extended === true;
  if (!isExtendedInUse && (!needsExtended || source !== undefined || first.instance?.isExtended)) {
    const { isExtended } = await first.load(() => source ?? engineFile());
    if (isExtended || !needsExtended) return;
  }
  const { default: extendedFile } = await import("#assets/files/extended");
  await extended.load(extendedFile);
  isExtendedInUse = true;
}

const current = (): Engine | undefined => (isExtendedInUse ? extended : first).instance;

export const hasEngine = (): boolean => current() !== undefined;
export const hasExtendedEngine = (): boolean => current()?.isExtended === true;

export function loadedEngine(): Engine {
  const engine = current();
  if (engine) return engine;
  throw new Error(
    "The engine is not loaded: `await init()` once before a synchronous call, and again after an `engine-failed` error",
  );
}
