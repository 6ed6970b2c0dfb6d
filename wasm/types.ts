// The package's public types. Released names keep their meaning, so only ever add to them.

/** Data as it leaves a script. `void` is `null`, and a mesh is a plain object. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** Data as it enters a script: a `Value`, `undefined`, a `Map` or an object with `toJSON`. It is checked when it crosses. */
export type HostValue = unknown;

export type Edition = "2.0" | "1.5";

export interface CallContext {
  /** Aborts when the call's `timeoutMs` passes, or the run ends before the call does. */
  readonly signal: AbortSignal;
  /** Unique to this call of this run: an idempotency key. */
  readonly callId: string;
}

/** A capability's implementation. Under `execute` it may return a promise. */
export type Call = (args: Value[], context: CallContext) => HostValue;

/** What a call's amount is: its first argument, a key of its mesh argument, or always 1. */
export type Meter = "value" | "count" | { field: string };

/** The host's own terms for a capability. A script can only narrow them. */
export interface Policy {
  meter?: Meter;
  /** The largest amount of one call. */
  max?: number;
  /** The largest sum of amounts in a run. */
  total?: number;
  /** The most calls that reach the host in a run. */
  perRun?: number;
  /** Runs only under `allowUnsafe`, and only for a script that declares it. */
  unsafe?: boolean;
  /** How long one call may take before it fails. */
  timeoutMs?: number;
}

export type JsonSchema = Record<string, unknown>;

export interface DescribedNative extends Policy {
  call: Call;
  description?: string;
  parameters?: JsonSchema | JsonSchema[];
  returns?: JsonSchema;
}

export type Native = Call | DescribedNative;

export interface Module {
  /** The module's identity: two paths that give one key are one module. */
  key: string;
  source: string;
}

/** `fromKey` is the key of the weaving module, and undefined for the main script. */
export type ModuleLoader = (path: string, fromKey: string | undefined) => Module | Promise<Module>;

export interface CompileOptions {
  lang?: Edition;
  /** The main script's name in errors and in the ledger. */
  file?: string;
}

export interface Options extends CompileOptions {
  natives?: Record<string, Native>;
  /** The only capabilities that exist for this run. */
  allow?: readonly string[];
  /** Terms by capability name. Where a native has its own, the tighter of each holds. */
  policy?: Record<string, Policy>;
  allowUnsafe?: boolean;
  /** Refuses every capability to a script with no `needs`. On for `execute`, off for `run`. */
  requireManifest?: boolean;
  /** Data for the script, by name. */
  globals?: Record<string, HostValue>;

  moduleLoader?: ModuleLoader | null;
  /** In Node, lets the script weave the `.myx` files under this folder. */
  dir?: string;

  /** Receives each emitted line, with its newline. */
  output?: (text: string) => void;
  /** Keeps the output: `run` returns it, and `execute` gives it as `output`. On for `execute`, off for `run`. */
  capture?: boolean;
  /** Receives the ledger when the run ends, however it ends. */
  onAudit?: (audit: Entry[]) => void;

  /** Enforces type annotations. */
  strict?: boolean;
  /** Makes `random` repeatable. */
  seed?: number;
  /** How many calls of an agent come before it is memoized. */
  promoteAt?: number;

  signal?: AbortSignal;
  maxSteps?: number;
  timeoutMs?: number;
  maxMemory?: number;
  maxOutput?: number;
  maxDepth?: number;
}

/** One capability call or refusal. */
export interface Entry {
  /** Counts from 1. */
  seq: number;
  /** When the call began, in milliseconds since 1970. */
  time: number;
  ms: number;
  cap: string;
  args: Value[];
  /** What the call counted toward its budgets, or would have. */
  amount?: number;
  ok: boolean;
  /** `refused` never reached the host. `unknown` did, and no answer came. */
  outcome: "done" | "failed" | "refused" | "unknown";
  result?: Value;
  error?: string;
  file?: string;
  line: number;
}

/** Lines and columns count from 1, and a column counts code points. */
export interface Position {
  file?: string;
  line: number;
  column: number;
}

export interface StackFrame extends Position {
  /** The agent that was running, or undefined at a file's top level. */
  agent?: string;
}

export type ErrorKind = "syntax" | "runtime" | "fail" | "fence" | "limit" | "cancelled" | "paused";

export interface ScriptError extends Position {
  kind: ErrorKind;
  /** Which rule or limit, such as `unknown-name`, `over-total` or `max-steps`. */
  code: string;
  message: string;
  /** What valid looks like. */
  hint?: string;
  /** What `fail` was given. */
  value?: Value;
  endLine: number;
  endColumn: number;
  /** The source line, and under it a line that marks the fault. */
  excerpt: string;
  /** Innermost first. A deep stack keeps both of its ends. */
  stack: StackFrame[];
  /** How many frames were left out of the middle of `stack`. */
  omittedFrames: number;
}

export interface Usage {
  steps: number;
  peakBytes: number;
  ms: number;
}

interface Outcome {
  /** What the script reported at its top level, else `null`. */
  value: Value;
  output: string;
  audit: Entry[];
  usage: Usage;
}

export type Result = Outcome & ({ ok: true; error: null } | { ok: false; error: ScriptError });

export interface TestResult {
  name: string;
  ok: boolean;
  error: ScriptError | null;
}

export interface TestReport {
  results: TestResult[];
  passed: number;
  failed: number;
}
