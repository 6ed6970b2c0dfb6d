// Python through the package's API and the command.
import { check, compile, execute, init, plan, run, runTests, seal, verify } from "myxo-wasm";
import { beforeAll, expect, test, vi } from "vitest";

import { myxo, printing } from "../cli/command.mjs";

beforeAll(() => init());

const language = "python";

test("a compiled script keeps its language, and takes names that are Myxo's keywords", async () => {
  const script = compile("report(times // 2)", { language });
  const options = { globals: { times: 7 }, natives: { report: ([n]) => n } };
  expect([run(script, options), (await execute(script, options)).value, check(script, options)]).toEqual([3, 3, []]);
  expect(script.disassemble()).toContain("PyFloorDivide");
  expect(() => run(script, { language: "myxo" })).toThrow("`language` differs");
  expect(() => run("1", { language: "py" })).toThrow(TypeError);
  expect(() => runTests(script)).toThrow("assert");
});

test("output comes a line at a time, and an unfinished last line is not lost", async () => {
  const output = vi.fn();
  await execute("print(1, end='')\nprint(2)\nprint(3, end='')\n1 / 0", { language, output });
  expect(output.mock.calls.flat()).toEqual(["12\n", "3"]);
});

test("an error has the lines of the script's own functions, and none of a builtin's", async () => {
  const { error } = await execute("def price(row):\n    return row['p']\n\nsorted([{}], key=price)", {
    language,
    file: "a.py",
  });
  expect(error).toMatchObject({
    message: "KeyError: 'p'",
    file: "a.py",
    line: 2,
    stack: [{ agent: "price", line: 2 }, { line: 4 }],
  });
});

test("keywords fill a tool's named arguments, and its meter finds the amount", async () => {
  const call = vi.fn(() => ({ content: [] }));
  const mcp = { tools: [{ name: "refund", inputSchema: { required: ["ticket", "cents"] } }], call };
  const policy = { refund: { meter: { field: "cents" }, total: 10 } };
  const source = "refund('a', 4)\nrefund('b', cents=4, note='late')\nrefund(cents=4, ticket='c')";
  const { error } = await execute(source, { language, mcp, policy });
  expect(call.mock.calls.map(([, args]) => args)).toEqual([
    { ticket: "a", cents: 4 },
    { ticket: "b", cents: 4, note: "late" },
  ]);
  expect(error).toMatchObject({ code: "over-total", line: 3 });
});

test("`plan` bounds the capabilities that the source names, and no others", () => {
  const natives = { pay: { call() {}, max: 5, perRun: 2 }, mail() {}, wipe() {}, sh: { call() {}, unsafe: true } };
  const found = plan("def f(wipe): return wipe, [mail]\npay(1)\nsh('')\nexport()", { language, natives });
  expect(found).toMatchObject({
    declared: ["export", "mail", "pay", "sh"],
    ungranted: ["export"],
    unsafe: ["sh"],
    clean: false,
  });
  expect([Object.keys(found.bounds), found.bounds.pay.value]).toEqual([["mail", "pay"], 10]);
});

test("`check` finds unknown names and wrong calls", () => {
  const natives = { mail: { call() {}, parameters: [{ type: "string" }] } };
  const found = check("cents = 1\nprint(cnets, later)\nmail()\nmath.pi\nlater = 1", { language, natives });
  expect(found.map(({ line, code }) => `${line} ${code}`)).toEqual([
    "2 unknown-name",
    "3 argument-count",
    "4 unknown-name",
  ]);
  expect(found.at(-1).hint).toBe("add `import math`");
});

test("a run pauses with every waiting call, goes on from its journal, and has a receipt", async () => {
  const source = "import asyncio\nprint(rate * 2)\nawait asyncio.gather(pay(1), pay(2))";
  const call = vi.fn(([n]) => n * 1.5);
  const options = { language, globals: { rate: 2 }, natives: { pay: { call, confirm: true } } };
  const paused = await execute(source, { ...options, approve: () => "later" });
  expect(paused.waiting).toMatchObject([{ args: [1], line: 3 }, { args: [2] }]);
  const done = await execute(source, {
    ...options,
    journal: JSON.parse(JSON.stringify(paused.journal)),
    approve: () => true,
  });
  expect(done).toMatchObject({ value: [1.5, 3], output: "4\n" });
  expect((await execute(source, { ...options, journal: done.journal })).audit).toEqual(done.audit);
  expect([call.mock.calls.length, (await verify(await seal(done.audit, "key"), "key")).ok]).toEqual([2, true]);
});

test("the command knows Python by a file's ending", () => {
  const files = {
    "mes scripts/é.py": "\uFEFFprint(1 / 1)\r\n[pay(2)]",
    "host.mjs": "export default { pay: ([n]) => n }",
    "bad.py": "import os",
  };
  expect(myxo(files, "mes scripts/é.py", "--host", "host.mjs")).toEqual(printing("1.0\n[2]\n"));
  expect(myxo(files, "plan", "mes scripts/é.py", "--host", "host.mjs").stdout).toMatch(/pay +unbounded/);
  expect(myxo(files, "check", "bad.py")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("error[unsupported]"),
  });
});

test.each([1, 8])("tasks take turns only at an await, with %i calls at once", async (maxConcurrency) => {
  const source = `import asyncio
total = 0
async def add(n):
    global total
    await get(0)
    total += get(n)
await asyncio.gather(add(1), add(2), add(3))
total`;
  const get = async ([n]) => new Promise((resolve) => setTimeout(resolve, 1, n));
  expect(await execute(source, { language, maxConcurrency, natives: { get } })).toMatchObject({ value: 6 });
});

test("replacing keys in a loop over the dict is refused", async () => {
  const { error } = await execute("d = {1: 1, 2: 2, 3: 3}\nfor k in d: d[k + 10] = d.pop(k)", { language });
  expect(error).toMatchObject({ code: "unsupported", line: 2 });
});

test("a misspelt keyword beside known ones makes no call", async () => {
  const pay = { call: vi.fn(), parameters: [{ title: "cents" }, { title: "to" }] };
  const { error } = await execute('pay(5, to="a", memo="x")', { language, natives: { pay } });
  expect(error.message).toContain("unexpected keyword argument 'memo'");
  expect(pay.call).not.toHaveBeenCalled();
});
