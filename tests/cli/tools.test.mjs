// `myxo test`, `check`, `plan` and `fmt`. How their output looks is in docs/command-line.md, which manual.test.mjs runs.
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";

import { describe, expect, test } from "vitest";

import { myxo, printing, project } from "./command.mjs";

const jsonOf = ({ status, stdout }) => ({ status, ...JSON.parse(stdout) });

describe("test", () => {
  test("a test below a top-level `report` fails", () => {
    const files = { "a.myx": 'test "a" { expect 1 is 1 } report 5 test "b" { expect 1 is 2 }' };
    const results = [{ ok: true }, { name: "b", error: { code: "test-not-run" } }];
    expect(jsonOf(myxo(files, "test", "--json"))).toMatchObject({ status: 1, passed: 1, failed: 1, results });
  });

  test("a host's `standIns` answer, and no real native is called", () => {
    const files = {
      "host.mjs": `const real = () => console.error("REAL");
        export default { pay: { call: real, confirm: true }, mail: real };
        export const standIns = { pay: () => "pretend" };`,
      "a.myx": 'needs pay, mail\ntest "a" { expect pay(1) is "pretend" }\ntest "b" { expect mail() is void }',
    };
    const result = myxo(files, "test", "--json", "--host", "host.mjs");
    expect([jsonOf(result).results.map(({ ok }) => ok), result.stderr]).toEqual([[true, false], ""]);
  });

  test("a host's misspelt export is refused", () => {
    const files = { "host.mjs": "export default {};\nexport const polcy = {};", "a.myx": 'test "a" { expect 1 }' };
    expect(myxo(files, "test", "--host", "host.mjs")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/`polcy`.*policy/),
    });
  });

  test("in a folder it runs the files that have tests, and no others", () => {
    const files = {
      "lib/sum.myx": "agent sum2(a, b) { report a + b }\nexpose sum2",
      "deep/sum.myx": 'weave "../lib/sum.myx"\nemit "noise"\ntest "adds" { expect sum2(1, 2) is 3 }',
      "broken.myx": 'test "t" {',
      "program.myx": '# test "a"\nemit { test: "test" }',
      "node_modules/a.myx": 'test "theirs" { expect dead }',
    };
    const result = myxo(files, "test", "--json");
    expect(result.stderr).toBe("noise\n");
    expect(jsonOf(result)).toMatchObject({
      status: 1,
      passed: 1,
      failed: 1,
      results: [
        { file: "broken.myx", ok: false, error: { kind: "syntax" } },
        { file: "deep/sum.myx", name: "adds", ok: true, error: null },
      ],
    });
  });

  test("it is strict unless told not to be", () => {
    const files = { "a.myx": 'test "t" { seed n: number = "1"\nexpect n }' };
    expect(myxo(files, "test", "a.myx")).toMatchObject({ status: 1, stdout: expect.stringContaining("type-contract") });
    expect(myxo(files, "test", "a.myx", "--no-strict")).toEqual(printing("ok   a.myx: t\n1 passed, 0 failed\n"));
  });

  test("it fails if no test ran, or a file is missing", () => {
    const files = { "none.myx": "1", "a.myx": 'test "t" { expect live }' };
    expect(myxo(files, "test", "none.myx")).toMatchObject({ status: 1, stderr: expect.stringContaining("no tests") });
    expect(myxo(files, "test", "b.myx", "a.myx")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("1 passed"),
    });
  });
});

describe("check", () => {
  const files = {
    "a.myx": "needs pay\npay(owed)",
    "host.mjs": "export default { pay() {} }\nexport const globals = { owed: 1 }",
  };

  test("it knows what a host gives, and with none a declared capability is only a warning", () => {
    const found = (...args) => jsonOf(myxo(files, "check", "--json", ...args));
    const diagnostics = [
      { code: "ungranted", severity: "warning" },
      { code: "unknown-name", file: "a.myx", line: 2, column: 5 },
    ];
    expect(found()).toMatchObject({ status: 1, errors: 1, warnings: 1, diagnostics });
    expect(found("--host", "host.mjs")).toEqual({ status: 0, errors: 0, warnings: 0, diagnostics: [] });
  });

  test("a folder with no scripts is a mistake", () => {
    expect(myxo({}, "check")).toMatchObject({ status: 2, stderr: expect.stringContaining("no .myx file") });
  });
});

describe("plan", () => {
  test.each([
    ["needs pay(max 2, total 9)\npay(1)", 0, { clean: true, bounds: { pay: { value: 9 } } }],
    ["needs pay\nsend(1)", 1, { undeclared: ["send"], unused: ["pay"] }],
    ['needs sh\nsh("ls")', 0, { unsafe: ["sh"] }],
  ])("%j exits with %i", (source, status, wanted) => {
    expect(jsonOf(project().pipe(source, "plan", "-", "--json"))).toMatchObject({ status, ...wanted });
  });

  test("a script that doesn't parse exits with 2", () => {
    expect(project().pipe("needs", "plan", "-")).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^<stdin>:1:1: /),
    });
  });
});

describe("fmt", () => {
  const files = { "a.myx": "emit  1 # é", "sub/tidy.myx": "\uFEFFemit 1\r\n", "sub/crlf.myx": "emit  1\r\nemit 2\r\n" };

  test("it prints one file, and changes none", () => {
    const folder = project(files);
    expect(folder.myxo("fmt", "a.myx", "--drop-comments")).toEqual(printing("emit 1\n"));
    expect(folder.read("a.myx")).toBe(files["a.myx"]);
    expect(folder.pipe("f(aaa,bbb)", "fmt", "-", "--width", "8")).toEqual(printing("f(\n  aaa,\n  bbb,\n)\n"));
  });

  test("--check lists what --write then changes, and line ends stay as they were", () => {
    const folder = project(files);
    expect(folder.myxo("fmt", "--check", ".")).toEqual({ status: 1, stdout: "a.myx\nsub/crlf.myx\n", stderr: "" });
    expect(folder.myxo("fmt", "--write", ".")).toEqual(printing("a.myx\nsub/crlf.myx\n"));
    expect(Object.keys(files).map(folder.read)).toEqual([
      "emit 1 # é\n",
      files["sub/tidy.myx"],
      "emit 1\r\nemit 2\r\n",
    ]);
    expect(folder.myxo("fmt", "--check", ".")).toEqual(printing(""));
  });

  test("--write keeps a byte-order mark", () => {
    const folder = project({ "a.myx": "\uFEFFemit  1" });
    folder.myxo("fmt", "--write", "a.myx");
    expect(folder.read("a.myx")).toBe("\uFEFFemit 1\n");
  });

  test("--write swaps a whole file in, through a link and with its mode, and goes on past a broken one", () => {
    const folder = project({ "real.myx": "emit  1", "broken.myx": "emit  (" });
    const [real, link] = ["real.myx", "link.myx"].map((file) => path.join(folder.cwd, file));
    chmodSync(real, 0o750);
    symlinkSync(real, link);
    const { ino } = statSync(real);
    expect(folder.myxo("fmt", "--write", "broken.myx", "link.myx")).toMatchObject({ status: 2, stdout: "link.myx\n" });
    expect(["real.myx", "broken.myx"].map(folder.read)).toEqual(["emit 1\n", "emit  ("]);
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o750]);
    expect(statSync(real).ino).not.toBe(ino);
    expect(readdirSync(folder.cwd)).toHaveLength(3);
  });

  test("--from 1.5 leaves alone a file that it can't rewrite", () => {
    const folder = project({ "a.myx": "when live {  needs pay }" });
    const result = folder.myxo("fmt", "--from", "1.5", "--write", "a.myx");
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining("error[nested-needs]") });
    expect(folder.read("a.myx")).toBe("when live {  needs pay }");
  });

  test.each([
    [["sub"], "--check or --write"],
    [["--write", "-"], "standard input"],
    [["--write", "--check", "a.myx"], "cannot be used with"],
  ])("%j exits with 2, and says why", (args, reason) => {
    expect(myxo(files, "fmt", ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
  });
});

test("--version gives the package's version", () => {
  expect(project().myxo("--version").stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
