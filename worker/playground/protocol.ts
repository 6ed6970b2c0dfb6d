// The messages between the page and the script runner. A runner has one run at a time.
// A script chooses how big its data is, so everything sent to the page is bounded: see report.ts.
import type {
  DescribedNative,
  Entry,
  LivingMesh,
  Options,
  PendingCall,
  ScriptError,
  TaskEvent,
  Usage,
  Value,
} from "myxo-wasm";

type Limit = "maxSteps" | "timeoutMs" | "maxMemory" | "maxOutput" | "maxDepth";

/** The options that the page chooses. They are plain data, so they can be posted. */
export type RunOptions = Pick<Options, Limit | "policy" | "strict" | "tests" | "file" | "language">;

export interface Job {
  source: string;
  /** The files that it may weave, by name. */
  modules: Record<string, string> | undefined;
  /** Each is the page's own, or else a demo native. */
  capabilities: { name: string; onPage: boolean; parameters: DescribedNative["parameters"] }[];
  options: RunOptions;
}

export type Answer = { value: unknown } | { message: string; notPerformed: boolean };

export type ToRunner =
  /** The first message: the port of `lendWorkers`. */
  | { type: "workers"; port: MessagePort }
  | { type: "run"; job: Job }
  /** To a `call` or an `approval`. */
  | { type: "answer"; id: number; answer: Answer }
  | { type: "stop" };

/** A run ends with one `finished` or `broken`. */
export type FromRunner =
  | { type: "output"; text: string }
  | { type: "approval"; call: ApprovalRequest }
  | PageCall
  | { type: "finished"; report: Report }
  /** The engine itself failed. A script's own fault is a `finished` report. */
  | { type: "broken"; reason: string };

/** A call of one of the page's own natives. Only the run's memory bounds its arguments. */
export interface PageCall {
  type: "call";
  id: number;
  cap: string;
  args: Value[];
  callId: string;
}

export interface ApprovalRequest extends Pick<PendingCall, "amount" | "file" | "line"> {
  id: number;
  /** The labels that would leave, in words. */
  leaving?: string;
  /** The call as a script would write it. */
  call: string;
}

export interface Report {
  error: ReportedError | null;
  /** A preview of what the script reported, unless that was `void`. */
  value: string | null;
  ledger: Ledger;
  budgets: Budget[];
  timeline: Timeline;
  mesh: LivingMesh | undefined;
  /** For a run with tests. */
  tests: Tests | undefined;
  usage: Usage;
}

export type ReportedError = Omit<ScriptError, "value">;

export interface Ledger {
  /** A long ledger keeps both of its ends; `seq` shows the gap. */
  rows: LedgerRow[];
  /** How many entries had each outcome, those left out of `rows` included. */
  counts: Counts;
  countsByCapability: Partial<Record<string, Counts>>;
}

export type Counts = Record<Entry["outcome"], number>;

export interface LedgerRow extends Pick<Entry, "seq" | "outcome" | "labels" | "file" | "line"> {
  /** The call as a script would write it. */
  call: string;
  /** A preview of the result, or else what went wrong. */
  detail: string;
}

/** What the run used of the most that the script and its host allow together. */
export interface Budget {
  cap: string;
  of: "amount" | "calls";
  used: number;
  most: number;
}

export interface Tests {
  /** Of very many, the failures come first and the last are left out. */
  rows: { name: string; failure: ReportedError | null }[];
  passed: number;
  failed: number;
}

export interface Timeline {
  /** The first tasks to start, in that order. */
  spans: TaskSpan[];
  /** How many started, those left out of `spans` included. */
  count: number;
  mostAtOnce: number;
}

/** Times are in milliseconds since the run began. */
export interface TaskSpan extends Pick<TaskEvent, "name" | "file" | "line" | "worker"> {
  start: number;
  end: number;
  outcome: Extract<TaskEvent, { type: "end" }>["outcome"];
}
