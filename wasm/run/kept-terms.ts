// The grants and policy that a run keeps from its start. When it goes on, the tighter of those and the host's hold.
import { aCount, anAmount, isRecord, requireThat, rule, validate } from "../base/validate.js";
import { loadedEngine } from "../engine/load.js";
import { budgetsOf, WINDOWS } from "../fence/budgets.js";
import type { Capability } from "../fence/capabilities.js";
import { acceptedByBoth, unionOf } from "../fence/labels.js";
import type { Budgets, Options, Policy } from "../types.js";
import { settingsOf } from "./settings.js";

/** Plain JSON. */
export interface KeptTerms {
  policy: Record<string, Policy>;
  budgets: Budgets;
  globalLabels: NonNullable<Options["globalLabels"]>;
  loaderAccepts: readonly string[] | undefined;
  allowUnsafe: boolean;
  requireManifest: boolean;
}

const BOUNDS = ["max", "total", "perRun", "timeoutMs"] as const;

const aWindow = rule(
  '"minute", "hour", "day", "week" or a whole number of milliseconds',
  (per) => (typeof per === "string" && Object.hasOwn(WINDOWS, per)) || (Number.isSafeInteger(per) && Number(per) > 0),
);

export const budgetRules = {
  per: aWindow,
  total: rule("a finite number of 0 or more", (total) => anAmount.accepts(total) && total !== Infinity),
  calls: rule("a whole number of 0 or more", (calls) => aCount.accepts(calls) && calls !== Infinity),
};

export function validateBudget(budget: unknown, name: string): void {
  validate(budget, budgetRules, name);
  const { per, total, calls } = budget as Record<string, unknown>;
  requireThat(per, aWindow, `${name}.per`);
  if ((total ?? calls) === undefined) throw new TypeError(`\`${name}\` bounds nothing: give it \`total\` or \`calls\``);
}

/** No one run may pass a budget's total. Saying so in its policy also has the fence measure each call's amount. */
export function withBudgetsInPolicy(options: Options, all: Budgets): Options {
  const policy = new Map(Object.entries(options.policy ?? {}));
  for (const name of Object.keys(all)) {
    const budgets = budgetsOf(all, name);
    for (const budget of budgets) validateBudget(budget, `budgets.${name}`);
    const given: unknown = policy.get(name) ?? {};
    if (!isRecord(given) || (given.total !== undefined && !anAmount.accepts(given.total))) continue;
    const total = Math.min(...[given as Policy, ...budgets].map((each) => each.total ?? Infinity));
    policy.set(name, total < Infinity ? { ...given, total } : given);
  }
  return { ...options, policy: Object.fromEntries(policy) };
}

function policyOf(capability: Capability): Policy {
  const { meter, unsafe, idempotent, confirmAbove, labels, accepts, sealed } = capability;
  const bounds = BOUNDS.flatMap((bound) => (capability[bound] < Infinity ? [[bound, capability[bound]] as const] : []));
  return {
    ...Object.fromEntries(bounds),
    ...(meter && { meter }),
    unsafe,
    idempotent,
    labels,
    accepts,
    sealed,
    confirm: Number.isFinite(confirmAbove) ? { above: confirmAbove } : confirmAbove < 0,
  };
}

/** Throws a `TypeError` for a bad option. The engine must be loaded, and the MCP tools listed. */
export function termsOf(options: Options, budgets = options.budgets ?? {}): KeptTerms {
  const settings = settingsOf(loadedEngine(), withBudgetsInPolicy(options, budgets), "execute");
  const { capabilities, allowUnsafe, requireManifest } = settings;
  const policy = Object.fromEntries(Array.from(capabilities, ([name, each]) => [name, policyOf(each)]));
  const { globalLabels = {}, loaderAccepts } = settings;
  return { policy, budgets, globalLabels, loaderAccepts, allowUnsafe, requireManifest };
}

function tighterPolicy(name: string, kept: Policy, now: Policy): Policy {
  const meter = kept.meter ?? now.meter;
  if (JSON.stringify(meter) !== JSON.stringify(now.meter ?? meter))
    throw new TypeError(`The meter of \`${name}\` differs from the one that this run began with`);
  const bounds = BOUNDS.flatMap((bound) => {
    const least = Math.min(kept[bound] ?? Infinity, now[bound] ?? Infinity);
    return least < Infinity ? [[bound, least] as const] : [];
  });
  const above = Math.min(
    ...[kept, now].map(({ confirm }) => (typeof confirm === "object" ? confirm.above : confirm ? -1 : Infinity)),
  );
  return {
    ...Object.fromEntries(bounds),
    meter,
    unsafe: kept.unsafe === true || now.unsafe,
    labels: unionOf(kept.labels, now.labels),
    accepts: acceptedByBoth(kept.accepts, now.accepts),
    sealed: kept.sealed === true || now.sealed,
    idempotent: kept.idempotent === true && now.idempotent,
    confirm: above >= 0 && above < Infinity ? { above } : above < 0,
  };
}

export function tighterTerms(kept: KeptTerms, now: KeptTerms): KeptTerms {
  const names = Object.keys(kept.policy).filter((name) => Object.hasOwn(now.policy, name));
  const byName = <T>(valueOf: (name: string) => T): Record<string, T> =>
    Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  return {
    policy: byName((name) => tighterPolicy(name, kept.policy[name], now.policy[name])),
    budgets: byName((name) => [...budgetsOf(kept.budgets, name), ...budgetsOf(now.budgets, name)]),
    globalLabels: Object.fromEntries(
      Object.keys({ ...kept.globalLabels, ...now.globalLabels }).map((name) => [
        name,
        unionOf(kept.globalLabels[name], now.globalLabels[name]),
      ]),
    ),
    loaderAccepts: acceptedByBoth(kept.loaderAccepts, now.loaderAccepts),
    allowUnsafe: kept.allowUnsafe && now.allowUnsafe,
    requireManifest: kept.requireManifest || now.requireManifest,
  };
}

/** The options of a run that has these terms and no others. */
export function underTerms(options: Options, terms: KeptTerms): Options {
  const { policy, globalLabels, loaderAccepts, allowUnsafe, requireManifest } = terms;
  const merged = Object.entries(policy).map(([name, own]) => [name, { ...options.policy?.[name], ...own }] as const);
  return {
    ...options,
    allow: Object.keys(policy),
    policy: Object.fromEntries(merged),
    globalLabels,
    loaderAccepts,
    allowUnsafe,
    requireManifest,
  };
}
