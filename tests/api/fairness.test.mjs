// Busy runs share their thread. These tests count turns of the event loop, and time nothing.
import { setImmediate } from "node:timers/promises";

import { execute, init } from "myxo-wasm";
import { beforeAll, expect, onTestFinished, test } from "vitest";

beforeAll(() => init());

const UNLIMITED = { maxSteps: Infinity, timeoutMs: Infinity };

/** `laps()` is how many outer turns of their loops they have taken in all. */
function startEndless(count) {
  const stoppers = Array.from({ length: count }, () => new AbortController());
  let laps = 0;
  const options = { ...UNLIMITED, capture: false, maxOutput: Infinity, output: () => laps++ };
  const runs = stoppers.map(({ signal }) =>
    execute('reinforce live { reinforce 20000 times { } emit "" }', { ...options, signal }),
  );
  onTestFinished(() => (stoppers.forEach((stopper) => stopper.abort()), Promise.all(runs)));
  return () => laps;
}

test("the event loop turns long before each of a thousand busy runs has had the thread", async () => {
  const laps = startEndless(1000);
  await setImmediate();
  const before = laps();
  await setImmediate();
  expect(laps() - before).toBeLessThan(500);
});

test.each([
  ["waits for each", () => setImmediate()],
  ["is answered at once", () => true],
])("a run that %s payment doesn't wait for 2,000 busy runs between them", async (_, pay) => {
  const laps = startEndless(2000);
  while (laps() < 10_000) await setImmediate();
  async function lapsDuringRun() {
    const before = laps();
    const { audit } = await execute("needs pay\nreinforce 30 times { pay(1) }", { ...UNLIMITED, natives: { pay } });
    expect(audit).toHaveLength(30);
    return laps() - before;
  }
  // With one round of the others for each payment, it would be over 60,000. A stall of the machine counts against a
  // run's share, so a run that meets one is tried again.
  await expect.poll(lapsDuringRun, { timeout: 60_000 }).toBeLessThan(35_000);
});

test("runs that keep waking can't starve one that computes", async () => {
  const stopper = new AbortController();
  const options = { ...UNLIMITED, natives: { nap: async () => {} }, signal: stopper.signal };
  const waking = Array.from({ length: 8 }, () =>
    execute("needs nap\nreinforce live { nap() reinforce 9000 times { } }", options),
  );
  expect((await execute("reinforce 2000000 times { }", UNLIMITED)).ok).toBe(true);
  stopper.abort();
  expect((await Promise.all(waking)).map(({ error }) => error.kind)).toEqual(Array(8).fill("cancelled"));
});

test.each([
  ["lower(text)", "Σa".repeat(2e6)],
  ["words(text)", "a ".repeat(1e6)],
  ['replace(text, "a", "bb")', "a".repeat(4e6)],
  ["from_json(text)", JSON.stringify(Array.from({ length: 5e5 }, (_, i) => i / 7))],
])("%s can be cancelled halfway", async (call, text) => {
  const stopper = new AbortController();
  const natives = { ready: () => void setImmediate().then(() => stopper.abort()) };
  const options = { ...UNLIMITED, maxMemory: 1 << 29, natives, globals: { text }, signal: stopper.signal };
  const { error, output } = await execute(`needs ready\nready()\nseed result = ${call}\nemit "done"`, options);
  expect([error?.kind, output]).toEqual(["cancelled", ""]);
});
