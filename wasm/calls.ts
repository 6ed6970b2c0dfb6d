// Takes each call that the engine has let through on its way: approval, the journal, the native, the answer. It keeps
// the ledger as it goes, and writes each state before the act, so an entry is true whenever the run ends.
import { TooMuchData } from "./bytes.js";
import type { Capability } from "./capabilities.js";
import { isA, messageOf, NotPerformed } from "./errors.js";
import { hex } from "./journal.js";
import type { Answer, CallEvent } from "./protocol.js";
import type { Past } from "./recorder.js";
import type { Replies } from "./replies.js";
import type { Settings } from "./settings.js";
import { startTimer } from "./timer.js";
import type { CallContext, Entry, HostValue, PendingCall, Value } from "./types.js";

const NOT_MADE = "the run was stopped before the call was made";

const LEDGER_OUTCOMES: Record<Answer["outcome"], Entry["outcome"]> = {
  returned: "done",
  unreadable: "done",
  tooLarge: "done",
  threw: "failed",
  notPerformed: "failed",
  declined: "refused",
  timedOut: "unknown",
};

/** Most natives use neither member, and each costs more than the whole call, so they are made on demand. */
class Context implements CallContext {
  readonly #calls: Calls;
  readonly #seq: number;
  #controller: AbortController | undefined;

  constructor(calls: Calls, seq: number) {
    this.#calls = calls;
    this.#seq = seq;
  }

  get callId(): string {
    return this.#calls.idOf(this.#seq);
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  static abort(context: Context, reason: string): void {
    (context.#controller ??= new AbortController()).abort(new DOMException(reason, "AbortError"));
  }
}

interface InFlight {
  context: Context;
  startedAt: number;
  stopTimer: () => void;
}

function mark(entry: Entry, outcome: Entry["outcome"], reason: string): void {
  entry.outcome = outcome;
  entry.error = outcome === "unknown" ? `outcome unknown: ${reason}` : reason;
}

function settle(entry: Entry, { outcome, ms }: Pick<Answer, "outcome" | "ms">, value: Value): void {
  entry.ms = ms;
  if (outcome !== "returned") {
    mark(entry, LEDGER_OUTCOMES[outcome], value as string);
    return;
  }
  entry.ok = true;
  entry.outcome = "done";
  entry.result = value;
}

export class Calls {
  readonly audit: Entry[] = [];
  /** The first call whose approval was put off. The run pauses once no other is in flight. */
  pending: PendingCall | undefined;
  readonly #settings: Settings;
  readonly #replies: Replies;
  // Making these takes a twentieth of a short run's time, so each is made when it is first needed.
  #inFlight: Map<Entry, InFlight> | undefined;
  /** Entries that have no answer yet, and how the ledger should show each if the run ends now. */
  #open: Map<Entry, "refused" | "pending" | "unknown"> | undefined;
  #repeated: Set<Entry> | undefined;
  #runId: string | undefined;
  #approvalsAwaited = 0;

  constructor(settings: Settings, replies: Replies) {
    this.#settings = settings;
    this.#replies = replies;
    this.#runId = settings.journal?.runId;
  }

  get runId(): string {
    return (this.#runId ??= hex(crypto.getRandomValues(new Uint8Array(16))));
  }

  get awaitsApproval(): boolean {
    return this.#approvalsAwaited > 0;
  }

  get hasInFlight(): boolean {
    return Boolean(this.#inFlight?.size);
  }

  idOf(seq: number): string {
    return `${this.runId}-${String(seq)}`;
  }

  /** Throws a `Departure` if it `isJournaled` and the journal has something else here. */
  handle(event: CallEvent, isJournaled: boolean): void {
    const { seq, name, argsForLedger: args, amount, file, line, refusal } = event;
    const entry: Entry = { seq, time: Date.now(), ms: 0, cap: name, args, ok: false, outcome: "refused", line };
    if (amount !== undefined) entry.amount = amount;
    if (file !== undefined) entry.file = file;
    this.audit.push(entry);
    if (refusal !== undefined) entry.error = refusal;

    const capability = refusal === undefined ? this.#settings.capabilities.get(name) : undefined;
    const { recorder } = this.#replies;
    if (!recorder || !isJournaled) {
      if (capability) this.#begin(entry, event, capability, false);
      return;
    }
    if (capability) (this.#open ??= new Map()).set(entry, "refused");
    const wasReplaying = recorder.isReplaying;
    const past = recorder.meet("call", seq, [name, args, capability ? "allowed" : "refused"]);
    entry.time = past.time;
    if (capability) this.#resume(entry, event, capability, past, wasReplaying);
  }

  /** After this no answer changes anything. */
  close(): void {
    if (this.audit.length === 0) return;
    const reason = "the run ended before the answer came";
    for (const entry of this.#inFlight?.keys() ?? []) {
      entry.ms = this.#abandon(entry, reason);
      mark(entry, "unknown", reason);
    }
    const reasons = { refused: NOT_MADE, pending: "it awaits approval", unknown: reason };
    for (const [entry, outcome] of this.#open ?? []) mark(entry, outcome, reasons[outcome]);
    this.#open?.clear();
  }

  #resume(entry: Entry, event: CallEvent, capability: Capability, past: Past, wasRecorded: boolean): void {
    if (past.answer) {
      this.#open?.delete(entry);
      settle(entry, past.answer.entry, this.#replies.replay(past.answer));
      return;
    }
    // The recorded run may have made this call and then crashed.
    if (wasRecorded && (past.isApproved || !capability.confirm)) {
      (this.#open ??= new Map()).set(entry, "unknown");
      (this.#repeated ??= new Set()).add(entry);
    }
    this.#replies.recorder?.whenLive(() => {
      this.#begin(entry, event, capability, past.isApproved);
    });
  }

  #begin(entry: Entry, event: CallEvent, capability: Capability, isApproved: boolean): void {
    const { recorder } = this.#replies;
    if (capability.confirm && !isApproved) this.#ask(entry, event, capability);
    else if (recorder)
      recorder.whenSaved(() => {
        this.#make(entry, event, capability);
      });
    else this.#make(entry, event, capability);
  }

  #ask(entry: Entry, event: CallEvent, capability: Capability): void {
    const replies = this.#replies;
    (this.#open ??= new Map()).set(entry, "pending");
    if (replies.stopIfDue()) return;
    const { seq, cap, args, amount, file, line } = entry;
    const call = structuredClone({
      callId: this.idOf(seq),
      seq,
      cap,
      args,
      ...(amount !== undefined && { amount }),
      ...(file !== undefined && { file }),
      line,
    });

    const decide = (verdict: unknown, reason = "it was not approved"): void => {
      if (!this.#open?.has(entry)) return;
      if (verdict === "later") {
        this.pending ??= call;
      } else if (verdict === true) {
        replies.recorder?.noteApproval(seq);
        (this.#open ??= new Map()).set(entry, "refused");
        this.#begin(entry, event, capability, true);
      } else {
        this.#answer(entry, "declined", reason, 0);
      }
    };
    const { approve } = this.#settings;
    if (!approve) {
      decide(false, "it needs approval, and the host has no `approve`");
      return;
    }

    const askedAt = performance.now();
    const failed = (thrown: unknown): void => {
      decide(false, `asking for approval failed: ${messageOf(thrown)}`);
    };
    let verdict: unknown;
    try {
      verdict = approve(structuredClone(call));
    } catch (thrown) {
      failed(thrown);
      return;
    } finally {
      replies.deadline += performance.now() - askedAt;
    }
    const promise = replies.awaitable(verdict);
    if (!promise) {
      decide(verdict);
      return;
    }
    this.#approvalsAwaited++;
    // The wait must be credited to the deadline before the call is made, and waking the run is what credits it.
    void promise
      .finally(() => {
        replies.onChange?.();
        this.#approvalsAwaited--;
      })
      .then(decide, failed)
      .finally(() => replies.onChange?.());
  }

  #make(entry: Entry, event: CallEvent, { call, timeoutMs }: Capability): void {
    if (this.#replies.stopIfDue()) {
      if (entry.error === undefined && !this.#open?.has(entry)) mark(entry, "refused", NOT_MADE);
      return;
    }
    this.#open?.delete(entry);
    entry.outcome = "unknown";
    const context = new Context(this, entry.seq);
    const startedAt = performance.now();
    let result: HostValue;
    let promise: Promise<unknown> | undefined;
    try {
      result = call(event.args, context);
      promise = this.#replies.awaitable(result);
    } catch (thrown) {
      this.#threw(entry, thrown, performance.now() - startedAt);
      return;
    }
    if (!promise) {
      this.#returned(entry, result, performance.now() - startedAt);
      return;
    }

    const stopTimer = startTimer(timeoutMs, () => {
      const reason = `no answer came within ${String(timeoutMs)} ms`;
      this.#answer(entry, "timedOut", reason, this.#abandon(entry, reason));
    });
    (this.#inFlight ??= new Map()).set(entry, { context, startedAt, stopTimer });
    promise.then(
      (value) => {
        if (this.#inFlight?.has(entry)) this.#returned(entry, value, this.#land(entry));
      },
      (thrown: unknown) => {
        if (this.#inFlight?.has(entry)) this.#threw(entry, thrown, this.#land(entry));
      },
    );
  }

  /** These two return how long the call was in flight. */
  #land(entry: Entry): number {
    const flight = this.#inFlight?.get(entry);
    this.#inFlight?.delete(entry);
    flight?.stopTimer();
    return flight ? performance.now() - flight.startedAt : 0;
  }

  #abandon(entry: Entry, reason: string): number {
    const context = this.#inFlight?.get(entry)?.context;
    const ms = this.#land(entry);
    if (context) Context.abort(context, reason);
    return ms;
  }

  #returned(entry: Entry, value: HostValue, ms: number): void {
    try {
      this.#answer(entry, "returned", value, ms);
    } catch (thrown) {
      const isTooLarge = isA(thrown, TooMuchData);
      if (isTooLarge) this.#answer(entry, "tooLarge", "its result is too large", ms);
      else this.#answer(entry, "unreadable", messageOf(thrown), ms);
    }
  }

  #threw(entry: Entry, thrown: unknown, ms: number): void {
    // A native can vouch only for this try, and an earlier one may have paid.
    const didNothing = isA(thrown, NotPerformed) && !this.#repeated?.has(entry);
    this.#answer(entry, didNothing ? "notPerformed" : "threw", messageOf(thrown), ms);
  }

  #answer(entry: Entry, outcome: Answer["outcome"], value: HostValue, ms: number): void {
    const answer: Answer = { to: "call", id: entry.seq, outcome, value, ms };
    settle(entry, answer, this.#replies.answer(answer));
    this.#open?.delete(entry);
  }
}
