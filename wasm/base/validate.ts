// Checks what a caller passed against a table of rules. A mistake is a TypeError that names the option.

export interface Rule {
  /** Completes "must be ...". */
  expected: string;
  accepts(value: unknown): boolean;
}

export type Rules<Shape> = { [Key in keyof Shape]-?: Rule };

export const rule = (expected: string, accepts: (value: unknown) => boolean): Rule => ({ expected, accepts });

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Map);

export function isPlain(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  // Another realm has an `Object.prototype` of its own.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

export const aBoolean = rule("true or false", (value) => typeof value === "boolean");
export const aString = rule("a string", (value) => typeof value === "string");
export const aFunction = rule("a function", (value) => typeof value === "function");
export const aRecord = rule("an object, by name", isRecord);
export const anAmount = rule("a number of 0 or more, or Infinity", (value) => typeof value === "number" && value >= 0);
export const aCount = rule(
  "a whole number of 0 or more, or Infinity",
  (value) => typeof value === "number" && value >= 0 && Math.floor(value) === value,
);

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : value instanceof Map ? "a Map" : "an object";
}

export function requireThat(value: unknown, expectation: Rule, name: string): void {
  if (expectation.accepts(value)) return;
  throw new TypeError(`\`${name}\` must be ${expectation.expected}, but is ${describe(value)}`);
}

/** An undefined property counts as absent. `owner` is the object's path, or empty for the options themselves. */
export function validate(given: unknown, rules: Record<string, Rule>, owner = ""): void {
  requireThat(given, aRecord, owner || "options");
  const record = given as Record<string, unknown>;
  for (const key in record) {
    const expectation = Object.hasOwn(rules, key) ? rules[key] : undefined;
    if (expectation && (record[key] === undefined || expectation.accepts(record[key]))) continue;
    const name = owner ? `${owner}.${key}` : key;
    if (!expectation)
      throw new TypeError(`Unknown option \`${name}\`. The known ones are ${Object.keys(rules).join(", ")}`);
    requireThat(record[key], expectation, name);
  }
}
