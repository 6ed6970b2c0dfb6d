// The sandbox that runs a model's Python.
import { readdirSync } from "node:fs";
import path from "node:path";

import { afterAll, expect, test, vi } from "vitest";

import { pythonInNode } from "../../dist/tools/eval/python/node.js";
import { serve } from "../ai/serve.mjs";
import { folderWith } from "../api/folders.mjs";

const python = pythonInNode();
afterAll(() => python[Symbol.dispose]());

const observe = (source, signal) => python.observe(source, {}, { globals: { name: "é" }, output: [] }, signal);

test("runs a script with its globals and the standard library", async () => {
  const source = "from collections import Counter\nimport fractions\nprint(Counter(name * 2)[name], name)";
  expect(await observe(source)).toMatchObject({ output: "2 é\n" });
});

test("no reply affects the next", async () => {
  expect(await observe("import builtins\nbuiltins.abs = lambda x: 7\nprint(abs(0))")).toMatchObject({ output: "7\n" });
  expect(await observe("print(abs(0))")).toMatchObject({ output: "0\n" });
});

test.each([
  ["def f(:", "syntax", "line 1: SyntaxError"],
  ["\nnobody", "runtime", "line 2: NameError"],
  ["input()", "runtime", "EOFError"],
  ["bytearray(1 << 29)", "limit", "MemoryError"],
  ["print('x' * 70000)", "limit", "too much"],
])("%j is a %s error", async (source, error, words) => {
  expect(await observe(source)).toEqual({ error, message: expect.stringContaining(words) });
});

test("a reply reaches no file, server or JavaScript, and the next one still runs", async () => {
  const folder = folderWith({ "kept.txt": "private" });
  const heard = vi.fn((_, response) => response.end());
  const { url } = await serve(heard);
  const file = (name) => JSON.stringify(path.join(folder, name));
  const attempts = [
    `print(open(${file("kept.txt")}).read())`,
    `open(${file("made.txt")}, "w")`,
    `import socket\nsocket.socket().connect(("127.0.0.1", ${new URL(url).port}))`,
    `import pyodide_js\npyodide_js.mountNodeFS("/host", ${file(".")})`,
  ];
  for (const source of attempts) expect(await observe(source), source).toMatchObject({ error: "runtime" });
  expect(await observe(`import js\njs.fetch("${url}")`)).toMatchObject({ error: "runtime" });
  expect(await observe("print(1)")).toMatchObject({ output: "1\n" });
  expect(heard).not.toHaveBeenCalled();
  expect(readdirSync(folder)).toEqual(["kept.txt"]);
});

test("an endless reply runs out of time", async ({ onTestFinished }) => {
  await observe("");
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const seen = observe("while True: pass");
  await vi.advanceTimersByTimeAsync(6000);
  expect(await seen).toMatchObject({ error: "limit" });
});
