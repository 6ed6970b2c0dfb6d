// `checkModule`: the cases in check.json, and the rules that they leave out.
import { readFileSync } from "node:fs";
import { checkModule } from "myxo-wasm/lc";
import { describe, expect, test } from "vitest";

import { contract, flow, OPEN, READY, saysRight } from "./scripted.mjs";

const cases = JSON.parse(readFileSync(new URL("check.json", import.meta.url), "utf8"));
const codesOf = (found, severity = "error") =>
  found.filter((each) => each.severity === severity).map(({ code }) => code);
const check = (module) => checkModule({ spec: contract(), flow: flow(""), evaluators: [saysRight], ...module });

test.each(cases)("$name", async ({ spec, flow: source, errors, warnings = [] }) => {
  const found = await checkModule({ spec, flow: source });
  expect(codesOf(found)).toEqual(errors.length === 0 ? [] : expect.arrayContaining(errors));
  expect(codesOf(found, "warning")).toEqual(expect.arrayContaining(warnings));
  for (const { hint, line, column } of found)
    expect([hint !== undefined, line >= 1, column >= 1]).toEqual([true, true, true]);
});

test("a flow with as many variables and branches as fit is checked", async () => {
  const names = Array.from({ length: 1800 }, (_, i) => `v${i}`);
  const body = names.map((name) => `${name} = 1;`).join("") + "if (true) { }".repeat(1400);
  expect(codesOf(await check({ flow: flow(`${body} if (true) { late = 1; } v0 = late;`) }))).toEqual([
    "FLOW_UNDEFINED_NAME",
  ]);
});

describe("a flow", () => {
  test.each([
    ["x = 1s * 1s;", "FLOW_TYPE"],
    ["x = 1s / 1s;", "FLOW_TYPE"],
    ["x = 1s % 2;", "FLOW_TYPE"],
    ['x = "a" < "b";', "FLOW_TYPE"],
    ["if (1) { }", "FLOW_TYPE"],
    ['x = 1; x = none; x = "a";', "FLOW_ASSIGNMENT_TYPE"],
    ["x = none; if (true) { x = 1; } y = x + 1;", "FLOW_TYPE"],
    ["true = 1;", "FLOW_RESERVED_NAME"],
    ["models = 1;", "FLOW_RESERVED_NAME"],
    ["merge = 1;", "FLOW_RESERVED_NAME"],
    ["Demo = 1;", "FLOW_RESERVED_NAME"],
    ["x = await 1;", "FLOW_AWAIT"],
    [`${OPEN} x = await model("m").propose(spec);`, "FLOW_UNKNOWN_CALL"],
    [`${OPEN} x = await spec.propose(spec);`, "FLOW_UNKNOWN_CALL"],
    ["return await unresolved();", "FLOW_TERMINAL_RETURN"],
    ["return true;", "FLOW_RETURN"],
    ['if (true) { policy = "local-files-v1"; }', "FLOW_POLICY"],
    ["limit tokens 5;", "FLOW_LIMIT_NAME"],
    ["x = merge(1).length;", "FLOW_MEMBER"],
    ["x = 1e999;", "LEX_NUMBER"],
    ["x = .5;", "PARSE_SYNTAX"],
    [`x = ${"(".repeat(200)}1${")".repeat(200)};`, "PARSE_SYNTAX"],
    [`x = ${"!".repeat(5000)}true;`, "PARSE_SYNTAX"],
    [`x = 1${" + 1".repeat(129)};`, "PARSE_SYNTAX"],
    ["x = 1;".repeat(4100), "LEX_TOKEN_LIMIT"],
    [" ".repeat(128 * 1024), "SOURCE_TOO_LARGE"],
  ])("%.50s gives %s", async (body, code) => {
    expect(codesOf(await check({ flow: flow(body) }))).toEqual([code]);
  });

  test.each([
    ['x = "a\n', ["LEX_STRING_NEWLINE", "LEX_UNTERMINATED_STRING"]],
    ['x = "a', ["LEX_UNTERMINATED_STRING"]],
  ])("that ends in %j gives %j", async (ending, codes) => {
    const found = codesOf(await check({ flow: flow("").slice(0, -1) + ending }));
    expect(found.filter((code) => code.startsWith("LEX_")).sort()).toEqual(codes);
  });

  test.each([
    "if (true) { return unresolved(); } else { x = 1; } y = x + 1;",
    "while (true) { if (true) { continue; } else { x = 1; } y = x + 1; }",
    "x = none; while (true) { x = 1; } y = x + 1;",
    "return (unresolved());",
    `x = 1${" + 1".repeat(128)};`,
    `${READY} design = await dev.propose(spec, none);`,
  ])("%.50s is valid", async (body) => {
    expect(await check({ flow: flow(body) })).toEqual([]);
  });

  test.each([
    ["v.status == Pass || true", false],
    ["!(v.status != Pass)", false],
    ["e.status == Pass", false],
    ["true && (Pass == v.status)", true],
  ])("the condition %s guards `accept`: %s", async (condition, guards) => {
    const body = `${OPEN} e = await evaluate(work, spec); v = verify(spec, e); if (${condition}) { return accept(work, e); }`;
    expect(codesOf(await check({ flow: flow(body) }))).toEqual(guards ? [] : ["FLOW_ACCEPT_GUARD"]);
  });
});

describe("a contract", () => {
  const withSection = (section) => contract().replace("artifacts", `${section} artifacts`);

  test.each([
    [contract({ files: ["a.js", "A.js"] }), "SPEC_DUPLICATE_ARTIFACT"],
    [contract({ files: ["a.js", "a.js/b.js"] }), "SPEC_DUPLICATE_ARTIFACT"],
    [contract({ files: ["a.js/b.js", "a.js"] }), "SPEC_DUPLICATE_ARTIFACT"],
    [contract({ files: ["x/node_modules/a.js"] }), "SPEC_ARTIFACT_PATH"],
    [contract({ files: ["my file.js"] }), "SPEC_ARTIFACT_PATH"],
    [contract({ gates: 'hard artifacts = Pass("says-right");' }), "SPEC_DUPLICATE_GATE"],
    [contract({ gates: 'hard a = Pass(" ");' }), "SPEC_EVALUATOR_ID"],
    [withSection("target { language = JS; language = JS; }"), "SPEC_DUPLICATE_TARGET"],
    [withSection("target { __proto__ = 1; }"), "SPEC_TARGET_FIELD"],
    [withSection('invariants "x" { a { b; } }'), "SPEC_UNSUPPORTED_SECTION"],
    [contract().replace("version", "extends Base version"), "SPEC_UNSUPPORTED_SECTION"],
  ])("case %# gives $1", async (spec, code) => {
    expect(codesOf(await check({ spec }))).toEqual([code]);
  });
});

test("a diagnostic says what, where, and what valid looks like", async () => {
  expect(await check({ name: "Demo", flow: flow('feedback = "é"; x = feedbak;') })).toEqual([
    expect.objectContaining({
      code: "FLOW_UNDEFINED_NAME",
      file: "Demo.lcflow",
      line: 2,
      column: 21,
      endColumn: 28,
      hint: "did you mean `feedback`?",
    }),
  ]);
});

test("the declared name must be the files' name", async () => {
  expect(codesOf(await check({ name: "Other" }))).toEqual(["MODULE_NAME", "MODULE_NAME"]);
});

test("a byte-order mark and CRLF change nothing", async () => {
  const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const source = flow("x = y;");
  expect(await check({ spec: saved(contract()), flow: saved(source) })).toEqual(await check({ flow: source }));
});

test("a host's evaluator can't take the place of another", async () => {
  await expect(check({ evaluators: [saysRight, saysRight] })).rejects.toThrow(/evaluators\[1\]/);
});
