// Tries a script out with the caller's Myxo tests. Stand-ins answer for its capabilities, behind the real fence.
import { formatError } from "../../base/errors.js";
import { execute } from "../../run/execute.js";
import type { Call, Options, ScriptError } from "../../types.js";
import type { Host } from "./host.js";
import { withStandIns } from "./stand-ins.js";

const ENDED_EARLY = "The script ended before its tests could run. Don't `report` at the top level.";

/** An error's words may quote the data that the script ran on, and the values of `globals` must not reach the model. */
function feedbackOn(error: ScriptError, { globals = {} }: Options): string {
  if (Object.keys(globals).length === 0) return formatError(error);
  return formatError({
    ...error,
    message: "it fails here",
    hint: undefined,
    file: undefined,
    stack: [],
    omittedFrames: 0,
  });
}

export function trialOptions(host: Host, standIns: Record<string, Call>): Options {
  return {
    ...withStandIns(host, standIns),
    // As it will really run, though tests are strict by default.
    strict: host.options.strict ?? false,
    // The host hears nothing of a trial.
    output: undefined,
    onAudit: undefined,
    onTask: undefined,
    onMesh: undefined,
    record: undefined,
    onJournal: undefined,
    journal: undefined,
  };
}

/** The script can have tests of its own, or end early. So the caller's follow one that it could not have named. */
async function runAfterMark(source: string, tests: string, options: Options): Promise<string[]> {
  const mark = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const run = await execute(`${source}\ntest "${mark}" { expect live }\n${tests}`, { ...options, tests: true });
  const results = run.tests?.results ?? [];
  const opening = results.findIndex(({ name }) => name === mark);
  if (opening < 0 || results[opening].error?.code === "test-not-run") {
    // Both parts parse alone, so a syntax error is a last `report` or `fail` that took that test for its value.
    const isSwallowed = run.error?.kind === "syntax" && run.error.stack.length === 0;
    return [run.error && !isSwallowed ? feedbackOn(run.error, options) : ENDED_EARLY];
  }
  return results
    .slice(opening)
    .flatMap(({ name, error }) => (error ? `Failed "${name}": ${feedbackOn(error, options)}` : []));
}

/** What went wrong, if anything. With blank `tests` the script only has to run to its end. */
export async function tryOut(
  source: string,
  tests: string,
  host: Host,
  standIns: Record<string, Call>,
): Promise<string[]> {
  const options = trialOptions(host, standIns);
  if (tests.trim() !== "" && options.language !== "python") return runAfterMark(source, tests, options);
  // A Python script can't end early, except by an error.
  const { error } = await execute(`${source}\n${tests}`, options);
  return error ? [feedbackOn(error, options)] : [];
}
