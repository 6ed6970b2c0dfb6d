// Tries a script out with the caller's Myxo tests. Stand-ins answer for its capabilities, behind the real fence.
import { formatError, MyxoError } from "../errors.js";
import { run, runTests } from "../run.js";
import type { Call, Options, TestResult } from "../types.js";
import type { Host } from "./host.js";

const ENDED_EARLY = "The script ended before its tests could run. Don't `report` at the top level.";

function trialOptions({ options }: Host, standIns: Record<string, Call>): Options {
  const calls = new Map(Object.entries(standIns));
  const natives = Object.entries(options.natives).map(
    ([name, native]) => [name, { ...native, call: calls.get(name) ?? native.call }] as const,
  );
  return {
    ...options,
    natives: Object.fromEntries(natives),
    // As `execute` would run it.
    requireManifest: options.requireManifest ?? true,
    strict: options.strict ?? false,
    // The host hears nothing of a trial, and nobody is asked to approve a call that isn't real.
    approve: () => true,
    output: () => undefined,
    onAudit: undefined,
    onTask: undefined,
    record: undefined,
    onJournal: undefined,
    journal: undefined,
  };
}

const failuresIn = (results: TestResult[]): string[] =>
  results.flatMap(({ name, error }) => (error ? [`Failed ${JSON.stringify(name)}: ${formatError(error)}`] : []));

/** The script can have tests of its own, or end early. So the caller's stand between two that it could not have named. */
function runBetweenMarks(source: string, tests: string, options: Options): string[] {
  const mark = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const marker = `test "${mark}" { expect live }`;
  const { results } = runTests([source, marker, tests, marker].join("\n"), options);
  const opening = results.findIndex(({ name }) => name === mark);
  const failures = failuresIn(opening < 0 ? results.slice(-1) : results.slice(opening));
  const reachedEnd = results.filter(({ name }) => name === mark).length === 2;
  return failures.length > 0 || reachedEnd ? failures : [ENDED_EARLY];
}

/** What went wrong, if anything. With blank `tests` the script only has to run to its end. */
export function tryOut(source: string, tests: string, host: Host, standIns: Record<string, Call>): string[] {
  const options = trialOptions(host, standIns);
  try {
    if (tests.trim() !== "") return runBetweenMarks(source, tests, options);
    run(source, options);
    return [];
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    // Both parts parse alone, so the script's last word is a `report` or `fail` that took the tests for its value.
    return [thrown.kind === "syntax" && thrown.frames.length === 0 ? ENDED_EARLY : formatError(thrown)];
  }
}
