// The manual's tables of builtins, from the rows beside their code. The built engine spells out each signature.
import { readdirSync } from "node:fs";
import { hover } from "myxo-wasm/tools";
import { code, read, ROOT, table } from "./markdown.mjs";

const FOLDERS = ["core/myxo/builtins/", "core/myxo/library/"];
const LITERAL = /R"\((.*?)\)"|"(?:[^"\\]|\\.)*"/g;

/** The language's page already has a section with this group's title. */
const HEADINGS = { "The living mesh": "Pruning and strength" };

const stringsIn = (cpp) => Array.from(cpp.matchAll(LITERAL), ([literal, raw]) => raw ?? JSON.parse(literal));

/** A row is `Builtin{.name = "len", ...}`, or a helper's call that has these four strings in order, as `unary` does. */
function builtinOf(row) {
  const field = (name) => {
    const [, literals] = new RegExp(`\\.${name} =((?:\\s*(?:${LITERAL.source}))+)`).exec(row);
    return stringsIn(literals).join("");
  };
  const [name, summary, example, result] = row.startsWith("Builtin{")
    ? ["name", "summary", "example", "exampleResult"].map(field)
    : stringsIn(row);
  return { name, summary, example, result };
}

function groupsIn(cpp) {
  return Array.from(cpp.matchAll(/BuiltinGroup (\w+)\{"(.+)", (\w+)\};/g), ([, id, title, array]) => {
    const [, rows] = new RegExp(`^constexpr std::array ${array}\\{$([^]*?)^\\};`, "m").exec(cpp);
    return {
      id,
      title,
      builtins: rows
        .split(/^ {4}(?=\w)/m)
        .slice(1)
        .map(builtinOf),
    };
  });
}

async function cellsOf({ name, summary, example, result }) {
  const { signature } = await hover(name, { line: 1, column: 1 });
  return [code(signature), summary, code(example), code(result)];
}

export async function builtinTables() {
  const [, order] = /kBuiltinGroups\{([^}]*)\}/.exec(read("core/myxo/bytecode/builtin.h"));
  const groups = FOLDERS.flatMap((folder) => readdirSync(new URL(folder, ROOT)).map((name) => folder + name))
    .flatMap((file) => groupsIn(read(file)))
    .sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  const sections = [];
  for (const { title, builtins } of groups) {
    const rows = await Promise.all(builtins.map(cellsOf));
    sections.push(`### ${HEADINGS[title] ?? title}`, table(["Builtin", "Meaning", "Example", "Result"], rows));
  }
  return sections.join("\n\n");
}
