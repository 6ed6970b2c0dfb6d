// Data crossing between the host and a script, and the text operations that must agree with JavaScript's.
import { runInNewContext } from "node:vm";

import { execute, init, run } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

beforeAll(() => init());

const evaluate = (expression, given) => run(`report ${expression}`, { globals: { given } });
const nested = (depth) => Array.from({ length: depth - 1 }).reduce((inner) => [inner], []);

describe("data crosses by copy", () => {
  test.each([
    ["numbers", [0, -0, 0.1, 5e-324, 2 ** 53, -Infinity, NaN]],
    ["strings", ["", "é🙂", "a\0b", "\uFEFFmark", "a\r\nb", "{spend(1)}", "é".repeat(100_000)]],
    ["containers", { list: [true, false, null, [], {}], "": { "é 🙂": 1 } }],
    ["many keys, twice", Array(2).fill(Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`k${i}`, i])))],
  ])("%s come back as they went", (_, given) => {
    expect(evaluate("given", given)).toStrictEqual(given);
  });

  test.each([
    ["undefined", [undefined, { a: undefined }], [null, { a: null }]],
    ["a hole", Array(1), [null]],
    ["a Map", new Map().set("b", 1).set(2, new Map()), { b: 1, 2: {} }],
    ["a Date", new Date(0), "1970-01-01T00:00:00.000Z"],
    ["toJSON", { secret: 1, toJSON: () => ["shown"] }, ["shown"]],
    ["an object with no prototype", Object.assign(Object.create(null), { a: 1 }), { a: 1 }],
    ["another realm's data", runInNewContext("({ a: [1] })"), { a: [1] }],
    ["a lone surrogate", "a\uD800", "a\uFFFD"],
  ])("%s is converted", (_, given, expected) => {
    expect(evaluate("given", given)).toStrictEqual(expected);
  });

  test("a Map keeps its order", () => {
    expect(evaluate("keys(given)", new Map().set("b", 0).set(2, 0).set("a", 0))).toEqual(["b", "2", "a"]);
  });

  test("a NaN with any bits is still a number", () => {
    const bits = BigUint64Array.from({ length: 16 }, (_, i) => 0xfff0_0000_0000_0010n + (BigInt(i) << 48n));
    expect(evaluate("map(given, str)", [...new Float64Array(bits.buffer)])).toEqual(Array(16).fill("NaN"));
  });

  test("a script can't change the host's object", () => {
    const given = { items: [1] };
    expect(evaluate('push(given["items"], 2)', given)).toEqual([1, 2]);
    expect(given).toEqual({ items: [1] });
  });

  test("`__proto__` stays a key, both ways", () => {
    const back = evaluate("given", JSON.parse('{ "__proto__": { "admin": true }, "toString": 1 }'));
    expect(Object.entries(back)).toEqual([
      ["__proto__", { admin: true }],
      ["toString", 1],
    ]);
    expect(Object.getPrototypeOf(back)).toBe(Object.prototype);
  });

  test("a native's result may be 1,000 deep, and no deeper", () => {
    const measure = (depth) => run("needs get\nreport len(str(get()))", { natives: { get: () => nested(depth) } });
    expect(measure(1000)).toBe(2000);
    expect(() => measure(1001)).toThrow(/1000 deep/);
  });
});

test("an instance of a class crosses as its own data, and a Set as a list", () => {
  class Refund {
    #secret = "s";
    id = "R-1";
    tags = new Set(["a"]);
    cancel = () => this.#secret;
  }
  expect(run("needs get\nreport get()", { natives: { get: () => new Refund() } })).toEqual({ id: "R-1", tags: ["a"] });
});

describe("what is not data", () => {
  const cycle = [];
  cycle.push(cycle);
  const NOT_DATA = [
    ["function", () => 1],
    ["BigInt", 1n],
    ["symbol", Symbol("s")],
    ["Promise", Promise.resolve()],
    ["Error", new Error("secret")],
    ["Uint8Array", new Uint8Array(1)],
    ["cycle", cycle],
    ["key", new Map().set({}, 1)],
  ];

  test.each(NOT_DATA)("a %s in `globals` is the caller's mistake, named by its path", async (what, bad) => {
    const thrown = await execute("1", { globals: { order: { items: [0, bad] } } }).catch((error) => error);
    expect(thrown).toBeInstanceOf(TypeError);
    expect(thrown.message).toContain('globals["order"]["items"][1]');
    expect(thrown.message).toContain(what);
  });

  test.each(NOT_DATA)("a %s from a native ends the run, past any rescue", (_, bad) => {
    const natives = { get: () => ({ items: [0, bad] }) };
    expect(() => run("needs get\nattempt { get() } rescue e { }", { natives })).toThrow('["items"][1]');
  });

  test("a result that repeats itself without end runs out of memory", async () => {
    const bomb = Array.from({ length: 60 }).reduce((inner) => [inner, inner], []);
    const options = { maxMemory: 1 << 20 };
    expect((await execute("needs get\nget()", { ...options, natives: { get: () => bomb } })).error.code).toBe(
      "max-memory",
    );
    expect((await execute("1", { ...options, globals: { bomb } })).error.code).toBe("max-memory");
  });
});

describe("as JavaScript does it", () => {
  const spread = BigUint64Array.from({ length: 20_000 }, (_, i) => BigInt(i) * 0x9e3779b97f4a7c15n);
  const nearPowersOfTen = Array.from({ length: 60 }, (_, i) => [1, 1.25, -9.999].map((n) => n * 10 ** (i - 30)));
  const numbers = [...new Float64Array(spread.buffer), ...nearPowersOfTen.flat()].filter(Number.isFinite);

  test("numbers print and parse", () => {
    expect(evaluate("map(given, str)", numbers)).toEqual(numbers.map(String));
    expect(evaluate("map(given, num)", numbers.map(String))).toEqual(numbers);
  });

  test("`num` reads whole texts", () => {
    const texts = [" 12", "\n+1.5e3 ", "-.5", "5.", "-Infinity"];
    expect(evaluate("map(given, num)", texts)).toEqual(texts.map(Number));
    expect(() => evaluate("num(given)", "1e999")).toThrow("can't read");
  });

  const isBareDigits = (number) => Math.abs(number) > Number.MAX_SAFE_INTEGER && Math.abs(number) < 1e21;

  test("JSON is written and read", () => {
    const data = {
      text: '"\\/\b\f\n\r\t\u0001\u007fé🙂\u2028',
      numbers: numbers.slice(-180).filter((n) => !isBareDigits(n)),
      rest: [true, null, {}],
    };
    expect(evaluate("to_json(given)", data)).toBe(JSON.stringify(data));
    expect(evaluate("from_json(given)", JSON.stringify(data, null, "\t"))).toEqual(data);
    expect(evaluate("from_json(given)", '"\\ud83d\\ude42\\u00e9"')).toBe("🙂é");
  });

  // Newer versions of Unicode give case to more letters, so this keeps to scripts where nothing has changed for years.
  const letters = [
    [0x0, 0x19a],
    [0x1c4, 0x24f],
    [0x370, 0x58f],
    [0x1e00, 0x1fff],
    [0xfb00, 0xfb17],
    [0xff21, 0xff5a],
    [0x10400, 0x1044f],
    [0x1e900, 0x1e943],
  ].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i)));

  test("`upper` and `lower` map each letter, and a final sigma", () => {
    const texts = [...letters, "ΟΔΥΣΣΕΥΣ", "ΟΣ ΟΣ.", "Σ", "1Σ", "straße"];
    expect(evaluate("map(given, upper)", texts)).toEqual(texts.map((text) => text.toUpperCase()));
    expect(evaluate("map(given, lower)", texts)).toEqual(texts.map((text) => text.toLowerCase()));
  });

  test("`trim` knows the same spaces", () => {
    const points = [...Array(0x3001).keys(), 0xfeff];
    const texts = points.map((point) => String.fromCodePoint(point, 0x78, point));
    expect(evaluate("map(given, trim)", texts)).toEqual(texts.map((text) => text.trim()));
  });
});
