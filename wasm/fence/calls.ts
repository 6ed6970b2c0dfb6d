// Runs each capability call that passed the fence: schema, approval, journal, native, ledger. call.ts has the states.
import { TooMuchData } from "../engine/bytes.js";
import type { Capability } from "./capabilities.js";
import { Call } from "./call.js";
import type { CallHooks } from "./call-hooks.js";
import { labelCall, labelFailure } from "./call-labels.js";
import { describeOrigins, Labels, originsOfGlobals } from "./labels.js";
import { Context } from "./call-context.js";
import { isA, leavesOutcomeUnknown, messageOf, NotPerformed } from "../base/errors.js";
import { hex, store } from "../journal/format.js";
import { sortKeys } from "../journal/key-order.js";
import type { CallEvent } from "../engine/engine-messages.generated.js";
import type { Answer } from "../engine/protocol.js";
import type { Recorder } from "../journal/recorder.js";
import type { Replies } from "../journal/replies.js";
import { startTimer } from "../base/timer.js";
import type { Decision, Entry, HostValue, Options, PendingCall, Value } from "../types.js";
import { aBoolean, aString, isRecord, requireThat, validate } from "../base/validate.js";

interface Settings extends Pick<Options, "approve" | "resolve" | "journal" | "globalLabels"> {
  hasLabels: boolean;
  capabilities: ReadonlyMap<string, Capability>;
  maxMemory: number;
}

/** Of `maxMemory`. */
const KEPT_SHARE = 1 / 8;
const SMALL_TEXT = 100;

/** Throws if it is not as it should be, which decides nothing. */
function decisionIn(verdict: unknown): Decision | undefined {
  if (!isRecord(verdict) || !("approved" in verdict)) return undefined;
  const { approved, by, reason } = verdict as unknown as Decision;
  requireThat(approved, aBoolean, "approved");
  validate({ by, reason }, { by: aString, reason: aString });
  return { approved, ...(by !== undefined && { by }), ...(reason !== undefined && { reason }) };
}

type Outcome = Answer["outcome"];

const LEDGER_OUTCOMES: Record<Outcome, Entry["outcome"]> = {
  returned: "done",
  notData: "done",
  unreadable: "done",
  tooLarge: "done",
  threw: "failed",
  notPerformed: "failed",
  declined: "refused",
  badArguments: "refused",
  unsafeRepeat: "refused",
  overBudget: "refused",
  unaccepted: "refused",
  timedOut: "unknown",
  unknown: "unknown",
};

/** The same for two calls that send one capability the same data, whatever the order of its keys or the sign of a 0. */
function identityOf({ entry: { cap, args }, capability }: Call): string {
  return JSON.stringify([cap, store(sortKeys(capability.asSent(args)))]).replaceAll('{"number":"-0"}', "0");
}

export class Calls {
  readonly audit: Entry[] = [];
  /** The first call that the host put off, and all of them. The run pauses once no other is in flight. */
  pause: { call: PendingCall; reason: string; waiting: PendingCall[] } | undefined;
  /** Undefined for a run that can have none. */
  readonly labels: Labels | undefined;
  readonly #settings: Settings;
  readonly #replies: Replies;
  readonly #hooks: CallHooks | undefined;
  // Making these takes a twentieth of a short run's time, so each is made when it is first needed.
  #unsettled: Set<Call> | undefined;
  /** The `seq` of each call that may have taken effect although the script saw it fail, by `identityOf`. */
  #inDoubt: Map<string, number[]> | undefined;
  #runId: string | undefined;
  #decisionsAwaited = 0;
  /** Also counts those that have just come, and are not yet acted on. */
  #decisionsOpen = 0;
  /** Of the results that the ledger holds. */
  #keptBytes = 0;

  constructor(settings: Settings, replies: Replies, hooks?: CallHooks) {
    this.#settings = settings;
    this.#replies = replies;
    this.#runId = settings.journal?.runId ?? hooks?.runId;
    this.#hooks = hooks;
    if (settings.hasLabels || hooks?.labels)
      this.labels = new Labels(originsOfGlobals(settings.globalLabels), hooks?.labels);
    hooks?.watch?.(this.audit);
  }

  get runId(): string {
    return (this.#runId ??= hex(crypto.getRandomValues(new Uint8Array(16))));
  }

  /** Whether `approve` or `resolve` has yet to answer. That wait doesn't count against the run's time. */
  get awaitsDecision(): boolean {
    return this.#decisionsAwaited > 0;
  }

  /** Whether a pause now would lose a decision or a result. */
  get hasInFlight(): boolean {
    return this.#decisionsOpen > 0 || [...(this.#unsettled ?? [])].some(({ state }) => state === "running");
  }

  idOf(seq: number): string {
    return `${this.runId}-${String(seq)}`;
  }

  /** Throws a `JournalMismatch` if it `isJournaled` and the journal has something else here. */
  handle(event: CallEvent, isJournaled: boolean): void {
    const { seq, name, amount, file, line, refusal } = event;
    const args = event.args.forLedger;
    const entry: Entry = { seq, time: Date.now(), ms: 0, cap: name, args, ok: false, outcome: "refused", line };
    if (amount !== undefined) entry.amount = amount;
    if (file !== undefined) entry.file = file;
    this.audit.push(entry);

    const recorder = isJournaled ? this.#replies.recorder : undefined;
    const capability = this.#settings.capabilities.get(name);
    if (refusal !== undefined || !capability) {
      entry.error = refusal;
      if (this.labels) labelCall(this.labels, entry, event.seals, undefined);
      if (recorder) entry.time = recorder.meet("call", seq, [name, args, "refused"]).time;
      return;
    }

    const call = new Call(entry, capability, event.args.forNative);
    if (this.labels) labelCall(this.labels, entry, event.seals, call);
    // Whether it repeats a call that is in doubt depends on what its sealed arguments hold.
    if (call.hidden && this.#inDoubt) this.labels?.add(call.hidden.ofArguments);
    if (capability.idempotent) call.repeats = this.#inDoubt?.get(identityOf(call))?.[0];
    try {
      if (recorder) this.#follow(call, recorder);
      else this.#admit(this.#takeOverDoubt(call));
    } finally {
      if (call.state !== "settled") (this.#unsettled ??= new Set()).add(call);
    }
  }

  /** After this no answer changes anything. */
  close(): void {
    if (!this.#unsettled) return;
    for (const call of this.#unsettled) {
      if (call.state === "checked" || call.state === "cleared") this.#replies.recorder?.noteWithheld(call.entry.seq);
      if (call.state === "cleared") this.#release(call);
      call.abandon();
    }
    this.#unsettled.clear();
  }

  /** Records the call, or takes it up where its journal left it. */
  #follow(call: Call, recorder: Recorder): void {
    const { entry, capability } = call;
    const terms = {
      confirm: call.needsApproval || this.#hooks?.delegate !== undefined,
      repeats: call.repeats,
      labels: entry.labels,
    };
    const past = recorder.meet("call", entry.seq, [entry.cap, entry.args, "allowed"], terms);
    entry.time = past.time;
    // A replay hears each answer as soon as it asks, so only the journal knows which call was a repeat.
    call.repeats = past.repeats;
    this.#takeOverDoubt(call);
    call.isApproved = past.isApproved;
    if (past.decision) entry.decision = past.decision;
    if (past.answer) {
      // A replay knows from its start what the run only learnt later.
      if (past.labels) entry.labels = [...past.labels];
      else delete entry.labels;
      this.#settle(call, past.answer.entry, this.#replies.replay(past.answer));
    } else if (past.mayBeMade) {
      call.moveTo("unresolved");
      const isAdmitted = (call.isApproved || !call.needsApproval) && !capability.checkArguments?.(entry.args);
      const mayRepeat = capability.idempotent && isAdmitted;
      recorder.whenLive(() => (mayRepeat ? this.#make(call) : this.#resolve(call)));
    } else {
      recorder.whenLive(() => this.#admit(call));
    }
  }

  /** The host's own checks, and then approval. */
  #admit(call: Call): void {
    if (call.leaving && call.capability.confirmAbove === Infinity) {
      this.#answer(call, "unaccepted", `it does not accept ${describeOrigins(call.leaving)}`);
      return;
    }
    const problem = call.capability.checkArguments?.(call.entry.args);
    if (problem !== undefined) this.#answer(call, "badArguments", problem);
    else if (this.#hooks?.delegate) this.#delegate(call);
    else if (call.needsApproval && !call.isApproved) this.#ask(call);
    else this.#clear(call);
  }

  #delegate(call: Call): void {
    if (this.#refuseIfInDoubt(call)) return;
    const { needsApproval, capability, repeats } = call;
    const terms = { needsApproval, isIdempotent: capability.idempotent, isRepeat: repeats !== undefined };
    const answer = this.#hooks?.delegate?.({ ...this.#describe(call), ...terms });
    if (answer?.decision) this.#noteDecision(call, answer.decision);
    if (answer?.outcome === "returned") this.#returned(call, answer.value, answer.ms);
    else if (answer) this.#answer(call, answer.outcome, answer.value, answer.ms);
    else this.#putOff(call.moveTo("awaitingApproval"));
  }

  #noteDecision({ entry }: Call, decision: Decision): void {
    this.#replies.recorder?.noteDecision(entry.seq, decision);
    entry.decision = decision;
  }

  #refuseIfOverBudget(call: Call, refusal: string | undefined): boolean {
    if (refusal !== undefined) this.#answer(call, "overBudget", refusal);
    return refusal !== undefined;
  }

  /** An earlier try may have paid, so a repeat keeps its reservation. */
  #release({ entry, repeats }: Call): void {
    if (repeats === undefined) this.#hooks?.spending?.release(this.idOf(entry.seq));
  }

  #ask(call: Call): void {
    if (this.#refuseIfInDoubt(call)) return;
    if (this.#refuseIfOverBudget(call, this.#hooks?.spending?.refusalOf(this.#describe(call)))) return;
    call.moveTo("awaitingApproval");
    const { approve } = this.#settings;
    if (!approve) {
      this.#answer(call, "declined", "it needs approval, and the host has no `approve`");
      return;
    }
    this.#consult(call, "approve", approve, (verdict) => {
      const decision = decisionIn(verdict);
      if (decision) this.#noteDecision(call, decision);
      if (verdict === "later") {
        this.#putOff(call);
      } else if (verdict === true || decision?.approved) {
        this.#replies.recorder?.noteApproval(call.entry.seq);
        this.#clear(call);
      } else {
        this.#answer(call, "declined", `it was not approved${decision?.reason ? `: ${decision.reason}` : ""}`);
      }
    });
  }

  /** Asks the host whether a call that an earlier process left unanswered took effect. */
  #resolve(call: Call): void {
    this.#consult(call, "resolve", this.#settings.resolve ?? (() => "later"), (verdict) => {
      const { happened, result } = isRecord(verdict) ? verdict : {};
      if (happened === true) {
        this.#answer(call, "returned", result);
      } else if (happened === false) {
        this.#replies.recorder?.noteWithheld(call.entry.seq);
        call.moveTo("checked");
        this.#admit(call);
      } else if (verdict === "later") {
        this.#putOff(call);
      } else {
        throw new TypeError('it must give { happened: true, result }, { happened: false } or "later"');
      }
    });
  }

  /** Passes what `hook` gives to `decide`. If either throws, nothing was decided, and the run pauses. */
  #consult(call: Call, name: string, hook: (call: PendingCall) => unknown, decide: (verdict: unknown) => void): void {
    const replies = this.#replies;
    if (replies.stopIfDue()) return;
    const { state } = call;
    const failed = (thrown: unknown): void => {
      if (call.state === state) this.#putOff(call, `, and \`${name}\` failed: ${messageOf(thrown)}`);
    };
    const answered = (verdict: unknown): void => {
      try {
        if (call.state === state) decide(verdict);
      } catch (thrown) {
        failed(thrown);
      }
    };

    const askedAt = performance.now();
    let verdict: unknown;
    let promise: Promise<unknown> | undefined;
    try {
      promise = replies.awaitable((verdict = hook(this.#describe(call))));
    } catch (thrown) {
      failed(thrown);
      return;
    } finally {
      replies.deadline += performance.now() - askedAt;
    }
    if (!promise) {
      answered(verdict);
      return;
    }
    this.#decisionsAwaited++;
    this.#decisionsOpen++;
    // The wait must be credited to the deadline before the call is made, and waking the run is what credits it.
    void promise
      .finally(() => {
        replies.noteChange();
        this.#decisionsAwaited--;
      })
      .then(answered, failed)
      .finally(() => {
        this.#decisionsOpen--;
        replies.noteChange();
      });
  }

  #describe({ entry: { seq, cap, args, amount, file, line }, capability, leaving, repeats, state }: Call): PendingCall {
    const copy = structuredClone(args);
    return {
      callId: this.idOf(repeats ?? seq),
      seq,
      cap,
      args: copy,
      ...(capability.positions && { named: capability.asSent(copy)[0] as Record<string, Value> }),
      ...(amount !== undefined && { amount }),
      ...(file !== undefined && { file }),
      line,
      ...(leaving && { leaving: structuredClone(leaving) }),
      ...(state === "unresolved" && { outcome: "unknown" }),
    };
  }

  #putOff(call: Call, failure = ""): void {
    const awaited = call.state === "unresolved" ? "has an unknown outcome, for `resolve` to settle" : "awaits approval";
    const pending = this.#describe(call);
    this.pause ??= { call: pending, reason: `a call of \`${call.entry.cap}\` ${awaited}${failure}`, waiting: [] };
    this.pause.waiting.push(pending);
  }

  #clear(call: Call): void {
    const refusal = this.#hooks?.spending?.reserve(this.#describe(call), call.capability.idempotent);
    if (this.#refuseIfOverBudget(call, refusal)) return;
    call.moveTo("cleared");
    const { recorder } = this.#replies;
    if (!recorder) {
      this.#make(call);
      return;
    }
    recorder.noteAttempt(call.entry.seq);
    recorder.whenSaved(() => this.#make(call));
  }

  #make(call: Call): void {
    if (this.#replies.stopIfDue() || call.state === "settled" || this.#refuseIfInDoubt(call)) return;
    // A native can vouch only for this try, and an earlier one may have paid.
    const isFirstTry = call.state === "cleared" && call.repeats === undefined;
    call.moveTo("running");
    const { call: native, timeoutMs } = call.capability;
    const context = new Context(this, call.repeats ?? call.entry.seq);
    const startedAt = performance.now();
    let result: HostValue;
    let promise: Promise<unknown> | undefined;
    try {
      result = native(call.args, context);
      promise = this.#replies.awaitable(result);
    } catch (thrown) {
      this.#threw(call, thrown, isFirstTry, performance.now() - startedAt);
      return;
    }
    if (!promise) {
      this.#returned(call, result, performance.now() - startedAt);
      return;
    }

    const stopWaiting = (call.stopWaiting = (reason) => {
      stopTimer();
      if (reason !== undefined) Context.abort(context, reason);
      return performance.now() - startedAt;
    });
    const stopTimer = startTimer(timeoutMs, () => {
      const reason = `no answer came within ${String(timeoutMs)} ms`;
      this.#answer(call, "timedOut", reason, stopWaiting(reason));
    });
    promise.then(
      (value) => {
        if (call.state === "running") this.#returned(call, value, stopWaiting(undefined));
      },
      (thrown: unknown) => {
        if (call.state === "running") this.#threw(call, thrown, isFirstTry, stopWaiting(undefined));
      },
    );
  }

  #returned(call: Call, value: HostValue, ms: number): void {
    try {
      this.#answer(call, "returned", value, ms);
    } catch (thrown) {
      if (isA(thrown, TooMuchData)) this.#answer(call, "tooLarge", "its result is too large", ms);
      else this.#answer(call, "notData", messageOf(thrown), ms);
    }
  }

  #threw(call: Call, thrown: unknown, isFirstTry: boolean, ms: number): void {
    const failure = isFirstTry && isA(thrown, NotPerformed) ? "notPerformed" : "threw";
    this.#answer(call, leavesOutcomeUnknown(thrown) ? "unknown" : failure, messageOf(thrown), ms);
  }

  /** If it throws, the value can't cross, and nothing has changed. */
  #answer(call: Call, outcome: Outcome, value: HostValue, ms = 0): void {
    const answer: Answer = { to: "call", id: call.entry.seq, outcome, value, ms };
    if (outcome === "notPerformed" || LEDGER_OUTCOMES[outcome] === "refused") this.#release(call);
    answer.isDropped = this.#dropsResult(call, answer);
    this.#settle(call, answer, this.#replies.answer(answer));
  }

  /** A result as small as its digest is always worth keeping, unless the host says otherwise. */
  #dropsResult({ capability: { keepResults } }: Call, { outcome, value }: Answer): boolean {
    if (outcome !== "returned" || keepResults !== undefined) return outcome === "returned" && !keepResults;
    if (this.#keptBytes < this.#settings.maxMemory * KEPT_SHARE) return false;
    return typeof value === "string" ? value.length > SMALL_TEXT : typeof value === "object" && value !== null;
  }

  #settle(call: Call, { outcome, ms, isDropped }: Omit<Answer, "value">, value: Value): void {
    this.#unsettled?.delete(call);
    if (outcome === "returned") {
      if (!isDropped) this.#keptBytes += this.#replies.lastAnswerBytes;
      call.succeed(isDropped ? { resultDigest: this.#replies.digestOf(value) } : { result: value }, ms);
      return;
    }
    call.fail(LEDGER_OUTCOMES[outcome], value as string, ms);
    if (this.labels) labelFailure(this.labels, call, outcome);
    const mayHaveActed = call.entry.outcome === "unknown" || call.entry.outcome === "done";
    if (mayHaveActed || call.repeats !== undefined) this.#noteDoubt(call);
  }

  #noteDoubt(call: Call): void {
    const identity = identityOf(call);
    const doubted = (this.#inDoubt ??= new Map<string, number[]>()).get(identity) ?? [];
    this.#inDoubt.set(identity, doubted);
    doubted.push(call.repeats ?? call.entry.seq);
  }

  /** A repeat stands for the call that it repeats, so no other may repeat that one meanwhile. */
  #takeOverDoubt(call: Call): Call {
    const doubted = call.repeats === undefined ? undefined : this.#inDoubt?.get(identityOf(call));
    const place = doubted?.indexOf(call.repeats ?? 0) ?? -1;
    if (place >= 0) doubted?.splice(place, 1);
    return call;
  }

  #refuseIfInDoubt(call: Call): boolean {
    const earlier = call.capability.idempotent ? undefined : this.#inDoubt?.get(identityOf(call))?.[0];
    if (earlier === undefined) return false;
    this.#answer(call, "unsafeRepeat", `call ${earlier} had the same arguments, and may have taken effect`);
    return true;
  }
}
