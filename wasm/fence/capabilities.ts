// Gathers `natives`, `mcp`, `policy` and `allow` into the capabilities of one run. The engine enforces their terms.
import type { Engine } from "../engine/load.js";
import { messageOf } from "../base/errors.js";
import { hasMcpClient, joinedTools } from "../mcp/servers.js";
import { MCP_TOOL, mcpNatives, namedArguments, requiredOf } from "../mcp/natives.js";
import { acceptedByBoth, acceptedLabels, someLabels, unionOf } from "./labels.js";
import { type ArgumentCheck, argumentCheckOf } from "./schema.js";
import type { Call, DescribedNative, JsonSchema, Meter, Native, Options, Policy, Value } from "../types.js";
import {
  aBoolean,
  aCount,
  aFunction,
  anAmount,
  aString,
  isRecord,
  requireThat,
  rule,
  type Rules,
  validate,
} from "../base/validate.js";

export interface Capability extends Required<Omit<Policy, "meter" | "confirm" | "keepResults">> {
  /** A call with a larger amount needs approval. It is -Infinity if all do, and Infinity if none. */
  confirmAbove: number;
  keepResults: boolean | undefined;
  call: Call;
  meter: Meter | undefined;
  /** How many arguments it takes. An MCP tool also takes one mesh. */
  arity: { fewest: number; most: number };
  /** For an MCP tool, the properties that a call may give by position. */
  positions: string[] | undefined;
  /** By position. One that has no `title` is empty. */
  parameterNames: string[];
  checkArguments: ArgumentCheck | undefined;
  /** What the other end receives for these arguments. */
  asSent: (args: Value[]) => Value[];
}

export const policyRules: Rules<Policy> = {
  meter: rule(
    '"value", "count" or { field: "name" }',
    (meter) => meter === "value" || meter === "count" || (isRecord(meter) && typeof meter.field === "string"),
  ),
  max: anAmount,
  total: anAmount,
  perRun: aCount,
  unsafe: aBoolean,
  confirm: rule(
    "true, false or { above: amount }",
    (given) =>
      aBoolean.accepts(given) || (isRecord(given) && Object.keys(given).length === 1 && anAmount.accepts(given.above)),
  ),
  keepResults: aBoolean,
  idempotent: aBoolean,
  timeoutMs: anAmount,
  labels: someLabels,
  accepts: acceptedLabels,
  sealed: aBoolean,
};

const aSchema = rule("a JSON Schema", (schema) => typeof schema === "object" && schema !== null);
const aNative = rule(
  "a function, or an object with `call`",
  (native) => typeof native === "function" || isRecord(native),
);

const nativeRules: Rules<DescribedNative> = {
  ...policyRules,
  call: aFunction,
  description: aString,
  parameters: rule("a JSON Schema, or an array with one for each argument", (given) => [given].flat().every(isRecord)),
  returns: aSchema,
};

type ArgumentTerms = Pick<Capability, "arity" | "positions" | "parameterNames" | "asSent" | "checkArguments">;

const isOptional = (schema: JsonSchema): boolean =>
  "default" in schema || schema.type === undefined || [schema.type].flat().includes("null");

function nativeTermsOf({ parameters }: DescribedNative): ArgumentTerms {
  const arity = Array.isArray(parameters)
    ? { fewest: parameters.findLastIndex((schema) => !isOptional(schema)) + 1, most: parameters.length }
    : { fewest: 0, most: parameters ? 1 : Infinity };
  return {
    arity,
    positions: undefined,
    parameterNames: Array.isArray(parameters)
      ? parameters.map(({ title }) => (typeof title === "string" ? title : ""))
      : [],
    asSent: (args) => args,
    checkArguments: parameters && argumentCheckOf(parameters),
  };
}

/** If the budget `measuresFirst`, a second argument could carry an amount that it never saw, so there is none. */
function toolTermsOf({ parameters }: DescribedNative, measuresFirst: boolean): ArgumentTerms {
  const schema = parameters as JsonSchema | undefined;
  const check = argumentCheckOf(schema ?? {});
  const positions = requiredOf(schema).slice(0, measuresFirst ? 1 : undefined);
  const asSent = (args: Value[]): Value[] => [namedArguments(positions, args)];
  const checkArguments: ArgumentCheck = (args) => {
    try {
      const sent = asSent(args);
      return check(sent);
    } catch (thrown) {
      return messageOf(thrown);
    }
  };
  return {
    arity: { fewest: positions.length, most: positions.length },
    positions,
    parameterNames: positions,
    asSent: (args) => (checkArguments(args) === undefined ? asSent(args) : args),
    checkArguments,
  };
}

const thresholdOf = ({ confirm }: Policy): number =>
  typeof confirm === "object" ? confirm.above : confirm ? -Infinity : Infinity;

/** With no meter of their own, terms that speak of an amount measure the first argument. */
const meterOf = (terms: Policy): Meter | undefined =>
  terms.meter ?? ((terms.max ?? terms.total) !== undefined || typeof terms.confirm === "object" ? "value" : undefined);

export const asksApproval = ({ confirmAbove }: Pick<Capability, "confirmAbove">, amount = Infinity): boolean =>
  amount > confirmAbove;

const NO_LABELS: readonly string[] = [];

function combine(name: string, native: DescribedNative, policy: Policy): Capability {
  const meter = meterOf(native);
  if (meter && policy.meter && JSON.stringify(meter) !== JSON.stringify(policy.meter)) {
    throw new TypeError(`\`policy.${name}.meter\` differs from what the native's own terms measure; give only one`);
  }
  if (meter === "count" && policy.max !== undefined && !policy.meter) {
    throw new TypeError(`\`policy.${name}.max\` would bound nothing: the native's meter counts every call as 1`);
  }
  if (
    (native.meter ?? policy.meter) === "count" &&
    [native, policy].some(({ confirm }) => typeof confirm === "object")
  ) {
    throw new TypeError(`\`confirm.above\` of \`${name}\` would compare nothing: its meter counts every call as 1`);
  }
  const tighter = (bound: "max" | "total" | "perRun" | "timeoutMs"): number =>
    Math.min(native[bound] ?? Infinity, policy[bound] ?? Infinity);
  const confirmAbove = Math.min(thresholdOf(native), thresholdOf(policy));
  const measured = native.meter ?? policy.meter ?? (Number.isFinite(confirmAbove) ? "value" : undefined);
  const measuresFirst = measured ? measured === "value" : Math.min(tighter("max"), tighter("total")) < Infinity;
  const labels = (native.labels ?? policy.labels) ? unionOf(native.labels, policy.labels) : NO_LABELS;
  return {
    labels,
    accepts: acceptedByBoth(native.accepts, policy.accepts) ?? labels,
    sealed: native.sealed === true || policy.sealed === true,
    call: native.call,
    meter: measured,
    max: tighter("max"),
    total: tighter("total"),
    perRun: tighter("perRun"),
    timeoutMs: tighter("timeoutMs"),
    unsafe: native.unsafe === true || policy.unsafe === true,
    confirmAbove,
    keepResults: native.keepResults === false ? false : (policy.keepResults ?? native.keepResults),
    idempotent: (native.idempotent ?? policy.idempotent) === true && policy.idempotent !== false,
    ...(MCP_TOOL in native ? toolTermsOf(native, measuresFirst) : nativeTermsOf(native)),
  };
}

/** A host's own native or global takes the place of a tool with its name. */
export function nativesOf({ natives = {}, globals = {}, mcp }: Options, engine: Engine): Record<string, Native> {
  if (!mcp) return natives;
  if (hasMcpClient(mcp)) {
    throw new TypeError("Only `execute` can wait for the tools of an `mcp` client; pass `await listMcpTools(client)`");
  }
  const tools = mcpNatives(joinedTools(mcp), engine);
  const isTaken = (name = ""): boolean => Object.hasOwn(natives, name) || Object.hasOwn(globals, name);
  const kept = Object.entries(tools).filter(([name, tool]) => !isTaken(name) && !isTaken(usualNameOf(tool)));
  return { ...natives, ...Object.fromEntries(kept) };
}

/** The options may not have been validated yet. */
export function hasSchemas(options: Options): boolean {
  const { natives, mcp } = Object(options) as Options;
  if (mcp) return true;
  return (
    isRecord(natives) && Object.values(natives).some((native) => isRecord(native) && native.parameters !== undefined)
  );
}

const usualNameOf = (native: Native): string | undefined => (Object(native) as { [MCP_TOOL]?: string })[MCP_TOOL];

const NONE = new Map<string, Capability>();

export function capabilitiesOf(options: Options, engine: Engine): ReadonlyMap<string, Capability> {
  if (!options.natives && !options.mcp && !options.policy) return NONE;
  const { policy = {}, allow } = options;
  const natives = nativesOf(options, engine);
  const policies = new Map(Object.entries(policy));
  for (const [name, terms] of policies) {
    // A misspelt name would leave the capability that was meant with no ceiling.
    if (!Object.hasOwn(natives, name) && !Object.values(natives).some((native) => usualNameOf(native) === name))
      throw new TypeError(
        `\`${options.budgets?.[name] ? "budgets" : "policy"}.${name}\` names no capability in \`natives\` or \`mcp\``,
      );
    validate(terms, policyRules, `policy.${name}`);
  }

  const capabilities = new Map<string, Capability>();
  for (const [name, native] of Object.entries(natives)) {
    if (typeof native !== "function") {
      requireThat(native, aNative, `natives.${name}`);
      validate(native, nativeRules, `natives.${name}`);
      requireThat(native.call, aFunction, `natives.${name}.call`);
    } else if (Object.keys(native).some((key) => Object.hasOwn(policyRules, key))) {
      throw new TypeError(`\`natives.${name}\` is a function with terms on it; write { call, ...terms }`);
    }
    if (allow && !allow.includes(name)) continue;
    // The terms under a name that several tools share may be meant for this one, which must not run without them.
    if (!policies.has(name) && policies.has(usualNameOf(native) ?? name)) continue;
    const described = typeof native === "function" ? { call: native } : native;
    capabilities.set(name, combine(name, described, policies.get(name) ?? {}));
  }
  return capabilities;
}
