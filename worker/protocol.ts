// The messages between the page and the script runner. A runner has one run at a time.
// A script chooses how big its data is, so everything sent to the page is bounded: see report.ts.
import type { Entry, Options, ScriptError, TaskEvent, Usage } from "myxo-wasm";

/** The options that the page chooses. They are plain data, so they can be posted. */
export type RunOptions = Pick<Options, "policy" | "maxSteps" | "timeoutMs" | "maxMemory" | "maxOutput">;

export type ToRunner =
  /** The first message: the port of `lendWorkers`. */
  { type: "workers"; port: MessagePort } | { type: "run"; source: string; options: RunOptions } | { type: "stop" };

/** A run is any number of `output` messages, then one `finished` or `broken`. */
export type FromRunner =
  | { type: "output"; text: string }
  | { type: "finished"; report: Report }
  /** The engine itself failed. A script's own fault is a `finished` report. */
  | { type: "broken"; reason: string };

export interface Report {
  error: ReportedError | null;
  /** A preview of what the script reported, unless that was `void`. */
  value: string | null;
  ledger: Ledger;
  timeline: Timeline;
  usage: Usage;
}

export type ReportedError = Omit<ScriptError, "value">;

export interface Ledger {
  /** A long ledger keeps both of its ends; `seq` shows the gap. */
  rows: LedgerRow[];
  /** How many entries had each outcome, those left out of `rows` included. */
  counts: Record<Entry["outcome"], number>;
}

export interface LedgerRow extends Pick<Entry, "seq" | "outcome" | "line"> {
  /** The call as a script would write it. */
  call: string;
  /** A preview of the result, or else what went wrong. */
  detail: string;
}

export interface Timeline {
  /** The first tasks to start, in that order. */
  spans: TaskSpan[];
  /** How many started, those left out of `spans` included. */
  count: number;
  mostAtOnce: number;
}

/** Times are in milliseconds since the run began. */
export interface TaskSpan extends Pick<TaskEvent, "name" | "line" | "worker"> {
  start: number;
  end: number;
  outcome: Extract<TaskEvent, { type: "end" }>["outcome"];
}
