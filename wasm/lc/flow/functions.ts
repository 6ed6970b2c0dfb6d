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

const refusing =
  (what: string) =>
  (cause: unknown): never => {
    throw new Error(`${what}: ${messageOf(cause)}`, { cause });
  };

/** To replace a declaration of several names would lose the others. */
const isOfOneName = (node: Node & { declarations?: unknown[] }): boolean =>
  node.type.endsWith("Declaration") && (node.declarations?.length ?? 1) === 1;

/** Without any `export`: whether a name is exported is for the file and its tests to say. */
async function declarationOf(name: string, text: string): Promise<Node | undefined> {
  const statement = (await parseJavaScript(text)).body.findLast((each) => nameOfStatement(each, text) === name);
  const node = statement && "declaration" in statement && statement.declaration ? statement.declaration : statement;
  return node && isOfOneName(node) ? node : undefined;
}

async function withDeclaration(text: string, name: string, declaration: string): Promise<string> {
  const old = await declarationOf(name, text);
  const whole = old
    ? text.slice(0, old.start) + declaration + text.slice(old.end)
    : `${text.trimEnd()}\n\n${declaration}\n`.trimStart();
  await parseJavaScript(whole);
  return whole;
}

/** The whole file. It takes nothing else from the reply, which could change what the file's other functions do. */
export async function placeFunction(
  { path, text, name, reply }: Request & { type: "placeFunction" },
  tests: Sources["tests"],
): Promise<string> {
  const written = await declarationOf(name, reply).catch(refusing("the reply does not parse"));
  if (!written) throw new Error(`the reply does not declare ${name}`);
  const source = reply.slice(written.start, written.end);
  // Without its semicolon, a `const` could run on into the file's next line.
  const declaration = written.type === "VariableDeclaration" ? source.replace(/;?$/, ";") : source;
  const whole = await withDeclaration(text, name, declaration)
    .then((placed) => withExports(path, placed, tests))
    .catch(refusing(`${path} would not parse with this function`));
  return text.includes("\r\n") ? whole.replace(/\r?\n/g, "\r\n") : whole;
}

/** `files` are the candidate's, which the file may import. Throws if no function in this file could meet the examples. */
export async function checkExamples(
  { path, text, name, examples }: Request & { type: "checkExamples" },
  files: Record<string, string>,
  signal: AbortSignal,
): Promise<Reply> {
  const tests = testsOf(await readExamples(examples, name), path);
  const content = await withExports(path, text, { ".test.js": tests }).catch(refusing(`${path} does not parse`));
  const all = Object.entries({ ...files, [path]: content }).map(([path, content]) => ({ path, content }));
  const run = (tests: string) => runGate("js-tests-v1", { files: all, tests }, signal);
  const { status, message, passed, total } = await run(tests);
  if (status === "Pass") return { status, passed };

  await withDeclaration(text, name, `function ${name}() {}`).catch(refusing(`${name} needs a declaration of its own`));
  const loaded = total ? undefined : await run(`import "./${path}"; test("loads", () => {});`);
  if (loaded && loaded.status !== "Pass") throw new Error(`${path} does not load as a module: ${loaded.message}`);
  return { status, text: message, passed };
}
