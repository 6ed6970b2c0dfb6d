// The formatter's style, and its API. That it keeps every case's meaning is in tests/native/unit/format_test.cpp.
import { execute, MyxoError } from "myxo-wasm";
import { format, migrate } from "myxo-wasm/tools";
import { describe, expect, test } from "vitest";

const lines = (...each) => `${each.join("\n")}\n`;

async function expectStyle(source, wanted, options = { width: 40 }) {
  expect(await format(source, options)).toBe(wanted);
  expect(await format(wanted, options)).toBe(wanted);
}

describe("the style", () => {
  test.each([
    ["spaces", "seed x:number=-(1+2)*f( a,b, )[ 0 ]", lines("seed x: number = -(1 + 2) * f(a, b)[0]")],
    ["a line for each statement", "seed a=1 emit a,a yield", lines("seed a = 1", "emit a, a", "yield")],
    [
      "meshes and patterns",
      "seed{a,b:[c,...d]}={a:1,[k]:{}}",
      lines("seed { a, b: [c, ...d] } = { a: 1, [k]: {} }"),
      {},
    ],
    ["two minuses", "emit - -1, not(a)", lines("emit - -1, not (a)")],
    ["a block on one line", 'agent f(x){report x}\ntest "t"{}', lines("agent f(x) { report x }", 'test "t" { }')],
    ["a block that was not", "when a {\nb }", lines("when a {", "  b", "}")],
    [
      "blocks that break together",
      "when a { b } otherwise when c { d e } otherwise { f }",
      lines("when a {", "  b", "} otherwise when c {", "  d", "  e", "} otherwise {", "  f", "}"),
    ],
    ["arms", 'match x { -1 { a } "s" { b } _ { } }', lines("match x {", "  -1 { a }", '  "s" { b }', "  _ { }", "}")],
    [
      "long arguments",
      "send(first_argument, second_argument, third)",
      lines("send(", "  first_argument,", "  second_argument,", "  third,", ")"),
    ],
    [
      "a last argument with a body",
      "emit map(items, agent(item) { report item * 2 })",
      lines("emit map(items, agent(item) {", "  report item * 2", "})"),
    ],
    ["a list that was broken", "[\na, b]\n[c,\nd]", lines("[", "  a,", "  b,", "]", "[c, d]")],
    [
      "numbers",
      "seed n = [100, 200, 300, 400, 500, 600, 700, -800, 900]",
      lines("seed n = [", "  100, 200, 300, 400, 500, 600, 700,", "  -800, 900,", "]"),
    ],
    ["a pipeline that was broken", "xs | sort\n| first", lines("xs", "  | sort", "  | first")],
    [
      "a minus that must not start a line",
      "seed left = whole_of_the_budget - what_was_spent",
      lines("seed left = whole_of_the_budget -", "  what_was_spent"),
    ],
    [
      "a long manifest",
      "needs lookup, notify, spend(max 5,total 15), log",
      lines("needs lookup, notify,", "  spend(max 5, total 15), log"),
    ],
    ["blank lines", "\n\na\n\n\n\nwhen b {\n\nc\n\n}\n\n", lines("a", "", "when b {", "  c", "}")],
    ["nothing", " \n", ""],
    ["a width in code points", `f("${"é😀".repeat(17)}é")`, lines(`f("${"é😀".repeat(17)}é")`)],
  ])("%s", (_, source, wanted, options) => expectStyle(source, wanted, options));

  test("comments stay where they are", () => {
    const source = lines(
      "#!/usr/bin/env myxo",
      "",
      "seed a = # why",
      "  1",
      "when a { # opens",
      "  f(",
      "    1, # one",
      "    # two",
      "    2,",
      "    # last",
      "  )",
      "",
      "  # closes",
      "} # between",
      "otherwise {",
      "  # alone",
      "}",
      "xs",
      "  # first",
      "  | sort # then",
      "  | first",
      "# the end",
    );
    return expectStyle(source.replaceAll(/^ +/gm, "").replaceAll(" # ", "   # "), source);
  });

  test("a comma goes before its comment", () => expectStyle("[a # one\n, b]", lines("[", "  a, # one", "  b,", "]")));

  test("dropComments leaves no trace of them", () =>
    expectStyle('# a\nemit [1, # b\n2]\n# c\nemit "#{3 # d\n}"\n\n# e\n4', 'emit [1, 2]\nemit "#{3\n}"\n\n4\n', {
      dropComments: true,
    }));
});

test.each([
  'emit "\\{x}"',
  "emit 0.0000001, 1e21, 1.50",
  "emit (gather xs)[0]",
  'agent f() {\n  report void\n  emit "unreached"\n}',
  "needs a\n(b)\n[c]\n-d",
  'emit "a\r\r\nb\0c  \n"',
])("%j is kept as it is", (source) => expectStyle(`${source}\n`, `${source}\n`));

test("a byte-order mark and CRLF change nothing", async () => {
  expect(await format('\uFEFF# é\r\nemit  "a\r\nb"')).toBe('# é\nemit "a\nb"\n');
});

test("a syntax error is a MyxoError, and a bad option a TypeError", async () => {
  const error = await format("emit 1\nemit é", { file: "a.myx" }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MyxoError);
  expect(error).toMatchObject({ kind: "syntax", file: "a.myx", line: 2, column: 6, excerpt: "emit é\n     ^" });
  await expect(format("", { width: 0 })).rejects.toThrow("`width` must be");
  await expect(migrate("", { from: "1.5" })).rejects.toThrow("Unknown option `from`");
  await expect(format(1)).rejects.toThrow(TypeError);
});

test("the deepest source is formatted, and one that would outgrow the size limit is refused", async () => {
  const nested = (inside) => `${"[a | b or c and d == e < f + g * ".repeat(199)}${inside}${"]".repeat(199)}`;
  expect(await format(nested("h"), { width: Infinity })).toBe(`${nested("h")}\n`);
  await expect(format(nested(`[${"h,".repeat(5000)}]`))).rejects.toMatchObject({ code: "source-too-large" });
  await expect(format(" ".repeat(5 << 20))).rejects.toMatchObject({ code: "source-too-large" });
});

describe("migrate", () => {
  test("keys, continued lines and \\r mean what they did", async () => {
    const old = 'seed k = "a"\nseed n = 10 # ten\n- 3\nemit len\n("\\r\\\\r"), n, "{ { k: 1, (k + k): 2, "b": 3 } }"';
    const { source, notes } = await migrate(old);
    expect(notes).toEqual([]);
    expect(source).toBe(
      lines(
        'seed k = "a"',
        "seed n = 10 - # ten",
        "  3",
        'emit len("r\\\\r"), n, "{ { [k]: 1, [(k + k)]: 2, "b": 3 } }"',
      ),
    );
    expect((await execute(source)).output).toBe("3 7 {a: 1, aa: 2, b: 3}\n");
  });

  test.each([
    ["emit not 1 == 2", "dead"],
    ['emit "C:\\data", "\\u00e9"', "C:data u00e9"],
  ])("%s still emits %s", async (old, output) => {
    expect((await execute((await migrate(old)).source)).output).toBe(`${output}\n`);
  });

  test.each([
    ["when a { needs pay }", [["error", "nested-needs", 1]]],
    ["emit 1\nneeds pay", [["warning", "late-needs", 2]]],
    ['weave "a.myx"', [["warning", "module-scope", 1]]],
    ["needs pay(max 5)\npay(1)\npay(x)\npay(y)", [["warning", "max-needs-amount", 3]]],
    ["needs pay(max 5)\nx | pay(1)", [["warning", "max-needs-amount", 2]]],
    ["agent f() { pay(2 * x) }\nneeds pay(max 5), log(total 3)\nlog(x)", []],
  ])("%j has the notes %j", async (source, wanted) => {
    const { notes } = await migrate(source);
    expect(notes.map(({ severity, code, line }) => [severity, code, line])).toEqual(wanted);
  });
});
