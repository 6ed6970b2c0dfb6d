// Cuts a run's result down to what a page can copy and draw at once. A ledger alone can fill the run's whole memory.
import type { Entry, Result, ScriptError } from "myxo-wasm";
import { clip, preview } from "./preview";
import type { Ledger, LedgerRow, Report, ReportedError, Timeline } from "./protocol";

const ROWS_AT_EACH_END = 50;
const CELL_LENGTH = 240;
const PARAGRAPH_LENGTH = 2000;

export function toReport({ error, value, audit, usage }: Result, timeline: Timeline): Report {
  return {
    error: error && toReportedError(error),
    value: value === null ? null : preview([value], PARAGRAPH_LENGTH),
    ledger: toLedger(audit),
    timeline,
    usage,
  };
}

function toReportedError(error: ScriptError): ReportedError {
  const stack = error.stack.map((frame) => ({ ...frame, agent: frame.agent && clip(frame.agent, CELL_LENGTH) }));
  const reported = { ...error, message: clip(error.message, PARAGRAPH_LENGTH), stack };
  delete reported.value;
  return reported;
}

function toLedger(audit: Entry[]): Ledger {
  const counts = { done: 0, refused: 0, failed: 0, pending: 0, unknown: 0 };
  for (const { outcome } of audit) counts[outcome] += 1;
  const kept = audit.filter((_, index) => index < ROWS_AT_EACH_END || index >= audit.length - ROWS_AT_EACH_END);
  return { rows: kept.map(toRow), counts };
}

function toRow({ seq, cap, args, outcome, result, error, line }: Entry): LedgerRow {
  const call = `${cap}(${preview(args, CELL_LENGTH)})`;
  const detail = error === undefined ? preview([result ?? null], CELL_LENGTH) : clip(error, CELL_LENGTH);
  return { seq, outcome, line, call, detail };
}
