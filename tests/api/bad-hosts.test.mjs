// Hosts that behave badly. Each gets a clear result, and the run after it works.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { execute, init, run } from "myxo-wasm";
import { afterEach, beforeAll, describe, expect, test } from "vitest";

beforeAll(() => init());
afterEach(async () => {
  const natives = { twice: ([n]) => 2 * n };
  expect(await execute("needs twice\nreport twice(21)", { natives })).toMatchObject({ value: 42, error: null });
  expect(run("needs twice\nreport twice(21)", { natives })).toBe(42);
});

const RESCUING = 'needs bad\nattempt { report ["gave", bad()] } rescue e { report ["failed", e["message"]] }';

function raise(thrown) {
  throw thrown;
}

/** Throws at any look, `instanceof` included. */
function untouchable() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

function nested(depth) {
  let value = [];
  while (--depth > 0) value = [value];
  return value;
}

const cycle = (container, close) => (close(container), container);

/** What a script makes of `bad`, which must be the same whether it answers at once or later, recorded or not. */
async function outcomeOf(bad) {
  const results = [
    await execute(RESCUING, { natives: { bad } }),
    await execute(RESCUING, { natives: { bad: async () => bad() } }),
    await execute(RESCUING, { natives: { bad }, record: true }),
  ];
  const value = run(RESCUING, { natives: { bad } });
  for (const result of results) expect(result).toMatchObject({ value, error: null, audit: [{ cap: "bad" }] });
  return value;
}

describe("a native that throws", () => {
  test.each([
    ["a string", "no paper", "no paper"],
    ["undefined", undefined, "undefined"],
    ["null", null, "null"],
    ["a BigInt", 10n, "10"],
    ["a symbol", Symbol("jam"), "Symbol(jam)"],
    ["an object with no prototype", Object.create(null), "no text"],
    ["an object whose message throws", Object.defineProperty({}, "message", { get: raise }), "no text"],
    ["an error with NUL and a lone surrogate", new Error("a\0b\ud800"), "a\0b\ufffd"],
    ["a trap of its own WebAssembly", new WebAssembly.RuntimeError("unreachable"), "unreachable"],
  ])("%s fails that call", async (_, thrown, text) => {
    expect(await outcomeOf(() => raise(thrown))).toEqual(["failed", expect.stringContaining(text)]);
  });

  test("a revoked proxy fails that call", async () => {
    expect(await outcomeOf(() => raise(untouchable()))).toEqual(["failed", expect.stringContaining("no text")]);
  });

  test("a message far larger than the run's memory fails that call", async () => {
    const bad = () => raise(new Error("x".repeat(20 << 20)));
    const { value } = await execute(RESCUING, { natives: { bad }, maxMemory: 1 << 20 });
    expect(value).toEqual(["failed", expect.stringMatching(/^`bad` failed: x+\.\.\.$/)]);
  });
});

describe("a native that returns", () => {
  test.each([
    ["a cyclic array", () => cycle([], (list) => list.push([list])), "[0][0] is a cycle"],
    ["a cyclic Map", () => cycle(new Map(), (map) => map.set("me", map)), '["me"] is a cycle'],
    ["data 100,000 deep", () => nested(100_000), "nested more than 1000 deep"],
    [
      "data that getters make without end",
      function more() {
        return {
          get next() {
            return more();
          },
        };
      },
      "nested more than",
    ],
    ["a BigInt", () => ({ id: 1n }), '["id"] is a BigInt'],
    [
      "a getter that throws",
      () => ({
        ok: 1,
        get broken() {
          throw new Error("not today");
        },
      }),
      "not today",
    ],
    [
      "a getter that throws a revoked proxy",
      () => [
        {
          get broken() {
            throw untouchable();
          },
        },
      ],
      "revoked",
    ],
    ["a `toJSON` that throws", () => ({ toJSON: () => raise("not today") }), "not today"],
    ["a revoked proxy", () => [untouchable()], "revoked"],
  ])("%s ends the run, with that call done", async (_, bad, text) => {
    const expected = {
      error: { code: "bad-result", message: expect.stringContaining(text) },
      audit: [{ outcome: "done" }],
    };
    expect(await execute(RESCUING, { natives: { bad } })).toMatchObject(expected);
    expect(await execute(RESCUING, { natives: { bad: async () => bad() }, record: true })).toMatchObject(expected);
  });

  test("a `then` that throws fails that call", async () => {
    const bad = () => Object.defineProperty({}, "then", { get: () => raise("not today") });
    expect(await outcomeOf(bad)).toEqual(["failed", expect.stringContaining("not today")]);
  });

  test.each([
    ["NUL", { "k\0ey": "a\0b" }, { "k\0ey": "a\0b" }],
    ["lone surrogates", ["\ud83c", `${"long".repeat(20)}\udf44🍄`], ["\ufffd", `${"long".repeat(20)}\ufffd🍄`]],
    ["keys that differ only in lone surrogates", { "\ud800": 1, "\ud801": 2 }, { "\ufffd": 2 }],
  ])("%s gives the script well-formed text", async (_, given, seen) => {
    expect(await outcomeOf(() => given)).toEqual(["gave", seen]);
  });

  test("an array with 4 billion holes ends the run at its memory limit", async () => {
    const { error } = await execute(RESCUING, { natives: { bad: () => Array(2 ** 32 - 1) }, maxMemory: 1 << 20 });
    expect(error.code).toBe("max-memory");
  });

  test("an array that shrinks as it is read is padded with void", async () => {
    const bad = () => cycle([0, 1, 2], (list) => Object.defineProperty(list, 0, { get: () => (list.length = 1) }));
    expect(await outcomeOf(bad)).toEqual(["gave", [1, null, null]]);
  });

  test("a thenable that answers twice is heard once", async () => {
    const bad = () => ({ then: (resolve, reject) => [resolve(1), resolve(2), reject(3)] });
    expect((await execute("needs bad\nreport [bad(), bad()]", { natives: { bad } })).value).toEqual([1, 1]);
  });
});

describe("a native that never settles", () => {
  const never = () => new Promise(() => {});

  test("is ended by the run's deadline", async () => {
    expect((await execute(RESCUING, { natives: { bad: never }, timeoutMs: 20 })).error.code).toBe("timeout");
  });

  test("is ended by its own, in every fiber", async () => {
    const source = "needs bad\nfor each i in range(40) { spawn bad(i) }\ndrain()";
    const { error, audit } = await execute(source, { natives: { bad: { call: never, timeoutMs: 1 } } });
    expect(error.code).toBe("native-failed");
    expect(audit.map(({ outcome }) => outcome)).toEqual(Array(40).fill("unknown"));
  });

  test("is ended by the signal", async () => {
    const controller = new AbortController();
    const bad = () => (setImmediate(() => controller.abort()), never());
    const result = await execute(RESCUING, { natives: { bad }, signal: controller.signal });
    expect(result).toMatchObject({ error: { code: "cancelled" }, audit: [{ outcome: "unknown" }] });
  });
});

describe("a native that runs scripts itself", () => {
  const COUNTDOWN = "needs again\nwhen n == 0 { report 0 }\nreport n + again(n - 1)";

  test("may nest `execute` 1,000 deep", async () => {
    const again = async ([n]) => (await execute(COUNTDOWN, { natives: { again }, globals: { n } })).value;
    expect(await again([1000])).toBe(500_500);
  });

  test("may do so from a getter, while its own result is being copied", async () => {
    const bad = () => [
      "before",
      {
        get inner() {
          return run('needs echo\nreport echo(["in", 1])', { natives: { echo: ([v]) => v } });
        },
      },
      "after",
    ];
    expect(await outcomeOf(bad)).toEqual(["gave", ["before", { inner: ["in", 1] }, "after"]]);
  });
});

describe("a callback that throws", () => {
  const source = `needs pay, hang
    agent one() { report 1 }
    gather [dispatch one()]
    pay(1)
    spawn hang()
    spawn agent() { emit "paid"  fail "enough" }()
    await(spawn pay(2))`;

  test.each(["output", "onTask", "onAudit", "onMesh", "onJournal"])(
    "as `%s` rejects with that, and leaves no call running",
    async (callback) => {
      const signals = [];
      const hang = { call: (_, { signal }) => (signals.push(signal), new Promise(() => {})), timeoutMs: 5 };
      const thrown = Symbol("not an error");
      const options = { natives: { pay: () => "paid", hang }, record: true, [callback]: () => raise(thrown) };
      await expect(execute(source, options)).rejects.toBe(thrown);
      expect(signals.filter(({ aborted }) => !aborted)).toEqual([]);
    },
  );

  test("as `output` is thrown by `run`, before the script's next call", () => {
    const calls = [];
    const options = { natives: { pay: (args) => calls.push(args) }, output: () => raise(new Error("disk full")) };
    expect(() => run("needs pay\npay(1)\nattempt { emit 1 } rescue e { }\npay(2)", options)).toThrow("disk full");
    expect(calls).toEqual([[1]]);
  });

  test.each([
    ["approve", "needs pay\npay(1)", "paused"],
    ["moduleLoader", 'weave "m"', "module-not-loaded"],
  ])("as `%s` ends the run with a result", async (callback, script, code) => {
    const natives = { pay: { call: () => "paid", confirm: true } };
    for (const thrower of [() => raise(untouchable()), () => Promise.reject(untouchable())]) {
      expect((await execute(script, { natives, [callback]: thrower })).error.code).toBe(code);
    }
  });
});

test("1,000 runs at once keep their own data, budgets and fates", async () => {
  const source = `needs meet, pay(total 3)
    seed mine = repeat(str(id), 100)
    meet()
    reinforce id % 5 times { pay(1) }
    emit id
    report mine == repeat(str(id), 100)`;
  let waiting = 0;
  let release;
  const everyone = new Promise((resolve) => (release = resolve));
  const natives = { meet: () => (++waiting === 1000 && release(), everyone), pay: async () => "paid" };

  const ids = Array.from({ length: 1000 }, (_, id) => id);
  const results = await Promise.all(
    ids.map((id) => execute(source, { natives, globals: { id }, timeoutMs: Infinity })),
  );
  expect(results.map(({ value, output, error, audit }) => [value, output, error?.code, audit.length])).toEqual(
    ids.map((id) => (id % 5 === 4 ? [null, "", "over-total", 5] : [true, `${id}\n`, undefined, 1 + (id % 5)])),
  );
});

test("memory stays flat over 100,000 runs, failing ones included", async () => {
  const host = fileURLToPath(new URL("many-runs.mjs", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--expose-gc", host]);
  const { endings, early, late } = JSON.parse(stdout);

  expect(Object.values(endings)).toEqual(Array(10).fill(10_000));
  expect(late.engines).toBe(1);
  // Each run of just one kind would have to lose under 8 bytes of the engine's, and under 100 of JavaScript's.
  expect(late.engineBytes - early.engineBytes).toBeLessThan(72_000);
  expect(late.hostBytes - early.hostBytes).toBeLessThan(900_000);
});
