// Examples of a function, such as `slug("A b") -> "a-b"`, and the tests that they stand for.
import { parseJavaScript } from "../evaluators/javascript.js";
import { ProjectError } from "./errors.js";

export interface Example {
  name: string;
  call: string;
  result: string;
}

const FORM = 'Write a call, "->" and its result, in JSON, as in slug("A b") -> "a-b"';

/** A test would read these as other values. */
function refuseLossy(key: string, value: unknown): unknown {
  if (key === "__proto__" || value === Infinity || value === -Infinity) throw new RangeError(key);
  return value;
}

function parsed(text: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(text, refuseLossy));
  } catch {
    return undefined;
  }
}

/** A string may have an arrow in it, so each place is tried. */
function exampleIn(text: string, place: number): Example {
  const [, name, rest] = /^\s*([A-Za-z_$][\w$]*)\s*\((.*)$/s.exec(text) ?? ["", "", ""];
  for (const arrow of rest.matchAll(/\)\s*(?:->|=>|→)/g)) {
    const args = parsed(`[${rest.slice(0, arrow.index)}]`);
    const result = parsed(rest.slice(arrow.index + arrow[0].length));
    if (args !== undefined && result !== undefined) return { name, call: `${name}(${args.slice(1, -1)})`, result };
  }
  throw new ProjectError("bad-example", `example ${place + 1} can't be read. ${FORM}`);
}

/** They must all call one function: the one that is `named`, or else the first one's. */
export async function readExamples(texts: readonly string[], named?: string): Promise<Example[]> {
  const read = texts.map(exampleIn);
  if (read.length === 0) throw new ProjectError("bad-example", `give at least one example. ${FORM}`);
  const name = named ?? read[0].name;
  const other = read.findIndex((each) => each.name !== name);
  if (other >= 0) {
    throw new ProjectError(
      "bad-example",
      `example ${other + 1} must call ${name}${named ? "" : ", as the first does"}`,
    );
  }
  const isFree = await parseJavaScript(`export function ${name}() {}; let test, assert`).catch(() => undefined);
  if (!isFree) throw new ProjectError("bad-example", `a function can't be named ${name}. Choose another name`);
  return read;
}

/** A test file for the gate `js-tests-v1`. */
export function testsOf(examples: Example[], path: string): string {
  const tests = examples.map(
    ({ call, result }, i) => `test("example ${i + 1}", () => assert.deepEqual(${call}, ${result}));`,
  );
  return `import { ${examples[0].name} } from "./${path}";\n\n${tests.join("\n")}\n`;
}
