// Describes a JSON Schema in Myxo's own terms, such as `{ to: string, cents?: number }`.
import { isRecord } from "../base/validate.js";
import type { JsonSchema } from "../types.js";
import { keyOf, listed, quoted, TYPE_NAMES, typeNameOf } from "./shapes.js";

/** Of lists and meshes inside each other. */
const DEEPEST = 5;
/** References can make a small schema stand for a huge one, so only this many parts are looked at. */
const MOST_VISITS = 500;
/** Of one part. Far more than are shown. */
const MOST_KEYS = 100;

const KEYWORDS = "type const enum anyOf oneOf items prefixItems additionalProperties".split(" ");

function literalOf(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "boolean") return value ? "live" : "dead";
  return typeof value === "number" ? String(value) : typeNameOf(value);
}

export const noteOn = (schema: unknown): string =>
  isRecord(schema) && typeof schema.description === "string" ? ` (${quoted(schema.description)})` : "";

const listOf = (given: unknown): unknown[] => (Array.isArray(given) ? given : []);
const recordOf = (given: unknown): JsonSchema => (isRecord(given) ? given : {});

const merged = (first: JsonSchema, second: JsonSchema): JsonSchema => ({
  ...first,
  ...second,
  ...(isRecord(first.properties) && { properties: { ...first.properties, ...recordOf(second.properties) } }),
  ...(Array.isArray(first.required) && {
    required: [...new Set([...listOf(first.required), ...listOf(second.required)])],
  }),
});

/** Only what is described, since merging copies each key. */
function trimmed(schema: JsonSchema): JsonSchema {
  const kept = Object.fromEntries(KEYWORDS.flatMap((key) => (key in schema ? [[key, schema[key]]] : [])));
  const { properties, required } = schema;
  if (Array.isArray(required)) kept.required = required.slice(0, MOST_KEYS);
  if (isRecord(properties)) kept.properties = Object.fromEntries(Object.entries(properties).slice(0, MOST_KEYS));
  return kept;
}

/** Only a pointer into the same schema leads anywhere. */
function targetOf(root: unknown, pointer: string): unknown {
  if (!pointer.startsWith("#")) return undefined;
  const steps = pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return steps.reduce((part, step) => Object.getOwnPropertyDescriptor(Object(part), step)?.value as unknown, root);
}

class Describer {
  readonly #root: unknown;
  readonly #trimmed = new Map<JsonSchema, JsonSchema>();
  #visitsLeft = MOST_VISITS;

  constructor(root: unknown) {
    this.#root = root;
  }

  /** `followed` has the references that led here, so that a type which holds itself is described once. */
  shapeOf(given: unknown, depth: number, followed: string[]): string {
    const trail = [...followed];
    const { anyOf, oneOf, ...schema } = this.#flattened(given, trail);
    const literals = "const" in schema ? [schema.const] : schema.enum;
    if (Array.isArray(literals)) return listed(literals, literalOf, " or ");

    const choices = listOf(anyOf ?? oneOf);
    if (choices.length > 0) {
      const choiceOf = (choice: unknown): string => {
        const branch = [...trail];
        return this.shapeOf(merged(schema, this.#flattened(choice, branch)), depth, branch);
      };
      return listed(choices, choiceOf, " or ");
    }
    const types = [schema.type].flat();
    const inside = depth < DEEPEST ? this.#insideOf(schema, (part) => this.shapeOf(part, depth + 1, trail)) : undefined;
    if (inside !== undefined) return types.includes("null") ? `${inside} or void` : inside;
    return listed(types, (name) => TYPE_NAMES.get(name) ?? "any", " or ");
  }

  /** The required keys come first and in their order, which is also how a tool takes them by position. */
  #insideOf(schema: JsonSchema, inner: (part: unknown) => string): string | undefined {
    const { properties, required, items, prefixItems = items, additionalProperties } = schema;
    if (Array.isArray(prefixItems)) return `[${listed(prefixItems, inner)}]`;
    if (isRecord(items)) return `[${inner(items)}]`;
    if (!isRecord(properties)) {
      return isRecord(additionalProperties) ? `{ <key>: ${inner(additionalProperties)} }` : undefined;
    }
    const needed = new Set(listOf(required).filter((key) => typeof key === "string"));
    const field = (key: string): string => {
      const part = Object.hasOwn(properties, key) ? properties[key] : undefined;
      const isOptional = !needed.has(key) && (Array.isArray(required) || "default" in recordOf(part));
      return `${keyOf(key)}${isOptional ? "?" : ""}: ${inner(part)}${noteOn(part)}`;
    };
    return `{ ${listed([...new Set([...needed, ...Object.keys(properties)])], field)} }`;
  }

  /** One schema for a part with its `$ref` and its `allOf`. The references that it follows are added to `trail`. */
  #flattened(given: unknown, trail: string[]): JsonSchema {
    if (!isRecord(given) || this.#visitsLeft-- <= 0) return {};
    const { $ref, allOf } = given;
    const own = this.#trimmed.get(given) ?? trimmed(given);
    this.#trimmed.set(given, own);
    const parts = listOf(allOf).slice(0, this.#visitsLeft);
    if (typeof $ref === "string") {
      const target = recordOf(targetOf(this.#root, $ref));
      parts.unshift(trail.includes($ref) ? { type: target.type } : target);
      trail.push($ref);
    }
    return [...parts.map((part) => this.#flattened(part, trail)), own].reduce(merged);
  }
}

export const shapeOfSchema = (schema: unknown): string => new Describer(schema).shapeOf(schema, 0, ["#"]);
