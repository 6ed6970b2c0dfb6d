// The results file: JSON Lines, one record for each task of each run. Users keep these, so version 1 must stay readable.
import { aBoolean, aCount, anAmount, aString, isRecord, type Rule, rule } from "../../../wasm/base/validate.js";
import type { ErrorClass } from "./judge.js";
import type { Language } from "../tasks/task.js";

export const RECORD_VERSION = 1;

export interface Settings {
  language: Language;
  grammar: boolean;
  /** Whether Myxo was taught by the short prompt. A record without it had the full one. */
  isShort?: boolean;
  /** Whether Python was written by `write`, and run behind the fence. A record without it is of the Pyodide control. */
  isFenced?: boolean;
  maxRepairs: number;
  maxTokens: number;
  temperature: number;
  seed: number;
}

/** What makes records one run's. */
export interface RunIdentity {
  model: string;
  settings: Settings;
  /** Digests of the tasks and of the fixed prompt with its grammar, so that results from before a change are not taken for new ones. */
  suite: string;
  prompt: string;
}

export interface Outcome {
  passed: boolean;
  error: ErrorClass | null;
}

export interface RecordedAttempt {
  source: string;
  truncated: boolean;
  /** Whether it parses. */
  parses: boolean;
}

export interface EvalRecord extends RunIdentity {
  version: typeof RECORD_VERSION;
  task: string;
  firstTry: Outcome;
  /** Of the last attempt, which is the first if there was no repair. */
  afterRepair: Outcome;
  attempts: RecordedAttempt[];
  tokens: { prompt: number; completion: number };
  ms: number;
  /** When it ended, in ISO 8601. */
  time: string;
}

/** Other keys are let through: a later release may add some. */
const shaped = (expected: string, rules: Record<string, Rule>): Rule =>
  rule(expected, (value) => isRecord(value) && Object.entries(rules).every(([key, each]) => each.accepts(value[key])));

const anOutcome = shaped("{ passed, error }", {
  passed: aBoolean,
  error: rule("", (value) => value === null || typeof value === "string"),
});
const anAttempt = shaped("", { source: aString, truncated: aBoolean, parses: aBoolean });

const FIELDS: Record<string, Rule> = {
  model: aString,
  task: aString,
  suite: aString,
  prompt: aString,
  settings: shaped("{ language, grammar, maxRepairs, maxTokens, temperature, seed }", {
    language: rule("", (value) => value === "myxo" || value === "python"),
    grammar: aBoolean,
    maxRepairs: aCount,
    maxTokens: aCount,
    temperature: anAmount,
    seed: aCount,
  }),
  firstTry: anOutcome,
  afterRepair: anOutcome,
  attempts: rule(
    "a list of { source, truncated, parses }",
    (all) => Array.isArray(all) && all.every((each) => anAttempt.accepts(each)),
  ),
  tokens: shaped("{ prompt, completion }", { prompt: aCount, completion: aCount }),
  ms: anAmount,
};

const OPENING = '{"version":';

export const lineOf = ({ version, ...rest }: EvalRecord): string => `${JSON.stringify({ version, ...rest })}\n`;

function recordIn(line: string): EvalRecord | undefined {
  let parsed: unknown;
  try {
    parsed = JSON.parse(line);
  } catch {
    // A write that was cut short. The next run starts a new line after it, so it may stand anywhere.
    if (line.startsWith(OPENING) || OPENING.startsWith(line)) return undefined;
  }
  if (!isRecord(parsed) || parsed.version === undefined) throw new Error("it is not a result of `myxo eval`");
  if (parsed.version !== RECORD_VERSION) {
    throw new Error(`its version is ${JSON.stringify(parsed.version)}, and this release reads only ${RECORD_VERSION}`);
  }
  for (const [key, field] of Object.entries(FIELDS)) {
    if (!field.accepts(parsed[key])) throw new Error(`\`${key}\` must be ${field.expected}`);
  }
  return parsed as unknown as EvalRecord;
}

/** Skips torn lines, and throws at any other that is no record. `name` is the file's, for that message. */
export function parseRecords(text: string, name: string): EvalRecord[] {
  return text.split("\n").flatMap((line, index) => {
    try {
      return recordIn(line.trim()) ?? [];
    } catch (thrown) {
      throw new Error(`${name}, line ${index + 1}: ${(thrown as Error).message}`, { cause: thrown });
    }
  });
}

/** The same for runs that are comparable: one model under one set of settings. */
export function setUpKey({ model, settings }: Pick<RunIdentity, "model" | "settings">): string {
  const { language, grammar, isShort = false, isFenced = false, maxRepairs, maxTokens, temperature, seed } = settings;
  return JSON.stringify([model, language, grammar, isShort, isFenced, maxRepairs, maxTokens, temperature, seed]);
}

export const runKey = (run: RunIdentity): string => `${setUpKey(run)} ${run.suite} ${run.prompt}`;
