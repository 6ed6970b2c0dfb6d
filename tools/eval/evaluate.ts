// The eval itself, for `myxo eval` and the Scoreboard page: asks a model for each task, and scores its replies.
import { init } from "../../wasm/engine/load.js";
import { hex } from "../../wasm/journal/format.js";
import type { Model } from "../../wasm/ai/models/types.js";
import { authorFor, type Commission } from "./authors.js";
import { type Runner, score } from "./scoring/judge.js";
import {
  type EvalRecord,
  type Outcome,
  RECORD_VERSION,
  type RecordedAttempt,
  runKey,
  type RunIdentity,
  type Settings,
} from "./scoring/records.js";
import type { Task, TaskSet } from "./tasks/task.js";
import { tasksIn } from "./tasks/index.js";
import { requestFor } from "./tasks/wording.js";

async function digest(text: string): Promise<string> {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), 0, 6));
}

export function suiteDigest(set: TaskSet): Promise<string> {
  const worded = tasksIn("myxo", set).map((task) => [task, requestFor(task, "myxo"), requestFor(task, "python")]);
  return digest(JSON.stringify(worded));
}

export async function identify(model: string, settings: Settings, set: TaskSet): Promise<RunIdentity> {
  const prompt = await digest(await authorFor(settings).instructions(settings));
  return { model, settings, suite: await suiteDigest(set), prompt };
}

/** The tasks that `records` has no result for, in this run. */
export function tasksLeft(tasks: readonly Task[], run: RunIdentity, records: readonly EvalRecord[]): Task[] {
  const done = new Set(records.filter((record) => runKey(record) === runKey(run)).map(({ task }) => task));
  return tasks.filter(({ id }) => !done.has(id));
}

export async function outcomeOf(
  runner: Runner,
  { source, truncated }: Pick<RecordedAttempt, "source" | "truncated">,
  task: Task,
  signal?: AbortSignal,
): Promise<Outcome> {
  const error = truncated ? "truncated" : await score(runner, source, task, signal);
  return { passed: error === null, error };
}

async function recordOf(task: Task, run: RunIdentity, commission: Commission): Promise<EvalRecord> {
  const { runner, signal } = commission;
  const started = performance.now();
  const { id, bucket, text, uses, natives, tools, declares, example } = task;
  const drafts = await authorFor(run.settings).attempt(
    { id, bucket, text, uses, natives, tools, declares, example },
    commission,
  );
  const attempts = drafts.map(({ source, problem }): RecordedAttempt => {
    const truncated = problem?.kind === "truncated";
    return { source, truncated, parses: !truncated && problem?.kind !== "syntax" };
  });
  const [first, last] = [attempts.at(0), attempts.at(-1)];
  if (!first || !last) throw new Error(`There was no attempt at ${id}`);
  const firstTry = await outcomeOf(runner, first, task, signal);
  const spent = (kind: "promptTokens" | "completionTokens"): number =>
    drafts.reduce((sum, { usage }) => sum + usage[kind], 0);
  return {
    version: RECORD_VERSION,
    task: task.id,
    ...run,
    firstTry,
    afterRepair: last === first ? firstTry : await outcomeOf(runner, last, task, signal),
    attempts,
    tokens: { prompt: spent("promptTokens"), completion: spent("completionTokens") },
    ms: Math.round(performance.now() - started),
    time: new Date().toISOString(),
  };
}

export interface EvalOptions {
  run: RunIdentity;
  tasks: readonly Task[];
  model: Model;
  /** For the run's language. */
  runner: Runner;
  /** How many tasks the model is given at once. */
  jobs?: number;
  signal: AbortSignal;
  onStart?: (task: Task) => void;
  /** Awaited, so that a result is stored before its job goes on. */
  onRecord: (record: EvalRecord) => void | Promise<void>;
}

/** Rejects if the model fails or the signal aborts. A task that was under way then gets no record, and is not a failure. */
export async function evaluate({
  run,
  tasks,
  model,
  runner,
  jobs = 1,
  signal,
  onStart,
  onRecord,
}: EvalOptions): Promise<void> {
  await init();
  const failure = new AbortController();
  const commission = { model, runner, settings: run.settings, signal: AbortSignal.any([signal, failure.signal]) };
  const queue = tasks.values();
  const work = async (): Promise<void> => {
    for (const task of queue) {
      commission.signal.throwIfAborted();
      onStart?.(task);
      await onRecord(await recordOf(task, run, commission));
    }
  };
  const workers = Array.from({ length: Math.min(jobs, tasks.length) }, work);
  await Promise.all(workers.map((worker) => worker.catch((thrown: unknown) => failure.abort(thrown))));
  failure.signal.throwIfAborted();
}
