// Finds what is wrong with a contract and its flow, without running anything.
import { aRecord, aString, requireThat, type Rules, validate } from "../../base/validate.js";
import { loadCore } from "../language/core.js";
import { allEvaluators, anEvaluatorList } from "../evaluators/registry.js";
import type { Diagnostic, Evaluator, Sources } from "../language/types.js";

export interface ModuleToCheck {
  spec: string;
  flow: string;
  /** Its test files, by ending, such as ".test.js". */
  tests?: Record<string, string>;
  /** What the two files are called, without their endings. The declared name must match it. */
  name?: string;
  /** Besides the built-in ones. */
  evaluators?: readonly Evaluator[];
}

const rules: Rules<ModuleToCheck> = {
  spec: aString,
  flow: aString,
  tests: aRecord,
  name: aString,
  evaluators: anEvaluatorList,
};

/** Of the test files that the contract's gates read. */
export async function testDiagnostics(
  { spec, tests }: Omit<Sources, "flow">,
  name: string,
  evaluators: readonly Evaluator[],
): Promise<Diagnostic[]> {
  const found: Diagnostic[] = [];
  for (const evaluator of evaluators) {
    const { id, testSuffix = "" } = evaluator;
    const fault =
      Object.hasOwn(tests, testSuffix) && spec.includes(id) && (await evaluator.checkTests?.(tests[testSuffix]));
    if (!fault) continue;
    const end = { endLine: fault.line, endColumn: fault.column + 1 };
    const hint = "mend the test file; no candidate could pass it";
    found.push({
      severity: "error",
      code: "TEST_SYNTAX",
      ...fault,
      hint,
      file: name + testSuffix,
      ...end,
      excerpt: "",
    });
  }
  return found;
}

/** The contract's diagnostics, then the flow's, each in source order, and then the test files'. */
export async function checkModule(module: ModuleToCheck): Promise<Diagnostic[]> {
  validate(module, rules);
  const { spec, flow, tests = {}, name, evaluators } = module;
  requireThat(spec, aString, "spec");
  requireThat(flow, aString, "flow");
  const all = allEvaluators(evaluators);
  const found = (await loadCore()).check({ spec, flow, tests: {} }, name, all);
  return [...found, ...(await testDiagnostics({ spec, tests }, name ?? "", all))];
}
