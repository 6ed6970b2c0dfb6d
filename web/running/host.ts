// The terms on which a page hosts a script: what it grants, under which ceilings, and the limits on a run.
import type { DescribedNative, Options } from "myxo-wasm";
import { demoNatives } from "../../worker/playground/demo-natives";
import type { RunOptions } from "../../worker/playground/protocol";

export type Terms = Pick<DescribedNative, "max" | "total" | "perRun" | "sealed"> & {
  confirm?: boolean;
  labels?: string[];
  accepts?: string[];
};

export interface Capability extends Partial<
  Pick<DescribedNative, "call" | "meter" | "unsafe" | "parameters" | "returns">
> {
  /** With a `call` it runs on the page, where it can use the page's state. Without, it names a demo native. */
  name: string;
  signature: string;
  summary: string;
  /** Those that a new host starts with. Only a capability with a `meter` can have a `max` or a `total`. */
  terms?: Terms;
}

/** A withheld capability keeps its terms, for when it is granted again. */
export type Grant = Terms & { granted: boolean };

/** Someone is watching and can press Stop, so time bounds a run here, and steps only if they ask. */
export const USUAL_LIMITS = { timeoutMs: 60_000, maxMemory: 64 * 2 ** 20, maxOutput: 2 ** 20, maxDepth: 500 };
export type Limits = typeof USUAL_LIMITS & { maxSteps?: number };

/** As far as a visitor can lift each one. */
export const HIGHEST_LIMITS: Required<Limits> = {
  timeoutMs: 600_000,
  maxMemory: 2 ** 30,
  maxOutput: 16 * 2 ** 20,
  maxDepth: 100_000,
  maxSteps: 1e15,
};

export const HIGHEST_CEILING = 1e15;
export const MOST_LABELS = 8;
export const LABEL = /^[\p{L}\d_.:-]{1,64}$/u;

/** Plain data, which a page may store. */
export interface Host {
  grants: Partial<Record<string, Grant>>;
  limits: Limits;
  strict: boolean;
  /** Myxo if there is none. */
  language?: "python";
}

export const DEMO_CAPABILITIES: readonly Capability[] = [
  { name: "invoices", signature: "invoices()", summary: "Lists four made-up bills." },
  {
    name: "pay",
    signature: "pay(amount, payee)",
    summary: "Pretends to pay.",
    meter: "value",
    terms: { max: 1000, total: 2000 },
  },
  { name: "notify", signature: "notify(text)", summary: "Pretends to send a message.", terms: { perRun: 3 } },
  { name: "sleep", signature: "sleep(ms)", summary: "Waits, like a slow service." },
];

/** The manual's examples call these. A host has one only if it came with such an example. */
export const MANUAL_CAPABILITIES: readonly Capability[] = [
  { name: "lookup", signature: "lookup(item)", summary: "Gives the price of tea or cake." },
  { name: "spend", signature: "spend(amount)", summary: "Pretends to spend, and gives the amount back." },
  {
    name: "sh",
    signature: "sh(command)",
    summary: "Stands for a shell. It is unsafe, so it never runs.",
    unsafe: true,
  },
];

export const PLAYGROUND_CAPABILITIES = [...DEMO_CAPABILITIES, ...MANUAL_CAPABILITIES];

export function defaultHost(capabilities = DEMO_CAPABILITIES): Host {
  const grants = Object.fromEntries(capabilities.map(({ name, terms }) => [name, { granted: true, ...terms }]));
  return { grants, limits: USUAL_LIMITS, strict: false };
}

/** The usual host, except that each payment needs the user's yes. */
export function askingBeforePaying(): Host {
  const host = defaultHost();
  return { ...host, grants: { ...host.grants, pay: { ...host.grants.pay, granted: true, confirm: true } } };
}

/** The usual host, except that the bills are private. */
export function withPrivateInvoices(): Host {
  const host = defaultHost();
  return { ...host, grants: { ...host.grants, invoices: { granted: true, labels: ["private"] } } };
}

export function grantedOf(
  { grants }: Host,
  capabilities: readonly Capability[] = PLAYGROUND_CAPABILITIES,
): Capability[] {
  return capabilities.filter(({ name }) => grants[name]?.granted);
}

/** All but the natives, as data that can be posted to a worker. */
export function runOptionsOf(host: Host, capabilities?: readonly Capability[]): RunOptions {
  const policy = grantedOf(host, capabilities).map(({ name, meter, unsafe }) => {
    const { max, total, perRun, confirm, labels, accepts, sealed } = host.grants[name] ?? {};
    return [name, { perRun, confirm, labels, accepts, sealed, unsafe, ...(meter && { meter, max, total }) }] as const;
  });
  const { limits, strict, language } = host;
  return { ...limits, maxSteps: limits.maxSteps ?? Infinity, policy: Object.fromEntries(policy), strict, language };
}

/** Python's keywords find their places by the parameters' titles, which a signature has too. */
export function titledParametersOf({ signature, parameters }: Capability): Capability["parameters"] {
  const [, ...titles] = signature.match(/\w+/g) ?? [];
  return parameters ?? titles.map((title) => ({ title }));
}

/** The options of a run on this host, for `check`, `plan` and prompts. */
export function optionsOf(host: Host, capabilities?: readonly Capability[]): Options {
  const natives = grantedOf(host, capabilities).map((capability) => {
    const { name, summary, call, returns } = capability;
    const parameters = host.language === "python" ? titledParametersOf(capability) : capability.parameters;
    const native = { call: call ?? demoNatives[name], description: summary, parameters, returns };
    return [name, native as DescribedNative] as const;
  });
  return { ...runOptionsOf(host, capabilities), natives: Object.fromEntries(natives) };
}
