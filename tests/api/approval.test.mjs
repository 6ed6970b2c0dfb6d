// Calls of `confirm` natives: who is asked, what each verdict does, and how a paused run goes on.
import { setImmediate } from "node:timers/promises";

import { execute, init, run } from "myxo-wasm";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";

import { loaderFor } from "./cases.mjs";

beforeAll(() => init());

/** `paid` is the amounts that reached the host. */
function till(terms) {
  const paid = [];
  return { paid, natives: { pay: { call: ([amount]) => paid.push(amount), confirm: true, ...terms } } };
}

const outcomesOf = ({ audit }) => audit.map(({ outcome }) => outcome);
const TWO_PAYMENTS = "needs pay\npay(1)\npay(2)";

test("`approve` sees the call as the native will get it", async () => {
  const [approve, call] = [vi.fn(() => true), vi.fn()];
  const natives = { pay: { call, confirm: true, max: 9 } };
  await execute('needs pay\npay(5, { to: "Ada" })', { natives, approve, file: "main.myx" });
  const [[args, { callId }]] = call.mock.calls;
  expect(args).toEqual([5, { to: "Ada" }]);
  expect(approve.mock.calls).toEqual([[{ callId, seq: 1, cap: "pay", args, amount: 5, file: "main.myx", line: 2 }]]);
});

test("`approve` can't change the call or its entry", async () => {
  const { paid, natives } = till();
  const approve = ({ args }) => (args[0] = 99) > 0;
  const { audit } = await execute("needs pay\npay(1)", { natives, approve });
  expect([paid, audit[0].args]).toEqual([[1], [1]]);
});

test("only a `confirm` call that has passed the fence is asked about", async () => {
  const approve = vi.fn(() => true);
  const natives = { ...till({ max: 5 }).natives, note() {} };
  const result = await execute("needs pay, note\nnote()\npay(6)", { natives, approve });
  expect(outcomesOf(result)).toEqual(["done", "refused"]);
  expect(approve).not.toHaveBeenCalled();
});

test.each([
  ["add", false, true],
  ["not remove", true, false],
])("a policy can %s `confirm`", async (_, own, confirm) => {
  const { natives } = till({ confirm: own });
  expect((await execute(TWO_PAYMENTS, { natives, policy: { pay: { confirm } } })).error.code).toBe("not-approved");
});

describe("a refusal", () => {
  test.each([
    ["false", () => false],
    ["a promise of false", async () => false],
    ["something that is only truthy", () => "yes"],
    ["nothing", () => {}],
    ["no handler", undefined],
  ])("follows from %s", async (_, approve) => {
    const { paid, natives } = till();
    const result = await execute(TWO_PAYMENTS, { natives, approve });
    expect(result.error).toMatchObject({ kind: "fence", code: "not-approved", line: 2 });
    expect([paid, outcomesOf(result)]).toEqual([[], ["refused"]]);
  });

  test("can be rescued, and uses up no budget", async () => {
    const { paid, natives } = till({ total: 5, perRun: 1 });
    const source = "needs pay(total 5, per_run 1)\nattempt { pay(4) } rescue e { pay(5) }";
    const { error } = await execute(source, { natives, approve: ({ amount }) => amount === 5 });
    expect([error, paid]).toEqual([null, [5]]);
  });

  test.each([
    ["an alias", "seed other = pay\nother(1)"],
    ["a builtin", "map([1], pay)"],
    ["a default", "agent f(x = pay(1)) { }\nf()"],
    ["a module", 'weave "m" granting pay'],
  ])("holds through %s", async (_, source) => {
    const { paid, natives } = till();
    const moduleLoader = loaderFor({ m: "needs pay\npay(1)" });
    const { error } = await execute(`needs pay\n${source}`, { natives, moduleLoader, approve: () => false });
    expect([error.code, paid]).toEqual(["not-approved", []]);
  });
});

test("one yes is good for one call, even in an agent that could be memoized", async () => {
  const { paid, natives } = till();
  const source = "needs pay\nagent f() { pay(1) }\nreinforce 9 times { f() }";
  const { error } = await execute(source, { natives, promoteAt: 0, approve: ({ seq }) => seq < 4 });
  expect([error.code, paid]).toEqual(["not-approved", [1, 1, 1]]);
});

describe("`timeoutMs`", () => {
  const HOUR = 3_600_000;
  function useFakeClock() {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    onTestFinished(() => vi.useRealTimers());
  }
  const yesAfter = (ms) => async () => {
    await setImmediate();
    vi.advanceTimersByTime(ms);
    return true;
  };
  const blockingYesAfter = (ms) => () => {
    vi.advanceTimersByTime(ms);
    return true;
  };

  test.each([
    ["that is awaited", { approve: yesAfter(2 * HOUR) }],
    ["that blocks", { approve: blockingYesAfter(2 * HOUR) }],
    ["in a run that is being saved", { approve: yesAfter(2 * HOUR), onJournal: () => setImmediate() }],
  ])("does not count an approval %s", async (_, options) => {
    useFakeClock();
    const { paid, natives } = till();
    const { error } = await execute(TWO_PAYMENTS, { natives, timeoutMs: HOUR, ...options });
    expect([error, paid]).toEqual([null, [1, 2]]);
  });

  test("still counts the approved calls", async () => {
    useFakeClock();
    const { natives } = till({ call: yesAfter(0.6 * HOUR) });
    const result = await execute(`${TWO_PAYMENTS}\npay(3)`, { natives, timeoutMs: HOUR, approve: yesAfter(2 * HOUR) });
    expect([result.error.code, result.audit.length]).toEqual(["timeout", 2]);
  });
});

describe("cancelling", () => {
  test("ends the wait, and a yes that comes afterwards does nothing", async () => {
    const { paid, natives } = till();
    const controller = new AbortController();
    let decide;
    const approve = () => {
      setImmediate().then(() => controller.abort());
      return new Promise((resolve) => (decide = resolve));
    };
    const result = await execute(TWO_PAYMENTS, { natives, approve, signal: controller.signal });
    decide(true);
    await setImmediate();
    expect([result.error.code, paid, outcomesOf(result)]).toEqual(["cancelled", [], ["pending"]]);
  });

  test("overrules a yes that comes with it", async () => {
    const { paid, natives } = till();
    const controller = new AbortController();
    const approve = () => controller.abort() ?? true;
    const result = await execute(TWO_PAYMENTS, { natives, approve, signal: controller.signal });
    expect([result.error.code, paid, outcomesOf(result)]).toEqual(["cancelled", [], ["refused"]]);
  });
});

describe('"later"', () => {
  test("pauses the run at the call, past any rescue", async () => {
    const { paid, natives } = till();
    const source = 'needs pay\nattempt { pay(7) } rescue e { emit "rescued" }';
    const result = await execute(source, { natives, approve: async () => "later" });
    expect(result).toMatchObject({ ok: false, output: "", error: { kind: "paused", line: 2 } });
    expect(result.pending).toMatchObject({ cap: "pay", args: [7], seq: 1, line: 2 });
    expect([paid, outcomesOf(result)]).toEqual([[], ["pending"]]);
  });

  test("lets a run be resumed call by call, with none asked or made again once it is approved", async () => {
    const { paid, natives } = till();
    const asked = [];
    const resume = ({ journal, pending }) =>
      execute(TWO_PAYMENTS, {
        natives,
        record: true,
        journal: journal && JSON.parse(JSON.stringify(journal)),
        approve: ({ callId, seq }) => asked.push(seq) && (callId === pending?.callId || "later"),
      });
    const result = await resume(await resume(await resume({})));
    expect([result.error, paid, asked]).toEqual([null, [1, 2], [1, 1, 2, 2]]);
  });

  test("is no approval when the run is resumed", async () => {
    const { paid, natives } = till();
    const { journal } = await execute(TWO_PAYMENTS, { natives, record: true, approve: () => "later" });
    expect([(await execute(TWO_PAYMENTS, { natives, journal })).error.code, paid]).toEqual(["not-approved", []]);
  });
});

describe("a synchronous run", () => {
  test("takes a verdict that is given at once", () => {
    const { paid, natives } = till();
    run(TWO_PAYMENTS, { natives, approve: () => true });
    expect(paid).toEqual([1, 2]);
  });

  test("ends at a promised verdict, and never makes the call", async () => {
    const { paid, natives } = till();
    const attempt = () => run(TWO_PAYMENTS, { natives, approve: async () => true });
    expect(attempt).toThrow(expect.objectContaining({ code: "cannot-wait" }));
    await setImmediate();
    expect(paid).toEqual([]);
  });
});

describe("a pause loses no work", () => {
  test.each([
    ["`later`", () => "later", "awaits approval"],
    ["an `approve` that throws", () => JSON.parse(""), "`approve` failed"],
    ["an `approve` that rejects", () => Promise.reject(new Error("no line")), "no line"],
  ])("after %s, with no `record`", async (_, putOff, words) => {
    const { paid, natives } = till();
    const approve = (call) => call.seq === 1 || putOff();
    const { error, pending, journal, audit } = await execute(TWO_PAYMENTS, { natives, approve });
    expect(error).toMatchObject({ kind: "paused", message: expect.stringContaining(words) });
    expect([pending.args, outcomesOf({ audit })]).toEqual([[2], ["done", "pending"]]);
    const resumed = await execute(TWO_PAYMENTS, { natives, journal, approve: () => true });
    expect([resumed.error, paid]).toEqual([null, [1, 2]]);
  });

  test("under `run`, whose error has the journal", async () => {
    const { paid, natives } = till();
    const paused = await (async () =>
      run(TWO_PAYMENTS, { natives, approve: ({ seq }) => seq === 1 || "later" }))().catch((error) => error);
    expect(paused.pending.seq).toBe(2);
    await execute(TWO_PAYMENTS, { natives, journal: paused.journal, approve: () => true });
    expect(paid).toEqual([1, 2]);
  });

  test("a run that doesn't pause has no journal unless it asked for one", async () => {
    expect(await execute(TWO_PAYMENTS, { natives: till().natives, approve: () => true })).not.toHaveProperty("journal");
  });
});
