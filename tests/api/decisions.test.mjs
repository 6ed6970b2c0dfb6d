// Approval as staff use it: only above a threshold, with a name and a reason, and several calls at a time.
import { execute, init, plan, seal, verify } from "myxo-wasm";
import { beforeAll, expect, test, vi } from "vitest";

beforeAll(() => init());

const paying = (terms) => ({ pay: { call: ([amount]) => amount, ...terms } });
const stored = (data) => JSON.parse(JSON.stringify(data));

test("only an amount above the threshold is asked about, and the lower threshold holds", async () => {
  const approve = vi.fn(() => true);
  const options = {
    natives: paying({ confirm: { above: 500 } }),
    policy: { pay: { confirm: { above: 100 } } },
    approve,
  };
  await execute("needs pay\npay(100)\npay(100.01)", options);
  expect(approve.mock.calls).toMatchObject([[{ amount: 100.01 }]]);
});

test.for(['"900"', "-900", "[900]", "sqrt(-1)", ""])("pay(%s) can't slip under a threshold", async (amount) => {
  const { error } = await execute(`needs pay\npay(${amount})`, { natives: paying({ confirm: { above: 100 } }) });
  expect(error.code).toBe("bad-amount");
});

test.for([
  ["pay(per_run 3)", { confirm: { above: 100 } }, 300],
  ["pay(max 40, per_run 3)", { confirm: { above: 100 } }, 120],
  ["pay", { confirm: { above: 100 }, total: 250 }, 250],
  ["pay", { confirm: { above: 100 } }, "unbounded"],
  ["pay(total 100)", { confirm: { above: 100 } }, "unbounded"],
  ["pay(per_run 3)", { confirm: { above: 0.7 } }, 2.1],
  ["pay", { confirm: true }, 0],
  ["pay", {}, undefined],
])("`plan` says what %s under %j can spend unasked", ([needs, terms, unasked]) => {
  expect(plan(`needs ${needs}\npay(1)`, { natives: paying(terms) }).bounds.pay.unasked).toBe(unasked);
});

test("the ledger, the receipt and a replay say who decided, and the script learns only why", async () => {
  const decisions = [
    { approved: true, by: "desk 1" },
    { approved: false, by: "desk 2", reason: "paid last week" },
  ];
  const source = "needs pay\npay(1)\npay(2)";
  const natives = paying({ confirm: true });
  const { audit, error, journal } = await execute(source, {
    natives,
    record: true,
    approve: ({ seq }) => decisions[seq - 1],
  });
  expect(audit.map(({ decision }) => decision)).toEqual(decisions);
  expect(error.message).toContain("paid last week");
  expect(JSON.stringify(error)).not.toContain("desk 2");
  expect((await verify(stored(await seal(audit, "key")), "key")).audit[1].decision).toEqual(decisions[1]);
  expect((await execute(source, { natives, journal: stored(journal) })).audit).toEqual(audit);
});

test.for([{ approved: "yes" }, { approved: true, by: 7 }])("%j decides nothing", async (verdict) => {
  const { error, audit } = await execute("needs pay\npay(1)", {
    natives: paying({ confirm: true }),
    approve: () => verdict,
  });
  expect([error.kind, audit[0].outcome]).toEqual(["paused", "pending"]);
});

test("a paused run lists every waiting call, and they can be decided in any order", async () => {
  const source = `needs pay
agent one(n) { report pay(n) }
report map(map([1, 2, 3], agent(n) { report spawn one(n) }), await)`;
  const natives = paying({ confirm: true });
  const resume = ({ journal }, allowed) =>
    execute(source, { natives, journal, approve: ({ args }) => allowed.includes(args[0]) || "later" });
  const amountsOf = ({ waiting }) => waiting.map(({ args }) => args[0]);
  const first = await resume({}, []);
  expect([amountsOf(first), first.pending]).toEqual([[1, 2, 3], first.waiting[0]]);
  const second = await resume(stored(first), [3]);
  expect(amountsOf(second)).toEqual([1, 2]);
  expect((await resume(stored(second), [1, 2])).value).toEqual([1, 2, 3]);
});

test("a decision that comes while the run is pausing is kept", async () => {
  const source = "needs pay\nfor each n in range(4) { spawn pay(n) }\ndrain()";
  const approve = async ({ seq }) => (seq === 2 ? { approved: false, by: "desk 1" } : "later");
  const { audit, waiting } = await execute(source, { natives: paying({ confirm: true }), approve });
  expect([audit[1].decision?.by, waiting.map(({ seq }) => seq)]).toEqual(["desk 1", [1, 3, 4]]);
});

test("a fiber that polls for a waiting call doesn't turn the pause into a limit", async () => {
  const source = "needs pay\nagent poll() { reinforce live { yield } }\nspawn pay(1)\nspawn poll()\ndrain()";
  const { error } = await execute(source, {
    natives: paying({ confirm: true }),
    approve: () => "later",
    maxSteps: 1e6,
  });
  expect(error.kind).toBe("paused");
});
