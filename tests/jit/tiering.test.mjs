// When a script is compiled, how much of it, and for how long the code is kept.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { compile, execute, init, run } from "myxo-wasm";
import { beforeEach, expect, test } from "vitest";

import { watchCompiling } from "./modules.mjs";

await init();
const compiling = watchCompiling();
beforeEach(() => void Object.assign(compiling, { sizes: [], failures: [], isForbidden: false }));

const counting = (turns) => `seed n = 0\nreinforce ${turns} times { n = n + 2 }\nreport n`;

test.each([
  ["a short script is not compiled", 1000, {}, 0],
  ["a long one is, once", 1e6, {}, 1],
  ["unless `jit` is false", 1e6, { jit: false }, 0],
  ["or its memory has no room for the code", 1e6, { maxMemory: 50_000 }, 0],
])("%s", (_, turns, options, modules) => {
  expect(run(counting(turns), options)).toBe(2 * turns);
  expect([compiling.sizes.length, compiling.failures]).toEqual([modules, []]);
});

test("a Script gets hot over its runs, which then share the code", () => {
  const script = compile(counting(1000));
  for (let i = 0; i < 300; i++) expect(run(script)).toBe(2000);
  expect(compiling.sizes).toHaveLength(1);
});

test("a Script whose code has made way for others' still runs", () => {
  const scripts = Array.from({ length: 200 }, (_, i) => compile(counting(i)));
  for (const round of [1, 2]) {
    expect(
      scripts.map((script) => run(script, { jit: "always" })),
      round,
    ).toEqual(scripts.map((_, i) => 2 * i));
  }
  expect(compiling.sizes.length).toBeGreaterThan(200);
});

test("where the host forbids compiling, the interpreter goes on", async () => {
  compiling.isForbidden = true;
  expect((await execute(counting(1e6))).value).toBe(2e6);
  expect([compiling.sizes.length, compiling.failures.length]).toEqual([0, 1]);
});

test("a huge script gets only so much code", () => {
  const agents = Array.from({ length: 600 }, (_, i) => `agent f${i}(xs) {\n${"xs[0] = xs[0] + 1\n".repeat(20)}}`);
  const source = `${agents.join("\n")}\nseed xs = [0]\n${agents.map((_, i) => `f${i}(xs)`).join("\n")}\nreport xs[0]`;
  expect(run(source, { jit: "always" })).toBe(12_000);
  expect(compiling.sizes).toEqual([expect.toSatisfy((size) => size > 100_000 && size < 300_000)]);
});

test.each([
  ["side by side", 32, (count) => "reinforce n > 5 { n = -n }\n".repeat(count)],
  ["within each other", 6, (count) => `${"reinforce n > 5 {\n".repeat(count)}n = -n\n${"}\n".repeat(count)}`],
])("an agent with too many loops %s, which would cost the host's compiler dearly, gets no code", (_, most, loops) => {
  for (const count of [most, most + 1]) run(`agent f(n) {\n${loops(count)}}\nf(0)`, { jit: "always" });
  expect(compiling.sizes.map((size) => size > 800)).toEqual([true, false]);
});

test("compiled recursion does not use the host's stack", () => {
  const source =
    "agent down(n, xs) {\n when n == 0 { report 0 }\n report 1 + down(n - 1, xs)\n}\nreport down(200000, [])";
  expect(run(source, { jit: "always", maxDepth: 300_000 })).toBe(200_000);
});

test("a compiled loop stops at its deadline", async () => {
  const { error } = await execute("reinforce live { }", { maxSteps: Infinity, timeoutMs: 100 });
  expect([error.code, compiling.sizes.length]).toEqual(["timeout", 1]);
});

test("a journal made with compiled code replays without it, and the reverse", async () => {
  const source = "needs echo\nseed n = 0\nfor each i in range(3) {\n reinforce 99999 times { n = n + 1 }\n echo(n)\n}";
  for (const jit of [true, false]) {
    const { journal, usage } = await execute(source, { jit, record: true, natives: { echo: ([n]) => n } });
    const replayed = await execute(source, { jit: !jit, journal, natives: { echo: () => expect.unreachable() } });
    expect([replayed.error, replayed.usage.steps]).toEqual([null, usage.steps]);
  }
});

test("10,000 different compiled scripts leave memory flat", async () => {
  const script = fileURLToPath(new URL("many-scripts.mjs", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--expose-gc", script]);
  const { early, late, compiled } = JSON.parse(stdout);
  expect([compiled, late.engine]).toEqual([10_000, early.engine]);
  expect(late.heapUsed - early.heapUsed).toBeLessThan(1e6);
  expect(late.alive).toBeLessThan(10);
});
