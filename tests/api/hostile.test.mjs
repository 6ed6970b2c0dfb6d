// Scripts that try to get work, memory or calls that they have not paid for, and options that could drop a ceiling.
import { execFileSync } from "node:child_process";

import { execute, init } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import { loaderFor, natives } from "./cases.mjs";

beforeAll(() => init());

const MIB = 1 << 20;
const call = () => "paid";
const codeOf = async (source, options) => (await execute(source, options)).error?.code ?? "no error";
const stepsOf = async (source, options) => (await execute(source, options)).usage.steps;
const outcomesOf = async (source, options) => (await execute(source, options)).audit.map(({ outcome }) => outcome);

describe("unpaid work", () => {
  test.each([
    ["in a manifest", (name) => `needs ${name}`, {}],
    ["in a grant", (name) => `when dead { weave "m" granting ${name} }`, {}],
    ["of a typed agent", (name) => `agent ${name}(): number { report 1 }`, { strict: true }],
  ])("a name %s has at most 255 characters", async (_, script, options) => {
    const withLength = (length) => codeOf(script("a".repeat(length)), options);
    expect([await withLength(255), await withLength(256)]).toEqual(["no error", "too-large"]);
  });

  test("`%` pays for the gap between its operands", async () => {
    const remainders = (a, b) => stepsOf(`agent f(a, b) { ${"seed x = a % b ".repeat(100)} }\nf(${a}, ${b})`);
    expect((await remainders(1.7e308, 3e-308)) - (await remainders(7.5, 2))).toBeGreaterThan(100 * 30);
  });

  test("slow instructions end a slice, however few steps they take", async () => {
    const source = `agent f(a) { emit 1  reinforce live { ${'seed x = "{a}" '.repeat(250)} } }\nf(1.2345678912345e-300)`;
    const controller = new AbortController();
    const { error, usage } = await execute(source, { signal: controller.signal, output: () => controller.abort() });
    expect(error.code).toBe("cancelled");
    expect(usage.steps).toBeLessThan(2500); // A whole slice is 25,000.
  });

  test("the cache does not compare many long arguments for one step", async () => {
    const list = (item) => Array.from({ length: 450 }, (_, i) => item(i)).join(", ");
    const calledWith = (length) =>
      stepsOf(`agent f(${list((i) => `p${i}`)}) { reinforce 10000 times { }  report 1 }
        reinforce 20 times { seed s = repeat("a", ${length})  f(${list(() => "s")}) }`);
    expect(await calledWith(8)).toBeLessThan(5 * 10_000);
    expect(await calledWith(4096)).toBeGreaterThan(20 * 10_000);
  });

  test("a grant passes through at most 64 modules", async () => {
    const moduleLoader = loaderFor({
      m: 'needs echo\nagent next() { weave "m" as m granting echo  report m }\nexpose next',
    });
    const chain = (length) =>
      codeOf(`needs echo\nweave "m" as m granting echo\nreinforce ${length - 1} times { m = m["next"]() }`, {
        natives,
        moduleLoader,
      });
    expect([await chain(64), await chain(65)]).toEqual(["no error", "grant-chain"]);
  });

  test("builtins that call each other stop at `maxDepth`", async () => {
    expect(await codeOf("seed l = [0, sort]\nl[0] = l\nsort(l, sort)")).toBe("max-depth");
  });
});

describe("unpaid memory", () => {
  test("meshes with integer-like keys fit in a small host", () => {
    // As dense arrays they would take 360 MB.
    const source = 'seed m = { "1023": 1 }\nreport map(range(30000), agent(i) { report m })';
    const host = `import { execute } from "myxo-wasm";
      process.stdout.write(String((await execute(${JSON.stringify(source)})).value.length));`;
    const flags = ["--max-old-space-size=64", "--input-type=module"];
    const options = { input: host, cwd: new URL(".", import.meta.url), encoding: "utf8" };
    expect(execFileSync(process.execPath, flags, options)).toBe("30000");
  });

  test("a key weighs as much each time that it is sent", async () => {
    const copies = (count) =>
      codeOf(`seed m = { [repeat("k", 100000)]: 1 }\nreport map(range(${count}), agent(i) { report m })`, {
        maxMemory: MIB,
      });
    expect([await copies(2), await copies(2000)]).toEqual(["no error", "max-memory"]);
  });

  test("an agent that has returned keeps nothing alive", async () => {
    const source = `agent f(n) { seed a = 0  seed b = 0  seed c = 0  seed s = repeat("a", 600000)  report 1 }
      agent g() { seed t = repeat("b", 600000)  report [1, 2, 3, 4, 5, 6, 7, 8, 9] }
      f(1)
      g()`;
    expect(await codeOf(source, { maxMemory: MIB })).toBe("no error");
  });

  test.each([
    ["that fail", 'seed path = repeat("a", 4000)\nreinforce live { attempt { weave "{path}" } rescue e { } }'],
    ["of one module by many paths", 'for each i in range(2000) { weave "{i}/../m" }'],
  ])("loads %s can't grow a journal far past `maxMemory`", async (_, source) => {
    const moduleLoader = loaderFor({ m: `#${"x".repeat(20_000)}` });
    const { journal } = await execute(source, { moduleLoader, record: true, maxMemory: MIB, maxSteps: 1e6 });
    expect(JSON.stringify(journal).length).toBeLessThan(4 * MIB);
  });
});

describe("the fence", () => {
  test("a refused call is in the ledger even if its arguments end the run", async () => {
    const source = "seed d = [1]\nreinforce 40 times { d = [d, d] }\nattempt { pay(d) } rescue e { }";
    expect(await execute(source, { natives, maxMemory: MIB })).toMatchObject({
      error: { code: "max-memory" },
      audit: [{ cap: "pay", args: [], outcome: "refused", error: expect.stringContaining("does not declare") }],
    });
  });

  test("an amount that rounding would absorb still counts", async () => {
    const source = "needs spend(total 9007199254740994)\nspend(9007199254740992)\nreinforce 3 times { spend(1) }";
    expect(await outcomesOf(source, { natives })).toEqual(["done", "done", "done", "refused"]);
  });

  const retrying = (path) =>
    `needs spend\nreinforce 3 times { attempt { weave "${path}" granting spend } rescue e { } }`;
  const moduleLoader = loaderFor({
    failing: "needs spend(per_run 1)\nspend(5)\nfail",
    between: 'needs spend\nweave "failing" granting spend',
  });

  test("a module that fails and runs again keeps what it has spent", async () => {
    expect(await outcomesOf(retrying("failing"), { natives, moduleLoader })).toEqual(["done", "refused", "refused"]);
  });

  test("a module keeps what it has spent when its weaver fails and runs again", async () => {
    expect(await outcomesOf(retrying("between"), { natives, moduleLoader })).toEqual(["done", "refused", "refused"]);
  });
});

describe("a ceiling is never dropped in silence", () => {
  const expectTypeError = (options) => expect(execute("needs pay\npay(100)", options)).rejects.toThrow(TypeError);

  test.each([
    ["a policy that counts calls", { natives: { pay: { call, max: 5 } }, policy: { pay: { meter: "count" } } }],
    ["being set on a function", { natives: { pay: Object.assign(() => "paid", { max: 5 }) } }],
    ["being in an inherited policy", { natives: { pay: call }, policy: Object.create({ pay: { max: 5 } }) }],
  ])("by %s", (_, options) => expectTypeError(options));

  test("by a native that counts calls", () =>
    expectTypeError({ natives: { pay: { call, meter: "count" } }, policy: { pay: { max: 5 } } }));
});

test.each(["0x10", "1_000"])("%s is a syntax error, not a number and then a name", async (number) => {
  const { error } = await execute(`needs pay\npay(1)\nseed amount = ${number}`, { natives });
  expect(error).toMatchObject({ kind: "syntax", line: 3 });
});
