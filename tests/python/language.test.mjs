// The subset gives Python's answer, or refuses by name.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

import { check, execute, init } from "myxo-wasm";
import { beforeAll, expect, test, vi } from "vitest";

import { programFor } from "./generator.mjs";
import { differenceIn, loadPeer, printedHere } from "./peer.mjs";

const read = (...names) => readFileSync(path.join(import.meta.dirname, ...names), "utf8");

let peer;
beforeAll(async () => {
  [peer] = await Promise.all([loadPeer(), init()]);
});

test.for(readdirSync(path.join(import.meta.dirname, "programs")))("%s prints what it does in Pyodide", async (file) => {
  const source = read("programs", file);
  expect(await printedHere(source)).toBe(peer(source));
  expect(await printedHere(`\uFEFF${source.trimEnd().replaceAll("\n", "\r\n")}`)).toBe(peer(source));
});

// Pyodide has no `asyncio.run`, and its hashes have 32 bits.
test.for(["tasks.py", "set_order.py"])("%s prints what it does in CPython", async (file) => {
  expect(await printedHere(read(file))).toBe(
    execFileSync("python3", ["-I", "-"], { input: read(file), encoding: "utf8" }),
  );
});

test("400 generated programs print what they do in Pyodide", async () => {
  for (let seed = 0; seed < 400; seed++) {
    const found = await differenceIn(programFor(seed), peer);
    expect(found?.here, programFor(seed)).toBe(found?.there);
  }
});

test.for([
  ["class A: pass", "`class`"],
  ["def f(): yield 1", "`yield`"],
  ["import re", "`re`", "regex_find"],
  ["from datetime import date", "`datetime`", "days_between"],
  ["from collections import deque", "`collections.deque`"],
  ["from math import *", "`import *`"],
  ["().__class__", "`__class__`"],
  ["{}.price", "`price`", '["price"]'],
  ["''.translate({})", "`translate`"],
  ["print.x = 1", "setting an attribute"],
  ["with x: pass", "`with`"],
  ["match 1:\n  case 1: pass", "`match`"],
  ["b'x'", "`bytes`"],
  ["1j", "complex"],
  ["open('f')", "`open`"],
  ["def f(): return eval('1')", "`eval`"],
])("%j is refused before anything runs", async ([code, name, instead = " "]) => {
  const options = { language: "python", natives: { ping: vi.fn() } };
  const source = `ping()\n${code}`;
  const refusal = {
    code: "unsupported",
    line: 2,
    message: expect.stringContaining(name),
    hint: expect.stringContaining(instead),
  };
  expect(check(source, options)).toMatchObject([refusal]);
  expect((await execute(source, options)).error).toMatchObject({ kind: "syntax", ...refusal });
  expect(options.natives.ping).not.toHaveBeenCalled();
});

test.for([
  "if x:\npass",
  "x = (1",
  "a = 'b",
  "def f(a=1, b): pass",
  "f(a=1, a=2)",
  "1 = x",
  "break",
  "return",
  "x = 08",
  " x",
  "if 1:\n\tx\n        y",
  "f'{'",
  "nonlocal x",
])("%j is a syntax error here too", async (source) => {
  expect(peer(source)).toMatch(/^(Syntax|Indentation|Tab)Error$/);
  expect((await execute(source, { language: "python" })).error.kind).toBe("syntax");
});
