// Gives a model's module the exports that its tests need. A small model often has the function right and exports it
// as CommonJS, as the default, or not at all.
import type { Node, Program } from "acorn";
import { resolvePath } from "../evaluators/gate.js";
import { loadCore } from "../language/core.js";
import type { Sources } from "../language/types.js";
import { parseJavaScript } from "../evaluators/javascript.js";
import { nameOfStatement } from "./parts.js";

type Statement = Program["body"][number];

async function importedFrom(path: string, tests: string): Promise<string[]> {
  const program = await parseJavaScript(tests).catch(() => undefined);
  return (program?.body ?? [])
    .filter((each) => each.type === "ImportDeclaration")
    .filter(({ source }) => resolvePath("", String(source.value)) === path)
    .flatMap(({ specifiers }) => specifiers.filter((each) => each.type === "ImportSpecifier"))
    .flatMap(({ imported }) => (imported.type === "Identifier" ? imported.name : []));
}

/** What an assignment to `module.exports` exports, and what stays of it in a module: its function, if that has a name. */
function commonJsIn(statement: Statement, text: string): { names: string[]; rest: string } | undefined {
  const sourceOf = ({ start, end }: Node): string => text.slice(start, end);
  if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression") return;
  const { left, right } = statement.expression;
  if (sourceOf(left) !== "module.exports") return;
  if (right.type === "FunctionExpression" && right.id) return { names: [right.id.name], rest: sourceOf(right) };
  if (right.type === "Identifier") return { names: [right.name], rest: "" };
  const isListOfNames =
    right.type === "ObjectExpression" && right.properties.every((each) => "shorthand" in each && each.shorthand);
  return isListOfNames ? { names: right.properties.map(sourceOf), rest: "" } : undefined;
}

function exportsOf(statement: Statement, text: string): (string | undefined)[] {
  if (statement.type !== "ExportNamedDeclaration") return [];
  const { declaration, specifiers } = statement;
  const names = declaration?.type === "VariableDeclaration" ? declaration.declarations.map(({ id }) => id) : [];
  const listed = [...names, ...specifiers.map(({ exported }) => exported)];
  return [nameOfStatement(statement, text), ...listed.map(({ start, end }) => text.slice(start, end))];
}

async function withImportedNames(path: string, source: string, tests: string): Promise<string> {
  const wanted = await importedFrom(path, tests);
  if (wanted.length === 0) return source;
  let text = source;
  for (const statement of (await parseJavaScript(source)).body.reverse()) {
    const found = commonJsIn(statement, source);
    if (!found) continue;
    text = text.slice(0, statement.start) + found.rest + text.slice(statement.end);
    for (const name of found.names) wanted.push(name);
  }
  const { body } = await parseJavaScript(text);
  const declared = body.map((statement) => nameOfStatement(statement, text));
  const exported = body.flatMap((statement) => exportsOf(statement, text));
  const missing = [...new Set(wanted)].filter((name) => declared.includes(name) && !exported.includes(name));
  return missing.length === 0 ? text : `${text.trimEnd()}\n\nexport { ${missing.join(", ")} };\n`;
}

export async function withExports(path: string, source: string, tests: Sources["tests"]): Promise<string> {
  if (path.endsWith(".js")) return withImportedNames(path, source, tests[".test.js"] ?? "");
  return path.endsWith(".myx") ? (await loadCore()).withAgentsExposed(path, source, tests[".test.myx"] ?? "") : source;
}
