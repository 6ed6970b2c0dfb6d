// For a flow's `define`: puts a model's function into its file, and runs the flow's examples of it in the sandbox.
import type { Node } from "acorn";
import { messageOf } from "../../base/errors.js";
import { parseJavaScript } from "../evaluators/javascript.js";
import { runGate } from "../evaluators/run-gate.js";
import type { Reply, Request } from "../language/core.js";
import type { Sources } from "../language/types.js";
import { readExamples, testsOf } from "./examples.js";
import { withExports } from "./exports.js";
import { nameOfStatement } from "./parts.js";

interface Declared {
  /** Of its statement. */
  start: number;
  /** Without any `export`: whether a name is exported is for the file and its tests to say. */
  node: Node;
}

/** To replace a declaration of several names would lose the others. */
const isOfOneName = (node: Node & { declarations?: unknown[] }): boolean =>
  node.type.endsWith("Declaration") && (node.declarations?.length ?? 1) === 1;

async function declarationsIn(text: string): Promise<Map<string, Declared>> {
  const found = new Map<string, Declared>();
  for (const statement of (await parseJavaScript(text)).body) {
    const declaration = "declaration" in statement && statement.declaration ? statement.declaration : statement;
    const name = isOfOneName(declaration) ? nameOfStatement(statement, text) : undefined;
    if (name !== undefined) found.set(name, { start: statement.start, node: declaration });
  }
  return found;
}

/** The whole file. Of the reply it takes the function and any new helper, so that a finished function stays as it is. */
export async function placeFunction(
  { path, text, name, reply }: Request & { type: "placeFunction" },
  tests: Sources["tests"],
): Promise<string> {
  try {
    const [known, offered] = [await declarationsIn(text), await declarationsIn(reply)];
    const written = offered.get(name);
    if (!written) throw new Error(`it does not declare ${name}`);
    const sourceOf = ({ start, end }: Node): string => reply.slice(start, end);
    const helpers = [...offered].filter(([each]) => each !== name && !known.has(each)).map(([, each]) => each);
    const added = helpers.map((helper) => `${sourceOf(helper.node)}\n\n`).join("");
    const old = known.get(name);
    const whole = old
      ? text.slice(0, old.start) +
        added +
        text.slice(old.start, old.node.start) +
        sourceOf(written.node) +
        text.slice(old.node.end)
      : `${text.trimEnd()}\n\n${added}${sourceOf(written.node)}\n`.trimStart();
    await parseJavaScript(whole);
    return await withExports(path, whole, tests);
  } catch (cause) {
    throw new Error(`the reply can't be used: ${messageOf(cause)}`, { cause });
  }
}

/** `files` are the candidate's, which the file may import. */
export async function checkExamples(
  { path, text, name, examples }: Request & { type: "checkExamples" },
  files: Record<string, string>,
  signal: AbortSignal,
): Promise<Reply> {
  const tests = testsOf(await readExamples(examples, name), path);
  const exported = await withExports(path, text, { ".test.js": tests }).catch((cause: unknown) => {
    throw new Error(`${path} does not parse: ${messageOf(cause)}`, { cause });
  });
  const all = Object.entries({ ...files, [path]: exported }).map(([path, content]) => ({ path, content }));
  const { status, message, passed } = await runGate("js-tests-v1", { files: all, tests }, signal);
  return { status, text: message, passed };
}
