// A contract, its tests and a flow, from a description and a few examples such as `slug("A b") -> "a-b"`.
import { ProjectError } from "../flow/errors.js";
import { parseJavaScript } from "../evaluators/javascript.js";

export interface Wish {
  description?: string;
  /** Each is a call of one function, then `->`, then what it returns. The arguments and the result are JSON. */
  examples?: readonly string[];
}

interface Example {
  name: string;
  call: string;
  result: string;
}

const FORM = 'Write a call, "->" and its result, in JSON, as in slug("A b") -> "a-b"';

function parsed(text: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(text));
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

async function examplesOf({ description = "", examples = [] }: Wish): Promise<Example[]> {
  if (description.trim() === "") throw new ProjectError("bad-example", "describe what the function does");
  const read = examples.filter((text) => text.trim() !== "").map(exampleIn);
  if (read.length === 0) throw new ProjectError("bad-example", `give at least one example. ${FORM}`);
  const { name } = read[0];
  const other = read.findIndex((each) => each.name !== name);
  if (other >= 0) throw new ProjectError("bad-example", `example ${other + 1} must call ${name}, as the first does`);
  const isFree = await parseJavaScript(`export function ${name}() {}; let test, assert`).catch(() => undefined);
  if (!isFree) throw new ProjectError("bad-example", `a function can't be named ${name}. Choose another name`);
  return read;
}

export async function fromExamples(name: string, wish: Wish): Promise<{ spec: string; flow: string; tests: string }> {
  const examples = await examplesOf(wish);
  const [first] = examples;
  const file = `${name.toLowerCase()}.js`;
  const description = `Write an ES module that exports function ${first.name}. ${wish.description?.trim() ?? ""} For example, ${first.call} returns ${first.result}.`;
  const tests = examples.map(
    ({ call, result }, i) => `test("example ${i + 1}", () => assert.deepEqual(${call}, ${result}));`,
  );
  return {
    spec: `module ${name} version "1" {
    description = ${JSON.stringify(description)};

    artifacts {
        file "${file}";
    }

    evaluate "js-v1" {
        hard tests = Pass("js-tests-v1");
    }
}
`,
    flow: `implement ${name} using "js-v1" {
    limit iterations 8, time 60m;
    policy = "local-files-v1";

    coder = await models.load(models.select(await models.list(), prefer = "coder"));
    contract = freeze(${name}.spec);
    draft = checkout("src");
    failures = none;

    while (!accepted(draft, contract)) {
        draft = await coder.revise(draft, contract, failures, format = "source", tries = 4);
        results = await evaluate(draft, contract);
        ruling = verify(contract, results);
        if (ruling.status == Pass) {
            return accept(draft, results);
        }
        checkpoint(draft, results);
        failures = ruling.violations;
    }
    return unresolved();
}
`,
    tests: `import { ${first.name} } from "./${file}";\n\n${tests.join("\n")}\n`,
  };
}
