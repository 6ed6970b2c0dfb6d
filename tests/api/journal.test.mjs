// Recording a run, replaying it without its host, and going on after a crash.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

import { execute, init, NotPerformed, run } from "myxo-wasm";
import { beforeAll, describe, expect, test, vi } from "vitest";

import { loaderFor, natives } from "./cases.mjs";

const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));

beforeAll(() => init());

const TWO_PAYMENTS = "needs pay\npay(1)\npay(2)";
const stored = (journal) => JSON.parse(JSON.stringify(journal));
const outcomesOf = ({ audit }) => audit.map(({ outcome }) => outcome);
const never = () => new Promise(() => {});

/** `paid` is the amounts that reached the host. */
function till(terms) {
  const paid = [];
  return { paid, natives: { pay: { call: ([amount]) => paid.push(amount), ...terms } } };
}

const journalOf = async (source, options) =>
  stored((await execute(source, { natives: till().natives, record: true, ...options })).journal);

/** What a crash could leave: the journal as of each save. */
async function savesOf(source, options) {
  const saves = [];
  await execute(source, { ...options, onJournal: (journal) => saves.push(stored(journal)) });
  return saves;
}

/** Records and replays the script. The replay must match, and ask nothing of a host with the same terms. */
async function expectExactReplay(source, options) {
  const recorded = await execute(source, { ...options, record: true });
  const host = vi.fn();
  const silent = Object.entries(options.natives).map(([name, native]) => [name, { ...native, call: host }]);
  const replayed = await execute(source, {
    ...options,
    natives: Object.fromEntries(silent),
    moduleLoader: host,
    approve: host,
    journal: stored(recorded.journal),
  });
  expect(host).not.toHaveBeenCalled();
  expect(replayed).toEqual({ ...recorded, usage: { ...recorded.usage, ms: expect.any(Number) } });
  return replayed;
}

describe("a replay", () => {
  test("gives the same output, value, ledger and usage", async () => {
    const source = `needs lookup, slow, broken, declined, pay, stuck, ask
      weave "m"
      attempt { weave "missing" } rescue e { emit e["message"] }
      emit lookup(random()), slow(twice(2))
      for each f in [broken, declined, pay, stuck, ask, notify] { attempt { f(6) } rescue e { emit e["message"] } }
      report [ask(1), random()]`;
    const replayed = await expectExactReplay(source, {
      natives: { ...natives, stuck: { call: never, timeoutMs: 1 }, ask: { call: () => "yes", confirm: true } },
      moduleLoader: loaderFor({ m: "agent twice(n) { report 2 * n }\nexpose twice" }),
      approve: ({ args }) => args[0] === 1,
    });
    expect(outcomesOf(replayed).join(" ")).toBe("done done failed failed refused unknown refused refused done");
  });

  test.each([
    ["numbers that JSON lacks", [NaN, -0, Infinity, -Infinity]],
    ["a bare NaN", NaN],
    ["integer-like keys in their own order", new Map([..."21"].map((key) => [key, key]))],
    ["keys that the format uses", { number: "1", mesh: [], ["__proto__"]: {} }],
    ["a lone surrogate and a NUL", "a\ud800\0"],
    ["a date", new Date(0)],
    ["nothing", undefined],
  ])("keeps %s", async (_, value) => {
    const source = 'needs get, echo\nattempt { seed v = get()  emit v  report echo(v) } rescue e { emit e["message"] }';
    const { error } = await expectExactReplay(source, { natives: { ...natives, get: () => value } });
    expect(error).toBeNull();
  });

  test("ends at a result that could not cross", async () => {
    const { error } = await expectExactReplay("needs get\nget()", { natives: { get: () => 1n } });
    expect(error.code).toBe("bad-result");
  });

  test("ends with the same error", async () => {
    const { error } = await expectExactReplay("needs echo\nfail echo([1])", { natives });
    expect(error).toMatchObject({ kind: "fail", value: [1] });
  });

  test.each([
    ["the script's total", "(total 5)", {}, "over-total"],
    ["the script's per_run", "(per_run 2)", {}, "over-per-run"],
    ["the host's total", "", { total: 5 }, "over-total"],
    ["the host's perRun", "", { perRun: 2 }, "over-per-run"],
  ])("spends %s, so that the live part gets only the rest", async (_, budget, terms, code) => {
    const source = `needs pay${budget}\npay(3)\npay(2)\npay(1)`;
    const [, journal] = await savesOf(source, { natives: till(terms).natives });
    const { paid, natives } = till(terms);
    expect([(await execute(source, { natives, journal })).error.code, paid]).toEqual([code, [2]]);
  });

  test("is not upset by a byte-order mark or CRLF", async () => {
    const { paid, natives } = till();
    const journal = await journalOf(TWO_PAYMENTS);
    const { error } = await execute(`\uFEFF${TWO_PAYMENTS.replaceAll("\n", "\r\n")}`, { natives, journal });
    expect([error, paid]).toEqual([null, []]);
  });

  test("leaves the journal that it was given as it was", async () => {
    const [, journal] = await savesOf(TWO_PAYMENTS, { natives });
    const before = stored(journal);
    const result = await execute(TWO_PAYMENTS, { natives, journal });
    expect([journal, result.journal.entries.length]).toEqual([before, 4]);
  });

  test("of a run that ended at a result too large for it makes no new call", async () => {
    const source = "needs pay\nattempt { pay(1) } rescue e { }\npay(2)";
    const maxMemory = 1 << 20;
    const journal = await journalOf(source, { maxMemory, natives: { pay: () => "x".repeat(20e6) } });
    const { paid, natives } = till();
    const { error } = await execute(source, { maxMemory, natives, journal });
    expect([error?.code, paid]).toEqual(["max-memory", []]);
  });
});

describe("`onJournal`", () => {
  test("is awaited before and after each call", async () => {
    const log = [];
    const onJournal = async (_, added) => {
      await setImmediate();
      log.push(...added.map(({ type }) => type));
    };
    await execute(TWO_PAYMENTS, { natives: { pay: () => log.push("CALL") }, onJournal });
    expect(log).toEqual(["request", "CALL", "answer", "request", "CALL", "answer"]);
  });

  test("is given each entry once, across a resumption", async () => {
    const [, journal] = await savesOf(TWO_PAYMENTS, { natives });
    const entries = [...journal.entries];
    const result = await execute(TWO_PAYMENTS, { natives, journal, onJournal: (_, added) => entries.push(...added) });
    expect(entries).toEqual(result.journal.entries);
  });

  test("stops the call that it can't save, and rejects the run", async () => {
    const { paid, natives } = till();
    const onAudit = vi.fn();
    const onJournal = () => Promise.reject(new Error("disk full"));
    await expect(execute(TWO_PAYMENTS, { natives, onJournal, onAudit })).rejects.toThrow("disk full");
    expect(paid).toEqual([]);
    expect(onAudit.mock.calls).toMatchObject([[[{ outcome: "refused" }]]]);
  });

  test("can't hold a run past `timeoutMs`", async () => {
    const { paid, natives } = till();
    const { error } = await execute(TWO_PAYMENTS, { natives, onJournal: never, timeoutMs: 20 });
    expect([error.code, paid]).toEqual(["timeout", []]);
  });

  test("can't hold a cancelled run at its last save", async () => {
    const controller = new AbortController();
    const onJournal = () =>
      setImmediate()
        .then(() => controller.abort())
        .then(never);
    const running = execute("needs pay\nnotify()", { natives, onJournal, signal: controller.signal });
    const settled = vi.fn();
    running.then(settled, settled);
    await vi.waitFor(() => expect(settled).toHaveBeenCalled(), { timeout: 10_000 });
  });

  test("is given the answer of a call during which the run was cancelled", async () => {
    const controller = new AbortController();
    const saves = await savesOf(TWO_PAYMENTS, {
      natives: { pay: () => controller.abort() },
      signal: controller.signal,
    });
    expect(saves.at(-1).entries.map(({ type }) => type)).toEqual(["request", "answer"]);
  });

  test("is refused by a synchronous run", () => {
    expect(() => run("emit 1", { onJournal() {} })).toThrow(TypeError);
  });
});

describe("after a crash", () => {
  test("only the unanswered call of an idempotent capability is made again, with the same `callId`", async () => {
    const ids = [];
    const host = { pay: { call: (_, { callId }) => ids.push(callId), idempotent: true } };
    const saves = await savesOf(TWO_PAYMENTS, { natives: host });
    const [first, second] = ids.splice(0);
    const repeated = [];
    for (const journal of saves) {
      await execute(TWO_PAYMENTS, { natives: host, journal });
      repeated.push(ids.splice(0));
    }
    expect(first).not.toBe(second);
    expect(repeated).toEqual([[first, second], [second], [second], []]);
  });

  test("an approved call is not asked about again", async () => {
    const { natives } = till({ confirm: true, idempotent: true });
    const saves = await savesOf(TWO_PAYMENTS, { natives, approve: () => true });
    const journal = saves.find(({ entries }) => entries.at(-1).type === "approval");
    expect(outcomesOf(await execute(TWO_PAYMENTS, { natives, journal }))).toEqual(["done", "refused"]);
  });

  test("a repeated call that is not performed keeps the host's total, since the first try may have paid", async () => {
    const source = "needs pay\nattempt { pay(10) } rescue e { }\npay(10)";
    const [journal] = await savesOf(source, { natives: till({ total: 10 }).natives });
    const call = vi.fn().mockRejectedValueOnce(new NotPerformed("connection refused"));
    const { error } = await execute(source, { natives: { pay: { call, total: 10, idempotent: true } }, journal });
    expect([error?.code, call.mock.calls.length]).toEqual(["over-total", 1]);
  });

  test("a run that hit a limit while sending arguments goes on under a higher one", async () => {
    const source = "needs pay\npay(1)\npay(2, range(3000))";
    const { usage } = await execute(source, { natives });
    const journal = await journalOf(source, { maxSteps: usage.steps - 100 });
    const { paid, natives: host } = till();
    expect([(await execute(source, { natives: host, journal })).error, paid]).toEqual([null, [2]]);
  });
});

describe("a mismatch is an error before any new call", () => {
  test.each([
    ["source", `${TWO_PAYMENTS}\npay(3)`, {}],
    ["`globals`", TWO_PAYMENTS, { globals: { ticket: 1 } }],
    ["ceiling", TWO_PAYMENTS, { policy: { pay: { max: 1 } } }],
    ["set of capabilities", TWO_PAYMENTS, { allow: [] }],
  ])("with another %s", async (_, source, options) => {
    const [, , journal] = await savesOf(TWO_PAYMENTS, { natives: till().natives });
    const { paid, natives } = till();
    const { error } = await execute(source, { natives, journal, ...options });
    expect([error.code, paid]).toEqual(["journal-mismatch", []]);
  });

  test("when a call that was refused would now pass, past any rescue", async () => {
    const source = "needs pay\nattempt { pay(9) } rescue e { }";
    const journal = await journalOf(source, { policy: { pay: { max: 1 } } });
    const { paid, natives } = till();
    const result = await execute(source, { natives, journal });
    expect([result.error.code, paid, outcomesOf(result)]).toEqual(["journal-mismatch", [], ["refused"]]);
  });

  test("when an answer is missing from the middle, and the ledger says that its outcome is unknown", async () => {
    const journal = await journalOf(TWO_PAYMENTS);
    journal.entries.splice(1, 1);
    const { paid, natives } = till();
    const result = await execute(TWO_PAYMENTS, { natives, journal });
    expect([result.error.code, paid, outcomesOf(result)]).toEqual(["journal-mismatch", [], ["unknown"]]);
  });
});

describe("a mangled journal is a TypeError", () => {
  const source = 'needs pay\nweave "m"\npay(1)';
  const moduleLoader = loaderFor({ m: "" });
  async function expectRejection(mangle, words) {
    const journal = await journalOf(source, { moduleLoader });
    mangle(journal);
    const rejection = expect(execute(source, { natives, moduleLoader, journal })).rejects;
    await rejection.toThrow(TypeError);
    await rejection.toThrow(words);
  }

  test.each([
    ["a later version", (journal) => (journal.version = 99), "version 99"],
    ["a seed that is no number", (journal) => (journal.seed = { toString: 0 }), "`journal`"],
    ["no entries", (journal) => delete journal.entries, "`journal`"],
    ["an entry that is none", (journal) => (journal.entries[1] = null), "entries[1]"],
  ])("with %s", (_, mangle, words) => expectRejection(mangle, words));

  test.each([
    ["a request about nothing", 0, { about: undefined }],
    ["a module that is a number", 1, { value: 1.1 }],
    ["an unknown outcome", 3, { outcome: "lost" }],
    ["a failure whose reason is a number", 3, { outcome: "threw", value: 3.3 }],
    ["a value with no tag", 3, { value: { a: 1 } }],
    ["a value with two tags", 3, { value: { mesh: [], number: { toString: 0 } } }],
    ["a request to something that has no text", 0, { to: { toString: 0 } }],
    ["a module with more after it", 1, { value: ["m", "", {}] }],
    ["a value deeper than any can be", 3, { value: nested(1001) }],
    ["a request too deep for the stack", 0, { about: nested(20_000) }],
  ])("with %s", (_, index, fields) =>
    expectRejection(({ entries }) => Object.assign(entries[index], fields), `entries[${index}]`),
  );
});

test("an answer whose turn never comes is a mismatch, wherever it stands", async () => {
  const source = "needs echo\necho(1)\necho(2)";
  const recorded = await journalOf(source, { natives });
  const [first, early, second, late] = recorded.entries;
  const journal = { ...recorded, entries: [first, second, { ...late, at: 99 }, early] };
  expect((await execute(source, { natives, journal })).error.code).toBe("journal-mismatch");
});

test("the deepest data that can cross is replayed", async () => {
  const source = "needs echo\nreport len(echo(deep))";
  const options = { natives, globals: { deep: nested(1000) } };
  const { journal } = await execute(source, { ...options, record: true });
  expect(await execute(source, { ...options, journal })).toMatchObject({ error: null, value: 1 });
});

const RELEASED = new URL("journals/", import.meta.url);

test.each(["version-1.json"])("%s replays, and goes on", async (file) => {
  const { source, globals, journal, output, audit } = JSON.parse(readFileSync(new URL(file, RELEASED), "utf8"));
  const host = vi.fn(() => "live");
  const resume = (verdict) =>
    execute(source, {
      globals,
      journal,
      natives: { lookup: host, broken: host, declined: host, refund: { call: host, confirm: true } },
      moduleLoader: host,
      approve: () => verdict,
    });

  const paused = await resume("later");
  expect(paused).toMatchObject({ output, error: { kind: "paused" } });
  expect(paused.audit.map(({ cap, outcome }) => `${cap}:${outcome}`)).toEqual(audit);
  expect(paused.audit[0].result[9]).toEqual([-0, Infinity, -Infinity]);
  expect(host).not.toHaveBeenCalled();

  expect(await resume(true)).toMatchObject({ ok: true, output: `${output}live\n` });
  expect(host.mock.calls.map(([, { callId }]) => callId)).toEqual([`${journal.runId}-${audit.length}`]);
});
