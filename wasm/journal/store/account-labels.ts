// The labels of each account. What a run gives back may be copied into the account's next script, so they outlive it.
import type { LabelOrigin } from "../../types.js";
import type { Database } from "./database.js";

export const labelsOfAccount = (db: Database, account: string): LabelOrigin[] =>
  db
    .rows<{ origin: string }>("SELECT origin FROM labels WHERE account = ? ORDER BY label", account)
    .map(({ origin }) => JSON.parse(origin) as LabelOrigin);

/** An origin with no `runId` is of this run. */
export function labelAccount(db: Database, account: string, runId: string, origins: LabelOrigin[]): void {
  for (const origin of origins) {
    const text = JSON.stringify({ ...origin, runId: origin.runId ?? runId });
    db.write("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", account, origin.label, text);
  }
}
