// How `revise` improves on a candidate: from the best, by one part, with one failure, and in several tries.
import { createModule, memoryProject, planModule, runFlow } from "myxo-wasm/lc";
import { describe, expect, test } from "vitest";

import { matcherOf } from "../grammar/matcher.mjs";
import { contract, JUDGE, READY, REPAIR, run, scriptedModels } from "./scripted.mjs";

/** The file is a digit, which is how many of nine tests it passes. */
const counting = {
  group: "words",
  id: "says-right",
  version: "1",
  seen: [],
  async evaluate({ files: [{ content }] }) {
    counting.seen.push(content);
    const message = `It failed.\nfirst of ${content}\nsecond of ${content}`;
    return { status: content === "9" ? "Pass" : "Fail", message, passed: Number(content), total: 9 };
  },
};

async function counted(body, replies, limit) {
  counting.seen = [];
  const models = scriptedModels(replies);
  return { models, record: await run(body, { models, limit, evaluators: [counting] }) };
}

describe("the best candidate", () => {
  test("is what an Unresolved run ends with", async () => {
    const { record } = await counted(REPAIR, ["3", "6", "2"]);
    expect([record.outcome, record.files, record.evidence.gates[0].passed]).toEqual([
      "Unresolved",
      { "a.txt": "6" },
      6,
    ]);
    const evaluated = record.events.filter(({ type }) => type === "evaluated");
    expect(evaluated.map(({ files, isBest }) => [files["a.txt"], isBest])).toEqual([
      ["3", true],
      ["6", true],
      ["2", undefined],
    ]);
  });

  test("gives the next prompt its failure, and only one", async () => {
    const { models } = await counted(REPAIR, ["6", "2", "9"]);
    expect(models.prompt(2).match(/(first|second) of \d/g)).toEqual([expect.stringMatching(/of 6$/)]);
  });
});

describe("tries", () => {
  const trying = (count) =>
    `${READY} work = await dev.revise(work, spec, format = "source", tries = ${count}); ${JUDGE}`;

  test("share a prompt, and the best is kept", async () => {
    const { models, record } = await counted(trying(4), ["2", "7", "7", "4"]);
    expect(new Set([0, 1, 2, 3].map(models.prompt)).size).toBe(1);
    expect(counting.seen).toEqual(["2", "7", "4", "7"]);
    expect(record.files).toEqual({ "a.txt": "7" });
  });

  test("of JavaScript start with code, not a comment", async () => {
    const models = scriptedModels(["f();"]);
    await run(trying(1), { models, spec: contract({ files: ["a.js"] }) });
    const accepts = (file) => matcherOf(models.requests[0].grammar)(`\`\`\`javascript\n${file}\n\`\`\``).accepted;
    expect(["f(`a`); // b", "/** a */ f();", "\n// a\nf();"].map(accepts)).toEqual([true, false, false]);
  });

  test("end with one that passes", async () => {
    const { models, record } = await counted(trying(8), ["2", "9", "1"]);
    expect([record.outcome, models.requests.length]).toEqual(["Accepted", 2]);
  });

  test.each([0, 33, 1.5])("of %d are refused", async (count) => {
    expect((await counted(trying(count), ["9"])).record.reason).toMatch(/`tries` must be a whole number from 1 to 32/);
  });
});

describe("a file that mostly works", () => {
  async function repaired({ file, group, gate, tests, before, replies }) {
    const project = memoryProject({
      "M.lcspec": `module M version "1" { artifacts { file "${file}"; } evaluate "${group}" { hard t = Pass("${gate}"); } }`,
      "M.lcflow": `implement M using "${group}" { limit iterations 3, time 1m; policy = "local-files-v1";
        spec = freeze(M.spec); work = checkout("out"); dev = await model("tiny");
        while (true) { ${JUDGE} work = await dev.revise(work, spec, verdict.violations, format = "source", tries = 2); } }`,
      [`M.test.${file.split(".")[1]}`]: tests,
      [`out/${file}`]: before,
    });
    const models = scriptedModels(replies);
    return { models, record: await runFlow({ project, module: "M", models }) };
  }

  test("has only its failing JavaScript function replaced, and a reply that doesn't parse meets no gate", async () => {
    const kept = "export function twice(n) {\n  return 2 * n; // As it was.\n}\n";
    const right = "export function sign(n) {\n  return n < 0 ? -1 : 1;\n}";
    const { models, record } = await repaired({
      file: "m.js",
      group: "js-v1",
      gate: "js-tests-v1",
      tests: `import { sign, twice } from "./m.js";
        test("twice", () => assert.equal(twice(2), 4)); test("sign", () => assert.equal(sign(-2), -1));`,
      before: `${kept}export function sign(n) {\n  if (n > 0) return 1;\n  return 0;\n}\n`,
      replies: ["export function sign(n) {", `export function twice(n) { return 0; }\n${right}`],
    });
    expect(models.prompt(0)).toMatch(/sign\(-2\).*Lines that ran: 5, 6, ending at line 6/);
    expect([record.outcome, record.files["m.js"]]).toEqual(["Accepted", `${kept}${right}\n`]);
    expect(record.events.find(({ type }) => type === "generated").problem).toMatch(/does not parse/);
    expect(record.events.filter(({ type }) => type === "tried")).toHaveLength(1);
  });

  test.each([
    "function one() { return 1; }",
    "export default function one() { return 1; }",
    "const one = () => 1;\nmodule.exports = { one };",
    "module.exports = function one() { return 1; };",
    "export const two = 2, one = () => 1;",
  ])("gets the export that its tests import: %s", async (reply) => {
    const tests = 'import { one } from "./m.js"; test("one", () => assert.equal(one(), 1));';
    const module = { file: "m.js", group: "js-v1", gate: "js-tests-v1", tests, before: "" };
    expect((await repaired({ ...module, replies: [reply] })).record.outcome).toBe("Accepted");
  });

  test("has its agents exposed, if it exposes nothing", async () => {
    const tests = 'weave "m.myx"\ntest "one" { expect one() is 1 }';
    const module = { file: "m.myx", group: "myxo-v1", gate: "myxo-tests-v1", tests, before: "" };
    const { record } = await repaired({ ...module, replies: ["agent one() { report 1 }"] });
    expect([record.outcome, record.files["m.myx"]]).toEqual(["Accepted", "agent one() { report 1 }\nexpose one\n"]);
  });

  test("has its agents exposed though a comment has the word", async () => {
    const tests = 'weave "./m.myx"\ntest "one" { expect one() is 1 }';
    const module = { file: "m.myx", group: "myxo-v1", gate: "myxo-tests-v1", tests, before: "" };
    const { record } = await repaired({ ...module, replies: ["agent one() { report 1 } # To expose."] });
    expect(record.outcome).toBe("Accepted");
  });

  test("has only its failing agent replaced", async () => {
    const kept = "agent twice(n) {\n  report 2 * n # As it was.\n}\n";
    const right = "agent half(n) {\n  report n / 2\n}";
    const { models, record } = await repaired({
      file: "m.myx",
      group: "myxo-v1",
      gate: "myxo-tests-v1",
      tests: 'weave "m.myx"\ntest "twice" {\n  expect twice(2) is 4\n}\ntest "half" {\n  expect half(8) is 4\n}\n',
      before: `${kept}agent half(n) {\n  report n / 4\n}\nexpose twice\nexpose half\n`,
      replies: [right],
    });
    expect(models.prompt(0)).toMatch(/half\(8\).*ending at line 5/);
    expect([record.outcome, record.files["m.myx"]]).toEqual([
      "Accepted",
      `${kept}${right}\nexpose twice\nexpose half\n`,
    ]);
  });
});

describe("loops over data", () => {
  const spec = contract({ files: ["a.txt", "b.txt"] });

  test("give each file its own step", async () => {
    const models = scriptedModels(["right", "other"]);
    const body = `${READY} for name in spec.files { work = await dev.revise(work, spec, file = name, format = "source"); } ${JUDGE}`;
    const { outcome, files } = await run(body, { spec, models });
    expect([outcome, files]).toEqual(["Accepted", { "a.txt": "right", "b.txt": "other" }]);
  });

  test("list the failing gates", async () => {
    const body = `${READY} ${JUDGE} said = "";
      for failure in verdict.failures { said = said + failure.gate + " "; }
      return unresolved(said + verdict.failures[0].file);`;
    expect((await run(body, { spec })).reason).toBe("word artifacts a.txt");
  });

  test.each([
    ["for n in [1, 2, 3, 4] { }", "Unresolved", /iterations/],
    ["x = [1][1];", "Blocked", /no item 1 in a list of 1/],
    ['for n in [1] { x = n + "a"; }', "Blocked", /number/],
    ["for n in 3 { }", "Blocked", /has no items/],
    ['x = [1]["a"];', "Blocked", /index must be a number/],
    ["for n in [1] { } x = n;", "Blocked", /`n`/],
  ])("%s ends %s", async (body, outcome, reason) => {
    expect(await run(body)).toMatchObject({ outcome, reason: expect.stringMatching(reason) });
  });
});

describe("a module from examples", () => {
  const description = 'It says "hello" \\ twice.';

  test("is ready to run, and its examples are its tests", async () => {
    const project = memoryProject({});
    const examples = ['join("a) -> b", [1]) -> "a) -> b1"', "", 'join("", []) => ""'];
    const { module } = await createModule(project, { name: "Join", description, examples });
    const models = scriptedModels(['export const join = () => "";', "export const join = (a, b) => a + b;"]);
    const record = await runFlow({ project, module, models });
    expect(models.prompt(0)).toContain(description);
    expect(record.events.flatMap(({ type, evidence }) => (type === "tried" ? evidence.gates[0].passed : []))).toEqual([
      1, 2,
    ]);
    expect(record.outcome).toBe("Accepted");
  });

  test.each([
    [[], /at least one example/],
    [["f(1) -> 2", "f(x) -> 2"], /example 2 can't be read/],
    [["f(1) -> 2", "g(1) -> 2"], /example 2 must call f/],
    [["f(1); globalThis.x = (1) -> 2"], /example 1 can't be read/],
    [["class(1) -> 2"], /can't be named class/],
  ])("refuses %j", async (examples, message) => {
    await expect(planModule(memoryProject({}), { name: "F", description, examples })).rejects.toMatchObject({
      code: "bad-example",
      message: expect.stringMatching(message),
    });
  });
});
