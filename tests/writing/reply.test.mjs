// What `write` makes of a reply in other languages' spellings, and what it teaches a small model.
import { execute } from "myxo-wasm";
import { warmUp, write } from "myxo-wasm/ai";
import { describe, expect, test } from "vitest";

import { lesson, lessonText } from "../../dist/wasm/ai/write/lesson.js";
import { block } from "./endpoint.mjs";

const HOST = {
  natives: { pay: () => null, notify: () => null },
  globals: {
    rows: [
      { id: "a", amount: 1 },
      { id: "b", amount: 7 },
    ],
  },
};

function modelThatSays(reply, more) {
  const requests = [];
  async function generate(request) {
    requests.push(request);
    return { text: block(reply), truncated: false, usage: { promptTokens: 1, completionTokens: 1 } };
  }
  return { requests, generate, supportsGrammar: false, contextSize: 8192, ...more };
}

const written = (reply, host = HOST) => write("Do it.", { model: modelThatSays(reply), maxRepairs: 0, ...host });

test.each([
  ["if (1 > 2) { print(1) } else if (true && !false) { print(2); } else { print(3) }", "2"],
  ["let n = 0;\nwhile (n < 3) { n++ }\nconsole.log(n, null)", "3 void"],
  ["function f(n) {\n  if (n) { return }\n  return 'it\"s {n}'\n}\nprint(f(1), f(0))", 'void it"s {n}'],
  ["let returned = 1\nreturned += 1\nprint(returned)", "2"],
  ['let m = { if: "else", true: 1 }\nprint(m.if, m.true, "if else")', "else 1 if else"],
  ["let xs = []\nprint(xs != [], xs == [])", "dead live"],
  ["let xs = []\nxs.push(4)\nprint(xs.length, ', '.join(['a', 'b']), 'A'.toLowerCase())", "1 a, b a"],
  ["print(rows.filter(r => r.amount > 1).map((r) => r.id))", '["b"]'],
  ["rows.forEach(r => { if (r.amount > 1) { print(r.id) } })", "b"],
  ["for (const [k, v] of Object.entries({ a: 1 })) { print(k, Math.max(v, 2)) }", "a 2"],
  ["try { throw 'no' } catch (e) { print(e.message) }", "no"],
  ["total = 0\nfor row in rows { total += row.amount }\nprint(total)", "8"],
  ["let rows = [1, 2, 3]\nprint(len(rows))", "2"],
  ["let m = { length: 9 }\nprint(m.length)", "9"],
])("%j is made Myxo", async (reply, output) => {
  const { ok, source, attempts } = await written(reply);
  expect([ok, attempts[0].problem]).toEqual([true, null]);
  expect((await execute(source, HOST)).output).toBe(`${output}\n`);
});

test.each([
  ["a method that changes its list", "let xs = [2, 1]\nxs.sort()\nprint(xs)"],
  ["a `return` in `forEach`", "rows.forEach(r => {\n  if (r.id) { return }\n  print(r)\n})"],
])("%s is not given another meaning", async (_, reply) => {
  expect((await execute((await written(reply)).source, HOST)).ok).toBe(false);
});

test("`needs` is worked out from the calls, and keeps the bounds that the reply gave", async () => {
  expect((await written("pay(1)")).source).toBe("needs pay\npay(1)\n");
  const { source } = await written("needs pay(max 2)\nnotify(1)\npay(3)");
  expect((await execute(source, HOST)).audit.map(({ outcome }) => outcome)).toEqual(["done", "refused"]);
  expect((await written("erase(1)")).attempts[0].problem.kind).toBe("check");
});

test("a reply that repeats itself is stopped", async () => {
  let pieces = 0;
  async function generate({ onText, signal }) {
    for (; pieces < 1000; pieces++) {
      signal.throwIfAborted();
      onText('  or "yes"\n');
    }
    throw new Error("It was not stopped.");
  }
  const { attempts } = await write("Do it.", { model: modelThatSays("", { generate }), maxRepairs: 0 });
  expect(attempts[0].problem.kind).toBe("truncated");
  expect(pieces).toBeLessThan(100);
});

describe("the short prompt", () => {
  async function sentFor(task, options) {
    const model = modelThatSays("emit 1", { isSmall: true });
    await write(task, { model, ...HOST, ...options });
    return model.requests[0].messages;
  }

  test("is for a small model, unless the full one is asked for", async () => {
    const sizeOf = (messages) => messages.map(({ content }) => content).join("").length;
    expect(sizeOf(await sentFor("Pay each row."))).toBeLessThan(2200);
    expect((await sentFor("Pay each row.", { prompt: "full" }))[0].content).toMatch(/^# Myxo/);
  });

  test("starts with what `warmUp` has read, and then has what the task's words call for", async () => {
    const model = modelThatSays("", { isSmall: true });
    await warmUp("", { model, ...HOST });
    const fixed = model.requests[0].messages.slice(0, -1);
    const messages = await sentFor("Round the highest amount.");
    expect(messages.slice(0, fixed.length)).toEqual(fixed);
    expect(messages.slice(fixed.length).map(({ content }) => content)).toEqual([
      expect.stringContaining("highest"),
      expect.stringContaining("max("),
      expect.stringMatching(/^Builtins: round\(x, digits\?\)\n/),
    ]);
  });

  test("has only examples that pass the check, and that their cues bring up", async () => {
    const examples = [
      ...(await lessonText("short")).matchAll(/\n(?:### For: (.*)\n\n)?((?:.+\n)+\n)?.+\n\n```myxo\n([^]*?)```/g),
    ];
    expect(examples.length).toBeGreaterThan(20);
    for (const [, cues = "", lists = "", script] of examples) {
      const named = (pattern, value) =>
        Object.fromEntries([...lists.matchAll(pattern)].map(([, name]) => [name, value]));
      const { attempts } = await written(script, {
        natives: named(/^- (\w+)\(/gm, () => null),
        globals: named(/^- (\w+):/gm, []),
      });
      expect([script, attempts[0].diagnostics]).toEqual([script, []]);
      expect((await lesson("short", cues, true)).messages.map(({ content }) => content).join()).toContain(script);
    }
  });
});

describe("a small model's dry run", () => {
  async function writtenFrom(...replies) {
    const told = [];
    const generate = (request) => (
      told.push(JSON.stringify(request.messages)),
      modelThatSays(replies.shift()).generate(request)
    );
    const natives = {
      stock: { call: () => expect.unreachable(), returns: { items: { properties: { count: { type: "number" } } } } },
    };
    const result = await write("Do it.", {
      model: { generate, isSmall: true },
      natives,
      globals: { name: "a secret" },
    });
    return { ...result, told, kinds: result.attempts.map(({ problem }) => problem?.kind) };
  }

  test("replaces a script that crashes, and tells the model none of the data", async () => {
    const { source, kinds, told, attempts } = await writtenFrom("emit name * 2", "emit stock()[0].count * 2");
    expect([source, kinds]).toEqual(["needs stock\nemit stock()[0].count * 2\n", ["dry-run", undefined]]);
    expect(told.join() + attempts[0].problem.message).not.toContain("secret");
  });

  test("rejects no script by itself", async () => {
    const { ok, source } = await writtenFrom("emit stock()[5]", "emit stock()[6]", "emit (");
    expect([ok, source]).toEqual([true, "needs stock\nemit stock()[5]\n"]);
  });
});

test.each([
  ["fail secret", ""],
  ["emit num(secret)", 'test "t" { expect live }'],
  ["seed answer = secret", 'test "t" { expect answer is 1 }'],
])("the error of %j under tests tells the model where, and no value of a global", async (reply, tests) => {
  const model = modelThatSays(reply);
  await write("Do it.", { model, tests, maxRepairs: 1, globals: { secret: "HUNTER2" } });
  const told = model.requests[1].messages.at(-1).content;
  expect(told).toContain("it fails here");
  expect(told).not.toContain("HUNTER2");
});
