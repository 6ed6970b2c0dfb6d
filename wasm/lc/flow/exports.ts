// Gives a model's module the exports that its tests need. A small model often has the function right and exports it
// as CommonJS, as the default, or not at all.
import type { Program } from "acorn";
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

/** What stands for an assignment to `module.exports` in a module: its function, if that has a name. */
function withoutCommonJs(statement: Statement, text: string): string | undefined {
  if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression") return;
  const { left, right } = statement.expression;
  if (text.slice(left.start, left.end) !== "module.exports") return;
  if (right.type === "FunctionExpression" && right.id) return text.slice(right.start, right.end);
  const isListOfNames =
    right.type === "ObjectExpression" && right.properties.every((each) => "shorthand" in each && each.shorthand);
  return right.type === "Identifier" || isListOfNames ? "" : undefined;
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
    const rest = withoutCommonJs(statement, source);
    if (rest !== undefined) text = text.slice(0, statement.start) + rest + text.slice(statement.end);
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
