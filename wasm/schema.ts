// Checks a call's arguments against a capability's JSON Schemas. The script chose the arguments, and a stranger's server
// may have written the schemas, so whatever goes wrong is a refusal.
import type { OutputUnit, Schema, SchemaDraft, Validator } from "@cfworker/json-schema";
import { schemaLibrary } from "#platform";
import { messageOf } from "./errors.js";
import type { JsonSchema, Value } from "./types.js";
import { isRecord } from "./validate.js";

/** Says what is wrong, if anything is. */
export type ArgumentCheck = (args: Value[]) => string | undefined;

type Checker = Pick<Validator, "validate">;

/** A check may read the data this often, and so many times more for each value in it. `uniqueItems` is quadratic. */
const FREE_READS = 2_000_000;
const READS_PER_VALUE = 16;
const LONGEST_QUOTE = 300;

/** These only say that a schema inside them failed, and that one's error follows. */
const WRAPPERS = /^(properties|patternProperties|items|prefixItems|\$ref|\$recursiveRef|allOf|if|dependentSchemas)$/;

const clip = (text: string): string => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);

function draftOf({ $schema }: JsonSchema): SchemaDraft {
  const draft = /draft-0([467])/.exec(String($schema))?.[1];
  if (draft === undefined) return "2020-12";
  return draft === "4" ? "4" : "7";
}

function validatorOf(schema: JsonSchema): Checker {
  // The library marks the schema that it is given. Its "url" is no standard format, and can take exponential time.
  const omitUrl = (key: string, value: unknown): unknown => (key === "format" && value === "url" ? undefined : value);
  return new (schemaLibrary().Validator)(JSON.parse(JSON.stringify(schema, omitUrl)) as Schema, draftOf(schema));
}

/** A copy of the data that throws once it has been read too often. */
function metered(data: Value): unknown {
  let readsLeft = FREE_READS;
  const spend = (reads: number): void => {
    if ((readsLeft -= reads) < 0) throw new RangeError("it is too large for what its schema asks");
  };
  const meter: ProxyHandler<object> = {
    get: (target, key) => (spend(1), Reflect.get(target, key) as unknown),
    ownKeys(target) {
      const keys = Reflect.ownKeys(target);
      spend(keys.length);
      return keys;
    },
  };
  const copy = (value: Value): unknown => {
    readsLeft += READS_PER_VALUE;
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
  let validator: Checker | undefined;
  return (value) => {
    try {
      const { errors } = (validator ??= validatorOf(schema)).validate(metered(value));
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
