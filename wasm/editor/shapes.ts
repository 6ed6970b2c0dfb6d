// The words in which data and schemas are described to a model. A stranger may have written any part of
// those, so text is quoted and everything is bounded.
import { excerpt } from "../base/excerpt.js";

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

export const TYPE_NAMES = new Map<unknown, string>([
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
