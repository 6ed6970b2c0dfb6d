// Reads a candidate's JavaScript without running it.
import type { Node, Program } from "acorn";
import { TRACER } from "./gate.js";

/** As a script, or else as a module. Throws a `SyntaxError`. */
export async function parseJavaScript(text: string): Promise<Program> {
  const { parse } = await import("acorn");
  const options = { ecmaVersion: "latest", locations: true } as const;
  try {
    return parse(text, { ...options, sourceType: "script" });
  } catch {
    return parse(text, { ...options, sourceType: "module" });
  }
}

const isNode = (given: unknown): given is Node & Record<string, unknown> =>
  typeof (given as Partial<Node> | null)?.type === "string";

/** The same file with the same lines, in which each statement inside a block first calls the tracer. */
export async function tracing(text: string): Promise<string> {
  const insertions: [offset: number, text: string][] = [];
  const waiting: unknown[] = [await parseJavaScript(text)];
  for (let node; (node = waiting.pop()) !== undefined;) {
    if (!isNode(node)) continue;
    for (const child of Object.values(node).flat()) if (isNode(child)) waiting.push(child);
    const call = ({ loc }: Node): string => `${TRACER}(${loc?.start.line ?? 0});`;
    const listed = node.type === "BlockStatement" ? node.body : node.type === "SwitchCase" ? node.consequent : [];
    for (const statement of listed as Node[]) insertions.push([statement.start, call(statement)]);
    for (const branch of node.type === "IfStatement" ? [node.consequent, node.alternate] : []) {
      if (isNode(branch) && branch.type !== "BlockStatement")
        insertions.push([branch.start, `{${call(branch)}`], [branch.end, "}"]);
    }
  }
  // At one place, a branch must close before the next statement begins.
  insertions.sort(([a, first], [b, second]) => a - b || Number(second === "}") - Number(first === "}"));
  const pieces = insertions.map(([offset, added], i) => text.slice(insertions[i - 1]?.[0] ?? 0, offset) + added);
  return pieces.join("") + text.slice(insertions.at(-1)?.[0] ?? 0);
}
