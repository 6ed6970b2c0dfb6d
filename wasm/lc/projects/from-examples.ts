// A contract, its tests and a flow, from a description and a few examples such as `slug("A b") -> "a-b"`.
import { ProjectError } from "../flow/errors.js";
import { readExamples, testsOf } from "../flow/examples.js";

export interface Wish {
  description?: string;
  /** Each is a call of one function, then `->`, then what it returns. The arguments and the result are JSON. */
  examples?: readonly string[];
}

export async function fromExamples(name: string, wish: Wish): Promise<{ spec: string; flow: string; tests: string }> {
  const work = wish.description?.trim() ?? "";
  if (work === "") throw new ProjectError("bad-example", "describe what the function does");
  const examples = await readExamples(wish.examples?.filter((text) => text.trim() !== "") ?? []);
  const [first] = examples;
  const file = `${name.toLowerCase()}.js`;
  const description = `Write an ES module that exports function ${first.name}. ${work} For example, ${first.call} returns ${first.result}.`;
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
    tests: testsOf(examples, file),
  };
}
