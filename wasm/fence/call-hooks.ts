// How the store and Temporal take part in a run's calls. None of this is in the package's API.
import type { Answer } from "../engine/protocol.js";
import type { AccountLabels } from "./labels.js";
import type { Decision, Entry, PendingCall } from "../types.js";

/** An account's budgets. A refusal is its reason. */
export interface Spending {
  /** Asked before a person is, and takes nothing. */
  refusalOf(call: PendingCall): string | undefined;
  /** Asked last, before the call is made. */
  reserve(call: PendingCall, isIdempotent: boolean): string | undefined;
  /** For a call that is known to have had no effect. */
  release(callId: string): void;
}

export interface DelegatedCall extends PendingCall {
  needsApproval: boolean;
  isIdempotent: boolean;
  /** Whether it tries again a call whose outcome is unknown, which keeps its reservation whatever happens now. */
  isRepeat: boolean;
}

export interface DelegatedAnswer extends Pick<Answer, "outcome" | "value" | "ms"> {
  decision?: Decision;
}

export interface CallHooks {
  /** What each `callId` of a new run starts with. */
  runId?: string;
  /** Is given the ledger, which then grows and changes as the run goes. */
  watch?(audit: readonly Entry[]): void;
  spending?: Spending;
  labels?: AccountLabels;
  /** Takes the place of approval and of the native. With no answer, the run pauses. */
  delegate?(call: DelegatedCall): DelegatedAnswer | undefined;
}
