// Loads the engine that all of this thread's runs share. A page starts with the small one, and moves to a larger one when
// a script needs the library, or is in Python.
import engineFile from "#assets/files/engine";
import { loadSchemaLibrary } from "#platform";
import { type EngineSource, Loader } from "./binary.js";
import { type Engine, instantiate } from "./engine.js";
import type { Language } from "../types.js";
import { aBoolean, rule, validate } from "../base/validate.js";

export type { Engine, EngineSource };

/** Each engine has all that those before it do. */
export const Tier = { small: 0, extended: 1, python: 2 } as const;

const LARGER_FILES = [() => import("#assets/files/extended"), () => import("#assets/files/python")];
/** The first loads the host's own `source`, which may be of any tier. */
const loaders = Object.values(Tier).map(() => new Loader(instantiate));
let inUse = 0;

/** The builtins of core/myxo/library. A test holds this to that folder. */
export const LIBRARY_NAME =
  /\b(?:to_date|date_add|days_between|weekday|date_parts|(?:from|to)_(?:csv|cents)|regex_|pad_(?:start|end))/;

export const aLanguage = rule('"myxo" or "python"', (name) => name === "myxo" || name === "python");

/** What a synchronous call in a browser can't wait for. `execute` loads each when it needs it. */
export interface InitOptions {
  /** What enforces schemas. */
  schemas?: boolean;
  /** The builtins for dates, CSV, regular expressions, cents and padding. */
  extended?: boolean;
  language?: Language;
}

/**
 * Loads the engine. Call it once before `run`, `compile` or `runTests`; `execute` does it itself. Only the first
 * `source` that loads is used.
 */
export async function init(source?: EngineSource, options?: InitOptions): Promise<void> {
  if (options !== undefined) validate(options, { schemas: aBoolean, extended: aBoolean, language: aLanguage });
  if (options?.schemas) await loadSchemaLibrary();
  const needed = options?.language === "python" ? Tier.python : options?.extended ? Tier.extended : Tier.small;
  if (inUse === 0 && (needed === Tier.small || source !== undefined || hasEngine(needed))) {
    const { tier } = await loaders[0].load(() => source ?? engineFile());
    if (tier >= needed) return;
  }
  const tier = Math.max(inUse, needed);
  await loaders[tier].load((await LARGER_FILES[tier - 1]()).default);
  inUse = Math.max(inUse, tier);
}

export const hasEngine = (tier: number = Tier.small): boolean => (loaders[inUse].instance?.tier ?? -1) >= tier;

export function loadedEngine(): Engine {
  const engine = loaders[inUse].instance;
  if (engine) return engine;
  throw new Error(
    "The engine is not loaded: `await init()` once before a synchronous call, and again after an `engine-failed` error",
  );
}
