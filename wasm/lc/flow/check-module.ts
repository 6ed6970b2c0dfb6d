// Finds what is wrong with a contract and its flow, without running anything.
import { aString, requireThat, type Rules, validate } from "../../base/validate.js";
import { loadCore } from "../language/core.js";
import { allEvaluators, anEvaluatorList } from "../evaluators/registry.js";
import type { Diagnostic, Evaluator } from "../language/types.js";

export interface ModuleToCheck {
  spec: string;
  flow: string;
  /** What the two files are called, without their endings. The declared name must match it. */
  name?: string;
  /** Besides the built-in ones. */
  evaluators?: readonly Evaluator[];
}

const rules: Rules<ModuleToCheck> = { spec: aString, flow: aString, name: aString, evaluators: anEvaluatorList };

/** The contract's diagnostics, then the flow's, each in source order. */
export async function checkModule(module: ModuleToCheck): Promise<Diagnostic[]> {
  validate(module, rules);
  const { spec, flow, name, evaluators } = module;
  requireThat(spec, aString, "spec");
  requireThat(flow, aString, "flow");
  return (await loadCore()).check({ spec, flow, tests: {} }, name, allEvaluators(evaluators));
}
