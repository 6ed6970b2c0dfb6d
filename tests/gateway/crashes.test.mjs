// Gateways that share a store, and gateways that are killed. `npm run test:crashes` kills one 100 times.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";

import { bankConfig, overStdio, seededRandom } from "./support.mjs";

const KILLS = Number(process.env.MYXO_KILLS ?? 6);
const policy = { bank_pay: { confirm: false, meter: { field: "cents" } } };

test("200 runs, 50 at a time, from two processes on one account, spend exactly its budget", async () => {
  const config = bankConfig({ policy, budgets: { bank_pay: { total: 12.3, per: "day" } }, workers: 2 });
  const gateways = await Promise.all([overStdio(config.file), overStdio(config.file)]);
  const replies = [];
  const lane = async (_, i) => {
    for (let turn = 0; turn < 4; turn++) replies.push(await gateways[i % 2].python('bank_pay(0.1, "a")'));
  };
  await Promise.all(Array.from({ length: 50 }, lane));
  expect(config.payments()).toHaveLength(123);
  expect(replies.filter(({ status }) => status === "done")).toHaveLength(123);
  expect(replies.filter(({ error }) => error?.includes("over-budget"))).toHaveLength(77);
});

const isGone = (pid) => expect(() => process.kill(pid, 0)).toThrow();

test(
  `killed at ${KILLS} random points, it repeats no payment and loses no ledger entry`,
  { timeout: 900_000 },
  async () => {
    const config = bankConfig({ policy, budgets: { bank_pay: { total: 1e6, per: "day" } }, env: { BANK_PAY_MS: "1" } });
    const store = config.openStore();
    const random = seededRandom(19);
    const sourceOf = (run) => `for n in range(10): bank_pay(1, f"${run}-{n}")`;
    const isPaid = (callId) => config.payments().some((payment) => payment.callId === callId);
    let [finished, settled] = [0, 0];

    async function work({ python }, runs) {
      while (finished < runs) {
        expect(await python(sourceOf(finished), { id: `run-${finished}` })).toMatchObject({ status: "done" });
        finished++;
      }
    }

    for (let kills = 0; kills < KILLS; kills++) {
      const gateway = await overStdio(config.file);
      const paidBefore = config.payments().length;
      const { pid } = gateway.transport;
      const working = work(gateway, Infinity).catch((thrown) => thrown);
      await vi.waitUntil(() => config.payments().length > paidBefore, { timeout: 60_000, interval: 2 });
      await sleep(random() * 100);
      process.kill(pid, "SIGKILL");
      expect((await working).message).toMatch(/closed|not connected/i);
      await vi.waitFor(() => isGone(pid), { timeout: 30_000 });
      await sleep(200); // The bank may still be making the payment that it was last asked for.

      const inLedger = store
        .runs({ limit: 1 })
        .flatMap(({ id }) => store.record(id).audit.filter(({ outcome }) => /done|unknown/.test(outcome)));
      const lastRun = inLedger[0]?.args[1].split("-")[0];
      const paid = config.payments().filter(({ to }) => to.startsWith(`${lastRun}-`));
      expect(inLedger.map(({ args }) => args[1])).toEqual(expect.arrayContaining(paid.map(({ to }) => to)));
      for (const { id, call } of store.waiting())
        settled += Number(store.settle(id, { happened: isPaid(call.callId) }));
    }
    await work(await overStdio(config.file), finished + 1);

    const expected = Array.from({ length: 10 * finished }, (_, i) => `${Math.floor(i / 10)}-${i % 10}`);
    const ledger = store
      .runs({ limit: finished + 1 })
      .reverse()
      .flatMap(({ id }) => store.record(id).audit);
    expect(config.payments().map(({ to }) => to)).toEqual(expected);
    expect(ledger.map(({ args, outcome }) => `${args[1]} ${outcome}`)).toEqual(expected.map((to) => `${to} done`));
    expect(store.leftFor("run-0")).toMatchObject([{ left: { total: 1e6 - expected.length } }]);
    console.log(`${KILLS} kills, ${expected.length} payments, ${settled} unknown outcomes settled`);
  },
);
