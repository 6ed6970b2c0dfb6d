// A script's workflow. Temporal bundles this file, and runs it in its own sandbox. The script itself runs in an activity.
import {
  condition,
  defineQuery,
  defineSignal,
  isCancellation,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import type { DelegatedAnswer } from "../fence/call-hooks.js";
import type { Decision, PendingCall } from "../types.js";
import {
  type Activities,
  type Answers,
  type OpenCall,
  type Packed,
  type PersonsAnswer,
  QUERIES,
  type RunState,
  type ScriptInput,
  SIGNALS,
  type Verdict,
} from "./protocol.js";

export { myxoAccount } from "./account-workflow.js";

/** The activities beat more often than this, so it is how soon a dead worker is noticed. */
const TIMEOUTS = { startToCloseTimeout: "1 day", heartbeatTimeout: "10 seconds" } as const;

const { myxoAdvance, myxoTellAccount } = proxyActivities<Activities>({
  ...TIMEOUTS,
  retry: { maximumInterval: "10 seconds", nonRetryableErrorTypes: ["TypeError"] },
});
const once = proxyActivities<Activities>({ ...TIMEOUTS, retry: { maximumAttempts: 1 } });
const retried = proxyActivities<Activities>({ ...TIMEOUTS, retry: { maximumAttempts: 5 } });

/** The calls that wait for a person. Each question has an id of its own, so an early or repeated signal answers none. */
class Questions {
  readonly #open = new Map<string, { call: PendingCall; answer?: PersonsAnswer }>();
  #count = 0;

  constructor() {
    setHandler(defineQuery(QUERIES.waiting), () =>
      [...this.#open].flatMap(([id, { call, answer }]) => (answer ? [] : { id, call })),
    );
    setHandler(defineSignal<[PersonsAnswer | null]>(SIGNALS.answer), (answer) => {
      const question = answer && this.#open.get(answer.id);
      const said = question?.call.outcome === "unknown" ? "happened" : "approved";
      if (question && typeof (Object(answer) as Record<string, unknown>)[said] === "boolean")
        question.answer ??= answer;
    });
  }

  async ask<Answer>(
    { callId, seq, cap, args, named, amount, line, leaving }: OpenCall,
    outcome?: "unknown",
  ): Promise<Answer> {
    const id = `${callId}-${++this.#count}`;
    const question: { call: PendingCall; answer?: PersonsAnswer } = {
      call: { callId, seq, cap, args, named, amount, line, leaving, outcome },
    };
    this.#open.set(id, question);
    await condition(() => question.answer !== undefined);
    this.#open.delete(id);
    return question.answer as Answer;
  }
}

/** The script's side of its account's workflow. A call with no budget doesn't trouble that. */
class Account {
  readonly #name: string;
  readonly #verdicts = new Map<string, Verdict>();

  constructor(name: string) {
    this.#name = name;
    setHandler(defineSignal<[Verdict]>(SIGNALS.verdict), (verdict) => void this.#verdicts.set(verdict.callId, verdict));
  }

  /** Gives the reason for a refusal. */
  async reserve({ callId, cap, amount = 0, budgets }: OpenCall): Promise<string | undefined> {
    if (budgets.length === 0) return undefined;
    this.#verdicts.delete(callId);
    await myxoTellAccount(this.#name, { reserve: { callId, cap, amount, budgets }, from: workflowInfo().workflowId });
    await condition(() => this.#verdicts.has(callId));
    return this.#verdicts.get(callId)?.refusal;
  }

  async release({ callId, budgets }: OpenCall): Promise<void> {
    if (budgets.length > 0) await myxoTellAccount(this.#name, { release: callId });
  }
}

/** If the worker is lost, only an idempotent call is made again unasked. */
async function make(call: OpenCall, questions: Questions): Promise<DelegatedAnswer> {
  for (;;) {
    try {
      return await (call.isIdempotent ? retried : once).myxoCall(call);
    } catch (thrown) {
      if (isCancellation(thrown)) throw thrown;
    }
    const { happened, result = null } = await questions.ask<{ happened: boolean; result?: Packed }>(call, "unknown");
    if (happened) return { outcome: "returned", value: result, ms: 0 };
  }
}

async function perform(call: OpenCall, account: Account, questions: Questions): Promise<DelegatedAnswer> {
  let decision: Decision | undefined;
  if (call.needsApproval) {
    const { approved, by, reason } = await questions.ask<Decision>(call);
    decision = { approved, by, reason };
    if (!approved)
      return { outcome: "declined", value: `it was not approved${reason ? `: ${reason}` : ""}`, ms: 0, decision };
  }
  const refusal = await account.reserve(call);
  if (refusal !== undefined) return { outcome: "overBudget", value: refusal, ms: 0, decision };
  const answer = await make(call, questions);
  if (answer.outcome === "notPerformed") await account.release(call);
  return { ...answer, decision };
}

/** Runs one script. Its result is `execute`'s, packed. */
export async function myxoScript(input: ScriptInput): Promise<Packed> {
  const state: RunState = { input };
  const questions = new Questions();
  const account = new Account(input.account);
  const started = new Map<number, Promise<void>>();
  let answers: Answers = {};
  setHandler(defineQuery(QUERIES.journal), () => state);

  for (;;) {
    const given = answers;
    answers = {};
    const { terms, header, added, calls, result } = await myxoAdvance(given);
    state.terms ??= terms;
    const earlier = state.journal ?? (header && { ...header, entries: [] });
    state.journal = earlier && { ...earlier, entries: [...earlier.entries, ...added] };
    if (result !== undefined) return result;

    for (const call of calls.filter(({ seq }) => !started.has(seq))) {
      started.set(
        call.seq,
        perform(call, account, questions).then((answer) => void (answers[call.seq] = answer)),
      );
    }
    for (const seq of Object.keys(given)) started.delete(Number(seq));
    await Promise.race(started.values());
  }
}
