// `grammarFor` against the parser, both ways: what the grammar admits parses, and what authors write is admitted.
import { readdirSync, readFileSync } from "node:fs";

import { init } from "myxo-wasm";
import { grammarFor } from "myxo-wasm/ai";
import { describe, expect, test } from "vitest";

import { KEYWORDS } from "./keywords.mjs";
import { matcherOf } from "./matcher.mjs";
import { samplerOf } from "./sampler.mjs";
import { syntaxFaultOf, UNSAYABLE } from "./syntax-fault.mjs";

const ROOT = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

const granting = (names) => ({ natives: Object.fromEntries(names.map((name) => [name, () => null])) });
const HOST = { ...granting(["lookup", "spend"]), moduleLoader: () => ({ key: "", source: "" }) };

await init();
const grammar = await grammarFor(HOST);
const match = matcherOf(grammar);

describe("what the grammar admits", () => {
  test("10,000 samples parse, and between them take every alternative of the syntax", () => {
    const { sample, untried } = samplerOf(grammar);
    const faults = Array.from({ length: 10_000 }, (_, seed) => syntaxFaultOf(sample(seed, 6 + (seed % 12))));
    expect(faults.filter((fault) => fault && !UNSAYABLE.includes(fault.code)).slice(0, 3)).toEqual([]);
    expect(faults.filter(Boolean).length).toBeLessThan(500);
    // Chance can't spell a long keyword. The next test walks that rule.
    expect(untried()).toEqual(["usual-name"]);
  });

  test("a name is any word but a keyword, however near to one", () => {
    const starts = KEYWORDS.flatMap((keyword) => Array.from(keyword, (_, last) => keyword.slice(0, last + 1)));
    const words = new Set(starts.flatMap((start) => [start, `${start}_`, `${start}q`, `${start}9`]));
    expect([...words].filter((word) => !match(`seed ${word} = 1`).accepted).sort()).toEqual(KEYWORDS);
  });

  test("no statement begins with `if` or `return`, unless it calls a capability", async () => {
    expect(["if(a)", "return(1)", "returned = 1"].map((text) => match(text).accepted)).toEqual([false, false, true]);
    expect(match("seed returned = iffy + else").accepted).toBe(true);
    const matchShop = matcherOf(await grammarFor(granting(["return_item"])));
    expect(matchShop("needs return_item\nreturn_item(1)").accepted).toBe(true);
  });

  test("a stray word can't be followed by comments, of which a model would write no end", () => {
    const strays = ["script\n# a", "script # a", "script\n\n# a", '"script"\n# a'];
    expect(strays.map((text) => match(text).read)).toEqual(["script\n", "script ", "script\n", '"script"\n']);
  });

  test("the sampler and the matcher agree", () => {
    const { sample } = samplerOf(grammar);
    const samples = Array.from({ length: 200 }, (_, seed) => sample(seed, 8));
    expect(samples.filter((text) => !match(text).accepted)).toEqual([]);
  });

  test.each([
    ["nothing", ""],
    ["only a comment", "# nothing\n"],
    ["prose", "Here is the script"],
    ["a semicolon", "seed a = 1;"],
    ["a space after a dot", "emit user. name"],
    ["++", "total++"],
    ["an unclosed interpolation", 'emit "a {b"'],
    ["`needs` in a block", "when live { needs lookup }"],
    ["a capability that is not granted", "needs upload"],
    ["the start of one that is", "needs look"],
    ["granting one that is not", 'weave "a.myx" granting upload'],
    ["a negative bound", "needs spend(max -1)"],
    ["a rest parameter that is not last", "agent f(...a, b) { }"],
    ["`spawn` with no call", "spawn work"],
    ["41 spaces", `emit${" ".repeat(41)}1`],
    ["three blank lines", "emit 1\n\n\n\nemit 2"],
  ])("not %s", (_, text) => expect(match(text).accepted).toBe(false));

  test.each([
    ["needs lookup", {}],
    ["needs spend", { ...HOST, allow: ["lookup"] }],
    ["needs shell", { natives: { shell: { call: () => null, unsafe: true } } }],
    ['weave "a.myx"', {}],
  ])("not `%s`, where the host withholds it", async (text, options) => {
    expect(matcherOf(await grammarFor(options))(text).accepted).toBe(false);
    const generous = { ...HOST, natives: { ...HOST.natives, ...options.natives }, allowUnsafe: true };
    expect(matcherOf(await grammarFor(generous))(text).accepted).toBe(true);
  });

  test("with `codeBlock`, one block and nothing around it", async () => {
    const matchBlock = matcherOf(await grammarFor({}, { codeBlock: true }));
    const block = "```myxo\nemit 1\n```";
    const replies = [block, "emit 1", `Here:\n${block}`, `${block}\nDone.`];
    expect(replies.map((reply) => matchBlock(reply).accepted)).toEqual([true, false, false, false]);
  });
});

describe("what authors write", async () => {
  const filesIn = (folder) => readdirSync(new URL(folder, ROOT), { recursive: true }).map((file) => folder + file);
  const files = ["examples/", "tools/eval/solutions/"].flatMap(filesIn).filter((file) => file.endsWith(".myx"));
  const programs = [
    ...files.map((file) => [file, read(file)]),
    ...Array.from(read("MYXO_PROMPT.md").matchAll(/^```myxo\n([^]*?)^```/gm), ([, source], index) => [
      `the prompt's example ${index + 1}`,
      source,
    ]),
  ].filter(([, source]) => !syntaxFaultOf(source));
  const declared = programs.flatMap(([, source]) => source.match(/(?<=^needs ).*/gm) ?? []);
  const names = new Set(declared.flatMap((line) => line.replace(/\(.*?\)|#.*/g, "").match(/\w+/g)));
  const matchAny = matcherOf(await grammarFor({ ...HOST, ...granting([...names]) }));

  test("includes the corpus", () => {
    expect(programs.filter(([name]) => /corpus|solutions/.test(name)).length).toBeGreaterThanOrEqual(80);
  });

  test.each(programs)("%s is admitted, in few enough ways to decode quickly", (_, source) => {
    const { read, accepted, mostStacks } = matchAny(source);
    expect({ read, accepted }).toEqual({ read: source, accepted: true });
    expect(mostStacks).toBeLessThan(400);
  });

  test.each([
    "seed seeds = forty + not_yet + whenever + is + with + to + from + max",
    "seed a=[1,2,]\nemit(a[0]-1)*2",
    "when(a){emit 1}\notherwise{emit 2}",
    "seed m = {\n\tin: 1, # a keyword\n\t2: 3,\n\t[k]: 4,\n}",
    "seed n = a +\n  b\n  * c",
    "when a\n  and b { f() }",
    'emit "é {m["k"]} \\{ \\" \\n"',
    "agent f(a: number, b = 1, ...c): list { report }",
    "seed { name, age: [a, ...b] } = person",
    'match x { -1 { } "a" { } live { } _ { } }',
    'test "t" {\n  expect f(1) is not 2\n  expect f(0) to fail with "zero"\n}',
    "[1, 2] | map(f) | show",
    "items\n  | map(f) # a comment\n  | show",
    "table[key](1)",
    "needs lookup\nneeds spend(max 0.5, total 1e3)",
  ])("%j is admitted", (source) => {
    expect(syntaxFaultOf(source)).toBeUndefined();
    expect(match(source)).toMatchObject({ read: source, accepted: true });
  });
});
