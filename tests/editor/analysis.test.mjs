// The editor analysis of "myxo-wasm/tools". tests/native/unit/symbols_test.cpp holds its scopes to the compiler's.
import { classify, complete, definition, diagnose, hover, outline } from "myxo-wasm/tools";
import { describe, expect, test } from "vitest";

/** The source without its `‸`, and where that was. */
function atCaret(marked) {
  const lines = marked
    .split("‸")[0]
    .replace(/^\uFEFF/, "")
    .split("\n");
  return [marked.replace("‸", ""), { line: lines.length, column: Array.from(lines.at(-1)).length + 1 }];
}

const SHAPES = "# The area of a square.\nagent area(side) { report side * side }\nseed hidden = 1\nexpose area\n";

const HOST = {
  natives: {
    pay: {
      call: () => expect.unreachable(),
      description: "Pays a bill.",
      parameters: [{ title: "amount", type: "number" }],
      returns: { type: "string" },
      meter: "value",
      max: 50,
    },
  },
  globals: { orders: [] },
  moduleLoader(path) {
    if (path !== "shapes.myx") throw new Error("there is no such file");
    return { key: "lib/shapes.myx", source: SHAPES };
  },
};

const kindsOf = async (source, options) =>
  (await classify(source, options)).map(({ kind, offset, length }) => `${kind} ${source.substr(offset, length)}`);
const offered = async (marked) => (await complete(...atCaret(marked), HOST)).items.map(({ name }) => name);

describe("classify", () => {
  test("tells names apart by what they mean", async () => {
    const source = 'needs pay(max 5) # é\nagent f(len: number) { report {to: len} }\npay(len("a{f(live)}"))';
    expect((await kindsOf(source)).join(", ")).toBe(
      "keyword needs, capability pay, keyword max, number 5, comment # é, " +
        "keyword agent, agent f, parameter len, type number, keyword report, key to, parameter len, " +
        'capability pay, builtin len, string "a{, agent f, constant live, string }"',
    );
  });

  test("gives a string a line at a time, and counts columns in code points", async () => {
    expect(await classify('"😀\né😀" + 1')).toEqual([
      { kind: "string", offset: 0, length: 3, line: 1, column: 1 },
      { kind: "string", offset: 4, length: 4, line: 2, column: 1 },
      { kind: "operator", offset: 9, length: 1, line: 2, column: 5 },
      { kind: "number", offset: 11, length: 1, line: 2, column: 7 },
    ]);
  });

  test("knows a bare key", async () => {
    expect(await kindsOf("emit {a: 1}")).toContain("key a");
  });
});

describe("complete", () => {
  test("offers the nearest names first, in a statement that doesn't parse yet", async () => {
    const source =
      "seed top = 1\nagent f(a) {\n  when a { seed gone = 1 }\n  seed b = 2\n  emit len(‸\n}\nseed late = 3";
    const names = await offered(source);
    expect(names.slice(0, 7)).toEqual(["b", "a", "f", "top", "late", "orders", "pay"]);
    expect(names).toEqual(expect.arrayContaining(["len", "not", "live"]));
    expect(names).not.toContain("gone");
    expect(names).not.toContain("seed");
  });

  test.for([
    ["for ‸", ["each"]],
    ["for each x i‸", ["in"]],
    ["attempt { } ‸", ["rescue"]],
    ["needs ‸", ["pay"]],
    ["needs pay(‸)", ["max", "total", "per_run"]],
    ['weave "shapes.myx" as s\nemit s["‸"]', ["area"]],
    ["seed na‸", []],
    ["# a comm‸", []],
    ['emit "a str‸"', []],
    ["emit 1‸", []],
  ])("%j", async ([source, names]) => {
    expect(await offered(source)).toEqual(names);
  });

  test("offers types after a colon, and what a module exposes", async () => {
    expect(await offered("agent f(a: ‸) { }")).toEqual(expect.arrayContaining(["number", "string", "mesh"]));
    const names = await offered('weave "missing.myx"\nweave "shapes.myx"\nemit "{‸}"');
    expect(names[0]).toBe("area");
    expect(names).not.toContain("hidden");
  });

  test("replaces what is typed of the word", async () => {
    const { range } = await complete(...atCaret('emit "😀", se‸ed'));
    expect(range).toEqual({ line: 1, column: 11, endLine: 1, endColumn: 13 });
  });
});

describe("hover", () => {
  test.for([
    [
      "# Adds.\n#\n# Twice.\nagent f(a, b = 1) { }\n‸f()",
      { signature: "agent f(a, b = 1)", summary: "Adds.\n\nTwice." },
    ],
    ["emit l‸en([])", { kind: "builtin", signature: expect.stringMatching(/^len\(/), example: expect.any(String) }],
    ["agent f(len) { emit l‸en }", { kind: "parameter", signature: "len" }],
    ["rein‸force 3 times { }", { kind: "keyword", signature: "reinforce condition { ... }" }],
    ["emit ord‸ers", { summary: "Data that the host provides." }],
    ['weave "shapes.myx"\nar‸ea(2)', { signature: "agent area(side)", summary: "The area of a square." }],
    ['weave "sha‸pes.myx"', { summary: "It exposes `area`." }],
    [
      "needs pay(total 9)\npay‸(1)",
      {
        signature: "pay(amount: number): string",
        summary: "Pays a bill.\n\nThe host's ceilings: `max 50`.\n\nThis file declares `pay(total 9)`.",
      },
    ],
  ])("%j", async ([source, description]) => {
    expect(await hover(...atCaret(source), HOST)).toMatchObject(description);
  });

  test.for(["emit unkn‸own", "emit {le‸n: 1}", "# le‸n", "seed x: nu‸mbr = 1", "‸"])(
    "nothing for %j",
    async (source) => {
      expect(await hover(...atCaret(source))).toBeUndefined();
    },
  );
});

describe("definition", () => {
  test.for([
    ["seed x = 1\nwhen x { seed x = x‸ }", { line: 1, column: 6 }],
    ["seed x = 1\nwhen x { seed x = x\n emit x‸ }", { line: 2, column: 15 }],
    ["agent a() { b‸() }\nagent b() { }", { line: 2, column: 7 }],
    ["match [1] { [first, ...rest] { emit re‸st } }", { line: 1, column: 24 }],
    ["seed last = 1\nemit last‸", { line: 1, column: 6 }],
    ["needs pay\npa‸y(1)", { line: 1, column: 7 }],
    ['weave "shapes.myx" as s\ns["ar‸ea"](2)', { file: "lib/shapes.myx", line: 2, column: 7 }],
  ])("%j", async ([source, place]) => {
    const { file, line, column } = await definition(...atCaret(source), HOST);
    expect({ file, line, column }).toEqual(place);
  });

  test("a builtin has none", async () => {
    expect(await definition(...atCaret("le‸n([])"))).toBeUndefined();
  });
});

test("outline nests agents, and leaves out other locals", async () => {
  const source = 'needs pay\nseed [a, b] = [1, 2]\nagent f(x) {\n  seed y = 1\n  agent g() { }\n}\ntest "it works" { }';
  const brief = ({ kind, name, children }) => [`${kind} ${name}`, ...children.map(brief)];
  const headings = await outline(source);
  expect(headings.map(brief)).toEqual([
    ["capability pay"],
    ["variable a"],
    ["variable b"],
    ["agent f", ["agent g"]],
    ['test "it works"'],
  ]);
  expect(headings[3].range).toEqual({ line: 3, column: 1, endLine: 6, endColumn: 2 });
});

test("a byte-order mark and CRLF change no answer", async () => {
  const clean = '# Café.\n# Twice.\nseed x = "é\n😀"\nemit x‸\n';
  const answers = async (marked) => {
    const [source, position] = atCaret(marked);
    const asked = [hover, definition, complete].map((ask) => ask(source, position));
    return Promise.all([kindsOf(source), outline(source), ...asked]);
  };
  expect(await answers(`\uFEFF${clean.replaceAll("\n", "\r\n")}`)).toEqual(await answers(clean));
});

describe("hostile text", () => {
  test.for([
    ["deep brackets", "([{".repeat(30_000)],
    ["deep agents", "agent a() {".repeat(3000)],
    ["deep strings", '"{'.repeat(30_000)],
    ["one long line", 'seed a = "😀" '.repeat(3000)],
    ["NUL and half a pair", "seed \0 = \uD83D a"],
  ])("%s", async ([, source]) => {
    const end = { line: 1, column: 1e12 };
    expect((await classify(source)).every(({ offset, length }) => offset + length <= source.length)).toBe(true);
    expect(await outline(source)).toBeInstanceOf(Array);
    expect((await complete(source, end)).range.endColumn).toBe(Array.from(source).length + 1);
  });

  test("a source past the limit is read as empty", async () => {
    expect(await classify("a ".repeat(2 ** 21 + 1))).toEqual([]);
  });
});

test("a wrong argument is a TypeError that names it", async () => {
  await expect(classify(1)).rejects.toThrow(/`source`/);
  await expect(hover("", { line: 0, column: 1 })).rejects.toThrow(/`position`/);
  await expect(outline("", { language: "1.5" })).rejects.toThrow(/`language`/);
});

test.each([
  ['weave "a.myx"\nemit tea, cake, len()', ["unknown-name", "argument-count"]],
  ['weave "none.myx"\nemit cake', ["module-not-loaded"]],
  ['weave "{1}.myx"\nemit cake', []],
])("`diagnose` knows what %j weaves", async (source, codes) => {
  const moduleLoader = (key) => ({ "a.myx": { key, source: "seed tea = 1\nseed cake = 2\nexpose tea" } })[key];
  expect((await diagnose(source, { moduleLoader })).map(({ code }) => code)).toEqual(codes);
});
