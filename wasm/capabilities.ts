// Gathers `natives`, `policy` and `allow` into the capabilities of one run. The engine enforces their terms.
import type { Call, DescribedNative, Meter, Options, Policy } from "./types.js";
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
} from "./validate.js";

export interface Capability extends Required<Omit<Policy, "meter">> {
  call: Call;
  meter: Meter | undefined;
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
  parameters: aSchema,
  returns: aSchema,
};

function combine(name: string, native: DescribedNative, policy: Policy): Capability {
  if (native.meter && policy.meter && JSON.stringify(native.meter) !== JSON.stringify(policy.meter)) {
    throw new TypeError(`\`policy.${name}.meter\` differs from the native's own meter; give only one`);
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
  };
}

export function capabilitiesOf({ natives = {}, policy = {}, allow }: Options): Map<string, Capability> {
  const policies = new Map(Object.entries(policy));
  for (const [name, terms] of policies) {
    // A misspelt name would leave the capability that was meant with no ceiling.
    if (!Object.hasOwn(natives, name)) throw new TypeError(`\`policy.${name}\` names no capability in \`natives\``);
    validate(terms, policyRules, `policy.${name}`);
  }

  const capabilities = new Map<string, Capability>();
  for (const [name, native] of Object.entries(natives)) {
    if (typeof native !== "function") {
      requireThat(native, aNative, `natives.${name}`);
      validate(native, nativeRules, `natives.${name}`);
      requireThat(native.call, aFunction, `natives.${name}.call`);
    }
    if (allow && !allow.includes(name)) continue;
    const described = typeof native === "function" ? { call: native } : native;
    capabilities.set(name, combine(name, described, policies.get(name) ?? {}));
  }
  return capabilities;
}
