// Decides whether a script is good enough, and if not, what to tell the model.
import { check } from "../../run/check.js";
import { formatError, MyxoError } from "../../base/errors.js";
import { compile } from "../../run/script.js";
import type { Call } from "../../types.js";
import type { Host } from "./host.js";
import { tryOut } from "./trial.js";
import type { Attempt, Problem, TestScript } from "./types.js";

/** A small model attends to a few errors at most, and later ones often follow from the first. */
const MOST_ERRORS = 4;
const LONGEST_FEEDBACK = 2000;

export interface Standard {
  host: Host;
  tests: string | TestScript | undefined;
  standIns: Record<string, Call>;
  signal: AbortSignal;
}

export type Verdict = Pick<Attempt, "diagnostics" | "problem">;

export function problemOf(kind: Problem["kind"], errors: string[]): Problem {
  const text = errors.slice(0, MOST_ERRORS).join("\n");
  // A cut must not leave half of a surrogate pair, which a server would refuse.
  const cut = `${text.slice(0, LONGEST_FEEDBACK).replace(/\p{Cs}$/u, "")}…`;
  return { kind, message: text.length > LONGEST_FEEDBACK ? cut : text };
}

export const cutOff = (maxTokens: number, part: "reasoning" | "script"): Problem =>
  problemOf("truncated", [
    part === "reasoning"
      ? `Reasoning used up the last reply's ${maxTokens} tokens (\`maxTokens\`). Think briefly, then give the script.`
      : `The last reply was cut off after ${maxTokens} tokens at most. Write a shorter script.`,
  ]);

export function syntaxErrorIn(source: string, { options: { language } }: Host): MyxoError | undefined {
  try {
    compile(source, { language });
    return undefined;
  } catch (thrown) {
    if (thrown instanceof MyxoError) return thrown;
    throw thrown;
  }
}

async function failedTests(source: string, { host, tests, standIns, signal }: Standard): Promise<string[]> {
  if (tests === undefined) return [];
  if (typeof tests === "string") return tryOut(source, tests, host, standIns);
  const failure: unknown = await tests(source, { signal });
  if (failure === undefined) return [];
  if (typeof failure === "string") return [failure];
  throw new TypeError("`tests` must give a string that says what is wrong, or undefined if nothing is");
}

export async function judge(source: string, standard: Standard): Promise<Verdict> {
  if (source.replace(/#.*/g, "").trim() === "")
    return { diagnostics: [], problem: problemOf("empty", ["There is no code."]) };
  const diagnostics = check(source, standard.host.options);
  const errors = diagnostics.filter(({ severity }) => severity === "error").map(formatError);
  if (errors.length > 0)
    return { diagnostics, problem: problemOf(syntaxErrorIn(source, standard.host) ? "syntax" : "check", errors) };
  const failures = await failedTests(source, standard);
  standard.signal.throwIfAborted();
  return { diagnostics, problem: failures.length > 0 ? problemOf("test", failures) : null };
}
