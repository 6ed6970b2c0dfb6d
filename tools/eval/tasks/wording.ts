// Puts a task into words for a model. A twin says the same as its task, in Python's terms.
import type { Value } from "../../../wasm/types.js";
import { type CallCheck, type Check, type Construct, HELD_OUT, type Language, type VisibleTask } from "./task.js";

const IN_PYTHON: Record<string, string> = {
  "an agent": "a function",
  agent: "function",
  reports: "returns",
  Emit: "Print",
  emit: "print",
  mesh: "dict",
  meshes: "dicts",
  live: "True",
  dead: "False",
};
const MYXO_TERMS = new RegExp(`\\b(${Object.keys(IN_PYTHON).join("|")})\\b`, "g");

const translate = (text: string, language: Language): string =>
  language === "myxo" ? text : text.replace(MYXO_TERMS, (term) => IN_PYTHON[term] ?? term);

export const nameOf = (construct: Construct): string =>
  construct === "pipeline" ? "a `|` pipeline" : `\`${construct}\``;

/** As the language writes it. */
export function literal(value: Value, language: Language): string {
  if (value === null) return language === "myxo" ? "void" : "None";
  if (typeof value === "boolean") return translate(value ? "live" : "dead", language);
  if (typeof value !== "object") return typeof value === "string" ? JSON.stringify(value) : String(value);
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, language)).join(", ")}]`;
  const pairs = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${literal(item, language)}`);
  return `{${pairs.join(", ")}}`;
}

/** An entry of a ledger. A number keeps 12 digits, so that `x * 0.1` is as right as `x / 10`. */
export function callText(name: string, args: Value[]): string {
  const rounded = args.map((arg) => (typeof arg === "number" ? Number(arg.toPrecision(12)) : arg));
  return `${name}(${rounded.map((arg) => literal(arg, "myxo")).join(", ")})`;
}

/** The statements that come before the check's call. */
export const setUpOf = ({ given = {} }: CallCheck, language: Language): string[] =>
  Object.entries(given).map(([name, value]) => `${language === "myxo" ? "seed " : ""}${name} = ${value}`);

export const listed = (lines: string[]): string => (lines.length > 0 ? lines.join(", ") : "nothing");

/** A sentence with no capital, such as "`f(1)` gives 2". */
export function describe(check: Check, language: Language): string {
  if ("call" in check) {
    const after = setUpOf(check, language).map((statement) => `after \`${statement}\`, `);
    return `${after.join("")}\`${check.call}\` gives ${literal(check.gives, language)}`;
  }
  const inputs = Object.entries(check.globals).map(([name, value]) => `\`${name}\` is ${literal(value, language)}`);
  const result =
    "ledger" in check ? `calls are ${listed(check.ledger)}` : `lines of output are ${listed(check.output)}`;
  return `if ${inputs.join(" and ")}, the ${result}`;
}

export function requestFor({ bucket, text, uses, example }: VisibleTask, language: Language): string {
  if (bucket === HELD_OUT) return text;
  const inputs = "globals" in example ? Object.keys(example.globals).map((name) => `\`${name}\``) : [];
  return [
    translate(text, language),
    uses && language === "myxo" && `Use ${nameOf(uses)}.`,
    `For example, ${describe(example, language)}.`,
    inputs.length > 0 && `Do not define ${inputs.join(" or ")}: the script starts with the real value.`,
  ]
    .filter(Boolean)
    .join(" ");
}
