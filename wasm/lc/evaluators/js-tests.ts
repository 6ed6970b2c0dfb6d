// The gate `js-tests-v1`, from the host's side. The verdict is of the files as they are. A traced copy then runs only to
// say which lines each failure went through.
import type { Candidate } from "../language/types.js";
import { tracing } from "./javascript.js";
import type { Verdict } from "./protocol.js";
import { runGate } from "./run-gate.js";

export async function testJavaScript(candidate: Candidate, signal: AbortSignal): Promise<Verdict> {
  const verdict = await runGate("js-tests-v1", candidate, signal);
  const scripts = candidate.files.filter(({ path }) => path.endsWith(".js"));
  // With several files, a line's number would not say which.
  if (verdict.status !== "Fail" || !verdict.total || scripts.length !== 1) return verdict;
  const [{ path, content }] = scripts;
  const traced = await tracing(content).catch(() => undefined);
  if (traced === undefined) return verdict;
  const files = [{ path, content: traced }];
  const { passed, total, message } = await runGate("js-tests-v1", { ...candidate, files, tracedFrom: content }, signal);
  return passed === verdict.passed && total === verdict.total ? { ...verdict, message } : verdict;
}
