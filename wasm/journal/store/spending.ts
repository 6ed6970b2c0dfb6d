// What each account has spent. A window keeps its running sum, so a reservation costs the same however many came before.
// Everything here must be called inside a transaction.
import { overspendOf, type Spent, unitsOf, windowOf } from "../../fence/budgets.js";
import type { Budget, PendingCall } from "../../types.js";
import type { Database } from "./database.js";

/** It sums the spending that is later than `since`. */
interface Window {
  ms: number;
  since: number;
  units: string;
  calls: number;
}

interface Payment {
  account: string;
  capability: string;
  time: number;
  units: string;
}

const WINDOWS = "SELECT ms, since, units, calls FROM windows WHERE account = ? AND capability = ?";

export class SpendingTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  spent(account: string, capability: string, budget: Budget): Spent & { since: number } {
    const ms = windowOf(budget);
    const known = this.#db.rows<Window>(`${WINDOWS} AND ms = ?`, account, capability, ms).at(0);
    const since = Math.max(Date.now() - ms, known?.since ?? -Infinity);
    const between = (after: number, upTo: number): Spent => {
      const sql = "SELECT units FROM spending WHERE account = ? AND capability = ? AND time > ? AND time <= ?";
      const rows = this.#db.rows<{ units: string }>(sql, account, capability, after, upTo);
      return { units: rows.reduce((sum, { units }) => sum + BigInt(units), 0n), calls: rows.length };
    };
    let spent: Spent;
    if (known) {
      const expired = between(known.since, since);
      spent = { units: BigInt(known.units) - expired.units, calls: known.calls - expired.calls };
    } else {
      spent = between(since, Number.MAX_SAFE_INTEGER);
    }
    this.#saveWindow(account, capability, { ms, since, units: spent.units.toString(), calls: spent.calls });
    return { ...spent, since };
  }

  /** A call that was reserved before, by a run that then crashed or as an earlier try, counts once. */
  refusalOf(account: string, { callId, cap, amount }: PendingCall, budgets: Budget[]): string | undefined {
    const earlier = this.#paymentOf(callId);
    const refusals = budgets.map((budget) => {
      const { units, calls, since } = this.spent(account, cap, budget);
      const isCounted = earlier && earlier.time > since;
      const others = isCounted ? { units: units - BigInt(earlier.units), calls: calls - 1 } : { units, calls };
      return overspendOf(budget, others, amount);
    });
    return refusals.find(Boolean);
  }

  add(account: string, { callId, cap: capability, amount = 0 }: PendingCall): void {
    this.remove(callId);
    // Even if the clock has been set back, it must fall inside every window.
    const starts = this.#db.rows<Window>(WINDOWS, account, capability).map(({ since }) => since + 1);
    const payment = { account, capability, time: Math.max(Date.now(), ...starts), units: unitsOf(amount).toString() };
    this.#db.write("INSERT INTO spending VALUES (?, ?, ?, ?, ?)", callId, ...Object.values(payment));
    this.#count(payment, 1);
  }

  remove(callId: string): void {
    const payment = this.#paymentOf(callId);
    if (!payment) return;
    this.#db.write("DELETE FROM spending WHERE call_id = ?", callId);
    this.#count(payment, -1);
  }

  #paymentOf(callId: string): Payment | undefined {
    return this.#db.rows<Payment>("SELECT * FROM spending WHERE call_id = ?", callId).at(0);
  }

  #count({ account, capability, time, units }: Payment, times: 1 | -1): void {
    for (const window of this.#db.rows<Window>(`${WINDOWS} AND since < ?`, account, capability, time)) {
      const sum = BigInt(window.units) + BigInt(times) * BigInt(units);
      this.#saveWindow(account, capability, { ...window, units: sum.toString(), calls: window.calls + times });
    }
  }

  #saveWindow(account: string, capability: string, { ms, since, units, calls }: Window): void {
    this.#db.write("REPLACE INTO windows VALUES (?, ?, ?, ?, ?, ?)", account, capability, ms, since, units, calls);
  }
}
