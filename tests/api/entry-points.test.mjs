// `init`, `execute`, `run`, `compile` and `runTests`, and the errors that they give.
import { execFileSync } from "node:child_process";

import { compile, execute, formatError, init, MyxoError, run, runTests } from "myxo-wasm";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";

beforeAll(() => init());

function thrownBy(action) {
  try {
    action();
  } catch (thrown) {
    return thrown;
  }
  throw new Error("nothing was thrown");
}

describe("init", () => {
  /** What `body` prints in a process that has not loaded the engine. */
  function inFreshProcess(body) {
    const code = `import { execute, init, run } from "myxo-wasm";
      import { readFileSync } from "node:fs";
      const file = "dist/engine/engine.wasm";
      ${body}`;
    const cwd = new URL("../..", import.meta.url);
    return execFileSync(process.execPath, ["--input-type=module", "--eval", code], { cwd, encoding: "utf8" });
  }

  test.each([
    ["a path", "file"],
    ["a URL", "new URL(file, import.meta.url)"],
    ["bytes", "readFileSync(file)"],
    ["a compiled module", "new WebAssembly.Module(readFileSync(file))"],
  ])("takes %s", (_, source) => {
    expect(inFreshProcess(`await init(${source}); run("emit 6 * 7");`)).toBe("42\n");
  });

  test("is asked for by a synchronous call, and done by execute", () => {
    const printed = inFreshProcess(`try { run("1"); } catch (error) { console.log(error.message); }
      console.log((await execute("report 42")).value);`);
    expect(printed).toMatch(/await init\(\).*\n42\n$/);
  });

  test("can be tried again after it fails", () => {
    const printed = inFreshProcess(`await init(new Uint8Array(8)).catch(() => console.log("rejected"));
      await init(); run("emit 42");`);
    expect(printed).toBe("rejected\n42\n");
  });
});

describe("execute", () => {
  test("gives the value, the output, the ledger and the usage", async () => {
    expect(await execute('emit "hi"\nreport [1]')).toMatchObject({
      ok: true,
      error: null,
      value: [1],
      output: "hi\n",
      audit: [],
      usage: { steps: expect.any(Number), peakBytes: expect.any(Number), ms: expect.any(Number) },
    });
  });

  test("demands a manifest", async () => {
    expect((await execute("ping()", { natives: { ping() {} } })).error.code).toBe("undeclared");
  });

  test("streams each line before the call that follows it", async () => {
    const seen = [];
    const natives = { ping: () => seen.push("call") };
    const result = await execute("needs ping\nemit 1\nping()\nemit 2", { natives, output: (text) => seen.push(text) });
    expect(seen).toEqual(["1\n", "call", "2\n"]);
    expect(result.output).toBe("1\n2\n");
  });

  test("rejects with what the host's `output` throws, and still hands over the ledger", async () => {
    const onAudit = vi.fn();
    const output = () => {
      throw new RangeError("disk full");
    };
    await expect(execute("emit 1", { output, onAudit })).rejects.toThrow(RangeError);
    expect(onAudit).toHaveBeenCalledOnce();
  });

  test("keeps runs that overlap apart", async () => {
    const natives = { later: { call: async ([value]) => value, perRun: 2 } };
    const script = compile("needs later\nseed mine = [later(id)]\nreport mine + [later(id)]");
    const ids = Array.from({ length: 50 }, (_, id) => id);
    const results = await Promise.all(ids.map((id) => execute(script, { natives, globals: { id } })));
    expect(results.map((result) => result.value)).toEqual(ids.map((id) => [id, id]));
  });

  test("lets a native run another script", async () => {
    const natives = { inner: ([n]) => run('report repeat("x", n)', { globals: { n } }).length };
    expect((await execute("needs inner\nreport [inner(1), inner(30000000)]", { natives })).value).toEqual([1, 30e6]);
  });

  test("repeats `random` for a seed, and only for a seed", async () => {
    const draw = async (seed) => (await execute("report [random(), random()]", { seed })).value;
    expect(await draw(7)).toEqual(await draw(7));
    expect(await draw(7)).not.toEqual(await draw(8));
    expect(await draw()).not.toEqual(await draw());
  });

  test("waits for an async module loader, and tells it who weaves", async () => {
    const sources = { a: 'weave "b"\nexpose n', b: "seed n = 7\nexpose n" };
    const moduleLoader = vi.fn(async (path) => ({ key: `key of ${path}`, source: sources[path] }));
    expect((await execute('weave "a"\nreport n', { moduleLoader })).value).toBe(7);
    expect(moduleLoader.mock.calls).toEqual([
      ["a", undefined],
      ["b", "key of a"],
    ]);
  });

  test.each([
    ["rejects", () => Promise.reject(new Error("offline"))],
    ["gives no module", () => "emit 1"],
  ])("fails the weave when the loader %s", async (_, moduleLoader) => {
    expect((await execute('weave "a"', { moduleLoader })).error.code).toBe("module-not-loaded");
  });
});

describe("a script's error", () => {
  const source = "agent inner(n) {\n  report n + totl\n}\nagent outer() { inner(1) }\nseed total = 1\nouter()";

  test("has its place, an excerpt, a hint and the stack", async () => {
    const { ok, value, error } = await execute(source, { file: "sum.myx" });
    expect({ ok, value }).toEqual({ ok: false, value: null });
    expect(error).toMatchObject({
      kind: "runtime",
      code: "unknown-name",
      hint: expect.stringContaining("`total`"),
      file: "sum.myx",
      line: 2,
      column: 14,
      endLine: 2,
      endColumn: 18,
      excerpt: "  report n + totl\n             ^^^^",
      omittedFrames: 0,
    });
    expect(error.stack.map(({ agent, line }) => [agent, line])).toEqual([
      ["inner", 2],
      ["outer", 4],
      [undefined, 6],
    ]);
  });

  test("is laid out for a terminal", async () => {
    const { error } = await execute(source, { file: "sum.myx" });
    expect(formatError(error).split("\n")).toEqual([
      `sum.myx:2:14: error[unknown-name]: ${error.message}`,
      "  2 |   report n + totl",
      "    |              ^^^^",
      `  help: ${error.hint}`,
      "  in inner, at sum.myx:2:14",
      "  in outer, at sum.myx:4:17",
      "  in the top level, at sum.myx:6:1",
    ]);
  });

  test("keeps both ends of a deep stack", async () => {
    const { error } = await execute('agent down(n) { when n == 1 { fail "deep" } down(n - 1) }\ndown(400)');
    expect(error.omittedFrames).toBeGreaterThan(0);
    expect(error.stack.length + error.omittedFrames).toBe(401);
    expect([error.stack[0].agent, error.stack.at(-1).line]).toEqual(["down", 2]);
  });

  test("carries what `fail` was given", async () => {
    expect((await execute("fail { ticket: 7 }")).error).toMatchObject({ kind: "fail", value: { ticket: 7 } });
  });
});

describe("run", () => {
  test("returns the value, or with `capture` the output", () => {
    expect(run("report 1 + 1")).toBe(2);
    expect(run("emit 1\nreport 2", { capture: true })).toBe("1\n");
  });

  test("prints to the console when nothing else takes the output", () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    run('emit "100%d"');
    expect(log).toHaveBeenCalledExactlyOnceWith("%s", "100%d");
  });

  test("throws a MyxoError with the ledger so far", () => {
    const error = thrownBy(() =>
      run('needs ping emit ping()\nfail "no"', { natives: { ping: () => "pong" }, capture: true }),
    );
    expect(error).toBeInstanceOf(MyxoError);
    expect(error).toMatchObject({ kind: "fail", message: "no", line: 2, output: "pong\n", audit: [{ cap: "ping" }] });
  });

  test.each([
    ["run", (natives) => thrownBy(() => run("ping()", { natives })).code],
    ["runTests", (natives) => runTests('test "t" { expect ping() }', { natives }).results[0].error.code],
  ])("`%s` refuses a script with no manifest", (_, codeOf) => {
    expect(codeOf({ ping: () => true })).toBe("undeclared");
  });

  test("ends, past any rescue, when a native gives a promise", () => {
    const natives = { later: () => Promise.reject(new Error("unheard")) };
    const error = thrownBy(() => run("needs later attempt { later() } rescue e { }", { natives }));
    expect(error).toMatchObject({ code: "cannot-wait", audit: [{ ok: false, outcome: "unknown" }] });
  });
});

describe("compile", () => {
  test("gives each run a fresh heap and its own options", () => {
    const script = compile("seed seen: number = []\nreport push(seen, id)");
    expect([1, 2].map((id) => run(script, { globals: { id } }))).toEqual([[1], [2]]);
    expect(thrownBy(() => run(script, { strict: true })).code).toBe("type-contract");
  });

  test("lets a later run's globals and natives hide a builtin", () => {
    const script = compile("needs abs\nreport [len, abs(-1)]");
    expect(run(script, { globals: { len: 3 } })).toEqual([3, 1]);
    expect(run(script, { globals: { len: 3 }, natives: { abs: () => "host" } })).toEqual([3, "host"]);
  });

  test("throws a syntax error, and runs nothing", () => {
    expect(thrownBy(() => compile("emit (", { file: "a.myx" }))).toMatchObject({ kind: "syntax", file: "a.myx" });
    expect(compile('fail "never"').source).toBe('fail "never"');
  });

  test("keeps a script usable, even mid-run, however many follow it", async () => {
    const first = compile("needs crowd\ncrowd()\nreport 1");
    const crowd = () => {
      for (let i = 0; i < 8; i++) compile(`# ${"x".repeat(1 << 20)}`);
    };
    expect((await execute(first, { natives: { crowd } })).value).toBe(1);
    expect(run(first, { natives: { crowd } })).toBe(1);
  });
});

describe("runTests", () => {
  test("reports each test, and counts them", () => {
    expect(runTests('test "good" { expect 1 }\ntest "bad" { expect 1 is 2 }')).toMatchObject({
      passed: 1,
      failed: 1,
      results: [
        { name: "good", ok: true, error: null },
        { name: "bad", ok: false, error: { code: "expectation", line: 2 } },
      ],
    });
  });

  test("is strict unless told otherwise", () => {
    const source = 'test "typed" { seed n: number = "1"  expect n }';
    expect([runTests(source).passed, runTests(source, { strict: false }).passed]).toEqual([0, 1]);
  });

  test("ends at a spent limit, which fails the test that was running", () => {
    const source = 'agent spin() { reinforce live { } }\ntest "a" { expect spin() to fail }\ntest "b" { expect 1 }';
    expect(runTests(source, { maxSteps: 1000 }).results).toMatchObject([{ name: "a", error: { code: "max-steps" } }]);
  });

  test("counts an error outside any test as a failure, and throws for a syntax error", () => {
    expect(runTests('test "a" { expect 1 }\nfail "set-up"')).toMatchObject({ passed: 1, failed: 1 });
    expect(() => runTests("test {")).toThrow(MyxoError);
  });
});
