// Describes schemas to a model, in Myxo's own terms. A tool's server or a stranger may have written any part of
// them, so text is quoted and everything is bounded.
import { isRecord } from "../base/validate.js";
import { excerpt } from "../base/excerpt.js";

export const DEEPEST = 3;
const MOST_PARTS = 16;
const LONGEST_SHAPE = 1500;

/** How the control tokens of chat templates open, as in `<|im_end|>`, `</s>` and `[INST]`. A space after it spoils one. */
const CONTROL_TOKEN = /<(?=[|｜]|\/?\w+>)|\[(?=\/?[A-Z_]{3,}\])/gu;

export const defused = (text: string): string => text.replace(CONTROL_TOKEN, "$& ");

/** One short line in quotes, which can't end its message, open a heading or hide characters. */
export const quoted = (text: string): string => JSON.stringify(defused(excerpt(text.replace(/\p{Cf}/gu, ""))));

export const keyOf = (key: string): string => (/^[A-Za-z_]\w{0,63}$/.test(key) ? key : quoted(key));

/** Stops describing once there is enough, so that the work is bounded too. */
export function listed<Part>(parts: readonly Part[], describe: (part: Part) => string, separator = ", "): string {
  const texts: string[] = [];
  let length = 0;
  for (const part of parts.slice(0, MOST_PARTS)) {
    const text = describe(part);
    if ((length += text.length) > LONGEST_SHAPE && texts.length > 0) break;
    texts.push(text);
  }
  return [...texts, ...(texts.length < parts.length ? ["..."] : [])].join(separator);
}

const TYPE_NAMES = new Map<unknown, string>([
  ["string", "string"],
  ["number", "number"],
  ["integer", "number"],
  ["boolean", "bool"],
  ["null", "void"],
  ["array", "list"],
  ["object", "mesh"],
]);

export function typeNameOf(value: unknown): string {
  if (value === null || value === undefined) return "void";
  return TYPE_NAMES.get(Array.isArray(value) ? "array" : typeof value) ?? "any";
}

function literalOf(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "boolean") return value ? "live" : "dead";
  return typeof value === "number" ? String(value) : typeNameOf(value);
}

export const noteOn = (schema: unknown): string =>
  isRecord(schema) && typeof schema.description === "string" ? ` (${quoted(schema.description)})` : "";

export function shapeOfSchema(schema: unknown, depth = 0): string {
  if (!isRecord(schema)) return "any";
  const { type, properties, required, items } = schema;
  const literals = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(literals)) return listed(literals, literalOf, " or ");
  if (depth < DEEPEST) {
    const inner = (part: unknown): string => shapeOfSchema(part, depth + 1);
    const choices = schema.anyOf ?? schema.oneOf;
    if (Array.isArray(choices)) return listed(choices, inner, " or ");
    if (isRecord(items)) return `[${inner(items)}]`;
    if (isRecord(properties)) {
      const mark = (key: string): string => (Array.isArray(required) && !required.includes(key) ? "?" : "");
      const field = ([key, part]: [string, unknown]): string =>
        `${keyOf(key)}${mark(key)}: ${inner(part)}${noteOn(part)}`;
      return `{ ${listed(Object.entries(properties), field)} }`;
    }
  }
  return listed([type].flat(), (name) => TYPE_NAMES.get(name) ?? "any", " or ");
}
