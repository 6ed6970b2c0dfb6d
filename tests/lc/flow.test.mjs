// `runFlow` with a scripted model: every outcome, the budgets, evidence, and the runtime functions.
import { createHash } from "node:crypto";
import { memoryProject, runFlow } from "myxo-wasm/lc";
import { describe, expect, test } from "vitest";

import { contract, info, JUDGE, MODULE, OPEN, READY, REPAIR, run, saysRight, scriptedModels } from "./scripted.mjs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const never = () => new Promise(() => undefined);
const eventsOf = (record, type) => record.events.filter((event) => event.type === type);

/** Whether a condition holds after `before`. */
async function holds(condition, before = "", options = {}) {
  const { reason } = await run(
    `${before} if (${condition}) { return unresolved("yes"); } return unresolved("no");`,
    options,
  );
  return { yes: true, no: false }[reason] ?? reason;
}

test("a carriage return ends a comment", async () => {
  expect(await holds("n == 2", "n = 1; // One.\rn = 2;")).toBe(true);
});

describe("outcomes", () => {
  test("a repair loop fails a gate, feeds that back, and is accepted", async () => {
    const models = scriptedModels(["wrong", "right"]);
    const record = await run(REPAIR, { models });
    expect(record).toMatchObject({
      version: 1,
      outcome: "Accepted",
      checkout: "out",
      baseline: { "a.txt": null },
      files: { "a.txt": "right" },
    });
    expect(models.prompt(0)).not.toContain("Feedback");
    expect(models.prompt(1)).toContain("> word: a.txt says wrong");
    expect(eventsOf(record, "evaluated").map(({ evidence }) => evidence.status)).toEqual(["Fail", "Pass"]);
    expect(JSON.parse(JSON.stringify(record))).toEqual(record);
    await expect.poll(() => models.disposed).toBe(1);
  });

  test("a baseline that passes is accepted with no model", async () => {
    const record = await run(OPEN + JUDGE, { models: undefined, files: { "out/a.txt": "right" } });
    expect(record).toMatchObject({ outcome: "Accepted", baseline: { "a.txt": "right" } });
  });

  test.each(["Pass", "Fail", "Unknown"])("`needs_review` takes fresh evidence that is %s", async (status) => {
    const evaluators = [{ ...saysRight, evaluate: async () => ({ status, message: "" }) }];
    const files = { "out/a.txt": "x" };
    const record = await run(`${OPEN} return needs_review(await evaluate(work, spec));`, { evaluators, files });
    expect(record).toMatchObject({ outcome: "NeedsReview", evidence: { status } });
  });

  test("running off the end is Unresolved", async () => expect((await run("")).outcome).toBe("Unresolved"));

  test("a signal cancels it, even in a model that ignores the signal", async () => {
    const controller = new AbortController();
    const models = scriptedModels([() => (controller.abort(), never())]);
    expect((await run(REPAIR, { models, signal: controller.signal })).outcome).toBe("Cancelled");
    expect(models.requests[0].signal.aborted).toBe(true);
  });

  test("each checkpoint is a record that says Interrupted", async () => {
    const saved = [];
    await run(`${READY} work = await dev.revise(work, spec, format = "source"); checkpoint(work);`, {
      onCheckpoint: (record) => void saved.push(record),
    });
    expect(saved.map(({ outcome, files }) => [outcome, files])).toEqual([
      ["Interrupted", {}],
      ["Interrupted", { "a.txt": "right" }],
    ]);
  });

  test("a module with errors, or with a file missing, is Blocked", async () => {
    expect(await run("x = y;")).toMatchObject({
      outcome: "Blocked",
      reason: expect.stringContaining("Demo.lcflow:2: FLOW_UNDEFINED_NAME"),
    });
    expect(await runFlow({ project: memoryProject({}), module: MODULE })).toMatchObject({
      outcome: "Blocked",
      reason: expect.stringContaining("SOURCE_READ"),
    });
  });

  test("a restart runs the record's sources, not the project's", async () => {
    const { sources } = await run('return unresolved("first");');
    expect((await run('return unresolved("second");', { sources })).reason).toBe("first");
  });

  test("live events mark the statement and stream the text, and are not recorded", async () => {
    const events = [];
    const record = await run(`${READY}\nwork = await dev.revise(work, spec, format = "source");`, {
      onEvent: (event) => events.push(event),
    });
    expect(events.filter(({ line }) => line === 3).map(({ type }) => type)).toEqual([
      "statement",
      "generating",
      "text",
      "generated",
    ]);
    expect(record.events.map(({ type }) => type)).toEqual(["loaded", "generating", "generated"]);
    expect(record.events.at(-1)).toMatchObject({ file: "a.txt", text: "right", usage: { completionTokens: 2 } });
  });
});

describe("budgets", () => {
  test("iterations count every loop's entries, and don't fall through", async () => {
    const nested = "i = 0; while (i < 2) { i = i + 1; j = 0; while (j < 1) { j = j + 1; } }";
    expect(await holds("true", nested, { limit: "iterations 4, time 1m" })).toBe(true);
    expect(await holds("true", nested, { limit: "iterations 3, time 1m" })).toMatch(/all of its 3 iterations/);
  });

  test.each([
    ["generating", scriptedModels([never])],
    ["loading", { ...scriptedModels(), load: never }],
  ])("time runs out while %s", async (_, models) => {
    expect(await run(REPAIR, { models, limit: "iterations 3, time 50ms" })).toMatchObject({
      outcome: "Unresolved",
      reason: expect.stringContaining("time"),
    });
  });

  test("a cost is never enforced", async () => {
    expect((await run(REPAIR, { limit: "iterations 1, time 1m, cost 0usd" })).outcome).toBe("Accepted");
  });

  test("step 10,000 runs, and step 10,001 does not", async () => {
    // 2 for the header, 2 for `i = 0`, 1 for the loop, 3 for each test of it, 1 + 4 + 2n for each turn, and 3 to return.
    const body = (padding) =>
      `i = 0; while (i < 4) { i = i + 1; ${"1;".repeat(1240)} } ${padding} return unresolved("end");`;
    const options = { limit: "iterations 4, time 1m" };
    expect((await run(body(`${"1;".repeat(17)} -1;`), options)).reason).toBe("end");
    expect((await run(body("1;".repeat(19)), options)).reason).toMatch(/10000 steps/);
  });
});

describe("what is Blocked", () => {
  const revise = (named) => `${READY} work = await dev.revise(work, spec, ${named});`;
  const stale = `${READY} old = await evaluate(work, spec); v = verify(spec, old);`;
  const withTests = { evaluators: [{ ...saysRight, testSuffix: ".test.txt" }] };

  test.each([
    [`${OPEN} again = checkout("out");`, /only once/],
    ['work = checkout("../out");', /start with a dot/],
    ['work = checkout("a/synthesis");', /Synthesis/],
    [`work = checkout("${"a".repeat(235)}");`, /240/],
    [OPEN, /out\/a.txt/, { files: { "out/a.txt": "x".repeat(128 * 1024 + 1) } }],
    [`${stale} work = await dev.revise(work, spec); v = verify(spec, old);`, /stale/],
    [`${stale} newer = await evaluate(work, spec); return needs_review(old);`, /stale/],
    [
      `${stale} work = await dev.revise(work, spec, format = "source"); if (v.status == Pass) { return accept(work, old); }`,
      /stale/,
      { files: { "out/a.txt": "right" } },
    ],
    [
      `${stale} work = await dev.revise(work, spec, format = "source"); e = await evaluate(work, spec); if (v.status == Pass) { return accept(work, e); }`,
      /is Fail/,
      { files: { "out/a.txt": "right" }, models: scriptedModels(["wrong"]) },
    ],
    ['x = await models.list(provider = "openai");', /provider/],
    ['x = models.select(await models.list(), provider = "openai");', /provider/],
    ["x = models.select(await models.list(), max_size = 0B);", /above 0/],
    ["x = models.select(await models.list(), max_size = 99B);", /max_size/],
    ['x = model("absent");', /no installed model/],
    [
      READY,
      /out of memory/,
      { models: { ...scriptedModels(), load: () => Promise.reject(new Error("out of memory")) } },
    ],
    [`x = inspect([${'"a",'.repeat(13)}]);`, /at most 12/],
    ['x = inspect(["absent.txt"]);', /no file/],
    ['x = inspect(["big.txt"]);', /big.txt/, { files: { "big.txt": "x".repeat(24_001) } }],
    ["x = inspect([1]);", /a number/],
    ['x = inspect(["Synthesis/Demo/demo.test.txt"]);', /test file/, withTests],
    [revise('file = "b.txt"'), /declares no file/],
    [revise('format = "xml"'), /format/],
    [revise(`instruction = "${"x".repeat(6001)}"`), /6000/],
    [`${READY} d = await dev.propose(spec);`, /empty/, { models: scriptedModels(["<think>only</think>"]) }],
    [`${READY} d = await dev.propose(spec);`, /it broke/, { models: scriptedModels([new Error("it broke")]) }],
    ["x = 1 / 0;", /line 2: division by zero/],
    ["x = none; while (false) { x = 1; } y = x + 1;", /can't take none/],
    [`s = "x"; ${"s = s + s;".repeat(40)}`, /string grew/],
    [`f = merge(1); ${"f = merge(f, f);".repeat(40)}`, /list grew/],
    [`a = [1]; ${"a = [[[a]]];".repeat(100)}`, /nested over 256/],
    [
      "checkpoint(1);",
      /disk is full/,
      { onCheckpoint: ({ events }) => (events.length > 0 ? Promise.reject(new Error("disk is full")) : undefined) },
    ],
  ])("%.70s: %s", async (body, reason, options) => {
    expect(await run(body, options)).toMatchObject({ outcome: "Blocked", reason: expect.stringMatching(reason) });
  });
});

describe("evidence", () => {
  const evaluated = async (options) => (await run(`${OPEN} e = await evaluate(work, spec);`, options)).evidence;

  test.each([0, 1, 42, 43, 44, 107, 1000])("is bound by SHA-256, with %i more bytes", async (size) => {
    const spec = contract({ files: ["b.txt", "a.txt", "c.txt"] });
    const content = `\uFEFFé"\0${"x".repeat(size)}`;
    const models = scriptedModels([JSON.stringify({ content })]);
    const body = `${READY} work = await dev.revise(work, spec, file = "b.txt"); e = await evaluate(work, spec);`;
    const { evidence, files } = await run(body, { spec, models, files: { "out/a.txt": "a" } });
    expect(files["b.txt"]).toBe(content);
    expect(evidence).toMatchObject({
      specHash: sha256(spec),
      evaluatorVersion: "1",
      candidateHash: sha256(
        JSON.stringify([
          ["a.txt", "a"],
          ["b.txt", content],
        ]),
      ),
    });
  });

  test.each([
    ['hard a = Pass("says-right"); soft b = Pass("nobody");', "right", "Pass"],
    ['hard a = Pass("says-right"); hard b = Pass("nobody");', "right", "Unknown"],
    ['hard a = Pass("says-right"); hard b = Pass("nobody");', "wrong", "Fail"],
    ['hard b = Pass("nobody");', " \n", "Fail"],
  ])("%s on %j is %s", async (gates, content, status) => {
    const evidence = await evaluated({ spec: contract({ gates }), files: { "out/a.txt": content } });
    expect([evidence.status, evidence.gates.at(-1).name]).toEqual([status, "artifacts"]);
  });

  test.each([
    () => Promise.reject(new Error("no engine")),
    async () => ({ status: "pass", message: "" }),
    async () => undefined,
  ])("an evaluator that misbehaves gives Unknown (%#)", async (evaluate) => {
    expect(
      (await evaluated({ evaluators: [{ ...saysRight, evaluate }], files: { "out/a.txt": "right" } })).status,
    ).toBe("Unknown");
  });

  test("the frozen test file goes to its evaluator, and into the binding", async () => {
    const evaluators = [
      { ...saysRight, testSuffix: ".test.txt", evaluate: async ({ tests }) => ({ status: "Fail", message: tests }) },
    ];
    const [one, two] = await Promise.all(
      ["one", "two"].map((text) => evaluated({ evaluators, files: { [`${MODULE}.test.txt`]: text } })),
    );
    expect(one.gates[0].message).toBe("one");
    expect(one.testsHash).not.toBe(two.testsHash);
  });

  test("a record keeps none that a revision has made stale", async () => {
    const body = `${READY} e = await evaluate(work, spec); work = await dev.revise(work, spec); x = [1][1];`;
    expect(await run(body)).not.toHaveProperty("evidence");
  });

  test.each([
    [2, true],
    [3, false],
    [-1, false],
    [0, false],
    [1.5, false],
  ])("after two equal failures, stagnant(%d) is %s", async (count, expected) => {
    expect(
      await holds(`stagnant(${count})`, `${OPEN} e = await evaluate(work, spec); e = await evaluate(work, spec);`),
    ).toBe(expected);
  });
});

test.each([
  ["1 + 2 * 3 == 7 && 7 % 4 == 3 && -1 < 0 && 2 <= 2 && !(2 > 2)", true],
  ["500ms + 1s == 1.5s && 1KiB / 2 == 512B", true],
  ['"a" + "b" == "ab" && Pass != Fail && none == null', true],
  ["[1, 2].length == 2 && [] != []", true],
  ["false && 1 / 0 == 1", false],
  ["true || 1 / 0 == 1", true],
  ['work.path == "out" && work.id == "the-id" && work == work && !accepted(work, spec)', true],
  [`work.hash == "${sha256("[]")}"`, true],
])("%.60s is %s", async (condition, expected) => {
  expect(await holds(condition, OPEN, { id: "the-id" })).toBe(expected);
});

test("`continue` goes on with the innermost loop", async () => {
  expect(await holds("n == 2", "i = 0; n = 0; while (i < 3) { i = i + 1; if (i == 2) { continue; } n = n + 1; }")).toBe(
    true,
  );
});

test.each([
  ["", "a-small"],
  [', prefer = "QWEN"', "qwen-mid"],
  [', prefer = "qwen", max_size = 15B', "a-small"],
  [', prefer = "unsized"', "unsized"],
  [', prefer = "unsized", max_size = 1KiB', "a-small"],
  [', prefer = "cloud"', "a-small"],
])("select(list%s) chooses %s", async (named, id) => {
  const installed = [
    info("unsized", 0),
    info("qwen-big", 30),
    info("qwen-mid", 20),
    info("b-small", 10),
    info("a-small", 10),
    info("cloud", 1, { providerId: "other" }),
  ];
  const models = scriptedModels([], { installed });
  await run(`dev = await models.load(models.select(await models.list()${named}));`, { models });
  expect(models.loaded).toEqual([id]);
});
