// The evaluators that a check or a run knows: the built-in ones, and the host's.
import { aFunction, aString, requireThat, rule } from "../../base/validate.js";
import { builtinEvaluators } from "./index.js";
import type { Evaluator } from "../language/types.js";

export const anEvaluatorList = rule("an array of evaluators", Array.isArray);

export function allEvaluators(added: readonly Evaluator[] = []): readonly Evaluator[] {
  const all = [...builtinEvaluators];
  for (const [index, evaluator] of added.entries()) {
    const name = `evaluators[${index}]`;
    const given = Object(evaluator) as Record<string, unknown>;
    for (const key of ["group", "id", "version"]) requireThat(given[key], aString, `${name}.${key}`);
    requireThat(given.evaluate, aFunction, `${name}.evaluate`);
    // Evidence would then name one evaluator and rest on another.
    if (all.some(({ group, id }) => group === evaluator.group && id === evaluator.id)) {
      throw new TypeError(`\`${name}\` has the group and id of an evaluator that is already registered`);
    }
    all.push(evaluator);
  }
  return all;
}
