// Keeps the store up to date with one run that this process has claimed: its journal, ledger, spending and questions.
import { budgetsOf } from "../../fence/budgets.js";
import type { CallHooks, Spending } from "../../fence/call-hooks.js";
import { type AccountLabels, distinct } from "../../fence/labels.js";
import type { Budgets, Entry, Journal, JournalEntry, LabelOrigin, PendingCall, Result } from "../../types.js";
import type { Entry as Recorded } from "../format.js";
import { labelAccount, labelsOfAccount } from "./account-labels.js";
import { claimIn, newClaim, RunInUse } from "./claim.js";
import { type Database, fromColumn, toColumn } from "./database.js";
import { type KeptResult, labelsIn, type RunRow } from "./records.js";
import { SpendingTable } from "./spending.js";

const kindOf = (call: PendingCall): string => (call.outcome === "unknown" ? "unknown" : "approval");

const isSettled = ({ ok, error }: Entry): boolean => ok || error !== undefined;

export class ClaimedRun implements CallHooks, Spending, AccountLabels {
  readonly runId: string;
  readonly spending = this;
  readonly labels = this;
  readonly #db: Database;
  readonly #table: SpendingTable;
  readonly #row: RunRow;
  readonly #token: string | undefined;
  readonly #budgets: Budgets;
  #journalLength = 0;
  #hasHeader: boolean;
  #origins: LabelOrigin[];
  #audit: readonly Entry[] = [];
  /** How many of the ledger's entries are saved, and those of them that will yet change. */
  #savedEntries = 0;
  #openEntries: Entry[] = [];
  /** The `seq` of each call that has been let through. */
  readonly #reserved = new Set<number>();
  /** What must be saved together with the journal's next entries. */
  readonly #changes: (() => void)[] = [];
  #outlivesPower = false;

  constructor(db: Database, row: RunRow, budgets: Budgets) {
    this.#db = db;
    this.#table = new SpendingTable(db);
    this.#row = row;
    this.#token = claimIn(row.claim)?.token;
    this.#budgets = budgets;
    this.#hasHeader = row.header !== null;
    this.#origins = labelsIn(row);
    this.runId = row.call_prefix;
  }

  loadJournal(): Journal | undefined {
    const { key, header } = this.#row;
    if (header === null) return undefined;
    const rows = this.#db.rows<{ entry: string }>("SELECT entry FROM journal WHERE run = ? ORDER BY position", key);
    this.#journalLength = rows.length;
    return { ...(JSON.parse(header) as Journal), entries: rows.map(({ entry }) => JSON.parse(entry) as JournalEntry) };
  }

  watch(audit: readonly Entry[]): void {
    this.#audit = audit;
  }

  read(): LabelOrigin[] {
    return [...this.#origins, ...labelsOfAccount(this.#db, this.#row.account)];
  }

  add(origins: LabelOrigin[]): void {
    const { key, account, id } = this.#row;
    this.#origins = distinct([...this.#origins, ...origins]);
    this.#whileClaimed(() => {
      this.#db.write("UPDATE runs SET labels = ? WHERE key = ?", JSON.stringify(this.#origins), key);
      labelAccount(this.#db, account, id, this.#origins);
    }, true);
  }

  /** What a person has said of this call, if anything. It holds for one use: a second crash raises a new question. */
  takeAnswer(call: PendingCall): unknown {
    const sql = "SELECT id, call, answer FROM questions WHERE run = ? AND seq = ? AND kind = ?";
    const found = this.#db
      .rows<{ id: number; call: string; answer: string | null }>(sql, this.#row.key, call.seq, kindOf(call))
      .at(0);
    if (!found) return undefined;
    const drop = (): number => this.#db.write("DELETE FROM questions WHERE id = ?", found.id);
    // An approval is of what the person saw. If a schema or a label has changed that, they are asked again.
    const hasChanged = call.outcome !== "unknown" && found.call !== toColumn(call);
    if (hasChanged) this.#whileClaimed(drop);
    if (hasChanged || found.answer === null) return undefined;
    this.#changes.push(drop);
    return fromColumn(found.answer);
  }

  refusalOf(call: PendingCall): string | undefined {
    const budgets = budgetsOf(this.#budgets, call.cap);
    if (budgets.length === 0) return undefined;
    return this.#whileClaimed(() => this.#table.refusalOf(this.#row.account, call, budgets));
  }

  reserve(call: PendingCall, isIdempotent: boolean): string | undefined {
    const { account } = this.#row;
    const budgets = budgetsOf(this.#budgets, call.cap);
    // An amount is kept with no budget too, for one that is set later or by another host.
    if (budgets.length > 0 || call.amount !== undefined) {
      const refusal = this.#whileClaimed(() => {
        const reason = this.#table.refusalOf(account, call, budgets);
        if (reason === undefined) this.#table.add(account, call);
        return reason;
      });
      if (refusal !== undefined) return refusal;
    }
    this.#reserved.add(call.seq);
    if (isIdempotent) return undefined;
    // The question is ready before the call is made, so a crash shows it with no need to run anything.
    this.#changes.push(() => {
      this.#dropQuestions(call.seq);
      this.#ask({ ...call, outcome: "unknown" });
    });
    this.#outlivesPower = true;
    return undefined;
  }

  release(callId: string): void {
    this.#changes.push(() => this.#table.remove(callId));
  }

  save({ version, runId, seed, hash }: Journal, added: readonly JournalEntry[]): void {
    const db = this.#db;
    const { key } = this.#row;
    const work = (): void => {
      if (!this.#hasHeader)
        db.write("UPDATE runs SET header = ? WHERE key = ?", JSON.stringify({ version, runId, seed, hash }), key);
      for (const change of this.#changes.splice(0)) change();
      // A call that was withheld and then tried again has a new question, which stands.
      const inDoubt = new Map<number, boolean>();
      for (const entry of added as readonly Recorded[]) {
        db.write("INSERT INTO journal VALUES (?, ?, ?)", key, this.#journalLength++, JSON.stringify(entry));
        if (entry.type === "attempt" || entry.type === "approval") inDoubt.set(entry.id, true);
        if (entry.type === "withheld" || (entry.type === "answer" && entry.to === "call")) inDoubt.set(entry.id, false);
      }
      for (const [seq, isInDoubt] of inDoubt) if (!isInDoubt) this.#dropQuestions(seq);
      this.#saveLedger();
    };
    this.#whileClaimed(work, this.#outlivesPower);
    this.#hasHeader = true;
    this.#outlivesPower = false;
  }

  renew(): void {
    this.#whileClaimed(() => this.#setClaim(JSON.stringify(newClaim(this.#token))));
  }

  /** Gives up the claim. With no result, the run stays as its last save left it. */
  finish(result?: Result): void {
    this.#whileClaimed(() => {
      this.#setClaim(null);
      // A person may have cleared the account meanwhile, and the result is yet to be read.
      labelAccount(this.#db, this.#row.account, this.#row.id, this.#origins);
      if (result) this.#saveResult(result);
    });
  }

  #saveResult({ ok, value, output, usage, error, labels, waiting = [] }: Result): void {
    const db = this.#db;
    const { key } = this.#row;
    const status = error?.kind === "paused" ? "paused" : error?.kind === "cancelled" ? "open" : "ended";
    const kept: KeptResult = { ok, value, output, usage, error, labels };
    db.write("UPDATE runs SET status = ?, result = ? WHERE key = ?", status, toColumn(kept), key);
    // A cancelled replay has less of the ledger than the store does.
    if (status !== "open") this.#saveLedger();
    if (status === "ended") db.write("DELETE FROM questions WHERE run = ?", key);
    for (const call of waiting) this.#ask(call);
  }

  #saveLedger(): void {
    const entries = [...this.#openEntries, ...this.#audit.slice(this.#savedEntries)];
    this.#savedEntries = this.#audit.length;
    this.#openEntries = entries.filter((entry) => !isSettled(entry));
    for (const entry of entries) {
      const outcome = isSettled(entry) ? entry.outcome : this.#reserved.has(entry.seq) ? "unknown" : "pending";
      this.#db.write(
        `INSERT INTO ledger VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET outcome = excluded.outcome, entry = excluded.entry
         WHERE outcome NOT IN ('done', 'failed') AND NOT (outcome = 'unknown' AND excluded.outcome = 'pending')`,
        this.#row.key,
        entry.seq,
        outcome,
        toColumn({ ...entry, outcome }),
      );
    }
  }

  #ask(call: PendingCall): void {
    const sql = "INSERT OR IGNORE INTO questions (run, seq, kind, call) VALUES (?, ?, ?, ?)";
    this.#db.write(sql, this.#row.key, call.seq, kindOf(call), toColumn(call));
  }

  #dropQuestions(seq: number): void {
    this.#db.write("DELETE FROM questions WHERE run = ? AND seq = ?", this.#row.key, seq);
  }

  #setClaim(claim: string | null): void {
    this.#db.write("UPDATE runs SET claim = ? WHERE key = ?", claim, this.#row.key);
  }

  #whileClaimed<T>(work: () => T, outlivesPower = false): T {
    return this.#db.transaction(
      () => {
        const row = this.#db.rows<Pick<RunRow, "claim">>("SELECT claim FROM runs WHERE key = ?", this.#row.key).at(0);
        if (claimIn(row?.claim ?? null)?.token !== this.#token)
          throw new RunInUse(`Another process has taken over the run ${this.#row.id}`);
        return work();
      },
      { outlivesPower },
    );
  }
}
