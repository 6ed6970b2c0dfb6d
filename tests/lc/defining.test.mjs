// How `define` asks for one function, and chooses among tries by the flow's own examples.
import { ModelError } from "myxo-wasm/ai";
import { checkModule, memoryProject, runFlow } from "myxo-wasm/lc";
import { describe, expect, test } from "vitest";

import { BLOCKS } from "../docs/pages.mjs";
import { matcherOf } from "../grammar/matcher.mjs";
import { JUDGE, scriptedModels } from "./scripted.mjs";

const TESTS = 'import { quad } from "./m.js"; test("quad", () => assert.equal(quad(3), 12));';
const TWICE = "function twice(n) {\n  return 2 * n;\n}";
const QUAD = "function quad(n) {\n  return twice(twice(n));\n}";

const specOf = (files) =>
  `module M version "1" { description = "Quadruple it."; artifacts { ${files.map((file) => `file "${file}";`).join(" ")} }
    evaluate "js-v1" { hard t = Pass("js-tests-v1"); } }`;
const flowOf = (body) =>
  `implement M using "js-v1" { limit iterations 3, time 1m; policy = "local-files-v1";
    spec = freeze(M.spec); work = checkout("out"); dev = await model("tiny"); ${body} return unresolved(); }`;

const define = (args) => `work = await dev.define(work, spec, ${args});`;
const twice = (more = "") =>
  define(`"twice(n)", examples = ["twice(2) -> 4", "twice(3) -> 6", "twice(0) -> 0"]${more}`);

async function run(body, replies, { before = {}, files = ["m.js"], tests = TESTS } = {}) {
  const existing = Object.entries(before).map(([path, text]) => [`out/${path}`, text]);
  const sources = { "M.lcspec": specOf(files), "M.lcflow": flowOf(body), "M.test.js": tests };
  const models = scriptedModels(replies);
  const project = memoryProject({ ...sources, ...Object.fromEntries(existing) });
  const record = await runFlow({ project, module: "M", models });
  const eventsOf = (wanted) => record.events.filter(({ type }) => type === wanted);
  return { models, record, checked: eventsOf("checked"), generated: eventsOf("generated") };
}

test("a file is built of functions, each from the first try that meets its examples", async () => {
  const body = twice(", tries = 4") + define('"quad(n)", examples = ["quad(1) -> 4"]') + JUDGE;
  const { record, checked } = await run(body, ["function twice(n) { return n * n; }", TWICE, QUAD]);
  expect([record.outcome, record.files["m.js"]]).toEqual(["Accepted", `${TWICE}\n\n${QUAD}\n\nexport { quad };\n`]);
  expect(checked).toMatchObject([
    { function: "twice", passed: 2, total: 3, problem: expect.stringContaining("for twice(3), expected 6, but got 9") },
    { function: "twice", passed: 3, total: 3 },
    { function: "quad", passed: 1, total: 1 },
  ]);
});

test("the manual's example runs", async () => {
  const { source } = BLOCKS.find((each) => each.path === "docs/models-and-lc.md" && each.source.startsWith("work = "));
  const { checked } = await run(`coder = dev; ${source}`, [
    "const vowelsIn = (word) => word.match(/[aeiou]/g)?.length ?? 0;",
    "const vowelCounts = (words) => words.map(vowelsIn);",
  ]);
  expect(checked.map(({ passed, total }) => `${passed}/${total}`)).toEqual(["2/2", "1/1"]);
});

test("examples can't accept what the tests refuse", async () => {
  const body = define('"quad(n)", examples = ["quad(1) -> 4"]') + JUDGE;
  const { record, checked } = await run(body, ["const quad = () => 4;"]);
  expect([checked[0].passed, record.outcome, record.evidence.status]).toEqual([1, "Unresolved", "Fail"]);
});

test("evidence from before it is stale", async () => {
  const body = `proof = await evaluate(work, spec); ${twice()} verdict = verify(spec, proof);`;
  const { record } = await run(body, [TWICE], { before: { "m.js": `${QUAD}\nexport { quad };` } });
  expect([record.outcome, record.reason]).toEqual(["Blocked", expect.stringContaining("stale")]);
});

describe("the prompt", () => {
  test("has the heading and the instruction, and neither the examples nor the file", async () => {
    const body = twice(', instruction = "It doubles n.", tries = 2');
    const { models } = await run(body, ["const twice = 1;"], { before: { "m.js": QUAD } });
    expect([0, 1].map(models.prompt)).toEqual(Array(2).fill("Write a JavaScript function twice(n). It doubles n."));
    expect(models.requests.map(({ temperature }) => temperature)).toEqual([0.2, 0.8]);
  });

  test("has the description if there is no instruction", async () => {
    expect((await run(twice(), [TWICE])).models.prompt(0)).toContain("Quadruple it.");
  });

  test("has a grammar for that one function", async () => {
    const { models } = await run(twice(), [TWICE]);
    const matches = matcherOf(models.requests[0].grammar);
    const nested = "function twice(n) {\n\tif (n) {\n\t\treturn n / 0.5;\n\t}\n\n\treturn 0;\n}";
    const replies = [TWICE, nested, QUAD, `${TWICE}\n${QUAD}`, TWICE.replace("return", "// So\n  return")];
    const found = replies.map((code) => matches(`\`\`\`javascript\n${code}\n\`\`\``).accepted);
    expect(found).toEqual([true, true, false, false, false]);
  });
});

describe("the file", () => {
  test("is left alone if its function meets the examples", async () => {
    const { models, record } = await run(twice(), [], { before: { "m.js": TWICE } });
    expect([models.requests, record.files["m.js"]]).toEqual([[], TWICE]);
  });

  test("gets the best try if none meets them", async () => {
    const replies = ["const twice = () => 0;", "const twice = (n) => n * n;", "const twice = () => { for (;;); };"];
    const { record } = await run(twice(", tries = 3"), replies);
    expect(record.files["m.js"]).toBe(`${replies[1]}\n`);
  });

  test("keeps its function if every try is worse", async () => {
    const before = { "m.js": "const twice = (n) => n * n;" };
    expect((await run(twice(), ["const twice = () => 0;"], { before })).record.files).toEqual(before);
  });

  test("keeps its function against a try that is no better", async () => {
    const before = { "m.js": "const twice = (n) => n;" };
    expect((await run(twice(), ["const twice = () => 0;"], { before })).record.files).toEqual(before);
  });

  test("keeps its comments, exports and other functions, and takes nothing else from a reply", async () => {
    const around = (written) => `/** Mine. */\nexport ${written}\n\nexport ${QUAD}\n`;
    const reply = `const quad = 0, Number = 1;\nexport default ${TWICE}\nconst result = twice(x);`;
    const { record } = await run(twice(), [reply], { before: { "m.js": around("function twice() {}") } });
    expect(record.files["m.js"]).toBe(around(TWICE));
  });

  test("keeps the statement after the function apart from it", async () => {
    const before = { "m.js": "function twice() {}\n[1].map(twice);\n" };
    const { record } = await run(twice(), ["const twice = (n) => 2 * n"], { before });
    expect(record.files["m.js"]).toBe("const twice = (n) => 2 * n;\n[1].map(twice);\n");
  });

  test("keeps its line ends", async () => {
    const { record } = await run(twice(), [TWICE], { before: { "m.js": "// Mine.\r\n" } });
    expect(record.files["m.js"]).toBe(`// Mine.\n\n${TWICE}\n`.replaceAll("\n", "\r\n"));
  });

  test("keeps every CommonJS export", async () => {
    const before = { "m.js": `${QUAD}\nconst other = 1;\nmodule.exports = { quad, other };` };
    expect((await run(twice(), [TWICE], { before })).record.files["m.js"]).toContain("export { quad, other };");
  });

  test("gains an export that the tests need, even if no model is asked", async () => {
    const { record } = await run(twice() + JUDGE, [], { before: { "m.js": `${TWICE}\n${QUAD}` } });
    expect(record.outcome).toBe("Accepted");
  });

  test("may import another artifact", async () => {
    const before = { "two.js": "export const TWO = 2;", "m.js": 'import { TWO } from "./two.js";' };
    const options = { before, files: ["m.js", "two.js"] };
    const { checked } = await run(twice(', file = "m.js"'), ["const twice = (n) => TWO * n;"], options);
    expect(checked[0].passed).toBe(3);
  });
});

test.each([
  ["function twice(n) {", /Unexpected token/],
  [QUAD, /does not declare twice/],
  [{ text: "function", truncated: true }, /token limit/],
])("the reply %j is not checked, and costs one try", async (reply, problem) => {
  const { generated, checked } = await run(twice(", tries = 2"), [reply, TWICE]);
  expect([generated[0].problem, checked.length]).toEqual([expect.stringMatching(problem), 1]);
});

test("a server that is down blocks the run", async () => {
  const { record, models } = await run(twice(", tries = 4"), [new ModelError("network", "it is down")]);
  expect([record.outcome, models.requests.length]).toEqual(["Blocked", 1]);
});

test.each([
  [define('"twice", examples = ["twice(2) -> 4"]'), {}, /"twice\(n\)"/],
  [define(`'twice(n" | "x)', examples = ["twice(2) -> 4"]`), {}, /not a function's name/],
  [define('"class(n)", examples = ["class(2) -> 4"]'), {}, /can't be named class/],
  [define('"twice(a b,)", examples = ["twice(2) -> 4"]'), {}, /not a function's name/],
  [define('"twice(n)", examples = ["twice(2) -> 4", ""]'), {}, /example 2 can't be read/],
  [define('"twice(n)", examples = ["twice(2) -> 1e999"]'), {}, /example 1 can't be read/],
  [define('"twice(n)", examples = [4]'), {}, /a list of strings/],
  [define('"twice(n)", examples = ["twice(2) is 4"]'), {}, /example 1 can't be read/],
  [define('"twice(n)", examples = ["twice(2) -> 4", "half(2) -> 1"]'), {}, /example 2 must call twice/],
  [twice(", tries = 33"), {}, /from 1 to 32/],
  [twice(), { files: ["m.js", "n.js"] }, /needs a `file`/],
  [twice(', file = "m.css"'), { files: ["m.js", "m.css"] }, /\.js artifacts/],
  [twice(), { before: { "m.js": "function (" } }, /m\.js does not parse/],
  [twice(), { before: { "m.js": `${TWICE}\ndocument.title = twice(2);` } }, /m\.js does not load.*document/s],
  [twice(), { before: { "m.js": "const twice = () => 0, three = 3;" } }, /a declaration of its own/],
])("%s with %j is Blocked before a model is asked", async (body, options, reason) => {
  const { record, models } = await run(body, [TWICE], options);
  expect([record.outcome, record.reason, models.requests]).toEqual(["Blocked", expect.stringMatching(reason), []]);
});

test("the checker types its arguments", async () => {
  const flow = flowOf(define('4, examples = "twice(2) -> 4"'));
  const found = await checkModule({ spec: specOf(["m.js"]), flow });
  expect(found.map(({ code }) => code)).toEqual(["FLOW_TYPE", "FLOW_TYPE"]);
});

test("the checker requires examples", async () => {
  const found = await checkModule({ spec: specOf(["m.js"]), flow: flowOf(define('"twice(n)"')) });
  expect(found).toMatchObject([{ code: "FLOW_NAMED_ARGUMENT", message: expect.stringContaining("needs `examples`") }]);
});

describe("what it wrote", () => {
  const EVALUATE = "proof = await evaluate(work, spec);";
  const quad = define('"quad(n)", examples = ["quad(1) -> 4"]');

  test("is in the record of an Unresolved run", async () => {
    expect((await run(EVALUATE + twice(), [TWICE])).record.files).toEqual({ "m.js": `${TWICE}\n` });
  });

  test("outlasts the worse tries of a `revise`", async () => {
    const revise = 'work = await dev.revise(work, spec, format = "source", tries = 2);';
    const { record } = await run(twice() + quad + revise + JUDGE, [TWICE, QUAD, "let a;", "let b;"]);
    expect(record.outcome).toBe("Accepted");
  });

  test("is built on, though it passes fewer tests than the best candidate", async () => {
    const tests = `${TESTS} test("three", () => assert.equal(twice(1), 3));`.replace("{ quad }", "{ quad, twice }");
    const before = { "m.js": "export const twice = () => 3;\nexport function quad() {}" };
    const { checked } = await run(EVALUATE + twice() + EVALUATE + quad, [TWICE, QUAD], { before, tests });
    expect(checked.at(-1)).toMatchObject({ function: "quad", passed: 1 });
  });
});

test.each(["function quad(n) { return 04 * n; }", "const quad = missing();"])(
  "the try %j, whose file doesn't load, costs one try",
  async (reply) => {
    const body = define('"quad(n)", examples = ["quad(1) -> 4"], tries = 2') + JUDGE;
    const { record, checked } = await run(body, [reply, "const quad = (n) => 4 * n;"]);
    expect([record.outcome, checked[0].problem]).toEqual(["Accepted", expect.stringMatching(/^m\.js does not/)]);
  },
);
