// The package's public types. Released names keep their meaning, so only ever add to them.

/** Data as it leaves a script. `void` is `null`, and a mesh is a plain object. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** Data as it enters a script: a `Value`, `undefined`, a `Map`, a `Set`, or an object with `toJSON` or of a class. It is checked when it crosses. */
export type HostValue = unknown;

export interface CallContext {
  /** Aborts when the call's `timeoutMs` passes, or the run ends before the call does. */
  readonly signal: AbortSignal;
  /** An idempotency key: unique to this call, and the same on replay and when an unknown outcome is tried again. */
  readonly callId: string;
}

/** A capability's implementation. Under `execute` it may return a promise. */
export type Call = (args: Value[], context: CallContext) => HostValue;

/** What a call's amount is: its first argument, a key of its mesh argument, or always 1. */
export type Meter = "value" | "count" | { field: string };

/** The host's own terms for a capability. A script can only narrow them. */
export interface Policy {
  /**
   * A call's amount: `"value"` (the first argument), `{ field: "cents" }` (that key of the first argument) or `"count"`
   * (always 1). An amount that is not a finite number of 0 or more is refused.
   */
  meter?: Meter;
  /** The largest amount of one call. With no `meter`, this and `total` imply `"value"`. */
  max?: number;
  /** The largest sum of amounts in a run. */
  total?: number;
  /** The most calls that reach the host in a run, failed ones included. */
  perRun?: number;
  /** Runs only under `allowUnsafe`, and only for a script that declares it. */
  unsafe?: boolean;
  /**
   * Each call that passes the fence also needs a yes from `approve`. With `{ above: 100 }`, only a call whose amount is
   * larger does; that implies the meter `"value"` if there is none.
   */
  confirm?: boolean | { above: number };
  /**
   * `false` keeps its results out of the ledger, with a size and a digest in their place. By default that happens only
   * once a run's results have filled an eighth of `maxMemory`, and `true` prevents it.
   */
  keepResults?: boolean;
  /**
   * Making a call twice, with one `callId`, does no more than making it once. So an unknown outcome may be tried again.
   * A policy's `false` overrules the capability's own.
   */
  idempotent?: boolean;
  /** How long one call may take before its outcome is unknown. */
  timeoutMs?: number;
  /** Marks its results and errors, as in `["private"]`. From then on, each call of the run carries these labels. */
  labels?: readonly string[];
  /**
   * The labels that its calls may carry, or `["*"]` for all. By default they are its own `labels`. A call with another is
   * refused, or under `confirm` is put to `approve`.
   */
  accepts?: readonly string[];
  /** Its results are opaque, and give their labels only to the calls that they are passed to, until `reveal`. */
  sealed?: boolean;
}

/** Where a run first met a label: in a call, or in a global. */
export interface LabelOrigin {
  label: string;
  cap?: string;
  seq?: number;
  global?: string;
  /** If that was in another run of the account. */
  runId?: string;
}

/** A label that could reach a capability. */
export interface Flow {
  label: string;
  /** The capabilities and globals that have it, or `"the account"`. */
  from: string[];
  /** A capability, or `"the loader"`. */
  to: string;
  outcome: "accepted" | "asks" | "refused";
}

export type JsonSchema = Record<string, unknown>;

export interface DescribedNative extends Policy {
  /** The function. */
  call: Call;
  /** What it does, for prompts and editors. */
  description?: string;
  /** One schema for each argument, or one for the only argument. A call that doesn't fit is refused. */
  parameters?: JsonSchema | JsonSchema[];
  /** A JSON Schema that describes its result. */
  returns?: JsonSchema;
}

/** A `Call`. Its own `call` hides `Function.prototype.call`, which would leave `{ call: (args) => ... }` untyped. */
interface PlainNative {
  (args: Value[], context: CallContext): HostValue;
  readonly call: object;
}

export type Native = PlainNative | DescribedNative;

/** A `WebAssembly.Module`. Node's own types lack that name. */
export type CompiledModule = typeof globalThis extends { WebAssembly: { Module: { prototype: infer Module } } }
  ? Module
  : object;

export interface McpTool {
  name: string;
  description?: string;
  inputSchema?: JsonSchema;
  outputSchema?: JsonSchema;
}

/** MCP tools that are already listed. `call` gives an MCP tool result, or plain data. */
export interface McpTools {
  tools: readonly McpTool[];
  call(name: string, args: Record<string, Value>, context: CallContext): HostValue;
}

/** What is used of a connected `Client` of the official MCP SDK. */
export interface McpClient {
  listTools(
    params?: { cursor?: string },
    options?: { signal?: AbortSignal },
  ): Promise<{ tools: McpTool[]; nextCursor?: string }>;
  /** Version 1 takes `(params, resultSchema, options)`, and version 2 `(params, options)`. */
  callTool(
    params: { name: string; arguments: Record<string, unknown>; _meta?: Record<string, unknown> },
    ...rest: never[]
  ): Promise<unknown>;
}

/** One MCP server, or several by name. */
export type McpServers = McpClient | McpTools | Record<string, McpClient | McpTools>;

/** What all the runs of an account may spend on one capability, in any stretch of time as long as `per`. */
export interface Budget {
  /** The largest sum of amounts. With no `meter`, it implies `"value"`. */
  total?: number;
  /** The most calls. */
  calls?: number;
  /** A number is milliseconds. */
  per: "minute" | "hour" | "day" | "week" | number;
}

/** By capability name. */
export type Budgets = Record<string, Budget | Budget[]>;

/** A `Store` of `myxo-wasm/store`. */
export interface RunKeeper {
  /** @internal */
  keep(program: string | { source: string }, options: Options): Promise<Result>;
  labelsOf(account?: string): LabelOrigin[];
}

/** A call that has passed the fence, and waits for `approve` or `resolve`. */
export interface PendingCall {
  callId: string;
  seq: number;
  cap: string;
  args: Value[];
  /** For an MCP tool, the arguments as it will get them. */
  named?: Record<string, Value>;
  amount?: number;
  file?: string;
  line: number;
  /** The labels that it carries and its capability doesn't accept. Approving the call lets them leave. */
  leaving?: LabelOrigin[];
  /** Only for a call that an earlier process may have made, and whose answer it didn't record. */
  outcome?: "unknown";
}

/** What became of a call with an unknown outcome. One that did not happen is made now. `"later"` pauses the run. */
export type Resolution = { happened: true; result?: HostValue } | { happened: false } | "later";

/** Who approved or refused a call, and why. The script is told the `reason` of a refusal. */
export interface Decision {
  approved: boolean;
  by?: string;
  reason?: string;
}

/** `"later"` pauses the run. Anything else but `true` or `{ approved: true }` is a refusal. */
export type Approval = boolean | Decision | "later";

/** One thing that a run asked or was told. Store it as it is; docs/embedding.md has the format. */
export interface JournalEntry {
  readonly type: string;
}

/** Plain JSON, from which `execute` can repeat a run without its host, and go on. It is trusted, and for one use. */
export interface Journal {
  readonly version: number;
  readonly runId: string;
  readonly seed: number;
  /** SHA-256 of the source and `globals`. */
  readonly hash: string;
  readonly entries: readonly JournalEntry[];
}

export interface Module {
  /** The module's identity: two paths that give one key are one module. */
  key: string;
  source: string;
}

/** `fromKey` is the key of the weaving module, and undefined for the main script. */
export type ModuleLoader = (path: string, fromKey: string | undefined) => Module | Promise<Module>;

export type Language = "myxo" | "python";

export interface CompileOptions {
  /**
   * `"python"` reads the source as the subset of Python.
   * @defaultValue `"myxo"`
   */
  language?: Language;
  /** The main script's name in errors and in the ledger. */
  file?: string;
}

export interface Options extends CompileOptions {
  /** The capabilities to grant, by name. */
  natives?: Record<string, Native>;
  /**
   * An MCP client, or `{ tools, call }`, or several by name. Each tool becomes a capability. Only `execute` can list a client's tools: for
   * the rest, see `listMcpTools`.
   */
  mcp?: McpServers;
  /**
   * The only capabilities that exist for this run.
   * @defaultValue All
   */
  allow?: readonly string[];
  /** Terms by capability name. Where a capability has its own, the tighter of each holds. */
  policy?: Record<string, Policy>;
  /**
   * Lets a script call the unsafe capabilities that it declares.
   * @defaultValue `false`
   */
  allowUnsafe?: boolean;
  /**
   * Refuses every capability to a script with no `needs`.
   * @defaultValue `true`
   */
  requireManifest?: boolean;
  /** Data for the main script, by name. */
  globals?: Record<string, HostValue>;
  /** Labels by the name of a global. The run has them from its start. */
  globalLabels?: Record<string, readonly string[]>;
  /**
   * The labels that a run may have when it gives `moduleLoader` a path.
   * @defaultValue None, or all for `dir`
   */
  loaderAccepts?: readonly string[];

  /** Decides each call of a `confirm` capability. If it throws, the run pauses. The wait is outside `timeoutMs`. */
  approve?: (call: PendingCall) => Approval | Promise<Approval>;
  /** Settles a call that `journal` has no answer to. With none, the run pauses. The wait is outside `timeoutMs`. */
  resolve?: (call: PendingCall) => Resolution | Promise<Resolution>;
  /**
   * Gives the result a `journal`. `onJournal` and `journal` imply it. Only for `execute`.
   * @defaultValue `false`
   */
  record?: boolean;
  /** Awaited before and after each call, with the journal and the entries added since it was last called. */
  onJournal?: (journal: Journal, added: readonly JournalEntry[]) => unknown;
  /** Replays this, and then goes on live. */
  journal?: Journal;

  /** From `openStore`. It keeps the run, the calls that wait for a person, and what the account spends. Only for `execute`. */
  store?: RunKeeper;
  /**
   * Whose runs and spending these are, in the `store`.
   * @defaultValue `"default"`
   */
  account?: string;
  /** What all the account's runs may spend, by capability name, as in `{ total: 200, per: "day" }`. */
  budgets?: Budgets;
  /**
   * The run's name in the `store`. If the account has a run of that name, it goes on, or gives its result again.
   * @defaultValue Random
   */
  runId?: string;

  /** `(path, fromKey)` gives `{ key, source }` or a promise of it. `fromKey` is undefined for the main script. */
  moduleLoader?: ModuleLoader | null;
  /** In Node, with no loader: lets the script weave the `.myx` files that are really under this folder. */
  dir?: string;

  /**
   * Receives each emitted line, with its newline.
   * @defaultValue `console.log`, for `run` without `capture`
   */
  output?: (text: string) => void;
  /**
   * Keeps the output: `run` returns it, and `execute` gives it as `output`.
   * @defaultValue On for `execute`
   */
  capture?: boolean;
  /** Receives the ledger when the run ends, however it ends. */
  onAudit?: (audit: Entry[]) => void;
  /** Hears when each task of a `gather` or `schedule` starts and ends, for a timeline. */
  onTask?: (event: TaskEvent) => void;
  /** Receives the living mesh when the run ends, however it ends. The run is slower for it. */
  onMesh?: (mesh: LivingMesh) => void;

  /**
   * Also runs the `test` blocks, as `runTests` does, and gives the result `tests`. Only for `execute`.
   * @defaultValue `false`
   */
  tests?: boolean;
  /**
   * Enforces type annotations.
   * @defaultValue On for `runTests` and `tests`
   */
  strict?: boolean;
  /**
   * Makes `random` repeatable.
   * @defaultValue Random
   */
  seed?: number;
  /**
   * How many calls of an agent come before it is memoized.
   * @defaultValue 2
   */
  promoteAt?: number;

  /**
   * Whether a script that runs for long is compiled to WebAssembly, which changes nothing but its speed. `"always"`
   * compiles before the first step, for testing.
   * @defaultValue true
   */
  jit?: boolean | "always";

  /** An `AbortSignal` that cancels the run. */
  signal?: AbortSignal;
  /**
   * The most steps: calls, loop turns and work on data.
   * @defaultValue 50,000,000
   */
  maxSteps?: number;
  /**
   * The most milliseconds.
   * @defaultValue 30,000
   */
  timeoutMs?: number;
  /**
   * The most bytes of memory.
   * @defaultValue 64 MiB
   */
  maxMemory?: number;
  /**
   * The most bytes emitted.
   * @defaultValue 1 MiB
   */
  maxOutput?: number;
  /**
   * The most nested calls.
   * @defaultValue 500
   */
  maxDepth?: number;
  /**
   * How many capability calls may be in flight at once. A fiber that would make one more waits its turn.
   * @defaultValue 16
   */
  maxConcurrency?: number;
}

interface TaskMoment {
  /** Unique in the run. Each start has exactly one end with its `id`. */
  id: number;
  /** The agent's name. */
  name: string;
  /** Where the agent is declared. */
  file?: string;
  line: number;
  /** The worker's place in the pool, from 0, or `null` for a task that ran in turn on the run's own thread. */
  worker: number | null;
  /** Milliseconds since the run began, on the clock of `usage.ms`. */
  time: number;
}

/** A `finished` task ran to its end, whether it reported or failed. A `lost` one's worker died. */
export type TaskEvent = TaskMoment & ({ type: "start" } | { type: "end"; outcome: "finished" | "cancelled" | "lost" });

/** Task workers that a page starts for one of its own workers. */
export interface WorkerLoan {
  /** Transfer it to that worker, for `borrowWorkers`. */
  readonly port: InstanceType<typeof MessagePort>;
  /** Terminates the task workers. Call it when the borrower is terminated. */
  close(): void;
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
  /** `refused` never reached the host, nor did `pending`, which awaited approval. `unknown` did, and no answer came. */
  outcome: "done" | "failed" | "refused" | "pending" | "unknown";
  result?: Value;
  /** In place of a `result` that is not kept: the size and the SHA-256 of a string, or else of its JSON, in UTF-8. */
  resultDigest?: { bytes: number; sha256: string };
  /** Those of the run when it was called, and of any sealed argument. */
  labels?: string[];
  /** If `approve` answered with one. */
  decision?: Decision;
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

export interface Pathway {
  name: string;
  /** As the builtin `type` names it. */
  type: string;
  /** 1 for being seeded, and 1 more for each read. */
  strength: number;
}

export interface MemoizedAgent {
  agent: string;
  /** Where it is declared. */
  file?: string;
  line: number;
  /** The calls that the cache answered. */
  hits: number;
  /** Its results that were in the cache when the run ended. */
  cachedResults: number;
}

/** What a run strengthened and remembered. Each list keeps its first 1,000 rows, and counts the rest. */
export interface LivingMesh {
  /** The main script's globals, strongest first. */
  pathways: Pathway[];
  omittedPathways: number;
  /** The agents, of any file, that have a hit or a cached result. Most hits first. */
  memoized: MemoizedAgent[];
  omittedMemoized: number;
}

interface Outcome {
  /** What the script reported at its top level, else `null`. */
  value: Value;
  output: string;
  audit: Entry[];
  usage: Usage;
  /** If one was asked for, or the run is paused. */
  journal?: Journal;
  /** The labels of `value`, `output` and `error`, if they have any. */
  labels?: string[];
  /** Under a `store`. */
  runId?: string;
  /** The call that paused the run. */
  pending?: PendingCall;
  /** Every call that a paused run waits on, `pending` first. */
  waiting?: PendingCall[];
  /** Under the option `tests`. */
  tests?: TestReport;
}

export type Result = Outcome & ({ ok: true; error: null } | { ok: false; error: ScriptError });

export interface Diagnostic extends Position {
  /** An error is certain to fail if it is reached. A warning may not. */
  severity: "error" | "warning";
  code: string;
  message: string;
  hint?: string;
  endLine: number;
  endColumn: number;
  excerpt: string;
}

export type Bound = number | "unbounded";

/** The most that any run can do with one capability. A call that throws `NotPerformed` counts toward none of these. */
export interface CapabilityBound {
  /** Calls that reach the host. */
  calls: Bound;
  /** The sum of the amounts of the calls that don't throw. */
  value: Bound;
  /** The same, if calls that throw have paid all the same. */
  worstValue: Bound;
  /** For a capability with `confirm`: how much of `worstValue` can be spent with no one asked. */
  unasked?: Bound;
  /** Why something is unbounded. */
  notes: string[];
}

/** The lists of names are a preview of intent. `bounds` is a guarantee, and covers whatever the script weaves. */
export interface Plan {
  declared: string[];
  referenced: string[];
  /** Referenced but not declared. */
  undeclared: string[];
  /** Declared but not referenced. */
  unused: string[];
  /** Declared, but the host doesn't grant it. Empty if no capabilities were given. */
  ungranted: string[];
  /** Declared or referenced, and marked unsafe. */
  unsafe: string[];
  /** Whether `undeclared`, `unused` and `ungranted` are all empty. */
  clean: boolean;
  /** By capability. One that is not here can't be called. */
  bounds: Record<string, CapabilityBound>;
  /** If the run could have any label. A label reaches a capability in no other way. */
  flows?: Flow[];
  /** What the lists of names may have missed. */
  blindSpots: string[];
}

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
