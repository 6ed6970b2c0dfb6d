// `myxo run`, as a user runs it.
import { once } from "node:events";
import { text } from "node:stream/consumers";

import { expect, test } from "vitest";

import { myxo, printing, project } from "./command.mjs";

const jsonLines = (lines) =>
  lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

const HOST = `
export default { pay: ([amount]) => "paid " + amount, hang: () => new Promise(() => console.log("hanging")) };
export const policy = { pay: { total: 5 } };
export const globals = { owed: 4 };
setInterval(() => {}, 1000);`;

test("a file saved with a byte-order mark and CRLF gives what a clean one does", () => {
  const clean = 'seed name = "Zoë\nÅ" # é\nemit name, len(name)\nemit nmae\n';
  const file = "mes scripts/été 1.myx";
  const result = myxo({ [file]: clean }, file);
  expect(result).toMatchObject({ status: 1, stdout: "Zoë\nÅ 5\n" });
  expect(result.stderr).toContain(`${file}:4:6: error[unknown-name]`);
  expect(myxo({ [file]: `\uFEFF${clean.replaceAll("\n", "\r\n")}` }, file)).toEqual(result);
});

test("it weaves from the script's folder, and above it", () => {
  const files = {
    "app/main.myx": 'weave "../lib/a.myx"',
    "lib/a.myx": 'weave "b.myx"',
    "lib/b.myx": 'emit "b"\n1 / 0',
  };
  const result = myxo(files, "app/main.myx");
  expect(result).toMatchObject({ status: 1, stdout: "b\n" });
  expect(result.stderr).toMatch(/^lib\/b\.myx:2:/);
});

test("it sets no limit on steps or output", () => {
  const { status, stdout } = myxo({ "a.myx": 'reinforce 50000001 times { }\nemit repeat("x", 2000000)' }, "a.myx");
  expect([status, stdout.length]).toEqual([0, 2000001]);
});

test("--strict enforces annotations", () => {
  const files = { "a.myx": 'seed n: number = "1"' };
  expect(myxo(files, "a.myx")).toEqual(printing(""));
  expect(myxo(files, "--strict", "a.myx")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("type-contract"),
  });
});

test("--bytecode shows the code and runs nothing", () => {
  expect(myxo({ "a.myx": "1 / 0" }, "--bytecode", "a.myx")).toEqual(printing(expect.stringMatching(/^top level/)));
});

test("a syntax error exits with 1 before anything is printed", () => {
  const result = myxo({ "a.myx": "emit 1\nemit 'a'" }, "a.myx");
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("2 | emit 'a'") });
});

test.each([
  [["absent.myx"], "can't read absent.myx: there is no such file"],
  [["lib"], "folder"],
  [["utf16.myx"], "UTF-8"],
  [["--fast", "lib/a.myx"], "--fast"],
  [["--max-memory", "1 GB", "lib/a.myx"], "512M"],
  [["--max-steps", "-1", "lib/a.myx"], "whole number"],
  [["--audit", "lib/a.myx"], "is a script"],
  [["--audit", "absent/ledger.jsonl", "lib/a.myx"], "can't write the ledger"],
  [["--host", "absent.mjs", "lib/a.myx"], "the host absent.mjs: there is no such file"],
  [["--host", "throws.mjs", "lib/a.myx"], "the host throws.mjs: no database"],
  [["--host", "wrong.mjs", "lib/a.myx"], "the host wrong.mjs: `natives.pay`"],
  [["a.lcflow"], "myxo lc"],
])("%j exits with 2, and says why", (args, reason) => {
  const files = {
    "lib/a.myx": "emit 1",
    "utf16.myx": Buffer.from("\uFEFFemit 1", "utf16le"),
    "throws.mjs": 'throw new Error("no database")',
    "wrong.mjs": "export default { pay: 1 }",
  };
  const result = myxo(files, ...args);
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("with no file, or with -, it reads standard input", () => {
  const { pipe } = project({ "a.myx": 'emit "woven"' });
  expect(pipe('\uFEFFweave "a.myx"\r\nemit "é"')).toEqual(printing("woven\né\n"));
  expect(pipe("emit x", "-").stderr).toMatch(/^<stdin>:1:6: /);
  expect(pipe(" ".repeat(17 << 20))).toMatchObject({ status: 2, stderr: expect.stringContaining("too large") });
});

test.each([
  ["--max-steps", "1e3", "reinforce live { }", "all of its 1000 steps"],
  ["--timeout-ms", "1", "reinforce live { }", "[timeout]"],
  ["--max-memory", "64K", "range(10000)", "65536"],
  ["--max-output", "3", 'emit "abc"', "[max-output]"],
  ["--max-depth", "7", "agent f() { f() }\nf()", "more than 7 deep"],
])("%s %s ends the run, and the hint names the flag", (flag, value, source, message) => {
  const { status, stderr } = project().pipe(source, flag, value);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).toContain(`sets ${flag}`);
});

test("--seed repeats `random`", () => {
  const [first, again, other] = ["1", "1", "2"].map((seed) => project().pipe("emit random()", "--seed", seed).stdout);
  expect([again === first, other === first]).toEqual([true, false]);
});

test("--host grants natives on its terms, and --audit adds each run's ledger, even a failed one's", () => {
  const folder = project({ "mon hôte.mjs": HOST, "a.myx": "needs pay\nemit pay(owed)\npay(2)" });
  const args = ["a.myx", "--host", "mon hôte.mjs", "--audit", "ledger.jsonl"];
  expect(folder.myxo(...args)).toEqual({
    status: 1,
    stdout: "paid 4\n",
    stderr: expect.stringContaining("over-total"),
  });
  folder.myxo(...args);
  const ledger = [
    { seq: 1, cap: "pay", args: [4], outcome: "done", result: "paid 4", file: "a.myx", line: 2 },
    { seq: 2, cap: "pay", args: [2], outcome: "refused" },
  ];
  expect(jsonLines(folder.read("ledger.jsonl"))).toMatchObject([...ledger, ...ledger]);
});

test("an unsafe native needs both --allow-unsafe and a declaration", () => {
  const { pipe } = project();
  expect(pipe('needs sh\nemit sh("echo hi")', "--allow-unsafe").stdout).toMatch(/^hi\n/);
  expect(pipe('needs sh\nsh("echo hi")').stderr).toMatch(/\[unsafe\][^]*--allow-unsafe/);
  expect(pipe('sh("echo hi")', "--allow-unsafe").stderr).toContain("[undeclared]");
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s says where the script was, and keeps the ledger", async (signal, wanted) => {
  const folder = project({ "host.mjs": HOST, "a.myx": "needs hang\nhang()" });
  const child = folder.start("a.myx", "--host", "host.mjs", "--audit", "ledger.jsonl");
  child.stdout.once("data", () => child.kill(signal));
  const [[status], stderr] = await Promise.all([once(child, "exit"), text(child.stderr)]);
  expect([status, stderr]).toEqual([wanted, expect.stringMatching(/^a\.myx:2:1: error\[cancelled\]/)]);
  expect(jsonLines(folder.read("ledger.jsonl"))).toMatchObject([{ cap: "hang", outcome: "unknown" }]);
});

test("it ends quietly when its reader has seen enough, and keeps the ledger", async () => {
  const folder = project({ "host.mjs": HOST, "a.myx": 'needs pay\npay(1)\nreinforce live { emit "y" }' });
  const child = folder.start("a.myx", "--host", "host.mjs", "--audit", "ledger.jsonl");
  child.stdout.once("data", () => child.stdout.destroy());
  const [[status], stderr] = await Promise.all([once(child, "exit"), text(child.stderr)]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(jsonLines(folder.read("ledger.jsonl"))).toHaveLength(1);
});

test("a script's error can't steer the terminal", () => {
  expect(project().pipe('fail "\x1B[2J"').stderr).toMatch(/: \uFFFD\[2J\n/);
});

test("colour is for a terminal, unless NO_COLOR is set", async () => {
  const folder = project({ "a.myx": "emit x" });
  expect((await folder.terminal(["a.myx"]).end()).raw).toContain("\x1B[31m^");
  expect((await folder.terminal(["a.myx"], { NO_COLOR: "1" }).end()).raw).not.toContain("\x1B");
  expect(folder.myxo("a.myx").stderr).not.toContain("\x1B");
});

test("a `confirm` native asks at the terminal, a call at a time, and is refused without one", async () => {
  const folder = project({
    "host.mjs": "export default { send: { call: ([to]) => console.log(`sent ${to}`), confirm: true } }",
    "a.myx": 'needs send\nspawn send("a")\nspawn send("b")',
  });
  const screen = folder.terminal(["a.myx", "--host", "host.mjs"]);
  expect(await screen.type("", /\] $/)).toBe('a.myx:2 calls send("a"). Allow it? [y/N] ');
  const second = await screen.type("y\r", /send\("b"\)\. Allow/);
  const { status, shown } = await screen.end("\r");
  expect([status, second + shown]).toEqual([1, expect.stringMatching(/sent a\n[^]*not-approved/)]);
  expect(shown).not.toContain("sent b");
  expect(folder.pipe("y\ny\n", "a.myx", "--host", "host.mjs")).toMatchObject({ status: 1, stdout: "" });
});
