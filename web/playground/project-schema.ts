// Version 1 of a project as links and drafts store it. People keep both, so whatever this accepts it must always accept.
import * as v from "valibot";
import { DEMO_CAPABILITIES, defaultHost, HIGHEST_CEILING, HIGHEST_LIMITS } from "../running/host";
import { FILE_NAME, MAIN_FILE, MOST_FILES, type Project } from "./project";

const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(HIGHEST_CEILING));
const limit = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));

const grant = v.strictObject({
  granted: v.boolean(),
  max: v.optional(amount),
  total: v.optional(amount),
  perRun: v.optional(v.pipe(amount, v.integer())),
  confirm: v.optional(v.boolean()),
});

const host = v.strictObject({
  grants: v.record(v.picklist(DEMO_CAPABILITIES.map(({ name }) => name)), grant),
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
});

const files = v.pipe(
  v.tupleWithRest(
    [v.strictObject({ name: v.literal(MAIN_FILE), source: v.string() })],
    v.strictObject({ name: v.pipe(v.string(), v.regex(FILE_NAME)), source: v.string() }),
  ),
  v.check((all) => all.length <= MOST_FILES && new Set(all.map(({ name }) => name)).size === all.length),
);

export const projectSchema: v.GenericSchema<unknown, Project> = v.pipe(
  v.strictObject({
    files,
    host: v.optional(host, () => defaultHost() as v.InferInput<typeof host>),
  }),
  v.transform(({ files, host: { lang, ...host } }) => ({ files, host, ...(lang === "1.5" && { needsUpgrade: true }) })),
);
