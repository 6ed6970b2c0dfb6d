// The gate `js-tests-v1`: runs the user's tests against the candidate. No message holds any of the test file's code.
import type { QuickJSHandle } from "quickjs-emscripten-core";
import type { Candidate } from "../../../wasm/lc/language/types.js";
import {
  Failure,
  type Gate,
  linesThatRan,
  quote,
  resolvePath,
  type Tally,
  testsFailed,
  TRACER,
  Undecided,
} from "../../../wasm/lc/evaluators/gate.js";
import { harden } from "./harden.js";
import { setUpHarness } from "./harness.js";
import { type Limits, type Result, Sandbox } from "../quickjs/sandbox.js";

const LIMITS: Limits = { steps: 50_000_000, ms: 10_000, heapMiB: 64 };
/** How long, on the sandbox's clock, a promise may take to settle. */
const PATIENCE_MS = 60_000;

// No declared path has a colon, so no artifact can be one of these modules.
const TESTS = "host:tests";
const HARNESS = "host:harness";
const WATCHED = "host:watched/";

/** Matches a stack whose innermost frame is in the test file. */
const TESTS_FRAME = /^\s*at (?:.* \()?host:tests:(\d+)/;

const MOST_LINES = 10_000;
const NO_TESTS = "There are no tests. Write test(name, fn) calls in the module's .test.js file.";

class TestRun {
  private readonly tests: { name: string; body: QuickJSHandle }[] = [];
  private readonly sources: Map<string, string>;
  /** The source of each module that stands between the tests and the candidate. */
  private readonly hostModules = new Map<string, string>();
  /** The file that defines each global function which the tests name. */
  private readonly globals = new Map<string, string>();
  private problem: string | undefined;
  /** In a traced run, the lines of the last call. */
  private readonly ran = new Set<number>();
  private lastLine = 0;
  private lastCall: { file: string; call: string } | undefined;

  constructor(
    private readonly sandbox: Sandbox,
    files: Candidate["files"],
    private readonly testSource: string,
    private readonly tracedFrom: string | undefined,
  ) {
    this.sources = new Map(files.filter(({ path }) => path.endsWith(".js")).map((file) => [file.path, file.content]));
    sandbox.context.runtime.setModuleLoader(
      (name) => this.hostModules.get(name) ?? this.sources.get(name) ?? { error: new Error(`can't import ${name}`) },
      (from, wanted) => this.resolve(from, wanted),
    );
    this.installHarness();
    if (tracedFrom !== undefined) this.installTracer();
    sandbox.install(harden);
  }

  private resolve(from: string, wanted: string): string {
    if (wanted.startsWith("host:")) return from.startsWith("host:") ? wanted : wanted.replace(":", " ");
    const path = resolvePath(from.startsWith("host:") ? "" : from, wanted);
    if (path.startsWith("host:")) return path.replace(":", " ");
    return from === TESTS && this.hostModules.has(WATCHED + path) ? WATCHED + path : path;
  }

  private installHarness(): void {
    const { sandbox } = this;
    const { context } = sandbox;
    const reporter = context.newObject();
    const provide = (name: string, action: (...args: QuickJSHandle[]) => void): void =>
      context.setProp(reporter, name, context.newFunction(name, action));
    provide("register", (name, body = context.undefined) => {
      this.tests.push({ name: context.getString(name), body: body.dup() });
    });
    provide("failed", (problem) => {
      this.problem ??= this.aboutLastCall(sandbox.line(problem, 600));
    });
    provide("calling", (file, call) => {
      this.lastCall = { file: context.getString(file), call: sandbox.line(call) };
      if (!this.problem) this.ran.clear();
    });
    const harness = sandbox.install(setUpHarness, reporter, sandbox.helper("show"));

    const source = "export let test, assert, watch; export const fill = (from) => ({ test, assert, watch } = from);";
    const exports = context.unwrapResult(sandbox.evaluate(source, HARNESS, { type: "module" }));
    context.unwrapResult(sandbox.call(context.getProp(exports, "fill"), harness));
  }

  private installTracer(): void {
    const { context } = this.sandbox;
    const tracer = context.newFunction(TRACER, (line = context.undefined) => {
      if (!this.problem && this.ran.size < MOST_LINES) this.ran.add((this.lastLine = context.getNumber(line)));
    });
    context.setProp(context.global, TRACER, tracer);
  }

  private aboutLastCall(problem: string): string {
    const { lastCall } = this;
    if (lastCall) return `${lastCall.file}: for ${lastCall.call}, ${problem}.`;
    return `${[...this.sources.keys()].join(", ") || "The candidate"}: ${problem}.`;
  }

  /** Waits for a promise, or gives any other result as it is. Undefined if it never settles. */
  private awaited(result: Result): Result | undefined {
    if (result.error) return result;
    const state = () => this.sandbox.context.getPromiseState(result.value);
    this.sandbox.settle(PATIENCE_MS, () => state().type !== "pending");
    const final = state();
    if (final.type === "pending") return undefined;
    return final.type === "rejected" ? { error: final.error } : { value: final.value };
  }

  private isModule(path: string, source: string): boolean {
    const asScript = this.sandbox.evaluate(source, path, { type: "global", compileOnly: true });
    return asScript.error !== undefined && /\b(import|export)\b/.test(source);
  }

  loadCandidate(): void {
    const modules = [...this.sources].filter(([path, source]) => this.isModule(path, source)).map(([path]) => path);
    const called = new Set(this.testSource.match(/(?<![\w$.])[a-z_$][\w$]*(?=\()/g));
    const isDefined = (name: string): boolean => this.sandbox.globalFunction(name) !== undefined;
    const wanted = [...called].filter((name) => !["test", "assert", "function"].includes(name) && !isDefined(name));

    for (const [path, source] of this.sources) {
      if (modules.includes(path)) continue;
      this.sandbox.runScript(path, source);
      for (const name of wanted) if (!this.globals.has(name) && isDefined(name)) this.globals.set(name, path);
    }
    for (const path of modules) this.sandbox.enter(path);
    for (const path of modules) if (this.testSource.includes(path)) this.loadModule(path);
  }

  private loadModule(path: string): void {
    const { sandbox } = this;
    const file = JSON.stringify(path);
    sandbox.enter(path);
    const probe = `import * as all from ${file};
      export const names = JSON.stringify(Object.keys(all).filter((name) => typeof all[name] === "function"));
      export const hasDefault = "default" in all;`;
    const loaded = this.awaited(sandbox.evaluate(probe, `host:load/${path}`, { type: "module" }));
    if (!loaded) throw new Failure(`${path}: Loading it waits for a promise that never settles.`);
    const found = sandbox.unwrap(loaded, "Loading it");
    const { context } = sandbox;
    const names = new Set(JSON.parse(context.getString(context.getProp(found, "names"))) as string[]);
    if (context.eq(context.getProp(found, "hasDefault"), context.true)) names.add("default");

    const wrappers = [...names].map((name, index) => {
      const key = JSON.stringify(name);
      return `const f${index} = watch(${file}, ${key}, all[${key}]); export { f${index} as ${key} };`;
    });
    const imports = `import { watch } from "${HARNESS}"; import * as all from ${file}; export * from ${file};`;
    this.hostModules.set(WATCHED + path, imports + wrappers.join(""));
  }

  loadTests(): void {
    const { sandbox, testSource } = this;
    // A name that the test file declares for itself can't also be imported into it.
    const isFree = (name: string): boolean =>
      !new RegExp(
        `\\b(?:function|const|let|var|class|import)\\b[^=;(]*(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`,
      ).test(testSource);
    const globals = [...this.globals].filter(([name]) => isFree(name));
    const wrappers = globals.map(
      ([name, file], index) =>
        `const $${index} = $watch(${JSON.stringify(file)}, "${name}", ${name}); export { $${index} as ${name} };`,
    );
    const scope = `import { watch as $watch } from "${HARNESS}"; export { test, assert } from "${HARNESS}";`;
    this.hostModules.set("host:scope", scope + wrappers.join(""));

    // On the first line, so that line numbers stay true.
    const prefix = `import { ${["test", "assert", ...globals.map(([name]) => name)].join(", ")} } from "host:scope";`;
    const loaded = this.awaited(sandbox.evaluate(prefix + testSource, TESTS, { type: "module" }));
    if (this.problem) throw new Failure(this.problem);
    if (!loaded) throw new Failure(this.aboutLastCall("a promise never settled"));
    if (loaded.error) throw this.explainLoading(loaded.error);
    if (this.tests.length === 0) throw new Undecided(NO_TESTS);
  }

  private explainLoading(error: QuickJSHandle): Error {
    const { text, stack } = this.sandbox.describeThrown(error);
    const missing = /^SyntaxError: Could not find export '(.*)' in module '(?:host:watched\/)?(.*)'$/.exec(text);
    if (missing) {
      const [, name, file] = missing;
      const form = name === "default" ? "export default function" : `export function ${name}`;
      return new Failure(`${file} must export ${quote(name)}, as in \`${form}(…) {…}\`.`);
    }
    const line = TESTS_FRAME.exec(stack)?.[1];
    if (line && text.startsWith("SyntaxError"))
      return new Undecided(`The test file has a syntax error on line ${line}.`);
    return new Failure(this.sandbox.explain(error, "Loading it for the tests"));
  }

  private runTest(body: QuickJSHandle): string | undefined {
    this.problem = this.lastCall = undefined;
    this.ran.clear();
    const result = this.awaited(this.sandbox.call(body));
    return this.problemWith(result);
  }

  private problemWith(result: Result | undefined): string | undefined {
    if (this.problem) return this.problem;
    if (!result) return this.aboutLastCall("a promise never settled");
    if (!result.error) return undefined;
    const { text, stack } = this.sandbox.describeThrown(result.error);
    const name = /^ReferenceError: '([\w$]{1,64})' is not defined$/.exec(text)?.[1];
    if (name && TESTS_FRAME.test(stack)) {
      return this.aboutLastCall(
        `\`${name}\` must be defined at the top level, in a file with no \`export\` or \`import\``,
      );
    }
    return this.sandbox.explain(result.error, this.lastCall?.call ?? "it");
  }

  runTests(tally: Tally): string {
    const failures = [];
    // A test may register more, and they run too.
    for (const { name, body } of this.tests) {
      try {
        const problem = this.runTest(body);
        const trace = linesThatRan(this.tracedFrom ?? "", this.ran, this.lastLine);
        if (problem) failures.push(`Test ${quote(name)}: ${problem}${trace}`);
      } catch (thrown) {
        if (!(thrown instanceof Failure)) throw thrown;
        const during = this.lastCall ? ` The call was ${this.lastCall.call}.` : "";
        throw new Failure(`Test ${quote(name)}: ${thrown.message}${during}`);
      }
    }
    const count = this.tests.length;
    Object.assign(tally, { passed: count - failures.length, total: count });
    if (failures.length > 0) throw new Failure(testsFailed(failures, count));
    // An assertion that a test did not wait for still counts.
    this.sandbox.settle(PATIENCE_MS);
    if (this.problem) throw new Failure(this.problem);
    return `${count} of ${count} tests passed.`;
  }
}

export const gate: Gate = async ({ files, tests, tracedFrom }, onRunning, tally) => {
  if (tests === undefined || !/\btest\b/.test(tests)) throw new Undecided(NO_TESTS);
  const run = new TestRun(await Sandbox.open(LIMITS, onRunning), files, tests, tracedFrom);
  run.loadCandidate();
  run.loadTests();
  return run.runTests(tally);
};
