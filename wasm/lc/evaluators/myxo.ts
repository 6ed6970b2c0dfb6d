// The gates of `myxo-v1`. A candidate runs as any untrusted script does: in `execute`, with its limits and no capability.
// Of the test file, a message holds only a test's name and its input.
import { linesThatRan, quote, resolvePath, shorten, testsFailed } from "./gate.js";
import { check } from "../../run/check.js";
import { init } from "../../engine/load.js";
import { execute } from "../../run/execute.js";
import type { Diagnostic, ModuleLoader, ScriptError } from "../../types.js";
import { loadCore } from "../language/core.js";
import type { Candidate } from "../language/types.js";
import type { Verdict } from "./protocol.js";

const MOST_ERRORS_SHOWN = 4;
const MOST_TRACED_STEPS = 100_000;
const NO_TESTS: Verdict = {
  status: "Unknown",
  message: "There are no tests. Write `test` blocks in the module's .test.myx file.",
};

const scriptsOf = ({ files }: Candidate): Candidate["files"] => files.filter(({ path }) => path.endsWith(".myx"));

/** A candidate chose parts of this text, so it is held to one short line. */
const oneLine = (text: string): string => shorten(text, 200).replace(/\s/g, " ");

function explain({ file, line, excerpt, message, hint }: Diagnostic | ScriptError): string {
  const code = quote(excerpt.split("\n")[0].trim());
  return `${String(file)}, line ${line}, ${code}: ${oneLine(message)}${hint === undefined ? "" : `; ${oneLine(hint)}`}.`;
}

export async function checkArtifacts(candidate: Candidate): Promise<Verdict> {
  const scripts = scriptsOf(candidate);
  if (scripts.length === 0) return { status: "Fail", message: "There is no .myx file to check." };
  await init();
  const moduleLoader = loaderOf(scripts);
  const errors = scripts
    .flatMap(({ path, content }) => check(content, { file: path, natives: {}, moduleLoader }))
    .filter(({ severity }) => severity === "error");
  if (errors.length === 0) return { status: "Pass", message: "`check` found no error." };
  return { status: "Fail", message: errors.slice(0, MOST_ERRORS_SHOWN).map(explain).join("\n") };
}

function loaderOf(scripts: Candidate["files"]): ModuleLoader {
  return (wanted, from = "") => {
    const key = resolvePath(from, `./${wanted}`);
    const script = scripts.find(({ path }) => path === key);
    if (!script) throw new Error("the candidate has no such file");
    return { key, source: script.content };
  };
}

/** An error with no file is in the test file, whose lines and hints the model must not see. */
function explainFailure(error: ScriptError, scripts: Candidate["files"], call: string | undefined): string {
  if (error.file !== undefined) return explain(error) + (call ? ` The call was ${oneLine(call)}.` : "");
  const input = call ? `for ${oneLine(call)}, ` : "";
  const repair = error.code === "unknown-name" ? "; define it, and `expose` it" : "";
  return `${scripts.map(({ path }) => path).join(", ") || "The candidate"}: ${input}${oneLine(error.message)}${repair}.`;
}

/** Makes the call again on a traced copy, which decides nothing. With several files, a line's number would not say which. */
async function traceOf(scripts: Candidate["files"], call: string | undefined, signal: AbortSignal): Promise<string> {
  if (call === undefined || scripts.length !== 1) return "";
  const [{ content }] = scripts;
  const source = (await loadCore()).tracing(content);
  const options = { moduleLoader: () => ({ key: "traced", source }), seed: 0, maxSteps: MOST_TRACED_STEPS, signal };
  const { output, error } = await execute(`weave "traced"\n${call}`, options);
  const ran = Array.from(output.matchAll(/^@(\d+)$/gm), ([, line]) => Number(line));
  return error ? "" : linesThatRan(content, new Set(ran), ran.at(-1) ?? 0);
}

export async function testArtifacts(candidate: Candidate, signal: AbortSignal): Promise<Verdict> {
  const { tests } = candidate;
  if (tests === undefined || !/\btest\b/.test(tests)) return NO_TESTS;
  const scripts = scriptsOf(candidate);
  const core = await loadCore();
  for (const { path, content } of scripts) {
    const problem = core.tamperingProblem(content, tests);
    if (problem !== undefined) return { status: "Fail", message: `${path}, ${problem}` };
  }

  // The seed is fixed so that one candidate always gets one verdict.
  const { error, tests: report } = await execute(tests, {
    tests: true,
    moduleLoader: loaderOf(scripts),
    seed: 0,
    signal,
  });
  signal.throwIfAborted();
  if (error?.kind === "syntax" && error.file === undefined) {
    return { status: "Unknown", message: `The test file has a syntax error on line ${error.line}.` };
  }
  // An error that ends the run is among the results, as one more failed test.
  const results = report?.results ?? [];
  if (results.length === 0) return NO_TESTS;
  const calls = core.testedCalls(tests);
  const failures: string[] = [];
  for (const { name, error } of results) {
    if (!error) continue;
    const inTests = [error, ...error.stack].find(({ file }) => file === undefined);
    const call = inTests && calls[inTests.line];
    const trace = failures.length < MOST_ERRORS_SHOWN ? await traceOf(scripts, call, signal) : "";
    failures.push(`Test ${quote(name)}: ${explainFailure(error, scripts, call)}${trace}`);
  }
  const counts = { passed: results.length - failures.length, total: results.length };
  if (failures.length > 0) return { status: "Fail", message: testsFailed(failures, results.length), ...counts };
  return { status: "Pass", message: `${results.length} of ${results.length} tests passed.`, ...counts };
}
