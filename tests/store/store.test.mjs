// `execute` with a store: budgets over a window, claims, kept terms and a person's answers.
import { statSync, writeFileSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { execute, NotPerformed, run } from "myxo-wasm";
import { openStore, RunInUse } from "myxo-wasm/store";
import { expect, onTestFinished, test, vi } from "vitest";

import { scratchFolder } from "../embedding/support.mjs";

const newFile = () => path.join(scratchFolder(), "état/store.db");

function hostWith(terms = {}, file = newFile()) {
  const store = openStore(file);
  onTestFinished(() => store.close());
  const pay = vi.fn(([amount]) => amount);
  return { file, store, pay, options: { store, natives: { pay: { call: pay, ...terms } } } };
}

const paying = (...amounts) => `needs pay\nreport [${amounts.map((amount) => `pay(${amount})`).join(", ")}]`;

test("a budget is for one account, over a window that moves", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { store, options } = hostWith();
  const budgets = {
    pay: [
      { total: 10, per: "day" },
      { calls: 2, per: "hour" },
    ],
  };
  const after = async (hours, amount, account) => {
    vi.advanceTimersByTime(hours * 3_600_000);
    return (await execute(paying(amount), { ...options, budgets, account })).error?.code ?? "paid";
  };
  const outcomes = [
    await after(0, 6),
    await after(0, 5),
    await after(0, 5, "other"),
    await after(0, 1),
    await after(0, 1),
  ];
  expect(outcomes).toEqual(["paid", "over-budget", "paid", "paid", "over-budget"]);
  expect([await after(12, 3), await after(11, 1), await after(1, 7), await after(0, 1)]).toEqual([
    "paid",
    "over-budget",
    "paid",
    "over-budget",
  ]);
  expect(store.left(budgets).map(({ left }) => left)).toEqual([{ total: 0 }, { calls: 1 }]);
});

test("only a call that is known to have done nothing gives its amount back", async () => {
  const { store, pay, options } = hostWith();
  const budgets = { pay: { total: 1, per: "day" } };
  for (const thrown of [new NotPerformed("no"), new Error("maybe")]) {
    pay.mockRejectedValueOnce(thrown);
    await execute(paying(0.3), { ...options, budgets });
  }
  expect(store.left(budgets)).toMatchObject([{ left: { total: 0.7 } }]);
});

test("no one is asked about a call that the budget would refuse", async () => {
  const { options } = hostWith({ confirm: true });
  const approve = vi.fn(() => true);
  const given = { ...options, approve, budgets: { pay: { calls: 1, per: "day" } } };
  expect(await execute(paying(1, 2), given)).toMatchObject({ error: { kind: "fence", code: "over-budget" } });
  expect(approve).toHaveBeenCalledOnce();
});

test("resumed twice at once, and then from a stale journal, a run pays once", async () => {
  const { file, store, pay, options } = hostWith({ confirm: true });
  const source = "needs pay\nreport [pay(amount), 0 / 1 * -1]";
  const { runId, journal } = await execute(source, { ...options, globals: { amount: 5 }, record: true });
  const [{ id, call }] = store.waiting();
  expect([
    call.args,
    store.decide(id, { approved: true, by: "finance" }),
    store.decide(id, { approved: false }),
  ]).toEqual([[5], true, false]);

  const other = hostWith({}, file).store;
  const both = await Promise.allSettled([store, other].map((each) => each.resume(runId, { natives: options.natives })));
  expect(both).toMatchObject([{ value: { value: [5, -0] } }, { reason: expect.any(RunInUse) }]);
  expect(await execute(source, { ...options, journal, approve: () => true })).toMatchObject({
    value: [5, -0],
    audit: [{ outcome: "done", decision: { by: "finance" } }],
  });
  expect(pay).toHaveBeenCalledOnce();
});

test("a run keeps its grants and policy, and takes any that are tighter", async () => {
  const { store, pay, options } = hostWith();
  const source = `needs pay, mail
    pay(1)
    for each step in [agent() { pay(9) }, agent() { mail() }, agent() { pay(2) }] {
      attempt { step() } rescue e { emit e["code"] }
    }`;
  const { runId } = await execute(source, { ...options, policy: { pay: { max: 5, confirm: true } } });
  const natives = { ...options.natives, mail: () => "sent" };
  const { output } = await store.resume(runId, {
    natives,
    approve: () => true,
    policy: { pay: { max: 100, perRun: 1 } },
  });
  expect(output.split("\n")).toEqual(["over-per-run", "ungranted", "over-per-run", ""]);
  expect(pay).toHaveBeenCalledOnce();

  const second = await execute(paying(1, 9), { ...options, policy: { pay: { max: 5, confirm: true } } });
  expect(await store.resume(second.runId, options)).toMatchObject({ error: { kind: "paused" } });
  expect(await store.resume(second.runId, { ...options, approve: () => true })).toMatchObject({
    error: { code: "over-max" },
  });
});

test("a process whose claim was taken over makes no further call", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { store, pay, options } = hostWith({ idempotent: true });
  pay.mockImplementationOnce(() => {
    vi.advanceTimersByTime(60_000);
    return store.resume("slow", options).then(() => 1);
  });
  await expect(execute(paying(1, 2), { ...options, runId: "slow" })).rejects.toThrow(RunInUse);
  expect(pay.mock.calls.filter(([[amount]]) => amount === 2)).toHaveLength(1);
});

test("an answer that a call did not happen is good for one try", async () => {
  const { store, pay, options } = hostWith();
  async function cutOff() {
    const stop = new AbortController();
    pay.mockImplementationOnce(() => {
      expect(store.waiting()).toEqual([]);
      stop.abort();
      return new Promise(() => {});
    });
    await execute(paying(1), { ...options, runId: "job", signal: stop.signal });
    expect(store.record("job")).toMatchObject({ status: "interrupted", audit: [{ outcome: "unknown" }] });
    return store.waiting()[0].id;
  }
  const first = await cutOff();
  expect([store.decide(first, { approved: true }), store.settle(first, { happened: false })]).toEqual([false, true]);
  const second = await cutOff();
  expect(store.settle(first, { happened: false })).toBe(false);
  expect(await store.resume("job", options)).toMatchObject({ pending: { outcome: "unknown" } });
  store.settle(second, { happened: true, result: "found" });
  expect(await store.resume("job", options)).toMatchObject({ value: ["found"] });
  expect([pay.mock.calls.length, store.waiting()]).toEqual([2, []]);
});

test("pruning drops ended runs, and keeps their spending", async () => {
  const { store, options } = hostWith({ confirm: { above: 1 } });
  const budgets = { pay: { total: 5, per: "week" } };
  for (const amount of [1, 2]) await execute(paying(amount), { ...options, budgets });
  expect(store.prune(new Date(Date.now() + 1000))).toBe(1);
  expect([store.runs(), store.left(budgets)]).toMatchObject([[{ status: "paused" }], [{ left: { total: 4 } }]]);
});

test("a bad option is a TypeError that names it", async () => {
  const { store, options } = hostWith();
  await execute("1", { store, runId: "a" });
  const mistakes = [
    [{ budgets: { pay: { total: 1, per: "day" } }, store: undefined }, "need a `store`"],
    [{ budgets: { pya: { total: 1, per: "day" } } }, "`budgets.pya` names no capability"],
    [{ budgets: { pay: { total: 1, per: "month" } } }, "`budgets.pay.per` must be"],
    [{ runId: "a" }, "is of another script"],
    [{ journal: (await execute("2", { record: true })).journal }, "`journal` is not of this run"],
  ];
  for (const [given, message] of mistakes)
    await expect(execute("2", { ...options, ...given })).rejects.toThrow(message);
  expect(() => run("1", { store })).toThrow("only with `execute`");
  expect(store.runs()).toHaveLength(1);
});

test("the file is private and has a version, and no other file is touched", () => {
  const { file } = hostWith();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const db = new Database(file);
  expect(db.prepare("PRAGMA user_version").all()).toEqual([{ user_version: 1 }]);
  db.exec("PRAGMA user_version = 99");
  expect(() => openStore(file)).toThrow("it has version 99");

  const other = path.join(scratchFolder(), "other.db");
  new Database(other).exec("CREATE TABLE t (x)");
  expect(() => openStore(other)).toThrow("another program's database");
  writeFileSync(other, "plain text, and long enough to be taken for a header");
  expect(() => openStore(other)).toThrow("not a database");
});

test("several MCP servers are named `server_tool`, and none can take another's names", async () => {
  const serverOf = (who, ...names) => ({ tools: names.map((name) => ({ name })), call: (name) => `${who} ${name}` });
  const client = {
    listTools: async () => ({ tools: [{ name: "get-x" }] }),
    callTool: async ({ name }) => `client ${name}`,
  };
  const mcp = { git: serverOf("git", "log", "hub_push", "hub_fork"), "git-hub": serverOf("hub", "push"), c: client };
  const { value, error } = await execute("[git_log(), git_hub_push(), c_get_x()]", { mcp, language: "python" });
  expect(value ?? error).toEqual(["git log", "hub push", "client get-x"]);
  expect(await execute("git_hub_fork()", { mcp, language: "python" })).toMatchObject({ ok: false });
});

test("an approval is of the arguments as they are sent", async () => {
  const { store } = hostWith();
  const call = vi.fn();
  const hostOf = (...required) => ({ mcp: { tools: [{ name: "move", inputSchema: { required } }], call } });
  const policy = { move: { confirm: true } };
  const { runId } = await execute('needs move\nmove("a", "b")', { ...hostOf("from", "to"), policy, store });
  const [first] = store.waiting();
  store.decide(first.id, { approved: true });
  await store.resume(runId, hostOf("to", "from"));
  expect([first, ...store.waiting()].map((each) => each.call.named.to)).toEqual(["b", "a"]);
  expect(call).not.toHaveBeenCalled();
});
