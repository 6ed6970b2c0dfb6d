// The limits that a script case can't state: the defaults, time, cancellation and the size of the source.
import { execute, init, run } from "myxo-wasm";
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
