// Version 1 of a host as links and drafts store it. People keep both, so whatever this accepts it must always accept.
import * as v from "valibot";
import { type Capability, HIGHEST_CEILING, HIGHEST_LIMITS, LABEL, MOST_LABELS } from "./host";

const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(HIGHEST_CEILING));
const limit = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));

const labels = v.pipe(v.array(v.pipe(v.string(), v.regex(LABEL))), v.maxLength(MOST_LABELS));

const grant = v.strictObject({
  granted: v.boolean(),
  max: v.optional(amount),
  total: v.optional(amount),
  perRun: v.optional(v.pipe(amount, v.integer())),
  confirm: v.optional(v.boolean()),
  labels: v.optional(labels),
  accepts: v.optional(labels),
  sealed: v.optional(v.boolean()),
});

export const hostSchemaOf = (capabilities: readonly Capability[]) =>
  v.strictObject({
    grants: v.record(v.picklist(capabilities.map(({ name }) => name)), grant),
    limits: v.strictObject({
      timeoutMs: limit(HIGHEST_LIMITS.timeoutMs),
      maxMemory: limit(HIGHEST_LIMITS.maxMemory),
      maxOutput: limit(HIGHEST_LIMITS.maxOutput),
      maxDepth: limit(HIGHEST_LIMITS.maxDepth),
      maxSteps: v.optional(limit(HIGHEST_LIMITS.maxSteps)),
    }),
    // Only release 0.1.0 wrote this.
    lang: v.optional(v.picklist(["2.0", "1.5"])),
    strict: v.boolean(),
    language: v.optional(v.literal("python")),
  });
