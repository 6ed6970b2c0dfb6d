// Makes the native calls that the engine has let through, and keeps their ledger. An entry is written before its call
// is made, as "outcome unknown", so it is true whenever the run ends.
import { TooMuchData } from "./bytes.js";
import type { Capability } from "./capabilities.js";
import { messageOf, NotPerformed } from "./errors.js";
import { type CallEvent, CallOutcome, StopReason, writeCallFailure, writeCallResult } from "./protocol.js";
import type { Replies } from "./replies.js";
import { startTimer } from "./timer.js";
import type { CallContext, Entry, HostValue } from "./types.js";

/** Most natives use neither member, and each costs more than the whole call, so they are made on demand. */
class OpenCall implements CallContext {
  readonly #ledger: Calls;
  readonly #seq: number;
  #controller: AbortController | undefined;

  constructor(ledger: Calls, seq: number) {
    this.#ledger = ledger;
    this.#seq = seq;
  }

  get callId(): string {
    return `${this.#ledger.runId}-${String(this.#seq)}`;
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  static abort(call: OpenCall, reason: string): void {
    (call.#controller ??= new AbortController()).abort(new DOMException(reason, "AbortError"));
  }
}

interface InFlight {
  context: OpenCall;
  startedAt: number;
  stopTimer: () => void;
}

export class Calls {
  readonly audit: Entry[] = [];
  readonly #replies: Replies;
  readonly #inFlight = new Map<Entry, InFlight>();
  #runId: string | undefined;

  constructor(replies: Replies) {
    this.#replies = replies;
  }

  get runId(): string {
    const hex = (word: number): string => word.toString(16).padStart(8, "0");
    return (this.#runId ??= Array.from(crypto.getRandomValues(new Uint32Array(4)), hex).join(""));
  }

  refuse(event: CallEvent, reason: string): void {
    Object.assign(this.#open(event), { outcome: "refused", error: reason });
  }

  make(event: CallEvent, { call, timeoutMs }: Capability): void {
    const entry = this.#open(event);
    const context = new OpenCall(this, event.seq);
    const startedAt = performance.now();
    let result: HostValue;
    let promise: PromiseLike<unknown> | undefined;
    try {
      result = call(event.args, context);
      promise = this.#replies.awaitable(result);
    } catch (thrown) {
      this.#threw(entry, startedAt, thrown);
      return;
    }
    if (!promise) {
      this.#returned(entry, startedAt, result);
      return;
    }

    const stopTimer = startTimer(timeoutMs, () => {
      const reason = `no answer came within ${String(timeoutMs)} ms`;
      this.#abandon(entry, reason);
      this.#replies.add((out) => {
        writeCallFailure(out, entry.seq, CallOutcome.lost, reason);
      });
    });
    this.#inFlight.set(entry, { context, startedAt, stopTimer });
    promise.then(
      (value) => {
        if (this.#land(entry)) this.#returned(entry, startedAt, value);
      },
      (thrown: unknown) => {
        if (this.#land(entry)) this.#threw(entry, startedAt, thrown);
      },
    );
  }

  /** After this no answer changes anything. */
  close(): void {
    for (const entry of this.#inFlight.keys()) this.#abandon(entry, "the run ended before the answer came");
  }

  #open({ seq, name, argsForLedger, amount, file, line }: CallEvent): Entry {
    const entry: Entry = {
      seq,
      time: Date.now(),
      ms: 0,
      cap: name,
      args: argsForLedger,
      ok: false,
      outcome: "unknown",
      line,
    };
    if (amount !== undefined) entry.amount = amount;
    if (file !== undefined) entry.file = file;
    this.audit.push(entry);
    return entry;
  }

  #land(entry: Entry): InFlight | undefined {
    const flight = this.#inFlight.get(entry);
    this.#inFlight.delete(entry);
    flight?.stopTimer();
    return flight;
  }

  #abandon(entry: Entry, reason: string): void {
    const flight = this.#land(entry);
    if (!flight) return;
    entry.ms = performance.now() - flight.startedAt;
    entry.error = `outcome unknown: ${reason}`;
    OpenCall.abort(flight.context, reason);
  }

  #returned(entry: Entry, startedAt: number, value: HostValue): void {
    entry.ms = performance.now() - startedAt;
    entry.outcome = "done";
    try {
      entry.result = this.#replies.add((out) => writeCallResult(out, entry.seq, value));
      entry.ok = true;
    } catch (thrown) {
      const reason = (entry.error = thrown instanceof TooMuchData ? "its result is too large" : messageOf(thrown));
      if (thrown instanceof TooMuchData) this.#replies.stop(StopReason.tooMuchData);
      else
        this.#replies.add((out) => {
          writeCallFailure(out, entry.seq, CallOutcome.lost, reason);
        });
    }
  }

  #threw(entry: Entry, startedAt: number, thrown: unknown): void {
    entry.ms = performance.now() - startedAt;
    entry.outcome = "failed";
    const reason = (entry.error = messageOf(thrown));
    const outcome = thrown instanceof NotPerformed ? CallOutcome.notPerformed : CallOutcome.threw;
    this.#replies.add((out) => {
      writeCallFailure(out, entry.seq, outcome, reason);
    });
  }
}
