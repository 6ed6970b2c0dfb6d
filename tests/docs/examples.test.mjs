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
//   Together these tables list every row of core/myxo/builtins/*.cpp once, and nothing else.
// - Where the table has "Example" and "Result" columns, the example gives that result, as it shows inside a list.
import { readdirSync, readFileSync } from "node:fs";

import { execute, formatError, init, runTests } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

const ROOT = new URL("../../", import.meta.url);

const PRICES = new Map(Object.entries({ tea: 3, cake: 5 }));

const NATIVES = {
  lookup: ([item]) => PRICES.get(item),
  notify: () => true,
  spend: ([amount]) => amount,
  sh: { call: () => "", unsafe: true },
};

const MODES = { strict: { strict: true }, "lang=1.5": { lang: "1.5" }, tests: {} };

const read = (path) => readFileSync(new URL(path, ROOT), "utf8").replaceAll("\r\n", "\n");

const filesIn = (folder, pattern) =>
  readdirSync(new URL(folder, ROOT))
    .filter((name) => pattern.test(name))
    .map((name) => folder + name);

const pages = [...filesIn("", /^(README|SECURITY)\.md$/), ...filesIn("docs/", /\.md$/)].map((path) => ({
  path,
  text: read(path),
}));

function fencedBlocksIn(text) {
  return Array.from(text.matchAll(/^( *)(`{3,})([^`\n]*)\n([^]*?)^\1\2$/gm), (match) => {
    const [whole, indent, , info, body] = match;
    const [language, ...modes] = info.trim().split(/\s+/);
    const content = body.replaceAll(new RegExp(`^${indent}`, "gm"), "");
    return { language, modes, content, start: match.index, end: match.index + whole.length };
  });
}

function examplesIn(text) {
  const blocks = fencedBlocksIn(text);
  return blocks.flatMap(({ language, modes, content, start, end }, index) => {
    if (language !== "myxo") return [];
    const next = blocks[index + 1];
    const hasOutput = next?.language === "output" && text.slice(end, next.start).trim() === "";
    return {
      line: text.slice(0, start).split("\n").length,
      modes,
      source: content,
      moduleName: /^# (\S+\.myx)\n/.exec(content)?.[1],
      output: hasOutput ? next.content : undefined,
    };
  });
}

function loaderFor(examples) {
  return (key) => {
    const module = examples.find(({ moduleName }) => moduleName === key);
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

for (const { path, text } of pages) {
  const examples = examplesIn(text);
  if (!/^\s*```(myxo|output)\b/m.test(text)) continue;

  describe(path, () => {
    test("every example is closed, and every output block follows one", () => {
      expect(examples).toHaveLength(text.match(/^\s*```myxo\b/gm)?.length ?? 0);
      expect(examples.filter(({ output }) => output !== undefined)).toHaveLength(
        text.match(/^\s*```output\b/gm)?.length ?? 0,
      );
    });

    test.for(examples)("the example on line $line", async (example) => {
      for (const mode of example.modes) expect(Object.keys(MODES)).toContain(mode);
      const { ok, shown } = await runExample(example, loaderFor(examples));
      if (example.output === undefined) expect(ok, shown).toBe(true);
      else expect(shown).toBe(example.output);
    });
  });
}

describe("the tables of builtins", () => {
  const rows = pages.flatMap(({ text }) => builtinRowsIn(text));

  test("list exactly the engine's rows", () => {
    const names = filesIn("core/myxo/builtins/", /\.cpp$/).flatMap((path) => builtinNamesIn(read(path)));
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
