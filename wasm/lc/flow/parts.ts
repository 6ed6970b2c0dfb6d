// The parts of a file that can be written anew by themselves, from its syntax tree: functions, statements and elements.
import type { Node, Program } from "acorn";
import type { DefaultTreeAdapterMap } from "parse5";
import { MyxoError } from "../../base/errors.js";
import { init } from "../../engine/load.js";
import { compile } from "../../run/script.js";
import { parseJavaScript } from "../evaluators/javascript.js";
import { loadCore } from "../language/core.js";

export interface Part {
  /** A function's name, or `#` and the id of an element or of the element that a statement is about. */
  name: string | undefined;
  start: number;
  end: number;
}

export function nameOfStatement(statement: Program["body"][number], text: string): string | undefined {
  const declared = "declaration" in statement && statement.declaration ? statement.declaration : statement;
  const { id }: { id?: Node | null } =
    "declarations" in declared ? declared.declarations[0] : "id" in declared ? declared : {};
  if (id) return text.slice(id.start, id.end);
  const element = /^document\.\w+\(["']#?([\w-]+)["']\)/.exec(text.slice(statement.start, statement.end));
  return element ? `#${element[1]}` : undefined;
}

async function elementsIn(html: string): Promise<Part[]> {
  const found: Part[] = [];
  const waiting: DefaultTreeAdapterMap["node"][] = [
    (await import("parse5")).parse(html, { sourceCodeLocationInfo: true }),
  ];
  for (let node; (node = waiting.pop());) {
    if ("childNodes" in node) for (const child of node.childNodes) waiting.push(child);
    const id = "attrs" in node && node.attrs.find(({ name }) => name === "id")?.value;
    const place = node.sourceCodeLocation;
    if (id && place) found.push({ name: `#${id}`, start: place.startOffset, end: place.endOffset });
  }
  return found.sort((a, b) => a.start - b.start);
}

async function agentsIn(source: string): Promise<Part[]> {
  await init();
  try {
    compile(source);
  } catch (thrown) {
    throw thrown instanceof MyxoError ? new SyntaxError(`${thrown.message}, on line ${thrown.line}`) : thrown;
  }
  let end = 0;
  // The core counts bytes, and reads CRLF as LF, so an agent of such a file may not be found.
  return (await loadCore()).agentsIn(source).flatMap(({ name, text }) => {
    const start = source.indexOf(text, end);
    return start < 0 ? [] : { name, start, end: (end = start + text.length) };
  });
}

/** Throws a `SyntaxError` if it doesn't parse. A file of another kind has none. */
export async function partsOf(path: string, text: string): Promise<Part[]> {
  if (path.endsWith(".html")) return elementsIn(text);
  if (path.endsWith(".myx")) return agentsIn(text);
  if (!path.endsWith(".js")) return [];
  const { body } = await parseJavaScript(text);
  return body.map((statement) => ({
    name: nameOfStatement(statement, text),
    start: statement.start,
    end: statement.end,
  }));
}
