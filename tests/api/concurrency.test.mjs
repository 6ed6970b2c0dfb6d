// Fibers against a real host: calls that overlap, their shared budgets, and runs that are recorded and replayed.
import { setImmediate, setTimeout } from "node:timers/promises";

import { execute, init, run, runTests } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import { loaderFor } from "./cases.mjs";

beforeAll(() => init());

const stored = (journal) => JSON.parse(JSON.stringify(journal));
const outcomesOf = ({ audit }) => audit.map(({ outcome }) => outcome);
const never = () => new Promise(() => {});
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** `count` fibers that each call `get` with their index. */
const fanOut = (count) => `needs get\nreport range(${count}) | map(agent(n) { report spawn get(n) }) | map(await)`;

/** A native whose calls stay in flight until the test answers them. */
function heldNative() {
  const calls = [];
  return {
    calls,
    call: ([argument]) => new Promise((resolve, reject) => calls.push({ argument, resolve, reject })),
    async reached(count) {
      while (calls.length < count) await setImmediate();
    },
  };
}

describe("calls from fibers", () => {
  test("overlap, and each answer goes to its own fiber", async () => {
    const { calls, call, reached } = heldNative();
    const running = execute(fanOut(3), { natives: { get: call } });
    await reached(3);
    for (const { argument, resolve } of calls.toReversed()) resolve(argument * 10);
    expect((await running).value).toEqual([0, 10, 20]);
  });

  test("hold their amounts while they are in flight", async () => {
    const { calls, call, reached } = heldNative();
    const source = "needs pay\nreinforce 5 times { spawn pay(4) }";
    const running = execute(source, { natives: { pay: { call, total: 10 } } });
    await reached(2);
    for (const { resolve } of calls) resolve();
    expect(outcomesOf(await running)).toEqual(["done", "done", "refused", "refused", "refused"]);
  });

  test("hold their amounts while they await approval", async () => {
    const asked = [];
    const result = await execute("needs pay\nreinforce 3 times { spawn pay(4) }", {
      natives: { pay: { call: () => true, total: 10, confirm: true } },
      approve: ({ seq }) => setImmediate(asked.push(seq) > 0),
    });
    expect([asked, outcomesOf(result)]).toEqual([
      [1, 2],
      ["done", "done", "refused"],
    ]);
  });

  test("are all aborted when the run is cancelled", async () => {
    const controller = new AbortController();
    const signals = [];
    function get(_, { signal }) {
      if (signals.push(signal) === 3) controller.abort();
      return never();
    }
    const result = await execute(fanOut(3), { natives: { get }, signal: controller.signal });
    expect(result.error.kind).toBe("cancelled");
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true]);
    expect(outcomesOf(result)).toEqual(["unknown", "unknown", "unknown"]);
  });

  test("are made in turn under `run`", () => {
    expect(run(fanOut(3), { natives: { get: ([n]) => n * 10 } })).toEqual([0, 10, 20]);
  });

  test("go on after a `select` has given up on them", async () => {
    const { calls, call } = heldNative();
    const source = `needs get
      seed ch = channel()
      agent ask() { give get() to ch }
      agent wait() { emit select([ch], 1)  emit select([ch]) }
      spawn ask()
      spawn wait()`;
    const { output } = await execute(source, { natives: { get: call }, output: () => calls[0].resolve("late") });
    expect(output).toBe('void\n[0, "late"]\n');
  });
});

describe("maxConcurrency", () => {
  async function mostInFlight(source, options) {
    let inFlight = 0;
    let most = 0;
    const order = [];
    const full = heldNative();
    async function get([n]) {
      order.push(n);
      most = Math.max(most, ++inFlight);
      // Nothing is answered until the expected number overlap, so a slow machine can't lower the count.
      if (most < options.expected) await full.call([]);
      for (const { resolve } of full.calls) resolve();
      await setTimeout(1);
      inFlight--;
      return n;
    }
    const { error } = await execute(source, { natives: { get }, maxConcurrency: options.maxConcurrency });
    expect(error).toBeNull();
    return { most, order };
  }

  test.each([
    [1, 1],
    [3, 3],
    [undefined, 16],
    [Infinity, 40],
  ])("of %s lets %i of 40 calls overlap, in the order that they were made", async (maxConcurrency, expected) => {
    const order = Array.from({ length: 40 }, (_, n) => n);
    expect(await mostInFlight(fanOut(40), { maxConcurrency, expected })).toEqual({ most: expected, order });
  });

  test.each([
    ["a router", 'spawn route("r", [get])(n)'],
    ["a builtin", "spawn map([n, n], get)"],
    ["the main script", "spawn get(n)  await(spawn abs(1))  when n % 2 { get(n) }"],
  ])("also holds for calls through %s", async (_, statement) => {
    const source = `needs get\nspawn get(0)\nfor each n in range(8) { ${statement} }`;
    expect((await mostInFlight(source, { maxConcurrency: 2, expected: 2 })).most).toBe(2);
  });

  test("judges a waiting call when its turn comes", async () => {
    const source = "needs pay(total 5)\nspawn pay(5)\nreport await(spawn pay(4))";
    const pay = async ([amount]) => (amount === 5 ? Promise.reject(new Error("declined")) : amount);
    expect(outcomesOf(await execute(source, { natives: { pay }, maxConcurrency: 1 }))).toEqual(["failed", "done"]);
  });

  test.each([0, -1, 1.5, "2"])("of %j is a TypeError", async (maxConcurrency) => {
    await expect(execute("", { maxConcurrency })).rejects.toThrow(/maxConcurrency.*1 or more/);
  });
});

test("100,000 fibers pass a value down a chain within the default memory limit", async () => {
  const { value, error } = await execute(`
    agent link(input, output) { take n from input  give n + 1 to output }
    agent feed(input, output) { give 0 to input  take n from output  report n }
    seed first = channel()
    seed end = first
    reinforce 100000 times {
      seed next = channel()
      spawn link(end, next)
      end = next
    }
    report await(spawn feed(first, end))`);
  expect({ value, error }).toEqual({ value: 100_000, error: null });
});

describe("timeouts of `select`", () => {
  const SPIN_UNTIL_TIMEOUT = `
    seed is_waiting = live
    agent sleeper() { select([], 2)  is_waiting = dead }
    agent spinner() { reinforce is_waiting { yield }  report "woke" }
    spawn sleeper()
    report await(spawn spinner())`;

  test("fire while other fibers keep yielding", async () => {
    expect((await execute(SPIN_UNTIL_TIMEOUT)).value).toBe("woke");
    expect(run(SPIN_UNTIL_TIMEOUT)).toBe("woke");
  });

  test("fire at the same step of a replay", async () => {
    const recorded = await execute(SPIN_UNTIL_TIMEOUT, { record: true });
    const replayed = await execute(SPIN_UNTIL_TIMEOUT, { journal: stored(recorded.journal) });
    expect([replayed.value, replayed.usage.steps]).toEqual(["woke", recorded.usage.steps]);
  });

  test.for(["1e18", "1e308"])("still fire after a wait of %s ms was skipped", { timeout: 8000 }, async (ms) => {
    const { calls, call } = heldNative();
    const source = `needs get
      reinforce 2 times { await(spawn select([], ${ms})) }
      agent wait() { reinforce 3 times { select([], 1) }  emit "woke" }
      spawn get()
      spawn wait()`;
    const options = { natives: { get: call }, output: () => calls[0].resolve(), timeoutMs: 4000 };
    expect(await execute(source, options)).toMatchObject({ output: "woke\n", error: null });
  });
});

describe("a recorded run with overlapping calls, timeouts, routers and tasks", () => {
  const SOURCE = `needs get, flaky, pay(total 9)
    seed results = channel(2)
    seed router = route("get", [flaky, get])
    agent double(chunk) { emit chunk  report map(chunk, agent(n) { report n * 2 }) }
    agent picky(chunk) { when len(chunk) > 1 { fail "too many" }  report [chunk[0] * 2] }
    agent square(n) { when n == 2 { fail "not two" }  report n * n }
    agent produce(n) {
      give get(n) to results
      attempt { give pay(n) to results } rescue err { emit err["message"] }
      give router(n) to results
    }
    agent compute() {
      emit schedule("double", [double, picky], [1, 2, 3]), flows("double")
      attempt { gather [dispatch square(1), dispatch square(2), dispatch square(3)] } rescue err { emit err["message"] }
      weave "m.myx"
    }
    agent consume() {
      reinforce 14 times { emit select([results], 1) }
      for each n in results { emit n }
    }
    seed producers = map([1, 2, 3, 4], agent(n) { report spawn produce(n) })
    spawn consume()
    spawn compute()
    map(producers, await)
    close(results)
    drain()
    report flows("get")`;

  /** Gives the result at once, or after up to 3 ms. */
  const jittered = (answer) => (Math.random() < 0.3 ? answer() : setTimeout(Math.random() * 3).then(answer));

  /** `made` gets the id of each call that reaches the host. */
  function hostFor(made) {
    const nativeOf =
      (answer) =>
      ([n], { callId }) => {
        made.push(callId);
        return jittered(() => answer(n));
      };
    const evenOnly = (n) => {
      if (n % 2 === 1) throw new Error("odd");
      return n;
    };
    return {
      natives: { get: nativeOf(Number), flaky: nativeOf(evenOnly), pay: { call: nativeOf(Number), confirm: true } },
      approve: () => jittered(() => true),
      moduleLoader: loaderFor({ "m.myx": 'emit "woven"' }),
      maxConcurrency: 3,
    };
  }

  async function expectToReplay(recorded) {
    const made = [];
    const replayed = await execute(SOURCE, { ...hostFor(made), journal: stored(recorded.journal) });
    expect(recorded.error).toBeNull();
    expect(replayed).toEqual({ ...recorded, usage: { ...recorded.usage, ms: expect.any(Number) } });
    expect(made).toEqual([]);
  }

  test("replays identically, 40 times over", { timeout: 60_000 }, async () => {
    const outputs = new Set();
    for (let round = 0; round < 40; round++) {
      const saving = round % 2 === 0 ? { record: true } : { onJournal: () => jittered(() => {}) };
      const recorded = await execute(SOURCE, { ...hostFor([]), ...saving });
      await expectToReplay(recorded);
      outputs.add(recorded.output);
    }
    expect(outputs.size).toBeGreaterThan(1);
  });

  test("makes each call once, however its approvals pause it", { timeout: 60_000 }, async () => {
    for (let round = 0; round < 10; round++) {
      const made = [];
      const putOff = new Set();
      const approve = ({ callId }) => jittered(() => putOff.has(callId) || (putOff.add(callId) && "later"));
      let result = await execute(SOURCE, { ...hostFor(made), approve, record: true });
      expect(result.error.kind).toBe("paused");
      while (result.error?.kind === "paused") {
        result = await execute(SOURCE, { ...hostFor(made), approve, journal: stored(result.journal) });
      }
      const reached = result.audit.filter(({ outcome }) => outcome !== "refused");
      expect(result.error).toBeNull();
      expect(made.toSorted()).toEqual(reached.map(({ seq }) => `${result.journal.runId}-${seq}`).sort());
    }
  });

  test("goes on from every prefix of its journal, and repeats no answered call", { timeout: 60_000 }, async () => {
    const { journal } = await execute(SOURCE, { ...hostFor([]), record: true });
    for (const length of journal.entries.keys()) {
      const made = [];
      const entries = journal.entries.slice(0, length);
      const { error, audit } = await execute(SOURCE, {
        ...hostFor(made),
        journal: stored({ ...journal, entries }),
        resolve: () => ({ happened: false }),
      });
      const answered = entries.filter(({ type, to }) => type === "answer" && to === "call");
      const paid = audit.filter(({ cap, ok }) => cap === "pay" && ok);
      expect(error).toBeNull();
      expect(answered.filter(({ id }) => made.includes(`${journal.runId}-${id}`))).toEqual([]);
      expect(paid.reduce((total, { amount }) => total + amount, 0)).toBeLessThanOrEqual(9);
    }
  });
});

test("a timeout that never fired does not fire in a slow replay", async () => {
  const source = `needs get
    seed ch = channel()
    agent wait() { emit select([ch], 500) }
    agent ask() { emit "asking"  give get() to ch }
    spawn wait()
    spawn ask()`;
  const natives = { get: () => 1 };
  const recorded = await execute(source, { natives, record: true });
  const output = (line) => line === "asking\n" && block(550);
  const replayed = await execute(source, { natives, journal: stored(recorded.journal), output });
  expect([replayed.output, replayed.journal]).toEqual([recorded.output, recorded.journal]);
});

test.each([
  ["clock readings", 'seed router = route("r", [len])\nreinforce live { router("a") }'],
  ["task reports", "agent big() { report range(2000) }\nreinforce live { gather [dispatch big()] }"],
])("the %s that a journal keeps count as memory", async (_, source) => {
  const { error } = await execute(source, { record: true, maxMemory: 1 << 20, maxSteps: 3_000_000 });
  expect(error.code).toBe("max-memory");
});

test("the source that each nested task compiles counts as memory", async () => {
  const source = `agent down(n) {
      when n < 0 { report [${"n + 1, ".repeat(5000)}] }
      when n > 0 { gather [dispatch down(n - 1)] }
    }
    down(60)`;
  expect((await execute(source, { maxMemory: 1 << 20 })).error?.code).toBe("max-memory");
});

test("test blocks that overlap in fibers keep their own results", () => {
  const { results } = runTests(`
    agent first() { test "wrong" { yield  expect 1 is 2 } }
    agent second() { test "right" { yield  yield  expect 1 is 1 } }
    spawn first()
    spawn second()`);
  expect(Object.fromEntries(results.map(({ name, ok }) => [name, ok]))).toEqual({ wrong: false, right: true });
});

test("`await` of a stuck fiber raises the failure that left it stuck", async () => {
  const { error } = await execute(`
    seed ch = channel()
    agent writer() { fail "no data" }
    agent reader() { take v from ch }
    spawn writer()
    await(spawn reader())`);
  expect(error.message).toContain("no data");
});
