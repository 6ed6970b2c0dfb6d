// The arithmetic of an account's budgets, wherever its spending is kept. It must run in Temporal's workflow sandbox too.
import type { Budget, Budgets } from "../types.js";

export const WINDOWS = { minute: 60_000, hour: 3_600_000, day: 86_400_000, week: 604_800_000 } as const;

/** Sums count in units of 10^-DECIMALS, so that decimals add exactly. */
const DECIMALS = 18;

/** What the calls in a window add up to. */
export interface Spent {
  units: bigint;
  calls: number;
}

export const windowOf = ({ per }: Budget): number => (typeof per === "number" ? per : WINDOWS[per]);

export const budgetsOf = (budgets: Budgets, capability: string): Budget[] =>
  Object.hasOwn(budgets, capability) ? [budgets[capability]].flat() : [];

/** Of the decimal that the amount prints as, rounded up. */
export function unitsOf(amount: number): bigint {
  const [mantissa, exponent] = amount.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const shift = DECIMALS + Number(exponent) - (digits.length - 1);
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift >= 0 ? BigInt(digits) * scale : (BigInt(digits) + scale - 1n) / scale;
}

const amountOf = (units: bigint): number => Number(`${units.toString()}e-${DECIMALS}`);

/** It has a figure for each bound that the budget has. */
export function leftOf({ total, calls }: Budget, spent: Spent): Pick<Budget, "total" | "calls"> {
  return {
    ...(total !== undefined && { total: Math.max(0, amountOf(unitsOf(total) - spent.units)) }),
    ...(calls !== undefined && { calls: Math.max(0, calls - spent.calls) }),
  };
}

export const describeWindow = ({ per }: Budget): string =>
  typeof per === "number" ? `in ${per} ms` : `${per === "hour" ? "an" : "a"} ${per}`;

/** Why one more call of this amount would pass the budget, if it would. */
export function overspendOf(budget: Budget, spent: Spent, amount = 0): string | undefined {
  const { total, calls } = budget;
  if (calls !== undefined && spent.calls >= calls)
    return `the account's limit is ${calls} ${calls === 1 ? "call" : "calls"} ${describeWindow(budget)}, and it is used up`;
  if (total === undefined || spent.units + unitsOf(amount) <= unitsOf(total)) return undefined;
  return `${amount} more would pass the account's budget of ${total} ${describeWindow(budget)}, of which ${leftOf(budget, spent).total ?? 0} is left`;
}
