// The REPL: what a session keeps, through a pipe, and how it is typed into, in a real terminal.
import { statSync } from "node:fs";
import path from "node:path";

import { describe, expect, test } from "vitest";

import { printing, project } from "./command.mjs";

const [UP, TAB, CTRL_C, CTRL_D] = ["\x1B[A", "\t", "\x03", "\x04"];

const HOST = `export default {
  pay: () => console.log("paid"),
  hang: () => new Promise(() => console.log("hanging")),
  send: { call: () => "sent", confirm: true },
};`;

const codesIn = (stderr) =>
  Array.from(stderr.matchAll(/^(\S+):\d+:\d+: error\[(.+?)\]/gm), ([, ...found]) => found.join(" "));

function session(lines, ...args) {
  const files = { "host.mjs": HOST, "lib.myx": 'emit "woven"\nseed answer = 42\nexpose answer' };
  return project(files).pipe(lines.join("\n"), "repl", ...args);
}

describe("a session", () => {
  test("shows each entry's last expression, code included", () => {
    const entries = [
      '"a"',
      "seed x = [1,",
      '"b"]',
      "x",
      "void",
      "emit 1 2",
      "agent f() { }",
      "[f, len]",
      '"two',
      'lines"',
    ];
    expect(session(entries)).toEqual(printing('"a"\n[1, "b"]\n1\n2\n[<agent f>, <native len>]\n"two\nlines"\n'));
  });

  test("an earlier agent sees later names, whatever has been memoized", () => {
    const twice = "[f(1), f(1), f(1), f(1)]";
    const entries = ["agent f(x) { report g(abs(x)) }", "agent g(x) { report x }", twice];
    entries.push("agent g(x) { report -x }", twice, "seed abs = agent(x) { report 5 }", twice);
    expect(session(entries)).toEqual(printing("[1, 1, 1, 1]\n[-1, -1, -1, -1]\n[-5, -5, -5, -5]\n"));
  });

  test("an error loses nothing, and points into the entry that holds it", () => {
    const result = session(["agent f() { report 1 / 0 }", "seed n = 1 f()", "n = )", "n", "decay n", "n", "[1,"]);
    expect(result).toMatchObject({ status: 1, stdout: "1\n" });
    expect(codesIn(result.stderr).map((found) => found.split(" ")[0])).toEqual([1, 3, 6, 7].map((n) => `entry-${n}`));
  });

  test("nothing runs twice, and a budget holds across entries", () => {
    const entries = ["needs pay(total 3)", "pay(2)", 'weave "lib.myx"', 'weave "lib.myx"', "answer", "pay(2)"];
    const { stdout, stderr } = session(entries, "--host", "host.mjs");
    expect([stdout, codesIn(stderr)]).toEqual(["paid\nwoven\n42\n", ["entry-6 over-total"]]);
  });

  test("a fiber may wait for a later entry, past an error", () => {
    const entries = ["seed c = channel()", "seed f = spawn agent() { take x from c report x }()", "oops"];
    entries.push("seed g = spawn agent() { give 7 to c }()", "await(f)", "gather [dispatch agent(x) { report x }(8)]");
    const { stdout, stderr } = session(entries);
    expect([stdout, codesIn(stderr)]).toEqual(["7\n[8]\n", ["entry-3 unknown-name"]]);
  });

  test("each entry has the limits afresh, and one that reaches them takes its fibers with it", () => {
    const entries = ["reinforce 900 times { }", "reinforce 900 times { }"];
    entries.push("seed f = spawn agent() { reinforce live { yield } }()", "1", "await(f)");
    const { stdout, stderr } = session(entries, "--max-steps", "1000");
    expect([stdout, codesIn(stderr)]).toEqual(["1\n", ["entry-3 max-steps", "entry-5 fiber-stopped"]]);
  });

  test("a value that the steps could not pay for takes no memory", () => {
    const entry = 'len(repeat("x", 40000000))';
    const { stderr } = session([entry, entry], "--max-steps", "200000", "--max-memory", "64M");
    expect(codesIn(stderr)).toEqual(["entry-1 max-steps", "entry-2 max-steps"]);
  });

  test("memory that an entry has filled can be freed by the next", () => {
    const entries = ["seed l = void reinforce live { l = [l] }", "l = void", 'len(repeat("x", 500000))'];
    const { stdout, stderr } = session(entries, "--max-memory", "1M");
    expect([stdout, codesIn(stderr)]).toEqual(["500000\n", ["entry-1 max-memory"]]);
  });

  test("--strict and --trace hold for all of it", () => {
    const { stdout, stderr } = session(["seed k: number = 1", "{ k: 2 }", 'k = "a"'], "--strict", "--trace");
    expect([stdout, codesIn(stderr)]).toEqual(["{k: 2}\n", ["entry-3 type-contract"]]);
    expect(stderr).toMatch(/k +number +1/);
  });
});

describe("in a terminal", () => {
  async function opened(folder, ...args) {
    const screen = folder.terminal(args);
    await screen.type("");
    return screen;
  }

  test("an unfinished entry reads on, Ctrl-C drops one, and a paste is one entry", async () => {
    const screen = await opened(project());
    expect(await screen.type("agent double(n) {\r")).toBe("agent double(n) {\n  ... ");
    await screen.type("  report n * 2\r");
    expect(await screen.type("}\r")).toBe("}\nmyxo> ");
    await screen.type("double(\r");
    expect(await screen.type(CTRL_C)).toMatch(/\^C\nmyxo> $/);
    expect(await screen.type("[2, 1]\r  | sort\r  | map(double)\r")).toMatch(/double\)\n\[2, 4\]\nmyxo> $/);
    await screen.type("dou", /dou$/);
    await screen.type(TAB, /ble$/);
    expect(await screen.type("(21)\r")).toBe("(21)\n42\nmyxo> ");
    await screen.type("oops\r");
    expect(await screen.end(CTRL_D)).toMatchObject({ status: 0 });
  });

  test("history outlasts the session, privately and at a bounded size", async () => {
    const folder = project();
    const first = await opened(folder);
    await first.type('"é" + 1\r');
    await first.end(CTRL_D);
    expect(statSync(path.join(folder.cwd, ".myxo_history")).mode & 0o777).toBe(0o600);

    const later = project({ ".myxo_history": "0\n".repeat(2000) + folder.read(".myxo_history") });
    const second = await opened(later);
    expect(await second.type(`${UP}\r`)).toMatch(/\n"é1"\nmyxo> $/);
    await second.end(CTRL_D);
    expect(later.read(".myxo_history").match(/\n/g)).toHaveLength(1001);
  });

  test("Ctrl-C stops a loop, a call, a task or a question, and the session goes on", async () => {
    const screen = await opened(project({ "host.mjs": HOST }), "--host", "host.mjs");
    await screen.type("needs hang, send seed n = 0 agent spin() { reinforce live { } }\r");
    for (const [entry, sign] of [
      ['n = 5 emit "spin" + "ning" spin()', /spinning\n/],
      ["hang()", /hanging\n/],
      ['emit "gather" + "ing" gather [dispatch spin()]', /gathering\n/],
      ["send(1)", /\[y\/N\] $/],
    ]) {
      await screen.type(`${entry}\r`, sign);
      expect(await screen.type(CTRL_C)).toContain("error[cancelled]");
    }
    await screen.type("[n, send(2)]\r", /entry-6:1 calls send\(2\)\. Allow it\? \[y\/N\] $/);
    expect(await screen.type("y\r")).toBe('y\n[5, "sent"]\nmyxo> ');
    expect(await screen.end(CTRL_D)).toMatchObject({ status: 0 });
  });
});
