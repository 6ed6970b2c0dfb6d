// A capability's `parameters` are enforced before anything is spent or asked.
import { execFileSync } from "node:child_process";

import { execute, init, run } from "myxo-wasm";
import { beforeAll, expect, test, vi } from "vitest";

beforeAll(() => init());

const ORDER = {
  type: "object",
  properties: {
    cents: { type: "integer", minimum: 1 },
    items: { type: "array", items: { $ref: "#/$defs/sku" }, uniqueItems: true },
    mode: { enum: ["card", "bank"] },
  },
  required: ["cents"],
  additionalProperties: false,
  $defs: { sku: { type: "string", pattern: "^S" } },
};
const PAIR = [
  { title: "to", type: "string" },
  { type: "number", default: 1 },
];

async function attempt(args, parameters) {
  const call = vi.fn();
  const { error, audit } = await execute(`needs f\nf(${args})`, { natives: { f: { call, parameters } } });
  return { code: error?.code, reason: audit[0].error, outcome: audit[0].outcome, calls: call.mock.calls.length };
}

test.each([
  ['{ cents: 5, items: ["S1"] }', ORDER],
  ['"a"', PAIR],
  ['"a", 2', PAIR],
  ["", { type: "object" }],
  ["", []],
  ["", [{ type: ["string", "null"] }]],
])("f(%s) fits", async (args, parameters) => {
  expect(await attempt(args, parameters)).toMatchObject({ outcome: "done", calls: 1 });
});

test.each([
  ['{ cents: "5" }', ORDER, /argument 1, at \["cents"\], must fit .*"integer"/],
  ["{ cents: 0 }", ORDER, /"minimum":1/],
  ["{}", ORDER, /required property "cents"/],
  ["{ cents: 1, tip: 2 }", ORDER, /"tip"/],
  ['{ cents: 1, mode: "cash" }', ORDER, /"card","bank"/],
  ['{ cents: 1, items: ["S1", 2] }', ORDER, /\["items"\]\[1\].*"string"/],
  ["{ cents: 1 }, 2", ORDER, /takes 1 argument, but was given 2/],
  ["5", PAIR, /argument 1 \(to\) must fit .*"string"/],
  ["", PAIR, /argument 1 \(to\)/],
  ['"a", sqrt(-1)', PAIR, /argument 2 .*NaN/],
  ["{}", { type: "object", required: ["constructor"] }, /"constructor"/],
  ["1", { $ref: "#/nowhere" }, /can't be checked/],
  ["1", { $ref: "#" }, /can't be checked/],
  ['"x"', { $defs: { n: { $dynamicAnchor: "n", type: "integer" } }, $dynamicRef: "#n" }, /not supported/],
  ["{}", { const: { format: "url" } }, /must fit/],
  ['map(range(1000), agent(i) { report repeat("a", 12000) + i })', { uniqueItems: true }, /too large/],
  ["range(100000)", { uniqueItems: true }, /too large/],
])("f(%s) is refused", async (args, parameters, reason) => {
  const expected = { code: "bad-arguments", outcome: "refused", calls: 0, reason: expect.stringMatching(reason) };
  expect(await attempt(args, parameters)).toEqual(expected);
});

test("a refusal spends nothing and asks nobody, under `run` too", () => {
  const approve = vi.fn(() => true);
  const pay = { call: () => "paid", parameters: [{ type: "integer" }], total: 5, perRun: 1, confirm: true };
  const source = "needs pay(total 5, per_run 1)\nattempt { pay(4.5) } rescue e { report pay(5) }";
  expect([run(source, { natives: { pay }, approve }), approve.mock.calls.length]).toEqual(["paid", 1]);
});

test("the library loads only for a host with a schema, and needs no `eval`", () => {
  const host = `import { createRequire } from "node:module";
    import { execute } from "myxo-wasm";
    const isLoaded = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes("cfworker"));
    for (const parameters of [undefined, [{ type: "string" }]]) {
      const { ok } = await execute("needs f\\nf(1)", { natives: { f: { call() {}, parameters } } });
      console.log(ok, isLoaded());
    }`;
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module", "-e", host];
  expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("true false\nfalse true\n");
});
