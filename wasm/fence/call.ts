// One capability call that passed the fence, and the states that it can be in.
import { asksApproval, type Capability } from "./capabilities.js";
import type { Entry, LabelOrigin, Value } from "../types.js";

export type CallState =
  /** The engine allowed it. The host has not looked at it yet. */
  | "checked"
  | "awaitingApproval"
  /** It may be made, as soon as the journal is saved. */
  | "cleared"
  | "running"
  /** An earlier process may have made it, and recorded no answer. */
  | "unresolved"
  | "settled";

/** Every way to `running` but an idempotent repeat leads through `cleared`, and so through approval. */
export const NEXT_STATES: Record<CallState, readonly CallState[]> = {
  checked: ["awaitingApproval", "cleared", "unresolved", "settled"],
  awaitingApproval: ["cleared", "settled"],
  cleared: ["running", "settled"],
  running: ["settled"],
  unresolved: ["checked", "running", "settled"],
  settled: [],
};

const NOT_MADE = ["refused", "the run was stopped before the call was made"] as const;
const UNANSWERED = ["unknown", "the run ended before the answer came"] as const;

/** What the ledger says of a call that is in this state when its run ends. */
const AT_RUN_END = {
  checked: NOT_MADE,
  awaitingApproval: ["pending", "it awaits approval"],
  cleared: NOT_MADE,
  running: UNANSWERED,
  unresolved: UNANSWERED,
} as const;

export class Call {
  readonly entry: Entry;
  readonly capability: Capability;
  /** The native's copy. The ledger has another. */
  readonly args: Value[];
  /** The `seq` of the call with an unknown outcome that this one tries again, and whose `callId` it shares. */
  repeats: number | undefined;
  isApproved = false;
  /** The labels that it carries and its capability doesn't accept. */
  leaving: LabelOrigin[] | undefined;
  /** If its result is sealed: the labels of its sealed arguments, and its capability's own. */
  hidden: { ofArguments: LabelOrigin[]; own: LabelOrigin[] } | undefined;
  /** While it runs and has given a promise: stops waiting for that, and aborts its signal if given a reason. */
  stopWaiting: ((reason?: string) => number) | undefined;
  #state: CallState = "checked";

  constructor(entry: Entry, capability: Capability, args: Value[]) {
    this.entry = entry;
    this.capability = capability;
    this.args = args;
  }

  get state(): CallState {
    return this.#state;
  }

  get needsApproval(): boolean {
    return this.leaving !== undefined || asksApproval(this.capability, this.entry.amount);
  }

  moveTo(next: CallState): this {
    if (!NEXT_STATES[this.#state].includes(next)) throw new Error(`A call can't go from ${this.#state} to ${next}`);
    this.#state = next;
    return this;
  }

  succeed(result: Pick<Entry, "result" | "resultDigest">, ms: number): void {
    this.moveTo("settled");
    const { entry } = this;
    entry.ms = ms;
    entry.ok = true;
    entry.outcome = "done";
    Object.assign(entry, result);
  }

  fail(outcome: Entry["outcome"], reason: string, ms: number): void {
    this.moveTo("settled");
    const { entry } = this;
    entry.ms = ms;
    entry.outcome = outcome;
    entry.error = outcome === "unknown" ? `outcome unknown: ${reason}` : reason;
  }

  /** Settles a call whose run has ended. */
  abandon(): void {
    if (this.#state === "settled") return;
    const [outcome, reason] = AT_RUN_END[this.#state];
    this.fail(outcome, reason, this.stopWaiting?.(reason) ?? 0);
  }
}
