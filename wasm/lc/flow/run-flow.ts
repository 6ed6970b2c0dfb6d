// Runs a flow: freezes its sources, drives the core, keeps the clock and writes the record.
import { messageOf } from "../../base/errors.js";
import { hex } from "../../journal/format.js";
import { startTimer } from "../../base/timer.js";
import { aFunction, aRecord, aString, requireThat, rule, type Rules, validate } from "../../base/validate.js";
import { type Flow, loadCore, type Reply } from "../language/core.js";
import { testDiagnostics } from "./check-module.js";
import { newRecord } from "./records.js";
import { readSources } from "./sources.js";
import { allEvaluators, anEvaluatorList } from "../evaluators/registry.js";
import { Services } from "./services.js";
import type { Evaluator, FlowOptions, LiveEvent, RunEvent, RunRecord } from "../language/types.js";

const rules: Rules<FlowOptions> = {
  project: aRecord,
  module: aString,
  models: aRecord,
  evaluators: anEvaluatorList,
  sources: aRecord,
  id: aString,
  onEvent: aFunction,
  onCheckpoint: aFunction,
  signal: rule("an AbortSignal", (signal) => signal instanceof AbortSignal),
};

/** `start` is the record so far, whose `events` this adds to. */
async function drive(
  flow: Flow,
  start: RunRecord,
  options: FlowOptions,
  evaluators: readonly Evaluator[],
): Promise<RunRecord> {
  const startedAt = performance.now();
  const record = (): RunRecord => {
    const { artifacts, baseline, ...state } = flow.state();
    const declared = state.checkout === undefined ? [] : artifacts;
    return {
      ...start,
      ...state,
      events: [...start.events],
      baseline: Object.fromEntries(declared.map((path) => [path, baseline[path] ?? null])),
    };
  };

  // A service that ignores its signal must not hold the run, so every wait races this.
  const ended = new AbortController();
  const stopped = new Promise<Reply>((resolve) => {
    ended.signal.addEventListener("abort", () => resolve({}));
  });
  const stop = (why: "cancelled" | "timeout"): void => {
    flow.stop(why);
    ended.abort();
  };
  const cancel = (): void => stop("cancelled");
  const stopTimer = startTimer(flow.timeLimitMs, () => stop("timeout"));
  options.signal?.addEventListener("abort", cancel);
  if (options.signal?.aborted) cancel();

  let place = { line: 1, iteration: 0 };
  const announce = (event: RunEvent | LiveEvent): void => {
    event.ms = performance.now() - startedAt;
    place = { line: event.line, iteration: event.iteration };
    if (event.type !== "statement" && event.type !== "loading" && event.type !== "text") start.events.push(event);
    options.onEvent?.(event);
  };
  const services = new Services({
    project: options.project,
    models: options.models,
    flow,
    sources: start.sources,
    evaluators,
    signal: ended.signal,
    onProgress: (progress) => {
      if (!ended.signal.aborted) announce({ ...progress, ...place, ms: 0 });
    },
    saveCheckpoint: async () => {
      await options.onCheckpoint?.(record());
    },
  });

  try {
    await Promise.race([stopped, services.serve({ type: "checkpoint" })]);
    for (let usage: Reply["usage"]; ;) {
      const { events, request } = flow.advance();
      for (const event of events) announce(event.type === "generated" && usage ? { ...event, usage } : event);
      if (!request) return record();
      if (ended.signal.aborted) continue;
      const reply: Reply = await Promise.race([
        stopped,
        services.serve(request).catch((thrown: unknown) => ({ error: messageOf(thrown) })),
      ]);
      if (request.type === "generate") usage = reply.usage;
      flow.reply(reply);
    }
  } finally {
    stopTimer();
    options.signal?.removeEventListener("abort", cancel);
    ended.abort();
    services.dispose();
  }
}

/**
 * Runs a module's flow, and writes nothing to the project. Whatever the flow, the model or the candidate does, this
 * resolves with a record. It rejects only for a bad option, an `onEvent` that throws, or a first checkpoint that fails.
 */
export async function runFlow(options: FlowOptions): Promise<RunRecord> {
  validate(options, rules);
  requireThat(options.project, aRecord, "project");
  requireThat(options.module, aString, "module");
  const evaluators = allEvaluators(options.evaluators);
  const core = await loadCore();
  const start = newRecord({
    id: options.id ?? hex(crypto.getRandomValues(new Uint8Array(16))),
    project: options.project.id,
    module: options.module,
    sources: { spec: "", flow: "", tests: {} },
  });
  const { sources, diagnostics } = options.sources
    ? { sources: structuredClone(options.sources), diagnostics: [] }
    : await readSources(options.project, options.module, evaluators);
  if (!sources) return { ...start, outcome: "Blocked", reason: `${diagnostics[0].code}: ${diagnostics[0].message}` };
  start.sources = sources;
  const broken = (await testDiagnostics(sources, start.module, evaluators)).at(0);
  if (broken) {
    const { file, line, code, message } = broken;
    return { ...start, outcome: "Blocked", reason: `${file}:${line}: ${code}: ${message}` };
  }

  const flow = core.start(start.id, start.module, start.sources, evaluators);
  try {
    return await drive(flow, start, options, evaluators);
  } finally {
    flow.dispose();
  }
}
