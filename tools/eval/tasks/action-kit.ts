// What the held-out tasks are written with.
import type { JsonSchema, Native, Value } from "../../../wasm/types.js";
import { type Globals, HELD_OUT, type Task, type Tool } from "./task.js";
import { callText } from "./wording.js";

export const [string, number] = [{ type: "string" }, { type: "number" }];

export const listOf = (items: JsonSchema): JsonSchema => ({ type: "array", items });

export const tool = (
  name: string,
  description: string,
  parameters: Tool["parameters"],
  more?: Partial<Tool>,
): Tool => ({ name, description, parameters, ...more });

/** Meshes with these keys, from rows of values. */
export const table = (keys: string[], ...rows: Value[][]): Value[] =>
  rows.map((row) => Object.fromEntries(keys.map((key, i) => [key, row[i]])));

function nativeOf({ description, parameters, returns, answers, failsFor = [] }: Tool): Native {
  return {
    description,
    parameters: Object.entries(parameters).map(([title, schema]) => ({ title, ...schema })),
    returns,
    call(args: Value[]) {
      const first = args.at(0) ?? null;
      if (failsFor.includes(first)) throw new Error("it was declined");
      return answers?.[first as string];
    },
  };
}

/** `cases` are the inputs, each with the calls that it must lead to, as `[name, ...arguments]`. */
export function action(id: string, text: string, tools: Tool[], cases: [Globals, ...[string, ...Value[]][]][]): Task {
  const [example, ...hidden] = cases.map(([globals, ...calls]) => ({
    globals,
    ledger: calls.map(([name, ...args]) => callText(name, args)),
  }));
  const natives = Object.fromEntries(tools.map((each) => [each.name, nativeOf(each)]));
  return { id, bucket: HELD_OUT, text, tools, natives, example, hidden };
}
