// What `check` finds without running a script, and that it raises no false alarm.
import { readdirSync, readFileSync } from "node:fs";

import { check, execute, init } from "myxo-wasm";
import { beforeAll, describe, expect, test, vi } from "vitest";

import { loaderFor, natives, parseCases } from "./cases.mjs";

beforeAll(() => init());

const found = (source, options) =>
  check(source, { natives, ...options }).map(({ severity, code, line }) => `${severity} ${code} ${line}`);

test("a diagnostic says what is wrong, where, and what would be right", () => {
  expect(check('seed total = 1\nemit "é", totl', { file: "main.myx" })).toEqual([
    {
      severity: "error",
      code: "unknown-name",
      message: "unknown pathway `totl`",
      hint: "did you mean `total`?",
      file: "main.myx",
      line: 2,
      column: 11,
      endLine: 2,
      endColumn: 15,
      excerpt: expect.stringContaining('emit "é", totl'),
    },
  ]);
});

test("nothing runs", () => {
  const host = vi.fn();
  const options = { natives: { pay: host }, moduleLoader: host, output: host };
  expect(check('needs pay\nweave "m"\nemit pay(1)', options)).toEqual([]);
  expect(host).not.toHaveBeenCalled();
});

test("faults of every kind come in source order", () => {
  expect(found("needs echo, absent\nlen()\nemit )\nnotify(nope)")).toEqual([
    "warning ungranted 1",
    "error argument-count 2",
    "error unexpected-token 3",
    "error undeclared 4",
    "error unknown-name 4",
  ]);
});

test.each([
  [
    "after a broken head",
    "agent f(a = ) {\n  emit )\n  nope()\n}",
    ["unexpected-token 1", "unexpected-token 2", "unknown-name 3"],
  ],
  ["in a block that is never closed", "when live {\n  nope()\n  emit 1", ["unclosed-bracket 1", "unknown-name 2"]],
  [
    "after a mesh that is never closed",
    "agent f() {\n  seed m = { a: 1\n  emit m\n}\nnope()",
    ["unexpected-token 3", "unknown-name 5"],
  ],
  [
    "after a mesh with no comma",
    "agent f() {\n  seed m = { a: 1 b: 2 }\n}\nnope()",
    ["unexpected-token 2", "unknown-name 4"],
  ],
  ["inside another language's block", "if 1 > 2 {\n  emit 1\n  emit )\n}", ["foreign-syntax 1", "unexpected-token 3"]],
])("each independent error is reported once, %s", (_, source, errors) => {
  expect(found(source)).toEqual(errors.map((error) => `error ${error}`));
});

test.each(["nope\n", "emit )\n"])("%j many times over gives only 100 diagnostics", (line) => {
  expect(check(line.repeat(300))).toHaveLength(100);
});

describe("an error is certain", () => {
  test.each([
    ["an unknown name", "emit 1\nemit nope", "unknown-name"],
    ["a name used before it is seeded", "emit 1\nemit late\nseed late = 1", "unknown-name"],
    ["a name outside its block", "when live { seed inner = 1 }\nemit inner", "unknown-name"],
    ["an assignment to nothing", "emit 1\nnope = 1", "unknown-name"],
    ["too few arguments", "agent f(a, b = 1) { }\nf()", "argument-count"],
    ["too many arguments", "agent f(a, b = 1) { }\nf(1, 2, 3)", "argument-count"],
    ["a wrong count for a local agent", "when live { agent f(a) { }\nf() }", "argument-count"],
    ["a wrong count for a builtin", "emit 1\nlen(1, 2)", "argument-count"],
    ["a wrong count in a pipeline", "agent f(a) { }\n1 | f(2)", "argument-count"],
    ["an undeclared capability", "needs echo\nnotify(1)", "undeclared"],
    ["a capability with no manifest", "emit 1\nnotify(1)", "undeclared"],
    ["an unsafe capability", "needs danger\ndanger()", "unsafe"],
  ])("%s is the error that a run would end with", async (_, source, code) => {
    expect(found(source)).toEqual([`error ${code} 2`]);
    expect((await execute(source, { natives })).error).toMatchObject({ code, line: 2 });
  });

  const moduleLoader = loaderFor({ m: "agent f(a) { }\nagent notify() { }\nexpose f\nexpose notify" });

  test.each([
    ["a name seeded after the agent that uses it", "agent f() { report late }\nseed late = 1\nf()"],
    ["an agent that names itself", "seed f = [agent() { report f }]\nf[0]()"],
    ["an agent that is assigned elsewhere", "agent f() { }\nagent g() { f = agent(a) { } }\ng()\nf(1)"],
    ["an agent that is seeded again", "when live { agent f(a) { }\nf(1)\nagent f() { }\nf() }"],
    ["an agent that a pattern replaces", "agent f(a) { }\nagent g() { f() }\nseed [f] = [agent() { }]\ng()"],
    ["a parameter that an agent replaces", "agent g(f) { f(1)\nagent f() { }\nf() }\ng(str)"],
    ["an outer agent that a decay uncovers", "agent h(a) { }\nagent f() { agent h() { }\ndecay h\nh(1) }\nf()"],
    ["a builtin that is hidden later", "agent g() { len(1, 2) }\nagent len(a, b) { }\ng()"],
    ["a builtin that is used before it is hidden", 'agent g() { len("a") }\ng()\nagent len(a, b) { }'],
    ["a capability that is hidden", "needs echo\nnotify = agent() { }\nnotify()"],
    ["a capability that is named but not called", "needs echo\nseed kept = notify"],
    ["rest parameters", "agent f(a, ...rest) { }\nf(1, 2, 3)"],
    ["a pipeline into a call's result", "agent f(a) { report agent(x, y) { } }\n1 | f(2)(3)"],
    ["names that a module exposes", 'weave "m"\nf(1)\nnotify()'],
    ["a local that a module replaces", 'when live { agent f() { }\nweave "m"\nf(1) }'],
    ["the host's globals", "emit ticket"],
  ])("%s: no error, and it runs", async (_, source) => {
    const options = { natives, moduleLoader, globals: { ticket: 1 } };
    expect(found(source, options).filter((each) => each.startsWith("error"))).toEqual([]);
    expect((await execute(source, options)).error).toBeNull();
  });
});

describe("capabilities", () => {
  test("one that the host withholds is an error where it is used", () => {
    expect(found("needs notify\nnotify(1)", { allow: ["echo"] })).toEqual(["error ungranted 2"]);
  });

  test("with no word of the host's, a declared one is only a warning", () => {
    expect(check("needs pay\npay(1)\npay(2)")).toMatchObject([{ severity: "warning", code: "ungranted" }]);
  });

  test("a script with no manifest may call any, if the host allows that", () => {
    expect(found("notify(1)", { requireManifest: false })).toEqual([]);
  });

  test("granting an undeclared one is an error", () => {
    expect(found('needs echo\nweave "m" granting notify')).toEqual(["error undeclared 2"]);
  });

  test("more arguments than the host describes is an error", () => {
    const described = { pay: { call() {}, parameters: [{ type: "number" }] } };
    expect(found("needs pay\npay(1)\npay(1, 2)", { natives: described })).toEqual(["error argument-count 3"]);
  });
});

describe("after a syntax error", () => {
  const expectBothErrors = (broken) => {
    const source = `${broken}\nemit 1\nseed = 3`;
    expect(check(source).map(({ line }) => line === source.split("\n").length)).toEqual([false, true]);
  };

  test.each([
    "seed = 1",
    "emit (1",
    "emit [1, 2",
    "emit { a 1 }",
    'emit "a{1 +}b"',
    "}",
    "if live { emit 1 }",
    "let y = 2;",
    "agent f(a a) { emit 1 }",
    "when live { emit ) }",
    "when 1 = 2 {\n  emit 1\n}\notherwise {\n  emit 2\n}",
    "match 1 {\n  1 + { }\n  x { }\n}",
    "seed m = {\n  a: 1\n  b: 2\n}",
    "needs pay(max)",
  ])("%j gives one error, and the next is found", expectBothErrors);

  test("an unclosed mesh hides no later error", () => expectBothErrors("emit { a: 1"));

  test("the rest of its block is still read", () => {
    expect(check("agent f() {\n  emit )\n  emit ]\n}").map(({ line }) => line)).toEqual([2, 3]);
  });

  test.each([
    ["seed", "seed x = )\nemit x"],
    ["agent", "agent f(a a) { }\nf(1)"],
    ["needs", "needs notify(max)\nnotify(1)"],
    ["weave", "weave m\nemit exposed"],
  ])("what a broken `%s` may have bound is not reported", (_, source) => {
    expect(found(source)).toEqual(["error unexpected-token 1"]);
  });
});

describe("over the script cases that run cleanly", () => {
  const SCRIPTS = new URL("../scripts/", import.meta.url);

  // The lines of each case's real faults.
  const RESCUED = {
    "misused-fiber-operations-are-errors": { "argument-count": [3] },
    "builtins-refuse-too-few-arguments": { "argument-count": [2, 2, 3, 3, 3, 3] },
    "the-fence-follows-the-native-not-its-name": { undeclared: [5] },
    "a-refusal-can-be-rescued": { undeclared: [2] },
    "every-road-to-a-native-passes-the-gate": { undeclared: [2, 5] },
    "a-rescued-refusal-is-never-memoized": { undeclared: [2] },
  };
  const NEVER_REACHED = {
    "test-blocks-are-inert-in-a-normal-run": { "unknown-name": [5, 6] },
    "and-or-skip-the-right-operand": { "unknown-name": [5, 5] },
  };

  test("every error is a fault that is rescued or never reached", () => {
    const cases = readdirSync(SCRIPTS, { recursive: true })
      .filter((file) => file.endsWith(".cases") && !file.startsWith("python"))
      .flatMap((file) => parseCases(readFileSync(new URL(file, SCRIPTS), "utf8")))
      .filter(({ error, tests }) => !error && !tests);
    const errors = {};
    for (const { name, source, options } of cases) {
      for (const { severity, code, line } of check(source, { natives, requireManifest: false, ...options })) {
        if (severity === "error") ((errors[name] ??= {})[code] ??= []).push(line);
      }
    }
    expect(errors).toEqual({ ...RESCUED, ...NEVER_REACHED });
  });
});
