// Runs a small model's script on the real inputs, with made-up answers from its capabilities. Most of its wrong scripts
// pass `check` and then crash, as on a field that isn't there.
import { execute } from "../../run/execute.js";
import type { Value } from "../../types.js";
import { isRecord } from "../../base/validate.js";
import type { Host } from "./host.js";
import { DEEPEST } from "./data-shapes.js";
import { trialOptions } from "./trial.js";

const MOST_STEPS = 1_000_000;
const SAMPLES: Partial<Record<string, Value>> = { string: "1", number: 1, integer: 1, boolean: true };

/** Some data that has the schema's shape. */
function sampleOf(schema: unknown, depth = 0): Value {
  if (!isRecord(schema) || depth > DEEPEST) return null;
  const { type, items, properties } = schema;
  if (type === "array" || items !== undefined) return [sampleOf(items, depth + 1)];
  if (!isRecord(properties)) return (typeof type === "string" ? SAMPLES[type] : null) ?? null;
  return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, sampleOf(each, depth + 1)]));
}

/** Says where it crashes, if it does. The error's own message is left out, since it may quote the host's data. */
export async function dryRun(source: string, host: Host): Promise<string | undefined> {
  const madeUp = Object.fromEntries(host.grants.map(({ name, about }) => [name, () => sampleOf(about.returns)]));
  const options = trialOptions(host, madeUp);
  const { error } = await execute(source, {
    ...options,
    moduleLoader: null,
    maxSteps: Math.min(options.maxSteps ?? Infinity, MOST_STEPS),
  });
  const isCrash = error?.kind === "runtime" || error?.code === "bad-arguments";
  return error && isCrash ? `In a dry run it fails on line ${error.line}, with the error ${error.code}.` : undefined;
}
