// What the ledger says of each call, however the call and the run end.
import { createHash } from "node:crypto";

import { setImmediate } from "node:timers/promises";

import { execute } from "myxo-wasm";
import { describe, expect, onTestFinished, test, vi } from "vitest";

import { loaderFor, natives } from "./cases.mjs";

/** A native that answers only when the test says so. */
function unanswered(onCall = () => {}) {
  const held = {
    call: (_, context) =>
      new Promise((resolve, reject) => {
        Object.assign(held, { resolve, reject, context });
        onCall();
      }),
  };
  return held;
}

test("an entry says what was called, from where, when, and how it went", async () => {
  vi.setSystemTime(1234);
  onTestFinished(() => vi.useRealTimers());
  const source = `needs pay, broken
    weave "till.myx" granting pay
    attempt { broken({ a: [1] }) } rescue e { }
    pay(6)`;
  const moduleLoader = loaderFor({ "till.myx": 'needs pay\npay(2, "tea")' });
  const { audit, error } = await execute(source, { natives, moduleLoader, file: "main.myx" });
  const when = { time: 1234, ms: expect.any(Number) };
  expect(audit).toMatchObject([
    { ...when, seq: 1, cap: "pay", args: [2, "tea"], amount: 2, file: "till.myx", line: 2 },
    { ...when, seq: 2, cap: "broken", args: [{ a: [1] }], file: "main.myx", line: 3 },
    { ...when, seq: 3, cap: "pay", args: [6], amount: 6, file: "main.myx", line: 4 },
  ]);
  expect(audit.map(({ ok, outcome, result, error }) => ({ ok, outcome, result, error }))).toEqual([
    { ok: true, outcome: "done", result: "paid" },
    { ok: false, outcome: "failed", error: "host is down" },
    { ok: false, outcome: "refused", error: error.message },
  ]);
  expect(audit[1]).not.toHaveProperty("amount");
});

test("neither the native nor the script can change an entry afterwards", async () => {
  const stock = [1];
  const restock = ([items]) => {
    items.push("by the native");
    stock.push(stock.length + 1);
    return stock;
  };
  const source = "needs restock\nseed items = []\npush(restock(items), 0)\npush(items, 1)\nrestock(items)";
  const { audit } = await execute(source, { natives: { restock } });
  expect(audit[0]).toMatchObject({ args: [[]], result: [1, 2] });
});

test.each([
  ["fail", 'fail "no"'],
  ["runtime", "1 / 0"],
  ["limit", "reinforce live { }"],
])("`onAudit` gets the ledger once after a %s error", async (kind, ending) => {
  const onAudit = vi.fn();
  const { error } = await execute(`needs pay\npay(1)\n${ending}`, { natives, onAudit, maxSteps: 1000 });
  expect(error.kind).toBe(kind);
  expect(onAudit).toHaveBeenCalledExactlyOnceWith([expect.objectContaining({ cap: "pay", ok: true })]);
});

test("every call has its own `callId`, across runs too", async () => {
  const options = { natives: { id: (_, { callId }) => callId } };
  const ids = async () => (await execute("needs id\nreport [id(), id()]", options)).value;
  expect(new Set([...(await ids()), ...(await ids())]).size).toBe(4);
});

test.each([
  ["a string", "plain", "plain"],
  ["undefined", undefined, "undefined"],
  ["an object with no text", Object.create(null), "no text"],
])("a native may throw %s", async (_, thrown, text) => {
  const { error, audit } = await execute("needs f\nf()", { natives: { f: () => Promise.reject(thrown) } });
  expect(error.code).toBe("native-failed");
  expect(audit).toMatchObject([{ outcome: "failed", error: expect.stringContaining(text) }]);
});

test("a result that can't cross ends the run, with its call done", async () => {
  const source = "needs charge(total 5)\nattempt { charge(5) } rescue e { charge(1) }";
  const { error, audit } = await execute(source, { natives: { charge: () => 1n } });
  expect(error.code).toBe("bad-result");
  expect(audit).toMatchObject([{ ok: false, outcome: "done" }]);
});

describe("a call in flight when the run ends", () => {
  test.each(["resolve", "reject"])("is unknown, is told to stop, and may still %s", async (settle) => {
    const controller = new AbortController();
    const held = unanswered(() => setImmediate().then(() => controller.abort()));
    const output = vi.fn();
    const options = { natives: { charge: held.call }, signal: controller.signal, output };
    const result = await execute("needs charge\nemit charge(1)", options);
    expect(result).toMatchObject({ error: { kind: "cancelled", line: 2 }, audit: [{ ok: false, outcome: "unknown" }] });
    expect(held.context.signal.aborted).toBe(true);

    const before = structuredClone(result);
    held[settle]("late");
    await setImmediate();
    expect(result).toEqual(before);
    expect(output).not.toHaveBeenCalled();
    expect((await execute("report 1")).value).toBe(1);
  });
});

describe("a native's own `timeoutMs`", () => {
  test("fails that call, keeps its amount, and lets the run go on", async () => {
    const held = unanswered();
    const source = 'needs charge(total 5)\nattempt { charge(5) } rescue e { emit "timed out" }\ncharge(1)';
    const result = await execute(source, { natives: { charge: { call: held.call, timeoutMs: 1 } } });
    expect(result).toMatchObject({
      output: "timed out\n",
      error: { code: "over-total" },
      audit: [{ outcome: "unknown" }, { outcome: "refused" }],
    });
    expect(held.context.signal.aborted).toBe(true);
  });

  test("a late answer is not taken for the next call's", async () => {
    const held = unanswered();
    const next = async () => {
      held.resolve("late");
      await setImmediate();
      return "its own";
    };
    const options = { natives: { first: held.call, next }, policy: { first: { timeoutMs: 1 } } };
    const { value, audit } = await execute(
      "needs first, next\nattempt { first() } rescue e { report next() }",
      options,
    );
    expect(value).toBe("its own");
    expect(audit[0].outcome).toBe("unknown");
  });
});

test("a result that is not kept leaves its size and digest", async () => {
  const natives = { read: { call: () => ({ text: "é" }), keepResults: false } };
  const { value, audit } = await execute("needs read\nreport read()", { natives });
  const sha256 = createHash("sha256").update('{"text":"é"}').digest("hex");
  expect([value, "result" in audit[0], audit[0].resultDigest]).toEqual([{ text: "é" }, false, { bytes: 13, sha256 }]);
});

test("500 reads of 150 kB finish under the defaults, and the ledger keeps the first of them", async () => {
  const source = "needs read\nreinforce 500 times { read() }";
  const call = () => "x".repeat(150_000);
  const { error, audit } = await execute(source, { natives: { read: call } });
  expect([error, audit[0].result.length, audit[499].resultDigest.bytes]).toEqual([null, 150_000, 150_000]);
  expect((await execute(source, { natives: { read: { call, keepResults: true } } })).error.code).toBe("max-memory");
});

test("a replay keeps the results that its run did, in whatever order they came", async () => {
  const source = "needs read\nfor each n in range(8) { spawn read(n) }\ndrain()";
  const read = ([n]) => new Promise((resolve) => setTimeout(resolve, 8 - n, "x".repeat(500_000)));
  const options = { natives: { read }, maxMemory: 16 << 20, record: true };
  const { audit, journal } = await execute(source, options);
  expect(audit.some(({ resultDigest }) => resultDigest)).toBe(true);
  expect((await execute(source, { ...options, journal })).audit).toEqual(audit);
});

test("a module's long key is charged for each entry that repeats it", async () => {
  const moduleLoader = () => ({
    key: "k".repeat(4000),
    source: "needs n\nreinforce live { attempt { n() } rescue e { } }",
  });
  const { error, audit } = await execute('weave "m.myx"', { moduleLoader, maxMemory: 1 << 20 });
  expect([error.code, audit.length * 4000 < 1 << 20]).toEqual(["max-memory", true]);
});
