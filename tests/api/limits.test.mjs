// The limits that a script case can't state: the defaults, time, cancellation and the size of the source.
import { execFileSync } from "node:child_process";

import { check, compile, execute, init, run } from "myxo-wasm";
import { beforeAll, describe, expect, test, vi } from "vitest";

beforeAll(() => init());

const codeOf = async (source, options) => (await execute(source, options)).error?.code ?? "no error";

describe("the defaults", () => {
  test.each([
    ["max-steps", "reinforce 50000000 times { }", "reinforce 50000001 times { }"],
    ["max-memory", 'repeat("x", 63 * 1048576)', 'repeat("x", 64 * 1048576)'],
    ["max-output", 'emit repeat("x", 1048575)', 'emit repeat("x", 1048576)'],
  ])("%s holds for execute and for run", async (code, within, past) => {
    expect([await codeOf(within), await codeOf(past)]).toEqual(["no error", code]);
    expect(() => run(past, { capture: true })).toThrow(expect.objectContaining({ code }));
  });

  test("source may be 4 MiB, counted in bytes", async () => {
    const comment = `# ${"é".repeat((2 << 20) - 1)}`;
    expect([await codeOf(comment), await codeOf(`${comment} `)]).toEqual(["no error", "source-too-large"]);
  });

  test("a module has the same limit", async () => {
    const moduleLoader = (key) => ({ key, source: " ".repeat((4 << 20) + 1) });
    expect(await codeOf('weave "big.myx"', { moduleLoader })).toBe("source-too-large");
  });
});

// The native tests try every kind of nesting. These are the kinds that take the most of the engine's own stack.
test.each([
  ["calls", "abs(", "1", ")"],
  ["agents", "agent f() { ", "", "}"],
  ["strings", '"{', "1", '}"'],
])("%s nest 200 deep, and no deeper", async (_, open, middle, close) => {
  const nest = (depth) => codeOf(open.repeat(depth) + middle + close.repeat(depth));
  expect([await nest(200), await nest(201)]).toEqual(["no error", "too-deep"]);
});

const ENDLESS = [
  ["a loop", "attempt { reinforce live { } } rescue e { }"],
  ["a comparator", "sort([2, 1], agent(a, b) { reinforce live { } })"],
  ["long builtins", 'seed text = repeat("é", 4000000)\nreinforce live { upper(text) }'],
  ["natives that answer at once", "needs now\nreinforce live { now() }"],
  ["natives whose promises are settled", "needs soon\nreinforce live { soon() }"],
];
const UNLIMITED = { maxSteps: Infinity, maxMemory: Infinity, natives: { now() {}, async soon() {} } };

describe("timeoutMs", () => {
  const oneOperation = "seed x = [0]\nseed y = [0]\nreinforce 60 times { x = [x, x]  y = [y, y] }\nsame(x, y)";

  test.each([...ENDLESS, ["one endless operation", oneOperation]])("ends %s", async (_, source) => {
    expect(await codeOf(source, { ...UNLIMITED, timeoutMs: 20 })).toBe("timeout");
  });

  test("ends a synchronous run", () => {
    const options = { maxSteps: Infinity, timeoutMs: 20 };
    expect(() => run("reinforce live { }", options)).toThrow(expect.objectContaining({ code: "timeout" }));
  });

  test("ends the wait for a module", async () => {
    expect(await codeOf('weave "a"', { moduleLoader: () => new Promise(() => {}), timeoutMs: 20 })).toBe("timeout");
  });
});

describe("signal", () => {
  // The signal's timer can fire only if the run lets the event loop turn.
  test.each(ENDLESS)("ends %s", async (_, source) => {
    const { error } = await execute(source, { ...UNLIMITED, signal: AbortSignal.timeout(20) });
    expect(error).toMatchObject({ kind: "cancelled", code: "cancelled" });
  });

  test("runs nothing if it has already aborted", async () => {
    const result = await execute("emit 1", { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ output: "", error: { kind: "cancelled" } });
  });

  test("lets no call reach the host once it has aborted", async () => {
    const controller = new AbortController();
    const charge = vi.fn();
    const options = { natives: { charge }, signal: controller.signal, output: () => controller.abort() };
    expect(await codeOf("needs charge\nemit 1\ncharge()", options)).toBe("cancelled");
    expect(charge).not.toHaveBeenCalled();
  });
});

test("a host's global that the script seeds again is freed", async () => {
  const options = { globals: { data: "x".repeat(600_000) }, maxMemory: 1 << 20 };
  expect(await codeOf('seed data = len(data)\nrepeat("y", data)', options)).toBe("no error");
});

describe("compiling", () => {
  const large = `seed xs = [${"1, ".repeat(100_000)}]`;
  const maxMemory = 4 << 20;

  test("counts toward `maxMemory`, wherever it happens", async () => {
    const moduleLoader = () => ({ key: "m", source: large });
    expect(await codeOf(large, { maxMemory })).toBe("max-memory");
    expect(await codeOf(compile(large), { maxMemory })).toBe("max-memory");
    expect(await codeOf('attempt { weave "m" } rescue e { }', { maxMemory, moduleLoader })).toBe("max-memory");
    expect(() => compile(large, { maxMemory })).toThrow(expect.objectContaining({ code: "max-memory" }));
    expect(check(large, { maxMemory })).toMatchObject([{ code: "max-memory" }]);
    expect(await codeOf(large)).toBe("no error");
  });

  test("stops at the deadline, before it reaches the syntax error at the end", async () => {
    expect(await codeOf(`${large} (`, { timeoutMs: 1 })).toBe("timeout");
    expect(() => compile(`${large} (`, { timeoutMs: 0 })).toThrow(expect.objectContaining({ code: "timeout" }));
  });
});

test("a cancelled task's steps are charged", async () => {
  const source = `agent bad() { reinforce 3000000 times { }  fail "no" }
    agent endless() { reinforce live { } }
    attempt { gather [dispatch bad(), dispatch endless()] } rescue e { }`;
  await execute(source, { maxSteps: Infinity }); // Starts the workers.
  const ends = [];
  const { usage, journal } = await execute(source, {
    maxSteps: Infinity,
    record: true,
    onTask: ({ outcome }) => ends.push(outcome),
  });
  // With one core the second task never starts.
  expect(usage.steps > 3_040_000).toBe(ends.includes("cancelled"));
  expect((await execute(source, { maxSteps: Infinity, journal })).usage.steps).toBe(usage.steps);
});

test.each([
  'fail repeat("x", 2000000)',
  'fail [repeat("x", 2000000)]',
  'test "{repeat("x", 2000000)}" { fail repeat("x", 2000000) }',
])("%s gives the host little under a small `maxOutput`", async (source) => {
  const result = await execute(source, { maxOutput: 1024, tests: true });
  expect(result.tests.failed).toBe(1);
  expect(JSON.stringify(result).length).toBeLessThan(8000);
});

test.each([
  ["{ a: 1, b: 2 }", true],
  ["{}", false],
  ['{ "1": 1 }', false],
  ["0.5", false],
])("the host's copies of %s stay within twice `maxMemory` (recorded: %s)", (item, record) => {
  const source = `needs f  seed item = ${item}  seed xs = map(range(1000), agent(i) { report item })  reinforce live { f(xs) }`;
  const host = `import { execute } from "myxo-wasm";
    const used = () => (gc(), process.memoryUsage().heapUsed);
    const before = used();
    const result = await execute(${JSON.stringify(source)}, { record: ${record}, maxMemory: 16 << 20, natives: { f: ([xs]) => xs } });
    console.log(JSON.stringify([(used() - before) / (16 << 20), result.error.code]));`;
  const [ratio, code] = JSON.parse(execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", host]));
  expect(code).toBe("max-memory");
  expect(ratio).toBeGreaterThan(0.5);
  expect(ratio).toBeLessThan(2);
});
