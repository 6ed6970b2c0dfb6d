// Checks a call's arguments against a capability's JSON Schemas. The script chose the arguments, and a stranger's server
// may have written the schemas, so whatever goes wrong is a refusal.
import type { OutputUnit, Schema, SchemaDraft } from "@cfworker/json-schema";
import { schemaLibrary } from "#platform";
import { messageOf } from "../base/errors.js";
import type { JsonSchema, Value } from "../types.js";
import { isRecord } from "../base/validate.js";

/** Says what is wrong, if anything is. */
export type ArgumentCheck = (args: Value[]) => string | undefined;

/** A check may read the data this often, and so many times more for each value in it. `uniqueItems` is quadratic. */
const FREE_READS = 2_000_000;
const READS_PER_VALUE = 16;
/** Reading a string counts once more for each so many characters. */
const CHARACTERS_PER_READ = 32;
const LONGEST_QUOTE = 300;

/** The library can take minutes over a short string in these formats. */
const SLOW_FORMATS = ["url", "regex"];

type Validator = (data: unknown) => OutputUnit[];

/** These only say that a schema inside them failed, and that one's error follows. */
const WRAPPERS = /^(properties|patternProperties|items|prefixItems|\$ref|\$recursiveRef|allOf|if|dependentSchemas)$/;

const clip = (text: string): string => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);

function draftOf({ $schema }: JsonSchema): SchemaDraft {
  const draft = /draft-0([467])/.exec(String($schema))?.[1];
  if (draft === undefined) return "2020-12";
  return draft === "4" ? "4" : "7";
}

function validatorOf(given: JsonSchema): Validator {
  const { dereference, validate } = schemaLibrary();
  const schema = JSON.parse(JSON.stringify(given)) as Schema; // The library marks the schema that it is given.
  const parts = dereference(schema);
  for (const part of Object.values(parts)) {
    if (typeof part === "boolean") continue;
    if (typeof part.$dynamicRef === "string") throw new Error("`$dynamicRef` is not supported");
    if (SLOW_FORMATS.includes(part.format ?? "")) delete part.format;
  }
  return (data) => validate(data, schema, draftOf(given), parts).errors;
}

const readsOf = (value: unknown): number => 1 + (typeof value === "string" ? value.length / CHARACTERS_PER_READ : 0);

/** A copy of the data that throws once it has been read too often. */
function metered(data: Value): unknown {
  let readsLeft = FREE_READS;
  const spend = (reads: number): void => {
    if ((readsLeft -= reads) < 0) throw new RangeError("it is too large for what its schema asks");
  };
  const meter: ProxyHandler<object> = {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      spend(readsOf(value));
      return value;
    },
    ownKeys(target) {
      const keys = Reflect.ownKeys(target);
      for (const key of keys) spend(readsOf(key));
      return keys;
    },
  };
  const copy = (value: Value): unknown => {
    readsLeft += READS_PER_VALUE * readsOf(value);
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`JSON has no ${value}`);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return new Proxy(value.map(copy), meter);
    return new Proxy(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)])), meter);
  };
  return copy(data);
}

const stepsOf = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => decodeURI(step).replaceAll("~1", "/").replaceAll("~0", "~"));

/** The part of `schema` that has the failing keyword, or as near to it as plain keys lead. */
function partFor(schema: JsonSchema, { keywordLocation }: OutputUnit): unknown {
  let part: unknown = schema;
  for (const step of stepsOf(keywordLocation).slice(0, -1)) {
    const inner = (Object(part) as Record<string, unknown>)[step];
    if (typeof inner !== "object") break;
    part = inner;
  }
  return part;
}

function checkOf(schema: JsonSchema, name: string): (value: Value) => string | undefined {
  let validator: Validator | undefined;
  return (value) => {
    try {
      const errors = (validator ??= validatorOf(schema))(metered(value));
      const error = errors.find(({ keyword }) => !WRAPPERS.test(keyword)) ?? errors.at(0);
      if (!error) return undefined;
      const path = stepsOf(error.instanceLocation).map(
        (step) => `[${/^\d+$/.test(step) ? step : JSON.stringify(step)}]`,
      );
      const valid = clip(JSON.stringify(partFor(schema, error)));
      return `${name}${path.length > 0 ? `, at ${clip(path.join(""))},` : ""} must fit ${valid}. ${clip(error.error)}`;
    } catch (thrown) {
      return `${name} can't be checked against its schema: ${clip(messageOf(thrown).split("\n")[0])}`;
    }
  };
}

/** An argument that is left out is `void`, unless its schema has a `default`. A lone mesh that is left out is empty. */
export function argumentCheckOf(parameters: JsonSchema | JsonSchema[]): ArgumentCheck {
  const schemas = [parameters].flat();
  const absent: Value = isRecord(parameters) && parameters.type === "object" ? {} : null;
  const checks = schemas.map((schema, i) =>
    checkOf(schema, `argument ${i + 1}${typeof schema.title === "string" ? ` (${clip(schema.title)})` : ""}`),
  );
  return (args) => {
    if (args.length > checks.length) {
      return `it takes ${checks.length} ${checks.length === 1 ? "argument" : "arguments"}, but was given ${args.length}`;
    }
    for (const [i, check] of checks.entries()) {
      if (i >= args.length && "default" in schemas[i]) continue;
      const problem = check(i < args.length ? args[i] : absent);
      if (problem !== undefined) return problem;
    }
    return undefined;
  };
}
