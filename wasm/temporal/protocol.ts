// What passes between a script's workflow, its account's, and the activities. Temporal stores all of it in histories.
import type { DelegatedAnswer, DelegatedCall } from "../fence/call-hooks.js";
import type { KeptTerms } from "../run/kept-terms.js";
import type { Budget, Decision, Journal, JournalEntry, Language, Resolution } from "../types.js";

/** Of the forms in this file. A script's workflow and an account's each carry it in their input. */
export const VERSION = 1;

export const QUERIES = { waiting: "myxoWaiting", journal: "myxoJournal" } as const;
/**
 * An account is asked by signals, which Temporal keeps. Its updates are limited to 10 at a time, and can stall for good
 * when a worker is killed.
 */
export const SIGNALS = { answer: "myxoAnswer", account: "myxoAccountRequest", verdict: "myxoVerdict" } as const;

/** Data in the form that `pack` gives, since Temporal's JSON has no NaN or -0. */
export type Packed = unknown;

export interface ScriptInput {
  version: number;
  source: string;
  language: Language;
  account: string;
  /** In a journal's form. */
  globals?: Packed;
}

/** A person's word on the waiting call with this `id`. */
export type PersonsAnswer = { id: string } & (Decision | Exclude<Resolution, "later">);

export type Answers = Record<number, DelegatedAnswer>;

/** What an activity needs to replay the run. It asks the workflow for this, which keeps the history linear. */
export interface RunState {
  input: ScriptInput;
  terms?: KeptTerms;
  journal?: Journal;
}

export interface Step {
  /** The first step has these two. */
  terms?: KeptTerms;
  header?: Omit<Journal, "entries">;
  added: readonly JournalEntry[];
  /** The calls that the run waits on, each with its `args` packed, or else its result. */
  calls: (DelegatedCall & { budgets: Budget[]; timeoutMs?: number })[];
  result?: Packed;
}

export type OpenCall = Step["calls"][number];

export interface Payment {
  callId: string;
  cap: string;
  amount: number;
  time: number;
}

export interface Reservation extends Omit<Payment, "time"> {
  budgets: Budget[];
}

/** A reservation is answered to the workflow that sent it. */
export type AccountRequest = { release: string } | { reserve: Reservation; from: string };

export interface Verdict {
  callId: string;
  refusal?: string;
}

export interface Activities {
  myxoAdvance(answers: Answers): Promise<Step>;
  myxoCall(call: OpenCall): Promise<DelegatedAnswer>;
  myxoTellAccount(account: string, request: AccountRequest): Promise<void>;
}
