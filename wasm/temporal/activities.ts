// What a worker does for a script's workflow: replays the script up to its next calls, makes one, or asks its account.
import { Context } from "@temporalio/activity";
import type { Client } from "@temporalio/client";
import { isA, leavesOutcomeUnknown, messageOf, NotPerformed } from "../base/errors.js";
import { startTimer } from "../base/timer.js";
import { ByteReader, ByteWriter } from "../engine/bytes.js";
import { init, loadedEngine } from "../engine/load.js";
import { readOrdered, writeValue } from "../engine/wire.js";
import { budgetsOf } from "../fence/budgets.js";
import type { DelegatedAnswer, DelegatedCall } from "../fence/call-hooks.js";
import { capabilitiesOf } from "../fence/capabilities.js";
import { pack, unpack } from "../fence/receipts.js";
import { restore, store, type Stored } from "../journal/format.js";
import { listMcpTools } from "../mcp/servers.js";
import { executeWith } from "../run/execute.js";
import { termsOf, tighterTerms, underTerms } from "../run/kept-terms.js";
import type { Options, Value } from "../types.js";
import {
  type AccountRequest,
  type Activities,
  type Answers,
  type OpenCall,
  QUERIES,
  type RunState,
  type Step,
  SIGNALS,
  VERSION,
} from "./protocol.js";

/** The options of `execute` that a worker can set for every script. */
export type WorkerHost = Omit<
  Options,
  | "approve"
  | "resolve"
  | "record"
  | "journal"
  | "onJournal"
  | "store"
  | "account"
  | "runId"
  | "language"
  | "globals"
  | "signal"
>;

const HEARTBEAT_MS = 2000;

/** In a journal's form. Throws if it is not data. */
export function storedFormOf(data: unknown, name: string): Stored {
  const out = new ByteWriter();
  writeValue(out, data, name, false);
  return store(readOrdered(new ByteReader(out.bytes)));
}

async function beating<T>(work: Promise<T>): Promise<T> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  return work.finally(() => clearInterval(timer));
}

/** A script's faults are results. So it fails only for the host's, or if Temporal can't be reached. */
async function advance(client: Client, host: Options, answers: Answers): Promise<Step> {
  const { workflowExecution: run } = Context.current().info;
  const state = await client.workflow.getHandle(run?.workflowId ?? "", run?.runId).query<RunState>(QUERIES.journal);
  const { version, source, language, globals } = state.input;
  if (version !== VERSION)
    throw new TypeError(`The workflow's input has version ${version}, but this release reads ${VERSION}`);
  await init(undefined, { language });

  const { budgets, ...unbudgeted } = host;
  const now = termsOf({ ...unbudgeted, language }, budgets);
  const terms = state.terms ? tighterTerms(state.terms, now) : now;
  const calls: OpenCall[] = [];
  function delegate(call: DelegatedCall): DelegatedAnswer | undefined {
    const answer = answers[call.seq] as DelegatedAnswer | undefined;
    if (answer) return { ...answer, value: restore(answer.value as Stored) };
    const { timeoutMs } = terms.policy[call.cap];
    calls.push({
      ...call,
      ...(pack({ args: call.args, named: call.named }) as Pick<OpenCall, "args" | "named">),
      budgets: budgetsOf(terms.budgets, call.cap),
      timeoutMs,
    });
    return undefined;
  }

  const given = globals ? Object.fromEntries(restore(globals as Stored) as Map<string, unknown>) : undefined;
  const options = underTerms({ ...unbudgeted, language, globals: given, journal: state.journal, record: true }, terms);
  const { journal, waiting, ...result } = await executeWith(source, options, { delegate });
  const { entries = [], ...header } = journal ?? {};
  return {
    ...(!state.journal && { terms, header: header as Step["header"] }),
    added: entries.slice(state.journal?.entries.length),
    calls,
    result: waiting ? undefined : pack(result),
  };
}

/** Whatever the native does is an answer. Only the loss of the worker fails this activity. */
async function make(
  host: Options,
  { cap, args, callId, timeoutMs = Infinity, isRepeat }: OpenCall,
): Promise<DelegatedAnswer> {
  const { info, cancellationSignal } = Context.current();
  const startedAt = performance.now();
  const answerOf = (outcome: DelegatedAnswer["outcome"], value: unknown): DelegatedAnswer => ({
    outcome,
    value,
    ms: performance.now() - startedAt,
  });
  async function attempt(signal: AbortSignal): Promise<DelegatedAnswer> {
    let result: unknown;
    try {
      await init();
      const native = capabilitiesOf(host, loadedEngine()).get(cap)?.call;
      if (!native) throw new NotPerformed("this worker does not grant it");
      result = await native(unpack(args) as Value[], { callId, signal });
    } catch (thrown) {
      const hasDoneNothing = isA(thrown, NotPerformed) && info.attempt === 1 && !isRepeat;
      return answerOf(
        leavesOutcomeUnknown(thrown) ? "unknown" : hasDoneNothing ? "notPerformed" : "threw",
        messageOf(thrown),
      );
    }
    try {
      return answerOf("returned", storedFormOf(result, "its result"));
    } catch (thrown) {
      return answerOf("notData", messageOf(thrown));
    }
  }

  const late = new AbortController();
  return new Promise((resolve) => {
    const stopTimer = startTimer(timeoutMs, () => {
      resolve(answerOf("timedOut", `no answer came within ${timeoutMs} ms`));
      late.abort();
    });
    void attempt(AbortSignal.any([late.signal, cancellationSignal]))
      .then(resolve)
      .finally(stopTimer);
  });
}

async function tellAccount(client: Client, account: string, request: AccountRequest): Promise<void> {
  await client.workflow.signalWithStart("myxoAccount", {
    workflowId: `myxo-account-${account}`,
    taskQueue: Context.current().info.taskQueue,
    args: [VERSION],
    signal: SIGNALS.account,
    signalArgs: [request],
  });
}

/** The activities of a worker that grants what `host` does. Every worker on a task queue should grant the same. */
export async function createActivities(client: Client, given: WorkerHost): Promise<Activities> {
  const host = { ...given, mcp: given.mcp && (await listMcpTools(given.mcp)) };
  await init();
  const { budgets, ...unbudgeted } = host;
  termsOf(unbudgeted, budgets); // A bad option is found now, and not by the first script.
  return {
    myxoAdvance: (answers) => beating(advance(client, host, answers)),
    myxoCall: (call) => beating(make(host, call)),
    myxoTellAccount: (account, request) => beating(tellAccount(client, account, request)),
  };
}
