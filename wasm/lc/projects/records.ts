// Checks the shape of a stored run record, which may be damaged or come from a later release.
import { RECORD_VERSION } from "../run-flow.js";
import type { RunOutcome, RunRecord } from "../types.js";
import { ProjectError } from "./errors.js";

const OUTCOMES: unknown[] = [
  "Accepted",
  "NeedsReview",
  "Unresolved",
  "Blocked",
  "Cancelled",
  "Interrupted",
] satisfies RunOutcome[];

type Test = (value: unknown) => boolean;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const isString = (value: unknown): value is string => typeof value === "string";

const optional = (test: Test) => (value: unknown) => value === undefined || test(value);
const mapOf = (test: Test) => (value: unknown) => isObject(value) && Object.values(value).every(test);
const isListOfObjects: Test = (value) => Array.isArray(value) && value.every(isObject);

const FIELDS: Record<Exclude<keyof RunRecord, "version">, Test> = {
  id: isString,
  project: isString,
  module: isString,
  sources: (value) => isObject(value) && isString(value.spec) && isString(value.flow) && mapOf(isString)(value.tests),
  startedAt: Number.isSafeInteger,
  appliedAt: optional(Number.isSafeInteger),
  checkout: optional(isString),
  baseline: mapOf((text) => text === null || isString(text)),
  files: mapOf(isString),
  events: isListOfObjects,
  outcome: (value) => OUTCOMES.includes(value),
  reason: optional(isString),
  evidence: optional((value) => isObject(value) && isListOfObjects(value.gates)),
};

export function checkRecord(value: unknown): asserts value is RunRecord {
  if (!isObject(value) || value.version !== RECORD_VERSION) {
    throw new ProjectError("bad-record", `this is not a run record of version ${RECORD_VERSION}`);
  }
  for (const [name, isValid] of Object.entries(FIELDS)) {
    if (!isValid(value[name])) throw new ProjectError("bad-record", `the run record's \`${name}\` is damaged`);
  }
}
