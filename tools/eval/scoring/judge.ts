// Judges a reply in either language. `critique` is all that a model ever hears, and is never handed the hidden checks.
import type { Value } from "../../../wasm/types.js";
import type { Check, Language, Task, VisibleTask } from "../tasks/task.js";
import { describe, listed, literal } from "../tasks/wording.js";

export type ErrorClass =
  | "truncated"
  | "empty"
  | "syntax"
  | "runtime"
  | "fence"
  | "limit"
  | "wrong-answer"
  | "wrong-calls"
  | "wrong-manifest"
  | "missing-construct";

export interface Fault {
  error: ErrorClass;
  message: string;
}

/** What a reply did under one check. */
export type Observation = Fault | { output: string; value: Value; ledger: string[] };

/** Runs replies in one language, in a sandbox. */
export interface Runner {
  readonly language: Language;
  /** Python that runs here, and not in Pyodide. */
  readonly isFenced?: boolean;
  observe(source: string, task: VisibleTask, check: Check, signal?: AbortSignal): Promise<Observation>;
  /** For a reply that passes `checks`: whether it is written as the task demands. */
  inspect?(source: string, task: VisibleTask, checks: Check[], signal?: AbortSignal): Promise<Fault | undefined>;
}

const LONGEST_QUOTE = 200;

/** `===` on numbers, so that -0 is 0. The order of keys doesn't count. */
function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const others = new Map<string, Value>(Object.entries(b));
  const entries = Object.entries<Value>(a);
  return entries.length === others.size && entries.every(([key, item]) => isSame(item, others.get(key)));
}

function compare(seen: Observation, check: Check, language: Language): Fault | undefined {
  if ("error" in seen) return seen;
  const wrong = (error: ErrorClass, actual: string): Fault => ({
    error,
    message: `Wrong result. Expected: ${describe(check, language)}. Got: ${actual.slice(0, LONGEST_QUOTE)}.`,
  });
  if ("call" in check) {
    return isSame(seen.value, check.gives) ? undefined : wrong("wrong-answer", literal(seen.value, language));
  }
  if ("ledger" in check)
    return isSame(seen.ledger, check.ledger) ? undefined : wrong("wrong-calls", listed(seen.ledger));
  const text = seen.output.trimEnd();
  const lines = text === "" ? [] : text.split("\n").map((line) => line.trimEnd());
  return isSame(lines, check.output) ? undefined : wrong("wrong-answer", listed(lines));
}

export async function firstFault(
  runner: Runner,
  source: string,
  task: VisibleTask,
  checks: Check[],
  signal?: AbortSignal,
): Promise<Fault | undefined> {
  for (const check of checks) {
    const fault = compare(await runner.observe(source, task, check, signal), check, runner.language);
    if (fault) return fault;
  }
  return undefined;
}

async function judge(runner: Runner, source: string, task: VisibleTask, checks: Check[], signal?: AbortSignal) {
  if (source.trim() === "") return { error: "empty", message: "The reply has no code." } satisfies Fault;
  return (await firstFault(runner, source, task, checks, signal)) ?? runner.inspect?.(source, task, checks, signal);
}

/** What is wrong with a reply, as far as the task's own words show. */
export const critique = async (
  runner: Runner,
  source: string,
  task: VisibleTask,
  signal?: AbortSignal,
): Promise<Fault | undefined> => judge(runner, source, task, [task.example], signal);

/** Only a class comes back, since a message would quote a hidden check. It is null for a pass. */
export async function score(
  runner: Runner,
  source: string,
  task: Task,
  signal?: AbortSignal,
): Promise<ErrorClass | null> {
  return (await judge(runner, source, task, [task.example, ...task.hidden], signal))?.error ?? null;
}
