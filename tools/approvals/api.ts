// What passes between the approvals page and its server.
import type { BudgetLeft, Question, RunRecord, RunSummary } from "../../wasm/journal/store/records.js";
import type { Entry, LabelOrigin, Plan } from "../../wasm/types.js";

export const RUNS_PER_PAGE = 20;

export interface Answer {
  id: number;
  verdict: "approve" | "refuse" | "happened" | "notHappened";
  reason?: string;
  /** JSON. */
  result?: string;
}

export interface BudgetRow extends Pick<BudgetLeft, "capability"> {
  limit: string;
  left: string;
}

export interface Overview {
  waiting: Question[];
  labelled: { account: string; origins: LabelOrigin[] }[];
  budgets: BudgetRow[];
  runs: RunSummary[];
}

export interface RunView extends Omit<RunRecord, "result" | "audit"> {
  /** What a call gave is cut short. */
  ledger: (Omit<Entry, "result"> & { result?: string })[];
  plan: Pick<Plan, "bounds" | "flows">;
  budgets: BudgetRow[];
  error?: string;
}
