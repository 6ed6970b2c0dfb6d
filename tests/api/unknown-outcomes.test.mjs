// Calls that may or may not have taken effect: after a crash, and after a timeout. None is made twice unasked.
import { setTimeout } from "node:timers/promises";

import { execute, OutcomeUnknown } from "myxo-wasm";
import { describe, expect, test, vi } from "vitest";

import { NEXT_STATES } from "../../dist/wasm/fence/call.js";

const stored = (journal) => JSON.parse(JSON.stringify(journal));
const outcomesOf = ({ audit }) => audit.map(({ outcome }) => outcome);
const never = () => new Promise(() => {});

describe("after a crash between a call and its record", () => {
  const SOURCE = "needs pay\nreport [pay(5), pay(7)]";

  /** Resumes from the last save before `pay(5)` was answered. `paid` is what the resumed runs pay. */
  async function crashed(terms, options) {
    const saves = [];
    await execute(SOURCE, {
      natives: { pay: { call: () => "ok", ...terms } },
      onJournal: (each) => saves.push(stored(each)),
      ...options,
    });
    const journal = saves.findLast(({ entries }) => entries.every(({ type }) => type !== "answer"));
    const paid = [];
    const natives = { pay: { call: ([cents]) => (paid.push(cents), "ok"), ...terms } };
    return { paid, journal, resume: (more) => execute(SOURCE, { natives, journal, ...more }) };
  }

  test.each([
    ["no `resolve`", undefined],
    ["`later`", async () => "later"],
    ["a throw", () => JSON.parse("")],
    ["an answer that is none", () => true],
    ["a result that can't cross", () => ({ happened: true, result: 1n })],
  ])("the run pauses, given %s", async (_, resolve) => {
    const { paid, journal, resume } = await crashed();
    const result = await resume({ resolve });
    expect(result.error.kind).toBe("paused");
    expect(result.pending).toMatchObject({ callId: `${journal.runId}-1`, cap: "pay", args: [5], outcome: "unknown" });
    expect([outcomesOf(result), paid, result.journal]).toEqual([["unknown"], [], journal]);
  });

  test("a call that happened gives its result, spends its amount, and is settled for good", async () => {
    const { paid, resume } = await crashed({ total: 12 });
    const resolve = () => ({ happened: true, result: "found" });
    const { value, journal } = await resume({ resolve });
    expect([value, paid]).toEqual([["found", "ok"], [7]]);
    expect((await resume({ journal })).value).toEqual(value);
    expect((await resume({ resolve, policy: { pay: { total: 11 } } })).error.code).toBe("over-total");
  });

  test("a call that did not happen is made, and a second crash leaves it unknown again", async () => {
    const { paid, resume } = await crashed();
    const saves = [];
    await resume({
      resolve: () => ({ happened: false }),
      onJournal: (each) => paid.length === 0 && saves.push(stored(each)),
    });
    expect(paid).toEqual([5, 7]);
    expect((await resume({ journal: saves.at(-1) })).pending.outcome).toBe("unknown");
  });

  test("the wait for `resolve` doesn't count against `timeoutMs`", async () => {
    const { resume } = await crashed();
    expect((await resume({ timeoutMs: 1000, resolve: () => setTimeout(1200, { happened: true }) })).error).toBeNull();
  });

  test("an approved call is unknown too", async () => {
    const { paid, resume } = await crashed({ confirm: true }, { approve: () => true });
    expect([(await resume({ approve: () => true })).pending.outcome, paid]).toEqual(["unknown", []]);
  });

  test("a host that has since asked for approval can't take it for a call that was never made", async () => {
    const { paid, resume } = await crashed();
    const { pending } = await resume({ policy: { pay: { confirm: true } }, approve: () => true });
    expect([pending.outcome, paid]).toEqual(["unknown", []]);
  });

  test("an idempotent call that no longer fits its schema is not repeated", async () => {
    const { journal } = await crashed();
    const pay = { call: vi.fn(), idempotent: true, parameters: [{ maximum: 1 }] };
    const { pending } = await execute(SOURCE, { natives: { pay }, journal });
    expect([pending.outcome, pay.call.mock.calls]).toEqual(["unknown", []]);
  });

  test("a policy can withdraw `idempotent`", async () => {
    const { paid, resume } = await crashed({ idempotent: true });
    expect([(await resume({ policy: { pay: { idempotent: false } } })).error.kind, paid]).toEqual(["paused", []]);
  });

  test("a call that a cancelled run saved but never made needs no `resolve`", async () => {
    const controller = new AbortController();
    const natives = { pay: vi.fn(() => "ok") };
    const { journal } = await execute(SOURCE, {
      natives,
      signal: controller.signal,
      onJournal: () => controller.abort(),
    });
    expect([(await execute(SOURCE, { natives, journal })).value, natives.pay.mock.calls.length]).toEqual([
      ["ok", "ok"],
      2,
    ]);
  });
});

describe("a retry", () => {
  const RETRYING =
    'needs pay\nreinforce 3 times { attempt { report pay(100) } rescue e { emit e["code"], e["outcome"] } }';
  const raising = (thrown) => () => Promise.reject(thrown);

  test.each([
    ["a timeout", never],
    ["`OutcomeUnknown`", raising(new OutcomeUnknown("the line dropped"))],
    ["a `TimeoutError`", raising(new DOMException("too slow", "TimeoutError"))],
  ])("is refused after %s", async (_, native) => {
    const call = vi.fn(native);
    const result = await execute(RETRYING, { natives: { pay: { call, timeoutMs: 20 } } });
    expect(result.output).toBe("native-failed unknown\nunsafe-repeat refused\nunsafe-repeat refused\n");
    expect([outcomesOf(result), call.mock.calls.length]).toEqual([["unknown", "refused", "refused"], 1]);
  });

  test("is the same call whatever the order of its keys, and another with other data", async () => {
    const source =
      "needs pay\nfor each m in [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1, b: 3 }] { attempt { pay(m) } rescue e { } }";
    const result = await execute(source, { natives: { pay: { call: never, timeoutMs: 1 } } });
    expect(outcomesOf(result)).toEqual(["unknown", "refused", "unknown"]);
  });

  test("is still refused after a pause", async () => {
    const source = "needs pay, ask\nattempt { pay(1) } rescue e { }\nask()\npay(1)";
    const natives = { pay: { call: never, timeoutMs: 1 }, ask: { call() {}, confirm: true } };
    const { journal } = await execute(source, { natives, approve: () => "later" });
    expect((await execute(source, { natives, journal, approve: () => true })).error.code).toBe("unsafe-repeat");
  });

  test("of an idempotent capability has the first try's `callId`, and the next payment a new one", async () => {
    const ids = [];
    const call = (_, { callId }) => (ids.push(callId) < 3 ? never() : "ok");
    const source = "needs pay\nreinforce 4 times { attempt { pay(1) } rescue e { } }";
    await execute(source, { natives: { pay: { call, timeoutMs: 1, idempotent: true } } });
    expect(ids.map((id) => id.split("-")[1])).toEqual(["1", "1", "1", "4"]);
  });

  test("of each of two equal calls has that call's `callId`", async () => {
    const ids = [];
    const call = (_, { callId }) => (ids.push(callId) < 3 ? never() : "ok");
    const source =
      "needs pay\nfor each f in [spawn pay(1), spawn pay(1)] { attempt { await(f) } rescue e { } }\npay(1)\npay(1)";
    await execute(source, { natives: { pay: { call, timeoutMs: 1, idempotent: true } } });
    expect(ids.map((id) => id.split("-")[1]).sort()).toEqual(["1", "1", "2", "2"]);
  });

  test.each([
    ['pay("T")', 'pay({ ticket: "T" })'],
    ["pay(0)", "pay(-0)"],
  ])("of %s as %s is the same call", async (first, second) => {
    const mcp = {
      tools: [{ name: "pay", inputSchema: { required: ["ticket"] } }],
      call: raising(new OutcomeUnknown()),
    };
    expect((await execute(`needs pay\nattempt { ${first} } rescue e { ${second} }`, { mcp })).error.code).toBe(
      "unsafe-repeat",
    );
  });

  test.each([true, false])("never goes to a router's other provider (idempotent: %s)", async (idempotent) => {
    const provider = { call: never, timeoutMs: 1, idempotent };
    const result = await execute('needs a, b\nroute("pay", [a, b])(5)', { natives: { a: provider, b: provider } });
    expect(outcomesOf(result)).toEqual(["unknown"]);
  });

  test("is not needed for a result that is an instance of a class", async () => {
    const pay = vi.fn(
      () =>
        new (class Refund {
          id = 1;
        })(),
    );
    expect([(await execute(RETRYING, { natives: { pay } })).value, pay.mock.calls.length]).toEqual([{ id: 1 }, 1]);
  });
});

test("a call reaches its native only when it is cleared or is an idempotent repeat, and settles only once", () => {
  const leadingTo = (state) => Object.keys(NEXT_STATES).filter((from) => NEXT_STATES[from].includes(state));
  expect(leadingTo("running")).toEqual(["cleared", "unresolved"]);
  expect([NEXT_STATES.running, NEXT_STATES.settled]).toEqual([["settled"], []]);
});

describe("`globals` that come back with their keys in another order", () => {
  const source = "needs pay\nfor each name in owed { pay(name, keys(owed[name])) }";
  const globals = { owed: { zoe: { y: 1, x: 2 }, al: { q: 1, r: 2 } }, note: "" };
  const reordered = { note: "", owed: { al: { r: 2, q: 1 }, zoe: { x: 2, y: 1 } } };

  test.each([
    [globals, reordered],
    [reordered, globals],
  ])("resume as the first would have", async (first, second) => {
    const natives = { pay: { call() {}, confirm: true } };
    const argsOf = ({ audit }) => audit.map(({ args }) => args);
    const whole = await execute(source, { natives, globals: first, approve: () => true });
    const { journal } = await execute(source, { natives, globals: first, approve: ({ seq }) => seq === 1 || "later" });
    const resumed = await execute(source, { natives, globals: second, journal: stored(journal), approve: () => true });
    expect([resumed.error, argsOf(resumed)]).toEqual([null, argsOf(whole)]);
  });
});
