// The rows of the store, and what its API gives of them.
import type { KeptTerms } from "../../run/kept-terms.js";
import type { Budget, Entry, LabelOrigin, Language, PendingCall, Result } from "../../types.js";
import type { Stored } from "../format.js";
import { isClaimed } from "./claim.js";
import { type Database, fromColumn } from "./database.js";

export interface RunRow {
  key: number;
  account: string;
  id: string;
  call_prefix: string;
  digest: string;
  started: number;
  /** An `open` run is going on if it is claimed, and otherwise was cancelled or lost its process. */
  status: "open" | "paused" | "ended";
  claim: string | null;
  header: string | null;
  script: string;
  /** Its script may have been written from labelled data, so a run keeps these when the account is cleared. */
  labels: string;
  result: string | null;
}

/** The column `script`. */
export interface KeptScript {
  source: string;
  language: Language;
  file?: string;
  globals?: Stored;
  terms: KeptTerms;
}

export type KeptResult = Pick<Result, "ok" | "value" | "output" | "usage" | "error" | "labels">;

export interface RunSummary {
  account: string;
  id: string;
  /** In milliseconds since 1970. */
  started: number;
  /** A run that is `paused` or `interrupted` can go on. */
  status: "running" | "paused" | "interrupted" | "ended";
}

export interface RunRecord extends RunSummary {
  source: string;
  language: Language;
  audit: Entry[];
  /** Once it has paused or ended. */
  result?: KeptResult;
}

/** A call that waits for a person: for approval, or if its `outcome` is unknown, to be settled. */
export interface Question {
  /** Never used again, so a late answer can't reach another question. */
  id: number;
  account: string;
  runId: string;
  call: PendingCall;
}

export interface BudgetLeft {
  capability: string;
  budget: Budget;
  left: Pick<Budget, "total" | "calls">;
}

export const scriptIn = ({ script }: RunRow): KeptScript => JSON.parse(script) as KeptScript;

export const labelsIn = ({ labels }: RunRow): LabelOrigin[] => JSON.parse(labels) as LabelOrigin[];

export const rowOf = (db: Database, account: string, id: string): RunRow | undefined =>
  db.rows<RunRow>("SELECT * FROM runs WHERE account = ? AND id = ?", account, id).at(0);

export const ledgerOf = (db: Database, { key }: RunRow): Entry[] =>
  db
    .rows<{ entry: string }>("SELECT entry FROM ledger WHERE run = ? ORDER BY seq", key)
    .map(({ entry }) => fromColumn(entry) as Entry);

export function summaryOf({
  account,
  id,
  started,
  status,
  claim,
}: Pick<RunRow, keyof RunSummary | "claim">): RunSummary {
  return { account, id, started, status: isClaimed(claim) ? "running" : status === "open" ? "interrupted" : status };
}
