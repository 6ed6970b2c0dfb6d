// What `myxo run` takes and gives as data: globals, the result, and a journal.
import { expect, test } from "vitest";

import { myxo, printing, project } from "./command.mjs";

test("a top-level report is printed, and --json gives the whole result", () => {
  const files = { "a.myx": 'emit "hi"\nreport { n: [1] }', "b.myx": 'emit "hi"\nfail "no"' };
  expect(myxo(files, "a.myx")).toEqual(printing('hi\n{"n":[1]}\n'));
  expect(JSON.parse(myxo(files, "a.myx", "--json").stdout)).toMatchObject({
    ok: true,
    output: "hi\n",
    value: { n: [1] },
  });
  const { status, stdout } = myxo(files, "b.myx", "--json");
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { ok: false, error: { code: "fail", line: 2 } }]);
});

test("--globals reads JSON as it is really saved, and keeps a long id", () => {
  const files = { "a.myx": "emit name, id", "mes données.json": '\uFEFF{\r\n"name": "Zoë", "id": 9007199254740993}' };
  expect(myxo(files, "a.myx", "--globals", "mes données.json")).toEqual(printing("Zoë 9007199254740993\n"));
});

test.for(["[1]", "{", '{"not a name": 1}'])("--globals refuses %s, and names the file", (text) => {
  const result = myxo({ "a.myx": "emit 1", "g.json": text }, "a.myx", "--globals", "g.json");
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("g.json") });
});

test("--journal pauses, goes on with a decision, and never pays twice", () => {
  const { myxo } = project({
    "host.mjs": 'export default { pay: { call: ([n]) => console.log("paid", n), confirm: { above: 5 } } };',
    "a.myx": "needs pay\npay(1)\npay(7)\npay(9)",
  });
  const go = (...flags) => myxo("a.myx", "--host", "host.mjs", "--journal", "run.json", ...flags);
  expect(go("--approve", "2").status).toBe(2);
  expect(go()).toMatchObject({
    status: 3,
    stdout: "paid 1\n",
    stderr: expect.stringContaining("waiting: 2, a.myx:3 calls pay(7)"),
  });
  expect(go("--approve", "2,3")).toMatchObject({ status: 2, stdout: "" });
  expect(go("--approve", "2")).toMatchObject({ status: 3, stdout: "paid 7\n" });
  expect(go("--refuse", "3")).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("not-approved") });
  expect(go()).toMatchObject({ status: 1, stdout: "" });
});

test("a journal that a running command has is refused", () => {
  const result = myxo({ "a.myx": "emit 1", "run.json.lock": String(process.pid) }, "a.myx", "--journal", "run.json");
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("another command") });
});

test("a file that is no journal is left as it is", () => {
  const { myxo, read } = project({ "a.myx": "emit 1", "notes.json": "{}" });
  expect([myxo("a.myx", "--journal", "notes.json").status, read("notes.json")]).toEqual([2, "{}"]);
});

test("a host may have only MCP tools", () => {
  const host =
    'export const mcp = { tools: [{ name: "ping" }], call: () => ({ content: [{ type: "text", text: "pong" }] }) };';
  expect(myxo({ "host.mjs": host, "a.myx": "needs ping\nreport ping()" }, "a.myx", "--host", "host.mjs")).toEqual(
    printing("pong\n"),
  );
});

test("a failed `expect` shows where the values differ", () => {
  const script =
    'test "t" { expect [{ id: 1 }, { id: 2, tags: ["a", "b"] }] is [{ id: 1 }, { id: 2, tags: ["a", "c"] }] }';
  const { stdout, stderr } = myxo({ "a.myx": script }, "test");
  expect(stdout + stderr).toContain('at [1]["tags"][1], expected "c", but got "b"');
});
