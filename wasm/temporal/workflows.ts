// The workflows, which Temporal bundles and runs in its own sandbox. The script itself runs in an activity.
import {
  allHandlersFinished,
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  defineUpdate,
  isCancellation,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import { overspendOf, unitsOf, windowOf, WINDOWS } from "../fence/budgets.js";
import type { DelegatedAnswer } from "../fence/call-hooks.js";
import type { Decision, PendingCall } from "../types.js";
import {
  type Activities,
  ANSWER_SIGNAL,
  type Answers,
  type OpenCall,
  type Packed,
  type Payment,
  type PersonsAnswer,
  QUERIES,
  type Reservation,
  type RunState,
  type ScriptInput,
  UPDATES,
} from "./protocol.js";

/** The activities beat more often than this, so it is how soon a dead worker is noticed. */
const TIMEOUTS = { startToCloseTimeout: "1 day", heartbeatTimeout: "10 seconds" } as const;

const { myxoAdvance, myxoReserve, myxoRelease } = proxyActivities<Activities>({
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
    setHandler(defineSignal<[PersonsAnswer | null]>(ANSWER_SIGNAL), (answer) => {
      const question = answer && this.#open.get(answer.id);
      const said = question?.call.outcome === "unknown" ? "happened" : "approved";
      if (question && typeof (Object(answer) as Record<string, unknown>)[said] === "boolean")
        question.answer ??= answer;
    });
  }

  async ask<Answer>({ callId, seq, cap, args, amount, line }: OpenCall, outcome?: "unknown"): Promise<Answer> {
    const id = `${callId}-${++this.#count}`;
    const question: { call: PendingCall; answer?: PersonsAnswer } = {
      call: { callId, seq, cap, args, amount, line, outcome },
    };
    this.#open.set(id, question);
    await condition(() => question.answer !== undefined);
    this.#open.delete(id);
    return question.answer as Answer;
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

async function perform(call: OpenCall, account: string, questions: Questions): Promise<DelegatedAnswer> {
  let decision: Decision | undefined;
  if (call.needsApproval) {
    const { approved, by, reason } = await questions.ask<Decision>(call);
    decision = { approved, by, reason };
    if (!approved)
      return { outcome: "declined", value: `it was not approved${reason ? `: ${reason}` : ""}`, ms: 0, decision };
  }
  const { callId, cap, amount = 0, budgets } = call;
  const refusal = budgets.length > 0 ? await myxoReserve(account, { callId, cap, amount, budgets }) : null;
  if (refusal !== null) return { outcome: "overBudget", value: refusal, ms: 0, decision };
  const answer = await make(call, questions);
  if (answer.outcome === "notPerformed" && budgets.length > 0) await myxoRelease(account, callId);
  return { ...answer, decision };
}

/** Runs one script. Its result is `execute`'s, packed. */
export async function myxoScript(input: ScriptInput): Promise<Packed> {
  const state: RunState = { input };
  const questions = new Questions();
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
        perform(call, input.account, questions).then((answer) => void (answers[call.seq] = answer)),
      );
    }
    for (const seq of Object.keys(given)) started.delete(Number(seq));
    await Promise.race(started.values());
  }
}

/** One for each account. Temporal gives it one update at a time, whichever workers send them. */
export async function myxoAccount(
  version: number,
  earlier: Payment[] = [],
  keptMs: number = WINDOWS.minute,
): Promise<never> {
  let payments = earlier;
  let longestMs = keptMs;
  const without = (callId: string): Payment[] => payments.filter((payment) => payment.callId !== callId);

  setHandler(defineUpdate<string | null, [Reservation]>(UPDATES.reserve), ({ budgets, ...payment }) => {
    const time = Date.now();
    longestMs = Math.max(longestMs, ...budgets.map(windowOf));
    // An activity that is tried again reserves again, and counts once.
    const others = without(payment.callId).filter((each) => each.time > time - longestMs);
    for (const budget of budgets) {
      const counted = others.filter((each) => each.cap === payment.cap && each.time > time - windowOf(budget));
      const units = counted.reduce((sum, { amount }) => sum + unitsOf(amount), 0n);
      const refusal = overspendOf(budget, { units, calls: counted.length }, payment.amount);
      if (refusal !== undefined) return refusal;
    }
    payments = [...others, { ...payment, time }];
    return null;
  });
  setHandler(defineUpdate<undefined, [string]>(UPDATES.release), (callId) => void (payments = without(callId)));

  await condition(() => workflowInfo().continueAsNewSuggested && allHandlersFinished());
  return continueAsNew<typeof myxoAccount>(version, payments, longestMs);
}
