// Runs a reply behind the fence. `execute` skips `test` blocks, so a reply's own tests count for nothing.
import { plan } from "../../../wasm/run/check.js";
import { formatError } from "../../../wasm/base/errors.js";
import { execute } from "../../../wasm/run/execute.js";
import { loadTools } from "../../../wasm/engine/tools-binary.js";
import type { Entry, Options, ScriptError, Value } from "../../../wasm/types.js";
import { type Fault, firstFault, type Runner } from "./judge.js";
import type { Check, VisibleTask } from "../tasks/task.js";
import { callText, listed, nameOf, setUpOf } from "../tasks/wording.js";

/** Steps end an endless reply, so that a busy machine gives the same score. */
const LIMITS = { maxSteps: 1_000_000, maxMemory: 16 << 20, maxOutput: 64 << 10, seed: 1 };

const ANSWER = "the call's answer";

export const optionsFor = ({ natives }: VisibleTask, check: Check): Options => ({
  natives,
  globals: "globals" in check ? check.globals : undefined,
});

function faultOf(error: ScriptError): Fault {
  const { kind } = error;
  return {
    error: kind === "syntax" || kind === "fence" || kind === "limit" ? kind : "runtime",
    message: formatError(error),
  };
}

/** A tool's failure is the task's doing, so such a call counts as any other. */
function ledgerOf(entries: Entry[], { tools }: VisibleTask): string[] {
  const onlyReads = (name: string): boolean => tools?.find((tool) => tool.name === name)?.answers !== undefined;
  return entries
    .filter(({ cap }) => !onlyReads(cap))
    .map(({ cap, args, outcome }) => callText(cap, args) + (outcome === "refused" ? " refused" : ""));
}

const answerIn = (value: Value): Value | undefined => (value as Record<string, Value> | null)?.[ANSWER];

export const myxoRunner: Runner = {
  language: "myxo",

  async observe(source, task, check, signal) {
    const driver = "call" in check ? [...setUpOf(check, "myxo"), `report { "${ANSWER}": ${check.call} }`] : [];
    const result = await execute([source, ...driver].join("\n"), { ...optionsFor(task, check), ...LIMITS, signal });
    signal?.throwIfAborted();
    if (result.error) return faultOf(result.error);
    const value = "call" in check ? answerIn(result.value) : null;
    if (value === undefined) {
      return { error: "wrong-answer", message: "A `report` outside the agent ends the script too early. Remove it." };
    }
    return { output: result.output, value, ledger: ledgerOf(result.audit, task) };
  },

  async inspect(source, task, checks, signal) {
    const { declares, uses } = task;
    if (
      declares &&
      String(plan(source, optionsFor(task, task.example)).declared.toSorted()) !== String(declares.toSorted())
    ) {
      return { error: "wrong-manifest", message: `\`needs\` must name only ${listed(declares)}.` };
    }
    if (!uses) return undefined;
    const rest = (await loadTools()).withoutConstruct(source, uses);
    if (rest !== "" && (await firstFault(this, rest, task, checks, signal))) return undefined;
    return { error: "missing-construct", message: `The result must come from ${nameOf(uses)}, and does not.` };
  },
};

export const fencedPythonRunner: Runner = {
  language: "python",
  isFenced: true,

  async observe(source, task, check, signal) {
    const driver = "call" in check ? [...setUpOf(check, "python"), check.call] : ["None"];
    const options = { ...optionsFor(task, check), ...LIMITS, signal };
    const { error, output, value, audit } = await execute([source, ...driver].join("\n"), {
      ...options,
      language: "python",
    });
    signal?.throwIfAborted();
    return error ? faultOf(error) : { output, value, ledger: ledgerOf(audit, task) };
  },
};
