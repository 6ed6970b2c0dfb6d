// What holds of every run of a generated program, whatever the host asks of the engine. native.test.mjs has the rest.
import { init, plan } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

import { natives } from "../api/cases.mjs";
import { describe, optionsOf, programs, runOf } from "./programs.mjs";

beforeAll(() => init());

/** All that a host can see of a run, but for its usage and its times. */
function effectsOf({ value, output, error, audit }) {
  return { value, output, error, audit: audit.map((entry) => ({ ...entry, time: 0, ms: 0 })) };
}

const withSteps = (result) => ({ ...effectsOf(result), steps: result.usage.steps });
const shareOf = (flags) => flags.filter(Boolean).length / flags.length;

/** The test natives on their own terms, with `call(name, original, args, context)` in place of each. */
function intercepted(call) {
  const entries = Object.entries(natives).map(([name, native]) => {
    const terms = native.call ? native : { call: native };
    return [name, { ...terms, call: (...given) => call(name, terms.call, ...given) }];
  });
  return Object.fromEntries(entries);
}

test("the programs parse, mostly run to their end, and reach the parts of the engine that matter", async () => {
  const runs = [];
  for (const program of programs(150)) {
    let hasTasks = false;
    const result = await runOf(program, { onTask: () => (hasTasks = true) });
    expect(["syntax", "limit"], describe(program)).not.toContain(result.error?.kind);
    runs.push({ ...result, hasTasks, outcomes: result.audit.map(({ outcome }) => outcome) });
  }
  const share = (has) => shareOf(runs.map(has));

  expect(share(({ ok }) => ok)).toBeGreaterThan(0.7);
  expect(share(({ ok }) => !ok)).toBeGreaterThan(0.03);
  expect(share(({ usage }) => usage.steps > 100)).toBeGreaterThan(0.7);
  expect(share(({ hasTasks }) => hasTasks)).toBeGreaterThan(0.15);
  for (const outcome of ["done", "refused", "failed"]) {
    expect(
      share(({ outcomes }) => outcomes.includes(outcome)),
      outcome,
    ).toBeGreaterThan(0.1);
  }
});

test("memoization changes no value and no effect", async () => {
  const saved = [];
  for (const program of programs(300)) {
    const plain = await runOf(program, { promoteAt: Infinity });
    const memoized = await runOf(program, { promoteAt: program.seed % 3 });
    expect(effectsOf(memoized), describe(program)).toEqual(effectsOf(plain));
    saved.push(memoized.usage.steps < plain.usage.steps);
  }
  expect(shareOf(saved)).toBeGreaterThan(0.15);
});

// Without `onMesh` top-level names can live in registers, which may change the usage a little.
test("watching the mesh changes no value and no effect", async () => {
  for (const program of [...programs(300), ...programs(30, { readsMesh: true })]) {
    const watched = await runOf(program, { onMesh() {} });
    expect(effectsOf(await runOf(program)), describe(program)).toEqual(effectsOf(watched));
  }
});

test("a replay equals the recorded run, and calls no native", async () => {
  for (const program of programs(80, { isTimed: true, readsMesh: true })) {
    const recorded = await runOf(program, { record: true, seed: undefined });
    const called = [];
    const replayed = await runOf(program, {
      journal: JSON.parse(JSON.stringify(recorded.journal)),
      seed: undefined,
      natives: intercepted((name) => called.push(name)),
      onTask: ({ name }) => called.push(name),
    });
    expect({ ...withSteps(replayed), called }, describe(program)).toEqual({ ...withSteps(recorded), called: [] });
  }
});

test("no run passes the bounds of its plan", async () => {
  const reached = [];
  for (const program of programs(300)) {
    // Counted at the natives, not from the ledger. `declined` says that it did nothing, which no bound counts.
    const used = {};
    const counting = intercepted((name, call, args, context) => {
      const amount = name === "refund" ? args[0].amount : args[0];
      const spent = typeof amount === "number" ? amount : 0;
      const totals = (used[name] ??= { calls: 0, value: 0, worstValue: 0 });
      totals.calls += 1;
      totals.worstValue += spent;
      const result = call(args, context);
      totals.value += spent;
      return result;
    });
    await runOf(program, { natives: counting });
    delete used.declined;

    const { bounds } = plan(program.source, optionsOf(program));
    for (const [name, totals] of Object.entries(used)) {
      for (const [measure, total] of Object.entries(totals)) {
        const bound = bounds[name]?.[measure];
        if (bound === "unbounded") continue;
        expect(total, `${measure} of ${name} in ${describe(program)}`).toBeLessThanOrEqual(bound);
        reached.push(total === bound);
      }
    }
  }
  expect(shareOf(reached)).toBeGreaterThan(0.1);
});
