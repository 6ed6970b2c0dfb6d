// A caller's mistake is a TypeError that names the option, and nothing runs.
import { compile, execute, init, run, runTests } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init());

const call = () => null;

const MISTAKES = [
  ["options", null],
  ["maxStep", { maxStep: 1 }],
  ["lang", { lang: "1.5" }],
  ["resolve", { resolve: true }],
  ["maxSteps", { maxSteps: -1 }],
  ["maxSteps", { maxSteps: NaN }],
  ["maxSteps", { maxSteps: "100" }],
  ["maxMemory", { maxMemory: null }],
  ["maxOutput", { maxOutput: 1n }],
  ["maxDepth", { maxDepth: 1.5 }],
  ["timeoutMs", { timeoutMs: -1 }],
  ["onMesh", { onMesh: true }],
  ["tests", { tests: "yes" }],
  ["promoteAt", { promoteAt: true }],
  ["seed", { seed: Infinity }],
  ["allowUnsafe", { allowUnsafe: "false" }],
  ["requireManifest", { requireManifest: 0 }],
  ["allow", { allow: "pay" }],
  ["signal", { signal: new AbortController() }],
  ["output", { output: process.stdout }],
  ["moduleLoader", { moduleLoader: {} }],
  ["dir", { dir: 1 }],
  ["natives", { natives: [call] }],
  ["natives.pay", { natives: { pay: 1 } }],
  ["natives.pay.call", { natives: { pay: { max: 1 } } }],
  ["natives.pay.totl", { natives: { pay: { call, totl: 1 } } }],
  ["natives.pay.max", { natives: { pay: { call, max: NaN } } }],
  ["natives.pay.total", { natives: { pay: { call, total: "5" } } }],
  ["natives.pay.perRun", { natives: { pay: { call, perRun: 0.5 } } }],
  ["natives.pay.meter", { natives: { pay: { call, meter: "amount" } } }],
  ["natives.send-mail", { natives: { "send-mail": call } }],
  ["natives.emit", { natives: { emit: call } }],
  ["policy.pya", { natives: { pay: call }, policy: { pya: { max: 1 } } }],
  ["policy.pay.max", { natives: { pay: call }, policy: { pay: { max: -1 } } }],
  ["policy.pay.meter", { natives: { pay: { call, meter: "count" } }, policy: { pay: { meter: "value" } } }],
  ["globals.2nd", { globals: { "2nd": 1 } }],
  ["globals.pay", { natives: { pay: call }, globals: { pay: 1 } }],
];

test.each(MISTAKES)("a bad `%s` is named (%#)", async (name, options) => {
  const mistake = expect.objectContaining({ name: "TypeError", message: expect.stringContaining(`\`${name}\``) });
  await expect(execute("1", options)).rejects.toEqual(mistake);
  expect(() => run("1", options)).toThrow(mistake);
  expect(() => runTests("1", options)).toThrow(mistake);
});

test("source must be a string or a Script", async () => {
  await expect(execute(Buffer.from("1"))).rejects.toThrow(/`source` must be/);
  expect(() => compile(undefined)).toThrow(/`source` must be/);
  expect(() => compile("1", { language: "1.5" })).toThrow(/`language`/);
});

test("an undefined option is absent, and Infinity lifts a limit", async () => {
  const source = 'agent down(n) { when n { down(n - 1) } }\ndown(600)\nemit repeat("x", 2000000)';
  const lifted = { maxSteps: Infinity, maxMemory: Infinity, maxOutput: Infinity, maxDepth: Infinity };
  expect((await execute(source, { maxDepth: undefined })).error.code).toBe("max-depth");
  expect((await execute(source, { ...lifted, timeoutMs: Infinity })).output).toHaveLength(2000001);
});

test("a limit past 32 bits does not wrap", async () => {
  const huge = 2 ** 32;
  const options = { maxSteps: huge, maxMemory: huge, maxOutput: huge, maxDepth: huge, timeoutMs: huge };
  const natives = { later: () => new Promise((resolve) => setTimeout(resolve, 5, "done")) };
  const result = await execute("needs later\nagent f() { emit later() }\nf()", { ...options, natives });
  expect(result).toMatchObject({ error: null, output: "done\n" });
});

test("a native that `allow` leaves out is refused, in the ledger", async () => {
  const natives = { read: () => "text", write: () => expect.unreachable() };
  const result = await execute("needs read, write\nemit read()\nwrite()", { natives, allow: ["read"] });
  expect(result).toMatchObject({
    output: "text\n",
    error: { kind: "fence", code: "ungranted" },
    audit: [{ cap: "read" }, { cap: "write", outcome: "refused" }],
  });
});

test.each([
  ["attempt { pay(5) } rescue err { }", [5]],
  ["seed alias = pay\nattempt { map([7], alias) } rescue err { }", [7]],
  ['weave "m.myx" granting pay', [9]],
])("%j, with `pay` declared and not granted, leaves a refusal", async (line, args) => {
  const moduleLoader = (key) => ({ key, source: "needs pay\npay(9)" });
  const { audit } = await execute(`needs pay\n${line}`, { moduleLoader });
  expect(audit).toMatchObject([
    { cap: "pay", args, outcome: "refused", error: expect.stringContaining("does not grant") },
  ]);
});
