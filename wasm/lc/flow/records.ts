// The run record as it is stored: how one begins, and the check of one that may be damaged or from a later release.
import { isRecord } from "../../base/validate.js";
import type { RunOutcome, RunRecord } from "../language/types.js";
import { ProjectError } from "./errors.js";

const RECORD_VERSION = 1;

/** It says Interrupted, which stays true if the tab or the process ends before the run does. */
export function newRecord(run: Pick<RunRecord, "id" | "project" | "module" | "sources">): RunRecord {
  return {
    version: RECORD_VERSION,
    ...run,
    startedAt: Date.now(),
    baseline: {},
    files: {},
    events: [],
    outcome: "Interrupted",
  };
}

const OUTCOMES: unknown[] = [
  "Accepted",
  "NeedsReview",
  "Unresolved",
  "Blocked",
  "Cancelled",
  "Interrupted",
] satisfies RunOutcome[];

type Test = (value: unknown) => boolean;

export const isString = (value: unknown): value is string => typeof value === "string";

const optional = (test: Test) => (value: unknown) => value === undefined || test(value);
const mapOf = (test: Test) => (value: unknown) => isRecord(value) && Object.values(value).every(test);
const isListOfObjects: Test = (value) => Array.isArray(value) && value.every(isRecord);

const FIELDS: Record<Exclude<keyof RunRecord, "version">, Test> = {
  id: isString,
  project: isString,
  module: isString,
  sources: (value) => isRecord(value) && isString(value.spec) && isString(value.flow) && mapOf(isString)(value.tests),
  startedAt: Number.isSafeInteger,
  appliedAt: optional(Number.isSafeInteger),
  isImported: optional((value) => typeof value === "boolean"),
  checkout: optional(isString),
  baseline: mapOf((text) => text === null || isString(text)),
  files: mapOf(isString),
  events: isListOfObjects,
  outcome: (value) => OUTCOMES.includes(value),
  reason: optional(isString),
  evidence: optional((value) => isRecord(value) && isListOfObjects(value.gates)),
};

export function checkRecord(value: unknown): asserts value is RunRecord {
  if (!isRecord(value) || value.version !== RECORD_VERSION) {
    throw new ProjectError("bad-record", `this is not a run record of version ${RECORD_VERSION}`);
  }
  for (const [name, isValid] of Object.entries(FIELDS)) {
    if (!isValid(value[name])) throw new ProjectError("bad-record", `the run record's \`${name}\` is damaged`);
  }
}
