// Keeps README.md, SECURITY.md and docs/*.md true: runs their Myxo examples, and checks their tables of builtins.
//
// Examples
// - Every ```myxo block runs through `execute` with its defaults, so it must declare the capabilities that it calls.
// - If an ```output block comes next, with only blank lines between, it is exactly what the script emits, followed by
//   its error as `formatError` prints it. With no such block the script must succeed.
// - Words after `myxo` on the opening line pick from MODES, as in ```myxo strict. The word `tests` uses `runTests`,
//   and the output is then a line for each test: "ok NAME" or "failed NAME: MESSAGE".
// - A block whose first line is a comment such as `# shapes.myx` is also a module that its page can weave by that name.
// - Every example is granted NATIVES.
//
// Builtins
// - A table whose first column is headed "Builtin" has a row for each builtin, which starts with its signature.
//   Together these tables list every row of core/myxo/builtins/ and library/ once, and nothing else.
// - Where the table has "Example" and "Result" columns, the example gives that result, as it shows inside a list.
import { execute, formatError, init, runTests } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import { BLOCKS, filesIn, isScript, PAGES, read } from "./pages.mjs";

const PRICES = new Map(Object.entries({ tea: 3, cake: 5 }));

const NATIVES = {
  lookup: ([item]) => PRICES.get(item),
  notify: () => true,
  spend: ([amount]) => amount,
  sh: { call: () => "", unsafe: true },
};

const MODES = { strict: { strict: true }, tests: {} };

const examples = BLOCKS.filter(isScript);

function loaderFor(page) {
  return (key) => {
    const module = examples.find(({ path, source }) => path === page && source.startsWith(`# ${key}\n`));
    if (!module) throw new Error("there is no such file");
    return { key, source: module.source };
  };
}

async function runExample({ source, modes }, moduleLoader) {
  const options = Object.assign({ natives: NATIVES, moduleLoader }, ...modes.map((mode) => MODES[mode]));
  if (modes.includes("tests")) {
    const { results, failed } = runTests(source, options);
    const lines = results.map(({ name, ok, error }) => (ok ? `ok ${name}\n` : `failed ${name}: ${error.message}\n`));
    return { ok: failed === 0, shown: lines.join("") };
  }
  const { ok, output, error } = await execute(source, options);
  return { ok, shown: ok ? output : `${output}${formatError(error)}\n` };
}

/** Each row as its cells by column heading, with no backticks. */
function builtinRowsIn(text) {
  const cellsOf = (line) =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.replaceAll("`", "").replaceAll("\\|", "|").trim());
  return (text.match(/^\| Builtin +\|.*(\n\|.*)+/gm) ?? []).flatMap((table) => {
    const [headings, , ...rows] = table.split("\n").map(cellsOf);
    return rows.map((cells) => Object.fromEntries(headings.map((heading, column) => [heading, cells[column]])));
  });
}

/** A row is `Builtin{.name = "len", ...}`, or a helper's call that starts with the name, as `unary("abs", ...)` does. */
function builtinNamesIn(cpp) {
  const tables = cpp.match(/^constexpr std::array k\w*Rows\{$[^]*?^\};/gm) ?? [];
  return tables.flatMap((table) =>
    Array.from(table.matchAll(/(?:Builtin\{\s*\.name = |^ {4}\w+\()"(\w+)"/gm), ([, name]) => name),
  );
}

const nameOf = (row) => row.Builtin.split("(")[0];

beforeAll(() => init());

test.for(examples)("$path: $title", async (example) => {
  for (const mode of example.modes) expect(Object.keys(MODES)).toContain(mode);
  const { ok, shown } = await runExample(example, loaderFor(example.path));
  if (example.printed === undefined) expect(ok, shown).toBe(true);
  else expect(shown).toBe(example.printed);
});

describe("the tables of builtins", () => {
  const rows = PAGES.flatMap(({ text }) => builtinRowsIn(text));

  test("list exactly the engine's rows", () => {
    // No script can name the rows of engine_builtins.cpp.
    const names = ["core/myxo/builtins/", "core/myxo/library/"]
      .flatMap((folder) => filesIn(folder, /(?<!engine_builtins)\.cpp$/))
      .flatMap((path) => builtinNamesIn(read(path)));
    expect(names).not.toEqual([]);
    expect(rows.map(nameOf).sort()).toEqual(names.sort());
  });

  test.for(rows)("$Builtin is the engine's signature", async (row) => {
    // No builtin takes these arguments, and the engine's refusal quotes its signature.
    const { error } = await execute(`${nameOf(row)}(void, void, void, void)`);
    if (row.Builtin.includes("(")) expect(error?.hint).toContain(`\`${row.Builtin}\``);
    else expect(error?.code).toBe("not-callable");
  });

  test.for(rows.filter((row) => row.Example && row.Result))("$Example gives $Result", async ({ Example, Result }) => {
    expect(await runExample({ source: `emit [${Example}]`, modes: [] })).toEqual({ ok: true, shown: `[${Result}]\n` });
  });
});
