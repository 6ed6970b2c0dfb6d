// Runs that use the real pool in Node.
import { availableParallelism } from "node:os";

import * as myxo from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import {
  cancelOnceStarted,
  endless,
  FAILURE_BESIDE_ENDLESS,
  MIXED,
  MIXED_OUTCOME,
  NO_LIMITS,
  outcomeOf,
  PAIR,
} from "./scripts.mjs";

const POOL_SIZE = Math.min(availableParallelism(), 16);

const starts = (events) => events.filter(({ type }) => type === "start");
const ends = (events) => events.filter(({ type }) => type === "end");

beforeAll(() => myxo.init());

describe.each(["run", "execute"])("%s", (mode) => {
  test("gathers more tasks than there are workers, in dispatch order", async () => {
    expect(await outcomeOf(myxo, mode, MIXED)).toMatchObject({ ...MIXED_OUTCOME, error: null });
  });

  test("runs a task on every worker at once, and cancels them with the run", async () => {
    const { error, events } = await cancelOnceStarted(myxo, mode, POOL_SIZE);
    expect(error.kind).toBe("cancelled");
    expect(new Set(starts(events).map(({ worker }) => worker))).toEqual(new Set(Array(POOL_SIZE).keys()));
    expect(ends(events).map(({ outcome }) => outcome)).toEqual(Array(POOL_SIZE).fill("cancelled"));
  });

  test("a failure cancels an endless task beside it", async () => {
    const { error } = await outcomeOf(myxo, mode, FAILURE_BESIDE_ENDLESS, NO_LIMITS);
    expect(error.message).toContain("boom");
  });

  test("the run's timeout stops its tasks, and frees their workers", async () => {
    const { error } = await outcomeOf(myxo, mode, endless(POOL_SIZE + 1), { ...NO_LIMITS, timeoutMs: 200 });
    expect(error).toMatchObject({ kind: "limit", code: "timeout" });
    expect((await outcomeOf(myxo, mode, PAIR)).value).toEqual([9, 16]);
  });

  test("`onTask` names each task, and no worker has two at once", async () => {
    const { events } = await outcomeOf(myxo, mode, MIXED);
    expect(starts(events).map(({ name }) => name)).toEqual([...Array(20).fill("count"), "nested", "echo", "echo"]);
    const times = events.map(({ time }) => time);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    for (const worker of new Set(events.map((event) => event.worker))) {
      const own = events.filter((event) => event.worker === worker);
      const paired = starts(own).flatMap((start) => [
        start,
        { ...start, type: "end", outcome: "finished", time: expect.any(Number) },
      ]);
      expect(own).toEqual(paired);
    }
  });

  test("an `onTask` that throws fails its own run alone", async () => {
    const onTask = () => {
      throw new RangeError("from the host");
    };
    const other = myxo.execute(MIXED);
    await expect(outcomeOf(myxo, mode, endless(POOL_SIZE), { ...NO_LIMITS, onTask })).rejects.toThrow(RangeError);
    expect(await other).toMatchObject(MIXED_OUTCOME);
  });
});

test("`onTask` counts time from the start of the run", async () => {
  const times = [];
  const { usage } = await myxo.execute(PAIR, { onTask: ({ time }) => times.push(time) });
  expect(times).toHaveLength(4);
  expect(Math.min(...times)).toBeGreaterThan(0);
  expect(Math.max(...times)).toBeLessThanOrEqual(usage.ms);
});

test("concurrent runs each get their own results", async () => {
  const source =
    "agent same(n) { report n }\nreport gather [dispatch same(k), dispatch same(-k), dispatch same(2 * k)]";
  const keys = Array.from({ length: 50 }, (_, index) => index + 1);
  const results = await Promise.all(keys.map((k) => myxo.execute(source, { globals: { k } })));
  expect(results.map(({ value }) => value)).toEqual(keys.map((k) => [k, -k, 2 * k]));
});

test("a `run` that blocks the thread gets workers back from an `execute` that holds them", async () => {
  let inner;
  const onTask = () => (inner ??= myxo.run(PAIR));
  expect(await myxo.execute(MIXED, { onTask })).toMatchObject(MIXED_OUTCOME);
  expect(inner).toEqual([9, 16]);
});

test("`borrowWorkers` says what it needs", async () => {
  await expect(myxo.borrowWorkers({})).rejects.toThrow("`port` must be the `port` that `lendWorkers` gave");
});
