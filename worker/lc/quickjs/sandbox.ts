// A QuickJS realm with capped steps, time, heap and stack. Spent steps, time or heap stay spent, whatever is caught.
// The worker is thrown away after one gate, so handles are never freed one by one.
import quickjs from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
  type VmCallResult,
} from "quickjs-emscripten-core";
import { Failure, type OnRunning, quote, shorten } from "../../../wasm/lc/evaluators/gate.js";
import { type Environment, setUpEnvironment, type Thrown } from "./environment.js";
import { Stopwatch } from "./stopwatch.js";

export interface Limits {
  /** A step is a call or a branch. */
  steps: number;
  /** For built-ins, which take no steps. Far more than a correct candidate needs, so that load can't fail one. */
  ms: number;
  heapMiB: number;
}

export type Result = VmCallResult<QuickJSHandle>;

const STEPS_PER_INTERRUPT = 10_000;
const STEPS_PER_JOB = 200;
const JOBS_AT_A_TIME = 1000;
const STACK_BYTES = 512 << 10;
const PAGES_PER_MIB = 16;
/** The engine's own data and C stack, which lie below its heap. */
const ENGINE_MIB = 6;

const USES_COMMONJS = /^ReferenceError: '(module|exports|require)' is not defined$/;

export class Sandbox {
  /** The engine's binary, which comes with each request. */
  static quickJs: WebAssembly.Module;
  /** The file that is blamed when an error names none. */
  private file = "The code";
  private readonly files = new Set<string>();
  private steps = 0;
  readonly stopwatch = new Stopwatch();
  private failure: Failure | undefined;
  private readonly environment: QuickJSHandle;

  static async open(limits: Limits, onRunning: OnRunning): Promise<Sandbox> {
    // QuickJS's own limit does not add up small allocations in this build, so the cap is the size of its memory.
    const pages = (ENGINE_MIB + limits.heapMiB) * PAGES_PER_MIB;
    const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    // The package's types describe its CommonJS build, where the variant is one `default` deeper.
    const variant = newVariant(quickjs as unknown as QuickJSSyncVariant, { wasmMemory, wasmModule: Sandbox.quickJs });
    const engine = await newQuickJSWASMModuleFromVariant(variant);
    return new Sandbox(engine.newContext(), wasmMemory, limits, onRunning);
  }

  private constructor(
    readonly context: QuickJSContext,
    memory: WebAssembly.Memory,
    private readonly limits: Limits,
    private readonly onRunning: OnRunning,
  ) {
    memory.grow = () => {
      throw this.fail(`${this.file} used more than ${limits.heapMiB} MiB of memory. Keep less data.`);
    };
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => {
      this.spend(STEPS_PER_INTERRUPT);
      return this.failure !== undefined;
    });
    this.environment = this.install(setUpEnvironment);
  }

  /** Ends the candidate's run. The first failure is the one that is reported. */
  fail(message: string): Failure {
    return (this.failure ??= new Failure(message));
  }

  /** Calls one of the functions in guest/ inside the sandbox. */
  install(setUp: (...args: never[]) => unknown, ...args: QuickJSHandle[]): QuickJSHandle {
    const compiled = this.context.unwrapResult(this.context.evalCode(`"use strict"; (${String(setUp)})`, "<host>"));
    return this.context.unwrapResult(this.call(compiled, ...args));
  }

  /** Marks the start of work by one of the candidate's files. */
  enter(file: string): void {
    this.file = file;
    this.files.add(file);
    this.onRunning(file);
  }

  evaluate(source: string, name: string, options: { type: "global" | "module"; compileOnly?: boolean }): Result {
    return this.guarded(() => this.context.evalCode(source, name, options));
  }

  runScript(file: string, source: string): void {
    this.enter(file);
    this.unwrap(this.evaluate(source, file, { type: "global" }), "Loading it");
    this.runJobs();
  }

  /** Finds a top-level `const` or `let` too, which is not a property of the global object. */
  globalFunction(name: string): QuickJSHandle | undefined {
    const found = this.evaluate(name, "<host>", { type: "global" });
    return !found.error && this.context.typeof(found.value) === "function" ? found.value : undefined;
  }

  call(callee: QuickJSHandle, ...args: QuickJSHandle[]): Result {
    return this.guarded(() => this.context.callFunction(callee, this.context.undefined, args));
  }

  /** `doing` starts a sentence, as in "Loading it threw …". */
  unwrap(result: Result, doing: string): QuickJSHandle {
    if (result.error) throw this.fail(this.explain(result.error, doing));
    return result.value;
  }

  explain(error: QuickJSHandle, doing: string): string {
    const { text, stack } = this.describeThrown(error);
    const frames = [...stack.matchAll(/^\s*at (?:.*? \()?(.+?):(\d+)(?::\d+)?\)?$/gm)];
    const frame = frames.find(([, file]) => this.files.has(file));
    const hint = USES_COMMONJS.test(text) ? " This is not Node: remove `module.exports` and `require`." : "";
    return `${frame ? `${frame[1]}, line ${frame[2]}` : this.file}: ${doing} threw ${quote(text)}.${hint}`;
  }

  describeThrown(error: QuickJSHandle): Thrown {
    const described = this.call(this.helper("describeThrown"), error);
    const fields = described.error ? {} : (JSON.parse(this.context.getString(described.value)) as Partial<Thrown>);
    const text = (field: unknown): string => (typeof field === "string" ? field : "");
    return { text: text(fields.text), stack: text(fields.stack), kind: fields.kind ?? "value" };
  }

  /** The quoting is done here, because a candidate can change the built-ins that the guest's `show` uses. */
  show(value: QuickJSHandle): string {
    const { context } = this;
    const type = context.typeof(value);
    if (type === "string") return quote(context.getString(value));
    if (["number", "boolean", "undefined"].includes(type)) return context.getString(value);
    const shown = this.call(this.helper("show"), value);
    return `the ${type} ${quote(shown.error ? "" : context.getString(shown.value))}`;
  }

  /** Guest text that is already quoted, held to one short line. */
  line(text: QuickJSHandle, limit = 300): string {
    return shorten(this.context.getString(text), limit).replace(/\s/g, " ");
  }

  helper(name: keyof Environment): QuickJSHandle {
    return this.context.getProp(this.environment, name);
  }

  /** Runs promise jobs and timers until `isDone`, or until nothing is due in the next `ms` of the sandbox's clock. */
  settle(ms: number, isDone = (): boolean => false): void {
    const { context } = this;
    const now = context.getNumber(this.unwrap(this.call(this.helper("now")), "A timer"));
    const deadline = context.newNumber(now + ms);
    const runTimer = this.helper("runTimer");
    do this.runJobs();
    while (!isDone() && context.eq(this.unwrap(this.call(runTimer, deadline), "A timer"), context.true));
  }

  private runJobs(): void {
    const { runtime } = this.context;
    while (runtime.hasPendingJob()) {
      const ran = this.guarded(() => runtime.executePendingJobs(JOBS_AT_A_TIME));
      if (ran.error) throw this.fail(this.explain(ran.error, "A promise job"));
      this.spend(ran.value * STEPS_PER_JOB);
    }
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= this.limits.steps && this.stopwatch.ms <= this.limits.ms) return;
    this.fail(`${this.file} ran for too long. Look for a loop that never ends.`);
  }

  private guarded<T>(action: () => T): T {
    let result: T;
    try {
      // Until a file has been entered, this is only start-up.
      result = this.stopwatch.during(this.files.size > 0 ? "running" : "paused", action);
    } catch {
      // Some recursion fills the worker's own stack before QuickJS's, and leaves the engine unusable.
      throw this.fail(`${this.file} overflowed the stack. Look for recursion that never ends.`);
    }
    this.spend(0);
    if (this.failure) throw this.failure;
    return result;
  }
}
