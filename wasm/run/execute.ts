// The asynchronous way to run a script, which shares its thread with the rest of the host.
import { loadSchemaLibrary } from "#platform";
import { hasSchemas } from "../fence/capabilities.js";
import { Driver, resultOfFailure } from "./driver.js";
import { hasEngine, init, type InitOptions, LIBRARY_NAME, Tier } from "../engine/load.js";
import type { CallHooks } from "../fence/call-hooks.js";
import { hasMcpClient, listMcpTools } from "../mcp/servers.js";
import type { Recorder } from "../journal/recorder.js";
import { languageOf, type Script, sourceOf } from "./script.js";
import { validateOptions } from "./settings.js";
import { TimeShare } from "./time-share.js";
import { startTimer } from "../base/timer.js";
import type { McpServers, Options, Result } from "../types.js";

const LEAST_TIME_TO_SAVE_MS = 1000;

/** Resolves when a reply comes, a timer or the deadline passes, or the signal aborts. */
function nextChange({ replies, calls, clock, settings: { signal } }: Driver, saving?: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    // The time that a person takes to decide is not the run's.
    const isDeadlineSuspended = calls.awaitsDecision;
    const areTimersHeld = saving !== undefined || calls.pause !== undefined;
    const since = performance.now();
    const wake = (): void => {
      if (replies.onChange !== wake) return;
      replies.onChange = undefined;
      if (isDeadlineSuspended) replies.deadline += performance.now() - since;
      stopTimer();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const deadline = isDeadlineSuspended ? Infinity : replies.deadline;
    const alarm = areTimersHeld ? Infinity : clock.alarm;
    const stopTimer = startTimer(Math.min(deadline, alarm) - since, wake);
    signal?.addEventListener("abort", wake);
    replies.onChange = wake;
    saving?.catch(reject).finally(wake);
    if (signal?.aborted) wake();
  });
}

export async function runToEnd(driver: Driver): Promise<Result> {
  const { recorder, replies } = driver;
  const share = new TimeShare();
  const pendingSave = (): Promise<void> | undefined => (recorder && !replies.stopIfDue() ? recorder.save() : undefined);
  // An answer that came while the run was in the queue is saved first too.
  const advance = (): Result | undefined => (recorder?.mustWait && !replies.stopIfDue() ? undefined : driver.advance());
  for (;;) {
    const saving = pendingSave();
    const turn = saving ? undefined : share.take(advance);
    const result = turn instanceof Promise ? await turn : turn;
    if (result) return result;
    const isIdle = driver.isWaiting && !replies.hasChanged && !recorder?.mustWait;
    if (saving ?? isIdle) {
      await nextChange(driver, saving);
      share.hasWaited = true;
    }
  }
}

/** Even a run that was stopped gets a moment to save, but a store that never answers can't hold it for ever. */
function lastSave(recorder: Recorder, { replies, settings: { signal } }: Driver): Promise<void> {
  return new Promise((resolve, reject) => {
    const end = (): void => {
      stopTimer();
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const msLeft = signal?.aborted ? 0 : replies.deadline - performance.now();
    const stopTimer = startTimer(Math.max(msLeft, LEAST_TIME_TO_SAVE_MS), end);
    signal?.addEventListener("abort", end);
    recorder.finish().catch(reject).finally(end);
  });
}

/** What a module names is not known until it is too late, so any module may need the library. */
function needsOf(program: string | Script, options: Options): InitOptions | undefined {
  if (languageOf(program, options) === "python") return { language: "python" };
  const mayWeave = Boolean((Object(options) as Options).moduleLoader);
  return mayWeave || LIBRARY_NAME.test(sourceOf(program)) ? { extended: true } : undefined;
}

async function withListedTools(options: Options, servers: McpServers): Promise<Options> {
  validateOptions(options);
  try {
    return { ...options, mcp: await listMcpTools(servers, { signal: options.signal }) };
  } catch (thrown) {
    if (!options.signal?.aborted) throw thrown;
    // It ends as cancelled before its first step, and a store must not keep it with no tools.
    const { signal, language, file, onAudit, record, journal, onJournal, globals } = options;
    return { signal, language, file, onAudit, record, globals, ...(!options.store && { journal, onJournal }) };
  }
}

/**
 * Runs an untrusted script. Whatever the script does, this resolves, with `ok` saying how it went. It rejects only for
 * the caller's own faults: a bad option, an MCP client that can't list its tools, a `store` that fails, or an `output`, `onAudit`,
 * `onMesh`, `onTask` or `onJournal` that throws.
 */
export function execute(program: string | Script, options: Options = {}): Promise<Result> {
  return executeWith(program, options, undefined);
}

export async function executeWith(program: string | Script, options: Options, hooks?: CallHooks): Promise<Result> {
  const { mcp, store } = Object(options) as Options;
  const listed = mcp && hasMcpClient(mcp) ? await withListedTools(options, mcp) : options;
  if (hasSchemas(listed)) await loadSchemaLibrary();
  const needs = hasEngine(Tier.python) ? undefined : needsOf(program, listed);
  // Another run may break the engine between its loading and this one's turn.
  do await init(undefined, needs);
  while (!hasEngine());
  if (store && !hooks && listed.store) {
    validateOptions(listed);
    return store.keep(program, listed);
  }
  let driver: Driver;
  try {
    driver = new Driver(program, listed, "execute", hooks);
  } catch (thrown) {
    return resultOfFailure(thrown);
  }
  let result: Result;
  try {
    result = await runToEnd(driver);
  } finally {
    driver.close();
  }
  if (driver.recorder && driver.settings.onJournal) await lastSave(driver.recorder, driver);
  driver.tasks.deliverNews();
  if (driver.settings.runsTests) result.tests = driver.testReport(result.error);
  const journal = driver.journalFor(result);
  return journal ? { ...result, journal } : result;
}
