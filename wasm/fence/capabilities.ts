// Gathers `natives`, `mcp`, `policy` and `allow` into the capabilities of one run. The engine enforces their terms.
import type { Engine } from "../engine/load.js";
import { messageOf } from "../base/errors.js";
import { isMcpClient, MCP_TOOL, mcpNatives, namedArguments } from "../mcp/mcp.js";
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

export interface Capability extends Required<Omit<Policy, "meter">> {
  call: Call;
  meter: Meter | undefined;
  describedArguments: number;
  checkArguments: ArgumentCheck | undefined;
  /** What the other end receives for these arguments. */
  asSent: (args: Value[]) => Value[];
}

const policyRules: Rules<Policy> = {
  meter: rule(
    '"value", "count" or { field: "name" }',
    (meter) => meter === "value" || meter === "count" || (isRecord(meter) && typeof meter.field === "string"),
  ),
  max: anAmount,
  total: anAmount,
  perRun: aCount,
  unsafe: aBoolean,
  confirm: aBoolean,
  idempotent: aBoolean,
  timeoutMs: anAmount,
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

/** A tool's schema describes its named arguments. */
function argumentTermsOf(native: DescribedNative): Pick<Capability, "asSent" | "checkArguments"> {
  const check = native.parameters && argumentCheckOf(native.parameters);
  if (!(MCP_TOOL in native)) return { asSent: (args) => args, checkArguments: check };
  const asSent = (args: Value[]): Value[] => [namedArguments(native.parameters as JsonSchema | undefined, args)];
  const checkArguments: ArgumentCheck = (args) => {
    try {
      const sent = asSent(args);
      return check?.(sent);
    } catch (thrown) {
      return messageOf(thrown);
    }
  };
  return { asSent: (args) => (checkArguments(args) === undefined ? asSent(args) : args), checkArguments };
}

function combine(name: string, native: DescribedNative, policy: Policy): Capability {
  const meter = native.meter ?? ((native.max ?? native.total) === undefined ? undefined : "value");
  if (meter && policy.meter && JSON.stringify(meter) !== JSON.stringify(policy.meter)) {
    throw new TypeError(`\`policy.${name}.meter\` differs from what the native's own terms measure; give only one`);
  }
  if (meter === "count" && policy.max !== undefined && !policy.meter) {
    throw new TypeError(`\`policy.${name}.max\` would bound nothing: the native's meter counts every call as 1`);
  }
  const tighter = (bound: "max" | "total" | "perRun" | "timeoutMs"): number =>
    Math.min(native[bound] ?? Infinity, policy[bound] ?? Infinity);
  return {
    call: native.call,
    meter: native.meter ?? policy.meter,
    max: tighter("max"),
    total: tighter("total"),
    perRun: tighter("perRun"),
    timeoutMs: tighter("timeoutMs"),
    unsafe: native.unsafe === true || policy.unsafe === true,
    confirm: native.confirm === true || policy.confirm === true,
    idempotent: (native.idempotent ?? policy.idempotent) === true && policy.idempotent !== false,
    ...argumentTermsOf(native),
    describedArguments: Array.isArray(native.parameters) ? native.parameters.length : Infinity,
  };
}

export function nativesOf({ natives = {}, mcp }: Options, engine: Engine): Record<string, Native> {
  if (!mcp) return natives;
  if (isMcpClient(mcp)) {
    throw new TypeError("Only `execute` can wait for the tools of an `mcp` client; pass `await listMcpTools(client)`");
  }
  const tools = mcpNatives(mcp, (name) => engine.isName(name) && !engine.isBuiltin(name));
  const clash = Object.keys(tools).find((name) => Object.hasOwn(natives, name));
  if (clash !== undefined) throw new TypeError(`\`natives.${clash}\` has the name of a tool in \`mcp\``);
  return { ...natives, ...tools };
}

/** The options may not have been validated yet. */
export function hasSchemas(options: Options): boolean {
  const { natives, mcp } = Object(options) as Options;
  if (mcp) return true;
  return (
    isRecord(natives) && Object.values(natives).some((native) => isRecord(native) && native.parameters !== undefined)
  );
}

const NONE = new Map<string, Capability>();

export function capabilitiesOf(options: Options, engine: Engine): ReadonlyMap<string, Capability> {
  if (!options.natives && !options.mcp && !options.policy) return NONE;
  const { policy = {}, allow } = options;
  const natives = nativesOf(options, engine);
  const policies = new Map(Object.entries(policy));
  for (const [name, terms] of policies) {
    // A misspelt name would leave the capability that was meant with no ceiling.
    if (!Object.hasOwn(natives, name))
      throw new TypeError(`\`policy.${name}\` names no capability in \`natives\` or \`mcp\``);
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
    const described = typeof native === "function" ? { call: native } : native;
    capabilities.set(name, combine(name, described, policies.get(name) ?? {}));
  }
  return capabilities;
}
